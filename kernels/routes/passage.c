#include "base/random.h"
#include "routes/profile.h"

/* A road ends, and a junction stands, only on ground at least this far above water. */
#define LANDING_M 2.0f

/* A road that leads nowhere is not worth more cut or fill than this. */
#define STUB_EARTHWORK_MM 2500.0
/* Of spurs, those that go as far as they can. */
#define HIGHWAY_SHARE 0.6f

enum { LEAST_PIECES = 2, LEAST_GAP = 2 };

/* For each border node, whether it is off the land or too near a clearing. NULL when out of memory. */
static bool *find_barred(const cnb_district *district) {
    const cnb_landscape *land = district->land;
    const size_t count = district->border_count;
    const cnb_points points = {count, CNB_TAKE(district->arena, float, count), CNB_TAKE(district->arena, float, count)};
    float *inside_m = CNB_TAKE(district->arena, float, count);
    bool *barred = CNB_TAKE(district->arena, bool, count);
    if (district->arena->failed)
        return NULL;
    for (size_t i = 0; i < count; i++) {
        points.x[i] = 0.001f * (float)district->border[i].station.at.x_mm;
        points.y[i] = 0.001f * (float)district->border[i].station.at.y_mm;
        barred[i] =
            !cnb_box_holds(cnb_box_grown(land->bounds, 1), cnb_box_around((cnb_vec){points.x[i], points.y[i]}, 0));
    }
    const cnb_measures *measures = district->measures;
    const float reach_m =
        (float)cnb_widest_main_road_m(measures->params) / 2 + measures->sidewalk_m + 0.6f * measures->station_m;
    const cnb_spots spots = cnb_scattered_spots(points);
    for (const cnb_clearing *area = land->clearings; area < land->clearings + land->clearing_count; area++) {
        if (!cnb_boxes_meet(cnb_box_grown(area->box, reach_m), spots.box))
            continue;
        cnb_measure_spots(land->kernels, &spots, &area->outline, spots.box, inside_m);
        for (size_t i = 0; i < count; i++)
            barred[i] |= inside_m[i] > -reach_m;
    }
    return barred;
}

typedef struct {
    cnb_border_run run;
    const bool *barred;
    cnb_peg *pegs;
    double grade;
} road_trial;

static bool is_landing(const road_trial *road, size_t station) {
    return !road->barred[cnb_run_node(&road->run, station)] && road->pegs[station].depth_m < -LANDING_M;
}

static bool can_be_whole(const road_trial *road) {
    const size_t pieces = road->run.route->pieces;
    for (size_t station = 1; station < pieces; station++)
        if (road->barred[cnb_run_node(&road->run, station)])
            return false;
    return is_landing(road, 0) && is_landing(road, pieces) && cnb_fit_profile(road->pegs, pieces, road->grade);
}

/* The most of these pieces from one end that can be built, and finish on the land. */
static uint16_t last_landing(const road_trial *road, size_t end, ptrdiff_t sense, size_t pieces) {
    for (; pieces >= LEAST_PIECES; pieces--) {
        const size_t last = end + (size_t)sense * pieces;
        cnb_peg *first = road->pegs + (sense > 0 ? end : last);
        if (is_landing(road, last) && cnb_fit_profile(first, pieces, road->grade) &&
            first[sense > 0 ? pieces - 1 : 0].way == CNB_WAY_ROAD)
            return (uint16_t)pieces;
    }
    return 0;
}

/* The pieces from one end that stay near the land, up to the last landing among them. */
static uint16_t reach_from(const road_trial *road, size_t end, ptrdiff_t sense, size_t most) {
    if (!is_landing(road, end))
        return 0;
    size_t pieces = 0;
    const cnb_peg *peg = road->pegs + end;
    for (double low_mm = peg->land_mm, high_mm = low_mm; pieces < most; pieces++, peg += sense) {
        const cnb_peg *next = peg + sense;
        const double rise_mm = road->grade * fabs(next->along_mm - peg->along_mm);
        low_mm = fmax(low_mm - rise_mm, next->land_mm - STUB_EARTHWORK_MM);
        high_mm = fmin(high_mm + rise_mm, next->depth_m > -LANDING_M ? INFINITY : next->land_mm + STUB_EARTHWORK_MM);
        if (low_mm > high_mm || road->barred[cnb_run_node(&road->run, (size_t)(next - road->pegs))])
            break;
    }
    return last_landing(road, end, sense, pieces);
}

static size_t pieces_left(size_t pieces, size_t taken) {
    return pieces > taken + LEAST_GAP ? pieces - taken - LEAST_GAP : 0;
}

static cnb_passage find_passage(const road_trial *road) {
    const size_t pieces = road->run.route->pieces;
    if (can_be_whole(road))
        return CNB_WHOLE_PASSAGE;
    const uint16_t head = reach_from(road, 0, 1, pieces_left(pieces, 0));
    return (cnb_passage){head, reach_from(road, pieces, -1, pieces_left(pieces, head))};
}

static cnb_passage find_spurs(const road_trial *road) {
    const cnb_route *route = road->run.route;
    const uint64_t stream = cnb_stream(road->run.district->measures->params->seed,
                                       (uint32_t)(route->from.x_mm ^ route->to.y_mm), CNB_FOR_OUTLINE);
    const size_t most = cnb_draw_unit(stream, 0) < HIGHWAY_SHARE ? route->pieces - 1U : route->pieces / 4U;
    return (cnb_passage){reach_from(road, 0, 1, most), reach_from(road, route->pieces, -1, most)};
}

static road_trial start_trial(const cnb_district *district) {
    road_trial road = {{district}, find_barred(district), NULL, cnb_design_grade(district)};
    road.pegs = CNB_TAKE(district->arena, cnb_peg, district->border_count + 1);
    return road;
}

bool cnb_cut_road_short(const cnb_border_run *run, bool from_tail, size_t most, uint16_t *pieces) {
    road_trial road = start_trial(run->district);
    if (!road.barred || !road.pegs)
        return false;
    road.run = *run;
    cnb_peg_out(run, road.pegs);
    const size_t all = run->route->pieces, room = pieces_left(all, 0);
    *pieces = last_landing(&road, from_tail ? all : 0, from_tail ? -1 : 1, most < room ? most : room);
    return true;
}

static bool try_roads(const cnb_district *district, cnb_passage (*find)(const road_trial *), cnb_passage *passages) {
    road_trial road = start_trial(district);
    for (size_t r = 0; road.barred && road.pegs && r < district->brief.road_count; r++) {
        road.run = cnb_next_run(road.run, r);
        cnb_peg_out(&road.run, road.pegs);
        passages[r] = find(&road);
    }
    return !district->arena->failed;
}

bool cnb_find_passages(const cnb_district *district, cnb_passage *passages) {
    return try_roads(district, find_passage, passages);
}

bool cnb_find_spurs(const cnb_district *district, cnb_passage *spurs) {
    return try_roads(district, find_spurs, spurs);
}

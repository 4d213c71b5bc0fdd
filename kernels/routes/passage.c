#include "routes/border_run.h"

#define LONGEST_BRIDGE_M 480.0f
#define SHORTEST_CLIMB_M 20.0f
/* A road ends, and a junction stands, only on ground at least this far above water. */
#define LANDING_M 2.0f

enum { LEAST_PIECES = 2 };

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
    const float reach_m = measures->half_width_m[CNB_PRIMARY] + measures->sidewalk_m + 0.6f * measures->station_m;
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

static bool is_landing(const cnb_border_run *run, size_t station) {
    const cnb_position *at = cnb_run_station(run, station);
    return (station == run->route->pieces || cnb_run_piece(run, station)->bridge != CNB_ON_BRIDGE) &&
           cnb_ground_depth_m(&run->district->ground, at->x_mm, at->y_mm) < -LANDING_M;
}

/* A bridge is straight. A long piece of road follows the ground, so each part of it counts. */
static bool is_too_steep(const cnb_border_run *run, size_t piece, float piece_m) {
    const cnb_position *from = cnb_run_station(run, piece), *to = cnb_run_station(run, piece + 1);
    const int parts =
        cnb_run_piece(run, piece)->way == CNB_WAY_BRIDGE ? 1 : (int)cnb_max(piece_m / SHORTEST_CLIMB_M, 1);
    const float most_mm =
        1000 * piece_m / (float)parts * (1.1f * (float)run->district->measures->params->max_grade + 0.03f);
    int32_t before_mm = from->z_mm;
    for (int part = 1; part <= parts; part++) {
        const int32_t z_mm =
            part == parts ? to->z_mm
                          : cnb_ground_z_mm(&run->district->ground, from->x_mm + (to->x_mm - from->x_mm) * part / parts,
                                            from->y_mm + (to->y_mm - from->y_mm) * part / parts);
        if (fabsf((float)(z_mm - before_mm)) > most_mm)
            return true;
        before_mm = z_mm;
    }
    return false;
}

/* The pieces from one end to the last landing that can be reached from it. */
static uint16_t reach_from(const cnb_border_run *run, const bool *barred, size_t end, ptrdiff_t sense) {
    if (barred[cnb_run_node(run, end)] || !is_landing(run, end))
        return 0;
    size_t landed = 0;
    float span_m = 0;
    for (size_t step = 1, at = end; step <= run->route->pieces; step++, at += (size_t)sense) {
        const size_t next = at + (size_t)sense;
        const cnb_position *from = cnb_run_station(run, at), *to = cnb_run_station(run, next);
        const float piece_m =
            0.001f * cnb_length((cnb_vec){(float)(to->x_mm - from->x_mm), (float)(to->y_mm - from->y_mm)});
        span_m += piece_m;
        if (barred[cnb_run_node(run, next)] || is_too_steep(run, sense > 0 ? at : next, piece_m) ||
            span_m > LONGEST_BRIDGE_M)
            break;
        if (is_landing(run, next)) {
            landed = step;
            span_m = 0;
        }
    }
    return (uint16_t)(landed == run->route->pieces ? CNB_WHOLE_ROAD : landed >= LEAST_PIECES ? landed : 0);
}

bool cnb_find_passages(const cnb_district *district, cnb_passage *passages) {
    const bool *barred = find_barred(district);
    cnb_border_run run = {district};
    for (size_t road = 0; barred && road < district->brief.road_count; road++) {
        run = cnb_next_run(run, road);
        passages[road] = (cnb_passage){reach_from(&run, barred, 0, 1), reach_from(&run, barred, run.route->pieces, -1)};
    }
    return barred != NULL;
}

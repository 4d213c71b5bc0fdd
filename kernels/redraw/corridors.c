/* Room for new roads to follow the land. A kept road's corridor may cover all of a district that now has other roads in
 * it, so they keep clear of where it really runs, not of where it might have. */
#include "redraw/steps.h"
#include "routes/main_roads.h"

#define WIDEST_CORRIDOR_M 400.0f
/* Triangles that share a corner or a side do not overlap. */
#define TOUCHING_M (-0.05f)
/* A template keeps its roads a little nearer to each other than a drawn road's turning bulb needs. */
#define OLD_GAP_SHARE 0.8f

/* A segment repeats a corner. */
typedef struct {
    cnb_vec corners[3];
} triangle;

static bool has_gap_along(cnb_vec axis, const triangle *a, const triangle *b, float gap_m) {
    float least[2] = {INFINITY, INFINITY}, most[2] = {-INFINITY, -INFINITY};
    for (int i = 0; i < 6; i++) {
        const float reach_m = cnb_dot(axis, (i < 3 ? a : b)->corners[i % 3]);
        least[i / 3] = cnb_min(least[i / 3], reach_m);
        most[i / 3] = cnb_max(most[i / 3], reach_m);
    }
    return cnb_max(least[0] - most[1], least[1] - most[0]) >= gap_m;
}

/* By separating axes, so it may deny a gap that lies between two corners. */
static bool are_apart(const triangle *a, const triangle *b, float gap_m) {
    for (int i = 0; i < 6; i++) {
        const cnb_vec *corners = (i < 3 ? a : b)->corners, side = cnb_sub(corners[(i + 1) % 3], corners[i % 3]);
        if (cnb_dot(side, side) > 0.01f &&
            (has_gap_along(cnb_unit(cnb_left(side)), a, b, gap_m) || has_gap_along(cnb_unit(side), a, b, gap_m)))
            return true;
    }
    return false;
}

static triangle corridor_of(const cnb_route *route, int hand, cnb_position origin) {
    const cnb_vec from = cnb_span_between(origin, route->from), span = cnb_span_between(route->from, route->to);
    const cnb_vec apex = route->apex[hand].aside_m > 0 ? cnb_apex_offset(span, route->apex[hand], hand) : span;
    return (triangle){{from, cnb_span_between(origin, route->to), cnb_add(from, apex)}};
}

cnb_district cnb_district_of_road(const cnb_sketch *sketch, uint32_t road, cnb_border_road roads[2]) {
    cnb_route route = cnb_route_of(sketch, road);
    route.built = CNB_WHOLE_PASSAGE;
    roads[0] = (cnb_border_road){route, false};
    roads[1] = (cnb_border_road){route, true};
    cnb_district district = cnb_start_district(sketch->crew);
    district.brief = (cnb_brief){.origin = route.from, .road_count = 2, .roads = roads};
    return district;
}

static void trace_road(cnb_sketch *sketch, uint32_t index) {
    cnb_border_road roads[2];
    cnb_district district = cnb_district_of_road(sketch, index, roads);
    cnb_sketch_road *road = &sketch->roads.items[index];
    road->is_traced = true;
    road->bulge_first = (uint32_t)sketch->bulges.count;
    sketch->failed |= !cnb_trace_border(&district);
    for (size_t i = 0; !sketch->failed && i < roads[0].route.pieces; i++)
        if (cnb_distance_from(roads[0].route.from, roads[0].route.to, district.border[i].station.at) > 0.5f)
            road->bulge_count += CNB_SKETCH_PUSH(sketch, sketch->bulges, district.border[i].station.at);
}

/* What a kept road takes is the land between its straight line and its course: a rib from one to each station. */
static bool meets_kept_road(cnb_sketch *sketch, const triangle *shape, cnb_position origin, float gap_m,
                            uint32_t index) {
    const cnb_route route = cnb_route_of(sketch, index);
    const triangle sides[] = {corridor_of(&route, 0, origin), corridor_of(&route, 1, origin)};
    if (are_apart(shape, &sides[0], gap_m) && are_apart(shape, &sides[1], gap_m))
        return false;
    const cnb_sketch_road *road = &sketch->roads.items[index];
    if (!road->is_traced)
        trace_road(sketch, index);
    for (uint32_t i = 0; i < road->bulge_count; i++) {
        const cnb_position at = sketch->bulges.items[road->bulge_first + i];
        const cnb_vec tip = cnb_span_between(origin, at);
        const cnb_position foot = cnb_part_way(route.from, route.to, cnb_nearest_share(route.from, route.to, at));
        if (!are_apart(shape, &(triangle){{cnb_span_between(origin, foot), tip, tip}}, gap_m))
            return true;
    }
    return false;
}

bool cnb_crowds_road(cnb_sketch *sketch, cnb_position from, cnb_position to, float gap_m, uint32_t kept) {
    const cnb_vec span = cnb_span_between(from, to);
    return sketch->roads.items[kept].is_kept &&
           meets_kept_road(sketch, &(triangle){{{0, 0}, span, span}}, from, gap_m, kept);
}

static void give_up_crowded_roads(cnb_sketch *sketch, uint32_t index) {
    const cnb_route route = cnb_route_of(sketch, index);
    const bool is_old = sketch->roads.items[index].kind == CNB_OLD_LINE;
    const float gap_m = (is_old ? OLD_GAP_SHARE : 1) * cnb_road_gap_m(sketch, route.width_cm);
    cnb_find_roads(sketch, route.from, route.to, gap_m);
    for (size_t i = 0; i < sketch->near.count; i++) {
        cnb_sketch_road *other = &sketch->roads.items[sketch->near.items[i]];
        if (cnb_crowds_road(sketch, route.from, route.to, gap_m, sketch->near.items[i])) {
            other->is_kept = false;
            other->halves[0].apex = other->halves[1].apex = (cnb_apex){0, 0};
        }
    }
}

static bool has_room(cnb_sketch *sketch, uint32_t index, const triangle *shape) {
    const cnb_position origin = cnb_start_of(sketch, 2 * index);
    for (size_t i = 0; i < sketch->near.count; i++) {
        const uint32_t other = sketch->near.items[i];
        const bool is_kept = sketch->roads.items[other].is_kept;
        cnb_route route = cnb_route_of(sketch, other);
        if (is_kept)
            route.apex[0] = route.apex[1] = (cnb_apex){0, 0};
        const triangle sides[] = {corridor_of(&route, 0, origin), corridor_of(&route, 1, origin)};
        if (other != index && (!are_apart(shape, &sides[0], TOUCHING_M) || !are_apart(shape, &sides[1], TOUCHING_M) ||
                               (is_kept && meets_kept_road(sketch, shape, origin, 1, other))))
            return false;
    }
    return true;
}

static float half_width_m(const cnb_sketch *sketch, uint32_t half) {
    const uint16_t width_cm = sketch->roads.items[half / 2].width_cm;
    return 0.005f * (float)width_cm;
}

/* How far along a road the sharpest kerb corner at its start is. */
static float corner_reach_m(const cnb_sketch *sketch, uint32_t half) {
    const cnb_vec way = cnb_unit(cnb_span_of(sketch, half));
    const float own_m = half_width_m(sketch, half);
    float reach_m = 0;
    for (uint32_t other = sketch->nodes.items[cnb_half(sketch, half)->from].first_half; other != CNB_NOTHING;
         other = cnb_half(sketch, other)->sibling) {
        const cnb_vec other_way = cnb_unit(cnb_span_of(sketch, other));
        const float other_m = half_width_m(sketch, other), cosine = cnb_dot(way, other_way);
        if (other != half && cosine > 0)
            reach_m = cnb_max(reach_m, (other_m + cosine * own_m) / cnb_max(fabsf(cnb_cross(way, other_way)), 0.1f));
    }
    return reach_m;
}

/* A road keeps a clearance inside its triangle, so a low one holds it straight until it is past a wedge's corner. */
static float most_share(const cnb_sketch *sketch, uint32_t index) {
    const float reach_m = cnb_max(corner_reach_m(sketch, 2 * index), corner_reach_m(sketch, 2 * index + 1));
    return 0.5f * sketch->crew->measures->clearance_m / cnb_max(reach_m, 1);
}

/* The triangle that is tried is larger than the one taken, since the road next door may be wider than most. */
static void widen_corridor(cnb_sketch *sketch, uint32_t index, float share) {
    cnb_route route = cnb_route_of(sketch, index);
    const float length_m = cnb_length(cnb_span_of(sketch, 2 * index));
    const cnb_apex apex = {(int16_t)(length_m / 2), (int16_t)cnb_min(share * length_m, WIDEST_CORRIDOR_M)};
    route.apex[0] = route.apex[1] = (cnb_apex){apex.along_m, (int16_t)(apex.aside_m + CNB_MOST_ROAD_WIDTH_M / 2)};
    cnb_find_roads(sketch, route.from, route.to, (float)route.apex[0].aside_m + WIDEST_CORRIDOR_M);
    for (int hand = 0; hand < 2; hand++) {
        const triangle shape = corridor_of(&route, hand, route.from);
        if (has_room(sketch, index, &shape))
            sketch->roads.items[index].halves[hand].apex = apex;
    }
}

void cnb_find_corridors(cnb_sketch *sketch) {
    static const float shares[] = {0.08f, 0.15f, 0.22f, 0.3f, 0.4f}; /* of a road's length, in turns, which is fair */
    for (uint32_t index = (uint32_t)sketch->old_road_count; index < sketch->roads.count; index++)
        if (!sketch->roads.items[index].is_gone)
            give_up_crowded_roads(sketch, index);
    for (size_t turn = 0; turn < CNB_COUNT_OF(shares); turn++) {
        for (uint32_t index = 0; index < sketch->roads.count; index++) {
            const cnb_sketch_road *road = &sketch->roads.items[index];
            if (!road->is_gone && !road->is_kept && road->kind != CNB_SEAM)
                widen_corridor(sketch, index, cnb_min(shares[turn], most_share(sketch, index)));
        }
    }
}

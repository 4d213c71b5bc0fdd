/* Main roads follow the ground, and bridge the water. */
#include "routes/border_run.h"

/* A bridge lands where the ground is this far above the water, or a piece after it has left it. */
#define ABUTMENT_M 3.5f
#define MOST_CAMBER_M 5.0

static float depth_along(const cnb_border_run *run, size_t piece, int quarters) {
    const cnb_position *a = cnb_run_station(run, piece), *b = cnb_run_station(run, piece + 1);
    return cnb_ground_depth_m(&run->district->ground, a->x_mm + (b->x_mm - a->x_mm) / 4 * quarters,
                              a->y_mm + (b->y_mm - a->y_mm) / 4 * quarters);
}

static bool is_road(const cnb_border_run *run, size_t piece) {
    return piece < run->route->pieces && cnb_run_piece(run, piece)->way == CNB_WAY_ROAD;
}

static bool is_wet(const cnb_border_run *run, size_t piece) {
    bool wet = false;
    for (int quarters = 0; quarters <= 4; quarters++)
        wet |= depth_along(run, piece, quarters) > -0.2f;
    return wet;
}

static void raise_deck(const cnb_border_run *run, size_t first, size_t end) {
    const cnb_position from = *cnb_run_station(run, first), to = *cnb_run_station(run, end);
    const double east = to.x_mm - from.x_mm, north = to.y_mm - from.y_mm;
    const double camber_mm = fmin(0.015 * sqrt(east * east + north * north), 1000 * MOST_CAMBER_M);
    for (size_t piece = first; piece < end; piece++) {
        const double t = (double)(piece - first) / (double)(end - first);
        const int32_t deck_mm = from.z_mm + (int32_t)lrint((to.z_mm - from.z_mm) * t + camber_mm * 4 * t * (1 - t));
        cnb_position *at = cnb_run_station(run, piece);
        at->z_mm = piece > first && deck_mm > at->z_mm ? deck_mm : at->z_mm;
        cnb_run_piece(run, piece)->way = CNB_WAY_BRIDGE;
        cnb_run_piece(run, piece)->bridge = piece == first ? CNB_BRIDGE_BEGINS : CNB_ON_BRIDGE;
    }
}

static void build_bridges(const cnb_border_run *run) {
    for (size_t first = 0, end = 1; first < run->route->pieces; first = end++) {
        if (!is_road(run, first) || !is_wet(run, first))
            continue;
        while (is_road(run, end) && (is_wet(run, end) || (is_road(run, end + 1) && is_wet(run, end + 1))))
            end++;
        first -= is_road(run, first - 1) && depth_along(run, first, 0) > -ABUTMENT_M;
        end += is_road(run, end) && depth_along(run, end, 0) > -ABUTMENT_M;
        raise_deck(run, first, end);
    }
}

void cnb_level_border(cnb_district *district) {
    for (cnb_border_node *node = district->border; node < district->border + district->border_count; node++)
        node->land_z_mm = node->station.at.z_mm =
            cnb_ground_z_mm(&district->ground, node->station.at.x_mm, node->station.at.y_mm);
    cnb_border_run run = {district};
    for (size_t road = 0; road < district->brief.road_count; road++) {
        run = cnb_next_run(run, road);
        for (size_t piece = run.route->built.head; piece + run.route->built.tail < run.route->pieces; piece++)
            cnb_run_piece(&run, piece)->way = CNB_WAY_UNBUILT;
        if (district->ground.depth_cm)
            build_bridges(&run);
    }
}

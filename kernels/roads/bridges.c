/* Main roads follow the ground, and bridge the water. Both of a road's districts work along it in its own direction,
 * from the same ground, so they agree. */
#include "roads/border.h"

/* A bridge lands where the ground is this far above the water, or a piece after it has left it. */
#define ABUTMENT_M 3.5f
#define MOST_CAMBER_M 5.0

/* One main road in a border. */
typedef struct {
    cnb_district *district;
    const cnb_route *route;
    size_t first; /* border node */
    bool reversed;
} border_run;

static cnb_position *station_of(const border_run *run, size_t station) {
    const size_t node = run->first + (run->reversed ? run->route->pieces - station : station);
    return &run->district->border[node < run->district->border_count ? node : 0].station.at;
}

static cnb_border_node *piece_of(const border_run *run, size_t piece) {
    return &run->district->border[run->first + (run->reversed ? run->route->pieces - 1 - piece : piece)];
}

static float depth_along(const border_run *run, size_t piece, int quarters) {
    const cnb_position *a = station_of(run, piece), *b = station_of(run, piece + 1);
    return cnb_ground_depth_m(&run->district->ground, a->x_mm + (b->x_mm - a->x_mm) / 4 * quarters,
                              a->y_mm + (b->y_mm - a->y_mm) / 4 * quarters);
}

static bool is_road(const border_run *run, size_t piece) {
    return piece < run->route->pieces && piece_of(run, piece)->way == CNB_WAY_ROAD;
}

static bool is_wet(const border_run *run, size_t piece) {
    bool wet = false;
    for (int quarters = 0; quarters <= 4; quarters++)
        wet |= depth_along(run, piece, quarters) > -0.2f;
    return wet;
}

static void raise_deck(const border_run *run, size_t first, size_t end) {
    const cnb_position from = *station_of(run, first), to = *station_of(run, end);
    const double east = to.x_mm - from.x_mm, north = to.y_mm - from.y_mm;
    const double camber_mm = fmin(0.015 * sqrt(east * east + north * north), 1000 * MOST_CAMBER_M);
    for (size_t piece = first; piece < end; piece++) {
        const double t = (double)(piece - first) / (double)(end - first);
        const int32_t deck_mm = from.z_mm + (int32_t)lrint((to.z_mm - from.z_mm) * t + camber_mm * 4 * t * (1 - t));
        cnb_position *at = station_of(run, piece);
        at->z_mm = piece > first && deck_mm > at->z_mm ? deck_mm : at->z_mm;
        piece_of(run, piece)->way = CNB_WAY_BRIDGE;
        piece_of(run, piece)->bridge = piece == first ? CNB_BRIDGE_BEGINS : CNB_ON_BRIDGE;
    }
}

static void build_bridges(const border_run *run) {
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
        node->station.at.z_mm = cnb_ground_z_mm(&district->ground, node->station.at.x_mm, node->station.at.y_mm);
    border_run run = {district};
    for (size_t r = 0; r < district->brief.road_count; r++, run.first += run.route->pieces) {
        run.route = &district->brief.roads[r].route;
        run.reversed = district->brief.roads[r].reversed;
        for (size_t piece = run.route->built.head; piece + run.route->built.tail < run.route->pieces; piece++)
            piece_of(&run, piece)->way = CNB_WAY_UNBUILT;
        if (district->ground.depth_cm)
            build_bridges(&run);
    }
}

/* In the outskirts, building keeps near the town's roads, and straggles along those that lead away. */
#include "base/random.h"
#include "routes/border_run.h"

#include <string.h>

/* The depth varies by a wave along the road, of about this many depths from crest to trough. */
#define WAVE_DEPTHS 1.6f
/* Along a spur it falls by this much a metre, down to a row of lots, which goes on for some depths. */
#define TAPER 0.6f
#define ROW_M 55.0f
#define ROW_DEPTHS 2.6f

static void free_disc(const cnb_window *window, cnb_position centre, float radius_m, uint8_t *is_free) {
    const cnb_vec at = cnb_on_map(centre);
    const cnb_index_range rows = cnb_window_range(window, 1, at.y - radius_m, at.y + radius_m);
    for (size_t row = rows.first; row < rows.end; row++) {
        const float north_m = cnb_window_place(window, 1, row) + 0.5f * window->cell_m[1] - at.y;
        const float half_m = sqrtf(cnb_max(radius_m * radius_m - north_m * north_m, 0));
        const cnb_index_range columns = cnb_window_range(window, 0, at.x - half_m, at.x + half_m - window->cell_m[0]);
        if (half_m > 0 && columns.first < columns.end)
            memset(is_free + row * window->stride + columns.first, 1, columns.end - columns.first);
    }
}

/* From 0 to 1. */
static float wave(uint64_t stream, float along) {
    const int32_t knot = (int32_t)along;
    const float t = along - (float)knot;
    return cnb_mix(cnb_draw_unit(stream, (uint64_t)knot), cnb_draw_unit(stream, (uint64_t)knot + 1),
                   t * t * (3 - 2 * t));
}

static void free_roadside(const cnb_border_run *run, const cnb_window *window, uint8_t *is_free) {
    const cnb_district *district = run->district;
    const float depth_m = district->brief.fringe_m, station_m = district->measures->station_m;
    const uint64_t stream = cnb_district_stream(district, CNB_FOR_OUTLINE);
    const cnb_passage built = run->route->built;
    for (size_t i = 0; i <= run->route->pieces; i++) {
        const size_t left = run->route->pieces - i;
        if (!(built.head > 0 && i <= built.head) && !(built.tail > 0 && left <= built.tail))
            continue;
        const float out_m =
            built.head == CNB_WHOLE_ROAD ? 0 : station_m * (float)(built.head > 0 && i <= built.head ? i : left);
        const float share = wave(stream, (float)cnb_run_node(run, i) * station_m / (WAVE_DEPTHS * depth_m));
        const float row_m = out_m < 2 * share * ROW_DEPTHS * depth_m ? cnb_min(ROW_M, 2 * depth_m) : 0;
        free_disc(window, *cnb_run_station(run, i), cnb_max(depth_m * (0.15f + 1.6f * share) - TAPER * out_m, row_m),
                  is_free);
    }
}

bool cnb_keep_to_fringe(const cnb_district *district, const cnb_window *window, uint8_t *blocked) {
    const size_t count = cnb_window_values(window);
    uint8_t *is_free = CNB_TAKE(district->arena, uint8_t, count);
    if (!is_free)
        return false;
    memset(is_free, 0, count);
    cnb_border_run run = {district};
    for (size_t road = 0; road < district->brief.road_count; road++) {
        run = cnb_next_run(run, road);
        free_roadside(&run, window, is_free);
    }
    for (size_t i = 0; i < count; i++)
        blocked[i] |= (uint8_t)!is_free[i];
    return true;
}

#include "simd/vector.h"

enum { MIDDLE = CNB_TRELLIS_STRIDE / 2 };

/* What is known of the best way to each place on a rung. */
typedef struct {
    float cost[CNB_TRELLIS_STRIDE], z_m[CNB_TRELLIS_STRIDE], wanted[CNB_TRELLIS_STRIDE], sine[CNB_TRELLIS_STRIDE];
} rung_state;

static inline vfloat read_lie(const cnb_lie *lie, const float *values, const cnb_trellis *trellis, vfloat rung,
                              vfloat lane) {
    const vfloat x = (trellis->start[0] + rung * trellis->step[0]) + lane * trellis->lane[0];
    const vfloat y = (trellis->start[1] + rung * trellis->step[1]) + lane * trellis->lane[1];
    const vint column = vint_truncate(x), row = vint_truncate(y);
    const vuint first = (vuint)row * lie->stride + (vuint)column + (uint32_t)lie->first;
    const vfloat east = x - vfloat_from(column);
    const float *north = values + lie->stride;
    return vfloat_mix(vfloat_mix(vfloat_gather(values, first), vfloat_gather(values + 1, first), east),
                      vfloat_mix(vfloat_gather(north, first), vfloat_gather(north + 1, first), east),
                      y - vfloat_from(row));
}

static inline vfloat wetness(vfloat depth_m) {
    return vfloat_select(vfloat_less(vfloat_splat(0.3f * CNB_FORBIDDEN_M), depth_m), vfloat_splat(CNB_FORBIDDEN_COST),
                         vfloat_clamp(depth_m * (1 / CNB_SHORE_M) + 1.0f, 0, 1));
}

typedef struct {
    cnb_lie lie;
    cnb_trellis trellis;
    cnb_route_costs costs;
    float start_z_m, end_z_m;
    float length_m[2 * CNB_MOST_SWERVE + 1], per_length[2 * CNB_MOST_SWERVE + 1], sine[2 * CNB_MOST_SWERVE + 1];
} search;

static inline vfloat wanted_grade(const search *road, size_t rung, vfloat lane, vfloat z_m) {
    const vfloat ahead_m = vfloat_splat((float)(road->trellis.steps - rung) * road->trellis.step_m + 1e-3f);
    return vfloat_clamp((road->end_z_m - z_m) / vfloat_length(ahead_m, lane * road->trellis.lane_m),
                        -road->costs.most_wanted, road->costs.most_wanted);
}

static inline void reach_places(const search *road, size_t rung, int32_t first, const rung_state *restrict from,
                                rung_state *restrict to, uint8_t *choices) {
    const cnb_trellis *trellis = &road->trellis;
    const cnb_route_costs costs = road->costs;
    const vfloat zero = vfloat_splat(0), most = vfloat_splat((float)trellis->most_lane[rung]);
    const vfloat counted = vfloat_from((vint)vuint_count_from((uint32_t)first)), lane = vfloat_min(counted, most);
    const vfloat along = vfloat_splat((float)rung), aside = lane + trellis->shift[rung];
    const vfloat z_m = read_lie(&road->lie, road->lie.z_m, trellis, along, aside);
    const vfloat depth_m = road->lie.depth_m ? read_lie(&road->lie, road->lie.depth_m, trellis, along, aside) : zero;

    vfloat best = vfloat_splat(INFINITY), best_sine = zero;
    vuint choice = vuint_splat(0);
    for (int32_t i = 0; i <= 2 * trellis->swerve; i++) {
        const int32_t swerve = i - trellis->swerve, source = MIDDLE + first - swerve;
        const vfloat grade = (z_m - vfloat_load(from->z_m + source)) * road->per_length[i];
        const vfloat off = grade - vfloat_load(from->wanted + source);
        const vfloat excess = vfloat_max(vfloat_abs(grade) - costs.easy_grade, zero);
        const vfloat turn = road->sine[i] - vfloat_load(from->sine + source);
        vfloat rate = vfloat_min(costs.grade * off * off + costs.steep * excess * excess, vfloat_splat(costs.most));
        vfloat stiffness = vfloat_splat(costs.turn);
        if (road->lie.depth_m) {
            const vfloat before = vfloat_clamp(lane - (float)swerve, (float)trellis->least_lane[rung - 1],
                                               (float)trellis->most_lane[rung - 1]);
            const vfloat between_m = read_lie(&road->lie, road->lie.depth_m, trellis, along - 0.5f,
                                              0.5f * (aside + (before + trellis->shift[rung - 1])));
            const vfloat aloft = vfloat_clamp((between_m + CNB_ALOFT_M) * (1 / CNB_SHORE_M), 0, 1);
            rate = rate * (1.0f - aloft) + 0.5f * costs.water * (wetness(depth_m) + wetness(between_m));
            stiffness *= 1.0f + CNB_BRIDGE_STIFFNESS * aloft;
        }
        const vfloat cost =
            vfloat_load(from->cost + source) + ((1.0f + rate) * road->length_m[i] + stiffness * turn * turn);
        const vmask is_better = vfloat_less(cost, best);
        best = vfloat_min(cost, best);
        best_sine = vfloat_select(is_better, vfloat_splat(road->sine[i]), best_sine);
        choice = vuint_select(is_better, vuint_splat((uint32_t)i), choice);
    }
    best += costs.height * trellis->step_m * (z_m - road->start_z_m);
    const int32_t place = MIDDLE + first;
    vfloat_store(to->cost + place, vfloat_select(vfloat_less(most, counted), vfloat_splat(INFINITY), best));
    vfloat_store(to->z_m + place, z_m);
    vfloat_store(to->wanted + place, wanted_grade(road, rung, lane, z_m));
    vfloat_store(to->sine + place, best_sine);
    vuint_store_8(choices + place, choice);
}

/* Marks all that the next rung will read as out of reach. */
static inline void clear_rung(const cnb_trellis *trellis, size_t rung, rung_state *state) {
    const int32_t end = MIDDLE + trellis->most_lane[rung + 1] + trellis->swerve + CNB_LANES;
    for (int32_t i = MIDDLE + trellis->least_lane[rung + 1] - trellis->swerve; i < end; i += CNB_LANES) {
        vfloat_store(state->cost + i, vfloat_splat(INFINITY));
        vfloat_store(state->z_m + i, vfloat_splat(0));
        vfloat_store(state->wanted + i, vfloat_splat(0));
        vfloat_store(state->sine + i, vfloat_splat(0));
    }
}

static inline bool is_easy(const cnb_lie *lie, const cnb_trellis *trellis, float easy_grade) {
    const vfloat last = vfloat_splat((float)trellis->steps - 1);
    vfloat rise_m = vfloat_splat(0), depth_m = vfloat_splat(-INFINITY);
    for (size_t first = 0; first < trellis->steps; first += CNB_LANES) {
        const vfloat rung = vfloat_min(vfloat_from((vint)vuint_count_from(first)), last);
        const vfloat from = vfloat_gather(trellis->shift, (vuint)vint_truncate(rung));
        const vfloat to = vfloat_gather(trellis->shift + 1, (vuint)vint_truncate(rung));
        rise_m = vfloat_max(rise_m, vfloat_abs(read_lie(lie, lie->z_m, trellis, rung + 1.0f, to) -
                                               read_lie(lie, lie->z_m, trellis, rung, from)));
        if (lie->depth_m)
            depth_m = vfloat_max(depth_m, read_lie(lie, lie->depth_m, trellis, rung + 0.5f, 0.5f * (from + to)));
    }
    return vfloat_most(rise_m) <= easy_grade * trellis->step_m && vfloat_most(depth_m) < -CNB_ALOFT_M;
}

void CNB_KERNEL(find_route)(const cnb_lie *lie, const cnb_trellis *trellis, const cnb_route_costs *costs,
                            uint8_t *scratch, int32_t *lanes) {
    if (costs->height == 0 && is_easy(lie, trellis, costs->easy_grade)) {
        memset(lanes, 0, (trellis->steps + 1) * sizeof *lanes);
        return;
    }
    const vfloat zero = vfloat_splat(0);
    search road = {*lie, *trellis, *costs, vfloat_most(read_lie(lie, lie->z_m, trellis, zero, zero)),
                   vfloat_most(read_lie(lie, lie->z_m, trellis, vfloat_splat((float)trellis->steps), zero))};
    for (int32_t i = 0; i <= 2 * trellis->swerve; i++) {
        const float aside_m = (float)(i - trellis->swerve) * trellis->lane_m;
        road.length_m[i] = sqrtf(trellis->step_m * trellis->step_m + aside_m * aside_m);
        road.per_length[i] = 1 / road.length_m[i];
        road.sine[i] = aside_m * road.per_length[i];
    }
    rung_state states[2];
    clear_rung(trellis, 0, &states[0]);
    states[0].cost[MIDDLE] = 0;
    states[0].z_m[MIDDLE] = road.start_z_m;
    states[0].wanted[MIDDLE] = vfloat_most(wanted_grade(&road, 0, zero, vfloat_splat(road.start_z_m)));
    for (size_t rung = 1; rung <= trellis->steps; rung++) {
        if (rung < trellis->steps)
            clear_rung(trellis, rung, &states[rung % 2]);
        for (int32_t lane = trellis->least_lane[rung]; lane <= trellis->most_lane[rung]; lane += CNB_LANES)
            reach_places(&road, rung, lane, &states[!(rung % 2)], &states[rung % 2],
                         scratch + rung * CNB_TRELLIS_STRIDE);
    }
    lanes[trellis->steps] = 0;
    for (size_t rung = trellis->steps; rung > 0; rung--)
        lanes[rung - 1] = lanes[rung] + trellis->swerve - scratch[rung * CNB_TRELLIS_STRIDE + MIDDLE + lanes[rung]];
}

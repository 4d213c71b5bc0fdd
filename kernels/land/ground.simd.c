#include "land/lattice.h"

static inline vfloat surface_at(const cnb_beds *beds, size_t i) {
    return vfloat_load(beds->bed_m + i) + vfloat_max(vfloat_load(beds->depth_m + i), vfloat_splat(0));
}

void CNB_KERNEL(pack_ground)(const cnb_window *window, const cnb_beds *beds, cnb_height_code code, uint16_t *steps,
                             int16_t *depth_cm) {
    const cnb_window at = *window;
    const cnb_beds in = *beds;
    const float steps_a_metre = 1000 / (float)code.step_mm;
    const int32_t base_steps = code.base_mm / code.step_mm;
    for (size_t row = 0; row < at.rows; row++) {
        for (size_t column = 0; column < at.columns; column += CNB_LANES) {
            const size_t from = row * at.stride + column, to = row * at.columns + column;
            const vfloat exact = vfloat_clamp(surface_at(&in, from) * steps_a_metre, (float)base_steps,
                                              (float)(base_steps + UINT16_MAX));
            vuint_store_16(steps + to, (vuint)(vint_nearest(exact) - base_steps));
            if (depth_cm)
                vint_store_16(depth_cm + to,
                              vint_nearest(vfloat_clamp(vfloat_load(in.depth_m + from), -300, 300) * 100.0f));
        }
    }
}

static inline vfloat most_of_square(const float *values, size_t stride) {
    return vfloat_max(vfloat_max(vfloat_load(values), vfloat_load(values + 1)),
                      vfloat_max(vfloat_load(values + stride), vfloat_load(values + stride + 1)));
}

cnb_ground_facts CNB_KERNEL(grade_ground)(const cnb_window *window, const cnb_beds *beds, float max_grade,
                                          uint8_t *blocked) {
    const cnb_window at = *window;
    const float most_rise = 2 * max_grade * at.cell_m[0];
    vfloat deepest = vfloat_splat(-INFINITY), steepest = vfloat_splat(0), sharpest = steepest;
    for (size_t column = 0; column + 1 < at.columns; column += CNB_LANES) {
        const vfloat place = vfloat_from((vint)vuint_count_from(column));
        const vmask inside = vfloat_less(place, vfloat_splat((float)(at.columns - 1)));
        const vmask has_next = vfloat_less(place, vfloat_splat((float)(at.columns - 2)));
        for (size_t row = 0; row + 1 < at.rows; row++) {
            const size_t i = row * at.stride + column;
            const float *south = beds->bed_m + i, *north = south + at.stride;
            const vfloat own = vfloat_load(south), across = vfloat_load(south + 1) - own, up = vfloat_load(north) - own;
            const vfloat twist = vfloat_load(north + 1) - own - across - up;
            /* Twice the rise each way, at the corner where that is most. */
            const vfloat east = vfloat_abs(2.0f * across + twist) + vfloat_abs(twist),
                         northward = vfloat_abs(2.0f * up + twist) + vfloat_abs(twist);
            const vfloat rise = east * east + northward * northward;
            const vfloat depth = most_of_square(beds->depth_m + i, at.stride);
            const vuint wet =
                vuint_select(vfloat_less(vfloat_splat(-CNB_FREEBOARD_M), depth), vuint_splat(1), vuint_splat(0));
            vuint_store_8(blocked + i,
                          vuint_select(vfloat_less(vfloat_splat(most_rise * most_rise), rise), vuint_splat(1), wet));

            vfloat bend =
                vfloat_select(has_next, vfloat_abs(vfloat_load(south + 2) - own - 2.0f * across), vfloat_splat(0));
            if (row + 2 < at.rows)
                bend = vfloat_max(bend, vfloat_abs(vfloat_load(north + at.stride) - own - 2.0f * up));
            deepest = vfloat_select(inside, vfloat_max(deepest, depth), deepest);
            steepest = vfloat_select(inside, vfloat_max(steepest, rise), steepest);
            sharpest = vfloat_select(inside, vfloat_max(sharpest, bend), sharpest);
        }
    }
    const float deepest_m = vfloat_most(deepest), rise = vfloat_most(steepest);
    return (cnb_ground_facts){deepest_m, sqrtf(rise) / (2 * at.cell_m[0]),
                              vfloat_most(sharpest) / (at.cell_m[0] * at.cell_m[0]),
                              deepest_m > -CNB_FREEBOARD_M || rise > most_rise * most_rise};
}

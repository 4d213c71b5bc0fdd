#include "land/lattice.h"

void CNB_KERNEL(raise_relief)(const cnb_window *window, const cnb_relief_rules *rules, const float *uplands,
                              const float *ridges, const float *coast, float *z_m) {
    const cnb_relief_rules land = *rules;
    for (size_t row = 0; row < window->rows; row++) {
        const float v = 2 * (float)row / (float)(window->rows - 1) - 1;
        for (size_t column = 0; column < window->stride; column += CNB_LANES) {
            const size_t i = row * window->stride + column;
            const vfloat u = vfloat_from((vint)vuint_count_from(column)) * (2 / (float)(window->columns - 1)) - 1.0f;
            const vfloat to_edge = 1.0f - vfloat_max(vfloat_abs(u), vfloat_splat(fabsf(v)));
            const vfloat inland = vfloat_min(land.middle + land.tilt[0] * u + land.tilt[1] * v -
                                                 land.bowl * (u * u + v * v) + land.wobble * vfloat_load(coast + i),
                                             land.rim > 0 ? land.rim * to_edge - 0.25f : vfloat_splat(INFINITY));
            /* Squaring leaves broad lowlands between the uplands. */
            const vfloat upland =
                vfloat_clamp(0.55f + 0.9f * vfloat_load(uplands + i) + 0.3f * land.bowl * inland, 0, 1.3f);
            const vfloat crest = 1.0f - vfloat_clamp(1.6f * vfloat_abs(vfloat_load(ridges + i)), 0, 1);
            const vfloat rise = upland * upland * (0.45f + 0.6f * crest * crest) * vfloat_ease(inland * 1.6f);
            vfloat_store(z_m + i, land.base_m + land.shelf_m * vfloat_clamp(inland, -3, 0.5f) + land.relief_m * rise);
        }
    }
}

static inline vfloat filtered(cnb_filter filter, vfloat hill) {
    const vfloat above = vfloat_max(hill - CNB_FILTER_LEVEL, vfloat_splat(0));
    if (filter == CNB_CRATERS) /* a rim, and then a bowl */
        return hill + 0.9f * vfloat_min(above, vfloat_splat(0.1f)) - 4.0f * vfloat_clamp(above - 0.1f, 0, 0.3f) -
               vfloat_max(above - 0.4f, vfloat_splat(0));
    if (filter == CNB_PEAKS)
        return hill + above * vfloat_min(2.5f + 7.0f * above, vfloat_splat(5));
    return hill - 1.1f * vfloat_ease(1.0f - vfloat_abs(hill) * (1 / CNB_CRACK_BAND));
}

void CNB_KERNEL(filter_hills)(size_t count, cnb_filter filter, const float *region, float *hills) {
    for (size_t i = 0; i < count; i += CNB_LANES) {
        const vfloat hill = vfloat_load(hills + i);
        vfloat_store(hills + i,
                     vfloat_mix(hill, filtered(filter, hill), vfloat_ease(4.0f * vfloat_load(region + i) - 2.0f)));
    }
}

void CNB_KERNEL(shape_ground)(size_t count, const float *hills, const float *hills_m, const float *cliffs_m,
                              float foot_m, float sea_level_m, const cnb_beds *beds) {
    const cnb_beds out = *beds;
    for (size_t i = 0; i < count; i += CNB_LANES) {
        vfloat bed = vfloat_load(out.bed_m + i) + vfloat_load(hills + i) * vfloat_load(hills_m + i);
        if (cliffs_m)
            bed += vfloat_max(vfloat_load(cliffs_m + i), vfloat_splat(0)) *
                   vfloat_clamp((bed - sea_level_m) * (1 / foot_m), -0.2f, 1);
        vfloat_store(out.bed_m + i, bed);
        vfloat_store(out.depth_m + i, vfloat_max(sea_level_m - bed, vfloat_splat(CNB_FAR_FROM_WATER_M)));
    }
}

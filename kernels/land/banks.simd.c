#include "land/lattice.h"

#define DEEPEST_CHANNEL_M 9.0f
#define LEVEE_M 2.0f

/* Levels are blended by nearness, so that no step forms where two reaches are equally near. */
static inline void approach(const cnb_banks *banks, size_t i, vfloat shore, vfloat from_middle, vfloat level,
                            vfloat valley) {
    const vfloat pull = vfloat_ease((valley - shore) / (valley - CNB_BANK_M));
    const vfloat softened = from_middle * from_middle + 25.0f, weight = pull / (softened * softened);
    const vfloat known = vfloat_load(banks->shore_m + i);
    vfloat_store(banks->shore_m + i, vfloat_select(vfloat_less(shore, valley), vfloat_min(known, shore), known));
    vfloat_store(banks->pull + i, vfloat_max(vfloat_load(banks->pull + i), pull));
    vfloat_store(banks->weight + i, vfloat_load(banks->weight + i) + weight);
    vfloat_store(banks->weighted_level_m + i, vfloat_load(banks->weighted_level_m + i) + weight * level);
}

static inline vfloat between(const float ends[2], vfloat share) {
    return ends[0] + (ends[1] - ends[0]) * share;
}

void CNB_KERNEL(approach_river)(const cnb_reach *reach, size_t first, size_t end, const float *x, const float *y,
                                const cnb_banks *banks) {
    const cnb_reach river = *reach;
    const cnb_banks out = *banks;
    const float east = river.x[1] - river.x[0], north = river.y[1] - river.y[0];
    const float per_length_squared = 1 / (east * east + north * north + 1e-6f);
    for (size_t i = first; i < end; i += CNB_LANES) {
        const vfloat dx = vfloat_load(x + i) - river.x[0], dy = vfloat_load(y + i) - river.y[0];
        const vfloat along = vfloat_clamp((dx * east + dy * north) * per_length_squared, 0, 1);
        const vfloat distance = vfloat_length(dx - along * east, dy - along * north);
        approach(&out, i, distance - between(river.half_width_m, along), distance, between(river.level_m, along),
                 between(river.valley_m, along));
    }
}

void CNB_KERNEL(approach_lake)(float level_m, float valley_m, size_t first, size_t end, const float *inside_m,
                               const cnb_banks *banks) {
    const cnb_banks out = *banks;
    for (size_t i = first; i < end; i += CNB_LANES) {
        const vfloat shore = -vfloat_load(inside_m + i);
        approach(&out, i, shore, vfloat_max(shore, vfloat_splat(0)), vfloat_splat(level_m), vfloat_splat(valley_m));
    }
}

static inline vfloat blended_level(const cnb_banks *banks, size_t i) {
    return vfloat_load(banks->weighted_level_m + i) / vfloat_max(vfloat_load(banks->weight + i), vfloat_splat(1e-30f));
}

void CNB_KERNEL(move_earth)(size_t count, const cnb_banks *banks, const cnb_beds *beds) {
    const cnb_banks in = *banks;
    const cnb_beds out = *beds;
    for (size_t i = 0; i < count; i += CNB_LANES) {
        const vfloat inland = vfloat_clamp(vfloat_load(out.depth_m + i) * (-1 / CNB_FREEBOARD_M) - 1.0f, 0, 1);
        vfloat_store(out.bed_m + i,
                     vfloat_load(out.bed_m + i) + inland * vfloat_load(in.pull + i) * blended_level(&in, i));
    }
}

void CNB_KERNEL(carve_banks)(size_t count, const cnb_banks *banks, const cnb_beds *beds) {
    const cnb_banks in = *banks;
    const cnb_beds out = *beds;
    const vfloat zero = vfloat_splat(0);
    for (size_t i = 0; i < count; i += CNB_LANES) {
        const vfloat bed = vfloat_load(out.bed_m + i), depth = vfloat_load(out.depth_m + i);
        const vfloat pull = vfloat_load(in.pull + i),
                     shore = vfloat_min(vfloat_load(in.shore_m + i), vfloat_splat(1e4f));
        const vfloat level = blended_level(&in, i);
        const vfloat rise = shore * CNB_BANK_SLOPE;

        /* No levee is built out into the sea. */
        const vfloat cut = vfloat_max(bed - (level + vfloat_min(rise, vfloat_splat(CNB_BANK_HEIGHT_M))), zero);
        const vfloat fill = vfloat_max(level + vfloat_min(rise, vfloat_splat(LEVEE_M)) - bed, zero) *
                            vfloat_clamp(depth * (-1 / LEVEE_M), 0, 1);
        const vfloat own_depth =
            vfloat_min(-rise, vfloat_splat(DEEPEST_CHANNEL_M)) + (1.0f - pull) * CNB_FAR_FROM_WATER_M;
        const vfloat new_depth = vfloat_max(depth, own_depth);
        vfloat_store(out.bed_m + i,
                     vfloat_select(vfloat_less(shore, zero), level - new_depth, bed + pull * (fill - cut)));
        vfloat_store(out.depth_m + i, new_depth);
    }
}

#include "buildings/drafts.h"

/* 1 at the city's heart, falling to 0.4 far from it. */
static inline vfloat prominence(const cnb_drafts *drafts, size_t row, const cnb_height_rules *rules) {
    const vfloat x =
        (vfloat_from(vint_load(drafts->x_mm + row)) * 0.001f - rules->heart_m[0]) * (1 / rules->downtown_m);
    const vfloat y =
        (vfloat_from(vint_load(drafts->y_mm + row)) * 0.001f - rules->heart_m[1]) * (1 / rules->downtown_m);
    return 0.4f + 0.6f / (1.0f + x * x + y * y);
}

void CNB_KERNEL(raise_buildings)(size_t count, const float *noise, const cnb_height_rules *rules,
                                 const cnb_drafts *drafts) {
    const cnb_district_type type = *rules->type;
    const cnb_height_rules heights = *rules;
    const cnb_drafts out = *drafts;
    uint32_t styles[16];
    for (int i = 0; i < 16; i++) {
        const cnb_choices *choices = &type.styles[i < 8 ? CNB_LOW_BUILDINGS : CNB_TOWERS];
        styles[i] = choices->count ? choices->ids[i % choices->count] : 0;
    }

    for (size_t row = 0; row < count; row += CNB_LANES) {
        const vuint random = vuint_hash(vuint_count_from(row) + heights.seed);
        const vfloat field = vfloat_clamp(vfloat_load(noise + row) * 1.8f - 0.4f, 0, 1);
        const vfloat lift = prominence(&out, row, &heights) * (0.4f + 0.6f * field);
        const vfloat reach = vfloat_unit(random, 0, 9);
        const vmask rises = vfloat_less(vfloat_unit(random, 9, 12), 2 * type.tower_share * lift * lift);
        const vfloat rise = vfloat_select(rises, type.tower_floors * lift * (0.25f + reach * reach), vfloat_splat(0));
        const vfloat typical =
            type.least_floors + (type.greatest_floors - type.least_floors) * field * (0.5f + 0.5f * lift);
        const vfloat chance = 1 - heights.variance + vfloat_unit(random, 21, 8) * (2 * heights.variance);

        const vfloat tallest_m = draft_sides(&out, row).narrower_m * CNB_MAX_SLENDERNESS - CNB_PARAPET_M;
        const vfloat wanted =
            vfloat_min((typical + rise) * chance, tallest_m * (1 / type.storey_m)) * heights.scale + 0.5f;
        const vint floors = vint_truncate(vfloat_clamp(wanted, 1, heights.max_floors));
        const vint height_dm = vint_nearest((vfloat_from(floors) * type.storey_m + CNB_PARAPET_M) * 10.0f);

        const vmask low = vfloat_less(vfloat_from(floors), vfloat_splat(CNB_TOWER_FLOORS));
        const vuint choice = random >> 29;
        const vuint style = vuint_gather(styles, vuint_select(low, choice, choice + 8u));
        vuint_store(out.look + row, (vuint)height_dm | (vuint)floors << 16 | style << 24);
    }
}

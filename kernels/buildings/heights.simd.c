#include "buildings/drafts.h"

/* 1 at the city's heart, falling to 0.4 far from it. */
static inline vfloat prominence(const cnb_drafts *drafts, size_t row, const cnb_height_rules *rules) {
    const vfloat x =
        (vfloat_from(vint_load(drafts->x_mm + row)) * 0.001f - rules->heart_m[0]) * (1 / rules->downtown_m);
    const vfloat y =
        (vfloat_from(vint_load(drafts->y_mm + row)) * 0.001f - rules->heart_m[1]) * (1 / rules->downtown_m);
    return 0.4f + 0.6f / (1.0f + x * x + y * y);
}

/* One list of the menu: its first entry | its count << 8. */
static inline vuint style_list(const cnb_style_menu *menu, int list) {
    return vuint_splat((uint32_t)list * CNB_MAX_CHOICES | menu->counts[list] << 8);
}

/* Takes the low 20 bits of `random`. */
static inline vuint choose_style(const cnb_style_menu *menu, vfloat floors, vfloat narrower_m, vuint random) {
    vuint tower = style_list(menu, CNB_TOWER_FORMS - 1);
    for (int form = CNB_TOWER_FORMS - 2; form >= 0; form--)
        tower = vuint_select(vfloat_less(vfloat_unit(random, 0, 12), vfloat_splat(menu->form_ends[form])),
                             style_list(menu, form), tower);
    vuint list = vuint_select(vfloat_less(floors, vfloat_splat(CNB_TALL_FLOORS)),
                              style_list(menu, cnb_style_list_of(CNB_LOW_BUILDINGS)),
                              style_list(menu, cnb_style_list_of(CNB_TALL_BUILDINGS)));
    list = vuint_select(vfloat_less(narrower_m, vfloat_splat(CNB_BROAD_SIDE_M)), list,
                        style_list(menu, cnb_style_list_of(CNB_BROAD_BUILDINGS)));
    list = vuint_select(vfloat_less(floors, vfloat_splat(menu->tower_floors)), list, tower);
    return (list & 0xff) + ((list >> 8) * (random >> 12 & 0xff) >> 8);
}

void CNB_KERNEL(raise_buildings)(size_t count, const float *noise, const cnb_height_rules *rules,
                                 const cnb_style_menu *menu, const cnb_drafts *drafts) {
    const cnb_district_type type = *rules->type;
    const cnb_height_rules heights = *rules;
    const cnb_drafts out = *drafts;
    const cnb_style_menu styles = *menu;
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

        const vuint style =
            choose_style(&styles, vfloat_from(floors), draft_sides(&out, row).narrower_m, vuint_hash(random));
        vuint_store(out.look + row, (vuint)height_dm | (vuint)floors << 16 | style << 24);
    }
}

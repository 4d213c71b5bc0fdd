#include "buildings/curves.h"
#include "buildings/drafts.h"
#include "land/lattice.h"

static inline vfloat between_levels(const uint8_t *levels, const vsquare *square) {
    const vuint pair = vuint_gather_bytes(levels, square->first);
    return vfloat_mix(vfloat_from((vint)(pair & 0xff)), vfloat_from((vint)(pair >> 8 & 0xff)), square->east);
}

void CNB_KERNEL(sample_skyline)(size_t count, const int32_t *x_mm, const int32_t *y_mm, const cnb_skyline_grid *grid,
                                float *skyline) {
    const cnb_skyline_grid field = *grid;
    for (size_t row = 0; row < count; row += CNB_LANES) {
        const vsquare square = vsquare_at(vfloat_from(vint_load(x_mm + row)) * field.cells_a_mm + field.origin_cells[0],
                                          vfloat_from(vint_load(y_mm + row)) * field.cells_a_mm + field.origin_cells[1],
                                          field.columns, field.rows, field.columns);
        const vfloat level = vfloat_mix(between_levels(field.levels, &square),
                                        between_levels(field.levels + field.columns, &square), square.north);
        vfloat_store(skyline + row, level * (1.0f / CNB_SKYLINE_TOP));
    }
}

/* The hashes that a building draws from. */
typedef struct {
    vuint own, block;
    float latitude;
} dice;

/* Near to its block's draw, from one byte of each. Folding back at the ends keeps all values from 0 to 1 as likely. */
static inline vfloat draw_alike(const dice *from, int byte) {
    const vfloat own = vfloat_unit(from->own, 8 * byte, 8) - 0.5f;
    return 1.0f - vfloat_abs(1.0f - vfloat_abs(vfloat_unit(from->block, 8 * byte, 8) + from->latitude * own));
}

static inline vfloat count_floors(const cnb_height_rules *rules, vfloat skyline, vfloat narrower_m, const dice *from,
                                  vuint rare) {
    const vmask rises = vfloat_less(vfloat_unit(rare, 12, 12), rules->tower_share * skyline * skyline * skyline);
    const vfloat share = along_curve(rules->curve, vfloat_select(rises, vfloat_unit(rare, 24, 8), draw_alike(from, 0)));
    const vfloat curve =
        vfloat_select(rises, rules->greatest_floors + (rules->tower_floors - rules->greatest_floors) * share,
                      rules->least_floors + (rules->greatest_floors - rules->least_floors) * share);
    const vfloat wanted = curve * skyline * (1 - rules->variance + 2 * rules->variance * draw_alike(from, 1));
    const vfloat borne =
        narrower_m * (rules->slenderness / rules->storey_m) *
        vfloat_clamp(narrower_m * (1 / CNB_SLENDERNESS_STEP_M), CNB_LEAST_SLENDERNESS, CNB_MOST_SLENDERNESS);
    const vfloat least = rules->least_floors * rules->scale + (0.001f + 0.998f * draw_alike(from, 2));
    return vfloat_floor(
        vfloat_clamp(vfloat_max(vfloat_min(borne, wanted) * rules->scale + 0.5f, least), 1, rules->max_floors));
}

/* One list of the menu: its first entry | its count << 8. */
static inline vuint style_list(const cnb_style_menu *menu, int list) {
    return vuint_splat((uint32_t)list * CNB_MAX_CHOICES | menu->counts[list] << 8);
}

static inline vuint choose_style(const cnb_style_menu *menu, vfloat floors, vfloat narrower_m, vfloat form_draw,
                                 vfloat style_draw) {
    vuint tower = style_list(menu, CNB_TOWER_FORMS - 1);
    for (int form = CNB_TOWER_FORMS - 2; form >= 0; form--)
        tower =
            vuint_select(vfloat_less(form_draw, vfloat_splat(menu->form_ends[form])), style_list(menu, form), tower);
    vuint list = vuint_select(vfloat_less(floors, vfloat_splat(CNB_TALL_FLOORS)),
                              style_list(menu, cnb_style_list_of(CNB_LOW_BUILDINGS)),
                              style_list(menu, cnb_style_list_of(CNB_TALL_BUILDINGS)));
    list = vuint_select(vfloat_less(narrower_m, vfloat_splat(CNB_BROAD_SIDE_M)), list,
                        style_list(menu, cnb_style_list_of(CNB_BROAD_BUILDINGS)));
    list = vuint_select(vfloat_less(floors, vfloat_splat(menu->tower_floors)), list, tower);
    return (list & 0xff) + (vuint)vint_truncate(vfloat_from((vint)(list >> 8)) * (0.9999f * style_draw));
}

CNB_WHOLLY_INLINED void CNB_KERNEL(raise_buildings)(size_t count, const float *skyline, const uint16_t *blocks,
                                                    const cnb_height_rules *rules, const cnb_style_menu *menu,
                                                    const cnb_drafts *drafts) {
    const cnb_height_rules heights = *rules;
    const cnb_style_menu styles = *menu;
    const cnb_drafts out = *drafts;
    for (size_t row = 0; row < count; row += CNB_LANES) {
        const dice from = {vuint_hash(vuint_count_from(row) + heights.seed),
                           vuint_hash(vuint_load_16(blocks + row) + ~heights.seed), heights.latitude};
        const vuint rare = vuint_hash(from.own);
        const vfloat narrower_m = draft_sides(&out, row).narrower_m;
        const vfloat floors = count_floors(&heights, vfloat_load(skyline + row), narrower_m, &from, rare);
        const vuint height_dm = (vuint)vint_nearest((floors * heights.storey_m + CNB_PARAPET_M) * 10.0f);
        const vuint style = choose_style(&styles, floors, narrower_m, vfloat_unit(rare, 0, 12), draw_alike(&from, 3));
        vuint_store(out.look + row, height_dm | (vuint)vint_truncate(floors) << 16 | style << 24);
    }
}

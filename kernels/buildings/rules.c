#include "base/random.h"

#include <conurb/building_rules.h>

#define MOST_VARIANCE 1.2f
/* Heights are stored as 16-bit decimetres. */
#define TALLEST_M 6500.0f
/* Buildings with gaps this wide at their sides stand free. */
#define FREE_GAP_M 1.0f
/* Rounding to centimetres never moves a footprint across a margin this wide. */
#define LEAST_MARGIN_M 0.03f
/* A terrace keeps to a narrow part of each range. */
#define TERRACE_LATITUDE 0.4f
/* Floors that were asked for may be this many times as slender as a type's own. */
#define ASKED_SLENDERNESS 4.0f

enum { HEIGHT_CURVE_DRAW, VARIANCE_DRAW, ROTATION_CURVE_DRAW };

static float random_choice(const cnb_params *params, uint64_t draw) {
    return cnb_draw_unit(cnb_stream(params->seed, 0, CNB_FOR_RANDOM_CHOICES), draw);
}

static cnb_curve_kind curve_kind(const cnb_params *params, int asked, uint64_t draw) {
    return (cnb_curve_kind)(asked == CNB_CURVE_RANDOM ? (int)(CNB_CURVE_RANDOM * random_choice(params, draw)) : asked);
}

static cnb_spread height_curve(const cnb_params *params) {
    return (cnb_spread){curve_kind(params, params->height_curve, HEIGHT_CURVE_DRAW), (float)params->height_coefficient};
}

static float height_variance(const cnb_params *params) {
    return isnan(params->height_variance) ? MOST_VARIANCE * random_choice(params, VARIANCE_DRAW)
                                          : (float)params->height_variance;
}

cnb_height_rules cnb_height_rules_for(const cnb_params *params, const cnb_district_type *type, uint32_t seed) {
    cnb_height_rules rules = {.curve = height_curve(params),
                              .least_floors = type->least_floors,
                              .greatest_floors = type->greatest_floors,
                              .tower_share = type->tower_share,
                              .tower_floors = type->tower_floors,
                              .variance = height_variance(params),
                              .scale = (float)params->height_scale,
                              .max_floors = cnb_min((float)params->max_floors, floorf(TALLEST_M / type->storey_m)),
                              .storey_m = type->storey_m,
                              .latitude = type->side_gap_m < FREE_GAP_M ? TERRACE_LATITUDE : 2,
                              .slenderness = 1,
                              .seed = seed};
    if (params->floors.is_set) {
        rules.least_floors = (float)params->floors.values[0];
        rules.greatest_floors = (float)params->floors.values[1];
        rules.tower_share = 0;
        rules.slenderness = ASKED_SLENDERNESS;
    }
    return rules;
}

float cnb_margin_m(const cnb_params *params) {
    return LEAST_MARGIN_M + (isnan(params->spacing_m) ? 0 : (float)params->spacing_m / 2);
}

bool cnb_stands_free(const cnb_params *params, const cnb_district_type *type) {
    return (isnan(params->spacing_m) ? type->side_gap_m : params->spacing_m / 2) >= FREE_GAP_M;
}

cnb_turn_rules cnb_turn_rules_for(const cnb_params *params, uint32_t seed) {
    return (cnb_turn_rules){{curve_kind(params, params->rotation_curve, ROTATION_CURVE_DRAW), 1},
                            (float)(params->rotation_degrees * (M_PI / 180)),
                            (float)params->rotation_share,
                            cnb_margin_m(params),
                            seed};
}

static void offer(cnb_style_menu *menu, int list, const cnb_catalogue *catalogue, size_t style) {
    menu->entries[list * CNB_MAX_CHOICES + menu->counts[list]++] =
        (uint32_t)style | (uint32_t)catalogue->styles[style].form << 8;
}

static void offer_towers(cnb_style_menu *menu, cnb_form form, const cnb_catalogue *catalogue, const cnb_choices *own) {
    for (size_t i = 0; i < own->count; i++)
        if (catalogue->styles[own->ids[i]].form == form)
            offer(menu, (int)form, catalogue, own->ids[i]);
    for (size_t style = 0; style < catalogue->style_count && menu->counts[form] == 0; style++)
        if (catalogue->styles[style].form == form)
            offer(menu, (int)form, catalogue, style);
}

cnb_style_menu cnb_style_menu_for(const cnb_params *params, const cnb_district_type *type) {
    const cnb_catalogue *catalogue = cnb_catalogue_of(params);
    cnb_style_menu menu = {.tower_floors = (float)params->tower_floors};
    double total = 0, sum = 0;
    for (int form = 0; form < CNB_TOWER_FORMS; form++)
        total += params->tower_forms[form];
    for (int form = 0; form < CNB_TOWER_FORMS; form++) {
        sum += params->tower_forms[form];
        menu.form_ends[form] = (float)(sum / total);
        offer_towers(&menu, (cnb_form)form, catalogue, &type->styles[CNB_TOWERS]);
    }
    for (int stature = CNB_TOWERS + 1; stature < CNB_STATURE_COUNT; stature++)
        for (size_t i = 0; i < type->styles[stature].count; i++)
            offer(&menu, cnb_style_list_of(stature), catalogue, type->styles[stature].ids[i]);
    return menu;
}

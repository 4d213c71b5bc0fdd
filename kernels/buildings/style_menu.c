#include <conurb/building_rules.h>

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

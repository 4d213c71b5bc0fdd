#include "mesh/buildings/mass.h"

#include "base/list.h"

#include <string.h>

cnb_part *cnb_add_part(cnb_building *building, const cnb_plan *plan, uint32_t solid, float foot_m, float height_m) {
    cnb_mesh *mesh = building->mesh;
    building->failed = building->failed || !CNB_MAKE_ROOM(mesh->parts, 1);
    if (building->failed)
        return &building->model;
    cnb_part *part = &mesh->parts.items[mesh->parts.count++];
    *part = building->model;
    part->base[2] += foot_m;
    for (int corner = 0; corner < 4; corner++) {
        part->corners_cm[corner][0] = (int16_t)cnb_nearest(100 * plan->corners[corner].x);
        part->corners_cm[corner][1] = (int16_t)cnb_nearest(100 * plan->corners[corner].y);
    }
    /* Rounding up leaves no gap under what stands on it. */
    part->height = (uint16_t)cnb_clamp(height_m * (1 / CNB_HEIGHT_STEP_M) + 0.999f, 1, UINT16_MAX);
    part->plinth = foot_m == 0 ? part->plinth : 0;
    part->solid = (uint8_t)solid;
    return part;
}

void cnb_set_part(cnb_part *part, float first, float second) {
    part->settings[0] = (uint16_t)cnb_nearest(32768 * first);
    part->settings[1] = (uint16_t)cnb_nearest(32768 * second);
}

void cnb_clad_part(cnb_part *part, uint8_t skin) {
    memset(part->skins, skin, sizeof part->skins);
}

void cnb_add_walls(cnb_building *building, const cnb_mass *mass, float parapet_m, bool is_crowned) {
    const uint32_t base = mass->foot_m > 0 ? 0 : 1 + (building->height_m > 60 && mass->floors > 2);
    const uint32_t top = !is_crowned || mass->floors <= base
                             ? 0
                             : 1 + (mass->floors > 12) + (building->height_m > 140 && mass->floors > 5);
    cnb_part *part =
        cnb_add_part(building, &mass->plan, mass->solid, mass->foot_m, mass->eaves_m + parapet_m - mass->foot_m);
    cnb_set_part(part, mass->rounding, 0);
    part->floors = (uint8_t)mass->floors;
    part->parapet_dm = (uint8_t)cnb_nearest(10 * parapet_m);
    part->bands = (uint8_t)(base | top << 2 | (mass->solid == CNB_SOLID_PRISM ? mass->blank_walls : 0) << 4);
    if (mass->is_wing && building->style->form == CNB_FORM_HOUSE && mass->number == 1)
        part->skins[CNB_BASE_SKIN] = CNB_SKIN_GARAGE;
}

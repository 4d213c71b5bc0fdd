/* Turns a building's row into a mass for its style to shape. */
#include "mesh/buildings/massing.h"

#include "mesh/buildings/caps.h"
#include "mesh/buildings/rules.h"

#include <conurb/cover.h>

#include <stdlib.h>

/* A road that is cut into a slope takes the ground beside it lower than a plinth allows for. */
#define CUTTING_ALLOWANCE 2.0f
/* A wall this near to the next lot has no windows. */
#define PARTY_GAP_M 0.35f
/* A lower building goes without a floodlit top. */
enum { LEAST_FLOODLIT_DM = 750 };

static float metres_from(int32_t origin_mm, int32_t world_mm) {
    return 0.001f * (float)((int64_t)world_mm - origin_mm);
}

/* Whether one lot's front ends where the next one's begins, and both are built on. */
static bool adjoins_next(const cnb_lots *lots, size_t lot) {
    return lot < lots->count - 1 && lots->use[lot] == CNB_LOT_BUILT && lots->use[lot + 1] == CNB_LOT_BUILT &&
           llabs((long long)lots->x_mm[lot + 1] - lots->x_mm[lot] - 10 * lots->dx_cm[0][lot]) +
                   llabs((long long)lots->y_mm[lot + 1] - lots->y_mm[lot] - 10 * lots->dy_cm[0][lot]) <
               200;
}

static uint32_t party_walls(const cnb_tables *rows, size_t row, const cnb_plan *plan) {
    const cnb_lots *lots = &rows->lots;
    const size_t lot = rows->buildings.lot[row];
    const cnb_vec start = {metres_from(rows->buildings.x_mm[row], lots->x_mm[lot]),
                           metres_from(rows->buildings.y_mm[row], lots->y_mm[lot])};
    const cnb_vec side = {0.01f * (float)lots->dx_cm[2][lot], 0.01f * (float)lots->dy_cm[2][lot]};
    const float gap = cnb_cross(side, cnb_sub(plan->corners[0], start));
    if (rows->buildings.form[row] < CNB_TOWER_FORMS || gap * gap > PARTY_GAP_M * PARTY_GAP_M * cnb_dot(side, side))
        return 0;
    return (adjoins_next(lots, lot - 1) ? CNB_LEFT_WALL : 0U) | (adjoins_next(lots, lot) ? CNB_RIGHT_WALL : 0U);
}

static cnb_part model_of(const cnb_catalogue *catalogue, const cnb_buildings *buildings, size_t row,
                         cnb_position origin) {
    const cnb_style *style = &catalogue->styles[buildings->style[row]];
    const uint32_t seed = buildings->seed[row];
    const uint8_t middle = cnb_choose_skin(seed, &style->middle, CNB_MIDDLE_SKIN);
    const uint8_t top = style->top.count ? cnb_choose_skin(seed, &style->top, CNB_TOP_SKIN) : middle;
    const bool is_vain =
        catalogue->skins[top].features & CNB_HAS_FLOODLIGHTS && buildings->height_dm[row] < LEAST_FLOODLIT_DM;
    const float plinth_m = CUTTING_ALLOWANCE * 0.1f * (float)buildings->plinth_dm[row];
    return (cnb_part){
        .base = {metres_from(origin.x_mm, buildings->x_mm[row]), metres_from(origin.y_mm, buildings->y_mm[row]),
                 metres_from(origin.z_mm, buildings->z_mm[row])},
        .plinth = (uint8_t)cnb_min(plinth_m / CNB_PLINTH_STEP_M + 0.999f, UINT8_MAX),
        .seed = seed,
        .skins = {style->base.count ? cnb_choose_skin(seed, &style->base, CNB_BASE_SKIN) : middle, middle,
                  is_vain ? middle : top},
        .floors = 1,
        .bay_dm =
            (uint8_t)cnb_clamp(catalogue->skins[middle].bay_m * (9 + 2.5f * cnb_byte_share(seed, 1)), 5, UINT8_MAX),
        .bands = CNB_ALL_WALLS << 4};
}

bool cnb_add_buildings(const cnb_city *city, const cnb_tables *rows, cnb_detail detail, cnb_mesh *mesh) {
    const cnb_catalogue *catalogue = cnb_catalogue_of(&city->params);
    const size_t land_row = cnb_land_row_at(&city->tables.world, 0.001 * mesh->origin.x_mm, 0.001 * mesh->origin.y_mm);
    const float snow = cnb_snow_share(0.1f * (float)city->tables.land.temperature_dc[land_row]);
    const cnb_buildings *buildings = &rows->buildings;
    for (size_t row = 0; row < buildings->count; row++) {
        cnb_building building = {&catalogue->styles[buildings->style[row]],
                                 detail,
                                 model_of(catalogue, buildings, row, mesh->origin),
                                 0.1f * (float)buildings->height_dm[row],
                                 .is_snowy = cnb_byte_share(buildings->seed[row], 3) < 0.94f * snow,
                                 .mesh = mesh};
        cnb_mass mass = {.eaves_m = cnb_max(building.height_m - CNB_PARAPET_M, 1),
                         .floors = buildings->floors[row] + (buildings->floors[row] == 0U)};
        for (int corner = 0; corner < 4; corner++)
            mass.plan.corners[corner] =
                (cnb_vec){0.01f * (float)buildings->dx_cm[corner][row], 0.01f * (float)buildings->dy_cm[corner][row]};
        mass.blank_walls = party_walls(rows, row, &mass.plan);
        const bool is_box = detail == CNB_DETAIL_BOXES;
        building.model.skins[CNB_ROOF_SKIN] =
            cnb_cap_skin(&building, is_box ? cnb_main_cap(&building, &mass) : CNB_CAP_FLAT);
        if (is_box)
            cnb_add_walls(&building, &mass, CNB_PARAPET_M, true);
        else
            cnb_follow_rules(&building, mass);
        if (building.failed)
            return false;
    }
    return true;
}

size_t cnb_likely_building_bytes(size_t buildings, cnb_detail detail) {
    static const size_t parts[CNB_DETAIL_COUNT] = {
        [CNB_DETAIL_FULL] = 3, [CNB_DETAIL_MASSES] = 2, [CNB_DETAIL_BOXES] = 1};
    return buildings * parts[detail] * sizeof(cnb_part);
}

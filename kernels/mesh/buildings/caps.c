/* Roofs. Eaves overhang by the walls' standing back, so that a building keeps within its footprint. */
#include "mesh/buildings/caps.h"

#include "mesh/buildings/clutter.h"

#define EAVES_M 0.4f
#define UPTURNED_EAVES_M 1.1f
#define TALLEST_RIDGE_M 4.6f
#define MANSARD_M 3.0f
enum { GABLE_TOPIC = CNB_FIRST_FREE_TOPIC };

uint8_t cnb_choose_skin(uint32_t seed, const cnb_choices *choices, uint32_t slot) {
    return choices->ids[(cnb_stir(seed + slot) >> 16) * choices->count >> 16];
}

uint8_t cnb_cap_skin(const cnb_building *building, int way) {
    if (building->is_snowy && way != CNB_CAP_MANSARD && way != CNB_CAP_PYRAMID)
        return CNB_SKIN_SNOW;
    const bool is_flat = way == CNB_CAP_FLAT || way == CNB_CAP_SPIRE;
    return cnb_choose_skin(building->model.seed, is_flat ? &building->style->decks : &building->style->roofs,
                           CNB_ROOF_SKIN);
}

/* Walls that are shared stay where they are. */
static void add_walls_under(cnb_building *building, const cnb_mass *mass, uint32_t eaved_walls, float eaves_m) {
    const cnb_vec size = cnb_plan_size(&mass->plan);
    const uint32_t moved = eaved_walls & ~mass->blank_walls;
    const float along = cnb_min(eaves_m / size.x, 0.12f), across = cnb_min(eaves_m / size.y, 0.12f);
    cnb_mass walls = *mass;
    walls.plan = cnb_plan_piece(&mass->plan, moved & CNB_LEFT_WALL ? along : 0, moved & CNB_RIGHT_WALL ? 1 - along : 1,
                                moved & CNB_FRONT_WALL ? across : 0, moved & CNB_BACK_WALL ? 1 - across : 1);
    cnb_add_walls(building, &walls, 0, true);
    cnb_hang_signs(building, &walls, &mass->plan);
}

static cnb_part *add_roof(cnb_building *building, const cnb_mass *mass, int way, const cnb_plan *plan, uint32_t solid,
                          float rise_m) {
    cnb_part *roof = cnb_add_part(building, plan, solid, mass->eaves_m, rise_m);
    roof->skins[CNB_ROOF_SKIN] = cnb_cap_skin(building, way);
    return roof;
}

/* A ridge runs from one party wall to the other, but for a few narrow houses; or else the long way. */
static bool ridge_runs_back(const cnb_building *building, const cnb_mass *mass, int way, cnb_vec size) {
    if (way == CNB_CAP_SHED)
        return false;
    if (way == CNB_CAP_GABLE && mass->blank_walls && !mass->is_wing && !mass->is_repeated)
        return size.x < 11 && cnb_mass_draw(building, mass, GABLE_TOPIC) < 0.3f;
    return size.y > size.x;
}

static void add_ridge(cnb_building *building, const cnb_mass *mass, int way, float pitch) {
    const cnb_vec size = cnb_plan_size(&mass->plan);
    const bool runs_back = ridge_runs_back(building, mass, way, size),
               is_hipped = way == CNB_CAP_HIP || way == CNB_CAP_EAVES;
    const cnb_plan plan = runs_back ? cnb_plan_turned(&mass->plan) : mass->plan;
    const float length_m = runs_back ? size.y : size.x, span_m = runs_back ? size.x : size.y;
    const float ridge = way == CNB_CAP_SHED ? 0.9f : 0.5f, rise_m = cnb_min(pitch * ridge * span_m, TALLEST_RIDGE_M);
    const uint32_t long_walls = runs_back ? CNB_LEFT_WALL | CNB_RIGHT_WALL : CNB_FRONT_WALL | CNB_BACK_WALL;
    if (way == CNB_CAP_SHED)
        add_walls_under(building, mass, 0, 0);
    else
        add_walls_under(building, mass, is_hipped ? CNB_ALL_WALLS : long_walls,
                        way == CNB_CAP_EAVES ? UPTURNED_EAVES_M : EAVES_M);
    cnb_part *roof =
        add_roof(building, mass, way, &plan, way == CNB_CAP_EAVES ? CNB_SOLID_EAVES : CNB_SOLID_RIDGE, rise_m);
    cnb_set_part(roof, is_hipped ? (way == CNB_CAP_EAVES ? 0.36f : 0.46f) * span_m / length_m : 0, ridge);
    if (way == CNB_CAP_GABLE || way == CNB_CAP_HIP)
        cnb_add_chimney(building, mass, &plan, is_hipped ? 0.38f : 0.08f, rise_m);
}

static void add_mansard(cnb_building *building, const cnb_mass *mass, float pitch) {
    const cnb_vec size = cnb_plan_size(&mass->plan);
    const bool is_in_row = mass->blank_walls == (CNB_LEFT_WALL | CNB_RIGHT_WALL);
    add_walls_under(building, mass, 0, 0);
    cnb_part *roof = add_roof(building, mass, CNB_CAP_MANSARD, &mass->plan, CNB_SOLID_MANSARD, MANSARD_M);
    cnb_set_part(roof, is_in_row ? 0 : cnb_min(MANSARD_M / pitch / size.x, 0.4f),
                 cnb_min(MANSARD_M / pitch / size.y, 0.4f));
    cnb_add_chimney(building, mass, &mass->plan, 0.14f, MANSARD_M);
}

/* Over a round mass, a cone. */
static void add_pyramid(cnb_building *building, const cnb_mass *mass, float pitch) {
    const cnb_vec size = cnb_plan_size(&mass->plan);
    const bool is_square = mass->solid == CNB_SOLID_PRISM;
    cnb_add_walls(building, mass, 0, true);
    const float rise_m = pitch * 0.5f * cnb_min(size.x, size.y);
    cnb_part *roof =
        add_roof(building, mass, CNB_CAP_PYRAMID, &mass->plan, is_square ? CNB_SOLID_RIDGE : mass->solid, rise_m);
    cnb_set_part(roof, is_square ? 0.5f : mass->rounding, is_square ? 0.5f : 1);
    cnb_clad_part(roof, roof->skins[CNB_ROOF_SKIN]);
    cnb_add_beacon(building, cnb_plan_point(&mass->plan, 0.5f, 0.5f), mass->eaves_m + rise_m);
}

/* A needle on a tapering lantern. */
static void add_spire(cnb_building *building, const cnb_mass *mass, float share) {
    const float height_m = share * building->height_m, foot_m = mass->eaves_m + CNB_PARAPET_M;
    const cnb_vec size = cnb_plan_size(&mass->plan);
    const float radius_m = cnb_min(0.3f * cnb_min(size.x, size.y), 0.18f * height_m);
    cnb_add_walls(building, mass, CNB_PARAPET_M, true);
    for (int stage = 0; stage < 2; stage++) {
        const float half_m = stage ? 0.3f * radius_m : radius_m;
        const cnb_plan plan = cnb_plan_piece(&mass->plan, 0.5f - half_m / size.x, 0.5f + half_m / size.x,
                                             0.5f - half_m / size.y, 0.5f + half_m / size.y);
        cnb_part *part = cnb_add_part(building, &plan, CNB_SOLID_OCTAGON, foot_m, stage ? height_m : 0.3f * height_m);
        cnb_set_part(part, 0.29f, stage ? 0.85f : 0.6f);
        cnb_clad_part(part, CNB_SKIN_SPIRE);
    }
    cnb_add_beacon(building, cnb_plan_point(&mass->plan, 0.5f, 0.5f), foot_m + height_m);
}

static void add_deck(cnb_building *building, const cnb_mass *mass) {
    cnb_mass walls = *mass;
    if (cnb_has_signs(building, mass))
        walls.plan =
            cnb_plan_piece(&mass->plan, 0, 1, cnb_min(UPTURNED_EAVES_M / cnb_plan_size(&mass->plan).y, 0.12f), 1);
    cnb_add_walls(building, &walls, CNB_PARAPET_M, true);
    cnb_hang_signs(building, &walls, &mass->plan);
    cnb_clutter_deck(building, &walls);
}

void cnb_cap_mass(cnb_building *building, const cnb_mass *mass, int way, float amount) {
    if (way == CNB_CAP_FLAT)
        add_deck(building, mass);
    else if (way == CNB_CAP_SPIRE)
        add_spire(building, mass, amount);
    else if (way == CNB_CAP_PYRAMID || mass->solid != CNB_SOLID_PRISM)
        add_pyramid(building, mass, amount);
    else if (way == CNB_CAP_MANSARD)
        add_mansard(building, mass, amount);
    else
        add_ridge(building, mass, way, amount);
}

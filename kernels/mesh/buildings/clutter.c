#include "mesh/buildings/clutter.h"

#include "base/list.h"

#define BEACON_ABOVE_M 90.0f
#define MAST_ABOVE_M 45.0f
#define PENTHOUSE_ABOVE_M 30.0f
#define REGULAR_CHAMFER 0.29f
#define DECK_A_UNIT_M2 170.0f

enum { SIGN_TOPIC = CNB_FIRST_FREE_TOPIC + 1, CHIMNEY_TOPIC = SIGN_TOPIC + 8, DECK_TOPIC = CHIMNEY_TOPIC + 4 };
/* A deck has eight places round its middle, which are taken three apart. */
enum { PLACES = 8, PLACE_STRIDE = 3 };

typedef struct {
    cnb_building *building;
    const cnb_mass *mass;
    cnb_plan plan; /* clear of the parapet */
    cnb_vec size;
    float level_m;
    uint32_t topic, place;
} deck;

static float draw(deck *roof, float least, float most) {
    return cnb_mix(least, most, cnb_mass_draw(roof->building, roof->mass, roof->topic++));
}

/* As much of `wanted_m` as fits in one of the nine places, somewhere in it. */
static cnb_plan take_place(deck *roof, cnb_vec wanted_m) {
    static const float columns[PLACES] = {0, 1, 2, 2, 2, 1, 0, 0}, rows[PLACES] = {0, 0, 0, 1, 2, 2, 2, 1};
    const float wide = cnb_min(wanted_m.x / roof->size.x, 0.3f), deep = cnb_min(wanted_m.y / roof->size.y, 0.3f);
    roof->place = (roof->place + PLACE_STRIDE) % PLACES;
    const float left = columns[roof->place] * 0.35f + draw(roof, 0, 0.3f - wide);
    const float front = rows[roof->place] * 0.35f + draw(roof, 0, 0.3f - deep);
    return cnb_plan_piece(&roof->plan, left, left + wide, front, front + deep);
}

static cnb_plan middle_of(const cnb_plan *plan, float wide, float deep) {
    return cnb_plan_piece(plan, 0.5f - wide / 2, 0.5f + wide / 2, 0.5f - deep / 2, 0.5f + deep / 2);
}

static cnb_part *add_clad(cnb_building *building, const cnb_plan *plan, uint32_t solid, float foot_m, float height_m,
                          uint8_t skin) {
    cnb_part *part = cnb_add_part(building, plan, solid, foot_m, height_m);
    cnb_clad_part(part, skin);
    return part;
}

static void add_tank(deck *roof) {
    const float width_m = cnb_min(draw(roof, 2.8f, 3.8f), 0.3f * cnb_min(roof->size.x, roof->size.y));
    const float stand_m = draw(roof, 1.2f, 3), height_m = 1.1f * width_m;
    const cnb_plan plan = take_place(roof, (cnb_vec){width_m, width_m}), stand = middle_of(&plan, 0.6f, 0.6f);
    add_clad(roof->building, &stand, CNB_SOLID_PRISM, roof->level_m, stand_m, CNB_SKIN_TRESTLE);
    cnb_set_part(add_clad(roof->building, &plan, CNB_SOLID_OCTAGON, roof->level_m + stand_m, height_m, CNB_SKIN_TANK),
                 REGULAR_CHAMFER, 0);
    cnb_set_part(add_clad(roof->building, &plan, CNB_SOLID_OCTAGON, roof->level_m + stand_m + height_m, 0.3f * width_m,
                          CNB_SKIN_TANK),
                 REGULAR_CHAMFER, 1);
}

static void add_mast(deck *roof, float foot_m) {
    const float height_m = draw(roof, 0.1f, 0.22f) * roof->building->height_m, width_m = 0.5f + 0.03f * height_m;
    const cnb_plan plan =
        middle_of(&roof->plan, cnb_min(width_m / roof->size.x, 0.2f), cnb_min(width_m / roof->size.y, 0.2f));
    cnb_set_part(add_clad(roof->building, &plan, CNB_SOLID_MANSARD, foot_m, height_m, CNB_SKIN_MAST), 0.36f, 0.36f);
    cnb_add_beacon(roof->building, cnb_plan_point(&plan, 0.5f, 0.5f), foot_m + height_m);
}

/* A tall building has its lift gear in the middle, and a low one the head of a stair to one side. Returns the height of
 * the deck's middle. */
static float add_head_house(deck *roof) {
    if (roof->mass->eaves_m < PENTHOUSE_ABOVE_M) {
        const cnb_plan plan = take_place(roof, (cnb_vec){draw(roof, 2.4f, 3.2f), draw(roof, 3.2f, 5)});
        cnb_add_part(roof->building, &plan, CNB_SOLID_PRISM, roof->level_m, draw(roof, 1.8f, 2.4f));
        return roof->level_m;
    }
    const float height_m = draw(roof, 3, 6.5f);
    const cnb_plan plan = middle_of(&roof->plan, draw(roof, 0.34f, 0.62f), draw(roof, 0.34f, 0.62f));
    cnb_part *part = cnb_add_part(roof->building, &plan, CNB_SOLID_PRISM, roof->level_m, height_m);
    part->skins[CNB_MIDDLE_SKIN] = draw(roof, 0, 1) < 0.6f ? CNB_SKIN_PLANT : part->skins[CNB_MIDDLE_SKIN];
    part->parapet_dm = 3;
    return roof->level_m + height_m;
}

void cnb_clutter_deck(cnb_building *building, const cnb_mass *mass) {
    if (building->detail != CNB_DETAIL_FULL)
        return;
    const cnb_vec size = cnb_plan_size(&mass->plan);
    const float clear = mass->solid == CNB_SOLID_PRISM ? 0.86f : 0.62f;
    deck roof = {
        building,  mass, middle_of(&mass->plan, clear, clear), cnb_scale(size, clear), mass->eaves_m + CNB_PARAPET_M,
        DECK_TOPIC};
    if (cnb_min(size.x, size.y) < 6)
        return;
    roof.place = (uint32_t)draw(&roof, 0, PLACES);
    const bool is_main = mass->number == 0;
    const float middle_m = is_main && mass->floors > 2 ? add_head_house(&roof) : roof.level_m;
    if (is_main && mass->eaves_m > 12 && draw(&roof, 0, 1) < building->style->tanks)
        add_tank(&roof);
    if (draw(&roof, 0, 1) < building->style->clutter) {
        const float area_m2 = size.x * size.y, scale = cnb_clamp(sqrtf(area_m2) / 16, 1, 2.2f);
        for (int unit =
                 (int)cnb_min(draw(&roof, 0.8f, 1.8f) + area_m2 / DECK_A_UNIT_M2 * draw(&roof, 0.4f, 1), PLACES - 2);
             unit > 0; unit--) {
            const cnb_plan plan = take_place(&roof, (cnb_vec){scale * draw(&roof, 1, 2.4f), scale * draw(&roof, 1, 2)});
            add_clad(building, &plan, CNB_SOLID_PRISM, roof.level_m, scale * draw(&roof, 0.6f, 1.1f), CNB_SKIN_COOLER)
                ->seed += roof.topic;
        }
    }
    if (is_main && mass->eaves_m > MAST_ABOVE_M && draw(&roof, 0, 400) < mass->eaves_m)
        add_mast(&roof, middle_m);
    else if (is_main && mass->eaves_m > BEACON_ABOVE_M)
        for (int corner = 0; corner < 4; corner += 2)
            cnb_add_beacon(building, roof.plan.corners[corner], roof.level_m + 1);
}

void cnb_add_chimney(cnb_building *building, const cnb_mass *mass, const cnb_plan *plan, float from_end, float rise_m) {
    const float chance = cnb_mass_draw(building, mass, CHIMNEY_TOPIC);
    if (building->detail != CNB_DETAIL_FULL || mass->is_wing || chance >= building->style->clutter ||
        building->style->form == CNB_FORM_WAREHOUSE)
        return;
    const cnb_vec size = cnb_plan_size(plan);
    const float place = cnb_mass_draw(building, mass, CHIMNEY_TOPIC + 1), wide = cnb_min(0.35f / size.x, from_end);
    const float along = place < 0.5f ? from_end : 1 - from_end, across = 0.4f + 0.2f * chance,
                deep = cnb_min(0.65f / size.y, 0.1f);
    const cnb_plan stack = cnb_plan_piece(plan, along - wide, along + wide, across - deep, across + deep);
    add_clad(building, &stack, CNB_SOLID_PRISM, mass->eaves_m + 0.2f * rise_m, 0.8f * rise_m + 0.9f, CNB_SKIN_CHIMNEY);
}

void cnb_add_beacon(cnb_building *building, cnb_vec at, float height_m) {
    if (building->detail != CNB_DETAIL_FULL || height_m < MAST_ABOVE_M)
        return;
    cnb_furniture *furniture = &building->mesh->furniture;
    const float *base = building->model.base;
    building->failed = building->failed || !CNB_MAKE_ROOM(furniture->lights, 1);
    if (!building->failed)
        furniture->lights.items[furniture->lights.count++] =
            (cnb_light){{base[0] + at.x, base[1] + at.y, base[2] + height_m}, {255, 30, 16}, 22};
}

bool cnb_has_signs(const cnb_building *building, const cnb_mass *mass) {
    return mass->foot_m == 0 && mass->floors > 1 && !mass->is_wing && mass->solid == CNB_SOLID_PRISM &&
           cnb_mass_draw(building, mass, SIGN_TOPIC) < building->style->signs;
}

void cnb_hang_signs(cnb_building *building, const cnb_mass *walls, const cnb_plan *room) {
    if (building->detail != CNB_DETAIL_FULL || !cnb_has_signs(building, walls))
        return;
    const cnb_vec size = cnb_plan_size(room), front = cnb_unit(cnb_sub(room->corners[1], room->corners[0]));
    const float gap_m = cnb_cross(front, cnb_sub(cnb_plan_point(&walls->plan, 0.5f, 0), room->corners[0]));
    const float storey_m = walls->eaves_m / (float)walls->floors, wide = cnb_min(0.12f / size.x, 0.05f);
    for (uint32_t sign = 0; gap_m > 0.3f && sign < 1U + (size.x > 9); sign++) {
        const float along = 0.16f + 0.42f * (float)sign + 0.26f * cnb_mass_draw(building, walls, SIGN_TOPIC + 1 + sign);
        const float height_m =
            cnb_min(2 + 5 * cnb_mass_draw(building, walls, SIGN_TOPIC + 3 + sign), walls->eaves_m - 1.2f * storey_m);
        const cnb_plan plan = cnb_plan_piece(room, along - wide, along + wide, 0, cnb_min(gap_m / size.y, 0.2f));
        cnb_part *part = add_clad(building, &plan, CNB_SOLID_PRISM, 1.1f * storey_m, height_m, CNB_SKIN_SIGN);
        part->seed = cnb_stir(part->seed + sign);
        part->floors = (uint8_t)cnb_max(height_m, 1);
        part->bands = (CNB_FRONT_WALL | CNB_BACK_WALL) << 4;
    }
}

#include "mesh/furniture/lamps.h"

#define SPACING_M 27.0f
#define SHORTEST_LIT_M 9.0f
#define BEHIND_KERB_M 0.45f
#define NEIGHBOURHOOD_M 700.0f

enum { SODIUM = 0xffb45c, COOL_WHITE = 0xe0f0ff };

/* Main roads have sodium lamps, and so do the streets of some neighbourhoods. */
static uint8_t whiteness_at(const cnb_verge *verge) {
    if (verge->meeting ? verge->meeting->has_main_road : verge->is_main)
        return 0;
    const cnb_vec at = cnb_span_m((cnb_point_cm){0, 0}, verge->centre);
    return cnb_as_byte(255 * cnb_ramp(-0.06f, 0.1f, cnb_swell_at(at.x, at.y, NEIGHBOURHOOD_M).value));
}

void cnb_space_lamps(cnb_stretch at, cnb_finish *finish) {
    const cnb_point_cm from = at.from->centre, to = at.to->centre;
    const float clear_m =
        cnb_length(cnb_span_m(from, to)) - (cnb_max(at.from->junction_m, 0) + cnb_max(at.from->next_junction_m, 0));
    if (at.from->is_marked && at.from->way != CNB_WAY_TUNNEL && clear_m >= SHORTEST_LIT_M)
        finish->lamps = cnb_as_byte(cnb_max(clear_m / SPACING_M, 1));
    const bool runs_east = from.x < to.x || (from.x == to.x && from.y < to.y);
    const bool begins_on_north = cnb_hash_cell(from.x / 2 + to.x / 2, from.y / 2 + to.y / 2) & 1;
    if (runs_east ? begins_on_north : begins_on_north == (finish->lamps % 2 == 0))
        finish->flags |= CNB_FIRST_LAMP_HERE;
    finish->whiteness[0] = whiteness_at(at.from);
    finish->whiteness[1] = whiteness_at(at.to);
}

static void add_lamp(const cnb_kerbside *side, float share, cnb_furniture *furniture) {
    const cnb_finish *finish = &side->road->finish;
    const cnb_kerb_cut cut = cnb_cut_at(side, share * side->length_m);
    if (!cut.has_kerb)
        return;
    const bool is_main = finish->flags & CNB_MAIN_ROAD;
    const float behind_m = cnb_min(BEHIND_KERB_M, 0.5f * cut.sidewalk_m);
    const cnb_vec arm = cnb_scale(cnb_left(side->way), -1);
    cnb_lamp lamp = {.heading = {cnb_in_steps(arm.x, CNB_HEADING_STEPS), cnb_in_steps(arm.y, CNB_HEADING_STEPS)},
                     .height_dm = is_main ? 90 : 65,
                     .reach_dm = cnb_as_byte(10 * (behind_m + CNB_LAMP_OVERHANG_M))};
    cnb_stand_on_sidewalk(side, &cut, behind_m, lamp.foot);
    furniture->lamps.items[furniture->lamps.count++] = lamp;

    const cnb_vec head = cnb_step(cut.gutter, arm, CNB_LAMP_OVERHANG_M);
    cnb_light light = {{head.x, head.y, lamp.foot[2] + 0.1f * (float)lamp.height_dm - 0.1f},
                       .radius_dm = is_main ? 8 : 6};
    cnb_mix_srgb(SODIUM, COOL_WHITE, cnb_mix(finish->whiteness[0], finish->whiteness[1], share) / 255, light.srgb);
    furniture->lights.items[furniture->lights.count++] = light;
}

bool cnb_add_lamps(const cnb_kerbside *side, cnb_mesh *mesh) {
    const cnb_finish *finish = &side->road->finish;
    if (!CNB_MAKE_ROOM(mesh->furniture.lamps, finish->lamps) || !CNB_MAKE_ROOM(mesh->furniture.lights, finish->lamps))
        return false;
    for (int i = 0; i < finish->lamps; i++)
        if (finish->flags & CNB_MAIN_ROAD || (i % 2 == 0) == !!(finish->flags & CNB_FIRST_LAMP_HERE))
            add_lamp(side, ((float)i + 0.5f) / (float)finish->lamps, &mesh->furniture);
    return true;
}

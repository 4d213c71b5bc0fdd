#include "mesh/furniture/parking.h"

#define SPACE_M 5.9f
#define FROM_JUNCTION_M 7.0f
#define FROM_KERB_M (0.5f * CNB_CAR_WIDTH_M + 0.2f)
#define NARROWEST_HALF_WIDTH_M 3.4f
/* A building that is farther than this from the sidewalk has room for its own cars. */
#define FORECOURT_M 3.0f

static const uint32_t paints[] = {0xd8d8d4, 0xd8d8d4, 0xd0cabc, 0xa4a8ac, 0xa4a8ac, 0x6c7074, 0x6c7074, 0x3c4044,
                                  0x1c1c20, 0x1c1c20, 0x22345c, 0x38608c, 0x902420, 0x601c20, 0x2c4838, 0x8c7c60};

bool cnb_park_car(const cnb_tile *surface, cnb_vec at, cnb_vec heading, cnb_mesh *mesh) {
    if (!CNB_MAKE_ROOM(mesh->furniture.cars, 1))
        return false;
    const uint32_t luck = cnb_stir(cnb_luck_at(at)), paint = paints[luck % CNB_COUNT_OF(paints)];
    const float size = cnb_byte_share(luck, 1);
    const float z_m = cnb_footing_on(surface, at).z_m;
    const cnb_vec slope = {cnb_footing_on(surface, cnb_add(at, (cnb_vec){1, 0})).z_m - z_m,
                           cnb_footing_on(surface, cnb_add(at, (cnb_vec){0, 1})).z_m - z_m};
    cnb_car *car = &mesh->furniture.cars.items[mesh->furniture.cars.count++];
    *car = (cnb_car){{at.x, at.y, z_m},
                     {cnb_in_steps(heading.x, CNB_HEADING_STEPS), cnb_in_steps(heading.y, CNB_HEADING_STEPS)},
                     {cnb_in_steps(slope.x, CNB_PAVING_STEPS), cnb_in_steps(slope.y, CNB_PAVING_STEPS)},
                     .body = size < 0.45f  ? CNB_BODY_SALOON
                             : size < 0.9f ? CNB_BODY_HATCHBACK
                                           : CNB_BODY_VAN};
    cnb_mix_srgb(paint, paint, 0, car->srgb);
    return true;
}

bool cnb_park_at_kerb(const cnb_kerbside *side, const cnb_obstacles *obstacles, cnb_mesh *mesh) {
    const cnb_half_road *road = side->road;
    if (road->finish.flags & (CNB_MAIN_ROAD | CNB_OFF_GROUND) || road->finish.material != CNB_MATERIAL_ROAD ||
        side->half_width_m < NARROWEST_HALF_WIDTH_M || side->half_width_m > CNB_LANED_HALF_WIDTH_M - 0.05f)
        return true;
    float clear_m[2];
    for (int end = 0; end < 2; end++)
        clear_m[end] = cnb_max(FROM_JUNCTION_M + cnb_min(0.1f * (float)road->finish.ends[end].junction_dm, 0), 1);
    const int spaces = (int)((side->length_m - clear_m[0] - clear_m[1]) / SPACE_M);
    const cnb_tile surface = cnb_tile_between(road->centre, road->gutter);
    bool done = true;
    for (int space = 0; done && space < spaces; space++) {
        const uint32_t luck = cnb_luck_at(cnb_step(side->start, side->way, SPACE_M * (float)space));
        const float need = cnb_byte_share(luck, 0);
        const cnb_kerb_cut cut =
            cnb_cut_at(side, clear_m[0] + SPACE_M * ((float)space + 0.42f + 0.16f * cnb_byte_share(luck, 1)));
        if (!cut.has_kerb || need > 0.55f)
            continue;
        const cnb_vec back = cnb_step(cut.gutter, cnb_left(side->way), cut.sidewalk_m);
        if (need < 0.06f || cnb_room_at(obstacles, back).wall_m < FORECOURT_M)
            done = cnb_park_car(&surface, cnb_step(cut.gutter, cnb_left(side->way), -FROM_KERB_M),
                                cnb_scale(side->way, -1), mesh); /* traffic keeps right */
    }
    return done;
}

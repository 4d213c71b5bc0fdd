/* Trees, lamps, cars, yards and lights. */
#include "packer.h"

#include "shaders/surfaces.h"

_Static_assert(sizeof(cnb_tree) == sizeof(uint32_t) * CNB_TREE_WORDS, "tree.vert reads a cnb_tree as words");
_Static_assert(sizeof(cnb_lamp) == sizeof(uint32_t) * CNB_LAMP_WORDS, "lamp.vert reads a cnb_lamp as words");
_Static_assert(sizeof(cnb_car) == sizeof(uint32_t) * CNB_CAR_WORDS, "car.vert reads a cnb_car as words");
_Static_assert(sizeof(cnb_yard) == sizeof(uint32_t) * CNB_YARD_WORDS, "yard.vert reads a cnb_yard as words");
_Static_assert(sizeof(cnb_light) == sizeof(uint32_t) * CNB_LIGHT_WORDS, "glow.vert reads a cnb_light as words");

static const uint8_t quads[] = {CNB_QUAD_INDICES(0), CNB_QUAD_INDICES(4)};

/* A part that lies within `reach_m` of an upright line. */
static void pack_upright(cnb_packer *packer, const float foot[3], float height_m, float reach_m, const void *part,
                         size_t bytes) {
    cnb_pack_point(packer, (float[3]){foot[0] - reach_m, foot[1] - reach_m, foot[2] - reach_m});
    cnb_pack_point(packer, (float[3]){foot[0] + reach_m, foot[1] + reach_m, foot[2] + height_m + reach_m});
    cnb_pack_part(packer, part, bytes);
}

static void pack_crowns(cnb_packer *packer, const cnb_mesh *mesh, bool palms) {
    for (size_t i = 0; i < mesh->furniture.trees.count; i++) {
        const cnb_tree *tree = &mesh->furniture.trees.items[i];
        const float height_m = 0.1f * (float)tree->height_dm, radius_m = 0.1f * (float)tree->crown_radius_dm;
        if ((tree->kind == CNB_TREE_PALM) == palms) /* its billboard may lean */
            pack_upright(packer, tree->foot, height_m, CNB_CROWN_MARGIN * radius_m + 0.5f * height_m, tree,
                         sizeof *tree);
    }
}

static void pack_trees(cnb_packer *packer, const cnb_mesh *mesh) {
    pack_crowns(packer, mesh, false);
}

static void pack_palms(cnb_packer *packer, const cnb_mesh *mesh) {
    pack_crowns(packer, mesh, true);
}

static void pack_lamps(cnb_packer *packer, const cnb_mesh *mesh) {
    for (size_t i = 0; i < mesh->furniture.lamps.count; i++) {
        const cnb_lamp *lamp = &mesh->furniture.lamps.items[i];
        pack_upright(packer, lamp->foot, 0.1f * (float)lamp->height_dm, 0.1f * (float)lamp->reach_dm + 1, lamp,
                     sizeof *lamp);
    }
}

static void pack_cars(cnb_packer *packer, const cnb_mesh *mesh) {
    for (size_t i = 0; i < mesh->furniture.cars.count; i++) {
        const cnb_car *car = &mesh->furniture.cars.items[i];
        pack_upright(packer, car->at, 0, CNB_CAR_LENGTH_M, car, sizeof *car);
    }
}

static void pack_yards(cnb_packer *packer, const cnb_mesh *mesh) {
    for (size_t i = 0; i < mesh->furniture.yards.count; i++) {
        const cnb_yard *yard = &mesh->furniture.yards.items[i];
        cnb_pack_point(packer, yard->first_corner);
        for (int c = 0; c < 3; c++) {
            float corner[3];
            for (int axis = 0; axis < 3; axis++)
                corner[axis] = yard->first_corner[axis] + 0.01f * (float)yard->corners_cm[c][axis];
            cnb_pack_point(packer, corner);
        }
        cnb_pack_part(packer, yard, sizeof *yard);
    }
}

static void pack_lights(cnb_packer *packer, const cnb_mesh *mesh) {
    for (size_t i = 0; i < mesh->furniture.lights.count; i++) {
        const cnb_light *light = &mesh->furniture.lights.items[i];
        pack_upright(packer, light->at, 0, 1.5f * CNB_WIDEST_GLOW_M, light, sizeof *light);
    }
}

#define QUADS(count) .vertices = 4 * (count), .indices = 6 * (count), .pattern = quads

const cnb_shape cnb_tree_shape = {.program = {"trees", &cnb_tree_vert, &cnb_tree_frag, false},
                                  .pass = CNB_PASS_FURNITURE,
                                  .casts_shadow = true,
                                  .cutout = &cnb_tree_shadow_frag,
                                  .words = CNB_TREE_WORDS,
                                  QUADS(1),
                                  .pack = pack_trees};
const cnb_shape cnb_palm_shape = {.program = {"palms", &cnb_tree_vert, &cnb_tree_frag, true},
                                  .pass = CNB_PASS_FURNITURE,
                                  .casts_shadow = true,
                                  .cutout = &cnb_tree_shadow_frag,
                                  .words = CNB_TREE_WORDS,
                                  QUADS(1),
                                  .pack = pack_palms};
const cnb_shape cnb_lamp_shape = {.program = {"lamps", &cnb_lamp_vert, &cnb_lamp_frag},
                                  .pass = CNB_PASS_FURNITURE,
                                  .words = CNB_LAMP_WORDS,
                                  QUADS(2),
                                  .pack = pack_lamps};
const cnb_shape cnb_car_shape = {.program = {"cars", &cnb_car_vert, &cnb_car_frag},
                                 .pass = CNB_PASS_FURNITURE,
                                 .words = CNB_CAR_WORDS,
                                 QUADS(1),
                                 .pack = pack_cars};
const cnb_shape cnb_yard_shape = {.program = {"yards", &cnb_yard_vert, &cnb_yard_frag},
                                  .pass = CNB_PASS_FURNITURE,
                                  .words = CNB_YARD_WORDS,
                                  QUADS(1),
                                  .pack = pack_yards};
const cnb_shape cnb_light_shape = {.program = {"lights", &cnb_glow_vert, &cnb_glow_frag, .adds_light = true},
                                   .pass = CNB_PASS_LIGHTS,
                                   .words = CNB_LIGHT_WORDS,
                                   QUADS(1),
                                   .pack = pack_lights};

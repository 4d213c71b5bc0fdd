/* Paving and ground. */
#include "packer.h"

#include "shaders/surfaces.h"

_Static_assert(sizeof(cnb_patch) == sizeof(uint32_t) * CNB_PATCH_WORDS, "patch.vert reads a cnb_patch as words");
_Static_assert(sizeof(cnb_half_road) == sizeof(uint32_t) * CNB_HALF_ROAD_WORDS, "and a cnb_half_road too");
_Static_assert(sizeof(cnb_tile) == sizeof(uint32_t) * CNB_TILE_WORDS, "tile.vert reads a cnb_tile as words");

static const uint8_t quads[] = {CNB_QUAD_INDICES(0), CNB_QUAD_INDICES(4), CNB_QUAD_INDICES(8)};

static void pack_patches(cnb_packer *packer, const cnb_mesh *mesh) {
    for (size_t i = 0; i < mesh->patches.count; i++) {
        for (int c = 0; c < 4; c++)
            cnb_pack_point(packer, mesh->patches.items[i].corners[c]);
        cnb_pack_part(packer, &mesh->patches.items[i], sizeof(cnb_patch));
    }
}

static void pack_half_roads(cnb_packer *packer, const cnb_mesh *mesh) {
    for (size_t i = 0; i < mesh->half_roads.count; i++) {
        const cnb_half_road *road = &mesh->half_roads.items[i];
        for (int end = 0; end < 2; end++) {
            const float *gutter = road->gutter[end];
            cnb_pack_point(packer, road->centre[end]);
            cnb_pack_point(packer, gutter);
            cnb_pack_point(packer, (float[3]){gutter[0], gutter[1], gutter[2] + CNB_KERB_HEIGHT_M});
            cnb_pack_point(packer, road->back[end]);
        }
        cnb_pack_part(packer, road, sizeof *road);
    }
}

/* Those whose materials are in a range. Each range has its own shader, as a software device runs every branch of one.
 */
static void pack_tiles(cnb_packer *packer, const cnb_mesh *mesh, uint8_t first, uint8_t last) {
    for (size_t i = 0; i < mesh->tiles.count; i++) {
        const cnb_tile *tile = &mesh->tiles.items[i];
        if (tile->corners[0].material < first || tile->corners[0].material > last)
            continue;
        for (int c = 0; c < 4; c++)
            cnb_pack_point(packer, tile->corners[c].at);
        cnb_pack_part(packer, tile, sizeof *tile);
    }
}

static void pack_blocks(cnb_packer *packer, const cnb_mesh *mesh) {
    pack_tiles(packer, mesh, CNB_MATERIAL_YARD, CNB_MATERIAL_PARK);
}

static void pack_country(cnb_packer *packer, const cnb_mesh *mesh) {
    pack_tiles(packer, mesh, CNB_MATERIAL_COUNTRY, CNB_MATERIAL_COUNTRY);
}

static void pack_water(cnb_packer *packer, const cnb_mesh *mesh) {
    pack_tiles(packer, mesh, CNB_MATERIAL_WATER, CNB_MATERIAL_WATER);
}

const cnb_shape cnb_patch_shape = {.program = {"patches", &cnb_patch_vert, &cnb_patch_frag, 1},
                                   .pass = CNB_PASS_SURFACES,
                                   .casts_shadow = true,
                                   .words = CNB_PATCH_WORDS,
                                   .vertices = 4,
                                   .indices = 6,
                                   .pattern = quads,
                                   .pack = pack_patches};
const cnb_shape cnb_half_road_shape = {.program = {"half roads", &cnb_patch_vert, &cnb_patch_frag, 3},
                                       .pass = CNB_PASS_SURFACES,
                                       .casts_shadow = true,
                                       .words = CNB_HALF_ROAD_WORDS,
                                       .vertices = 12,
                                       .indices = 18,
                                       .pattern = quads,
                                       .pack = pack_half_roads};

#define TILE_SHAPE(name, shadows)                                                                                      \
    const cnb_shape cnb_##name##_shape = {.program = {#name, &cnb_tile_vert, &cnb_##name##_frag},                      \
                                          .pass = CNB_PASS_SURFACES,                                                   \
                                          .casts_shadow = shadows,                                                     \
                                          .words = CNB_TILE_WORDS,                                                     \
                                          .vertices = 4,                                                               \
                                          .indices = 6,                                                                \
                                          .pattern = quads,                                                            \
                                          .pack = pack_##name}

TILE_SHAPE(blocks, true);
TILE_SHAPE(country, true);
TILE_SHAPE(water, false);

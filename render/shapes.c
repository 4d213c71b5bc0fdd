#include "shapes.h"

#include <conurb/mesh.h>

_Static_assert(sizeof(cnb_prism) == sizeof(uint32_t) * CNB_PRISM_WORDS, "prism.vert reads a cnb_prism as words");
_Static_assert(sizeof(cnb_patch) == sizeof(uint32_t) * CNB_PATCH_WORDS, "patch.vert reads a cnb_patch as words");
_Static_assert(sizeof(cnb_half_road) == sizeof(uint32_t) * CNB_HALF_ROAD_WORDS, "and a cnb_half_road too");
_Static_assert(sizeof(cnb_tile) == sizeof(uint32_t) * CNB_TILE_WORDS, "tile.vert reads a cnb_tile as words");

/* prism.vert numbers the vertices. */
#define WALL(foot) foot, (foot) + 2, (foot) + 3, foot, (foot) + 3, (foot) + 1
#define ROOF(vertex) vertex, 1, 3, vertex, 3, 5
#define QUAD(first) first, (first) + 1, (first) + 2, first, (first) + 2, (first) + 3

static const uint8_t box[] = {WALL(0), WALL(2), ROOF(6)};
static const uint8_t prism[] = {WALL(0), WALL(2), WALL(4), ROOF(8)};
static const uint8_t patch[] = {QUAD(0)};
static const uint8_t half_road[] = {QUAD(0), QUAD(4), QUAD(8)};

_Static_assert(sizeof prism == CNB_MOST_PART_INDICES, "the prism is the largest shape");

const cnb_shape cnb_shapes[CNB_SHAPES] = {
    [CNB_SHAPE_BOX] = {CNB_PRISM_WORDS, 7, sizeof box, box},
    [CNB_SHAPE_PRISM] = {CNB_PRISM_WORDS, 9, sizeof prism, prism},
    [CNB_SHAPE_PATCH] = {CNB_PATCH_WORDS, 4, sizeof patch, patch},
    [CNB_SHAPE_HALF_ROAD] = {CNB_HALF_ROAD_WORDS, 12, sizeof half_road, half_road},
    [CNB_SHAPE_TILE] = {CNB_TILE_WORDS, 4, sizeof patch, patch}};

uint32_t cnb_first_index(uint32_t shape) {
    uint32_t first = 0;
    for (uint32_t before = 0; before < shape; before++)
        first += CNB_CLUSTER_PARTS * cnb_shapes[before].indices;
    return first;
}

void cnb_write_indices(uint16_t *indices) {
    for (const cnb_shape *shape = cnb_shapes; shape < cnb_shapes + CNB_SHAPES; shape++)
        for (uint32_t slot = 0; slot < CNB_CLUSTER_PARTS; slot++)
            for (uint32_t i = 0; i < shape->indices; i++)
                *indices++ = (uint16_t)(slot * shape->vertices + shape->pattern[i]);
}

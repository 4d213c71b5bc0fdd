/* The parts of buildings: a shape for each solid. */
#include "packer.h"

#include "shaders/part.h"

#include <stdlib.h>

_Static_assert(sizeof(cnb_part) == sizeof(uint32_t) * CNB_PART_WORDS, "part.glsl reads a cnb_part as words");

/* ring.vert numbers the vertices. The roof is a fan from its own vertex, which stands at the last corner. */
#define WALL(c) 2 * (c), 2 * (c) + 2, 2 * (c) + 3, 2 * (c), 2 * (c) + 3, 2 * (c) + 1
#define FOUR_WALLS(c) WALL(c), WALL((c) + 1), WALL((c) + 2), WALL((c) + 3)
#define FAN(roof, c) roof, 2 * (c) + 1, 2 * (c) + 3, roof, 2 * (c) + 3, 2 * (c) + 5
#define WIDE_FAN(roof, c) FAN(roof, c), FAN(roof, (c) + 2), FAN(roof, (c) + 4)

static const uint8_t box[] = {WALL(0), WALL(1), FAN(6, 0)};
static const uint8_t prism[] = {WALL(0), WALL(1), WALL(2), FAN(8, 0)};
static const uint8_t octagon[] = {FOUR_WALLS(0), FOUR_WALLS(4), WIDE_FAN(18, 0)};
static const uint8_t drum[] = {FOUR_WALLS(0),  FOUR_WALLS(4),   FOUR_WALLS(8),   FOUR_WALLS(12),
                               FOUR_WALLS(16), WIDE_FAN(42, 0), WIDE_FAN(42, 6), WIDE_FAN(42, 12)};
static const uint8_t ridge[] = {CNB_RIDGE_INDICES}, mansard[] = {CNB_MANSARD_INDICES}, eaves[] = {CNB_EAVES_INDICES};

/* Rounding each corner to a centimetre leaves a parallelogram this far out of true. */
static uint32_t drawn_solid(const cnb_part *part) {
    const int16_t(*c)[2] = part->corners_cm;
    const bool is_true =
        abs(c[0][0] + c[2][0] - c[1][0] - c[3][0]) <= 2 && abs(c[0][1] + c[2][1] - c[1][1] - c[3][1]) <= 2;
    return part->solid == CNB_SOLID_PRISM && is_true ? CNB_SOLID_BOX : part->solid;
}

static void pack(cnb_packer *packer, const cnb_mesh *mesh) {
    const uint32_t solid = cnb_shapes[packer->shape]->program.constant,
                   stored = solid == CNB_SOLID_BOX ? CNB_SOLID_PRISM : solid;
    for (size_t i = 0; i < mesh->parts.count; i++) {
        const cnb_part *part = &mesh->parts.items[i];
        if (part->solid != stored || drawn_solid(part) != solid)
            continue;
        for (int c = 0; c < 4; c++)
            cnb_pack_point(packer, (float[3]){part->base[0] + 0.01f * (float)part->corners_cm[c][0],
                                              part->base[1] + 0.01f * (float)part->corners_cm[c][1],
                                              part->base[2] + (c ? CNB_HEIGHT_STEP_M * (float)part->height
                                                                 : -CNB_PLINTH_STEP_M * (float)part->plinth)});
        cnb_pack_part(packer, part, sizeof *part);
    }
}

#define SHAPE(name, shaders, solid, vertex_count)                                                                      \
    const cnb_shape cnb_##name##_shape = {.program = {#name, &cnb_##shaders##_vert, &cnb_##shaders##_frag, solid},     \
                                          .pass = CNB_PASS_BUILDINGS,                                                  \
                                          .casts_shadow = true,                                                        \
                                          .words = CNB_PART_WORDS,                                                     \
                                          .vertices = (vertex_count),                                                  \
                                          .indices = sizeof(name),                                                     \
                                          .pattern = (name),                                                           \
                                          .pack = pack}
#define RING(name, solid) SHAPE(name, ring, solid, 2 * CNB_DRAWN_WALLS(solid) + 3)
#define ROOF(name, solid) SHAPE(name, roof, solid, CNB_ROOF_VERTICES(solid))

RING(box, CNB_SOLID_BOX);
RING(prism, CNB_SOLID_PRISM);
RING(octagon, CNB_SOLID_OCTAGON);
RING(drum, CNB_SOLID_DRUM);
ROOF(ridge, CNB_SOLID_RIDGE);
ROOF(mansard, CNB_SOLID_MANSARD);
ROOF(eaves, CNB_SOLID_EAVES);

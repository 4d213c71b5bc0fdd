/* The shapes that parts come in, and the one index buffer that draws a cluster of any of them. */
#pragma once

#include "shaders/interface.h"

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    uint32_t words;             /* of a part in a bank */
    uint32_t vertices, indices; /* of a part */
    const uint8_t *pattern;     /* its indices */
} cnb_shape;

enum { CNB_MOST_PART_INDICES = 24 };

extern const cnb_shape cnb_shapes[CNB_SHAPES];

static inline bool cnb_is_surface(uint32_t shape) {
    return shape >= CNB_SHAPE_PATCH;
}

/* Where a shape's cluster begins in the index buffer. For CNB_SHAPES, the buffer's length. */
uint32_t cnb_first_index(uint32_t shape);
void cnb_write_indices(uint16_t *indices);

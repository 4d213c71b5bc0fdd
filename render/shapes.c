#include "shapes.h"

#define SHAPE(name) &cnb_##name##_shape,
const cnb_shape *const cnb_shapes[CNB_SHAPES] = {CNB_ALL_SHAPES(SHAPE)};

uint32_t cnb_first_index(uint32_t shape) {
    uint32_t first = 0;
    for (uint32_t before = 0; before < shape; before++)
        first += CNB_CLUSTER_PARTS * cnb_shapes[before]->indices;
    return first;
}

void cnb_write_indices(uint16_t *indices) {
    for (uint32_t shape = 0; shape < CNB_SHAPES; shape++)
        for (uint32_t slot = 0; slot < CNB_CLUSTER_PARTS; slot++)
            for (uint32_t i = 0; i < cnb_shapes[shape]->indices; i++)
                *indices++ = (uint16_t)(slot * cnb_shapes[shape]->vertices + cnb_shapes[shape]->pattern[i]);
}

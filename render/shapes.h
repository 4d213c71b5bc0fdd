/* The shapes that parts come in, and the one index buffer that draws a cluster of any of them. */
#pragma once

#include "program.h"
#include "shaders/interface.h"
#include "shapes/buildings.h"
#include "shapes/furniture.h"
#include "shapes/surfaces.h"

#include <conurb/mesh.h>
#include <conurb/render.h>

typedef struct cnb_packer cnb_packer;

typedef struct {
    cnb_program program;
    cnb_pass pass;
    bool casts_shadow;
    const cnb_spirv *cutout;    /* a fragment shader that only discards, for a shadow that is not the triangles' own */
    uint32_t words;             /* of a part in a bank */
    uint32_t vertices, indices; /* of a part */
    const uint8_t *pattern;     /* its indices */
    void (*pack)(cnb_packer *packer, const cnb_mesh *mesh); /* hands the packer all the mesh's parts of this shape */
} cnb_shape;

#define CNB_ALL_SHAPES(X) CNB_BUILDING_SHAPES(X) CNB_SURFACE_SHAPES(X) CNB_FURNITURE_SHAPES(X)

#define CNB_DECLARE_SHAPE(name) extern const cnb_shape cnb_##name##_shape;
CNB_ALL_SHAPES(CNB_DECLARE_SHAPE)
#define CNB_NUMBER_SHAPE(name) cnb_##name##_number,
enum { CNB_ALL_SHAPES(CNB_NUMBER_SHAPE) CNB_SHAPES };

extern const cnb_shape *const cnb_shapes[CNB_SHAPES];

#define CNB_QUAD_INDICES(first) first, (first) + 1, (first) + 2, first, (first) + 2, (first) + 3

/* Where a shape's cluster begins in the index buffer. For CNB_SHAPES, the buffer's length. */
uint32_t cnb_first_index(uint32_t shape);
void cnb_write_indices(uint16_t *indices);

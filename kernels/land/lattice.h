/* A window's points, a vector of them at a time. */
#pragma once

#include "simd/vector.h"

/* Kernels that keep something for each column or row take this many of them at a time. */
enum { SPAN = 128 };

static inline size_t span_from(size_t first, size_t count) {
    return count - first < SPAN ? count - first : SPAN;
}

/* Where the window's columns (on axis 0) or rows lie, from number `first` on. */
static inline vfloat window_places(const cnb_window *window, int axis, size_t first) {
    const vint index = (vint)(vuint_count_from(first) + (uint32_t)(axis ? window->row : window->column));
    return vfloat_from(index) * window->cell_m[axis] + window->origin_m[axis];
}

static inline vuint hash_point(vuint column, uint32_t row, uint32_t seed) {
    return vuint_hash(column * 0x9e3779b1U + (row * 0x85ebca77U + seed));
}

/* From -1 to 1. */
static inline vfloat vfloat_signed(vuint bits, int lowest) {
    return vfloat_from((vint)(bits << (22 - lowest))) * 0x1p-31f;
}

/* The square of a grid that holds a point, by its south-west corner, and how far across it the point is. */
typedef struct {
    vuint first;
    vfloat east, north;
} vsquare;

/* The place is in cells from the grid's first point. One that is outside, as a padding lane may be, is moved in. */
static inline vsquare vsquare_at(vfloat x, vfloat y, uint32_t columns, uint32_t rows, size_t stride) {
    const vint column = vint_truncate(vfloat_clamp(x, 0, (float)(columns - 2)));
    const vint row = vint_truncate(vfloat_clamp(y, 0, (float)(rows - 2)));
    return (vsquare){(vuint)row * (uint32_t)stride + (vuint)column, vfloat_clamp(x - vfloat_from(column), 0, 1),
                     vfloat_clamp(y - vfloat_from(row), 0, 1)};
}

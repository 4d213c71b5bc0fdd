/* Windows and the fields over them. What takes an arena leaves NULL, and the arena failed, when out of memory. */
#pragma once

#include "base/arena.h"
#include "base/plane.h"

#include <conurb/kernels.h>

static inline float cnb_window_place(const cnb_window *window, int axis, size_t index) {
    return (float)((int32_t)index + (axis ? window->row : window->column)) * window->cell_m[axis] +
           window->origin_m[axis];
}

static inline cnb_box cnb_window_box(const cnb_window *window) {
    return (cnb_box){{cnb_window_place(window, 0, 0), cnb_window_place(window, 1, 0)},
                     {cnb_window_place(window, 0, window->columns - 1), cnb_window_place(window, 1, window->rows - 1)}};
}

/* The columns (on axis 0) or rows that lie from `least_m` to `most_m`, and perhaps one more at each end. */
typedef struct {
    size_t first, end;
} cnb_index_range;
cnb_index_range cnb_window_range(const cnb_window *window, int axis, float least_m, float most_m);

/* Square cells over a box, from its corner, with `cells` of them along its longer side. */
cnb_window cnb_window_over(cnb_box box, uint32_t cells);
/* `rows` of a window's rows from `first`, or as many as it has. */
cnb_window cnb_window_band(const cnb_window *window, size_t first, size_t rows);
/* The points of the lattice through the centre, `cell_m` apart, that resampling onto a window reads. */
cnb_window cnb_window_under(const cnb_window *window, float cell_m);

/* With room for kernels to read a little past the end. */
float *cnb_take_values(cnb_arena *arena, const cnb_window *window);
cnb_field cnb_take_field(cnb_arena *arena, const cnb_window *window);
cnb_field cnb_resampled(const cnb_kernels *kernels, const cnb_field *from, const cnb_window *to, cnb_arena *arena);

/* Rows become columns. */
void cnb_transpose(const cnb_field *from, const cnb_field *to);
cnb_window cnb_window_transposed(const cnb_window *window);

/* Blurs over about `reach_m` each way. */
bool cnb_blur(const cnb_kernels *kernels, const cnb_field *field, float reach_m, cnb_arena *arena);

/* Of the points proper, without those that pad the rows. */
void cnb_field_range(const cnb_field *field, float *least, float *most);

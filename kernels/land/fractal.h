/* The three fractals behind relief and hills. */
#pragma once

#include "land/fields.h"

typedef struct {
    cnb_terrain variant;
    float size_m; /* from one crest to the next */
    float gain;   /* of each finer level; more is rougher */
    uint32_t seed;
} cnb_fractal;

/* About -1 to 1, and mostly within half of that. It has no detail that is too fine for the window's cells.
 * NULL when out of memory. */
float *cnb_sample_fractal(const cnb_kernels *kernels, const cnb_fractal *fractal, const cnb_window *window,
                          cnb_arena *arena);

/* One step of midpoint displacement or of diamond-square, on a lattice through the centre. It loses the outer ring. */
cnb_field cnb_subdivided(const cnb_kernels *kernels, const cnb_field *coarse, cnb_terrain variant, float amplitude,
                         uint32_t seed, cnb_arena *arena);

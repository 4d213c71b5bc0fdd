/* From a steered line of points to a smooth one, with a station at each point. */
#pragma once

#include "base/arena.h"
#include "base/plane.h"

typedef struct {
    size_t pieces;
    cnb_vec *points; /* one more than that */
} cnb_curve;

/* Rounds a line that runs along the x axis at both ends, and spaces its points evenly, `spacing_m` apart or more. The
 * curve has no pieces if it would be straight or stays too sharp for a road, and no points when out of memory. */
cnb_curve cnb_smooth_line(cnb_curve line, float spacing_m, cnb_arena *arena);

/* The last point of the straight leg that can stand for the curve from point `first`. */
size_t cnb_end_of_leg(cnb_curve curve, size_t first);

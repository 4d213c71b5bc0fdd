/* Moving a block's sides inward from the centre lines around it, with mitred corners. */
#pragma once

#include "base/plane.h"

#include <stdbool.h>
#include <stddef.h>

/* A straight run of centre line with the block on its left. At a bulb or a chamfer it has no length, only a direction.
 */
typedef struct {
    cnb_vec from, to, way;
    float offset_m;
    uint32_t first_row; /* its first kerb row, counted from the block's */
} cnb_side;

typedef struct {
    size_t count;   /* of sides that are left; 0 if the block has closed up */
    uint32_t *side; /* their indices, ascending */
    cnb_vec *start; /* where each begins */
    cnb_vec *drift; /* of that point, for each metre more */
} cnb_inset;

/* Moves the sides that `inset` lists in by their offsets plus `extra_m`, and drops those that their corners swallow.
 * The polygon need not be convex, but sides that are not neighbours must be too far apart to meet. */
void cnb_inset_sides(const cnb_side *sides, float extra_m, cnb_inset *inset);
/* The same, for the sides that are left in an inset that had no extra. */
void cnb_inset_further(const cnb_side *sides, const cnb_inset *from, float extra_m, cnb_inset *inset);

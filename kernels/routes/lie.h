/* The lie of the land that main roads are steered by. It is coarser than a district's ground, and reaches across the
 * corridors on both sides of its border. */
#pragma once

#include "land/landscape.h"

typedef struct {
    cnb_window window;
    int32_t cell_mm;
    cnb_lie values;
} cnb_lie_field;

/* It will cover a box, in metres from the centre. False when out of memory. */
bool cnb_find_lie(const cnb_landscape *land, cnb_box box, cnb_arena *arena, cnb_lie_field *field);

/* The lie, with places counted from far to the south-west of a point, so that they are the same from any field that
 * covers them. Sets that point's own place. */
cnb_lie cnb_lie_from(const cnb_lie_field *field, cnb_position from, cnb_vec *place);

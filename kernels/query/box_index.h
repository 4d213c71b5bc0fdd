/* Finds which of many boxes meet a given one, through a uniform grid. */
#pragma once

#include "base/arena.h"
#include "base/plane.h"

typedef struct {
    const cnb_box *boxes;
    cnb_box bounds;
    float cells_a_metre;
    uint32_t columns, rows;
    uint32_t *starts;  /* of each cell's entries, and then their end */
    uint32_t *entries; /* each box, in every cell that it meets */
    uint32_t *found;
} cnb_box_index;

/* The boxes must outlast it. Empty ones are never found. False when out of memory. */
bool cnb_index_boxes(const cnb_box *boxes, size_t count, cnb_arena *arena, cnb_box_index *index);

/* Lists each box that meets `box` once, and returns how many. `found` needs room for them all: the index's own has it,
 * and threads that share an index each bring another. */
size_t cnb_find_boxes(const cnb_box_index *index, cnb_box box, uint32_t *found);

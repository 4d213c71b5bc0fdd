/* The open parts of built lots: lawns, drives, pools and car parks. */
#pragma once

#include "base/arena.h"
#include "mesh/furniture/places.h"

/* Adds the yards and their cars. A lot that is nearly all built on, or too uneven for one quad, gets none. False when
 * out of memory. */
bool cnb_lay_out_yards(const cnb_tables *rows, cnb_arena *arena, cnb_mesh *mesh);

/* Both give corners that run anticlockwise. */
void cnb_area_corners(const cnb_yard *yard, cnb_yard_area area, cnb_vec corners[4]);
void cnb_footprint_in(const cnb_mesh *mesh, const cnb_buildings *buildings, size_t row, cnb_vec corners[4]);

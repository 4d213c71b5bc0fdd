/* The main roads around a district. */
#pragma once

#include "roads/border.h"

/* Sets the district's border, outline and reach from its brief. */
bool cnb_trace_border(cnb_district *district);

/* Lays the border on the district's ground: gives its stations heights, and its pieces their ways. */
void cnb_level_border(cnb_district *district);

/* How much of each road the land allows, for a border that was laid whole. A road stops short of what is too steep,
 * kept clear or off the land, and of water too wide to bridge. False when out of memory. */
bool cnb_find_passages(const cnb_district *district, cnb_passage *passages);

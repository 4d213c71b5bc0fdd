/* The main roads around a district. Those steps that return a bool are false when out of memory. */
#pragma once

#include "roads/border.h"

#include <stdlib.h>

/* Steers the brief's roads across the land, and sets their pieces, and the district's border, outline and reach. */
bool cnb_trace_border(cnb_district *district);

/* That, and the district's ground as the land made it. It is all that cnb_find_passages needs. */
bool cnb_view_district(cnb_district *district);

/* How much of each road the land allows. A road stops short of what is kept clear or off the land, of water too wide to
 * bridge, and of a climb that it cannot make. */
bool cnb_find_passages(const cnb_district *district, cnb_passage *passages);

/* How far each road would go from either end, if it only led out into the country. Some go much farther than others. */
bool cnb_find_spurs(const cnb_district *district, cnb_passage *spurs);

/* Blocks the ground that lies beyond the brief's fringe. */
bool cnb_keep_to_fringe(const cnb_district *district, const cnb_window *window, uint8_t *blocked);

/* Gives the border's stations heights, and its pieces their ways. */
bool cnb_level_border(cnb_district *district);

bool cnb_needs_earthworks(const cnb_district *district);
bool cnb_move_earth(const cnb_district *district, const cnb_window *window, const cnb_beds *beds);
/* Marks the pieces that the ground still does not meet. */
void cnb_mark_banked_roads(cnb_district *district);

/* A little under the limit, which heights in whole millimetres must keep too. */
static inline double cnb_design_grade(const cnb_district *district) {
    return district->measures->params->main_road_grade - 0.0002;
}

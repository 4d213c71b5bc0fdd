/* The ways to fill a district with streets. Each starts the street graph, and is false when out of memory. */
#pragma once

#include "roads/border.h"

/* With its long streets in the unit direction `contour`, unless that is NULL. */
bool cnb_lay_grid(cnb_district *district, const cnb_vec *contour);
/* For CNB_PATTERN_GRID, it grows a grid that bends with the contours. */
bool cnb_grow_streets(cnb_district *district, cnb_pattern pattern, bool is_hilly);

/* Adds streets along the water to a graph that has only its border. They take up to twice as many nodes as that has. */
void cnb_lay_embankments(cnb_district *district);

/* Trees in lines along the sidewalk. */
#pragma once

#include "mesh/furniture/obstacles.h"

/* Most main roads have them, and some streets. False when out of memory. */
bool cnb_line_with_trees(const cnb_tables *city, const cnb_kerbside *side, const cnb_obstacles *obstacles,
                         cnb_mesh *mesh);

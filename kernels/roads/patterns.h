/* The ways to fill a district with streets. Each starts the street graph, and is false when out of memory. */
#pragma once

#include "roads/border.h"

bool cnb_lay_grid(cnb_district *district);
/* For CNB_PATTERN_ORGANIC and CNB_PATTERN_SUBURB. */
bool cnb_grow_streets(cnb_district *district, cnb_pattern pattern);

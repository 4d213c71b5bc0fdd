/* Faults of things against each other on the map, within a district and across its borders. */
#pragma once

#include "query/box_index.h"

#include <conurb/validate.h>

/* Around all that a district holds, in metres from the city's centre. */
cnb_box cnb_district_bounds(const cnb_tables *city, size_t district);

/* Adds one district's faults. `districts` indexes every district's bounds, so the plan is not trusted to say which are
 * neighbours. A clash between two districts belongs to the earlier. False when out of memory. */
bool cnb_find_clashes(const cnb_city *city, const cnb_box_index *districts, size_t district, cnb_arena *arena,
                      cnb_faults faults[CNB_FAULT_KIND_COUNT]);

/* The wide streets that wind across a grown district, and on across the next. */
#pragma once

#include "roads/course.h"

enum { CNB_MOST_GATES = 32 };

/* Lists the stations that they make for, anticlockwise, and returns how many. These depend on their main road alone, so
 * the districts on its two sides agree. */
size_t cnb_list_gates(const cnb_district *district, uint32_t gates[CNB_MOST_GATES]);
void cnb_lay_through_streets(cnb_grower *grow, const uint32_t *gates, size_t count);

#pragma once

#include "land/landscape.h"

/* Adds up to `count` rivers where the most rain gathers, each ending in the sea, at the edge, or in one of `sinks`,
 * which mark the waters so far. The greatest reaches `width_m`. False when out of memory. */
bool cnb_add_streams(cnb_landscape *land, const cnb_field *coarse, const cnb_field *moisture, const uint8_t *sinks,
                     size_t count, float width_m);

/* What carries, covers or ends half of a road: decks, piers, abutments, retaining walls, tubes and portals. */
#pragma once

#include "mesh/verges.h"

/* For a stretch that is built. False when out of memory. */
bool cnb_add_structures(cnb_stretch at, cnb_mesh *mesh);

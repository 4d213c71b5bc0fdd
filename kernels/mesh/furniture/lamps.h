/* Street lamps. A road's finish says where they are, so the posts and the shaders' pools of light agree. */
#pragma once

#include "mesh/furniture/places.h"
#include "mesh/verges.h"

/* Sets what a finish says of lamps. Both halves of a road come to the same answer. */
void cnb_space_lamps(cnb_stretch at, cnb_finish *finish);
/* Adds the posts, and a light for each. False when out of memory. */
bool cnb_add_lamps(const cnb_kerbside *side, cnb_mesh *mesh);

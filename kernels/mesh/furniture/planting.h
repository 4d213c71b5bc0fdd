/* Trees on the ground: in gardens, yards, parks, woods and hedges. */
#pragma once

#include "mesh/furniture/hinterland.h"

/* Plants each of a mesh's dry tiles; with a hinterland, only within that. False when out of memory. */
bool cnb_plant_tiles(const cnb_obstacles *obstacles, const cnb_hinterland *hinterland, cnb_mesh *mesh);

/* Parked cars. Both are false when out of memory. */
#pragma once

#include "mesh/furniture/obstacles.h"

/* Its body and its colour are left to chance. */
bool cnb_park_car(const cnb_tile *surface, cnb_vec at, cnb_vec heading, cnb_mesh *mesh);
/* On streets that are wide enough and have no marked lanes, and most of all where the buildings have no drives. */
bool cnb_park_at_kerb(const cnb_kerbside *side, const cnb_obstacles *obstacles, cnb_mesh *mesh);

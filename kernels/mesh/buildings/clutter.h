/* The small things on a building. These add nothing at less than full detail. */
#pragma once

#include "mesh/buildings/mass.h"

/* Stair heads, air conditioners, water tanks and masts, on a flat roof. */
void cnb_clutter_deck(cnb_building *building, const cnb_mass *mass);
/* Near the ridge of a roof that runs along `plan`, at least the share `from_end` from its ends. */
void cnb_add_chimney(cnb_building *building, const cnb_mass *mass, const cnb_plan *plan, float from_end, float rise_m);
/* A warning to aircraft, if it is high enough to need one. */
void cnb_add_beacon(cnb_building *building, cnb_vec at, float height_m);

/* Whatever the detail, so that walls keep their places. */
bool cnb_has_signs(const cnb_building *building, const cnb_mass *mass);
/* Between the front of some walls and the front of `room`. */
void cnb_hang_signs(cnb_building *building, const cnb_mass *walls, const cnb_plan *room);

#pragma once

#include "mesh/buildings/mass.h"

/* Ends a mass: its walls, the roof of a CNB_CAP rule's way and amount, and what stands on that. */
void cnb_cap_mass(cnb_building *building, const cnb_mass *mass, int way, float amount);
/* The skin that such a roof shows from above. */
uint8_t cnb_cap_skin(const cnb_building *building, int way);
/* One of some choices, by the building's seed. */
uint8_t cnb_choose_skin(uint32_t seed, const cnb_choices *choices, uint32_t slot);

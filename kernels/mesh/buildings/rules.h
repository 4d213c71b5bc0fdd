#pragma once

#include "mesh/buildings/mass.h"

/* Takes a mass through its style's rules, and adds the parts that they end in. */
void cnb_follow_rules(cnb_building *building, cnb_mass mass);
/* The way of the cap that they give the main mass. */
int cnb_main_cap(const cnb_building *building, const cnb_mass *mass);

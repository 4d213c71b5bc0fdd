#pragma once

#include "pipeline/crew.h"

/* Stops each of the plan's dead ends short of any tunnel or bridge that leads to no street or lot. False when out of
 * memory. */
bool cnb_cut_back_dead_ends(const cnb_crew *crew, cnb_tables *plan);

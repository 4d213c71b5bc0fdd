/* Makes the field that scales heights. */
#pragma once

#include "land/landscape.h"

/* Gives the land's tables a downtown, and a skyline over `town`. A point's value does not depend on that box.
 * `breadth_m` is the side of a square as large as the city. False when out of memory. */
bool cnb_make_skyline(cnb_landscape *land, cnb_vec downtown, float breadth_m, cnb_box town, cnb_arena *scratch);

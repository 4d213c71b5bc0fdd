/* Where on some ground a city would stand. */
#pragma once

#include <conurb/params.h>

/* Finds the best dry, gentle land near the middle of a grid, in its own metres, or the middle itself if there is none.
 * The grid need only be an overview: 512 cells a side is plenty. */
bool cnb_choose_site(const cnb_height_grid *grid, const cnb_params *params, double site_m[2], cnb_error *error);

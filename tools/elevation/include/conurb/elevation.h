/* Real ground from files: PNG height maps, and through a module all that GDAL reads. */
#pragma once

#include <conurb/params.h>

/* Opens `elevation` and `water`, settles where the scene's centre is, and sets `ground`. Does nothing if there is no
 * `elevation`. The centre is written back so that the same parameters give the same ground again: to `origin` if the
 * raster is georeferenced, and otherwise to `elevation_centre`. A failure leaves the parameters as they were.
 * The ground keeps the cell size, sea level and thread count that it was opened with. */
bool cnb_elevation_open(cnb_params *params, cnb_error *error);

/* Frees `ground` if cnb_elevation_open made it. Copies of the parameters share it, so close only one. */
void cnb_elevation_close(cnb_params *params);

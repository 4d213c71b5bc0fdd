/* Cities of two districts, built a row at a time, whose faults and figures are known. Positions are metres. */
#pragma once

#include "support/geometry.h"

#include <conurb/city.h>

/* Level, dry ground at height 0, with a point every 10 m up to 200 m from the centre, and nothing on it. */
cnb_city *blank_sketch(void);
/* These set the ground all along the line from south to north at `x`. */
void sketch_height(cnb_city *city, int x, double z_m);
void sketch_water(cnb_city *city, int x, double depth_m);

/* Each returns its row of the whole table. A street is 8 m wide, with its nodes on the ground; it shares any that its
 * district has there. Lots and buildings are 10 m square about `centre`, and a building has a plinth of 0.5 m. */
size_t sketch_street(cnb_city *city, size_t district, point from, point to);
size_t sketch_lot(cnb_city *city, size_t district, point centre);
size_t sketch_building(cnb_city *city, size_t district, point centre);

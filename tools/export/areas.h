/* The features of every layer but the roads, as valid polygons. */
#pragma once

#include "format.h"

/* The scribe's shape holds the feature, nested and not empty. `row` counts within the part. */
typedef void cnb_area_visitor(cnb_scribe *scribe, size_t row);

/* Visits what the scribe's part and layer have in the region, in the order of their ids. */
void cnb_visit_areas(cnb_scribe *scribe, cnb_area_visitor *visit);

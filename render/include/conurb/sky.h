/* The sky over a city. */
#pragma once

#include <conurb/city.h>

typedef struct {
    double fog;
} cnb_sky;

/* As `time`, `time_step`, `stars` and `fog` ask, over the city's origin. */
cnb_sky cnb_sky_for(const cnb_city *city, const cnb_params *params, size_t frame);

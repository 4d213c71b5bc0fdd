/* What shaders know of the sky. */
#ifndef CNB_SHADERS_SKY_H
#define CNB_SHADERS_SKY_H

#include "layout.h"

CNB_STRUCT(cnb_sky_data) {
    CNB_VEC3(to_sun); /* towards what casts shadows */
    float night;      /* 0 while the city's lights are off, and 1 once all are on */
    CNB_VEC3(sunlight);
    float fog_per_m;
};

#endif

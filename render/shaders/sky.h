/* What shaders know of the sky. Colours are linear, with the hour's exposure worked in. */
#ifndef CNB_SHADERS_SKY_H
#define CNB_SHADERS_SKY_H

#include "layout.h"

/* The sky is a blend of colours by height, and by nearness to its `bright_side`. */
CNB_STRUCT(cnb_sky_data) {
    CNB_VEC3(to_sun); /* towards what casts shadows */
    float night;      /* 0 while the city's lights are off, and 1 once all are on */
    CNB_VEC3(sunlight);
    float fog_per_m;
    CNB_VEC3(bright_side); /* towards the Sun, or at night the city; shorter as the sky is more even */
    float faintest_star;   /* a magnitude */

    CNB_VEC4(zenith);
    CNB_VEC4(low_away);
    CNB_VEC4(low_towards);
    CNB_VEC4(horizon_away);
    CNB_VEC4(horizon_towards);
    CNB_VEC4(aureole);

    /* Light on open surfaces: those that face up, down, and the bright side. */
    CNB_VEC4(from_above);
    CNB_VEC4(from_below);
    CNB_VEC4(from_side);

    CNB_VEC3(sun);
    float sun_radius;
    CNB_VEC3(moon);
    float moon_radius;
    CNB_VEC3(sun_disc);
    float moon_halo;
    CNB_VEC4(moon_disc);
    CNB_VEC3(cloud_light);
    float cloud_opacity;
    CNB_VEC4(cloud_shift_km);
    CNB_VEC4(wave_shift_m);
    CNB_VEC4(city); /* its middle from the eye, its height and its radius, in metres */
    CNB_VEC4(downtown);
    CNB_MAT4(from_stars);
};

CNB_STRUCT(cnb_star_data) {
    CNB_VEC3(way); /* J2000 */
    float magnitude;
    CNB_VEC4(colour);
};

#endif

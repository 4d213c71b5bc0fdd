/* The sky over a city. Directions are unit vectors: x east, y north, z up. Nothing is refracted. */
#pragma once

#include <conurb/city.h>
#include <conurb/stars.h>

typedef struct {
    double way[3];
    double radius; /* of its disc, in radians */
} cnb_orb;

/* Where things are, for one place and time. */
typedef struct {
    double days; /* of UTC, since 1970 began */
    cnb_orb sun, moon;
    double from_stars[3][3]; /* turns a direction of J2000 into a local one */
} cnb_heavens;

/* Some seconds after a moment. */
cnb_heavens cnb_heavens_at(cnb_moment moment, double later_s, double latitude_deg, double longitude_deg);
void cnb_star_way(const cnb_heavens *heavens, cnb_star star, double way[3]);
/* How much of the Moon's disc is lit, from 0 to 1. */
double cnb_moon_lit_share(const cnb_heavens *heavens);

typedef struct {
    double altitude_deg;
    double azimuth_deg; /* from north through east: 0 up to 360 */
} cnb_sky_place;

cnb_sky_place cnb_sky_place_of(const double way[3]);

/* A mass of lights, which the air scatters and water mirrors. */
typedef struct {
    double middle_m[2], radius_m, height_m;
} cnb_glow;

typedef struct {
    cnb_heavens heavens;
    double fog;
    cnb_stars stars;
    uint64_t seed; /* of random stars, and of clouds */
    cnb_glow city, downtown;
    const cnb_tables *tables; /* the city's, for the height of its land; or NULL */
} cnb_sky;

/* As `time`, `time_step`, `stars` and `fog` ask, over the city's origin. It is good while the city lives. */
cnb_sky cnb_sky_for(const cnb_city *city, const cnb_params *params, size_t frame);

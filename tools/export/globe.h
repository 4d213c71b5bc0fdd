/* From the scene to the Earth: transverse Mercator on WGS 84, true to scale on the origin's meridian. */
#pragma once

#include <conurb/tables.h>

typedef struct {
    double longitude;  /* of the origin, in degrees */
    double rectifying; /* its distance from the equator, in radians of a sphere with the same meridian length */
} cnb_globe;

/* Degrees. The longitude is within 180 of the origin's, so it may pass the antimeridian. */
typedef struct {
    double longitude, latitude;
} cnb_place;

cnb_globe cnb_globe_of(const cnb_world *world);
cnb_place cnb_place_at(const cnb_globe *globe, double x_mm, double y_mm);
/* Where the north pole is, for a `side` of 1, or the south pole, for -1. */
double cnb_pole_y_mm(const cnb_globe *globe, int side);

/* What to add to a longitude to bring it between -180 and 180. */
static inline double cnb_longitude_wrap(double longitude) {
    return longitude > 180 ? -360 : longitude < -180 ? 360 : 0;
}

/* The distances that follow from the parameters, and that the plan and every district must agree on. */
#pragma once

#include "base/plane.h"

#include <conurb/params.h>

/* How much wider than its street a turning bulb is, on each side. */
#define CNB_BULB_FLARE_M 3.0f

typedef struct {
    const cnb_params *params;
    float half_width_m[CNB_ROAD_CLASS_COUNT];
    float through_half_width_m; /* of a street that crosses its district */
    float avenue_half_width_m;  /* of one that does so northward, in the grid layout */
    float sidewalk_m;
    float clearance_m; /* centre lines that do not meet stay this far apart, so sidewalks never overlap */
    float station_m;   /* the least spacing of stations */

    double cell_m[2];   /* the template's spacing, east and north */
    int32_t cells[2];   /* how many there are if `size` is set; else zero */
    cnb_vec grid_pitch; /* of the streets, in the grid layout */
    int grid_pieces[2]; /* of a main road, in the grid layout */
} cnb_measures;

/* `land_m` is the land's shorter side. A small land gets small districts, as a small city does. */
cnb_measures cnb_measure(const cnb_params *params, double land_m);

/* From one street's centre line to the next: x along a block's length, and y across it. */
cnb_vec cnb_street_pitch(const cnb_measures *measures, const cnb_district_type *type);
float cnb_street_half_width(const cnb_measures *measures, const cnb_district_type *type);
/* What `spacing` takes of a lot's width and of its depth. */
float cnb_spacing_room_m(const cnb_params *params);
float cnb_lot_width(const cnb_measures *measures, const cnb_district_type *type);
float cnb_lot_depth(const cnb_measures *measures, const cnb_district_type *type);

/* A first guess at a square metre's buildings, for one type or for the whole mix. */
double cnb_nominal_density(const cnb_measures *measures, const cnb_district_type *type);
double cnb_nominal_mixed_density(const cnb_measures *measures);
/* The side of the square that the city would fill on flat land. */
double cnb_nominal_city_m(const cnb_params *params);

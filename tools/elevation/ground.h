/* The open files behind a cnb_ground_source. Errors from these functions name the file at fault. */
#pragma once

#include "patch.h"

typedef struct {
    cnb_sheet heights;
    cnb_sheet water; /* its path is empty if there is none; polygons use nothing else of it */
    cnb_gdal_polygons *polygons;
    double sea_level_m;
    int threads;

    cnb_lattice whole, cached;
    float *z_m; /* at the cached points, or NULL */
    uint8_t *wet;
} cnb_real_ground;

/* Centres the heights, and writes the centre to `origin` or `elevation_centre`. */
bool cnb_settle_centre(cnb_real_ground *ground, cnb_params *params, cnb_error *error);

/* Heights with no voids, for the caller to free; NULL on failure. */
float *cnb_sample_heights(const cnb_real_ground *ground, const cnb_lattice *lattice, cnb_error *error);

bool cnb_open_water(cnb_real_ground *ground, const cnb_params *params, cnb_error *error);
/* Follows the heights to their present centre. `origin` is LAT,LON, and matters only if they are placed. */
bool cnb_centre_water(cnb_real_ground *ground, const double origin[2], cnb_error *error);
bool cnb_check_water_overlaps(const cnb_real_ground *ground, cnb_error *error);
/* Sets `wet` to 1 at the points that are, and leaves the rest. */
bool cnb_mark_water(const cnb_real_ground *ground, const cnb_lattice *lattice, int samples, uint8_t *wet,
                    cnb_error *error);

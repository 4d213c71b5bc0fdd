/* The land and water beneath everything else: tinted by the layer, shaded, with shores and contours. */
#pragma once

#include "raster_pen.h"
#include "sheet.h"

#define CNB_CONTOUR 0x5c4326u
#define CNB_BEYOND_THE_LAND 0xd3d5d9u

/* `count` is a multiple of 16. */
bool cnb_samples_create(size_t count, cnb_land_samples *samples);
void cnb_samples_free(cnb_land_samples *samples);

static inline cnb_map_spot cnb_spot_at(const cnb_land_samples *samples, size_t i) {
    const float east = samples->slope[0][i], north = samples->slope[1][i];
    return (cnb_map_spot){samples->z_m[i], samples->depth_m[i], sqrtf(east * east + north * north),
                          samples->moisture[i], samples->celsius[i]};
}

/* A tile is sampled with one more point on every side. */
enum { CNB_TILE_SAMPLES = (CNB_TILE_SIDE + 2) * ((CNB_TILE_SIDE + 2 + 15) / 16 * 16) };

/* Sets every pixel of the tile. `samples` is scratch for CNB_TILE_SAMPLES. */
bool cnb_paint_terrain(const cnb_map_sheet *sheet, const cnb_land_samples *samples, cnb_raster_pen *tile,
                       cnb_error *error);

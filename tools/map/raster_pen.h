/* A pen that paints one tile of the panel. */
#pragma once

#include "pen.h"

#include <conurb/map.h>

/* With its border, a tile is a whole number of vectors of samples. */
enum { CNB_TILE_SIDE = 126 };

/* A coat's coverage is summed before it is laid on the pixels, so shapes that abut leave no seam, and a crowd of shapes
 * within a pixel counts for its true area. */
typedef struct {
    cnb_pen pen;
    cnb_pixel_box box; /* within the panel */
    cnb_ink pixels[CNB_TILE_SIDE][CNB_TILE_SIDE];
    cnb_ink steps[CNB_TILE_SIDE][CNB_TILE_SIDE];         /* of the coat, from each pixel to the next along a row */
    cnb_ink spots[CNB_TILE_SIDE + 2][CNB_TILE_SIDE + 2]; /* of the coat, pixel by pixel, with a border */
    bool is_inked;
    cnb_pixel outline[CNB_MOST_CORNERS];
} cnb_raster_pen;

/* NULL when out of memory. Release it with free. */
cnb_raster_pen *cnb_raster_pen_create(void);
void cnb_raster_pen_move(cnb_raster_pen *tile, cnb_pixel_box box);
/* Lays the coat on the pixels, with its coverage multiplied by `gain`, and begins the next. */
void cnb_raster_pen_end_coat(cnb_raster_pen *tile, float gain);

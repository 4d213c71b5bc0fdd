/* The open country that is near enough to the city to have trees of its own. Farther woods are only shaded. */
#pragma once

#include "mesh/furniture/obstacles.h"

/* Places are metres from the city's centre. */
typedef struct {
    cnb_arena arena;
    cnb_obstacles roads;
    cnb_box bounds;
    float cell_m;
    size_t columns, rows;
    float *from_road_m; /* for the middle of each cell, row by row */
} cnb_hinterland;

/* From a mesh of the roads around the city, whose origin is its centre. NULL when out of memory. */
cnb_hinterland *cnb_hinterland_create(const cnb_mesh *roads);
void cnb_hinterland_free(cnb_hinterland *hinterland);

/* The share of its trees that a place keeps. */
float cnb_hinterland_share(const cnb_hinterland *hinterland, cnb_vec at);

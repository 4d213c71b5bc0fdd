/* The field that scales heights over a city, and the downtown where it peaks. */
#pragma once

#include <conurb/tables.h>

typedef struct {
    double x_m, y_m;
    double radius_m; /* of the hill that the field has there */
} cnb_downtown;

cnb_downtown cnb_downtown_of(const cnb_tables *city);

/* From 0 to 1, at any point. */
float cnb_skyline_at(const cnb_tables *city, double x_m, double y_m);

enum { CNB_SKYLINE_TOP = 255 };

/* The same field, as kernels take it. It is bilinear between its points, and repeats its edge beyond them. */
typedef struct {
    const uint8_t *levels; /* up to CNB_SKYLINE_TOP, row by row from the south, with three bytes to spare */
    uint32_t columns, rows;
    float origin_cells[2], cells_a_mm; /* where the city's centre lies from the first point */
} cnb_skyline_grid;

cnb_skyline_grid cnb_skyline_grid_of(const cnb_tables *city);

/* Real ground, as the generator takes it. tools/elevation reads it from files. */
#pragma once

#include <conurb/error.h>

#include <stddef.h>
#include <stdint.h>

enum { CNB_MAX_HEIGHT_CELLS = 1 << 26 };
#define CNB_LOWEST_GROUND_M (-12000.0)
#define CNB_HIGHEST_GROUND_M 12000.0

/* In scene metres, with no voids. Rows run from the south, and there are at least two each way. */
typedef struct {
    size_t columns, rows;
    double west_m, south_m; /* of the first cell's centre */
    double cell_m[2];       /* east and north */
    const float *z_m;
    const uint8_t *water; /* not zero where there is water other than the sea; or NULL */
    bool is_whole;        /* asking for a longer reach would give no more */
} cnb_height_grid;

typedef struct {
    /* Gives the ground within `reach_m` of the centre, east and north, or as much as there is. The reach may be
     * infinite. The grid lasts until the next call. */
    bool (*read)(void *context, const double reach_m[2], cnb_height_grid *grid, cnb_error *error);
    void *context;
} cnb_ground_source;

/* Marching squares over the land's depths. A tile is taken to have dry land all round it, so every shore closes. */
#include "water.h"

#include <stdlib.h>

enum { SIDE = CNB_WATER_TILE_CELLS + 1, SAMPLE_COLUMNS = 6, SPARE_VALUES = 16 };

/* In cells. A shore keeps this far from the lattice's points, so no two shores touch. */
#define CLEARANCE 0.02

typedef struct {
    int column, row;
} lattice_point;

typedef struct {
    cnb_window window;
    double cell_mm;
    const float *depth_m;
    bool *traced; /* for each point: whether the shore just west of it has been */
} water_tile;

static bool is_in_tile(lattice_point at) {
    return at.column >= 0 && at.column < SIDE && at.row >= 0 && at.row < SIDE;
}

static double depth_at(const water_tile *tile, lattice_point at) {
    return tile->depth_m[(size_t)at.row * tile->window.stride + (size_t)at.column];
}

static bool is_wet(const water_tile *tile, lattice_point at) {
    return is_in_tile(at) && depth_at(tile, at) > 0;
}

static lattice_point moved(lattice_point at, lattice_point step) {
    return (lattice_point){at.column + step.column, at.row + step.row};
}

static cnb_coords shore_point(const water_tile *tile, lattice_point wet, lattice_point landward) {
    const lattice_point dry = moved(wet, landward);
    double share = 0;
    if (is_in_tile(dry))
        share = fmin(fmax(depth_at(tile, wet) / (depth_at(tile, wet) - depth_at(tile, dry)), CLEARANCE), 1 - CLEARANCE);
    return (cnb_coords){round(tile->cell_mm * (tile->window.column + wet.column + share * landward.column)),
                        round(tile->cell_mm * (tile->window.row + wet.row + share * landward.row))};
}

/* Walks with the water on its left. Wet points that meet at a corner are joined, which keeps a thin river whole. */
static void trace_shore(const water_tile *tile, lattice_point wet, cnb_shape *water) {
    lattice_point landward = {-1, 0};
    for (;;) {
        if (landward.column < 0) {
            bool *traced = &tile->traced[wet.row * SIDE + wet.column];
            if (*traced)
                break;
            *traced = true;
        }
        cnb_shape_add(water, shore_point(tile, wet, landward));
        const lattice_point forward = {-landward.row, landward.column}, ahead = moved(wet, forward);
        if (is_wet(tile, moved(ahead, landward))) {
            wet = moved(ahead, landward);
            landward = (lattice_point){-forward.column, -forward.row};
        } else if (is_wet(tile, ahead)) {
            wet = ahead;
        } else {
            landward = forward;
        }
    }
    cnb_shape_close(water);
}

static void trace_shores(const water_tile *tile, cnb_shape *water) {
    for (int row = 0; row < SIDE; row++) {
        bool was_wet = false;
        for (int column = 0; column < SIDE; column++) {
            const lattice_point at = {column, row};
            const bool wet = depth_at(tile, at) > 0;
            if (wet && !was_wet)
                trace_shore(tile, at, water);
            was_wet = wet;
        }
    }
    cnb_shape_nest(water);
}

bool cnb_trace_water(const cnb_export_scope *scope, size_t tile, cnb_shape *water) {
    const cnb_water_tiles *tiles = &scope->water;
    const float cell_m = (float)(0.001 * tiles->cell_mm);
    const cnb_window window = {.column = CNB_WATER_TILE_CELLS * (tiles->column + (int32_t)(tile % tiles->columns)),
                               .row = CNB_WATER_TILE_CELLS * (tiles->row + (int32_t)(tile / tiles->columns)),
                               .columns = SIDE,
                               .rows = SIDE,
                               .stride = cnb_stride_for(SIDE),
                               .cell_m = {cell_m, cell_m}};
    const size_t count = cnb_window_values(&window) + SPARE_VALUES;
    float *values = aligned_alloc(CNB_COLUMN_ALIGNMENT, SAMPLE_COLUMNS * count * sizeof *values);
    bool *traced = calloc((size_t)SIDE * SIDE, sizeof *traced);
    bool done = values && traced;
    if (done) {
        const cnb_land_samples samples = {
            values, values + count, {values + 2 * count, values + 3 * count}, values + 4 * count, values + 5 * count};
        done = cnb_sample_land(scope->land, &window, &samples, &(cnb_error){0});
        if (done)
            trace_shores(&(water_tile){window, tiles->cell_mm, samples.depth_m, traced}, water);
    }
    free(values);
    free(traced);
    return done && !water->starved;
}

/* Marching squares over the land's depths. A tile is taken to have dry land all round it, so every shore closes. */
#include "water.h"

#include <stdlib.h>

enum { SAMPLE_COLUMNS = 6, SPARE_VALUES = 16 };

/* In cells. A shore keeps this far from the lattice's points, so no two shores touch. */
#define CLEARANCE 0.02
/* Shores and kerbs are in whole millimetres, so this moves the points of one off the sides of the other. */
#define NUDGE_MM ((cnb_coords){0.0137, 0.0071})

typedef struct {
    int column, row;
} lattice_point;

typedef struct {
    cnb_window window;
    double cell_mm;
    const float *depth_m;
    bool *traced; /* for each point: whether the shore just west of it has been */
} water_tile;

static bool is_in_tile(const water_tile *tile, lattice_point at) {
    return (uint32_t)at.column < tile->window.columns && (uint32_t)at.row < tile->window.rows;
}

static double depth_at(const water_tile *tile, lattice_point at) {
    return tile->depth_m[(size_t)at.row * tile->window.stride + (size_t)at.column];
}

static bool is_wet(const water_tile *tile, lattice_point at) {
    return is_in_tile(tile, at) && depth_at(tile, at) > 0;
}

static lattice_point moved(lattice_point at, lattice_point step) {
    return (lattice_point){at.column + step.column, at.row + step.row};
}

static cnb_coords shore_point(const water_tile *tile, lattice_point wet, lattice_point landward) {
    const lattice_point dry = moved(wet, landward);
    double share = 0;
    if (is_in_tile(tile, dry))
        share = fmin(fmax(depth_at(tile, wet) / (depth_at(tile, wet) - depth_at(tile, dry)), CLEARANCE), 1 - CLEARANCE);
    return (cnb_coords){round(tile->cell_mm * (tile->window.column + wet.column + share * landward.column)),
                        round(tile->cell_mm * (tile->window.row + wet.row + share * landward.row))};
}

/* Walks with the water on its left. Wet points that meet at a corner are joined, which keeps a thin river whole. */
static void trace_shore(const water_tile *tile, lattice_point wet, cnb_shape *water) {
    lattice_point landward = {-1, 0};
    for (;;) {
        if (landward.column < 0) {
            bool *traced = &tile->traced[(size_t)wet.row * tile->window.columns + (size_t)wet.column];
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
    for (int row = 0; row < (int)tile->window.rows; row++) {
        bool was_wet = false;
        for (int column = 0; column < (int)tile->window.columns; column++) {
            const lattice_point at = {column, row};
            const bool wet = depth_at(tile, at) > 0;
            if (wet && !was_wet)
                trace_shore(tile, at, water);
            was_wet = wet;
        }
    }
    cnb_shape_nest(water);
}

static bool trace_window(const cnb_export_scope *scope, lattice_point first, lattice_point last, cnb_shape *water) {
    const cnb_water_tiles *tiles = &scope->water;
    const float cell_m = (float)(0.001 * tiles->cell_mm);
    const uint32_t columns = (uint32_t)(last.column - first.column + 1);
    const cnb_window window = {.column = first.column,
                               .row = first.row,
                               .columns = columns,
                               .rows = (uint32_t)(last.row - first.row + 1),
                               .stride = cnb_stride_for(columns),
                               .cell_m = {cell_m, cell_m}};
    const size_t count = cnb_window_values(&window) + SPARE_VALUES;
    float *values = aligned_alloc(CNB_COLUMN_ALIGNMENT, SAMPLE_COLUMNS * count * sizeof *values);
    bool *traced = calloc(count, sizeof *traced);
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

bool cnb_trace_water(const cnb_export_scope *scope, size_t tile, cnb_shape *water) {
    const cnb_water_tiles *tiles = &scope->water;
    const lattice_point first = {CNB_WATER_TILE_CELLS * (tiles->column + (int32_t)(tile % tiles->columns)),
                                 CNB_WATER_TILE_CELLS * (tiles->row + (int32_t)(tile / tiles->columns))};
    return trace_window(scope, first, moved(first, (lattice_point){CNB_WATER_TILE_CELLS, CNB_WATER_TILE_CELLS}), water);
}

bool cnb_take_water_from(const cnb_export_scope *scope, cnb_shape *area, cnb_shape *spare) {
    lattice_point first = {INT32_MAX, INT32_MAX}, last = {INT32_MIN, INT32_MIN};
    for (size_t i = 0; i < area->points.count; i++) {
        const int column = (int)floor(area->points.items[i].x / scope->water.cell_mm),
                  row = (int)floor(area->points.items[i].y / scope->water.cell_mm);
        first = (lattice_point){column < first.column ? column : first.column, row < first.row ? row : first.row};
        last = (lattice_point){column > last.column ? column : last.column, row > last.row ? row : last.row};
    }
    cnb_shape water = {0};
    const bool done =
        trace_window(scope, moved(first, (lattice_point){-1, -1}), moved(last, (lattice_point){2, 2}), &water);
    for (size_t i = 0; i < water.points.count; i++) {
        water.points.items[i].x += NUDGE_MM.x;
        water.points.items[i].y += NUDGE_MM.y;
    }
    if (done)
        cnb_shape_subtract(area, &water, spare);
    cnb_shape_free(&water);
    return done;
}

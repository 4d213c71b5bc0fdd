/* Samples the whole land onto the grid that a city stores and that the plan reads. */
#include "land/stages.h"

#include <omp.h>
#include <string.h>

enum { BAND_ROWS = 32 };

/* Filters can take the hills this far below and above their usual height. */
#define DEEPEST_HILL 5.0f
#define HIGHEST_HILL 10.0f

typedef struct {
    const float *bed_m, *depth_m, *moisture, *celsius;
} band_values;

static void store_row(const cnb_land *table, size_t first, size_t count, band_values from) {
#pragma omp simd
    for (size_t i = 0; i < count; i++) {
        const float z_m = from.bed_m[i] + cnb_max(from.depth_m[i], 0);
        table->z_mm[first + i] = (int32_t)(1000 * z_m + copysignf(0.5f, z_m));
        table->depth_mm[first + i] = (int32_t)(1000 * from.depth_m[i] + copysignf(0.5f, from.depth_m[i]));
        table->moisture[first + i] = (uint8_t)(int32_t)(255 * cnb_clamp(from.moisture[i], 0, 1) + 0.5f);
        table->temperature_dc[first + i] =
            (int16_t)((int32_t)(10 * (from.celsius[i] + CNB_CELSIUS_A_METRE * z_m) + 2000.5f) - 2000);
    }
}

/* A band has a row more than it keeps, for the squares on its north side. */
static bool bake_band(const cnb_landscape *land, const cnb_climate *climate, size_t first_row, cnb_arena *arena) {
    const cnb_window band = cnb_window_band(&land->beds.at, first_row, BAND_ROWS + 1);
    const size_t rows = band.rows < BAND_ROWS ? band.rows : BAND_ROWS, first = first_row * band.stride;
    cnb_arena_reset(arena);
    const float *moisture = cnb_resampled(land->kernels, &climate->moisture, &band, arena).values;
    const float *celsius = cnb_resampled(land->kernels, &climate->lowland_celsius, &band, arena).values;
    cnb_beds beds;
    if (!cnb_shape_land(land, &band, arena, &beds))
        return false;
    for (size_t row = 0, at = 0; row < rows; row++, at += band.stride)
        store_row(&land->tables.land, (first_row + row) * band.columns, band.columns,
                  (band_values){beds.bed_m + at, beds.depth_m + at, moisture + at, celsius + at});
    memcpy(land->beds.values + first, beds.bed_m, rows * band.stride * sizeof *beds.bed_m);
    memcpy(land->depths.values + first, beds.depth_m, rows * band.stride * sizeof *beds.depth_m);
    return cnb_carve_window(land->kernels, &land->waters, &band, arena, &beds) &&
           cnb_block_ground(land, &band, &beds, arena, land->blocked + first, &(cnb_ground_facts){0});
}

/* Whole centimetres, unless the heights span too much for that. */
static cnb_height_code choose_code(const cnb_landscape *land) {
    float lowest_m, highest_m;
    cnb_field_range(&land->relief, &lowest_m, &highest_m);
    const float hills_m = (float)land->params->hills_m * land->shrink, margin_m = 100 + 0.03f * (highest_m - lowest_m);
    lowest_m = cnb_max(lowest_m - DEEPEST_HILL * hills_m - margin_m, land->sea_level_m - 1);
    highest_m = cnb_max(highest_m + HIGHEST_HILL * hills_m + margin_m, lowest_m + 100);
    const int32_t step_mm = 10 * ((int32_t)((highest_m - lowest_m) * (100.0f / 65000)) + 1);
    return (cnb_height_code){((int32_t)(1000 * lowest_m) / step_mm - 1) * step_mm, step_mm};
}

static void describe_world(cnb_landscape *land, const cnb_window *window) {
    const cnb_pair origin = land->params->origin;
    cnb_world *world = &land->tables.world;
    world->count = 1;
    world->latitude_e7[0] = (int32_t)lrint(1e7 * (origin.is_set ? origin.values[0] : 45));
    world->longitude_e7[0] = (int32_t)lrint(1e7 * (origin.is_set ? origin.values[1] : 0));
    world->heart_x_mm[0] = world->heart_y_mm[0] = 0;
    world->west_mm[0] = (int32_t)lrint(1000.0 * window->origin_m[0]);
    world->south_mm[0] = (int32_t)lrint(1000.0 * window->origin_m[1]);
    world->land_cell_mm[0] = (uint32_t)lrint(1000.0 * window->cell_m[0]);
    world->land_columns[0] = (uint16_t)window->columns;
    world->land_rows[0] = (uint16_t)window->rows;
    world->ground_cell_mm[0] = (uint32_t)cnb_nearest(1000 * land->ground_cell_m);
    world->ground_base_mm[0] = land->code.base_mm;
    world->ground_step_mm[0] = (uint16_t)land->code.step_mm;
}

bool cnb_bake_land(cnb_landscape *land, const cnb_window *window, const cnb_climate *climate, int threads,
                   cnb_arena *arenas) {
    land->code = choose_code(land);
    describe_world(land, window);
    const cnb_window stored = cnb_land_window(&land->tables.world);
    land->tables.land.count = (size_t)stored.columns * stored.rows;
    land->beds = cnb_take_field(&land->arena, &stored);
    land->depths = cnb_take_field(&land->arena, &stored);
    land->blocked = CNB_TAKE(&land->arena, uint8_t, cnb_window_values(&stored));
    if (land->arena.failed)
        return false;
    bool done = true;
#pragma omp parallel for num_threads(threads) schedule(dynamic) reduction(&& : done) if (stored.rows > 2 * BAND_ROWS)
    for (size_t row = 0; row < stored.rows; row += BAND_ROWS)
        done = bake_band(land, climate, row, &arenas[omp_get_thread_num()]) && done;
    if (done)
        cnb_field_range(&land->beds, &land->lowest_m, &land->highest_m);
    land->lowest_m = cnb_max(land->lowest_m, land->sea_level_m);
    return done;
}

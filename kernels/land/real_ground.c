/* Real ground says where its water is but seldom how deep, so depths come from the distance to the shore. */
#include "land/stages.h"

#include <string.h>

/* Land counts as at least this steep from the shore, so that a low plain is not all beach. */
#define LEAST_SHORE_GRADE 0.06f

typedef struct {
    const cnb_height_grid *grid;
    float sea_level_m;
    bool is_sea; /* or the water that the grid marks */
} water_test;

static bool is_wet(const water_test *test, size_t cell) {
    return test->is_sea ? test->grid->z_m[cell] <= test->sea_level_m : test->grid->water[cell] != 0;
}

/* Carries distances across the grid from its first cell, or back from its last (Borgefors, 1986). */
static void sweep(const cnb_height_grid *grid, ptrdiff_t sense, float *shore_m) {
    const ptrdiff_t columns = (ptrdiff_t)grid->columns, rows = (ptrdiff_t)grid->rows;
    const float east_m = (float)grid->cell_m[0], north_m = (float)grid->cell_m[1];
    const float diagonal_m = sqrtf(east_m * east_m + north_m * north_m);
    for (ptrdiff_t r = 0; r < rows; r++) {
        float *row = shore_m + (sense > 0 ? r : rows - 1 - r) * columns;
        if (r > 0) {
            const float *before = row - sense * columns;
            for (ptrdiff_t c = 0; c < columns; c++)
                row[c] =
                    cnb_min(row[c], cnb_min(before[c] + north_m,
                                            cnb_min(before[c - (c > 0)], before[c + (c + 1 < columns)]) + diagonal_m));
        }
        for (ptrdiff_t c = 1, at = sense > 0 ? 1 : columns - 2; c < columns; c++, at += sense)
            row[at] = cnb_min(row[at], row[at - sense] + east_m);
    }
}

static void measure_shore(const water_test *test, float *shore_m) {
    const cnb_height_grid *grid = test->grid;
    const float half_cell_m = 0.5f * (float)fmin(grid->cell_m[0], grid->cell_m[1]);
    for (size_t row = 0, cell = 0; row < grid->rows; row++) {
        for (size_t column = 0; column < grid->columns; column++, cell++) {
            shore_m[cell] = 1e9f;
            if (column > 0 && is_wet(test, cell) != is_wet(test, cell - 1))
                shore_m[cell] = shore_m[cell - 1] = half_cell_m;
            if (row > 0 && is_wet(test, cell) != is_wet(test, cell - grid->columns))
                shore_m[cell] = shore_m[cell - grid->columns] = half_cell_m;
        }
    }
    sweep(grid, 1, shore_m);
    sweep(grid, -1, shore_m);
}

/* Raises each of `depth_m` to this water's. */
static void add_depths(const water_test *test, float *shore_m, float *depth_m) {
    measure_shore(test, shore_m);
    for (size_t cell = 0; cell < test->grid->columns * test->grid->rows; cell++) {
        const float bank_m = CNB_BANK_SLOPE * shore_m[cell];
        const float below_sea_m = test->sea_level_m - test->grid->z_m[cell];
        const float wet_m = cnb_max(cnb_min(cnb_min(bank_m, 3 + 0.02f * shore_m[cell]), 80), below_sea_m);
        const float dry_m = test->is_sea ? cnb_min(below_sea_m, -LEAST_SHORE_GRADE * shore_m[cell]) : -bank_m;
        depth_m[cell] = cnb_max(depth_m[cell], is_wet(test, cell) ? wet_m : dry_m);
    }
}

static bool check_grid(const cnb_height_grid *grid, cnb_error *error) {
    if (grid->columns < 2 || grid->rows < 2 || grid->rows > CNB_MAX_HEIGHT_CELLS / grid->columns)
        return CNB_FAIL(error, CNB_BAD_INPUT, "real ground needs from 2 by 2 to %d cells, not %zu by %zu",
                        CNB_MAX_HEIGHT_CELLS, grid->columns, grid->rows);
    if (!(grid->cell_m[0] > 0 && grid->cell_m[1] > 0 &&
          isfinite(grid->cell_m[0] + grid->cell_m[1] + grid->west_m + grid->south_m)))
        return CNB_FAIL(error, CNB_BAD_INPUT, "real ground needs a place and a cell size");
    for (size_t cell = 0; cell < grid->columns * grid->rows; cell++) {
        if (!(grid->z_m[cell] >= CNB_LOWEST_GROUND_M && grid->z_m[cell] <= CNB_HIGHEST_GROUND_M))
            return CNB_FAIL(error, CNB_BAD_INPUT, "real ground has a height of %g m; heights must be %g to %g m",
                            grid->z_m[cell], CNB_LOWEST_GROUND_M, CNB_HIGHEST_GROUND_M);
    }
    return true;
}

bool cnb_adopt_ground(cnb_landscape *land, const cnb_height_grid *grid, cnb_error *error) {
    if (!check_grid(grid, error))
        return false;
    const cnb_window window = {0,
                               0,
                               (uint32_t)grid->columns,
                               (uint32_t)grid->rows,
                               grid->columns,
                               {(float)grid->west_m, (float)grid->south_m},
                               {(float)grid->cell_m[0], (float)grid->cell_m[1]}};
    land->relief = (cnb_field){window, (float *)grid->z_m};
    cnb_field_range(&land->relief, &land->real_range_m[0], &land->real_range_m[1]);
    if (!grid->water && land->real_range_m[0] > land->sea_level_m + 4 * CNB_FREEBOARD_M)
        return true;

    land->relief = cnb_take_field(&land->arena, &window);
    land->real_depths = cnb_take_field(&land->arena, &window);
    if (land->arena.failed)
        return CNB_OUT_OF_MEMORY(error, "the real ground");
    const size_t cells = grid->columns * grid->rows;
    float *depth_m = land->real_depths.values, *bed_m = land->relief.values;
    for (size_t cell = 0; cell < cells; cell++)
        depth_m[cell] = CNB_FAR_FROM_WATER_M;
    add_depths(&(water_test){grid, land->sea_level_m, true}, bed_m, depth_m);
    if (grid->water)
        add_depths(&(water_test){grid, land->sea_level_m, false}, bed_m, depth_m);
    for (size_t cell = 0; cell < cells; cell++)
        bed_m[cell] = cnb_max(grid->z_m[cell], land->sea_level_m) - cnb_max(depth_m[cell], 0);
    cnb_field_range(&land->relief, &land->real_range_m[0], &land->real_range_m[1]);
    return true;
}

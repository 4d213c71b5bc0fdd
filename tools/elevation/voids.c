/* Pull-push: a void takes its first heights from a filled grid of half the size, and is then relaxed towards a
 * membrane over its rim. Beyond one pass to halve each grid, work follows the number of voids. */
#include "voids.h"

#include <math.h>
#include <stdlib.h>

enum { RELAXATIONS = 16, WORTH_THREADS = 1 << 17 };
#define FREEBOARD_M 0.1

typedef struct {
    float *z_m;
    int64_t columns, rows;
    uint32_t *voids; /* their indices, in order */
    size_t void_count;
} holed_grid;

enum { UNDECIDED, LAND, SEA };

typedef struct {
    uint8_t *sides; /* a cell */
    uint32_t *queue;
    size_t queued;
} shore_flood;

bool cnb_is_all_void(const float *z_m, size_t count) {
    for (size_t i = 0; i < count; i++)
        if (!isnan(z_m[i]))
            return false;
    return true;
}

static bool list_voids(holed_grid *grid) {
    const size_t count = (size_t)(grid->columns * grid->rows);
    size_t void_count = 0;
    for (size_t i = 0; i < count; i++)
        void_count += isnan(grid->z_m[i]) != 0;
    if (void_count == 0)
        return true;
    grid->voids = count <= UINT32_MAX ? malloc(void_count * sizeof *grid->voids) : NULL;
    for (size_t i = 0; grid->voids && grid->void_count < void_count; i++)
        if (isnan(grid->z_m[i]))
            grid->voids[grid->void_count++] = (uint32_t)i;
    return grid->voids != NULL;
}

/* Beyond the edge lies the edge again. */
static int64_t index_at(const holed_grid *grid, int64_t column, int64_t row) {
    column = column < 0 ? 0 : column < grid->columns ? column : grid->columns - 1;
    row = row < 0 ? 0 : row < grid->rows ? row : grid->rows - 1;
    return row * grid->columns + column;
}

static float at(const holed_grid *grid, int64_t column, int64_t row) {
    return grid->z_m[index_at(grid, column, row)];
}

static void pull(const holed_grid *fine, const holed_grid *coarse, int threads) {
#pragma omp parallel for num_threads(threads) if (coarse->columns * coarse->rows > WORTH_THREADS)
    for (int64_t row = 0; row < coarse->rows; row++)
        for (int64_t column = 0; column < coarse->columns; column++) {
            float sum_m = 0, count = 0;
            for (int child = 0; child < 4; child++) {
                const float z_m = at(fine, 2 * column + child % 2, 2 * row + child / 2);
                sum_m += isnan(z_m) ? 0 : z_m;
                count += isnan(z_m) ? 0.0F : 1.0F;
            }
            coarse->z_m[row * coarse->columns + column] = count > 0 ? sum_m / count : NAN;
        }
}

static void push(const holed_grid *coarse, const holed_grid *fine, int threads) {
#pragma omp parallel for num_threads(threads) if (fine->void_count > WORTH_THREADS)
    for (size_t i = 0; i < fine->void_count; i++) {
        const int64_t column = fine->voids[i] % fine->columns, row = fine->voids[i] / fine->columns;
        const int64_t x = column / 2, y = row / 2, other_x = column % 2 ? x + 1 : x - 1,
                      other_y = row % 2 ? y + 1 : y - 1;
        fine->z_m[fine->voids[i]] = (float)((9.0 * at(coarse, x, y) + 3.0 * at(coarse, other_x, y) +
                                             3.0 * at(coarse, x, other_y) + at(coarse, other_x, other_y)) /
                                            16);
    }
}

/* Red-black Gauss-Seidel, in which no cell depends on another of its own pass. */
static void relax(const holed_grid *grid, int threads) {
    const uint32_t columns = (uint32_t)grid->columns;
    for (uint32_t pass = 0; pass < 2 * RELAXATIONS; pass++) {
#pragma omp parallel for num_threads(threads) if (grid->void_count > WORTH_THREADS)
        for (size_t i = 0; i < grid->void_count; i++) {
            const int64_t x = grid->voids[i] % columns, y = grid->voids[i] / columns;
            if ((x + y + pass) % 2)
                grid->z_m[grid->voids[i]] =
                    ((at(grid, x - 1, y) + at(grid, x + 1, y)) + (at(grid, x, y - 1) + at(grid, x, y + 1))) / 4;
        }
    }
}

static bool fill_listed(const holed_grid *grid, int threads) {
    if (grid->void_count == 0 || grid->columns * grid->rows == 1)
        return true;
    holed_grid coarse = {.columns = (grid->columns + 1) / 2, .rows = (grid->rows + 1) / 2};
    coarse.z_m = calloc((size_t)(coarse.columns * coarse.rows), sizeof *coarse.z_m);
    if (!coarse.z_m)
        return false;
    pull(grid, &coarse, threads);
    const bool ok = list_voids(&coarse) && fill_listed(&coarse, threads);
    if (ok) {
        push(&coarse, grid, threads);
        relax(grid, threads);
    }
    free(coarse.voids);
    free(coarse.z_m);
    return ok;
}

static int64_t neighbour(const holed_grid *grid, uint32_t index, int which) {
    return index_at(grid, index % grid->columns + which % 3 - 1, index / grid->columns + which / 3 - 1);
}

static void flood_cell(shore_flood *flood, int64_t index, uint8_t side) {
    flood->sides[index] = side;
    flood->queue[flood->queued++] = (uint32_t)index;
}

static uint8_t side_touched(const holed_grid *grid, uint32_t index, double sea_level_m) {
    uint8_t side = UNDECIDED;
    for (int which = 0; which < 9 && side != LAND; which++) {
        const float z_m = grid->z_m[neighbour(grid, index, which)];
        if (!isnan(z_m))
            side = z_m > sea_level_m ? LAND : SEA;
    }
    return side;
}

/* Breadth first from the voids' rims, diagonally too. What the flood does not reach is sea. */
static bool decide_sides(const holed_grid *grid, double sea_level_m, cnb_shore_rule rule, uint8_t *sides) {
    shore_flood flood = {sides, malloc(grid->void_count * sizeof *flood.queue)};
    if (!flood.queue)
        return false;
    for (size_t i = 0; i < grid->void_count; i++) {
        const uint8_t side = side_touched(grid, grid->voids[i], sea_level_m);
        if (side == LAND || (side == SEA && rule == CNB_LAND_IF_NEAREST))
            flood_cell(&flood, grid->voids[i], side);
    }
    for (size_t i = 0; i < flood.queued; i++)
        for (int which = 0; which < 9; which++) {
            const int64_t next = neighbour(grid, flood.queue[i], which);
            if (isnan(grid->z_m[next]) && sides[next] == UNDECIDED)
                flood_cell(&flood, next, sides[flood.queue[i]]);
        }
    free(flood.queue);
    return true;
}

bool cnb_fill_voids(float *z_m, const int64_t size[2], double sea_level_m, cnb_shore_rule rule, int threads,
                    cnb_error *error) {
    holed_grid grid = {z_m, size[0], size[1]};
    bool ok = list_voids(&grid);
    if (ok && grid.void_count > 0) {
        uint8_t *sides = calloc((size_t)(size[0] * size[1]), 1);
        ok = sides && decide_sides(&grid, sea_level_m, rule, sides) && fill_listed(&grid, threads);
        const float lowest_land_m = (float)(sea_level_m + FREEBOARD_M), rounded_m = (float)sea_level_m;
        const float highest_sea_m = rounded_m > sea_level_m ? nextafterf(rounded_m, -INFINITY) : rounded_m;
        for (size_t i = 0; ok && i < grid.void_count; i++) {
            const uint32_t index = grid.voids[i];
            z_m[index] = sides[index] == LAND ? fmaxf(z_m[index], lowest_land_m) : fminf(z_m[index], highest_sea_m);
        }
        free(sides);
    }
    free(grid.voids);
    return ok || CNB_OUT_OF_MEMORY(error, "filling voids");
}

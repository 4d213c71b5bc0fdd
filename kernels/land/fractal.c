#include "land/fractal.h"

#include "base/random.h"

enum { MOST_LEVELS = 8 };

/* A lattice has a crest on about every other point. */
static float widest_cell_m(const cnb_fractal *fractal) {
    return fractal->size_m / 2;
}

static uint32_t count_levels(const cnb_fractal *fractal, float finest_cell_m) {
    uint32_t levels = 1;
    while (levels < MOST_LEVELS && widest_cell_m(fractal) / (float)(1U << levels) >= finest_cell_m)
        levels++;
    return levels;
}

/* What cnb_subdivide must be given to cover a window of the next finer lattice. */
static cnb_window coarser(const cnb_window *fine) {
    const int32_t column = (fine->column >> 1) - 1, row = (fine->row >> 1) - 1;
    const uint32_t columns = (uint32_t)(((fine->column + (int32_t)fine->columns - 1) >> 1) + 2 - column);
    const uint32_t rows = (uint32_t)(((fine->row + (int32_t)fine->rows - 1) >> 1) + 2 - row);
    return (cnb_window){
        column, row, columns, rows, cnb_stride_for(columns), {0, 0}, {2 * fine->cell_m[0], 2 * fine->cell_m[1]}};
}

static cnb_field scatter_points(const cnb_window *window, uint32_t seed, cnb_arena *arena) {
    const cnb_field field = cnb_take_field(arena, window);
    for (size_t row = 0; field.values && row < window->rows; row++) {
        const uint64_t stream = cnb_draw(seed, (uint64_t)(window->row + (int64_t)row));
        for (size_t column = 0; column < window->columns; column++)
            field.values[row * window->stride + column] =
                0.62f * cnb_draw_signed(stream, (uint64_t)(window->column + (int64_t)column));
    }
    return field;
}

cnb_field cnb_subdivided(const cnb_kernels *kernels, const cnb_field *coarse, cnb_terrain variant, float amplitude,
                         uint32_t seed, cnb_arena *arena) {
    const cnb_window *from = &coarse->at;
    const uint32_t columns = 2 * (from->columns - 2);
    const cnb_window made = {.column = 2 * (from->column + 1),
                             .row = 2 * (from->row + 1),
                             .columns = columns,
                             .rows = 2 * (from->rows - 2),
                             .stride = cnb_stride_for(columns + 2 * CNB_MAX_LANES),
                             .cell_m = {from->cell_m[0] / 2, from->cell_m[1] / 2}};
    const cnb_field fine = cnb_take_field(arena, &made);
    if (!arena->failed)
        kernels->subdivide(coarse, variant == CNB_TERRAIN_DIAMOND_SQUARE, amplitude, seed, &fine);
    return fine;
}

/* A field that covers `wanted`, which is `level` halvings below the widest lattice. */
static cnb_field displaced(const cnb_kernels *kernels, const cnb_fractal *fractal, const cnb_window *wanted,
                           uint32_t level, cnb_arena *arena) {
    if (level == 0)
        return scatter_points(wanted, fractal->seed, arena);
    const cnb_window needed = coarser(wanted);
    const cnb_field coarse = displaced(kernels, fractal, &needed, level - 1, arena);
    float amplitude = 0.55f;
    for (uint32_t i = 0; i < level; i++)
        amplitude *= fractal->gain;
    return cnb_subdivided(kernels, &coarse, fractal->variant, amplitude, (uint32_t)cnb_draw(fractal->seed, level),
                          arena);
}

float *cnb_sample_fractal(const cnb_kernels *kernels, const cnb_fractal *fractal, const cnb_window *window,
                          cnb_arena *arena) {
    float *values = cnb_take_values(arena, window);
    const uint32_t levels = count_levels(fractal, 1.5f * window->cell_m[0]);
    if (fractal->variant == CNB_TERRAIN_NOISE) {
        const cnb_octaves octaves = {widest_cell_m(fractal), 1, fractal->gain, levels, fractal->seed};
        if (values)
            kernels->sum_octaves(window, &octaves, values);
        return values;
    }
    const cnb_window finest = cnb_window_under(window, widest_cell_m(fractal) / (float)(1U << (levels - 1)));
    const cnb_field field = displaced(kernels, fractal, &finest, levels - 1, arena);
    if (arena->failed)
        return NULL;
    kernels->resample(&field, window, values);
    return values;
}

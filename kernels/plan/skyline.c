/* The lattice has a point on the downtown. A fractal is taken to its third subdivision, where the peaks are forced, and
 * later subdivisions spread each into a hill. Any earlier, and one hill would be the whole city; much later, a spike.
 * Places here are in cells of that third lattice, from the downtown. */
#include "plan/skyline.h"

#include "base/random.h"

#include <conurb/skyline.h>

#include <string.h>

enum { EARLY_SUBDIVISIONS = 3, LATE_SUBDIVISIONS = 3, FINE_CELLS = 1 << LATE_SUBDIVISIONS };
/* Each late subdivision loses a ring of points, and all of them less than this many of the forced lattice. */
enum { LOST_RINGS = 3 };
enum { FARTHEST_CELLS = 96, CELLS_A_LESSER_PEAK = 4 };

#define DOWNTOWN_CELLS 2.0f
/* The field far from the downtown, and what the city's broad swell adds to that at the most. */
#define PLAIN 0.16f
#define SWELL 0.16f
#define LESSER_PEAK_CELLS 1.7f
#define NEAREST_LESSER_PEAK_CELLS 3.3f
#define ROUGHNESS 0.045f

typedef struct {
    const cnb_kernels *kernels;
    cnb_terrain fractal;
    uint64_t stream;
    float breadth_cells;
    cnb_arena *arena;
} recipe;

/* A downtown grows more slowly than its city, so one view can hold it. */
static float downtown_radius_m(float breadth_m) {
    const float root = sqrtf(breadth_m), usual_m = cnb_min(10 * root, 100 * sqrtf(root));
    return cnb_max(cnb_min(usual_m, 0.2f * breadth_m), cnb_max(breadth_m / 45, 16));
}

/* One in each square of points, of some height from 0 up. */
static float lesser_peak(const recipe *plan, int32_t column, int32_t row) {
    const int32_t west = column & -CELLS_A_LESSER_PEAK, south = row & -CELLS_A_LESSER_PEAK;
    const uint64_t stream = cnb_draw(cnb_draw(~plan->stream, (uint64_t)west), (uint64_t)south);
    const cnb_vec top = {(float)west + 0.6f + 1.8f * cnb_draw_unit(stream, 0),
                         (float)south + 0.6f + 1.8f * cnb_draw_unit(stream, 1)};
    const cnb_vec away = cnb_scale(cnb_sub((cnb_vec){(float)column, (float)row}, top), 1 / LESSER_PEAK_CELLS);
    const float bump = cnb_max(1 - cnb_dot(away, away), 0), height = cnb_draw_unit(stream, 2);
    return cnb_length(top) < NEAREST_LESSER_PEAK_CELLS ? 0 : (0.1f + 0.5f * height * height) * bump * bump;
}

static float forced_value(const recipe *plan, int32_t column, int32_t row, float fractal) {
    const float squared = (float)(column * column + row * row), swell_cells = 0.3f * plan->breadth_cells;
    const float swell = 1 / (1 + squared / (swell_cells * swell_cells));
    const float bumpy = cnb_clamp(fractal, -1, 1), fade = cnb_clamp(5 * swell - 0.6f, 0, 1);
    const float usual = PLAIN * (1 + 0.3f * fade * bumpy) + SWELL * swell * (1 + 0.3f * bumpy);
    const float hill = 1 / (1 + squared * (1 - 0.5f * bumpy) / (DOWNTOWN_CELLS * DOWNTOWN_CELLS));
    return cnb_mix(cnb_mix(usual, 1, fade * lesser_peak(plan, column, row)), 1, hill * hill);
}

/* Holds square roots, so that roughness is in proportion to height. */
static cnb_field forced_field(const recipe *plan, const cnb_window *window) {
    const cnb_fractal fractal = {plan->fractal, 2 << EARLY_SUBDIVISIONS, 0.9f, (uint32_t)plan->stream};
    const cnb_field field = {*window, cnb_sample_fractal(plan->kernels, &fractal, window, plan->arena)};
    for (int32_t row = 0; field.values && row < (int32_t)window->rows; row++) {
        float *values = field.values + (size_t)row * window->stride;
        for (int32_t column = 0; column < (int32_t)window->columns; column++)
            values[column] = sqrtf(forced_value(plan, window->column + column, window->row + row, values[column]));
    }
    return field;
}

static cnb_field with_noise(const recipe *plan, const cnb_field *forced, const cnb_window *fine) {
    const cnb_field field = cnb_resampled(plan->kernels, forced, fine, plan->arena);
    const cnb_fractal fractal = {CNB_TERRAIN_NOISE, 2, 0.6f, (uint32_t)(plan->stream >> 32)};
    const float *noise = cnb_sample_fractal(plan->kernels, &fractal, fine, plan->arena);
    for (size_t i = 0; !plan->arena->failed && i < cnb_window_values(fine); i++)
        field.values[i] += 1.4f * ROUGHNESS * (1 - field.values[i] * field.values[i]) * noise[i];
    return field;
}

static cnb_field with_subdivisions(const recipe *plan, cnb_field field) {
    float amplitude = ROUGHNESS;
    for (uint64_t level = 0; level < LATE_SUBDIVISIONS; level++) {
        amplitude *= 0.6f;
        field = cnb_subdivided(plan->kernels, &field, plan->fractal, amplitude, (uint32_t)cnb_draw(plan->stream, level),
                               plan->arena);
    }
    return field;
}

/* The outermost points are plain, since the edge is repeated over the open country. */
static void store_levels(const cnb_field *field, const cnb_window *fine, uint8_t *levels) {
    const float *first = field->values + (size_t)(fine->row - field->at.row) * field->at.stride +
                         (size_t)(fine->column - field->at.column);
    const size_t columns = fine->columns;
    memset(levels, (int)((PLAIN + 0.1f * SWELL) * CNB_SKYLINE_TOP), columns * fine->rows);
    for (size_t row = 1; row + 1 < fine->rows; row++) {
        const float *roots = first + row * field->at.stride;
#pragma omp simd
        for (size_t column = 1; column < columns - 1; column++) {
            const int32_t level = (int32_t)(CNB_SKYLINE_TOP * roots[column] * roots[column] + 0.5f);
            levels[row * columns + column] = (uint8_t)(level < CNB_SKYLINE_TOP ? level : CNB_SKYLINE_TOP);
        }
    }
}

static cnb_window window_between(const int32_t least[2], const int32_t most[2], int32_t rings, int32_t divisions) {
    const uint32_t columns = (uint32_t)((most[0] - least[0] + 2 * rings) * divisions + 1);
    return (cnb_window){.column = (least[0] - rings) * divisions,
                        .row = (least[1] - rings) * divisions,
                        .columns = columns,
                        .rows = (uint32_t)((most[1] - least[1] + 2 * rings) * divisions + 1),
                        .stride = cnb_stride_for(columns),
                        .cell_m = {1 / (float)divisions, 1 / (float)divisions}};
}

static int32_t line_before(float cells) {
    return (int32_t)floorf(cnb_clamp(cells, -FARTHEST_CELLS, FARTHEST_CELLS));
}

static void describe_grid(cnb_tables *tables, const cnb_window *fine, int32_t cell_mm) {
    const cnb_world *world = &tables->world;
    world->skyline_west_mm[0] = world->downtown_x_mm[0] + fine->column * cell_mm;
    world->skyline_south_mm[0] = world->downtown_y_mm[0] + fine->row * cell_mm;
    world->skyline_cell_mm[0] = (uint32_t)cell_mm;
    world->skyline_columns[0] = (uint16_t)fine->columns;
    world->skyline_rows[0] = (uint16_t)fine->rows;
    tables->skyline.count = (size_t)fine->columns * fine->rows;
}

bool cnb_make_skyline(cnb_landscape *land, cnb_vec downtown, float breadth_m, cnb_box town, cnb_arena *scratch) {
    cnb_tables *tables = &land->tables;
    const int32_t cell_mm = cnb_nearest(1000 * downtown_radius_m(breadth_m) / (DOWNTOWN_CELLS * FINE_CELLS));
    const float per_m = 1000 / (float)(FINE_CELLS * cell_mm);
    tables->world.downtown_x_mm[0] = 1000 * cnb_nearest(downtown.x);
    tables->world.downtown_y_mm[0] = 1000 * cnb_nearest(downtown.y);
    tables->world.downtown_radius_mm[0] = (uint32_t)cnb_nearest(1000 * downtown_radius_m(breadth_m));
    tables->world.breadth_m[0] = (uint32_t)cnb_nearest(cnb_max(breadth_m, 1));

    town = cnb_box_joined(town, cnb_box_around(downtown, 2 * downtown_radius_m(breadth_m)));
    const cnb_box cells = cnb_box_grown(
        (cnb_box){cnb_scale(cnb_sub(town.least, downtown), per_m), cnb_scale(cnb_sub(town.most, downtown), per_m)},
        0.5f);
    const int32_t least[2] = {line_before(cells.least.x), line_before(cells.least.y)};
    const int32_t most[2] = {line_before(cells.most.x) + 1, line_before(cells.most.y) + 1};
    const bool is_level = land->params->skyline == CNB_SKYLINE_NONE;
    const cnb_window fine =
        is_level ? (cnb_window){.columns = 2, .rows = 2} : window_between(least, most, 0, FINE_CELLS);
    describe_grid(tables, &fine, cell_mm);
    tables->skyline.level = CNB_TAKE(&land->arena, uint8_t, tables->skyline.count);
    if (!tables->skyline.level)
        return false;
    if (is_level) {
        memset(tables->skyline.level, CNB_SKYLINE_TOP, tables->skyline.count);
        return true;
    }
    const recipe plan = {land->kernels, (cnb_terrain)land->params->skyline,
                         cnb_stream(land->params->seed, 0, CNB_FOR_SKYLINE), cnb_max(breadth_m * per_m, 1), scratch};
    const cnb_window coarse = window_between(least, most, LOST_RINGS, 1);
    const cnb_field forced = forced_field(&plan, &coarse);
    const cnb_field field =
        plan.fractal == CNB_TERRAIN_NOISE ? with_noise(&plan, &forced, &fine) : with_subdivisions(&plan, forced);
    if (!scratch->failed)
        store_levels(&field, &fine, tables->skyline.level);
    return !scratch->failed;
}

/* Reading a city's land and ground from its tables. */
#pragma once

#include <conurb/kernels.h>

#include <math.h>

typedef struct {
    double west, south, east, north;
} cnb_extent;

/* In metres: of the land, and of the junctions that roads reach. A city with no districts has the land's. */
cnb_extent cnb_land_extent(const cnb_tables *city);
cnb_extent cnb_city_extent(const cnb_tables *city);

/* Where the land table's points lie. */
cnb_window cnb_land_window(const cnb_world *world);
/* The row of the land table that is nearest to a point. */
size_t cnb_land_row_at(const cnb_world *world, double x_m, double y_m);

/* One district's ground. */
typedef struct {
    const uint16_t *steps;   /* or NULL if it is level */
    const int16_t *depth_cm; /* or NULL if it is far from water */
    int32_t column, row;
    uint32_t columns, rows;
    double cells_a_mm;
    cnb_height_code code;
    int32_t level_mm;
} cnb_ground_grid;

cnb_ground_grid cnb_district_ground(const cnb_tables *city, size_t district);

/* The square of a grid that holds a point. It is found from the centre, so every district that has it agrees. */
typedef struct {
    size_t first;
    double east, north;
} cnb_ground_square;

static inline size_t cnb_ground_line(double cells, int32_t first, uint32_t count, double *share) {
    const int64_t index = (int64_t)(cells + 0x1p31) - (1LL << 31) - first, last = (int64_t)count - 2;
    const int64_t kept = index < 0 ? 0 : index > last ? last : index;
    const double rest = cells - (double)(kept + first);
    *share = rest < 0 ? 0 : rest > 1 ? 1 : rest;
    return (size_t)kept;
}

static inline cnb_ground_square cnb_ground_square_at(const cnb_ground_grid *grid, int32_t x_mm, int32_t y_mm) {
    cnb_ground_square square;
    square.first = cnb_ground_line(x_mm * grid->cells_a_mm, grid->column, grid->columns, &square.east) +
                   cnb_ground_line(y_mm * grid->cells_a_mm, grid->row, grid->rows, &square.north) * grid->columns;
    return square;
}

static inline double cnb_bilinear(cnb_ground_square at, double south_west, double south_east, double north_west,
                                  double north_east) {
    const double south = south_west + (south_east - south_west) * at.east;
    return south + (north_west + (north_east - north_west) * at.east - south) * at.north;
}

static inline int32_t cnb_square_z_mm(const cnb_ground_grid *grid, cnb_ground_square at) {
    const uint16_t *south = grid->steps + at.first, *north = south + grid->columns;
    return (int32_t)lrint(cnb_bilinear(at, south[0], south[1], north[0], north[1]) * grid->code.step_mm +
                          grid->code.base_mm);
}

/* Of the ground, or of the water on it. */
static inline int32_t cnb_ground_z_mm(const cnb_ground_grid *grid, int32_t x_mm, int32_t y_mm) {
    return grid->steps ? cnb_square_z_mm(grid, cnb_ground_square_at(grid, x_mm, y_mm)) : grid->level_mm;
}

/* A district whose ground is all drier than this has no depths. */
#define CNB_DRY_M (-6.0f)

static inline float cnb_ground_depth_m(const cnb_ground_grid *grid, int32_t x_mm, int32_t y_mm) {
    if (!grid->depth_cm)
        return CNB_FAR_FROM_WATER_M;
    const cnb_ground_square at = cnb_ground_square_at(grid, x_mm, y_mm);
    const int16_t *south = grid->depth_cm + at.first, *north = south + grid->columns;
    return (float)(0.01 * cnb_bilinear(at, south[0], south[1], north[0], north[1]));
}

/* A city's land made ready for sampling. The tables must outlast it, and threads may share it. */
typedef struct cnb_land_view cnb_land_view;

bool cnb_land_view_create(const cnb_tables *city, const cnb_kernels *kernels, cnb_land_view **view, cnb_error *error);
void cnb_land_view_free(cnb_land_view *view);

/* Columns of cnb_window_values(window) each. */
typedef struct {
    float *z_m;      /* of the ground, or of the water on it */
    float *depth_m;  /* negative on dry land */
    float *slope[2]; /* the rise in a metre east, and north */
    float *moisture; /* from 0 to 1 */
    float *celsius;
} cnb_land_samples;

/* The land, with its rivers and lakes, at a window's points. Where the window is finer than the land's grid, it takes
 * the districts' own ground, so a city from a file must have had those districts checked. */
bool cnb_sample_land(const cnb_land_view *view, const cnb_window *window, const cnb_land_samples *samples,
                     cnb_error *error);

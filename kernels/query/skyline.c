#include <conurb/land.h>
#include <conurb/skyline.h>

cnb_downtown cnb_downtown_of(const cnb_tables *city) {
    const cnb_world *world = &city->world;
    return (cnb_downtown){0.001 * world->downtown_x_mm[0], 0.001 * world->downtown_y_mm[0],
                          0.001 * world->downtown_radius_mm[0]};
}

/* A file whose table does not fit its grid has a level field. */
cnb_skyline_grid cnb_skyline_grid_of(const cnb_tables *city) {
    static const uint8_t level[8] = {CNB_SKYLINE_TOP, CNB_SKYLINE_TOP, CNB_SKYLINE_TOP, CNB_SKYLINE_TOP};
    const cnb_world *world = &city->world;
    const uint32_t columns = world->skyline_columns[0], rows = world->skyline_rows[0];
    const double cell_mm = world->skyline_cell_mm[0];
    if (columns < 2 || rows < 2 || cell_mm == 0 || city->skyline.count != (size_t)columns * rows)
        return (cnb_skyline_grid){level, 2, 2};
    return (cnb_skyline_grid){
        city->skyline.level,
        columns,
        rows,
        {(float)(world->skyline_west_mm[0] / -cell_mm), (float)(world->skyline_south_mm[0] / -cell_mm)},
        (float)(1 / cell_mm)};
}

static size_t line_at(const cnb_skyline_grid *grid, int axis, double place_m, double *share) {
    const uint32_t count = axis ? grid->rows : grid->columns;
    const double cells = 1000 * place_m * grid->cells_a_mm + grid->origin_cells[axis];
    return cnb_ground_line(cells > 0 ? fmin(cells, count) : 0, 0, count, share);
}

float cnb_skyline_at(const cnb_tables *city, double x_m, double y_m) {
    const cnb_skyline_grid grid = cnb_skyline_grid_of(city);
    cnb_ground_square at;
    at.first = line_at(&grid, 0, x_m, &at.east) + line_at(&grid, 1, y_m, &at.north) * grid.columns;
    const uint8_t *south = grid.levels + at.first, *north = south + grid.columns;
    return (float)(cnb_bilinear(at, south[0], south[1], north[0], north[1]) / CNB_SKYLINE_TOP);
}

#include "mesh/ground_reader.h"

void cnb_read_climate(const cnb_tables *city, cnb_ground_point *point) {
    const cnb_world *world = &city->world;
    const size_t columns = world->land_columns[0];
    const double per_mm = 1.0 / world->land_cell_mm[0];
    cnb_ground_square at;
    at.first = cnb_ground_line((10.0 * point->at.x - world->west_mm[0]) * per_mm, 0, world->land_columns[0], &at.east) +
               cnb_ground_line((10.0 * point->at.y - world->south_mm[0]) * per_mm, 0, world->land_rows[0], &at.north) *
                   columns;
    const uint8_t *wet = city->land.moisture + at.first;
    const int16_t *warm = city->land.temperature_dc + at.first;
    point->moisture = (float)cnb_bilinear(at, wet[0], wet[1], wet[columns], wet[columns + 1]) / 255;
    point->celsius = 0.1f * (float)cnb_bilinear(at, warm[0], warm[1], warm[columns], warm[columns + 1]);
}

cnb_vec cnb_read_slope(const cnb_ground_reader *reader, cnb_point_cm at) {
    if (!reader->grid.steps)
        return (cnb_vec){0, 0};
    const int32_t reach = (int32_t)fmin(0.05 / reader->grid.cells_a_mm + 1, 1e4);
    const cnb_vec rise_mm = {(float)cnb_read_z_mm(reader, (cnb_point_cm){at.x + reach, at.y}) -
                                 (float)cnb_read_z_mm(reader, (cnb_point_cm){at.x - reach, at.y}),
                             (float)cnb_read_z_mm(reader, (cnb_point_cm){at.x, at.y + reach}) -
                                 (float)cnb_read_z_mm(reader, (cnb_point_cm){at.x, at.y - reach})};
    return cnb_scale(rise_mm, 0.05f / (float)reach);
}

cnb_ground_point cnb_read_ground(const cnb_ground_reader *reader, cnb_point_cm at) {
    const cnb_vec slope = cnb_read_slope(reader, at);
    cnb_ground_point point = {
        at,
        cnb_read_z_m(reader, at),
        cnb_ground_depth_m(&reader->grid, (int32_t)(10U * (uint32_t)at.x), (int32_t)(10U * (uint32_t)at.y)),
        {slope.x, slope.y}};
    cnb_read_climate(reader->city, &point);
    return point;
}

#include "support/trial_fields.h"

#include <math.h>

cnb_window random_window(trial *run, float cell_east_m, float cell_north_m) {
    cnb_window window = {0, 0, run->columns, run->rows, cnb_stride_for(run->columns), {0}, {cell_east_m, cell_north_m}};
    window.column = (int32_t)draw(run, -1.5 * run->columns - 20, 20);
    window.row = (int32_t)draw(run, -1.5 * run->rows - 20, 20);
    window.origin_m[0] = (float)draw(run, -300, 300);
    window.origin_m[1] = (float)draw(run, -300, 300);
    return window;
}

cnb_window window_within(trial *run, const cnb_window *window, uint32_t least_side) {
    cnb_window part = *window;
    part.column += (int32_t)draw(run, 0, window->columns - least_side + 1);
    part.row += (int32_t)draw(run, 0, window->rows - least_side + 1);
    part.columns = (uint32_t)draw(run, least_side, window->columns + 1);
    part.rows = (uint32_t)draw(run, least_side, window->rows + 1);
    part.stride = cnb_stride_for(part.columns);
    return part;
}

point window_point(const cnb_window *window, size_t column, size_t row) {
    return (point){window->origin_m[0] + ((double)column + window->column) * window->cell_m[0],
                   window->origin_m[1] + ((double)row + window->row) * window->cell_m[1]};
}

cnb_field output_field(const cnb_window *window) {
    const size_t bytes = cnb_window_values(window) * sizeof(float);
    return (cnb_field){*window, trial_bytes(bytes, bytes)};
}

cnb_field input_field(const cnb_window *window) {
    return (cnb_field){*window, trial_bytes(0, (cnb_window_values(window) + CNB_MAX_LANES) * sizeof(float))};
}

cnb_field random_field(trial *run, const cnb_window *window, double least, double most) {
    const cnb_field field = input_field(window);
    for (size_t i = 0; i < cnb_window_values(window); i++)
        field.values[i] = (float)draw(run, least, most);
    return field;
}

/* NULL if the window of `field` lacks that point of `window`. */
static const float *same_point(const cnb_field *field, const cnb_window *window, size_t column, size_t row) {
    const int64_t east = (int64_t)column + window->column - field->at.column;
    const int64_t north = (int64_t)row + window->row - field->at.row;
    const bool inside = east >= 0 && east < field->at.columns && north >= 0 && north < field->at.rows;
    return inside ? field->values + (size_t)north * field->at.stride + east : NULL;
}

cnb_field field_part(const cnb_field *field, const cnb_window *window) {
    const cnb_field part = input_field(window);
    for (size_t i = 0; i < cnb_window_values(window); i++) {
        const float *value = same_point(field, window, i % window->stride, i / window->stride);
        part.values[i] = value ? *value : 0;
    }
    return part;
}

float *random_column(trial *run, double least, double most) {
    float *values = column(run, sizeof *values);
    for (size_t i = 0; i < run->count; i++)
        values[i] = (float)draw(run, least, most);
    return values;
}

float *column_copy(const trial *run, const float *values) {
    return memcpy(column(run, sizeof *values), values, run->count * sizeof *values);
}

static size_t nearest_index(int64_t index, uint32_t count) {
    return (size_t)(index < 0 ? 0 : index < count ? index : count - 1);
}

double field_value(const cnb_field *field, int64_t column, int64_t row) {
    return field
        ->values[nearest_index(row, field->at.rows) * field->at.stride + nearest_index(column, field->at.columns)];
}

static double convolve(const cnb_field *field, point at, double (*weight)(double cells_away)) {
    const point first = window_point(&field->at, 0, 0);
    const double x = (at.x - first.x) / field->at.cell_m[0], y = (at.y - first.y) / field->at.cell_m[1];
    const int64_t west = (int64_t)floor(x) - 1, south = (int64_t)floor(y) - 1;
    double sum = 0;
    for (int64_t row = south; row < south + 4; row++)
        for (int64_t column = west; column < west + 4; column++)
            sum += field_value(field, column, row) * weight(fabs(x - (double)column)) * weight(fabs(y - (double)row));
    return sum;
}

static double tent(double d) {
    return d < 1 ? 1 - d : 0;
}

static double cubic(double d) {
    return d < 1 ? (1.5 * d - 2.5) * d * d + 1 : ((2.5 - 0.5 * d) * d - 4) * d + 2;
}

double bilinear_value(const cnb_field *field, point at) {
    return convolve(field, at, tent);
}

double catmull_rom_value(const cnb_field *field, point at) {
    return convolve(field, at, cubic);
}

void expect_agreement(const cnb_field *a, const cnb_field *b) {
    size_t shared = 0;
    for (size_t row = 0; row < b->at.rows; row++) {
        for (size_t column = 0; column < b->at.columns; column++) {
            const float *value = same_point(a, &b->at, column, row);
            if (value)
                assert_memory_equal(value, b->values + row * b->at.stride + column, sizeof *value);
            shared += value != NULL;
        }
    }
    assert_true(shared > 0);
}

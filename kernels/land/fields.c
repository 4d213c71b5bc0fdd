#include "land/fields.h"

#include <string.h>

cnb_index_range cnb_window_range(const cnb_window *window, int axis, float least_m, float most_m) {
    const float start_m = cnb_window_place(window, axis, 0), per_m = 1 / window->cell_m[axis];
    const float count = (float)(axis ? window->rows : window->columns);
    return (cnb_index_range){(size_t)cnb_clamp((least_m - start_m) * per_m, 0, count),
                             (size_t)cnb_clamp((most_m - start_m) * per_m + 2, 0, count)};
}

cnb_window cnb_window_over(cnb_box box, uint32_t cells) {
    const cnb_vec size = cnb_box_size(box);
    const float cell_m = cnb_max(size.x, size.y) / (float)cells;
    const uint32_t columns = (uint32_t)cnb_max(size.x / cell_m + 1.99f, 3),
                   rows = (uint32_t)cnb_max(size.y / cell_m + 1.99f, 3);
    return (cnb_window){0, 0, columns, rows, cnb_stride_for(columns), {box.least.x, box.least.y}, {cell_m, cell_m}};
}

cnb_window cnb_window_band(const cnb_window *window, size_t first, size_t rows) {
    cnb_window band = *window;
    band.row += (int32_t)first;
    band.rows = (uint32_t)(window->rows - first < rows ? window->rows - first : rows);
    return band;
}

cnb_window cnb_window_under(const cnb_window *window, float cell_m) {
    const cnb_box box = cnb_window_box(window);
    const int32_t column = (int32_t)floorf(box.least.x * (1 / cell_m)) - 1,
                  row = (int32_t)floorf(box.least.y * (1 / cell_m)) - 1;
    const uint32_t columns = (uint32_t)((int32_t)floorf(box.most.x * (1 / cell_m)) + 3 - column);
    const uint32_t rows = (uint32_t)((int32_t)floorf(box.most.y * (1 / cell_m)) + 3 - row);
    return (cnb_window){column, row, columns, rows, cnb_stride_for(columns), {0, 0}, {cell_m, cell_m}};
}

float *cnb_take_values(cnb_arena *arena, const cnb_window *window) {
    return CNB_TAKE(arena, float, cnb_window_values(window) + CNB_MAX_LANES);
}

cnb_field cnb_take_field(cnb_arena *arena, const cnb_window *window) {
    return (cnb_field){*window, cnb_take_values(arena, window)};
}

cnb_field cnb_resampled(const cnb_kernels *kernels, const cnb_field *from, const cnb_window *to, cnb_arena *arena) {
    const cnb_field field = cnb_take_field(arena, to);
    if (field.values)
        kernels->resample(from, to, field.values);
    return field;
}

cnb_window cnb_window_transposed(const cnb_window *window) {
    return (cnb_window){window->row,
                        window->column,
                        window->rows,
                        window->columns,
                        cnb_stride_for(window->rows),
                        {window->origin_m[1], window->origin_m[0]},
                        {window->cell_m[1], window->cell_m[0]}};
}

void cnb_transpose(const cnb_field *from, const cnb_field *to) {
    for (size_t row = 0; row < to->at.rows; row++) {
        float *out = to->values + row * to->at.stride;
        for (size_t column = 0; column < to->at.columns; column++)
            out[column] = from->values[column * from->at.stride + row];
        memset(out + to->at.columns, 0, (to->at.stride - to->at.columns) * sizeof *out);
    }
}

bool cnb_blur(const cnb_kernels *kernels, const cnb_field *field, float reach_m, cnb_arena *arena) {
    const cnb_window turned_at = cnb_window_transposed(&field->at);
    const cnb_field turned = cnb_take_field(arena, &turned_at);
    if (!turned.values)
        return false;
    /* Twice each way, which is near enough to a Gaussian. */
    const float cells = 0.5f * reach_m / field->at.cell_m[0], share = cells / (1 + cells);
    for (int pass = 0; pass < 2; pass++)
        kernels->blur_columns(field, share);
    cnb_transpose(field, &turned);
    for (int pass = 0; pass < 2; pass++)
        kernels->blur_columns(&turned, share);
    cnb_transpose(&turned, field);
    return true;
}

/* In lanes, so that compilers can use vectors. */
void cnb_field_range(const cnb_field *field, float *least, float *most) {
    float low[CNB_MAX_LANES], high[CNB_MAX_LANES];
    for (size_t lane = 0; lane < CNB_MAX_LANES; lane++)
        low[lane] = high[lane] = field->values[0];
    for (size_t row = 0; row < field->at.rows; row++) {
        for (size_t column = 0; column < field->at.columns; column += CNB_MAX_LANES) {
            const float *values = field->values + row * field->at.stride + column;
            const size_t lanes =
                field->at.columns - column < CNB_MAX_LANES ? field->at.columns - column : CNB_MAX_LANES;
            for (size_t lane = 0; lane < lanes; lane++) {
                low[lane] = cnb_min(values[lane], low[lane]);
                high[lane] = cnb_max(values[lane], high[lane]);
            }
        }
    }
    *least = *most = field->values[0];
    for (size_t lane = 0; lane < CNB_MAX_LANES; lane++) {
        *least = cnb_min(low[lane], *least);
        *most = cnb_max(high[lane], *most);
    }
}

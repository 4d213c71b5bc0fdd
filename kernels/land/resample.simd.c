#include "land/lattice.h"

/* For each of a span of points: the source's point before it, and the weights of that one's three neighbours. */
typedef struct {
    _Alignas(64) float index[SPAN];
    float before[SPAN], after[SPAN], beyond[SPAN];
} taps;

static inline vfloat source_place(const cnb_window *from, int axis, vfloat place_m) {
    return (place_m - from->origin_m[axis]) * (1 / from->cell_m[axis]);
}

static inline void find_taps(const cnb_window *from, const cnb_window *to, int axis, size_t first, size_t count,
                             taps *found) {
    for (size_t i = 0; i < count; i += CNB_LANES) {
        const vfloat along = source_place(from, axis, window_places(to, axis, first + i));
        const vfloat cell = vfloat_floor(along), t = along - cell, rest = 1.0f - t;
        vfloat_store(found->index + i, cell - (float)(axis ? from->row : from->column));
        vfloat_store(found->before + i, -0.5f * t * rest * rest);
        vfloat_store(found->after + i, t * (0.5f + t * (2.0f - 1.5f * t)));
        vfloat_store(found->beyond + i, -0.5f * t * t * rest);
    }
}

static inline vfloat fetch(const float *row, vfloat index, uint32_t count) {
    return vfloat_gather(row, (vuint)vint_truncate(vfloat_clamp(index, 0, (float)(count - 1))));
}

/* As differences, so that what is level stays exactly level. */
static inline void resample_row(const cnb_field *from, int32_t row, const taps *across, size_t count, float *out) {
    const int32_t last = (int32_t)from->at.rows - 1;
    const float *line = from->values + (size_t)(row < 0 ? 0 : row > last ? last : row) * from->at.stride;
    const uint32_t columns = from->at.columns;
    for (size_t i = 0; i < count; i += CNB_LANES) {
        const vfloat index = vfloat_load(across->index + i), own = fetch(line, index, columns);
        vfloat_store(out + i, own + ((fetch(line, index - 1.0f, columns) - own) * vfloat_load(across->before + i) +
                                     (fetch(line, index + 1.0f, columns) - own) * vfloat_load(across->after + i) +
                                     (fetch(line, index + 2.0f, columns) - own) * vfloat_load(across->beyond + i)));
    }
}

static void resample_span(const cnb_field *from, const cnb_window *to, size_t column, size_t row, float *values) {
    const size_t columns = span_from(column, to->stride), rows = span_from(row, to->rows);
    taps across, up;
    _Alignas(64) float lines[4][SPAN];
    int32_t next = INT32_MIN; /* of the source's rows, the first that has not been resampled */
    find_taps(&from->at, to, 0, column, columns, &across);
    find_taps(&from->at, to, 1, row, rows, &up);
    for (size_t r = 0; r < rows; r++) {
        const int32_t index = (int32_t)up.index[r];
        for (next = next > index - 1 ? next : index - 1; next <= index + 2; next++)
            resample_row(from, next, &across, columns, lines[next & 3]);
        float *out = values + (row + r) * to->stride + column;
        for (size_t i = 0; i < columns; i += CNB_LANES) {
            const vfloat own = vfloat_load(lines[index & 3] + i);
            vfloat_store(out + i, own + ((vfloat_load(lines[(index - 1) & 3] + i) - own) * up.before[r] +
                                         (vfloat_load(lines[(index + 1) & 3] + i) - own) * up.after[r] +
                                         (vfloat_load(lines[(index + 2) & 3] + i) - own) * up.beyond[r]));
        }
    }
}

void CNB_KERNEL(resample)(const cnb_field *from, const cnb_window *to, float *values) {
    const cnb_field source = *from;
    const cnb_window target = *to;
    for (size_t row = 0; row < target.rows; row += SPAN)
        for (size_t column = 0; column < target.stride; column += SPAN)
            resample_span(&source, &target, column, row, values);
}

/* The share is taken on the whole lattice, since moving a place to the window's corner would round it. */
static inline vuint find_cell(vfloat place, int32_t first, uint32_t count, vfloat *share) {
    const vfloat cell = vfloat_floor(vfloat_clamp(place, (float)first, (float)(first + (int32_t)count - 2)));
    *share = vfloat_clamp(place - cell, 0, 1);
    return (vuint)(vint_truncate(cell) - first);
}

void CNB_KERNEL(probe_field)(const cnb_field *from, size_t count, const float *x, const float *y, float *values) {
    const cnb_window at = from->at;
    const float *south = from->values, *north = south + at.stride;
    for (size_t i = 0; i < count; i += CNB_LANES) {
        vfloat across, up;
        const vuint column = find_cell(source_place(&at, 0, vfloat_load(x + i)), at.column, at.columns, &across);
        const vuint row = find_cell(source_place(&at, 1, vfloat_load(y + i)), at.row, at.rows, &up);
        const vuint first = row * (uint32_t)at.stride + column;
        vfloat_store(values + i,
                     vfloat_mix(vfloat_mix(vfloat_gather(south, first), vfloat_gather(south + 1, first), across),
                                vfloat_mix(vfloat_gather(north, first), vfloat_gather(north + 1, first), across), up));
    }
}

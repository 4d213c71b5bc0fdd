#include "land/lattice.h"

#define SHORTEST_RUN 2.0f

/* For each of a span of points: the source's point before it, and the weights of that one's three neighbours. */
typedef struct {
    _Alignas(64) float index[SPAN + CNB_MAX_LANES];
    float before[SPAN + CNB_MAX_LANES], after[SPAN + CNB_MAX_LANES], beyond[SPAN + CNB_MAX_LANES];
    size_t run_count; /* of points with the same index; or 0 if they are too short to be worth it */
    uint8_t run_ends[SPAN];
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

static inline void find_runs(const cnb_window *from, const cnb_window *to, size_t count, taps *across) {
    across->run_count = 0;
    if (from->cell_m[0] < SHORTEST_RUN * to->cell_m[0])
        return;
    across->index[count] = INFINITY;
    size_t runs = 0;
    for (size_t i = 0; i < count; i += CNB_LANES) {
        const vfloat next = vfloat_load(across->index + i + 1);
        for (uint32_t ends = vmask_bits(vfloat_less(vfloat_load(across->index + i), next)); ends; ends &= ends - 1)
            across->run_ends[runs++] = (uint8_t)(i + 1 + (size_t)__builtin_ctz(ends));
    }
    across->run_count = runs;
    vfloat_store(across->before + count, vfloat_splat(0));
    vfloat_store(across->after + count, vfloat_splat(0));
    vfloat_store(across->beyond + count, vfloat_splat(0));
}

static inline vfloat fetch(const float *row, vfloat index, uint32_t count) {
    return vfloat_gather(row, (vuint)vint_truncate(vfloat_clamp(index, 0, (float)(count - 1))));
}

static inline size_t within(int32_t index, uint32_t count) {
    return index < 0 ? 0 : (uint32_t)index < count ? (size_t)index : count - 1;
}

/* As differences, so that what is level stays exactly level. */
static inline vfloat weigh(const taps *across, size_t i, const vfloat near[4]) {
    return near[1] + ((near[0] - near[1]) * vfloat_load(across->before + i) +
                      (near[2] - near[1]) * vfloat_load(across->after + i) +
                      (near[3] - near[1]) * vfloat_load(across->beyond + i));
}

/* A run needs no gathering. What it writes past its end, the next writes over. */
static inline void resample_row(const cnb_field *from, int32_t row, const taps *across, size_t count, float *out) {
    const float *line = from->values + within(row, from->at.rows) * from->at.stride;
    const uint32_t columns = from->at.columns;
    vfloat near[4];
    for (size_t run = 0, first = 0; run < across->run_count; first = across->run_ends[run++]) {
        for (int32_t tap = 0; tap < 4; tap++)
            near[tap] = vfloat_splat(line[within((int32_t)across->index[first] + tap - 1, columns)]);
        for (size_t i = first; i < across->run_ends[run]; i += CNB_LANES)
            vfloat_store(out + i, weigh(across, i, near));
    }
    for (size_t i = 0; across->run_count == 0 && i < count; i += CNB_LANES) {
        for (int32_t tap = 0; tap < 4; tap++)
            near[tap] = fetch(line, vfloat_load(across->index + i) + (float)(tap - 1), columns);
        vfloat_store(out + i, weigh(across, i, near));
    }
}

static void resample_span(const cnb_field *from, const cnb_window *to, size_t column, size_t row, float *values) {
    const size_t columns = span_from(column, to->stride), rows = span_from(row, to->rows);
    taps across, up;
    _Alignas(64) float lines[4][SPAN + CNB_MAX_LANES];
    int32_t next = INT32_MIN; /* of the source's rows, the first that has not been resampled */
    find_taps(&from->at, to, 0, column, columns, &across);
    find_runs(&from->at, to, columns, &across);
    find_taps(&from->at, to, 1, row, rows, &up);
    const size_t stride = to->stride;
    for (size_t first = 0, end = 1; first < rows; first = end++) {
        const int32_t index = (int32_t)up.index[first];
        while (end < rows && up.index[end] == up.index[first])
            end++;
        for (next = next > index - 1 ? next : index - 1; next <= index + 2; next++)
            resample_row(from, next, &across, columns, lines[next & 3]);
        for (size_t i = 0; i < columns; i += CNB_LANES) {
            const vfloat own = vfloat_load(lines[index & 3] + i),
                         before = vfloat_load(lines[(index - 1) & 3] + i) - own;
            const vfloat after = vfloat_load(lines[(index + 1) & 3] + i) - own,
                         beyond = vfloat_load(lines[(index + 2) & 3] + i) - own;
            float *out = values + (row + first) * stride + column + i;
            for (size_t r = first; r < end; r++, out += stride)
                vfloat_store(out, own + (before * up.before[r] + after * up.after[r] + beyond * up.beyond[r]));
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

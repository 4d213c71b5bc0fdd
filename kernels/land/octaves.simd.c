/* Noise on a grid is separable: a row of the noise's lattice is worked out once for all the columns, and each row of
 * points is then four weights times two such rows. */
#include "land/lattice.h"

#define LACUNARITY 2.03f

typedef struct {
    _Alignas(64) uint32_t cell[SPAN];
    float share[SPAN], eased[SPAN];
} axis_places;

/* The noise along one row of its lattice, and its slope northward. */
typedef struct {
    _Alignas(64) float value[SPAN];
    float slope[SPAN];
} lattice_row;

typedef struct {
    float per_m, amplitude;
    uint32_t seed;
} octave;

static inline void place_axis(const cnb_window *window, int axis, size_t first, size_t count, octave wave,
                              axis_places *places) {
    const float shift = (float)(wave.seed >> (8 * axis) & 0xff) / 256;
    for (size_t i = 0; i < count; i += CNB_LANES) {
        const vfloat along = window_places(window, axis, first + i) * wave.per_m + shift;
        const vfloat cell = vfloat_floor(along), t = along - cell;
        vuint_store(places->cell + i, (vuint)vint_truncate(cell));
        vfloat_store(places->share + i, t);
        vfloat_store(places->eased + i, t * t * t * (t * (t * 6.0f - 15.0f) + 10.0f));
    }
}

static inline void cross_row(const axis_places *across, size_t count, uint32_t row, octave wave, lattice_row *out) {
    for (size_t i = 0; i < count; i += CNB_LANES) {
        const vuint cell = vuint_load(across->cell + i);
        const vuint west = hash_point(cell, row, wave.seed), east = hash_point(cell + 1, row, wave.seed);
        const vfloat t = vfloat_load(across->share + i), eased = vfloat_load(across->eased + i);
        const vfloat from = 0.4f * vfloat_signed(west, 22) + vfloat_signed(west, 12) * t;
        const vfloat to = 0.4f * vfloat_signed(east, 22) + vfloat_signed(east, 12) * (t - 1.0f);
        vfloat_store(out->value + i, vfloat_mix(from, to, eased));
        vfloat_store(out->slope + i, vfloat_mix(vfloat_signed(west, 2), vfloat_signed(east, 2), eased));
    }
}

static inline void add_octave(const cnb_window *window, size_t column, size_t row, octave wave, bool is_first,
                              float *sum) {
    const size_t columns = span_from(column, window->stride), rows = span_from(row, window->rows);
    axis_places across, up;
    lattice_row lines[2];
    place_axis(window, 0, column, columns, wave, &across);
    place_axis(window, 1, row, rows, wave, &up);
    for (size_t r = 0; r < rows; r++) {
        const uint32_t cell = up.cell[r], moved = r ? cell - up.cell[r - 1] : 2;
        lattice_row *south = &lines[cell & 1], *north = &lines[~cell & 1];
        if (moved > 1)
            cross_row(&across, columns, cell, wave, south);
        if (moved > 0)
            cross_row(&across, columns, cell + 1, wave, north);

        const float of_north = wave.amplitude * up.eased[r], of_south = wave.amplitude - of_north;
        const float south_run = of_south * up.share[r], north_run = of_north * (up.share[r] - 1);
        float *out = sum + (row + r) * window->stride + column;
        for (size_t i = 0; i < columns; i += CNB_LANES) {
            const vfloat noise =
                (vfloat_load(south->value + i) * of_south + vfloat_load(south->slope + i) * south_run) +
                (vfloat_load(north->value + i) * of_north + vfloat_load(north->slope + i) * north_run);
            vfloat_store(out + i, is_first ? noise : vfloat_load(out + i) + noise);
        }
    }
}

void CNB_KERNEL(sum_octaves)(const cnb_window *window, const cnb_octaves *octaves, float *sum) {
    const cnb_window at = *window;
    for (size_t row = 0; row < at.rows; row += SPAN) {
        for (size_t column = 0; column < at.stride; column += SPAN) {
            octave wave = {1 / octaves->size_m, octaves->amplitude, octaves->seed};
            add_octave(&at, column, row, wave, true, sum);
            for (uint32_t i = 1; i < octaves->count; i++) {
                wave = (octave){wave.per_m * LACUNARITY, wave.amplitude * octaves->gain,
                                wave.seed * 0x2c9277b5U + 0xac564b05U};
                add_octave(&at, column, row, wave, false, sum);
            }
        }
    }
}

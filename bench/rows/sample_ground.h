/* The grid and the noise that the rows about land share, so that their rates can be compared. */
#pragma once

#include "rows/bench.h"

#include <conurb/land_kernels.h>

/* A whole number of vectors, so that every point computed is counted. */
enum { CNB_SAMPLE_SIDE = 80, CNB_SAMPLE_POINTS = CNB_SAMPLE_SIDE * CNB_SAMPLE_SIDE };

static const cnb_window cnb_sample_window = {.column = -CNB_SAMPLE_SIDE / 2,
                                             .row = -CNB_SAMPLE_SIDE / 2,
                                             .columns = CNB_SAMPLE_SIDE,
                                             .rows = CNB_SAMPLE_SIDE,
                                             .stride = CNB_SAMPLE_SIDE,
                                             .cell_m = {16, 16}};

/* The default hills, down to the finest octave that the grid can hold. */
static const cnb_octaves cnb_sample_octaves = {.size_m = 450, .amplitude = 1, .gain = 0.4f, .count = 5, .seed = 1};

/* Where a column (on axis 0) or a row lies. */
static inline float cnb_sample_place(int axis, size_t index) {
    return ((float)index + (float)(axis ? cnb_sample_window.row : cnb_sample_window.column)) *
           cnb_sample_window.cell_m[axis];
}

/* The rate in points, and the grid and noise as work. */
static inline void cnb_bench_count_ground(cnb_bench *bench) {
    cnb_bench_note(bench, "items_per_second", CNB_SAMPLE_POINTS / cnb_bench_seconds(bench));
    cnb_bench_add_work(bench, &cnb_sample_window, sizeof cnb_sample_window);
    cnb_bench_add_work(bench, &cnb_sample_octaves, sizeof cnb_sample_octaves);
}

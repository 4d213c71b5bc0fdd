#include "patch.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

static int64_t choose_step(const cnb_sheet *sheet, const cnb_lattice *lattice, int axis) {
    const double spacing_m =
        sheet->layout.placed_by ? fmin(lattice->cell_m[0], lattice->cell_m[1]) : lattice->cell_m[axis];
    const double cells = spacing_m / sheet->layout.cell_m[axis] + CNB_CELL_TOLERANCE;
    int64_t step = (int64_t)fmax(1, fmin(cells, (double)sheet->facts.size[axis] / 2));
    while (axis == 0 && sheet->facts.period % step != 0)
        step--;
    return step;
}

/* In blocks. */
static cnb_box box_under(const cnb_sheet *sheet, const cnb_lattice *lattice, const int64_t step[2]) {
    cnb_box box;
    if (!sheet->layout.placed_by) {
        for (int axis = 0; axis < 2; axis++) {
            const bool is_reversed = axis == 1 && !sheet->layout.is_south_up;
            box.low[axis] =
                (double)(is_reversed ? 1 - lattice->first[axis] - lattice->count[axis] : lattice->first[axis]);
            box.high[axis] = box.low[axis] + (double)lattice->count[axis];
        }
        return box;
    }
    cnb_probes probes;
    box = cnb_lattice_box(lattice);
    cnb_probe(sheet, &box, CNB_IN_SCENE, CNB_IN_CELLS, &probes);
    box = cnb_probes_bounds(&probes);
    for (int axis = 0; axis < 2; axis++) {
        box.low[axis] /= (double)step[axis];
        box.high[axis] /= (double)step[axis];
    }
    return box;
}

cnb_raster_part cnb_cells_under(const cnb_sheet *sheet, const cnb_lattice *lattice, int64_t margin) {
    cnb_raster_part window = {.step = {choose_step(sheet, lattice, 0), choose_step(sheet, lattice, 1)}};
    const cnb_box box = box_under(sheet, lattice, window.step);
    for (int axis = 0; axis < 2; axis++) {
        const bool wraps = axis == 0 && sheet->facts.period;
        const int64_t blocks = (wraps ? sheet->facts.period : sheet->facts.size[axis]) / window.step[axis];
        const double lowest = wraps ? floor((box.low[0] + box.high[0] - (double)blocks) / 2) : 0;
        const double first = fmax(floor(box.low[axis]) - (double)margin, lowest);
        const double end = fmin(ceil(box.high[axis]) + (double)margin, lowest + (double)blocks);
        if (end > first) {
            window.first[axis] = (int64_t)first;
            window.count[axis] = (int64_t)(end - first);
        }
    }
    return window;
}

size_t cnb_part_cells(const cnb_raster_part *window) {
    return (size_t)window->count[0] * (size_t)window->count[1];
}

bool cnb_patch_read(const cnb_sheet *sheet, const cnb_raster_part *window, int samples, cnb_patch *patch,
                    cnb_error *error) {
    *patch = (cnb_patch){*window};
    if (cnb_part_cells(window) == 0)
        return true;
    patch->values = cnb_new_cells(window->count);
    if (!patch->values)
        return CNB_OUT_OF_MEMORY(error, "its cells");
    return cnb_sheet_read(sheet, window, samples, patch->values, error);
}

static void copy_blocks(const cnb_sheet *sheet, const cnb_patch *patch, const cnb_lattice *lattice, float *values) {
    const cnb_raster_part *window = &patch->window;
    for (int64_t row = 0; row < lattice->count[1]; row++) {
        const int64_t index = lattice->first[1] + row, block_row = sheet->layout.is_south_up ? index : -index;
        const int64_t start = (block_row - window->first[1]) * window->count[0] + lattice->first[0] - window->first[0];
        memcpy(values + row * lattice->count[0], patch->values + start, (size_t)lattice->count[0] * sizeof *values);
    }
}

float *cnb_patch_resample(const cnb_sheet *sheet, const cnb_patch *patch, const cnb_lattice *lattice,
                          cnb_resampling resampling, int threads, cnb_error *error) {
    float *values = cnb_new_cells(lattice->count);
    if (!values) {
        (void)CNB_OUT_OF_MEMORY(error, "its cells");
        return NULL;
    }
    const cnb_gdal_raster *placed_by = sheet->layout.placed_by;
    if (!placed_by && patch->values) {
        copy_blocks(sheet, patch, lattice, values);
        return values;
    }
    const size_t count = cnb_lattice_size(lattice);
#pragma omp parallel for num_threads(threads) if (count > 1 << 20)
    for (size_t i = 0; i < count; i++)
        values[i] = NAN;
    if (!patch->values ||
        sheet->gdal->warp(placed_by, &patch->window, patch->values, lattice, resampling, threads, values, error))
        return values;
    free(values);
    return NULL;
}

float *cnb_sample_sheet(const cnb_sheet *sheet, const cnb_lattice *lattice, int samples, cnb_resampling resampling,
                        int threads, cnb_error *error) {
    enum { KERNEL_MARGIN = 3 };
    const cnb_raster_part window = cnb_cells_under(sheet, lattice, KERNEL_MARGIN);
    cnb_patch patch;
    float *values = cnb_patch_read(sheet, &window, samples, &patch, error)
                        ? cnb_patch_resample(sheet, &patch, lattice, resampling, threads, error)
                        : NULL;
    free(patch.values);
    return values;
}

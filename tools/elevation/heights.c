/* Voids are filled before resampling, which would otherwise widen them and round their rims. */
#include "ground.h"
#include "voids.h"

#include <math.h>
#include <stdlib.h>

enum { FIRST_MARGIN = 16, LAST_MARGIN = 4096 };

static bool fail_all_void(cnb_error *error) {
    return CNB_FAIL(error, CNB_BAD_INPUT,
                    "it has only voids around the centre; if it has heights elsewhere, go there with --origin or "
                    "--elevation-centre");
}

/* Looks further out while all that it sees is one void. */
static bool read_some_heights(const cnb_sheet *sheet, const cnb_lattice *lattice, cnb_patch *patch, cnb_error *error) {
    for (int64_t margin = FIRST_MARGIN; margin <= LAST_MARGIN; margin *= 4) {
        const cnb_raster_part window = cnb_cells_under(sheet, lattice, margin);
        if (cnb_part_cells(&window) == cnb_part_cells(&patch->window))
            break;
        free(patch->values);
        if (!cnb_patch_read(sheet, &window, CNB_FULL_SAMPLES, patch, error))
            return false;
        if (!cnb_is_all_void(patch->values, cnb_part_cells(&window)))
            return true;
    }
    return fail_all_void(error);
}

static bool has_sea(const float *z_m, size_t count, double sea_level_m) {
    for (size_t i = 0; i < count; i++)
        if (z_m[i] <= sea_level_m)
            return true;
    return false;
}

/* A cubic overshoots beside steep ground, which would raise islets in a level sea and dig ponds in a low shore. */
static bool keep_shoreline(const cnb_real_ground *ground, const cnb_patch *patch, const cnb_lattice *lattice,
                           float *z_m, cnb_error *error) {
    const size_t count = cnb_lattice_size(lattice);
    const double sea_level_m = ground->sea_level_m;
    if (!has_sea(z_m, count, sea_level_m) && !has_sea(patch->values, cnb_part_cells(&patch->window), sea_level_m))
        return true;
    float *linear_m = cnb_patch_resample(&ground->heights, patch, lattice, CNB_BILINEAR, ground->threads, error);
    if (!linear_m)
        return false;
    for (size_t i = 0; i < count; i++)
        z_m[i] = z_m[i] <= sea_level_m || linear_m[i] <= sea_level_m ? linear_m[i] : z_m[i];
    free(linear_m);
    return true;
}

/* What lies off a turned footprint only continues its edge. One sliver runs past land and sea alike, so treating it
 * as a void that touches land would wall the sea in. */
static bool finish_warp(const cnb_real_ground *ground, const cnb_patch *patch, const cnb_lattice *lattice,
                        cnb_resampling resampling, float *z_m, cnb_error *error) {
    if (cnb_is_all_void(z_m, cnb_lattice_size(lattice)))
        return fail_all_void(error);
    return (resampling != CNB_CUBIC || keep_shoreline(ground, patch, lattice, z_m, error)) &&
           cnb_fill_voids(z_m, lattice->count, ground->sea_level_m, CNB_LAND_IF_NEAREST, ground->threads, error);
}

float *cnb_sample_heights(const cnb_real_ground *ground, const cnb_lattice *lattice, cnb_error *error) {
    const cnb_sheet *sheet = &ground->heights;
    const bool shrinks = lattice->cell_m[0] > 1.01 * fmax(sheet->layout.cell_m[0], sheet->layout.cell_m[1]);
    const cnb_resampling resampling = shrinks ? CNB_AVERAGE : CNB_CUBIC;
    cnb_patch patch = {0};
    float *z_m = NULL;
    if (read_some_heights(sheet, lattice, &patch, error) &&
        cnb_fill_voids(patch.values, patch.window.count, ground->sea_level_m, CNB_LAND_IF_TOUCHING, ground->threads,
                       error))
        z_m = cnb_patch_resample(sheet, &patch, lattice, resampling, ground->threads, error);
    if (z_m && sheet->layout.placed_by && !finish_warp(ground, &patch, lattice, resampling, z_m, error)) {
        free(z_m);
        z_m = NULL;
    }
    free(patch.values);
    if (!z_m)
        cnb_error_locate(error, "%s", sheet->path);
    return z_m;
}

#include <conurb/elevation.h>

#include "ground.h"

#include <math.h>
#include <stdlib.h>

static void forget_grid(cnb_real_ground *ground) {
    free(ground->z_m);
    free(ground->wet);
    ground->z_m = NULL;
    ground->wet = NULL;
}

static bool load_grid(cnb_real_ground *ground, const cnb_lattice *lattice, cnb_error *error) {
    forget_grid(ground);
    ground->cached = *lattice;
    if (ground->water.path[0]) {
        ground->wet = calloc(cnb_lattice_size(lattice), 1);
        if (!ground->wet)
            return CNB_OUT_OF_MEMORY(error, "the water");
        if (!cnb_mark_water(ground, lattice, CNB_FULL_SAMPLES, ground->wet, error))
            return false;
    }
    ground->z_m = cnb_sample_heights(ground, lattice, error);
    return ground->z_m != NULL;
}

static bool read_ground(void *context, const double reach_m[2], cnb_height_grid *grid, cnb_error *error) {
    cnb_real_ground *ground = context;
    const bool is_unbounded = isinf(reach_m[0]) || isinf(reach_m[1]);
    const cnb_lattice lattice =
        is_unbounded ? cnb_lattice_that_fits(&ground->whole, reach_m) : cnb_lattice_within(&ground->whole, reach_m);
    if (!cnb_lattice_fits(&lattice))
        return CNB_FAIL(error, CNB_BAD_INPUT,
                        "%s: %.0f by %.0f km of ground in cells of %g m is more than %d million cells; give a larger "
                        "--ground-cell, or ask for less",
                        ground->heights.path, (double)lattice.count[0] * lattice.cell_m[0] / 1000,
                        (double)lattice.count[1] * lattice.cell_m[1] / 1000, lattice.cell_m[0],
                        CNB_MAX_HEIGHT_CELLS / 1000000);
    if ((!ground->z_m || !cnb_lattices_match(&lattice, &ground->cached)) && !load_grid(ground, &lattice, error))
        return false;
    *grid = cnb_lattice_grid(&lattice, ground->z_m, ground->wet);
    grid->is_whole = (isinf(reach_m[0]) && isinf(reach_m[1])) || cnb_lattices_match(&lattice, &ground->whole);
    return true;
}

static void free_ground(cnb_real_ground *ground) {
    forget_grid(ground);
    if (ground->polygons)
        ground->water.gdal->close_polygons(ground->polygons);
    cnb_sheet_close(&ground->water);
    cnb_sheet_close(&ground->heights);
    free(ground);
}

static bool open_ground(cnb_real_ground *ground, cnb_params *params, cnb_error *error) {
    ground->sea_level_m = cnb_sea_level_m(params);
    ground->threads = cnb_thread_count((int)params->threads);
    if (!cnb_sheet_open(&ground->heights, params->elevation, CNB_HEIGHTS, params, error) ||
        !cnb_lay_out(&ground->heights, params, error))
        return CNB_FAIL_IN(error, "%s", params->elevation);
    if (!cnb_open_water(ground, params, error) || !cnb_settle_centre(ground, params, error))
        return false;
    ground->whole = cnb_ground_lattice(&ground->heights, cnb_ground_cell_m(params));
    return cnb_check_water_overlaps(ground, error);
}

bool cnb_elevation_open(cnb_params *params, cnb_error *error) {
    if (!params->elevation[0])
        return true;
    cnb_real_ground *ground = calloc(1, sizeof *ground);
    if (!ground)
        return CNB_OUT_OF_MEMORY(error, "the ground");
    cnb_params settled = *params;
    if (!open_ground(ground, &settled, error)) {
        free_ground(ground);
        return false;
    }
    *params = settled;
    params->ground = (cnb_ground_source){read_ground, ground};
    return true;
}

void cnb_elevation_close(cnb_params *params) {
    if (params->ground.read != read_ground)
        return;
    free_ground(params->ground.context);
    params->ground = (cnb_ground_source){0};
}

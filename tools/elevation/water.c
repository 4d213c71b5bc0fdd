/* Water is polygons, a placed raster, or a mask that shares the heights' cells. */
#include "ground.h"

#include <stdio.h>
#include <stdlib.h>

static bool shares_cells(const cnb_real_ground *ground) {
    return !ground->water.facts.is_placed || !ground->heights.facts.is_placed;
}

static bool open_mask(cnb_real_ground *ground, const cnb_params *params, cnb_error *error) {
    cnb_sheet *water = &ground->water;
    if (!cnb_sheet_open(water, params->water, CNB_WETNESS, params, error))
        return false;
    const int64_t *size = water->facts.size, *wanted = ground->heights.facts.size;
    return !shares_cells(ground) || (size[0] == wanted[0] && size[1] == wanted[1]) ||
           CNB_FAIL(error, CNB_BAD_INPUT,
                    "it has %lldx%lld cells and the elevation %lldx%lld; they must match unless both are georeferenced",
                    (long long)size[0], (long long)size[1], (long long)wanted[0], (long long)wanted[1]);
}

static bool open_file(cnb_real_ground *ground, const cnb_params *params, cnb_error *error) {
    cnb_sheet *water = &ground->water;
    bool is_png;
    if (!cnb_is_png_file(params->water, &is_png, error) || (!is_png && !cnb_load_gdal(&water->gdal, error)))
        return false;
    ground->polygons = is_png ? NULL : water->gdal->open_polygons(params->water);
    if (!ground->polygons)
        return open_mask(ground, params, error);
    snprintf(water->path, sizeof water->path, "%s", params->water);
    return ground->heights.facts.is_placed ||
           CNB_FAIL(error, CNB_BAD_INPUT,
                    "polygons need a georeferenced elevation; give a mask of the same size as the elevation");
}

bool cnb_open_water(cnb_real_ground *ground, const cnb_params *params, cnb_error *error) {
    return !params->water[0] || open_file(ground, params, error) || CNB_FAIL_IN(error, "%s", params->water);
}

bool cnb_centre_water(cnb_real_ground *ground, const double origin[2], cnb_error *error) {
    cnb_sheet *water = &ground->water;
    if (!water->path[0] || ground->polygons)
        return true;
    if (!shares_cells(ground)) {
        water->layout.placed_by = water->raster;
        return cnb_centre_on_earth(water, origin, error) || CNB_FAIL_IN(error, "%s", water->path);
    }
    water->layout = ground->heights.layout;
    water->facts.period = ground->heights.facts.period;
    if (!water->gdal)
        water->gdal = ground->heights.gdal;
    return true;
}

bool cnb_check_water_overlaps(const cnb_real_ground *ground, cnb_error *error) {
    const cnb_sheet *water = &ground->water;
    if (!water->path[0])
        return true;
    size_t found = 0;
    if (!ground->polygons) {
        const cnb_raster_part window = cnb_cells_under(water, &ground->whole, 0);
        found = cnb_part_cells(&window);
    } else if (!water->gdal->burn(ground->polygons, ground->heights.raster, &ground->whole, NULL, &found, error)) {
        return CNB_FAIL_IN(error, "%s", water->path);
    }
    return found > 0 ||
           CNB_FAIL(error, CNB_BAD_INPUT, "%s: %s on %s; check its coordinate system and their order", water->path,
                    ground->polygons ? "no polygon of it lies" : "no part of it lies", ground->heights.path);
}

static bool mark_from_mask(const cnb_real_ground *ground, const cnb_lattice *lattice, int samples, uint8_t *wet,
                           cnb_error *error) {
    float *wetness = cnb_sample_sheet(&ground->water, lattice, samples, CNB_BILINEAR, ground->threads, error);
    if (!wetness)
        return false;
    const size_t count = cnb_lattice_size(lattice);
    for (size_t i = 0; i < count; i++)
        wet[i] |= wetness[i] >= 0.5F;
    free(wetness);
    return true;
}

bool cnb_mark_water(const cnb_real_ground *ground, const cnb_lattice *lattice, int samples, uint8_t *wet,
                    cnb_error *error) {
    const cnb_sheet *water = &ground->water;
    if (!water->path[0])
        return true;
    size_t found;
    const bool ok = ground->polygons
                        ? water->gdal->burn(ground->polygons, ground->heights.raster, lattice, wet, &found, error)
                        : mark_from_mask(ground, lattice, samples, wet, error);
    return ok || CNB_FAIL_IN(error, "%s", water->path);
}

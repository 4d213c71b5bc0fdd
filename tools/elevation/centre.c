/* Where on the raster the scene's centre lies. A centre is LAT,LON on a placed sheet, and COLUMN,ROW on any other. */
#include "ground.h"
#include "voids.h"

#include <conurb/site.h>

#include <math.h>
#include <stdio.h>
#include <stdlib.h>

/* Every cell under the overview may have to be decoded, so on a huge raster it covers only a part. */
enum { OVERVIEW_SIDE = 512, OVERVIEW_REACH_CELLS = 2048, SCOUTING_SIDE = 48 };

typedef struct {
    cnb_lattice lattice;
    float *z_m;
} overview;

static bool move_to(cnb_real_ground *ground, double centre[2], cnb_error *error) {
    cnb_sheet *sheet = &ground->heights;
    for (int axis = 0; axis < 2; axis++) {
        if (sheet->facts.is_placed)
            centre[axis] = round(centre[axis] * 1e7) / 1e7 + 0.0; /* the sum turns -0 into 0 */
        else
            sheet->layout.centre[axis] = centre[axis];
    }
    if (sheet->facts.is_placed && !cnb_centre_on_earth(sheet, centre, error))
        return CNB_FAIL_IN(error, "%s", sheet->path);
    return cnb_centre_water(ground, centre, error);
}

static bool move_to_cell(cnb_real_ground *ground, double column, double row, double centre[2], cnb_error *error) {
    const cnb_sheet *sheet = &ground->heights;
    centre[0] = sheet->facts.is_placed ? row + 0.5 : column;
    centre[1] = sheet->facts.is_placed ? column + 0.5 : row;
    if (sheet->facts.is_placed)
        sheet->gdal->convert(sheet->raster, CNB_IN_CELLS, CNB_ON_EARTH, 1, &centre[1], &centre[0]);
    if (!(fabs(centre[0]) <= 90) && sheet->facts.is_placed)
        return CNB_FAIL(error, CNB_BAD_INPUT,
                        "%s: its cell %g,%g is nowhere on Earth; --elevation-crs names its system", sheet->path, column,
                        row);
    return move_to(ground, centre, error);
}

static bool move_by(cnb_real_ground *ground, const double shift_m[2], double centre[2], cnb_error *error) {
    const cnb_sheet *sheet = &ground->heights;
    if (sheet->facts.is_placed) {
        centre[0] = shift_m[1];
        centre[1] = shift_m[0];
        sheet->gdal->convert(sheet->raster, CNB_IN_SCENE, CNB_ON_EARTH, 1, &centre[1], &centre[0]);
        return move_to(ground, centre, error);
    }
    for (int axis = 0; axis < 2; axis++) {
        const double cells = shift_m[axis] / sheet->layout.cell_m[axis];
        const double moved = round(centre[axis] + (axis == 1 && !sheet->layout.is_south_up ? -cells : cells));
        centre[axis] = fmin(fmax(moved, 0), (double)sheet->facts.size[axis] - 1);
    }
    return move_to(ground, centre, error);
}

static bool covers(const cnb_sheet *sheet, double latitude, double longitude) {
    if (fabs(latitude) > 90)
        return false;
    double column = longitude, row = latitude;
    sheet->gdal->convert(sheet->raster, CNB_ON_EARTH, CNB_IN_CELLS, 1, &column, &row);
    const bool has_column = sheet->facts.period || (column >= 0 && column <= (double)sheet->facts.size[0]);
    return has_column && row >= 0 && row <= (double)sheet->facts.size[1];
}

static bool check_origin(const cnb_sheet *sheet, const double origin[2], cnb_error *error) {
    if (covers(sheet, origin[0], origin[1]))
        return true;
    const cnb_box cells = cnb_cells_box(sheet);
    cnb_probes probes;
    cnb_probe(sheet, &cells, CNB_IN_CELLS, CNB_ON_EARTH, &probes);
    const double middle = probes.x[CNB_PROBE_COUNT / 2];
    for (int i = 0; i < CNB_PROBE_COUNT; i++)
        probes.x[i] = middle + remainder(probes.x[i] - middle, 360);
    const cnb_box span = cnb_probes_bounds(&probes);
    char hint[128] = "";
    if (covers(sheet, origin[1], origin[0]))
        snprintf(hint, sizeof hint, "; the latitude comes first, so did you mean %.10g,%.10g?", origin[1], origin[0]);
    return CNB_FAIL(error, CNB_BAD_INPUT,
                    "%s: --origin %.10g,%.10g is off the raster, which spans %.4f,%.4f to %.4f,%.4f (LAT,LON)%s",
                    sheet->path, origin[0], origin[1], span.low[1], remainder(span.low[0], 360), span.high[1],
                    remainder(span.high[0], 360), hint);
}

static bool check_cell(const cnb_sheet *sheet, const double cell[2], cnb_error *error) {
    const double last[2] = {(double)sheet->facts.size[0] - 1, (double)sheet->facts.size[1] - 1};
    return (cell[0] >= 0 && cell[1] >= 0 && cell[0] <= last[0] && cell[1] <= last[1]) ||
           CNB_FAIL(error, CNB_BAD_INPUT,
                    "%s: --elevation-centre %.10g,%.10g is off the raster, which spans 0,0 to %.0f,%.0f (COLUMN,ROW)",
                    sheet->path, cell[0], cell[1], last[0], last[1]);
}

static bool read_overview(const cnb_real_ground *ground, overview *view, cnb_error *error) {
    enum { SPARE_POINTS = 6 }; /* what cropping may add */
    const cnb_sheet *sheet = &ground->heights;
    const double *native_m = sheet->layout.cell_m;
    const double reach_m[2] = {OVERVIEW_REACH_CELLS * native_m[0], OVERVIEW_REACH_CELLS * native_m[1]};
    cnb_lattice whole = cnb_whole_lattice(sheet, native_m);
    const cnb_lattice native = cnb_lattice_within(&whole, reach_m);
    double cell_m[2];
    for (int axis = 0; axis < 2; axis++)
        cell_m[axis] = native_m[axis] * fmax(1, (double)native.count[axis] / (OVERVIEW_SIDE - SPARE_POINTS));
    whole = cnb_whole_lattice(sheet, cell_m);
    view->lattice = cnb_lattice_within(&whole, reach_m);
    free(view->z_m);
    view->z_m = cnb_sample_sheet(sheet, &view->lattice, CNB_GLANCE_SAMPLES, CNB_NEAREST, 1, error);
    return view->z_m || CNB_FAIL_IN(error, "%s", sheet->path);
}

static bool has_land(const overview *view, double sea_level_m) {
    for (size_t i = 0; i < cnb_lattice_size(&view->lattice); i++)
        if (view->z_m[i] > sea_level_m)
            return true;
    return false;
}

/* Looks at a few cells all over the raster, and takes the overview again about the dry one nearest the middle. */
static bool scout_for_land(cnb_real_ground *ground, overview *view, double centre[2], cnb_error *error) {
    const cnb_sheet *sheet = &ground->heights;
    cnb_raster_part window = {0};
    for (int axis = 0; axis < 2; axis++) {
        const int64_t cells = axis == 0 && sheet->facts.period ? sheet->facts.period : sheet->facts.size[axis];
        window.step[axis] = (cells + SCOUTING_SIDE - 1) / SCOUTING_SIDE;
        window.count[axis] = cells / window.step[axis];
    }
    float z_m[SCOUTING_SIDE * SCOUTING_SIDE];
    if (!cnb_sheet_read(sheet, &window, CNB_GLANCE_SAMPLES, z_m, error))
        return CNB_FAIL_IN(error, "%s", sheet->path);
    double nearest = INFINITY, best[2] = {0};
    for (int64_t i = 0; i < window.count[0] * window.count[1]; i++) {
        const int64_t column = i % window.count[0] * window.step[0] + window.step[0] / 2;
        const int64_t row = i / window.count[0] * window.step[1] + window.step[1] / 2;
        const double distance =
            hypot((double)(2 * column - sheet->facts.size[0]), (double)(2 * row - sheet->facts.size[1]));
        if (z_m[i] > ground->sea_level_m && distance < nearest) {
            nearest = distance;
            best[0] = (double)column;
            best[1] = (double)row;
        }
    }
    return isinf(nearest) ||
           (move_to_cell(ground, best[0], best[1], centre, error) && read_overview(ground, view, error));
}

/* Voids count as water here, since once filled they would be the gentlest land of all. */
static bool choose_on_overview(const cnb_real_ground *ground, const overview *view, const cnb_params *params,
                               double site_m[2], cnb_error *error) {
    const size_t count = cnb_lattice_size(&view->lattice);
    if (cnb_is_all_void(view->z_m, count))
        return CNB_FAIL(error, CNB_BAD_INPUT, "%s: it has only voids, and no heights", ground->heights.path);
    uint8_t *wet = malloc(count);
    if (!wet)
        return CNB_OUT_OF_MEMORY(error, "an overview of the ground");
    for (size_t i = 0; i < count; i++)
        wet[i] = (bool)isnan(view->z_m[i]);
    const cnb_height_grid grid = cnb_lattice_grid(&view->lattice, view->z_m, wet);
    const bool ok =
        cnb_mark_water(ground, &view->lattice, CNB_GLANCE_SAMPLES, wet, error) &&
        cnb_fill_voids(view->z_m, view->lattice.count, ground->sea_level_m, CNB_LAND_IF_NEAREST, 1, error) &&
        cnb_choose_site(&grid, params, site_m, error);
    free(wet);
    return ok;
}

static bool find_site(cnb_real_ground *ground, const cnb_params *params, double centre[2], cnb_error *error) {
    const int64_t *size = ground->heights.facts.size;
    if (!move_to_cell(ground, (double)(size[0] - 1) / 2, (double)(size[1] - 1) / 2, centre, error))
        return false;
    if (params->buildings == 0 && params->size_m[0] == 0)
        return true;
    overview view = {0};
    double site_m[2];
    const bool ok = read_overview(ground, &view, error) &&
                    (has_land(&view, ground->sea_level_m) || scout_for_land(ground, &view, centre, error)) &&
                    choose_on_overview(ground, &view, params, site_m, error) && move_by(ground, site_m, centre, error);
    free(view.z_m);
    return ok;
}

bool cnb_settle_centre(cnb_real_ground *ground, cnb_params *params, cnb_error *error) {
    const cnb_sheet *sheet = &ground->heights;
    const double *cell = params->elevation_centre.values;
    cnb_pair centre = params->origin;
    bool ok;
    if (params->elevation_centre.is_set)
        ok = check_cell(sheet, cell, error) && move_to_cell(ground, cell[0], cell[1], centre.values, error);
    else if (sheet->facts.is_placed && params->origin.is_set)
        ok = check_origin(sheet, centre.values, error) && move_to(ground, centre.values, error);
    else
        ok = find_site(ground, params, centre.values, error);
    centre.is_set = true;
    params->elevation_centre = (cnb_pair){0};
    *(sheet->facts.is_placed ? &params->origin : &params->elevation_centre) = centre;
    return ok;
}

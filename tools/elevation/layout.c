/* Reconciles what a file says about its cells with what the flags say. */
#include "sheet.h"

#include <math.h>

#define SMALLEST_CELL_M 0.01
#define LARGEST_CELL_DEGREES 1.0

bool cnb_check_png_flags(const cnb_params *params, cnb_error *error) {
    if (params->elevation_crs[0])
        return CNB_FAIL(
            error, CNB_BAD_INPUT,
            "a PNG has no coordinates for --elevation-crs to apply to; --origin says where on Earth it lies");
    const bool has_cell = params->elevation_cell_m[0] > 0, has_range = params->elevation_range.is_set;
    return (has_cell && has_range) ||
           CNB_FAIL(error, CNB_BAD_INPUT, "a PNG height map has no scale of its own; give %s%s%s",
                    has_cell ? "" : "the size of a pixel, as in --elevation-cell 30m",
                    has_cell || has_range ? "" : ", and ",
                    has_range ? "" : "the heights of black and white in metres, as in --elevation-range 0,1200");
}

static bool could_be_degrees(const cnb_raster_facts *facts) {
    const double *transform = facts->transform, cell = fmax(fabs(transform[1]), fabs(transform[5]));
    const double x[2] = {transform[0], transform[0] + transform[1] * (double)facts->size[0]};
    const double y[2] = {transform[3], transform[3] + transform[5] * (double)facts->size[1]};
    const bool fits_the_globe = fmax(fabs(x[0]), fabs(x[1])) <= 360 + cell && fmax(fabs(y[0]), fabs(y[1])) <= 90 + cell;
    return cell < SMALLEST_CELL_M || (cell <= LARGEST_CELL_DEGREES && fits_the_globe);
}

static bool lay_out_unplaced(cnb_sheet *sheet, const cnb_params *params, cnb_error *error) {
    const cnb_raster_facts *facts = &sheet->facts;
    const double *transform = facts->transform;
    if (facts->has_transform && (!(transform[1] > 0) || transform[2] != 0 || transform[4] != 0))
        return CNB_FAIL(error, CNB_BAD_INPUT,
                        "its cells are turned or mirrored, and it has no coordinate system; give --elevation-crs");
    sheet->layout.is_south_up = facts->has_transform && transform[5] > 0;
    double *cell_m = sheet->layout.cell_m;
    if (params->elevation_cell_m[0] > 0) {
        cell_m[0] = params->elevation_cell_m[0];
        cell_m[1] = params->elevation_cell_m[1];
        return true;
    }
    if (!facts->has_transform)
        return CNB_FAIL(error, CNB_BAD_INPUT,
                        "it does not say how large its cells are; give --elevation-cell 30m, say");
    if (facts->unit_m == 0 && could_be_degrees(facts))
        return CNB_FAIL(error, CNB_BAD_INPUT,
                        "it names no coordinate system, so its cell size of %g is ambiguous. If that is degrees, give "
                        "--elevation-crs EPSG:4326 or its own system; or give the size in metres with --elevation-cell",
                        transform[1]);
    const double unit_m = facts->unit_m > 0 ? facts->unit_m : 1;
    cell_m[0] = transform[1] * unit_m;
    cell_m[1] = fabs(transform[5]) * unit_m;
    const double largest_m = cnb_param_find("elevation_cell")->most;
    return (cell_m[0] <= largest_m && cell_m[1] <= largest_m && fmin(cell_m[0], cell_m[1]) >= SMALLEST_CELL_M) ||
           CNB_FAIL(error, CNB_BAD_INPUT,
                    "it says that its cells are %g by %g m; give their size with --elevation-cell", cell_m[0],
                    cell_m[1]);
}

bool cnb_lay_out(cnb_sheet *sheet, const cnb_params *params, cnb_error *error) {
    const cnb_raster_facts *facts = &sheet->facts;
    if (facts->size[0] < 2 || facts->size[1] < 2)
        return CNB_FAIL(error, CNB_BAD_INPUT, "it has %lldx%lld cells; ground needs at least 2x2",
                        (long long)facts->size[0], (long long)facts->size[1]);
    if (sheet->raster && params->elevation_range.is_set)
        return CNB_FAIL(error, CNB_BAD_INPUT, "it holds its own heights; --elevation-range is only for a PNG");
    if (!facts->is_placed)
        return lay_out_unplaced(sheet, params, error);
    if (params->elevation_cell_m[0] > 0)
        return CNB_FAIL(error, CNB_BAD_INPUT,
                        "its coordinate system gives its cells their size, so leave out --elevation-cell; "
                        "--ground-cell sets the sampling");
    if (params->origin.is_set && params->elevation_centre.is_set)
        return CNB_FAIL(error, CNB_BAD_INPUT, "it is georeferenced, so give --origin or --elevation-centre, not both");
    sheet->layout.placed_by = sheet->raster;
    return true;
}

bool cnb_centre_on_earth(cnb_sheet *sheet, const double origin[2], cnb_error *error) {
    if (!sheet->gdal->centre_scene(sheet->raster, origin[0], origin[1], error))
        return false;
    /* The cells crossed by a metre east and by a metre north. */
    double column[3] = {0, 1, 0}, row[3] = {0, 0, 1};
    sheet->gdal->convert(sheet->raster, CNB_IN_SCENE, CNB_IN_CELLS, 3, column, row);
    sheet->layout.cell_m[0] = 1 / hypot(column[1] - column[0], column[2] - column[0]);
    sheet->layout.cell_m[1] = 1 / hypot(row[1] - row[0], row[2] - row[0]);
    return isnormal(sheet->layout.cell_m[0] * sheet->layout.cell_m[1]) ||
           CNB_FAIL(error, CNB_BAD_INPUT, "its coordinate system does not reach %.7f,%.7f", origin[0], origin[1]);
}

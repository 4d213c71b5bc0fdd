/* Where a raster's cells lie on Earth and in the scene. */
#include "module.h"

#include <math.h>

static OGRSpatialReferenceH new_wgs84(void) {
    OGRSpatialReferenceH crs = OSRNewSpatialReference(SRS_WKT_WGS84_LAT_LONG);
    OSRSetAxisMappingStrategy(crs, OAMS_TRADITIONAL_GIS_ORDER);
    return crs;
}

static bool find_crs(cnb_gdal_raster *raster, const char *text, cnb_error *error) {
    if (!text[0]) {
        OGRSpatialReferenceH own = GDALGetSpatialRef(raster->dataset);
        raster->crs = own ? OSRClone(own) : NULL;
        return true;
    }
    if (!raster->facts.has_transform)
        return CNB_FAIL(error, CNB_BAD_INPUT,
                        "it gives its cells no coordinates for --elevation-crs to apply to; give --elevation-cell");
    raster->crs = OSRNewSpatialReference(NULL);
    OSRSetAxisMappingStrategy(raster->crs, OAMS_TRADITIONAL_GIS_ORDER);
    return OSRSetFromUserInput(raster->crs, text) == OGRERR_NONE ||
           CNB_FAIL(error, CNB_BAD_INPUT, "--elevation-crs %.100s is no known coordinate system; one is EPSG:4326",
                    text);
}

static bool measure_longitudes(cnb_gdal_raster *raster, cnb_error *error) {
    cnb_raster_facts *facts = &raster->facts;
    double middle_y;
    GDALApplyGeoTransform(facts->transform, (double)facts->size[0] / 2, (double)facts->size[1] / 2, &raster->middle_x,
                          &middle_y);
    raster->turn = 2 * M_PI / OSRGetAngularUnits(raster->crs, NULL);
    if (fabs(middle_y) > raster->turn / 4 || fabs(raster->middle_x) > raster->turn * 1.5)
        return CNB_FAIL(error, CNB_BAD_INPUT,
                        "its middle is at %g, %g, which cannot be degrees; name its system with --elevation-crs",
                        raster->middle_x, middle_y);
    const double columns = raster->turn / fabs(facts->transform[1]);
    const bool is_upright = facts->transform[2] == 0 && facts->transform[4] == 0;
    if (is_upright && columns >= 2 && round(columns) <= (double)facts->size[0] && fabs(columns - round(columns)) < 0.1)
        facts->period = llround(columns);
    return true;
}

bool cnb_gdal_place(cnb_gdal_raster *raster, const char *crs, cnb_error *error) {
    cnb_raster_facts *facts = &raster->facts;
    facts->has_transform = GDALGetGeoTransform(raster->dataset, facts->transform) == CE_None;
    if (facts->has_transform && !GDALInvGeoTransform(facts->transform, raster->inverse_transform))
        return CNB_FAIL(error, CNB_BAD_INPUT, "it says that its cells have no size");
    if (!find_crs(raster, crs, error))
        return false;
    if (!raster->crs || !facts->has_transform)
        return true;
    if (OSRIsLocal(raster->crs)) {
        facts->unit_m = OSRGetLinearUnits(raster->crs, NULL);
        return true;
    }
    /* Without its vertical part, nothing can shift the heights to another datum. */
    OSRDemoteTo2D(raster->crs, NULL);
    raster->earth = new_wgs84();
    raster->to_earth = OCTNewCoordinateTransformation(raster->crs, raster->earth);
    raster->from_earth = raster->to_earth ? OCTNewCoordinateTransformation(raster->earth, raster->crs) : NULL;
    if (!raster->from_earth)
        return CNB_FAIL(error, CNB_BAD_INPUT, "its coordinate system has no place on Earth: %s", cnb_gdal_reason());
    facts->is_placed = true;
    return !OSRIsGeographic(raster->crs) || measure_longitudes(raster, error);
}

static void forget_scene(cnb_gdal_raster *raster) {
    OCTDestroyCoordinateTransformation(raster->scene_to_earth);
    OCTDestroyCoordinateTransformation(raster->earth_to_scene);
    OSRDestroySpatialReference(raster->scene);
}

void cnb_gdal_unplace(cnb_gdal_raster *raster) {
    forget_scene(raster);
    OCTDestroyCoordinateTransformation(raster->to_earth);
    OCTDestroyCoordinateTransformation(raster->from_earth);
    OSRDestroySpatialReference(raster->earth);
    OSRDestroySpatialReference(raster->crs);
}

bool cnb_gdal_centre_scene(cnb_gdal_raster *raster, double latitude, double longitude, cnb_error *error) {
    forget_scene(raster);
    raster->scene = new_wgs84();
    OSRSetTM(raster->scene, latitude, longitude, 1, 0, 0);
    raster->scene_to_earth = OCTNewCoordinateTransformation(raster->scene, raster->earth);
    raster->earth_to_scene = OCTNewCoordinateTransformation(raster->earth, raster->scene);
    /* Round the whole Earth, columns then run on across the raster's seam. */
    if (raster->facts.period && OCTTransform(raster->from_earth, 1, &longitude, &latitude, NULL))
        raster->middle_x += remainder(longitude - raster->middle_x, raster->turn);
    return (raster->scene_to_earth && raster->earth_to_scene) ||
           CNB_FAIL(error, CNB_FAILED, "cannot project about the origin: %s", cnb_gdal_reason());
}

static void project(OGRCoordinateTransformationH transformation, size_t count, double *x, double *y) {
    OCTTransform(transformation, (int)count, x, y, NULL);
    for (size_t i = 0; i < count; i++)
        if (!isfinite(x[i]) || !isfinite(y[i]))
            x[i] = y[i] = HUGE_VAL; /* the mark of a failed point, which PROJ passes on */
}

static void apply_affine(const double affine[6], size_t count, double *x, double *y) {
    for (size_t i = 0; i < count; i++)
        GDALApplyGeoTransform((double *)affine, x[i], y[i], &x[i], &y[i]);
}

void cnb_gdal_convert(const cnb_gdal_raster *raster, cnb_space from, cnb_space to, size_t count, double *x, double *y) {
    if (from == CNB_IN_CELLS)
        apply_affine(raster->facts.transform, count, x, y);
    if (from != CNB_ON_EARTH)
        project(from == CNB_IN_CELLS ? raster->to_earth : raster->scene_to_earth, count, x, y);
    if (to != CNB_ON_EARTH)
        project(to == CNB_IN_CELLS ? raster->from_earth : raster->earth_to_scene, count, x, y);
    for (size_t i = 0; i < count; i++) {
        if (!isfinite(x[i]))
            x[i] = y[i] = NAN;
        else if (to == CNB_ON_EARTH)
            x[i] = remainder(x[i], 360);
        else if (to == CNB_IN_CELLS && raster->turn > 0)
            x[i] = raster->middle_x + remainder(x[i] - raster->middle_x, raster->turn);
    }
    if (to == CNB_IN_CELLS)
        apply_affine(raster->inverse_transform, count, x, y);
}

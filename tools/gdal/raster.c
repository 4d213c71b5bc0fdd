/* Opens a raster, and finds out what its values mean. */
#include "module.h"

#include <cpl_conv.h>

#include <stdlib.h>
#include <string.h>

static double height_unit_m(GDALRasterBandH band) {
    const char *unit = GDALGetRasterUnitType(band);
    if (!strcasestr(unit, "ft") && !strcasestr(unit, "foot") && !strcasestr(unit, "feet"))
        return 1;
    return strcasestr(unit, "us") ? 1200.0 / 3937 : 0.3048;
}

static bool is_picture(const cnb_gdal_raster *raster) {
    const GDALColorInterp colour = GDALGetRasterColorInterpretation(raster->band);
    const bool has_bytes = GDALGetRasterDataType(raster->band) == GDT_Byte;
    return GDALGetRasterCount(raster->dataset) >= 3 ? has_bytes || colour == GCI_RedBand
                                                    : has_bytes && colour == GCI_PaletteIndex;
}

static bool choose_band(cnb_gdal_raster *raster, cnb_error *error) {
    if (GDALGetRasterCount(raster->dataset) == 0)
        return CNB_FAIL(error, CNB_BAD_INPUT, "it holds several rasters or none; extract one with gdal_translate");
    raster->band = GDALGetRasterBand(raster->dataset, 1);
    if (raster->content == CNB_HEIGHTS && is_picture(raster))
        return CNB_FAIL(error, CNB_BAD_INPUT, "it is a colour picture, not heights; give a raster with one band");
    const double unit_m = height_unit_m(raster->band);
    raster->scale_m = GDALGetRasterScale(raster->band, NULL) * unit_m;
    raster->offset_m = GDALGetRasterOffset(raster->band, NULL) * unit_m;
    raster->facts.size[0] = GDALGetRasterXSize(raster->dataset);
    raster->facts.size[1] = GDALGetRasterYSize(raster->dataset);
    return true;
}

static bool open_dataset(cnb_gdal_raster *raster, const char *path, cnb_error *error) {
    raster->dataset = cnb_gdal_open_local(path, GDAL_OF_RASTER);
    if (raster->dataset)
        return true;
    const bool is_tile = strcasestr(CPLGetFilename(path), ".hgt") != NULL;
    return CNB_FAIL(error, CNB_BAD_INPUT, "cannot read it as a local raster%s: %s",
                    is_tile ? " (an SRTM tile must be whole, and named for its place, like N43E007.hgt)" : "",
                    cnb_gdal_reason());
}

static bool check_format(const cnb_gdal_raster *raster, const char *path, cnb_error *error) {
    return strcmp(GDALGetDriverShortName(GDALGetDatasetDriver(raster->dataset)), "AAIGrid") != 0 ||
           cnb_gdal_check_ascii_grid(path, raster->facts.size, error);
}

bool cnb_gdal_open_raster(const char *path, cnb_raster_content content, const char *crs, cnb_gdal_raster **raster,
                          cnb_raster_facts *facts, cnb_error *error) {
    cnb_gdal_raster *opened = calloc(1, sizeof *opened);
    if (!opened)
        return CNB_OUT_OF_MEMORY(error, "a raster");
    opened->content = content;
    if (!open_dataset(opened, path, error) || !choose_band(opened, error) || !check_format(opened, path, error) ||
        !cnb_gdal_place(opened, crs, error)) {
        cnb_gdal_close_raster(opened);
        return false;
    }
    *raster = opened;
    *facts = opened->facts;
    return true;
}

void cnb_gdal_close_raster(cnb_gdal_raster *raster) {
    if (!raster)
        return;
    cnb_gdal_unplace(raster);
    if (raster->dataset)
        GDALClose(raster->dataset);
    free(raster);
}

#include "module.h"

__attribute__((visibility("default"))) const cnb_gdal_module cnb_gdal = {
    .open_raster = cnb_gdal_open_raster,
    .close_raster = cnb_gdal_close_raster,
    .read = cnb_gdal_read,
    .centre_scene = cnb_gdal_centre_scene,
    .convert = cnb_gdal_convert,
    .warp = cnb_gdal_warp,
    .open_polygons = cnb_gdal_open_polygons,
    .close_polygons = cnb_gdal_close_polygons,
    .burn = cnb_gdal_burn,
};

/* What the module's files share. conurb/gdal_module.h states the contracts of those that it exports. */
#pragma once

#include <conurb/gdal_module.h>

#include <gdal.h>
#include <ogr_srs_api.h>

struct cnb_gdal_raster {
    GDALDatasetH dataset;
    GDALRasterBandH band;
    cnb_raster_content content;
    cnb_raster_facts facts;
    double scale_m, offset_m; /* from stored values to heights */

    OGRSpatialReferenceH crs, earth, scene;
    OGRCoordinateTransformationH to_earth, from_earth, scene_to_earth, earth_to_scene;
    double inverse_transform[6];
    double turn, middle_x; /* in a geographic system: a full circle, and the longitude that others are kept near */
};

/* GDALOpenEx, with GDAL silent and off the network. */
GDALDatasetH cnb_gdal_open_local(const char *path, unsigned kind);
/* Why GDAL's last call failed. */
const char *cnb_gdal_reason(void);

bool cnb_gdal_open_raster(const char *path, cnb_raster_content content, const char *crs, cnb_gdal_raster **raster,
                          cnb_raster_facts *facts, cnb_error *error);
void cnb_gdal_close_raster(cnb_gdal_raster *raster);
bool cnb_gdal_check_ascii_grid(const char *path, const int64_t size[2], cnb_error *error);
bool cnb_gdal_read(cnb_gdal_raster *raster, const cnb_raster_part *window, int samples, float *values,
                   cnb_error *error);

/* Fills in the facts and fields that say where the raster lies. */
bool cnb_gdal_place(cnb_gdal_raster *raster, const char *crs, cnb_error *error);
void cnb_gdal_unplace(cnb_gdal_raster *raster);
bool cnb_gdal_centre_scene(cnb_gdal_raster *raster, double latitude, double longitude, cnb_error *error);
void cnb_gdal_convert(const cnb_gdal_raster *raster, cnb_space from, cnb_space to, size_t count, double *x, double *y);

/* A dataset over the caller's values, one for each point of the lattice; or NULL. */
GDALDatasetH cnb_gdal_wrap_lattice(const cnb_lattice *lattice, OGRSpatialReferenceH scene, GDALDataType type,
                                   void *values);
bool cnb_gdal_warp(const cnb_gdal_raster *raster, const cnb_raster_part *window, const float *values,
                   const cnb_lattice *onto, cnb_resampling resampling, int threads, float *warped, cnb_error *error);

cnb_gdal_polygons *cnb_gdal_open_polygons(const char *path);
void cnb_gdal_close_polygons(cnb_gdal_polygons *polygons);
bool cnb_gdal_burn(cnb_gdal_polygons *polygons, const cnb_gdal_raster *ground, const cnb_lattice *onto, uint8_t *wet,
                   size_t *count, cnb_error *error);

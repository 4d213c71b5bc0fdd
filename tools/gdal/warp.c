/* Resamples cells that are already in memory onto a lattice in the scene. */
#include "module.h"

#include <cpl_string.h>
#include <gdal_alg.h>
#include <gdalwarper.h>

#include <stdio.h>

/* How far, in source cells, interpolated positions may stray from the exact projection. */
#define POSITION_TOLERANCE 0.002

static GDALDatasetH wrap(const int64_t size[2], double transform[6], OGRSpatialReferenceH crs, GDALDataType type,
                         const void *values) {
    char pointer[64];
    snprintf(pointer, sizeof pointer, "DATAPOINTER=%p", values);
    GDALDatasetH dataset = GDALCreate(GDALGetDriverByName("MEM"), "", (int)size[0], (int)size[1], 0, type, NULL);
    if (dataset) {
        GDALAddBand(dataset, type, (char *[]){pointer, NULL});
        GDALSetGeoTransform(dataset, transform);
        GDALSetSpatialRef(dataset, crs);
    }
    return dataset;
}

GDALDatasetH cnb_gdal_wrap_lattice(const cnb_lattice *lattice, OGRSpatialReferenceH scene, GDALDataType type,
                                   void *values) {
    double corner_m[2];
    for (int axis = 0; axis < 2; axis++)
        corner_m[axis] = lattice->offset_m[axis] + ((double)lattice->first[axis] - 0.5) * lattice->cell_m[axis];
    double transform[6] = {corner_m[0], lattice->cell_m[0], 0, corner_m[1], 0, lattice->cell_m[1]};
    return wrap(lattice->count, transform, scene, type, values);
}

static GDALDatasetH wrap_window(const cnb_gdal_raster *raster, const cnb_raster_part *window, const float *values) {
    const double step[2] = {(double)window->step[0], (double)window->step[1]};
    const double to_cells[6] = {(double)window->first[0] * step[0], step[0], 0,
                                (double)window->first[1] * step[1], 0,       step[1]};
    double transform[6];
    GDALComposeGeoTransforms(to_cells, raster->facts.transform, transform);
    return wrap(window->count, transform, raster->crs, GDT_Float32, values);
}

static GDALWarpOptions *new_options(cnb_resampling resampling, int threads) {
    static const GDALResampleAlg algorithms[] = {[CNB_NEAREST] = GRA_NearestNeighbour,
                                                 [CNB_BILINEAR] = GRA_Bilinear,
                                                 [CNB_CUBIC] = GRA_Cubic,
                                                 [CNB_AVERAGE] = GRA_Average};
    GDALWarpOptions *options = GDALCreateWarpOptions();
    options->eResampleAlg = algorithms[resampling];
    options->eWorkingDataType = GDT_Float32;
    GDALWarpInitDefaultBandMapping(options, 1);
    char **settings = CSLSetNameValue(NULL, "NUM_THREADS", CPLSPrintf("%d", threads));
    /* Otherwise GDAL widens its kernels by the ratio of the two sizes, and heights would depend on the window. */
    settings = CSLSetNameValue(settings, "XSCALE", "1");
    options->papszWarpOptions = CSLSetNameValue(settings, "YSCALE", "1");
    return options;
}

static bool run_warp(GDALWarpOptions *options, float *warped) {
    GDALDatasetH from = options->hSrcDS, to = options->hDstDS;
    void *exact = GDALCreateGenImgProjTransformer2(from, to, NULL);
    if (!exact)
        return false;
    options->pfnTransformer = GDALApproxTransform;
    options->pTransformerArg = GDALCreateApproxTransformer(GDALGenImgProjTransform, exact, POSITION_TOLERANCE);
    GDALWarpOperationH operation = GDALCreateWarpOperation(options);
    const bool ok = operation && GDALWarpRegionToBuffer(operation, 0, 0, GDALGetRasterXSize(to), GDALGetRasterYSize(to),
                                                        warped, GDT_Float32, 0, 0, GDALGetRasterXSize(from),
                                                        GDALGetRasterYSize(from)) == CE_None;
    GDALDestroyWarpOperation(operation);
    GDALDestroyApproxTransformer(options->pTransformerArg);
    GDALDestroyGenImgProjTransformer(exact);
    return ok;
}

bool cnb_gdal_warp(const cnb_gdal_raster *raster, const cnb_raster_part *window, const float *values,
                   const cnb_lattice *onto, cnb_resampling resampling, int threads, float *warped, cnb_error *error) {
    CPLErrorReset();
    GDALWarpOptions *options = new_options(resampling, threads);
    options->hSrcDS = wrap_window(raster, window, values);
    options->hDstDS = cnb_gdal_wrap_lattice(onto, raster->scene, GDT_Float32, warped);
    const bool ok = (options->hSrcDS && options->hDstDS && run_warp(options, warped)) ||
                    CNB_FAIL(error, CNB_FAILED, "cannot reproject it: %s", cnb_gdal_reason());
    GDALClose(options->hSrcDS);
    GDALClose(options->hDstDS);
    GDALDestroyWarpOptions(options);
    return ok;
}

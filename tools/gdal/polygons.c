/* Rasterises a vector file's polygons onto a lattice in the scene. */
#include "module.h"

#include <cpl_conv.h>
#include <gdal_alg.h>
#include <ogr_api.h>

#include <math.h>

/* An edge that is straight in the file's system curves in the scene's, so long ones are divided. */
enum { SEGMENTS_ACROSS = 256, BOUNDS_POINTS = 21 };

typedef struct {
    OGREnvelope box; /* the lattice's, in the layer's system */
    OGRCoordinateTransformationH to_scene;
    OGRGeometryH found; /* a collection, in the scene */
} polygon_search;

cnb_gdal_polygons *cnb_gdal_open_polygons(const char *path) {
    GDALDatasetH dataset = cnb_gdal_open_local(path, GDAL_OF_VECTOR);
    if (dataset && GDALDatasetGetLayerCount(dataset) == 0) {
        GDALClose(dataset);
        return NULL;
    }
    return dataset;
}

void cnb_gdal_close_polygons(cnb_gdal_polygons *polygons) {
    if (polygons)
        GDALClose(polygons);
}

/* Far parts of an ocean have no place in the scene's projection. */
static OGRGeometryH clip(OGRGeometryH polygon, const OGREnvelope *box) {
    OGREnvelope bounds;
    OGR_G_GetEnvelope(polygon, &bounds);
    if (bounds.MinX >= box->MinX && bounds.MaxX <= box->MaxX && bounds.MinY >= box->MinY && bounds.MaxY <= box->MaxY)
        return OGR_G_Clone(polygon);
    OGRGeometryH ring = OGR_G_CreateGeometry(wkbLinearRing), frame = OGR_G_CreateGeometry(wkbPolygon);
    for (int corner = 0; corner <= 4; corner++)
        OGR_G_AddPoint_2D(ring, corner == 1 || corner == 2 ? box->MaxX : box->MinX,
                          corner == 2 || corner == 3 ? box->MaxY : box->MinY);
    OGR_G_AddGeometryDirectly(frame, ring);
    OGRGeometryH clipped = OGR_G_Intersection(polygon, frame);
    OGR_G_DestroyGeometry(frame);
    /* One that crosses itself cannot be clipped, but can be rasterised. */
    return clipped ? clipped : OGR_G_Clone(polygon);
}

static void collect_geometry(OGRGeometryH geometry, polygon_search *search) {
    const OGRwkbGeometryType type = wkbFlatten(OGR_G_GetGeometryType(geometry));
    if (OGR_GT_IsSubClassOf(type, wkbGeometryCollection))
        for (int i = 0; i < OGR_G_GetGeometryCount(geometry); i++)
            collect_geometry(OGR_G_GetGeometryRef(geometry, i), search);
    if (type != wkbPolygon)
        return;
    OGRGeometryH near = clip(geometry, &search->box);
    OGR_G_Segmentize(near, (search->box.MaxX - search->box.MinX) / SEGMENTS_ACROSS);
    if (!OGR_G_IsEmpty(near) && OGR_G_Transform(near, search->to_scene) == OGRERR_NONE)
        OGR_G_AddGeometryDirectly(search->found, near);
    else
        OGR_G_DestroyGeometry(near);
}

static void collect_features(OGRLayerH layer, polygon_search *search) {
    OGR_L_SetSpatialFilterRect(layer, search->box.MinX, search->box.MinY, search->box.MaxX, search->box.MaxY);
    OGR_L_ResetReading(layer);
    for (OGRFeatureH feature = OGR_L_GetNextFeature(layer); feature; feature = OGR_L_GetNextFeature(layer)) {
        OGRGeometryH stored = OGR_F_GetGeometryRef(feature);
        OGRGeometryH linear = stored ? OGR_G_GetLinearGeometry(stored, 0, NULL) : NULL;
        if (linear)
            collect_geometry(linear, search);
        OGR_G_DestroyGeometry(linear);
        OGR_F_Destroy(feature);
    }
}

static bool find_box(OGRSpatialReferenceH scene, OGRSpatialReferenceH crs, const cnb_lattice *lattice,
                     OGREnvelope *box) {
    double low_m[2], high_m[2];
    for (int axis = 0; axis < 2; axis++) {
        low_m[axis] = lattice->offset_m[axis] + (double)(lattice->first[axis] - 1) * lattice->cell_m[axis];
        high_m[axis] = low_m[axis] + (double)(lattice->count[axis] + 1) * lattice->cell_m[axis];
    }
    OGRCoordinateTransformationH from_scene = OCTNewCoordinateTransformation(scene, crs);
    const bool ok = from_scene && OCTTransformBounds(from_scene, low_m[0], low_m[1], high_m[0], high_m[1], &box->MinX,
                                                     &box->MinY, &box->MaxX, &box->MaxY, BOUNDS_POINTS);
    OCTDestroyCoordinateTransformation(from_scene);
    return ok && isfinite(box->MaxX - box->MinX) && isfinite(box->MaxY - box->MinY);
}

static bool collect_layer(OGRLayerH layer, OGRSpatialReferenceH scene, const cnb_lattice *lattice, OGRGeometryH found,
                          cnb_error *error) {
    OGRSpatialReferenceH crs = OGR_L_GetSpatialRef(layer);
    if (OGR_L_GetGeomType(layer) == wkbNone)
        return true;
    if (!crs)
        return CNB_FAIL(error, CNB_BAD_INPUT, "it names no coordinate system; give it one with ogr2ogr -a_srs");
    polygon_search search = {.to_scene = OCTNewCoordinateTransformation(crs, scene), .found = found};
    if (!search.to_scene)
        return CNB_FAIL(error, CNB_BAD_INPUT, "its coordinate system has no place on Earth: %s", cnb_gdal_reason());
    OGREnvelope box;
    if (find_box(scene, crs, lattice, &box)) {
        /* Longitudes may run from -180 or from 0, and the box may cross the seam of either. */
        const int turns = OSRIsGeographic(crs) ? 1 : 0;
        for (int turn = -turns; turn <= turns; turn++) {
            search.box = box;
            search.box.MinX += 360 * turn;
            search.box.MaxX += 360 * (box.MaxX < box.MinX ? turn + 1 : turn);
            collect_features(layer, &search);
        }
    }
    OCTDestroyCoordinateTransformation(search.to_scene);
    return true;
}

static bool rasterise(OGRGeometryH found, OGRSpatialReferenceH scene, const cnb_lattice *onto, uint8_t *wet,
                      cnb_error *error) {
    GDALDatasetH target = cnb_gdal_wrap_lattice(onto, scene, GDT_Byte, wet);
    const int count = OGR_G_GetGeometryCount(found);
    OGRGeometryH *polygons = CPLCalloc(count, sizeof *polygons);
    double *ones = CPLCalloc(count, sizeof *ones);
    /* One by one, or overlaps would cancel. */
    for (int i = 0; i < count; i++) {
        polygons[i] = OGR_G_GetGeometryRef(found, i);
        ones[i] = 1;
    }
    int band = 1;
    const bool ok = (target && GDALRasterizeGeometries(target, 1, &band, count, polygons, NULL, NULL, ones, NULL, NULL,
                                                       NULL) == CE_None) ||
                    CNB_FAIL(error, CNB_FAILED, "cannot rasterise it: %s", cnb_gdal_reason());
    CPLFree(polygons);
    CPLFree(ones);
    GDALClose(target);
    return ok;
}

bool cnb_gdal_burn(cnb_gdal_polygons *polygons, const cnb_gdal_raster *ground, const cnb_lattice *onto, uint8_t *wet,
                   size_t *count, cnb_error *error) {
    OGRGeometryH found = OGR_G_CreateGeometry(wkbGeometryCollection);
    bool ok = true;
    for (int i = 0; ok && i < GDALDatasetGetLayerCount(polygons); i++)
        ok = collect_layer(GDALDatasetGetLayer(polygons, i), ground->scene, onto, found, error);
    *count = (size_t)OGR_G_GetGeometryCount(found);
    ok = ok && (!wet || *count == 0 || rasterise(found, ground->scene, onto, wet, error));
    OGR_G_DestroyGeometry(found);
    return ok;
}

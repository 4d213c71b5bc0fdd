/* All that conurb asks of GDAL. It is a module because loading GDAL takes longer than generating a small city. */
#pragma once

#include <conurb/error.h>

#include <stddef.h>
#include <stdint.h>

/* Part of a raster, in blocks of `step` cells, counted from its first column and row. */
typedef struct {
    int64_t first[2], count[2], step[2];
} cnb_raster_part;

/* Points in the scene, at offset + index * cell along each axis, for `count` indices from `first`. */
typedef struct {
    int64_t first[2], count[2];
    double offset_m[2], cell_m[2];
} cnb_lattice;

/* Heights are metres, and NAN in voids. Wetness is 1 or 0. */
typedef enum { CNB_HEIGHTS, CNB_WETNESS } cnb_raster_content;

typedef struct {
    int64_t size[2];
    int64_t period;      /* the columns that circle the Earth, or 0 if the raster does not */
    bool has_transform;  /* from cells to its own coordinates */
    bool is_placed;      /* and those coordinates have a place on Earth */
    double unit_m;       /* their unit if they are only local, or 0 where none is named */
    double transform[6]; /* in GDAL's order */
} cnb_raster_facts;

/* Column and row from the raster's corner; longitude and latitude on WGS 84; the scene's metres. */
typedef enum { CNB_IN_CELLS, CNB_ON_EARTH, CNB_IN_SCENE } cnb_space;
typedef enum { CNB_NEAREST, CNB_BILINEAR, CNB_CUBIC, CNB_AVERAGE } cnb_resampling;

typedef struct cnb_gdal_raster cnb_gdal_raster;
typedef struct cnb_gdal_polygons cnb_gdal_polygons;

/* Messages leave the file's name to the caller. Closing NULL does nothing. */
typedef struct {
    /* `crs`, unless empty, overrides the file's own. */
    bool (*open_raster)(const char *path, cnb_raster_content content, const char *crs, cnb_gdal_raster **raster,
                        cnb_raster_facts *facts, cnb_error *error);
    void (*close_raster)(cnb_gdal_raster *raster);
    /* Gives each block the mean of at most `samples` by `samples` of its cells, leaving out voids. Columns wrap at the
     * period, which the step must divide. */
    bool (*read)(cnb_gdal_raster *raster, const cnb_raster_part *window, int samples, float *values, cnb_error *error);

    /* These three are for placed rasters, and the scene exists once it has a centre. */
    bool (*centre_scene)(cnb_gdal_raster *raster, double latitude, double longitude, cnb_error *error);
    /* A point that has no place in `to` becomes NAN. */
    void (*convert)(const cnb_gdal_raster *raster, cnb_space from, cnb_space to, size_t count, double *x, double *y);
    /* Rows run from the south. Points that the window does not cover are left as they were. */
    bool (*warp)(const cnb_gdal_raster *raster, const cnb_raster_part *window, const float *values,
                 const cnb_lattice *onto, cnb_resampling resampling, int threads, float *warped, cnb_error *error);

    /* NULL if the file has no vector layer. */
    cnb_gdal_polygons *(*open_polygons)(const char *path);
    void (*close_polygons)(cnb_gdal_polygons *polygons);
    /* Counts the polygons near a lattice in the scene of `ground`. Unless `wet` is NULL, sets it to 1 inside them. */
    bool (*burn)(cnb_gdal_polygons *polygons, const cnb_gdal_raster *ground, const cnb_lattice *onto, uint8_t *wet,
                 size_t *count, cnb_error *error);
} cnb_gdal_module;

/* The module's one public symbol. */
extern const cnb_gdal_module cnb_gdal;

/* A sheet is one raster file, of heights or of wetness, and how its cells lie in the scene. */
#pragma once

#include <conurb/gdal_module.h>
#include <conurb/params.h>

typedef struct {
    const cnb_gdal_raster *placed_by; /* or NULL: the cells are then the scene's grid as they stand */
    double cell_m[2];                 /* along a row and along a column, at the centre */
    double centre[2];                 /* column and row, if not placed */
    bool is_south_up;                 /* likewise */
} cnb_sheet_layout;

typedef struct {
    char path[CNB_VALUE_CAPACITY];
    cnb_raster_facts facts;
    cnb_sheet_layout layout;
    float *png_values; /* all of a PNG; or NULL, and GDAL has the file */
    const cnb_gdal_module *gdal;
    cnb_gdal_raster *raster;
} cnb_sheet;

/* Takes a zeroed sheet, which must be closed even after a failure. For heights, `params` says how to read it. */
bool cnb_sheet_open(cnb_sheet *sheet, const char *path, cnb_raster_content content, const cnb_params *params,
                    cnb_error *error);
void cnb_sheet_close(cnb_sheet *sheet);
/* As cnb_gdal_module's `read`. */
bool cnb_sheet_read(const cnb_sheet *sheet, const cnb_raster_part *window, int samples, float *values,
                    cnb_error *error);

bool cnb_is_png_file(const char *path, bool *is_png, cnb_error *error);
bool cnb_load_gdal(const cnb_gdal_module **gdal, cnb_error *error);

/* Each pixel's grey from 0 to 1, rows from the top, NAN where it is transparent. For the caller to free. */
bool cnb_read_png(const char *path, int64_t size[2], float **greys, cnb_error *error);

/* Refuses flags that do not suit the file, or that it needs and lacks, before a PNG is decoded for nothing. */
bool cnb_check_png_flags(const cnb_params *params, cnb_error *error);
/* Lays out a sheet of heights, all but its centre. */
bool cnb_lay_out(cnb_sheet *sheet, const cnb_params *params, cnb_error *error);
/* Puts the scene's centre at LAT,LON for a placed sheet, and measures its cells there. */
bool cnb_centre_on_earth(cnb_sheet *sheet, const double origin[2], cnb_error *error);

/* malloc, which also fails where the system would promise the memory and then not have it. */
float *cnb_new_cells(const int64_t count[2]);

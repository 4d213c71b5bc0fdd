#include "sheet.h"

#include <png.h>

#include <dlfcn.h>
#include <limits.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

float *cnb_new_cells(const int64_t count[2]) {
    enum { SURELY_AVAILABLE_BYTES = 16 << 20 };
    const size_t bytes = (size_t)count[0] * (size_t)count[1] * sizeof(float);
    return bytes <= SURELY_AVAILABLE_BYTES || bytes <= cnb_memory_available() ? malloc(bytes) : NULL;
}

bool cnb_is_png_file(const char *path, bool *is_png, cnb_error *error) {
    enum { SIGNATURE_BYTES = 8 };
    if (strstr(path, "://") && access(path, F_OK) != 0)
        return CNB_FAIL(error, CNB_BAD_INPUT, "conurb reads only local files; download it first");
    cnb_mapping file;
    if (!cnb_map_file(path, &file, error))
        return false;
    *is_png = png_sig_cmp(file.bytes, 0, file.size < SIGNATURE_BYTES ? file.size : SIGNATURE_BYTES) == 0;
    cnb_unmap(&file);
    return true;
}

/* It is never unloaded, since GDAL leaves threads and exit handlers behind. */
bool cnb_load_gdal(const cnb_gdal_module **gdal, cnb_error *error) {
    static const char *const places[] = {"conurb_gdal.so", "../lib/conurb_gdal.so"};
    char program[PATH_MAX], path[PATH_MAX + 32];
    const char *last_slash = cnb_own_program(program, sizeof program) ? strrchr(program, '/') : NULL;
    const char *reason = "is not built";
    for (size_t i = 0; last_slash && i < CNB_COUNT_OF(places); i++) {
        snprintf(path, sizeof path, "%.*s/%s", (int)(last_slash - program), program, places[i]);
        if (access(path, F_OK) != 0)
            continue;
        void *module = dlopen(path, RTLD_LAZY | RTLD_LOCAL);
        *gdal = module ? dlsym(module, "cnb_gdal") : NULL;
        if (*gdal)
            return true;
        reason = dlerror();
    }
    return CNB_FAIL(error, CNB_FAILED,
                    "it is not a PNG, so it needs the GDAL module (%s); run `tools/setup --with gdal`, then rebuild "
                    "with `cmake --preset release && cmake --build --preset release`",
                    reason);
}

static bool open_png(cnb_sheet *sheet, cnb_raster_content content, const cnb_params *params, cnb_error *error) {
    if ((content == CNB_HEIGHTS && !cnb_check_png_flags(params, error)) ||
        !cnb_read_png(sheet->path, sheet->facts.size, &sheet->png_values, error))
        return false;
    const double black_m = params->elevation_range.values[0], white_m = params->elevation_range.values[1];
    float *values = sheet->png_values;
    for (int64_t i = 0; i < sheet->facts.size[0] * sheet->facts.size[1]; i++)
        values[i] = (float)(content == CNB_HEIGHTS ? black_m + (white_m - black_m) * values[i] : values[i] > 0);
    return true;
}

bool cnb_sheet_open(cnb_sheet *sheet, const char *path, cnb_raster_content content, const cnb_params *params,
                    cnb_error *error) {
    snprintf(sheet->path, sizeof sheet->path, "%s", path);
    bool is_png;
    if (!cnb_is_png_file(path, &is_png, error))
        return false;
    if (is_png)
        return open_png(sheet, content, params, error);
    const char *crs = content == CNB_HEIGHTS ? params->elevation_crs : "";
    return cnb_load_gdal(&sheet->gdal, error) &&
           sheet->gdal->open_raster(path, content, crs, &sheet->raster, &sheet->facts, error);
}

void cnb_sheet_close(cnb_sheet *sheet) {
    free(sheet->png_values);
    if (sheet->raster)
        sheet->gdal->close_raster(sheet->raster);
}

static float png_block_mean(const cnb_sheet *sheet, const int64_t step[2], int64_t column, int64_t row) {
    const int64_t stride = sheet->facts.size[0], period = sheet->facts.period / step[0];
    if (period)
        column = (column % period + period) % period;
    const float *block = sheet->png_values + row * step[1] * stride + column * step[0];
    double sum = 0, count = 0;
    for (int64_t y = 0; y < step[1]; y++)
        for (int64_t x = 0; x < step[0]; x++)
            if (!isnan(block[y * stride + x])) {
                sum += block[y * stride + x];
                count++;
            }
    return count > 0 ? (float)(sum / count) : NAN;
}

bool cnb_sheet_read(const cnb_sheet *sheet, const cnb_raster_part *window, int samples, float *values,
                    cnb_error *error) {
    if (sheet->raster)
        return sheet->gdal->read(sheet->raster, window, samples, values, error);
    for (int64_t row = 0; row < window->count[1]; row++)
        for (int64_t column = 0; column < window->count[0]; column++)
            *values++ = png_block_mean(sheet, window->step, window->first[0] + column, window->first[1] + row);
    return true;
}

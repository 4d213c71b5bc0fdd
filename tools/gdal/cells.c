/* Reads a window a piece at a time. GDAL's own averaging would mix undeclared voids into the heights. */
#include "module.h"

#include <conurb/height_grid.h>

#include <math.h>
#include <stdlib.h>

enum { PIECE_SAMPLES = 1 << 20, PIECE_WIDTH_CELLS = 2048 };

typedef struct {
    cnb_raster_part window;
    int64_t samples[2]; /* a block */
    float *values;
    uint8_t *is_valid;
} raster_piece;

static int64_t least(int64_t a, int64_t b) {
    return a < b ? a : b;
}

static bool read_band(GDALRasterBandH band, const raster_piece *piece, GDALDataType type, void *values) {
    const cnb_raster_part *window = &piece->window;
    CPLErrorReset();
    const CPLErr result = GDALRasterIO(
        band, GF_Read, (int)(window->first[0] * window->step[0]), (int)(window->first[1] * window->step[1]),
        (int)(window->count[0] * window->step[0]), (int)(window->count[1] * window->step[1]), values,
        (int)(window->count[0] * piece->samples[0]), (int)(window->count[1] * piece->samples[1]), type, 0, 0);
    /* A VRT can report a source that it failed to open, and still succeed. */
    return result == CE_None && CPLGetLastErrorType() < CE_Failure;
}

/* Values that stand for a void in many files that do not declare them. */
static bool is_usual_void(float stored, double height_m) {
    if (height_m > CNB_HIGHEST_GROUND_M)
        return stored == INT16_MAX || stored == UINT16_MAX || stored >= 99999;
    return !(height_m >= CNB_LOWEST_GROUND_M) || stored == -9999 || stored == INT16_MIN || stored == -INT16_MAX;
}

static bool interpret(const cnb_gdal_raster *raster, const raster_piece *piece, bool is_masked, cnb_error *error) {
    const int64_t count = piece->window.count[0] * piece->samples[0] * piece->window.count[1] * piece->samples[1];
    for (int64_t i = 0; i < count; i++) {
        const float stored = piece->values[i];
        const double height_m = stored * raster->scale_m + raster->offset_m;
        const bool is_valid = !is_masked || piece->is_valid[i];
        if (raster->content == CNB_WETNESS)
            piece->values[i] = is_valid && fabsf(stored) > 0 ? 1 : 0;
        else if (!is_valid || is_usual_void(stored, height_m))
            piece->values[i] = NAN;
        else if (height_m <= CNB_HIGHEST_GROUND_M)
            piece->values[i] = (float)height_m;
        else
            return CNB_FAIL(error, CNB_BAD_INPUT,
                            "it holds a height of %g m, and no ground is above %g m; declare its scale or its void "
                            "with gdal_translate's -a_scale or -a_nodata",
                            height_m, CNB_HIGHEST_GROUND_M);
    }
    return true;
}

static float block_mean(const raster_piece *piece, int64_t column, int64_t row) {
    const int64_t stride = piece->window.count[0] * piece->samples[0];
    const float *block = piece->values + row * piece->samples[1] * stride + column * piece->samples[0];
    double sum = 0;
    int count = 0;
    for (int64_t y = 0; y < piece->samples[1]; y++)
        for (int64_t x = 0; x < piece->samples[0]; x++)
            if (!isnan(block[y * stride + x])) {
                sum += block[y * stride + x];
                count++;
            }
    return count ? (float)(sum / count) : NAN;
}

static bool read_piece(const cnb_gdal_raster *raster, const raster_piece *piece, float *means, int64_t stride,
                       cnb_error *error) {
    const bool is_masked = !(GDALGetMaskFlags(raster->band) & GMF_ALL_VALID);
    if (!read_band(raster->band, piece, GDT_Float32, piece->values) ||
        (is_masked && !read_band(GDALGetMaskBand(raster->band), piece, GDT_Byte, piece->is_valid)))
        return CNB_FAIL(error, CNB_BAD_INPUT, "cannot read its cells: %s", cnb_gdal_reason());
    if (!interpret(raster, piece, is_masked, error))
        return false;
    for (int64_t row = 0; row < piece->window.count[1]; row++)
        for (int64_t column = 0; column < piece->window.count[0]; column++)
            means[row * stride + column] = block_mean(piece, column, row);
    return true;
}

/* In blocks: as wide as the file's strips, or a few of its tiles, and small enough to stay in GDAL's cache. */
static void size_pieces(const cnb_gdal_raster *raster, const cnb_raster_part *window, int64_t most[2]) {
    int stored_width, stored_height;
    GDALGetBlockSize(raster->band, &stored_width, &stored_height);
    const int64_t width_cells = stored_width > PIECE_WIDTH_CELLS ? stored_width : PIECE_WIDTH_CELLS;
    most[0] = least(window->count[0], least(width_cells, PIECE_SAMPLES) / window->step[0] + 1);
    most[1] = least(window->count[1], PIECE_SAMPLES / (most[0] * window->step[0] * window->step[1]) + 1);
}

bool cnb_gdal_read(cnb_gdal_raster *raster, const cnb_raster_part *window, int samples, float *values,
                   cnb_error *error) {
    raster_piece piece = {*window, {least(samples, window->step[0]), least(samples, window->step[1])}};
    int64_t most[2];
    size_pieces(raster, window, most);
    const size_t capacity = (size_t)(most[0] * piece.samples[0] * most[1] * piece.samples[1]);
    piece.values = malloc(capacity * sizeof *piece.values);
    piece.is_valid = malloc(capacity);
    bool ok = (piece.values && piece.is_valid) || CNB_OUT_OF_MEMORY(error, "a raster's cells");

    const int64_t period = (raster->facts.period ? raster->facts.period : raster->facts.size[0]) / window->step[0];
    for (int64_t row = 0; ok && row < window->count[1]; row += most[1]) {
        piece.window.first[1] = window->first[1] + row;
        piece.window.count[1] = least(most[1], window->count[1] - row);
        for (int64_t column = 0; ok && column < window->count[0]; column += piece.window.count[0]) {
            piece.window.first[0] = ((window->first[0] + column) % period + period) % period;
            piece.window.count[0] = least(least(most[0], window->count[0] - column), period - piece.window.first[0]);
            ok = read_piece(raster, &piece, values + row * window->count[0] + column, window->count[0], error);
        }
    }
    free(piece.values);
    free(piece.is_valid);
    return ok;
}

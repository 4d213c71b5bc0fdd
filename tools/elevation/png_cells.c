/* Decodes a PNG of any type to greys. The stored values are heights, so no gamma or colour profile applies. */
#include "sheet.h"

#include <png.h>

#include <errno.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

enum { MAX_PIXELS = 1 << 28, MAX_DEFLATE_RATIO = 1032 };

typedef struct {
    FILE *file;
    png_structp png;
    png_infop info;
    int64_t size[2];
    png_bytep row;
    float *greys;
    cnb_error *error;
} png_reader;

static void on_error(png_structp png, png_const_charp reason) {
    const png_reader *reader = png_get_error_ptr(png);
    cnb_error_set(reader->error, CNB_BAD_INPUT, "the PNG is damaged: %s",
                  feof(reader->file) ? "it is cut short" : reason);
    png_longjmp(png, 1);
}

static void on_warning(png_structp png, png_const_charp reason) {
}

static bool check_size(const png_reader *reader) {
    const double pixels = (double)reader->size[0] * (double)reader->size[1];
    if (pixels > MAX_PIXELS)
        return CNB_FAIL(reader->error, CNB_BAD_INPUT,
                        "it has %lldx%lld pixels, and a PNG may have as many as 16384x16384; convert it to GeoTIFF",
                        (long long)reader->size[0], (long long)reader->size[1]);
    struct stat status;
    const double bytes = (double)png_get_rowbytes(reader->png, reader->info) * (double)reader->size[1];
    if (fstat(fileno(reader->file), &status) == 0 && bytes > (double)status.st_size * MAX_DEFLATE_RATIO)
        return CNB_FAIL(reader->error, CNB_BAD_INPUT, "the PNG is damaged: it is too short for its %lldx%lld pixels",
                        (long long)reader->size[0], (long long)reader->size[1]);
    return true;
}

/* Rec. 601 luma, in integers so that a grey stored as colour keeps its value. libpng's own would apply gamma. */
static float grey_of(png_const_bytep pixel, int channels) {
    if (channels % 2 == 0 && png_get_uint_16(pixel + 2 * (channels - 1)) == 0)
        return NAN;
    const int first = png_get_uint_16(pixel);
    const int luma =
        channels < 3 ? 1000 * first : 299 * first + 587 * png_get_uint_16(pixel + 2) + 114 * png_get_uint_16(pixel + 4);
    return (float)(luma / (1000.0 * UINT16_MAX));
}

/* Taking an interlaced file's passes as they come needs no second copy of the picture. */
static void read_pass(const png_reader *reader, int64_t first_column, int64_t first_row, int64_t column_step,
                      int64_t row_step) {
    const int channels = png_get_channels(reader->png, reader->info);
    for (int64_t row = first_row; row < reader->size[1] && first_column < reader->size[0]; row += row_step) {
        png_read_row(reader->png, reader->row, NULL);
        png_const_bytep pixel = reader->row;
        for (int64_t column = first_column; column < reader->size[0]; column += column_step, pixel += 2 * channels)
            reader->greys[row * reader->size[0] + column] = grey_of(pixel, channels);
    }
}

static bool decode(png_reader *reader) {
    if (setjmp(png_jmpbuf(reader->png)))
        return false;
    png_init_io(reader->png, reader->file);
    png_set_user_limits(reader->png, PNG_UINT_31_MAX, PNG_UINT_31_MAX);
    png_read_info(reader->png, reader->info);
    reader->size[0] = png_get_image_width(reader->png, reader->info);
    reader->size[1] = png_get_image_height(reader->png, reader->info);
    if (!check_size(reader))
        return false;
    png_set_expand_16(reader->png);
    png_read_update_info(reader->png, reader->info);
    reader->row = malloc(png_get_rowbytes(reader->png, reader->info));
    reader->greys = cnb_new_cells(reader->size);
    if (!reader->row || !reader->greys)
        return CNB_OUT_OF_MEMORY(reader->error, "its pixels");
    if (png_get_interlace_type(reader->png, reader->info) == PNG_INTERLACE_NONE)
        read_pass(reader, 0, 0, 1, 1);
    else
        for (int pass = 0; pass < PNG_INTERLACE_ADAM7_PASSES; pass++)
            read_pass(reader, PNG_PASS_START_COL(pass), PNG_PASS_START_ROW(pass), PNG_PASS_COL_OFFSET(pass),
                      PNG_PASS_ROW_OFFSET(pass));
    png_read_end(reader->png, NULL);
    return true;
}

bool cnb_read_png(const char *path, int64_t size[2], float **greys, cnb_error *error) {
    png_reader reader = {.file = fopen(path, "rbe"), .error = error};
    if (!reader.file)
        return CNB_FAIL(error, CNB_BAD_INPUT, "cannot read it: %s", strerror(errno));
    reader.png = png_create_read_struct(PNG_LIBPNG_VER_STRING, &reader, on_error, on_warning);
    reader.info = png_create_info_struct(reader.png);
    const bool ok = reader.info ? decode(&reader) : CNB_OUT_OF_MEMORY(error, "a PNG");
    png_destroy_read_struct(&reader.png, &reader.info, NULL);
    fclose(reader.file);
    free(reader.row);
    if (!ok) {
        free(reader.greys);
        return false;
    }
    memcpy(size, reader.size, sizeof reader.size);
    *greys = reader.greys;
    return true;
}

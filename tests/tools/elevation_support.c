#include "elevation_support.h"

#include <png.h>

#include <stdio.h>

test_ground ground_of(const char *words, double reach_m) {
    test_ground ground = {params_from(words)};
    EXPECT_OK(cnb_elevation_open(&ground.params, &error));
    read_again(&ground, reach_m);
    return ground;
}

void read_again(test_ground *ground, double reach_m) {
    const cnb_ground_source *source = &ground->params.ground;
    const double reaches_m[2] = {reach_m, reach_m};
    EXPECT_OK(source->read(source->context, reaches_m, &ground->grid, &error));
}

void close_ground(test_ground *ground) {
    cnb_elevation_close(&ground->params);
    assert_null(ground->params.ground.read);
}

void expect_refusal(const char *words, const char *phrase, const char *other_phrase) {
    cnb_params params = params_from(words);
    cnb_error error = {0};
    cnb_height_grid grid;
    const bool ok = cnb_elevation_open(&params, &error) &&
                    params.ground.read(params.ground.context, (double[]){INFINITY, INFINITY}, &grid, &error);
    cnb_elevation_close(&params);
    REQUIRE(!ok, "%s was accepted", words);
    REQUIRE(strstr(error.message, phrase) && strstr(error.message, other_phrase), "\"%s\" lacks \"%s\" or \"%s\"",
            error.message, phrase, other_phrase);
    assert_int_equal(error.kind, CNB_BAD_INPUT);
}

size_t index_near(const cnb_height_grid *grid, double x_m, double y_m) {
    const double column = round((x_m - grid->west_m) / grid->cell_m[0]);
    const double row = round((y_m - grid->south_m) / grid->cell_m[1]);
    REQUIRE(column >= 0 && column < (double)grid->columns && row >= 0 && row < (double)grid->rows,
            "%g,%g is off the grid", x_m, y_m);
    return (size_t)row * grid->columns + (size_t)column;
}

double height_near(const cnb_height_grid *grid, double x_m, double y_m) {
    return grid->z_m[index_near(grid, x_m, y_m)];
}

void find_range(const cnb_height_grid *grid, double range_m[2]) {
    range_m[0] = INFINITY;
    range_m[1] = -INFINITY;
    for (size_t i = 0; i < grid->columns * grid->rows; i++) {
        REQUIRE(isfinite(grid->z_m[i]), "point %zu is a void", i);
        range_m[0] = fmin(range_m[0], grid->z_m[i]);
        range_m[1] = fmax(range_m[1], grid->z_m[i]);
    }
}

double steepest_grade(const cnb_height_grid *grid) {
    double steepest = 0;
    for (size_t row = 1; row < grid->rows; row++)
        for (size_t column = 1; column < grid->columns; column++) {
            const size_t i = row * grid->columns + column;
            steepest = fmax(steepest, fabsf(grid->z_m[i] - grid->z_m[i - 1]) / grid->cell_m[0]);
            steepest = fmax(steepest, fabsf(grid->z_m[i] - grid->z_m[i - grid->columns]) / grid->cell_m[1]);
        }
    return steepest;
}

void write_png(const char *path, int columns, int rows, bool is_interlaced, cell_function grey) {
    FILE *file = fopen(path, "wb");
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, NULL, NULL);
    png_infop info = png_create_info_struct(png);
    png_bytep pixels = malloc((size_t)columns * 4);
    REQUIRE(file && info && pixels, "cannot write %s", path);
    png_init_io(png, file);
    png_set_IHDR(png, info, columns, rows, 16, PNG_COLOR_TYPE_GRAY_ALPHA, is_interlaced, 0, 0);
    png_set_gAMA(png, info, 0.3);
    png_write_info(png, info);
    for (int passes = png_set_interlace_handling(png); passes > 0; passes--)
        for (int row = 0; row < rows; row++) {
            for (int column = 0; column < columns; column++) {
                const double value = grey(column, row);
                png_save_uint_16(pixels + 4 * column, isnan(value) ? 0 : (unsigned)value);
                png_save_uint_16(pixels + 4 * column + 2, isnan(value) ? 0 : 1000);
            }
            png_write_row(png, pixels);
        }
    png_write_end(png, NULL);
    png_destroy_write_struct(&png, &info);
    free(pixels);
    assert_int_equal(fclose(file), 0);
}

void write_text(const char *path, const char *format, ...) {
    char text[4096];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    write_file(path, text, strlen(text));
}

/* What needs no GDAL: PNG height maps, voids, masks and flags. */
#include "elevation_support.h"

#include "elevation/voids.h"

#include <libdeflate.h>
#include <png.h>

#include <link.h>

/* With this range, a grey is its height in decimetres. */
#define MAP "elevation=map.png elevation_cell=10x20m elevation_range=0,6553.5 "

static double slope(int column, int row) {
    return 1000 + 10 * column + 30 * row;
}

static void no_file_means_no_ground(void **state) {
    cnb_params params = cnb_params_default();
    EXPECT_OK(cnb_elevation_open(&params, &error));
    assert_null(params.ground.read);
    cnb_elevation_close(&params);
}

static void pixels_become_the_grid_as_they_stand(void **state) {
    for (int size = 2; size < 24; size += size < 10 ? 1 : 13) {
        write_png("map.png", size, size + 1, size != 4, slope);
        test_ground ground = ground_of(MAP "elevation_centre=1,2 origin=10,20", INFINITY);
        assert_true(ground.grid.columns == (size_t)size && ground.grid.rows == (size_t)size + 1);
        assert_true(ground.grid.is_whole && !ground.grid.water && ground.params.origin.values[1] == 20);
        for (int row = 0; row <= size; row++)
            for (int column = 0; column < size; column++)
                EXPECT_NEAR(height_near(&ground.grid, 10 * (column - 1), 20 * (2 - row)), slope(column, row) / 10,
                            1e-3);
        close_ground(&ground);
    }
}

static int is_gdal(struct dl_phdr_info *library, size_t size, void *context) {
    return strstr(library->dlpi_name, "libgdal") != NULL;
}

static void a_png_does_not_load_gdal(void **state) {
    write_png("map.png", 8, 8, false, slope);
    test_ground ground = ground_of(MAP "water=map.png", INFINITY);
    assert_false(dl_iterate_phdr(is_gdal, NULL));
    close_ground(&ground);
}

static void colour_becomes_luma_whatever_the_name(void **state) {
    const png_byte pixels[] = {255, 0, 0, 0, 255, 0, 0, 0, 255, 51, 51, 51};
    png_image image = {.version = PNG_IMAGE_VERSION, .width = 2, .height = 2, .format = PNG_FORMAT_RGB};
    assert_true(png_image_write_to_file(&image, "map.tif", 0, pixels, 0, NULL));
    test_ground ground = ground_of("elevation=map.tif elevation_cell=1 elevation_range=0,1000", INFINITY);
    const double expected_m[] = {114, 200, 299, 587};
    for (int i = 0; i < 4; i++)
        EXPECT_NEAR(ground.grid.z_m[i], expected_m[i], 1e-3);
    close_ground(&ground);
}

static void a_reach_crops_and_is_remembered(void **state) {
    write_png("map.png", 101, 81, false, slope);
    test_ground ground = ground_of(MAP "buildings=0", 100);
    assert_true(ground.params.elevation_centre.values[0] == 50 && ground.params.elevation_centre.values[1] == 40);
    assert_false(ground.params.origin.is_set || ground.grid.is_whole);
    assert_true(ground.grid.columns == 23 && ground.grid.rows == 13);
    EXPECT_NEAR(height_near(&ground.grid, -100, 100), slope(40, 35) / 10, 1e-3);
    ((float *)ground.grid.z_m)[0] = -1;
    read_again(&ground, 100);
    assert_true(ground.grid.z_m[0] == -1);
    read_again(&ground, 800);
    assert_true(ground.grid.is_whole && ground.grid.columns == 101);
    close_ground(&ground);
}

static double holed_slope(int column, int row) {
    return hypot(column - 90, row - 70) < 40 ? NAN : slope(column, row);
}

static void a_void_in_a_slope_continues_it(void **state) {
    write_png("map.png", 200, 150, false, holed_slope);
    test_ground ground = ground_of(MAP "elevation_centre=90,70", 20);
    EXPECT_NEAR(height_near(&ground.grid, 0, 0), slope(90, 70) / 10, 5);
    read_again(&ground, INFINITY);
    EXPECT_NEAR(height_near(&ground.grid, 0, 0), slope(90, 70) / 10, 5);
    EXPECT_NEAR(steepest_grade(&ground.grid), 0.15, 0.03);
    close_ground(&ground);
}

static double holed_coast(int column, int row) {
    if ((row >= 10 && row < 14 && column >= 9 && column < 50) || (row >= 20 && row < 30 && column >= 11 && column < 30))
        return NAN;
    return column < 10 ? 500 : 0;
}

static void only_a_void_enclosed_by_sea_is_sea(void **state) {
    write_png("map.png", 60, 40, false, holed_coast);
    test_ground ground = ground_of(MAP "elevation_centre=0,0", INFINITY);
    for (int row = 0; row < 40; row++)
        for (int column = 10; column < 60; column++) {
            const double z_m = height_near(&ground.grid, 10 * column, -20 * row);
            assert_true(row < 14 && isnan(holed_coast(column, row)) ? z_m > 0 : z_m == 0);
        }
    close_ground(&ground);
    ground = ground_of("elevation=map.png elevation_cell=10 elevation_range=-80,0 sea_level=-90", INFINITY);
    double range_m[2];
    find_range(&ground.grid, range_m);
    assert_true(range_m[0] > -80.001 && range_m[1] < -79);
    close_ground(&ground);
}

static void threads_fill_alike(void **state) {
    enum { SIDE = 700, COUNT = SIDE * SIDE };
    static float z_m[2][COUNT];
    test_random random = {0};
    for (int i = 0; i < COUNT; i++)
        z_m[0][i] = z_m[1][i] = random_bits(&random) % 50 ? NAN : (float)random_between(&random, -10, 100);
    const int64_t size[2] = {SIDE, SIDE};
    for (int i = 0; i < 2; i++)
        EXPECT_OK(cnb_fill_voids(z_m[i], size, 0, CNB_LAND_IF_TOUCHING, 1 + 2 * i, &error));
    for (int i = 0; i < COUNT; i++)
        assert_true(z_m[0][i] == z_m[1][i]);
}

static double void_in_the_north(int column, int row) {
    return row < 400 ? NAN : slope(column, row) / 4;
}

static void the_site_avoids_voids_and_is_stored(void **state) {
    write_png("map.png", 600, 600, false, void_in_the_north);
    test_ground ground = ground_of(MAP "buildings=1k", 200);
    assert_true(ground.params.elevation_centre.values[1] >= 400);
    test_ground again = {ground.params};
    EXPECT_OK(cnb_elevation_open(&again.params, &error));
    read_again(&again, 200);
    assert_memory_equal(again.grid.z_m, ground.grid.z_m, ground.grid.columns * ground.grid.rows * sizeof(float));
    close_ground(&again);
    close_ground(&ground);
}

static double river(int column, int row) {
    return row == 3 ? 1 : row == 4 ? NAN : 0;
}

static void a_mask_marks_water(void **state) {
    write_png("map.png", 12, 10, false, slope);
    write_png("wet.png", 12, 10, false, river);
    test_ground ground = ground_of(MAP "water=wet.png elevation_centre=0,0", INFINITY);
    for (int row = 0; row < 10; row++)
        assert_int_equal(ground.grid.water[index_near(&ground.grid, 50, -20 * row)], row == 3);
    close_ground(&ground);
    write_png("wet.png", 10, 12, false, river);
    expect_refusal(MAP "water=wet.png", "wet.png: it has 10x12 cells", "12x10");
    expect_refusal(MAP "water=absent.png", "absent.png", "No such file");
}

static double nothing(int column, int row) {
    return NAN;
}

static void flags_must_suit_a_png(void **state) {
    write_png("map.png", 12, 10, false, slope);
    expect_refusal("elevation=map.png", "--elevation-cell 30m", "--elevation-range 0,1200");
    expect_refusal("elevation=map.png elevation_cell=5", "map.png", "give the heights");
    expect_refusal("elevation=map.png elevation_range=0,5", "map.png", "--elevation-cell");
    expect_refusal(MAP "elevation_crs=EPSG:4326", "map.png", "--elevation-crs");
    expect_refusal(MAP "elevation_centre=3,10", "--elevation-centre 3,10", "0,0 to 11,9");
    write_png("map.png", 1, 10, false, slope);
    expect_refusal(MAP, "map.png", "at least 2x2");
    write_png("map.png", 12, 10, false, nothing);
    expect_refusal(MAP, "map.png", "only voids");
    expect_refusal(MAP "elevation_centre=1,1", "map.png", "only voids");
}

static void claim_size(char *bytes, size_t size, uint32_t side) {
    png_bytep header = (png_bytep)bytes + 12;
    png_save_uint_32(header + 4, side);
    png_save_uint_32(header + 8, side);
    png_save_uint_32(header + 17, libdeflate_crc32(0, header, 17));
    write_file("map.png", bytes, size);
}

static void damaged_files_are_refused(void **state) {
    write_png("map.png", 12, 10, true, slope);
    size_t size;
    char *bytes = read_file("map.png", &size);
    for (size_t length = 1; length < size; length++) {
        write_file("map.png", bytes, length);
        expect_refusal(MAP, "map.png", "cut short");
    }
    bytes[size - 30] ^= 1;
    write_file("map.png", bytes, size);
    expect_refusal(MAP, "map.png", "damaged");
    claim_size(bytes, size, 16000);
    expect_refusal(MAP, "map.png", "too short for its 16000x16000");
    claim_size(bytes, size, 2000000000);
    expect_refusal(MAP, "map.png", "2000000000x2000000000");
    free(bytes);
    write_file("map.png", "", 0);
    expect_refusal(MAP, "map.png", "empty");
    expect_refusal("elevation=.", ".", "not a regular file");
}

static void other_files_ask_for_the_module(void **state) {
    if (CNB_WITH_GDAL)
        skip();
    write_text("map.asc", "ncols 2");
    cnb_params params = params_from("elevation=map.asc");
    EXPECT_ERROR(cnb_elevation_open(&params, &error), CNB_FAILED, "tools/setup --with gdal");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(no_file_means_no_ground),
        TEST_IN_FOLDER(pixels_become_the_grid_as_they_stand),
        TEST_IN_FOLDER(a_png_does_not_load_gdal),
        TEST_IN_FOLDER(colour_becomes_luma_whatever_the_name),
        TEST_IN_FOLDER(a_reach_crops_and_is_remembered),
        TEST_IN_FOLDER(a_void_in_a_slope_continues_it),
        TEST_IN_FOLDER(only_a_void_enclosed_by_sea_is_sea),
        cmocka_unit_test(threads_fill_alike),
        TEST_IN_FOLDER(the_site_avoids_voids_and_is_stored),
        TEST_IN_FOLDER(a_mask_marks_water),
        TEST_IN_FOLDER(flags_must_suit_a_png),
        TEST_IN_FOLDER(damaged_files_are_refused),
        TEST_IN_FOLDER(other_files_ask_for_the_module),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

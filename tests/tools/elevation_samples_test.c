/* Real files, against the figures in their folder's README. They are not part of the repository. */
#include "elevation_support.h"

#include "elevation/patch.h"

#include <glob.h>
#include <stdio.h>
#include <unistd.h>

typedef struct {
    const char *words;
    int64_t size[2];
    double cell_m[2], range_m[2];
    int column, row;
    double z_m;
    size_t voids;
} sample;

static void expect_stored_cells(const sample *expected) {
    const cnb_params params = params_from(expected->words);
    cnb_sheet sheet = {0};
    EXPECT_OK(cnb_sheet_open(&sheet, params.elevation, CNB_HEIGHTS, &params, &error));
    assert_memory_equal(sheet.facts.size, expected->size, sizeof expected->size);
    const cnb_raster_part all = {.count = {expected->size[0], expected->size[1]}, .step = {1, 1}};
    cnb_patch patch;
    EXPECT_OK(cnb_patch_read(&sheet, &all, 1, &patch, &error));
    float lowest_m = INFINITY, highest_m = -INFINITY;
    size_t voids = 0;
    for (size_t i = 0; i < cnb_part_cells(&all); i++) {
        voids += isnan(patch.values[i]) != 0;
        lowest_m = fminf(lowest_m, patch.values[i]);
        highest_m = fmaxf(highest_m, patch.values[i]);
    }
    assert_int_equal(voids, expected->voids);
    EXPECT_NEAR(lowest_m, expected->range_m[0], 0.05);
    EXPECT_NEAR(highest_m, expected->range_m[1], 0.05);
    EXPECT_NEAR(patch.values[expected->row * expected->size[0] + expected->column], expected->z_m, 1e-3);
    free(patch.values);
    cnb_sheet_close(&sheet);
}

static void expect_sample(const sample *expected) {
    expect_stored_cells(expected);
    char words[256];
    snprintf(words, sizeof words, "%s ground_cell=4 elevation_centre=%d,%d", expected->words, expected->column,
             expected->row);
    test_ground ground = ground_of(words, 200);
    EXPECT_NEAR(height_near(&ground.grid, 0, 0), expected->z_m, 0.02);
    close_ground(&ground);

    ground = ground_of(expected->words, INFINITY);
    EXPECT_NEAR((double)ground.grid.columns * ground.grid.cell_m[0] / (double)expected->size[0] / expected->cell_m[0],
                1, 0.02);
    EXPECT_NEAR((double)ground.grid.rows * ground.grid.cell_m[1] / (double)expected->size[1] / expected->cell_m[1], 1,
                0.02);
    double range_m[2];
    find_range(&ground.grid, range_m);
    for (int end = 0; end < 2; end++)
        EXPECT_NEAR(range_m[end], expected->range_m[end], (expected->range_m[1] - expected->range_m[0]) / 100);
    assert_true(height_near(&ground.grid, 0, 0) > 0);
    close_ground(&ground);
}

static void riviera(void **state) {
    if (!CNB_WITH_GDAL)
        skip();
    expect_sample(&(sample){"elevation=N43E007.hgt", {1201, 1201}, {67, 93}, {-11, 2064}, 400, 400, 0, 1595});
    test_ground ground = ground_of("elevation=N43E007.hgt origin=43.5,7.5", INFINITY);
    for (size_t i = 0; i < ground.grid.columns * (ground.grid.rows / 2 - 100); i++)
        REQUIRE(ground.grid.z_m[i] == 0, "the open sea has a height of %g m", ground.grid.z_m[i]);
    close_ground(&ground);
}

static void portland(void **state) {
    if (!CNB_WITH_GDAL)
        skip();
    sample expected = {"elevation=portland-ned.tif", {864, 648}, {7.2, 10.3}, {0, 328.1}, 288, 216, 11.4186};
    expect_sample(&expected);
    expected.words = "elevation=portland-ned-nodata.tif";
    expected.voids = 864 * 216;
    expect_sample(&expected);
    test_ground ground = ground_of(expected.words, 100);
    assert_true(ground.params.origin.values[0] < 45.53);
    close_ground(&ground);
}

static void colorado(void **state) {
    if (!CNB_WITH_GDAL)
        skip();
    expect_refusal("elevation=colorado_srtm.asc", "ambiguous", "--elevation-crs");
    expect_sample(&(sample){
        "elevation=colorado_srtm.asc elevation_crs=EPSG:4326", {240, 144}, {71, 92.5}, {1943, 3286}, 80, 48, 2665});
}

static void mont_blanc(void **state) {
    expect_refusal("elevation=alps-montblanc.png", "--elevation-cell", "--elevation-range");
    const char *words = "elevation=alps-montblanc.png elevation_cell=92.7 elevation_range=454,4810";
    expect_sample(&(sample){words, {647, 647}, {92.7, 92.7}, {454, 4810}, 215, 215, 454 + 4356 * 8059 / 65535.0});
}

static void interlacing_changes_no_height(void **state) {
    glob_t plain;
    REQUIRE(glob("pngsuite/bas*.png", 0, NULL, &plain) == 0 && plain.gl_pathc == 15, "PngSuite is not all there");
    for (size_t i = 0; i < plain.gl_pathc; i++) {
        test_ground pair[2];
        for (int is_interlaced = 0; is_interlaced < 2; is_interlaced++) {
            char words[256];
            snprintf(words, sizeof words, "elevation=pngsuite/%s%s elevation_cell=30 elevation_range=10,110",
                     is_interlaced ? "i" : "", strchr(plain.gl_pathv[i], '/') + 1);
            pair[is_interlaced] = ground_of(words, INFINITY);
            assert_true(pair[is_interlaced].grid.columns == 32 && pair[is_interlaced].grid.rows == 32);
        }
        assert_memory_equal(pair[0].grid.z_m, pair[1].grid.z_m, sizeof(float) * 32 * 32);
        double range_m[2];
        find_range(&pair[0].grid, range_m);
        assert_true(range_m[0] >= 10 && range_m[1] <= 110 && range_m[1] - range_m[0] > 30);
        close_ground(&pair[0]);
        close_ground(&pair[1]);
    }
    globfree(&plain);
}

int main(void) {
    const char *folder = getenv("CONURB_TERRAIN_DIR");
    if (chdir(folder ? folder : CNB_SOURCE_DIR "/../shared/terrain") != 0) {
        puts("skipped: there is no ../shared/terrain; CONURB_TERRAIN_DIR names another folder");
        return folder ? EXIT_FAILURE : EXIT_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(riviera),
        cmocka_unit_test(portland),
        cmocka_unit_test(colorado),
        cmocka_unit_test(mont_blanc),
        cmocka_unit_test(interlacing_changes_no_height),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

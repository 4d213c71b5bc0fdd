/* Rasters through the module. Each is a file of floats with a VRT to say where and what they are. */
#include "elevation_support.h"

#include <arpa/inet.h>
#include <stdio.h>
#include <sys/socket.h>
#include <unistd.h>

#define MAP "elevation=map.vrt "
#define PLACED(crs, transform) "<SRS>" crs "</SRS><GeoTransform>" transform "</GeoTransform>"
/* Transverse Mercator about 45,7, so that with that origin its coordinates are the scene's. */
#define LOCAL_CRS "+proj=tmerc +lat_0=45 +lon_0=7 +datum=WGS84"
#define AT_HOME MAP "origin=45,7 "
#define HOME_OF(cell) PLACED(LOCAL_CRS, "-2000," cell ",0,2000,0,-" cell)

enum { SIDE = 100 };

static void write_floats(const char *path, int columns, int rows, cell_function value) {
    float *values = malloc((size_t)columns * (size_t)rows * sizeof *values);
    REQUIRE(values, "out of memory");
    for (int i = 0; i < columns * rows; i++)
        values[i] = (float)value(i % columns, i / columns);
    write_file(path, values, (size_t)columns * (size_t)rows * sizeof *values);
    free(values);
}

static void write_raster(const char *name, int columns, int rows, const char *placement, const char *band_xml,
                         cell_function value) {
    char path[64];
    snprintf(path, sizeof path, "%s.raw", name);
    write_floats(path, columns, rows, value);
    snprintf(path, sizeof path, "%s.vrt", name);
    write_text(path,
               "<VRTDataset rasterXSize='%d' rasterYSize='%d'>%s"
               "<VRTRasterBand dataType='Float32' subClass='VRTRawRasterBand'>%s"
               "<SourceFilename relativeToVRT='1'>%s.raw</SourceFilename></VRTRasterBand></VRTDataset>",
               columns, rows, placement, band_xml, name);
}

static void write_map(const char *placement, const char *band_xml, cell_function value) {
    write_raster("map", SIDE, SIDE, placement, band_xml, value);
}

/* Of the position in cells from the middle. */
static double plane_at(double across, double down) {
    return 500 + across + 3 * down;
}

static double plane(int column, int row) {
    return plane_at(column + 0.5 - SIDE / 2.0, row + 0.5 - SIDE / 2.0);
}

/* `to_cells` takes metres east and north to cells across and down. */
static void expect_plane(const char *words, const double to_cells[4], double unit_m, double cell_m) {
    test_ground ground = ground_of(words, INFINITY);
    assert_true(ground.grid.cell_m[0] == cell_m && ground.grid.cell_m[1] == cell_m && ground.grid.is_whole);
    /* Averaging takes each cell as level, which can move a slope by a small part of one. */
    const double tolerance_m = fabs(to_cells[0]) * cell_m > 1 ? 1.5 : 0.1;
    for (int i = 0; i < 9; i++) {
        const int column = i % 3 - 1, row = i / 3 - 1;
        const double x_m = 8 * cell_m * column, y_m = 8 * cell_m * row;
        const double expected = plane_at(to_cells[0] * x_m + to_cells[1] * y_m, to_cells[2] * x_m + to_cells[3] * y_m);
        EXPECT_NEAR(height_near(&ground.grid, x_m, y_m), expected * unit_m, tolerance_m);
    }
    double range_m[2];
    find_range(&ground.grid, range_m);
    assert_true(range_m[0] > 295 * unit_m && range_m[1] < 705 * unit_m);
    close_ground(&ground);
}

static void any_transform_puts_heights_in_their_place(void **state) {
    write_map(HOME_OF("40"), "", plane);
    expect_plane(AT_HOME, (double[]){1 / 40.0, 0, 0, -1 / 40.0}, 1, 16);
    expect_plane(AT_HOME "ground_cell=5", (double[]){1 / 40.0, 0, 0, -1 / 40.0}, 1, 20);
    write_map(PLACED(LOCAL_CRS, "-3500,70,0,-10000,0,200"), "", plane);
    expect_plane(AT_HOME, (double[]){1 / 70.0, 0, 0, 1 / 200.0}, 1, 32);
    write_map(PLACED(LOCAL_CRS, "-3500,40,30,500,30,-40"), "", plane);
    expect_plane(AT_HOME, (double[]){0.016, 0.012, 0.012, -0.016}, 1, 16);
    write_map(PLACED(LOCAL_CRS, "-250,5,0,250,0,-5"), "", plane);
    expect_plane(AT_HOME, (double[]){0.2, 0, 0, -0.2}, 1, 16);
}

static void only_the_band_gives_heights_their_unit(void **state) {
    const double cells_a_metre = 3937 / 120000.0, to_cells[4] = {cells_a_metre, 0, 0, -cells_a_metre};
    const char *in_feet = PLACED(LOCAL_CRS " +units=us-ft +vunits=us-ft", "-5000,100,0,5000,0,-100");
    write_map(in_feet, "", plane);
    expect_plane(AT_HOME, to_cells, 1, 16);
    write_map(in_feet, "<UnitType>ft</UnitType>", plane);
    expect_plane(AT_HOME, to_cells, 0.3048, 16);
    write_map(in_feet, "<Scale>2</Scale>", plane);
    expect_plane(AT_HOME, to_cells, 2, 16);
    write_map(in_feet, "<Offset>-600</Offset>", plane);
    test_ground ground = ground_of(AT_HOME, 100);
    EXPECT_NEAR(height_near(&ground.grid, 0, 0), -100, 0.01);
    close_ground(&ground);
    write_map(in_feet, "<Scale>100</Scale>", plane);
    expect_refusal(MAP, "map.vrt", "-a_scale");
}

static double round_the_world(int column, int row) {
    return 1000 + 900 * sin((column + 0.5) * M_PI / 180);
}

static void longitudes_wrap(void **state) {
    const double to_cells[4] = {1 / 111.3195, 0, 0, -1 / 110.574};
    write_map(PLACED("EPSG:4326", "179.95,0.001,0,0.05,0,-0.001"), "", plane);
    expect_plane(MAP "origin=0,180", to_cells, 1, 32);
    expect_plane(MAP "origin=0,-180", to_cells, 1, 32);
    expect_refusal(MAP "origin=0,0", "map.vrt", "-0.0500,179.9500 to 0.0500,-179.9500");
    write_map(PLACED("EPSG:4326", "259.95,0.001,0,0.05,0,-0.001"), "", plane);
    expect_plane(MAP "origin=0,-100", to_cells, 1, 32);
    expect_plane(MAP "buildings=0", to_cells, 1, 32);
    write_raster("map", 360, 180, PLACED("EPSG:4326", "0,1,0,90,0,-1"), "", round_the_world);
    test_ground ground = ground_of(MAP "origin=0,0", INFINITY);
    for (int side = -1; side <= 1; side++)
        EXPECT_NEAR(height_near(&ground.grid, side * 327680, 0), 1000 + side * 46.2, 0.5);
    close_ground(&ground);
}

static double chequers(int column, int row) {
    return (column + row) % 2 ? 110 : 90;
}

static void shrinking_averages(void **state) {
    write_raster("map", 800, 800, HOME_OF("5"), "", chequers);
    test_ground ground = ground_of(AT_HOME, 1000);
    double range_m[2];
    find_range(&ground.grid, range_m);
    assert_true(range_m[0] > 98.5 && range_m[1] < 101.5);
    close_ground(&ground);
}

static double rough(int column, int row) {
    return 300 + 40 * sin(column * 0.9) * cos(row * 1.3);
}

static void reach_threads_and_storing_change_no_height(void **state) {
    write_map(PLACED("EPSG:32632", "340000,90,0,4990000,0,-90"), "", rough);
    test_ground part = ground_of(MAP "threads=1 elevation_centre=30,60", 700), whole = {part.params};
    assert_true(part.params.origin.is_set && !part.params.elevation_centre.is_set && !part.grid.is_whole);
    EXPECT_NEAR(height_near(&part.grid, 0, 0), rough(30, 60), 0.1);
    whole.params.threads = 3;
    EXPECT_OK(cnb_elevation_open(&whole.params, &error));
    assert_memory_equal(whole.params.origin.values, part.params.origin.values, sizeof part.params.origin.values);
    read_again(&whole, 700);
    assert_memory_equal(whole.grid.z_m, part.grid.z_m, part.grid.columns * part.grid.rows * sizeof(float));
    read_again(&whole, INFINITY);
    for (int i = -22; i <= 22; i++)
        EXPECT_NEAR(height_near(&whole.grid, 32 * i, 32 * i), height_near(&part.grid, 32 * i, 32 * i), 0.1);
    close_ground(&part);
    close_ground(&whole);
}

static double pitted_plane(int column, int row) {
    static const double voids[] = {NAN, -32768, -9999, 77, -3e38, 32767};
    return column % 10 < 3 && row % 10 < 3 ? voids[(column / 10 + row / 10) % 6] : plane(column, row);
}

static double cliff_over_sea(int column, int row) {
    return row < 30 ? (column % 2 ? 900 : 2) : 0;
}

static void voids_and_slivers_make_no_cliff_and_no_land(void **state) {
    write_map(HOME_OF("40"), "<NoDataValue>77</NoDataValue>", pitted_plane);
    test_ground ground = ground_of(AT_HOME, 1500);
    EXPECT_NEAR(steepest_grade(&ground.grid), 0.075, 0.02);
    close_ground(&ground);

    write_map(PLACED(LOCAL_CRS, "-2000,40,4,2000,0,-40"), "", cliff_over_sea);
    ground = ground_of(AT_HOME, INFINITY);
    for (size_t i = 0; i < ground.grid.columns * ground.grid.rows; i++) {
        const size_t row = i / ground.grid.columns;
        const double y_m = ground.grid.south_m + 16 * (double)row;
        assert_true(y_m > 1200 ? ground.grid.z_m[i] > 0 : y_m > 400 || ground.grid.z_m[i] == 0);
    }
    close_ground(&ground);
}

static double west_half(int column, int row) {
    return column < SIDE / 2 ? 255 : 0;
}

static void a_mask_band_marks_voids(void **state) {
    write_raster("mask", SIDE, SIDE, "", "", west_half);
    write_map(HOME_OF("40") "<MaskBand><VRTRasterBand dataType='Byte'><SimpleSource><SourceFilename>mask.vrt"
                            "</SourceFilename></SimpleSource></VRTRasterBand></MaskBand>",
              "", west_half);
    test_ground ground = ground_of(AT_HOME, INFINITY);
    EXPECT_NEAR(height_near(&ground.grid, 1500, 0), 255, 0.01);
    close_ground(&ground);
}

/* 100,000 cells a side, all void but for 4,000 a side from the given one. */
static void write_huge(const char *crs, int first) {
    write_map("", "", plane);
    write_text(
        "huge.vrt",
        "<VRTDataset rasterXSize='100000' rasterYSize='100000'>%s<GeoTransform>-5e5,10,0,5e5,0,-10</GeoTransform>"
        "<VRTRasterBand dataType='Float32'><NoDataValue>0</NoDataValue><SimpleSource><SourceFilename>map.vrt"
        "</SourceFilename><SrcRect xOff='0' yOff='0' xSize='100' ySize='100'/>"
        "<DstRect xOff='%d' yOff='%d' xSize='4000' ySize='4000'/></SimpleSource></VRTRasterBand></VRTDataset>",
        crs, first, first);
}

static void a_huge_raster_is_read_only_near_its_land(void **state) {
    const char *const systems[] = {"<SRS>" LOCAL_CRS "</SRS>", ""};
    for (size_t i = 0; i < CNB_COUNT_OF(systems); i++) {
        write_huge(systems[i], 30000);
        test_ground ground = ground_of("elevation=huge.vrt", 500);
        assert_true(ground.grid.columns < 110 && !ground.grid.is_whole);
        EXPECT_NEAR(height_near(&ground.grid, 0, 0), 500, 200);
        const double far_m[2] = {4e5, 4e5};
        EXPECT_ERROR(ground.params.ground.read(ground.params.ground.context, far_m, &ground.grid, &error),
                     CNB_BAD_INPUT, "--ground-cell");
        close_ground(&ground);
    }
}

static void write_ascii_grid(double corner, double cell) {
    write_text("map.asc", "ncols 3\nnrows 2\nxllcorner %g\nyllcorner %g\ncellsize %g\n1 2 3\n4 5 6\n", corner, corner,
               cell);
}

static void with_no_crs_cells_are_metres_only_if_they_must_be(void **state) {
    write_ascii_grid(0, 30);
    test_ground ground = ground_of("elevation=map.asc elevation_centre=0,0", INFINITY);
    assert_true(ground.grid.cell_m[0] == 30 && ground.grid.south_m == -30 && !ground.params.origin.is_set);
    assert_memory_equal(ground.grid.z_m, ((float[]){4, 5, 6, 1, 2, 3}), 6 * sizeof(float));
    close_ground(&ground);
    write_ascii_grid(40, 0.01);
    expect_refusal("elevation=map.asc", "ambiguous", "--elevation-crs EPSG:4326");
    ground = ground_of("elevation=map.asc elevation_cell=7x9m", INFINITY);
    assert_true(ground.grid.cell_m[0] == 7 && ground.grid.cell_m[1] == 9);
    close_ground(&ground);
    ground = ground_of("elevation=map.asc elevation_crs=EPSG:4326 buildings=0", INFINITY);
    EXPECT_NEAR(ground.params.origin.values[1], 40.015, 1e-9);
    close_ground(&ground);
    write_map("<GeoTransform>0,40,0,0,0,40</GeoTransform>", "", plane);
    ground = ground_of(MAP "elevation_centre=5,6", 100);
    EXPECT_NEAR(height_near(&ground.grid, 40, 80), plane(6, 8), 0);
    close_ground(&ground);
}

static void an_ascii_grid_is_never_misread(void **state) {
    static const char header[] = "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 30\n";
    write_text("map.asc", "%s7 nan 7\r\n7,0 NaN null", header);
    test_ground ground = ground_of("elevation=map.asc", INFINITY);
    assert_memory_equal(ground.grid.z_m, ((float[]){7, 7, 7, 7, 7, 7}), 6 * sizeof(float));
    close_ground(&ground);
    write_text("map.asc", "%s1 2 3\n4 NA 6\n", header);
    expect_refusal("elevation=map.asc", "map.asc", "line 7 has \"NA\"");
    write_text("map.asc", "%s1 3\n4 5 6\n", header);
    expect_refusal("elevation=map.asc", "map.asc", "5 values, and its header says 3x2");
}

static void flags_must_suit_the_raster(void **state) {
    write_map(HOME_OF("40"), "", plane);
    expect_refusal(MAP "elevation_range=0,9", "map.vrt", "--elevation-range");
    expect_refusal(MAP "elevation_cell=9", "map.vrt", "--elevation-cell");
    expect_refusal(MAP "elevation_crs=nonsense", "map.vrt", "--elevation-crs nonsense");
    expect_refusal(AT_HOME "elevation_centre=1,1", "map.vrt", "not both");
    expect_refusal(MAP "origin=7,45", "spans 44.9820,6.9746 to 45.0180,7.0254", "did you mean 45,7?");
    expect_refusal(MAP "origin=100,7", "map.vrt", "off the raster");
    write_ascii_grid(500000, 30);
    expect_refusal("elevation=map.asc elevation_crs=EPSG:4326", "map.asc", "cannot be degrees");
    write_map("", "", plane);
    expect_refusal(MAP, "map.vrt", "--elevation-cell");
    expect_refusal(MAP "elevation_crs=EPSG:4326", "map.vrt", "no coordinates");
}

static void other_files_are_refused(void **state) {
    write_text("notes.txt", "not a raster\n");
    expect_refusal("elevation=notes.txt", "notes.txt", "cannot read it");
    write_text("photo.ppm", "P6 2 2 255\nabcdefghijkl");
    expect_refusal("elevation=photo.ppm elevation_cell=5", "photo.ppm", "colour picture");
    write_text("nice.hgt", "heights");
    expect_refusal("elevation=nice.hgt", "nice.hgt", "N43E007.hgt");
    write_huge("", 48000);
    remove("map.vrt");
    expect_refusal("elevation=huge.vrt", "huge.vrt", "map.vrt");
}

static void expect_wet_only_in_the_west(const char *words, double dry_from_m) {
    test_ground ground = ground_of(words, 1000);
    for (int x_m = -960; x_m <= 960; x_m += 32)
        if (fabs(x_m - dry_from_m) > 20)
            assert_int_equal(ground.grid.water[index_near(&ground.grid, x_m, 320)], x_m < dry_from_m);
    close_ground(&ground);
}

static void write_polygon(double west, double south, double east, double north) {
    write_text("wet.json", "{\"type\": \"Polygon\", \"coordinates\": [[[%g,%g],[%g,%g],[%g,%g],[%g,%g],[%g,%g]]]}",
               west, south, east, south, east, north, west, north, west, south);
}

static void water_is_polygons_or_any_raster(void **state) {
    write_map(HOME_OF("40"), "", plane);
    write_polygon(-170, -60, 7.005, 80);
    expect_wet_only_in_the_west(AT_HOME "water=wet.json", 394);
    write_raster("wet", SIDE, SIDE, PLACED("EPSG:4326", "6.945,0.001,0,45.05,0,-0.001"), "", west_half);
    expect_wet_only_in_the_west(AT_HOME "water=wet.vrt", -394);
    write_png("wet.png", SIDE, SIDE, false, west_half);
    expect_wet_only_in_the_west(AT_HOME "water=wet.png", 0);

    write_polygon(44, 6, 46, 8);
    expect_refusal(MAP "water=wet.json", "wet.json", "no polygon of it lies on map.vrt");
    write_raster("wet", SIDE, SIDE, PLACED("EPSG:4326", "8,0.001,0,45.05,0,-0.001"), "", west_half);
    expect_refusal(MAP "water=wet.vrt", "wet.vrt", "no part of it lies on map.vrt");
    write_map(PLACED("EPSG:4326", "179.95,0.001,0,0.05,0,-0.001"), "", plane);
    write_polygon(-180, -1, -179.995, 1);
    expect_wet_only_in_the_west(MAP "origin=0,-179.991 water=wet.json", -445);
    write_map("", "", plane);
    expect_refusal(MAP "elevation_cell=40 water=wet.json", "wet.json", "georeferenced");
    expect_wet_only_in_the_west(MAP "elevation_cell=40 buildings=0 water=wet.vrt", 0);
}

/* Every address names this test's own socket, which must see no caller. */
static void no_file_reaches_the_network(void **state) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
    socklen_t size = sizeof address;
    const int listener = socket(AF_INET, SOCK_STREAM | SOCK_NONBLOCK, 0);
    REQUIRE(bind(listener, (struct sockaddr *)&address, size) == 0 && listen(listener, 16) == 0 &&
                getsockname(listener, (struct sockaddr *)&address, &size) == 0,
            "cannot listen");
    setenv("no_proxy", "*", 1);
    setenv("GDAL_HTTP_TIMEOUT", "1", 1);
    static const char *const forms[][2] = {{"", ""},
                                           {"/vsicurl/", ""},
                                           {"/vsicurl?url=", ""},
                                           {"/vsicurl_streaming/", ""},
                                           {"/vsizip//vsicurl/", ".zip/a.tif"},
                                           {"WMS:", ""},
                                           {"NETCDF:\"", "\":z"}};
    for (size_t i = 0; i < CNB_COUNT_OF(forms); i++) {
        char words[256];
        snprintf(words, sizeof words, "elevation=%shttp://127.0.0.1:%d/a%s", forms[i][0], ntohs(address.sin_port),
                 forms[i][1]);
        const char *name = strchr(words, '=') + 1;
        expect_refusal(words, name, "only local files");
        write_text(
            "map.vrt",
            "<VRTDataset rasterXSize='9' rasterYSize='9'>" HOME_OF(
                "40") "<VRTRasterBand dataType='Float32'>"
                      "<SimpleSource><SourceFilename>%s</SourceFilename></SimpleSource></VRTRasterBand></VRTDataset>",
            name);
        expect_refusal(MAP, "map.vrt", "cannot read");
    }
    write_text("map.xml",
               "<GDAL_WMS><Service name='WMS'><ServerUrl>http://127.0.0.1:%d/</ServerUrl><Layers>z</Layers></Service>"
               "<DataWindow><SizeX>99</SizeX><SizeY>99</SizeY></DataWindow><BandsCount>1</BandsCount></GDAL_WMS>",
               ntohs(address.sin_port));
    expect_refusal("elevation=map.xml", "map.xml", "local raster");
    assert_true(accept(listener, NULL, NULL) < 0);
    close(listener);
}

int main(void) {
    if (!CNB_WITH_GDAL) {
        puts("skipped: GDAL is missing; tools/setup --with gdal installs it");
        return EXIT_SKIPPED;
    }
    const struct CMUnitTest tests[] = {
        TEST_IN_FOLDER(any_transform_puts_heights_in_their_place),
        TEST_IN_FOLDER(only_the_band_gives_heights_their_unit),
        TEST_IN_FOLDER(longitudes_wrap),
        TEST_IN_FOLDER(shrinking_averages),
        TEST_IN_FOLDER(reach_threads_and_storing_change_no_height),
        TEST_IN_FOLDER(voids_and_slivers_make_no_cliff_and_no_land),
        TEST_IN_FOLDER(a_mask_band_marks_voids),
        TEST_IN_FOLDER(a_huge_raster_is_read_only_near_its_land),
        TEST_IN_FOLDER(with_no_crs_cells_are_metres_only_if_they_must_be),
        TEST_IN_FOLDER(an_ascii_grid_is_never_misread),
        TEST_IN_FOLDER(flags_must_suit_the_raster),
        TEST_IN_FOLDER(other_files_are_refused),
        TEST_IN_FOLDER(water_is_polygons_or_any_raster),
        TEST_IN_FOLDER(no_file_reaches_the_network),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

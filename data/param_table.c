/* Every parameter and preset. Flags, scene keys, checks, help and docs/parameters.md all come from here. */
#include "value_types.h"

static const char *const layouts[] = {"voronoi", "grid"};
static const char *const patterns[CNB_PATTERN_COUNT] = {"grid", "organic", "suburb", "mixed"};
static const char *const terrains[CNB_TERRAIN_COUNT] = {"noise", "midpoint", "diamond-square"};
static const char *const coasts[CNB_COAST_COUNT] = {"none", "shore", "island"};
static const char *const cameras[CNB_CAMERA_COUNT] = {"street", "skyline", "oblique", "aerial", "whole", "flyby"};
static const char *const switches[] = {"off", "on"};
static const char *const isas[] = {"scalar", "sse4.2", "avx2", "avx512", "neon", "best"};

/* clang-format off */
#define PARAM(key, class_, kind, field, initial) \
    .name = (key), .param_class = CNB_##class_##_PARAM, .type = &cnb_##kind##_type, \
    .offset = offsetof(cnb_params, field), .size = sizeof ((cnb_params *)NULL)->field, .default_text = (initial)
#define RANGE(low, high) .least = (low), .most = (high)
#define METRES(low, high) RANGE(low, high), .unit = "m"

const cnb_param cnb_param_table[] = {
    {PARAM("preset", CITY, choice, preset, "metropolis"), .choices = CNB_NAMES_OF(cnb_presets, CNB_PRESET_COUNT),
     .help = "The set of values to start from."},
    {PARAM("seed", CITY, seed, seed, "1"),
     .help = "Picks one city of the kind that the other parameters describe."},
    {PARAM("buildings", CITY, quantity, buildings, "100k"), RANGE(0, 4e9), .replaces = "size",
     .help = "How many buildings to make; met within 10% from 1,000 up. 0, beside a size, makes land alone."},
    {PARAM("size", CITY, extent, size_m, "none"), METRES(300, 2e6), .replaces = "buildings",
     .help = "The extent, west to east by south to north, in place of a count of buildings."},
    {PARAM("layout", CITY, choice, layout, "voronoi"), .choices = CNB_NAME_LIST(layouts),
     .help = "The template for main roads. In a grid, all districts share one street grid."},
    {PARAM("district_size", CITY, real, district_size_m, "1000"), METRES(300, 2000),
     .help = "The distance between main roads. A city too small for nine such districts gets smaller ones."},
    {PARAM("mix", CITY, mix, mix, "financial=4,chinatown=3,old-town=8,residential=38,suburb=32,industrial=9,park=6"),
     RANGE(0, 1000),
     .help = "Each type's share of the districts. A type left out gets none."},
    {PARAM("main_road_width", CITY, real, main_road_width_m, "18"), METRES(6, 40),
     .help = "A main road's width from kerb to kerb."},
    {PARAM("street_width", CITY, real, street_width_m, "9"), METRES(4, 24),
     .help = "A street's width from kerb to kerb."},
    {PARAM("sidewalk_width", CITY, real, sidewalk_width_m, "2.5"), METRES(0, 8),
     .help = "The width of the sidewalk around each block."},
    {PARAM("block_width", CITY, real, block_width_m, "62"), METRES(40, 300),
     .help = "A residential block's width within its sidewalks. Other types scale it."},
    {PARAM("block_length", CITY, real, block_length_m, "150"), METRES(40, 500),
     .help = "A residential block's length within its sidewalks. Other types scale it."},
    {PARAM("pattern", CITY, choice, pattern, "grid"), .choices = CNB_NAME_LIST(patterns),
     .help = "How streets fill a district. Mixed gives each type of district its own."},
    {PARAM("segment_length", CITY, optional, segment_length_m, "auto"), METRES(30, 120),
     .help = "How far an organic or suburban street runs between bends."},
    {PARAM("deviation", CITY, optional, deviation_degrees, "auto"), RANGE(0, 40),
     .help = "About the most degrees by which it turns at each."},
    {PARAM("branching", CITY, optional, branching, "auto"), RANGE(0, 1),
     .help = "The share of its bends that a side street leaves, where there is room. Wide spaces always get one."},
    {PARAM("snap_distance", CITY, optional, snap_distance_m, "auto"), METRES(30, 250),
     .help = "How far it will go to join a street ahead."},
    {PARAM("loops", CITY, optional, loops, "auto"), RANGE(0, 1),
     .help = "The share of such streets that try to. The rest are dead ends."},
    {PARAM("lot_width", CITY, real, lot_width_m, "14"), METRES(6, 50),
     .help = "A residential lot's frontage. Other types scale it."},
    {PARAM("lot_depth", CITY, real, lot_depth_m, "28"), METRES(16, 50),
     .help = "A residential lot's depth, where its block has room. Other types scale it."},
    {PARAM("height_scale", CITY, real, height_scale, "1"), RANGE(0.1, 5),
     .help = "Multiplies every building's floors."},
    {PARAM("height_variance", CITY, real, height_variance, "0.5"), RANGE(0, 1.2),
     .help = "How far neighbours differ: at 0.5, 100 floors become 50 to 150."},
    {PARAM("max_floors", CITY, count, max_floors, "110"), RANGE(1, 250),
     .help = "No building has more floors."},

    {PARAM("terrain", CITY, choice, terrain, "noise"), .choices = CNB_NAME_LIST(terrains),
     .help = "The fractal behind relief and hills."},
    {PARAM("relief", CITY, real, relief_m, "90"), METRES(0, 5000),
     .help = "About how high the broad land rises above its valleys."},
    {PARAM("relief_size", CITY, real, relief_size_m, "5000"), METRES(1000, 1e5),
     .help = "The distance from one upland to the next."},
    {PARAM("hills", CITY, real, hills_m, "9"), METRES(0, 500),
     .help = "How far rolling hills rise and fall on the relief."},
    {PARAM("hill_size", CITY, real, hill_size_m, "900"), METRES(200, 1e4),
     .help = "The distance from one hill to the next."},
    {PARAM("region_size", CITY, real, region_size_m, "3000"), METRES(300, 1e5),
     .help = "The side of the regions that filter the hills."},
    {PARAM("craters", CITY, real, filter_share[CNB_CRATERS], "0"), RANGE(0, 1),
     .help = "The share of regions whose hilltops are turned into hollows."},
    {PARAM("peaks", CITY, real, filter_share[CNB_PEAKS], "0"), RANGE(0, 1),
     .help = "The share of regions whose hilltops are pulled up."},
    {PARAM("cracks", CITY, real, filter_share[CNB_CRACKS], "0"), RANGE(0, 1),
     .help = "The share of regions whose hills are cut by ravines."},
    {PARAM("coast", CITY, choice, coast, "none"), .choices = CNB_NAME_LIST(coasts),
     .help = "Where the sea is: nowhere, on one side, or all round."},
    {PARAM("cliffs", CITY, real, cliff_share, "0.35"), RANGE(0, 1),
     .help = "About what share of a coast is cliff. The rest is beach."},
    {PARAM("sea_level", CITY, optional, sea_level_m, "auto"), METRES(-12000, 9000),
     .help = "Ground at or below this is sea. Auto is 0 with a coast or real ground, and otherwise no sea."},
    {PARAM("wind", CITY, bearing, wind_degrees, "270"), RANGE(0, 360),
     .help = "Where the wind comes from, bringing rain."},
    {PARAM("moisture", CITY, real, moisture, "0.6"), RANGE(0, 1),
     .help = "How wet the land is where no mountain shelters it, from desert to rain forest."},
    {PARAM("north_temperature", CITY, real, north_celsius, "11"), RANGE(-50, 50),
     .help = "The year's mean at sea level on the land's north edge, in degrees Celsius."},
    {PARAM("south_temperature", CITY, real, south_celsius, "14"), RANGE(-50, 50),
     .help = "The same on its south edge."},
    {PARAM("rivers", CITY, count, rivers, "5"), RANGE(0, 200),
     .help = "How many rivers and tributaries to generate, where the land has room."},
    {PARAM("river_width", CITY, real, river_width_m, "110"), METRES(20, 300),
     .help = "The width that the greatest of them reaches."},
    {PARAM("max_grade", CITY, real, max_grade, "0.2"), RANGE(0.02, 0.6),
     .help = "The steepest ground that gets streets and buildings, as rise over run."},
    {PARAM("land_size", CITY, extent, land_size_m, "none"), METRES(300, 2e6),
     .help = "The land's extent. With none, it is made to suit the city."},
    {PARAM("land_cells", CITY, count, land_cells, "0"), RANGE(0, 1024),
     .help = "Cells along the longer side of the grid that holds open land; at least 32. 0 suits the land's size."},
    {PARAM("ground_cell", CITY, optional, ground_cell_m, "auto"), METRES(4, 64),
     .help = "The spacing of the ground in districts. Auto is 16, or less if a drawn river needs it."},

    {PARAM("origin", CITY, pair, origin, "none"), RANGE(-180, 180), .unit = "LAT,LON",
     .help = "Where on Earth the centre lies. With none, on good land near the raster's middle, or at 45,0."},
    {PARAM("elevation", CITY, file, elevation, "none"),
     .help = "Real ground to build on: a PNG height map, or any raster that GDAL reads."},
    {PARAM("elevation_cell", CITY, extent, elevation_cell_m, "none"), METRES(0.01, 1e5),
     .help = "The size of that file's cells, if it has no georeference."},
    {PARAM("elevation_range", CITY, pair, elevation_range, "none"),
     RANGE(CNB_LOWEST_GROUND_M, CNB_HIGHEST_GROUND_M), .unit = "LOW,HIGH",
     .help = "The heights of black and of white in a PNG height map, in metres."},
    {PARAM("elevation_crs", CITY, label, elevation_crs, "none"),
     .help = "That file's coordinate system, such as EPSG:4326, if it names none or the wrong one."},
    {PARAM("elevation_centre", CITY, pair, elevation_centre, "none"), RANGE(0, 1e7), .unit = "COLUMN,ROW",
     .help = "The cell of that file, counted from 0 at its top left, that the centre lies on."},
    {PARAM("water", CITY, file, water, "none"),
     .help = "Real water on that ground: polygons, or a raster that is not zero where it is wet."},

    {PARAM("camera", LOOK, choice, camera, "oblique"), .choices = CNB_NAME_LIST(cameras), .replaces = "eye",
     .help = "A named view of the city."},
    {PARAM("eye", LOOK, point, eye, "none"), METRES(-2e6, 2e6), .replaces = "camera",
     .help = "Where to look from, in place of a named camera."},
    {PARAM("look", LOOK, point, look, "none"), METRES(-2e6, 2e6), .replaces = "camera",
     .help = "The point that the eye looks at."},
    {PARAM("resolution", LOOK, resolution, resolution, "1280x720"), RANGE(16, 16384),
     .help = "The picture's size."},
    {PARAM("fog", LOOK, real, fog, "0.2"), RANGE(0, 1),
     .help = "Haze in the air."},

    {PARAM("path", DRAW, text, path, "frustum"),
     .help = "The render path. Each draws the same picture."},
    {PARAM("frames", DRAW, count, frames, "1"), RANGE(1, 1e6),
     .help = "Frames to time after the warm-up. The last is the picture."},
    {PARAM("device", DRAW, text, device, "best"),
     .help = "Part of a Vulkan device's name, or its number in `conurb devices`."},
    {PARAM("validation", DRAW, choice, validation, "off"), .choices = CNB_NAME_LIST(switches),
     .help = "Runs Vulkan's validation layer, and fails on any message from it."},

    {PARAM("threads", RUN, count, threads, "0"), RANGE(0, CNB_MAX_THREADS),
     .help = "Threads that generate, check and mesh. 0 takes what OMP_NUM_THREADS, affinity and cgroup allow."},
    {PARAM("isa", RUN, choice, isa, "best"), .choices = CNB_NAME_LIST(isas),
     .help = "The instruction set for the kernels."},
};

const size_t cnb_param_count = CNB_COUNT_OF(cnb_param_table);
_Static_assert(CNB_COUNT_OF(cnb_param_table) <= CNB_MAX_PARAMS, "raise CNB_MAX_PARAMS");

const cnb_preset cnb_presets[CNB_PRESET_COUNT] = {
    [CNB_METROPOLIS] = {"metropolis", "Every type of district, on gentle hills beside a river.",
        (const cnb_override[]){{0}}},
    [CNB_MANHATTAN] = {"manhattan", "One grid of long blocks on flat land, tall and dense, with no suburbs.",
        (const cnb_override[]){
            {"layout", "grid"},
            {"mix", "financial=12,chinatown=4,old-town=8,residential=67,industrial=4,park=5"},
            {"main_road_width", "21"}, {"street_width", "10"}, {"sidewalk_width", "4"},
            {"block_length", "230"}, {"height_scale", "1.25"},
            {"relief", "0"}, {"hills", "0"}, {"rivers", "0"}, {0}}},
    [CNB_HILLSIDE] = {"hillside", "A town that climbs steep hills above a bay.",
        (const cnb_override[]){
            {"mix", "financial=2,old-town=22,residential=30,suburb=40,industrial=2,park=4"},
            {"district_size", "650"}, {"block_length", "110"}, {"main_road_width", "14"}, {"height_scale", "0.7"},
            {"relief", "700"}, {"hills", "44"}, {"hill_size", "1200"}, {"max_grade", "0.32"},
            {"coast", "shore"}, {"moisture", "0.5"}, {"north_temperature", "14"}, {"south_temperature", "17"},
            {"rivers", "8"}, {"river_width", "50"}, {"land_cells", "512"}, {0}}},
    [CNB_ISLAND] = {"island", "A port on a warm green island, with beaches and cliffs.",
        (const cnb_override[]){
            {"district_size", "700"}, {"height_scale", "0.85"},
            {"relief", "700"}, {"relief_size", "4500"}, {"hills", "28"}, {"peaks", "0.2"},
            {"coast", "island"}, {"moisture", "0.8"}, {"north_temperature", "24"}, {"south_temperature", "27"},
            {"rivers", "12"}, {"river_width", "55"}, {"land_cells", "640"}, {0}}},
    [CNB_CONTINENT] = {"continent", "A city on a great island that runs from snow through scrub to jungle.",
        (const cnb_override[]){
            {"district_size", "800"},
            {"relief", "2800"}, {"relief_size", "18000"}, {"hills", "90"}, {"hill_size", "3000"},
            {"region_size", "6000"}, {"craters", "0.08"}, {"peaks", "0.25"}, {"cracks", "0.2"},
            {"coast", "island"}, {"moisture", "0.78"}, {"north_temperature", "-16"}, {"south_temperature", "36"},
            {"rivers", "40"}, {"river_width", "170"}, {"land_cells", "768"}, {0}}},
    [CNB_DESERT] = {"desert", "A low, wide city on a hot dry plain among crags and ravines.",
        (const cnb_override[]){
            {"mix", "financial=3,old-town=16,residential=24,suburb=46,industrial=9,park=2"},
            {"height_scale", "0.7"},
            {"relief", "520"}, {"relief_size", "7000"}, {"hills", "36"}, {"hill_size", "1400"},
            {"craters", "0.04"}, {"peaks", "0.35"}, {"cracks", "0.15"},
            {"moisture", "0.06"}, {"north_temperature", "25"}, {"south_temperature", "28"},
            {"rivers", "0"}, {"land_cells", "512"}, {0}}},
    [CNB_ARCTIC] = {"arctic", "A low town on a frozen coast under snowy mountains.",
        (const cnb_override[]){
            {"mix", "financial=1,residential=30,suburb=50,industrial=15,park=4"},
            {"district_size", "750"}, {"height_scale", "0.6"},
            {"relief", "1000"}, {"relief_size", "8000"}, {"hills", "36"}, {"hill_size", "1300"}, {"peaks", "0.3"},
            {"coast", "shore"}, {"cliffs", "0.5"}, {"moisture", "0.5"},
            {"north_temperature", "-14"}, {"south_temperature", "-6"},
            {"rivers", "4"}, {"river_width", "60"}, {"land_cells", "512"}, {0}}},
    [CNB_OLD_TOWN_PRESET] = {"old-town", "Low terraces on narrow winding streets, beside a river.",
        (const cnb_override[]){
            {"mix", "chinatown=3,old-town=84,residential=9,park=4"}, {"pattern", "organic"},
            {"district_size", "700"}, {"main_road_width", "12"}, {"street_width", "6"}, {"sidewalk_width", "1.5"},
            {"max_floors", "8"}, {"river_width", "70"}, {0}}},
    [CNB_SUBURBIA] = {"suburbia", "Detached houses on loops and culs-de-sac.",
        (const cnb_override[]){
            {"mix", "residential=5,suburb=86,industrial=3,park=6"}, {"pattern", "suburb"},
            {"street_width", "8"}, {"sidewalk_width", "2"}, {"max_floors", "5"}, {"river_width", "45"}, {0}}},
};

const cnb_override cnb_real_ground_overrides[] = {
    {"buildings", "all"}, {"district_size", "600"}, {"relief", "0"}, {"hills", "0"}, {"coast", "none"},
    {"craters", "0"}, {"peaks", "0"}, {"cracks", "0"}, {"rivers", "0"}, {"land_cells", "1024"}, {0}};
/* clang-format on */

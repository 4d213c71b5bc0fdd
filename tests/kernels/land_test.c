#include "support/geometry.h"
#include "support/soundness.h"
#include "support/support.h"

#include "land/landscape.h"

#include <math.h>

static cnb_city *seeded_city(const char *words, int seed) {
    cnb_params params = params_from(words);
    params.seed = (uint64_t)seed;
    params.terrain = seed % CNB_TERRAIN_COUNT;
    return city_from(&params);
}

static point water_point(const cnb_tables *city, size_t row) {
    return (point){0.001 * city->water_points.x_mm[row], 0.001 * city->water_points.y_mm[row]};
}

typedef struct {
    float z_m, depth_m;
} spot;

static spot sample_at(const cnb_land_view *view, point at) {
    float columns[6][2 * CNB_MAX_LANES];
    const cnb_window window = {0, 0, 1, 1, CNB_MAX_LANES, {(float)at.x, (float)at.y}, {1, 1}};
    EXPECT_OK(cnb_sample_land(
        view, &window, &(cnb_land_samples){columns[0], columns[1], {columns[2], columns[3]}, columns[4], columns[5]},
        &error));
    return (spot){columns[0][0], columns[1][0]};
}

static cnb_land_view *view_of(const cnb_city *city) {
    cnb_land_view *view;
    EXPECT_OK(cnb_land_view_create(&city->tables, cnb_kernels_for(CNB_ISA_BEST, &error), &view, &error));
    return view;
}

static bool is_near_edge(const cnb_tables *city, point at, double reach_m) {
    const cnb_extent land = cnb_land_extent(city);
    return fmin(fmin(at.x - land.west, land.east - at.x), fmin(at.y - land.south, land.north - at.y)) < reach_m;
}

/* Both as it is stored, and as the ground shows it. */
static void expect_descent(const cnb_city *city, const cnb_land_view *view, size_t river) {
    const cnb_tables *tables = &city->tables;
    const size_t first = tables->waters.point_first[river], last = first + tables->waters.point_count[river] - 1;
    for (size_t row = first; row < last; row++)
        assert_true(tables->water_points.z_mm[row + 1] <= tables->water_points.z_mm[row]);
    float lowest_m = INFINITY;
    for (size_t row = first; row <= last; row += (last - first) / 12 + 1) {
        const spot seen = sample_at(view, water_point(tables, row));
        REQUIRE(seen.depth_m > 0 && seen.z_m < lowest_m + 0.5,
                "seed %d: river %zu is %.1f m deep and rises %.1f m at point %zu", (int)city->params.seed, river,
                seen.depth_m, seen.z_m - lowest_m, row - first);
        lowest_m = fminf(lowest_m, seen.z_m);
    }
}

static void rivers_descend_and_widen_to_a_mouth(void **state) {
    static const char *const lands[] = {"buildings=0 size=20km land_cells=200 rivers=12",
                                        "preset=hillside buildings=0 size=14km land_cells=200",
                                        "preset=continent buildings=0 size=60km land_cells=256"};
    size_t mouths[CNB_MOUTH_COUNT] = {0};
    for (int seed = 0; seed < case_count(18); seed++) {
        cnb_city *city = seeded_city(lands[seed / CNB_TERRAIN_COUNT % CNB_COUNT_OF(lands)], seed);
        const cnb_tables *tables = &city->tables;
        cnb_land_view *view = view_of(city);
        assert_in_range(tables->waters.count, 2, city->params.rivers);
        for (size_t river = 0; river < tables->waters.count; river++) {
            expect_descent(city, view, river);
            const size_t first = tables->waters.point_first[river],
                         last = first + tables->waters.point_count[river] - 1;
            const uint8_t mouth = tables->waters.mouth[river];
            assert_true(tables->water_points.width_dm[last] >= tables->water_points.width_dm[first]);
            assert_true(mouth != CNB_TO_SEA || tables->water_points.z_mm[last] == 0);
            assert_true(mouth != CNB_TO_EDGE || is_near_edge(tables, water_point(tables, last), 400));
            mouths[mouth]++;
        }
        cnb_land_view_free(view);
        cnb_city_free(city);
    }
    assert_true(mouths[CNB_TO_NOTHING] == 0 && mouths[CNB_TO_SEA] > 0 && mouths[CNB_TO_RIVER] > 0 &&
                mouths[CNB_TO_EDGE] > 0);
}

enum { GRID = 121, GRID_CELL_M = 100 };

/* Real ground, 12 km square. */
typedef struct {
    float z_m[GRID * GRID];
} test_ground;

static bool read_test_ground(void *context, const double reach_m[2], cnb_height_grid *grid, cnb_error *error) {
    *grid = (cnb_height_grid){GRID, GRID, -6000, -6000, {GRID_CELL_M, GRID_CELL_M}, ((test_ground *)context)->z_m,
                              NULL, true};
    return true;
}

/* A ridge through the centre, square to a compass bearing. */
static cnb_params ridge_params(test_ground *ground, double bearing_degrees, double height_m) {
    const point way = {sin(bearing_degrees * M_PI / 180), cos(bearing_degrees * M_PI / 180)};
    for (int i = 0; i < GRID * GRID; i++) {
        const int row = i / GRID;
        const double along_m = GRID_CELL_M * ((i % GRID - 60) * way.x + (row - 60) * way.y);
        ground->z_m[i] = (float)(50 + height_m * exp(-pow(along_m / 1000, 2)));
    }
    cnb_params params = cnb_params_default();
    cnb_params_for_real_ground(&params);
    params.land_cells = 128;
    params.ground = (cnb_ground_source){read_test_ground, ground};
    return params;
}

static void the_lee_of_a_ridge_is_drier_and_its_crest_colder(void **state) {
    static test_ground ground;
    for (int i = 0; i < case_count(32); i++) {
        test_random random = {(uint64_t)i << 32};
        const double wind = i < 8 ? 45 * i : random_between(&random, 0, 360),
                     height_m = random_between(&random, 400, 2500);
        cnb_params params = ridge_params(&ground, wind, height_m);
        params.buildings = 0;
        params.wind_degrees = wind;
        params.north_celsius = params.south_celsius = 15;
        cnb_city *city = city_from(&params);
        const cnb_world *world = &city->tables.world;
        const cnb_land *land = &city->tables.land;
        const point windward = {2200 * sin(wind * M_PI / 180), 2200 * cos(wind * M_PI / 180)};
        const size_t wet = cnb_land_row_at(world, windward.x, windward.y), crest = cnb_land_row_at(world, 0, 0);
        REQUIRE(land->moisture[cnb_land_row_at(world, -windward.x, -windward.y)] < 0.7 * land->moisture[wet], "wind %g",
                wind);
        assert_true(fabs(0.1 * (land->temperature_dc[wet] - land->temperature_dc[crest]) / height_m - 0.0065) < 0.0005);
        cnb_city_free(city);
    }
}

/* The ground that lies well below what the wind has just crossed, against the ground that nothing shelters. */
static void invented_mountains_cast_rain_shadows_with_no_sharp_edge(void **state) {
    for (int seed = 0; seed < case_count(12); seed++) {
        cnb_city *city = seeded_city("preset=continent buildings=0 size=60km land_cells=128 rivers=0", seed);
        const cnb_land *land = &city->tables.land;
        const size_t columns = city->tables.world.land_columns[0];
        double sum[2] = {0}, count[2] = {0};
        for (size_t row = 0, ridge_mm = 0; row < land->count; row++) {
            ridge_mm = row % columns == 0 ? 0 : (size_t)fmax((double)ridge_mm, land->z_mm[row]);
            const bool in_lee = (double)ridge_mm > land->z_mm[row] + 400e3;
            const bool counts = land->depth_mm[row] < 0 && (in_lee || (double)ridge_mm < land->z_mm[row] + 100e3);
            sum[in_lee] += counts ? land->moisture[row] : 0;
            count[in_lee] += counts;
            assert_true(row % columns == 0 || abs(land->moisture[row] - land->moisture[row - 1]) < 16);
            assert_true(row < columns || abs(land->moisture[row] - land->moisture[row - columns]) < 16);
        }
        const double ratio = sum[1] / count[1] / (sum[0] / count[0]);
        REQUIRE(count[1] > 20 && ratio < 0.8, "seed %d: %.0f points have %.2f of the rain", seed, count[1], ratio);
        cnb_city_free(city);
    }
}

static void temperature_spans_the_land_whatever_its_size_and_the_sea_softens_it(void **state) {
#define FLAT "buildings=0 land_cells=64 relief=0 hills=0 rivers=0 north_temperature=-20 south_temperature=30 "
    static const char *const lands[] = {FLAT "size=1km", FLAT "size=30x900km", FLAT "size=1km sea_level=1"};
    for (size_t i = 0; i < CNB_COUNT_OF(lands); i++) {
        cnb_city *city = city_of(lands[i]);
        const cnb_land *land = &city->tables.land;
        const double south = 0.1 * land->temperature_dc[0], north = 0.1 * land->temperature_dc[land->count - 1];
        assert_true(i < 2 ? fabs(south - 30) + fabs(north + 20) < 1 : south < 27 && north > -17);
        cnb_city_free(city);
    }
}

static void an_island_is_ringed_by_sea_and_has_beaches_and_cliffs(void **state) {
    size_t shores = 0, cliffs = 0, beaches = 0;
    for (int seed = 0; seed < case_count(48); seed++) {
        test_random random = {(uint64_t)seed << 32};
        cnb_params params = params_from("preset=island buildings=0 size=14km land_cells=160");
        params.seed = (uint64_t)seed;
        if (seed % 2) {
            randomise_land(&random, &params);
            params.coast = CNB_COAST_ISLAND;
            params.sea_level_m = NAN;
            params.size_m[0] = 300 * pow(500, random_between(&random, 0, 1));
            params.size_m[1] = params.size_m[0] * random_between(&random, 1, 3);
        }
        cnb_city *city = city_from(&params);
        const cnb_land *land = &city->tables.land;
        const size_t columns = city->tables.world.land_columns[0];
        REQUIRE(columns > 2, "the land has no inside");
        size_t dry = 0;
        for (size_t row = 0; row < land->count; row++) {
            const bool on_rim = row < columns || row + columns >= land->count || (row + 1) % columns < 2;
            REQUIRE(!on_rim || (land->depth_mm[row] > 0 && land->z_mm[row] == 0), "seed %d has land on its rim", seed);
            dry += land->depth_mm[row] < 0;
            const bool on_shore = seed % 2 == 0 && land->depth_mm[row] < 0 && land->depth_mm[row - 1] > 0;
            shores += on_shore;
            cliffs += on_shore && land->z_mm[row] > 15000;
            beaches += on_shore && land->z_mm[row] < 2000;
        }
        REQUIRE(dry > land->count / 10, "seed %d is nearly all sea", seed);
        cnb_city_free(city);
    }
    assert_true(cliffs > shores / 10 && beaches > shores / 4);
}

static void each_filter_changes_only_its_regions(void **state) {
    for (int i = 0; i < case_count(18); i++) {
        const cnb_filter filter = (cnb_filter)(i / CNB_TERRAIN_COUNT % CNB_FILTER_COUNT);
        cnb_city *plain = seeded_city("buildings=0 size=12km land_cells=200 rivers=0 hills=40 region_size=1500", i);
        cnb_params params = plain->params;
        params.filter_share[filter] = 0.2;
        cnb_city *filtered = city_from(&params);
        const cnb_window at = cnb_land_window(&plain->tables.world);
        size_t raised = 0, lowered = 0;
        for (size_t row = 0; row < plain->tables.land.count; row++) {
            const int32_t change_mm = filtered->tables.land.z_mm[row] - plain->tables.land.z_mm[row];
            const point place = {cnb_window_place(&at, 0, row % at.columns),
                                 cnb_window_place(&at, 1, row / at.columns)};
            assert_true(change_mm == 0 ||
                        cnb_region_has_filter(&params, filter, (int32_t)lrint(place.x / params.region_size_m),
                                              (int32_t)lrint(place.y / params.region_size_m)));
            raised += change_mm > 5000;
            lowered += change_mm < -5000;
        }
        assert_true(filter == CNB_PEAKS ? raised > 50 && lowered == 0 : lowered > 50 && raised < lowered);
        cnb_city_free(plain);
        cnb_city_free(filtered);
    }
}

static void expect_same_ground(const cnb_ground_grid *a, const cnb_ground_grid *b, bool is_worked) {
    size_t shared = 0;
    for (size_t i = 0; i < (size_t)a->columns * a->rows; i++) {
        const int64_t column = a->column + (int64_t)(i % a->columns) - b->column,
                      row = a->row + (int64_t)(i / a->columns) - b->row;
        if (column < 0 || row < 0 || column >= b->columns || row >= b->rows)
            continue;
        const size_t j = (size_t)(row * b->columns + column);
        assert_true(is_worked || a->steps[i] == b->steps[j]);
        assert_true(!a->depth_cm ||
                    (b->depth_cm ? a->depth_cm[i] == b->depth_cm[j] : a->depth_cm[i] <= 100 * CNB_DRY_M));
        shared++;
    }
    assert_true(shared > 0);
}

static bool has_earthworks(const cnb_nodes *nodes) {
    for (size_t i = 0; i < nodes->count; i++)
        if (nodes->cut_cm[i] != 0)
            return true;
    return false;
}

static size_t count_shared_nodes(const cnb_nodes *a, const cnb_nodes *b) {
    size_t shared = 0;
    for (size_t i = 0; i < a->count; i++) {
        for (size_t j = 0; j < b->count; j++) {
            const bool same = a->x_mm[i] == b->x_mm[j] && a->y_mm[i] == b->y_mm[j];
            assert_true(!same || (a->z_mm[i] == b->z_mm[j] && a->cut_cm[i] == b->cut_cm[j]));
            shared += same;
        }
    }
    return shared;
}

static void districts_agree_exactly_at_their_seams(void **state) {
    for (int seed = 0; seed < case_count(42); seed++) {
        cnb_params params = cnb_params_preset(seed % CNB_PRESET_COUNT);
        params.seed = (uint64_t)seed;
        params.terrain = seed % CNB_TERRAIN_COUNT;
        params.buildings = 12000;
        params.land_cells = 160;
        params.ground_cell_m = seed % 5 ? NAN : 11.3;
        cnb_city *city = city_from(&params);
        const cnb_tables *tables = &city->tables;
        for (size_t road = 0; road < tables->main_roads.count; road++) {
            const uint32_t left = tables->main_roads.left[road], right = tables->main_roads.right[road];
            if (left == CNB_NO_DISTRICT || right == CNB_NO_DISTRICT)
                continue;
            const cnb_ground_grid a = cnb_district_ground(tables, left), b = cnb_district_ground(tables, right);
            const cnb_nodes ours = cnb_district_rows(tables, left).nodes,
                            theirs = cnb_district_rows(tables, right).nodes;
            if (params.relief_m > 0)
                expect_same_ground(&a, &b, has_earthworks(&ours) || has_earthworks(&theirs));
            assert_int_equal(count_shared_nodes(&ours, &theirs), tables->main_roads.pieces[road] + 1);
        }
        cnb_city_free(city);
    }
}

static double depth_in_rectangle(double (*corners)[2], point at) {
    return fmin(fmin(at.x - corners[0][0], corners[2][0] - at.x), fmin(at.y - corners[0][1], corners[2][1] - at.y));
}

/* Returns how many lengths of bridge there are. */
static size_t expect_kept_out(const cnb_tables *city, double (*area)[2], bool is_lake) {
    size_t bridges = 0;
    for (size_t d = 0; d < city->districts.count; d++) {
        const cnb_tables rows = cnb_district_rows(city, d);
        for (size_t i = 0; i < 4 * rows.lots.count; i++)
            assert_true(depth_in_rectangle(area, lot_quad(&rows.lots, i / 4).corners[i % 4]) < 0);
        for (size_t i = 0; i < 9 * rows.roads.count; i++) {
            const point a = node_point(&rows.nodes, rows.roads.from[i / 9]),
                        b = node_point(&rows.nodes, rows.roads.to[i / 9]);
            const double share = (double)(i % 9) / 8;
            const bool is_bridge = rows.roads.bridge[i / 9] != CNB_NO_BRIDGE;
            bridges += is_bridge;
            const double depth_m =
                depth_in_rectangle(area, (point){a.x + (b.x - a.x) * share, a.y + (b.y - a.y) * share});
            /* The ground's cells round a lake's corners off. */
            REQUIRE(is_lake ? is_bridge || depth_m < 4 : depth_m < 0, "a road at %.0f,%.0f is %.1f m inside", a.x, a.y,
                    depth_m);
        }
    }
    return bridges;
}

static void a_scene_draws_its_own_river_lake_and_clearing(void **state) {
    static double river[][2] = {{-1500, 400}, {0, 100}, {1500, -500}};
    static double lake[][2] = {{300, 500}, {800, 500}, {800, 900}, {300, 900}};
    static double clearing[][2] = {{-900, -800}, {-300, -800}, {-300, -350}, {-900, -350}};
    cnb_drawing drawings[] = {
        {CNB_DRAWN_RIVER, 60, 3, river}, {CNB_DRAWN_LAKE, 0, 4, lake}, {CNB_DRAWN_CLEARING, 0, 4, clearing}};
    for (int seed = 0; seed < case_count(8); seed++) {
        cnb_params params = params_from(seed % 2 ? "size=3km rivers=0" : "size=3km rivers=0 relief=250 hills=25");
        params.seed = (uint64_t)seed;
        params.drawings = (cnb_drawings){CNB_COUNT_OF(drawings), drawings};
        drawings[0].width_m = seed % 4 == 3 ? 8 : 60;
        cnb_city *city = city_from(&params);
        cnb_land_view *view = view_of(city);
        EXPECT_OK(city_is_sound(&city->tables, &params, &error));
        assert_int_equal(city->tables.waters.count, 2);
        expect_descent(city, view, 1);
        assert_true(sample_at(view, (point){-750, 250}).depth_m > 0 && sample_at(view, (point){-750, 330}).depth_m < 0);
        const spot middle = sample_at(view, (point){550, 700}), corner = sample_at(view, (point){340, 540});
        assert_true(middle.depth_m > 3 && corner.depth_m > 0 && fabsf(middle.z_m - corner.z_m) < 0.05f);
        assert_true(expect_kept_out(&city->tables, lake, true) > 0);
        expect_kept_out(&city->tables, clearing, false);
        cnb_land_view_free(view);
        cnb_city_free(city);
    }
    cnb_params params = params_from("size=300m land_size=400m");
    params.drawings = (cnb_drawings){1, drawings + 1};
    EXPECT_ERROR(cnb_generate(&params, &(cnb_city *){NULL}, &error), CNB_BAD_INPUT,
                 "item 1 of \"lakes\" is off the land");
}

static void drawn_waters_that_touch_are_level_with_each_other(void **state) {
    static double river[][2] = {{-1500, 1900}, {600, 700}, {1800, 1300}, {600, 1800}, {-800, 800}, {-1900, -1500}};
    static double lakes[][4][2] = {{{300, 400}, {900, 400}, {900, 900}, {300, 900}},
                                   {{300, 1500}, {900, 1500}, {900, 1900}, {300, 1900}},
                                   {{500, -900}, {700, -900}, {700, 500}, {500, 500}}};
    cnb_drawing drawings[] = {{CNB_DRAWN_LAKE, 0, 4, lakes[0]},
                              {CNB_DRAWN_LAKE, 0, 4, lakes[1]},
                              {CNB_DRAWN_LAKE, 0, 4, lakes[2]},
                              {CNB_DRAWN_RIVER, 40, CNB_COUNT_OF(river), river}};
    for (int seed = 0; seed < case_count(12); seed++) {
        cnb_params params = params_from("buildings=0 size=4km land_cells=128 rivers=0 relief=700 relief_size=3000");
        params.seed = (uint64_t)seed;
        params.drawings = (cnb_drawings){CNB_COUNT_OF(drawings), drawings};
        cnb_city *city = city_from(&params);
        cnb_land_view *view = view_of(city);
        assert_true(fabsf(sample_at(view, (point){800, 500}).z_m - sample_at(view, (point){600, -800}).z_m) < 0.2f);
        const uint32_t first = city->tables.waters.point_first[3];
        for (uint32_t row = first; row < first + city->tables.waters.point_count[3]; row += 5) {
            const double off_m =
                sample_at(view, water_point(&city->tables, row)).z_m - 0.001 * city->tables.water_points.z_mm[row];
            REQUIRE(row == first || city->tables.water_points.z_mm[row] <= city->tables.water_points.z_mm[row - 1],
                    "it rises");
            REQUIRE(fabs(off_m) < 3, "seed %d: the water is %.1f m from the river's level at point %u", seed, off_m,
                    row - first);
        }
        cnb_land_view_free(view);
        cnb_city_free(city);
    }
}

static size_t count_buildings(const char *words) {
    cnb_city *city = city_of(words);
    const size_t count = cnb_city_rows(city, CNB_BUILDINGS);
    cnb_city_free(city);
    return count;
}

static void a_city_on_invented_land_grows_from_the_centre(void **state) {
    for (int seed = 0; seed < case_count(10); seed++) {
        cnb_city *city = seeded_city("preset=continent land_cells=256", seed);
        assert_true(city->tables.world.heart_x_mm[0] == 0 && city->tables.world.heart_y_mm[0] == 0);
        cnb_city_free(city);
    }
}

static void small_and_vast_lands_are_as_asked(void **state) {
    assert_true(count_buildings("preset=island size=2km") > 1000);
    assert_true(count_buildings("preset=manhattan land_size=1km buildings=all") > 1000);
    assert_true(count_buildings("preset=manhattan land_size=2km buildings=all") >
                0.7 * (double)count_buildings("preset=manhattan size=2km"));
    cnb_city *city = city_of("buildings=0 size=2000km land_cells=256");
    for (size_t row = 0; row < city->tables.land.count; row++)
        assert_true(city->tables.land.z_mm[row] < 2000 * city->params.relief_m);
    cnb_city_free(city);
}

static void real_ground_is_kept_as_it_is_and_filled_as_far_as_it_goes(void **state) {
    static test_ground ground;
    cnb_params params = ridge_params(&ground, 90, 900);
    cnb_city *city = city_from(&params);
    const size_t all = cnb_city_rows(city, CNB_BUILDINGS);
    assert_true(city->tables.waters.count == 0 && all > 50000);
    for (size_t d = 0; d < city->tables.districts.count; d++) {
        const cnb_nodes nodes = cnb_district_rows(&city->tables, d).nodes;
        for (size_t i = 0; i < nodes.count; i++)
            assert_true(fabs(0.001 * nodes.z_mm[i] + 0.01 * nodes.cut_cm[i] - 50 -
                             900 * exp(-pow(1e-6 * nodes.x_mm[i], 2))) < 0.2);
    }
    cnb_city_free(city);

    params.buildings = 2 * all;
    cnb_error error;
    assert_false(cnb_generate(&params, &city, &error));
    assert_int_equal(error.kind, CNB_BAD_INPUT);
    params.buildings = strtoull(error.message + strlen("only about "), NULL, 10);
    assert_in_range(params.buildings, all * 9 / 10, all * 11 / 10);
    cnb_city_free(city_from(&params));
}

static void ground_below_the_sea_is_built_on_once_the_sea_is_lowered(void **state) {
    static test_ground ground;
    cnb_params params = ridge_params(&ground, 0, 0);
    for (int i = 0; i < GRID * GRID; i++)
        ground.z_m[i] = -4;
    params.buildings = 2000;
    EXPECT_ERROR(cnb_generate(&params, &(cnb_city *){NULL}, &error), CNB_BAD_INPUT, "sea_level");
    params.sea_level_m = -7;
    cnb_city *city = city_from(&params);
    assert_in_range(city->tables.buildings.z_mm[0] + 4000, 0, 400);
    cnb_city_free(city);

    /* Land that is far from the origin is not where the city was asked for. */
    for (int i = 0; i < 15 * GRID; i++)
        ground.z_m[i] = 9;
    params.sea_level_m = NAN;
    EXPECT_ERROR(cnb_generate(&params, &city, &error), CNB_BAD_INPUT, "around the origin");
    params.buildings = CNB_ALL_THAT_FIT;
    city = city_from(&params);
    assert_true(city->tables.world.heart_y_mm[0] < -4000000);
    for (size_t row = 0; row < city->tables.land.count; row++) /* a cubic would ring at so sharp a step */
        assert_true(city->tables.land.depth_mm[row] > 0 || city->tables.land.z_mm[row] <= 9000);
    cnb_city_free(city);
}

/* On a plane, streets that paid it no heed would climb at 2 / pi of its slope. */
static void grown_streets_follow_the_contours(void **state) {
    static test_ground ground;
    cnb_params params = ridge_params(&ground, 0, 0);
    for (int i = 0; i < GRID * GRID; i++) {
        const int row = i / GRID;
        ground.z_m[i] = (float)(50 + 0.15 * GRID_CELL_M * (0.92 * row + 0.39 * (i % GRID)));
    }
    params.buildings = 10000;
    for (params.pattern = CNB_PATTERN_ORGANIC; params.pattern <= CNB_PATTERN_SUBURB; params.pattern++) {
        cnb_city *city = city_from(&params);
        double climb_m = 0, length_m = 0;
        for (size_t d = 0; d < city->tables.districts.count; d++) {
            const cnb_tables rows = cnb_district_rows(&city->tables, d);
            for (size_t road = 0; road < rows.roads.count; road++) {
                const size_t from = rows.roads.from[road], to = rows.roads.to[road];
                if (rows.roads.road_class[road] == CNB_STREET) {
                    climb_m += 0.001 * abs(rows.nodes.z_mm[from] - rows.nodes.z_mm[to]);
                    length_m += distance(node_point(&rows.nodes, from), node_point(&rows.nodes, to));
                }
            }
        }
        REQUIRE(climb_m / length_m < 0.85 * 0.15 * 2 / M_PI, "streets climb at %.3f", climb_m / length_m);
        cnb_city_free(city);
    }
}

/* Against the area of a disc through its farthest district, a disc is 1 and a square 0.64. */
static void a_city_on_rough_land_is_no_disc_or_square(void **state) {
    double fill = 0;
    const int seeds = case_count(8);
    for (int seed = 0; seed < seeds; seed++) {
        cnb_city *city = seeded_city(
            "preset=hillside relief=700 max_grade=0.3 district_size=650 buildings=60k land_cells=256", seed);
        const cnb_districts *districts = &city->tables.districts;
        double farthest_m = 0, town = 0;
        for (size_t d = 0; d < districts->count; d++) {
            town += districts->fringe_m[d] == 0;
            if (districts->fringe_m[d] == 0)
                farthest_m = fmax(farthest_m, 0.001 * hypot(districts->x_mm[d], districts->y_mm[d]));
        }
        fill += town * pow(city->params.district_size_m / farthest_m, 2) / M_PI / seeds;
        cnb_city_free(city);
    }
    REQUIRE(fill < 0.5, "it fills %.2f of its circle", fill);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(rivers_descend_and_widen_to_a_mouth),
        cmocka_unit_test(the_lee_of_a_ridge_is_drier_and_its_crest_colder),
        cmocka_unit_test(invented_mountains_cast_rain_shadows_with_no_sharp_edge),
        cmocka_unit_test(temperature_spans_the_land_whatever_its_size_and_the_sea_softens_it),
        cmocka_unit_test(an_island_is_ringed_by_sea_and_has_beaches_and_cliffs),
        cmocka_unit_test(each_filter_changes_only_its_regions),
        cmocka_unit_test(districts_agree_exactly_at_their_seams),
        cmocka_unit_test(a_scene_draws_its_own_river_lake_and_clearing),
        cmocka_unit_test(drawn_waters_that_touch_are_level_with_each_other),
        cmocka_unit_test(a_city_on_invented_land_grows_from_the_centre),
        cmocka_unit_test(small_and_vast_lands_are_as_asked),
        cmocka_unit_test(real_ground_is_kept_as_it_is_and_filled_as_far_as_it_goes),
        cmocka_unit_test(ground_below_the_sea_is_built_on_once_the_sea_is_lowered),
        cmocka_unit_test(grown_streets_follow_the_contours),
        cmocka_unit_test(a_city_on_rough_land_is_no_disc_or_square),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

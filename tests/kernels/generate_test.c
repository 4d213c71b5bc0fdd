#include "support/geometry.h"
#include "support/support.h"

#include <conurb/kernels.h>
#include <conurb/mesh.h>

#include <math.h>
#include <stdatomic.h>
#include <stdio.h>

static uint64_t digest_from(const cnb_params *params) {
    cnb_city *city = city_from(params);
    const uint64_t digest = city->digest;
    cnb_city_free(city);
    return digest;
}

static void the_digest_is_the_same_for_any_threads_and_instruction_set(void **state) {
    static const uint64_t thread_counts[] = {1, 2, 7};
    for (int preset = 0; preset < CNB_PRESET_COUNT; preset++) {
        cnb_params params = cnb_params_preset(preset);
        const uint64_t expected = digest_from(&params);
        for (params.isa = 0; params.isa < CNB_ISA_COUNT; params.isa++) {
            for (size_t i = 0; cnb_cpu_has(params.isa) && i < CNB_COUNT_OF(thread_counts); i++) {
                params.threads = thread_counts[i];
                cnb_city *city;
                cnb_generate_report report;
                EXPECT_OK(cnb_generate_with(&params, &(cnb_generate_options){0}, &city, &report, &error));
                assert_int_equal(city->digest, expected);
                assert_int_equal(report.threads, params.threads);
                assert_int_equal(report.isa, params.isa);
                EXPECT_OK(cnb_city_check_plan(city, &error) &&
                          cnb_city_check_districts(city, 2, cnb_hash_bytes, &error));
                cnb_city_free(city);
            }
        }
    }
}

static void seeds_and_districts_all_differ(void **state) {
    enum { SEEDS = 24 };
    uint64_t digests[SEEDS];
    for (size_t i = 0; i < SEEDS; i++) {
        cnb_params params = params_from("preset=manhattan buildings=2k");
        params.seed = i < SEEDS / 2 ? i : 1ULL << (40 + i);
        digests[i] = digest_from(&params);
        for (size_t j = 0; j < i; j++)
            assert_int_not_equal(digests[i], digests[j]);
    }
    /* Neighbours of one type in a grid have the same streets, so only chance tells their buildings apart. */
    cnb_city *city = city_of("preset=manhattan mix=residential buildings=20k");
    const cnb_buildings a = cnb_district_rows(&city->tables, 3).buildings,
                        b = cnb_district_rows(&city->tables, 4).buildings;
    size_t alike = 0;
    for (size_t row = 0; row < 1000; row++)
        alike += a.dx_cm[0][row] == b.dx_cm[0][row];
    assert_true(a.count > 1000 && b.count > 1000 && alike < 50);
    cnb_city_free(city);
}

/* clang-format off */
static const char *const changes[] = {
    "preset=manhattan", "seed=2", "buildings=11k", "size=3km", "layout=grid", "district_size=490",
    "mix=suburb,old-town", "main_road_width=18.2", "street_width=9.2", "sidewalk_width=2.6", "block_width=63",
    "block_length=151", "lot_width=14.1", "lot_depth=27.9", "height_scale=1.01", "height_variance=0.51",
    "max_floors=20", "terrain=midpoint", "relief=91", "relief_size=5100", "hills=9.1", "hill_size=910",
    "region_size=2900", "craters=0.5", "peaks=0.5", "cracks=0.5", "coast=island", "cliffs=0.4", "sea_level=1",
    "wind=260", "moisture=0.61", "north_temperature=12", "south_temperature=15", "rivers=2", "river_width=100",
    "max_grade=0.1", "land_size=14km", "land_cells=100", "ground_cell=15", "origin=10,20", "pattern=suburb",
    "route=min-elevation", "route_step=80", "route_samples=5", "route_fan=30", "main_road_grade=0.03",
    "street_grade=0.03", "avenue_width=20", "lots=bisect", "segment_length=45", "deviation=5", "branching=0.2",
    "snap_distance=60", "loops=0.1", "floors=2,9", "height_curve=cube", "height_coefficient=1.1", "skyline=noise",
    "downtown=50,50", "tower_floors=13", "tower_forms=box", "rotation=44", "rotation_curve=cube", "rotation_share=0.07",
    "spacing=1"};
/* clang-format on */

/* Those that name files, or say how to read them, are the elevation reader's to test. */
static void every_city_parameter_changes_the_city(void **state) {
    const char *base = "buildings=10k district_size=500 coast=shore peaks=0.3 pattern=mixed";
    const cnb_params usual = params_from(base);
    const uint64_t unchanged = digest_from(&usual);
    for (const cnb_param *param = cnb_param_table; param < cnb_param_table + cnb_param_count; param++) {
        if (param->param_class != CNB_CITY_PARAM || cnb_param_is_file(param) || strstr(param->name, "elevation"))
            continue;
        size_t i = 0;
        while (i < CNB_COUNT_OF(changes) &&
               (strcspn(changes[i], "=") != strlen(param->name) || strstr(changes[i], param->name) != changes[i]))
            i++;
        REQUIRE(i < CNB_COUNT_OF(changes), "give %s a changed value here", param->name);
        char words[256];
        snprintf(words, sizeof words, "%s %s", strcmp(param->name, "size") ? base : strchr(base, ' '), changes[i]);
        cnb_params params = params_from(words), before = usual;
        if (strcmp(param->name, "avenue_width") == 0)
            params.layout = before.layout = CNB_LAYOUT_GRID;
        REQUIRE(digest_from(&params) != (before.layout == usual.layout ? unchanged : digest_from(&before)),
                "%s changes nothing", param->name);
    }
}

static void heights_move_no_street_or_lot(void **state) {
    cnb_city *low = city_of("buildings=20k"),
             *high =
                 city_of("buildings=20k height_scale=5 max_floors=200 floors=3,60 height_curve=cube "
                         "height_coefficient=2 height_variance=1 skyline=midpoint tower_floors=5 tower_forms=combo");
    assert_int_equal(low->tables.districts.count, high->tables.districts.count);
    uint8_t most_floors = 0;
    for (size_t d = 0; d < low->tables.districts.count; d++) {
        cnb_tables a = cnb_district_rows(&low->tables, d), b = cnb_district_rows(&high->tables, d);
        for (size_t row = 0; row < b.buildings.count; row++)
            most_floors = b.buildings.floors[row] > most_floors ? b.buildings.floors[row] : most_floors;
        a.buildings.count = b.buildings.count = 0;
        assert_int_equal(cnb_district_hash(&a, cnb_hash_bytes), cnb_district_hash(&b, cnb_hash_bytes));
    }
    assert_int_equal(most_floors, 200);
    cnb_city_free(low);
    cnb_city_free(high);
}

static void the_count_is_met_within_a_tenth(void **state) {
    for (int i = 0; i < case_count(120); i++) {
        test_random random = {(uint64_t)i << 32};
        cnb_params params = i % 3 ? random_params(&random) : cnb_params_preset(i / 3 % CNB_PRESET_COUNT);
        params.seed = (uint64_t)i;
        params.max_grade = i % 3 == 1 ? random_between(&random, 0.04, 0.2) : params.max_grade;
        params.buildings = (uint64_t)pow(10, random_between(&random, 3, 5.3));
        cnb_city *city = i % 3 ? city_if_it_fits(&params) : city_from(&params);
        if (!city)
            continue;
        const double ratio = (double)cnb_city_rows(city, CNB_BUILDINGS) / (double)params.buildings;
        if (fabs(ratio - 1) > 0.1)
            print_params(&params);
        REQUIRE(fabs(ratio - 1) <= 0.1, "case %d made %.3f of %d buildings", i, ratio, (int)params.buildings);
        cnb_city_free(city);
    }
    cnb_city *hut = city_of("buildings=1");
    assert_int_equal(cnb_city_rows(hut, CNB_BUILDINGS), 1);
    cnb_city_free(hut);
}

static void a_size_sets_the_extent(void **state) {
    for (int layout = 0; layout < 2; layout++) {
        cnb_city *city = city_of(layout ? "size=2x5.5km layout=grid" : "size=2x5.5km");
        const cnb_extent extent = cnb_city_extent(&city->tables);
        assert_true(fabs(extent.west + 1000) + fabs(extent.east - 1000) < 0.02);
        assert_true(fabs(extent.south + 2750) + fabs(extent.north - 2750) < 0.02);
        cnb_city_free(city);
    }
}

static void types_get_their_shares(void **state) {
    static const char *const cities[] = {"buildings=100k", "buildings=1M", "buildings=1M mix=industrial=3,suburb=1"};
    for (size_t i = 0; i < CNB_COUNT_OF(cities); i++) {
        cnb_city *city = city_of(cities[i]);
        const cnb_districts *districts = &city->tables.districts;
        double share[CNB_DISTRICT_TYPE_COUNT] = {0}, weight = 0;
        double room = 0;
        for (size_t d = 0; d < districts->count; d++) {
            const double part = districts->fringe_m[d] ? districts->fringe_m[d] / city->params.district_size_m : 1;
            share[districts->type[d]] += part;
            room += part;
        }
        for (int type = 0; type < CNB_DISTRICT_TYPE_COUNT; type++)
            weight += city->params.mix[type];
        for (int type = 0; type < CNB_DISTRICT_TYPE_COUNT; type++) {
            assert_int_equal(share[type] > 0, city->params.mix[type] > 0);
            assert_true(fabs(share[type] / room - city->params.mix[type] / weight) < 0.06);
        }
        cnb_city_free(city);
    }
}

static void manhattan_is_one_grid_of_crossroads(void **state) {
    cnb_city *city = city_of("preset=manhattan mix=residential,financial buildings=30k");
    for (size_t d = 0; d < city->tables.districts.count; d++) {
        const cnb_tables rows = cnb_district_rows(&city->tables, d);
        assert_int_equal(rows.blocks.count, city->tables.districts.rows[CNB_BLOCKS][0]);
        for (size_t road = 0; road < rows.roads.count; road++) {
            const point a = node_point(&rows.nodes, rows.roads.from[road]),
                        b = node_point(&rows.nodes, rows.roads.to[road]);
            assert_true(fmin(fabs(a.x - b.x), fabs(a.y - b.y)) <= 0.021);
        }
    }
    cnb_city_free(city);
}

static void small_districts_still_have_streets(void **state) {
    static const char *const cities[] = {"preset=manhattan size=1km mix=residential",
                                         "preset=manhattan buildings=1k mix=residential",
                                         "preset=manhattan size=1km block_length=60 block_width=300 mix=residential",
                                         "buildings=20k district_size=300 block_length=500 mix=residential"};
    for (size_t i = 0; i < CNB_COUNT_OF(cities); i++) {
        cnb_city *city = city_of(cities[i]);
        assert_true(cnb_city_rows(city, CNB_BLOCKS) > 2 * cnb_city_rows(city, CNB_DISTRICTS));
        cnb_city_free(city);
    }
}

static void the_plan_is_a_planar_graph_in_key_order(void **state) {
    for (int seed = 0; seed < case_count(12); seed++) {
        cnb_params params = params_from("buildings=40k district_size=300 relief=0 hills=0 rivers=0");
        params.seed = (uint64_t)seed;
        cnb_city *city = city_from(&params);
        const cnb_tables *plan = &city->tables;
        /* Euler's formula, which a hole or an island would break. */
        assert_int_equal(plan->junctions.count + plan->districts.count, plan->main_roads.count + 1);
        for (size_t d = 1; d < plan->districts.count; d++)
            assert_true(plan->districts.key[d - 1] < plan->districts.key[d]);
        cnb_city_free(city);
    }
}

static void large_buildings_come_first_and_bytes_stay_in_budget(void **state) {
    for (int preset = 0; preset < CNB_PRESET_COUNT; preset++) {
        const cnb_params params = cnb_params_preset(preset);
        cnb_city *city = city_from(&params);
        assert_true(preset > CNB_MANHATTAN || cnb_city_bytes(city) <= 100 * cnb_city_rows(city, CNB_BUILDINGS));
        for (size_t d = 0; d < city->tables.districts.count; d++) {
            const cnb_buildings rows = cnb_district_rows(&city->tables, d).buildings;
            double least_size = INFINITY;
            for (size_t row = 0; row < rows.count; row++) {
                const quad shape = building_quad(&rows, row);
                const double height = 0.1 * rows.height_dm[row];
                const double sides =
                    fmax(distance(shape.corners[0], shape.corners[1]), distance(shape.corners[0], shape.corners[3]));
                const double size = fmin(fmax(fmax(sides, height * fmin(fmax(height / 20, 1), 4)), 8), 512);
                assert_true(size <= 2.001 * least_size);
                least_size = fmin(least_size, size);
            }
        }
        cnb_city_free(city);
    }
}

static bool count_buildings(void *context, size_t district, const cnb_tables *rows, cnb_error *error) {
    atomic_fetch_add((atomic_size_t *)context, rows->buildings.count);
    return true;
}

static bool refuse_rows(void *context, size_t district, const cnb_tables *rows, cnb_error *error) {
    return district != 5 || CNB_FAIL(error, CNB_FAILED, "the sink is full");
}

static void a_sink_gets_the_same_city(void **state) {
    const cnb_params params = params_from("buildings=30k");
    atomic_size_t seen = 0;
    cnb_city *city;
    cnb_generate_report report;
    EXPECT_OK(cnb_generate_with(&params, &(cnb_generate_options){count_buildings, &seen}, &city, &report, &error));
    assert_int_equal(city->digest, digest_from(&params));
    assert_int_equal(seen, cnb_city_rows(city, CNB_BUILDINGS));
    cnb_city_free(city);
    EXPECT_ERROR(cnb_generate_with(&params, &(cnb_generate_options){refuse_rows}, &city, &report, &error), CNB_FAILED,
                 "the sink is full");
    assert_null(city);
}

/* Rows on the rim are not in the estimate, and a long thin park is nearly all rim. */
static void a_city_that_outgrows_its_estimate_is_whole(void **state) {
    const cnb_params params = params_from("size=300x600000 mix=park preset=manhattan layout=voronoi");
    cnb_city *city = city_from(&params), *counted;
    EXPECT_OK(cnb_generate_with(&params, &(cnb_generate_options){cnb_discard_rows}, &counted, &(cnb_generate_report){0},
                                &error));
    assert_int_equal(city->digest, counted->digest);
    assert_true(city->capacity[CNB_BUILDINGS] > 1024); /* no building was expected, so only growth gives more */
    EXPECT_OK(cnb_city_check_districts(city, 2, cnb_hash_bytes, &error));
    cnb_city_free(city);
    cnb_city_free(counted);
}

static void impossible_cities_are_refused(void **state) {
    static const struct {
        const char *words;
        cnb_error_kind kind;
        const char *cause;
    } cases[] = {{"mix=park", CNB_BAD_INPUT, "no building fits"},
                 {"buildings=4B", CNB_FAILED, "GB of memory"},
                 {"size=2000km district_size=300", CNB_BAD_INPUT, "districts"},
                 {"buildings=50k mix=park=1000,suburb=0.001", CNB_BAD_INPUT, "limit"},
                 {"coast=island land_size=3km", CNB_BAD_INPUT, "buildings fit on this land, not 100000"},
                 {"sea_level=500 size=2km", CNB_BAD_INPUT, "which is all sea; lower \"sea_level\""}};
    cnb_city *city;
    for (size_t i = 0; i < CNB_COUNT_OF(cases); i++) {
        const cnb_params params = params_from(cases[i].words);
        EXPECT_ERROR(cnb_generate(&params, &city, &error), cases[i].kind, cases[i].cause);
    }
    cnb_params params = cnb_params_default();
    params.isa = cnb_cpu_has(CNB_ISA_NEON) ? CNB_ISA_AVX2 : CNB_ISA_NEON;
    EXPECT_ERROR(cnb_generate(&params, &city, &error), CNB_BAD_INPUT, "lacks");
    params.lot_width_m = NAN;
    EXPECT_ERROR(cnb_generate(&params, &city, &error), CNB_BAD_INPUT, "lot_width");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_digest_is_the_same_for_any_threads_and_instruction_set),
        cmocka_unit_test(seeds_and_districts_all_differ),
        cmocka_unit_test(every_city_parameter_changes_the_city),
        cmocka_unit_test(heights_move_no_street_or_lot),
        cmocka_unit_test(the_count_is_met_within_a_tenth),
        cmocka_unit_test(a_size_sets_the_extent),
        cmocka_unit_test(types_get_their_shares),
        cmocka_unit_test(manhattan_is_one_grid_of_crossroads),
        cmocka_unit_test(small_districts_still_have_streets),
        cmocka_unit_test(the_plan_is_a_planar_graph_in_key_order),
        cmocka_unit_test(large_buildings_come_first_and_bytes_stay_in_budget),
        cmocka_unit_test(a_sink_gets_the_same_city),
        cmocka_unit_test(a_city_that_outgrows_its_estimate_is_whole),
        cmocka_unit_test(impossible_cities_are_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

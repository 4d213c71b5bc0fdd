#include "support/sketch.h"
#include "support/support.h"

#include <conurb/validate.h>

#include <math.h>

#define EXPECT_NEAR(value, expected, slack)                                                                            \
    REQUIRE(fabs((value) - (expected)) <= (slack), "%s is %g, not %g", #value, value, (double)(expected))

enum { NO_FAULT = CNB_FAULT_KIND_COUNT };

static cnb_validation validated(const cnb_city *city, int threads) {
    cnb_validation found;
    EXPECT_OK(cnb_validate(city, threads, (cnb_progress){0}, &found, &error));
    return found;
}

/* One fault of that kind, and no other. */
static cnb_fault expect_only(const cnb_city *city, int expected) {
    const cnb_validation found = validated(city, 1);
    for (int kind = 0; kind < CNB_FAULT_KIND_COUNT; kind++)
        REQUIRE(found.faults[kind].count == (kind == expected), "%s: %zu, the worst at %.1f,%.1f",
                cnb_fault_descriptions[kind].label, found.faults[kind].count, found.faults[kind].worst[0].x_m,
                found.faults[kind].worst[0].y_m);
    assert_int_equal(found.fault_count, expected != NO_FAULT);
    return expected == NO_FAULT ? (cnb_fault){0} : found.faults[expected].worst[0];
}

/* Frees the city. */
static void expect_fault(cnb_city *city, int kind, cnb_fault expected) {
    const cnb_fault fault = expect_only(city, kind);
    EXPECT_NEAR(fault.x_m, expected.x_m, 0.01);
    EXPECT_NEAR(fault.y_m, expected.y_m, 0.01);
    EXPECT_NEAR(fault.size, expected.size, 0.001);
    cnb_city_free(city);
}

/* A street from -100,0 to 100,0, which is road 0 of district 0. */
static cnb_city *one_street(void) {
    cnb_city *city = blank_sketch();
    sketch_street(city, 0, (point){-100, 0}, (point){100, 0});
    return city;
}

static void overlaps_are_found_within_and_between_districts(void **state) {
    for (size_t trial = 0; trial < 4; trial++) {
        size_t (*const add)(cnb_city *, size_t, point) = trial < 2 ? sketch_lot : sketch_building;
        cnb_city *city = one_street();
        add(city, 0, (point){0, 20});
        add(city, trial % 2, (point){-9.98, 20});
        expect_only(city, NO_FAULT);
        add(city, trial % 2, (point){9.9, 21});
        expect_fault(city, trial < 2 ? CNB_OVERLAPPING_LOTS : CNB_OVERLAPPING_BUILDINGS, (cnb_fault){9.9, 21, 0.1});
    }
}

static void a_dented_footprint_is_found(void **state) {
    cnb_city *city = one_street();
    const size_t row = sketch_building(city, 0, (point){0, 20});
    city->tables.buildings.dx_cm[1][row] = -100;
    city->tables.buildings.dy_cm[1][row] = 100;
    expect_fault(city, CNB_MISSHAPEN_PLOT, (cnb_fault){0, 20});
}

static void buildings_must_be_off_roads_but_near_one(void **state) {
    for (size_t district = 0; district < 2; district++) {
        cnb_city *city = one_street();
        sketch_building(city, district, (point){0, 9});
        sketch_building(city, district, (point){30, -8});
        expect_fault(city, CNB_ROAD_THROUGH_BUILDING, (cnb_fault){30, -8, 1});

        city = one_street();
        sketch_building(city, district, (point){0, 84.9});
        expect_only(city, NO_FAULT);
        sketch_building(city, district, (point){162, 62});
        expect_fault(city, CNB_REMOTE_BUILDING, (cnb_fault){162, 62});
    }
}

static void only_a_bridge_may_cross_water(void **state) {
    cnb_city *city = one_street();
    sketch_water(city, 30, 4);
    assert_true(fabs(expect_only(city, CNB_ROAD_IN_WATER).x_m - 30) < 3);
    city->tables.roads.bridge[0] = CNB_BRIDGE_BEGINS;
    sketch_building(city, 1, (point){41, 20});
    expect_only(city, NO_FAULT);
    sketch_building(city, 1, (point){30, -20}); /* with its corners on the banks */
    expect_fault(city, CNB_BUILDING_IN_WATER, (cnb_fault){30, -20, 4});
}

static void buildings_must_meet_the_ground(void **state) {
    cnb_city *city = one_street();
    int32_t *z_mm = &city->tables.buildings.z_mm[sketch_building(city, 1, (point){0, 20})];
    *z_mm = 500;
    expect_only(city, NO_FAULT);
    *z_mm = 600;
    expect_fault(city, CNB_FLOATING_BUILDING, (cnb_fault){0, 20, 0.1});

    city = one_street();
    sketch_height(city, 0, 1.5); /* a ridge that passes between its corners */
    sketch_building(city, 1, (point){0, 20});
    expect_fault(city, CNB_BURIED_BUILDING, (cnb_fault){0, 20, 1.5});
}

static void roads_may_meet_only_at_junctions(void **state) {
    for (size_t district = 0; district < 2; district++) {
        for (int overshoot = 0; overshoot <= 30; overshoot += 30) {
            cnb_city *city = one_street();
            sketch_street(city, district, (point){100, 0}, (point){40, 50});
            expect_only(city, NO_FAULT);
            sketch_street(city, district, (point){40, 50}, (point){40, -overshoot});
            expect_fault(city, CNB_CROSSING_WITHOUT_JUNCTION, (cnb_fault){40, 0});
        }
        for (int end = -100; end <= 50; end += 150) {
            cnb_city *city = one_street();
            sketch_street(city, district, (point){100, 0}, (point){end, 0});
            EXPECT_NEAR(expect_only(city, CNB_DOUBLED_ROAD).size, 100 - end, 0.01);
            cnb_city_free(city);
        }
    }
}

static void the_shorter_network_is_the_one_cut_off(void **state) {
    cnb_city *city = one_street();
    sketch_street(city, 1, (point){0, 50}, (point){30, 50});
    sketch_street(city, 1, (point){30, 50}, (point){30, 90});
    assert_int_equal(validated(city, 1).network.networks, 2);
    const cnb_fault fault = expect_only(city, CNB_UNREACHABLE_NETWORK);
    assert_true(fault.y_m >= 50);
    EXPECT_NEAR(fault.size, 70, 0.001);
    sketch_street(city, 1, (point){30, 90}, (point){100, 0});
    expect_only(city, NO_FAULT);
    cnb_city_free(city);
}

static void a_street_climbs_the_ridge_between_its_nodes(void **state) {
    cnb_city *city = one_street();
    sketch_height(city, 0, 4.5);
    sketch_height(city, 60, 2);
    const cnb_validation found = validated(city, 1);
    const cnb_road_figures street = found.roads[CNB_STREET];
    EXPECT_NEAR(street.length_m, 200, 1e-9);
    EXPECT_NEAR(street.bridge_m, 0, 0);
    EXPECT_NEAR(street.road.climb_m_per_km, 13 / 0.2, 1e-9);
    EXPECT_NEAR(street.road.gentle_share, 0.8, 1e-9);
    EXPECT_NEAR(street.road.grade_p99, 0.225, 1e-9);
    EXPECT_NEAR(street.road.steepest_grade, 0.225, 1e-9);
    assert_true(found.roads[CNB_PRIMARY].length_m == 0 && isnan(found.roads[CNB_PRIMARY].road.climb_m_per_km));
    expect_fault(city, CNB_STEEP_ROAD, (cnb_fault){-10, 0, 0.225});
}

static void a_main_road_is_straight_and_its_earthworks_are_measured(void **state) {
    cnb_city *city = one_street();
    sketch_height(city, 0, 4.5);
    city->tables.roads.road_class[0] = CNB_PRIMARY;
    city->tables.nodes.z_mm[1] = 10000;
    city->tables.nodes.cut_cm[0] = -100;
    city->tables.nodes.cut_cm[1] = 300;
    cnb_road_figures road = validated(city, 1).roads[CNB_PRIMARY];
    EXPECT_NEAR(road.road.climb_m_per_km, 50, 1e-9);
    EXPECT_NEAR(road.land.climb_m_per_km, 70, 1e-9);
    EXPECT_NEAR(road.cut_m3, 8 * 150 * 1.5, 0.01);
    EXPECT_NEAR(road.fill_m3, 8 * 50 * 0.5, 0.01);
    expect_only(city, NO_FAULT);

    city->tables.roads.tunnel[0] = true;
    road = validated(city, 1).roads[CNB_PRIMARY];
    assert_true(road.tunnel_m == 200 && road.cut_m3 + road.fill_m3 == 0);
    city->tables.nodes.z_mm[1] = 21000;
    expect_fault(city, CNB_STEEP_ROAD, (cnb_fault){0, 0, 0.105});
}

static void lots_are_counted_and_measured(void **state) {
    cnb_city *city = one_street();
    assert_true(isnan(validated(city, 1).lots.mean_area_m2));
    const cnb_lots *lots = &city->tables.lots;
    for (int i = 0; i < 4; i++)
        lots->use[sketch_lot(city, i % 2, (point){30 * i, 20})] = i ? CNB_LOT_BUILT : CNB_LOT_EMPTY;
    lots->dx_cm[1][0] += 400;
    const cnb_lot_figures found = validated(city, 2).lots;
    assert_true(found.count == 4 && found.built_share == 0.75 && found.square_share == 0.75);
    EXPECT_NEAR(found.mean_area_m2, 105, 1e-9);
    cnb_city_free(city);
}

static void a_bridge_is_straight_and_a_short_ramp_is_beyond_the_percentile(void **state) {
    cnb_city *city = one_street();
    sketch_street(city, 0, (point){100, 0}, (point){102, 0});
    sketch_height(city, 0, 9);
    city->tables.roads.bridge[0] = CNB_BRIDGE_BEGINS;
    city->tables.nodes.z_mm[0] = 10000;
    city->tables.nodes.z_mm[2] = 300;
    const cnb_road_figures street = validated(city, 1).roads[CNB_STREET];
    EXPECT_NEAR(street.bridge_m, 200, 1e-9);
    EXPECT_NEAR(street.road.climb_m_per_km, 10.3 / 0.202, 1e-9);
    EXPECT_NEAR(street.road.grade_p99, 0.05, 1e-9);
    EXPECT_NEAR(street.road.steepest_grade, 0.15, 1e-9);
    cnb_city_free(city);
}

/* Frees the city. */
static void expect_indicators(cnb_city *city, size_t nodes, size_t segments, const double *expected) {
    const cnb_network_figures network = validated(city, 1).network;
    assert_int_equal(network.nodes, nodes);
    assert_int_equal(network.segments, segments);
    for (int i = 0; i < CNB_INDICATOR_COUNT; i++)
        REQUIRE(fabs(network.indicators[i] - expected[i]) < 1e-3, "%s is %g, not %g",
                cnb_indicator_descriptions[i].label, network.indicators[i], expected[i]);
    cnb_city_free(city);
}

static void indicators_are_right_on_known_networks(void **state) {
    /* Three streets each way, with a stub at each end. One way's are another district's, and have a node midway. */
    cnb_city *city = blank_sketch();
    for (int line = -1; line <= 1; line++) {
        for (int step = -2; step < 2; step++)
            sketch_street(city, 0, (point){80 * step, 60 * line}, (point){80 * step + 80, 60 * line});
        for (int step = -4; step < 4; step++)
            sketch_street(city, 1, (point){80 * line, 30 * step}, (point){80 * line, 30 * step + 30});
    }
    expect_indicators(city, 21, 24, (double[]){1, 70, 1, 48 / 21.0, 12 / 21.0, 9 / 21.0});

    /* A spoke in every bin of bearings, 4 degrees to either side of its middle. */
    city = blank_sketch();
    for (int spoke = 0; spoke < 18; spoke++) {
        const double angle = (10 * spoke + (spoke % 2 ? 4 : -4)) * M_PI / 180;
        sketch_street(city, 0, (point){0, 0}, (point){100 * sin(angle), 100 * cos(angle)});
    }
    expect_indicators(city, 19, 18, (double[]){0, 100, 1, 36 / 19.0, 18 / 19.0, 0});

    /* A dog-leg of 70 m whose ends are 50 m apart, and then a loop of 120 m, which has no bearing. */
    static const point route[] = {{0, 0}, {30, 0}, {30, 40}, {60, 40}, {60, 80}, {30, 40}};
    city = blank_sketch();
    for (size_t i = 1; i < CNB_COUNT_OF(route); i++)
        sketch_street(city, 0, route[i - 1], route[i]);
    expect_indicators(city, 2, 2, (double[]){1 - pow(log(2) / log(9), 2), 95, 190 / 50.0, 2, 0.5, 0});
}

static void manhattan_is_one_grid(void **state) {
    cnb_city *city = city_of("preset=manhattan buildings=30k mix=residential");
    const cnb_network_figures network = validated(city, 0).network;
    EXPECT_NEAR(network.indicators[CNB_ORIENTATION_ORDER], 1, 1e-3);
    EXPECT_NEAR(network.indicators[CNB_MEDIAN_SEGMENT], 62 + 10 + 2 * 4, 0.01); /* block, street and sidewalks */
    EXPECT_NEAR(network.indicators[CNB_CIRCUITY], 1, 0.005);
    EXPECT_NEAR(network.indicators[CNB_DEAD_END_SHARE], 0, 0);
    EXPECT_NEAR(network.indicators[CNB_MEAN_DEGREE], 3 + network.indicators[CNB_FOUR_WAY_SHARE], 1e-9);
    assert_true(network.indicators[CNB_FOUR_WAY_SHARE] > 0.8);
    cnb_city_free(city);
}

static void any_parameters_give_a_clean_city(void **state) {
    for (int i = 0; i < case_count(60); i++) {
        test_random random = {(uint64_t)i << 32};
        cnb_params params = random_params(&random);
        params.buildings = 4000;
        params.ground_cell_m = i % 4 ? NAN : random_between(&random, 8, 64);
        cnb_city *city = city_if_it_fits(&params);
        if (city)
            expect_only(city, NO_FAULT);
        cnb_city_free(city);
    }
}

static void presets_and_bare_land_are_clean(void **state) {
    for (int seed = 0; seed < case_count(3 * CNB_PRESET_COUNT); seed++) {
        cnb_params params = cnb_params_preset(seed % CNB_PRESET_COUNT);
        params.seed = (uint64_t)seed;
        params.buildings = 8000;
        cnb_city *city = city_from(&params);
        expect_only(city, NO_FAULT);
        cnb_city_free(city);
    }
    cnb_city *land = city_of("buildings=0 size=2km");
    const cnb_validation found = validated(land, 0);
    assert_int_equal(found.fault_count + found.network.networks, 0);
    for (int i = 0; i < CNB_INDICATOR_COUNT; i++)
        assert_true(isnan(found.network.indicators[i]));
    cnb_city_free(land);
}

/* Moves one building in three up to `reach_m` each way, and as far up or down. */
static cnb_city *shaken_city(const char *words, double reach_m) {
    cnb_city *city = city_of(words);
    test_random random = {7};
    for (size_t d = 0; d < city->tables.districts.count; d++) {
        const cnb_buildings buildings = cnb_district_rows(&city->tables, d).buildings;
        int32_t *const columns[] = {buildings.x_mm, buildings.y_mm, buildings.z_mm};
        for (size_t row = 0; row < buildings.count; row += 3)
            for (size_t axis = 0; axis < CNB_COUNT_OF(columns); axis++)
                columns[axis][row] += (int32_t)(1000 * random_between(&random, -reach_m, reach_m));
    }
    return city;
}

static void overlaps_are_those_that_trying_every_pair_finds(void **state) {
    cnb_city *city = shaken_city("buildings=1500", 300);
    const cnb_buildings *buildings = &city->tables.buildings;
    size_t sure = 0, possible = 0;
    double deepest_m = 0;
    for (size_t a = 0; a < buildings->count; a++) {
        const quad shape = building_quad(buildings, a);
        for (size_t b = 0; b < a; b++) {
            const quad other = building_quad(buildings, b);
            const double depth_m = overlap_of_quads(&shape, &other);
            sure += depth_m > 0.031;
            possible += depth_m > 0.029;
            deepest_m = fmax(deepest_m, depth_m);
        }
    }
    const cnb_faults overlaps = validated(city, 0).faults[CNB_OVERLAPPING_BUILDINGS];
    assert_true(sure > 100);
    assert_in_range(overlaps.count, sure, possible);
    EXPECT_NEAR(overlaps.worst[0].size, deepest_m, 0.001);
    cnb_city_free(city);
}

static void the_result_is_the_same_on_any_threads(void **state) {
    cnb_city *city = shaken_city("preset=hillside buildings=20k", 150);
    const cnb_validation alone = validated(city, 1);
    assert_true(alone.faults[CNB_REMOTE_BUILDING].count > CNB_FAULTS_KEPT);
    for (int threads = 2; threads <= 8; threads += 3) {
        const cnb_validation shared = validated(city, threads);
        assert_memory_equal(&alone, &shared, sizeof alone);
    }
    cnb_city_free(city);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(overlaps_are_found_within_and_between_districts),
        cmocka_unit_test(a_dented_footprint_is_found),
        cmocka_unit_test(buildings_must_be_off_roads_but_near_one),
        cmocka_unit_test(only_a_bridge_may_cross_water),
        cmocka_unit_test(buildings_must_meet_the_ground),
        cmocka_unit_test(roads_may_meet_only_at_junctions),
        cmocka_unit_test(the_shorter_network_is_the_one_cut_off),
        cmocka_unit_test(a_street_climbs_the_ridge_between_its_nodes),
        cmocka_unit_test(a_main_road_is_straight_and_its_earthworks_are_measured),
        cmocka_unit_test(lots_are_counted_and_measured),
        cmocka_unit_test(a_bridge_is_straight_and_a_short_ramp_is_beyond_the_percentile),
        cmocka_unit_test(indicators_are_right_on_known_networks),
        cmocka_unit_test(manhattan_is_one_grid),
        cmocka_unit_test(any_parameters_give_a_clean_city),
        cmocka_unit_test(presets_and_bare_land_are_clean),
        cmocka_unit_test(overlaps_are_those_that_trying_every_pair_finds),
        cmocka_unit_test(the_result_is_the_same_on_any_threads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "support/geometry.h"
#include "support/soundness.h"
#include "support/support.h"

#include "pipeline/district.h"

static void expect_sound(const cnb_city *city) {
    cnb_error error;
    if (city_is_sound(&city->tables, &city->params, &error))
        return;
    print_params(&city->params);
    fail_msg("%s", error.message);
}

static void expect_sound_from(const cnb_params *params) {
    cnb_city *city = city_if_it_fits(params);
    if (city)
        expect_sound(city);
    cnb_city_free(city);
}

static void presets_are_sound_over_seeds(void **state) {
    for (int seed = 0; seed < case_count(28); seed++) {
        cnb_params params = cnb_params_preset(seed % CNB_PRESET_COUNT);
        params.seed = (uint64_t)seed;
        params.buildings = seed % 3 ? 20000 : 1500;
        cnb_city *city = city_from(&params);
        expect_sound(city);
        cnb_city_free(city);
    }
}

static void any_parameters_give_a_sound_city(void **state) {
    for (int i = 0; i < case_count(80); i++) {
        test_random random = {(uint64_t)i << 32};
        cnb_params params = random_params(&random);
        params.buildings = 4000;
        params.spacing_m = i % 5 == 1 ? random_between(&random, 0, 8) : NAN;
        if (i % 3 == 0)
            randomise_land(&random, &params);
        if (i % 4 == 0) {
            params.size_m[0] = random_between(&random, 300, 2500);
            params.size_m[1] = random_between(&random, 300, 2500);
        }
        expect_sound_from(&params);
    }
}

/* A city of one district with the given corners, in hectometres, on ground 12 m up. */
static cnb_city *city_with_outline(const cnb_params *params, const cnb_district_type *type, const int (*corners)[2],
                                   size_t count) {
    const cnb_measures measures = cnb_measure(params, INFINITY);
    cnb_border_road roads[16];
    for (size_t i = 0; i < count; i++) {
        const size_t j = (i + 1) % count;
        const int *from = corners[j < i ? j : i], *to = corners[j < i ? i : j];
        const cnb_route route = {{from[0] * 100000, from[1] * 100000},
                                 {to[0] * 100000, to[1] * 100000},
                                 .width_cm = (uint16_t)(100 * params->main_road_width_m),
                                 .built = CNB_WHOLE_PASSAGE};
        roads[i] = (cnb_border_road){route, j < i, true};
    }
    static const uint8_t levels[8] = {90, 90, 90, 90};
    cnb_arena arena = {0};
    cnb_district district = {
        .measures = &measures,
        .land = &(cnb_landscape){.is_level = true, .lowest_m = 12},
        .kernels = cnb_kernels_for(CNB_ISA_BEST, NULL),
        .arena = &arena,
        .brief = {1, type, type->pattern, params->seed, {0}, UINT32_MAX, {levels, 2, 2}, count, roads}};
    assert_true(cnb_make_district(&district, (double[CNB_STAGE_COUNT]){0}));

    cnb_city *city = cnb_city_create(params);
    size_t capacity[CNB_TABLE_COUNT];
    for (int table = 0; table < CNB_TABLE_COUNT; table++)
        capacity[table] = cnb_row_count(&district.rows, table) + 1;
    EXPECT_OK(cnb_city_reserve(city, CNB_PLAN_TABLES, capacity, &error) &&
              cnb_city_reserve(city, CNB_DISTRICT_TABLES, capacity, &error));
    city->tables.districts.count = 1;
    city->tables.districts.z_mm[0] = district.brief.origin.z_mm;
    city->tables.world.ground_cell_mm[0] = 16000;
    assert_true(cnb_city_append(city, 0, &district.rows));
    cnb_arena_free(&arena);
    return city;
}

static void concave_districts_are_sound_and_keep_their_level(void **state) {
    static const int horseshoe[][2] = {{-7, -6}, {7, -7}, {8, 6}, {3, 7}, {2, -1}, {0, -1}, {-1, 6}, {-6, 7}};
    static const int arrow[][2] = {{-7, -5}, {0, -2}, {7, -5}, {8, 2}, {0, 7}, {-8, 2}};
    for (int seed = 0; seed < case_count(24); seed++) {
        cnb_params params = cnb_params_default();
        params.seed = (uint64_t)seed;
        const cnb_district_type *type = &cnb_district_types[seed / 2 % CNB_PARK];
        cnb_city *city = seed % 2 ? city_with_outline(&params, type, horseshoe, CNB_COUNT_OF(horseshoe))
                                  : city_with_outline(&params, type, arrow, CNB_COUNT_OF(arrow));
        expect_sound(city);
        const cnb_tables *rows = &city->tables;
        assert_true(rows->buildings.count > 100);
        for (size_t node = 0; node < rows->nodes.count; node++)
            assert_int_equal(rows->nodes.z_mm[node], 12000);
        for (size_t row = 0; row < rows->buildings.count; row++) {
            assert_int_equal(rows->buildings.z_mm[row], 12000);
            const point at = building_quad(&rows->buildings, row).corners[0];
            assert_false(seed % 2 && at.x > 30 && at.x < 170 && at.y > 0); /* in the horseshoe's gap */
        }
        cnb_city_free(city);
    }
}

/* With the first building, which stands on it. */
static void shift_lot(const cnb_tables *rows, size_t lot, int32_t east_mm, int32_t north_mm) {
    rows->lots.x_mm[lot] += east_mm;
    rows->lots.y_mm[lot] += north_mm;
    rows->buildings.x_mm[0] += east_mm;
    rows->buildings.y_mm[0] += north_mm;
}

static void the_checks_find_planted_faults(void **state) {
    cnb_city *city = city_of("buildings=2k mix=residential");
    cnb_tables rows = cnb_district_rows(&city->tables, 4);
    const size_t lot = rows.buildings.lot[0], road = rows.roads.count - 1;

    rows.buildings.z_mm[0] += 20000;
    EXPECT_ERROR(city_is_sound(&city->tables, &city->params, &error), CNB_FAILED, "floats");
    rows.buildings.z_mm[0] -= 40000;
    EXPECT_ERROR(city_is_sound(&city->tables, &city->params, &error), CNB_FAILED, "buried");
    rows.buildings.z_mm[0] += 20000;

    rows.buildings.x_mm[0] += 200000;
    EXPECT_ERROR(city_is_sound(&city->tables, &city->params, &error), CNB_FAILED, "leaves its lot");
    rows.buildings.x_mm[0] -= 200000;

    const int32_t east_mm = 10 * rows.lots.dy_cm[0][lot] / 4, north_mm = -10 * rows.lots.dx_cm[0][lot] / 4;
    shift_lot(&rows, lot, east_mm, north_mm); /* towards its street */
    EXPECT_ERROR(city_is_sound(&city->tables, &city->params, &error), CNB_FAILED, "overlap");
    shift_lot(&rows, lot, -east_mm, -north_mm);
    expect_sound(city);

    rows.roads.from[road] = rows.roads.from[0];
    rows.roads.to[road] = rows.roads.to[0];
    EXPECT_ERROR(city_is_sound(&city->tables, &city->params, &error), CNB_FAILED, "doubled");
    cnb_city_free(city);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(presets_are_sound_over_seeds),
        cmocka_unit_test(any_parameters_give_a_sound_city),
        cmocka_unit_test(concave_districts_are_sound_and_keep_their_level),
        cmocka_unit_test(the_checks_find_planted_faults),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "support/support.h"

#include <locale.h>

static const char *parsed(const char *name, const char *text) {
    static char value[CNB_VALUE_CAPACITY];
    cnb_params params = cnb_params_default();
    EXPECT_OK(cnb_param_parse(cnb_param_find(name), text, &params, &error));
    cnb_param_format(cnb_param_find(name), &params, value);
    return value;
}

static void defaults_and_presets_parse(void **state) {
    for (size_t i = 0; i < cnb_param_count; i++)
        assert_string_equal(parsed(cnb_param_table[i].name, cnb_param_table[i].default_text),
                            cnb_param_table[i].default_text);
    for (int preset = 0; preset < CNB_PRESET_COUNT; preset++)
        for (const cnb_override *override = cnb_presets[preset].overrides; override->name; override++)
            assert_memory_equal(parsed(override->name, override->value), override->value, strlen(override->value));
}

static void values_are_read_as_people_type_them(void **state) {
    static const char *const cases[][3] = {
        {"buildings", "1.5M", "1500k"},
        {"buildings", "10K", "10k"},
        {"buildings", "1e6", "1M"},
        {"buildings", "12.0", "12"},
        {"buildings", " 2 B ", "2B"},
        {"buildings", "1.1k", "1100"},
        {"seed", "18446744073709551615", "18446744073709551615"},
        {"buildings", "ALL", "all"},
        {"wind", "North-West", "315"},
        {"sea_level", "-7m", "-7"},
        {"origin", "43.7, -7.26", "43.7,-7.26"},
        {"seed", "0", "0"},
        {"seed", "12.0", "12"},
        {"size", "2km", "2000x2000m"},
        {"size", "2x3km", "2000x3000m"},
        {"size", "800 m × 1.5 KM", "800x1500m"},
        {"size", "2kmx500", "2000x500m"},
        {"lot-width", "12.5m", "12.5"},
        {"district_size", "1.2km", "1200"},
        {"preset", "Manhattan", "manhattan"},
        {"isa", "SSE4.2", "sse4.2"},
        {"mix", "Park = 1, old_town: 2.5", "old-town=2.5,park=1"},
        {"mix", "financial", "financial=1"},
        {"tower_forms", "Combo: 2, box", "box=1,combo=2"},
        {"height_variance", "Random", "random"},
        {"floors", "4, 70", "4,70"},
        {"eye", "-1, 2.5,3e2", "-1,2.5,300"},
        {"resolution", "1920X1080", "1920x1080"},
    };
    for (size_t i = 0; i < CNB_COUNT_OF(cases); i++)
        assert_string_equal(parsed(cases[i][0], cases[i][1]), cases[i][2]);
}

static void bad_values_are_refused_with_the_cause(void **state) {
    static const char *const cases[][3] = {
        {"lot_width", "-3", "\"lot_width\" is -3; it must be 6 to 50 m"},
        {"lot_width", "12,5", "with a point"},
        {"lot_width", "nan", "6 to 50"},
        {"lot_width", "12ft", "6 to 50"},
        {"lot_width", "", "is empty"},
        {"fog", "0.5m", "0 to 1"},
        {"buildings", "-1", "from 0 to 4B"},
        {"origin", "45", "LAT,LON"},
        {"buildings", "1e30", "from 0 to 4B"},
        {"buildings", "2.5", "whole number"},
        {"buildings", "100.000", "no separators"},
        {"buildings", "100,000", "no separators"},
        {"seed", "-1", "from 0"},
        {"seed", "18446744073709551616", "from 0"},
        {"seed", "0x10", "from 0"},
        {"size", "2,5km", "such as"},
        {"size", "0x3km", "such as"},
        {"preset", "manhatan", "did you mean \"manhattan\"?"},
        {"mix", "sububr=1", "did you mean \"suburb\"?"},
        {"mix", "box", "unknown district type \"box\""},
        {"tower_forms", "tierd=1", "unknown form \"tierd\"; did you mean \"tiered\"?"},
        {"height_variance", "1.3", "0 to 1.2, or random"},
        {"mix", "park=1,park=2", "twice"},
        {"mix", "park=0", "zero"},
        {"eye", "1,2", "X,Y,Z"},
        {"resolution", "1280", "WIDTHxHEIGHT"},
        {"lot_widht", "9", "did you mean \"lot_width\"?"},
        {"zzzzzzzz", "9", "conurb params"},
    };
    for (size_t i = 0; i < CNB_COUNT_OF(cases); i++) {
        cnb_settings settings = {0};
        EXPECT_ERROR(cnb_settings_set(&settings, cases[i][0], cases[i][1], &error), CNB_BAD_INPUT, cases[i][2]);
    }
}

static void any_value_survives_being_written_and_read(void **state) {
    for (int i = 0; i < case_count(200); i++) {
        test_random random = {(uint64_t)i << 32};
        cnb_params params = random_params(&random);
        randomise_land(&random, &params);
        for (const cnb_param *param = cnb_param_table; param < cnb_param_table + cnb_param_count; param++) {
            char text[CNB_VALUE_CAPACITY];
            cnb_params copy = {0};
            cnb_param_format(param, &params, text);
            EXPECT_OK(cnb_param_parse(param, text, &copy, &error));
            const char *read = (char *)&copy + param->offset, *written = (char *)&params + param->offset;
            assert_memory_equal(read, written, param->size == CNB_VALUE_CAPACITY ? strlen(written) + 1 : param->size);
        }
    }
}

static void flags_override_the_scene_which_overrides_its_preset(void **state) {
    cnb_settings scene = {0}, flags = {0};
    EXPECT_OK(cnb_settings_set(&scene, "street_width", "12", &error) && cnb_settings_set(&scene, "seed", "4", &error) &&
              cnb_settings_set(&scene, "size", "2km", &error) && cnb_settings_set(&scene, "eye", "0,0,9", &error) &&
              cnb_settings_set(&scene, "look", "1,0,9", &error));
    EXPECT_ERROR(cnb_settings_set(&scene, "buildings", "5k", &error), CNB_BAD_INPUT, "not both");
    EXPECT_OK(cnb_settings_set(&flags, "preset", "manhattan", &error) &&
              cnb_settings_set(&flags, "seed", "5", &error) && cnb_settings_set(&flags, "buildings", "7k", &error) &&
              cnb_settings_set(&flags, "camera", "whole", &error));
    cnb_settings_overlay(&scene, &flags);
    const cnb_params params = cnb_settings_resolve(&scene);
    assert_true(params.layout == CNB_LAYOUT_GRID && params.street_width_m == 12 && params.seed == 5);
    assert_true(params.buildings == 7000 && params.size_m[0] == 0);
    assert_false(params.eye.is_set || params.look.is_set);
}

static void an_inherited_cap_makes_way_for_heights_that_are_given(void **state) {
    static const struct {
        const char *words;
        uint64_t max_floors;
    } cases[] = {{"preset=old-town floors=20,40", 250},
                 {"floors=150,200", 250},
                 {"preset=suburbia height_scale=4", 20},
                 {"height_scale=5", 250},
                 {"preset=old-town height_scale=0.5", 8},
                 {"preset=old-town floors=none", 8},
                 {"preset=manhattan height_scale=1.15", 110},
                 {"preset=cityscape", 110},
                 {"preset=old-town floors=20,40 height_scale=2 max_floors=8", 8}};
    for (size_t i = 0; i < CNB_COUNT_OF(cases); i++)
        assert_int_equal(params_from(cases[i].words).max_floors, cases[i].max_floors);
}

static void the_least_floors_come_first(void **state) {
    const cnb_params params = params_from("floors=70,4");
    EXPECT_ERROR(cnb_params_check(&params, &error), CNB_BAD_INPUT, "the least comes first");
}

static void the_locale_changes_nothing(void **state) {
    if (!setlocale(LC_NUMERIC, "de_DE"))
        skip();
    assert_string_equal(localeconv()->decimal_point, ",");
    assert_string_equal(parsed("lot_width", "12.5"), "12.5");
    assert_true(params_from("fog=0.25").fog == 0.25);
    setlocale(LC_NUMERIC, "C");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(defaults_and_presets_parse),
        cmocka_unit_test(values_are_read_as_people_type_them),
        cmocka_unit_test(bad_values_are_refused_with_the_cause),
        cmocka_unit_test(any_value_survives_being_written_and_read),
        cmocka_unit_test(flags_override_the_scene_which_overrides_its_preset),
        cmocka_unit_test(an_inherited_cap_makes_way_for_heights_that_are_given),
        cmocka_unit_test(the_least_floors_come_first),
        cmocka_unit_test(the_locale_changes_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

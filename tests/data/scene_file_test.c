#include "support/support.h"

#include <conurb/scene_file.h>

#include <stdio.h>

#define PLAIN "preset: manhattan\nseed: 12\nsize: 2x3km\nmix: park=1,suburb=4\n"

static bool read_scene(const char *bytes, size_t size, cnb_params *params, cnb_error *error) {
    write_file("scene.yaml", bytes, size);
    cnb_settings settings = {0};
    const bool done = cnb_scene_read("scene.yaml", &settings, error);
    if (!done)
        cnb_drawings_free(&settings.values.drawings);
    *params = cnb_settings_resolve(&settings);
    return done;
}

static void expect_plain(const char *bytes, size_t size) {
    cnb_params params;
    EXPECT_OK(read_scene(bytes, size, &params, &error));
    assert_true(params.layout == CNB_LAYOUT_GRID && params.seed == 12);
    assert_true(params.size_m[0] == 2000 && params.size_m[1] == 3000);
    assert_true(params.mix[CNB_PARK] == 1 && params.mix[CNB_SUBURB] == 4 && params.mix[CNB_FINANCIAL] == 0);
}

static void a_scene_reads_the_same_however_it_was_saved(void **state) {
    static const char *const spellings[] = {
        PLAIN,
        "\xef\xbb\xbf" PLAIN,
        "---\n# a comment\n\n" PLAIN "...\n",
        "mix: park=1,suburb=4\r\nsize: 2x3km  # wide\r\nseed: '12'\r\npreset: manhattan",
        "Preset: MANHATTAN\nseed: 12.0\nsize: [2km, 3000]\nmix:\n  park: 1\n  suburb: 4\n",
        "{\"preset\": \" manhattan \",\n\t\"seed\": 12, \"size\": \"2x3km\", \"mix\": {\"park\": 1, \"suburb\": 4}}",
    };
    for (size_t i = 0; i < CNB_COUNT_OF(spellings); i++)
        expect_plain(spellings[i], strlen(spellings[i]));

    char wide[2 * sizeof PLAIN] = "\xff\xfe";
    for (size_t i = 0; PLAIN[i]; i++)
        wide[2 + 2 * i] = PLAIN[i];
    expect_plain(wide, sizeof wide);
}

static void a_scene_draws_on_the_land(void **state) {
    const char *text = "rivers:\n  - points: [[-1km, 400], [0, '100']]\n    width: 60m\ngenerated_rivers: 2\n"
                       "lakes: [{at: [300, 0], radius: 0.2km}]\nkeep_clear: [[[0, 0], [90, 0], [0, 90]]]\n";
    cnb_params params;
    EXPECT_OK(read_scene(text, strlen(text), &params, &error));
    REQUIRE(params.drawings.count == 3, "there are %zu drawings", params.drawings.count);
    const cnb_drawing *river = params.drawings.items, *lake = river + 1, *clearing = river + 2;
    assert_true(params.rivers == 2 && river->kind == CNB_DRAWN_RIVER && river->width_m == 60 && river->count == 2);
    assert_true(river->points_m[0][0] == -1000 && river->points_m[1][1] == 100);
    assert_true(lake->kind == CNB_DRAWN_LAKE && lake->points_m[0][0] == 500 &&
                lake->points_m[lake->count / 2][0] == 100);
    assert_true(clearing->kind == CNB_DRAWN_CLEARING && clearing->count == 3);
    cnb_drawings_free(&params.drawings);
}

static void faults_are_named_with_their_line(void **state) {
    static const char *const cases[][2] = {
        {"seed: 1\nlot_width: -3\n", "scene.yaml:2: \"lot_width\" is -3; it must be 6 to 50 m"},
        {"seed: 1\n\nsede: 2\n", "scene.yaml:3: unknown key \"sede\"; did you mean \"seed\"?"},
        {"seed: 1\nSeed: 2\n", "scene.yaml:2: \"Seed\" is set twice"},
        {"size: 2km\nbuildings: 5k\n", "scene.yaml:2: give either"},
        {"seed:\n", "scene.yaml:1: \"seed\" is empty"},
        {"seed: [1, 2]\n", "takes one value"},
        {"eye: [[1], 2, 3]\n", "not a list"},
        {"seed: &a 1\nbuildings: *a\n", "scene.yaml:2: aliases"},
        {"seed: 1\nsize: 2km: 3\n", "scene.yaml:2: this is not valid YAML"},
        {"{\"seed\": 1", "not valid YAML"},
        {"mix:\n\tpark: 1\n", "scene.yaml:2: YAML does not allow a tab"},
        {"- seed: 1\n", "lines like"},
        {"seed=1\n", "lines like"},
        {"seed: 1\n---\nseed: 2\n", "scene.yaml:3: a second document"},
        {"seed: \xe9\n", "not UTF-8"},
        {"seed: 1\nrivers: [{points: [[0, 0]]}]\n", "scene.yaml:2: "},
        {"rivers: [{points: [[0, 0], [9, 9, 9]]}]\n", "a point is two numbers"},
        {"rivers: [{points: [[0, 0], [90, 9]], widht: 9}]\n", "did you mean \"width\"?"},
        {"lakes:\n- {at: [0, 0], radius: 50}\n- {at: [0, 0]}\n", "scene.yaml:3: an area has either"},
        {"", "scene.yaml: the file is empty"},
    };
    cnb_params params;
    for (size_t i = 0; i < CNB_COUNT_OF(cases); i++)
        EXPECT_ERROR(read_scene(cases[i][0], strlen(cases[i][0]), &params, &error), CNB_BAD_INPUT, cases[i][1]);
    cnb_settings settings = {0};
    EXPECT_ERROR(cnb_scene_read("absent.yaml", &settings, &error), CNB_BAD_INPUT, "absent.yaml: cannot read");
    EXPECT_ERROR(cnb_scene_read(".", &settings, &error), CNB_BAD_INPUT, "directory");
}

static void a_scene_past_the_limit_is_refused(void **state) {
    const size_t size = CNB_SCENE_MAX_BYTES + 1;
    char *text = malloc(size);
    REQUIRE(text, "out of memory");
    cnb_params params;
    EXPECT_ERROR(read_scene(memset(text, '#', size), size, &params, &error), CNB_BAD_INPUT, "16 MiB at most");
    free(text);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        TEST_IN_FOLDER(a_scene_reads_the_same_however_it_was_saved),
        TEST_IN_FOLDER(a_scene_draws_on_the_land),
        TEST_IN_FOLDER(faults_are_named_with_their_line),
        TEST_IN_FOLDER(a_scene_past_the_limit_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

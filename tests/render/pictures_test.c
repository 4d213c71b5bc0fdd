/* Small renders against those in references/. docs/light.md says how to accept new ones. */
#include "render/stage.h"

#include <conurb/png_writer.h>

#include <math.h>
#include <png.h>

/* Drivers differ in single pixels, so pictures are compared by the mean colours of tiles, in levels out of 255. */
enum { TILE = 10, TILES = PIXELS / (TILE * TILE) };
#define MOST_MEAN_ERROR 1.3
#define MOST_TILE_ERROR 16.0

typedef struct {
    const char *name, *scene;
} subject;

enum { OBLIQUE, STREET, NIGHT, SUBJECTS };
static const subject subjects[SUBJECTS] = {
    [OBLIQUE] = {"oblique", "buildings=3k camera=flyby"},
    [STREET] = {"street", "buildings=3k preset=old-town camera=street time=13:00"},
    [NIGHT] = {"night", "buildings=1k preset=cityscape camera=skyline"}};

static void reference_path(const subject *of, char path[4096]) {
    snprintf(path, 4096, "%s/tests/render/references/%s.png", CNB_SOURCE_DIR, of->name);
}

static void read_reference(const subject *of, shot *reference) {
    char path[4096];
    reference_path(of, path);
    png_image image = {.version = PNG_IMAGE_VERSION};
    REQUIRE(png_image_begin_read_from_file(&image, path), "%s: %s", path, image.message);
    REQUIRE(image.width == WIDTH && image.height == HEIGHT, "%s is not %dx%d", path, WIDTH, HEIGHT);
    image.format = PNG_FORMAT_RGBA;
    REQUIRE(png_image_finish_read(&image, NULL, reference->pixels, 0, NULL), "%s: %s", path, image.message);
}

static void save(const shot *taken, const char *path) {
    EXPECT_OK(cnb_png_save(&(cnb_image){WIDTH, HEIGHT, 4, taken->pixels[0]}, path, &error));
}

static void photograph(void **state, const subject *of, const char *change, shot *taken) {
    char words[256];
    snprintf(words, sizeof words, "%s resolution=%dx%d %s", of->scene, WIDTH, HEIGHT, change);
    stage *set = with_city(state, city_of(of->scene));
    set->params = params_from(words);
    take(set, "frustum", cnb_camera_for(set->city, &set->params, 0), taken);
}

static bool matches_reference(const subject *of, const shot *taken) {
    static shot reference;
    read_reference(of, &reference);
    double errors[TILES][3] = {0}, mean = 0, worst = 0;
    for (size_t i = 0; i < PIXELS; i++)
        for (int channel = 0; channel < 3; channel++)
            errors[i / WIDTH / TILE * (WIDTH / TILE) + i % WIDTH / TILE][channel] +=
                (double)(taken->pixels[i][channel] - reference.pixels[i][channel]) / (TILE * TILE);
    for (size_t tile = 0; tile < TILES; tile++) {
        const double error = fmax(fabs(errors[tile][0]), fmax(fabs(errors[tile][1]), fabs(errors[tile][2])));
        mean += error / TILES;
        worst = fmax(worst, error);
    }
    print_message("%s: tiles differ by %.2f on average, and by %.1f at most\n", of->name, mean, worst);
    return mean <= MOST_MEAN_ERROR && worst <= MOST_TILE_ERROR;
}

static void pictures_match_their_references(void **state) {
    static shot taken;
    for (const subject *of = subjects; of < subjects + SUBJECTS; of++) {
        char path[4096];
        photograph(state, of, "", &taken);
        if (getenv("CONURB_ACCEPT_PICTURES")) {
            reference_path(of, path);
            save(&taken, path);
        }
        if (!matches_reference(of, &taken)) {
            snprintf(path, sizeof path, "%s.png", of->name);
            save(&taken, path);
            fail_msg("%s, in the test's folder, is not like its reference; if it is right, see docs/light.md", path);
        }
    }
}

/* All but the first have pipelines of their own to compile, so most wait for CONURB_TEST_EFFORT. */
static void a_picture_without_a_feature_does_not_match(void **state) {
    static const struct {
        int subject;
        const char *change;
    } changes[] = {{NIGHT, "bloom=off"},    {OBLIQUE, "ambient_occlusion=off"}, {OBLIQUE, "shadows=off"},
                   {STREET, "shadows=off"}, {STREET, "ambient_occlusion=off"},  {STREET, "facade=flat"}};
    static shot taken;
    for (size_t i = 0; i < CNB_COUNT_OF(changes) && i < (size_t)case_count(2); i++) {
        const subject *of = &subjects[changes[i].subject];
        photograph(state, of, changes[i].change, &taken);
        REQUIRE(!matches_reference(of, &taken), "%s matches even with %s", of->name, changes[i].change);
    }
}

/* Culling must lose no part of any shape, so this has them all. */
static void every_path_draws_the_same_night(void **state) {
    static shot culled, whole;
    photograph(state, &subjects[STREET], "time=23:00", &culled);
    const stage *set = *state;
    for (size_t path = 0; path < cnb_render_path_names().count; path++) {
        take(set, cnb_name_at(cnb_render_path_names(), path), named_camera(set, CNB_CAMERA_STREET, 0), &whole);
        assert_in_range(count_differing(&culled, &whole, 2), 0, PIXELS / 2000);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(pictures_match_their_references),
        cmocka_unit_test(every_path_draws_the_same_night),
        cmocka_unit_test(a_picture_without_a_feature_does_not_match),
        cmocka_unit_test(everything_is_released),
    };
    return cmocka_run_group_tests(tests, set_stage, NULL);
}

/* Pictures of the sky over an empty sea at New York. Those by day come first, so that shaders are compiled only twice.
 */
#include "render/stage.h"

#include <math.h>

#define DEGREES (M_PI / 180)
#define OPEN_SEA "buildings=0 size=3km land_cells=32 relief=0 hills=0 rivers=0 sea_level=60 origin=40.7128,-74.006"
#define WINTER_NIGHT "time=2025-01-15T03:00Z "

typedef struct {
    double x, y;
} spot;

static void way_to(cnb_sky_place place, double way[3]) {
    way[0] = cos(place.altitude_deg * DEGREES) * sin(place.azimuth_deg * DEGREES);
    way[1] = cos(place.altitude_deg * DEGREES) * cos(place.azimuth_deg * DEGREES);
    way[2] = sin(place.altitude_deg * DEGREES);
}

static cnb_camera facing(cnb_sky_place place, double fov_deg) {
    cnb_camera camera = {.eye_m = {0, 0, 150}, .vertical_fov = fov_deg * DEGREES};
    way_to(place, camera.look_m);
    camera.look_m[2] += camera.eye_m[2];
    return camera;
}

static void shoot(void **state, const char *words, cnb_sky_place aim, double fov_deg, shot *taken) {
    stage *set = *state;
    if (!set->city)
        with_city(state, city_of(OPEN_SEA));
    const cnb_params look = params_from(words);
    set->params.time = look.time;
    set->params.fog = look.fog;
    set->params.stars = look.stars;
    take(set, "frustum", facing(aim, fov_deg), taken);
}

static double share_along(cnb_sky_place place, cnb_sky_place axis) {
    double a[3], b[3];
    way_to(place, a);
    way_to(axis, b);
    return a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
}

/* Where a pinhole camera shows a place. */
static spot projected(cnb_sky_place place, cnb_sky_place aim, double fov_deg) {
    const double scale = 0.5 * HEIGHT / tan(0.5 * fov_deg * DEGREES) / share_along(place, aim);
    return (spot){0.5 * WIDTH + scale * share_along(place, (cnb_sky_place){0, aim.azimuth_deg + 90}),
                  0.5 * HEIGHT - scale * share_along(place, (cnb_sky_place){aim.altitude_deg + 90, aim.azimuth_deg})};
}

static int brightness(const shot *taken, int x, int y) {
    const uint8_t *pixel = taken->pixels[y * WIDTH + x];
    return pixel[0] + pixel[1] + pixel[2];
}

/* The middle of the pixels that are nearly the brightest, and their number. */
static int find_brightest(const shot *taken, double nearly, spot *middle) {
    int most = 0, count = 0;
    for (int i = 0; i < PIXELS; i++)
        most = (int)fmax(most, brightness(taken, i % WIDTH, i / WIDTH));
    spot sum = {0, 0};
    for (int y = 0; y < HEIGHT; y++) {
        for (int x = 0; x < WIDTH; x++) {
            if (brightness(taken, x, y) >= nearly * most) {
                sum = (spot){sum.x + x + 0.5, sum.y + y + 0.5};
                count++;
            }
        }
    }
    *middle = (spot){sum.x / count, sum.y / count};
    return count;
}

static double mean_of(const shot *taken, int left, int top, int right, int bottom, int channel) {
    double sum = 0;
    for (int y = top; y < bottom; y++)
        for (int x = left; x < right; x++)
            sum += taken->pixels[y * WIDTH + x][channel];
    return sum / ((right - left) * (bottom - top));
}

/* A pixel is 0.044 degrees. The place is astropy's. */
static void expect_brightest_at(void **state, const char *words, cnb_sky_place place, shot *taken, spot *found) {
    const cnb_sky_place aim = {place.altitude_deg - 2, place.azimuth_deg + 5};
    const spot expected = projected(place, aim, 8);
    shoot(state, words, aim, 8, taken);
    find_brightest(taken, 0.99, found);
    REQUIRE(hypot(found->x - expected.x, found->y - expected.y) < 1, "it is at %.1f,%.1f and not %.1f,%.1f", found->x,
            found->y, expected.x, expected.y);
}

static void the_sun_is_on_the_right_pixel(void **state) {
    static shot taken;
    spot found;
    expect_brightest_at(state, "time=2025-06-21T17:00Z", (cnb_sky_place){72.718, 181.601}, &taken, &found);
}

static void expect_no_seam(void **state, const char *words) {
    static shot taken;
    for (int azimuth = 0; azimuth < 360; azimuth += 90) {
        shoot(state, words, (cnb_sky_place){0, azimuth}, 10, &taken);
        for (int x = 0; x < WIDTH; x += 16)
            for (int y = HEIGHT / 2 - 4; y < HEIGHT / 2 + 3; y++)
                assert_in_range(abs(brightness(&taken, x, y) - brightness(&taken, x, y + 1)), 0, 9);
    }
}

static void by_day_the_sky_is_blue_and_fog_hides_the_sea(void **state) {
    static shot clear, foggy;
    shoot(state, "fog=0", (cnb_sky_place){0, 60}, 60, &clear);
    shoot(state, "fog=1", (cnb_sky_place){0, 60}, 60, &foggy);
    assert_true(mean_of(&clear, 0, 0, WIDTH, 10, 2) > mean_of(&clear, 0, 0, WIDTH, 10, 0) + 40);
    assert_true(mean_of(&foggy, 0, 100, WIDTH, 110, 0) > mean_of(&clear, 0, 100, WIDTH, 110, 0) + 40);
    expect_no_seam(state, "fog=0.4");
}

static void the_sea_mirrors_more_at_a_low_angle_and_glitters_under_the_sun(void **state) {
    static shot away, towards;
    shoot(state, "fog=0 time=16:30", (cnb_sky_place){-30, 80}, 58, &away);
    assert_true(mean_of(&away, 0, 0, WIDTH, 10, 1) > 1.5 * mean_of(&away, 0, 170, WIDTH, HEIGHT, 1));
    const stage *set = *state;
    const cnb_sky_place sun = cnb_sky_place_of(cnb_sky_for(set->city, &set->params, 0).heavens.sun.way);
    shoot(state, "fog=0 time=16:30", (cnb_sky_place){-sun.altitude_deg, sun.azimuth_deg}, 30, &towards);
    assert_true(mean_of(&towards, 150, 70, 170, 110, 0) > mean_of(&towards, 0, 70, 20, 110, 0) + 60);
}

static void dusk_is_red_in_the_west_and_dawn_in_the_east(void **state) {
    static const char *const times[] = {"time=05:25", "time=18:35"};
    static shot east, west;
    for (int is_dusk = 0; is_dusk < 2; is_dusk++) {
        shoot(state, times[is_dusk], (cnb_sky_place){2, 80}, 3, &east);
        shoot(state, times[is_dusk], (cnb_sky_place){2, 280}, 3, &west);
        const shot *bright = is_dusk ? &west : &east, *dark = is_dusk ? &east : &west;
        assert_true(mean_of(bright, 0, 0, WIDTH, HEIGHT, 0) > mean_of(bright, 0, 0, WIDTH, HEIGHT, 2) + 50);
        assert_true(mean_of(dark, 0, 0, WIDTH, HEIGHT, 0) < mean_of(dark, 0, 0, WIDTH, HEIGHT, 2));
    }
    expect_no_seam(state, "fog=0.4 time=18:35");
}

static void betelgeuse_is_on_the_right_pixel_and_orange(void **state) {
    static shot taken;
    spot found;
    expect_brightest_at(state, WINTER_NIGHT, (cnb_sky_place){56.567, 174.015}, &taken, &found);
    const uint8_t *pixel = taken.pixels[(int)found.y * WIDTH + (int)found.x];
    assert_true(pixel[0] > 200 && pixel[0] > pixel[2] + 30);
}

static void stars_are_real_or_random_or_none(void **state) {
    static shot real, random, none;
    const cnb_sky_place north = {50, 0};
    shoot(state, WINTER_NIGHT "stars=real", north, 60, &real);
    shoot(state, WINTER_NIGHT "stars=random", north, 60, &random);
    shoot(state, WINTER_NIGHT "stars=none", north, 60, &none);
    assert_in_range(count_differing(&real, &none, 10), 300, PIXELS / 10);
    assert_in_range(count_differing(&random, &none, 10), 300, PIXELS / 10);
    assert_true(count_differing(&real, &random, 10) > 600);
    assert_true(real.stats.passes[CNB_PASS_SKY].triangles > 2 * UINT64_C(9000));
    assert_int_equal(none.stats.passes[CNB_PASS_SKY].triangles, 1);
}

static void the_moon_has_its_size_and_its_lit_side_faces_the_sun(void **state) {
    static const char *const times[] = {WINTER_NIGHT "stars=none", "time=2025-01-06T22:45Z stars=none"};
    static shot taken;
    stage *set = *state;
    for (size_t i = 0; i < CNB_COUNT_OF(times); i++) {
        const cnb_params params = params_from(times[i]);
        const cnb_heavens heavens = cnb_sky_for(set->city, &params, 0).heavens;
        shoot(state, times[i], cnb_sky_place_of(heavens.moon.way), 1, &taken);
        spot lit;
        const double disc = M_PI * pow(heavens.moon.radius / DEGREES * HEIGHT, 2);
        assert_float_equal((find_brightest(&taken, 0.75, &lit) / disc), (i == 0 ? 0.99 : 0.5), 0.07);
        assert_true(i == 0 ? fabs(lit.x - 0.5 * WIDTH) < 3 : lit.x > 0.5 * WIDTH + 12);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sun_is_on_the_right_pixel),
        cmocka_unit_test(by_day_the_sky_is_blue_and_fog_hides_the_sea),
        cmocka_unit_test(the_sea_mirrors_more_at_a_low_angle_and_glitters_under_the_sun),
        cmocka_unit_test(dusk_is_red_in_the_west_and_dawn_in_the_east),
        cmocka_unit_test(betelgeuse_is_on_the_right_pixel_and_orange),
        cmocka_unit_test(stars_are_real_or_random_or_none),
        cmocka_unit_test(the_moon_has_its_size_and_its_lit_side_faces_the_sun),
        cmocka_unit_test(everything_is_released),
    };
    return cmocka_run_group_tests(tests, set_stage, NULL);
}

/* Where things are in the sky, and the light that they give. Nothing here is drawn. */
#include "support/support.h"

#include "sky/light.h"

#include <math.h>
#include <stdio.h>

#define DEGREES (M_PI / 180)

typedef struct {
    double latitude_deg, longitude_deg;
    char utc[32], body[32];
    cnb_sky_place place;
} sighting;

static cnb_moment moment_of(const char *text) {
    cnb_params params = cnb_params_default();
    EXPECT_OK(cnb_param_parse(cnb_param_find("time"), text, &params, &error));
    return params.time;
}

static double degrees_apart(cnb_sky_place a, cnb_sky_place b) {
    const double high = a.altitude_deg * DEGREES, low = b.altitude_deg * DEGREES;
    const double cosine = sin(high) * sin(low) + cos(high) * cos(low) * cos((a.azimuth_deg - b.azimuth_deg) * DEGREES);
    return acos(fmin(cosine, 1)) / DEGREES;
}

/* The catalogue has no names, so this takes its brightest star within a degree of a rough place. */
static cnb_star star_named(const char *name) {
    static const struct {
        const char *name;
        cnb_sky_place rough; /* declination and right ascension */
    } stars[] = {{"Sirius", {-17, 101}}, {"Betelgeuse", {7, 89}}, {"Polaris", {89, 38}}};
    int index;
    EXPECT_OK(cnb_names_choose((cnb_names)CNB_NAMES_OF(stars, CNB_COUNT_OF(stars)), "star", name, &index, &error));
    for (size_t rank = 0;; rank++) {
        REQUIRE(rank < 100, "%s is not among the brightest stars", name);
        const cnb_star star = cnb_real_star(rank);
        const cnb_sky_place place = {star.declination / DEGREES, star.right_ascension / DEGREES};
        if (degrees_apart(place, stars[index].rough) < 1)
            return star;
    }
}

static double error_deg(const sighting *seen) {
    const cnb_heavens heavens = cnb_heavens_at(moment_of(seen->utc), 0, seen->latitude_deg, seen->longitude_deg);
    cnb_orb body = heavens.sun;
    if (strcmp(seen->body, "Moon") == 0)
        body = heavens.moon;
    else if (strcmp(seen->body, "Sun") != 0)
        cnb_star_way(&heavens, star_named(seen->body), body.way);
    const double error = degrees_apart(cnb_sky_place_of(body.way), seen->place);
    REQUIRE(error < 0.1, "%s at %s is %.3f degrees off", seen->body, seen->utc, error);
    return error;
}

/* The figures are astropy's. */
static void things_are_where_astronomers_put_them(void **state) {
    static const sighting sightings[] = {
        {40.7128, -74.006, "2000-01-01T05:00Z", "Polaris", {41.043, 359.134}},
        {40.7128, -74.006, "2025-01-15T03:00Z", "Betelgeuse", {56.567, 174.015}},
        {40.7128, -74.006, "2025-01-15T03:00Z", "Moon", {44.996, 100.872}},
        {40.7128, -74.006, "2025-06-21T17:00Z", "Sun", {72.718, 181.601}},
        {-33.8688, 151.2093, "2025-01-15T12:00Z", "Sirius", {68.117, 42.253}},
    };
    for (size_t i = 0; i < CNB_COUNT_OF(sightings); i++)
        assert_true(error_deg(&sightings[i]) < 0.02);
}

/* Rows begin: site, latitude, longitude, UTC, body, altitude, azimuth. */
static void so_is_every_row_of_the_reference_file(void **state) {
    const char *path = getenv("CONURB_SKY_POSITIONS");
    FILE *file = fopen(path ? path : CNB_SOURCE_DIR "/../shared/reference/sky_positions.csv", "r");
    if (!file) {
        skip();
        return;
    }
    char line[256];
    int rows = -1;
    double worst_deg = 0;
    while (fgets(line, sizeof line, file)) {
        char *rest = line, *fields[7];
        for (size_t i = 0; i < CNB_COUNT_OF(fields); i++)
            REQUIRE((fields[i] = strsep(&rest, ",")), "a row is short");
        sighting seen = {strtod(fields[1], NULL), strtod(fields[2], NULL),
                         .place = {strtod(fields[5], NULL), strtod(fields[6], NULL)}};
        snprintf(seen.utc, sizeof seen.utc, "%s", fields[3]);
        snprintf(seen.body, sizeof seen.body, "%s", fields[4]);
        if (++rows > 0)
            worst_deg = fmax(worst_deg, error_deg(&seen));
    }
    fclose(file);
    assert_true(rows > 0);
    print_message("%d rows, the worst %.4f degrees off\n", rows, worst_deg);
}

static void the_sun_is_on_the_meridian_at_solar_noon_anywhere_on_any_day(void **state) {
    test_random random = {0};
    for (int i = 0; i < case_count(100); i++) {
        const cnb_moment noon = {CNB_BY_THE_SUN, (int32_t)random_between(&random, -62000, 84000), 12 * 3600000};
        const double latitude = random_between(&random, -66, 66), longitude = random_between(&random, -180, 180);
        const cnb_heavens heavens = cnb_heavens_at(noon, 0, latitude, longitude);
        assert_true(fabs(heavens.sun.way[0]) < 0.01 * DEGREES && heavens.sun.way[2] > 0);
        assert_true(fabs(heavens.days - (noon.day + 0.5 - longitude / 360)) < 17.0 / 1440);
    }
}

static void the_moon_covers_the_sun_in_an_eclipse_and_is_full_two_weeks_on(void **state) {
    const cnb_moment totality_in_dallas = moment_of("2024-04-08T18:42:40Z");
    const cnb_heavens eclipse = cnb_heavens_at(totality_in_dallas, 0, 32.78, -96.80);
    const double apart_deg = degrees_apart(cnb_sky_place_of(eclipse.sun.way), cnb_sky_place_of(eclipse.moon.way));
    assert_float_equal((eclipse.sun.radius / DEGREES), 0.266, 0.002);
    assert_float_equal((eclipse.moon.radius / eclipse.sun.radius), 1.056, 0.005);
    assert_true(apart_deg < 0.02 && cnb_moon_lit_share(&eclipse) < 0.001);
    const cnb_heavens later = cnb_heavens_at(totality_in_dallas, 15.2 * 86400, 32.78, -96.80);
    assert_true(cnb_moon_lit_share(&later) > 0.99);
}

static void the_sky_is_the_citys_own_and_runs_on_by_the_time_step(void **state) {
    cnb_city *city = city_of("preset=manhattan buildings=100 origin=40.7128,-74.006");
    const cnb_params params = params_from("time=2025-06-21T16:00Z time_step=90");
    const cnb_sky sky = cnb_sky_for(city, &params, 40);
    assert_true(degrees_apart(cnb_sky_place_of(sky.heavens.sun.way), (cnb_sky_place){72.718, 181.601}) < 0.02);
    cnb_city_free(city);
}

static cnb_sky_data light_at(const char *time, double later_s, double latitude_deg, double fog) {
    const cnb_sky sky = {cnb_heavens_at(moment_of(time), later_s, latitude_deg, 0), fog, .city.radius_m = 2000};
    return cnb_sky_light(&sky, &(cnb_camera){.eye_m = {500, 0, 100}});
}

static void the_usual_afternoon_has_a_warm_sun_in_the_south_west_and_blue_shade(void **state) {
    const char *time = cnb_param_find("time")->default_text;
    const cnb_sky_place sun = cnb_sky_place_of(cnb_heavens_at(moment_of(time), 0, 45, 0).sun.way);
    assert_true(sun.altitude_deg > 30 && sun.altitude_deg < 35 && sun.azimuth_deg > 225 && sun.azimuth_deg < 250);
    const cnb_sky_data day = light_at(time, 0, 45, 0.2);
    assert_true(day.night == 0 && day.sunlight[0] > day.sunlight[2] && day.from_above[2] > 1.5f * day.from_above[0]);
    assert_true(day.sunlight[1] * day.to_sun[2] > 2.5f * day.from_above[1]);
}

static float shade_seen_from(const cnb_sky *sky, double east_m, double up_m) {
    const cnb_camera camera = {.eye_m = {east_m, 0, 0.001 * sky->tables->land.z_mm[0] + up_m}};
    return cnb_sky_light(sky, &camera).from_above[1];
}

static void shade_is_lighter_to_an_eye_in_the_street(void **state) {
    cnb_city *city = city_of("preset=manhattan buildings=1k");
    const cnb_params params = cnb_params_default();
    const cnb_sky sky = cnb_sky_for(city, &params, 0);
    assert_true(shade_seen_from(&sky, 0, 2) > 1.5f * shade_seen_from(&sky, 0, 200));
    assert_true(shade_seen_from(&sky, 9000, 2) == shade_seen_from(&sky, 0, 200));
    cnb_city_free(city);
}

static void the_moon_casts_the_nights_shadows_while_it_is_up(void **state) {
    const cnb_sky_data full = light_at("2022-04-16T23:00", 0, 45, 0.2), crescent = light_at("21:30", 0, 45, 0.2);
    const cnb_sky_data set = light_at("03:00", 0, 45, 0.2);
    assert_true(full.night == 1 && crescent.night == 1 && set.night == 1);
    for (int axis = 0; axis < 3; axis++)
        assert_float_equal(full.to_sun[axis], full.moon[axis], 1e-5);
    assert_true(full.sunlight[2] > crescent.sunlight[2] && crescent.sunlight[2] > 0 && set.sunlight[2] == 0);
    assert_true(full.faintest_star < set.faintest_star);
}

static void expect_little_change(const float before[3], const float after[3], float most) {
    for (int channel = 0; channel < 3; channel++)
        assert_true(after[channel] >= 0 && fabsf(after[channel] - before[channel]) < most);
}

/* The change from Sun to Moon as the caster of shadows is among the jumps that must not show. */
static void light_never_jumps_from_one_moment_to_the_next(void **state) {
    test_random random = {0};
    for (int i = 0; i < case_count(3); i++) {
        const double latitude = i ? random_between(&random, -90, 90) : 0, fog = random_between(&random, 0, 1);
        const double start_s = 86400.0 * (int)random_between(&random, 0, 365);
        cnb_sky_data before = light_at("16:30", start_s, latitude, fog);
        for (int step = 1; step < 1400; step++) {
            const cnb_sky_data after = light_at("16:30", start_s + 10 * step, latitude, fog);
            expect_little_change(before.sunlight, after.sunlight, 0.1f);
            expect_little_change(before.horizon_towards, after.horizon_towards, 0.02f);
            expect_little_change(before.from_above, after.from_above, 0.005f);
            assert_true(fabsf(after.night - before.night) < 0.01f && after.to_sun[2] > 0);
            assert_true(fabsf(after.to_sun[0] - before.to_sun[0]) < 0.01f || after.sunlight[0] < 0.01f);
            before = after;
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(things_are_where_astronomers_put_them),
        cmocka_unit_test(so_is_every_row_of_the_reference_file),
        cmocka_unit_test(the_sun_is_on_the_meridian_at_solar_noon_anywhere_on_any_day),
        cmocka_unit_test(the_moon_covers_the_sun_in_an_eclipse_and_is_full_two_weeks_on),
        cmocka_unit_test(the_sky_is_the_citys_own_and_runs_on_by_the_time_step),
        cmocka_unit_test(the_usual_afternoon_has_a_warm_sun_in_the_south_west_and_blue_shade),
        cmocka_unit_test(shade_is_lighter_to_an_eye_in_the_street),
        cmocka_unit_test(the_moon_casts_the_nights_shadows_while_it_is_up),
        cmocka_unit_test(light_never_jumps_from_one_moment_to_the_next),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

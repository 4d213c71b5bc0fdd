#include "support/support.h"

#include <conurb/stars.h>

#include <math.h>

static void the_catalogue_runs_from_sirius_to_the_faintest_that_an_eye_sees(void **state) {
    assert_true(cnb_star_count() > 9000);
    const cnb_star sirius = cnb_real_star(0);
    assert_float_equal((sirius.right_ascension * 180 / M_PI), 101.287, 0.005);
    assert_float_equal((sirius.declination * 180 / M_PI), -16.716, 0.005);
    assert_float_equal(sirius.magnitude, -1.44, 0.03);
    assert_float_equal(sirius.colour_index, 0, 0.03);
    for (size_t rank = 1; rank < cnb_star_count(); rank++) {
        const cnb_star star = cnb_real_star(rank);
        assert_true(star.magnitude >= cnb_real_star(rank - 1).magnitude && star.magnitude < 6.6);
        assert_true(star.colour_index > -0.5 && star.colour_index < 4);
    }
}

static void random_stars_cover_the_sky_evenly_and_follow_the_seed(void **state) {
    enum { BANDS = 4, SECTORS = 4 };
    const size_t mean = cnb_star_count() / BANDS / SECTORS;
    for (uint64_t seed = 0; seed < (uint64_t)case_count(5); seed++) {
        size_t counts[BANDS * SECTORS] = {0}, in_common = 0;
        for (size_t rank = 0; rank < cnb_star_count(); rank++) {
            const cnb_star star = cnb_random_star(seed, rank);
            const int band = (int)(BANDS * (1 + sin(star.declination)) / 2);
            counts[band * SECTORS + (int)(SECTORS * star.right_ascension / (2 * M_PI))]++;
            in_common += fabs(star.declination - cnb_random_star(seed + 1, rank).declination) < 0.001;
        }
        for (size_t cell = 0; cell < CNB_COUNT_OF(counts); cell++)
            assert_in_range(counts[cell], mean * 3 / 4, mean * 5 / 4);
        assert_true(in_common < 30);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_catalogue_runs_from_sirius_to_the_faintest_that_an_eye_sees),
        cmocka_unit_test(random_stars_cover_the_sky_evenly_and_follow_the_seed),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The facade function, run as C. */
#include "support/support.h"

#include <conurb/facade.h>
#include <conurb/skin_code.h>

static const cnb_wall tall_wall = {
    .length_m = 48, .height_m = 120.8f, .storey_m = 3, .floors = 40, .bay_m = 2.4f, .seed = 7};

static cnb_surface look_at(cnb_skin_id id, cnb_wall wall, cnb_spot spot) {
    const cnb_skin_code code = cnb_code_skin(&cnb_skins[id]);
    const cnb_cladding skin = {code.walls[0], code.kinds, code.sizes, code.glass, code.trim};
    return cnb_facade(cnb_walling(skin.wall, wall.seed, spot), skin, wall, spot);
}

typedef struct {
    double brightness, glazed, glow, spread; /* the last is the brightness's range */
} summary;

static summary survey_wall(cnb_skin_id id, cnb_wall wall, float blur_m, int samples) {
    test_random random = {wall.seed};
    summary sum = {0};
    double least = INFINITY, most = 0;
    for (int i = 0; i < samples; i++) {
        const cnb_spot spot = {(float)random_between(&random, 0, 48), (float)random_between(&random, 21, 99), blur_m,
                               blur_m, .night = 1};
        const cnb_surface surface = look_at(id, wall, spot);
        const double brightness = cnb_lerp(surface.colour.g, surface.glass.g, surface.glazed);
        REQUIRE(brightness >= 0 && brightness < 1.3 && surface.glow.g >= 0 && surface.glow.g < 4, "%s is out of range",
                cnb_skins[id].name);
        sum = (summary){sum.brightness + brightness / samples, sum.glazed + (double)surface.glazed / samples,
                        sum.glow + (double)surface.glow.g / samples};
        least = fmin(least, brightness);
        most = fmax(most, brightness);
    }
    sum.spread = most - least;
    return sum;
}

static void from_afar_a_wall_is_its_mean_colour(void **state) {
    for (cnb_skin_id id = CNB_SKIN_BLUE_GLASS; id <= CNB_SKIN_WORKS; id++) {
        const summary near = survey_wall(id, tall_wall, 0.01f, 20000), far = survey_wall(id, tall_wall, 40, 300);
        REQUIRE(fabs(far.brightness - near.brightness) < 0.03 && fabs(far.glazed - near.glazed) < 0.05 &&
                    far.spread < 0.1 * near.spread,
                "%s: brightness %.3f and %.3f, glazed %.3f and %.3f, spread %.3f and %.3f", cnb_skins[id].name,
                near.brightness, far.brightness, near.glazed, far.glazed, near.spread, far.spread);
    }
}

static void and_by_night_its_mean_light(void **state) {
    const cnb_skin_id ids[] = {CNB_SKIN_BLUE_GLASS, CNB_SKIN_RED_BRICK};
    for (size_t i = 0; i < CNB_COUNT_OF(ids); i++) {
        double glow[3] = {0};
        for (cnb_wall wall = tall_wall; wall.seed < 60; wall.seed++)
            for (int range = 0; range < 3; range++)
                glow[range] += survey_wall(ids[i], wall, (const float[]){0.01f, 4, 60}[range], 600).glow;
        REQUIRE(glow[0] > 0 && fabs(glow[1] / glow[0] - 1) < 0.25 && fabs(glow[2] / glow[0] - 1) < 0.25, "%g, %g, %g",
                glow[0], glow[1], glow[2]);
    }
}

/* Of pairs of windows side by side, the share with both lit, over what chance alone would give. */
static double clumping(cnb_skin_id id, double *warmest, double *coolest) {
    double lit = 0, pairs = 0, windows = 0;
    for (cnb_wall wall = tall_wall; wall.seed < 60; wall.seed++) {
        bool was_lit = false;
        for (int cell = 0; cell < 20 * 40; cell++, windows++) {
            const int storey = cell / 20;
            const cnb_spot spot = {2.4f * (float)(cell % 20) + 1, 3 * (float)storey + 1.3f, 0.01f, 0.01f, .night = 1};
            const cnb_rgb glow = look_at(id, wall, spot).glow;
            lit += glow.g > 0;
            pairs += was_lit && glow.g > 0;
            was_lit = glow.g > 0;
            *warmest = fmin(*warmest, was_lit ? glow.b / glow.r : 1);
            *coolest = fmax(*coolest, was_lit ? glow.b / glow.r : 0);
        }
    }
    assert_true(lit > 0.1 * windows && lit < 0.5 * windows);
    return pairs * windows / (lit * lit);
}

static void offices_are_lit_in_runs_and_homes_by_the_room(void **state) {
    double warmest = 1, coolest = 0;
    const double offices = clumping(CNB_SKIN_CONCRETE_GRID, &warmest, &coolest),
                 homes = clumping(CNB_SKIN_RED_BRICK, &warmest, &coolest);
    REQUIRE(offices > 2.2 && homes < 1.5, "offices %g, homes %g", offices, homes);
    assert_true(warmest < 0.3 && coolest > 1.2);
    assert_true(look_at(CNB_SKIN_SHOPS, tall_wall, (cnb_spot){2, 1.3f, 0.01f, 0.01f}).glow.g == 0);
}

static double glazed_width_m(cnb_skin_id id, cnb_wall wall, float z_m, float sight_x) {
    double width_m = 0;
    for (int step = 0; step < 4800; step++)
        width_m += 0.01 * look_at(id, wall, (cnb_spot){0.01f * (float)step, z_m, 0.01f, 0.01f, sight_x}).glazed;
    return width_m;
}

static void a_recess_hides_glass_from_the_side(void **state) {
    const double square_m = glazed_width_m(CNB_SKIN_CONCRETE_GRID, tall_wall, 31.5f, 0);
    const double aslant_m = glazed_width_m(CNB_SKIN_CONCRETE_GRID, tall_wall, 31.5f, 3);
    REQUIRE(fabs(square_m - aslant_m - 20 * (3 * 0.24 - 0.06)) < 0.5, "%g m and %g m", square_m, aslant_m);
}

static void a_front_has_one_door_and_a_party_wall_nothing(void **state) {
    cnb_wall front = tall_wall, party = tall_wall;
    front.has_door = party.is_blank = true;
    const double plain_m = glazed_width_m(CNB_SKIN_FRONT_DOOR, tall_wall, 1.3f, 0);
    assert_true(fabs(glazed_width_m(CNB_SKIN_FRONT_DOOR, front, 1.3f, 0) / plain_m - 19.0 / 20) < 0.005);
    assert_true(glazed_width_m(CNB_SKIN_FRONT_DOOR, party, 1.3f, 0) == 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(from_afar_a_wall_is_its_mean_colour),
        cmocka_unit_test(and_by_night_its_mean_light),
        cmocka_unit_test(offices_are_lit_in_runs_and_homes_by_the_room),
        cmocka_unit_test(a_recess_hides_glass_from_the_side),
        cmocka_unit_test(a_front_has_one_door_and_a_party_wall_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

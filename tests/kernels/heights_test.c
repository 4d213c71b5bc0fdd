/* What generation decides for each building, seen in whole cities. */
#include "support/geometry.h"
#include "support/trials.h"

#include <conurb/land.h>

#include <math.h>
#include <stdio.h>

#define FOR_EACH_BUILDING(city, rows, row)                                                                             \
    for (size_t district = 0; district < (city)->tables.districts.count; district++)                                   \
        for (cnb_tables rows = cnb_district_rows(&(city)->tables, district); rows.buildings.count;                     \
             rows.buildings.count = 0)                                                                                 \
            for (size_t row = 0; (row) < rows.buildings.count; (row)++)

/* Every building draws from the same span, and nothing else sets its floors. */
#define LEVEL_TOWERS "preset=cityscape buildings=20k skyline=none height_coefficient=1 block_width=90 lot_width=18 "

static void forms_get_their_shares(void **state) {
    static const char *const cities[] = {"preset=cityscape", "buildings=1M", "preset=manhattan buildings=300k",
                                         "preset=cityscape tower_forms=cylinder=1,combo=3"};
    for (size_t i = 0; i < CNB_COUNT_OF(cities); i++) {
        cnb_city *city = city_of(cities[i]);
        double towers = 0, counts[CNB_FORM_COUNT] = {0}, weight = 0;
        FOR_EACH_BUILDING(city, rows, row) {
            const cnb_form form = rows.buildings.form[row];
            assert_int_equal(form, cnb_styles[rows.buildings.style[row]].form);
            assert_int_equal(form < (int)CNB_TOWER_FORMS, rows.buildings.floors[row] >= city->params.tower_floors);
            counts[form]++;
            towers += form < (int)CNB_TOWER_FORMS;
        }
        for (int form = 0; form < CNB_TOWER_FORMS; form++)
            weight += city->params.tower_forms[form];
        for (int form = 0; form < CNB_TOWER_FORMS; form++)
            EXPECT_NEAR(counts[form] / towers, city->params.tower_forms[form] / weight, 0.02);
        const double share = towers / (double)cnb_city_rows(city, CNB_BUILDINGS);
        assert_true(city->params.preset == CNB_CITYSCAPE ? share == 1 : share > 0.002 && share < 0.1);
        cnb_city_free(city);
    }
}

static void a_form_that_a_type_lacks_takes_the_first_style_that_has_it(void **state) {
    cnb_params params = params_from("preset=cityscape buildings=1k");
    cnb_district_type types[CNB_DISTRICT_TYPE_COUNT];
    memcpy(types, cnb_district_types, sizeof types);
    types[CNB_FINANCIAL].styles[CNB_TOWERS] = (cnb_choices)CNB_CHOICES(CNB_HOUSING_BOX);
    cnb_catalogue catalogue = cnb_built_in_catalogue;
    catalogue.types = types;
    params.catalogue = &catalogue;
    cnb_city *city = city_from(&params);
    static const int expected[CNB_TOWER_FORMS] = {CNB_HOUSING_BOX, CNB_GLASS_CYLINDER, CNB_STONE_TIERS,
                                                  CNB_GLASS_COMBO};
    FOR_EACH_BUILDING(city, rows, row) {
        assert_int_equal(rows.buildings.style[row], expected[rows.buildings.form[row]]);
    }
    cnb_city_free(city);
}

/* For each number of floors, the share of buildings that have no more. */
typedef struct {
    double up_to[256];
} spread;

static spread spread_in(const char *words) {
    cnb_city *city = city_of(words);
    spread found = {0};
    const double each = 1 / (double)cnb_city_rows(city, CNB_BUILDINGS);
    FOR_EACH_BUILDING(city, rows, row) {
        found.up_to[rows.buildings.floors[row]] += each;
    }
    for (int floors = 1; floors < 256; floors++)
        found.up_to[floors] += found.up_to[floors - 1];
    cnb_city_free(city);
    return found;
}

/* The share of draws for which a curve is at most `share` of its span. */
static double curve_up_to(cnb_curve_kind curve, double k, double share) {
    if (share < 0 || share >= 1 || curve == CNB_CURVE_UNIFORM)
        return fmin(fmax(share, 0), 1);
    return fmin(fmax(curve == CNB_CURVE_SQUARE ? sqrt(share / k) : (1 + cbrt((2 * share - 1) / k)) / 2, 0), 1);
}

static double miss_from_curve(const spread *found, cnb_curve_kind curve, double k) {
    double most = 0;
    for (int floors = 0; floors < 256; floors++)
        most = fmax(most, fabs(found->up_to[floors] - curve_up_to(curve, k, (floors + 0.5 - 4) / 66)));
    return most;
}

static void each_curve_has_its_shape(void **state) {
    static const double coefficients[] = {1, 0.4, 3};
    for (int curve = 0; curve < CNB_CURVE_RANDOM; curve++) {
        for (size_t i = 0; i < CNB_COUNT_OF(coefficients); i++) {
            char words[256];
            snprintf(words, sizeof words, LEVEL_TOWERS "height_variance=0 height_curve=%s height_coefficient=%g",
                     (const char *[]){"uniform", "square", "cube"}[curve], coefficients[i]);
            const spread found = spread_in(words);
            EXPECT_NEAR(miss_from_curve(&found, curve, coefficients[i]), 0, 0.012);
            assert_true(found.up_to[3] == 0 && found.up_to[70] == found.up_to[255]);
        }
    }
    const spread terraces = spread_in("preset=manhattan mix=residential skyline=none floors=4,70 height_scale=1 "
                                      "height_variance=0 buildings=300k lot_width=24");
    EXPECT_NEAR(miss_from_curve(&terraces, CNB_CURVE_SQUARE, 1), 0, 0.02);
}

static void variance_spreads_floors_evenly_and_never_under_the_least(void **state) {
    const char *hundreds = LEVEL_TOWERS "floors=10,190 height_curve=cube height_coefficient=0";
    static const double variances[] = {0.5, 1.2};
    for (size_t i = 0; i < CNB_COUNT_OF(variances); i++) {
        char words[256];
        snprintf(words, sizeof words, "%s height_variance=%g", hundreds, variances[i]);
        const spread found = spread_in(words);
        for (int floors = 0; floors < 256; floors++) {
            const double share = floors < 10 ? 0 : 0.5 + (floors + 0.5 - 100) / (200 * variances[i]);
            EXPECT_NEAR(found.up_to[floors], fmin(fmax(share, 0), 1), share <= 0 || share >= 1 ? 1e-9 : 0.012);
        }
    }
}

static void random_picks_by_seed(void **state) {
    int picked[CNB_CURVE_RANDOM] = {0};
    double least = INFINITY, most = 0;
    for (int seed = 0; seed < 24; seed++) {
        char words[256];
        snprintf(words, sizeof words, LEVEL_TOWERS "height_variance=0 height_curve=random seed=%d", seed);
        const spread found = spread_in(words);
        for (int curve = 0; curve < CNB_CURVE_RANDOM; curve++)
            picked[curve] += miss_from_curve(&found, curve, 1) < 0.02;
        snprintf(words, sizeof words, LEVEL_TOWERS "floors=100,100 height_variance=random seed=%d", seed);
        const spread varied = spread_in(words);
        int tallest = 255;
        while (varied.up_to[tallest - 1] == varied.up_to[255])
            tallest--;
        least = fmin(least, tallest);
        most = fmax(most, tallest);
    }
    assert_true(picked[0] > 2 && picked[1] > 2 && picked[2] > 2 && picked[0] + picked[1] + picked[2] == 24);
    assert_true(least < 125 && most > 195 && most <= 220);
}

static void floors_are_the_curve_times_the_skyline(void **state) {
    cnb_city *city = city_of("preset=cityscape block_width=90 lot_width=18 rotation=0 floors=1,199 height_curve=cube "
                             "height_coefficient=0 height_variance=0");
    FOR_EACH_BUILDING(city, rows, row) {
        const cnb_buildings *built = &rows.buildings;
        EXPECT_NEAR(built->floors[row],
                    100 * cnb_skyline_at(&city->tables, 0.001 * built->x_mm[row], 0.001 * built->y_mm[row]), 0.51);
    }
    cnb_city_free(city);
}

enum { RINGS = 4 };

/* Each ring is twice as far out as the last, and the first is the top of the hill. */
static void expect_falling_rings(const cnb_city *city) {
    const cnb_downtown downtown = cnb_downtown_of(&city->tables);
    double floors[RINGS] = {0}, counts[RINGS] = {0}, all = 0;
    FOR_EACH_BUILDING(city, rows, row) {
        const cnb_buildings *built = &rows.buildings;
        const double away_m = hypot(0.001 * built->x_mm[row] - downtown.x_m, 0.001 * built->y_mm[row] - downtown.y_m);
        const int ring = (int)fmin(fmax(log2(away_m / downtown.radius_m) + 2, 0), RINGS - 1);
        floors[ring] += built->floors[row];
        counts[ring]++;
        all += built->floors[row];
    }
    for (int ring = 1; ring < RINGS; ring++)
        REQUIRE(floors[ring] / counts[ring] < floors[ring - 1] / counts[ring - 1], "seed %d: ring %d is no lower",
                (int)city->params.seed, ring);
    REQUIRE(floors[0] / counts[0] > 2 * all / (double)cnb_city_rows(city, CNB_BUILDINGS), "seed %d: the peak is low",
            (int)city->params.seed);
}

static float skyline_near(const cnb_city *city, double radii, int degrees) {
    const cnb_downtown downtown = cnb_downtown_of(&city->tables);
    return cnb_skyline_at(&city->tables, downtown.x_m + radii * downtown.radius_m * cos(degrees * M_PI / 180),
                          downtown.y_m + radii * downtown.radius_m * sin(degrees * M_PI / 180));
}

/* Returns whether it has a lesser peak too: somewhere, the field rises again on the way out. */
static bool expect_one_broad_hill(const cnb_city *city) {
    assert_true(skyline_near(city, 0, 0) > 0.95f);
    bool rises_again = false;
    for (int degrees = 0; degrees < 360; degrees += 15) {
        assert_true(skyline_near(city, 0.3, degrees) > 0.65f);
        float lowest = 1;
        for (int step = 8; step < 32; step++) {
            const float level = skyline_near(city, step / 8.0, degrees);
            assert_true(level > 0.1f && level < 0.8f);
            rises_again |= level > lowest + 0.05f;
            lowest = fminf(lowest, level);
        }
    }
    return rises_again;
}

static void heights_fall_from_a_downtown_that_moves(void **state) {
    const int seeds = case_count(200);
    for (int skyline = 0; skyline < CNB_SKYLINE_NONE; skyline++) {
        int quarters[4] = {0}, with_lesser_peaks = 0, far_from_centre = 0;
        for (int seed = 0; seed < seeds; seed++) {
            cnb_params params = params_from(seed % 10 ? "preset=cityscape" : "buildings=30k land_cells=64");
            params.seed = (uint64_t)seed;
            params.skyline = skyline;
            params.threads = 1;
            cnb_city *city = city_from(&params);
            expect_falling_rings(city);
            with_lesser_peaks += expect_one_broad_hill(city);
            const cnb_downtown downtown = cnb_downtown_of(&city->tables);
            quarters[2 * (downtown.x_m > 0) + (downtown.y_m > 0)]++;
            far_from_centre += hypot(downtown.x_m, downtown.y_m) > 300;
            cnb_city_free(city);
        }
        for (int quarter = 0; quarter < 4; quarter++)
            assert_true(quarters[quarter] > seeds / 8);
        assert_true(far_from_centre > seeds / 2 && with_lesser_peaks > 0.9 * seeds);
    }
}

static int type_at_downtown(const cnb_city *city) {
    const cnb_downtown downtown = cnb_downtown_of(&city->tables);
    const cnb_districts *districts = &city->tables.districts;
    size_t nearest = 0;
    double least_m = INFINITY;
    for (size_t d = 0; d < districts->count; d++) {
        const double away_m =
            hypot(0.001 * districts->x_mm[d] - downtown.x_m, 0.001 * districts->y_mm[d] - downtown.y_m);
        nearest = away_m < least_m ? d : nearest;
        least_m = fmin(away_m, least_m);
    }
    return districts->type[nearest];
}

static void expect_financial_downtown(const cnb_city *city) {
    const cnb_downtown downtown = cnb_downtown_of(&city->tables);
    assert_int_equal(type_at_downtown(city), CNB_FINANCIAL);
    size_t close = 0;
    FOR_EACH_BUILDING(city, rows, row) {
        close += hypot(0.001 * rows.buildings.x_mm[row] - downtown.x_m,
                       0.001 * rows.buildings.y_mm[row] - downtown.y_m) < 250;
    }
    REQUIRE(close > 10, "seed %d has %zu buildings by its downtown", (int)city->params.seed, close);
}

static void the_downtown_is_a_financial_district_on_dry_land(void **state) {
    for (int seed = 0; seed < case_count(42); seed++) {
        cnb_params params = cnb_params_preset(seed % CNB_OLD_TOWN_PRESET);
        params.seed = (uint64_t)seed;
        params.buildings = 40000;
        params.land_cells = 256;
        cnb_city *city = city_from(&params);
        const cnb_downtown downtown = cnb_downtown_of(&city->tables);
        expect_financial_downtown(city);
        assert_true(city->tables.land.depth_mm[cnb_land_row_at(&city->tables.world, downtown.x_m, downtown.y_m)] < 0);
        cnb_city_free(city);
    }
}

static void a_downtown_goes_where_it_is_put(void **state) {
    cnb_city *city = city_of("downtown=-1900,1200");
    const cnb_downtown downtown = cnb_downtown_of(&city->tables);
    assert_true(downtown.x_m == -1900 && downtown.y_m == 1200);
    assert_int_equal(type_at_downtown(city), CNB_FINANCIAL);
    expect_falling_rings(city);
    assert_true(cnb_skyline_at(&city->tables, 1e300, -INFINITY) < 0.3f && cnb_skyline_at(&city->tables, NAN, 0) < 0.3f);
    cnb_city_free(city);
}

static void a_downtown_is_real_or_refused_with_a_place_that_will_do(void **state) {
    const int cases = case_count(40);
    int refused = 0;
    for (int i = 0; i < cases; i++) {
        test_random random = {(uint64_t)i << 32};
        cnb_params params = params_from("buildings=5k land_cells=128 downtown=0,0");
        params.seed = (uint64_t)i;
        params.layout = i % 4 ? params.layout : CNB_LAYOUT_GRID;
        double *place = params.downtown.values;
        for (int axis = 0; axis < 2; axis++)
            place[axis] = round(random_between(&random, -1200, 1200));
        cnb_city *city;
        cnb_error error;
        if (!cnb_generate(&params, &city, &error)) {
            char *advice = strstr(error.message, "will do is ");
            REQUIRE(advice, "%s", error.message);
            place[0] = strtod(advice + strlen("will do is "), &advice);
            place[1] = strtod(advice + 1, NULL);
            city = city_from(&params);
            refused++;
        }
        expect_financial_downtown(city);
        cnb_city_free(city);
    }
    assert_true(refused > cases / 5 && refused < cases);
}

static void asked_floors_make_no_needles_above_the_least(void **state) {
    cnb_city *city = city_of("buildings=20k floors=4,70 skyline=none");
    size_t at_the_limit = 0;
    FOR_EACH_BUILDING(city, rows, row) {
        const quad shape = building_quad(&rows.buildings, row);
        const point *p = shape.corners;
        const double narrower_m = fmin(distance(p[0], p[1]), distance(p[0], p[3]));
        const double spare_m = narrower_m * fmax(narrower_m, 12) - 0.1 * rows.buildings.height_dm[row];
        assert_true(rows.buildings.floors[row] >= 4 && spare_m > -4);
        at_the_limit += spare_m < 2;
    }
    assert_true(at_the_limit > 100);
    cnb_city_free(city);
}

static void cityscape_is_typically_a_dozen_floors(void **state) {
    const spread found = spread_in("preset=cityscape");
    assert_true(found.up_to[9] < 0.5 && found.up_to[15] > 0.5 && found.up_to[3] == 0 && found.up_to[4] < 0.25);
}

static void terraces_are_alike_within_a_block_and_no_building_is_a_pencil(void **state) {
    cnb_city *city = city_of("mix=residential buildings=20k skyline=none");
    double steps[2] = {0}, pairs[2] = {0};
    FOR_EACH_BUILDING(city, rows, row) {
        const cnb_buildings *built = &rows.buildings;
        const quad shape = building_quad(built, row);
        const point *p = shape.corners;
        const double narrower_m = fmin(distance(p[0], p[1]), distance(p[0], p[3]));
        assert_true(built->floors[row] <= 3 || 0.1 * built->height_dm[row] < narrower_m * fmax(narrower_m / 4, 3) + 3);
    }
    cnb_city_free(city);
    city = city_of("mix=residential buildings=5k skyline=none floors=2,12");
    FOR_EACH_BUILDING(city, rows, row) {
        const cnb_buildings *built = &rows.buildings;
        for (size_t other = 0; other < row; other++) {
            const bool is_same = rows.lots.block[built->lot[row]] == rows.lots.block[built->lot[other]];
            steps[is_same] += abs(built->floors[row] - built->floors[other]);
            pairs[is_same]++;
        }
    }
    assert_true(steps[1] / pairs[1] < 0.5 * steps[0] / pairs[0]);
    cnb_city_free(city);
}

static double degrees_turned(const quad *lot, const quad *shape) {
    const point *l = lot->corners, *b = shape->corners;
    const double radians = atan2(b[1].y - b[0].y, b[1].x - b[0].x) - atan2(l[1].y - l[0].y, l[1].x - l[0].x);
    return fabs(remainder(radians, 2 * M_PI)) * 180 / M_PI;
}

static double share_turned(const char *words, double degrees) {
    cnb_city *city = city_of(words);
    double turned = 0;
    FOR_EACH_BUILDING(city, rows, row) {
        const quad lot = lot_quad(&rows.lots, rows.buildings.lot[row]), shape = building_quad(&rows.buildings, row);
        turned += degrees_turned(&lot, &shape) > degrees;
    }
    turned /= (double)cnb_city_rows(city, CNB_BUILDINGS);
    cnb_city_free(city);
    return turned;
}

static void turns_follow_their_curve_and_are_rare(void **state) {
    const char *all = "preset=cityscape rotation_share=1 rotation=40";
    EXPECT_NEAR(share_turned(all, 10), 0.5, 0.02);
    EXPECT_NEAR(share_turned(all, 40.2), 0, 0);
    EXPECT_NEAR(share_turned("preset=cityscape rotation_share=0.5 rotation_curve=uniform", 9), 0.4, 0.02);
    EXPECT_NEAR(share_turned("preset=suburbia buildings=10k", 1), 0.045, 0.02);
    EXPECT_NEAR(share_turned("mix=residential buildings=10k rotation_share=1", 1), 0, 0);
}

static void a_turned_building_shrinks_just_enough(void **state) {
    cnb_city *city = city_of("preset=cityscape rotation_share=1 floors=9,9 height_variance=0 skyline=none");
    cnb_city *straight = city_of("preset=cityscape rotation=0");
    size_t shrunk = 0;
    FOR_EACH_BUILDING(city, rows, row) {
        const cnb_buildings before = cnb_district_rows(&straight->tables, district).buildings;
        size_t same = 0;
        while (before.lot[same] != rows.buildings.lot[row])
            same++;
        const quad lot = lot_quad(&rows.lots, before.lot[same]), shape = building_quad(&rows.buildings, row);
        double least_m = INFINITY;
        for (int c = 0; c < 4; c++)
            least_m = fmin(least_m, depth_in_quad(&lot, shape.corners[c]));
        const double share = polygon_area(shape.corners, 4) / polygon_area(building_quad(&before, same).corners, 4);
        assert_true(least_m > 0 && share < 1.005 && (share > 0.995 || least_m < 0.05));
        shrunk += share < 0.9;
    }
    assert_true(shrunk > 1000);
    cnb_city_free(city);
    cnb_city_free(straight);
}

static double least_gap_m(const cnb_buildings *built, size_t row) {
    const quad shape = building_quad(built, row);
    double least_m = INFINITY;
    for (size_t other = 0; other < row; other++) {
        if (abs(built->x_mm[row] - built->x_mm[other]) > 150000 || abs(built->y_mm[row] - built->y_mm[other]) > 150000)
            continue;
        const quad near = building_quad(built, other);
        for (int c = 0; c < 4; c++)
            least_m = fmin(least_m, distance_from_quad(&shape, near.corners[c], near.corners[(c + 1) % 4]));
    }
    return least_m;
}

static void spacing_is_the_least_gap(void **state) {
    static const char *const cities[] = {
        "buildings=1k spacing=0 preset=suburbia", "buildings=1k spacing=3 rotation_share=0.5",
        "buildings=1k spacing=12 preset=old-town lots=bisect", "buildings=1k spacing=30 preset=cityscape"};
    for (size_t i = 0; i < CNB_COUNT_OF(cities); i++) {
        cnb_city *city = city_of(cities[i]);
        double least_m = INFINITY;
        FOR_EACH_BUILDING(city, rows, row) {
            least_m = fmin(least_m, least_gap_m(&rows.buildings, row));
        }
        EXPECT_NEAR(least_m, city->params.spacing_m + 0.05, 0.05);
        cnb_city_free(city);
    }
}

static void most_lots_are_built_on_at_any_spacing(void **state) {
    static const char *const cities[] = {"mix=chinatown",   "preset=old-town",
                                         "preset=suburbia", "preset=cityscape",
                                         "lots=bisect",     "block_width=40 block_length=40 lot_width=6 lot_depth=16"};
    for (size_t i = 0; i < CNB_COUNT_OF(cities); i++) {
        for (int spacing_m = 6; spacing_m <= 30; spacing_m += 8) {
            cnb_params params = params_from(cities[i]);
            params.buildings = 2000;
            params.spacing_m = spacing_m;
            cnb_city *city = city_from(&params);
            const double share = (double)cnb_city_rows(city, CNB_BUILDINGS) / (double)cnb_city_rows(city, CNB_LOTS);
            REQUIRE(share > 0.6, "%s builds on %.2f of its lots at %d m", cities[i], share, spacing_m);
            cnb_city_free(city);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(forms_get_their_shares),
        cmocka_unit_test(a_form_that_a_type_lacks_takes_the_first_style_that_has_it),
        cmocka_unit_test(each_curve_has_its_shape),
        cmocka_unit_test(variance_spreads_floors_evenly_and_never_under_the_least),
        cmocka_unit_test(random_picks_by_seed),
        cmocka_unit_test(floors_are_the_curve_times_the_skyline),
        cmocka_unit_test(heights_fall_from_a_downtown_that_moves),
        cmocka_unit_test(the_downtown_is_a_financial_district_on_dry_land),
        cmocka_unit_test(a_downtown_goes_where_it_is_put),
        cmocka_unit_test(a_downtown_is_real_or_refused_with_a_place_that_will_do),
        cmocka_unit_test(asked_floors_make_no_needles_above_the_least),
        cmocka_unit_test(cityscape_is_typically_a_dozen_floors),
        cmocka_unit_test(terraces_are_alike_within_a_block_and_no_building_is_a_pencil),
        cmocka_unit_test(turns_follow_their_curve_and_are_rare),
        cmocka_unit_test(a_turned_building_shrinks_just_enough),
        cmocka_unit_test(spacing_is_the_least_gap),
        cmocka_unit_test(most_lots_are_built_on_at_any_spacing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include "support/geometry.h"
#include "support/support.h"

#include <conurb/land.h>
#include <conurb/validate.h>

#include <math.h>
#include <stdio.h>

#define LEVEL "relief=0 hills=0 rivers=0 "

static cnb_validation validation_of(const cnb_city *city) {
    cnb_validation result;
    EXPECT_OK(cnb_validate(city, 0, (cnb_progress){0}, &result, &error));
    return result;
}

static cnb_validation figures_for(const char *words, int seed) {
    cnb_params params = params_from(words);
    params.seed = (uint64_t)seed;
    cnb_city *city = city_from(&params);
    const cnb_validation result = validation_of(city);
    cnb_city_free(city);
    return result;
}

static void expect_between(const cnb_validation *result, cnb_indicator indicator, double least, double most) {
    const double value = result->network.indicators[indicator];
    REQUIRE(least < value && value < most, "%s is %g, not between %g and %g",
            cnb_indicator_descriptions[indicator].label, value, least, most);
}

static void metropolis_is_within_the_range_of_real_cities(void **state) {
    for (int seed = 1; seed <= case_count(6); seed++) {
        const cnb_validation result = figures_for("buildings=50k", seed);
        for (int i = 0; i < CNB_INDICATOR_COUNT; i++)
            expect_between(&result, i, cnb_indicator_descriptions[i].real_low, cnb_indicator_descriptions[i].real_high);
    }
}

static void presets_have_their_own_indicators(void **state) {
    static const struct {
        const char *words;
        double order[2], dead_ends[2], four_ways[2];
    } presets[] = {{"preset=manhattan buildings=50k", {0.5, 1.01}, {-1, 0.05}, {0.45, 1}},
                   {"preset=old-town buildings=50k", {0, 0.05}, {0.08, 0.22}, {0.1, 0.3}},
                   {"preset=suburbia buildings=50k", {0, 0.2}, {0.22, 0.36}, {0, 0.16}},
                   {"mix=industrial buildings=5k", {0, 1}, {0.1, 0.4}, {0, 0.15}}};
    for (size_t i = 0; i < CNB_COUNT_OF(presets); i++) {
        for (int seed = 1; seed <= case_count(2); seed++) {
            const cnb_validation result = figures_for(presets[i].words, seed);
            expect_between(&result, CNB_ORIENTATION_ORDER, presets[i].order[0], presets[i].order[1]);
            expect_between(&result, CNB_DEAD_END_SHARE, presets[i].dead_ends[0], presets[i].dead_ends[1]);
            expect_between(&result, CNB_FOUR_WAY_SHARE, presets[i].four_ways[0], presets[i].four_ways[1]);
        }
    }
}

static void no_street_is_steeper_than_its_grade(void **state) {
    for (int i = 0; i < case_count(15); i++) {
        test_random random = {(uint64_t)i << 32};
        cnb_params params = params_from("preset=hillside buildings=3k");
        params.seed = (uint64_t)i;
        params.pattern = i % CNB_PATTERN_COUNT;
        params.street_grade = random_between(&random, 0.05, 0.25);
        cnb_city *city = city_from(&params);
        const cnb_road_figures streets = validation_of(city).roads[CNB_STREET];
        assert_true(streets.length_m > 1000);
        REQUIRE(streets.road.steepest_grade <= params.street_grade, "case %d has a grade of %g", i,
                streets.road.steepest_grade);
        cnb_city_free(city);
    }
}

typedef struct {
    point from, to;
    double width_m;
} street;

typedef void street_visitor(const cnb_city *city, size_t district, street link, double sums[2]);

/* The ratio of two sums over a city's streets. */
static double street_ratio(const char *words, street_visitor *visit) {
    cnb_city *city = city_of(words);
    double sums[2] = {0, 0};
    for (size_t d = 0; d < city->tables.districts.count; d++) {
        const cnb_tables rows = cnb_district_rows(&city->tables, d);
        for (size_t road = 0; road < rows.roads.count; road++)
            if (rows.roads.road_class[road] == CNB_STREET)
                visit(city, d,
                      (street){node_point(&rows.nodes, rows.roads.from[road]),
                               node_point(&rows.nodes, rows.roads.to[road]), 0.01 * rows.roads.width_cm[road]},
                      sums);
    }
    cnb_city_free(city);
    return sums[0] / sums[1];
}

static void add_avenue(const cnb_city *city, size_t district, street link, double sums[2]) {
    const bool runs_north = fabs(link.to.y - link.from.y) > fabs(link.to.x - link.from.x);
    assert_true(fabs(link.width_m - (runs_north ? 17 : 8)) < 0.001);
    sums[runs_north] += distance(link.from, link.to);
}

static void avenues_run_north_at_their_own_width(void **state) {
    assert_true(street_ratio("preset=manhattan buildings=10k avenue_width=17 street_width=8", add_avenue) > 2);
}

static void add_if_wide(const cnb_city *city, size_t district, street link, double sums[2]) {
    sums[0] += link.width_m > city->params.street_width_m ? distance(link.from, link.to) : 0;
    sums[1] += distance(link.from, link.to);
}

static void every_pattern_has_some_wider_through_streets(void **state) {
    static const char *const cities[] = {LEVEL "size=3km pattern=grid", LEVEL "size=3km pattern=organic",
                                         LEVEL "size=3km pattern=suburb", LEVEL "size=3km pattern=industrial"};
    for (size_t i = 0; i < CNB_COUNT_OF(cities); i++) {
        const double share = street_ratio(cities[i], add_if_wide);
        REQUIRE(share > 0.03 && share < 0.3, "%s: %g of the length is wide", cities[i], share);
    }
}

/* On slopes: its rise, and what it would rise if it ran at right angles. */
static void add_rises(const cnb_city *city, size_t district, street link, double sums[2]) {
    const cnb_ground_grid ground = cnb_district_ground(&city->tables, district);
    const double length_m = distance(link.from, link.to), mm = 24000 / length_m;
    const double x_mm = 500 * (link.from.x + link.to.x), y_mm = 500 * (link.from.y + link.to.y);
    const double reach[3] = {(link.to.x - link.from.x) * mm, (link.to.y - link.from.y) * mm,
                             (link.from.x - link.to.x) * mm}; /* along it from 0, and across it from 1 */
    double grades[2];
    for (int i = 0; i < 2; i++)
        grades[i] = abs(cnb_ground_z_mm(&ground, (int32_t)(x_mm + reach[i]), (int32_t)(y_mm + reach[i + 1])) -
                        cnb_ground_z_mm(&ground, (int32_t)(x_mm - reach[i]), (int32_t)(y_mm - reach[i + 1]))) /
                    48000.0;
    for (int i = 0; i < 2 && hypot(grades[0], grades[1]) > 0.15; i++)
        sums[i] += grades[i] * length_m;
}

static void streets_on_slopes_follow_the_contours(void **state) {
    const double ratio = street_ratio("preset=hillside buildings=20k", add_rises);
    REQUIRE(ratio < 0.75, "they climb %g as much as they would across", ratio);
}

static void add_if_by_water(const cnb_city *city, size_t district, street link, double sums[2]) {
    const cnb_ground_grid ground = cnb_district_ground(&city->tables, district);
    const double length_m = distance(link.from, link.to);
    const point middle = {(link.from.x + link.to.x) / 2, (link.from.y + link.to.y) / 2};
    point way = {(link.to.x - link.from.x) * 70 / length_m, (link.to.y - link.from.y) * 70 / length_m};
    for (int turn = 0; turn < 4; turn++, way = (point){-way.y, way.x})
        if (cnb_ground_depth_m(&ground, (int32_t)(1000 * (middle.x + way.x)), (int32_t)(1000 * (middle.y + way.y))) > 0)
            sums[turn % 2] += length_m;
}

static void streets_by_a_river_run_along_it(void **state) {
    static const char *const cities[] = {"buildings=20k pattern=grid", "buildings=20k pattern=suburb"};
    for (size_t i = 0; i < CNB_COUNT_OF(cities); i++) {
        const double ratio = street_ratio(cities[i], add_if_by_water);
        REQUIRE(ratio < 0.25, "%s: %g as much street faces the water as runs beside it", cities[i], ratio);
    }
}

/* How many bends between junctions a kilometre of road has. */
static double bends_a_km(const char *words) {
    cnb_city *city = city_of(words);
    double bends = 0, length_m = 0;
    for (size_t d = 0; d < city->tables.districts.count; d++) {
        const cnb_tables rows = cnb_district_rows(&city->tables, d);
        struct {
            point ways; /* the sum of those that leave it */
            int degree;
        } *nodes = calloc(rows.nodes.count, sizeof *nodes);
        REQUIRE(nodes, "out of memory");
        for (size_t end = 0; end < 2 * rows.roads.count; end++) {
            const size_t ends[2] = {rows.roads.from[end / 2], rows.roads.to[end / 2]}, own = ends[end % 2];
            const point from = node_point(&rows.nodes, own), to = node_point(&rows.nodes, ends[1 - end % 2]);
            nodes[own].ways.x += (to.x - from.x) / distance(from, to);
            nodes[own].ways.y += (to.y - from.y) / distance(from, to);
            nodes[own].degree++;
            length_m += distance(from, to) / 2;
        }
        for (size_t node = 0; node < rows.nodes.count; node++)
            bends += nodes[node].degree == 2 && hypot(nodes[node].ways.x, nodes[node].ways.y) > 0.03;
        free(nodes);
    }
    cnb_city_free(city);
    return 1000 * bends / length_m;
}

static void longer_segments_and_less_deviation_make_fewer_bends(void **state) {
    const double usual = bends_a_km(LEVEL "size=3km pattern=organic segment_length=30 deviation=25");
    assert_true(bends_a_km(LEVEL "size=3km pattern=organic segment_length=120 deviation=25") < 0.5 * usual);
    assert_true(bends_a_km(LEVEL "size=3km pattern=organic segment_length=30 deviation=0") < 0.5 * usual);
}

static void growth_parameters_do_as_they_say(void **state) {
    /* The first of each pair gives more, by at least the margin. */
    static const struct {
        const char *more, *less;
        cnb_indicator indicator;
        double margin;
    } pairs[] = {{"deviation=0", "deviation=35", CNB_ORIENTATION_ORDER, 0.1},
                 {"branching=0", "branching=1", CNB_MEDIAN_SEGMENT, 2},
                 {"snap_distance=30", "snap_distance=150", CNB_DEAD_END_SHARE, 0.1},
                 {"loops=0", "loops=0.4", CNB_DEAD_END_SHARE, 0.05},
                 {"loops=0.4", "loops=1", CNB_DEAD_END_SHARE, 0.05}};
    static const char *const patterns[] = {"organic", "suburb", "industrial"};
    for (size_t i = 0; i < CNB_COUNT_OF(pairs); i++) {
        for (size_t pattern = 0; pattern < CNB_COUNT_OF(patterns); pattern++) {
            double values[2];
            for (int side = 0; side < 2; side++) {
                char words[200];
                snprintf(words, sizeof words, LEVEL "size=4km mix=residential pattern=%s %s", patterns[pattern],
                         side ? pairs[i].less : pairs[i].more);
                values[side] = figures_for(words, 1).network.indicators[pairs[i].indicator];
            }
            REQUIRE(values[0] > values[1] + pairs[i].margin, "%s: %s gives %g, and %s gives %g", patterns[pattern],
                    pairs[i].more, values[0], pairs[i].less, values[1]);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(metropolis_is_within_the_range_of_real_cities),
        cmocka_unit_test(presets_have_their_own_indicators),
        cmocka_unit_test(no_street_is_steeper_than_its_grade),
        cmocka_unit_test(avenues_run_north_at_their_own_width),
        cmocka_unit_test(every_pattern_has_some_wider_through_streets),
        cmocka_unit_test(streets_on_slopes_follow_the_contours),
        cmocka_unit_test(streets_by_a_river_run_along_it),
        cmocka_unit_test(longer_segments_and_less_deviation_make_fewer_bends),
        cmocka_unit_test(growth_parameters_do_as_they_say),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

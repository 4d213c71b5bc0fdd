/* What each way of cutting lots promises: on single blocks of awkward shapes, and on whole cities. */
#include "support/geometry.h"
#include "support/soundness.h"
#include "support/support.h"

#include "pipeline/district.h"

#include <math.h>

enum { MOST_CORNERS = 512 };
#define ROUNDING_M 0.03

typedef struct {
    size_t count;
    point corners[MOST_CORNERS];
    bool lacks_road[MOST_CORNERS]; /* on the side that each corner starts */
} block_outline;

typedef struct {
    size_t count;
    quad *shapes;
} lot_list;

static point corner_after(const block_outline *block, size_t i) {
    return block->corners[(i + 1) % block->count];
}

/* The residential lots of one block, as they are stored. */
static lot_list cut_block(const block_outline *block, const cnb_params *params) {
    cnb_frontage frontages[MOST_CORNERS];
    for (size_t i = 0; i < block->count; i++) {
        const point a = block->corners[i], b = corner_after(block, i);
        const double length_m = distance(a, b);
        frontages[i] = (cnb_frontage){{(float)a.x, (float)a.y},
                                      {(float)((b.x - a.x) / length_m), (float)((b.y - a.y) / length_m)},
                                      (float)length_m,
                                      !block->lacks_road[i]};
    }
    const cnb_measures measures = cnb_measure(params, INFINITY);
    cnb_arena arena = {0};
    cnb_district district = {.measures = &measures,
                             .kernels = cnb_kernels_for(CNB_ISA_BEST, NULL),
                             .arena = &arena,
                             .brief = {.type = &cnb_district_types[CNB_RESIDENTIAL], .seed = params->seed},
                             .rows.blocks.count = 1,
                             .frontages = frontages,
                             .frontage_first = (uint32_t[]){0, (uint32_t)block->count}};
    assert_true(cnb_cut_lots(&district));
    const lot_list lots = {district.rows.lots.count, calloc(district.rows.lots.count + 1, sizeof(quad))};
    REQUIRE(lots.shapes, "out of memory");
    for (size_t row = 0; row < lots.count; row++)
        lots.shapes[row] = lot_quad(&district.rows.lots, row);
    cnb_arena_free(&arena);
    return lots;
}

static bool holds(const block_outline *block, point p) {
    bool inside = false;
    for (size_t i = 0; i < block->count; i++) {
        const point a = block->corners[i], b = corner_after(block, i);
        inside ^= (a.y < p.y) != (b.y < p.y) && (winding(a, b, p) > 0) == (a.y < p.y);
    }
    return inside;
}

/* Whether a segment reaches into a lot by more than rounding. */
static bool cuts_into(const quad *lot, point a, point b) {
    double from = 0, to = 1;
    for (int c = 0; c < 4; c++) {
        const point p = lot->corners[c], q = lot->corners[(c + 1) % 4];
        const double at_a = winding(p, q, a) / distance(p, q) - ROUNDING_M;
        const double at_b = winding(p, q, b) / distance(p, q) - ROUNDING_M;
        if (at_a <= 0 && at_b <= 0)
            return false;
        from = at_a < 0 ? fmax(from, at_a / (at_a - at_b)) : from;
        to = at_b < 0 ? fmin(to, at_a / (at_a - at_b)) : to;
    }
    return from < to;
}

static void expect_within(const block_outline *block, lot_list lots) {
    for (const quad *lot = lots.shapes; lot < lots.shapes + lots.count; lot++) {
        const point *p = lot->corners,
                    middle = {(p[0].x + p[1].x + p[2].x + p[3].x) / 4, (p[0].y + p[1].y + p[2].y + p[3].y) / 4};
        for (int c = 0; c < 4; c++)
            REQUIRE(winding(p[c], p[(c + 1) % 4], p[(c + 2) % 4]) > 0, "not convex at %.2f,%.2f", p[c].x, p[c].y);
        REQUIRE(holds(block, middle), "outside the block at %.2f,%.2f", middle.x, middle.y);
        double to_road_m = INFINITY;
        for (size_t i = 0; i < block->count; i++) {
            const point a = block->corners[i], b = corner_after(block, i);
            REQUIRE(!cuts_into(lot, a, b), "over the block's edge at %.2f,%.2f", middle.x, middle.y);
            if (!block->lacks_road[i])
                to_road_m = fmin(to_road_m, distance_between_segments(p[0], p[1], a, b));
        }
        REQUIRE(to_road_m < 3, "%.2f m from a road at %.2f,%.2f", to_road_m, p[0].x, p[0].y);
        for (const quad *other = lots.shapes; other < lot; other++)
            REQUIRE(distance(p[0], other->corners[0]) > 2 * CNB_LONGEST_LOT_M ||
                        overlap_of_quads(lot, other) <= ROUNDING_M,
                    "lots overlap at %.2f,%.2f", middle.x, middle.y);
    }
}

static double total_area(lot_list lots) {
    double area = 0;
    for (size_t row = 0; row < lots.count; row++)
        area += polygon_area(lots.shapes[row].corners, 4);
    return area;
}

/* Of the angle by which a side leans from square to the front. */
static double lean_sine(const quad *lot, int side) {
    const point *p = lot->corners, from = p[side], to = p[3 - side];
    return fabs((p[1].x - p[0].x) * (to.x - from.x) + (p[1].y - p[0].y) * (to.y - from.y)) /
           (distance(p[0], p[1]) * distance(from, to));
}

static cnb_params params_with(int method, uint64_t seed) {
    cnb_params params = cnb_params_default();
    params.lots = method;
    params.seed = seed;
    return params;
}

static void a_plain_block_is_filled_with_rectangles_of_the_size_asked_for(void **state) {
    /* Splitting strands some land with no frontage. */
    static const double least_filled[CNB_LOT_METHOD_COUNT] = {0.99, 0.85, 0.45};
    static const double most_off_size[CNB_LOT_METHOD_COUNT] = {0.12, 0.2, 0.5};
    for (int i = 0; i < case_count(90); i++) {
        test_random random = {(uint64_t)i << 32};
        cnb_params params = params_with(i % CNB_LOT_METHOD_COUNT, (uint64_t)i);
        params.lot_width_m = random_between(&random, 8, 20);
        params.lot_depth_m = random_between(&random, 22, 40);
        const double length = random_between(&random, 200, 400), width = 2 * params.lot_depth_m;
        const block_outline block = {4, {{0, 0}, {length, 0}, {length, width}, {0, width}}};
        const lot_list lots = cut_block(&block, &params);
        expect_within(&block, lots);
        for (size_t row = 0; row < lots.count; row++)
            assert_true(lean_sine(&lots.shapes[row], 0) < 0.005 && lean_sine(&lots.shapes[row], 1) < 0.005);
        const double filled = total_area(lots) / (length * width);
        const double size = total_area(lots) / (double)lots.count / (params.lot_width_m * params.lot_depth_m);
        REQUIRE(filled > least_filled[params.lots], "case %d: lots fill %.2f of the block", i, filled);
        REQUIRE(fabs(size - 1) < most_off_size[params.lots], "case %d: lots are %.2f times the size", i, size);
        free(lots.shapes);
    }
}

/* A star with spikes and hollows, of any size up to that of a whole district, with some sides that have no road. */
static block_outline random_star(test_random *random) {
    const double reach_m = 20 * pow(50, random_between(random, 0, 1)), roughness = random_between(random, 0, 0.8);
    block_outline block = {(size_t)random_between(random, 4, 6 + reach_m / 5)};
    const double roadless = random_between(random, -0.4, 0.4);
    for (size_t i = 0; i < block.count; i++) {
        const double angle = 2 * M_PI * ((double)i + random_between(random, 0, 0.9)) / (double)block.count;
        const double radius_m = reach_m * (1 - roughness * roughness * random_between(random, 0, 1));
        block.corners[i] = (point){300 + radius_m * cos(angle), radius_m * sin(angle) - 200};
        block.lacks_road[i] = random_between(random, 0, 1) < roadless;
    }
    return block;
}

static void lots_keep_to_any_block_and_to_its_roads(void **state) {
    size_t made[CNB_LOT_METHOD_COUNT] = {0};
    for (int i = 0; i < case_count(150); i++) {
        test_random random = {(uint64_t)i << 32};
        const block_outline block = random_star(&random);
        cnb_params params = params_with(i % CNB_LOT_METHOD_COUNT, (uint64_t)i);
        params.lot_width_m = 6 * pow(30, random_between(&random, 0, 1)); /* up to the widest that any type has */
        params.lot_depth_m = random_between(&random, 12, 110);
        const lot_list lots = cut_block(&block, &params);
        expect_within(&block, lots);
        made[params.lots] += lots.count;
        free(lots.shapes);
    }
    for (int method = 0; method < CNB_LOT_METHOD_COUNT; method++)
        assert_true(made[method] > 500);
}

/* A square with a street that comes in from the south and ends in a bulb about the origin. */
static block_outline block_with_dead_end(double side_m) {
    const double street = 6, bulb = 9, flat = bulb * (M_SQRT2 - 1), neck = flat + bulb - street, half = side_m / 2;
    return (block_outline){14,
                           {{-half, -half},
                            {-street, -half},
                            {-street, -neck},
                            {-bulb, -flat},
                            {-bulb, flat},
                            {-flat, bulb},
                            {flat, bulb},
                            {bulb, flat},
                            {bulb, -flat},
                            {street, -neck},
                            {street, -half},
                            {half, -half},
                            {half, half},
                            {-half, half}}};
}

static bool any_holds(lot_list lots, point p) {
    for (size_t row = 0; row < lots.count; row++)
        if (depth_in_quad(&lots.shapes[row], p) > -ROUNDING_M)
            return true;
    return false;
}

static void lots_fan_round_a_bulb(void **state) {
    enum { POINTS = 60 };
    int covered[CNB_LOT_METHOD_COUNT] = {0}, cases = case_count(20);
    for (int i = 0; i < CNB_LOT_METHOD_COUNT * cases; i++) {
        const cnb_params params = params_with(i % CNB_LOT_METHOD_COUNT, (uint64_t)i);
        const block_outline block = block_with_dead_end(140 + 7 * (i % 20));
        const lot_list lots = cut_block(&block, &params);
        expect_within(&block, lots);
        for (int step = 0; step < POINTS; step++) {
            const double angle = M_PI * (1.6 * step / (POINTS - 1) - 0.3);
            covered[params.lots] += any_holds(lots, (point){20 * cos(angle), 20 * sin(angle)});
        }
        free(lots.shapes);
    }
    assert_int_equal(covered[CNB_LOTS_STRIPS], POINTS * cases);
    assert_in_range(covered[CNB_LOTS_BISECT], 0.85 * POINTS * cases, POINTS * cases);
    assert_in_range(covered[CNB_LOTS_LONGEST_SIDE], 0.2 * POINTS * cases, covered[CNB_LOTS_BISECT]);
}

static void a_side_with_no_road_has_no_lots(void **state) {
    for (int method = 0; method < CNB_LOT_METHOD_COUNT; method++) {
        const cnb_params params = params_with(method, 1);
        block_outline block = {4, {{0, 0}, {280, 0}, {280, 900}, {0, 900}}, {false, true, true, true}};
        lot_list lots = cut_block(&block, &params);
        double frontage_m = 0;
        for (const quad *lot = lots.shapes; lot < lots.shapes + lots.count; lot++) {
            assert_true(lot->corners[0].y == 0 && lot->corners[1].y == 0);
            assert_true(fmax(lot->corners[2].y, lot->corners[3].y) < 1.7 * params.lot_depth_m);
            frontage_m += distance(lot->corners[0], lot->corners[1]);
        }
        assert_true(fabs(frontage_m - 280) < 0.1);
        free(lots.shapes);
        block.lacks_road[0] = true;
        lots = cut_block(&block, &params);
        assert_int_equal(lots.count, 0);
        free(lots.shapes);
    }
}

/* Shares of a city's built lots. */
typedef struct {
    double square;      /* that have a side within 15 degrees of square to the street */
    double true_width;  /* that are within a factor of 1.6 of the width asked for, at half their depth */
    double rectangular; /* of the buildings that stand apart */
    double per_block;
} lot_survey;

static lot_survey survey_lots(const cnb_city *city) {
    lot_survey found = {0};
    double detached = 0;
    for (size_t d = 0; d < city->tables.districts.count; d++) {
        const cnb_tables rows = cnb_district_rows(&city->tables, d);
        const cnb_district_type *type = &cnb_district_types[city->tables.districts.type[d]];
        for (size_t row = 0; row < rows.buildings.count; row++) {
            const quad lot = lot_quad(&rows.lots, rows.buildings.lot[row]), house = building_quad(&rows.buildings, row);
            const point *l = lot.corners, *h = house.corners;
            const double depth_m = (winding(l[0], l[1], l[2]) + winding(l[0], l[1], l[3])) / (2 * distance(l[0], l[1]));
            const double widths = polygon_area(l, 4) / depth_m / (city->params.lot_width_m * type->lot_width_scale);
            found.square += fmin(lean_sine(&lot, 0), lean_sine(&lot, 1)) < sin(M_PI / 12);
            found.true_width += widths > 1 / 1.6 && widths < 1.6;
            detached += type->side_gap_m >= CNB_DETACHED_GAP_M;
            found.rectangular +=
                type->side_gap_m >= CNB_DETACHED_GAP_M && lean_sine(&house, 0) < 0.01 && lean_sine(&house, 1) < 0.01;
            for (int c = 0; c < 4; c++)
                assert_true(distance(h[c], h[(c + 1) % 4]) > CNB_LEAST_FOOTPRINT_SIDE_M - ROUNDING_M);
        }
    }
    const double built = (double)city->tables.buildings.count;
    return (lot_survey){found.square / built, found.true_width / built, detached ? found.rectangular / detached : 1,
                        built / (double)city->tables.blocks.count};
}

static void methods_differ_as_promised_on_winding_streets(void **state) {
    for (int i = 0; i < case_count(2); i++) {
        lot_survey found[CNB_LOT_METHOD_COUNT];
        for (int method = 0; method < CNB_LOT_METHOD_COUNT; method++) {
            cnb_params params = params_from(i % 2 ? "preset=old-town size=1500" : "preset=suburbia size=2km");
            params.lots = method;
            params.seed = (uint64_t)i;
            cnb_city *city = city_from(&params);
            EXPECT_OK(city_is_sound(&city->tables, &city->params, &error));
            found[method] = survey_lots(city);
            cnb_city_free(city);
            assert_true(found[method].rectangular == 1);
        }
        const lot_survey naive = found[CNB_LOTS_LONGEST_SIDE];
        for (int method = CNB_LOTS_STRIPS; method <= CNB_LOTS_BISECT; method++) {
            assert_true(found[method].square > 0.85 && found[method].square > naive.square);
            assert_true(found[method].true_width > 0.8 && found[method].true_width > naive.true_width);
            assert_true(found[method].per_block > 1.1 * naive.per_block);
        }
    }
}

static void every_method_meets_the_count_asked_for(void **state) {
    for (int i = 0; i < case_count(CNB_PRESET_COUNT); i++) {
        for (int method = CNB_LOTS_BISECT; method <= CNB_LOTS_LONGEST_SIDE; method++) {
            cnb_params params = cnb_params_preset(i % CNB_PRESET_COUNT);
            params.lots = method;
            params.seed = (uint64_t)i;
            params.buildings = i % 3 ? 8000 : 1000;
            cnb_city *city = city_from(&params);
            assert_in_range(city->tables.buildings.count, params.buildings * 9 / 10, params.buildings * 11 / 10);
            EXPECT_OK(city_is_sound(&city->tables, &city->params, &error));
            cnb_city_free(city);
        }
    }
}

/* The built blocks of a district with a quota lie nearer the heart than the bare ones, which are not parks. */
static void a_quota_is_spent_on_the_side_nearest_the_heart(void **state) {
    int districts = 0;
    for (int seed = 0; seed < case_count(6); seed++) {
        cnb_params params = params_from("preset=manhattan buildings=3k");
        params.seed = (uint64_t)seed;
        cnb_city *city = city_from(&params);
        const point heart = {0.001 * city->tables.world.heart_x_mm[0], 0.001 * city->tables.world.heart_y_mm[0]};
        for (size_t d = 0; d < city->tables.districts.count; d++) {
            const cnb_tables rows = cnb_district_rows(&city->tables, d);
            double farthest_built_m = 0, nearest_wild_m = INFINITY;
            for (size_t lot = 0; rows.buildings.count == city->tables.districts.quota[d] && lot < rows.lots.count;
                 lot++) {
                const double from_heart_m = distance(lot_quad(&rows.lots, lot).corners[0], heart);
                assert_int_not_equal(rows.blocks.use[rows.lots.block[lot]], CNB_BLOCK_PARK);
                if (lot > 0 && rows.lots.block[lot] == rows.lots.block[lot - 1])
                    continue;
                if (rows.blocks.use[rows.lots.block[lot]] == CNB_BLOCK_WILD)
                    nearest_wild_m = fmin(nearest_wild_m, from_heart_m);
                else
                    farthest_built_m = fmax(farthest_built_m, from_heart_m);
            }
            assert_true(farthest_built_m < nearest_wild_m + 10);
            districts += farthest_built_m > 0 && nearest_wild_m < INFINITY;
        }
        cnb_city_free(city);
    }
    assert_true(districts > 0);
}

static void a_bent_cut_does_not_cross_the_edge_that_it_left(void **state) {
    cnb_city *city =
        city_of("layout=radial route=min-elevation route_fan=80 main_road_width=40 street_width=4 "
                "sidewalk_width=0 block_width=40 pattern=organic branching=1 loops=1 lots=bisect lot_width=50 "
                "size=2500m relief=0 hills=0 rivers=0 mix=suburb,industrial seed=322");
    EXPECT_OK(city_is_sound(&city->tables, &city->params, &error));
    cnb_city_free(city);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_plain_block_is_filled_with_rectangles_of_the_size_asked_for),
        cmocka_unit_test(lots_keep_to_any_block_and_to_its_roads),
        cmocka_unit_test(lots_fan_round_a_bulb),
        cmocka_unit_test(a_side_with_no_road_has_no_lots),
        cmocka_unit_test(methods_differ_as_promised_on_winding_streets),
        cmocka_unit_test(every_method_meets_the_count_asked_for),
        cmocka_unit_test(a_quota_is_spent_on_the_side_nearest_the_heart),
        cmocka_unit_test(a_bent_cut_does_not_cross_the_edge_that_it_left),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* The corner cases of polygons, which a generated city seldom has. Points are in metres here. */
#include "export/shape.h"
#include "support/support.h"

#include <math.h>

#define ADD(shape, ...) add_points(shape, (cnb_coords[]){__VA_ARGS__}, CNB_COUNT_OF(((cnb_coords[]){__VA_ARGS__})))
#define EXPECT_AREAS(shape, ...) expect_areas(shape, (double[]){__VA_ARGS__}, CNB_COUNT_OF(((double[]){__VA_ARGS__})))

static void add_points(cnb_shape *shape, const cnb_coords *points, size_t count) {
    for (size_t i = 0; i < count; i++)
        cnb_shape_add(shape, (cnb_coords){1000 * points[i].x, 1000 * points[i].y});
}

/* Of its rings, in order. It frees the shape. */
static void expect_areas(cnb_shape *shape, const double *areas, size_t count) {
    assert_int_equal(shape->rings.count, count);
    for (size_t i = 0; i < count; i++)
        assert_int_equal(lrint(shape->rings.items[i].area), lrint(1e6 * areas[i]));
    cnb_shape_free(shape);
}

static void keep_east_of(cnb_shape *shape, double west_m) {
    cnb_shape spare = {0};
    cnb_shape_clip(shape, (cnb_rectangle){1000 * west_m, -1e6, 1e6, 1e6}, &spare);
    cnb_shape_free(&spare);
}

/* A square of 100, with a diamond of 8 that spans x from 3 to 7. */
static cnb_shape square_with_hole(void) {
    cnb_shape shape = {0};
    ADD(&shape, {0, 0}, {10, 0}, {10, 10}, {0, 10});
    cnb_shape_close(&shape);
    ADD(&shape, {3, 5}, {5, 7}, {7, 5}, {5, 3});
    cnb_shape_close(&shape);
    return shape;
}

static void a_hole_that_touches_a_side_stays_a_hole(void **state) {
    cnb_shape shape = square_with_hole();
    keep_east_of(&shape, 3);
    EXPECT_AREAS(&shape, 70, -8);
}

static void a_hole_that_is_cut_becomes_a_notch(void **state) {
    cnb_shape shape = square_with_hole();
    keep_east_of(&shape, 5);
    EXPECT_AREAS(&shape, 46);
}

static void a_notch_that_reaches_a_side_makes_two_polygons(void **state) {
    cnb_shape shape = {0};
    ADD(&shape, {0, 0}, {10, 0}, {4, 4}, {10, 10}, {0, 10});
    cnb_shape_close(&shape);
    keep_east_of(&shape, 4);
    EXPECT_AREAS(&shape, 12, 18);
}

static void a_hole_follows_the_smallest_shell_around_it(void **state) {
    cnb_shape shape = square_with_hole();
    ADD(&shape, {-2, -2}, {12, -2}, {12, 12}, {-2, 12});
    cnb_shape_close(&shape);
    ADD(&shape, {-1, -1}, {-1, 11}, {11, 11}, {11, -1});
    cnb_shape_close(&shape);
    cnb_shape_nest(&shape);
    EXPECT_AREAS(&shape, 100, -8, 196, -144);
}

static void spikes_and_repeats_are_dropped(void **state) {
    cnb_shape shape = {0};
    ADD(&shape, {5, 0}, {10, 0}, {10, 0}, {10, 14}, {10, 10}, {0, 10}, {0, 0}, {5, 0});
    cnb_shape_close_tidily(&shape);
    assert_int_equal(shape.points.count, 4);
    EXPECT_AREAS(&shape, 100);
}

static void an_outline_that_crosses_itself_keeps_its_main_loop(void **state) {
    const cnb_coords points[] = {{0, 0}, {11, 0}, {10, -1}, {10, 10}, {0, 10}};
    for (size_t start = 0; start < CNB_COUNT_OF(points); start++) {
        cnb_shape shape = {0};
        add_points(&shape, points + start, CNB_COUNT_OF(points) - start);
        add_points(&shape, points, start);
        cnb_shape_close_tidily(&shape);
        EXPECT_AREAS(&shape, 100);
    }
}

static void an_outline_that_touches_itself_keeps_its_main_loop(void **state) {
    cnb_shape shape = {0};
    ADD(&shape, {0, 0}, {10, 0}, {10, 10}, {8, 0}, {0, 10});
    cnb_shape_close_tidily(&shape);
    EXPECT_AREAS(&shape, 40);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(a_hole_that_touches_a_side_stays_a_hole),
                                       cmocka_unit_test(a_hole_that_is_cut_becomes_a_notch),
                                       cmocka_unit_test(a_notch_that_reaches_a_side_makes_two_polygons),
                                       cmocka_unit_test(a_hole_follows_the_smallest_shell_around_it),
                                       cmocka_unit_test(spikes_and_repeats_are_dropped),
                                       cmocka_unit_test(an_outline_that_crosses_itself_keeps_its_main_loop),
                                       cmocka_unit_test(an_outline_that_touches_itself_keeps_its_main_loop)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}

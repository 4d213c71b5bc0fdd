/* The fitting of cascades, which needs no device. */
#include "support/support.h"

#include "light/cascades.h"
#include "view.h"

#include <math.h>

enum { BOXES = 40 };

static const cnb_cascade_plan plan = {
    .most = 4, .side = 1024, .first_m = 10, .least_reach_m = 3000, .reach_ratio = 10, .finest_m = 0.02};

typedef struct {
    cnb_bounds boxes[BOXES];
    cnb_camera camera;
    float towards[3];
} scene;

static scene random_scene(test_random *random) {
    scene made = {.camera.vertical_fov = random_between(random, 0.3, 1.6)};
    const double east_m = random_between(random, -1, 1) < 0 ? 0 : 900000;
    for (int axis = 0; axis < 3; axis++) {
        const double middle_m = axis == 0 ? east_m : 0, spread_m = axis < 2 ? 3000 : 200;
        for (int i = 0; i < BOXES; i++) {
            made.boxes[i].least[axis] = middle_m + random_between(random, -spread_m, spread_m);
            made.boxes[i].most[axis] = made.boxes[i].least[axis] + random_between(random, 0, spread_m / 3);
        }
        made.camera.eye_m[axis] =
            axis < 2 ? middle_m + random_between(random, -spread_m, spread_m) : pow(10, random_between(random, 0, 4));
        made.camera.look_m[axis] = middle_m + random_between(random, -spread_m, spread_m) / 2;
    }
    const double bearing = random_between(random, 0, 7), height = fmin(random_between(random, 0.02, 1.8), M_PI / 2);
    made.towards[0] = (float)(cos(bearing) * cos(height));
    made.towards[1] = (float)(sin(bearing) * cos(height));
    made.towards[2] = (float)sin(height);
    return made;
}

static cnb_cascades fit(scene *set, cnb_frame_data *eye) {
    *eye = cnb_view_data(&set->camera, 320, 180);
    return cnb_fit_cascades(&plan, &(cnb_bulk){set->boxes, BOXES}, eye, set->towards);
}

/* One row of a matrix times a point, as seen from a view's eye. */
static double row_of(const float matrix[16], int row, const cnb_frame_data *view, const double point[3]) {
    double sum = matrix[12 + row];
    for (int k = 0; k < 3; k++)
        sum += matrix[4 * k + row] * (point[k] - 0.01 * view->eye_cm[k]);
    return sum;
}

static bool is_seen(const cnb_frame_data *eye, const double point[3], double reach_m) {
    const double depth_m = row_of(eye->view_projection, 3, eye, point);
    return fabs(row_of(eye->view_projection, 0, eye, point)) < depth_m &&
           fabs(row_of(eye->view_projection, 1, eye, point)) < depth_m && depth_m < reach_m;
}

static void expect_drawn_where_it_is_read(const cnb_cascades *cascades, const cnb_frame_data *eye,
                                          const double point[3]) {
    const cnb_cascade_data lookup = cnb_cascade_lookup(cascades, plan.side, eye);
    for (uint32_t i = 0; i < cascades->count; i++) {
        double read[3];
        for (int axis = 0; axis < 3; axis++)
            read[axis] =
                row_of(lookup.turn, axis, eye, point) * lookup.scales[4 * i + axis] + lookup.offsets[4 * i + axis];
        if (fmax(fabs(read[0]), fabs(read[1])) >= 0.5 - (double)CNB_MAP_BORDER_TEXELS / plan.side)
            continue;
        const cnb_frame_data view = cnb_cascade_view(&cascades->each[i], plan.side, eye);
        for (int axis = 0; axis < 2; axis++)
            assert_true(fabs(row_of(view.view_projection, axis, &view, point) / 2 - read[axis]) < 0.1 / plan.side);
        assert_true(fabs(read[2]) < 0.5 && fabs(row_of(view.view_projection, 2, &view, point) - 0.5 - read[2]) < 1e-6);
        return;
    }
    fail_msg("no cascade has %g, %g, %g", point[0], point[1], point[2]);
}

static void all_that_is_seen_within_reach_is_in_a_map(void **state) {
    test_random random = {0};
    int seen = 0;
    for (int trial = 0; trial < case_count(400); trial++) {
        scene set = random_scene(&random);
        cnb_frame_data eye;
        const cnb_cascades cascades = fit(&set, &eye);
        for (int i = 0; i < 10 * BOXES; i++) {
            const cnb_bounds *box = &set.boxes[i % BOXES];
            double point[3];
            for (int axis = 0; axis < 3; axis++)
                point[axis] =
                    fmin(fmax(random_between(&random, box->least[axis] - 100, box->most[axis] + 100), box->least[axis]),
                         box->most[axis]);
            if (is_seen(&eye, point, cascades.reach_m)) {
                expect_drawn_where_it_is_read(&cascades, &eye, point);
                seen++;
            }
        }
    }
    assert_true(seen > 10000);
}

static void a_small_step_mostly_keeps_a_cascade_and_else_moves_it_by_whole_texels(void **state) {
    test_random random = {1};
    int kept = 0, all = 0;
    for (int trial = 0; trial < case_count(400); trial++) {
        scene set = random_scene(&random);
        cnb_frame_data eye;
        const cnb_cascades before = fit(&set, &eye);
        set.camera.eye_m[0] += 1;
        const cnb_cascades after = fit(&set, &eye);
        for (uint32_t i = 0; i < after.count; i++, all++) {
            kept += cnb_same_cascade(&before.each[i], &after.each[i]);
            for (int axis = 0; axis < 2; axis++)
                assert_true(fabs(remainder(after.each[i].centre[axis] / after.each[i].size[axis] * plan.side, 1)) <
                            1e-4);
        }
    }
    assert_in_range(kept, all * 9 / 10, all - 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(all_that_is_seen_within_reach_is_in_a_map),
        cmocka_unit_test(a_small_step_mostly_keeps_a_cascade_and_else_moves_it_by_whole_texels),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

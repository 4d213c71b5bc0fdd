/* Shadows and ambient occlusion, mostly round one box on level ground, where geometry says what to expect. */
#include "render/stage.h"

#include "view.h"

#include <math.h>

static const double HALF_SIZE_M[3] = {9, 6, 12};

typedef struct {
    double x, y, ground_z;
} site;

static int set_shade_stage(void **state) {
    return set_stage_with(state, PLAINEST_LOOK);
}

static int reset_look(void **state) {
    ((stage *)*state)->params = params_from("resolution=320x180 fog=0 " PLAINEST_LOOK);
    return 0;
}

static site with_lone_box(void **state) {
    cnb_city *city = city_of("buildings=1 relief=0 hills=0 rivers=0");
    const cnb_buildings *box = &city->tables.buildings;
    assert_int_equal(box->count, 1);
    box->height_dm[0] = (uint16_t)(20 * HALF_SIZE_M[2]);
    for (int c = 0; c < 4; c++) {
        box->dx_cm[c][0] = (int16_t)((c == 1 || c == 2 ? 100 : -100) * HALF_SIZE_M[0]);
        box->dy_cm[c][0] = (int16_t)((c >= 2 ? 100 : -100) * HALF_SIZE_M[1]);
    }
    with_city(state, city);
    return (site){0.001 * box->x_mm[0], 0.001 * box->y_mm[0], 0.001 * box->z_mm[0]};
}

/* Whether a ray meets the box, grown by a margin. It starts from a point relative to the middle of the box's foot. */
static bool meets_box(const double from[3], const double way[3], double margin_m) {
    double enters = 0, leaves = INFINITY;
    for (int axis = 0; axis < 3; axis++) {
        const double middle = (axis == 2 ? HALF_SIZE_M[2] : 0) - from[axis], half = HALF_SIZE_M[axis] + margin_m;
        enters = fmax(enters, fmin((middle - half) / way[axis], (middle + half) / way[axis]));
        leaves = fmin(leaves, fmax((middle - half) / way[axis], (middle + half) / way[axis]));
    }
    return enters < leaves;
}

typedef struct {
    bool is_box, is_ground; /* neither, at the box's outline and in the sky */
    double at[3];           /* on the ground */
} sight;

static sight seen_at(const double eye[3], const cnb_frame_data *view, size_t pixel) {
    const size_t row = pixel / WIDTH;
    const double across = (2 * (double)(pixel % WIDTH) + 1) / WIDTH - 1, down = (2 * (double)row + 1) / HEIGHT - 1;
    double way[3];
    for (int axis = 0; axis < 3; axis++)
        way[axis] = view->rays[8 + axis] + across * view->rays[axis] + down * view->rays[4 + axis];
    const double range = -eye[2] / way[2];
    return (sight){meets_box(eye, way, -0.3),
                   range > 0 && !meets_box(eye, way, 0.3),
                   {eye[0] + range * way[0], eye[1] + range * way[1], 0}};
}

static cnb_camera camera_at(site box, const double eye[3], double vertical_fov) {
    return (cnb_camera){
        {box.x + eye[0], box.y + eye[1], box.ground_z + eye[2]}, {box.x, box.y, box.ground_z + 4}, vertical_fov};
}

static int darkening(const shot *before, const shot *after, size_t pixel) {
    return before->pixels[pixel][1] - after->pixels[pixel][1];
}

typedef struct {
    const char *time;
    double eye[3], vertical_fov;
    double margin_m; /* for the shadow's soft edge */
} viewpoint;

static void expect_shadow(const stage *set, site box, const viewpoint *from, const shot *plain, const shot *shaded) {
    const cnb_camera camera = camera_at(box, from->eye, from->vertical_fov);
    const cnb_frame_data view = cnb_view_data(&camera, WIDTH, HEIGHT);
    const cnb_orb sun = cnb_sky_for(set->city, &set->params, 0).heavens.sun;
    size_t shadowed = 0, missing = 0, stray = 0, boxed = 0, speckles = 0;
    for (size_t pixel = 0; pixel < PIXELS; pixel++) {
        const sight seen = seen_at(from->eye, &view, pixel);
        const bool is_shadow = seen.is_ground && meets_box(seen.at, sun.way, -from->margin_m);
        const bool is_clear = seen.is_ground && !meets_box(seen.at, sun.way, from->margin_m);
        shadowed += is_shadow;
        missing += is_shadow && darkening(plain, shaded, pixel) < 4;
        stray += is_clear && abs(darkening(plain, shaded, pixel)) > 2;
        boxed += seen.is_box;
        speckles += seen.is_box && abs(darkening(plain, shaded, pixel)) > 2;
    }
    /* Kerbs have thin shadows of their own, and a soft edge laps round a corner that the sun grazes. */
    REQUIRE(shadowed > 100 && missing <= shadowed / 200 && stray <= PIXELS / 200 && speckles <= boxed / 20,
            "at %s, %zu of %zu pixels lack their shadow, and %zu on the ground and %zu on the box have one in error",
            from->time, missing, shadowed, stray, speckles);
}

static void set_time(stage *set, const char *time) {
    EXPECT_OK(cnb_param_parse(cnb_param_find("time"), time, &set->params, &error));
}

static void a_shadow_falls_where_the_sun_says_and_nowhere_else(void **state) {
    static const viewpoint views[] = {{"9:00", {-30, 60, 50}, 0.8, 0.6},
                                      {"12:00", {25, 30, 9}, 1, 0.4},
                                      {"15:30", {60, -50, 70}, 0.8, 0.6},
                                      {"17:10", {70, -60, 90}, 1, 1},
                                      {"14:00", {100, 150, 200}, 0.3, 1}};
    static shot shots[2][CNB_COUNT_OF(views)];
    const site box = with_lone_box(state);
    stage *set = *state;
    for (int shadows = 0; shadows < 2; shadows++) {
        set->params.shadows = shadows;
        for (size_t i = 0; i < CNB_COUNT_OF(views); i++) {
            set_time(set, views[i].time);
            take(set, "frustum", camera_at(box, views[i].eye, views[i].vertical_fov), &shots[shadows][i]);
            if (shadows)
                expect_shadow(set, box, &views[i], &shots[0][i], &shots[1][i]);
        }
    }
}

static void hills_shade_their_valleys_only_when_the_sun_is_low(void **state) {
    static const char *const times[] = {"12:00", "17:35"};
    static shot shots[2][2];
    stage *set = with_city(state, city_of("preset=hillside buildings=0 size=3km rivers=0 cliffs=0 hills=120"));
    for (int i = 0; i < 4; i++) {
        set->params.shadows = i / 2;
        set_time(set, times[i % 2]);
        take(set, "frustum", named_camera(set, CNB_CAMERA_OBLIQUE, 0), &shots[i / 2][i % 2]);
    }
    assert_in_range(count_differing(&shots[0][0], &shots[1][0], 2), 0, PIXELS / 500);
    assert_in_range(count_differing(&shots[0][1], &shots[1][1], 2), PIXELS / 100, PIXELS / 2);
}

static void occlusion_darkens_the_ground_more_the_nearer_a_wall_is(void **state) {
    static const double eye[3] = {25, 60, 70}, limits_m[] = {1.5, 5, 12, 30, INFINITY};
    static shot plain, shaded;
    const site box = with_lone_box(state);
    stage *set = *state;
    const cnb_camera camera = camera_at(box, eye, 0.9);
    const cnb_frame_data view = cnb_view_data(&camera, WIDTH, HEIGHT);
    take(set, "frustum", camera, &plain);
    set->params.occlusion = true;
    take(set, "frustum", camera, &shaded);
    double sums[CNB_COUNT_OF(limits_m)] = {0}, counts[CNB_COUNT_OF(limits_m)] = {0};
    for (size_t pixel = 0; pixel < PIXELS; pixel++) {
        const sight seen = seen_at(eye, &view, pixel);
        const double from_wall_m = fmax(fabs(seen.at[0]) - HALF_SIZE_M[0], fabs(seen.at[1]) - HALF_SIZE_M[1]);
        size_t ring = 0;
        while (from_wall_m > limits_m[ring])
            ring++;
        sums[ring] += seen.is_ground * (double)darkening(&plain, &shaded, pixel) / plain.pixels[pixel][1];
        counts[ring] += seen.is_ground;
        assert_true(darkening(&plain, &shaded, pixel) >= -1);
    }
    for (size_t ring = 1; ring < CNB_COUNT_OF(limits_m); ring++)
        assert_true(sums[ring] / counts[ring] < sums[ring - 1] / counts[ring - 1]);
    assert_in_range(lround(1000 * sums[0] / counts[0]), 50, 500);
    assert_in_range(lround(1000 * sums[4] / counts[4]), 0, 5);

    const double above[3] = {0, 0.1, 40}; /* sees only the roof */
    take(set, "frustum", camera_at(box, above, 0.5), &shaded);
    set->params.occlusion = false;
    take(set, "frustum", camera_at(box, above, 0.5), &plain);
    assert_int_equal(count_differing(&plain, &shaded, 1), 0);
}

static uint64_t map_triangles(const shot *taken) {
    return taken->stats.passes[CNB_PASS_SHADOWS].triangles + taken->stats.passes[CNB_PASS_OCCLUSION].triangles;
}

static void kept_maps_give_the_picture_that_fresh_ones_do(void **state) {
    static shot kept, fresh;
    stage *set = with_city(state, city_of("buildings=2k"));
    set->params.shadows = set->params.occlusion = true;
    uint64_t kept_triangles = 0, fresh_triangles = 0;
    for (size_t frame = 0; frame < 12; frame++) {
        const cnb_camera camera = named_camera(set, CNB_CAMERA_FLYBY, frame);
        take(set, "frustum", camera, &kept);
        cnb_renderer_forget_maps(set->renderer);
        take(set, "frustum", camera, &fresh);
        assert_in_range(count_differing(&kept, &fresh, 0), 0, PIXELS / 5000);
        kept_triangles += map_triangles(&kept);
        fresh_triangles += map_triangles(&fresh);
    }
    assert_in_range(kept_triangles, 1, fresh_triangles / 2);
}

static void maps_are_drawn_again_for_a_new_sun_or_city(void **state) {
    static shot first, again;
    stage *set = with_city(state, city_of("buildings=2k"));
    set->params.shadows = set->params.occlusion = true;
    const cnb_camera camera = named_camera(set, CNB_CAMERA_OBLIQUE, 0);
    take(set, "frustum", camera, &first);
    take(set, "direct", camera, &again);
    assert_true(map_triangles(&first) > 0 && map_triangles(&again) == 0);
    assert_in_range(count_differing(&first, &again, 0), 0, PIXELS / 5000);

    set_time(set, "15:35");
    take(set, "frustum", camera, &again);
    assert_true(again.stats.passes[CNB_PASS_SHADOWS].triangles > 0);
    assert_int_equal(again.stats.passes[CNB_PASS_OCCLUSION].triangles, 0);

    take(with_city(state, city_of("buildings=2k")), "frustum", camera, &again);
    assert_int_equal(again.stats.passes[CNB_PASS_OCCLUSION].triangles,
                     first.stats.passes[CNB_PASS_OCCLUSION].triangles);
}

static void a_coarse_map_leaves_out_small_things_but_none_of_the_ground(void **state) {
    static shot near, far;
    stage *set = with_city(state, city_of("preset=suburbia buildings=2k"));
    set->params.shadows = set->params.occlusion = true;
    take(set, "instanced", (cnb_camera){{0, 0, 40000}, {0, 0, 0}, 0.05}, &near);
    take(set, "instanced", (cnb_camera){{0, 0, 40000}, {0, 0, 0}, 2}, &far);
    const uint64_t buildings = far.stats.passes[CNB_PASS_BUILDINGS].triangles;
    assert_true(near.stats.passes[CNB_PASS_SHADOWS].triangles > buildings);

    const cnb_bank *bank = &set->renderer->residency.banks[0];
    const cnb_record *records = bank->records_read.mapped;
    assert_int_equal(records[CNB_RECORD(CNB_LIST_CANOPY, cnb_box_number)].instance_count, 0);
    assert_int_equal(records[CNB_RECORD(CNB_LIST_CANOPY, cnb_half_road_number)].instance_count,
                     bank->list_length[cnb_half_road_number]);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test_setup(a_shadow_falls_where_the_sun_says_and_nowhere_else, reset_look),
        cmocka_unit_test_setup(hills_shade_their_valleys_only_when_the_sun_is_low, reset_look),
        cmocka_unit_test_setup(occlusion_darkens_the_ground_more_the_nearer_a_wall_is, reset_look),
        cmocka_unit_test_setup(kept_maps_give_the_picture_that_fresh_ones_do, reset_look),
        cmocka_unit_test_setup(maps_are_drawn_again_for_a_new_sun_or_city, reset_look),
        cmocka_unit_test_setup(a_coarse_map_leaves_out_small_things_but_none_of_the_ground, reset_look),
        cmocka_unit_test(everything_is_released),
    };
    return cmocka_run_group_tests(tests, set_shade_stage, NULL);
}

#include "render/stage.h"

#include <math.h>

static int set_plain_stage(void **state) {
    return set_stage_with(state, PLAINEST_LOOK);
}

/* By day, each bank takes a draw for each shape that it has but the lights, and the sky takes one. */
static uint64_t indirect_draws(const stage *set) {
    const cnb_residency *residency = &set->renderer->residency;
    uint64_t draws = 1;
    for (size_t bank = 0; bank < residency->bank_count; bank++)
        for (uint32_t shape = 0; shape < CNB_SHAPES; shape++)
            draws += residency->banks[bank].list_length[shape] > 0 && cnb_shapes[shape]->pass != CNB_PASS_LIGHTS;
    return draws;
}

static void expect_paths_agree(const stage *set, cnb_camera camera) {
    static shot reference, other;
    take(set, "instanced", camera, &reference);
    for (size_t path = 0; path < cnb_render_path_names().count; path++) {
        take(set, cnb_name_at(cnb_render_path_names(), path), camera, &other);
        /* Where two surfaces are at exactly one depth, the later wins; and culling does not keep the order. */
        assert_in_range(count_differing(&reference, &other, 0), 0, PIXELS / 5000);
    }
}

static void every_path_draws_the_same_picture_and_counts_as_the_device_does(void **state) {
    const stage *set = with_city(state, city_of("buildings=8k"));
    for (int camera = 0; camera < CNB_CAMERA_COUNT; camera++)
        expect_paths_agree(set, named_camera(set, camera, 0));
    test_random random = {0};
    for (int i = 0; i < case_count(10); i++) {
        cnb_camera camera = {.vertical_fov = random_between(&random, 0.3, 1.6)};
        for (int axis = 0; axis < 3; axis++) {
            camera.eye_m[axis] = axis < 2 ? random_between(&random, -1200, 1200) : random_between(&random, 2, 300);
            camera.look_m[axis] = axis < 2 ? random_between(&random, -600, 600) : 0;
        }
        expect_paths_agree(set, camera);
    }
}

static void paths_differ_in_what_they_submit(void **state) {
    const stage *set = with_city(state, city_of("buildings=20k"));
    static shot direct, instanced, frustum;
    const cnb_camera camera = named_camera(set, CNB_CAMERA_STREET, 0);
    take(set, "direct", camera, &direct);
    take(set, "instanced", camera, &instanced);
    take(set, "frustum", camera, &frustum);
    const size_t buildings = cnb_city_rows(set->city, CNB_BUILDINGS);
    assert_in_range(direct.stats.counters.draw_calls, buildings, buildings * 11 / 10);
    assert_true(direct.stats.counters.triangles >= 6 * buildings);
    assert_in_range(instanced.stats.counters.triangles, direct.stats.counters.triangles,
                    direct.stats.counters.triangles * 11 / 10);
    assert_int_equal(instanced.stats.counters.draw_calls, indirect_draws(set));
    assert_int_equal(frustum.stats.counters.draw_calls, indirect_draws(set));
    assert_false(set->renderer->shading.pipelines.shapes[cnb_tree_number]); /* boxes come with no trees */
    assert_true(frustum.stats.counters.triangles < instanced.stats.counters.triangles * 3 / 4);
}

static void a_city_larger_than_one_bank_is_drawn_whole(void **state) {
    const stage *set = with_city(state, city_of("buildings=1500k relief=0 hills=0 rivers=0"));
    static shot instanced, frustum;
    assert_int_equal(set->renderer->residency.bank_count, 2);
    /* The last districts are the northernmost, so this sees both banks' pages. */
    const cnb_camera camera = {{0, 6000, 2500}, {0, 12000, 0}, 0.8};
    take(set, "instanced", camera, &instanced);
    take(set, "frustum", camera, &frustum);
    assert_in_range(count_differing(&instanced, &frustum, 0), 0, PIXELS / 1000);
    assert_int_equal(frustum.stats.counters.draw_calls, indirect_draws(set));
    assert_true(instanced.stats.passes[CNB_PASS_BUILDINGS].triangles >= 6 * cnb_city_rows(set->city, CNB_BUILDINGS));
}

static bool is_sky(const uint8_t *pixel) {
    return pixel[2] > 200 && pixel[2] > pixel[0] + 20;
}

static void each_camera_has_its_own_view_of_the_city(void **state) {
    const stage *set = with_city(state, city_of("buildings=20k"));
    static shot shots[CNB_CAMERA_COUNT + 1];
    for (int i = 0; i <= CNB_CAMERA_COUNT; i++) {
        take(set, "frustum", i < CNB_CAMERA_COUNT ? named_camera(set, i, 0) : named_camera(set, CNB_CAMERA_FLYBY, 30),
             &shots[i]);
        size_t edges = 0;
        for (size_t p = 1; p < PIXELS; p++)
            edges += abs(shots[i].pixels[p][0] - shots[i].pixels[p - 1][0]) > 24;
        assert_true(edges > PIXELS / 40);
        assert_false(is_sky(shots[i].pixels[PIXELS - WIDTH / 2]));
        for (int j = 0; j < i; j++)
            assert_true(count_differing(&shots[i], &shots[j], 8) > PIXELS / 10);
    }
    assert_true(is_sky(shots[CNB_CAMERA_SKYLINE].pixels[0]) && is_sky(shots[CNB_CAMERA_OBLIQUE].pixels[0]));
}

static void a_street_far_from_the_centre_is_drawn_as_one_near_it(void **state) {
    static shot near, far;
    const stage *set = with_city(state, city_of("preset=manhattan buildings=2k"));
    cnb_camera camera = named_camera(set, CNB_CAMERA_STREET, 0);
    take(set, "frustum", camera, &near);

    const cnb_tables *tables = &set->city->tables;
    const int32_t shift_mm = 900000000;
    int32_t *const columns[] = {tables->districts.x_mm, tables->nodes.x_mm, tables->buildings.x_mm};
    const size_t counts[] = {tables->districts.count, tables->nodes.count, tables->buildings.count};
    for (size_t c = 0; c < CNB_COUNT_OF(columns); c++)
        for (size_t row = 0; row < counts[c]; row++)
            columns[c][row] += shift_mm;
    camera.eye_m[0] += 0.001 * shift_mm;
    camera.look_m[0] += 0.001 * shift_mm;
    EXPECT_OK(cnb_renderer_load(set->renderer, set->city, (cnb_progress){0}, &error));
    take(set, "frustum", camera, &far);
    /* The grain of the ground is fixed to the world, so that differs a little. */
    assert_in_range(count_differing(&near, &far, 28), 0, PIXELS / 200);
}

/* The mean colour of the picture from straight above. */
static void mean_colour(void **state, const char *words, double rgb[3]) {
    static shot taken;
    const stage *set = with_city(state, city_of(words));
    cnb_params params = params_from("eye=0,0,600 look=0,1,0");
    take(set, "frustum", cnb_camera_for(set->city, &params, 0), &taken);
    for (int channel = 0; channel < 3; channel++) {
        rgb[channel] = 0;
        for (size_t i = 0; i < PIXELS; i++)
            rgb[channel] += (double)taken.pixels[i][channel] / PIXELS;
    }
}

#define PLAIN "buildings=0 size=3km land_cells=32 relief=0 hills=0 rivers=0 "

static void the_ground_shows_its_climate_and_the_sea_its_depth(void **state) {
    double wet[3], dry[3], cold[3], frozen[3], shallow[3], deep[3];
    mean_colour(state, PLAIN "moisture=1", wet);
    mean_colour(state, PLAIN "moisture=0", dry);
    mean_colour(state, PLAIN "north_temperature=-1 south_temperature=-1", cold);
    mean_colour(state, PLAIN "north_temperature=-30 south_temperature=-30", frozen);
    mean_colour(state, PLAIN "sea_level=2", shallow);
    mean_colour(state, PLAIN "sea_level=60", deep);
    assert_true(wet[1] > 1.4 * wet[0] && wet[1] > 1.4 * wet[2] && wet[1] < 100);
    assert_true(dry[0] > dry[1] && dry[1] > 1.3 * dry[2] && dry[1] > 150);
    assert_true(cold[1] > cold[0] + 15 && cold[2] > cold[0] + 15);
    assert_true(frozen[0] > 180 && frozen[2] > frozen[0] + 20); /* snow is white, so that is the sunlight's blue */
    assert_true(shallow[2] > shallow[0] + 30 && deep[1] < shallow[1] - 30);
}

static void count_device_span(void *context, const cnb_span *span) {
    assert_true(span->end_seconds >= span->start_seconds);
    *(int *)context += span->track == CNB_DEVICE_TRACK;
}

/* A software device's timestamps are not used, but they are valid enough to run the code that reads a GPU's. */
static void timestamps_give_the_device_a_time_and_a_track(void **state) {
    const stage *set = with_city(state, city_of("buildings=2k"));
    static shot taken;
    int device_spans = 0;
    cnb_device *device = &set->renderer->device;
    cnb_renderer_trace(set->renderer, (cnb_tracer){count_device_span, &device_spans});
    if (device->info.is_software) {
        take(set, "frustum", named_camera(set, CNB_CAMERA_OBLIQUE, 0), &taken);
        assert_true(taken.stats.gpu_ms < 0 && device_spans == 0);
        device->timestamp_bits = 64;
    }
    take(set, "frustum", named_camera(set, CNB_CAMERA_OBLIQUE, 0), &taken);
    cnb_renderer_trace(set->renderer, (cnb_tracer){0});
    assert_true(taken.stats.gpu_ms >= 0);
    assert_int_equal(device_spans, CNB_PASS_COUNT);
}

static void a_validation_message_is_an_error(void **state) {
    cnb_renderer *renderer;
    EXPECT_OK(cnb_renderer_create(&((stage *)*state)->params, &renderer, &error));
    const VkSemaphoreCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SEMAPHORE_CREATE_INFO, .flags = 1};
    VkSemaphore semaphore = VK_NULL_HANDLE;
    vkCreateSemaphore(renderer->device.device, &info, NULL, &semaphore);
    vkDestroySemaphore(renderer->device.device, semaphore, NULL);
    EXPECT_ERROR(cnb_renderer_destroy(renderer, &error), CNB_FAILED, "VkSemaphoreCreateInfo");
}

static void misuse_gets_an_error(void **state) {
    cnb_params params = params_from("resolution=16x16");
    cnb_renderer *renderer;
    EXPECT_OK(cnb_renderer_create(&params, &renderer, &error));
    EXPECT_ERROR(cnb_renderer_picture(renderer, &(cnb_picture){0}, &error), CNB_BAD_INPUT, "no frame");
    EXPECT_ERROR(cnb_renderer_draw(renderer, &(cnb_frame_request){0}, &(cnb_frame_stats){0}, &error), CNB_BAD_INPUT,
                 "no city");
    cnb_renderer_destroy(renderer, NULL);
    params = params_from("device=abacus");
    EXPECT_ERROR(cnb_renderer_create(&params, &renderer, &error), CNB_BAD_INPUT, "abacus");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_path_draws_the_same_picture_and_counts_as_the_device_does),
        cmocka_unit_test(paths_differ_in_what_they_submit),
        cmocka_unit_test(a_city_larger_than_one_bank_is_drawn_whole),
        cmocka_unit_test(each_camera_has_its_own_view_of_the_city),
        cmocka_unit_test(a_street_far_from_the_centre_is_drawn_as_one_near_it),
        cmocka_unit_test(the_ground_shows_its_climate_and_the_sea_its_depth),
        cmocka_unit_test(timestamps_give_the_device_a_time_and_a_track),
        cmocka_unit_test(a_validation_message_is_an_error),
        cmocka_unit_test(misuse_gets_an_error),
        cmocka_unit_test(everything_is_released),
    };
    return cmocka_run_group_tests(tests, set_plain_stage, NULL);
}

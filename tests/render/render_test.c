/* These run with the validation layer on, so that any message from it fails the call that caused it. */
#include "support/geometry.h"
#include "support/support.h"

#include "renderer.h"

#include <math.h>

enum { WIDTH = 320, HEIGHT = 180, PIXELS = WIDTH * HEIGHT };

typedef struct {
    cnb_params params;
    cnb_city *city;
    cnb_renderer *renderer;
} stage;

typedef struct {
    cnb_frame_stats stats;
    uint8_t pixels[PIXELS][4];
} shot;

static int set_up(void **state) {
    static stage shared;
    shared.params = params_from("buildings=20k resolution=320x180 validation=on");
    EXPECT_OK(cnb_renderer_create(&shared.params, &shared.renderer, &error));
    *state = &shared;
    return 0;
}

static stage *with_city(void **state, cnb_city *city) {
    stage *set = *state;
    cnb_city_free(set->city);
    set->city = city;
    EXPECT_OK(cnb_renderer_load(set->renderer, city, (cnb_progress){0}, &error));
    return set;
}

static void take(const stage *set, const char *path, cnb_camera camera, shot *taken) {
    const cnb_frame_request request = {camera, cnb_names_find(cnb_render_path_names(), path), 0, true};
    cnb_picture picture;
    EXPECT_OK(cnb_renderer_draw(set->renderer, &request, &taken->stats, &error) &&
              cnb_renderer_picture(set->renderer, &picture, &error));
    assert_true(picture.width == WIDTH && picture.height == HEIGHT);
    memcpy(taken->pixels, picture.rgba, sizeof taken->pixels);
}

static cnb_camera named_camera(const stage *set, int camera, size_t frame) {
    cnb_params params = set->params;
    params.camera = camera;
    return cnb_camera_for(set->city, &params, frame);
}

static size_t count_differing(const shot *a, const shot *b, int tolerance) {
    size_t differing = 0;
    for (size_t i = 0; i < PIXELS; i++) {
        int most = 0;
        for (int channel = 0; channel < 4; channel++)
            most = (int)fmax(most, abs(a->pixels[i][channel] - b->pixels[i][channel]));
        differing += most > tolerance;
    }
    return differing;
}

static void expect_paths_agree(const stage *set, cnb_camera camera) {
    static shot reference, other;
    take(set, "instanced", camera, &reference);
    for (size_t path = 0; path < cnb_render_path_names().count; path++) {
        take(set, cnb_name_at(cnb_render_path_names(), path), camera, &other);
        /* Where two surfaces are at exactly one depth, the later wins; and culling does not keep the order. */
        assert_in_range(count_differing(&reference, &other, 0), 0, PIXELS / 5000);
        if (other.stats.device_triangles >= 0)
            assert_int_equal(other.stats.counters.triangles, other.stats.device_triangles);
        else
            assert_null(strstr(cnb_renderer_device(set->renderer)->name, "llvmpipe"));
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
    assert_int_equal(instanced.stats.counters.draw_calls, CNB_SHAPES + 1);
    assert_int_equal(frustum.stats.counters.draw_calls, CNB_SHAPES + 1);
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
    assert_int_equal(frustum.stats.counters.draw_calls, 2 * CNB_SHAPES + 1);
    assert_true(instanced.stats.passes[CNB_PASS_BUILDINGS].triangles >= 6 * cnb_city_rows(set->city, CNB_BUILDINGS));
    assert_true(frustum.stats.device_triangles < 0 ||
                frustum.stats.counters.triangles == (uint64_t)frustum.stats.device_triangles);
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

/* Where the ray through a pixel's centre meets the box or prism of building 0, if it does. */
static bool ray_hits(const cnb_buildings *building, const cnb_camera *camera, size_t pixel, double margin_m) {
    const double *eye = camera->eye_m, *look = camera->look_m;
    const double flat = hypot(look[0] - eye[0], look[1] - eye[1]), pitch = atan2(look[2] - eye[2], flat);
    const point ahead = {(look[0] - eye[0]) / flat, (look[1] - eye[1]) / flat};
    const size_t row = pixel / WIDTH;
    const double scale = 2 * tan(camera->vertical_fov / 2) / HEIGHT;
    const double right = ((double)(pixel % WIDTH) + 0.5 - WIDTH / 2.0) * scale,
                 up = (HEIGHT / 2.0 - 0.5 - (double)row) * scale;
    const double forward = cos(pitch) - up * sin(pitch), rise = sin(pitch) + up * cos(pitch);
    const quad footprint = building_quad(building, 0);
    for (int step = 0; step < 1500; step++) {
        const double t = 0.1 * step, z = eye[2] + t * rise;
        const point at = {eye[0] + t * (forward * ahead.x + right * ahead.y),
                          eye[1] + t * (forward * ahead.y - right * ahead.x)};
        if (z > 0.14 + margin_m && z < 0.1 * building->height_dm[0] - margin_m &&
            depth_in_quad(&footprint, at) > margin_m)
            return true;
    }
    return false;
}

/* Only some faces of a prism are drawn, so from every side its pixels must be just those that its solid covers. */
static void a_building_covers_what_its_solid_does_from_every_side(void **state) {
    static const int16_t shapes[2][4][2] = {{{-900, -600}, {700, -800}, {900, 600}, {-700, 800}},
                                            {{-400, -700}, {300, -700}, {1300, 700}, {-1200, 700}}};
    static shot with, without;
    for (int view = 0; view < 16; view++) {
        cnb_city *city = city_of("buildings=1 relief=0 hills=0 rivers=0");
        const cnb_buildings *building = &city->tables.buildings;
        building->height_dm[0] = 200;
        building->style[0] = CNB_LACQUER;
        for (int c = 0; c < 4; c++) {
            building->dx_cm[c][0] = shapes[view % 2][c][0];
            building->dy_cm[c][0] = shapes[view % 2][c][1];
        }
        const double x = 0.001 * building->x_mm[0], y = 0.001 * building->y_mm[0], angle = (view >> 1) * M_PI / 4;
        const cnb_camera camera = {{x + 50 * cos(angle), y + 50 * sin(angle), view % 3 ? 45 : 5}, {x, y, 10}, 0.8};
        take(with_city(state, city), "frustum", camera, &with);
        building->z_mm[0] = -100000;
        EXPECT_OK(cnb_renderer_load(((stage *)*state)->renderer, city, (cnb_progress){0}, &error));
        take(*state, "frustum", camera, &without);

        size_t covered = 0;
        for (size_t pixel = (size_t)view; pixel < PIXELS; pixel += 97) {
            const bool changed = memcmp(with.pixels[pixel], without.pixels[pixel], 4) != 0;
            assert_true(changed ? ray_hits(building, &camera, pixel, -0.2) : !ray_hits(building, &camera, pixel, 0.2));
            covered += changed;
        }
        assert_true(covered > 20);
    }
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
    assert_in_range(count_differing(&near, &far, 16), 0, PIXELS / 200);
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

/* A test and not a tear-down, whose failure cmocka would not count. */
static void everything_is_released(void **state) {
    const stage *set = *state;
    cnb_city_free(set->city);
    EXPECT_OK(cnb_renderer_destroy(set->renderer, &error));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_path_draws_the_same_picture_and_counts_as_the_device_does),
        cmocka_unit_test(paths_differ_in_what_they_submit),
        cmocka_unit_test(a_city_larger_than_one_bank_is_drawn_whole),
        cmocka_unit_test(each_camera_has_its_own_view_of_the_city),
        cmocka_unit_test(a_building_covers_what_its_solid_does_from_every_side),
        cmocka_unit_test(a_street_far_from_the_centre_is_drawn_as_one_near_it),
        cmocka_unit_test(the_ground_shows_its_climate_and_the_sea_its_depth),
        cmocka_unit_test(timestamps_give_the_device_a_time_and_a_track),
        cmocka_unit_test(a_validation_message_is_an_error),
        cmocka_unit_test(misuse_gets_an_error),
        cmocka_unit_test(everything_is_released),
    };
    return cmocka_run_group_tests(tests, set_up, NULL);
}

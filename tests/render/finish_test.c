/* What is done to the picture as a whole: smoothing, wires, an overlay and bloom. */
#include "render/stage.h"

#include <conurb/skyline.h>

#include <math.h>

static shot plain, other;

static int set_finish_stage(void **state) {
    set_stage_with(state, PLAINEST_LOOK);
    const stage *set = with_city(state, city_of("preset=cityscape buildings=1k relief=0 hills=0 rivers=0"));
    take(set, "frustum", named_camera(set, CNB_CAMERA_SKYLINE, 0), &plain);
    return 0;
}

/* With one more parameter, which is then put back. */
static void take_with(void **state, const char *name, const char *value, cnb_camera camera, shot *taken) {
    stage set = *(stage *)*state;
    EXPECT_OK(cnb_param_parse(cnb_param_find(name), value, &set.params, &error));
    take(&set, "frustum", camera, taken);
}

static double mean_green(const shot *taken) {
    double sum = 0;
    for (size_t i = 0; i < PIXELS; i++)
        sum += taken->pixels[i][1];
    return sum / PIXELS;
}

static double roughness(const shot *taken) {
    double sum = 0;
    for (size_t i = 1; i < PIXELS; i++)
        sum += pow(taken->pixels[i][1] - taken->pixels[i - 1][1], 2);
    return sum;
}

static void antialiasing_softens_edges_and_keeps_the_brightness(void **state) {
    take_with(state, "antialias", "on", named_camera(*state, CNB_CAMERA_SKYLINE, 0), &other);
    assert_true(roughness(&other) < 0.9 * roughness(&plain));
    assert_true(fabs(mean_green(&other) - mean_green(&plain)) < 2);
}

static void a_wireframe_draws_lines_over_the_same_picture(void **state) {
    take_with(state, "wireframe", "on", named_camera(*state, CNB_CAMERA_SKYLINE, 0), &other);
    size_t darker = 0;
    for (size_t i = 0; i < PIXELS; i++)
        darker += other.pixels[i][1] < plain.pixels[i][1] - 8;
    assert_in_range(darker, PIXELS / 50, PIXELS / 2);
    assert_in_range(count_differing(&plain, &other, 8), darker, darker * 11 / 10);
}

static void a_device_that_cannot_draw_lines_says_so(void **state) {
    const stage *set = *state;
    cnb_frame_request request = {named_camera(set, CNB_CAMERA_SKYLINE, 0), 0, cnb_look_for(set->city, &set->params, 0)};
    request.look.wireframe = true;
    set->renderer->device.draws_lines = false;
    EXPECT_ERROR(cnb_renderer_draw(set->renderer, &request, &(cnb_frame_stats){0}, &error), CNB_BAD_INPUT, "wireframe");
}

/* From straight above, a pixel's place on the map is known. */
static void the_overlay_is_red_where_the_skyline_is_high_and_blue_where_it_is_low(void **state) {
    const stage *set = *state;
    const cnb_extent extent = cnb_city_extent(&set->city->tables);
    const double x = (extent.west + extent.east) / 2, y = (extent.south + extent.north) / 2, height_m = 20000;
    const double pixel_m = fmin((extent.east - extent.west) / WIDTH, (extent.north - extent.south) / HEIGHT);
    take_with(state, "overlay", "skyline",
              (cnb_camera){{x, y, height_m}, {x, y, 0}, 2 * atan(pixel_m * HEIGHT / 2 / height_m)}, &other);
    size_t high = 0, red = 0, low = 0, blue = 0, contours = 0;
    for (int row = 0; row < HEIGHT; row++) {
        for (int column = 0; column < WIDTH; column++) {
            const float level = cnb_skyline_at(&set->city->tables, x + (column + 0.5 - WIDTH / 2.0) * pixel_m,
                                               y - (row + 0.5 - HEIGHT / 2.0) * pixel_m);
            const uint8_t *pixel = other.pixels[row * WIDTH + column];
            const bool is_contour = pixel[0] > 215 && pixel[1] > 215 && pixel[2] > 215;
            assert_true(!is_contour || fabs(remainder(level, 0.1)) < 0.025);
            contours += is_contour;
            high += level > 0.8f;
            red += level > 0.8f && pixel[0] > pixel[2] + 30;
            low += level < 0.4f;
            blue += level < 0.4f && pixel[2] > pixel[0] + 30;
        }
    }
    assert_true(high > 100 && red > high * 2 / 3 && low > 100 && blue > low * 2 / 3 && contours > 100);
}

static void bloom_spreads_light_at_night_and_costs_nothing_by_day(void **state) {
    static shot night;
    stage *set = *state;
    const cnb_camera camera = named_camera(set, CNB_CAMERA_SKYLINE, 0);
    take_with(state, "bloom", "on", camera, &other);
    assert_in_range(count_differing(&plain, &other, 0), 0, PIXELS / 5000);
    assert_int_equal(other.stats.passes[CNB_PASS_BLOOM].draw_calls + other.stats.passes[CNB_PASS_LIGHTS].draw_calls, 0);

    EXPECT_OK(cnb_param_parse(cnb_param_find("time"), "23:00", &set->params, &error));
    take(set, "frustum", camera, &night);
    take_with(state, "bloom", "on", camera, &other);
    for (size_t i = 0; i < PIXELS; i++)
        assert_true(other.pixels[i][1] >= night.pixels[i][1] - 1 && other.pixels[i][3] == 255);
    assert_in_range(count_differing(&night, &other, 6), PIXELS / 50, PIXELS * 3 / 4);
    assert_in_range(other.pixels[0][1], 0, night.pixels[0][1] + 2); /* the empty sky stays dark */
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(antialiasing_softens_edges_and_keeps_the_brightness),
        cmocka_unit_test(a_wireframe_draws_lines_over_the_same_picture),
        cmocka_unit_test(a_device_that_cannot_draw_lines_says_so),
        cmocka_unit_test(the_overlay_is_red_where_the_skyline_is_high_and_blue_where_it_is_low),
        cmocka_unit_test(bloom_spreads_light_at_night_and_costs_nothing_by_day),
        cmocka_unit_test(everything_is_released),
    };
    return cmocka_run_group_tests(tests, set_finish_stage, NULL);
}

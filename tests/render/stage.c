#include "render/stage.h"

#include <math.h>

int set_stage_with(void **state, const char *words) {
    static stage shared;
    char all[512];
    snprintf(all, sizeof all, "buildings=20k resolution=%dx%d validation=on fog=0 %s", WIDTH, HEIGHT, words);
    shared.params = params_from(all);
    EXPECT_OK(cnb_renderer_create(&shared.params, &shared.renderer, &error));
    *state = &shared;
    return 0;
}

int set_stage(void **state) {
    return set_stage_with(state, "");
}

stage *with_city(void **state, cnb_city *city) {
    stage *set = *state;
    cnb_city_free(set->city);
    set->city = city;
    EXPECT_OK(cnb_renderer_load(set->renderer, city, (cnb_progress){0}, &error));
    return set;
}

void take(const stage *set, const char *path, cnb_camera camera, shot *taken) {
    const cnb_frame_request request = {camera, cnb_names_find(cnb_render_path_names(), path),
                                       cnb_look_for(set->city, &set->params, 0), true};
    cnb_picture picture;
    EXPECT_OK(cnb_renderer_draw(set->renderer, &request, &taken->stats, &error) &&
              cnb_renderer_picture(set->renderer, &picture, &error));
    assert_true(picture.width == WIDTH && picture.height == HEIGHT);
    if (taken->stats.device_triangles >= 0)
        assert_int_equal(taken->stats.counters.triangles, taken->stats.device_triangles);
    else
        assert_null(strstr(cnb_renderer_device(set->renderer)->name, "llvmpipe"));
    memcpy(taken->pixels, picture.rgba, sizeof taken->pixels);
}

cnb_camera named_camera(const stage *set, int camera, size_t frame) {
    cnb_params params = set->params;
    params.camera = camera;
    return cnb_camera_for(set->city, &params, frame);
}

size_t count_differing(const shot *a, const shot *b, int tolerance) {
    size_t differing = 0;
    for (size_t i = 0; i < PIXELS; i++) {
        int most = 0;
        for (int channel = 0; channel < 4; channel++)
            most = (int)fmax(most, abs(a->pixels[i][channel] - b->pixels[i][channel]));
        differing += most > tolerance;
    }
    return differing;
}

void everything_is_released(void **state) {
    const stage *set = *state;
    cnb_city_free(set->city);
    EXPECT_OK(cnb_renderer_destroy(set->renderer, &error));
}

/* Frames along a fixed camera path, or of a still view with one shading feature. An iteration is one frame. */
#include "rows/benchmarks.h"

#include "results/results.h"
#include "rows/picture_error.h"

#include <conurb/quantile.h>
#include <conurb/render.h>

#include <math.h>
#include <stdlib.h>
#include <string.h>

/* The view pans from this far to one side of the camera's own direction to as far to the other. */
#define PAN_RADIANS (8 * M_PI / 180)
enum { FLYBY_FRAMES_A_STEP = 100, MOST_FRAME_TIMES = 100000 };

typedef struct {
    cnb_bench *bench;
    const cnb_shading_feature *feature; /* NULL for a pan */
    cnb_city *city;
    cnb_renderer *renderer;
    int path;
    size_t frames;
} flight;

/* Large cities get fewer frames, since a software device takes seconds over each. */
static size_t count_frames(const flight *run) {
    const cnb_bench *bench = run->bench;
    const size_t buildings = cnb_city_rows(run->city, CNB_BUILDINGS);
    if (cnb_settings_has(bench->settings, "frames"))
        return bench->params.frames;
    if (run->feature)
        return 1;
    if (buildings > 3000000)
        return 2;
    return buildings > 300000 ? 3 : 4;
}

static cnb_frame_request request_for(const flight *run, size_t frame, int path) {
    const cnb_params *params = &run->bench->params;
    if (run->feature)
        return (cnb_frame_request){cnb_camera_for(run->city, params, 0), path, cnb_look_for(run->city, params, 0),
                                   .redraw_maps = run->feature->redraws_maps};
    cnb_camera camera = cnb_camera_for(run->city, params, frame * FLYBY_FRAMES_A_STEP);
    const double turn = run->frames > 1 ? PAN_RADIANS * (2 * (double)frame / (double)(run->frames - 1) - 1) : 0;
    const double east = camera.look_m[0] - camera.eye_m[0], north = camera.look_m[1] - camera.eye_m[1];
    camera.look_m[0] = camera.eye_m[0] + east * cos(turn) - north * sin(turn);
    camera.look_m[1] = camera.eye_m[1] + east * sin(turn) + north * cos(turn);
    return (cnb_frame_request){camera, path, cnb_look_for(run->city, params, frame), false};
}

static void add_path_to_work(const flight *run) {
    cnb_bench_add_view(run->bench);
    if (run->feature)
        cnb_bench_add_work(run->bench, &run->feature->redraws_maps, sizeof run->feature->redraws_maps);
    for (size_t frame = 0; frame < run->frames; frame++) {
        const cnb_camera camera = request_for(run, frame, 0).camera;
        int64_t rounded[7] = {[6] = llround(1000 * camera.vertical_fov)};
        for (int axis = 0; axis < 3; axis++) {
            rounded[axis] = llround(camera.eye_m[axis] + 0.123); /* off the halves, where libm's last bit would count */
            rounded[3 + axis] = llround(camera.look_m[axis] + 0.123);
        }
        cnb_bench_add_work(run->bench, rounded, sizeof rounded);
    }
}

static bool prepare(flight *run, cnb_error *error) {
    cnb_bench *bench = run->bench;
    if (!cnb_names_choose(cnb_render_path_names(), "render path", bench->params.path, &run->path, error) ||
        !cnb_renderer_create(&bench->params, &run->renderer, error) ||
        !cnb_bench_generate(bench, &(cnb_generate_options){0}, &run->city, error) ||
        !cnb_renderer_load(run->renderer, run->city, (cnb_progress){0}, error))
        return false;
    run->frames = count_frames(run);
    const cnb_device_info *device = cnb_renderer_device(run->renderer);
    json_object_set_new(bench->context, "device", json_string(device->name));
    json_object_set_new(bench->context, "driver", json_string(device->driver));
    return true;
}

static bool draw_picture(const flight *run, size_t frame, int path, cnb_picture *picture, cnb_error *error) {
    const cnb_frame_request request = request_for(run, frame, path);
    return cnb_renderer_draw(run->renderer, &request, &(cnb_frame_stats){0}, error) &&
           cnb_renderer_picture(run->renderer, picture, error);
}

static bool measure_picture_error(const flight *run, double *worst, cnb_error *error) {
    const int reference_path = cnb_names_find(cnb_render_path_names(), "instanced");
    const size_t bytes = 4 * run->bench->params.resolution[0] * run->bench->params.resolution[1];
    uint8_t *reference = malloc(bytes);
    bool done = reference || CNB_OUT_OF_MEMORY(error, "a picture");
    *worst = 0;
    for (size_t frame = 0; done && frame < run->frames; frame++) {
        cnb_picture picture;
        done = cnb_not_interrupted(error) && draw_picture(run, frame, reference_path, &picture, error);
        if (done)
            memcpy(reference, picture.rgba, bytes);
        done = done && draw_picture(run, frame, run->path, &picture, error);
        if (done)
            *worst = fmax(*worst, cnb_picture_error(reference, picture.rgba, picture.width, picture.height));
    }
    free(reference);
    return done;
}

/* With the last frame, so that the first lap finds the same maps kept as every other does. */
static bool warm_up(const flight *run, cnb_error *error) {
    return draw_picture(run, run->frames - 1, run->path, &(cnb_picture){0}, error);
}

/* The same work draws the same pictures, so they are checked once; either way, the last frame has been drawn. */
static bool check_picture(const flight *run, cnb_error *error) {
    char work[17];
    snprintf(work, sizeof work, "%016llx", (unsigned long long)run->bench->work);
    const json_t *earlier = run->bench->earlier_runs, *last = json_array_get(earlier, json_array_size(earlier) - 1);
    const char *last_work = json_string_value(json_object_get(last, "work"));
    double worst = json_number_value(json_object_get(last, "picture_error"));
    const bool known = last_work && strcmp(last_work, work) == 0;
    if (known ? !warm_up(run, error) : !measure_picture_error(run, &worst, error))
        return false;
    cnb_bench_note(run->bench, "picture_error", worst);
    return true;
}

static void note_frame_times(cnb_bench *bench, double *frame_ms, size_t count) {
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, json_real(round(1e4 * frame_ms[i]) / 1e4));
    json_object_set_new(bench->run, "frame_ms", list);
    cnb_bench_note(bench, "frame_p50_ms", cnb_quantile(frame_ms, count, 0.5));
    cnb_bench_note(bench, "frame_p95_ms", cnb_quantile(frame_ms, count, 0.95));
    cnb_bench_note(bench, "frame_p99_ms", cnb_quantile(frame_ms, count, 0.99));
}

/* A lap is the whole path, so that every view weighs alike. */
static bool time_frames(const flight *run, double *frame_ms, cnb_error *error) {
    cnb_bench *bench = run->bench;
    cnb_frame_counters most = {0};
    double gpu_ms = 0;
    do {
        double wall_ms = 0, cpu_ms = 0;
        for (size_t frame = 0; frame < run->frames; frame++) {
            const cnb_frame_request request = request_for(run, frame, run->path);
            cnb_frame_stats stats;
            if (!cnb_not_interrupted(error) || !cnb_renderer_draw(run->renderer, &request, &stats, error))
                return false;
            frame_ms[(bench->iterations + frame) % MOST_FRAME_TIMES] = stats.wall_ms;
            cnb_keep_greatest(&most, stats.counters);
            wall_ms += stats.wall_ms;
            cpu_ms += stats.cpu_ms;
            gpu_ms += stats.gpu_ms;
        }
        cnb_bench_add_lap(bench, wall_ms / 1000, cpu_ms / 1000, run->frames);
    } while (!cnb_bench_has_enough(bench));

    cnb_bench_count(bench, "triangles", most.triangles);
    cnb_bench_count(bench, "draw_calls", most.draw_calls);
    cnb_bench_count(bench, "instances", most.instances);
    if (gpu_ms >= 0)
        cnb_bench_note(bench, "gpu_time", gpu_ms / (double)bench->iterations);
    note_frame_times(bench, frame_ms, bench->iterations < MOST_FRAME_TIMES ? bench->iterations : MOST_FRAME_TIMES);
    return true;
}

static bool measure_frames(cnb_bench *bench, const cnb_shading_feature *feature, cnb_error *error) {
    flight run = {bench, feature};
    double *frame_ms = malloc(MOST_FRAME_TIMES * sizeof *frame_ms);
    bool done = frame_ms ? prepare(&run, error) : CNB_OUT_OF_MEMORY(error, "the frames' times");
    if (done) {
        cnb_bench_count_city(bench, run.city);
        add_path_to_work(&run);
        done = feature ? warm_up(&run, error) : check_picture(&run, error);
        cnb_memory_peak_reset();
    }
    done = done && time_frames(&run, frame_ms, error);
    free(frame_ms);
    cnb_city_free(run.city);
    return cnb_renderer_destroy(run.renderer, done ? error : NULL) && done;
}

static bool set_look(cnb_bench *bench, cnb_look_setting setting, cnb_error *error) {
    return !setting.name || cnb_param_parse(cnb_param_find(setting.name), setting.value, &bench->params, error);
}

/* The workload overrides these. */
static bool set_usual_look(cnb_bench *bench, const cnb_look_setting *usual, cnb_error *error) {
    for (; usual->name; usual++)
        if (!cnb_settings_has(bench->settings, usual->name) && !set_look(bench, *usual, error))
            return false;
    return true;
}

/* Each step of a pan would redraw the maps, which are the same on every path and would hide how the paths differ. */
static const cnb_look_setting no_maps[] = {{"shadows", "off"}, {"ambient_occlusion", "off"}, {0}};

bool cnb_measure_render(cnb_bench *bench, cnb_error *error) {
    return set_usual_look(bench, no_maps, error) && measure_frames(bench, NULL, error);
}

bool cnb_measure_shading(cnb_bench *bench, cnb_error *error) {
    static const cnb_look_setting plainest[] = {
        {"detail", "boxes"}, {"facade", "flat"}, {"bloom", "off"}, {"time", "15:30"}, {0}};
    const cnb_shading_feature *feature = bench->detail;
    return set_usual_look(bench, no_maps, error) && set_usual_look(bench, plainest, error) &&
           set_look(bench, feature->settings[0], error) && set_look(bench, feature->settings[1], error) &&
           measure_frames(bench, feature, error);
}

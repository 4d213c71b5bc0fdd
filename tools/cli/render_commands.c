/* `render` and `devices`. */
#include "commands.h"

#include <conurb/land.h>
#include <conurb/png_writer.h>
#include <conurb/render.h>

#include <inttypes.h>
#include <math.h>
#include <string.h>

static bool save_picture(cnb_renderer *renderer, const char *path, cnb_error *error) {
    cnb_picture picture;
    return cnb_renderer_picture(renderer, &picture, error) &&
           cnb_png_save(&(cnb_image){picture.width, picture.height, 4, picture.rgba}, path, error);
}

typedef struct {
    cnb_device_info device;
    const char *path;
    size_t frames;
    double prepare_seconds;
    cnb_render_report report;
} outcome;

static json_t *counters_json(cnb_frame_counters counters) {
    return json_pack("{sI sI sI}", "triangles", (json_int_t)counters.triangles, "draw_calls",
                     (json_int_t)counters.draw_calls, "instances", (json_int_t)counters.instances);
}

static json_t *outcome_json(const outcome *drawn) {
    const cnb_render_report *report = &drawn->report;
    json_t *passes = json_object();
    for (int pass = CNB_PASS_CULL + 1; pass < CNB_PASS_COUNT; pass++)
        json_object_set_new(passes, cnb_pass_names[pass], counters_json(report->passes[pass]));
    json_t *what =
        json_pack("{ss ss sI}", "device", drawn->device.name, "path", drawn->path, "frames", (json_int_t)drawn->frames);
    json_t *cost = json_pack("{so sf s{sf sf} sf so sI}", "passes", passes, "prepare_seconds", drawn->prepare_seconds,
                             "frame_ms", "p50", report->p50_ms, "p99", report->p99_ms, "cpu_ms", report->cpu_ms,
                             "gpu_ms", report->gpu_ms < 0 ? json_null() : json_real(report->gpu_ms), "peak_memory",
                             (json_int_t)cnb_memory_peak());
    return cnb_json_with(cnb_json_with(what, counters_json(report->counters)), cost);
}

static bool print_outcome(const cnb_arguments *arguments, const outcome *drawn, cnb_error *error) {
    const cnb_render_report *report = &drawn->report;
    const cnb_frame_counters counters = report->counters;
    if (cnb_option_value(arguments, "json"))
        return cnb_print_json(outcome_json(drawn), error);
    printf("%-12s %s\n%-12s %s\n", "device", drawn->device.name, "path", drawn->path);
    printf("%-12s %" PRIu64 "\n%-12s %" PRIu64 "\n", "triangles", counters.triangles, "draw calls",
           counters.draw_calls);
    printf("%-12s %.2f s\n%-12s %.1f ms", "prepare", drawn->prepare_seconds, "frame time", report->p50_ms);
    if (drawn->frames > 1)
        printf(" (median of %zu; p99 %.1f ms)", drawn->frames, report->p99_ms);
    if (report->gpu_ms >= 0)
        printf("\n%-12s %.2f ms", "GPU time", report->gpu_ms);
    printf("\n");
    if (cnb_option_value(arguments, "output"))
        printf("%-12s %s\n", "picture", cnb_option_value(arguments, "output"));
    return true;
}

/* The land's grid is coarse, and valleys and cuttings lie below it. */
static void warn_of_buried_eye(const cnb_tables *city, const cnb_point *eye) {
    const double cell_m = 0.001 * city->world.land_cell_mm[0], margin_m = 10;
    double lowest_m = INFINITY;
    for (int corner = 0; corner < 4; corner++) {
        const size_t row = cnb_land_row_at(&city->world, eye->xyz_m[0] + (corner & 1 ? 0.5 : -0.5) * cell_m,
                                           eye->xyz_m[1] + (corner & 2 ? 0.5 : -0.5) * cell_m);
        lowest_m = fmin(lowest_m, 0.001 * city->land.z_mm[row]);
    }
    if (eye->is_set && eye->xyz_m[2] < lowest_m - margin_m)
        fprintf(stderr, "conurb: warning: the eye seems to be underground; the land there is about %.0f m high\n",
                lowest_m);
}

static bool draw_city(cnb_renderer *renderer, const cnb_city *city, const cnb_params *params, outcome *drawn,
                      cnb_error *error) {
    warn_of_buried_eye(&city->tables, &params->eye);
    cnb_progress_line line;
    const double start = cnb_wall_seconds();
    bool done = cnb_renderer_load(renderer, city, cnb_progress_begin(&line, "meshing"), error);
    cnb_progress_end(&line);
    drawn->prepare_seconds += cnb_wall_seconds() - start;
    done =
        done && cnb_render_frames(renderer, city, params, cnb_progress_begin(&line, "drawing"), &drawn->report, error);
    cnb_progress_end(&line);
    drawn->prepare_seconds += drawn->report.warm_up_seconds;
    return done;
}

/* The device is opened first, so that a machine with no driver does not wait for a city to hear of it. */
static bool render(const cnb_arguments *arguments, const cnb_params *params, cnb_error *error) {
    const char *output = cnb_option_value(arguments, "output");
    if (cnb_settings_has(&arguments->flags, "time_step") && params->time_step_s != 0 && params->frames == 1)
        return CNB_FAIL(error, CNB_BAD_INPUT, "--time-step would change nothing here; it needs --frames");
    int path;
    if (!cnb_names_choose(cnb_render_path_names(), "render path", params->path, &path, error) ||
        !cnb_check_output(arguments, output, ".png", error))
        return false;
    const double start = cnb_wall_seconds();
    cnb_renderer *renderer;
    cnb_trace_file *trace;
    if (!cnb_trace_file_open(arguments, &trace, error) || !cnb_renderer_create(params, &renderer, error))
        return cnb_trace_file_close(trace, false, error);
    cnb_renderer_trace(renderer, cnb_trace_file_tracer(trace));
    outcome drawn = {.device = *cnb_renderer_device(renderer),
                     .path = cnb_name_at(cnb_render_path_names(), (size_t)path),
                     .frames = params->frames,
                     .prepare_seconds = cnb_wall_seconds() - start};
    if (drawn.device.is_software && strcmp(params->device, "best") == 0)
        fprintf(stderr, "conurb: no GPU was found, so the processor is drawing, through %s\n", drawn.device.name);

    cnb_city *city = NULL;
    bool done =
        cnb_obtain_city(arguments, params, cnb_trace_file_tracer(trace), &city, &(cnb_generate_report){0}, error) &&
        draw_city(renderer, city, params, &drawn, error) && (!output || save_picture(renderer, output, error));
    cnb_city_free(city);
    done = cnb_renderer_destroy(renderer, done ? error : NULL) && done;
    return cnb_trace_file_close(trace, done, error) && print_outcome(arguments, &drawn, error);
}

static bool run_render(const cnb_arguments *arguments, cnb_error *error) {
    cnb_params params;
    const bool done = cnb_resolve_params(arguments, &params, error) && render(arguments, &params, error);
    cnb_drawings_free(&params.drawings);
    return done;
}

static bool run_devices(const cnb_arguments *arguments, cnb_error *error) {
    cnb_device_info devices[CNB_MAX_DEVICES];
    size_t count;
    if (!cnb_list_devices(devices, &count, error))
        return false;
    if (!cnb_option_value(arguments, "json")) {
        for (size_t i = 0; i < count; i++)
            printf("%zu  %s (%s; %s)%s%s\n", i, devices[i].name, devices[i].kind, devices[i].driver,
                   devices[i].lacks ? ", which lacks " : "", devices[i].lacks ? devices[i].lacks : "");
        return true;
    }
    json_t *list = json_array();
    for (size_t i = 0; i < count; i++)
        json_array_append_new(list, json_pack("{ss ss ss ss?}", "name", devices[i].name, "kind", devices[i].kind,
                                              "driver", devices[i].driver, "lacks", devices[i].lacks));
    return cnb_print_json(json_pack("{so}", "devices", list), error);
}

const cnb_command cnb_render_command = {
    "render",
    {.usage = "conurb render [CITY|SCENE] [parameters] [-o frame.png]",
     .summary = "Draws a city with Vulkan and reports triangles, draw calls and frame time.",
     .param_classes = CNB_ANY_PARAM,
     .most_inputs = 1,
     .options = {CNB_JSON_OPTION,
                 {.name = "output", .letter = 'o', .argument = "FILE", .help = "Saves the last frame."},
                 CNB_TRACE_OPTION}},
    run_render};

const cnb_command cnb_devices_command = {
    "devices",
    {.usage = "conurb devices", .summary = "Lists the Vulkan devices.", .options = {CNB_JSON_OPTION}},
    run_devices};

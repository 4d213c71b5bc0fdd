/* A timed run of frames. */
#include <conurb/quantile.h>
#include <conurb/render.h>

#include <stdlib.h>

static uint64_t greater(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

void cnb_keep_greatest(cnb_frame_counters *most, cnb_frame_counters other) {
    *most = (cnb_frame_counters){greater(most->triangles, other.triangles), greater(most->draw_calls, other.draw_calls),
                                 greater(most->instances, other.instances)};
}

cnb_look cnb_look_for(const cnb_city *city, const cnb_params *params, size_t frame) {
    return (cnb_look){.sky = cnb_sky_for(city, params, frame),
                      .facade = (cnb_facade_mode)params->facade,
                      .shadows = params->shadows,
                      .occlusion = params->occlusion,
                      .bloom = params->bloom,
                      .antialias = params->antialias,
                      .wireframe = params->wireframe,
                      .overlay = (cnb_overlay)params->overlay};
}

static bool draw_frames(cnb_renderer *renderer, const cnb_city *city, const cnb_params *params, cnb_progress progress,
                        double *const times[3], cnb_render_report *report, cnb_error *error) {
    cnb_frame_request request = {.camera = cnb_camera_for(city, params, 0), .look = cnb_look_for(city, params, 0)};
    cnb_frame_stats stats;
    const double start = cnb_wall_seconds();
    if (!cnb_names_choose(cnb_render_path_names(), "render path", params->path, &request.path, error) ||
        !cnb_renderer_draw(renderer, &request, &stats, error))
        return false;
    *report = (cnb_render_report){.warm_up_seconds = cnb_wall_seconds() - start};

    for (size_t frame = 0; frame < params->frames; frame++) {
        if (params->camera == CNB_CAMERA_FLYBY)
            request.camera = cnb_camera_for(city, params, frame);
        request.look = cnb_look_for(city, params, frame);
        if (!cnb_renderer_draw(renderer, &request, &stats, error))
            return false;
        times[0][frame] = stats.wall_ms;
        times[1][frame] = stats.cpu_ms;
        times[2][frame] = stats.gpu_ms;
        cnb_keep_greatest(&report->counters, stats.counters);
        for (int pass = 0; pass < CNB_PASS_COUNT; pass++)
            cnb_keep_greatest(&report->passes[pass], stats.passes[pass]);
        cnb_report_progress(progress, frame + 1, params->frames);
    }
    return true;
}

bool cnb_render_frames(cnb_renderer *renderer, const cnb_city *city, const cnb_params *params, cnb_progress progress,
                       cnb_render_report *report, cnb_error *error) {
    if (!cnb_params_check(params, error))
        return false;
    const size_t frames = params->frames;
    double *wall_ms = malloc(3 * frames * sizeof *wall_ms);
    if (!wall_ms)
        return CNB_OUT_OF_MEMORY(error, "the frames' times");
    double *const times[3] = {wall_ms, wall_ms + frames, wall_ms + 2 * frames};
    const bool done = draw_frames(renderer, city, params, progress, times, report, error);
    if (done) {
        report->p50_ms = cnb_quantile(wall_ms, frames, 0.5);
        report->p99_ms = cnb_quantile(wall_ms, frames, 0.99);
        report->cpu_ms = cnb_quantile(times[1], frames, 0.5);
        report->gpu_ms = cnb_quantile(times[2], frames, 0.5);
    }
    free(wall_ms);
    return done;
}

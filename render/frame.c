/* Prepares, records and runs one frame. */
#include "renderer.h"
#include "sky/light.h"
#include "view.h"

const char *const cnb_pass_names[CNB_PASS_COUNT] = {"cull",     "shadows", "occlusion", "buildings", "furniture",
                                                    "surfaces", "sky",     "lights",    "bloom"};

/* What a frame has in it. */
typedef struct {
    int path;
    cnb_variant variant;
    bool shapes[CNB_SHAPES];
    uint32_t stars;
    float glow;
} agenda;

static void draw_shape(cnb_frame *frame, const cnb_render_path *path, uint32_t shape, VkPipeline pipeline) {
    cnb_bind_pipeline(frame, pipeline);
    for (size_t i = 0; i < frame->residency->bank_count; i++) {
        cnb_bind_bank(frame, &frame->residency->banks[i], CNB_LIST_VISIBLE, VK_PIPELINE_BIND_POINT_GRAPHICS);
        path->draw(frame, &frame->residency->banks[i], shape);
    }
}

static void draw_shapes(cnb_frame *frame, const agenda *work) {
    const cnb_picture_pipelines *pipelines = &frame->shading->pipelines;
    for (uint32_t shape = 0; shape < CNB_SHAPES; shape++) {
        if (!work->shapes[shape] || cnb_shapes[shape]->pass != frame->pass)
            continue;
        draw_shape(frame, &cnb_render_paths[work->path], shape, pipelines->shapes[shape]);
        if (pipelines->wires[shape])
            draw_shape(frame, &cnb_render_paths[work->path], shape, pipelines->wires[shape]);
    }
}

static void draw_sky(cnb_frame *frame, uint32_t stars) {
    cnb_bind_bank(frame, &frame->residency->banks[0], CNB_LIST_VISIBLE, VK_PIPELINE_BIND_POINT_GRAPHICS);
    cnb_bind_pipeline(frame, frame->shading->pipelines.sky);
    cnb_draw_triangles(frame, 1);
    if (stars > 0) {
        cnb_bind_pipeline(frame, frame->shading->pipelines.starlight);
        cnb_draw_triangles(frame, 2 * stars);
    }
}

/* Buildings, then the ground, then the sky: each hides as much of the next as it can. */
static void record_pass(cnb_frame *frame, const cnb_renderer *renderer, const agenda *work) {
    switch (frame->pass) {
    case CNB_PASS_CULL:
        if (renderer->cull[work->path])
            cnb_cull(frame, renderer->cull[work->path], CNB_LIST_VISIBLE);
        break;
    case CNB_PASS_SHADOWS:
        if (work->variant.has_shadows)
            cnb_shadows_record(frame, &renderer->casters, &renderer->shadows);
        break;
    case CNB_PASS_OCCLUSION:
        if (work->variant.has_occlusion)
            cnb_occlusion_record(frame, &renderer->casters, &renderer->occlusion);
        break;
    case CNB_PASS_SKY:
        draw_sky(frame, work->stars);
        break;
    case CNB_PASS_BLOOM:
        if (work->glow > 0)
            cnb_bloom_record(frame, &renderer->bloom, work->glow);
        break;
    default:
        draw_shapes(frame, work);
    }
}

static void record_frame(cnb_frame *frame, cnb_renderer *renderer, const agenda *work, bool ask_device) {
    const cnb_device *device = frame->device;
    const cnb_target *target = &renderer->target;
    cnb_queries_begin(device, ask_device, &renderer->queries);
    vkCmdBindIndexBuffer(device->commands, frame->shading->indices.buffer, 0, VK_INDEX_TYPE_UINT16);
    for (frame->pass = 0; frame->pass < CNB_PASS_COUNT; frame->pass++) {
        cnb_queries_mark(device, frame->pass, &renderer->queries);
        if (frame->pass == CNB_PASS_BUILDINGS)
            cnb_pass_begin(device, target->pass, target->framebuffer, target->size);
        cnb_begin_label(device, cnb_pass_names[frame->pass]);
        record_pass(frame, renderer, work);
        cnb_end_label(device);
        if (frame->pass == CNB_PASS_LIGHTS)
            vkCmdEndRenderPass(device->commands);
    }
    cnb_queries_end(device, &renderer->queries);
    cnb_record_readback(frame);
}

static agenda agenda_for(const cnb_renderer *renderer, const cnb_frame_request *request, const cnb_sky_data *sky) {
    const cnb_look *look = &request->look;
    agenda work = {.path = request->path,
                   .variant = {.facade = (uint32_t)look->facade,
                               .is_night = sky->night > 0,
                               .has_shadows = look->shadows && cnb_casts_shadows(sky),
                               .has_occlusion = look->occlusion,
                               .has_overlay = look->overlay != CNB_OVERLAY_NONE,
                               .is_antialiased = look->antialias,
                               .is_wireframe = look->wireframe},
                   .stars = cnb_stars_to_draw(&renderer->shading.stars, sky),
                   .glow = look->bloom ? sky->night : 0};
    for (uint32_t shape = 0; shape < CNB_SHAPES; shape++)
        work.shapes[shape] = cnb_residency_has(&renderer->residency, shape) &&
                             (cnb_shapes[shape]->pass != CNB_PASS_LIGHTS || work.variant.is_night);
    return work;
}

/* Makes the images and pipelines that this frame is the first to need. */
static bool prepare(cnb_renderer *renderer, const agenda *work, cnb_error *error) {
    const cnb_device *device = &renderer->device;
    const cnb_render_path *path = &cnb_render_paths[work->path];
    const cnb_variant variant = work->variant;
    cnb_shading *shading = &renderer->shading;
    const cnb_workshop shop = {device, shading, &renderer->residency, &renderer->filters, &renderer->casters};
    return (!path->cull ||
            cnb_need_compute(device, shading->layout, path->cull, path->name, &renderer->cull[work->path], error)) &&
           cnb_queries_prepare(device, &renderer->queries, error) &&
           cnb_target_use(device, variant.is_antialiased ? VK_SAMPLE_COUNT_4_BIT : VK_SAMPLE_COUNT_1_BIT,
                          &renderer->target, error) &&
           cnb_shading_use(device, renderer->target.pass, variant, work->shapes, work->stars > 0, shading, error) &&
           (!variant.has_shadows || cnb_shadows_prepare(&shop, &renderer->shadows, error)) &&
           (!variant.has_occlusion || cnb_occlusion_prepare(&shop, &renderer->occlusion, error)) &&
           (work->glow == 0 ||
            cnb_bloom_prepare(device, &renderer->filters, &renderer->target.picture, &renderer->bloom, error));
}

static void set_views(cnb_renderer *renderer, const cnb_frame_request *request, const agenda *work, cnb_sky_data sky) {
    const VkExtent2D size = renderer->target.size;
    cnb_frame_data view = cnb_view_data(&request->camera, size.width, size.height);
    view.sky = sky;
    if (request->redraw_maps)
        cnb_renderer_forget_maps(renderer);
    if (work->variant.has_shadows)
        view.shadows =
            cnb_maps_aim(&renderer->shadows.maps, &renderer->shading, &renderer->residency.bulk, &view, sky.to_sun);
    if (work->variant.has_occlusion)
        view.canopy = cnb_maps_aim(&renderer->occlusion.maps, &renderer->shading, &renderer->residency.bulk, &view,
                                   (const float[3]){0, 0, 1});
    cnb_set_view(&renderer->shading, CNB_LIST_VISIBLE, &view);
}

static bool run_frame(cnb_renderer *renderer, const cnb_frame_request *request, const agenda *work, cnb_sky_data sky,
                      cnb_frame_stats *stats, cnb_error *error) {
    const double start = cnb_wall_seconds(), cpu_start = cnb_cpu_seconds();
    cnb_frame frame = {&renderer->device, &renderer->shading, &renderer->residency};
    if (!cnb_device_begin(frame.device, error))
        return false;
    set_views(renderer, request, work, sky);
    record_frame(&frame, renderer, work, request->ask_device);
    renderer->has_picture = cnb_device_submit_and_wait(frame.device, error);
    if (!renderer->has_picture) {
        cnb_renderer_forget_maps(renderer);
        return false;
    }
    const double end = cnb_wall_seconds();
    *stats = (cnb_frame_stats){.wall_ms = 1000 * (end - start),
                               .cpu_ms = 1000 * (cnb_cpu_seconds() - cpu_start),
                               .gpu_ms = -1,
                               .device_triangles = -1};
    cnb_count_work(&frame, stats);
    cnb_trace(renderer->tracer, (cnb_span){"frame", 0, renderer->frames_drawn++, start, end});
    cnb_trace(renderer->tracer, (cnb_span){"submit and wait", 0, -1, renderer->queries.marks[CNB_PASS_COUNT], end});
    return cnb_queries_read(frame.device, &renderer->queries, renderer->tracer, stats, error);
}

bool cnb_renderer_draw(cnb_renderer *renderer, const cnb_frame_request *request, cnb_frame_stats *stats,
                       cnb_error *error) {
    if (request->path < 0 || (size_t)request->path >= cnb_render_path_names().count)
        return CNB_FAIL(error, CNB_BAD_INPUT, "there is no render path number %d", request->path);
    if (renderer->residency.bank_count == 0)
        return CNB_FAIL(error, CNB_BAD_INPUT, "no city has been loaded");
    if (!cnb_stars_use(&renderer->device, &request->look.sky, &renderer->shading.stars, error))
        return false;
    const cnb_sky_data sky = cnb_sky_light(&request->look.sky, &request->camera);
    const agenda work = agenda_for(renderer, request, &sky);
    return prepare(renderer, &work, error) && run_frame(renderer, request, &work, sky, stats, error);
}

#include "renderer.h"

#include "overlay.h"
#include "skin_buffer.h"

#include <stdlib.h>

static bool open_renderer(cnb_renderer *renderer, const cnb_params *params, cnb_error *error) {
    const VkExtent2D size = {(uint32_t)params->resolution[0], (uint32_t)params->resolution[1]};
    renderer->threads = cnb_thread_count((int)params->threads);
    renderer->detail = (cnb_detail)params->detail;
    renderer->kernels = cnb_kernels_for(params->isa, error);
    return renderer->kernels && cnb_device_open(&renderer->device, params, error) &&
           cnb_target_create(&renderer->device, size, &renderer->target, error) &&
           cnb_shading_create(&renderer->device, &renderer->shading, error) &&
           cnb_overlay_create(&renderer->device, &renderer->shading, &renderer->overlay, error) &&
           cnb_filters_create(&renderer->device, &renderer->filters, error) &&
           cnb_shadows_create(&renderer->device, &renderer->shading, size, &renderer->shadows, error) &&
           cnb_occlusion_create(&renderer->device, &renderer->shading, size, &renderer->occlusion, error) &&
           cnb_device_is_clean(&renderer->device, error);
}

bool cnb_renderer_create(const cnb_params *params, cnb_renderer **renderer, cnb_error *error) {
    *renderer = NULL;
    if (!cnb_params_check(params, error))
        return false;
    cnb_renderer *made = calloc(1, sizeof *made);
    if (!made)
        return CNB_OUT_OF_MEMORY(error, "the renderer");
    if (open_renderer(made, params, error))
        *renderer = made;
    else
        cnb_renderer_destroy(made, NULL);
    return *renderer != NULL;
}

bool cnb_renderer_destroy(cnb_renderer *renderer, cnb_error *error) {
    if (!renderer)
        return true;
    cnb_device *device = &renderer->device;
    if (device->device) {
        vkDeviceWaitIdle(device->device);
        cnb_residency_clear(&renderer->residency, device);
        cnb_queries_destroy(device, &renderer->queries);
        cnb_destroy_pipelines(device, renderer->cull, CNB_MAX_PATHS);
        cnb_buffer_destroy(device, &renderer->overlay);
        cnb_bloom_destroy(device, &renderer->bloom);
        cnb_occlusion_destroy(device, &renderer->occlusion);
        cnb_shadows_destroy(device, &renderer->shadows);
        cnb_casters_destroy(device, &renderer->casters);
        cnb_filters_destroy(device, &renderer->filters);
        cnb_shading_destroy(device, &renderer->shading);
        cnb_target_destroy(device, &renderer->target);
    }
    cnb_device_close(device);
    const bool clean = cnb_device_is_clean(device, error ? error : &(cnb_error){0});
    free(renderer);
    return clean;
}

void cnb_renderer_trace(cnb_renderer *renderer, cnb_tracer tracer) {
    renderer->tracer = tracer;
}

const cnb_device_info *cnb_renderer_device(const cnb_renderer *renderer) {
    return &renderer->device.info;
}

void cnb_renderer_forget_maps(cnb_renderer *renderer) {
    cnb_maps_forget(&renderer->shadows.maps);
    cnb_maps_forget(&renderer->occlusion.maps);
}

bool cnb_renderer_load(cnb_renderer *renderer, const cnb_city *city, cnb_progress progress, cnb_error *error) {
    const cnb_loader loader = {&renderer->device, &renderer->shading, renderer->kernels, renderer->threads,
                               progress,          renderer->tracer,   renderer->detail};
    cnb_skins_fill(cnb_catalogue_of(&city->params), &renderer->shading.skins);
    cnb_residency_clear(&renderer->residency, &renderer->device);
    cnb_renderer_forget_maps(renderer);
    if (cnb_residency_load(&renderer->residency, &loader, city, error)) {
        cnb_overlay_fill(city, &renderer->overlay);
        return true;
    }
    cnb_residency_clear(&renderer->residency, &renderer->device);
    return false;
}

bool cnb_renderer_picture(cnb_renderer *renderer, cnb_picture *picture, cnb_error *error) {
    if (!renderer->has_picture)
        return CNB_FAIL(error, CNB_BAD_INPUT, "no frame has been drawn yet");
    return cnb_target_read(&renderer->device, &renderer->target, picture, error);
}

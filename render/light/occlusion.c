#include "light/occlusion.h"

#define TEXELS_A_PIXEL 0.8
#define MOST_SIDE 2048
/* The broad canopy is blurred again and again, with taps twice as far apart, while they are nearer than this. */
#define WIDEST_STRIDE_M 8
#define CANOPY_FORMAT VK_FORMAT_R32G32_SFLOAT

bool cnb_occlusion_create(const cnb_device *device, const cnb_shading *shading, VkExtent2D picture,
                          cnb_occlusion *occlusion, cnb_error *error) {
    const uint32_t side = cnb_map_side(picture, TEXELS_A_PIXEL, MOST_SIDE);
    occlusion->maps = (cnb_maps){.plan = {.most = CNB_CANOPY_CASCADES,
                                          .side = side,
                                          .first_m = 80,
                                          .least_reach_m = 2500,
                                          .reach_ratio = 9,
                                          .finest_m = 1,
                                          .margin_m = 4 * WIDEST_STRIDE_M},
                                 .first_list = CNB_LIST_CANOPY};
    if (!cnb_canvas_create(device, (cnb_image_plan){"canopy", CANOPY_FORMAT, {side, side}, CNB_CANOPY_CASCADES},
                           &occlusion->canopy, error))
        return false;
    cnb_canvas_bind(device, &occlusion->canopy, shading->light.set, CNB_BIND_CANOPY);
    return true;
}

void cnb_occlusion_destroy(const cnb_device *device, cnb_occlusion *occlusion) {
    cnb_destroy_pipelines(device, &occlusion->drape.pipeline, 1);
    cnb_destroy_pipelines(device, &occlusion->blur.pipeline, 1);
    cnb_sheet_destroy(device, &occlusion->depths);
    cnb_sheet_destroy(device, &occlusion->drafts[0]);
    cnb_sheet_destroy(device, &occlusion->drafts[1]);
    cnb_canvas_destroy(device, &occlusion->canopy);
}

bool cnb_occlusion_prepare(const cnb_workshop *shop, cnb_occlusion *occlusion, cnb_error *error) {
    const cnb_device *device = shop->device;
    const cnb_canvas *canopy = &occlusion->canopy;
    const VkExtent2D size = canopy->attachment.plan.size;
    const cnb_image_plan depths = {"heights", VK_FORMAT_D32_SFLOAT, size, 2}, draft = {"draft", CANOPY_FORMAT, size, 1};
    return cnb_need_sheet(device, shop->filters, depths, &occlusion->depths, error) &&
           cnb_need_sheet(device, shop->filters, draft, &occlusion->drafts[0], error) &&
           cnb_need_sheet(device, shop->filters, draft, &occlusion->drafts[1], error) &&
           cnb_need_filter(device, shop->filters, &cnb_drape_frag, CNB_BLEND_NONE, canopy, &occlusion->drape, error) &&
           cnb_need_filter(device, shop->filters, &cnb_blur_frag, CNB_BLEND_NONE, canopy, &occlusion->blur, error) &&
           cnb_casters_prepare(shop, CNB_CAST_GROUND, &occlusion->depths.canvas, error) &&
           cnb_casters_prepare(shop, CNB_CAST_OBJECTS, &occlusion->depths.canvas, error);
}

static void draw_depths(cnb_frame *frame, const cnb_casters *casters, const cnb_canvas *depths, uint32_t list) {
    static const cnb_caster_kind layers[] = {CNB_CAST_GROUND, CNB_CAST_OBJECTS};
    cnb_cull(frame, casters->cull, list);
    for (uint32_t layer = 0; layer < CNB_COUNT_OF(layers); layer++) {
        cnb_canvas_begin(frame->device, depths, layer);
        cnb_casters_draw(frame, casters, layers[layer], list);
        vkCmdEndRenderPass(frame->device->commands);
    }
}

/* Both channels are blurred by a texel, and then the broad one further. */
static void draw_canopy(cnb_frame *frame, const cnb_occlusion *occlusion, uint32_t cascade) {
    const double *size_m = occlusion->maps.held[cascade].size;
    const cnb_sheet *drafts = occlusion->drafts;
    cnb_run_filter(frame, &occlusion->drape, (cnb_filter_data){.amounts = {(float)size_m[2]}},
                   &occlusion->depths.source, &drafts[0].canvas, 0);
    int from = 0;
    for (int axis = 0; axis < 2; axis++) {
        const double texel_m = size_m[axis] / occlusion->maps.plan.side;
        for (int stride = 1, more = true; more; stride *= 2, from = !from) {
            more = 2 * stride * texel_m <= WIDEST_STRIDE_M;
            const bool is_last = axis == 1 && !more;
            const cnb_filter_data data = {{stride == 1 ? 1.0f : 0.0f, 1},
                                          {axis == 0 ? stride : 0, axis == 1 ? stride : 0}};
            cnb_run_filter(frame, &occlusion->blur, data, &drafts[from].source,
                           is_last ? &occlusion->canopy : &drafts[!from].canvas, is_last ? cascade : 0);
        }
    }
}

void cnb_occlusion_record(cnb_frame *frame, const cnb_casters *casters, const cnb_occlusion *occlusion) {
    for (uint32_t cascade = 0; cascade < CNB_CANOPY_CASCADES; cascade++) {
        if (!occlusion->maps.is_due[cascade])
            continue;
        draw_depths(frame, casters, &occlusion->depths.canvas, occlusion->maps.first_list + cascade);
        draw_canopy(frame, occlusion, cascade);
    }
}

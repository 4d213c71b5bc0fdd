#include "light/shadows.h"

#define TEXELS_A_PIXEL 1.6
#define MOST_SIDE 4096 /* which every device can make */
#define FAINTEST_SUNLIGHT 1e-3f

bool cnb_shadows_create(const cnb_device *device, const cnb_shading *shading, VkExtent2D picture, cnb_shadows *shadows,
                        cnb_error *error) {
    const uint32_t side = cnb_map_side(picture, TEXELS_A_PIXEL, MOST_SIDE);
    shadows->maps = (cnb_maps){.plan = {.most = CNB_SHADOW_CASCADES,
                                        .side = side,
                                        .first_m = 6,
                                        .least_reach_m = 4000,
                                        .reach_ratio = 14,
                                        .finest_m = 0.02},
                               .first_list = CNB_LIST_SHADOWS};
    const cnb_image_plan plan = {"shadows", VK_FORMAT_D32_SFLOAT, {side, side}, CNB_SHADOW_CASCADES, .compares = true};
    if (!cnb_canvas_create(device, plan, &shadows->depths, error))
        return false;
    cnb_canvas_bind(device, &shadows->depths, shading->light.set, CNB_BIND_SHADOWS);
    return true;
}

void cnb_shadows_destroy(const cnb_device *device, cnb_shadows *shadows) {
    cnb_canvas_destroy(device, &shadows->depths);
}

bool cnb_casts_shadows(const cnb_sky_data *sky) {
    return sky->sunlight[0] + sky->sunlight[1] + sky->sunlight[2] > FAINTEST_SUNLIGHT;
}

bool cnb_shadows_prepare(const cnb_workshop *shop, const cnb_shadows *shadows, cnb_error *error) {
    return cnb_casters_prepare(shop, CNB_CAST_OBJECTS, &shadows->depths, error) &&
           cnb_casters_prepare(shop, CNB_CAST_LEE_OF_GROUND, &shadows->depths, error);
}

/* Only ground that faces away from the sun is drawn. It casts the same shadow as the rest would, covers far fewer
 * texels, and cannot speckle itself. */
void cnb_shadows_record(cnb_frame *frame, const cnb_casters *casters, const cnb_shadows *shadows) {
    for (uint32_t cascade = 0; cascade < CNB_SHADOW_CASCADES; cascade++) {
        if (!shadows->maps.is_due[cascade])
            continue;
        const uint32_t list = shadows->maps.first_list + cascade;
        cnb_cull(frame, casters->cull, list);
        cnb_canvas_begin(frame->device, &shadows->depths, cascade);
        cnb_casters_draw(frame, casters, CNB_CAST_OBJECTS, list);
        cnb_casters_draw(frame, casters, CNB_CAST_LEE_OF_GROUND, list);
        vkCmdEndRenderPass(frame->device->commands);
    }
}

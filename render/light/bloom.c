#include "light/bloom.h"

/* bright.frag reads a square of this many pixels a side. */
enum { SHRINK = 4 };
/* The blur is done again with taps twice as far apart, up to this share of the picture's height. */
#define WIDEST_STRIDE 0.025f
/* Each blur after the first spreads only this share of the light, which leaves a bright core and a long tail. */
#define SPREAD_SHARE 0.6f

bool cnb_bloom_prepare(const cnb_device *device, const cnb_filters *filters, const cnb_canvas *picture,
                       cnb_bloom *bloom, cnb_error *error) {
    const VkExtent2D size = picture->attachment.plan.size;
    const cnb_image_plan plan = {"glow",
                                 VK_FORMAT_R16G16B16A16_SFLOAT,
                                 {(size.width + SHRINK - 1) / SHRINK, (size.height + SHRINK - 1) / SHRINK},
                                 1};
    const cnb_canvas *draft = &bloom->drafts[0].canvas;
    bloom->picture = picture;
    return cnb_need_source(device, filters, picture, &bloom->picture_source, error) &&
           cnb_need_sheet(device, filters, plan, &bloom->drafts[0], error) &&
           cnb_need_sheet(device, filters, plan, &bloom->drafts[1], error) &&
           cnb_need_filter(device, filters, &cnb_bright_frag, CNB_BLEND_NONE, draft, &bloom->pick, error) &&
           cnb_need_filter(device, filters, &cnb_blur_frag, CNB_BLEND_NONE, draft, &bloom->blur, error) &&
           cnb_need_filter(device, filters, &cnb_bloom_frag, CNB_BLEND_SCREEN, picture, &bloom->glow, error);
}

void cnb_bloom_destroy(const cnb_device *device, cnb_bloom *bloom) {
    cnb_destroy_pipelines(device, &bloom->pick.pipeline, 1);
    cnb_destroy_pipelines(device, &bloom->blur.pipeline, 1);
    cnb_destroy_pipelines(device, &bloom->glow.pipeline, 1);
    cnb_sheet_destroy(device, &bloom->drafts[0]);
    cnb_sheet_destroy(device, &bloom->drafts[1]);
    vkDestroyDescriptorPool(device->device, bloom->picture_source.pool, NULL);
}

void cnb_bloom_record(cnb_frame *frame, const cnb_bloom *bloom, float strength) {
    const cnb_sheet *drafts = bloom->drafts;
    const int widest = (int)(WIDEST_STRIDE * (float)drafts[0].canvas.attachment.plan.size.height);
    cnb_run_filter(frame, &bloom->pick, (cnb_filter_data){0}, &bloom->picture_source, &drafts[0].canvas, 0);
    for (int stride = 1; stride == 1 || stride <= widest; stride *= 2) {
        const float share = stride == 1 ? 1 : SPREAD_SHARE;
        for (int axis = 0; axis < 2; axis++) {
            const cnb_filter_data data = {{share, share, share}, {axis == 0 ? stride : 0, axis == 1 ? stride : 0}};
            cnb_run_filter(frame, &bloom->blur, data, &drafts[axis].source, &drafts[!axis].canvas, 0);
        }
    }
    cnb_run_filter(frame, &bloom->glow, (cnb_filter_data){.amounts = {strength}}, &drafts[0].source, bloom->picture, 0);
}

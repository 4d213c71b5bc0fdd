#include "light/filter.h"

static const cnb_binding source_binding = {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, VK_SHADER_STAGE_FRAGMENT_BIT};

bool cnb_filters_create(const cnb_device *device, cnb_filters *filters, cnb_error *error) {
    const VkPushConstantRange push = {VK_SHADER_STAGE_FRAGMENT_BIT, 0, sizeof(cnb_filter_data)};
    return cnb_set_kind_create(device, &source_binding, 1, &filters->source_kind, error) &&
           cnb_layout_create(device, &filters->source_kind.layout, 1, push, &filters->layout, error);
}

void cnb_filters_destroy(const cnb_device *device, cnb_filters *filters) {
    vkDestroyPipelineLayout(device->device, filters->layout, NULL);
    vkDestroyDescriptorSetLayout(device->device, filters->source_kind.layout, NULL);
}

static void destroy_source(const cnb_device *device, cnb_set *source) {
    vkDestroyDescriptorPool(device->device, source->pool, NULL);
    *source = (cnb_set){0};
}

bool cnb_need_source(const cnb_device *device, const cnb_filters *filters, const cnb_canvas *canvas, cnb_set *source,
                     cnb_error *error) {
    if (source->set)
        return true;
    destroy_source(device, source);
    if (!cnb_set_create(device, &filters->source_kind, source, error))
        return false;
    cnb_canvas_bind(device, canvas, source->set, 0);
    return true;
}

bool cnb_need_sheet(const cnb_device *device, const cnb_filters *filters, cnb_image_plan plan, cnb_sheet *sheet,
                    cnb_error *error) {
    if (sheet->source.set)
        return true;
    cnb_sheet_destroy(device, sheet);
    return cnb_canvas_create(device, plan, &sheet->canvas, error) &&
           cnb_need_source(device, filters, &sheet->canvas, &sheet->source, error);
}

void cnb_sheet_destroy(const cnb_device *device, cnb_sheet *sheet) {
    destroy_source(device, &sheet->source);
    cnb_canvas_destroy(device, &sheet->canvas);
}

bool cnb_need_filter(const cnb_device *device, const cnb_filters *filters, const cnb_spirv *fragment,
                     cnb_blending blend, const cnb_canvas *like, cnb_filter_pipeline *filter, cnb_error *error) {
    const cnb_pipeline_plan plan = {.program = {like->attachment.plan.name, &cnb_filter_vert, fragment},
                                    .layout = filters->layout,
                                    .pass = like->pass,
                                    .blend = blend};
    filter->layout = filters->layout;
    return cnb_need_graphics(device, &plan, &filter->pipeline, error);
}

void cnb_run_filter(cnb_frame *frame, const cnb_filter_pipeline *filter, cnb_filter_data data, const cnb_set *source,
                    const cnb_canvas *target, uint32_t layer) {
    VkCommandBuffer commands = frame->device->commands;
    cnb_canvas_begin(frame->device, target, layer);
    cnb_bind_pipeline(frame, filter->pipeline);
    vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_GRAPHICS, filter->layout, 0, 1, &source->set, 0, NULL);
    vkCmdPushConstants(commands, filter->layout, VK_SHADER_STAGE_FRAGMENT_BIT, 0, sizeof data, &data);
    cnb_draw_triangles(frame, 1);
    vkCmdEndRenderPass(commands);
}

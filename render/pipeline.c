#include "pipeline.h"

#include <string.h>

static bool create_stage(const cnb_device *device, const cnb_spirv *code, VkShaderStageFlagBits kind,
                         VkPipelineShaderStageCreateInfo *stage, cnb_error *error) {
    const VkShaderModuleCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = code->bytes, .pCode = code->words};
    *stage = (VkPipelineShaderStageCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, .stage = kind, .pName = "main"};
    return cnb_vulkan_check(vkCreateShaderModule(device->device, &info, NULL, &stage->module), "loading a shader",
                            error);
}

/* Blending leaves the picture opaque. */
static VkPipelineColorBlendAttachmentState blend_state(cnb_blending blend) {
    static const VkBlendFactor factors[][2] = {
        [CNB_BLEND_ADD] = {VK_BLEND_FACTOR_ONE, VK_BLEND_FACTOR_ONE},
        [CNB_BLEND_OVER] = {VK_BLEND_FACTOR_SRC_ALPHA, VK_BLEND_FACTOR_ONE_MINUS_SRC_ALPHA},
        [CNB_BLEND_SCREEN] = {VK_BLEND_FACTOR_ONE, VK_BLEND_FACTOR_ONE_MINUS_SRC_COLOR}};
    return (VkPipelineColorBlendAttachmentState){.blendEnable = blend != CNB_BLEND_NONE,
                                                 .srcColorBlendFactor = factors[blend][0],
                                                 .dstColorBlendFactor = factors[blend][1],
                                                 .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
                                                 .colorWriteMask = 0xf};
}

static VkResult link_graphics(const cnb_device *device, const cnb_pipeline_plan *plan,
                              const VkPipelineShaderStageCreateInfo stages[2], VkPipeline *pipeline) {
    const VkPipelineVertexInputStateCreateInfo input = {.sType =
                                                            VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    const VkPipelineInputAssemblyStateCreateInfo assembly = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkPipelineViewportStateCreateInfo viewport = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
    const VkPipelineRasterizationStateCreateInfo raster = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .polygonMode = plan->draws_lines ? VK_POLYGON_MODE_LINE : VK_POLYGON_MODE_FILL,
        .cullMode = plan->cull,
        .frontFace = VK_FRONT_FACE_COUNTER_CLOCKWISE,
        .depthBiasEnable = plan->slope_bias > 0,
        .depthBiasSlopeFactor = -plan->slope_bias,
        .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
        .rasterizationSamples = plan->is_multisampled ? VK_SAMPLE_COUNT_4_BIT : VK_SAMPLE_COUNT_1_BIT};
    const VkPipelineDepthStencilStateCreateInfo depth = {.sType =
                                                             VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
                                                         .depthTestEnable = VK_TRUE,
                                                         .depthWriteEnable = plan->blend == CNB_BLEND_NONE,
                                                         .depthCompareOp = VK_COMPARE_OP_GREATER_OR_EQUAL};
    const VkPipelineColorBlendAttachmentState colour = blend_state(plan->blend);
    const VkPipelineColorBlendStateCreateInfo blend = {.sType =
                                                           VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                       .attachmentCount = !plan->is_depth_only,
                                                       .pAttachments = &colour};
    const VkDynamicState sizes[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    const VkPipelineDynamicStateCreateInfo dynamic = {.sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
                                                      .dynamicStateCount = CNB_COUNT_OF(sizes),
                                                      .pDynamicStates = sizes};
    const VkGraphicsPipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                               .stageCount = plan->program.fragment ? 2 : 1,
                                               .pStages = stages,
                                               .pVertexInputState = &input,
                                               .pInputAssemblyState = &assembly,
                                               .pViewportState = &viewport,
                                               .pRasterizationState = &raster,
                                               .pMultisampleState = &samples,
                                               .pDepthStencilState = &depth,
                                               .pColorBlendState = &blend,
                                               .pDynamicState = &dynamic,
                                               .layout = plan->layout,
                                               .renderPass = plan->pass};
    return vkCreateGraphicsPipelines(device->device, VK_NULL_HANDLE, 1, &info, NULL, pipeline);
}

bool cnb_need_graphics(const cnb_device *device, const cnb_pipeline_plan *plan, VkPipeline *pipeline,
                       cnb_error *error) {
    if (*pipeline)
        return true;
    const cnb_program *program = &plan->program;
    uint32_t values[CNB_CONSTANTS];
    memcpy(values, plan->constants, sizeof values);
    values[CNB_CONSTANT_OWN] = program->constant;
    VkSpecializationMapEntry entries[CNB_CONSTANTS];
    for (uint32_t i = 0; i < CNB_CONSTANTS; i++)
        entries[i] = (VkSpecializationMapEntry){i, i * sizeof *values, sizeof *values};
    const VkSpecializationInfo constants = {CNB_CONSTANTS, entries, sizeof values, values};
    VkPipelineShaderStageCreateInfo stages[2] = {0};
    bool done = create_stage(device, program->vertex, VK_SHADER_STAGE_VERTEX_BIT, &stages[0], error) &&
                (!program->fragment ||
                 create_stage(device, program->fragment, VK_SHADER_STAGE_FRAGMENT_BIT, &stages[1], error));
    stages[0].pSpecializationInfo = stages[1].pSpecializationInfo = &constants;
    done = done && cnb_vulkan_check(link_graphics(device, plan, stages, pipeline), "making a pipeline", error);
    cnb_name_object(device, VK_OBJECT_TYPE_PIPELINE, *pipeline, program->name);
    for (int i = 0; i < 2; i++)
        vkDestroyShaderModule(device->device, stages[i].module, NULL);
    return done;
}

bool cnb_need_compute(const cnb_device *device, VkPipelineLayout layout, const cnb_spirv *code, const char *name,
                      VkPipeline *pipeline, cnb_error *error) {
    if (*pipeline)
        return true;
    VkComputePipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, .layout = layout};
    const bool done =
        create_stage(device, code, VK_SHADER_STAGE_COMPUTE_BIT, &info.stage, error) &&
        cnb_vulkan_check(vkCreateComputePipelines(device->device, VK_NULL_HANDLE, 1, &info, NULL, pipeline),
                         "making a pipeline", error);
    cnb_name_object(device, VK_OBJECT_TYPE_PIPELINE, *pipeline, name);
    vkDestroyShaderModule(device->device, info.stage.module, NULL);
    return done;
}

void cnb_destroy_pipelines(const cnb_device *device, VkPipeline *pipelines, size_t count) {
    for (size_t i = 0; i < count; i++) {
        vkDestroyPipeline(device->device, pipelines[i], NULL);
        pipelines[i] = VK_NULL_HANDLE;
    }
}

bool cnb_set_kind_create(const cnb_device *device, const cnb_binding *bindings, uint32_t count, cnb_set_kind *kind,
                         cnb_error *error) {
    VkDescriptorSetLayoutBinding list[CNB_MAX_BINDINGS];
    for (uint32_t i = 0; i < count; i++)
        list[i] = (VkDescriptorSetLayoutBinding){i, bindings[i].type, 1, bindings[i].stages};
    const VkDescriptorSetLayoutCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO, .bindingCount = count, .pBindings = list};
    *kind = (cnb_set_kind){bindings, count};
    return cnb_vulkan_check(vkCreateDescriptorSetLayout(device->device, &info, NULL, &kind->layout),
                            "making descriptors", error);
}

bool cnb_set_create(const cnb_device *device, const cnb_set_kind *kind, cnb_set *set, cnb_error *error) {
    VkDescriptorPoolSize sizes[CNB_MAX_BINDINGS];
    for (uint32_t i = 0; i < kind->count; i++)
        sizes[i] = (VkDescriptorPoolSize){kind->bindings[i].type, 1};
    const VkDescriptorPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                             .maxSets = 1,
                                             .poolSizeCount = kind->count,
                                             .pPoolSizes = sizes};
    const char *doing = "making descriptors";
    if (!cnb_vulkan_check(vkCreateDescriptorPool(device->device, &pool, NULL, &set->pool), doing, error))
        return false;
    const VkDescriptorSetAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
                                              .descriptorPool = set->pool,
                                              .descriptorSetCount = 1,
                                              .pSetLayouts = &kind->layout};
    return cnb_vulkan_check(vkAllocateDescriptorSets(device->device, &info, &set->set), doing, error);
}

void cnb_set_buffer(const cnb_device *device, const cnb_set_kind *kind, const cnb_set *set, uint32_t binding,
                    const cnb_buffer *buffer, VkDeviceSize bytes) {
    const VkDescriptorBufferInfo range = {buffer->buffer, 0, bytes};
    const VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                        .dstSet = set->set,
                                        .dstBinding = binding,
                                        .descriptorCount = 1,
                                        .descriptorType = kind->bindings[binding].type,
                                        .pBufferInfo = &range};
    vkUpdateDescriptorSets(device->device, 1, &write, 0, NULL);
}

bool cnb_layout_create(const cnb_device *device, const VkDescriptorSetLayout *sets, uint32_t count,
                       VkPushConstantRange push, VkPipelineLayout *layout, cnb_error *error) {
    const VkPipelineLayoutCreateInfo info = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                             .setLayoutCount = count,
                                             .pSetLayouts = sets,
                                             .pushConstantRangeCount = 1,
                                             .pPushConstantRanges = &push};
    return cnb_vulkan_check(vkCreatePipelineLayout(device->device, &info, NULL, layout), "making a pipeline's layout",
                            error);
}

#include "shading.h"

#include "skin_buffer.h"
#include "uploader.h"

#include <stdlib.h>
#include <string.h>

static const cnb_program sky_program = {"sky", &cnb_sky_vert, &cnb_sky_frag};
static const cnb_program stars_program = {"stars", &cnb_stars_vert, &cnb_stars_frag, .adds_light = true};

static bool create_layouts(const cnb_device *device, cnb_shading *shading, cnb_error *error) {
    VkDescriptorSetLayoutBinding bindings[CNB_BINDINGS];
    for (uint32_t i = 0; i < CNB_BINDINGS; i++)
        bindings[i] = (VkDescriptorSetLayoutBinding){.binding = i,
                                                     .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                                                     .descriptorCount = 1,
                                                     .stageFlags = CNB_PUSH_STAGES};
    bindings[CNB_BIND_FRAME].descriptorType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    bindings[CNB_BIND_FRAME].stageFlags |= VK_SHADER_STAGE_FRAGMENT_BIT;
    bindings[CNB_BIND_SKINS].stageFlags = VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_FRAGMENT_BIT;
    bindings[CNB_BIND_STARS].stageFlags = VK_SHADER_STAGE_VERTEX_BIT;
    const VkDescriptorSetLayoutCreateInfo set = {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                                                 .bindingCount = CNB_BINDINGS,
                                                 .pBindings = bindings};
    const VkPushConstantRange push = {CNB_PUSH_STAGES, 0, sizeof(cnb_push_data)};
    const VkPipelineLayoutCreateInfo layout = {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                                               .setLayoutCount = 1,
                                               .pSetLayouts = &shading->set_layout,
                                               .pushConstantRangeCount = 1,
                                               .pPushConstantRanges = &push};
    const char *doing = "making the pipelines' layout";
    return cnb_vulkan_check(vkCreateDescriptorSetLayout(device->device, &set, NULL, &shading->set_layout), doing,
                            error) &&
           cnb_vulkan_check(vkCreatePipelineLayout(device->device, &layout, NULL, &shading->layout), doing, error);
}

static bool create_stage(const cnb_device *device, const cnb_spirv *code, VkShaderStageFlagBits kind,
                         VkPipelineShaderStageCreateInfo *stage, cnb_error *error) {
    const VkShaderModuleCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = code->bytes, .pCode = code->words};
    *stage = (VkPipelineShaderStageCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, .stage = kind, .pName = "main"};
    return cnb_vulkan_check(vkCreateShaderModule(device->device, &info, NULL, &stage->module), "loading a shader",
                            error);
}

static VkResult link_graphics(const cnb_device *device, const cnb_shading *shading, VkRenderPass pass,
                              const VkPipelineShaderStageCreateInfo stages[2], bool adds_light, VkPipeline *pipeline) {
    const VkPipelineVertexInputStateCreateInfo input = {.sType =
                                                            VK_STRUCTURE_TYPE_PIPELINE_VERTEX_INPUT_STATE_CREATE_INFO};
    const VkPipelineInputAssemblyStateCreateInfo assembly = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_INPUT_ASSEMBLY_STATE_CREATE_INFO,
        .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    const VkPipelineViewportStateCreateInfo viewport = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_VIEWPORT_STATE_CREATE_INFO, .viewportCount = 1, .scissorCount = 1};
    const VkPipelineRasterizationStateCreateInfo raster = {
        .sType = VK_STRUCTURE_TYPE_PIPELINE_RASTERIZATION_STATE_CREATE_INFO,
        .cullMode = VK_CULL_MODE_BACK_BIT,
        .frontFace = VK_FRONT_FACE_COUNTER_CLOCKWISE,
        .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples = {.sType =
                                                              VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                                                          .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    const VkPipelineDepthStencilStateCreateInfo depth = {.sType =
                                                             VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
                                                         .depthTestEnable = VK_TRUE,
                                                         .depthWriteEnable = !adds_light,
                                                         .depthCompareOp = VK_COMPARE_OP_GREATER_OR_EQUAL};
    const VkPipelineColorBlendAttachmentState colour = {.blendEnable = adds_light,
                                                        .srcColorBlendFactor = VK_BLEND_FACTOR_ONE,
                                                        .dstColorBlendFactor = VK_BLEND_FACTOR_ONE,
                                                        .dstAlphaBlendFactor = VK_BLEND_FACTOR_ONE,
                                                        .colorWriteMask = 0xf};
    const VkPipelineColorBlendStateCreateInfo blend = {.sType =
                                                           VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                       .attachmentCount = 1,
                                                       .pAttachments = &colour};
    const VkDynamicState sizes[] = {VK_DYNAMIC_STATE_VIEWPORT, VK_DYNAMIC_STATE_SCISSOR};
    const VkPipelineDynamicStateCreateInfo dynamic = {.sType = VK_STRUCTURE_TYPE_PIPELINE_DYNAMIC_STATE_CREATE_INFO,
                                                      .dynamicStateCount = CNB_COUNT_OF(sizes),
                                                      .pDynamicStates = sizes};
    const VkGraphicsPipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_CREATE_INFO,
                                               .stageCount = 2,
                                               .pStages = stages,
                                               .pVertexInputState = &input,
                                               .pInputAssemblyState = &assembly,
                                               .pViewportState = &viewport,
                                               .pRasterizationState = &raster,
                                               .pMultisampleState = &samples,
                                               .pDepthStencilState = &depth,
                                               .pColorBlendState = &blend,
                                               .pDynamicState = &dynamic,
                                               .layout = shading->layout,
                                               .renderPass = pass};
    return vkCreateGraphicsPipelines(device->device, VK_NULL_HANDLE, 1, &info, NULL, pipeline);
}

static bool create_graphics(const cnb_device *device, const cnb_shading *shading, VkRenderPass pass,
                            const cnb_program *source, VkPipeline *pipeline, cnb_error *error) {
    const uint32_t values[CNB_CONSTANTS] = {[CNB_CONSTANT_OWN] = source->constant,
                                            [CNB_CONSTANT_FACADE] = shading->variant.facade,
                                            [CNB_CONSTANT_NIGHT] = shading->variant.is_night};
    VkSpecializationMapEntry entries[CNB_CONSTANTS];
    for (uint32_t i = 0; i < CNB_CONSTANTS; i++)
        entries[i] = (VkSpecializationMapEntry){i, i * sizeof *values, sizeof *values};
    const VkSpecializationInfo constants = {CNB_CONSTANTS, entries, sizeof values, values};
    VkPipelineShaderStageCreateInfo stages[2] = {0};
    bool done = create_stage(device, source->vertex, VK_SHADER_STAGE_VERTEX_BIT, &stages[0], error) &&
                create_stage(device, source->fragment, VK_SHADER_STAGE_FRAGMENT_BIT, &stages[1], error);
    stages[0].pSpecializationInfo = stages[1].pSpecializationInfo = &constants;
    done = done && cnb_vulkan_check(link_graphics(device, shading, pass, stages, source->adds_light, pipeline),
                                    "making a pipeline", error);
    cnb_name_object(device, VK_OBJECT_TYPE_PIPELINE, *pipeline, source->name);
    for (int i = 0; i < 2; i++)
        vkDestroyShaderModule(device->device, stages[i].module, NULL);
    return done;
}

bool cnb_create_compute(const cnb_device *device, const cnb_shading *shading, const cnb_spirv *code,
                        VkPipeline *pipeline, cnb_error *error) {
    VkComputePipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                        .layout = shading->layout};
    const bool done =
        create_stage(device, code, VK_SHADER_STAGE_COMPUTE_BIT, &info.stage, error) &&
        cnb_vulkan_check(vkCreateComputePipelines(device->device, VK_NULL_HANDLE, 1, &info, NULL, pipeline),
                         "making a pipeline", error);
    vkDestroyShaderModule(device->device, info.stage.module, NULL);
    return done;
}

static bool create_indices(const cnb_device *device, cnb_shading *shading, cnb_error *error) {
    const size_t bytes = cnb_first_index(CNB_SHAPES) * sizeof(uint16_t);
    uint16_t *indices = malloc(bytes);
    if (!indices)
        return CNB_OUT_OF_MEMORY(error, "the indices");
    cnb_write_indices(indices);
    cnb_uploader uploader;
    const bool done =
        cnb_uploader_open(device, &uploader, error) &&
        cnb_buffer_create(device, "indices", bytes, VK_BUFFER_USAGE_TRANSFER_DST_BIT | VK_BUFFER_USAGE_INDEX_BUFFER_BIT,
                          CNB_ON_DEVICE, &shading->indices, error) &&
        cnb_upload(&uploader, &shading->indices, 0, indices, bytes, error);
    free(indices);
    return cnb_uploader_close(&uploader, done, error);
}

bool cnb_shading_create(const cnb_device *device, cnb_shading *shading, cnb_error *error) {
    return create_layouts(device, shading, error) && create_indices(device, shading, error) &&
           cnb_buffer_create(device, "frame", sizeof(cnb_frame_data), VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT,
                             CNB_HOST_WRITES, &shading->frame, error) &&
           cnb_skins_create(device, &shading->skins, error) && cnb_stars_create(device, &shading->stars, error);
}

static void destroy_pipeline(const cnb_device *device, VkPipeline *pipeline) {
    vkDestroyPipeline(device->device, *pipeline, NULL);
    *pipeline = VK_NULL_HANDLE;
}

static void destroy_pipelines(const cnb_device *device, cnb_shading *shading) {
    for (uint32_t shape = 0; shape < CNB_SHAPES; shape++)
        destroy_pipeline(device, &shading->shapes[shape]);
    destroy_pipeline(device, &shading->starlight);
    destroy_pipeline(device, &shading->sky);
}

bool cnb_shading_use(const cnb_device *device, VkRenderPass pass, cnb_variant variant, cnb_shading *shading,
                     cnb_error *error) {
    if (shading->sky && memcmp(&variant, &shading->variant, sizeof variant) == 0)
        return true;
    destroy_pipelines(device, shading);
    shading->variant = variant;
    for (uint32_t shape = 0; shape < CNB_SHAPES; shape++)
        if (!create_graphics(device, shading, pass, &cnb_shapes[shape]->program, &shading->shapes[shape], error))
            return false;
    return create_graphics(device, shading, pass, &stars_program, &shading->starlight, error) &&
           create_graphics(device, shading, pass, &sky_program, &shading->sky, error);
}

void cnb_shading_destroy(const cnb_device *device, cnb_shading *shading) {
    cnb_buffer_destroy(device, &shading->frame);
    cnb_buffer_destroy(device, &shading->skins);
    cnb_buffer_destroy(device, &shading->indices);
    cnb_stars_destroy(device, &shading->stars);
    destroy_pipelines(device, shading);
    vkDestroyPipelineLayout(device->device, shading->layout, NULL);
    vkDestroyDescriptorSetLayout(device->device, shading->set_layout, NULL);
}

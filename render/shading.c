#include "shading.h"

#include "uploader.h"

#include <math.h>

/* clang-format off */
static const uint32_t prism_vertex[] =
#include "prism.vert.inc"
;
static const uint32_t prism_fragment[] =
#include "prism.frag.inc"
;
static const uint32_t patch_vertex[] =
#include "patch.vert.inc"
;
static const uint32_t patch_fragment[] =
#include "patch.frag.inc"
;
static const uint32_t tile_vertex[] =
#include "tile.vert.inc"
;
static const uint32_t tile_fragment[] =
#include "tile.frag.inc"
;
static const uint32_t sky_vertex[] =
#include "sky.vert.inc"
;
static const uint32_t sky_fragment[] =
#include "sky.frag.inc"
;
/* clang-format on */

#define SPIRV(array)                                                                                                   \
    { array, sizeof(array) }

typedef struct {
    const char *name;
    cnb_spirv vertex, fragment;
    uint32_t faces; /* a prism's walls, or the patches in a part */
} program;

static const program shape_programs[CNB_SHAPES] = {
    [CNB_SHAPE_BOX] = {"boxes", SPIRV(prism_vertex), SPIRV(prism_fragment), 2},
    [CNB_SHAPE_PRISM] = {"prisms", SPIRV(prism_vertex), SPIRV(prism_fragment), 3},
    [CNB_SHAPE_PATCH] = {"patches", SPIRV(patch_vertex), SPIRV(patch_fragment), 1},
    [CNB_SHAPE_HALF_ROAD] = {"half roads", SPIRV(patch_vertex), SPIRV(patch_fragment), 3},
    [CNB_SHAPE_TILE] = {"tiles", SPIRV(tile_vertex), SPIRV(tile_fragment), 0}};
static const program sky_program = {"sky", SPIRV(sky_vertex), SPIRV(sky_fragment), 0};

static bool create_layouts(const cnb_device *device, cnb_shading *shading, cnb_error *error) {
    VkDescriptorSetLayoutBinding bindings[CNB_BINDINGS];
    for (uint32_t i = 0; i < CNB_BINDINGS; i++)
        bindings[i] = (VkDescriptorSetLayoutBinding){.binding = i,
                                                     .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                                                     .descriptorCount = 1,
                                                     .stageFlags = CNB_PUSH_STAGES};
    bindings[CNB_BIND_FRAME].descriptorType = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER;
    bindings[CNB_BIND_FRAME].stageFlags |= VK_SHADER_STAGE_FRAGMENT_BIT;
    bindings[CNB_BIND_STYLES].stageFlags = VK_SHADER_STAGE_FRAGMENT_BIT;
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

static bool create_stage(const cnb_device *device, cnb_spirv code, VkShaderStageFlagBits kind,
                         VkPipelineShaderStageCreateInfo *stage, cnb_error *error) {
    const VkShaderModuleCreateInfo info = {
        .sType = VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO, .codeSize = code.bytes, .pCode = code.words};
    *stage = (VkPipelineShaderStageCreateInfo){
        .sType = VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_CREATE_INFO, .stage = kind, .pName = "main"};
    return cnb_vulkan_check(vkCreateShaderModule(device->device, &info, NULL, &stage->module), "loading a shader",
                            error);
}

static VkResult link_graphics(const cnb_device *device, const cnb_shading *shading, VkRenderPass pass,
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
        .cullMode = VK_CULL_MODE_BACK_BIT,
        .frontFace = VK_FRONT_FACE_COUNTER_CLOCKWISE,
        .lineWidth = 1};
    const VkPipelineMultisampleStateCreateInfo samples = {.sType =
                                                              VK_STRUCTURE_TYPE_PIPELINE_MULTISAMPLE_STATE_CREATE_INFO,
                                                          .rasterizationSamples = VK_SAMPLE_COUNT_1_BIT};
    const VkPipelineDepthStencilStateCreateInfo depth = {.sType =
                                                             VK_STRUCTURE_TYPE_PIPELINE_DEPTH_STENCIL_STATE_CREATE_INFO,
                                                         .depthTestEnable = VK_TRUE,
                                                         .depthWriteEnable = VK_TRUE,
                                                         .depthCompareOp = VK_COMPARE_OP_GREATER_OR_EQUAL};
    const VkPipelineColorBlendAttachmentState opaque = {.colorWriteMask = 0xf};
    const VkPipelineColorBlendStateCreateInfo blend = {.sType =
                                                           VK_STRUCTURE_TYPE_PIPELINE_COLOR_BLEND_STATE_CREATE_INFO,
                                                       .attachmentCount = 1,
                                                       .pAttachments = &opaque};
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
                            const program *source, VkPipeline *pipeline, cnb_error *error) {
    const VkSpecializationMapEntry entry = {0, 0, sizeof source->faces};
    const VkSpecializationInfo constants = {1, &entry, sizeof source->faces, &source->faces};
    VkPipelineShaderStageCreateInfo stages[2] = {0};
    bool done = create_stage(device, source->vertex, VK_SHADER_STAGE_VERTEX_BIT, &stages[0], error) &&
                create_stage(device, source->fragment, VK_SHADER_STAGE_FRAGMENT_BIT, &stages[1], error);
    stages[0].pSpecializationInfo = &constants;
    done = done && cnb_vulkan_check(link_graphics(device, shading, pass, stages, pipeline), "making a pipeline", error);
    cnb_name_object(device, VK_OBJECT_TYPE_PIPELINE, *pipeline, source->name);
    for (int i = 0; i < 2; i++)
        vkDestroyShaderModule(device->device, stages[i].module, NULL);
    return done;
}

bool cnb_create_compute(const cnb_device *device, const cnb_shading *shading, cnb_spirv code, VkPipeline *pipeline,
                        cnb_error *error) {
    VkComputePipelineCreateInfo info = {.sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO,
                                        .layout = shading->layout};
    const bool done =
        create_stage(device, code, VK_SHADER_STAGE_COMPUTE_BIT, &info.stage, error) &&
        cnb_vulkan_check(vkCreateComputePipelines(device->device, VK_NULL_HANDLE, 1, &info, NULL, pipeline),
                         "making a pipeline", error);
    vkDestroyShaderModule(device->device, info.stage.module, NULL);
    return done;
}

static void to_linear(uint32_t srgb, float colour[3]) {
    for (int channel = 0; channel < 3; channel++) {
        const float level = (float)(srgb >> (16 - 8 * channel) & 0xff) / 255;
        colour[channel] = level <= 0.04045f ? level / 12.92f : powf((level + 0.055f) / 1.055f, 2.4f);
    }
}

static bool create_constants(const cnb_device *device, cnb_shading *shading, cnb_error *error) {
    cnb_style_data styles[CNB_STYLE_COUNT];
    for (int i = 0; i < CNB_STYLE_COUNT; i++) {
        const cnb_style *style = &cnb_styles[i];
        styles[i] = (cnb_style_data){.bay_m = style->bay_m,
                                     .shop_share = style->shop_share,
                                     .window = {style->window_width, style->window_height}};
        to_linear(style->wall, styles[i].wall);
        to_linear(style->glass, styles[i].glass);
        to_linear(style->roof, styles[i].roof);
    }
    uint16_t indices[CNB_SHAPES * CNB_CLUSTER_PARTS * CNB_MOST_PART_INDICES];
    cnb_write_indices(indices);
    const size_t index_bytes = cnb_first_index(CNB_SHAPES) * sizeof *indices;

    const VkBufferUsageFlags filled = VK_BUFFER_USAGE_TRANSFER_DST_BIT;
    cnb_uploader uploader;
    const bool done = cnb_uploader_open(device, &uploader, error) &&
                      cnb_buffer_create(device, "frame", sizeof(cnb_frame_data), VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT,
                                        CNB_HOST_WRITES, &shading->frame, error) &&
                      cnb_buffer_create(device, "styles", sizeof styles, filled | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT,
                                        CNB_ON_DEVICE, &shading->styles, error) &&
                      cnb_buffer_create(device, "indices", index_bytes, filled | VK_BUFFER_USAGE_INDEX_BUFFER_BIT,
                                        CNB_ON_DEVICE, &shading->indices, error) &&
                      cnb_upload(&uploader, &shading->styles, 0, styles, sizeof styles, error) &&
                      cnb_upload(&uploader, &shading->indices, 0, indices, index_bytes, error);
    return cnb_uploader_close(&uploader, done, error);
}

bool cnb_shading_create(const cnb_device *device, VkRenderPass pass, cnb_shading *shading, cnb_error *error) {
    if (!create_layouts(device, shading, error) || !create_constants(device, shading, error))
        return false;
    for (uint32_t shape = 0; shape < CNB_SHAPES; shape++)
        if (!create_graphics(device, shading, pass, &shape_programs[shape], &shading->shapes[shape], error))
            return false;
    return create_graphics(device, shading, pass, &sky_program, &shading->sky, error);
}

void cnb_shading_destroy(const cnb_device *device, cnb_shading *shading) {
    cnb_buffer_destroy(device, &shading->frame);
    cnb_buffer_destroy(device, &shading->styles);
    cnb_buffer_destroy(device, &shading->indices);
    for (uint32_t shape = 0; shape < CNB_SHAPES; shape++)
        vkDestroyPipeline(device->device, shading->shapes[shape], NULL);
    vkDestroyPipeline(device->device, shading->sky, NULL);
    vkDestroyPipelineLayout(device->device, shading->layout, NULL);
    vkDestroyDescriptorSetLayout(device->device, shading->set_layout, NULL);
}

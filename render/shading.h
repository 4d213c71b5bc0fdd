/* The pipelines and the data that every render path shares. */
#pragma once

#include "device.h"
#include "shapes.h"
#include "sky/star_buffer.h"

/* What the pipelines are specialised for. */
typedef struct {
    uint32_t facade, is_night;
} cnb_variant;

typedef struct {
    VkDescriptorSetLayout set_layout;
    VkPipelineLayout layout;
    VkPipeline shapes[CNB_SHAPES], sky, starlight;
    cnb_variant variant;
    cnb_star_buffer stars;
    cnb_buffer frame, skins, indices;
} cnb_shading;

#define CNB_PUSH_STAGES (VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_COMPUTE_BIT)

/* `shading` must be zeroed. Destroy it even if this fails. */
bool cnb_shading_create(const cnb_device *device, cnb_shading *shading, cnb_error *error);
void cnb_shading_destroy(const cnb_device *device, cnb_shading *shading);
/* Makes the pipelines for a variant, unless it has them. No frame may be in flight. */
bool cnb_shading_use(const cnb_device *device, VkRenderPass pass, cnb_variant variant, cnb_shading *shading,
                     cnb_error *error);

/* A compute pipeline with the same bindings. */
bool cnb_create_compute(const cnb_device *device, const cnb_shading *shading, const cnb_spirv *code,
                        VkPipeline *pipeline, cnb_error *error);

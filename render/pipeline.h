/* Makes pipelines from programs, and the descriptor sets that they read. */
#pragma once

#include "device.h"
#include "program.h"
#include "shaders/interface.h"

typedef enum {
    CNB_BLEND_NONE,
    CNB_BLEND_ADD,
    CNB_BLEND_OVER,  /* by its alpha */
    CNB_BLEND_SCREEN /* adds, but less as the picture nears white */
} cnb_blending;

typedef struct {
    cnb_program program; /* it may have no fragment shader */
    VkPipelineLayout layout;
    VkRenderPass pass;
    bool is_depth_only, is_multisampled, draws_lines;
    VkCullModeFlags cull;
    cnb_blending blend;                /* what is blended hides nothing */
    float slope_bias;                  /* pushes a triangle back by the depth that it gains in this many pixels */
    uint32_t constants[CNB_CONSTANTS]; /* all but the program's own */
} cnb_pipeline_plan;

/* These do nothing if the pipeline is there already. */
bool cnb_need_graphics(const cnb_device *device, const cnb_pipeline_plan *plan, VkPipeline *pipeline, cnb_error *error);
bool cnb_need_compute(const cnb_device *device, VkPipelineLayout layout, const cnb_spirv *code, const char *name,
                      VkPipeline *pipeline, cnb_error *error);
/* Leaves them null. */
void cnb_destroy_pipelines(const cnb_device *device, VkPipeline *pipelines, size_t count);

/* What a set holds, in the order of its bindings. */
typedef struct {
    VkDescriptorType type;
    VkShaderStageFlags stages;
} cnb_binding;

enum { CNB_MAX_BINDINGS = 8 };

typedef struct {
    const cnb_binding *bindings;
    uint32_t count;
    VkDescriptorSetLayout layout;
} cnb_set_kind;

typedef struct {
    VkDescriptorPool pool; /* destroying this frees the set */
    VkDescriptorSet set;
} cnb_set;

bool cnb_set_kind_create(const cnb_device *device, const cnb_binding *bindings, uint32_t count, cnb_set_kind *kind,
                         cnb_error *error);
bool cnb_set_create(const cnb_device *device, const cnb_set_kind *kind, cnb_set *set, cnb_error *error);
void cnb_set_buffer(const cnb_device *device, const cnb_set_kind *kind, const cnb_set *set, uint32_t binding,
                    const cnb_buffer *buffer, VkDeviceSize bytes);
bool cnb_layout_create(const cnb_device *device, const VkDescriptorSetLayout *sets, uint32_t count,
                       VkPushConstantRange push, VkPipelineLayout *layout, cnb_error *error);

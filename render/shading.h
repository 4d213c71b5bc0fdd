/* The pipelines and the data that every render path shares. */
#pragma once

#include "pipeline.h"
#include "shapes.h"
#include "sky/star_buffer.h"

/* What the picture's pipelines are specialised for. */
typedef struct {
    uint32_t facade, is_night, has_shadows, has_occlusion, has_overlay, is_antialiased, is_wireframe;
} cnb_variant;

/* Each is made when a frame first needs it. */
typedef struct {
    VkPipeline shapes[CNB_SHAPES], wires[CNB_SHAPES], sky, starlight;
} cnb_picture_pipelines;

typedef struct {
    cnb_set_kind bank_kind, light_kind;
    cnb_set light; /* the maps and the overlay, which the renderer binds into it */
    VkPipelineLayout layout;
    cnb_variant variant;
    cnb_picture_pipelines pipelines;
    cnb_star_buffer stars;
    cnb_buffer views, skins, indices;
} cnb_shading;

#define CNB_PUSH_STAGES (VK_SHADER_STAGE_VERTEX_BIT | VK_SHADER_STAGE_COMPUTE_BIT)

/* `shading` must be zeroed. Destroy it even if this fails. */
bool cnb_shading_create(const cnb_device *device, cnb_shading *shading, cnb_error *error);
void cnb_shading_destroy(const cnb_device *device, cnb_shading *shading);
/* Makes a variant's pipelines for the sky and the given shapes, unless it has them. No frame may be in flight. */
bool cnb_shading_use(const cnb_device *device, VkRenderPass pass, cnb_variant variant, const bool shapes[CNB_SHAPES],
                     bool has_stars, cnb_shading *shading, cnb_error *error);

/* A frame has a view for each list of clusters, which shaders know as `frame` while that list is culled or drawn. */
uint32_t cnb_view_offset(uint32_t list);
void cnb_set_view(const cnb_shading *shading, uint32_t list, const cnb_frame_data *view);

#include "shading.h"

#include "skin_buffer.h"
#include "uploader.h"

#include <stdlib.h>
#include <string.h>

/* The most that a device may ask for between uniform blocks. */
enum { VIEW_ALIGNMENT = 256 };
/* Faces lie this many pixels' worth of depth behind their edges. */
#define WIRE_CLEARANCE 1.5f

#define FRAGMENT VK_SHADER_STAGE_FRAGMENT_BIT
static const cnb_binding bank_bindings[CNB_BINDINGS] = {
    [CNB_BIND_FRAME] = {VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC, CNB_PUSH_STAGES | FRAGMENT},
    [CNB_BIND_SKINS] = {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, VK_SHADER_STAGE_VERTEX_BIT | FRAGMENT},
    [CNB_BIND_PARTS] = {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, CNB_PUSH_STAGES},
    [CNB_BIND_CLUSTERS] = {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, CNB_PUSH_STAGES},
    [CNB_BIND_LISTS] = {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, CNB_PUSH_STAGES},
    [CNB_BIND_RECORDS] = {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, CNB_PUSH_STAGES},
    [CNB_BIND_STARS] = {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, VK_SHADER_STAGE_VERTEX_BIT}};
static const cnb_binding light_bindings[CNB_LIGHT_BINDINGS] = {
    [CNB_BIND_SHADOWS] = {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, FRAGMENT},
    [CNB_BIND_CANOPY] = {VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, FRAGMENT},
    [CNB_BIND_OVERLAY] = {VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, FRAGMENT}};
_Static_assert(CNB_BINDINGS <= CNB_MAX_BINDINGS, "raise CNB_MAX_BINDINGS");

static const cnb_program sky_program = {"sky", &cnb_sky_vert, &cnb_sky_frag};
static const cnb_program stars_program = {"stars", &cnb_stars_vert, &cnb_stars_frag, .adds_light = true};

static bool create_layouts(const cnb_device *device, cnb_shading *shading, cnb_error *error) {
    if (!cnb_set_kind_create(device, bank_bindings, CNB_BINDINGS, &shading->bank_kind, error) ||
        !cnb_set_kind_create(device, light_bindings, CNB_LIGHT_BINDINGS, &shading->light_kind, error))
        return false;
    const VkDescriptorSetLayout sets[] = {shading->bank_kind.layout, [CNB_LIGHT_SET] = shading->light_kind.layout};
    const VkPushConstantRange push = {CNB_PUSH_STAGES, 0, sizeof(cnb_push_data)};
    return cnb_layout_create(device, sets, CNB_COUNT_OF(sets), push, &shading->layout, error) &&
           cnb_set_create(device, &shading->light_kind, &shading->light, error);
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
           cnb_buffer_create(device, "views", cnb_view_offset(CNB_LISTS), VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT,
                             CNB_HOST_WRITES, &shading->views, error) &&
           cnb_skins_create(device, &shading->skins, error) && cnb_stars_create(device, &shading->stars, error);
}

/* The list of all clusters is seen from the eye, as the visible one is. */
uint32_t cnb_view_offset(uint32_t list) {
    const uint32_t stride = (sizeof(cnb_frame_data) + VIEW_ALIGNMENT - 1) / VIEW_ALIGNMENT * VIEW_ALIGNMENT;
    return list > CNB_LIST_VISIBLE ? (list - CNB_LIST_VISIBLE) * stride : 0;
}

void cnb_set_view(const cnb_shading *shading, uint32_t list, const cnb_frame_data *view) {
    memcpy((char *)shading->views.mapped + cnb_view_offset(list), view, sizeof *view);
}

static cnb_pipeline_plan plan_for(const cnb_shading *shading, VkRenderPass pass, cnb_program program) {
    const cnb_variant variant = shading->variant;
    return (cnb_pipeline_plan){.program = program,
                               .layout = shading->layout,
                               .pass = pass,
                               .is_multisampled = variant.is_antialiased,
                               .cull = VK_CULL_MODE_BACK_BIT,
                               .blend = program.adds_light ? CNB_BLEND_ADD : CNB_BLEND_NONE,
                               .constants = {[CNB_CONSTANT_FACADE] = variant.facade,
                                             [CNB_CONSTANT_NIGHT] = variant.is_night,
                                             [CNB_CONSTANT_SHADOWS] = variant.has_shadows,
                                             [CNB_CONSTANT_OCCLUSION] = variant.has_occlusion,
                                             [CNB_CONSTANT_OVERLAY] = variant.has_overlay}};
}

static bool need_shape(const cnb_device *device, VkRenderPass pass, uint32_t shape, cnb_shading *shading,
                       cnb_error *error) {
    cnb_pipeline_plan faces = plan_for(shading, pass, cnb_shapes[shape]->program), edges = faces;
    const bool is_wired = shading->variant.is_wireframe && !faces.program.adds_light;
    faces.slope_bias = is_wired ? WIRE_CLEARANCE : 0;
    edges.program.fragment = &cnb_wire_frag;
    edges.draws_lines = true;
    edges.blend = CNB_BLEND_OVER;
    return cnb_need_graphics(device, &faces, &shading->pipelines.shapes[shape], error) &&
           (!is_wired || cnb_need_graphics(device, &edges, &shading->pipelines.wires[shape], error));
}

static void destroy_pipelines(const cnb_device *device, cnb_picture_pipelines *pipelines) {
    cnb_destroy_pipelines(device, pipelines->shapes, CNB_SHAPES);
    cnb_destroy_pipelines(device, pipelines->wires, CNB_SHAPES);
    cnb_destroy_pipelines(device, &pipelines->starlight, 1);
    cnb_destroy_pipelines(device, &pipelines->sky, 1);
}

bool cnb_shading_use(const cnb_device *device, VkRenderPass pass, cnb_variant variant, const bool shapes[CNB_SHAPES],
                     bool has_stars, cnb_shading *shading, cnb_error *error) {
    if (variant.is_wireframe && !device->draws_lines)
        return CNB_FAIL(error, CNB_BAD_INPUT,
                        "\"wireframe\" is on, but %s cannot draw triangles as lines; `conurb devices` lists the others",
                        device->info.name);
    if (memcmp(&variant, &shading->variant, sizeof variant) != 0)
        destroy_pipelines(device, &shading->pipelines);
    shading->variant = variant;
    for (uint32_t shape = 0; shape < CNB_SHAPES; shape++)
        if (shapes[shape] && !need_shape(device, pass, shape, shading, error))
            return false;
    const cnb_pipeline_plan sky = plan_for(shading, pass, sky_program), stars = plan_for(shading, pass, stars_program);
    return cnb_need_graphics(device, &sky, &shading->pipelines.sky, error) &&
           (!has_stars || cnb_need_graphics(device, &stars, &shading->pipelines.starlight, error));
}

void cnb_shading_destroy(const cnb_device *device, cnb_shading *shading) {
    cnb_buffer_destroy(device, &shading->views);
    cnb_buffer_destroy(device, &shading->skins);
    cnb_buffer_destroy(device, &shading->indices);
    cnb_stars_destroy(device, &shading->stars);
    destroy_pipelines(device, &shading->pipelines);
    vkDestroyPipelineLayout(device->device, shading->layout, NULL);
    vkDestroyDescriptorPool(device->device, shading->light.pool, NULL);
    vkDestroyDescriptorSetLayout(device->device, shading->light_kind.layout, NULL);
    vkDestroyDescriptorSetLayout(device->device, shading->bank_kind.layout, NULL);
}

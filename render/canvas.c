#include "canvas.h"

static bool is_depth(const cnb_image_plan *plan) {
    return plan->format == VK_FORMAT_D32_SFLOAT;
}

static VkImageSubresourceRange range_of(const cnb_image_plan *plan, uint32_t first_layer, uint32_t layers) {
    return (VkImageSubresourceRange){is_depth(plan) ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT, 0, 1,
                                     first_layer, layers};
}

static bool create_view(const cnb_device *device, const cnb_attachment *of, uint32_t first_layer, uint32_t layers,
                        VkImageView *view, cnb_error *error) {
    const VkImageViewCreateInfo info = {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                        .image = of->image,
                                        .viewType = VK_IMAGE_VIEW_TYPE_2D_ARRAY,
                                        .format = of->plan.format,
                                        .subresourceRange = range_of(&of->plan, first_layer, layers)};
    return cnb_vulkan_check(vkCreateImageView(device->device, &info, NULL, view), "making an image's view", error);
}

bool cnb_attachment_create(const cnb_device *device, cnb_image_plan plan, cnb_attachment *attachment,
                           cnb_error *error) {
    const VkImageCreateInfo image = {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                     .imageType = VK_IMAGE_TYPE_2D,
                                     .format = plan.format,
                                     .extent = {plan.size.width, plan.size.height, 1},
                                     .mipLevels = 1,
                                     .arrayLayers = plan.layers,
                                     .samples = plan.samples,
                                     .usage =
                                         plan.usage | (is_depth(&plan) ? VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT
                                                                       : VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT)};
    const VmaAllocationCreateInfo allocation = {.flags = VMA_ALLOCATION_CREATE_DEDICATED_MEMORY_BIT,
                                                .usage = VMA_MEMORY_USAGE_AUTO};
    attachment->plan = plan;
    bool done = cnb_vulkan_check(
        vmaCreateImage(device->allocator, &image, &allocation, &attachment->image, &attachment->memory, NULL),
        "making the picture's images", error);
    cnb_name_object(device, VK_OBJECT_TYPE_IMAGE, attachment->image, plan.name);
    for (uint32_t layer = 0; done && layer < plan.layers; layer++)
        done = create_view(device, attachment, layer, 1, &attachment->layers[layer], error);
    return done;
}

void cnb_attachment_destroy(const cnb_device *device, cnb_attachment *attachment) {
    for (int layer = 0; layer < CNB_MAX_LAYERS; layer++)
        vkDestroyImageView(device->device, attachment->layers[layer], NULL);
    if (attachment->image)
        vmaDestroyImage(device->allocator, attachment->image, attachment->memory);
    *attachment = (cnb_attachment){0};
}

bool cnb_pass_create(const cnb_device *device, const VkAttachmentDescription *attachments, uint32_t count,
                     const VkSubpassDescription *subpass, VkRenderPass *pass, cnb_error *error) {
    const VkPipelineStageFlags stages =
        VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT | VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT |
        VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT | VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT;
    const VkAccessFlags writes = VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT | VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT;
    const VkAccessFlags all = writes | VK_ACCESS_SHADER_READ_BIT | VK_ACCESS_COLOR_ATTACHMENT_READ_BIT |
                              VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT;
    const VkSubpassDependency order[] = {{VK_SUBPASS_EXTERNAL, 0, stages, stages, writes, all},
                                         {0, VK_SUBPASS_EXTERNAL, stages, stages, writes, all}};
    const VkRenderPassCreateInfo info = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_CREATE_INFO,
                                         .attachmentCount = count,
                                         .pAttachments = attachments,
                                         .subpassCount = 1,
                                         .pSubpasses = subpass,
                                         .dependencyCount = CNB_COUNT_OF(order),
                                         .pDependencies = order};
    return cnb_vulkan_check(vkCreateRenderPass(device->device, &info, NULL, pass), "making a pass", error);
}

bool cnb_framebuffer_create(const cnb_device *device, VkRenderPass pass, const VkImageView *views, uint32_t count,
                            VkExtent2D size, VkFramebuffer *framebuffer, cnb_error *error) {
    const VkFramebufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_FRAMEBUFFER_CREATE_INFO,
                                          .renderPass = pass,
                                          .attachmentCount = count,
                                          .pAttachments = views,
                                          .width = size.width,
                                          .height = size.height,
                                          .layers = 1};
    return cnb_vulkan_check(vkCreateFramebuffer(device->device, &info, NULL, framebuffer), "making a framebuffer",
                            error);
}

void cnb_pass_begin(const cnb_device *device, VkRenderPass pass, VkFramebuffer framebuffer, VkExtent2D size) {
    static const VkClearValue zeros[2];
    const VkRenderPassBeginInfo info = {.sType = VK_STRUCTURE_TYPE_RENDER_PASS_BEGIN_INFO,
                                        .renderPass = pass,
                                        .framebuffer = framebuffer,
                                        .renderArea = {.extent = size},
                                        .clearValueCount = CNB_COUNT_OF(zeros),
                                        .pClearValues = zeros};
    const VkViewport viewport = {.width = (float)size.width, .height = (float)size.height, .maxDepth = 1};
    vkCmdBeginRenderPass(device->commands, &info, VK_SUBPASS_CONTENTS_INLINE);
    vkCmdSetViewport(device->commands, 0, 1, &viewport);
    vkCmdSetScissor(device->commands, 0, 1, &info.renderArea);
}

static bool create_canvas_pass(const cnb_device *device, cnb_canvas *canvas, cnb_error *error) {
    const cnb_image_plan *plan = &canvas->attachment.plan;
    const VkAttachmentLoadOp fresh = is_depth(plan) ? VK_ATTACHMENT_LOAD_OP_CLEAR : VK_ATTACHMENT_LOAD_OP_DONT_CARE;
    const VkAttachmentDescription description = {.format = plan->format,
                                                 .samples = plan->samples,
                                                 .loadOp = plan->keeps ? VK_ATTACHMENT_LOAD_OP_LOAD : fresh,
                                                 .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
                                                 .initialLayout = plan->keeps ? VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL
                                                                              : VK_IMAGE_LAYOUT_UNDEFINED,
                                                 .finalLayout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
    const VkAttachmentReference colour = {0, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    const VkAttachmentReference depth = {0, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL};
    const VkSubpassDescription subpass = {.colorAttachmentCount = !is_depth(plan),
                                          .pColorAttachments = &colour,
                                          .pDepthStencilAttachment = is_depth(plan) ? &depth : NULL};
    return cnb_pass_create(device, &description, 1, &subpass, &canvas->pass, error);
}

/* Vulkan does not promise to filter 32-bit texels. Without it, edges are only harder. */
static bool create_sampler(const cnb_device *device, cnb_canvas *canvas, cnb_error *error) {
    VkFormatProperties format;
    vkGetPhysicalDeviceFormatProperties(device->physical, canvas->attachment.plan.format, &format);
    const VkFilter filter = format.optimalTilingFeatures & VK_FORMAT_FEATURE_SAMPLED_IMAGE_FILTER_LINEAR_BIT
                                ? VK_FILTER_LINEAR
                                : VK_FILTER_NEAREST;
    const VkSamplerCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO,
                                      .magFilter = filter,
                                      .minFilter = filter,
                                      .addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                      .addressModeV = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE,
                                      .compareEnable = canvas->attachment.plan.compares,
                                      .compareOp = VK_COMPARE_OP_GREATER_OR_EQUAL};
    return cnb_vulkan_check(vkCreateSampler(device->device, &info, NULL, &canvas->sampler), "making a sampler", error);
}

bool cnb_canvas_create(const cnb_device *device, cnb_image_plan plan, cnb_canvas *canvas, cnb_error *error) {
    plan.samples = VK_SAMPLE_COUNT_1_BIT;
    plan.usage |= VK_IMAGE_USAGE_SAMPLED_BIT;
    bool done = cnb_attachment_create(device, plan, &canvas->attachment, error) &&
                create_view(device, &canvas->attachment, 0, plan.layers, &canvas->view, error) &&
                create_sampler(device, canvas, error) && create_canvas_pass(device, canvas, error);
    for (uint32_t layer = 0; done && layer < plan.layers; layer++)
        done = cnb_framebuffer_create(device, canvas->pass, &canvas->attachment.layers[layer], 1, plan.size,
                                      &canvas->framebuffers[layer], error);
    if (!done || !cnb_device_begin(device, error))
        return false;
    cnb_change_layout(device, &canvas->attachment, VK_IMAGE_LAYOUT_UNDEFINED, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    return cnb_device_submit_and_wait(device, error);
}

void cnb_canvas_destroy(const cnb_device *device, cnb_canvas *canvas) {
    for (int layer = 0; layer < CNB_MAX_LAYERS; layer++)
        vkDestroyFramebuffer(device->device, canvas->framebuffers[layer], NULL);
    vkDestroyRenderPass(device->device, canvas->pass, NULL);
    vkDestroySampler(device->device, canvas->sampler, NULL);
    vkDestroyImageView(device->device, canvas->view, NULL);
    cnb_attachment_destroy(device, &canvas->attachment);
    *canvas = (cnb_canvas){0};
}

void cnb_canvas_begin(const cnb_device *device, const cnb_canvas *canvas, uint32_t layer) {
    cnb_pass_begin(device, canvas->pass, canvas->framebuffers[layer], canvas->attachment.plan.size);
}

void cnb_canvas_bind(const cnb_device *device, const cnb_canvas *canvas, VkDescriptorSet set, uint32_t binding) {
    const VkDescriptorImageInfo image = {canvas->sampler, canvas->view, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
    const VkWriteDescriptorSet write = {.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                        .dstSet = set,
                                        .dstBinding = binding,
                                        .descriptorCount = 1,
                                        .descriptorType = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER,
                                        .pImageInfo = &image};
    vkUpdateDescriptorSets(device->device, 1, &write, 0, NULL);
}

void cnb_change_layout(const cnb_device *device, const cnb_attachment *attachment, VkImageLayout from,
                       VkImageLayout to) {
    const VkImageMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                          .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                                          .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
                                          .oldLayout = from,
                                          .newLayout = to,
                                          .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                          .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                          .image = attachment->image,
                                          .subresourceRange = range_of(&attachment->plan, 0, attachment->plan.layers)};
    vkCmdPipelineBarrier(device->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0,
                         NULL, 0, NULL, 1, &barrier);
}

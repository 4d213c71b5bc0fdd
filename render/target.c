#include "target.h"

#define COLOUR_FORMAT VK_FORMAT_R8G8B8A8_SRGB
#define DEPTH_FORMAT VK_FORMAT_D32_SFLOAT

/* With one sample, the picture is the first and there is no third. */
enum { COLOUR, DEPTH, RESOLVED, ATTACHMENTS };

bool cnb_target_create(const cnb_device *device, VkExtent2D size, cnb_target *target, cnb_error *error) {
    const VkPhysicalDeviceLimits *limits = &device->properties.limits;
    if (size.width > limits->maxFramebufferWidth || size.height > limits->maxFramebufferHeight)
        return CNB_FAIL(error, CNB_BAD_INPUT, "\"resolution\" is %ux%u; %s draws %ux%u at most", size.width,
                        size.height, device->info.name, limits->maxFramebufferWidth, limits->maxFramebufferHeight);
    target->size = size;
    const cnb_image_plan plan = {"picture",    COLOUR_FORMAT, size, 1, .usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT,
                                 .keeps = true};
    return cnb_canvas_create(device, plan, &target->picture, error);
}

static bool create_pass(const cnb_device *device, VkSampleCountFlagBits samples, cnb_target *target, cnb_error *error) {
    /* The sky fills every pixel that the city leaves, so the colour needs no clearing. */
    const VkAttachmentDescription picture = {.format = COLOUR_FORMAT,
                                             .samples = VK_SAMPLE_COUNT_1_BIT,
                                             .loadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                                             .storeOp = VK_ATTACHMENT_STORE_OP_STORE,
                                             .finalLayout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL};
    const VkAttachmentDescription multisampled = {.format = COLOUR_FORMAT,
                                                  .samples = samples,
                                                  .loadOp = VK_ATTACHMENT_LOAD_OP_DONT_CARE,
                                                  .storeOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
                                                  .finalLayout = VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    const VkAttachmentDescription depths = {.format = DEPTH_FORMAT,
                                            .samples = samples,
                                            .loadOp = VK_ATTACHMENT_LOAD_OP_CLEAR,
                                            .storeOp = VK_ATTACHMENT_STORE_OP_DONT_CARE,
                                            .finalLayout = VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL};
    const bool resolves = samples != VK_SAMPLE_COUNT_1_BIT;
    const VkAttachmentDescription descriptions[ATTACHMENTS] = {resolves ? multisampled : picture, depths, picture};
    VkImageView shown = target->picture.attachment.layers[0];
    const VkImageView views[ATTACHMENTS] = {resolves ? target->multisampled.layers[0] : shown, target->depth.layers[0],
                                            shown};
    const VkAttachmentReference colour = {COLOUR, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    const VkAttachmentReference depth = {DEPTH, VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL};
    const VkAttachmentReference resolved = {RESOLVED, VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL};
    const VkSubpassDescription subpass = {.colorAttachmentCount = 1,
                                          .pColorAttachments = &colour,
                                          .pResolveAttachments = resolves ? &resolved : NULL,
                                          .pDepthStencilAttachment = &depth};
    const uint32_t count = resolves ? ATTACHMENTS : RESOLVED;
    return cnb_pass_create(device, descriptions, count, &subpass, &target->pass, error) &&
           cnb_framebuffer_create(device, target->pass, views, count, target->size, &target->framebuffer, error);
}

static void destroy_pass(const cnb_device *device, cnb_target *target) {
    vkDestroyFramebuffer(device->device, target->framebuffer, NULL);
    vkDestroyRenderPass(device->device, target->pass, NULL);
    target->framebuffer = VK_NULL_HANDLE;
    target->pass = VK_NULL_HANDLE;
    cnb_attachment_destroy(device, &target->depth);
    cnb_attachment_destroy(device, &target->multisampled);
}

bool cnb_target_use(const cnb_device *device, VkSampleCountFlagBits samples, cnb_target *target, cnb_error *error) {
    if (target->framebuffer && target->depth.plan.samples == samples)
        return true;
    destroy_pass(device, target);
    const cnb_image_plan depth = {"depth", DEPTH_FORMAT, target->size, 1, samples};
    const cnb_image_plan colour = {"samples", COLOUR_FORMAT, target->size, 1, samples};
    return cnb_attachment_create(device, depth, &target->depth, error) &&
           (samples == VK_SAMPLE_COUNT_1_BIT || cnb_attachment_create(device, colour, &target->multisampled, error)) &&
           create_pass(device, samples, target, error);
}

void cnb_target_destroy(const cnb_device *device, cnb_target *target) {
    cnb_buffer_destroy(device, &target->pixels);
    destroy_pass(device, target);
    cnb_canvas_destroy(device, &target->picture);
}

bool cnb_target_read(const cnb_device *device, cnb_target *target, cnb_picture *picture, cnb_error *error) {
    const VkExtent2D size = target->size;
    if (!target->pixels.buffer &&
        !cnb_buffer_create(device, "pixels", (VkDeviceSize)4 * size.width * size.height,
                           VK_BUFFER_USAGE_TRANSFER_DST_BIT, CNB_HOST_READS, &target->pixels, error))
        return false;
    if (!cnb_device_begin(device, error))
        return false;
    const cnb_attachment *shown = &target->picture.attachment;
    const VkBufferImageCopy region = {.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                      .imageExtent = {size.width, size.height, 1}};
    cnb_change_layout(device, shown, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL);
    vkCmdCopyImageToBuffer(device->commands, shown->image, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, target->pixels.buffer,
                           1, &region);
    cnb_change_layout(device, shown, VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL);
    cnb_barrier(device, VK_PIPELINE_STAGE_TRANSFER_BIT, VK_ACCESS_TRANSFER_WRITE_BIT, VK_PIPELINE_STAGE_HOST_BIT,
                VK_ACCESS_HOST_READ_BIT);
    *picture = (cnb_picture){size.width, size.height, target->pixels.mapped};
    return cnb_device_submit_and_wait(device, error);
}

/* The images that a frame is drawn into, their render pass, and the way back to the host. */
#pragma once

#include "canvas.h"

typedef struct {
    VkExtent2D size;
    cnb_canvas picture;
    cnb_attachment depth, multisampled; /* the last only with more than one sample */
    VkRenderPass pass;
    VkFramebuffer framebuffer;
    cnb_buffer pixels;
} cnb_target;

/* `target` must be zeroed. Destroy it even if this fails. */
bool cnb_target_create(const cnb_device *device, VkExtent2D size, cnb_target *target, cnb_error *error);
void cnb_target_destroy(const cnb_device *device, cnb_target *target);
/* Makes the pass for this many samples a pixel, unless it has it. No frame may be in flight. */
bool cnb_target_use(const cnb_device *device, VkSampleCountFlagBits samples, cnb_target *target, cnb_error *error);

bool cnb_target_read(const cnb_device *device, cnb_target *target, cnb_picture *picture, cnb_error *error);

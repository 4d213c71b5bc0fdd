/* Images to draw into. */
#pragma once

#include "device.h"

enum { CNB_MAX_LAYERS = 4 };

typedef struct {
    const char *name;
    VkFormat format;
    VkExtent2D size;
    uint32_t layers;
    VkSampleCountFlagBits samples;
    VkImageUsageFlags usage; /* besides that of an attachment */
    bool compares;           /* a canvas's sampler says whether a depth is at least the texel's */
    bool keeps;              /* a canvas's pass draws over what is there */
} cnb_image_plan;

typedef struct {
    cnb_image_plan plan;
    VkImage image;
    VmaAllocation memory;
    VkImageView layers[CNB_MAX_LAYERS];
} cnb_attachment;

/* An attachment that is drawn into alone, a layer at a time, and that shaders read as an array between passes. */
typedef struct {
    cnb_attachment attachment;
    VkImageView view;
    VkSampler sampler;
    VkRenderPass pass;
    VkFramebuffer framebuffers[CNB_MAX_LAYERS];
} cnb_canvas;

/* Each must be zeroed first, and destroyed even if making it fails. Destroying leaves it zeroed. */
bool cnb_attachment_create(const cnb_device *device, cnb_image_plan plan, cnb_attachment *attachment, cnb_error *error);
void cnb_attachment_destroy(const cnb_device *device, cnb_attachment *attachment);
bool cnb_canvas_create(const cnb_device *device, cnb_image_plan plan, cnb_canvas *canvas, cnb_error *error);
void cnb_canvas_destroy(const cnb_device *device, cnb_canvas *canvas);

/* A pass of one subpass, which waits for earlier passes and is seen by later ones. */
bool cnb_pass_create(const cnb_device *device, const VkAttachmentDescription *attachments, uint32_t count,
                     const VkSubpassDescription *subpass, VkRenderPass *pass, cnb_error *error);
bool cnb_framebuffer_create(const cnb_device *device, VkRenderPass pass, const VkImageView *views, uint32_t count,
                            VkExtent2D size, VkFramebuffer *framebuffer, cnb_error *error);
/* Whatever is cleared becomes zero: depth is reversed, so that is the farthest. */
void cnb_pass_begin(const cnb_device *device, VkRenderPass pass, VkFramebuffer framebuffer, VkExtent2D size);

void cnb_canvas_begin(const cnb_device *device, const cnb_canvas *canvas, uint32_t layer);
void cnb_canvas_bind(const cnb_device *device, const cnb_canvas *canvas, VkDescriptorSet set, uint32_t binding);
/* Records a change of every layer's layout, after all earlier commands and before all later ones. */
void cnb_change_layout(const cnb_device *device, const cnb_attachment *attachment, VkImageLayout from,
                       VkImageLayout to);

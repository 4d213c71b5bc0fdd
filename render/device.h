/* The Vulkan instance, device, queue and allocator, and one command buffer that is run and waited for. */
#pragma once

#include <conurb/render.h>

#include <volk.h>

#include <vk_mem_alloc.h>

typedef struct {
    VkInstance instance;
    VkDebugUtilsMessengerEXT messenger;
    /* VK_EXT_debug_utils, or NULLs where the loader lacks it. */
    PFN_vkDestroyDebugUtilsMessengerEXT destroy_messenger;
    PFN_vkSetDebugUtilsObjectNameEXT set_name;
    PFN_vkCmdBeginDebugUtilsLabelEXT begin_label;
    PFN_vkCmdEndDebugUtilsLabelEXT end_label;
    VkPhysicalDevice physical;
    VkPhysicalDeviceProperties properties;
    cnb_device_info info;
    bool has_statistics, draws_lines;
    uint32_t timestamp_bits;

    VkDevice device;
    VkQueue queue;
    VmaAllocator allocator;
    VkCommandPool pool;
    VkCommandBuffer commands;
    VkFence fence;

    size_t message_count; /* from the validation layer */
    char first_message[900];
} cnb_device;

/* `device` must be zeroed and must not move. Close it even if this fails. */
bool cnb_device_open(cnb_device *device, const cnb_params *params, cnb_error *error);
void cnb_device_close(cnb_device *device);
/* False if the validation layer has said anything. */
bool cnb_device_is_clean(const cnb_device *device, cnb_error *error);

bool cnb_device_begin(const cnb_device *device, cnb_error *error);
bool cnb_device_submit_and_wait(const cnb_device *device, cnb_error *error);

/* Makes writes in the `from` stages visible to all that the `to` stages do. */
void cnb_barrier(const cnb_device *device, VkPipelineStageFlags from, VkAccessFlags written, VkPipelineStageFlags to,
                 VkAccessFlags accessed);

/* Names for RenderDoc and the validation layer to show. */
void cnb_name_object(const cnb_device *device, VkObjectType type, const void *handle, const char *name);
void cnb_begin_label(const cnb_device *device, const char *name);
void cnb_end_label(const cnb_device *device);

/* Turns a failed result into an error that says what was being done. */
bool cnb_vulkan_check(VkResult result, const char *doing, cnb_error *error);

typedef struct {
    VkBuffer buffer;
    VmaAllocation allocation;
    void *mapped; /* NULL in device memory */
} cnb_buffer;

typedef enum { CNB_ON_DEVICE, CNB_HOST_WRITES, CNB_HOST_READS } cnb_buffer_place;

bool cnb_buffer_create(const cnb_device *device, const char *name, VkDeviceSize size, VkBufferUsageFlags usage,
                       cnb_buffer_place place, cnb_buffer *buffer, cnb_error *error);
/* Accepts a zeroed one. */
void cnb_buffer_destroy(const cnb_device *device, cnb_buffer *buffer);

#include "instance.h"

bool cnb_vulkan_check(VkResult result, const char *doing, cnb_error *error) {
    switch (result) {
    case VK_SUCCESS:
        return true;
    case VK_ERROR_OUT_OF_HOST_MEMORY:
        return CNB_FAIL(error, CNB_FAILED, "out of memory while %s", doing);
    case VK_ERROR_OUT_OF_DEVICE_MEMORY:
        return CNB_FAIL(error, CNB_FAILED, "the Vulkan device ran out of memory while %s", doing);
    case VK_ERROR_DEVICE_LOST:
        return CNB_FAIL(error, CNB_FAILED, "the Vulkan device was lost while %s", doing);
    default:
        return CNB_FAIL(error, CNB_FAILED, "Vulkan failed with VkResult %d while %s", result, doing);
    }
}

static bool create_device(cnb_device *device, uint32_t family, cnb_error *error) {
    VkPhysicalDeviceFeatures offered;
    vkGetPhysicalDeviceFeatures(device->physical, &offered);
    device->has_statistics = offered.pipelineStatisticsQuery;
    device->draws_lines = offered.fillModeNonSolid;
    const VkPhysicalDeviceFeatures features = {.pipelineStatisticsQuery = offered.pipelineStatisticsQuery,
                                               .fillModeNonSolid = offered.fillModeNonSolid};
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                           .queueFamilyIndex = family,
                                           .queueCount = 1,
                                           .pQueuePriorities = &priority};
    const VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                     .queueCreateInfoCount = 1,
                                     .pQueueCreateInfos = &queue,
                                     .pEnabledFeatures = &features};
    VkDevice created;
    if (!cnb_vulkan_check(vkCreateDevice(device->physical, &info, NULL, &created), "opening the device", error))
        return false;
    device->device = created;
    vkGetDeviceQueue(created, family, 0, &device->queue);

    const VmaVulkanFunctions functions = {.vkGetInstanceProcAddr = vkGetInstanceProcAddr,
                                          .vkGetDeviceProcAddr = vkGetDeviceProcAddr};
    const VmaAllocatorCreateInfo allocator = {.physicalDevice = device->physical,
                                              .device = created,
                                              .preferredLargeHeapBlockSize = 64 << 20,
                                              .pVulkanFunctions = &functions,
                                              .instance = device->instance,
                                              .vulkanApiVersion = VK_API_VERSION_1_2};
    return cnb_vulkan_check(vmaCreateAllocator(&allocator, &device->allocator), "starting the allocator", error);
}

static bool create_commands(cnb_device *device, uint32_t family, cnb_error *error) {
    const VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                          .flags = VK_COMMAND_POOL_CREATE_TRANSIENT_BIT,
                                          .queueFamilyIndex = family};
    const VkFenceCreateInfo fence = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    if (!cnb_vulkan_check(vkCreateCommandPool(device->device, &pool, NULL, &device->pool), "making a pool", error) ||
        !cnb_vulkan_check(vkCreateFence(device->device, &fence, NULL, &device->fence), "making a fence", error))
        return false;
    const VkCommandBufferAllocateInfo buffer = {
        .sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO, .commandPool = device->pool, .commandBufferCount = 1};
    return cnb_vulkan_check(vkAllocateCommandBuffers(device->device, &buffer, &device->commands),
                            "making a command buffer", error);
}

bool cnb_device_open(cnb_device *device, const cnb_params *params, cnb_error *error) {
    if (!cnb_instance_open(device, params->validation, error) || !cnb_choose_device(device, params->device, error))
        return false;
    vkGetPhysicalDeviceProperties(device->physical, &device->properties);
    VkQueueFamilyProperties queue = {0};
    const uint32_t family = cnb_find_queue(device->physical, &queue);
    /* A software device's timestamps say when commands were read, not when their work was done. */
    device->timestamp_bits = device->info.is_software ? 0 : queue.timestampValidBits;
    return create_device(device, family, error) && create_commands(device, family, error);
}

void cnb_device_close(cnb_device *device) {
    if (device->device) {
        vkDestroyFence(device->device, device->fence, NULL);
        vkDestroyCommandPool(device->device, device->pool, NULL);
        vmaDestroyAllocator(device->allocator);
        vkDestroyDevice(device->device, NULL);
    }
    if (device->messenger)
        device->destroy_messenger(device->instance, device->messenger, NULL);
    if (device->instance)
        vkDestroyInstance(device->instance, NULL);
}

bool cnb_device_is_clean(const cnb_device *device, cnb_error *error) {
    return device->message_count == 0 || CNB_FAIL(error, CNB_FAILED, "the validation layer said, first of %zu: %s",
                                                  device->message_count, device->first_message);
}

bool cnb_device_begin(const cnb_device *device, cnb_error *error) {
    const VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                           .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    return cnb_vulkan_check(vkResetCommandPool(device->device, device->pool, 0), "recording commands", error) &&
           cnb_vulkan_check(vkBeginCommandBuffer(device->commands, &info), "recording commands", error);
}

bool cnb_device_submit_and_wait(const cnb_device *device, cnb_error *error) {
    const VkSubmitInfo info = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &device->commands};
    const char *doing = "running commands";
    return cnb_vulkan_check(vkEndCommandBuffer(device->commands), doing, error) &&
           cnb_vulkan_check(vkQueueSubmit(device->queue, 1, &info, device->fence), doing, error) &&
           cnb_vulkan_check(vkWaitForFences(device->device, 1, &device->fence, VK_TRUE, UINT64_MAX), doing, error) &&
           cnb_vulkan_check(vkResetFences(device->device, 1, &device->fence), doing, error) &&
           cnb_device_is_clean(device, error);
}

void cnb_barrier(const cnb_device *device, VkPipelineStageFlags from, VkAccessFlags written, VkPipelineStageFlags to,
                 VkAccessFlags accessed) {
    const VkMemoryBarrier barrier = {
        .sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER, .srcAccessMask = written, .dstAccessMask = accessed};
    vkCmdPipelineBarrier(device->commands, from, to, 0, 1, &barrier, 0, NULL, 0, NULL);
}

void cnb_name_object(const cnb_device *device, VkObjectType type, const void *handle, const char *name) {
    const VkDebugUtilsObjectNameInfoEXT info = {.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT,
                                                .objectType = type,
                                                .objectHandle = (uintptr_t)handle,
                                                .pObjectName = name};
    if (device->set_name && handle)
        device->set_name(device->device, &info);
}

void cnb_begin_label(const cnb_device *device, const char *name) {
    const VkDebugUtilsLabelEXT label = {.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT, .pLabelName = name};
    if (device->begin_label)
        device->begin_label(device->commands, &label);
}

void cnb_end_label(const cnb_device *device) {
    if (device->end_label)
        device->end_label(device->commands);
}

bool cnb_buffer_create(const cnb_device *device, const char *name, VkDeviceSize size, VkBufferUsageFlags usage,
                       cnb_buffer_place place, cnb_buffer *buffer, cnb_error *error) {
    static const VmaAllocationCreateFlags flags[] = {
        [CNB_HOST_WRITES] = VMA_ALLOCATION_CREATE_MAPPED_BIT | VMA_ALLOCATION_CREATE_HOST_ACCESS_SEQUENTIAL_WRITE_BIT,
        [CNB_HOST_READS] = VMA_ALLOCATION_CREATE_MAPPED_BIT | VMA_ALLOCATION_CREATE_HOST_ACCESS_RANDOM_BIT};
    const VkBufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage};
    const VmaAllocationCreateInfo allocation = {.flags = flags[place],
                                                .usage = VMA_MEMORY_USAGE_AUTO,
                                                .requiredFlags =
                                                    place == CNB_ON_DEVICE ? 0 : VK_MEMORY_PROPERTY_HOST_COHERENT_BIT};
    VmaAllocationInfo made;
    if (!cnb_vulkan_check(
            vmaCreateBuffer(device->allocator, &info, &allocation, &buffer->buffer, &buffer->allocation, &made),
            "making a buffer", error))
        return false;
    cnb_name_object(device, VK_OBJECT_TYPE_BUFFER, buffer->buffer, name);
    buffer->mapped = place == CNB_ON_DEVICE ? NULL : made.pMappedData;
    return true;
}

void cnb_buffer_destroy(const cnb_device *device, cnb_buffer *buffer) {
    if (buffer->buffer)
        vmaDestroyBuffer(device->allocator, buffer->buffer, buffer->allocation);
    *buffer = (cnb_buffer){0};
}

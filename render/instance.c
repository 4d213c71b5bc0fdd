#include "instance.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <strings.h>

#define HOW_TO_INSTALL "On Debian and Ubuntu, libvulkan1 and mesa-vulkan-drivers draw with no GPU"

static VKAPI_ATTR VkBool32 VKAPI_CALL note_message(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                                   VkDebugUtilsMessageTypeFlagsEXT types,
                                                   const VkDebugUtilsMessengerCallbackDataEXT *data, void *context) {
    cnb_device *device = context;
    /* A vertex shader serves several fragment shaders, such as those for wires and cut-outs, and not all read it all.
     */
    if (data->pMessageIdName && strstr(data->pMessageIdName, "OutputNotConsumed"))
        return VK_FALSE;
    if (device->message_count++ == 0)
        snprintf(device->first_message, sizeof device->first_message, "%s", data->pMessage);
    return VK_FALSE;
}

static bool has_debug_utils(void) {
    VkExtensionProperties extensions[64];
    uint32_t count = CNB_COUNT_OF(extensions);
    if (vkEnumerateInstanceExtensionProperties(NULL, &count, extensions) < 0)
        return false;
    while (count > 0 && strcmp(extensions[count - 1].extensionName, VK_EXT_DEBUG_UTILS_EXTENSION_NAME) != 0)
        count--;
    return count > 0;
}

bool cnb_instance_open(cnb_device *device, bool validation, cnb_error *error) {
    if (volkInitialize() != VK_SUCCESS)
        return CNB_FAIL(error, CNB_FAILED, "no Vulkan driver: the loader, libvulkan.so.1, is missing. " HOW_TO_INSTALL);

    const VkDebugUtilsMessengerCreateInfoEXT messenger = {
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity =
            VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_TYPE_PERFORMANCE_BIT_EXT,
        .pfnUserCallback = note_message,
        .pUserData = device};
    const VkValidationFeatureEnableEXT synchronisation = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    const VkValidationFeaturesEXT features = {.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                              .pNext = &messenger,
                                              .enabledValidationFeatureCount = 1,
                                              .pEnabledValidationFeatures = &synchronisation};
    const char *const layers[] = {"VK_LAYER_KHRONOS_validation"};
    const char *const extensions[] = {VK_EXT_DEBUG_UTILS_EXTENSION_NAME, VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME};
    const VkApplicationInfo application = {
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .pApplicationName = "conurb", .apiVersion = VK_API_VERSION_1_2};
    const VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                       .pNext = validation ? &features : NULL,
                                       .pApplicationInfo = &application,
                                       .enabledLayerCount = validation ? CNB_COUNT_OF(layers) : 0,
                                       .ppEnabledLayerNames = layers,
                                       .enabledExtensionCount =
                                           validation ? CNB_COUNT_OF(extensions) : has_debug_utils(),
                                       .ppEnabledExtensionNames = extensions};
    VkInstance instance;
    const VkResult result = vkCreateInstance(&info, NULL, &instance);
    if (result == VK_ERROR_INCOMPATIBLE_DRIVER)
        return CNB_FAIL(error, CNB_FAILED, "no Vulkan driver was found. " HOW_TO_INSTALL);
    if (result == VK_ERROR_LAYER_NOT_PRESENT)
        return CNB_FAIL(error, CNB_FAILED, "the validation layer is missing; install vulkan-validationlayers");
    if (!cnb_vulkan_check(result, "starting Vulkan", error))
        return false;
    device->instance = instance;
    /* The core entry points are the loader's, which serve every instance alike. An extension's go when another
     * instance is made without it. */
    volkLoadInstance(instance);
    if (info.enabledExtensionCount > 0) {
        device->destroy_messenger = vkDestroyDebugUtilsMessengerEXT;
        device->set_name = vkSetDebugUtilsObjectNameEXT;
        device->begin_label = vkCmdBeginDebugUtilsLabelEXT;
        device->end_label = vkCmdEndDebugUtilsLabelEXT;
    }
    return !validation ||
           cnb_vulkan_check(vkCreateDebugUtilsMessengerEXT(instance, &messenger, NULL, &device->messenger),
                            "starting validation", error);
}

uint32_t cnb_find_queue(VkPhysicalDevice physical, VkQueueFamilyProperties *properties) {
    const VkQueueFlags needed = VK_QUEUE_GRAPHICS_BIT | VK_QUEUE_COMPUTE_BIT;
    VkQueueFamilyProperties families[16];
    uint32_t count = CNB_COUNT_OF(families);
    vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, families);
    for (uint32_t family = 0; family < count; family++) {
        if ((families[family].queueFlags & needed) == needed) {
            *properties = families[family];
            return family;
        }
    }
    return CNB_NO_QUEUE;
}

/* Best first. */
static const struct {
    VkPhysicalDeviceType type;
    const char *name;
} kinds[] = {{VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU, "discrete"},
             {VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU, "integrated"},
             {VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU, "virtual"},
             {VK_PHYSICAL_DEVICE_TYPE_CPU, "software"},
             {VK_PHYSICAL_DEVICE_TYPE_OTHER, "other"}};

typedef struct {
    uint32_t count;
    VkPhysicalDevice physical[CNB_MAX_DEVICES];
    cnb_device_info info[CNB_MAX_DEVICES];
    size_t rank[CNB_MAX_DEVICES];
} device_list;

static size_t describe(VkPhysicalDevice physical, cnb_device_info *info) {
    VkPhysicalDeviceDriverProperties driver = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_DRIVER_PROPERTIES};
    VkPhysicalDeviceProperties2 all = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = &driver};
    vkGetPhysicalDeviceProperties(physical, &all.properties);
    size_t rank = 0;
    while (rank + 1 < CNB_COUNT_OF(kinds) && kinds[rank].type != all.properties.deviceType)
        rank++;
    *info = (cnb_device_info){.kind = kinds[rank].name, .is_software = kinds[rank].type == VK_PHYSICAL_DEVICE_TYPE_CPU};
    if (all.properties.apiVersion < VK_API_VERSION_1_2)
        info->lacks = "Vulkan 1.2";
    else if (cnb_find_queue(physical, &(VkQueueFamilyProperties){0}) == CNB_NO_QUEUE)
        info->lacks = "a queue that both draws and computes";
    else
        vkGetPhysicalDeviceProperties2(physical, &all);
    snprintf(info->name, sizeof info->name, "%s", all.properties.deviceName);
    snprintf(info->driver, sizeof info->driver, "%s %s", driver.driverName, driver.driverInfo);
    return rank;
}

static bool find_devices(VkInstance instance, device_list *list, cnb_error *error) {
    list->count = CNB_MAX_DEVICES;
    if (vkEnumeratePhysicalDevices(instance, &list->count, list->physical) < 0 || list->count == 0)
        return CNB_FAIL(error, CNB_FAILED, "no Vulkan driver has a device here. " HOW_TO_INSTALL);
    for (uint32_t i = 0; i < list->count; i++)
        list->rank[i] = describe(list->physical[i], &list->info[i]);
    return true;
}

static bool matches(const cnb_device_info *info, uint32_t number, const char *wanted) {
    if (strcasecmp(wanted, "best") == 0)
        return true;
    if (strlen(wanted) <= 2 && wanted[strspn(wanted, "0123456789")] == '\0')
        return strtoul(wanted, NULL, 10) == number;
    /* Mesa's lavapipe calls itself after the rasteriser that it uses. */
    return strcasestr(info->name, strcasecmp(wanted, "lavapipe") == 0 ? "llvmpipe" : wanted) != NULL;
}

bool cnb_choose_device(cnb_device *device, const char *wanted, cnb_error *error) {
    device_list list;
    if (!find_devices(device->instance, &list, error))
        return false;
    uint32_t best = list.count;
    for (uint32_t i = 0; i < list.count; i++) {
        list.rank[i] += list.info[i].lacks ? CNB_COUNT_OF(kinds) : 0;
        if (matches(&list.info[i], i, wanted) && (best == list.count || list.rank[i] < list.rank[best]))
            best = i;
    }
    if (best == list.count)
        return CNB_FAIL(error, CNB_BAD_INPUT, "no Vulkan device matches \"%s\"; `conurb devices` lists them", wanted);
    if (list.info[best].lacks)
        return CNB_FAIL(error, CNB_FAILED, "%s lacks %s", list.info[best].name, list.info[best].lacks);
    device->physical = list.physical[best];
    device->info = list.info[best];
    return true;
}

bool cnb_list_devices(cnb_device_info devices[CNB_MAX_DEVICES], size_t *count, cnb_error *error) {
    cnb_device device = {0};
    device_list list;
    const bool done = cnb_instance_open(&device, false, error) && find_devices(device.instance, &list, error);
    *count = done ? list.count : 0;
    memcpy(devices, list.info, *count * sizeof *devices);
    cnb_device_close(&device);
    return done;
}

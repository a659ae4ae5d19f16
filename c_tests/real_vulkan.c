/* Real failures of the Vulkan loader and lavapipe. With an argument, expects no driver. */
#include "expect.h"
#include <gpuerr.h>
#include <vulkan/vulkan_core.h>

#define EXPECT_NAME(call, name) EXPECT_TEXT(gpuerr_vk_name(call), name)

static void on_device(VkPhysicalDevice gpu)
{
    const float priority = 1;
    VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                     .queueCount = 1, .pQueuePriorities = &priority};
    VkPhysicalDeviceFeatures features = {.textureCompressionASTC_LDR = VK_TRUE};
    VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, .queueCreateInfoCount = 1,
                               .pQueueCreateInfos = &queue, .pEnabledFeatures = &features};
    VkFenceCreateInfo fence_info = {.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    VkDevice device;
    VkFence fence;

    EXPECT_NAME(vkCreateDevice(gpu, &info, NULL, &device), "VK_ERROR_FEATURE_NOT_PRESENT");
    info.pEnabledFeatures = NULL;
    EXPECT_NAME(vkCreateDevice(gpu, &info, NULL, &device), "VK_SUCCESS");
    EXPECT_NAME(vkCreateFence(device, &fence_info, NULL, &fence), "VK_SUCCESS");
    EXPECT_NAME(vkGetFenceStatus(device, fence), "VK_NOT_READY");
    EXPECT_NAME(vkWaitForFences(device, 1, &fence, VK_TRUE, 1000), "VK_TIMEOUT");
    EXPECT(!gpuerr_is_error(GPUERR_DOMAIN_VK, vkWaitForFences(device, 1, &fence, VK_TRUE, 1000)));
    vkDestroyFence(device, fence, NULL);
    vkDestroyDevice(device, NULL);
}

int main(int argc, char **argv)
{
    const char *missing = "VK_NO_such_thing";
    VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                 .ppEnabledLayerNames = &missing, .ppEnabledExtensionNames = &missing};
    VkInstance instance;
    VkPhysicalDevice gpu;
    uint32_t count = 0;

    (void)argv;
    if (argc > 1) {
        EXPECT_NAME(vkCreateInstance(&info, NULL, &instance), "VK_ERROR_INCOMPATIBLE_DRIVER");
        return 0;
    }
    info.enabledLayerCount = 1;
    EXPECT_NAME(vkCreateInstance(&info, NULL, &instance), "VK_ERROR_LAYER_NOT_PRESENT");
    info.enabledLayerCount = 0;
    info.enabledExtensionCount = 1;
    EXPECT_NAME(vkCreateInstance(&info, NULL, &instance), "VK_ERROR_EXTENSION_NOT_PRESENT");
    info.enabledExtensionCount = 0;
    EXPECT_NAME(vkCreateInstance(&info, NULL, &instance), "VK_SUCCESS");
    EXPECT_NAME(vkEnumeratePhysicalDevices(instance, &count, &gpu), "VK_INCOMPLETE");
    count = 1;
    EXPECT_NAME(vkEnumeratePhysicalDevices(instance, &count, &gpu), "VK_SUCCESS");
    on_device(gpu);
    vkDestroyInstance(instance, NULL);
    return 0;
}

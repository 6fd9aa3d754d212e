#include "render/gpu.h"

#include <glib.h>

/* What the stamps' shaders need beyond Vulkan's minimum. */
enum { LARGEST_POINT_PX = 16, VARYING_COMPONENTS = 80 };
enum { MAX_DEVICES = 32, MAX_QUEUE_FAMILIES = 32 };

/* An instance loads every driver that is installed, and unloads it. One thread may finish drawing
 * as another starts, and not every driver expects those two at once. */
static GMutex loading;

static bool find_queue_family(VkPhysicalDevice physical, uint32_t *family)
{
    VkQueueFamilyProperties families[MAX_QUEUE_FAMILIES];
    uint32_t count = MAX_QUEUE_FAMILIES;
    vkGetPhysicalDeviceQueueFamilyProperties(physical, &count, families);
    for (*family = 0; *family < count; ++*family)
        if (families[*family].queueFlags & VK_QUEUE_GRAPHICS_BIT)
            return true;
    return false;
}

static bool has_float_depth(VkPhysicalDevice physical)
{
    const VkFormatFeatureFlags needed =
        VK_FORMAT_FEATURE_DEPTH_STENCIL_ATTACHMENT_BIT | VK_FORMAT_FEATURE_SAMPLED_IMAGE_BIT;
    VkFormatProperties format;
    vkGetPhysicalDeviceFormatProperties(physical, VK_FORMAT_D32_SFLOAT, &format);
    return (format.optimalTilingFeatures & needed) == needed;
}

/* Our colour formats, and four samples a pixel, are things that every device must have. */
static bool can_draw(VkPhysicalDevice physical, const VkPhysicalDeviceLimits *limits)
{
    VkPhysicalDeviceFeatures features;
    vkGetPhysicalDeviceFeatures(physical, &features);
    uint32_t family;
    return find_queue_family(physical, &family) && has_float_depth(physical) &&
           features.largePoints && limits->pointSizeRange[1] >= LARGEST_POINT_PX &&
           limits->maxVertexOutputComponents >= VARYING_COMPONENTS &&
           limits->maxFragmentInputComponents >= VARYING_COMPONENTS;
}

uint32_t skit_gpu_longest_side_px(const VkPhysicalDeviceLimits *limits)
{
    return MIN(limits->maxImageDimension2D,
               MIN(limits->maxFramebufferWidth, limits->maxFramebufferHeight));
}

static int preference(VkPhysicalDeviceType type)
{
    switch (type) {
    case VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU: return 4;
    case VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU: return 3;
    case VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU: return 2;
    default: return 1;
    }
}

static void choose_device(SkitGpu *gpu)
{
    VkPhysicalDevice devices[MAX_DEVICES];
    uint32_t count = MAX_DEVICES;
    if (vkEnumeratePhysicalDevices(gpu->instance, &count, devices) < VK_SUCCESS)
        return;
    int best = 0;
    for (uint32_t i = 0; i < count; i++) {
        VkPhysicalDeviceProperties properties;
        vkGetPhysicalDeviceProperties(devices[i], &properties);
        if (preference(properties.deviceType) > best && can_draw(devices[i], &properties.limits)) {
            best = preference(properties.deviceType);
            gpu->physical = devices[i];
            gpu->properties = properties;
        }
    }
}

static void open_device(SkitGpu *gpu)
{
    uint32_t family;
    find_queue_family(gpu->physical, &family);
    vkGetPhysicalDeviceMemoryProperties(gpu->physical, &gpu->memory);
    VkDeviceCreateInfo device = {
        VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
        .queueCreateInfoCount = 1,
        .pQueueCreateInfos = &(VkDeviceQueueCreateInfo){VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                                        .queueFamilyIndex = family, .queueCount = 1,
                                                        .pQueuePriorities = &(float){1}},
        .pEnabledFeatures = &(VkPhysicalDeviceFeatures){.largePoints = VK_TRUE},
    };
    if (!SKIT_VK(gpu, vkCreateDevice(gpu->physical, &device, NULL, &gpu->device)))
        return;
    vkGetDeviceQueue(gpu->device, family, 0, &gpu->queue);

    VkCommandPoolCreateInfo pool = {VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                    .queueFamilyIndex = family};
    SKIT_VK(gpu, vkCreateCommandPool(gpu->device, &pool, NULL, &gpu->pool));
    VkCommandBufferAllocateInfo commands = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                            .commandPool = gpu->pool, .commandBufferCount = 1};
    SKIT_VK(gpu, vkAllocateCommandBuffers(gpu->device, &commands, &gpu->commands));
    VkFenceCreateInfo fence = {VK_STRUCTURE_TYPE_FENCE_CREATE_INFO};
    SKIT_VK(gpu, vkCreateFence(gpu->device, &fence, NULL, &gpu->fence));
}

bool skit_gpu_open(SkitGpu *gpu, VkExtent2D size, SkitDiags *diags)
{
    VkInstanceCreateInfo instance = {
        VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
        .pApplicationInfo =
            &(VkApplicationInfo){VK_STRUCTURE_TYPE_APPLICATION_INFO, .pApplicationName = "Skit",
                                 .apiVersion = VK_API_VERSION_1_0},
    };
    g_mutex_lock(&loading);
    if (SKIT_VK(gpu, vkCreateInstance(&instance, NULL, &gpu->instance)))
        choose_device(gpu);
    g_mutex_unlock(&loading);
    if (!gpu->physical) {
        skit_error(diags, (SkitWhere){0}, "render.no_vulkan",
                   "there is no Vulkan driver that can draw the picture");
        skit_hint(diags, "install your graphics card's Vulkan driver, or Mesa's, which needs no "
                         "card: `sudo apt install mesa-vulkan-drivers` on Debian and Ubuntu");
        return false;
    }
    uint32_t limit_px = skit_gpu_longest_side_px(&gpu->properties.limits);
    if (MAX(size.width, size.height) > limit_px) {
        skit_error(diags, (SkitWhere){0}, "render.too_large",
                   "%s cannot draw a frame more than %u pixels wide or high",
                   gpu->properties.deviceName, limit_px);
        skit_hint(diags, "ask for a smaller size");
        return false;
    }
    open_device(gpu);
    return skit_gpu_check(gpu, diags);
}

void skit_gpu_close(SkitGpu *gpu)
{
    if (gpu->device) {
        vkDestroyFence(gpu->device, gpu->fence, NULL);
        vkDestroyCommandPool(gpu->device, gpu->pool, NULL);
        vkDestroyDevice(gpu->device, NULL);
    }
    g_mutex_lock(&loading);
    vkDestroyInstance(gpu->instance, NULL);
    g_mutex_unlock(&loading);
}

bool skit_gpu_check(const SkitGpu *gpu, SkitDiags *diags)
{
    if (!gpu->failure)
        return true;
    const char *device = gpu->properties.deviceName;
    if (gpu->failure == VK_ERROR_OUT_OF_HOST_MEMORY ||
        gpu->failure == VK_ERROR_OUT_OF_DEVICE_MEMORY) {
        skit_error(diags, (SkitWhere){0}, "render.failed", "%s ran out of memory", device);
        skit_hint(diags, "ask for a smaller size, or fewer jobs");
    } else {
        skit_error(diags, (SkitWhere){0}, "render.failed", "%s failed with Vulkan error %d", device,
                   gpu->failure);
        skit_hint(diags, "to draw without the graphics card, set VK_LOADER_DRIVERS_SELECT='lvp*'");
    }
    return false;
}

bool skit_gpu_begin(SkitGpu *gpu)
{
    VkCommandBufferBeginInfo begin = {VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO,
                                      .flags = VK_COMMAND_BUFFER_USAGE_ONE_TIME_SUBMIT_BIT};
    return SKIT_VK(gpu, vkBeginCommandBuffer(gpu->commands, &begin));
}

void skit_gpu_finish(SkitGpu *gpu)
{
    VkMemoryBarrier copied = {
        VK_STRUCTURE_TYPE_MEMORY_BARRIER, .srcAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
        .dstAccessMask = VK_ACCESS_HOST_READ_BIT | VK_ACCESS_TRANSFER_WRITE_BIT};
    vkCmdPipelineBarrier(gpu->commands, VK_PIPELINE_STAGE_TRANSFER_BIT,
                         VK_PIPELINE_STAGE_HOST_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 1, &copied,
                         0, NULL, 0, NULL);
    VkSubmitInfo submit = {VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1,
                           .pCommandBuffers = &gpu->commands};
    SKIT_VK(gpu, vkEndCommandBuffer(gpu->commands));
    SKIT_VK(gpu, vkQueueSubmit(gpu->queue, 1, &submit, gpu->fence));
    SKIT_VK(gpu, vkWaitForFences(gpu->device, 1, &gpu->fence, VK_TRUE, UINT64_MAX));
    SKIT_VK(gpu, vkResetFences(gpu->device, 1, &gpu->fence));
}

/* The Vulkan device, and the few things that we ask of it. The first failure is kept, and every
 * call after it does nothing, so a caller makes all that it needs and then checks once. */
#pragma once

#include <vulkan/vulkan.h>

#include "base/diag.h"

typedef struct {
    VkResult failure;
    VkInstance instance;
    VkPhysicalDevice physical;
    VkPhysicalDeviceProperties properties;
    VkPhysicalDeviceMemoryProperties memory;
    VkDevice device;
    VkQueue queue;
    VkCommandPool pool;
    VkCommandBuffer commands;
    VkFence fence;
} SkitGpu;

/* Opens the best device that can draw a frame of this size. Close it even if it fails. */
bool skit_gpu_open(SkitGpu *gpu, VkExtent2D size, SkitDiags *diags);
void skit_gpu_close(SkitGpu *gpu);

uint32_t skit_gpu_longest_side_px(const VkPhysicalDeviceLimits *limits);

static inline bool skit_gpu_keep(SkitGpu *gpu, VkResult result)
{
    gpu->failure = result;
    return result == VK_SUCCESS;
}

/* Makes a Vulkan call unless one has failed, and is true if none has. */
#define SKIT_VK(gpu, call) skit_gpu_keep(gpu, (gpu)->failure ? (gpu)->failure : (call))

/* False, with `render.failed`, once anything has failed. */
bool skit_gpu_check(const SkitGpu *gpu, SkitDiags *diags);

/* Commands are recorded between these two. When the second returns they have been carried out,
 * and the processor can see what they copied. */
bool skit_gpu_begin(SkitGpu *gpu);
void skit_gpu_finish(SkitGpu *gpu);

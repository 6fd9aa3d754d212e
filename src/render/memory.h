/* Buffers that the processor reads and writes, and images that only the device does. Freeing one
 * that is zeroed does nothing. */
#pragma once

#include "render/gpu.h"

typedef struct {
    VkBuffer buffer;
    VkDeviceMemory memory;
    size_t size;
    void *bytes;
} SkitBuffer;

/* Makes sure that it holds `size` bytes. What it held is lost if it has to grow. */
bool skit_buffer_reserve(SkitGpu *gpu, SkitBuffer *buffer, size_t size, VkBufferUsageFlags usage);
void skit_buffer_free(SkitGpu *gpu, SkitBuffer *buffer);
/* After the processor has written it, and before the processor reads it. */
void skit_buffer_flush(SkitGpu *gpu, const SkitBuffer *buffer);
void skit_buffer_invalidate(SkitGpu *gpu, const SkitBuffer *buffer);

typedef struct {
    VkFormat format;
    VkExtent2D size;
    VkSampleCountFlagBits samples;
    VkImageUsageFlags usage;
} SkitImageDesc;

typedef enum {
    SKIT_USE_NONE,
    SKIT_USE_COLOR_TARGET,
    SKIT_USE_DEPTH_TARGET,
    SKIT_USE_TEXTURE,
    SKIT_USE_COPY_FROM,
    SKIT_USE_COPY_TO,
} SkitImageUse;

typedef struct {
    SkitImageDesc desc;
    SkitImageUse use; /* The last that was recorded. */
    VkImage image;
    VkDeviceMemory memory;
    VkImageView view;
} SkitImage;

SkitImage skit_image_new(SkitGpu *gpu, SkitImageDesc desc);
void skit_image_free(SkitGpu *gpu, SkitImage *image);

/* Records the barrier between an image's last use and this one, and returns its layout now. */
VkImageLayout skit_image_use(SkitGpu *gpu, SkitImage *image, SkitImageUse use);

/* The whole of a colour image, as a copy names it. */
#define SKIT_COLOR_LAYER ((VkImageSubresourceLayers){VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1})

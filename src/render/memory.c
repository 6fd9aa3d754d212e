#include "render/memory.h"

#include <glib.h>

static bool find_memory_type(const SkitGpu *gpu, uint32_t allowed, VkMemoryPropertyFlags flags,
                             uint32_t *type)
{
    for (*type = 0; *type < gpu->memory.memoryTypeCount; ++*type)
        if (allowed >> *type & 1 && (gpu->memory.memoryTypes[*type].propertyFlags & flags) == flags)
            return true;
    return false;
}

static VkDeviceMemory allocate(SkitGpu *gpu, VkMemoryRequirements needs,
                               VkMemoryPropertyFlags required, VkMemoryPropertyFlags preferred)
{
    VkMemoryAllocateInfo info = {VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                 .allocationSize = needs.size};
    if (!find_memory_type(gpu, needs.memoryTypeBits, required | preferred, &info.memoryTypeIndex) &&
        !find_memory_type(gpu, needs.memoryTypeBits, required, &info.memoryTypeIndex))
        gpu->failure = VK_ERROR_OUT_OF_DEVICE_MEMORY;
    VkDeviceMemory memory = VK_NULL_HANDLE;
    SKIT_VK(gpu, vkAllocateMemory(gpu->device, &info, NULL, &memory));
    return memory;
}

bool skit_buffer_reserve(SkitGpu *gpu, SkitBuffer *buffer, size_t size, VkBufferUsageFlags usage)
{
    if (buffer->size && size <= buffer->size)
        return !gpu->failure;
    size = MAX(MAX(size, 1), 2 * buffer->size);
    skit_buffer_free(gpu, buffer);
    VkBufferCreateInfo info = {VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage};
    if (!SKIT_VK(gpu, vkCreateBuffer(gpu->device, &info, NULL, &buffer->buffer)))
        return false;

    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(gpu->device, buffer->buffer, &needs);
    /* A graphics card's uncached memory is very slow to read back. */
    buffer->memory = allocate(gpu, needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT,
                              VK_MEMORY_PROPERTY_HOST_CACHED_BIT);
    buffer->size = size;
    SKIT_VK(gpu, vkBindBufferMemory(gpu->device, buffer->buffer, buffer->memory, 0));
    return SKIT_VK(gpu,
                   vkMapMemory(gpu->device, buffer->memory, 0, VK_WHOLE_SIZE, 0, &buffer->bytes));
}

void skit_buffer_free(SkitGpu *gpu, SkitBuffer *buffer)
{
    vkDestroyBuffer(gpu->device, buffer->buffer, NULL);
    vkFreeMemory(gpu->device, buffer->memory, NULL);
    *buffer = (SkitBuffer){0};
}

static VkMappedMemoryRange all_of(const SkitBuffer *buffer)
{
    return (VkMappedMemoryRange){VK_STRUCTURE_TYPE_MAPPED_MEMORY_RANGE, .memory = buffer->memory,
                                 .size = VK_WHOLE_SIZE};
}

void skit_buffer_flush(SkitGpu *gpu, const SkitBuffer *buffer)
{
    VkMappedMemoryRange range = all_of(buffer);
    SKIT_VK(gpu, vkFlushMappedMemoryRanges(gpu->device, 1, &range));
}

void skit_buffer_invalidate(SkitGpu *gpu, const SkitBuffer *buffer)
{
    VkMappedMemoryRange range = all_of(buffer);
    SKIT_VK(gpu, vkInvalidateMappedMemoryRanges(gpu->device, 1, &range));
}

static VkImageSubresourceRange whole_range(const SkitImage *image)
{
    bool is_depth = image->desc.usage & VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
    return (VkImageSubresourceRange){is_depth ? VK_IMAGE_ASPECT_DEPTH_BIT
                                              : VK_IMAGE_ASPECT_COLOR_BIT,
                                     .levelCount = 1, .layerCount = 1};
}

SkitImage skit_image_new(SkitGpu *gpu, SkitImageDesc desc)
{
    SkitImage image = {desc};
    VkImageCreateInfo info = {
        VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
        .imageType = VK_IMAGE_TYPE_2D,
        .format = desc.format,
        .extent = {desc.size.width, desc.size.height, 1},
        .mipLevels = 1,
        .arrayLayers = 1,
        .samples = desc.samples,
        .usage = desc.usage,
    };
    if (!SKIT_VK(gpu, vkCreateImage(gpu->device, &info, NULL, &image.image)))
        return image;
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(gpu->device, image.image, &needs);
    image.memory = allocate(gpu, needs, 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT);
    SKIT_VK(gpu, vkBindImageMemory(gpu->device, image.image, image.memory, 0));

    VkImageViewCreateInfo view = {VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, .image = image.image,
                                  .viewType = VK_IMAGE_VIEW_TYPE_2D, .format = desc.format,
                                  .subresourceRange = whole_range(&image)};
    SKIT_VK(gpu, vkCreateImageView(gpu->device, &view, NULL, &image.view));
    return image;
}

void skit_image_free(SkitGpu *gpu, SkitImage *image)
{
    vkDestroyImageView(gpu->device, image->view, NULL);
    vkDestroyImage(gpu->device, image->image, NULL);
    vkFreeMemory(gpu->device, image->memory, NULL);
    *image = (SkitImage){0};
}

static const struct {
    VkImageLayout layout;
    VkPipelineStageFlags stages;
    VkAccessFlags reads, writes;
} uses[] = {
    [SKIT_USE_NONE] = {VK_IMAGE_LAYOUT_UNDEFINED, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT},
    [SKIT_USE_COLOR_TARGET] = {VK_IMAGE_LAYOUT_COLOR_ATTACHMENT_OPTIMAL,
                               VK_PIPELINE_STAGE_COLOR_ATTACHMENT_OUTPUT_BIT,
                               VK_ACCESS_COLOR_ATTACHMENT_READ_BIT,
                               VK_ACCESS_COLOR_ATTACHMENT_WRITE_BIT},
    [SKIT_USE_DEPTH_TARGET] = {VK_IMAGE_LAYOUT_DEPTH_STENCIL_ATTACHMENT_OPTIMAL,
                               VK_PIPELINE_STAGE_EARLY_FRAGMENT_TESTS_BIT |
                                   VK_PIPELINE_STAGE_LATE_FRAGMENT_TESTS_BIT,
                               VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_READ_BIT,
                               VK_ACCESS_DEPTH_STENCIL_ATTACHMENT_WRITE_BIT},
    [SKIT_USE_TEXTURE] = {VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL,
                          VK_PIPELINE_STAGE_FRAGMENT_SHADER_BIT, VK_ACCESS_SHADER_READ_BIT},
    [SKIT_USE_COPY_FROM] = {VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL, VK_PIPELINE_STAGE_TRANSFER_BIT,
                            VK_ACCESS_TRANSFER_READ_BIT},
    [SKIT_USE_COPY_TO] = {VK_IMAGE_LAYOUT_TRANSFER_DST_OPTIMAL, VK_PIPELINE_STAGE_TRANSFER_BIT, 0,
                          VK_ACCESS_TRANSFER_WRITE_BIT},
};

VkImageLayout skit_image_use(SkitGpu *gpu, SkitImage *image, SkitImageUse use)
{
    VkImageMemoryBarrier barrier = {
        VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .srcAccessMask = uses[image->use].writes,
        .dstAccessMask = uses[use].reads | uses[use].writes,
        .oldLayout = uses[image->use].layout,
        .newLayout = uses[use].layout,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = image->image,
        .subresourceRange = whole_range(image),
    };
    if (use != image->use || uses[use].writes)
        vkCmdPipelineBarrier(gpu->commands, uses[image->use].stages, uses[use].stages, 0, 0, NULL,
                             0, NULL, 1, &barrier);
    image->use = use;
    return uses[use].layout;
}

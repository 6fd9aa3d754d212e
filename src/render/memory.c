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

static void enter_general_layout(SkitGpu *gpu, VkImage image, VkImageSubresourceRange range)
{
    if (!skit_gpu_begin(gpu))
        return;
    VkImageMemoryBarrier barrier = {
        VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
        .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT,
        .oldLayout = VK_IMAGE_LAYOUT_UNDEFINED,
        .newLayout = VK_IMAGE_LAYOUT_GENERAL,
        .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
        .image = image,
        .subresourceRange = range,
    };
    vkCmdPipelineBarrier(gpu->commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT, 0, 0, NULL, 0, NULL, 1, &barrier);
    skit_gpu_finish(gpu);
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

    VkImageSubresourceRange range = {skit_image_is_depth(&image) ? VK_IMAGE_ASPECT_DEPTH_BIT
                                                                 : VK_IMAGE_ASPECT_COLOR_BIT,
                                     .levelCount = 1, .layerCount = 1};
    VkImageViewCreateInfo view = {VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO, .image = image.image,
                                  .viewType = VK_IMAGE_VIEW_TYPE_2D, .format = desc.format,
                                  .subresourceRange = range};
    SKIT_VK(gpu, vkCreateImageView(gpu->device, &view, NULL, &image.view));
    enter_general_layout(gpu, image.image, range);
    return image;
}

void skit_image_free(SkitGpu *gpu, SkitImage *image)
{
    vkDestroyImageView(gpu->device, image->view, NULL);
    vkDestroyImage(gpu->device, image->image, NULL);
    vkFreeMemory(gpu->device, image->memory, NULL);
    *image = (SkitImage){0};
}

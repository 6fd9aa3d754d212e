#include "render/atlas.h"

#include <string.h>

void skit_atlas_init(SkitAtlas *atlas, SkitGpu *gpu)
{
    *atlas = (SkitAtlas){g_array_new(false, false, sizeof(uint32_t))};
    skit_buffer_reserve(gpu, &atlas->buffer, sizeof(uint32_t), VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
}

void skit_atlas_clear(SkitAtlas *atlas, SkitGpu *gpu)
{
    skit_buffer_free(gpu, &atlas->buffer);
    g_array_unref(atlas->pixels);
}

bool skit_atlas_add(SkitAtlas *atlas, const uint32_t *argb, int width, int height, uint32_t *first)
{
    guint count = (guint)width * (guint)height;
    *first = atlas->pixels->len;
    if (*first + count > SKIT_ATLAS_PIXELS)
        return false;
    g_array_append_vals(atlas->pixels, argb, count);
    return true;
}

void skit_atlas_upload(SkitAtlas *atlas, SkitGpu *gpu, const SkitPass *reader)
{
    size_t count = 0;
    g_autofree uint32_t *pixels = g_array_steal(atlas->pixels, &count);
    size_t size = count * sizeof *pixels;
    if (size > atlas->buffer.size) {
        /* Afresh, since a buffer that doubled could be too large to bind. */
        skit_buffer_free(gpu, &atlas->buffer);
        skit_buffer_reserve(gpu, &atlas->buffer, size, VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
        skit_pass_rebind(gpu, reader);
    }
    if (!size || gpu->failure)
        return;
    memcpy(atlas->buffer.bytes, pixels, size);
    skit_buffer_flush(gpu, &atlas->buffer);
}

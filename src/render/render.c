/* A frame: find the cells that changed, copy the plate back into them, stamp the parts over that,
 * and read those cells back. */
#include "render/render.h"

#include <assert.h>
#include <string.h>

#include "render/cutter.h"
#include "render/panorama.h"

static const uint32_t stamp_vert[] =
#include "shaders/stamp.vert.inc"
    ;
static const uint32_t stamp_frag[] =
#include "shaders/stamp.frag.inc"
    ;

enum { PIXEL_SIZE = 4 };

/* Each kind of stamp has a pipeline. This many later, one that tests depth has another, for a plate
 * that is warped. */
enum { WARPED = SKIT_STAMP_KIND_COUNT };

/* As in shaders/stamp.glsl. */
typedef struct {
    SkitWindow window;
    float pixel_size[2];
} Constants;

struct SkitRenderer {
    SkitGpu gpu;
    SkitGrid grid;
    SkitPlate plate;
    SkitPanorama panorama;
    bool has_plate, is_warped;
    SkitDamage damage;
    SkitCutter *cutter;
    SkitLetterer *letterer;
    SkitGallery *gallery;
    SkitAtlas atlas;
    SkitImage frame;
    SkitBuffer stamps, pixels;
    SkitPass pass;
};

static VkPipeline new_stamp_pipeline(SkitRenderer *renderer, SkitStampKind kind, uint32_t flags)
{
    VkVertexInputAttributeDescription attributes[SKIT_MAX_ATTRIBUTES] = {
        {0, 0, VK_FORMAT_R16G16B16A16_UINT, offsetof(SkitStamp, x)},
        {1, 0, VK_FORMAT_R32G32B32A32_UINT, offsetof(SkitStamp, fill)},
        {2, 0, VK_FORMAT_R32G32_SFLOAT, offsetof(SkitStamp, ink_px)},
    };
    uint32_t count = 3, size = (uint32_t)skit_stamp_size(kind);
    /* The shader declares every edge, so those that this kind lacks are pointed at its start. */
    for (uint32_t at = offsetof(SkitStamp, edges); at < sizeof(SkitStamp); at += sizeof(vec4s)) {
        attributes[count] = (VkVertexInputAttributeDescription){
            count, 0, VK_FORMAT_R32G32B32A32_SFLOAT, at < size ? at : 0};
        count++;
    }
    SkitPipelineDesc desc = {
        .vertex = SKIT_SHADER(stamp_vert),
        .fragment = SKIT_SHADER(stamp_frag),
        .variant = skit_stamp_traits[kind].edge_count | skit_stamp_traits[kind].flags | flags,
        .topology = VK_PRIMITIVE_TOPOLOGY_POINT_LIST,
        .stride = size,
        .attributes = attributes,
        .attribute_count = count,
        .blends = kind != SKIT_STAMP_OPAQUE,
    };
    return skit_pipeline_new(&renderer->gpu, &renderer->pass, &desc);
}

static void make_frame(SkitRenderer *renderer)
{
    SkitGpu *gpu = &renderer->gpu;
    renderer->frame = skit_image_new(gpu, renderer->plate.picture.desc);
    size_t size = (size_t)renderer->grid.width * (size_t)renderer->grid.height * PIXEL_SIZE;
    skit_buffer_reserve(gpu, &renderer->pixels, size, VK_BUFFER_USAGE_TRANSFER_DST_BIT);
    skit_atlas_init(&renderer->atlas, gpu);
    renderer->pass = skit_pass_new(
        gpu, (SkitPassDesc){
                 .color = &renderer->frame,
                 .textures = {&renderer->plate.sample_colors, &renderer->plate.sample_depths,
                              &renderer->panorama.colors, &renderer->panorama.depths},
                 .buffer = &renderer->atlas.buffer,
                 .constants_size = sizeof(Constants),
             });
    for (SkitStampKind kind = 0; kind < SKIT_STAMP_KIND_COUNT; kind++) {
        renderer->pass.pipelines[kind] = new_stamp_pipeline(renderer, kind, 0);
        if (skit_stamp_traits[kind].flags & SKIT_TESTS_DEPTH)
            renderer->pass.pipelines[WARPED + kind] =
                new_stamp_pipeline(renderer, kind, SKIT_WARPED);
    }
}

SkitRenderer *skit_renderer_new(int width, int height, SkitDiags *diags)
{
    assert(width > 0 && height > 0);
    SkitRenderer *renderer = g_new0(SkitRenderer, 1);
    if (!skit_gpu_open(&renderer->gpu, (VkExtent2D){(uint32_t)width, (uint32_t)height}, diags)) {
        skit_gpu_close(&renderer->gpu);
        g_free(renderer);
        return NULL;
    }
    renderer->grid = skit_grid_of(width, height);
    skit_damage_init(&renderer->damage, renderer->grid);
    renderer->gallery = skit_gallery_new();
    renderer->cutter = skit_cutter_new(renderer->grid, renderer->gallery, &renderer->atlas);
    renderer->letterer = skit_letterer_new();
    skit_plate_init(&renderer->plate, &renderer->gpu, renderer->grid, renderer->gallery);
    skit_panorama_init(&renderer->panorama, &renderer->gpu, &renderer->plate);
    make_frame(renderer);
    if (!skit_gpu_check(&renderer->gpu, diags))
        g_clear_pointer(&renderer, skit_renderer_free);
    return renderer;
}

void skit_renderer_free(SkitRenderer *renderer)
{
    if (!renderer)
        return;
    SkitGpu *gpu = &renderer->gpu;
    skit_pass_free(gpu, &renderer->pass);
    skit_buffer_free(gpu, &renderer->pixels);
    skit_atlas_clear(&renderer->atlas, gpu);
    skit_buffer_free(gpu, &renderer->stamps);
    skit_image_free(gpu, &renderer->frame);
    skit_panorama_clear(&renderer->panorama, gpu);
    skit_plate_clear(&renderer->plate, gpu);
    skit_gpu_close(gpu);
    skit_letterer_free(renderer->letterer);
    skit_cutter_free(renderer->cutter);
    skit_gallery_free(renderer->gallery);
    skit_damage_clear(&renderer->damage);
    g_free(renderer);
}

void skit_renderer_slacken(SkitRenderer *renderer, SkitSlack slack)
{
    renderer->damage.slack = slack;
}

void skit_renderer_forget(SkitRenderer *renderer)
{
    skit_damage_forget(&renderer->damage);
}

static bool use_new_plate(SkitRenderer *renderer, bool is_warped, SkitDiags *diags)
{
    skit_damage_forget(&renderer->damage);
    renderer->has_plate = true;
    renderer->is_warped = is_warped;
    return skit_gpu_check(&renderer->gpu, diags);
}

bool skit_render_plate(SkitRenderer *renderer, const SkitDrawList *list, SkitDiags *diags)
{
    assert(list->width == renderer->grid.width && list->height == renderer->grid.height);
    skit_plate_draw(&renderer->plate, &renderer->gpu, list);
    return use_new_plate(renderer, false, diags);
}

int skit_renderer_longest_side(const SkitRenderer *renderer)
{
    return (int)skit_gpu_longest_side_px(&renderer->gpu.properties.limits);
}

bool skit_render_panorama(SkitRenderer *renderer, const SkitDrawList *list, SkitDiags *diags)
{
    assert(MAX(list->width, list->height) <= skit_renderer_longest_side(renderer));
    skit_panorama_draw(&renderer->panorama, &renderer->gpu, &renderer->plate, list);
    skit_pass_rebind(&renderer->gpu, &renderer->pass);
    return skit_gpu_check(&renderer->gpu, diags);
}

bool skit_render_view(SkitRenderer *renderer, const SkitCamera *camera, SkitDiags *diags)
{
    skit_panorama_warp(&renderer->panorama, &renderer->gpu, &renderer->plate, camera);
    return use_new_plate(renderer, true, diags);
}

static void upload_stamps(SkitRenderer *renderer, const SkitPiles *piles)
{
    size_t size = 0;
    for (size_t i = 0; i < piles->count; i++)
        size += skit_piles_batch(piles, i).size;
    if (!skit_buffer_reserve(&renderer->gpu, &renderer->stamps, size,
                             VK_BUFFER_USAGE_VERTEX_BUFFER_BIT))
        return;
    void *next = renderer->stamps.bytes;
    for (size_t i = 0; i < piles->count; i++) {
        SkitBatch batch = skit_piles_batch(piles, i);
        if (batch.count)
            next = mempcpy(next, batch.bytes, batch.size);
    }
    skit_buffer_flush(&renderer->gpu, &renderer->stamps);
}

static void restore_plate(SkitRenderer *renderer)
{
    const GArray *rects = renderer->damage.rects;
    g_autofree VkImageCopy *copies = g_new(VkImageCopy, rects->len);
    for (guint i = 0; i < rects->len; i++) {
        SkitRect rect = g_array_index(rects, SkitRect, i);
        VkOffset3D corner = {rect.x, rect.y};
        copies[i] = (VkImageCopy){SKIT_COLOR_LAYER,
                                  corner,
                                  SKIT_COLOR_LAYER,
                                  corner,
                                  {(uint32_t)rect.width, (uint32_t)rect.height, 1}};
    }
    SkitGpu *gpu = &renderer->gpu;
    VkImageLayout from = skit_image_use(gpu, &renderer->plate.picture, SKIT_USE_COPY_FROM);
    VkImageLayout to = skit_image_use(gpu, &renderer->frame, SKIT_USE_COPY_TO);
    vkCmdCopyImage(gpu->commands, renderer->plate.picture.image, from, renderer->frame.image, to,
                   rects->len, copies);
}

static void draw_stamps(SkitRenderer *renderer, const SkitPiles *piles)
{
    VkCommandBuffer commands = renderer->gpu.commands;
    VkExtent2D size = renderer->frame.desc.size;
    Constants constants = {renderer->panorama.window,
                           {2 / (float)size.width, 2 / (float)size.height}};
    skit_pass_begin(&renderer->gpu, &renderer->pass,
                    (SkitRect){0, 0, (int)size.width, (int)size.height}, &constants);
    VkDeviceSize offset = 0;
    for (size_t i = 0; i < piles->count; i++) {
        SkitBatch batch = skit_piles_batch(piles, i);
        if (!batch.count)
            continue;
        bool warped = renderer->is_warped && skit_stamp_traits[batch.kind].flags & SKIT_TESTS_DEPTH;
        vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                          renderer->pass.pipelines[warped ? WARPED + batch.kind : batch.kind]);
        vkCmdBindVertexBuffers(commands, 0, 1, &renderer->stamps.buffer, &offset);
        vkCmdDraw(commands, (uint32_t)batch.count, 1, 0, 0);
        offset += batch.size;
    }
    vkCmdEndRenderPass(commands);
}

static void read_back(SkitRenderer *renderer)
{
    const GArray *rects = renderer->damage.rects;
    size_t width = (size_t)renderer->grid.width;
    g_autofree VkBufferImageCopy *copies = g_new(VkBufferImageCopy, rects->len);
    for (guint i = 0; i < rects->len; i++) {
        SkitRect rect = g_array_index(rects, SkitRect, i);
        copies[i] = (VkBufferImageCopy){
            .bufferOffset = ((size_t)rect.y * width + (size_t)rect.x) * PIXEL_SIZE,
            .bufferRowLength = (uint32_t)width,
            .imageSubresource = SKIT_COLOR_LAYER,
            .imageOffset = {rect.x, rect.y},
            .imageExtent = {(uint32_t)rect.width, (uint32_t)rect.height, 1},
        };
    }
    vkCmdCopyImageToBuffer(renderer->gpu.commands, renderer->frame.image,
                           skit_image_use(&renderer->gpu, &renderer->frame, SKIT_USE_COPY_FROM),
                           renderer->pixels.buffer, rects->len, copies);
}

static void redraw(SkitRenderer *renderer, const SkitPiles *piles)
{
    SkitGpu *gpu = &renderer->gpu;
    upload_stamps(renderer, piles);
    skit_atlas_upload(&renderer->atlas, gpu, &renderer->pass);
    if (!renderer->damage.rects->len || !skit_gpu_begin(gpu))
        return;
    restore_plate(renderer);
    draw_stamps(renderer, piles);
    read_back(renderer);
    skit_gpu_finish(gpu);
    skit_buffer_invalidate(gpu, &renderer->pixels);
}

bool skit_render_frame(SkitRenderer *renderer, SkitDrawList *list, SkitPixels *pixels,
                       SkitDiags *diags)
{
    assert(list->width == renderer->grid.width && list->height == renderer->grid.height);
    if (!renderer->has_plate && !skit_render_plate(renderer, list, diags))
        return false;
    skit_draw_sort(list);
    const SkitSprite *lettering = skit_letter(renderer->letterer, list);
    const SkitPiles *piles = NULL;
    if (skit_damage_find(&renderer->damage, list, lettering))
        piles =
            skit_cut(renderer->cutter, list, lettering, &renderer->damage, renderer->plate.depths);
    skit_damage_gather_rects(&renderer->damage);
    if (piles)
        redraw(renderer, piles);
    *pixels = (SkitPixels){
        .rgba = renderer->pixels.bytes,
        .stride = (size_t)list->width * PIXEL_SIZE,
        .width = list->width,
        .height = list->height,
        .changed = (const void *)renderer->damage.rects->data,
        .changed_count = renderer->damage.rects->len,
    };
    return skit_gpu_check(&renderer->gpu, diags);
}

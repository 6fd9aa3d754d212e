#include "render/plate.h"

#include <string.h>

static const uint32_t plate_vert[] =
#include "shaders/plate.vert.inc"
    ;
static const uint32_t plate_frag[] =
#include "shaders/plate.frag.inc"
    ;
static const uint32_t decal_frag[] =
#include "shaders/decal.frag.inc"
    ;
static const uint32_t panel_frag[] =
#include "shaders/panel.frag.inc"
    ;
static const uint32_t cover_vert[] =
#include "shaders/cover.vert.inc"
    ;
static const uint32_t survey_frag[] =
#include "shaders/survey.frag.inc"
    ;

/* Each layer has a pipeline, and this many later another, for its panels. */
enum { PANELS = SKIT_LAYER_COUNT };

/* As in shaders/plate.glsl. */
typedef struct {
    float eye[3], near_m;
    float right[4], down[4], forward[4];
    float vignette[4];
    float pixel_size[2];
    SkitPanelPaint panel;
} Constants;

static void make_layer_pipelines(SkitPlate *plate, SkitGpu *gpu)
{
    static const VkVertexInputAttributeDescription attributes[] = {
        {0, 0, VK_FORMAT_R32G32B32_SFLOAT, offsetof(SkitVertex, position)},
        {1, 0, VK_FORMAT_R8G8B8A8_UNORM, offsetof(SkitVertex, color)},
        {2, 0, VK_FORMAT_R32G32_SFLOAT, offsetof(SkitVertex, glow)},
    };
    for (SkitLayer layer = 0; (int)layer < SKIT_LAYER_COUNT; layer++) {
        bool solid = layer == SKIT_LAYER_SOLID, decal = layer == SKIT_LAYER_DECAL;
        SkitPipelineDesc desc = {
            .vertex = SKIT_SHADER(plate_vert),
            .fragment = decal ? SKIT_SHADER(decal_frag) : SKIT_SHADER(plate_frag),
            .variant = solid,
            .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST,
            .stride = sizeof(SkitVertex),
            .attributes = attributes,
            .attribute_count = SKIT_COUNT(attributes),
            .blends = !solid,
            .tests_depth = solid || decal,
            .writes_depth = solid,
        };
        plate->layers.pipelines[layer] = skit_pipeline_new(gpu, &plate->layers, &desc);
        desc.fragment = SKIT_SHADER(panel_frag);
        plate->layers.pipelines[PANELS + layer] = skit_pipeline_new(gpu, &plate->layers, &desc);
    }
}

void skit_plate_init(SkitPlate *plate, SkitGpu *gpu, SkitGrid grid, SkitGallery *gallery)
{
    const VkImageUsageFlags drawn =
        VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT;
    const VkImageUsageFlags sampled = VK_IMAGE_USAGE_SAMPLED_BIT;
    VkExtent2D cells = {(uint32_t)grid.columns, (uint32_t)grid.rows};
    VkExtent2D size = {cells.width * SKIT_CELL_PX, cells.height * SKIT_CELL_PX};
    plate->grid = grid;
    plate->gallery = gallery;
    skit_atlas_init(&plate->atlas, gpu);
    plate->depths = g_new0(SkitCellDepth, skit_grid_cell_count(grid));
    plate->picture =
        skit_image_new(gpu, (SkitImageDesc){VK_FORMAT_R8G8B8A8_UNORM, size, VK_SAMPLE_COUNT_1_BIT,
                                            drawn | VK_IMAGE_USAGE_TRANSFER_DST_BIT});
    plate->sample_colors =
        skit_image_new(gpu, (SkitImageDesc){VK_FORMAT_R8G8B8A8_UNORM, size, VK_SAMPLE_COUNT_4_BIT,
                                            drawn | sampled});
    plate->sample_depths =
        skit_image_new(gpu, (SkitImageDesc){VK_FORMAT_D32_SFLOAT, size, VK_SAMPLE_COUNT_4_BIT,
                                            VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT | sampled});
    plate->cell_depths = skit_image_new(
        gpu, (SkitImageDesc){VK_FORMAT_R32G32_SFLOAT, cells, VK_SAMPLE_COUNT_1_BIT, drawn});
    skit_buffer_reserve(gpu, &plate->cells, skit_grid_cell_count(grid) * sizeof(SkitCellDepth),
                        VK_BUFFER_USAGE_TRANSFER_DST_BIT);

    plate->layers = skit_pass_new(gpu, (SkitPassDesc){.color = &plate->sample_colors,
                                                      .depth = &plate->sample_depths,
                                                      .clears = true,
                                                      .buffer = &plate->atlas.buffer,
                                                      .constants_size = sizeof(Constants)});
    make_layer_pipelines(plate, gpu);

    plate->survey = skit_pass_new(
        gpu, (SkitPassDesc){.color = &plate->cell_depths, .textures = {&plate->sample_depths}});
    SkitPipelineDesc survey = {SKIT_SHADER(cover_vert), SKIT_SHADER(survey_frag),
                               .variant = SKIT_CELL_PX,
                               .topology = VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    plate->survey.pipelines[0] = skit_pipeline_new(gpu, &plate->survey, &survey);
}

void skit_plate_clear(SkitPlate *plate, SkitGpu *gpu)
{
    skit_pass_free(gpu, &plate->survey);
    skit_pass_free(gpu, &plate->layers);
    skit_atlas_clear(&plate->atlas, gpu);
    skit_buffer_free(gpu, &plate->vertices);
    skit_buffer_free(gpu, &plate->cells);
    skit_image_free(gpu, &plate->cell_depths);
    skit_image_free(gpu, &plate->sample_depths);
    skit_image_free(gpu, &plate->sample_colors);
    skit_image_free(gpu, &plate->picture);
    g_free(plate->depths);
}

/* `area` of the list fills the viewport. */
static SkitProjection projection_of(const SkitDrawList *list, SkitRect area)
{
    SkitVec2 size = skit_draw_list_size(list),
             area_px = skit_v2((float)area.width, (float)area.height);
    SkitView view = skit_view_of(&list->camera, size.x / size.y);
    float focal_px = view.focal * size.y;
    SkitVec3 right = skit_along(glms_vec3_scale(view.right, focal_px), view.forward,
                                (size.x - area_px.x) / 2 - (float)area.x);
    SkitVec3 down = skit_along(glms_vec3_scale(view.up, -focal_px), view.forward,
                               (size.y - area_px.y) / 2 - (float)area.y);
    return (SkitProjection){view.eye, glms_vec3_scale(right, 2 / area_px.x),
                            glms_vec3_scale(down, 2 / area_px.y), view.forward, area_px};
}

static Constants constants_of(const SkitProjection *p, SkitColor vignette)
{
    Constants constants = {
        .eye = {p->eye.x, p->eye.y, p->eye.z},
        .near_m = SKIT_NEAR_M,
        .right = {p->right.x, p->right.y, p->right.z},
        .down = {p->down.x, p->down.y, p->down.z},
        .forward = {p->forward.x, p->forward.y, p->forward.z},
        .pixel_size = {2 / p->size_px.x, 2 / p->size_px.y},
    };
    skit_color_to_floats(vignette, constants.vignette);
    return constants;
}

/* What the device has been given of a list. */
typedef struct {
    uint32_t
        firsts[SKIT_LAYER_COUNT + 1]; /* Where each layer's vertices start, and the last's end. */
    SkitPanelPaint *paints;           /* One for each of the list's panels. */
} Upload;

static void upload_list(SkitPlate *plate, SkitGpu *gpu, const SkitDrawList *list,
                        const SkitProjection *projection, Upload *upload)
{
    for (int i = 0; i < SKIT_LAYER_COUNT; i++)
        upload->firsts[i + 1] = upload->firsts[i] + list->layers[i]->len;
    if (!skit_buffer_reserve(gpu, &plate->vertices,
                             upload->firsts[SKIT_LAYER_COUNT] * sizeof(SkitVertex),
                             VK_BUFFER_USAGE_VERTEX_BUFFER_BIT))
        return;
    SkitVertex *vertices = plate->vertices.bytes;
    for (int i = 0; i < SKIT_LAYER_COUNT; i++)
        if (list->layers[i]->len)
            memcpy(vertices + upload->firsts[i], list->layers[i]->data,
                   list->layers[i]->len * sizeof *vertices);
    for (guint i = 0; i < list->panels->len; i++) {
        const SkitListedPanel *listed = &g_array_index(list->panels, SkitListedPanel, i);
        upload->paints[i] = skit_panel_paint(
            &listed->panel, projection, plate->gallery, &plate->atlas,
            vertices + upload->firsts[listed->layer] + listed->first, listed->end - listed->first);
    }
    skit_buffer_flush(gpu, &plate->vertices);
    skit_atlas_upload(&plate->atlas, gpu, &plate->layers);
}

static void draw_run(SkitPlate *plate, SkitGpu *gpu, uint32_t pipeline, uint32_t first,
                     uint32_t end)
{
    vkCmdBindPipeline(gpu->commands, VK_PIPELINE_BIND_POINT_GRAPHICS,
                      plate->layers.pipelines[pipeline]);
    vkCmdDraw(gpu->commands, end - first, 1, first, 0);
}

static void draw_layer(SkitPlate *plate, SkitGpu *gpu, const SkitDrawList *list, SkitLayer layer,
                       const Upload *upload, Constants *constants)
{
    uint32_t first = upload->firsts[layer], next = first;
    for (guint i = 0; i < list->panels->len; i++) {
        const SkitListedPanel *listed = &g_array_index(list->panels, SkitListedPanel, i);
        if (listed->layer != layer)
            continue;
        draw_run(plate, gpu, layer, next, first + listed->first);
        next = first + listed->end;
        constants->panel = upload->paints[i];
        skit_pass_push(gpu, &plate->layers, constants);
        if (constants->panel.width)
            draw_run(plate, gpu, PANELS + layer, first + listed->first, next);
    }
    draw_run(plate, gpu, layer, next, upload->firsts[layer + 1]);
}

/* Begins the commands, unless something has failed. */
static bool draw_layers(SkitPlate *plate, SkitGpu *gpu, const SkitDrawList *list, SkitRect area,
                        SkitColor vignette)
{
    SkitProjection projection = projection_of(list, area);
    g_autofree SkitPanelPaint *paints = g_new0(SkitPanelPaint, list->panels->len + 1);
    Upload upload = {.paints = paints};
    upload_list(plate, gpu, list, &projection, &upload);
    if (!skit_gpu_begin(gpu))
        return false;
    Constants constants = constants_of(&projection, vignette);
    skit_pass_begin(gpu, &plate->layers, (SkitRect){0, 0, area.width, area.height}, &constants);
    vkCmdBindVertexBuffers(gpu->commands, 0, 1, &plate->vertices.buffer, &(VkDeviceSize){0});
    for (SkitLayer layer = 0; (int)layer < SKIT_LAYER_COUNT; layer++)
        draw_layer(plate, gpu, list, layer, &upload, &constants);
    vkCmdEndRenderPass(gpu->commands);
    return true;
}

static void resolve_samples(SkitPlate *plate, SkitGpu *gpu)
{
    VkExtent2D size = plate->picture.desc.size;
    VkImageResolve all = {.srcSubresource = SKIT_COLOR_LAYER,
                          .dstSubresource = SKIT_COLOR_LAYER,
                          .extent = {size.width, size.height, 1}};
    VkImageLayout from = skit_image_use(gpu, &plate->sample_colors, SKIT_USE_COPY_FROM);
    VkImageLayout to = skit_image_use(gpu, &plate->picture, SKIT_USE_COPY_TO);
    vkCmdResolveImage(gpu->commands, plate->sample_colors.image, from, plate->picture.image, to, 1,
                      &all);
}

/* With each cell's range of depth to hand, most of a figure needs no depth test at all. */
static void survey_depths(SkitPlate *plate, SkitGpu *gpu)
{
    VkExtent2D size = plate->cell_depths.desc.size;
    skit_pass_cover(gpu, &plate->survey, (SkitRect){0, 0, (int)size.width, (int)size.height}, NULL);
    VkBufferImageCopy all = {.imageSubresource = SKIT_COLOR_LAYER,
                             .imageExtent = {size.width, size.height, 1}};
    vkCmdCopyImageToBuffer(gpu->commands, plate->cell_depths.image,
                           skit_image_use(gpu, &plate->cell_depths, SKIT_USE_COPY_FROM),
                           plate->cells.buffer, 1, &all);
}

void skit_plate_draw(SkitPlate *plate, SkitGpu *gpu, const SkitDrawList *list)
{
    if (!draw_layers(plate, gpu, list, (SkitRect){0, 0, list->width, list->height}, list->vignette))
        return;
    resolve_samples(plate, gpu);
    survey_depths(plate, gpu);
    skit_gpu_finish(gpu);
    skit_buffer_invalidate(gpu, &plate->cells);
    memcpy(plate->depths, plate->cells.bytes,
           skit_grid_cell_count(plate->grid) * sizeof *plate->depths);
}

void skit_plate_draw_tile(SkitPlate *plate, SkitGpu *gpu, const SkitDrawList *list, SkitRect tile)
{
    if (!draw_layers(plate, gpu, list, tile, (SkitColor){0}))
        return;
    survey_depths(plate, gpu);
    skit_gpu_finish(gpu);
    skit_buffer_invalidate(gpu, &plate->cells);
}

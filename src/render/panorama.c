#include "render/panorama.h"

#include <string.h>

static const uint32_t cover_vert[] =
#include "shaders/cover.vert.inc"
    ;
static const uint32_t gather_frag[] =
#include "shaders/gather.frag.inc"
    ;
static const uint32_t warp_frag[] =
#include "shaders/warp.frag.inc"
    ;

/* As in shaders/warp.frag. */
typedef struct {
    SkitWindow window;
    float pixel_size[2];
} WarpConstants;

static SkitPass new_covering_pass(SkitGpu *gpu, SkitPassDesc desc, SkitShader fragment,
                                  uint32_t variant)
{
    SkitPass pass = skit_pass_new(gpu, desc);
    SkitPipelineDesc pipeline = {SKIT_SHADER(cover_vert), fragment, variant,
                                 VK_PRIMITIVE_TOPOLOGY_TRIANGLE_LIST};
    pass.pipelines[0] = skit_pipeline_new(gpu, &pass, &pipeline);
    return pass;
}

static void free_images(SkitPanorama *panorama, SkitGpu *gpu)
{
    skit_image_free(gpu, &panorama->colors);
    skit_image_free(gpu, &panorama->depths);
    g_clear_pointer(&panorama->cells, g_free);
}

static void make_images(SkitPanorama *panorama, SkitGpu *gpu, int width, int height)
{
    SkitImageDesc desc = {VK_FORMAT_R8G8B8A8_UNORM,
                          {(uint32_t)width, (uint32_t)height},
                          VK_SAMPLE_COUNT_1_BIT,
                          VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT | VK_IMAGE_USAGE_SAMPLED_BIT};
    panorama->grid = skit_grid_of(width, height);
    panorama->colors = skit_image_new(gpu, desc);
    desc.format = VK_FORMAT_R16G16_SFLOAT;
    panorama->depths = skit_image_new(gpu, desc);
    panorama->cells = g_new0(SkitCellDepth, skit_grid_cell_count(panorama->grid));
}

void skit_panorama_init(SkitPanorama *panorama, SkitGpu *gpu, SkitPlate *plate)
{
    make_images(panorama, gpu, SKIT_CELL_PX, SKIT_CELL_PX);
    SkitPassDesc desc = {.color = &plate->picture,
                         .textures = {&panorama->colors},
                         .filters = true,
                         .constants_size = sizeof(WarpConstants)};
    panorama->warp = new_covering_pass(gpu, desc, SKIT_SHADER(warp_frag), 0);
}

void skit_panorama_clear(SkitPanorama *panorama, SkitGpu *gpu)
{
    skit_pass_free(gpu, &panorama->warp);
    free_images(panorama, gpu);
}

static void keep_cells(SkitPanorama *panorama, const SkitPlate *plate, SkitRect tile)
{
    const SkitCellDepth *from = plate->cells.bytes;
    SkitGrid own = skit_grid_of(tile.width, tile.height);
    for (int row = 0; row < own.rows; row++) {
        int first = (tile.y / SKIT_CELL_PX + row) * panorama->grid.columns + tile.x / SKIT_CELL_PX;
        memcpy(&panorama->cells[first], from, (size_t)own.columns * sizeof *from);
        from += plate->grid.columns;
    }
}

static void draw_tile(SkitPanorama *panorama, SkitGpu *gpu, SkitPlate *plate,
                      const SkitDrawList *list, SkitRect tile, const SkitPass gathers[2])
{
    skit_plate_draw_tile(plate, gpu, list, tile);
    if (!skit_gpu_begin(gpu))
        return;
    for (int i = 0; i < 2; i++)
        skit_pass_cover(gpu, &gathers[i], tile, &(VkOffset2D){tile.x, tile.y});
    skit_gpu_finish(gpu);
    keep_cells(panorama, plate, tile);
}

void skit_panorama_draw(SkitPanorama *panorama, SkitGpu *gpu, SkitPlate *plate,
                        const SkitDrawList *list)
{
    free_images(panorama, gpu);
    make_images(panorama, gpu, list->width, list->height);
    skit_pass_rebind(gpu, &panorama->warp);
    panorama->camera = list->camera;
    panorama->vignette = list->vignette;

    SkitPass gathers[2];
    for (uint32_t i = 0; i < 2; i++) {
        SkitPassDesc desc = {.color = i ? &panorama->depths : &panorama->colors,
                             .textures = {&plate->sample_colors, &plate->sample_depths},
                             .constants_size = sizeof(VkOffset2D)};
        gathers[i] = new_covering_pass(gpu, desc, SKIT_SHADER(gather_frag), i);
    }
    int across = plate->grid.columns * SKIT_CELL_PX, down = plate->grid.rows * SKIT_CELL_PX;
    for (int y = 0; y < list->height; y += down)
        for (int x = 0; x < list->width; x += across) {
            SkitRect tile = {x, y, MIN(across, list->width - x), MIN(down, list->height - y)};
            draw_tile(panorama, gpu, plate, list, tile, gathers);
        }
    for (int i = 0; i < 2; i++)
        skit_pass_free(gpu, &gathers[i]);
}

static SkitView view_on(const SkitCamera *camera, SkitGrid grid)
{
    return skit_view_of(camera, (float)grid.width / (float)grid.height);
}

static SkitWindow window_of(const SkitPanorama *panorama, const SkitView *frame)
{
    SkitView whole = view_on(&panorama->camera, panorama->grid);
    const SkitVec3 rays[] = {glms_vec3_scale(frame->right, 0.5f * frame->aspect / frame->focal),
                             glms_vec3_scale(frame->up, -0.5f / frame->focal), frame->forward};
    SkitWindow window = {0};
    for (size_t i = 0; i < SKIT_COUNT(rays); i++) {
        float ahead = glms_vec3_dot(rays[i], whole.forward), *column = window.homography[i];
        column[0] = ahead / 2 + glms_vec3_dot(rays[i], whole.right) * whole.focal / whole.aspect;
        column[1] = ahead / 2 - glms_vec3_dot(rays[i], whole.up) * whole.focal;
        column[2] = ahead;
    }
    skit_color_to_floats(panorama->vignette, window.vignette);
    return window;
}

/* As through(), in shaders/window.glsl, but from pixels to pixels. */
static SkitVec3 through(const SkitPanorama *panorama, SkitGrid frame, int x, int y)
{
    const float(*columns)[4] = panorama->window.homography;
    float across = 2 * (float)x / (float)frame.width - 1;
    float down = 2 * (float)y / (float)frame.height - 1;
    SkitVec3 ray;
    for (int i = 0; i < 3; i++)
        ray.raw[i] = columns[0][i] * across + columns[1][i] * down + columns[2][i];
    return skit_v3(ray.x / ray.z * (float)panorama->grid.width,
                   ray.y / ray.z * (float)panorama->grid.height, ray.z);
}

static int cell_at(float pixel, int count)
{
    return (int)fminf(fmaxf(pixel / SKIT_CELL_PX, 0), (float)count - 1);
}

/* A cell's range of depth takes in that of every cell of the panorama that it overlaps. */
static SkitCellDepth depths_under(const SkitPanorama *panorama, SkitGrid frame, int column, int row)
{
    const float filter_px = 1.5f;
    SkitVec3 low = glms_vec3_fill(INFINITY), high = glms_vec3_fill(-INFINITY);
    for (int i = 0; i < 4; i++) {
        SkitVec3 corner =
            through(panorama, frame, (column + i % 2) * SKIT_CELL_PX, (row + i / 2) * SKIT_CELL_PX);
        low = glms_vec3_minv(low, corner);
        high = glms_vec3_maxv(high, corner);
    }
    SkitGrid grid = panorama->grid;
    int left = cell_at(low.x - filter_px, grid.columns),
        top = cell_at(low.y - filter_px, grid.rows);
    int right = cell_at(high.x + filter_px, grid.columns);
    int bottom = cell_at(high.y + filter_px, grid.rows);
    SkitCellDepth range = {0, 1};
    for (int y = top; y <= bottom; y++)
        for (int x = left; x <= right; x++) {
            SkitCellDepth own = panorama->cells[y * grid.columns + x];
            range = (SkitCellDepth){MAX(range.nearest, own.nearest * high.z),
                                    MIN(range.farthest, own.farthest * low.z)};
        }
    return range;
}

void skit_panorama_warp(SkitPanorama *panorama, SkitGpu *gpu, SkitPlate *plate,
                        const SkitCamera *camera)
{
    if (!skit_gpu_begin(gpu))
        return;
    SkitGrid frame = plate->grid;
    SkitView view = view_on(camera, frame);
    panorama->window = window_of(panorama, &view);
    WarpConstants constants = {panorama->window, {2 / (float)frame.width, 2 / (float)frame.height}};
    skit_pass_cover(gpu, &panorama->warp, (SkitRect){0, 0, frame.width, frame.height}, &constants);
    skit_gpu_finish(gpu);

    for (int row = 0; row < frame.rows; row++)
        for (int column = 0; column < frame.columns; column++)
            plate->depths[row * frame.columns + column] =
                depths_under(panorama, frame, column, row);
}

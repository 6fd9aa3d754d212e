#include "support/picture.h"

#include <assert.h>
#include <cairo.h>
#include <glib.h>
#include <stdlib.h>
#include <string.h>

/* A renderer is slow to start, so one is kept for as long as the size stays the same. */
static SkitRenderer *renderer;
static SkitVec2 renderer_size;

static void close_renderer(void)
{
    g_clear_pointer(&renderer, skit_renderer_free);
}

Picture picture_of(SkitArena *owner, SkitDrawList *list)
{
    SkitDiags *problems = skit_diags_new();
    SkitVec2 size = skit_draw_list_size(list);
    if (!renderer || !glms_vec2_eqv(size, renderer_size)) {
        close_renderer();
        renderer = skit_renderer_new((int)size.x, (int)size.y, problems);
        renderer_size = size;
    }
    SkitPixels pixels;
    if (!renderer || !skit_render_plate(renderer, list, problems) ||
        !skit_render_frame(renderer, list, &pixels, problems))
        g_error("%s", skit_diags_text(problems, SKIT_ERROR));
    skit_diags_free(problems);
    return picture_from_pixels(owner, &pixels);
}

Picture picture_from_pixels(SkitArena *owner, const SkitPixels *pixels)
{
    size_t width = pixels->width, height = pixels->height;
    Picture picture = {pixels->width, pixels->height,
                       SKIT_NEW_ARRAY(owner, SkitColor, width * height)};
    for (size_t y = 0; y < height; y++)
        memcpy(picture.pixels + y * width, pixels->rgba + y * pixels->stride,
               width * sizeof(SkitColor));
    return picture;
}

SkitColor picture_at(Picture picture, int x, int y)
{
    assert(x >= 0 && x < picture.width && y >= 0 && y < picture.height);
    return picture.pixels[y * picture.width + x];
}

bool picture_save(Picture picture, const char *png_path)
{
    cairo_surface_t *surface =
        cairo_image_surface_create(CAIRO_FORMAT_RGB24, picture.width, picture.height);
    uint32_t *rgb = (uint32_t *)cairo_image_surface_get_data(surface);
    for (int i = 0; i < picture.width * picture.height; i++)
        rgb[i] = picture.pixels[i].r << 16 | picture.pixels[i].g << 8 | picture.pixels[i].b;
    cairo_surface_mark_dirty(surface);
    bool saved = cairo_surface_write_to_png(surface, png_path) == CAIRO_STATUS_SUCCESS;
    cairo_surface_destroy(surface);
    return saved;
}

#include "export/gif.h"

#include <errno.h>
#include <gif_lib.h>
#include <glib.h>
#include <stdio.h>
#include <string.h>

#include "export/batch.h"

enum { as_it_was = SKIT_PALETTE_COLORS };
/* In hundredths of a second. Browsers show anything shorter for a tenth. */
enum { shortest_delay = 2, longest_delay = 60000 };

/* An image waits until the next one comes, which says how long it is up for. */
struct SkitGif {
    const char *path;
    SkitDiags *diags;
    FILE *file;
    GifFileType *coder;
    int width, height, fps;
    int64_t frames, image_frame; /* How many have come, and on which the image starts. */
    uint32_t *screen;            /* Each pixel's colour, with the image shown. */
    uint8_t *image;
    GifColorType colors[SKIT_PALETTE_COLORS + 1];
    int left, top, right, bottom; /* Of what the image changes. */
    uint8_t *early;               /* The places and colours of a frame that came too soon. */
    uint32_t early_colors[SKIT_PALETTE_COLORS];
    bool has_early;
};

static int put_bytes(GifFileType *coder, const GifByteType *bytes, int size)
{
    return (int)fwrite(bytes, 1, (size_t)size, coder->UserData);
}

static bool written(const SkitGif *gif, bool well)
{
    return (well && !ferror(gif->file)) ||
           skit_report_unwritable(gif->path, g_strerror(errno), gif->diags);
}

SkitGif *skit_gif_open(const SkitOutput *output, int width, int height, int fps, SkitDiags *diags)
{
    FILE *file = fopen(output->draft, "wbe");
    if (!file) {
        skit_report_unwritable(output->path, g_strerror(errno), diags);
        return NULL;
    }
    size_t pixels = (size_t)width * (size_t)height;
    SkitGif *gif = g_new(SkitGif, 1);
    *gif = (SkitGif){output->path,
                     diags,
                     file,
                     EGifOpen(file, put_bytes, NULL),
                     width,
                     height,
                     fps,
                     .screen = g_new(uint32_t, pixels),
                     .image = g_malloc(pixels),
                     .early = g_malloc(pixels)};
    g_assert(gif->coder);
    memset(gif->screen, 0xFF, pixels * sizeof *gif->screen); /* No colour's value. */

    const uint8_t loop_for_ever[] = {1, 0, 0};
    EGifSetGifVersion(gif->coder, true);
    if (written(gif, EGifPutScreenDesc(gif->coder, width, height, 8, 0, NULL) &&
                         EGifPutExtensionLeader(gif->coder, APPLICATION_EXT_FUNC_CODE) &&
                         EGifPutExtensionBlock(gif->coder, 11, "NETSCAPE2.0") &&
                         EGifPutExtensionBlock(gif->coder, sizeof loop_for_ever, loop_for_ever) &&
                         EGifPutExtensionTrailer(gif->coder)))
        return gif;
    skit_gif_close(gif, false);
    return NULL;
}

/* Both ends are rounded from the start of the film, so the rounding does not add up. */
static int delay_until(const SkitGif *gif, int64_t frame)
{
    return (int)((frame * 100 + gif->fps / 2) / gif->fps -
                 (gif->image_frame * 100 + gif->fps / 2) / gif->fps);
}

static bool write_image(SkitGif *gif, int64_t end_frame)
{
    GraphicsControlBlock control = {DISPOSE_DO_NOT, false,
                                    MAX(delay_until(gif, end_frame), shortest_delay),
                                    gif->image_frame ? as_it_was : NO_TRANSPARENT_COLOR};
    GifByteType block[4];
    EGifGCBToExtension(&control, block);
    ColorMapObject colors = {SKIT_PALETTE_COLORS + 1, 8, false, gif->colors};
    int width = gif->right - gif->left;
    bool well = EGifPutExtension(gif->coder, GRAPHICS_EXT_FUNC_CODE, sizeof block, block) &&
                EGifPutImageDesc(gif->coder, gif->left, gif->top, width, gif->bottom - gif->top,
                                 false, &colors);
    for (ptrdiff_t y = gif->top; well && y < gif->bottom; y++)
        well = EGifPutLine(gif->coder, gif->image + y * gif->width + gif->left, width);
    gif->image_frame = end_frame;
    return written(gif, well);
}

static bool is_shown(const SkitGif *gif, const uint8_t *places, const uint32_t *colors)
{
    for (size_t i = 0; i < (size_t)gif->width * (size_t)gif->height; i++)
        if (gif->screen[i] != colors[places[i]])
            return false;
    return true;
}

static void take_image(SkitGif *gif, const uint8_t *places, const uint32_t *colors)
{
    for (size_t i = 0; i < SKIT_PALETTE_COLORS; i++)
        gif->colors[i] = (GifColorType){(uint8_t)(colors[i] >> 16), (uint8_t)(colors[i] >> 8),
                                        (uint8_t)colors[i]};
    int left = gif->width, top = gif->height, right = 0, bottom = 0;
    size_t at = 0;
    for (int y = 0; y < gif->height; y++) {
        for (int x = 0; x < gif->width; x++, at++) {
            bool same = gif->screen[at] == colors[places[at]];
            gif->image[at] = same ? as_it_was : places[at];
            if (same)
                continue;
            gif->screen[at] = colors[places[at]];
            left = MIN(left, x);
            right = MAX(right, x + 1);
            top = MIN(top, y);
            bottom = y + 1;
        }
    }
    gif->left = left;
    gif->top = top;
    gif->right = right;
    gif->bottom = bottom;
}

bool skit_gif_add(SkitGif *gif, const uint8_t *places, const uint32_t *colors)
{
    int64_t frame = gif->frames++;
    if (frame && delay_until(gif, frame) < shortest_delay) {
        if (places) {
            memcpy(gif->early, places, (size_t)gif->width * (size_t)gif->height);
            memcpy(gif->early_colors, colors, sizeof gif->early_colors);
            gif->has_early = true;
        }
        return true;
    }
    if (!places && gif->has_early) {
        places = gif->early;
        colors = gif->early_colors;
    }
    gif->has_early = false;
    if (!places || is_shown(gif, places, colors))
        return delay_until(gif, frame) < longest_delay || write_image(gif, frame);
    if (frame && !write_image(gif, frame))
        return false;
    take_image(gif, places, colors);
    return true;
}

bool skit_gif_close(SkitGif *gif, bool whole)
{
    if (!gif)
        return false;
    whole = whole && write_image(gif, gif->frames);
    EGifCloseFile(gif->coder, NULL);
    if (fclose(gif->file) != 0 && whole)
        whole = skit_report_unwritable(gif->path, g_strerror(errno), gif->diags);
    g_free(gif->screen);
    g_free(gif->image);
    g_free(gif->early);
    g_free(gif);
    return whole;
}

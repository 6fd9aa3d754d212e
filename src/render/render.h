/* A draw list into pixels, by headless Vulkan: on a GPU if there is one, else on lavapipe. */
#pragma once

#include "base/diag.h"
#include "draw/draw.h"

/* One thread uses a renderer at a time. Threads that draw at once each have their own. */
typedef struct SkitRenderer SkitRenderer;

/* NULL, with `render.no_vulkan` and what to install, where there is no driver. */
SkitRenderer *skit_renderer_new(int width, int height, SkitDiags *diags);
void skit_renderer_free(SkitRenderer *renderer);

/* Draws the list's still half, and keeps it as the plate behind the frames that follow. */
bool skit_render_plate(SkitRenderer *renderer, const SkitDrawList *list, SkitDiags *diags);

/* For a camera that turns or zooms: draws the still half of a list that is wider and finer than the
 * frame, with no side over the renderer's longest. Each view of it, from the same eye, is then a
 * plate, at a small share of the cost. */
int skit_renderer_longest_side(const SkitRenderer *renderer);
bool skit_render_panorama(SkitRenderer *renderer, const SkitDrawList *list, SkitDiags *diags);
bool skit_render_view(SkitRenderer *renderer, const SkitCamera *camera, SkitDiags *diags);

/* How far a draft's parts may move before they are drawn again. */
typedef struct {
    float frame_px; /* Until any has moved this far, or come or gone, nothing is. */
    float cell_px;  /* And then only the cells where one has moved this far. */
} SkitSlack;

/* With any slack, a frame's pixels depend on the frames drawn since the last plate, or the last
 * call to forget them. */
void skit_renderer_slacken(SkitRenderer *renderer, SkitSlack slack);
void skit_renderer_forget(SkitRenderer *renderer);

/* It lasts until the renderer's next call. */
typedef struct {
    const uint8_t *rgba; /* The whole frame, opaque, in sRGB. */
    size_t stride;
    int width, height;
    /* Where it may differ from the frame before: all of it after a new plate, and nowhere if
     * nothing moved. Edges are on multiples of 16, or on the frame's own. */
    const SkitRect *changed;
    size_t changed_count;
} SkitPixels;

/* Draws the list's moving half over the plate. Only what changed is redrawn, with the same bytes as
 * a full redraw would give. */
bool skit_render_frame(SkitRenderer *renderer, SkitDrawList *list, SkitPixels *pixels,
                       SkitDiags *diags);

/* Artwork in the set. Only the part that is in view is painted, and as finely as it is seen, so it
 * is as sharp in a close-up as in a wide shot. */
#pragma once

#include "draw/artwork.h"
#include "render/atlas.h"

/* A point is seen at its dot products with `right` and `down` over that with `forward`, from -1 to
 * 1 across a viewport of `size_px`. */
typedef struct {
    SkitVec3 eye, right, down, forward;
    SkitVec2 size_px;
} SkitProjection;

/* As in shaders/plate.glsl. */
typedef struct {
    int32_t width, height; /* Zero where none of it is seen. */
    uint32_t first;        /* In the atlas. */
    SkitColor black;
} SkitPanelPaint;

/* Paints into the atlas, and sets each vertex's `glow` to its place there, in pixels. */
SkitPanelPaint skit_panel_paint(const SkitPanel *panel, const SkitProjection *projection,
                                SkitGallery *gallery, SkitAtlas *atlas, SkitVertex *vertices,
                                size_t count);

/* A draw list as pixels, to measure or to look at. */
#pragma once

#include "render/render.h"

typedef struct {
    int width, height;
    SkitColor *pixels; /* Row by row. */
} Picture;

/* Draws the list's plate and its moving half. It aborts, and says why, if that cannot be done. */
Picture picture_of(SkitArena *owner, SkitDrawList *list);
Picture picture_from_pixels(SkitArena *owner, const SkitPixels *pixels);

SkitColor picture_at(Picture picture, int x, int y);
bool picture_save(Picture picture, const char *png_path);

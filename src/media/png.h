#pragma once

#include "base/diag.h"

/* An opaque picture, at four bytes a pixel. */
typedef struct {
    const uint8_t *bytes;
    size_t stride;
    int width, height;
    bool blue_first; /* As Cairo keeps it; else red is first. */
} SkitPngDesc;

/* The file appears under its name only when it is whole. */
bool skit_png_write(const SkitPngDesc *image, const char *path, SkitDiags *diags);

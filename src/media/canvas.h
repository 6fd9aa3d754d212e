/* The picture that an encoder is shown, in YUV, and which of its macroblocks have changed. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum { SKIT_MACROBLOCK_PX = 16, SKIT_PLANE_COUNT = 3 };

typedef struct {
    uint8_t *planes[SKIT_PLANE_COUNT];
    size_t strides[SKIT_PLANE_COUNT];
} SkitPlanes;

typedef struct {
    int width, height; /* Even. */
    int columns, rows; /* Of macroblocks. */
    SkitPlanes picture;
    SkitPlanes strip;    /* One row of macroblocks, on its way into the picture. */
    uint8_t *small_luma; /* One line, before it is doubled. */
    /* For each macroblock. It goes by the samples, so it does not depend on how much was painted.
     */
    bool *changed;
} SkitCanvas;

void skit_canvas_init(SkitCanvas *canvas, int width, int height);
void skit_canvas_clear(SkitCanvas *canvas);

/* A rectangle of a whole frame of RGBA. */
typedef struct {
    const uint8_t *rgba;
    size_t stride;
    int x, y, width, height;
} SkitPatch;

/* It takes in the whole of each macroblock that the patch touches. */
void skit_canvas_paint(SkitCanvas *canvas, const SkitPatch *patch);

/* The same from a frame of half the canvas's width and height, which it enlarges. */
void skit_canvas_paint_doubled(SkitCanvas *canvas, const SkitPatch *patch);

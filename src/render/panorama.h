/* A panorama is the set from one eye, wider and finer than a frame. A pan or a push only turns the
 * camera or changes its lens, so each frame's plate is a warp of it. */
#pragma once

#include "render/plate.h"

/* As in shaders/window.glsl. */
typedef struct {
    float homography[3][4]; /* By columns. */
    float vignette[4];
} SkitWindow;

typedef struct {
    SkitGrid grid;
    SkitCamera camera;
    SkitColor vignette;
    /* A pixel keeps the nearness of its nearest and farthest samples in `depths`, and the share of
     * them that are near in the alpha of `colors`: a smooth edge, in a quarter of the memory. */
    SkitImage colors, depths;
    SkitCellDepth *cells;
    SkitPass warp;
    SkitWindow window; /* Of the last warp. */
} SkitPanorama;

/* It starts as one cell, so that there is always something to bind. */
void skit_panorama_init(SkitPanorama *panorama, SkitGpu *gpu, SkitPlate *plate);
void skit_panorama_clear(SkitPanorama *panorama, SkitGpu *gpu);

/* Draws the still half of a list of any size, a tile at a time in the plate's own samples. Its
 * images are new ones afterwards, so any pass that reads them must bind them again. */
void skit_panorama_draw(SkitPanorama *panorama, SkitGpu *gpu, SkitPlate *plate,
                        const SkitDrawList *list);

/* Gives the plate the picture, and the cells' depths, that a camera at the same eye sees. */
void skit_panorama_warp(SkitPanorama *panorama, SkitGpu *gpu, SkitPlate *plate,
                        const SkitCamera *camera);

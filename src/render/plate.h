/* The plate: a shot's set, drawn once at four samples a pixel. */
#pragma once

#include "draw/contents.h"
#include "render/grid.h"
#include "render/panel.h"

typedef struct {
    SkitGrid grid;
    SkitImage picture;
    /* The samples are kept, for the pixels where a solid half hides a figure. */
    SkitImage sample_colors, sample_depths;
    SkitImage cell_depths;
    SkitBuffer cells;      /* That image, read back. */
    SkitCellDepth *depths; /* Of the picture, row by row. */
    SkitBuffer vertices;
    SkitGallery *gallery;
    SkitAtlas atlas;
    SkitPass layers, survey;
} SkitPlate;

void skit_plate_init(SkitPlate *plate, SkitGpu *gpu, SkitGrid grid, SkitGallery *gallery);
void skit_plate_clear(SkitPlate *plate, SkitGpu *gpu);
void skit_plate_draw(SkitPlate *plate, SkitGpu *gpu, const SkitDrawList *list);

/* Leaves part of a larger list in the top left of the samples and of `cells`, with no vignette. */
void skit_plate_draw_tile(SkitPlate *plate, SkitGpu *gpu, const SkitDrawList *list, SkitRect tile);

/* As a shader takes it. */
static inline void skit_color_to_floats(SkitColor color, float floats[4])
{
    const uint8_t levels[] = {color.r, color.g, color.b, color.a};
    for (size_t i = 0; i < SKIT_COUNT(levels); i++)
        floats[i] = (float)levels[i] / 255;
}

/* The plate: a shot's set, drawn once at four samples a pixel. */
#pragma once

#include "draw/contents.h"
#include "render/grid.h"
#include "render/pass.h"

typedef struct {
    SkitGrid grid;
    SkitImage picture;
    /* The samples are kept, for the pixels where a solid half hides a figure. */
    SkitImage sample_colors, sample_depths;
    SkitImage cell_depths;
    SkitBuffer cells; /* SkitCellDepth, row by row. */
    SkitBuffer vertices;
    SkitPass layers, survey;
} SkitPlate;

void skit_plate_init(SkitPlate *plate, SkitGpu *gpu, SkitGrid grid);
void skit_plate_clear(SkitPlate *plate, SkitGpu *gpu);
void skit_plate_draw(SkitPlate *plate, SkitGpu *gpu, const SkitDrawList *list);

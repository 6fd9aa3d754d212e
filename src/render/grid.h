/* The frame is worked on in square cells. Images are padded to a whole number of them. */
#pragma once

#include "base/arena.h"

enum { SKIT_CELL_PX = 16 };

typedef struct {
    int width, height; /* Of the frame, in pixels. */
    int columns, rows;
} SkitGrid;

static inline SkitGrid skit_grid_of(int width, int height)
{
    return (SkitGrid){width, height, (width - 1) / SKIT_CELL_PX + 1,
                      (height - 1) / SKIT_CELL_PX + 1};
}

static inline size_t skit_grid_cell_count(SkitGrid grid)
{
    return (size_t)grid.columns * (size_t)grid.rows;
}

/* The nearest and farthest of the plate's solids in a cell, as SKIT_NEAR_M over their depth. Open
 * sky is zero. */
typedef struct {
    float nearest, farthest;
} SkitCellDepth;

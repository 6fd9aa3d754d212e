/* Boards, tiles, wallpaper and grass. A pattern is only faint lights and darks, so it suits any
 * colour, and the gradient beneath shows through. */
#pragma once

#include "stage/brush.h"

/* A rectangle of wall or floor. Boards and stripes run along `up`. */
typedef struct {
    SkitVec3 corner, across, up; /* The last two are unit vectors. */
    SkitVec2 size_m;
} SkitSheet;

SkitVec3 skit_sheet_point(const SkitSheet *sheet, float across_m, float up_m);

/* A band of the sheet from side to side, in a gradient. */
void skit_paint_band(const SkitBrush *brush, const SkitSheet *sheet, float low_m, float high_m,
                     SkitColor low, SkitColor high);

void skit_paint_pattern(const SkitBrush *brush, const SkitSheet *sheet, SkitPattern pattern);

/* The corners of the frame darken, on the set only. */
#pragma once

#include "base/color.h"
#include "base/vec.h"

#define SKIT_VIGNETTE_COLOR ((SkitColor){0x2B, 0x24, 0x50, 0x66})

/* For set that is drawn in the moving half: a colour as the plate would show it, at a place that
 * runs from 0 to 1 across the frame. */
SkitColor skit_under_vignette(SkitColor color, SkitVec2 place);

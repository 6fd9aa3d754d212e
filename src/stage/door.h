/* A door is a real opening. The wall beside it hides whoever waits in the passage, and the leaf,
 * which is in the moving half, covers the rest of them until it opens. */
#pragma once

#include "pose/pose.h"
#include "stage/brush.h"

/* Anticlockwise from the bottom left, as seen from the room. False for anything but a door. */
bool skit_doorway_corners(const SkitShow *library, const SkitElement *element, SkitVec3 corners[4]);

/* What is seen through each door, in the plate. */
void skit_paint_passages(const SkitBrush *brush);

void skit_stage_doors(const SkitBrush *brush, const SkitPosedFrame *posed);

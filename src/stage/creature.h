#pragma once

#include "pose/pose.h"
#include "stage/pen.h"

/* A character who is drawn from the show's pictures, with whatever they carry. */
void skit_stage_creature(const SkitPen *pen, const SkitPosedFrame *frame,
                         const SkitPosedActor *actor);

/* A card is a skeleton drawn flat, facing the camera, with its feet on its floor point. */
#pragma once

#include "draw/draw.h"
#include "pose/pose.h"

/* Everyone on stage, with what they hold, and the loose props. */
void skit_stage_cards(const SkitPosedFrame *posed, const SkitView *view, SkitDrawList *list);

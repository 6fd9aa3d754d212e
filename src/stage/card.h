/* A card is a skeleton drawn flat, facing the camera, with its feet on its floor point. */
#pragma once

#include "draw/draw.h"
#include "pose/pose.h"

/* Everyone on stage, with what they hold, and the loose props. */
void skit_stage_cards(const SkitPosedFrame *posed, const SkitView *view, SkitDrawList *list);

/* One head alone, for a model sheet. */
void skit_stage_head(const SkitPosedFrame *posed, const SkitPosedActor *actor, const SkitView *view,
                     SkitDrawList *list);

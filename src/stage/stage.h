/* A posed frame into a draw list. Both halves are pure functions of what they are given. */
#pragma once

#include "draw/draw.h"
#include "pose/pose.h"

/* The still half: the scene's set, as the sample's camera sees it. */
void skit_stage_still(const SkitSample *sample, SkitDrawList *list);

/* The same for a wider camera, with outlines of the weight that suits a frame of `ink_fov_deg`. */
void skit_stage_panorama(const SkitSample *sample, const SkitCamera *camera, float ink_fov_deg,
                         SkitDrawList *list);

/* The moving half: doors, shadows, cards, props and the caption. */
void skit_stage_moving(const SkitPosedFrame *posed, SkitDrawList *list);

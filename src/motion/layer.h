/* A layer with its names looked up. Only the clip's own files use this. */
#pragma once

#include "motion/clip.h"

typedef enum {
    SKIT_FROM_ROOT,
    SKIT_FROM_JOINT,
    SKIT_FROM_FLOOR,
    SKIT_FROM_SEAT,
    SKIT_FROM_TARGET,
    SKIT_FROM_WORK
} SkitReachOrigin;

struct SkitClipLayer {
    SkitLayerKind kind;
    const SkitLayerRow *row;
    int32_t joints[2]; /* The rig's joint, then its twin. Either may be SKIT_NO_JOINT. */
    SkitJoint stock;   /* SKIT_JOINT_COUNT where it is none of the stock ones. */
    SkitTurn turn;
    SkitReachOrigin anchor;
    SkitJoint from;
};

/* `along` runs from 0 to 1 over the clip. */
void skit_layer_play(const SkitClipLayer *layer, const SkitPlay *play, float along, SkitPose *pose);

/* `offset` is in lengths of the limb or, from the work, in its half-widths. */
void skit_reach_play(const SkitClipLayer *layer, const SkitPlay *play, bool mirrored,
                     SkitVec3 offset, float weight, SkitPose *pose);

void skit_step_play(const SkitStepLayer *step, const SkitPlay *play, float along, SkitPose *pose);

static inline SkitVec3 skit_mirror_if(bool mirrored, SkitVec3 v)
{
    return skit_v3(mirrored ? -v.x : v.x, v.y, v.z);
}

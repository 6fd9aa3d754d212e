/* A pose of a rig, in the caller's memory. Nothing here allocates. */
#pragma once

#include "motion/rig.h"

/* What clips say of a face, each from 0 to 1 but for the glance. */
typedef struct {
    float eyes_shut;
    float mouth_open;
    float look_away; /* The eyes leave whatever they were on, and go with the head. */
    float wink, pucker;
    float close_in;  /* The face goes to the target's. */
    SkitVec2 glance; /* The eyes roll to the figure's left, and up. */
    /* These are added to the expression. */
    SkitVec3 brows; /* Lift, tilt and skew. */
    float smile, squint;
} SkitFacePose;

/* Where on somebody or something a hand is wanted, whether or not the arm is long enough. */
typedef struct {
    SkitVec3 point;
    float weight;
} SkitTouch;

/* A drawn hand swaps from one shape to the next. A rig's fingers go there by degrees. */
typedef struct {
    float shares[SKIT_HAND_SHAPE_COUNT]; /* Together, 1 at most. */
} SkitGrip;

typedef struct {
    const SkitRig *rig;
    SkitTransform *locals; /* One for each joint of the rig, from its parent. */
    SkitHandShape hands[2];
    SkitGrip grips[2];
    float tip_deg[2]; /* How far each hand tips what it holds toward the mouth. */
    SkitFacePose face;
    SkitTouch touches[2];
} SkitPose;

/* The rest pose, written into `locals`. */
SkitPose skit_pose_rest(const SkitRig *rig, SkitTransform *locals);

/* Moves `pose` toward `other`. */
void skit_pose_blend(SkitPose *pose, const SkitPose *other, float share);

/* Every joint's transform in model space. */
void skit_pose_models(const SkitPose *pose, SkitTransform *models);

/* One joint's; SKIT_NO_JOINT gives the figure's own. */
SkitTransform skit_pose_model(const SkitPose *pose, int32_t joint);
SkitQuat skit_pose_rotation(const SkitPose *pose, int32_t joint);

/* These work in model space, and all that hangs from the joint goes with it. */
void skit_pose_turn(SkitPose *pose, int32_t joint, SkitQuat turn);
void skit_pose_move(SkitPose *pose, int32_t joint, SkitVec3 by_m);

/* A stock joint's place and standard axes (see SkitFlesh). The rig has the joint. */
typedef struct {
    SkitVec3 position;
    SkitQuat axes;
} SkitPlace;

SkitPlace skit_pose_place(const SkitPose *pose, SkitJoint joint);
void skit_pose_set_axes(SkitPose *pose, SkitJoint joint, SkitQuat axes);

/* Swung round the figure's upright axis, to its left. */
static inline SkitPlace skit_place_turned(SkitPlace place, float turn_deg)
{
    SkitQuat turn = skit_turn_to(turn_deg, 0);
    return (SkitPlace){skit_rotate(turn, place.position), glms_quat_mul(turn, place.axes)};
}

static inline SkitVec3 skit_place_point(SkitPlace place, SkitVec3 offset_m)
{
    return glms_vec3_add(place.position, skit_rotate(place.axes, offset_m));
}

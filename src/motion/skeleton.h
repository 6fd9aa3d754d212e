/* The stock skeleton. At rest it stands on the origin and faces +Z, with its left at +X. */
#pragma once

#include "base/fields.h"

typedef enum { SKIT_LEFT, SKIT_RIGHT } SkitSide;

/* Parents come before their children. */
typedef enum {
    SKIT_HIPS,
    SKIT_SPINE,
    SKIT_CHEST,
    SKIT_NECK,
    SKIT_HEAD,
    SKIT_SHOULDER_L,
    SKIT_UPPER_ARM_L,
    SKIT_FOREARM_L,
    SKIT_HAND_L,
    SKIT_THIGH_L,
    SKIT_SHIN_L,
    SKIT_FOOT_L,
    SKIT_TOE_L,
    SKIT_SHOULDER_R,
    SKIT_UPPER_ARM_R,
    SKIT_FOREARM_R,
    SKIT_HAND_R,
    SKIT_THIGH_R,
    SKIT_SHIN_R,
    SKIT_FOOT_R,
    SKIT_TOE_R,
    SKIT_JOINT_COUNT
} SkitJoint;

/* The same joint on either side, given the left one. */
static inline SkitJoint skit_sided(SkitJoint left, SkitSide side)
{
    return side == SKIT_LEFT ? left : left + (SKIT_SHOULDER_R - SKIT_SHOULDER_L);
}

/* The joint's twin on the other side; one on the spine is its own. */
static inline SkitJoint skit_mirrored(SkitJoint joint)
{
    if (joint >= SKIT_SHOULDER_R)
        return joint - (SKIT_SHOULDER_R - SKIT_SHOULDER_L);
    return joint >= SKIT_SHOULDER_L ? skit_sided(joint, SKIT_RIGHT) : joint;
}

static inline SkitSide skit_side_of(SkitJoint joint)
{
    return joint >= SKIT_SHOULDER_R ? SKIT_RIGHT : SKIT_LEFT;
}

typedef enum {
    SKIT_HAND_RELAXED,
    SKIT_HAND_OPEN,
    SKIT_HAND_FIST,
    SKIT_HAND_POINT,
    SKIT_HAND_HOLD,
    SKIT_HAND_THUMB, /* A fist with its thumb out. */
} SkitHandShape;

enum { SKIT_HAND_SHAPE_COUNT = SKIT_HAND_THUMB + 1 };

extern const char *const skit_joint_names[]; /* "hips", ..., "toe.R", NULL */

/* The proportions that a stock skeleton is built to, in metres. Widths are half-widths. */
typedef struct {
    float hip_height_m; /* From the floor to the hips joint. */
    float torso_m;      /* From the hips joint to the neck joint, at the top of the torso. */
    float neck_m;       /* From the neck joint up to the chin; negative sinks the head. */
    float head_m;       /* The cranium's radius, R. */
    float chin;         /* How far the chin is below the cranium's centre, in R. */
    float shoulder_m, waist_m, hip_m;
    float arm_m, leg_m; /* Radii. */
    float hand_m;       /* From the wrist to the fingertips. */
    float foot_m;       /* The shoe's length. */
} SkitBody;

/* The ankle's height above the sole, whatever the body. */
#define SKIT_ANKLE_M 0.085f

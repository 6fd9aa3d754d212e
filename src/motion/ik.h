/* Two-bone inverse kinematics, and keeping a body out of the floor. A limb is named by the stock
 * joint at its end: a hand or a foot. */
#pragma once

#include "motion/rig_pose.h"

static inline bool skit_is_hand(SkitJoint joint)
{
    return joint == SKIT_HAND_L || joint == SKIT_HAND_R;
}

static inline bool skit_is_foot(SkitJoint joint)
{
    return joint == SKIT_FOOT_L || joint == SKIT_FOOT_R;
}

/* The upper arm or the thigh. */
static inline SkitJoint skit_limb_root(SkitJoint end)
{
    return end - 2;
}

/* From the root to the palm or the ankle, with the limb straight; 0 where the rig lacks it. */
float skit_limb_length_m(const SkitRig *rig, SkitJoint end);

typedef struct {
    SkitVec3 point; /* For the palm or the ankle, in model space. */
    SkitVec3 bend; /* The way that the elbow or knee sticks out; zero keeps the way that it does. */
    bool turned;   /* The hand or foot takes `axes`; otherwise it is in line with the limb. */
    SkitQuat axes;
} SkitLimbGoal;

/* A point out of reach gets a straight limb toward it. A weight under 1 blends the joints' turns,
 * so that a hand travels in an arc. */
void skit_limb_reach(SkitPose *pose, SkitJoint end, const SkitLimbGoal *goal, float weight);

/* Where both feet are, to put them back after the hips have moved. */
typedef struct {
    SkitPlace feet[2];
} SkitFooting;

SkitFooting skit_footing_of(const SkitPose *pose);
void skit_footing_restore(SkitPose *pose, const SkitFooting *footing);

/* A foot rolled onto its toes or, by a negative angle, its heel. That end stays where it is. */
SkitPlace skit_foot_rolled(const SkitFlesh *shoe, SkitPlace foot, float roll_deg);

/* The point of a joint's flesh that is furthest along a unit vector, both in its standard axes. */
SkitVec3 skit_flesh_tip_m(const SkitRig *rig, SkitJoint joint, SkitVec3 toward);

/* How far behind the figure's origin the flesh round a joint reaches. */
float skit_rear_m(const SkitPose *pose, SkitJoint joint);

/* The furthest of those for the trunk and the head. */
float skit_body_rear_m(const SkitPose *pose);

/* The height of the lowest point of the flesh round a joint that is at `place`. */
float skit_underside_m(const SkitRig *rig, SkitJoint joint, SkitPlace place);

/* The lowest underside of the trunk, the head and the knees. */
float skit_body_underside_m(const SkitPose *pose);

/* Bends a knee until its shoe is out of a floor at this height. */
void skit_lift_feet(SkitPose *pose, float floor_m);

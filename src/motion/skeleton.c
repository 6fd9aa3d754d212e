#include "motion/skeleton.h"

#include "motion/rig.h"

const char *const skit_joint_names[] = {
    "hips",   "spine",   "chest",  "neck",   "head",  "shoulder.L", "upper_arm.L", "forearm.L",
    "hand.L", "thigh.L", "shin.L", "foot.L", "toe.L", "shoulder.R", "upper_arm.R", "forearm.R",
    "hand.R", "thigh.R", "shin.R", "foot.R", "toe.R", NULL,
};

/* Shares of the torso's length, up from the hips. */
static const float spine_height = 0.22f, chest_height = 0.58f;
/* How far a shoulder drops, for each metre of its width. */
static const float shoulder_slope = 0.22f;
/* The head nods about a point this many cranium radii above the chin. */
static const float nod_height = 0.4f;
static const float upper_arm_share = 0.52f;

static void place(SkitRigJoint *joints, SkitJoint joint, int32_t parent, float x, float y, float z)
{
    joints[joint] =
        (SkitRigJoint){skit_joint_names[joint], parent, skit_transform_at(skit_v3(x, y, z))};
}

static void place_limbs(SkitRigJoint *joints, const SkitBody *body, SkitSide side)
{
    float out = side == SKIT_LEFT ? 1 : -1;
    SkitJoint shoulder = skit_sided(SKIT_SHOULDER_L, side), thigh = skit_sided(SKIT_THIGH_L, side);

    float collar_m = body->shoulder_m * 0.2f, slope_m = body->shoulder_m * shoulder_slope;
    float socket_m = fmaxf(body->shoulder_m - body->arm_m * 0.65f, collar_m);
    float collar_y = body->torso_m * (1 - chest_height) - body->arm_m * 1.2f;
    /* Long enough that the wrist hangs by the hip, and that a raised hand clears a big head. */
    float to_hips_m = body->torso_m * chest_height + collar_y - slope_m;
    float arm_m = fmaxf(to_hips_m + 0.08f * body->hip_height_m, 1.7f * body->head_m);
    place(joints, shoulder, SKIT_CHEST, out * collar_m, collar_y, 0);
    place(joints, shoulder + 1, (int32_t)shoulder, out * (socket_m - collar_m), -slope_m, 0);
    place(joints, shoulder + 2, (int32_t)shoulder + 1, 0, -arm_m * upper_arm_share, 0);
    place(joints, shoulder + 3, (int32_t)shoulder + 2, 0, -arm_m * (1 - upper_arm_share), 0);

    float bone_m = (body->hip_height_m - SKIT_ANKLE_M) / 2;
    float apart_m = fmaxf(body->hip_m - body->leg_m * 1.08f, body->leg_m * 0.8f);
    place(joints, thigh, SKIT_HIPS, out * apart_m, 0, 0);
    place(joints, thigh + 1, (int32_t)thigh, 0, -bone_m, 0);
    place(joints, thigh + 2, (int32_t)thigh + 1, 0, -bone_m, 0);
    place(joints, thigh + 3, (int32_t)thigh + 2, 0, -SKIT_ANKLE_M, body->foot_m * 0.75f);
}

const SkitRig *skit_rig_stock(SkitArena *arena, const SkitBody *body)
{
    SkitRigJoint *joints = SKIT_NEW_ARRAY(arena, SkitRigJoint, SKIT_JOINT_COUNT);
    place(joints, SKIT_HIPS, SKIT_NO_JOINT, 0, body->hip_height_m, 0);
    place(joints, SKIT_SPINE, SKIT_HIPS, 0, body->torso_m * spine_height, 0);
    place(joints, SKIT_CHEST, SKIT_SPINE, 0, body->torso_m * (chest_height - spine_height), 0);
    place(joints, SKIT_NECK, SKIT_CHEST, 0, body->torso_m * (1 - chest_height), 0);
    place(joints, SKIT_HEAD, SKIT_NECK, 0, body->neck_m + body->head_m * nod_height, 0);
    place_limbs(joints, body, SKIT_LEFT);
    place_limbs(joints, body, SKIT_RIGHT);

    SkitRig *rig = SKIT_NEW(arena, SkitRig);
    *rig = (SkitRig){.joints = joints, .joint_count = SKIT_JOINT_COUNT, .body = *body};
    for (int32_t joint = 0; joint < SKIT_JOINT_COUNT; joint++)
        rig->stock[joint] = joint;
    skit_rig_measure(rig);
    return rig;
}

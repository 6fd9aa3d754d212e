#include "motion/rig.h"

/* Shares of the torso's length, up from the hips. */
static const float belly_height = 0.36f, breast_height = 0.68f;
static const float depth_of_width = 0.8f;
/* A palm is this share of the way from the wrist to the fingertips. */
static const float palm_share = 0.45f;

SkitJoint skit_rig_stock_joint(const SkitRig *rig, int32_t joint)
{
    SkitJoint stock = 0;
    while (stock < SKIT_JOINT_COUNT && rig->stock[stock] != joint)
        stock++;
    return stock;
}

SkitTransform skit_rig_rest(const SkitRig *rig, int32_t joint)
{
    SkitTransform rest = rig->joints[joint].rest;
    while ((joint = rig->joints[joint].parent) != SKIT_NO_JOINT)
        rest = skit_transform_under(&rig->joints[joint].rest, &rest);
    return rest;
}

static void measure_trunk(SkitRig *rig, const SkitTransform *rest)
{
    const SkitBody *body = &rig->body;
    float hips_y = rest[SKIT_HIPS].translation.y;
    float belly_m = body->waist_m * 1.08f, hips_m = fmaxf(body->hip_m, belly_m);
    float breast_m = (body->shoulder_m + body->waist_m) / 2;
    const struct {
        SkitJoint joint;
        float centre_y;
        SkitVec3 radii_m;
    } trunk[] = {
        {SKIT_HIPS, hips_y, skit_v3(hips_m, body->leg_m * 1.05f, body->hip_m * depth_of_width)},
        {SKIT_SPINE, hips_y + body->torso_m * belly_height,
         skit_v3(belly_m, body->torso_m * belly_height, belly_m * depth_of_width)},
        {SKIT_CHEST, hips_y + body->torso_m * breast_height,
         skit_v3(breast_m, body->torso_m * (1 - breast_height), breast_m * depth_of_width)},
        {SKIT_HEAD, hips_y + body->torso_m + body->neck_m + body->chin * body->head_m,
         skit_v3(body->head_m, body->chin * body->head_m, body->head_m)},
    };
    for (size_t i = 0; i < SKIT_COUNT(trunk); i++) {
        SkitFlesh *part = &rig->parts[trunk[i].joint];
        part->centre_m.y = trunk[i].centre_y - rest[trunk[i].joint].translation.y;
        part->radii_m = trunk[i].radii_m;
    }
}

/* A limb's two bones run down their -Y and hinge about their X. Returns the lower one's standard
 * axes at rest. */
static SkitQuat measure_limb(SkitRig *rig, const SkitTransform *rest, SkitJoint upper,
                             float radius_m)
{
    SkitQuat axes = glms_quat_identity();
    for (SkitJoint bone = upper; bone < upper + 2; bone++) {
        SkitVec3 up = glms_vec3_sub(rest[bone].translation, rest[bone + 1].translation);
        SkitFlesh *part = &rig->parts[bone];
        part->length_m = glms_vec3_norm(up);
        if (rig->stock[bone] == SKIT_NO_JOINT || rig->stock[bone + 1] == SKIT_NO_JOINT ||
            part->length_m < 1e-4f) {
            part->length_m = 0;
            continue;
        }
        up = glms_vec3_normalize(up);
        axes = skit_turn_onto(glms_vec3_cross(up, skit_v3(0, 0, 1)), up);
        part->axes = glms_quat_mul(part->axes, axes);
        part->radii_m = glms_vec3_fill(bone == upper ? radius_m : radius_m * 0.88f);
    }
    return axes;
}

void skit_rig_measure(SkitRig *rig)
{
    SkitTransform rest[SKIT_JOINT_COUNT];
    for (SkitJoint joint = 0; joint < SKIT_JOINT_COUNT; joint++) {
        rest[joint] = rig->stock[joint] == SKIT_NO_JOINT ? skit_transform_at(glms_vec3_zero())
                                                         : skit_rig_rest(rig, rig->stock[joint]);
        rig->parts[joint] = (SkitFlesh){.axes = glms_quat_conjugate(rest[joint].rotation)};
    }
    measure_trunk(rig, rest);

    const SkitBody *body = &rig->body;
    for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++) {
        SkitFlesh *hand = &rig->parts[skit_sided(SKIT_HAND_L, side)];
        SkitQuat forearm = measure_limb(rig, rest, skit_sided(SKIT_UPPER_ARM_L, side), body->arm_m);
        hand->axes = glms_quat_mul(hand->axes, forearm);
        hand->centre_m.y = -body->hand_m * palm_share;
        hand->radii_m = glms_vec3_scale(skit_v3(0.18f, 0.5f, 0.3f), body->hand_m);

        /* A shoe is a box: its sole is on the floor at rest, with a quarter behind the ankle. */
        SkitJoint foot = skit_sided(SKIT_FOOT_L, side);
        float ankle_m = rest[foot].translation.y;
        measure_limb(rig, rest, skit_sided(SKIT_THIGH_L, side), body->leg_m);
        rig->parts[foot].centre_m = skit_v3(0, -ankle_m / 2, body->foot_m / 4);
        rig->parts[foot].radii_m = skit_v3(body->foot_m / 5, ankle_m / 2, body->foot_m / 2);
    }
}

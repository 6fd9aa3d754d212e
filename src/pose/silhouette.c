/* Arms at rest are cheated into the plane of the picture, as an animator would draw them: elbows go
 * out to the sides of the frame, and a hand that hangs has air between it and the hip. */
#include "pose/puppet.h"

static const float air_m = 0.05f, skirt_m = 0.035f, most_swing_deg = 24;
static const float elbow_share = 0.7f, most_unbent = 0.3f;
/* In profile an arm has no side of its own to go to. These are sines of the angle from profile. */
static const float side_on = 0.08f, well_open = 0.45f;

/* A hand hangs if it is off the body by these shares of the arm, and beside it by these cosines. */
static const float on_body = 0.06f, clear_of_body = 0.13f, before = 0.25f, beside = 0.55f;

static SkitVec3 palm_of(const SkitPose *pose, SkitJoint hand)
{
    return skit_place_point(skit_pose_place(pose, hand), pose->rig->parts[hand].centre_m);
}

/* From the hips to the palm, over the floor. */
static SkitVec3 offset_of(const SkitPose *pose, SkitJoint hand)
{
    return skit_flat(glms_vec3_sub(palm_of(pose, hand), skit_pose_place(pose, SKIT_HIPS).position));
}

static float off_body(const SkitPose *pose, SkitJoint hand)
{
    float off_m = glms_vec3_norm(offset_of(pose, hand)) - pose->rig->body.hip_m;
    return glm_smoothstep(on_body, clear_of_body, off_m / skit_limb_length_m(pose->rig, hand));
}

/* Turns the arm about the line from its shoulder to its wrist. */
static void turn_elbow(SkitPose *pose, SkitJoint hand, SkitVec3 outward, float weight)
{
    SkitJoint root = skit_limb_root(hand);
    SkitVec3 socket = skit_pose_place(pose, root).position;
    SkitPlace wrist = skit_pose_place(pose, hand);
    SkitVec3 axis = glms_vec3_normalize(glms_vec3_sub(wrist.position, socket));
    SkitVec3 elbow = glms_vec3_sub(skit_pose_place(pose, root + 1).position, socket);
    SkitVec3 bend = skit_along(elbow, axis, -glms_vec3_dot(elbow, axis));
    float bend_m = glms_vec3_norm(bend);
    /* A sharp elbow that stuck out over a loose hand would make a scarecrow. */
    weight *=
        1 - off_body(pose, hand) * glm_smoothstep(0.25f, 0.48f, bend_m / glms_vec3_norm(elbow));
    /* By the sine, so that an elbow which points the other way does not flip from side to side. */
    float off = glms_vec3_dot(glms_vec3_cross(bend, outward), axis) / (bend_m + 0.01f);
    skit_pose_turn(pose, (int32_t)root, skit_turn_about(axis, glm_deg(off) * elbow_share * weight));
}

static float drop_m(const SkitPose *pose, SkitJoint hand)
{
    return skit_pose_place(pose, skit_limb_root(hand)).position.y - palm_of(pose, hand).y;
}

static float hanging(const SkitPose *pose, SkitJoint hand)
{
    SkitVec3 offset = offset_of(pose, hand);
    return off_body(pose, hand) *
           glm_smoothstep(before, beside, fabsf(offset.x) / (glms_vec3_norm(offset) + 1e-3f)) *
           glm_smoothstep(0.45f, 0.62f, drop_m(pose, hand) / skit_limb_length_m(pose->rig, hand));
}

/* How far an arm that hangs has still to swing, to clear the hip and the thigh. */
static float swing_wanted_deg(const SkitPuppet *puppet, SkitJoint hand, SkitVec3 outward)
{
    const SkitPose *pose = &puppet->pose;
    const SkitBody *body = &pose->rig->body;
    SkitJoint thigh = skit_sided(SKIT_THIGH_L, skit_side_of(hand));
    SkitVec3 lap = glms_vec3_lerp(skit_pose_place(pose, thigh).position,
                                  skit_pose_place(pose, thigh + 1).position, 0.4f);
    float gap_m =
        fminf(glms_vec3_dot(offset_of(pose, hand), outward) - body->hip_m,
              glms_vec3_dot(glms_vec3_sub(palm_of(pose, hand), lap), outward) - body->leg_m);
    float short_m = 0.4f * body->hand_m + air_m + (puppet->cast->skirted ? skirt_m : 0) - gap_m;
    return glm_clamp(glm_deg(short_m / fmaxf(drop_m(pose, hand), 0.01f)), 0, most_swing_deg);
}

static void swing_clear(SkitPuppet *puppet, SkitJoint hand, SkitVec3 outward, float weight)
{
    weight *= hanging(&puppet->pose, hand);
    if (weight == 0)
        return;
    /* An arm that has far to go lets its elbow out first, or that would rise to the shoulder. */
    float far = fminf(2 * swing_wanted_deg(puppet, hand, outward) / most_swing_deg, 1);
    SkitQuat *elbow = &puppet->locals[hand - 1].rotation;
    *elbow = glms_quat_nlerp(*elbow, glms_quat_identity(), most_unbent * far * weight);
    SkitVec3 axis = glms_vec3_cross(skit_v3(0, -1, 0), outward);
    skit_pose_turn(&puppet->pose, (int32_t)skit_limb_root(hand),
                   skit_turn_about(axis, swing_wanted_deg(puppet, hand, outward) * weight));
}

void skit_pose_silhouette(SkitPuppet *puppet)
{
    const SkitActorState *state = puppet->state;
    SkitVec3 across = skit_facing_vector(skit_puppet_lens_deg(puppet) + 90);
    float seated = skit_puppet_in(puppet, SKIT_SIT), standing = skit_puppet_in(puppet, SKIT_STAND);
    float weight = glm_smoothstep(side_on, well_open, fabsf(across.x)) * (1 - state->float_weight) *
                   (1 - state->walk.weight) * (1 - skit_puppet_wounded(puppet)) *
                   (1 - skit_puppet_slack(puppet));
    for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT && weight > 0; side++) {
        SkitJoint hand = skit_sided(SKIT_HAND_L, side);
        SkitVec3 outward = glms_vec3_scale(across, (across.x > 0) == (side == SKIT_LEFT) ? 1 : -1);
        float empty = weight * (1 - state->hands[side].hold_weight) *
                      (1 - skit_puppet_arm_held(puppet, side));
        turn_elbow(&puppet->pose, hand, outward, empty * (standing + seated));
        swing_clear(puppet, hand, outward, empty * standing);
    }
}

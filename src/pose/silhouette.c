/* Arms at rest are cheated into the plane of the picture, as an animator would draw them: elbows go
 * out to the sides of the frame, a hand that hangs has air between it and the hip, and one that is
 * before the body opens out beside it. */
#include "base/names.h"
#include "pose/puppet.h"

static const float air_m = 0.05f, skirt_m = 0.035f, most_swing_deg = 24;
static const float elbow_share = 0.7f, most_unbent = 0.3f, droop_deg = 42, most_turn_deg = 70;
/* In profile an arm has no side of its own to go to. These are sines of the angle from profile. */
static const float side_on = 0.08f, well_open = 0.45f;

/* A hand hangs if it is off the body by these shares of the arm, and beside it by these cosines. */
static const float on_body = 0.06f, clear_of_body = 0.13f, before = 0.25f, beside = 0.55f;

/* A forearm opens no further than this from pointing at the lens. Between these sines of the angle
 * from profile, the near one gives up, since it would have to go behind the back. */
static const float widest_sine = 0.92f, too_side_on = 0.42f, open_enough = 0.72f;
/* Hands that are this near the middle, in half-widths of the hips, are together on purpose. */
static const float together = 0.35f, apart = 0.7f;

/* From the hips to the palm, over the floor. */
static SkitVec3 offset_of(const SkitPose *pose, SkitJoint hand)
{
    return skit_flat(
        glms_vec3_sub(skit_pose_palm(pose, hand), skit_pose_place(pose, SKIT_HIPS).position));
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
    return skit_pose_place(pose, skit_limb_root(hand)).position.y - skit_pose_palm(pose, hand).y;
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
              glms_vec3_dot(glms_vec3_sub(skit_pose_palm(pose, hand), lap), outward) - body->leg_m);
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

static const SkitPropKind *carried(const SkitPuppet *puppet, SkitSide side)
{
    for (size_t i = 0; i < puppet->sample->prop_count; i++) {
        const SkitPropSample *prop = &puppet->sample->props[i];
        const SkitPropKey *keys[] = {prop->place.now, prop->place.before};
        for (size_t k = 0; k < SKIT_COUNT(keys); k++)
            if (keys[k]->hand == side && skit_same(keys[k]->held_by, puppet->state->track->id))
                return prop->kind;
    }
    return NULL;
}

/* How far out from the hips the body reaches on screen, at the height of a hand. */
static float outline_m(const SkitPose *pose, SkitJoint hand, SkitVec3 outward)
{
    const SkitBody *body = &pose->rig->body;
    SkitVec3 hips = skit_pose_place(pose, SKIT_HIPS).position;
    SkitVec3 chest = skit_pose_place(pose, SKIT_CHEST).position;
    SkitVec3 knee = skit_pose_place(pose, skit_sided(SKIT_SHIN_L, skit_side_of(hand))).position;
    float trunk_m = fmaxf(body->waist_m, body->hip_m) +
                    fmaxf(glms_vec3_dot(glms_vec3_sub(chest, hips), outward), 0);
    float knee_m = glms_vec3_dot(glms_vec3_sub(knee, hips), outward) + body->leg_m;
    float over_knee = (skit_pose_palm(pose, hand).y - knee.y - body->leg_m) / body->hand_m;
    return glm_lerp(fmaxf(trunk_m, knee_m), trunk_m, glm_smoothstep(0.5f, 1, over_knee));
}

/* About the upright, until `way` has this much of itself outward. It never turns back in. */
static void turn_outward(SkitPose *pose, SkitJoint joint, SkitVec3 way, SkitVec3 outward,
                         float sine, float weight)
{
    float now = glms_vec3_dot(way, outward) / (glms_vec3_norm(skit_flat(way)) + 1e-3f);
    float by_deg =
        weight * fminf(glm_deg(asinf(glm_clamp(fminf(sine, widest_sine), now, 1)) - asinf(now)),
                       most_turn_deg);
    skit_pose_turn(pose, (int32_t)joint,
                   skit_turn_to(skit_side_of(joint) == SKIT_LEFT ? by_deg : -by_deg, 0));
}

/* Brings a hand that is before the body, and whatever is in it, round to beside the body. */
static void open_out(SkitPuppet *puppet, SkitJoint hand, SkitVec3 outward, float weight)
{
    SkitPose *pose = &puppet->pose;
    const SkitBody *body = &pose->rig->body;
    SkitSide side = skit_side_of(hand);
    float holding = puppet->state->hands[side].hold_weight;
    const SkitPropKind *prop = holding > 0 ? carried(puppet, side) : NULL;
    /* A gun or a sword would point away from everybody. */
    if (prop && skit_given(prop->points_deg))
        weight *= 1 - holding;
    float own_side_m = offset_of(pose, hand).x * (side == SKIT_LEFT ? 1.0f : -1.0f);
    weight *= off_body(pose, hand) * glm_smoothstep(together, apart, own_side_m / body->hip_m);
    /* With both hands full, only the far one goes out, or the figure is a pair of scales. */
    if (outward.z < 0)
        weight *= glm_smoothstep(too_side_on, open_enough, fabsf(outward.x)) *
                  (1 - holding * puppet->state->hands[!side].hold_weight *
                           glm_smoothstep(0, 0.2f, -outward.z));
    /* An arm that is behind the body, or hangs straight, gains nothing by turning. */
    SkitJoint root = skit_limb_root(hand);
    SkitVec3 arm =
        skit_flat(glms_vec3_sub(skit_pose_palm(pose, hand), skit_pose_place(pose, root).position));
    weight *= glm_smoothstep(0, 0.25f, arm.z / skit_limb_length_m(pose->rig, hand));
    if (weight == 0)
        return;

    float room_m = fmaxf(0.4f * body->hand_m, prop ? holding * prop->size_m.x / 2 : 0) + air_m;
    float short_m =
        outline_m(pose, hand, outward) + room_m - glms_vec3_dot(offset_of(pose, hand), outward);
    turn_outward(pose, root, arm, outward,
                 (glms_vec3_dot(arm, outward) + short_m) / glms_vec3_norm(arm), weight);
    /* Fingers that pointed at the lens would hide what they hold. */
    turn_outward(pose, hand, skit_pose_fingers(pose, hand), outward, 1, weight * holding);
}

/* A sitter's hand that is down by the lap goes limp, so that it rests and does not offer. */
static void droop(SkitPose *pose, SkitJoint hand, float weight)
{
    float above_m = skit_pose_palm(pose, hand).y - skit_pose_place(pose, SKIT_HIPS).position.y;
    weight *=
        off_body(pose, hand) * (1 - glm_smoothstep(0.25f, 0.5f, above_m / pose->rig->body.torso_m));
    SkitVec3 axis = glms_vec3_cross(skit_pose_fingers(pose, hand), skit_v3(0, -1, 0));
    float level = glms_vec3_norm(axis);
    if (weight * level > 1e-3f)
        skit_pose_turn(pose, (int32_t)hand,
                       skit_turn_about(glms_vec3_normalize(axis), droop_deg * level * weight));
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
        float holding = state->hands[side].hold_weight;
        float resting = weight * (1 - skit_puppet_arm_held(puppet, side));
        float empty = resting * (1 - holding);
        turn_elbow(&puppet->pose, hand, outward, empty * (standing + seated));
        swing_clear(puppet, hand, outward, empty * standing);
        open_out(puppet, hand, outward,
                 resting *
                     glm_lerp(standing + seated, 1 - skit_puppet_in(puppet, SKIT_LIE), holding));
        droop(&puppet->pose, hand, empty * seated);
    }
}

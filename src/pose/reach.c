/* Carrying, and reaching for a point of the set with as much of the body as it takes. */
#include "pose/puppet.h"

/* A weightless arm keeps only this much of its carrying pose, and a lowered one this. */
static const float floating_carry = 0.3f, lowered_carry = 0.1f;
/* An arm reaches with its elbow still soft, at this share of its length. */
static const float easy_reach = 0.93f;
static const float most_lean_deg = 55;
/* The head stays up against this share of a lean. */
static const float head_steadiness = 0.7f;
/* How far the hips go down, and toward a far point, in their own standing height. */
static const float deepest_squat = 0.62f, longest_lunge = 0.3f;
/* A point this share of an arm above the shoulder is reached for on tiptoe, and not by a lunge. */
static const float high_reach = 0.6f;
static const float tiptoe_deg = 38;

/* In a close-up the hand is out of frame, and only the neck of a bottle would show. So it is held
 * lower, and the cut hides the change. */
static bool is_in_close_up(const SkitPuppet *puppet)
{
    const SkitShot *shot = puppet->sample->shot;
    return shot && shot->size <= SKIT_MCU && SKIT_FIND(shot->subjects, puppet->state->track->id);
}

void skit_pose_carry(SkitPuppet *puppet)
{
    const SkitActorState *state = puppet->state;
    float raised = is_in_close_up(puppet) ? lowered_carry : 1;
    for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++) {
        SkitPlay play = skit_play(puppet->sample->shot_sec);
        play.weight =
            state->hands[side].hold_weight * glm_lerp(raised, floating_carry, state->float_weight);
        play.mirrored = side == SKIT_LEFT;
        skit_puppet_play(puppet, puppet->poser->supports[SKIT_CARRY], play,
                         (SkitShares){.arms = {1, 1}});
    }
}

/* From the small of the back to a shoulder, and to the point that it reaches for. */
typedef struct {
    SkitVec3 shoulder, point;
    float arm_m;
} Stretch;

static Stretch stretch_to(const SkitPose *pose, SkitSide side, SkitVec3 point, float arm_m)
{
    SkitVec3 back = skit_pose_place(pose, SKIT_SPINE).position;
    return (Stretch){
        glms_vec3_sub(skit_pose_place(pose, skit_sided(SKIT_UPPER_ARM_L, side)).position, back),
        glms_vec3_sub(point, back), arm_m};
}

static float highness(Stretch stretch)
{
    return glm_smoothstep(high_reach, 1, (stretch.point.y - stretch.shoulder.y) / stretch.arm_m);
}

/* Knees bend for what is low, and hips go toward what is far, where leaning would not do. */
static void squat(SkitPose *pose, Stretch stretch, float weight)
{
    float hips_m = pose->rig->body.hip_height_m, back_m = stretch.shoulder.y;
    float low_m = back_m * 0.65f - stretch.arm_m * 0.9f - stretch.point.y;
    float down_m = glm_clamp(low_m, 0, hips_m * deepest_squat);
    stretch.point.y += down_m;
    float far_m = glms_vec3_norm(stretch.point) - back_m * 0.75f - stretch.arm_m;
    float lunge_m = glm_clamp(far_m, 0, hips_m * longest_lunge) * (1 - highness(stretch));
    if (down_m + lunge_m == 0)
        return;

    /* The legs swing out about the feet, which lowers the hips too. */
    SkitVec3 move_m = glms_vec3_scale(glms_vec3_normalize(skit_flat(stretch.point)), lunge_m);
    move_m.y = -fmaxf(down_m, lunge_m * (0.15f + lunge_m / hips_m));
    SkitFooting footing = skit_footing_of(pose);
    skit_pose_move(pose, SKIT_HIPS, glms_vec3_scale(move_m, weight));
    skit_footing_restore(pose, &footing);
}

void skit_stoop_down(SkitPose *pose, float down_m, float weight)
{
    down_m = fminf(down_m, pose->rig->body.hip_height_m * deepest_squat) * weight;
    if (down_m == 0)
        return;
    SkitFooting footing = skit_footing_of(pose);
    skit_pose_move(pose, SKIT_HIPS, skit_v3(0, -down_m, 0));
    skit_footing_restore(pose, &footing);
}

void skit_stoop_tiptoe(SkitPose *pose, float weight)
{
    float roll_deg = tiptoe_deg * weight;
    if (roll_deg == 0)
        return;
    SkitFooting footing = skit_footing_of(pose);
    float was_m = footing.feet[SKIT_LEFT].position.y;
    for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++)
        footing.feet[side] =
            skit_foot_rolled(&pose->rig->parts[SKIT_FOOT_L], footing.feet[side], roll_deg);
    float up_m = footing.feet[SKIT_LEFT].position.y - was_m;
    skit_pose_move(pose, SKIT_HIPS, skit_v3(0, up_m, up_m));
    skit_footing_restore(pose, &footing);
}

SkitQuat skit_stoop_lean(SkitPose *pose, SkitVec3 part, SkitVec3 point, float within_m,
                         float most_deg, float weight)
{
    SkitVec3 back = skit_pose_place(pose, SKIT_SPINE).position;
    part = glms_vec3_sub(part, back);
    point = glms_vec3_sub(point, back);
    float back_m = glms_vec3_norm(part), far_m = glms_vec3_norm(point);
    SkitVec3 axis = glms_vec3_cross(part, point);
    if (glms_vec3_norm2(axis) < 1e-8f)
        return glms_quat_identity();
    float cosine = (back_m * back_m + far_m * far_m - within_m * within_m) / (2 * back_m * far_m);
    float lean_deg = glm_deg(glms_vec3_angle(part, point) - acosf(glm_clamp(cosine, -1, 1)));
    SkitQuat turn =
        skit_turn_about(glms_vec3_normalize(axis), glm_clamp(lean_deg, 0, most_deg) * weight);
    skit_pose_turn(pose, SKIT_SPINE, turn);
    return turn;
}

void skit_stoop_legs(SkitPuppet *puppet, SkitSide side, SkitVec3 point, float arm_m, float weight)
{
    SkitPose *pose = &puppet->pose;
    float afoot = weight * skit_puppet_at_ease(puppet);
    squat(pose, stretch_to(pose, side, point, arm_m), afoot);
    skit_stoop_tiptoe(pose, highness(stretch_to(pose, side, point, arm_m)) * afoot);
}

void skit_stoop_back(SkitPose *pose, SkitSide side, SkitVec3 point, float arm_m, float most_deg,
                     float weight)
{
    SkitVec3 shoulder = skit_pose_place(pose, skit_sided(SKIT_UPPER_ARM_L, side)).position;
    SkitQuat back =
        glms_quat_conjugate(skit_stoop_lean(pose, shoulder, point, arm_m, most_deg, weight));
    skit_pose_turn(pose, SKIT_NECK, glms_quat_nlerp(glms_quat_identity(), back, head_steadiness));
}

void skit_pose_stoop(SkitPuppet *puppet)
{
    float arm_m = skit_limb_length_m(puppet->pose.rig, SKIT_HAND_L) * easy_reach;
    for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++) {
        const SkitHandState *state = &puppet->state->hands[side];
        if (state->reach_weight == 0)
            continue;
        SkitVec3 point = skit_puppet_from_set(puppet, state->reach_point);
        skit_stoop_legs(puppet, side, point, arm_m, state->reach_weight);
        skit_stoop_back(&puppet->pose, side, point, arm_m, most_lean_deg, state->reach_weight);
    }
}

void skit_pose_reaches(SkitPuppet *puppet)
{
    SkitPose *pose = &puppet->pose;
    for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++) {
        const SkitHandState *state = &puppet->state->hands[side];
        if (state->reach_weight > 0) {
            SkitVec3 bend = skit_v3(side == SKIT_LEFT ? 0.6f : -0.6f, -0.7f, -0.4f);
            SkitLimbGoal goal = {.point = skit_puppet_from_set(puppet, state->reach_point),
                                 .bend = skit_rotate(puppet->axes, bend)};
            skit_limb_reach(pose, skit_sided(SKIT_HAND_L, side), &goal, state->reach_weight);
            pose->tip_deg[side] *= 1 - state->reach_weight;
        }
        if (state->hold_weight > 0)
            pose->hands[side] = SKIT_HAND_HOLD;
        else if (state->reach_weight > 0.3f)
            pose->hands[side] = SKIT_HAND_OPEN;
    }
}

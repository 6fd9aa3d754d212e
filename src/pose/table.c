/* A sitter's hands lie on the table that they come to, and do not sink into it. */
#include "pose/puppet.h"
#include "show/workplace.h"

/* A hand rises over this distance, as it nears the edge. */
static const float nearing_m = 0.14f, over_m = 0.04f;
/* A top that is further above the hand than this is a counter to sit beside, and not at. */
static const float highest_lift_m = 0.4f;

static void level_fingers(SkitPose *pose, SkitJoint hand, float weight)
{
    SkitVec3 fingers = skit_pose_fingers(pose, hand);
    SkitVec3 axis = glms_vec3_normalize(glms_vec3_cross(fingers, skit_v3(0, 1, 0)));
    if (fingers.y < 0 && weight > 0)
        skit_pose_turn(pose, (int32_t)hand,
                       skit_turn_about(axis, glm_deg(asinf(fminf(-fingers.y, 1))) * weight));
}

void skit_pose_hands_on_table(SkitPuppet *puppet)
{
    const SkitActorState *state = puppet->state;
    const SkitSample *sample = puppet->sample;
    SkitPose *pose = &puppet->pose;
    float seated = skit_puppet_in(puppet, SKIT_SIT) * (1 - state->float_weight) *
                   (1 - fmaxf(skit_puppet_wounded(puppet), skit_puppet_slack(puppet)));
    for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT && seated > 0; side++) {
        SkitJoint hand = skit_sided(SKIT_HAND_L, side);
        SkitVec3 palm = skit_puppet_to_set(puppet, skit_pose_palm(pose, hand));
        SkitTabletop top =
            skit_nearest_tabletop(&sample->timeline->library, &sample->scene->set, palm, nearing_m);
        if (top.clearance_m >= nearing_m)
            continue;
        float lift_m = top.height_m + 0.3f * pose->rig->body.hand_m - palm.y;
        float weight = seated * (1 - glm_smoothstep(over_m, nearing_m, top.clearance_m)) *
                       (1 - glm_smoothstep(highest_lift_m - 0.1f, highest_lift_m, lift_m));
        lift_m = fmaxf(lift_m, 0);
        palm.y += lift_m * weight;
        SkitLimbGoal goal = {.point = skit_puppet_from_set(puppet, palm),
                             .bend = skit_v3(side == SKIT_LEFT ? 0.6f : -0.6f, -1, -0.3f)};
        skit_limb_reach(pose, hand, &goal, glm_smoothstep(0, 0.04f, lift_m * weight));
        level_fingers(pose, hand, weight);
    }
}

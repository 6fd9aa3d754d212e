/* Acts for two. A row says where on the other person a hand or the face goes, and the body does
 * what it takes to get it there, so one row serves people of any two heights. */
#include "base/names.h"
#include "pose/puppet.h"

/* Any further, and two heads would meet before the hands did. */
static const float most_lean_deg = 20;
/* Big heads leave arms short, so an arm grows, as a cartoon's does: by the first share of its
 * length before the body leans at all, and by the second at most. */
static const float easy_stretch = 0.08f, most_stretch = 0.4f;
static const float most_kiss_lean_deg = 40;
/* Lips meet with the craniums this share of their two radii apart. */
static const float lips_apart = 0.97f;
/* Heads need not be level to meet; past this, the taller one bends their knees. */
static const float level_enough_m = 0.08f;

bool skit_puppet_partner(const SkitPuppet *puppet, const SkitTarget *target, SkitPartner *partner)
{
    for (size_t i = 0; target->actor && i < puppet->sample->actor_count; i++) {
        const SkitPuppet *other = &puppet->company[i];
        if (other->state == puppet->state || !skit_same(other->state->track->id, target->actor))
            continue;
        SkitVec3 origin = skit_puppet_to_set(other, glms_vec3_zero());
        float facing_deg = other->state->facing_deg - puppet->state->facing_deg;
        *partner = (SkitPartner){
            &other->pose, {skit_puppet_from_set(puppet, origin), skit_turn_to(facing_deg, 0)}};
        return true;
    }
    return false;
}

static SkitVec3 cranium_of(const SkitPose *pose)
{
    return skit_place_point(skit_pose_place(pose, SKIT_HEAD), pose->rig->parts[SKIT_HEAD].centre_m);
}

static void close_in(SkitPuppet *puppet, const SkitPartner *partner, bool last)
{
    SkitPose *pose = &puppet->pose;
    SkitVec3 theirs = skit_place_point(partner->place, cranium_of(partner->pose));
    float weight = pose->face.close_in;
    if (!last) {
        float taller_m = cranium_of(pose).y - theirs.y;
        float afoot = weight * skit_puppet_at_ease(puppet);
        skit_stoop_down(pose, fmaxf(taller_m - level_enough_m, 0), afoot);
        skit_stoop_tiptoe(pose, glm_smoothstep(0, 2 * level_enough_m, -taller_m) * afoot);
    }
    /* Each goes half way first, and the rest is made up only as they are about to meet. */
    float apart_m = lips_apart * (pose->rig->body.head_m + partner->pose->rig->body.head_m);
    skit_stoop_lean(pose, cranium_of(pose), theirs, apart_m, most_kiss_lean_deg,
                    last ? powf(weight, 4) : weight * 0.4f);
}

void skit_pose_touches(SkitPuppet *puppet, const SkitPosedFrame *frame, bool last)
{
    bool touches_anything = false;
    for (size_t i = puppet->state->gesture_count; i-- > 0;) {
        const SkitGestureSpan *span = puppet->state->gestures[i].span;
        const SkitClipRow *row = skit_poser_clip(puppet->poser, span->gesture)->row;
        SkitPartner partner;
        bool paired = skit_puppet_partner(puppet, &span->target, &partner);
        if (paired && puppet->pose.face.close_in > 0) {
            close_in(puppet, &partner, last);
            return;
        }
        touches_anything |= paired || skit_works_at_something(row);
    }
    if (!touches_anything)
        return;

    /* The arms are tried out on a stand-in, to see where the hands are wanted. */
    SkitPuppet stand_in = *puppet;
    stand_in.pose.locals = stand_in.locals;
    skit_pose_gesture_arms(&stand_in, frame);
    const SkitTouch *touches = stand_in.pose.touches;
    float arm_m = skit_limb_length_m(puppet->pose.rig, SKIT_HAND_L) * (1 + easy_stretch);
    /* Two hands, and the two passes, share one lean. */
    float hands = fmaxf(touches[SKIT_LEFT].weight + touches[SKIT_RIGHT].weight, 1);
    for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++) {
        float weight = fminf(touches[side].weight, 1);
        if (weight <= 0)
            continue;
        if (!last)
            skit_stoop_legs(puppet, side, touches[side].point, arm_m, weight / hands);
        skit_stoop_back(&puppet->pose, side, touches[side].point, arm_m, most_lean_deg / hands / 2,
                        weight);
    }
}

void skit_pose_stretch(SkitPuppet *puppet)
{
    SkitPose *pose = &puppet->pose;
    for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++) {
        const SkitTouch *touch = &pose->touches[side];
        if (touch->weight <= 0)
            continue;
        SkitJoint hand = skit_sided(SKIT_HAND_L, side);
        SkitVec3 gap = glms_vec3_sub(touch->point, skit_pose_palm(pose, hand));
        float most_m = skit_limb_length_m(pose->rig, hand) * most_stretch;
        float share =
            powf(fminf(touch->weight, 1), 4) * most_m / fmaxf(glms_vec3_norm(gap), most_m);
        /* Half goes into each bone. */
        skit_pose_move(pose, (int32_t)hand - 1, glms_vec3_scale(gap, share / 2));
        skit_pose_move(pose, (int32_t)hand, glms_vec3_scale(gap, share / 2));
    }
}

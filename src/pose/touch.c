/* Acts for two. A row says where on the other person a hand or the face goes, and the body does
 * what it takes to get it there, so one row serves people of any two heights. */
#include "base/names.h"
#include "pose/puppet.h"

/* Any further, and two heads would meet before the hands did. */
static const float most_lean_deg = 24;
static const float most_kiss_lean_deg = 40;
/* Lips meet with the craniums this share of their two radii apart. */
static const float lips_apart = 0.93f;
/* Heads need not be level to meet; past this, the taller one bends their knees. */
static const float level_enough_m = 0.14f;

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
    SkitPartner partner;
    size_t i = puppet->state->gesture_count;
    while (i > 0 &&
           !skit_puppet_partner(puppet, &puppet->state->gestures[i - 1].span->target, &partner))
        i--;
    if (i == 0)
        return;
    if (puppet->pose.face.close_in > 0) {
        close_in(puppet, &partner, last);
        return;
    }

    /* The arms are tried out on a stand-in, to see where the hands are wanted. */
    SkitPuppet stand_in = *puppet;
    stand_in.pose.locals = stand_in.locals;
    skit_pose_gesture_arms(&stand_in, frame);
    for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++) {
        const SkitTouch *touch = &stand_in.pose.touches[side];
        float hands = 1 + glm_clamp_zo(stand_in.pose.touches[!side].weight);
        if (touch->weight > 0)
            skit_stoop_for(puppet, side, touch->point, most_lean_deg / hands / 2,
                           fminf(touch->weight, 1));
    }
}

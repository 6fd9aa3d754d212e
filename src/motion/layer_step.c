/* Steps are counted by the ground covered. Foothold n is n steps along the way, the odd ones the
 * left foot's, and a foot stands on its foothold while the body passes over: so it cannot slide. */
#include "base/ease.h"
#include "motion/ik.h"
#include "motion/layer.h"

/* The toes come up at a heel strike by this share of what the heel does at a push off. */
static const float strike_share = 0.6f;
/* The longest that a leg is let get, since a knee snaps as it locks. */
static const float straightest = 0.995f;

/* A foot that the body has turned further than this from pivots on its toe. */
static const float most_twist_deg = 95;

/* A walk, measured in steps. */
typedef struct {
    float step_m;
    float now;
    float first, last; /* Where the feet are together; infinite on the spot. */
} Pacing;

typedef struct {
    float foothold; /* Between two, in a swing. */
    float air;      /* 0 on the floor, and 1 at the top of a swing. */
    float roll;     /* 1 with the heel fully up; negative with the toes up. */
} Tread;

static Pacing pacing_of(float stride, const SkitRig *rig, const SkitRoute *route)
{
    float steps = fmaxf(ceilf(route->total_m / (stride * rig->body.hip_height_m / 2) - 0.25f), 1);
    float step_m = fmaxf(route->total_m, 1e-4f) / steps;
    return (Pacing){step_m, glm_clamp(route->distance_m / step_m, 0, steps), 0, steps};
}

float skit_gait_time_sec(const SkitClip *gait, const SkitRig *rig, const SkitRoute *route)
{
    if (gait->stride == 0)
        return route->distance_m / gait->row->speed_mps;
    return pacing_of(gait->stride, rig, route).now / 2 * gait->duration_sec;
}

static Tread tread_of(const SkitStepLayer *step, const Pacing *pacing, SkitSide side)
{
    float odd = side == SKIT_LEFT ? 1 : 0;
    float behind = 2 * floorf((pacing->now - odd) / 2) + odd, ahead = behind + 2;
    /* The first and last swings are half ones, from and to the other foot's side. */
    float leaves = fmaxf(behind + step->stance, pacing->first);
    float lands = fminf(ahead - step->stance, pacing->last);
    float from = fmaxf(behind, pacing->first), to = fminf(ahead, pacing->last);
    float push = behind < pacing->first ? 0 : 1, strike = ahead > pacing->last ? 0 : strike_share;
    if (pacing->now <= leaves) {
        float past = (pacing->now - behind) / step->stance;
        return (Tread){from, 0, push * skit_ease(SKIT_EASE_IN, 2 * past - 1)};
    }
    if (pacing->now >= lands) {
        float short_of = (ahead - pacing->now) / step->stance;
        return (Tread){to, 0, -strike * skit_ease(SKIT_EASE_IN, 2 * short_of - 1)};
    }
    float swung = (pacing->now - leaves) / (lands - leaves);
    float eased = skit_ease(SKIT_EASE_IN_OUT, swung);
    return (Tread){glm_lerp(from, to, eased), sinf(swung * GLM_PIf) * (to - from) / 2,
                   glm_lerp(push, -strike, eased * eased)};
}

/* How far the hips must come down for the leg to get to this ankle. */
static float shortfall_m(const SkitPose *pose, SkitJoint foot, SkitVec3 ankle, SkitVec3 was)
{
    SkitVec3 socket = skit_pose_place(pose, skit_limb_root(foot)).position;
    float leg_m =
        fmaxf(skit_limb_length_m(pose->rig, foot) * straightest, glms_vec3_distance(socket, was));
    float out_m = fminf(skit_floor_distance(socket, ankle), leg_m * 0.8f);
    return socket.y - ankle.y - sqrtf(leg_m * leg_m - out_m * out_m);
}

/* A step layer at one moment. */
typedef struct {
    const SkitStepLayer *step;
    const SkitPlay *play;
    Pacing pacing;
    float weight;
    float size; /* Of its lifts and rolls, which are less for short steps. */
} Stepping;

static Tread tread_now(const Stepping *s, SkitSide side)
{
    return tread_of(s->step, &s->pacing, s->play->mirrored ? !side : side);
}

/* From where a hand or a foot would be with the body at rest, to where it is in its step. */
static SkitPlace carried_along(const Stepping *s, const SkitRig *rig, Tread tread, SkitPlace place,
                               SkitVec3 pivot_m)
{
    const SkitRoute *route = s->play->route;
    float step_m = s->pacing.step_m;
    SkitFoothold hold =
        route ? route->foothold_at(route->way, tread.foothold * step_m)
              : (SkitFoothold){skit_v3(0, 0, (tread.foothold - s->pacing.now) * step_m)};
    SkitVec3 pivot = skit_turn_y(skit_place_point(place, pivot_m), hold.turn_deg * s->weight);
    place = skit_place_turned(place, glm_clamp(hold.turn_deg, -most_twist_deg, most_twist_deg) *
                                         s->weight);
    place.position = glms_vec3_sub(pivot, skit_rotate(place.axes, pivot_m));
    place.position = skit_along(place.position, hold.point, s->weight);
    place.position.y += tread.air * s->step->lift * rig->body.hip_height_m * s->size;
    return place;
}

static void step_feet(const Stepping *s, SkitPose *pose)
{
    const SkitRig *rig = pose->rig;
    SkitFooting footing = skit_footing_of(pose);
    float drop_m = 0;
    for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++) {
        SkitJoint joint = skit_sided(SKIT_FOOT_L, side);
        Tread tread = tread_now(s, side);
        SkitPlace *foot = &footing.feet[side];
        SkitVec3 was = foot->position;
        *foot =
            skit_foot_rolled(&rig->parts[joint], *foot, tread.roll * s->step->roll_deg * s->size);
        const SkitFlesh *shoe = &rig->parts[joint];
        SkitVec3 toe_m = skit_v3(0, -shoe->radii_m.y, shoe->radii_m.z);
        *foot = carried_along(s, rig, tread, *foot, glms_vec3_add(shoe->centre_m, toe_m));
        drop_m = fmaxf(drop_m, shortfall_m(pose, joint, foot->position, was) * (1 - tread.air));
    }
    skit_pose_move(pose, rig->stock[SKIT_HIPS], skit_v3(0, -drop_m, 0));
    skit_footing_restore(pose, &footing);
}

/* Long legs hold the shoulders further off the floor than the arms can reach, so the back dips. */
static void dip_to_floor(SkitPose *pose, float swing_m)
{
    const SkitRig *rig = pose->rig;
    if (rig->stock[SKIT_SPINE] == SKIT_NO_JOINT)
        return;
    const float soft = 0.93f;
    float arm_m =
        soft * (rig->parts[SKIT_UPPER_ARM_L].length_m + rig->parts[SKIT_FOREARM_L].length_m);
    float highest_m = sqrtf(fmaxf(arm_m * arm_m - swing_m * swing_m, 0));
    SkitVec3 shoulder = skit_pose_place(pose, SKIT_UPPER_ARM_L).position;
    float back_m = shoulder.z - skit_pose_place(pose, SKIT_SPINE).position.z;
    if (shoulder.y <= highest_m || back_m <= 0)
        return;
    float dip_deg = glm_deg(asinf(fminf((shoulder.y - highest_m) / back_m, 1)));
    skit_pose_turn(pose, rig->stock[SKIT_SPINE], skit_turn_to(0, dip_deg));
    skit_pose_turn(pose, rig->stock[SKIT_HEAD], skit_turn_to(0, -dip_deg));
}

/* Each palm lies flat, a little ahead of where its shoulder is as the layer begins. */
static void palms_on_floor(const SkitPose *pose, SkitPlace palms[2])
{
    const SkitRig *rig = pose->rig;
    for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++) {
        SkitJoint hand = skit_sided(SKIT_HAND_L, side);
        SkitVec3 under = skit_pose_place(pose, skit_limb_root(hand)).position;
        under.y = rig->parts[hand].radii_m.x;
        under.z += rig->body.hand_m / 2;
        SkitVec3 back_of_hand = skit_v3(0, side == SKIT_LEFT ? 1 : -1, 0);
        palms[side] = (SkitPlace){under, skit_turn_onto(back_of_hand, skit_v3(0, 0, -1))};
    }
}

static void step_hands(const Stepping *s, SkitPose *pose, const SkitPlace palms[2])
{
    float full_step_m = s->step->stride * pose->rig->body.hip_height_m / 2;
    dip_to_floor(pose, full_step_m * s->step->stance);
    for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++) {
        SkitPlace palm =
            carried_along(s, pose->rig, tread_now(s, !side), palms[side], glms_vec3_zero());
        SkitVec3 bend = skit_v3(side == SKIT_LEFT ? 0.4f : -0.4f, 0, -1);
        skit_limb_reach(pose, skit_sided(SKIT_HAND_L, side),
                        &(SkitLimbGoal){palm.position, bend, true, palm.axes}, s->weight);
    }
}

void skit_step_play(const SkitStepLayer *step, const SkitPlay *play, float along, SkitPose *pose)
{
    const SkitRig *rig = pose->rig;
    const SkitRoute *route = play->route;
    /* On a route the feet start and end together, so fading them would only make them slide. */
    float weight =
        (route ? 1 : play->weight) * (play->mask ? play->mask[rig->stock[SKIT_HIPS]] : 1);
    if (weight == 0 || skit_limb_length_m(rig, SKIT_FOOT_L) == 0 ||
        skit_limb_length_m(rig, SKIT_FOOT_R) == 0)
        return;
    float full_step_m = step->stride * rig->body.hip_height_m / 2;
    Pacing pacing = route ? pacing_of(step->stride, rig, route)
                          : (Pacing){full_step_m, 2 * along, -INFINITY, INFINITY};
    Stepping s = {step, play, pacing, weight, weight * fminf(pacing.step_m / full_step_m, 1)};

    bool hands = step->hands && skit_limb_length_m(rig, SKIT_HAND_L) > 0 &&
                 skit_limb_length_m(rig, SKIT_HAND_R) > 0;
    SkitPlace palms[2];
    if (hands)
        palms_on_floor(pose, palms);
    step_feet(&s, pose);
    if (hands)
        step_hands(&s, pose, palms);
}

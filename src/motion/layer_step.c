/* Steps are counted by the ground covered. Foothold n is n steps along the way, the odd ones the
 * left foot's, and a foot stands on its foothold while the body passes over: so it cannot slide. */
#include "base/ease.h"
#include "motion/ik.h"
#include "motion/layer.h"

/* The toes come up at a heel strike by this share of what the heel does at a push off. */
static const float strike_share = 0.6f;
/* The longest that a leg is let get, since a knee snaps as it locks. */
static const float straightest = 0.995f;

/* A foot that the body has turned further than this from pivots with it. */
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

void skit_step_play(const SkitStepLayer *step, const SkitPlay *play, float along, SkitPose *pose)
{
    const SkitRig *rig = pose->rig;
    const SkitRoute *route = play->route;
    int32_t hips = rig->stock[SKIT_HIPS];
    /* On a route the feet start and end together, so fading them would only make them slide. */
    float weight = (route ? 1 : play->weight) * (play->mask ? play->mask[hips] : 1);
    if (weight == 0 || skit_limb_length_m(rig, SKIT_FOOT_L) == 0 ||
        skit_limb_length_m(rig, SKIT_FOOT_R) == 0)
        return;
    float full_step_m = step->stride * rig->body.hip_height_m / 2;
    Pacing pacing = route ? pacing_of(step->stride, rig, route)
                          : (Pacing){full_step_m, 2 * along, -INFINITY, INFINITY};
    float size = weight * fminf(pacing.step_m / full_step_m, 1);

    SkitFooting footing = skit_footing_of(pose);
    float drop_m = 0;
    for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++) {
        SkitJoint joint = skit_sided(SKIT_FOOT_L, side);
        Tread tread = tread_of(step, &pacing, play->mirrored ? !side : side);
        SkitFoothold hold =
            route ? route->foothold_at(route->way, tread.foothold * pacing.step_m)
                  : (SkitFoothold){skit_v3(0, 0, (tread.foothold - pacing.now) * pacing.step_m)};
        SkitPlace *foot = &footing.feet[side];
        SkitVec3 was = foot->position;
        *foot = skit_foot_rolled(&rig->parts[joint], *foot, tread.roll * step->roll_deg * size);
        *foot = skit_place_turned(*foot, glm_clamp(hold.turn_deg, -most_twist_deg, most_twist_deg) *
                                             weight);
        foot->position = skit_along(foot->position, hold.point, weight);
        foot->position.y += tread.air * step->lift * rig->body.hip_height_m * size;
        drop_m = fmaxf(drop_m, shortfall_m(pose, joint, foot->position, was) * (1 - tread.air));
    }
    skit_pose_move(pose, hips, skit_v3(0, -drop_m, 0));
    skit_footing_restore(pose, &footing);
}

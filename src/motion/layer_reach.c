/* A reach is written in the body's own measures, so that one row puts a hand on a child's chin and
 * on a giant's. */
#include "motion/ik.h"
#include "motion/layer.h"

/* How far a limb that is aimed at a target swings out from ahead, across the body, up and down. */
static const float aim_out_deg = 105, aim_across_deg = 40, aim_pitch_deg = 70;

typedef struct {
    const SkitPose *pose;
    SkitJoint end;
    float out; /* 1 for a left limb, and -1 for a right. */
    SkitQuat trunk;
} Limb;

static SkitQuat aim_axes(const Limb *limb, const SkitPlay *play, SkitVec3 socket)
{
    float yaw_deg = 0, pitch_deg = 0;
    if (skit_given(play->target.x)) {
        SkitVec3 way = skit_unrotate(play->axes, glms_vec3_sub(play->target, socket));
        /* What is behind is reached round the outside. */
        const float middle_deg = (aim_out_deg - aim_across_deg) / 2;
        yaw_deg = middle_deg + skit_wrap_deg(skit_yaw_deg(way) * limb->out - middle_deg);
        yaw_deg = glm_clamp(yaw_deg, -aim_across_deg, aim_out_deg);
        pitch_deg = glm_clamp(skit_pitch_deg(way), -aim_pitch_deg, aim_pitch_deg);
    }
    return glms_quat_mul(play->axes, skit_turn_to(yaw_deg * limb->out, pitch_deg));
}

static SkitPlace place_on_joint(const SkitPose *pose, SkitJoint from, SkitVec3 at)
{
    const SkitRig *rig = pose->rig;
    if (rig->stock[from] == SKIT_NO_JOINT)
        from = SKIT_HIPS;
    SkitPlace place = skit_pose_place(pose, from);
    const SkitFlesh *part = &rig->parts[from];
    SkitVec3 centre_m = skit_is_foot(from) ? glms_vec3_zero() : part->centre_m;
    SkitVec3 radii_m = part->radii_m;
    /* Along a limb, -1 is its next joint. A head's jaw is longer than its crown. */
    if (part->length_m > 0)
        radii_m.y = part->length_m;
    else if (from == SKIT_HEAD && at.y > 0)
        radii_m.y = radii_m.x;
    place.position = skit_place_point(place, glms_vec3_add(centre_m, glms_vec3_mul(at, radii_m)));
    return place;
}

static SkitPartner partner_of(const Limb *limb, const SkitPlay *play)
{
    const float gap_m = 0.65f;
    float double_m = gap_m + 2 * limb->pose->rig->body.waist_m;
    return play->partner
               ? *play->partner
               : (SkitPartner){limb->pose, {skit_v3(0, 0, double_m), skit_turn_to(180, 0)}};
}

/* Its +Z is toward the partner. Between two people, it is nearer the one with the shorter arm. */
static SkitPlace place_on_partner(const Limb *limb, const SkitPartner *partner, SkitReachOwner of,
                                  SkitJoint from, SkitVec3 at)
{
    SkitVec3 point =
        skit_place_point(partner->place, place_on_joint(partner->pose, from, at).position);
    if (of == SKIT_OF_BOTH) {
        float own_m = skit_limb_length_m(limb->pose->rig, limb->end);
        float share = own_m / (own_m + skit_limb_length_m(partner->pose->rig, limb->end));
        point = glms_vec3_lerp(place_on_joint(limb->pose, from, at).position, point, share);
    }
    return (SkitPlace){point, skit_turn_to(skit_yaw_deg(partner->place.position), 0)};
}

SkitWork skit_work_in_hand(const SkitPose *pose)
{
    const float ahead = 0.42f, half_width = 0.36f; /* In lengths of the arm. */
    float arm_m = skit_limb_length_m(pose->rig, SKIT_HAND_L);
    SkitPlace belly = place_on_joint(pose, SKIT_SPINE, skit_v3(0, 0.1f, 1));
    belly.position = skit_place_point(belly, skit_v3(0, 0, ahead * arm_m));
    return (SkitWork){belly, half_width * arm_m};
}

static SkitWork work_of(const SkitPose *pose, const SkitPlay *play)
{
    return play->work ? *play->work : skit_work_in_hand(pose);
}

static SkitVec3 or_else(SkitVec3 v, bool mirrored, SkitVec3 otherwise)
{
    return glms_vec3_norm2(v) > 1e-8f ? glms_vec3_normalize(skit_mirror_if(mirrored, v))
                                      : otherwise;
}

/* Fingers point along a hand's -Y, with the palm toward the body; toes along a foot's +Z. */
static SkitQuat end_axes(const SkitReachLayer *reach, const Limb *limb, bool mirrored)
{
    if (skit_is_hand(limb->end)) {
        SkitVec3 aim = or_else(reach->aim, mirrored, skit_v3(0, -1, 0));
        SkitVec3 palm = or_else(reach->palm, mirrored, skit_v3(-limb->out, 0, 0));
        return skit_turn_onto(glms_vec3_scale(palm, -limb->out), glms_vec3_negate(aim));
    }
    SkitVec3 aim = or_else(reach->aim, mirrored, skit_v3(0, 0, 1));
    SkitVec3 sole = or_else(reach->palm, mirrored, skit_v3(0, -1, 0));
    SkitVec3 up = skit_square_to(aim, glms_vec3_negate(sole));
    return skit_turn_onto(glms_vec3_cross(up, aim), up);
}

/* How high the palm or the ankle is when the hand or foot, turned as the layer has it, rests on
 * something. */
static float resting_height_m(const SkitReachLayer *reach, const Limb *limb, bool mirrored)
{
    const SkitRig *rig = limb->pose->rig;
    SkitPlace place = {glms_vec3_zero(), end_axes(reach, limb, mirrored)};
    float palm_m =
        skit_is_hand(limb->end) ? skit_place_point(place, rig->parts[limb->end].centre_m).y : 0;
    return palm_m - skit_underside_m(rig, limb->end, place);
}

static SkitPlace anchor_of(const SkitClipLayer *layer, const Limb *limb, const SkitPlay *play,
                           bool mirrored)
{
    const SkitRig *rig = limb->pose->rig;
    if (layer->anchor == SKIT_FROM_JOINT) {
        const SkitReachLayer *reach = &layer->row->reach;
        SkitJoint from = mirrored ? skit_mirrored(layer->from) : layer->from;
        SkitVec3 at = skit_mirror_if(mirrored, reach->at);
        SkitPartner partner = partner_of(limb, play);
        return reach->of == SKIT_OF_SELF ? place_on_joint(limb->pose, from, at)
                                         : place_on_partner(limb, &partner, reach->of, from, at);
    }
    if (layer->anchor == SKIT_FROM_WORK)
        return work_of(limb->pose, play).place;
    int32_t root = rig->stock[skit_limb_root(limb->end)];
    if (layer->anchor == SKIT_FROM_FLOOR || layer->anchor == SKIT_FROM_SEAT) {
        SkitVec3 under = skit_rig_rest(rig, root).translation;
        under.y = layer->anchor == SKIT_FROM_SEAT ? play->seat_m : 0;
        under.y += resting_height_m(&layer->row->reach, limb, mirrored);
        return (SkitPlace){under, glms_quat_identity()};
    }
    SkitVec3 socket = skit_pose_model(limb->pose, root).translation;
    if (layer->anchor == SKIT_FROM_TARGET)
        return (SkitPlace){socket, aim_axes(limb, play, socket)};
    float open_deg = skit_is_hand(limb->end) ? play->open_deg : 0;
    return (SkitPlace){socket, glms_quat_mul(limb->trunk, skit_turn_to(open_deg, 0))};
}

void skit_reach_play(const SkitClipLayer *layer, const SkitPlay *play, bool mirrored,
                     SkitVec3 offset, float weight, SkitPose *pose)
{
    const SkitReachLayer *reach = &layer->row->reach;
    const SkitRig *rig = pose->rig;
    SkitJoint end = mirrored ? skit_mirrored(layer->stock) : layer->stock;
    SkitSide side = skit_side_of(end);
    float length_m = skit_limb_length_m(rig, end);
    if (length_m == 0)
        return;

    bool hand = skit_is_hand(end);
    SkitJoint trunk = hand && rig->stock[SKIT_CHEST] != SKIT_NO_JOINT ? SKIT_CHEST : SKIT_HIPS;
    Limb limb = {
        pose, end, side == SKIT_LEFT ? 1 : -1,
        glms_quat_mul(skit_pose_rotation(pose, rig->stock[trunk]), rig->parts[trunk].axes)};
    SkitPlace anchor = anchor_of(layer, &limb, play, mirrored);
    /* Two hands that meet have to agree on how long an arm is. */
    if (reach->of == SKIT_OF_BOTH)
        length_m = fminf(length_m, skit_limb_length_m(partner_of(&limb, play).pose->rig, end));
    if (layer->anchor == SKIT_FROM_WORK)
        length_m = work_of(pose, play).half_width_m;
    SkitVec3 usual_bend =
        hand ? skit_v3(0.6f * limb.out, -0.6f, -0.5f) : skit_v3(0.15f * limb.out, 0.2f, 1);
    SkitLimbGoal goal = {
        .point =
            skit_place_point(anchor, glms_vec3_scale(skit_mirror_if(mirrored, offset), length_m)),
        .bend = skit_rotate(layer->anchor == SKIT_FROM_JOINT ? limb.trunk : anchor.axes,
                            or_else(reach->bend, mirrored, usual_bend)),
        .turned = !hand || glms_vec3_norm2(reach->aim) > 0,
    };
    if (goal.turned)
        goal.axes = glms_quat_mul(anchor.axes, end_axes(reach, &limb, mirrored));
    skit_limb_reach(pose, end, &goal, weight);

    if (hand)
        pose->tip_deg[side] = glm_lerp(pose->tip_deg[side], reach->tip_deg, weight);
    bool touches = reach->of != SKIT_OF_SELF || (layer->anchor == SKIT_FROM_WORK && play->work);
    if (hand && touches && weight > pose->touches[side].weight)
        pose->touches[side] = (SkitTouch){goal.point, weight};
    float *shares = pose->grips[side].shares;
    for (unsigned i = 0; hand && reach->shape && i < SKIT_HAND_SHAPE_COUNT; i++)
        shares[i] = glm_lerpc(shares[i], i == reach->shape - 1 ? 1 : 0, weight);
    if (hand && reach->shape && weight >= 0.5f)
        pose->hands[side] = reach->shape - 1;
}

#include "motion/ik.h"

/* Less than this is rounding, and is left alone. */
static const float touching_m = 1e-5f;

static float tip_m(const SkitRig *rig, SkitJoint end)
{
    return skit_is_hand(end) ? -rig->parts[end].centre_m.y : 0;
}

float skit_limb_length_m(const SkitRig *rig, SkitJoint end)
{
    float upper_m = rig->parts[end - 2].length_m, lower_m = rig->parts[end - 1].length_m;
    return upper_m > 0 && lower_m > 0 ? upper_m + lower_m + tip_m(rig, end) : 0;
}

/* The triangle of a limb: its bones' axes, given the line from its root to its end. */
static void solve_triangle(SkitVec3 line, SkitVec3 bend, float upper_m, float lower_m, bool arm,
                           SkitQuat axes[2])
{
    float wanted_m = glms_vec3_norm(line);
    SkitVec3 along = wanted_m > touching_m ? glms_vec3_divs(line, wanted_m) : skit_v3(0, -1, 0);
    float folded_m = fabsf(upper_m - lower_m) + 0.02f * fminf(upper_m, lower_m);
    float span_m = glm_clamp(wanted_m, folded_m, upper_m + lower_m);
    float ahead_m = (span_m * span_m + upper_m * upper_m - lower_m * lower_m) / (2 * span_m);
    float aside_m = sqrtf(fmaxf(upper_m * upper_m - ahead_m * ahead_m, 0));

    bend = skit_square_to(along, bend);
    SkitVec3 middle = skit_along(glms_vec3_scale(along, ahead_m), bend, aside_m);
    SkitVec3 hinge = arm ? glms_vec3_cross(along, bend) : glms_vec3_cross(bend, along);
    axes[0] = skit_turn_onto(hinge, glms_vec3_divs(middle, -upper_m));
    axes[1] = skit_turn_onto(hinge, glms_vec3_normalize(skit_along(middle, along, -span_m)));
}

void skit_limb_reach(SkitPose *pose, SkitJoint end, const SkitLimbGoal *goal, float weight)
{
    const SkitRig *rig = pose->rig;
    if (weight == 0 || skit_limb_length_m(rig, end) == 0)
        return;
    SkitJoint root = skit_limb_root(end);
    SkitPlace socket = skit_pose_place(pose, root);
    SkitVec3 line = glms_vec3_sub(goal->point, socket.position);
    float lower_m = rig->parts[root + 1].length_m;
    if (goal->turned)
        line = glms_vec3_add(line, skit_rotate(goal->axes, skit_v3(0, tip_m(rig, end), 0)));
    else
        lower_m += tip_m(rig, end);

    SkitVec3 bend = goal->bend;
    if (glms_vec3_norm2(bend) == 0) {
        SkitVec3 hinge = skit_rotate(socket.axes, skit_v3(skit_is_hand(end) ? 1 : -1, 0, 0));
        bend = glms_vec3_cross(hinge, line);
    }
    SkitQuat axes[3], was[3];
    solve_triangle(line, bend, rig->parts[root].length_m, lower_m, skit_is_hand(end), axes);
    axes[2] = goal->turned ? goal->axes : axes[1];

    for (SkitJoint i = 0; i < 3; i++) {
        was[i] = pose->locals[rig->stock[root + i]].rotation;
        skit_pose_set_axes(pose, root + i, axes[i]);
    }
    for (SkitJoint i = 0; i < 3 && weight != 1; i++) {
        SkitQuat *local = &pose->locals[rig->stock[root + i]].rotation;
        *local = glms_quat_nlerp(was[i], *local, weight);
    }
}

SkitFooting skit_footing_of(const SkitPose *pose)
{
    return (SkitFooting){{skit_pose_place(pose, SKIT_FOOT_L), skit_pose_place(pose, SKIT_FOOT_R)}};
}

static void put_foot(SkitPose *pose, SkitJoint foot, SkitPlace place)
{
    SkitLimbGoal goal = {.point = place.position, .turned = true, .axes = place.axes};
    skit_limb_reach(pose, foot, &goal, 1);
}

void skit_footing_restore(SkitPose *pose, const SkitFooting *footing)
{
    put_foot(pose, SKIT_FOOT_L, footing->feet[SKIT_LEFT]);
    put_foot(pose, SKIT_FOOT_R, footing->feet[SKIT_RIGHT]);
}

SkitPlace skit_foot_rolled(const SkitFlesh *shoe, SkitPlace foot, float roll_deg)
{
    float end_m = roll_deg > 0 ? shoe->radii_m.z : -shoe->radii_m.z;
    SkitVec3 pivot_m = glms_vec3_add(shoe->centre_m, skit_v3(0, -shoe->radii_m.y, end_m));
    SkitQuat axes = glms_quat_mul(foot.axes, skit_turn_about(skit_v3(1, 0, 0), roll_deg));
    return (SkitPlace){glms_vec3_sub(skit_place_point(foot, pivot_m), skit_rotate(axes, pivot_m)),
                       axes};
}

SkitVec3 skit_flesh_tip_m(const SkitRig *rig, SkitJoint joint, SkitVec3 toward)
{
    const SkitFlesh *part = &rig->parts[joint];
    if (part->hull_m.count) {
        SkitVec3 furthest = part->hull_m.items[0];
        SKIT_EACH (const SkitVec3, point, part->hull_m)
            if (glms_vec3_dot(*point, toward) > glms_vec3_dot(furthest, toward))
                furthest = *point;
        return furthest;
    }
    SkitVec3 unit = skit_is_foot(joint) ? glms_vec3_sign(toward)
                                        : glms_vec3_normalize(glms_vec3_mul(toward, part->radii_m));
    return glms_vec3_add(part->centre_m, glms_vec3_mul(unit, part->radii_m));
}

static SkitVec3 furthest_point(const SkitRig *rig, SkitJoint joint, SkitPlace place, SkitVec3 way)
{
    return skit_place_point(place, skit_flesh_tip_m(rig, joint, skit_unrotate(place.axes, way)));
}

float skit_rear_m(const SkitPose *pose, SkitJoint joint)
{
    return -furthest_point(pose->rig, joint, skit_pose_place(pose, joint), skit_v3(0, 0, -1)).z;
}

float skit_body_rear_m(const SkitPose *pose)
{
    float rear_m = -INFINITY;
    for (SkitJoint joint = SKIT_HIPS; joint <= SKIT_HEAD; joint++)
        if (pose->rig->stock[joint] != SKIT_NO_JOINT)
            rear_m = fmaxf(rear_m, skit_rear_m(pose, joint));
    return rear_m;
}

float skit_underside_m(const SkitRig *rig, SkitJoint joint, SkitPlace place)
{
    return furthest_point(rig, joint, place, skit_v3(0, -1, 0)).y;
}

float skit_body_underside_m(const SkitPose *pose)
{
    static const SkitJoint body[] = {SKIT_HIPS, SKIT_SPINE,  SKIT_CHEST,
                                     SKIT_HEAD, SKIT_SHIN_L, SKIT_SHIN_R};
    float lowest_m = INFINITY;
    for (size_t i = 0; i < SKIT_COUNT(body); i++)
        if (pose->rig->stock[body[i]] != SKIT_NO_JOINT)
            lowest_m = fminf(lowest_m,
                             skit_underside_m(pose->rig, body[i], skit_pose_place(pose, body[i])));
    return lowest_m;
}

void skit_lift_feet(SkitPose *pose, float floor_m)
{
    for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++) {
        SkitJoint foot = skit_sided(SKIT_FOOT_L, side);
        SkitPlace place = skit_pose_place(pose, foot);
        float sunk_m = floor_m - skit_underside_m(pose->rig, foot, place);
        place.position.y += sunk_m;
        if (sunk_m > touching_m)
            put_foot(pose, foot, place);
    }
}

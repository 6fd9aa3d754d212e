#include <string.h>

#include "motion/bench.h"
#include "motion/ik.h"
#include "motion/joint_map.h"

/* A hand or foot that is no higher than this is on the floor. */
static const float touching_m = 0.005f;

/* A fast move gathers speed: none of its steps is this many times the size of both its neighbours.
 */
static const float steepest_rise = 2;

/* A step is judged once this many more have been seen. */
enum { pop_lag = 2 };

static const SkitJoint limb_ends[] = {SKIT_HAND_L, SKIT_HAND_R, SKIT_FOOT_L, SKIT_FOOT_R};

/* The sizes of a joint's last four steps, the newest last. */
typedef struct {
    float sizes[4];
    float across; /* From before the second of those to after the third. */
} Steps;

typedef struct {
    bool down;
    SkitPlace place;
    SkitVec3 slid_m;
} Contact;

typedef struct {
    const SkitClips *clips;
    const SkitClip *clip;
    SkitMeasures found;
    int32_t step;
    SkitPose pose;
    SkitTransform *first, *now, *before[pop_lag]; /* In the figure's space. */
    SkitTransform *locals_before[pop_lag];
    float *travel_m;
    Steps *moves_m, *turns_deg;
    Contact contacts[SKIT_COUNT(limb_ends)];
    float first_pitch_deg;
} Bench;

static void note(SkitPeak *peak, float value, int32_t joint, int32_t step)
{
    if (value > peak->value)
        *peak = (SkitPeak){value, joint, step};
}

static float turned_deg(SkitQuat from, SkitQuat to)
{
    SkitQuat turn = glms_quat_mul(to, glms_quat_conjugate(from));
    return glm_deg(2 * atan2f(glms_quat_imaglen(turn), fabsf(turn.w)));
}

static void note_change(SkitPeaks *peaks, const SkitTransform *from, const SkitTransform *to,
                        int32_t joint, int32_t step)
{
    note(&peaks->m, glms_vec3_distance(from[joint].translation, to[joint].translation), joint,
         step);
    note(&peaks->deg, turned_deg(from[joint].rotation, to[joint].rotation), joint, step);
}

/* Adds a step, and returns how much of the second in the window is a pop: a jump on its own, or out
 * and straight back. `across` is the size of the last two steps taken as one. */
static float pop_in(Steps *steps, float size, float across)
{
    float *s = steps->sizes;
    memmove(s, s + 1, sizeof steps->sizes - sizeof *s);
    s[3] = size;
    float jump = s[1] - steepest_rise * fmaxf(s[0], s[2]);
    float flicker = fminf(s[1], s[2]) - steps->across - steepest_rise * fmaxf(s[0], s[3]);
    steps->across = across;
    return fmaxf(jump, flicker);
}

/* Turns are from the parent here, so that the joint that is named is the one at fault. */
static void measure_pop(Bench *b, int32_t joint)
{
    float m[pop_lag], deg[pop_lag];
    for (size_t ago = 0; ago < pop_lag; ago++) {
        m[ago] = glms_vec3_distance(b->before[ago][joint].translation, b->now[joint].translation);
        deg[ago] =
            turned_deg(b->locals_before[ago][joint].rotation, b->pose.locals[joint].rotation);
    }
    float pop_m = pop_in(&b->moves_m[joint], m[0], m[1]);
    float pop_deg = pop_in(&b->turns_deg[joint], deg[0], deg[1]);
    /* A loop is already moving as it starts, and still moving as it ends. */
    int32_t step = b->step - pop_lag;
    if (b->clip->loop && (step <= 1 || step >= b->found.steps))
        return;
    note(&b->found.pop.m, pop_m, joint, step);
    note(&b->found.pop.deg, pop_deg, joint, step);
}

static bool may_go_slack(const SkitRig *rig, int32_t joint)
{
    static const SkitJoint loose[] = {SKIT_NECK, SKIT_HEAD, SKIT_UPPER_ARM_L, SKIT_UPPER_ARM_R};
    for (size_t i = 0; i < SKIT_COUNT(loose); i++)
        if (skit_hangs_from(rig, joint, rig->stock[loose[i]]))
            return true;
    return false;
}

static void measure_joint(Bench *b, int32_t joint)
{
    SkitMeasures *found = &b->found;
    SkitVec3 position = b->now[joint].translation;
    float travel_m = glms_vec3_distance(b->first[joint].translation, position);
    b->travel_m[joint] = fmaxf(b->travel_m[joint], travel_m);
    if (!may_go_slack(b->clips->rig, joint))
        note(&found->stray_m, travel_m, joint, b->step);
    if (b->clips->unlike)
        note(&found->sunk_m, -position.y, joint, b->step);
    if (b->step > found->steps - SKIT_SETTLING_STEPS)
        note_change(&found->settling, b->before[0], b->now, joint, b->step);
    if (b->step == found->steps)
        note_change(&found->seam, b->first, b->now, joint, b->step);
}

static void measure_head(Bench *b)
{
    SkitQuat axes = skit_pose_place(&b->pose, SKIT_HEAD).axes;
    SkitVec3 face = skit_rotate(axes, skit_v3(0, 0, 1));
    float pitch_deg = skit_pitch_deg(face);
    /* A face that drops past straight down is still dropping. */
    if (skit_rotate(axes, skit_v3(0, 1, 0)).y < 0)
        pitch_deg = copysignf(180, pitch_deg) - pitch_deg;
    if (b->step == 0)
        b->first_pitch_deg = pitch_deg;
    b->found.head_drop_deg = pitch_deg - b->first_pitch_deg;
    note(&b->found.head_drop_most, b->found.head_drop_deg, b->clips->rig->stock[SKIT_HEAD],
         b->step);
}

/* It is the point that touches that must stay, so a foot may roll from heel to toe. A gait is
 * played on the spot, as if on a floor that runs backward. */
static void measure_contact(Bench *b, SkitJoint end, Contact *contact)
{
    const SkitRig *rig = b->clips->rig;
    SkitPlace place = skit_pose_place(&b->pose, end);
    SkitVec3 lowest_m = skit_flesh_tip_m(rig, end, skit_unrotate(place.axes, skit_v3(0, -1, 0)));
    SkitVec3 point = skit_place_point(place, lowest_m);
    SkitVec3 slid_m = glms_vec3_zero();
    bool down = point.y <= touching_m;
    if (down && contact->down) {
        slid_m = glms_vec3_sub(point, skit_place_point(contact->place, lowest_m));
        slid_m.z += b->clip->stride * rig->body.hip_height_m / (float)b->found.steps;
        slid_m = glms_vec3_add(contact->slid_m, skit_flat(slid_m));
    }
    *contact = (Contact){down, place, slid_m};
    note(&b->found.slide_m, glms_vec3_norm(slid_m), rig->stock[end], b->step);
}

static void measure_flesh(Bench *b)
{
    const SkitRig *rig = b->clips->rig;
    SkitMeasures *found = &b->found;
    float back_m = -INFINITY;
    for (SkitJoint joint = 0; joint < SKIT_JOINT_COUNT; joint++) {
        int32_t own = rig->stock[joint];
        if (own == SKIT_NO_JOINT)
            continue;
        float rear_m = skit_rear_m(&b->pose, joint);
        note(&found->sunk_m, -skit_underside_m(rig, joint, skit_pose_place(&b->pose, joint)), own,
             b->step);
        note(&found->in_wall_m, rear_m - SKIT_WALL_M, own, b->step);
        if (joint <= SKIT_CHEST)
            back_m = fmaxf(back_m, rear_m);
    }
    found->back_m[1] = back_m;
    if (b->step == 0) {
        found->back_m[0] = back_m;
        found->wall_gap_m = SKIT_WALL_M - skit_body_rear_m(&b->pose);
    }
    for (size_t i = 0; i < SKIT_COUNT(limb_ends); i++)
        measure_contact(b, limb_ends[i], &b->contacts[i]);
}

static void remember_pose(Bench *b)
{
    size_t bytes = b->clips->rig->joint_count * sizeof(SkitTransform);
    for (size_t ago = pop_lag; ago-- > 0;) {
        bool newest = ago == 0 || b->step == 0;
        memcpy(b->before[ago], newest ? b->now : b->before[ago - 1], bytes);
        memcpy(b->locals_before[ago], newest ? b->pose.locals : b->locals_before[ago - 1], bytes);
    }
    if (b->step == 0)
        memcpy(b->first, b->now, bytes);
}

/* Past the clip's end its last pose is held, until its last steps have been judged. */
static void measure_step(Bench *b)
{
    const SkitRig *rig = b->clips->rig;
    bool playing = b->step <= b->found.steps;
    b->pose =
        skit_clips_pose(b->clips, b->clip, skit_clip_step_sec(b->clip, b->step), b->pose.locals);
    skit_pose_models(&b->pose, b->now);
    b->found.finite &= skit_transforms_are_finite(b->now, rig->joint_count);
    if (b->step == 0)
        remember_pose(b);

    for (size_t i = 0; i < rig->joint_count; i++) {
        if (!skit_clips_is_bone(b->clips, i))
            continue;
        measure_pop(b, (int32_t)i);
        if (playing)
            measure_joint(b, (int32_t)i);
    }
    if (playing && rig->stock[SKIT_HEAD] != SKIT_NO_JOINT)
        measure_head(b);
    if (playing && !b->clips->unlike)
        measure_flesh(b);
    remember_pose(b);
}

SkitMeasures skit_measure_clip(SkitArena *arena, const SkitClips *clips, const SkitClip *clip)
{
    const SkitRig *rig = clips->rig;
    size_t count = rig->joint_count;
    Bench b = {.clips = clips,
               .clip = clip,
               .found = {.finite = true, .steps = skit_clip_steps(clip)},
               .travel_m = SKIT_NEW_ARRAY(arena, float, count),
               .moves_m = SKIT_NEW_ARRAY(arena, Steps, count),
               .turns_deg = SKIT_NEW_ARRAY(arena, Steps, count)};
    SkitTransform **poses[] = {&b.pose.locals,     &b.first,     &b.now,
                               &b.before[0],       &b.before[1], &b.locals_before[0],
                               &b.locals_before[1]};
    for (size_t i = 0; i < SKIT_COUNT(poses); i++)
        *poses[i] = SKIT_NEW_ARRAY(arena, SkitTransform, count);
    for (; b.step <= b.found.steps + pop_lag; b.step++)
        measure_step(&b);

    for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++) {
        int32_t hand = rig->stock[skit_sided(SKIT_HAND_L, side)];
        if (hand != SKIT_NO_JOINT)
            b.found.slack_m[side] =
                glms_vec3_distance(b.first[hand].translation, b.now[hand].translation);
    }
    b.found.travel_m = b.travel_m;
    return b.found;
}

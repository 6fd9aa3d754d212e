/* The posture, the change from the one before, and the idle that keeps it alive. */
#include "pose/puppet.h"
#include "timeline/keys.h"

/* A change that moves the hips by this share of their standing height gets the whole lean. */
static const float deep_change = 0.25f;

static SkitPose pose_in(const SkitPuppet *puppet, const SkitPostureKey *key, bool mirrored,
                        SkitTransform *locals)
{
    SkitPlay play = skit_play(puppet->sample->shot_sec);
    play.seat_m = key->seat_m;
    play.mirrored = mirrored;
    return skit_clip_pose(puppet->poser->postures[key->posture], puppet->cast->rig, &play, locals);
}

/* Feet go straight from where they were to where they will be. Blending the legs' angles alone
 * would swing them through the floor. */
static SkitFooting footing_between(const SkitPose *a, const SkitPose *b, float share)
{
    SkitFooting footing = skit_footing_of(a), last = skit_footing_of(b);
    for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++) {
        SkitPlace *foot = &footing.feet[side];
        foot->position = glms_vec3_lerp(foot->position, last.feet[side].position, share);
        foot->axes = glms_quat_nlerp(foot->axes, last.feet[side].axes, share);
    }
    return footing;
}

typedef struct {
    SkitPostureKey before, now;
    float weight;
    SkitSpan frames;
} Change;

/* Nobody tips over like a plank: between their feet and their back, they sit. */
static Change change_under_way(const SkitActorState *state)
{
    const SkitPostureKey *key = state->posture.now;
    int32_t start = key->frame, end = start + key->blend_frames;
    Change change = {*state->posture.before, *key, state->posture.weight, {start, end}};
    bool rising = change.before.posture == SKIT_LIE;
    SkitPostureKey lying = rising ? change.before : change.now;
    SkitPosture other = rising ? change.now.posture : change.before.posture;
    if (lying.posture != SKIT_LIE || other == SKIT_LIE || other == SKIT_SIT ||
        other == SKIT_SIT_FLOOR)
        return change;
    SkitPostureKey sitting = {.posture = lying.seat_m > 0 ? SKIT_SIT : SKIT_SIT_FLOOR,
                              .seat_m = lying.seat_m};
    /* The feet have further to go to the sitting than from it. */
    float there = rising ? 0.4f : 0.6f;
    int32_t middle = start + (int32_t)lroundf(there * (float)key->blend_frames);
    if (change.weight < there)
        return (Change){change.before, sitting, change.weight / there, {start, middle}};
    return (Change){sitting, change.now, (change.weight - there) / (1 - there), {middle, end}};
}

/* On the floor, feet step from where they stood to where they will stand. */
static void step_through(const SkitPuppet *puppet, const Change *change, const SkitPose *before,
                         SkitFooting *footing)
{
    SkitFooting from = skit_footing_of(before), to = skit_footing_of(&puppet->pose);
    for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++) {
        from.feet[side] = skit_puppet_foot_at(puppet, from.feet[side], change->frames.start_frame);
        to.feet[side] = skit_puppet_foot_at(puppet, to.feet[side], change->frames.end_frame);
    }
    SkitFooting stepped = skit_step_between(before->rig, &from, &to, change->weight);
    float weight = (1 - puppet->state->walk.weight) * (1 - puppet->state->float_weight);
    for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++) {
        SkitPlace *foot = &footing->feet[side];
        foot->position = glms_vec3_lerp(foot->position, stepped.feet[side].position, weight);
        foot->axes = glms_quat_nlerp(foot->axes, stepped.feet[side].axes, weight);
    }
}

/* A knee whips round if its foot passes close under the hip, so the hips ride up over the foot. */
static void clear_heels(SkitPose *pose, const SkitFooting *footing, float share)
{
    const float tightest = 0.5f; /* In lengths of the leg. */
    float least_m = tightest * skit_limb_length_m(pose->rig, SKIT_FOOT_L), up_m = 0;
    for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++) {
        SkitVec3 ankle = footing->feet[side].position;
        SkitVec3 socket = skit_pose_place(pose, skit_sided(SKIT_THIGH_L, side)).position;
        float under = 1 - glm_smoothstep(0, 1.3f * least_m, skit_floor_distance(socket, ankle));
        up_m = fmaxf(up_m, (ankle.y + least_m - socket.y) * under);
    }
    skit_pose_move(pose, SKIT_HIPS, skit_v3(0, up_m * fminf(2 * sinf(share * GLM_PIf), 1), 0));
}

static void change_posture(SkitPuppet *puppet, const Change *change, bool mirrored)
{
    SkitTransform locals[SKIT_JOINT_COUNT];
    SkitPose before = pose_in(puppet, &change->before, mirrored, locals);
    float to_go = 1 - skit_ease(SKIT_EASE_IN_OUT, change->weight);
    float travel_m = locals[SKIT_HIPS].translation.y - puppet->locals[SKIT_HIPS].translation.y;
    SkitFooting footing = footing_between(&puppet->pose, &before, to_go);
    step_through(puppet, change, &before, &footing);
    skit_pose_blend(&puppet->pose, &before, to_go);
    clear_heels(&puppet->pose, &footing, change->weight);
    skit_footing_restore(&puppet->pose, &footing);

    /* The row is written for going down, and plays backward for getting up. */
    const SkitClip *lean = puppet->poser->supports[SKIT_CHANGE_POSTURE];
    float along = travel_m > 0 ? change->weight : 1 - change->weight;
    SkitPlay play = skit_play(along * lean->duration_sec);
    play.weight = fminf(fabsf(travel_m) / (before.rig->body.hip_height_m * deep_change), 1);
    play.mirrored = mirrored;
    skit_clip_play(lean, &play, &puppet->pose);
}

static void idle(SkitPuppet *puppet, SkitSupport which, float weight, SkitRng *rng)
{
    const SkitClip *clip = puppet->poser->supports[which];
    float pace = skit_rng_between(rng, 0.88f, 1.12f);
    SkitPlay play = skit_play(skit_rng_between(rng, 0, clip->duration_sec));
    play.time_sec += puppet->sample->shot_sec * pace;
    play.mirrored = skit_rng_chance(rng, 0.5f);
    play.weight = weight;
    skit_puppet_play(puppet, clip, play, (SkitShares){1, 1, {1, 1}});
}

void skit_pose_posture(SkitPuppet *puppet)
{
    const SkitActorState *state = puppet->state;
    SkitRng rng = skit_puppet_rng(puppet, "idle");
    bool mirrored = skit_rng_chance(&rng, 0.5f);
    if (state->track->death.clip)
        mirrored = skit_puppet_dies_mirrored(puppet);
    Change change = change_under_way(state);
    puppet->pose = pose_in(puppet, &change.now, mirrored, puppet->locals);
    if (change.weight < 1)
        change_posture(puppet, &change, mirrored);

    float lying = skit_puppet_in(puppet, SKIT_LIE);
    puppet->axes = glms_quat_nlerp(glms_quat_identity(), puppet->locals[SKIT_HIPS].rotation, lying);
    idle(puppet, SKIT_IDLE_LEGS, skit_puppet_at_ease(puppet), &rng);
    idle(puppet, SKIT_IDLE, 1, &rng);
}

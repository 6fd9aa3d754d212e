/* The posture, the change from the one before, and the idle that keeps it alive. */
#include "pose/puppet.h"
#include "timeline/keys.h"

/* A change that moves the hips by this share of their standing height gets the whole lean. */
static const float deep_change = 0.25f;
/* When each foot moves, and for how long, in shares of the change. */
static const float step_starts[] = {0.1f, 0.42f}, step_length = 0.46f;
static const float highest_step_m = 0.05f;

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

static bool has_soles_down(const SkitPostureKey *key)
{
    return key->posture != SKIT_LIE && key->posture != SKIT_SIT_FLOOR && key->posture != SKIT_KNEEL;
}

/* A foot as it stood, or will stand, at another frame, in the puppet's space now. */
static SkitPlace foot_at(const SkitPuppet *puppet, SkitPlace foot, int32_t frame)
{
    const SkitActorState *state = puppet->state;
    SkitVec3 away = glms_vec3_sub(skit_vec3_at(&state->track->position, frame), state->position);
    foot = skit_place_turned(foot, skit_angle_at(&state->track->facing, frame) - state->facing_deg);
    foot.position = glms_vec3_add(foot.position, skit_turn_y(away, -state->facing_deg));
    return foot;
}

/* On the floor, each foot in turn is picked up and put down, and stays put the rest of the time. */
static void step_between(const SkitPuppet *puppet, const SkitPose *before, float weight,
                         SkitFooting *footing)
{
    const SkitPostureKey *key = puppet->state->posture.now;
    SkitFooting first = skit_footing_of(before), last = skit_footing_of(&puppet->pose);
    for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++) {
        SkitPlace from = foot_at(puppet, first.feet[side], key->frame);
        SkitPlace to = foot_at(puppet, last.feet[side], key->frame + key->blend_frames);
        float swung =
            glm_clamp_zo((puppet->state->posture.weight - step_starts[side]) / step_length);
        float eased = skit_ease(SKIT_EASE_IN_OUT, swung);
        SkitVec3 position = glms_vec3_lerp(from.position, to.position, eased);
        position.y += fminf(skit_floor_distance(from.position, to.position), highest_step_m) *
                      sinf(swung * GLM_PIf);
        SkitPlace *foot = &footing->feet[side];
        foot->position = glms_vec3_lerp(foot->position, position, weight);
        foot->axes =
            glms_quat_nlerp(foot->axes, glms_quat_nlerp(from.axes, to.axes, eased), weight);
    }
}

typedef struct {
    SkitPostureKey before, now;
    float weight;
} Change;

/* Nobody tips over like a plank: between their feet and their back, they sit. */
static Change change_under_way(const SkitActorState *state)
{
    Change change = {*state->posture.before, *state->posture.now, state->posture.weight};
    bool rising = change.before.posture == SKIT_LIE;
    SkitPostureKey lying = rising ? change.before : change.now;
    SkitPosture other = rising ? change.now.posture : change.before.posture;
    if (lying.posture != SKIT_LIE || other == SKIT_LIE || other == SKIT_SIT ||
        other == SKIT_SIT_FLOOR)
        return change;
    SkitPostureKey sitting = {.posture = lying.seat_m > 0 ? SKIT_SIT : SKIT_SIT_FLOOR,
                              .seat_m = lying.seat_m};
    return change.weight < 0.5f ? (Change){change.before, sitting, change.weight * 2}
                                : (Change){sitting, change.now, change.weight * 2 - 1};
}

static void change_posture(SkitPuppet *puppet, const Change *change, bool mirrored)
{
    SkitTransform locals[SKIT_JOINT_COUNT];
    SkitPose before = pose_in(puppet, &change->before, mirrored, locals);
    float to_go = 1 - skit_ease(SKIT_EASE_IN_OUT, change->weight);
    float travel_m = locals[SKIT_HIPS].translation.y - puppet->locals[SKIT_HIPS].translation.y;
    SkitFooting footing = footing_between(&puppet->pose, &before, to_go);
    const SkitActorState *state = puppet->state;
    if (has_soles_down(state->posture.before) && has_soles_down(state->posture.now))
        step_between(puppet, &before, (1 - state->walk.weight) * (1 - state->float_weight),
                     &footing);
    skit_pose_blend(&puppet->pose, &before, to_go, NULL);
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

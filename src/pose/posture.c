/* The posture, the change from the one before, and the idle that keeps it alive. */
#include "pose/figure.h"

/* A change that moves the hips by this share of their standing height gets the whole lean. */
static const float deep_change = 0.25f;

static SkitPose pose_in(const SkitFigure *figure, const SkitPostureKey *key, bool mirrored,
                        SkitTransform *locals)
{
    SkitPlay play = skit_play(figure->sample->shot_sec);
    play.seat_m = key->seat_m;
    play.mirrored = mirrored;
    return skit_clip_pose(figure->poser->postures[key->posture], figure->player->rig, &play,
                          locals);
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

static void change_posture(SkitFigure *figure, bool mirrored)
{
    const SkitActorState *state = figure->state;
    SkitTransform locals[SKIT_JOINT_COUNT];
    SkitPose before = pose_in(figure, state->posture.before, mirrored, locals);
    float to_go = 1 - skit_ease(SKIT_EASE_IN_OUT, state->posture.weight);
    float travel_m = locals[SKIT_HIPS].translation.y - figure->locals[SKIT_HIPS].translation.y;
    SkitFooting footing = footing_between(&figure->pose, &before, to_go);
    skit_pose_blend(&figure->pose, &before, to_go, NULL);
    skit_footing_restore(&figure->pose, &footing);

    /* The row is written for going down, and plays backward for getting up. */
    const SkitClip *lean = figure->poser->supports[SKIT_CHANGE_POSTURE];
    float along = travel_m > 0 ? state->posture.weight : 1 - state->posture.weight;
    SkitPlay play = skit_play(along * lean->duration_sec);
    play.weight = fminf(fabsf(travel_m) / (before.rig->body.hip_height_m * deep_change), 1);
    play.mirrored = mirrored;
    skit_clip_play(lean, &play, &figure->pose);
}

static void idle(SkitFigure *figure, SkitSupport which, float weight, SkitRng *rng)
{
    const SkitClip *clip = figure->poser->supports[which];
    float pace = skit_rng_between(rng, 0.88f, 1.12f);
    SkitPlay play = skit_play(skit_rng_between(rng, 0, clip->duration_sec));
    play.time_sec += figure->sample->shot_sec * pace;
    play.mirrored = skit_rng_chance(rng, 0.5f);
    play.weight = weight;
    skit_figure_play(figure, clip, play, (SkitParts){1, 1, {1, 1}});
}

void skit_pose_posture(SkitFigure *figure)
{
    const SkitActorState *state = figure->state;
    SkitRng rng = skit_figure_rng(figure, "idle");
    bool mirrored = skit_rng_chance(&rng, 0.5f);
    figure->pose = pose_in(figure, state->posture.now, mirrored, figure->locals);
    if (state->posture.weight < 1)
        change_posture(figure, mirrored);

    float lying = skit_figure_in(figure, SKIT_LIE);
    figure->axes = glms_quat_nlerp(glms_quat_identity(), figure->locals[SKIT_HIPS].rotation, lying);
    idle(figure, SKIT_IDLE_LEGS, skit_figure_in(figure, SKIT_STAND) * (1 - state->walk.weight),
         &rng);
    idle(figure, SKIT_IDLE, 1, &rng);
}

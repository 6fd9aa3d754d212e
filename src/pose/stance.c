/* Nobody waits with their arms at their sides. Each person has a few stances of their own, and
 * takes up the next wherever they come to rest. Nothing here goes by the clock, so a line that is
 * made longer leaves the stances after it as they were. */
#include "base/names.h"
#include "pose/puppet.h"
#include "timeline/keys.h"

enum { habit_count = 2 };
static const float settling_sec = 0.55f;

static bool takes_both_arms(const SkitClip *clip)
{
    return clip->uses_arm[SKIT_LEFT] && clip->uses_arm[SKIT_RIGHT];
}

/* A stance is for the posture that it is based on. One that takes both arms closes the figure's
 * outline, and so is only for those who name it. */
static bool is_open_to(const SkitCharacter *character, const SkitNamedClip *stance,
                       SkitPosture posture)
{
    const SkitClip *root = stance->clip;
    while (root->base && root->row->role != SKIT_ROLE_POSTURE)
        root = root->base;
    return skit_same(root->name, skit_posture_names[posture]) &&
           (character->stances.count ? SKIT_FIND(character->stances, stance->name) != NULL
                                     : !takes_both_arms(stance->clip));
}

static const SkitClip *stance_for(const SkitPuppet *puppet, SkitPosture posture, size_t stops)
{
    const SkitCharacter *character = puppet->state->character;
    size_t count = 0;
    SKIT_EACH (const SkitNamedClip, stance, puppet->poser->stances)
        count += is_open_to(character, stance, posture);
    if (count == 0)
        return NULL;

    SkitRng rng = skit_puppet_rng(puppet, "stance");
    const char *place = puppet->sample->scene->set.id;
    size_t turn = stops + (place ? (size_t)skit_seed_of(place) : 0);
    size_t wanted = character->stances.count
                        ? turn % count
                        : (skit_rng_below(&rng, count) + turn % habit_count) % count;
    SKIT_EACH (const SkitNamedClip, stance, puppet->poser->stances)
        if (is_open_to(character, stance, posture) && wanted-- == 0)
            return stance->clip;
    return NULL;
}

/* 0 in a walk, and 1 well clear of one. */
static float settled(const SkitPuppet *puppet, size_t walks_begun)
{
    const SkitActor *track = puppet->state->track;
    float sec = settling_sec;
    if (walks_begun > 0)
        sec = fminf(sec,
                    skit_puppet_sec_since(puppet, track->walks.items[walks_begun - 1].end_frame));
    if (walks_begun < track->walks.count)
        sec =
            fminf(sec, -skit_puppet_sec_since(puppet, track->walks.items[walks_begun].start_frame));
    return skit_ease(SKIT_EASE_IN_OUT, sec / settling_sec);
}

static float arm_free(const SkitPuppet *puppet, SkitSide side)
{
    const SkitHandState *hand = &puppet->state->hands[side];
    return (1 - hand->hold_weight) * (1 - hand->reach_weight) *
           (1 - skit_puppet_arm_gesturing(puppet, side)) *
           (1 - skit_puppet_arm_moody(puppet, side));
}

/* What takes both arms, or has to be reached for, takes the rest of the body too. */
static float body_free(const SkitPuppet *puppet)
{
    const SkitHandState *hands = puppet->state->hands;
    return (1 - fminf(skit_puppet_arm_gesturing(puppet, SKIT_LEFT),
                      skit_puppet_arm_gesturing(puppet, SKIT_RIGHT))) *
           (1 - fmaxf(hands[SKIT_LEFT].reach_weight, hands[SKIT_RIGHT].reach_weight));
}

static void take_stance(SkitPuppet *puppet, const SkitClip *clip, float weight, float body)
{
    SkitRng rng = skit_puppet_rng(puppet, clip->name);
    SkitPlay play = skit_play(puppet->sample->shot_sec);
    play.mirrored = skit_rng_chance(&rng, 0.5f);
    play.weight = weight;
    SkitShares parts = {body, body, {arm_free(puppet, SKIT_LEFT), arm_free(puppet, SKIT_RIGHT)}};
    /* Hands that are together come apart together. */
    if (takes_both_arms(clip))
        parts.arms[SKIT_LEFT] = parts.arms[SKIT_RIGHT] =
            fminf(parts.arms[SKIT_LEFT], parts.arms[SKIT_RIGHT]);
    skit_puppet_play(puppet, clip, play, parts);
}

/* Wide hips that tilt would pull the straight leg off the floor. */
static void keep_footing(SkitPose *pose, const SkitFooting *footing)
{
    SkitFooting tilted = skit_footing_of(pose);
    float lifted_m = 0;
    for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++)
        lifted_m = fmaxf(lifted_m, tilted.feet[side].position.y - footing->feet[side].position.y);
    if (lifted_m > 1e-4f) {
        skit_pose_move(pose, SKIT_HIPS, skit_v3(0, -1.1f * lifted_m, 0));
        skit_footing_restore(pose, footing);
    }
}

void skit_pose_stance(SkitPuppet *puppet)
{
    const SkitActorState *state = puppet->state;
    size_t stops = SKIT_BEGUN(state->track->walks, puppet->sample->stepped_frame);
    float weight = settled(puppet, stops) * (1 - state->float_weight) *
                   (1 - fmaxf(skit_puppet_wounded(puppet), skit_puppet_slack(puppet)));
    for (SkitPosture posture = SKIT_STAND; posture <= SKIT_LEAN && weight > 0; posture++) {
        /* It is let go of early in a change of posture, and taken up late. */
        float in = glm_smoothstep(0.5f, 1, skit_puppet_in(puppet, posture));
        if (in == 0)
            continue;
        SkitFooting footing = skit_footing_of(&puppet->pose);
        float body = body_free(puppet);
        skit_pose_poise(puppet, posture, weight * in * body);
        const SkitClip *clip = stance_for(puppet, posture, stops);
        if (clip)
            take_stance(puppet, clip, weight * in, body);
        keep_footing(&puppet->pose, &footing);
        if (posture == SKIT_STAND)
            skit_pose_free_heel(puppet, weight * in * body);
    }
}

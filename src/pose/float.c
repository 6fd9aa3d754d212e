/* Weightlessness: the body tilts, the arms drift up, and legs that stood hang. The lift itself is
 * the compiler's. */
#include "pose/puppet.h"

/* Each body takes the row's tilt times something in this range. */
static const float least_tilt = 0.8f, most_tilt = 1.1f;

static float crown_height_m(const SkitPuppet *puppet)
{
    return skit_puppet_crown(puppet, skit_pose_place(&puppet->pose, SKIT_HEAD)).y;
}

static void drift(SkitPuppet *puppet, SkitSupport which, SkitPlay play, SkitShares parts)
{
    skit_puppet_play(puppet, puppet->poser->supports[which], play, parts);
}

void skit_pose_float(SkitPuppet *puppet)
{
    const SkitActorState *state = puppet->state;
    if (state->float_weight == 0)
        return;
    float grounded_m = crown_height_m(puppet);

    SkitRng rng = skit_puppet_rng(puppet, "float");
    float cycle_sec = puppet->poser->supports[SKIT_FLOAT_ARMS]->duration_sec;
    SkitPlay play = skit_play(state->float_sec + skit_rng_between(&rng, 0, cycle_sec));
    play.weight = skit_ease(SKIT_EASE_IN_OUT, state->float_weight);
    /* By their place in the cast, and not by chance, or they might all hang the same way. */
    ptrdiff_t place = state - puppet->sample->actors;
    play.mirrored = place % 2;
    SkitPlay arm_play = play;
    /* They all raise the same arm, or side by side they would seem to be holding hands. */
    arm_play.mirrored = true;
    arm_play.open_deg = skit_puppet_open_deg(puppet);

    SkitShares arms = {.trunk = 1};
    for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++)
        arms.arms[side] = 1 - skit_puppet_arm_held(puppet, side);
    float standing = skit_puppet_in(puppet, SKIT_STAND) + skit_puppet_in(puppet, SKIT_LEAN);
    float tilt = skit_rng_between(&rng, least_tilt, most_tilt);
    drift(puppet, SKIT_FLOAT_ARMS, arm_play, arms);
    drift(puppet, SKIT_FLOAT_LEGS, play, (SkitShares){.legs = standing});
    drift(puppet, SKIT_FLOAT_SEATED, play, (SkitShares){.legs = skit_puppet_in(puppet, SKIT_SIT)});
    drift(puppet, SKIT_FLOAT_TILT, play, (SkitShares){.trunk = tilt, .legs = tilt});
    const SkitNamedClip *wonder = SKIT_FIND(puppet->poser->tones, "floating");
    if (wonder)
        skit_puppet_play(puppet, wonder->clip, play,
                         (SkitShares){.trunk = skit_puppet_calm(puppet)});

    /* The compiler keeps the grounded crown plus the lift under the ceiling. */
    float grown_m = crown_height_m(puppet) - grounded_m;
    if (grown_m > 0)
        skit_pose_move(&puppet->pose, SKIT_HIPS, skit_v3(0, -grown_m, 0));
}

/* Weightlessness: the body tilts, the arms drift up, and legs that stood hang. The lift itself is
 * the compiler's. */
#include "pose/figure.h"

/* Each body takes the row's tilt times something in this range. */
static const float least_tilt = 0.8f, most_tilt = 1.2f;

static float crown_height_m(const SkitFigure *figure)
{
    return skit_figure_crown(figure, skit_pose_place(&figure->pose, SKIT_HEAD)).y;
}

static void drift(SkitFigure *figure, SkitSupport which, SkitPlay play, SkitParts parts)
{
    skit_figure_play(figure, figure->poser->supports[which], play, parts);
}

void skit_pose_float(SkitFigure *figure)
{
    const SkitActorState *state = figure->state;
    if (state->float_weight == 0)
        return;
    float grounded_m = crown_height_m(figure);

    SkitRng rng = skit_figure_rng(figure, "float");
    float cycle_sec = figure->poser->supports[SKIT_FLOAT_ARMS]->duration_sec;
    SkitPlay play = skit_play(state->float_sec + skit_rng_between(&rng, 0, cycle_sec));
    play.weight = skit_ease(SKIT_EASE_IN_OUT, state->float_weight);
    /* By their place in the cast, and not by chance, or they might all lean the same way. */
    play.mirrored = (state - figure->sample->actors) % 2;

    SkitParts arms = {.trunk = 1};
    for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++)
        arms.arms[side] = 1 - skit_figure_arm_held(figure, side);
    float standing = skit_figure_in(figure, SKIT_STAND) + skit_figure_in(figure, SKIT_LEAN);
    float tilt = skit_rng_between(&rng, least_tilt, most_tilt);
    drift(figure, SKIT_FLOAT_ARMS, play, arms);
    drift(figure, SKIT_FLOAT_LEGS, play, (SkitParts){.legs = standing});
    drift(figure, SKIT_FLOAT_SEATED, play, (SkitParts){.legs = skit_figure_in(figure, SKIT_SIT)});
    drift(figure, SKIT_FLOAT_TILT, play, (SkitParts){.trunk = tilt, .legs = tilt});

    /* The compiler keeps the grounded crown plus the lift under the ceiling. */
    float grown_m = crown_height_m(figure) - grounded_m;
    if (grown_m > 0)
        skit_pose_move(&figure->pose, SKIT_HIPS, skit_v3(0, -grown_m, 0));
}

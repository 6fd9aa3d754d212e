/* Speakers nod and beat time on their accented syllables. A talk row runs from its pose between
 * accents to its pose on one, and each line picks a row. */
#include "pose/puppet.h"

static const float head_fade_sec = 0.15f, hands_fade_sec = 0.4f;
/* Hands that came up for a shorter line would only flap. */
static const float least_for_hands_sec = 1.1f;

void skit_pose_talk(SkitPuppet *puppet)
{
    const SkitActorState *state = puppet->state;
    const SkitLine *line = state->line;
    if (!line)
        return;
    float length_sec =
        (float)(line->end_frame - line->start_frame) / (float)puppet->sample->timeline->fps;
    float edge_sec = fminf(state->line_sec, length_sec - state->line_sec);

    /* Seeded by the words, so that a line is acted the same wherever it is moved to. */
    SkitRng rng = skit_puppet_rng(puppet, line->text ? line->text : "");
    size_t row = SKIT_TALK_FIRST + skit_rng_below(&rng, SKIT_TALK_LAST - SKIT_TALK_FIRST + 1);
    const SkitClip *clip = puppet->poser->supports[row];
    SkitPlay play = skit_play(state->stress * clip->duration_sec);
    play.mirrored =
        skit_puppet_upstage(puppet, (line->start_frame + line->end_frame) / 2) == SKIT_LEFT;

    float hands = length_sec < least_for_hands_sec
                      ? 0
                      : skit_ease(SKIT_EASE_IN_OUT, edge_sec / hands_fade_sec) *
                            (1 - state->walk.weight) * (1 - state->float_weight) *
                            (1 - skit_puppet_in(puppet, SKIT_LIE)) *
                            (1 - fmaxf(skit_puppet_wounded(puppet), skit_puppet_slack(puppet)));
    SkitShares parts = {.trunk = skit_ease(SKIT_EASE_IN_OUT, edge_sec / head_fade_sec)};
    for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++)
        parts.arms[side] =
            hands * (1 - state->hands[side].hold_weight) * (1 - skit_puppet_arm_held(puppet, side));
    skit_puppet_play(puppet, clip, play, parts);
}

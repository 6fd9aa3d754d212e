/* Speakers nod and beat time on their accented syllables. A talk row runs from its pose between
 * accents to its pose on one, and each phrase picks a row. A face with no mood of its own takes its
 * tone from the punctuation. */
#include "base/names.h"
#include "pose/puppet.h"
#include "timeline/keys.h"

static const float head_fade_sec = 0.15f, hands_fade_sec = 0.4f;
/* Hands that came up for a shorter line would only flap. */
static const float least_for_hands_sec = 1.1f;
/* A long line is cut into phrases, each with another row. */
static const float shortest_phrase_sec = 1.6f, rephrase_sec = 0.55f, most_phrases = 64;

/* A tone comes in over the first of these, outlasts its sentence by the second, and goes over the
 * third. */
static const float tone_in_sec = 0.25f, tone_held_sec = 0.35f, tone_out_sec = 0.4f;
/* Some long lines begin with a look aside, as if for the words. */
static const float musing_share = 0.45f, least_for_musing_sec = 2.4f;

static float length_sec_of(const SkitPuppet *puppet, const SkitLine *line)
{
    return (float)(line->end_frame - line->start_frame) / (float)puppet->sample->timeline->fps;
}

static void play_tone(SkitPuppet *puppet, const char *name, SkitPlay play)
{
    const SkitNamedClip *row = SKIT_FIND(puppet->poser->tones, name);
    if (row)
        skit_puppet_play(puppet, row->clip, play, (SkitShares){.trunk = 1});
}

/* A sentence is taken to have the same share of the line's time as of its text. */
static void take_tone(SkitPuppet *puppet, const SkitLine *line)
{
    float sec = skit_puppet_sec_since(puppet, line->start_frame);
    float length_sec = length_sec_of(puppet, line);
    if (!line->text || sec > length_sec + tone_held_sec + tone_out_sec)
        return;
    SkitRng rng = skit_puppet_line_rng(puppet, line);
    SkitPlay play = skit_play(sec);
    play.mirrored = skit_rng_chance(&rng, 0.5f);
    if (length_sec >= least_for_musing_sec && skit_rng_chance(&rng, musing_share))
        play_tone(puppet, "musing", play);

    const SkitDelivery *delivery = &line->delivery;
    if (!delivery->sentences.count)
        return;
    float letter_sec = length_sec / (float)delivery->letters;
    float faded_letters = fmaxf(sec - tone_held_sec - tone_out_sec, 0) / letter_sec;
    size_t faded = SKIT_BEGUN(delivery->sentences,
                              (int32_t)fminf(faded_letters, (float)delivery->letters) - 1);
    const SkitSpokenSentence *sentences = delivery->sentences.items;
    float begun_sec = faded ? (float)sentences[faded - 1].end_letter * letter_sec : 0;
    for (size_t i = faded; i < delivery->sentences.count && begun_sec < sec; i++) {
        float ended_sec = (float)sentences[i].end_letter * letter_sec;
        /* The next sentence takes over at once. */
        float held_sec =
            sentences[i].end_letter < delivery->letters ? -tone_in_sec / 2 : tone_held_sec;
        play.weight = skit_puppet_calm(puppet) *
                      skit_ease(SKIT_EASE_IN_OUT, (sec - begun_sec) / tone_in_sec) *
                      skit_ease(SKIT_EASE_IN_OUT, 1 + (ended_sec + held_sec - sec) / tone_out_sec);
        play_tone(puppet, sentences[i].tone, play);
        begun_sec = ended_sec;
    }
}

/* When one of a line's phrases has its pose: on the first stress after its even share. */
static float phrase_sec(const SkitPuppet *puppet, const SkitLine *line, int phrase, int phrases)
{
    float even_sec = length_sec_of(puppet, line) * (float)phrase / (float)phrases;
    float fps = (float)puppet->sample->timeline->fps;
    /* The search starts a frame or two early, whichever way the product is rounded. */
    int32_t early_frame = line->start_frame + (int32_t)(even_sec * fps) - 2;
    for (size_t i = SKIT_BEGUN(line->stresses, early_frame); i < line->stresses.count; i++) {
        float sec = (float)(line->stresses.items[i] - line->start_frame) / fps;
        if (sec >= even_sec)
            return fminf(sec, even_sec + shortest_phrase_sec / 3);
    }
    return even_sec;
}

static void play_phrases(SkitPuppet *puppet, const SkitLine *line, SkitShares parts)
{
    SkitRng rng = skit_puppet_line_rng(puppet, line);
    const SkitNamedClips *rows = &puppet->poser->talks;
    size_t row = skit_rng_below(&rng, rows->count);
    int phrases =
        (int)glm_clamp(length_sec_of(puppet, line) / shortest_phrase_sec, 1, most_phrases);
    SkitPlay play = skit_play(0);
    play.mirrored =
        skit_puppet_upstage(puppet, (line->start_frame + line->end_frame) / 2) == SKIT_LEFT;
    play.open_deg = skit_puppet_open_deg(puppet);
    float begun = 1;
    for (int next = 1; next <= phrases && begun > 0; next++) {
        float over = 0;
        if (next < phrases) {
            float until_sec = phrase_sec(puppet, line, next, phrases) - puppet->state->line_sec;
            over = skit_ease(SKIT_EASE_IN_OUT, 1 - until_sec / rephrase_sec);
        }
        const SkitClip *clip = rows->items[row].clip;
        play.time_sec = puppet->state->stress * clip->duration_sec;
        play.weight = begun - over;
        if (play.weight > 0)
            skit_puppet_play(puppet, clip, play, parts);
        begun = over;
        if (rows->count > 1)
            row = (row + 1 + skit_rng_below(&rng, rows->count - 1)) % rows->count;
    }
}

static void beat_time(SkitPuppet *puppet, const SkitLine *line)
{
    const SkitActorState *state = puppet->state;
    float length_sec = length_sec_of(puppet, line);
    float edge_sec = fminf(state->line_sec, length_sec - state->line_sec);
    /* In a close-up, only fingertips would come into the frame. */
    const SkitShot *shot = puppet->sample->shot;
    float hands = length_sec < least_for_hands_sec || (shot && shot->size == SKIT_CU)
                      ? 0
                      : skit_ease(SKIT_EASE_IN_OUT, edge_sec / hands_fade_sec) *
                            (1 - state->walk.weight) * (1 - state->float_weight) *
                            (1 - skit_puppet_in(puppet, SKIT_LIE)) *
                            (1 - fmaxf(skit_puppet_wounded(puppet), skit_puppet_slack(puppet)));
    SkitShares parts = {.trunk = skit_ease(SKIT_EASE_IN_OUT, edge_sec / head_fade_sec)};
    for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++)
        parts.arms[side] =
            hands * (1 - state->hands[side].hold_weight) * (1 - skit_puppet_arm_held(puppet, side));
    play_phrases(puppet, line, parts);
}

void skit_pose_talk(SkitPuppet *puppet)
{
    const SkitTimedScene *scene = puppet->sample->scene;
    const size_t recent_lines = 3, begun = SKIT_BEGUN(scene->lines, puppet->sample->stepped_frame);
    for (size_t i = begun > recent_lines ? begun - recent_lines : 0; i < begun; i++) {
        const SkitLine *line = &scene->lines.items[i];
        if (!line->offscreen && skit_same(line->character, puppet->state->track->id))
            take_tone(puppet, line);
    }
    if (puppet->state->line)
        beat_time(puppet, puppet->state->line);
}

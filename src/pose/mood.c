/* What a body does unasked: it carries the mood of the face, and it answers whoever is speaking. */
#include "base/names.h"
#include "pose/puppet.h"
#include "timeline/keys.h"

/* A body takes longer than a face to change its mood. */
static const float mood_sec = 0.55f;

/* The share of the lines that get an answer, and how long after a stress it comes. */
static const float answered = 0.45f, answer_delay_sec = 0.12f;
/* An answer may outlast its line, and so this many lines are looked back over. */
enum { recent_lines = 3 };

/* The moods that a body is in or between, the newest first. Their weights come to 1 at most. */
typedef struct {
    size_t count;
    const char *names[4];
    float weights[4];
} Moods;

static Moods moods_of(const SkitPuppet *puppet, const SkitActor *track, float delay_sec)
{
    const SkitNameKeys *keys = &track->expressions;
    Moods moods = {0};
    float unclaimed = 1;
    for (size_t i = SKIT_BEGUN(*keys, puppet->sample->stepped_frame);
         i > 0 && unclaimed > 0 && moods.count < SKIT_COUNT(moods.names); i--) {
        const SkitNameKey *key = &keys->items[i - 1];
        float sec = skit_puppet_sec_since(puppet, key->frame) - delay_sec;
        float weight = unclaimed * (key->frame ? skit_ease(SKIT_EASE_IN_OUT, sec / mood_sec) : 1);
        unclaimed -= weight;
        moods.names[moods.count] = key->name;
        moods.weights[moods.count++] = weight;
    }
    return moods;
}

static void play_row(SkitPuppet *puppet, const SkitNamedClip *row, float weight, SkitShares parts)
{
    SkitPlay play = skit_play(puppet->sample->shot_sec);
    play.weight = weight;
    play.open_deg = skit_puppet_open_deg(puppet);
    if (row)
        skit_puppet_play(puppet, row->clip, play, parts);
}

void skit_pose_mood(SkitPuppet *puppet)
{
    float ease = skit_puppet_at_ease(puppet);
    SkitShares parts = {1 - skit_puppet_in(puppet, SKIT_LIE), ease, {ease, ease}};
    Moods moods = moods_of(puppet, puppet->state->track, 0);
    for (size_t i = 0; i < moods.count; i++)
        play_row(puppet, SKIT_FIND(puppet->poser->moods, moods.names[i]), moods.weights[i], parts);
}

float skit_puppet_arm_moody(const SkitPuppet *puppet, SkitSide side)
{
    Moods moods = moods_of(puppet, puppet->state->track, 0);
    float busy = 0;
    for (size_t i = 0; i < moods.count; i++) {
        const SkitNamedClip *row = SKIT_FIND(puppet->poser->moods, moods.names[i]);
        busy += row && row->clip->uses_arm[side] ? moods.weights[i] : 0;
    }
    return busy;
}

float skit_puppet_calm(const SkitPuppet *puppet)
{
    const SkitActorState *state = puppet->state;
    float calm =
        glm_lerp(skit_same(state->expression.before->id, "neutral") ? 1 : 0,
                 skit_same(state->expression.now->id, "neutral") ? 1 : 0, state->expression.weight);
    return calm * (1 - skit_puppet_wounded(puppet));
}

/* A face with no mood of its own answers the one that it is watching. */
static void heed(SkitPuppet *puppet, const SkitTarget *target, float weight)
{
    const SkitActor *other = SKIT_FIND(puppet->sample->scene->actors, target->actor);
    if (!other || other == puppet->state->track || weight == 0)
        return;
    const SkitFate *fate = other->wound.clip ? &other->wound : &other->death;
    float harmed = fate->clip ? skit_ease(SKIT_EASE_IN_OUT,
                                          skit_puppet_sec_since(puppet, fate->frame) / mood_sec)
                              : 0;
    const SkitNamedClips *rows = &puppet->poser->heeds;
    SkitShares trunk = {.trunk = 1};
    play_row(puppet, SKIT_FIND(*rows, "hurt"), weight * harmed, trunk);
    Moods moods = moods_of(puppet, other, answer_delay_sec);
    for (size_t i = 0; i < moods.count; i++)
        play_row(puppet, SKIT_FIND(*rows, moods.names[i]), weight * (1 - harmed) * moods.weights[i],
                 trunk);
}

static bool is_listening(const SkitActor *track, const SkitLine *line, int32_t frame)
{
    size_t looks = SKIT_BEGUN(track->looks, frame);
    return looks && !skit_same(track->id, line->character) &&
           skit_same(track->looks.items[looks - 1].target.actor, line->character);
}

static bool is_calm(const SkitActor *track, int32_t frame)
{
    size_t begun = SKIT_BEGUN(track->expressions, frame);
    return !begun || skit_same(track->expressions.items[begun - 1].name, "neutral");
}

static void answer(SkitPuppet *puppet, const SkitLine *line)
{
    SkitRng rng = skit_puppet_line_rng(puppet, line);
    if (line->stresses.count == 0 || !skit_rng_chance(&rng, answered))
        return;
    /* Nobody agrees with a line before they have heard half of it. */
    size_t half = line->stresses.count / 2;
    int32_t frame = line->stresses.items[half + skit_rng_below(&rng, line->stresses.count - half)];
    const SkitActor *track = puppet->state->track;
    if (!is_listening(track, line, frame))
        return;

    /* The first row is a nod, which would be wrong from somebody who is angry or afraid. */
    size_t first = SKIT_LISTEN_FIRST + !is_calm(track, frame);
    const SkitClip *clip =
        puppet->poser->supports[first + skit_rng_below(&rng, SKIT_LISTEN_LAST - first + 1)];
    SkitPlay play = skit_play(skit_puppet_sec_since(puppet, frame) - answer_delay_sec);
    play.mirrored = skit_rng_chance(&rng, 0.5f);
    if (play.time_sec > 0 && play.time_sec < clip->duration_sec)
        skit_puppet_play(puppet, clip, play, (SkitShares){.trunk = 1});
}

void skit_pose_listening(SkitPuppet *puppet)
{
    const SkitTimedScene *scene = puppet->sample->scene;
    size_t begun = SKIT_BEGUN(scene->lines, puppet->sample->stepped_frame);
    for (size_t i = begun > recent_lines ? begun - recent_lines : 0; i < begun; i++)
        answer(puppet, &scene->lines.items[i]);

    const SkitActorState *state = puppet->state;
    float calm = skit_puppet_calm(puppet), turned = skit_ease(SKIT_EASE_IN_OUT, state->look.weight);
    heed(puppet, &state->look.before, calm * (1 - turned));
    heed(puppet, &state->look.now, calm * turned);
}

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

void skit_pose_mood(SkitPuppet *puppet)
{
    const SkitNameKeys *keys = &puppet->state->track->expressions;
    float ease = skit_puppet_at_ease(puppet);
    SkitShares parts = {1 - skit_puppet_in(puppet, SKIT_LIE), ease, {ease, ease}};
    float unclaimed = 1;
    for (size_t i = SKIT_BEGUN(*keys, puppet->sample->stepped_frame); i > 0 && unclaimed > 0; i--) {
        const SkitNameKey *key = &keys->items[i - 1];
        float come =
            skit_ease(SKIT_EASE_IN_OUT, skit_puppet_sec_since(puppet, key->frame) / mood_sec);
        SkitPlay play = skit_play(puppet->sample->shot_sec);
        play.weight = key->frame == 0 ? unclaimed : unclaimed * come;
        unclaimed -= play.weight;
        const SkitNamedClip *mood = SKIT_FIND(puppet->poser->moods, key->name);
        if (mood)
            skit_puppet_play(puppet, mood->clip, play, parts);
    }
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
    SkitRng rng = skit_puppet_rng(puppet, line->text ? line->text : "");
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
}

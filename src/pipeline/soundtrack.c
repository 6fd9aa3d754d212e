#include "pipeline/soundtrack.h"

#include "base/names.h"
#include "media/audio.h"
#include "sound/mix.h"

typedef struct {
    const SkitTimedScene *scene;
    const SkitLine *line;
} HeardLine;
typedef SKIT_LIST(HeardLine) HeardLines;

/* With a margin, since the mixer works in blocks that reach past the film's ends. */
static HeardLines lines_heard(SkitArena *arena, const SkitTimeline *timeline, SkitSpan frames)
{
    const double margin_sec = 2, fps = timeline->fps;
    HeardLines heard = {0};
    SKIT_EACH (const SkitTimedScene, scene, timeline->scenes) {
        SKIT_EACH (const SkitLine, line, scene->lines) {
            double start_sec = (scene->start_frame + line->start_frame) / fps;
            if (start_sec < frames.end_frame / fps + margin_sec &&
                start_sec + line->duration_sec > frames.start_frame / fps - margin_sec)
                SKIT_PUSH(arena, heard, (HeardLine){scene, line});
        }
    }
    return heard;
}

static void check_take(const HeardLine *heard, const SkitTake *take, SkitDiags *diags)
{
    if (!heard->line->hash || skit_same(heard->line->hash, take->hash))
        return;
    skit_warn(diags, heard->scene->where, "film.take_changed",
              "line %s of scene %s does not sound as it did when this Timeline was made, so the "
              "mouth may not match it",
              heard->line->id, heard->scene->id);
    skit_hint(diags, "compile the Timeline again from its script or Episode");
}

bool skit_soundtrack_record(const SkitFilmDesc *desc, SkitDiags *diags)
{
    SkitArena *arena = skit_arena_new();
    HeardLines heard = lines_heard(arena, desc->picture.timeline, desc->frames);
    SkitRecipe *recipes = SKIT_NEW_ARRAY(arena, SkitRecipe, heard.count);
    SkitTake *takes = SKIT_NEW_ARRAY(arena, SkitTake, heard.count);
    for (size_t i = 0; i < heard.count; i++)
        recipes[i] = heard.items[i].line->recipe;
    bool recorded =
        skit_booth_record(desc->booth, recipes, heard.count, takes, desc->picture.progress, diags);
    for (size_t i = 0; recorded && i < heard.count; i++)
        check_take(&heard.items[i], &takes[i], diags);
    skit_arena_free(arena);
    return recorded;
}

typedef struct {
    SkitMixer *mixer;
    int64_t first_sample;
    const atomic_bool *stop;
    SkitDiags *diags;
} Source;

static bool read_mix(void *user, int64_t first, size_t count, float *stereo)
{
    Source *source = user;
    return !*source->stop && skit_mixer_read(source->mixer, source->first_sample + first, count,
                                             stereo, source->diags);
}

static int64_t sample_at(const SkitTimeline *timeline, int32_t frame)
{
    return (int64_t)frame * SKIT_SAMPLE_RATE / timeline->fps;
}

bool skit_soundtrack_encode(const SkitFilmDesc *desc, SkitSpool *spool, SkitReel *reel,
                            const atomic_bool *stop, SkitDiags *diags)
{
    const SkitTimeline *timeline = desc->picture.timeline;
    Source source = {skit_mixer_new(timeline, desc->booth),
                     sample_at(timeline, desc->frames.start_frame), stop, diags};
    SkitAudioDesc audio = {
        .sample_rate = SKIT_SAMPLE_RATE,
        .sample_count = sample_at(timeline, desc->frames.end_frame) - source.first_sample,
        .read = read_mix,
        .user = &source,
    };
    bool encoded = skit_audio_encode(&audio, spool, reel, diags);
    skit_mixer_free(source.mixer);
    return encoded;
}

#include "pipeline/soundtrack.h"

#include <ebur128.h>
#include <glib.h>

#include "base/names.h"
#include "media/audio.h"
#include "sound/files.h"
#include "sound/mix.h"
#include "sound/sources.h"

static const double film_lufs = -16;
/* A film of footsteps and room tone is meant to be quiet. */
static const double most_boost_db = 15;
/* The limiter makes no difference that matters to a change this small. */
static const double small_change_db = 0.6;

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
    skit_check_sound_files(&desc->picture.timeline->library, skit_booth_show_folder(desc->booth),
                           diags);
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

/* By ITU-R BS.1770. It is minus infinity for silence. */
static bool measure(Source *source, int64_t sample_count, double *lufs)
{
    enum { chunk = SKIT_SAMPLE_RATE };
    g_autofree float *stereo = g_new(float, (size_t)2 * chunk);
    ebur128_state *meter = skit_av_must(ebur128_init(2, SKIT_SAMPLE_RATE, EBUR128_MODE_I));
    bool read = true;
    for (int64_t first = 0; read && first < sample_count; first += chunk) {
        size_t count = (size_t)MIN(chunk, sample_count - first);
        read = read_mix(source, first, count, stereo);
        if (read)
            ebur128_add_frames_float(meter, stereo, count);
    }
    ebur128_loudness_global(meter, lufs);
    ebur128_destroy(&meter);
    return read;
}

/* The limiter takes back some of a large change, so the mix is then measured again. A fault is
 * left for the encoding to meet and report, once. */
static float levelling_gain(const SkitFilmDesc *desc, Source source, int64_t sample_count)
{
    const int most_tries = 5;
    source.mixer = skit_mixer_new(desc->picture.timeline, desc->booth);
    source.diags = skit_diags_new();
    double gain_db = 0, lufs = 0, change_db = INFINITY;
    for (int i = 0; i < most_tries && fabs(change_db) > small_change_db; i++) {
        skit_mixer_set_gain(source.mixer, (float)pow(10, gain_db / 20));
        if (!measure(&source, sample_count, &lufs) || !isfinite(lufs))
            break;
        change_db = fmin(film_lufs - lufs, most_boost_db - gain_db);
        gain_db += round(change_db * 100) / 100;
    }
    skit_diags_free(source.diags);
    skit_mixer_free(source.mixer);
    return (float)pow(10, gain_db / 20);
}

bool skit_soundtrack_encode(const SkitFilmDesc *desc, SkitSpool *spool, SkitReel *reel,
                            const atomic_bool *stop, SkitDiags *diags)
{
    const SkitTimeline *timeline = desc->picture.timeline;
    Source source = {NULL, skit_sample_at(timeline, desc->frames.start_frame), stop, diags};
    SkitAudioDesc audio = {
        .sample_rate = SKIT_SAMPLE_RATE,
        .sample_count = skit_sample_at(timeline, desc->frames.end_frame) - source.first_sample,
        .read = read_mix,
        .user = &source,
    };
    float gain = levelling_gain(desc, source, audio.sample_count);
    source.mixer = skit_mixer_new(timeline, desc->booth);
    skit_mixer_set_gain(source.mixer, gain);
    bool encoded = skit_audio_encode(&audio, spool, reel, diags);
    skit_mixer_free(source.mixer);
    return encoded;
}

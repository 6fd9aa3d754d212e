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
    int64_t first_sample, sample_count;
    SkitProgress progress;
    SkitDiags *diags;
} Source;

static Source source_of(const SkitFilmDesc *desc, SkitMixer *mixer, SkitProgress progress,
                        SkitDiags *diags)
{
    const SkitTimeline *timeline = desc->picture.timeline;
    int64_t first = skit_sample_at(timeline, desc->frames.start_frame);
    return (Source){mixer, first, skit_sample_at(timeline, desc->frames.end_frame) - first,
                    progress, diags};
}

static bool read_mix(void *user, int64_t first, size_t count, float *stereo)
{
    Source *source = user;
    return skit_progress(source->progress, "levels", (size_t)first, (size_t)source->sample_count) &&
           skit_mixer_read(source->mixer, source->first_sample + first, count, stereo,
                           source->diags);
}

/* By ITU-R BS.1770. It is minus infinity for silence. */
static bool measure(Source *source, double *lufs)
{
    enum { chunk = SKIT_SAMPLE_RATE };
    g_autofree float *stereo = g_new(float, (size_t)2 * chunk);
    ebur128_state *meter = skit_av_must(ebur128_init(2, SKIT_SAMPLE_RATE, EBUR128_MODE_I));
    bool read = true;
    for (int64_t first = 0; read && first < source->sample_count; first += chunk) {
        size_t count = (size_t)MIN(chunk, source->sample_count - first);
        read = read_mix(source, first, count, stereo);
        if (read)
            ebur128_add_frames_float(meter, stereo, count);
    }
    ebur128_loudness_global(meter, lufs);
    ebur128_destroy(&meter);
    return read;
}

/* The limiter takes back some of a large change, so the mix is then measured again. */
static bool find_gain(Source *source, float *gain)
{
    const int most_tries = 5;
    double gain_db = 0, lufs = 0, change_db = INFINITY;
    *gain = 1;
    for (int i = 0; i < most_tries && fabs(change_db) > small_change_db; i++) {
        skit_mixer_set_gain(source->mixer, *gain);
        if (!measure(source, &lufs))
            return false;
        change_db = isfinite(lufs) ? fmin(film_lufs - lufs, most_boost_db - gain_db) : 0;
        gain_db += round(change_db * 100) / 100;
        *gain = (float)pow(10, gain_db / 20);
    }
    return true;
}

SkitMixer *skit_soundtrack_mixer(const SkitFilmDesc *desc, SkitProgress progress, SkitDiags *diags)
{
    /* Each pass meets the same warnings, and the caller's own pass reports them. */
    Source source = source_of(desc, skit_mixer_new(desc->picture.timeline, desc->booth), progress,
                              skit_diags_new());
    float gain;
    if (find_gain(&source, &gain)) {
        skit_mixer_free(source.mixer);
        source.mixer = skit_mixer_new(desc->picture.timeline, desc->booth);
        skit_mixer_set_gain(source.mixer, gain);
    } else {
        g_clear_pointer(&source.mixer, skit_mixer_free);
        skit_diags_add_all(diags, source.diags);
    }
    skit_diags_free(source.diags);
    return source.mixer;
}

static bool until_stopped(void *stop, const char *stage G_GNUC_UNUSED, size_t done G_GNUC_UNUSED,
                          size_t total G_GNUC_UNUSED)
{
    return !*(const atomic_bool *)stop;
}

bool skit_soundtrack_encode(const SkitFilmDesc *desc, SkitSpool *spool, SkitReel *reel,
                            const atomic_bool *stop, SkitDiags *diags)
{
    SkitProgress progress = {until_stopped, (void *)stop};
    Source source = source_of(desc, skit_soundtrack_mixer(desc, progress, diags), progress, diags);
    SkitAudioDesc audio = {
        .sample_rate = SKIT_SAMPLE_RATE,
        .sample_count = source.sample_count,
        .read = read_mix,
        .user = &source,
    };
    bool encoded = source.mixer && skit_audio_encode(&audio, spool, reel, diags);
    skit_mixer_free(source.mixer);
    return encoded;
}

#include "pipeline/soundtrack.h"

#include <ebur128.h>
#include <glib.h>

#include "base/names.h"
#include "media/audio.h"
#include "pipeline/tasks.h"
#include "sound/files.h"
#include "sound/mix.h"
#include "sound/sources.h"

static const double film_lufs = -16;
/* A film of footsteps and room tone is meant to be quiet. */
static const double most_boost_db = 15;
/* The limiter makes no difference that matters to a change this small. */
static const double small_change_db = 0.6;

/* The sound is measured and encoded in pieces, many at once. They lie at fixed places, so the
 * result does not depend on how many. */
enum { piece_samples = 24 * SKIT_SAMPLE_RATE, slice_samples = SKIT_SAMPLE_RATE / 10 };
_Static_assert(piece_samples % SKIT_AAC_PACKET_SAMPLES == 0, "a piece is whole packets");
enum { most_desks = 16 }; /* Each may hold its own copy of the music. */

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

typedef struct Mixing Mixing;

/* What one thread works with. */
typedef struct {
    Mixing *mixing;
    SkitMixer *mixer;
    SkitSpool *spool;
    SkitDiags *diags; /* Of the task in hand. */
} Desk;

struct Mixing {
    const SkitFilmDesc *desc;
    SkitProgress progress;
    int64_t first_sample, sample_count;
    size_t piece_count;
    Desk desks[most_desks];
    SkitDiags *heard; /* Every pass meets the same warnings, and so may two pieces. */
    float gain;
    double *powers; /* Of each whole slice, as the ear weighs it. */
    SkitReel *pieces;
    atomic_size_t pieces_done;
    atomic_bool stop;
};

static Mixing begin_mixing(const SkitFilmDesc *desc, SkitProgress progress)
{
    const SkitTimeline *timeline = desc->picture.timeline;
    int64_t first = skit_sample_at(timeline, desc->frames.start_frame);
    int64_t count = skit_sample_at(timeline, desc->frames.end_frame) - first;
    size_t pieces = (size_t)((count + piece_samples - 1) / piece_samples);
    return (Mixing){desc,
                    progress,
                    first,
                    count,
                    pieces,
                    .heard = skit_diags_new(),
                    .gain = 1,
                    .powers = g_new0(double, (size_t)(count / slice_samples)),
                    .pieces = g_new0(SkitReel, pieces)};
}

static void report_each_once(const SkitDiags *heard, SkitDiags *diags)
{
    g_autoptr(GHashTable) said = g_hash_table_new(g_str_hash, g_str_equal);
    SKIT_EACH (const SkitDiag, diag, heard->list) {
        if (!g_hash_table_add(said, (void *)diag->message))
            continue;
        skit_report(diags, diag->severity, diag->where, diag->code, "%s", diag->message);
        if (diag->hint)
            skit_hint(diags, "%s", diag->hint);
    }
}

static void end_mixing(Mixing *mixing)
{
    for (size_t i = 0; i < mixing->piece_count; i++)
        skit_reel_clear(&mixing->pieces[i]);
    for (Desk *desk = mixing->desks; desk < mixing->desks + most_desks; desk++) {
        skit_mixer_free(desk->mixer);
        skit_spool_free(desk->spool);
    }
    skit_diags_free(mixing->heard);
    g_free(mixing->powers);
    g_free(mixing->pieces);
}

static Desk *ready_desk(Mixing *mixing, size_t hand, SkitDiags *diags)
{
    Desk *desk = &mixing->desks[hand];
    desk->mixing = mixing;
    desk->diags = diags;
    if (!desk->mixer)
        desk->mixer = skit_mixer_new(mixing->desc->picture.timeline, mixing->desc->booth);
    skit_mixer_set_gain(desk->mixer, mixing->gain);
    return desk;
}

static bool read_mix(void *user, int64_t first, size_t count, float *stereo)
{
    Desk *desk = user;
    return !desk->mixing->stop && skit_mixer_read(desk->mixer, desk->mixing->first_sample + first,
                                                  count, stereo, desk->diags);
}

static void report_progress(void *user)
{
    Mixing *mixing = user;
    if (!skit_progress(mixing->progress, "levels", mixing->pieces_done, mixing->piece_count))
        mixing->stop = true;
}

static bool run_pass(Mixing *mixing, bool (*run)(void *, size_t, size_t, SkitDiags *))
{
    size_t desks = (size_t)CLAMP(mixing->desc->jobs, 1, most_desks);
    mixing->pieces_done = 0;
    SkitTasksDesc tasks = {mixing->piece_count, desks, run, mixing, &mixing->stop, report_progress};
    return skit_tasks_finish(skit_tasks_start(&tasks), mixing->heard);
}

static bool measure_piece(void *user, size_t hand, size_t piece, SkitDiags *diags)
{
    Mixing *mixing = user;
    Desk *desk = ready_desk(mixing, hand, diags);
    ebur128_state *meter = skit_av_must(ebur128_init(2, SKIT_SAMPLE_RATE, EBUR128_MODE_M));
    float stereo[2 * slice_samples];
    int64_t first = (int64_t)piece * piece_samples;
    int64_t end = MIN(first + piece_samples, mixing->sample_count);
    for (; first + slice_samples <= end && read_mix(desk, first, slice_samples, stereo);
         first += slice_samples) {
        double lufs = -INFINITY;
        ebur128_add_frames_float(meter, stereo, slice_samples);
        ebur128_loudness_window(meter, 1000 * slice_samples / SKIT_SAMPLE_RATE, &lufs);
        mixing->powers[first / slice_samples] = pow(10, lufs / 10);
    }
    ebur128_destroy(&meter);
    mixing->pieces_done++;
    return first + slice_samples > end;
}

/* Of the stretches of four slices that are over the floor. */
static double mean_power(const Mixing *mixing, double floor)
{
    double sum = 0, count = 0;
    for (int64_t i = 3; i < mixing->sample_count / slice_samples; i++) {
        const double *slices = &mixing->powers[i - 3];
        double power = (slices[0] + slices[1] + slices[2] + slices[3]) / 4;
        sum += power > floor ? power : 0;
        count += power > floor;
    }
    return count > 0 ? sum / count : 0;
}

/* Gated as ITU-R BS.1770 has it. It is minus infinity for silence. */
static double loudness_lufs(const Mixing *mixing)
{
    const double silence = 1e-7, pause_share = 0.1;
    double floor = fmax(silence, pause_share * mean_power(mixing, silence));
    return 10 * log10(mean_power(mixing, floor));
}

/* The limiter takes back some of a large change, so the mix is then measured again. */
static bool find_gain(Mixing *mixing)
{
    const int most_tries = 5;
    double gain_db = 0, change_db = INFINITY;
    for (int i = 0; i < most_tries && fabs(change_db) > small_change_db; i++) {
        if (!run_pass(mixing, measure_piece))
            return false;
        double lufs = loudness_lufs(mixing);
        change_db = isfinite(lufs) ? fmin(film_lufs - lufs, most_boost_db - gain_db) : 0;
        gain_db += round(change_db * 100) / 100;
        mixing->gain = (float)pow(10, gain_db / 20);
    }
    return true;
}

SkitMixer *skit_soundtrack_mixer(const SkitFilmDesc *desc, SkitProgress progress, SkitDiags *diags)
{
    Mixing mixing = begin_mixing(desc, progress);
    SkitMixer *mixer =
        find_gain(&mixing) ? skit_mixer_new(desc->picture.timeline, desc->booth) : NULL;
    /* The caller's own pass will meet any warnings. */
    if (mixer)
        skit_mixer_set_gain(mixer, mixing.gain);
    else
        report_each_once(mixing.heard, diags);
    end_mixing(&mixing);
    return mixer;
}

static bool encode_piece(void *user, size_t hand, size_t piece, SkitDiags *diags)
{
    Mixing *mixing = user;
    Desk *desk = ready_desk(mixing, hand, diags);
    int64_t first = (int64_t)piece * piece_samples;
    SkitAudioDesc audio = {SKIT_SAMPLE_RATE,
                           mixing->sample_count,
                           read_mix,
                           desk,
                           .first_sample = first,
                           .end_sample = first + piece_samples,
                           .draft = mixing->desc->draft};
    if (!desk->spool)
        desk->spool = skit_spool_new(mixing->desc->picture.path, diags);
    return desk->spool && skit_audio_encode(&audio, desk->spool, &mixing->pieces[piece], diags);
}

static bool splice(const Mixing *mixing, SkitSpool *spool, SkitReel *reel)
{
    *reel = skit_reel_begin_as(spool, mixing->pieces[0].format);
    AVPacket *packet = skit_av_must(av_packet_alloc());
    bool whole = true;
    for (size_t i = 0; i < mixing->piece_count; i++)
        for (SkitReel rest = mixing->pieces[i]; whole && rest.packet_count;)
            whole = skit_reel_read(&rest, packet, mixing->heard) &&
                    skit_reel_add(reel, packet, mixing->heard);
    av_packet_free(&packet);
    return whole;
}

static bool until_stopped(void *stop, const char *stage G_GNUC_UNUSED, size_t done G_GNUC_UNUSED,
                          size_t total G_GNUC_UNUSED)
{
    return !*(const atomic_bool *)stop;
}

bool skit_soundtrack_encode(const SkitFilmDesc *desc, SkitSpool *spool, SkitReel *reel,
                            const atomic_bool *stop, SkitDiags *diags)
{
    Mixing mixing = begin_mixing(desc, (SkitProgress){until_stopped, (void *)stop});
    bool whole =
        find_gain(&mixing) && run_pass(&mixing, encode_piece) && splice(&mixing, spool, reel);
    report_each_once(mixing.heard, diags);
    end_mixing(&mixing);
    return whole;
}

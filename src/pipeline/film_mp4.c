/* The thread that asks for a film speaks and compiles its scenes, and others find or make their
 * segments as they come. Once the last is known, more make the sound. The first thread then reports
 * on them all, and joins what they made. */
#include "pipeline/film_mp4.h"

#include "export/subtitles.h"
#include "pipeline/footage.h"
#include "pipeline/glyphs.h"
#include "pipeline/soundtrack.h"
#include "pipeline/tasks.h"

typedef struct {
    SkitFilmPlan *plan;
    const SkitFilmDesc *desc; /* The plan's. */
    bool joins;
    SkitArena *arena;
    int32_t planned_frame; /* The footage has the segments before this. */
    SkitFootage *footage;
    SkitSpool *sound_spool;
    SkitReel sound;
    atomic_bool stop;
} Film;

static bool encode_sound(void *user, size_t hand, size_t task, SkitDiags *diags)
{
    (void)hand, (void)task;
    Film *film = user;
    film->sound_spool = skit_spool_new(film->desc->picture.path, diags);
    return film->sound_spool &&
           skit_soundtrack_encode(film->desc, film->sound_spool, &film->sound, &film->stop, diags);
}

/* How far the sound has got is not known, but the wait for it can be stopped. */
static void await_sound(void *user)
{
    Film *film = user;
    if (!skit_progress(film->desc->picture.progress, "sound", 0, 0))
        film->stop = true;
}

static void add_segments(Film *film)
{
    const SkitFilmDesc *desc = film->desc;
    SkitSpan rest = {MAX(film->planned_frame, desc->frames.start_frame), desc->frames.end_frame};
    SkitSegments segments = skit_plan_segments(film->arena, desc->picture.timeline, rest);
    if (film->plan->assembly && skit_last_segment_may_grow(&segments))
        segments.count--;
    if (segments.count)
        film->planned_frame = SKIT_LAST(segments)->end_frame;
    skit_footage_add(film->footage, desc, segments);
}

/* A fault in the picture stops the voices too. */
static bool report_speech(void *user, const char *stage, size_t done, size_t total)
{
    Film *film = user;
    return !film->stop && skit_progress(film->desc->picture.progress, stage, done, total);
}

static bool add_scenes(Film *film)
{
    add_segments(film);
    while (film->plan->assembly) {
        if (!skit_film_plan_extend(film->plan, (SkitProgress){report_speech, film}))
            return false;
        add_segments(film);
    }
    return true;
}

static bool make_tracks(Film *film, SkitDiags *diags)
{
    const SkitFilmDesc *desc = film->desc;
    const SkitAssembly *assembly = film->plan->assembly;
    /* A stored Timeline's lines have yet to be spoken, which must begin before any thread does. */
    if (!assembly && !skit_soundtrack_record(desc, diags))
        return false;
    film->footage = skit_footage_begin(
        &(SkitFootageDesc){desc, film->joins ? SKIT_FROM_SHARDS : SKIT_FOR_THIS_FILM,
                           assembly && skit_assembly_speaks(assembly), &film->stop});
    if (!add_scenes(film) || (assembly && !skit_soundtrack_record(desc, diags)))
        film->stop = true;
    skit_footage_close(film->footage);
    if (!film->stop && !film->joins)
        skit_check_glyphs(&desc->picture, desc->frames, diags);

    SkitTasks *sound =
        skit_tasks_start(&(SkitTasksDesc){1, 1, encode_sound, film, &film->stop, await_sound});
    if (!skit_footage_finish(film->footage, diags))
        film->stop = true;
    return skit_tasks_finish(sound, diags);
}

static bool write_mp4(const Film *film, SkitDiags *diags)
{
    const SkitTimeline *timeline = film->desc->picture.timeline;
    SkitMp4Desc mp4 = {
        .title = timeline->title,
        .fps = timeline->fps,
        .sound = &film->sound,
    };
    mp4.segments = skit_footage_reels(film->footage, &mp4.segment_count);
    /* A player would show the track on top of those that are burnt in. */
    if (!film->desc->picture.subtitles)
        mp4.subtitles = skit_subtitles_for(film->arena, timeline, film->desc->frames);
    SkitOutput output;
    bool whole = skit_output_begin(&output, film->desc->picture.path, diags) &&
                 skit_mp4_write(&mp4, &output, diags) &&
                 skit_progress(film->desc->picture.progress, "joining", 1, 1);
    return skit_output_finish(&output, whole, diags);
}

bool skit_can_write_film(const char *path, SkitDiags *diags)
{
    SkitOutput trial;
    bool can = skit_output_begin(&trial, path, diags);
    skit_output_finish(&trial, false, diags);
    return can;
}

bool skit_write_film(SkitFilmPlan *plan, bool joins, char **report, SkitDiags *diags)
{
    Film film = {plan, &plan->film, joins, skit_arena_new()};
    bool whole = skit_can_write_film(plan->film.picture.path, diags) && make_tracks(&film, diags) &&
                 write_mp4(&film, diags);
    if (whole && joins)
        skit_footage_release(film.footage);
    *report = whole ? skit_footage_json(film.footage) : NULL;

    skit_reel_clear(&film.sound);
    skit_spool_free(film.sound_spool);
    g_clear_pointer(&film.footage, skit_footage_free);
    skit_arena_free(film.arena);
    return whole;
}

bool skit_write_shard(const SkitFilmDesc *desc, size_t shard, size_t shard_count, char **report,
                      SkitDiags *diags)
{
    SkitArena *arena = skit_arena_new();
    const SkitTimeline *timeline = desc->picture.timeline;
    SkitSegments all = skit_plan_segments(arena, timeline, desc->frames);
    atomic_bool stop = false;
    SkitFootage *footage =
        skit_footage_begin(&(SkitFootageDesc){desc, SKIT_FOR_A_JOIN, .stop = &stop});
    skit_footage_add(footage, desc,
                     skit_share_of_segments(arena, timeline, all, shard, shard_count));
    skit_footage_close(footage);
    SkitPictureDesc unnamed = desc->picture;
    unnamed.path = NULL;
    skit_check_glyphs(&unnamed, desc->frames, diags);
    bool whole = skit_footage_finish(footage, diags);
    *report = whole ? skit_footage_json(footage) : NULL;
    skit_footage_free(footage);
    skit_arena_free(arena);
    return whole;
}

/* Some threads find or make a film's segments while others make its sound, and the thread that
 * asked for the film reports on them and joins what they made. */
#include "pipeline/film.h"

#include "export/subtitles.h"
#include "pipeline/footage.h"
#include "pipeline/glyphs.h"
#include "pipeline/soundtrack.h"
#include "pipeline/tasks.h"

typedef struct {
    const SkitFilmDesc *desc;
    SkitArena *arena;
    SkitSegments segments;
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

static bool make_tracks(Film *film, SkitDiags *diags)
{
    SkitTasks *sound =
        skit_tasks_start(&(SkitTasksDesc){1, 1, encode_sound, film, &film->stop, await_sound});
    if (film->desc->joins ? !skit_footage_gather(film->footage, diags)
                          : !skit_footage_make(film->footage, SKIT_FOR_THIS_FILM, diags))
        film->stop = true;
    return skit_tasks_finish(sound, diags);
}

static bool write_mp4(const Film *film, SkitDiags *diags)
{
    const SkitTimeline *timeline = film->desc->picture.timeline;
    SkitMp4Desc mp4 = {
        .title = timeline->title,
        .fps = timeline->fps,
        .segments = skit_footage_reels(film->footage),
        .segment_count = film->segments.count,
        .sound = &film->sound,
    };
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

bool skit_write_film(const SkitFilmDesc *desc, char **report, SkitDiags *diags)
{
    Film film = {.desc = desc, .arena = skit_arena_new()};
    film.segments = skit_plan_segments(film.arena, desc->picture.timeline, desc->frames);
    film.footage = skit_footage_new(desc, film.segments, &film.stop);
    if (!desc->joins)
        skit_check_glyphs(&desc->picture, desc->frames, diags);

    bool whole = skit_can_write_film(desc->picture.path, diags) &&
                 skit_soundtrack_record(desc, diags) && make_tracks(&film, diags) &&
                 write_mp4(&film, diags);
    if (whole && desc->joins)
        skit_footage_release(film.footage);
    *report = whole ? skit_footage_json(film.footage) : NULL;

    skit_reel_clear(&film.sound);
    skit_spool_free(film.sound_spool);
    skit_footage_free(film.footage);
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
    SkitFootage *footage = skit_footage_new(
        desc, skit_share_of_segments(arena, timeline, all, shard, shard_count), &stop);
    SkitPictureDesc unnamed = desc->picture;
    unnamed.path = NULL;
    skit_check_glyphs(&unnamed, desc->frames, diags);
    bool whole = skit_footage_make(footage, SKIT_FOR_A_JOIN, diags);
    *report = whole ? skit_footage_json(footage) : NULL;
    skit_footage_free(footage);
    skit_arena_free(arena);
    return whole;
}

/* Each worker draws and encodes whole segments, one more encodes the sound, and the thread that
 * asked for the film reports on them and joins what they made. */
#include "pipeline/film.h"

#include <glib.h>

#include "export/subtitles.h"
#include "media/video.h"
#include "pipeline/glyphs.h"
#include "pipeline/painter.h"
#include "pipeline/segments.h"
#include "pipeline/soundtrack.h"

static const guint64 report_every_usec = G_USEC_PER_SEC / 10;

typedef struct Film Film;
typedef struct Worker Worker;

struct Worker {
    Film *film;
    bool (*work)(Worker *worker);
    GThread *thread;
    SkitDiags *diags;
    SkitSpool *spool;
    SkitPainter *painter;
    SkitVideo *video;
};

struct Film {
    const SkitFilmDesc *desc;
    SkitArena *arena;
    SkitSegments segments;
    size_t *longest_first; /* Places in `segments`. */
    SkitReel *reels;       /* One for each of `segments`. */
    SkitReel sound;
    Worker *workers;
    size_t worker_count;
    GAsyncQueue *finished; /* Of workers. */
    atomic_size_t segments_taken, frames_done;
    atomic_bool stop;
};

static bool add_frame(Worker *w, int32_t frame)
{
    SkitPixels pixels;
    if (w->film->stop || !skit_paint(w->painter, frame, &pixels, w->diags))
        return false;
    for (size_t i = 0; i < pixels.changed_count; i++) {
        SkitRect r = pixels.changed[i];
        skit_video_paint(w->video, pixels.rgba, pixels.stride, r.x, r.y, r.width, r.height);
    }
    w->film->frames_done++;
    return skit_video_add_frame(w->video, w->diags);
}

static bool encode_segment(Worker *w, size_t index)
{
    SkitSpan span = w->film->segments.items[index];
    if (!skit_video_begin_segment(w->video, w->spool, &w->film->reels[index], w->diags))
        return false;
    for (int32_t frame = span.start_frame; frame < span.end_frame; frame++)
        if (!add_frame(w, frame))
            return false;
    return skit_video_end_segment(w->video, w->diags);
}

static bool encode_pictures(Worker *w)
{
    Film *film = w->film;
    const SkitPictureDesc *picture = &film->desc->picture;
    if (!w->painter && !(w->painter = skit_painter_new(picture, w->diags)))
        return false;
    w->video = skit_video_new(&(SkitVideoDesc){picture->width, picture->height,
                                               picture->timeline->fps, film->desc->draft});
    for (size_t taken; (taken = film->segments_taken++) < film->segments.count;)
        if (!encode_segment(w, film->longest_first[taken]))
            return false;
    return true;
}

static bool encode_sound(Worker *w)
{
    return skit_soundtrack_encode(w->film->desc, w->spool, &w->film->sound, &w->film->stop,
                                  w->diags);
}

static void *run_worker(void *worker)
{
    Worker *w = worker;
    if (!w->work(w))
        w->film->stop = true;
    g_async_queue_push(w->film->finished, w);
    return NULL;
}

static int by_length(const void *a, const void *b, void *segments)
{
    const SkitSpan *spans = segments;
    SkitSpan first = spans[*(const size_t *)a], second = spans[*(const size_t *)b];
    return (second.end_frame - second.start_frame) - (first.end_frame - first.start_frame);
}

/* With the short segments left to the last, the workers finish together. */
static void plan(Film *film)
{
    const SkitFilmDesc *desc = film->desc;
    film->segments = skit_plan_segments(film->arena, desc->picture.timeline, desc->frames);
    size_t count = film->segments.count;
    g_assert(count);
    film->reels = SKIT_NEW_ARRAY(film->arena, SkitReel, count);
    film->longest_first = SKIT_NEW_ARRAY(film->arena, size_t, count);
    for (size_t i = 0; i < count; i++)
        film->longest_first[i] = i;
    g_qsort_with_data(film->longest_first, (int)count, sizeof(size_t), by_length,
                      film->segments.items);

    size_t painters = MIN((size_t)MAX(desc->jobs, 1), count);
    film->worker_count = painters + 1;
    film->workers = SKIT_NEW_ARRAY(film->arena, Worker, film->worker_count);
    for (size_t i = 0; i < film->worker_count; i++)
        film->workers[i] = (Worker){film, i < painters ? encode_pictures : encode_sound,
                                    .diags = skit_diags_new()};
}

static bool start_workers(Film *film, SkitDiags *diags)
{
    for (Worker *w = film->workers; w < film->workers + film->worker_count; w++) {
        w->spool = skit_spool_new(film->desc->picture.path, diags);
        if (!w->spool)
            return false;
        g_autoptr(GError) error = NULL;
        w->thread = g_thread_try_new("skit-film", run_worker, w, &error);
        if (!w->thread) {
            skit_error(diags, (SkitWhere){0}, "film.no_thread", "%s", error->message);
            skit_hint(diags, "ask for fewer jobs");
            return false;
        }
    }
    return true;
}

static void report_progress(Film *film)
{
    SkitSpan frames = film->desc->frames;
    if (!film->stop && !skit_progress(film->desc->picture.progress, "frames", film->frames_done,
                                      (size_t)(frames.end_frame - frames.start_frame)))
        film->stop = true;
}

static bool run_workers(Film *film, SkitDiags *diags)
{
    if (!start_workers(film, diags))
        film->stop = true;
    for (size_t finished = 0; finished < film->worker_count && !film->stop;) {
        finished += g_async_queue_timeout_pop(film->finished, report_every_usec) != NULL;
        report_progress(film);
    }

    /* A full disk fails every worker, and is one fault. */
    size_t errors = skit_diags_count(diags, SKIT_ERROR);
    for (Worker *w = film->workers; w < film->workers + film->worker_count; w++) {
        if (w->thread)
            g_thread_join(w->thread);
        if (skit_diags_count(diags, SKIT_ERROR) == errors)
            skit_diags_add_all(diags, w->diags);
    }
    return !film->stop;
}

static bool join(const Film *film, const SkitOutput *output, SkitDiags *diags)
{
    const SkitTimeline *timeline = film->desc->picture.timeline;
    SkitMp4Desc mp4 = {
        .title = timeline->title,
        .fps = timeline->fps,
        .segments = film->reels,
        .segment_count = film->segments.count,
        .sound = &film->sound,
    };
    /* A player would show the track on top of those that are burnt in. */
    if (!film->desc->picture.subtitles)
        mp4.subtitles = skit_subtitles_for(film->arena, timeline, film->desc->frames);
    return skit_mp4_write(&mp4, output, diags);
}

static void clear(Film *film)
{
    for (Worker *w = film->workers; w < film->workers + film->worker_count; w++) {
        skit_video_free(w->video);
        skit_painter_free(w->painter);
        skit_spool_free(w->spool);
        skit_diags_free(w->diags);
    }
    for (size_t i = 0; i < film->segments.count; i++)
        skit_reel_clear(&film->reels[i]);
    skit_reel_clear(&film->sound);
    g_async_queue_unref(film->finished);
    skit_arena_free(film->arena);
}

bool skit_write_film(const SkitFilmDesc *desc, SkitDiags *diags)
{
    Film film = {.desc = desc, .arena = skit_arena_new(), .finished = g_async_queue_new()};
    plan(&film);
    skit_check_glyphs(&desc->picture, desc->frames, diags);

    /* The first painter is made here, so a machine that cannot draw says so before any work. */
    film.workers[0].painter = skit_painter_new(&desc->picture, diags);
    SkitOutput output = {0};
    bool whole = film.workers[0].painter && skit_output_begin(&output, desc->picture.path, diags) &&
                 skit_soundtrack_record(desc, diags) && run_workers(&film, diags) &&
                 join(&film, &output, diags);
    clear(&film);
    return skit_output_finish(&output, whole, diags);
}

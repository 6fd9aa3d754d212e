#include "pipeline/crew.h"

#include <glib.h>
#include <stdatomic.h>

struct SkitCrew {
    SkitCrewDesc desc;
    SkitHand *hands;
    size_t hand_count;
    GAsyncQueue *finished; /* Of hands. */
    atomic_size_t tasks_taken, frames_done;
    atomic_bool stop;
};

bool skit_hand_paint(SkitHand *hand, int32_t frame, SkitPixels *pixels)
{
    if (hand->crew->stop || !skit_paint(hand->painter, frame, pixels, hand->diags))
        return false;
    hand->crew->frames_done++;
    return true;
}

static void work(void *own, void *shared)
{
    SkitHand *hand = own;
    SkitCrew *crew = shared;
    hand->spool = skit_spool_new(crew->desc.picture->path, hand->diags);
    hand->painter = hand->spool ? skit_painter_new(crew->desc.picture, hand->diags) : NULL;
    bool going = hand->painter != NULL;
    for (size_t task; going && (task = crew->tasks_taken++) < crew->desc.task_count;)
        going = crew->desc.task(crew->desc.user, hand, task);
    if (!going)
        crew->stop = true;
    g_clear_pointer(&hand->painter, skit_painter_free);
    g_async_queue_push(crew->finished, hand);
}

static void watch(SkitCrew *crew)
{
    const guint64 report_every_usec = G_USEC_PER_SEC / 10;
    for (size_t left = crew->hand_count; left && !crew->stop;) {
        left -= g_async_queue_timeout_pop(crew->finished, report_every_usec) != NULL;
        if (!skit_progress(crew->desc.picture->progress, "frames", crew->frames_done,
                           crew->desc.frame_count))
            crew->stop = true;
    }
}

SkitCrew *skit_crew_run(const SkitCrewDesc *desc, SkitDiags *diags)
{
    SkitCrew *crew = g_new0(SkitCrew, 1);
    crew->desc = *desc;
    crew->hand_count = MAX(MIN((size_t)desc->jobs, desc->task_count), 1);
    crew->hands = g_new0(SkitHand, crew->hand_count);
    crew->finished = g_async_queue_new();
    for (size_t i = 0; i < crew->hand_count; i++)
        crew->hands[i] = (SkitHand){crew, .diags = skit_diags_new()};

    g_autoptr(GError) error = NULL;
    GThreadPool *threads = g_thread_pool_new(work, crew, (int)crew->hand_count, true, &error);
    if (error) {
        skit_error(diags, (SkitWhere){0}, "film.no_thread", "%s", error->message);
        crew->stop = true;
    }
    for (size_t i = 0; !error && i < crew->hand_count; i++)
        g_thread_pool_push(threads, &crew->hands[i], NULL);
    watch(crew);
    g_thread_pool_free(threads, false, true);

    /* What fails one hand, such as a full disk, fails them all, and is one fault. */
    size_t errors = skit_diags_count(diags, SKIT_ERROR);
    for (size_t i = 0; i < crew->hand_count && skit_diags_count(diags, SKIT_ERROR) == errors; i++)
        skit_diags_add_all(diags, crew->hands[i].diags);
    if (crew->stop)
        g_clear_pointer(&crew, skit_crew_free);
    return crew;
}

void skit_crew_free(SkitCrew *crew)
{
    if (!crew)
        return;
    for (size_t i = 0; i < crew->hand_count; i++) {
        skit_spool_free(crew->hands[i].spool);
        skit_diags_free(crew->hands[i].diags);
    }
    g_async_queue_unref(crew->finished);
    g_free(crew->hands);
    g_free(crew);
}

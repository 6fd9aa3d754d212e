#include "pipeline/crew.h"

#include <glib.h>

#include "pipeline/tasks.h"

struct SkitCrew {
    SkitCrewDesc desc;
    atomic_size_t frames_done;
    atomic_bool stop;
    SkitHand hands[];
};

bool skit_hand_paint(SkitHand *hand, int32_t frame, SkitPixels *pixels)
{
    if (hand->crew->stop || !skit_paint(hand->painter, frame, pixels, hand->diags))
        return false;
    hand->crew->frames_done++;
    return true;
}

static bool run_task(void *user, size_t thread, size_t task, SkitDiags *diags)
{
    SkitCrew *crew = user;
    SkitHand *hand = &crew->hands[thread];
    if (!hand->crew) {
        *hand = (SkitHand){crew, NULL, skit_spool_new(crew->desc.picture->path, diags), diags};
        hand->painter = hand->spool ? skit_painter_new(crew->desc.picture, diags) : NULL;
    }
    return hand->painter && crew->desc.task(crew->desc.user, hand, task);
}

static void report_progress(void *user)
{
    SkitCrew *crew = user;
    if (!skit_progress(crew->desc.picture->progress, "frames", crew->frames_done,
                       crew->desc.frame_count))
        crew->stop = true;
}

SkitCrew *skit_crew_run(const SkitCrewDesc *desc, SkitDiags *diags)
{
    SkitCrew *crew = g_malloc0(sizeof *crew + (size_t)desc->jobs * sizeof(SkitHand));
    crew->desc = *desc;
    SkitTasksDesc tasks = {desc->task_count, (size_t)desc->jobs, run_task, crew,
                           &crew->stop,      report_progress};
    bool done = skit_tasks_finish(skit_tasks_start(&tasks), diags);
    for (int i = 0; i < desc->jobs; i++)
        g_clear_pointer(&crew->hands[i].painter, skit_painter_free);
    if (!done)
        g_clear_pointer(&crew, skit_crew_free);
    return crew;
}

void skit_crew_free(SkitCrew *crew)
{
    for (int i = 0; crew && i < crew->desc.jobs; i++)
        skit_spool_free(crew->hands[i].spool);
    g_free(crew);
}

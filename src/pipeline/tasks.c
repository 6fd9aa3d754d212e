#include "pipeline/tasks.h"

#include <glib.h>

static const guint64 tick_usec = G_USEC_PER_SEC / 10;

typedef struct {
    SkitTasks *tasks;
    GThread *thread;
    SkitDiags *diags;
    bool failed_first;
} Hand;

struct SkitTasks {
    SkitTasksDesc desc;
    atomic_size_t taken;
    GAsyncQueue *finished; /* Of hands. */
    size_t hand_count;
    Hand hands[];
};

static void fail(Hand *hand)
{
    hand->failed_first = !atomic_exchange(hand->tasks->desc.stop, true);
}

static void *work(void *user)
{
    Hand *hand = user;
    SkitTasks *tasks = hand->tasks;
    const SkitTasksDesc *desc = &tasks->desc;
    for (size_t task; !*desc->stop && (task = tasks->taken++) < desc->task_count;)
        if (!desc->run(desc->user, (size_t)(hand - tasks->hands), task, hand->diags))
            fail(hand);
    g_async_queue_push(tasks->finished, hand);
    return NULL;
}

SkitTasks *skit_tasks_start(const SkitTasksDesc *desc)
{
    size_t count = MIN(desc->hand_count, desc->task_count);
    SkitTasks *tasks = g_malloc0(sizeof *tasks + count * sizeof(Hand));
    tasks->desc = *desc;
    tasks->finished = g_async_queue_new();
    while (tasks->hand_count < count && !*desc->stop) {
        Hand *hand = &tasks->hands[tasks->hand_count++];
        *hand = (Hand){tasks, .diags = skit_diags_new()};
        g_autoptr(GError) error = NULL;
        hand->thread = g_thread_try_new("skit-film", work, hand, &error);
        if (hand->thread)
            continue;
        skit_error(hand->diags, (SkitWhere){0}, "film.no_thread", "%s", error->message);
        skit_hint(hand->diags, "ask for fewer jobs");
        fail(hand);
    }
    return tasks;
}

bool skit_tasks_finish(SkitTasks *tasks, SkitDiags *diags)
{
    const SkitTasksDesc *desc = &tasks->desc;
    for (size_t finished = 0; finished < tasks->hand_count && !*desc->stop;) {
        finished += g_async_queue_timeout_pop(tasks->finished, tick_usec) != NULL;
        if (desc->tick && !*desc->stop)
            desc->tick(desc->user);
    }
    for (Hand *hand = tasks->hands; hand < tasks->hands + tasks->hand_count; hand++) {
        if (hand->thread)
            g_thread_join(hand->thread);
        if (hand->failed_first || !skit_diags_count(hand->diags, SKIT_ERROR))
            skit_diags_add_all(diags, hand->diags);
        skit_diags_free(hand->diags);
    }
    bool whole = !*desc->stop;
    g_async_queue_unref(tasks->finished);
    g_free(tasks);
    return whole;
}

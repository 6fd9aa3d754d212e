#include "pipeline/backlog.h"

#include <glib.h>

typedef struct {
    void *work;
    size_t size, arrival;
} Piece;

struct SkitBacklog {
    GMutex lock;
    GCond changed;
    GSequence *pieces;
    size_t arrivals;
    bool closed;
};

SkitBacklog *skit_backlog_new(void)
{
    SkitBacklog *backlog = g_new0(SkitBacklog, 1);
    g_mutex_init(&backlog->lock);
    g_cond_init(&backlog->changed);
    backlog->pieces = g_sequence_new(g_free);
    return backlog;
}

void skit_backlog_free(SkitBacklog *backlog)
{
    g_sequence_free(backlog->pieces);
    g_cond_clear(&backlog->changed);
    g_mutex_clear(&backlog->lock);
    g_free(backlog);
}

static int largest_first(const void *a, const void *b, void *unused G_GNUC_UNUSED)
{
    const Piece *first = a, *second = b;
    if (first->size != second->size)
        return first->size > second->size ? -1 : 1;
    return first->arrival < second->arrival ? -1 : 1;
}

void skit_backlog_add(SkitBacklog *backlog, void *work, size_t size)
{
    g_mutex_lock(&backlog->lock);
    Piece piece = {work, size, backlog->arrivals++};
    g_sequence_insert_sorted(backlog->pieces, g_memdup2(&piece, sizeof piece), largest_first, NULL);
    g_cond_broadcast(&backlog->changed);
    g_mutex_unlock(&backlog->lock);
}

void skit_backlog_close(SkitBacklog *backlog)
{
    g_mutex_lock(&backlog->lock);
    backlog->closed = true;
    g_cond_broadcast(&backlog->changed);
    g_mutex_unlock(&backlog->lock);
}

void *skit_backlog_take(SkitBacklog *backlog)
{
    g_mutex_lock(&backlog->lock);
    while (!backlog->closed && g_sequence_is_empty(backlog->pieces))
        g_cond_wait(&backlog->changed, &backlog->lock);
    GSequenceIter *first = g_sequence_get_begin_iter(backlog->pieces);
    void *work = NULL;
    if (!g_sequence_iter_is_end(first)) {
        work = ((Piece *)g_sequence_get(first))->work;
        g_sequence_remove(first);
    }
    g_mutex_unlock(&backlog->lock);
    return work;
}

void skit_backlog_await_close(SkitBacklog *backlog)
{
    g_mutex_lock(&backlog->lock);
    while (!backlog->closed)
        g_cond_wait(&backlog->changed, &backlog->lock);
    g_mutex_unlock(&backlog->lock);
}

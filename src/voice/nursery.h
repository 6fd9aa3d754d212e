/* A small process that starts others. A program that is drawing cannot well fork: the child would
 * inherit locks that its threads hold, and every page of its frames would then fault once more. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <sys/types.h>

typedef struct SkitNursery SkitNursery;

/* What a child does. It writes to `pipe`, and returns its exit status. Its memory is the caller's
 * as it was when the nursery was opened, so an order may point into that. It has no other file
 * open, no signal handlers, and the C locale. */
typedef int SkitNurseryWork(const void *order, int pipe);

/* If it cannot be opened, that shows when a child is asked for. */
SkitNursery *skit_nursery_open(SkitNurseryWork *work, size_t order_size);
/* Each child has been reaped by then. NULL is allowed. */
void skit_nursery_close(SkitNursery *nursery);

typedef struct {
    pid_t pid;
    int pipe; /* The end to read. */
} SkitChild;

/* False, with errno set, where there can be no child. */
bool skit_nursery_start(SkitNursery *nursery, const void *order, SkitChild *child);

/* Closes its pipe and waits for it. Gives its wait status, or 0 where that has been lost. */
int skit_nursery_reap(SkitNursery *nursery, SkitChild child, bool kills);

/* Work that one thread adds to while others take from it. The largest piece is taken first, so that
 * the threads finish together. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct SkitBacklog SkitBacklog;

SkitBacklog *skit_backlog_new(void);
void skit_backlog_free(SkitBacklog *backlog);

void skit_backlog_add(SkitBacklog *backlog, void *work, size_t size);
/* There will be no more. */
void skit_backlog_close(SkitBacklog *backlog);

/* Waits for some. NULL once it is closed and empty. */
void *skit_backlog_take(SkitBacklog *backlog);
void skit_backlog_await_close(SkitBacklog *backlog);

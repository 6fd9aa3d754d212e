#pragma once

#include <stdbool.h>
#include <stddef.h>

/* Long work reports here, on the thread that asked for it, and stops when told to. */
typedef struct {
    bool (*report)(void *user, const char *stage, size_t done, size_t total);
    void *user;
} SkitProgress;

/* False once the caller wants the work stopped. */
static inline bool skit_progress(SkitProgress progress, const char *stage, size_t done,
                                 size_t total)
{
    return !progress.report || progress.report(progress.user, stage, done, total);
}

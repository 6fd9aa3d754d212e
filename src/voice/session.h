/* Speaks a list of lines in order, several at once, so that the first can be used while the rest
 * are being spoken. */
#pragma once

#include "base/progress.h"
#include "voice/shelf.h"

typedef struct {
    SkitShelf *shelf;
    const char *show_folder;
    int jobs;
    const SkitRecipe *recipes; /* These two outlive the session. */
    SkitTake *takes;           /* One for each recipe, to be filled. */
    size_t count;
    bool afresh; /* Whatever the shelf has is spoken again. */
} SkitSessionDesc;

typedef struct SkitSession SkitSession;

/* It forks, so begin it before any threads that are to work alongside. NULL after an error. */
SkitSession *skit_session_begin(const SkitSessionDesc *desc, SkitDiags *diags);
/* Gives up the lines under way. NULL is allowed. */
void skit_session_end(SkitSession *session);

/* Whether the shelf lacked any line. */
bool skit_session_speaks(const SkitSession *session);

/* Fills the first `count` takes, and leaves the next lines being spoken. Piper is slow to start, so
 * if it has to be run it is given all of its lines among the first `batch_count`. False after an
 * error, or with none where `progress` asked to stop. Only in that case can it be called again. */
bool skit_session_await(SkitSession *session, size_t count, size_t batch_count,
                        SkitProgress progress);

/* An Episode's file while one editor has it, and the steps by which it can be undone. */
#pragma once

#include <jansson.h>

#include "base/diag.h"

typedef struct {
    const char *path;
    const char
        *bytes; /* As they were found, byte-order mark and all. NULL where there is no text. */
    const char *history_path;
    json_t *steps; /* {"before", "after": the file's bytes, packed; "directed": it was a rewrite} */
    size_t done;   /* The steps from here on have been undone. */
    int lock;      /* The folder, open. */
    bool locked;
    SkitArena *arena;
    SkitDiags *diags;
} SkitHistory;

/* Waits for any other editor, then reads. The file need not exist. Close it, whatever this returns.
 */
bool skit_history_open(SkitHistory *history, SkitArena *arena, const char *path, const char *root,
                       SkitDiags *diags);
void skit_history_close(SkitHistory *history);

/* What undoing, or else redoing, would make of the file. NULL where that cannot be done, with the
 * reason in `diags` if they are given. */
const char *skit_history_peek(const SkitHistory *history, bool undo, SkitDiags *diags);

/* Whether that step was a rewrite, and not a batch of ops. */
bool skit_history_directed(const SkitHistory *history, bool undo);

/* Each replaces the file: as a new step, or by what skit_history_peek gave. */
bool skit_history_write(SkitHistory *history, const char *text, bool directed);
bool skit_history_step(SkitHistory *history, bool undo, const char *text);

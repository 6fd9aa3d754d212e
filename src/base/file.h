/* Users' files: text in, and outputs that appear under their names only when they are whole. */
#pragma once

#include "base/diag.h"
#include "base/scratch.h"

/* The file as UTF-8 text without a byte-order mark. NULL, and an error, where it is missing,
 * empty, too large, a PDF or the like, or in another encoding. It may be a pipe. */
const char *skit_read_text(SkitArena *arena, const char *path, SkitDiags *diags);

/* An output under way. Write to `draft`, an empty file beside `path`, then finish. */
typedef struct {
    const char *path;
    char *draft;
    SkitScratch *scratch;
} SkitOutput;

/* Makes any missing folders, too. */
bool skit_output_begin(SkitOutput *output, const char *path, SkitDiags *diags);

/* Gives a `whole` draft its name and removes any other. True where the output now stands. */
bool skit_output_finish(SkitOutput *output, bool whole, SkitDiags *diags);

bool skit_write_file(const char *path, const void *bytes, size_t size, SkitDiags *diags);

/* Whether both exist, and are one file under whatever names. Either may be NULL. */
bool skit_same_file(const char *a, const char *b);

/* Each is always false. */
bool skit_report_unwritable(const char *path, const char *reason, SkitDiags *diags);
bool skit_report_output_is_input(const char *path, SkitDiags *diags);

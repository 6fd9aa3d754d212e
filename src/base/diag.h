/* Reporting. A code is stable and tests match it, so the wording is free to improve. */
#pragma once

#include "base/list.h"
#include "skit/diagnostics.h"

/* A place in the author's own file: a line of text, or a JSON Pointer. Any part may be missing. */
typedef struct {
    const char *file;
    int32_t line;
    const char *pointer;
} SkitWhere;

typedef struct {
    SkitSeverity severity;
    const char *code;
    SkitWhere where;
    const char *message;
    const char *hint;
} SkitDiag;

/* It copies every string, so it outlives the documents that it speaks of. */
struct SkitDiags {
    SkitArena *arena;
    SKIT_LIST(SkitDiag) list;
    size_t counts[SKIT_NOTE + 1];
    bool unabridged; /* It is for code that acts on every fault, and not for a person to read. */
};

void skit_report(SkitDiags *diags, SkitSeverity severity, SkitWhere where, const char *code,
                 const char *format, ...) SKIT_PRINTF(5, 6);
#define skit_error(diags, ...) skit_report(diags, SKIT_ERROR, __VA_ARGS__)
#define skit_warn(diags, ...) skit_report(diags, SKIT_WARNING, __VA_ARGS__)
#define skit_note(diags, ...) skit_report(diags, SKIT_NOTE, __VA_ARGS__)

/* Says what to try about the diagnostic just reported. */
void skit_hint(SkitDiags *diags, const char *format, ...) SKIT_PRINTF(2, 3);

/* Whether a check that began with `errors_before` has found as many as anybody would read. */
bool skit_diags_enough(const SkitDiags *diags, size_t errors_before);

/* Appends what another list holds, such as a worker thread's. */
void skit_diags_add_all(SkitDiags *diags, const SkitDiags *others);

/* The first diagnostic with this code, or NULL. */
const SkitDiag *skit_diags_find(const SkitDiags *diags, const char *code);

/* The place of one field of the JSON object at `where`. A line of a script stays as it is. */
SkitWhere skit_where_field(SkitDiags *diags, SkitWhere where, const char *key);

static inline SkitWhere skit_where_file(const char *file)
{
    return (SkitWhere){.file = file};
}

/* The first pass over Fountain: notes and the boneyard come out, and lines are left. */
#pragma once

#include "base/diag.h"

typedef enum {
    SKIT_FOUNTAIN_TEXT,
    SKIT_FOUNTAIN_BLANK,
    SKIT_FOUNTAIN_TWO_SPACES, /* Blank, but a speech may go on after it. */
} SkitFountainLineKind;

typedef struct {
    SkitFountainLineKind kind;
    const char *text;  /* Trimmed, with all its marks. */
    const char *plain; /* The same without emphasis and escapes. */
    int32_t number;
    size_t indent; /* In spaces. */
    SkitStrings notes;
} SkitFountainLine;

/* The first and last are blank. A line that held only a note is not here: the line before has the
 * note. */
typedef SKIT_LIST(SkitFountainLine) SkitFountainLines;

SkitFountainLines skit_fountain_lines(SkitArena *arena, const char *text, const char *file,
                                      SkitDiags *diags);

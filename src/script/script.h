/* A screenplay as a flat list of elements, whichever format it was written in. */
#pragma once

#include "base/fields.h"

typedef enum {
    SKIT_SCRIPT_HEADING,
    SKIT_SCRIPT_ACTION,
    SKIT_SCRIPT_CHARACTER,
    SKIT_SCRIPT_PARENTHETICAL,
    SKIT_SCRIPT_DIALOGUE,
    SKIT_SCRIPT_LYRIC,
    SKIT_SCRIPT_TRANSITION,
    SKIT_SCRIPT_CENTERED,
} SkitScriptElementType;

typedef struct {
    SkitScriptElementType type;
    /* Without emphasis marks, forcing marks, notes or indents; lines are joined by \n. A character
     * is the bare name, and a parenthetical keeps its brackets. */
    const char *text;
    int32_t line;           /* Its first, from 1. */
    const char *number;     /* A heading's scene number. */
    SkitStrings extensions; /* A character's, without their brackets: "V.O.", "CONT'D". */
    bool dual;              /* This character speaks over the speech before. */
    SkitStrings notes;      /* Written inside it, or on their own just after it. */
    size_t notes_after;     /* How many of those, at the end, are on their own. */
} SkitScriptElement;

typedef struct {
    const char *key; /* In lower case: "title", "draft date". */
    const char *value;
} SkitTitleEntry;

typedef struct {
    const char *file;
    SKIT_LIST(SkitTitleEntry) title_page;
    SKIT_LIST(SkitScriptElement) elements;
} SkitScript;

extern const SkitRecord skit_script_record;

/* `text` is valid UTF-8, and `file` its name for diagnostics. NULL after an error. */
SkitScript *skit_fountain_read(SkitArena *arena, const char *text, const char *file,
                               SkitDiags *diags);
SkitScript *skit_fdx_read(SkitArena *arena, const char *text, const char *file, SkitDiags *diags);

/* Both readers hand their paragraphs here, so that either format gives the same Script. */
#pragma once

#include <glib.h>

#include "script/script.h"

typedef struct {
    SkitArena *arena;
    SkitScript *script;
    GString *text;           /* The last element's, while more lines may join it. */
    SkitStrings early_notes; /* Written before the first element, which takes them. */
} SkitScriptBuilder;

/* Reports a text that is over `most_mb`. Directing takes a few hundred times a script's size. */
bool skit_script_fits(const char *text, size_t most_mb, const char *file, SkitDiags *diags);

SkitScriptBuilder skit_script_begin(SkitArena *arena, const char *file);

/* A cue is split into its name and extensions, and a heading gives up its #number#. The element
 * stays where it is until the next is added. */
SkitScriptElement *skit_script_add(SkitScriptBuilder *builder, SkitScriptElementType type,
                                   const char *text, int32_t line);

/* Adds a line to the last element. */
void skit_script_continue(SkitScriptBuilder *builder, const char *text);

void skit_script_add_note(SkitScriptBuilder *builder, const char *note, bool on_its_own);

bool skit_script_ends_with(const SkitScriptBuilder *builder, SkitScriptElementType type);

SkitScript *skit_script_finish(SkitScriptBuilder *builder);

/* Whether it starts with INT, EXT or the like, in either case. */
bool skit_script_has_heading_prefix(const char *text);

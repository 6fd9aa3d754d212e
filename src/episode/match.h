/* Which scenes, cues and shots of one draft are which of the next. Ids cannot say, since they are
 * numbered afresh; this goes by the words, and by their neighbours where the words repeat. */
#pragma once

#include <glib.h>

#include "episode/changes.h"

/* Its tables go from one JSON row to another. */
typedef struct {
    GHashTable *later;   /* From a row of the old draft to the new one's. */
    GHashTable *earlier; /* And back. */
    GHashTable *scenes;  /* From a cue or a shot of either draft to its scene. */
} SkitMatch;

/* It borrows from both Episodes, and lasts as long as the arena. */
SkitMatch skit_match_drafts(SkitArena *arena, json_t *old_draft, json_t *new_draft);

/* Whether two cues are the same words from the same mouth. */
bool skit_same_paragraph(const json_t *a, const json_t *b);

/* The scenes and paragraphs that were added, reworded or removed. */
SkitChanges skit_changes_of_script(SkitArena *arena, json_t *old_draft, json_t *new_draft);

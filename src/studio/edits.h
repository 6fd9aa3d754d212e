/* The panels' edits. They live in an Episode file: the input itself, or one beside the script,
 * which the first edit makes. Call these with `editing` held, and not `lock`. */
#pragma once

#include "studio/session.h"

typedef enum { STUDIO_APPLY, STUDIO_UNDO, STUDIO_REDO, STUDIO_FORGET_DROPPED } StudioEditing;

/* Returns the library's report, or NULL after a refusal. `ops` is for STUDIO_APPLY. */
json_t *studio_edit(const StudioSession *s, StudioEditing how, const char *ops, SkitDiags *diags);

bool studio_has_edits(const StudioSession *s);

/* `{changes, canUndo, canRedo}`, or NULL where there is no Episode to ask about. */
json_t *studio_list_edits(const StudioSession *s);

/* Directs a script onto its edits, and returns the path of the result, or NULL after an error.
 * That is the Episode file where it is up to date, or the script has just been `rewritten`; else it
 * is a copy for the caller to remove. Edits that no longer apply are added to `dropped`, and also
 * make it a copy: a writer who moves a paragraph may well save between the cut and the paste. */
char *studio_direct_edited(const StudioSession *s, SkitProject *script, bool rewritten,
                           json_t *dropped, SkitDiags *diags);

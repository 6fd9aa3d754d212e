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
 * A writer who moves a paragraph may well save between the cut and the paste. So where edits no
 * longer apply, they are added to `dropped`, the Episode file is left as it was, and the result is
 * a copy for the caller to remove. */
char *studio_direct_edited(const StudioSession *s, SkitProject *script, json_t *dropped,
                           SkitDiags *diags);

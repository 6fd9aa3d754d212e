/* The user's files: which they are, when they change, and how the script is saved. */
#pragma once

#include "studio/session.h"

/* Sets the session's kind, and names and reads its sources. */
void studio_find_sources(StudioSession *s);

/* The rest are called with the lock held. */

/* Reads those that have changed, and have then kept still since the last call. */
void studio_poll_sources(StudioSession *s);

void studio_read_source(StudioSession *s, StudioSourceRole role);

typedef enum { STUDIO_SAVED, STUDIO_CONFLICT, STUDIO_UNWRITABLE } StudioSaving;

/* Writes the script, unless what is on disk is other than the revision that it was made from. */
StudioSaving studio_save_script(StudioSession *s, const char *text, const char *base,
                                SkitDiags *diags);

/* Writes a new file beside the script, and returns its path. NULL after an error. */
char *studio_save_copy(const StudioSession *s, const char *text, SkitDiags *diags);

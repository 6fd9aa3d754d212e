/* Pictures of who is in a show, with no set and no speech. */
#pragma once

#include "show/show.h"

/* Each takes a show whose characters are cast. */

/* One character: a turnaround, every expression and the mouths of speech. */
bool skit_write_model_sheet(const SkitShow *cast, const SkitCharacter *character, const char *path,
                            SkitDiags *diags);

/* Everybody side by side, to one scale. There is at least one. */
bool skit_write_line_up(const SkitShow *cast, const char *path, SkitDiags *diags);

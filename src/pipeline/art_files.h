/* The pictures that a show names: read from beside it, or checked where a Timeline holds them. */
#pragma once

#include "show/show.h"

/* Fills the show's `pictures`. `file` is the show's own. */
bool skit_load_art(SkitArena *arena, SkitShow *show, const char *file, const char *root,
                   SkitDiags *diags);

/* Whether a stored library has, and can draw, every picture that it names. */
bool skit_check_art(SkitArena *arena, const SkitShow *library, const char *file, SkitDiags *diags);

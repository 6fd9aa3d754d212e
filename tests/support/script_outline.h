#pragma once

#include "script/script.h"
#include "support/check.h"

/* A Script as one string: `character:OTTO(V.O.)^|dialogue:Hello.[[note]]|heading:INT. HALL#4`. */
const char *script_outline(const SkitScript *script);

/* What the director leans on, whatever the input was: lines in order, valid text, no speech without
 * a cue, and no cue without a speech. */
void assert_script_is_sound(const SkitScript *script);

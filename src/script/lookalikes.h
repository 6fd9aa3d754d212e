#pragma once

#include "script/script.h"

/* Warns of lines that were surely meant as headings or character cues, but by Fountain's rules are
 * not. The script is left as it is. */
void skit_warn_of_lookalikes(SkitArena *scratch, const SkitScript *script, SkitDiags *diags);

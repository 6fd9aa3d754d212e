/* Marks that stand inside a noun's description, and so end nothing. */
#pragma once

#include "direct/words.h"

/* Whether it can only say what something is like: "large", "dented", "well-worn". */
bool skit_is_attribute(const SkitWord *word);

/* Takes out the comma of "a long, low car" and the "and" of "a dark and narrow hall", and makes an
 * aside of the middle of "ADA -- 70, in a coat -- sits". */
void skit_close_up_attributes(SkitArena *arena, const char *text, SkitWords *words);

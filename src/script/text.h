/* The text of a screenplay, made the same however it was typed and saved. */
#pragma once

#include "base/arena.h"

/* Composed accents, \n for every line end, a plain space for every other kind, and no control or
 * zero-width characters or terminal's codes. Tabs stay. */
char *skit_script_clean(SkitArena *arena, const char *text);

/* Each line without its indent and trailing spaces, and no empty line at either end. */
char *skit_script_trim(SkitArena *arena, const char *text);

char *skit_script_upper(SkitArena *arena, const char *text);

/* Whether it has a capital letter and no small one. */
bool skit_script_is_upper(const char *text, size_t length);

bool skit_script_ends_sentence(const char *text);

/* One line of Fountain without its emphasis marks and escapes. */
char *skit_script_plain(SkitArena *arena, const char *line);

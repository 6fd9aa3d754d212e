/* Text that is copied from a terminal brings its colours and links along, as ECMA-48's codes. */
#pragma once

#include "base/arena.h"

/* The text itself, where it has none. */
const char *skit_without_terminal_codes(SkitArena *arena, const char *text);

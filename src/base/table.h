/* Hash tables that last as long as their arena. They own neither keys nor values. */
#pragma once

#include <glib.h>

#include "base/arena.h"

GHashTable *skit_table_by_name(SkitArena *arena);
GHashTable *skit_table_by_address(SkitArena *arena);

/* The queue that a table of queues has for this key. It is made, empty, if there is none. */
GQueue *skit_table_queue(SkitArena *arena, GHashTable *table, const void *key);

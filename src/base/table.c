#include "base/table.h"

static GHashTable *kept_in(SkitArena *arena, GHashTable *table)
{
    skit_arena_keep(arena, table, (GDestroyNotify)g_hash_table_unref);
    return table;
}

GHashTable *skit_table_by_name(SkitArena *arena)
{
    return kept_in(arena, g_hash_table_new(g_str_hash, g_str_equal));
}

GHashTable *skit_table_by_address(SkitArena *arena)
{
    return kept_in(arena, g_hash_table_new(NULL, NULL));
}

GQueue *skit_table_queue(SkitArena *arena, GHashTable *table, const void *key)
{
    GQueue *queue = g_hash_table_lookup(table, key);
    if (!queue) {
        queue = g_queue_new();
        skit_arena_keep(arena, queue, (GDestroyNotify)g_queue_free);
        g_hash_table_insert(table, (void *)key, queue);
    }
    return queue;
}

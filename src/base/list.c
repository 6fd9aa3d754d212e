#include "base/list.h"

#include <string.h>

#include "base/table.h"

struct SkitIndex {
    GHashTable *first_with_id;
    const void *items; /* It serves any copy of the list that still starts with these. */
    size_t count;
};

void *skit_list_grow(SkitArena *arena, void *items, size_t count, size_t *capacity, size_t size)
{
    if (items && count < *capacity)
        return items;
    *capacity = count < 4 ? 4 : count * 2;
    void *moved = skit_alloc(arena, *capacity, size);
    return items ? memcpy(moved, items, count * size) : moved;
}

static bool serves(const SkitIndex *index, const void *items, size_t count)
{
    return index && index->items == items && index->count <= count;
}

SkitIndex *skit_list_index(SkitArena *arena, SkitIndex *index, void *items, size_t count,
                           size_t size)
{
    const size_t few = 16; /* These are as quickly looked through. */
    if (count <= few)
        return NULL;
    if (!serves(index, items, count)) {
        index = SKIT_NEW(arena, SkitIndex);
        *index = (SkitIndex){skit_table_by_name(arena), items};
    }
    for (; index->count < count; index->count++) {
        void *item = (char *)items + index->count * size;
        char *id = *(char **)item;
        if (id && !g_hash_table_contains(index->first_with_id, id))
            g_hash_table_insert(index->first_with_id, id, item);
    }
    return index;
}

void *skit_list_find(const SkitIndex *index, void *items, size_t count, size_t size, const char *id)
{
    size_t indexed = serves(index, items, count) ? index->count : 0;
    void *found = id && indexed ? g_hash_table_lookup(index->first_with_id, id) : NULL;
    if (found)
        return found;
    for (size_t i = indexed; id && i < count; i++) {
        void *item = (char *)items + i * size;
        const char *own = *(const char **)item;
        if (own && strcmp(own, id) == 0)
            return item;
    }
    return NULL;
}

void skit_list_move_last(void *items, size_t count, size_t size, size_t index)
{
    g_autofree void *last = g_memdup2((char *)items + (count - 1) * size, size);
    char *place = (char *)items + index * size;
    memmove(place + size, place, (count - 1 - index) * size);
    memcpy(place, last, size);
}

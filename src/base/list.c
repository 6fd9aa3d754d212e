#include "base/list.h"

#include <glib.h>
#include <string.h>

void *skit_list_grow(SkitArena *arena, void *items, size_t count, size_t *capacity, size_t size)
{
    if (items && count < *capacity)
        return items;
    *capacity = count < 4 ? 4 : count * 2;
    void *moved = skit_alloc(arena, *capacity, size);
    return items ? memcpy(moved, items, count * size) : moved;
}

void *skit_list_find(void *items, size_t count, size_t size, const char *id)
{
    for (size_t i = 0; id && i < count; i++) {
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

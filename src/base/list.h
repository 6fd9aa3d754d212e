/* Growable arrays in an arena. A zeroed list is empty, and a push may move its items. */
#pragma once

#include "base/arena.h"

#define SKIT_LIST(T)                                                                               \
    struct {                                                                                       \
        T *items;                                                                                  \
        size_t count, capacity;                                                                    \
    }

typedef SKIT_LIST(const char *) SkitStrings;

/* SKIT_PUSH(arena, scene->cues, (SkitCue){.id = id}); */
#define SKIT_PUSH(arena, list, ...)                                                                \
    ((list).items = skit_list_grow(arena, (list).items, (list).count, &(list).capacity,            \
                                   sizeof(__typeof__(*(list).items))),                             \
     (list).items[(list).count] = (__VA_ARGS__), (void)(list).count++)

#define SKIT_INSERT(arena, list, index, ...)                                                       \
    (SKIT_PUSH(arena, list, __VA_ARGS__),                                                          \
     skit_list_move_last((list).items, (list).count, sizeof(__typeof__(*(list).items)), index))

#define SKIT_LAST(list) (&(list).items[(list).count - 1])

/* SKIT_EACH (const SkitCue, cue, scene->cues) { ... } */
#define SKIT_EACH(T, item, list)                                                                   \
    for (T *item = (list).items; item && item < (list).items + (list).count; item++)

/* The first item with this id, or NULL. It serves lists of strings, and of structs whose first
 * member is their id. A NULL id finds nothing. */
#define SKIT_FIND(list, id)                                                                        \
    ((__typeof__((list).items))skit_list_find((list).items, (list).count,                          \
                                              sizeof(__typeof__(*(list).items)), id))

void *skit_list_grow(SkitArena *arena, void *items, size_t count, size_t *capacity, size_t size)
    __attribute__((returns_nonnull));
void *skit_list_find(void *items, size_t count, size_t size, const char *id);
void skit_list_move_last(void *items, size_t count, size_t size, size_t index);

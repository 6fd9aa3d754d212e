/* Growable arrays in an arena. A zeroed list is empty, and a push may move its items. */
#pragma once

#include "base/arena.h"

typedef struct SkitIndex SkitIndex;

#define SKIT_LIST(T)                                                                               \
    struct {                                                                                       \
        T *items;                                                                                  \
        size_t count, capacity;                                                                    \
        SkitIndex *by_id;                                                                          \
    }

typedef SKIT_LIST(const char *) SkitStrings;

/* SKIT_PUSH(arena, scene->cues, (SkitCue){.id = id}); */
#define SKIT_PUSH(arena, list, ...)                                                                \
    ((list).items = skit_list_grow(arena, (list).items, (list).count, &(list).capacity,            \
                                   sizeof(__typeof__(*(list).items))),                             \
     (list).items[(list).count] = (__VA_ARGS__), (void)(list).count++)

#define SKIT_INSERT(arena, list, index, ...)                                                       \
    (SKIT_PUSH(arena, list, __VA_ARGS__), (list).by_id = NULL,                                     \
     skit_list_move_last((list).items, (list).count, sizeof(__typeof__(*(list).items)), index))

#define SKIT_LAST(list) (&(list).items[(list).count - 1])

/* SKIT_EACH (const SkitCue, cue, scene->cues) { ... } */
#define SKIT_EACH(T, item, list)                                                                   \
    for (T *item = (list).items; item && item < (list).items + (list).count; item++)

/* The first item with this id, or NULL. It serves lists of strings, and of structs whose first
 * member is their id. A NULL id finds nothing. */
#define SKIT_FIND(list, id)                                                                        \
    ((__typeof__((list).items))skit_list_find((list).by_id, (list).items, (list).count,            \
                                              sizeof(__typeof__(*(list).items)), id))

/* Lets SKIT_FIND go straight to any item that the list now has, for as long as the arena lasts.
 * Items that are pushed later are looked through, until it is indexed again. Whatever reorders or
 * renames items, other than these macros, must set `by_id` to NULL. */
#define SKIT_INDEX(arena, list)                                                                    \
    ((void)((list).by_id = skit_list_index(arena, (list).by_id, (list).items, (list).count,        \
                                           sizeof(__typeof__(*(list).items)))))

/* For a list that is searched while it grows long. No other thread may be searching a copy. */
#define SKIT_PUSH_INDEXED(arena, list, ...)                                                        \
    (SKIT_PUSH(arena, list, __VA_ARGS__), SKIT_INDEX(arena, list))

void *skit_list_grow(SkitArena *arena, void *items, size_t count, size_t *capacity, size_t size)
    __attribute__((returns_nonnull));
SkitIndex *skit_list_index(SkitArena *arena, SkitIndex *index, void *items, size_t count,
                           size_t size);
void *skit_list_find(const SkitIndex *index, void *items, size_t count, size_t size,
                     const char *id);
void skit_list_move_last(void *items, size_t count, size_t size, size_t index);

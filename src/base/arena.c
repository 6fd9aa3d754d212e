#include "base/arena.h"

#include <glib.h>
#include <stdalign.h>
#include <string.h>

#ifdef __SANITIZE_ADDRESS__
/* A block for each allocation lets the sanitizer see overruns. */
static const size_t block_bytes = 0;
#else
static const size_t block_bytes = (size_t)64 * 1024;
#endif

typedef struct Block {
    struct Block *next;
    size_t used, size;
    alignas(max_align_t) unsigned char bytes[];
} Block;

typedef struct Kept {
    struct Kept *next;
    void *thing;
    void (*release)(void *);
} Kept;

struct SkitArena {
    Block *newest;
    Kept *kept;
};

SkitArena *skit_arena_new(void)
{
    return g_new0(SkitArena, 1);
}

void skit_arena_free(SkitArena *arena)
{
    if (!arena)
        return;
    for (const Kept *kept = arena->kept; kept; kept = kept->next)
        kept->release(kept->thing);
    while (arena->newest) {
        Block *block = arena->newest;
        arena->newest = block->next;
        g_free(block);
    }
    g_free(arena);
}

void *skit_alloc(SkitArena *arena, size_t count, size_t size)
{
    g_assert(size == 0 || count <= SIZE_MAX / 2 / size);
    size_t bytes = count * size, align = alignof(max_align_t);
    Block *block = arena->newest;
    size_t at = block ? (block->used + align - 1) / align * align : 0;
    if (!block || at + bytes > block->size) {
        size_t room = bytes > block_bytes ? bytes : block_bytes;
        block = g_malloc0(sizeof(Block) + room);
        block->next = arena->newest;
        block->size = room;
        arena->newest = block;
        at = 0;
    }
    block->used = at + bytes;
    return block->bytes + at;
}

void skit_arena_keep(SkitArena *arena, void *thing, void (*release)(void *))
{
    Kept *kept = SKIT_NEW(arena, Kept);
    *kept = (Kept){arena->kept, thing, release};
    arena->kept = kept;
}

char *skit_strndup(SkitArena *arena, const char *text, size_t length)
{
    return memcpy(skit_alloc(arena, length + 1, 1), text, length);
}

char *skit_strdup(SkitArena *arena, const char *text)
{
    return text ? skit_strndup(arena, text, strlen(text)) : NULL;
}

char *skit_adopt(SkitArena *arena, char *text)
{
    char *copy = skit_strdup(arena, text);
    g_free(text);
    return copy;
}

char *skit_vformat(SkitArena *arena, const char *format, va_list args)
{
    return skit_adopt(arena, g_strdup_vprintf(format, args));
}

char *skit_format(SkitArena *arena, const char *format, ...)
{
    va_list args;
    va_start(args, format);
    char *text = skit_vformat(arena, format, args);
    va_end(args);
    return text;
}

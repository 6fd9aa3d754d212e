/* A document owns one arena and is freed in one call. Running out of memory aborts. */
#pragma once

#include <stdarg.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define SKIT_PRINTF(text, first) __attribute__((format(printf, text, first)))
#define SKIT_COUNT(array) (sizeof(array) / sizeof((array)[0]))

typedef struct SkitArena SkitArena;

SkitArena *skit_arena_new(void);
void skit_arena_free(SkitArena *arena);

/* Has the arena release something of another library's, as it is freed itself. */
void skit_arena_keep(SkitArena *arena, void *thing, void (*release)(void *));

/* Zeroed, and aligned for any of our types. */
void *skit_alloc(SkitArena *arena, size_t count, size_t size) __attribute__((returns_nonnull));
#define SKIT_NEW(arena, T) ((T *)skit_alloc(arena, 1, sizeof(T)))
#define SKIT_NEW_ARRAY(arena, T, count) ((T *)skit_alloc(arena, count, sizeof(T)))

char *skit_strdup(SkitArena *arena, const char *text); /* NULL stays NULL. */
char *skit_strndup(SkitArena *arena, const char *text, size_t length);
char *skit_format(SkitArena *arena, const char *format, ...) SKIT_PRINTF(2, 3);
char *skit_vformat(SkitArena *arena, const char *format, va_list args) SKIT_PRINTF(2, 0);
/* Moves a string that GLib allocated into the arena. */
char *skit_adopt(SkitArena *arena, char *text);

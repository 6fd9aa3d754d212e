/* What a line's letters say about its language. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    size_t latin,
        others; /* How much there is to read, in Latin letters: an ideograph is several. */
    const char *language; /* The likeliest for its other letters, or NULL. */
    bool ideographs;
} SkitWriting;

SkitWriting skit_writing_of(const char *text);

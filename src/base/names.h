/* Ids, and help with mistyped ones. */
#pragma once

#include <string.h>

#include "base/diag.h"

/* Whether both are there, and equal. */
static inline bool skit_same(const char *a, const char *b)
{
    return a && b && strcmp(a, b) == 0;
}

/* UTF-8 text in Unicode's NFC, so that an accent is the same however it was typed. */
char *skit_composed(SkitArena *arena, const char *text);

/* A name as an id, in any alphabet: "Dr. Bennett" is dr-bennett, "WILL'S DATE" wills-date. It is
 * empty for a name with no letter or digit. */
const char *skit_slug(SkitArena *arena, const char *name);

/* Where a name stands in a NULL-ended array, or -1. */
int32_t skit_name_index(const char *const *names, const char *name);

/* Gathers the names that would have been right, to hint at the one that was meant. */
typedef struct {
    const char *wanted;
    const char *nearest;
    size_t distance;
    const char *offered[12];
    size_t count;
} SkitSuggestion;

void skit_suggest(SkitSuggestion *suggestion, const char *name);

/* Offers each id of a list, as SKIT_FIND reads them. */
#define SKIT_SUGGEST_ALL(suggestion, list)                                                         \
    for (size_t offer = 0; offer < (list).count; offer++)                                          \
    skit_suggest(suggestion, *(const char *const *)&(list).items[offer])

/* Whether the nearest is so like what was wanted that it was probably meant. */
bool skit_is_near_miss(const SkitSuggestion *suggestion);

/* Hints at a near miss, else at all the choices where they are few, else at the nearest. */
void skit_hint_suggestion(SkitDiags *diags, const SkitSuggestion *suggestion);

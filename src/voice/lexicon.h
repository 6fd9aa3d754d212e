/* A show's pronunciations, sorted so that a word of dialogue meets only those that begin as it
 * does. */
#pragma once

#include "base/list.h"

typedef struct {
    const char *word, *say;
} SkitPronunciation;
typedef SKIT_LIST(SkitPronunciation) SkitPronunciations;

typedef struct SkitLexicon SkitLexicon;

/* It borrows from the rows. Of two that differ only in case, the first counts. */
const SkitLexicon *skit_lexicon_new(SkitArena *arena, SkitPronunciations rows);

/* The text with its pronunciations put in, for g_free. The longest entry wins, and what it puts in
 * is not looked up again. It gives up once the result is certainly longer than `most_letters`. A
 * NULL lexicon is an empty one. */
char *skit_pronounced(const SkitLexicon *lexicon, const char *text, size_t most_letters);

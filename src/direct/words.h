/* Prose into words, each with its lemma and its classes. */
#pragma once

#include "direct/lexicon.h"

typedef struct SkitPerson SkitPerson;

typedef enum {
    SKIT_MARK_NONE,  /* A word. */
    SKIT_MARK_COMMA, /* Or a dash or a colon. */
    SKIT_MARK_STOP,
    SKIT_MARK_QUESTION,
} SkitPunctuation;

typedef enum { SKIT_FORM_BASE, SKIT_FORM_S, SKIT_FORM_ING, SKIT_FORM_ED } SkitForm;

typedef struct {
    SkitPunctuation mark;
    const char *text;     /* As written, without 's. It is empty for a mark. */
    const char *lower;    /* As a slug. */
    const char *lemma;    /* Read as a verb: "sit" for sat. */
    const char *singular; /* Read as a noun. */
    SkitForm form;
    const SkitEntry *entry; /* Of `lower`. */
    const SkitEntry *verb;  /* Of `lemma`. */
    const SkitEntry *noun;  /* Of `singular`. */
    float number;           /* 0 for a word that is none. */
    bool capitalised, capitals, possessive;
    bool dash;          /* Of a comma: it was written as one. */
    bool label;         /* It says which of several: the end of GUARD #1, COP 2 or THUG B. */
    const char *aside;  /* What stands in brackets after it. */
    size_t start, end;  /* Bytes of the text. */
    SkitPerson *person; /* Whom it names or stands for, once that is known. */
} SkitWord;

/* There is a stop before `items[0]`, and the last item is one, so a reader may look one word either
 * way without counting. Quotations and asides are left out. */
typedef struct {
    SkitWord *items;
    size_t count;
} SkitWords;

/* One word, out of any context. It keeps `text`. */
SkitWord skit_word_from(SkitArena *arena, const char *text);

SkitWords skit_words(SkitArena *arena, const char *text);
/* The same, but an act in brackets is read as if it stood between commas, and descriptions are
 * closed up. */
SkitWords skit_action_words(SkitArena *arena, const char *text);

/* Classes of grammar go by the spelling, verbs' by the lemma, and nouns' by the singular too. */
bool skit_word_is(const SkitWord *word, SkitWordClass word_class);
bool skit_word_spelled(const SkitWord *word, const char *lower);
/* Whether it is a form of this verb, which need not be in the verb table. */
bool skit_word_inflects(const SkitWord *word, const char *verb);
bool skit_word_inflects_any(const SkitWord *word, const SkitStrings *verbs);
/* Whether it is a form of one of these verbs of the table: "sit|stand". */
bool skit_word_inflects_one_of(const SkitWord *word, const char *verbs);
/* Whether it is what a phrase of the verb table means by `wanted`, which may be a choice:
 * "in|inside". */
bool skit_word_means(const SkitWord *word, const char *wanted);

/* Whether a list has it, in any form. `word` may be NULL. */
bool skit_word_listed(const SkitWord *word, const char *list);

bool skit_word_is_determiner(const SkitWord *word);
bool skit_word_is_pronoun(const SkitWord *word);
bool skit_word_is_auxiliary(const SkitWord *word);
bool skit_word_is_link(const SkitWord *word);
/* A noun, an adjective or a verb: a word that is not part of the grammar. */
bool skit_word_is_plain(const SkitWord *word);

static inline bool skit_word_ends_sentence(const SkitWord *word)
{
    return word->mark >= SKIT_MARK_STOP;
}

static inline bool skit_word_is_plural(const SkitWord *word)
{
    return word->singular != word->lower;
}

/* "Guards", "crowd" or "team". */
static inline bool skit_names_several(const SkitWord *word)
{
    return skit_word_is(word, SKIT_WORD_CROWD) || skit_word_is(word, SKIT_WORD_GROUP) ||
           (skit_word_is_plural(word) && skit_word_is(word, SKIT_WORD_PERSON));
}

/* Whether it has one of these endings, which end in NULL, after at least so many bytes. */
bool skit_has_ending(const char *word, const char *const *endings, size_t least_stem);

/* "Happy" for happily, where the verb table has it; else NULL. */
const char *skit_adjective_of(SkitArena *arena, const SkitWord *adverb);

/* 2 for "second" or "2nd"; 0 for a word that is no ordinal. */
int32_t skit_word_ordinal(const SkitWord *word);

/* The words from `first` to `last`, both included, as a slug. */
const char *skit_words_slug(SkitArena *arena, const SkitWord *first, const SkitWord *last);

/* The first word of this class, or NULL. */
const SkitWord *skit_words_find(SkitWords words, SkitWordClass word_class);

/* Noun phrases: "the three of them", "his cold mug", "DICK STEEL". */
#pragma once

#include "direct/things.h"

typedef enum {
    SKIT_NOUN_NONE,
    SKIT_NOUN_NAMED, /* The kinds from here to EVERYONE are people. */
    SKIT_NOUN_ROLE,  /* "a waiter" */
    SKIT_NOUN_HE_OR_SHE,
    SKIT_NOUN_EACH_OTHER,
    SKIT_NOUN_THEY,
    SKIT_NOUN_EVERYONE,
    SKIT_NOUN_NOBODY, /* Or nothing. */
    SKIT_NOUN_EVERYTHING,
    SKIT_NOUN_IT,
    SKIT_NOUN_PROP,
    SKIT_NOUN_FIXTURE, /* An element or a mark of the set. */
    SKIT_NOUN_BODY,
    SKIT_NOUN_MEASURE,
    SKIT_NOUN_OTHER,
} SkitNounKind;

typedef struct SkitNoun SkitNoun;
struct SkitNoun {
    SkitNounKind kind;
    SkitWord *head;
    SkitWord *owner;        /* "his" or "Otto's". */
    const SkitThing *thing; /* NULL for a prop of no known kind. */
    float count;            /* 0 where no number is written. */
    bool determined, indefinite;
    const SkitNoun *also; /* The next in "Otto, Ada and the Chief". */
};

typedef enum { SKIT_NOUN_AS_SUBJECT, SKIT_NOUN_AS_LAST_SUBJECT, SKIT_NOUN_AS_OBJECT } SkitNounUse;

/* Reads at least one word, and leaves `at` after the phrase. A subject ends at what may be its
 * verb; the last of several subjects has a plural one. */
SkitNoun skit_read_noun(const SkitThings *things, SkitWord **at, SkitNounUse use);

/* Whether this word starts a clause of its own, as "holding" does in "stands holding a mug". */
bool skit_starts_participle(const SkitThings *things, const SkitWord *word);

static inline bool skit_noun_is_people(const SkitNoun *noun)
{
    return noun->kind >= SKIT_NOUN_NAMED && noun->kind <= SKIT_NOUN_EVERYONE;
}

bool skit_noun_is_plural(const SkitNoun *noun);

/* Whose it is, as a noun of its own; of kind NONE if nobody's. */
SkitNoun skit_noun_owner(const SkitNoun *noun);

/* Adds to a list of nouns, which may be empty. Copies of the list stay as they were. */
void skit_noun_append(SkitArena *arena, SkitNoun *list, SkitNoun noun);

/* The first length among the words from `first` up to `end`, in metres, or 0: "two and a half
 * feet". */
float skit_read_length_m(const SkitWord *first, const SkitWord *end);

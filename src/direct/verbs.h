/* A clause against the verb table. */
#pragma once

#include "direct/clauses.h"

typedef struct {
    const SkitVerb *verb; /* NULL where no row fits. */
    SkitNoun doer;        /* The subject; the owner of "her eyes"; or who a passive is "by". */
    SkitNoun object;      /* What the verb or its phrase is aimed at. */
    bool suffered;        /* A passive with nobody to do it: `object` is its subject. */
    size_t length;        /* Of the phrase, in words. */
    const SkitWording *wording;
} SkitMeaning;

/* The row with the longest phrase that fits, and of those the first. Whether the clause really
 * happens is for the caller to ask. */
SkitMeaning skit_clause_meaning(const SkitClause *written, bool afloat);

/* The same, whatever its subject is. */
SkitMeaning skit_meaning_for_a_person(const SkitClause *clause);

static inline SkitPlay skit_plays(const SkitMeaning *meaning)
{
    return meaning->verb ? meaning->verb->plays : SKIT_PLAYS_NOTHING;
}

static inline bool skit_needs_somebody(const SkitVerb *verb)
{
    return verb->object == SKIT_NEEDS_PERSON || verb->object == SKIT_NEEDS_BODY;
}

static inline bool skit_clause_happens(const SkitClause *clause)
{
    return !clause->negated && !clause->unreal && clause->subject.kind != SKIT_NOUN_NOBODY;
}

bool skit_noun_fits(const SkitNoun *noun, SkitNeed need);

/* Whether any row has this verb as something that could be seen. */
bool skit_names_an_act(const SkitWord *verb);

/* Whether there are two objects, a person and a thing: "him the salt". */
bool skit_gives_to_somebody(const SkitParts *parts);

/* The first noun among the parts that is a person, a prop or a fixture, and whose preposition is of
 * this class; or NULL. */
const SkitNoun *skit_part_after(const SkitParts *parts, SkitWordClass preposition);

/* Whether a preposition or a noun among the parts is this word, or means it. */
bool skit_parts_say(const SkitParts *parts, const char *word);
bool skit_parts_name(const SkitParts *parts, SkitWordClass word_class);

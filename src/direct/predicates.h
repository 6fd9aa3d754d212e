/* A clause from its verb onward, and the links that end one. */
#pragma once

#include "direct/clauses.h"

/* A place in a sentence. */
typedef struct {
    const SkitThings *things;
    SkitWord *at;
    SkitNoun recent; /* The last noun passed: what "who" would be about. */
} SkitCursor;

static inline bool skit_is_known_verb(const SkitWord *word)
{
    return word->verb->verbs.count && !word->person && !word->possessive;
}

/* Or the start of a phrase that serves as one: "hands on hips". */
bool skit_is_adjective(const SkitWord *word);

/* Whether such a phrase about the body starts here: "his arms folded". */
bool skit_is_pose(const SkitWord *word);
/* Whether it is a verb that needs a subject: "is", "sits". */
bool skit_is_finite(const SkitWord *word);
/* Or a preposition. */
bool skit_is_particle(const SkitWord *word);

/* Whether the cursor is at punctuation, a linking word, or the "to" of an infinitive. */
bool skit_at_link(const SkitCursor *cursor);
bool skit_at_noun(const SkitCursor *cursor);

/* Passes over adverbs, and returns whether one of them denies the clause. "All" and "both" are
 * adverbs only once there is a subject. */
bool skit_read_adverbs(SkitCursor *cursor, bool after_subject);

/* A particle, an object, or a preposition and its noun. */
void skit_read_part(SkitCursor *cursor, SkitParts *parts, SkitNounUse use);

/* Whether its object may have a bare verb of its own: "watches Otto leave", "makes Otto jump". */
bool skit_is_watching(const SkitClause *clause);
/* Whether it is what the clause before it watches: the "Otto leave". */
bool skit_is_watched(const SkitSentence *sentence, const SkitClause *clause);

/* The verb with its auxiliaries, and then its parts. */
void skit_read_predicate(SkitCursor *cursor, SkitClause *clause);

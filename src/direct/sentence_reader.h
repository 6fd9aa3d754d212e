/* How far a sentence has been read: what clauses.c and its helpers share. */
#pragma once

#include "direct/predicates.h"

/* What opens a stretch. */
typedef struct {
    bool comma, conjunction, meanwhile, subordinate, relative;
    bool supposing, infinitive, without, except;
    bool resumes;     /* It ends a supposition, and takes up the clause before that. */
    SkitNoun follows; /* The last noun before it. */
} Link;

typedef struct {
    SkitCursor cursor;
    SkitArena *arena;
    SkitSentence sentence;
    Link link;
    SkitNoun waiting;  /* A subject that has not met its verb. */
    bool described;    /* It has been followed by a description. */
    SkitParts setting; /* Gathered for the next clause. */
    SkitNoun main;     /* The subject that a verb without one shares. */
    SkitNoun shown;    /* The people whom the sentence has presented. */
    size_t unowned;    /* How many of the last clauses still lack a subject: "Smiling, she..." */
} Reader;

static inline SkitClause *last_clause(const Reader *r)
{
    return r->sentence.clauses.count ? SKIT_LAST(r->sentence.clauses) : NULL;
}

static inline const SkitNoun *current_subject(const Reader *r)
{
    return r->waiting.kind ? &r->waiting : &r->main;
}

/* linking.c */

/* Moves past what opens the next stretch, and sets `link`. */
void skit_read_link(Reader *r);

/* verb_spotting.c */

/* Whether a word with no subject before it is a verb: "Looks at the card". */
bool skit_is_verb_alone(const Reader *r, const SkitWord *word);
/* The same for an adjective: "Furious." */
bool skit_is_adjective_alone(const SkitWord *word);
bool skit_at_verb_after_subject(const SkitCursor *cursor);

/* chains.c */

/* The subject of a verb that has none of its own. */
SkitNoun skit_shared_subject(const Reader *r, const SkitClause *clause);
/* Sets whether a clause that has just been read is denied, supposed, a purpose or simultaneous. */
void skit_read_bearing(const Reader *r, SkitClause *clause, bool own_subject);

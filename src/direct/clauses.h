/* Sentences into clauses: who, the verb, and the particles, objects and places that go with it. */
#pragma once

#include "direct/nouns.h"

/* A particle has no noun, and an object no preposition. */
typedef struct {
    const SkitWord *preposition;
    SkitNoun noun;
    bool in_hand; /* Written as "mug in hand". */
} SkitPart;

typedef SKIT_LIST(SkitPart) SkitParts;

typedef struct {
    SkitNoun subject;     /* Of kind NONE: whoever was last spoken of. */
    const SkitWord *verb; /* NULL in a fragment. */
    SkitParts parts;      /* After the verb. */
    SkitParts setting;    /* Before it: "At the console, Otto, with a mug, ..." */
    bool adjective;       /* The verb is one: "is afraid". */
    bool negated;
    bool unreal;  /* It is wished, supposed, asked about, or long past. */
    bool ongoing; /* "is sitting", "holding a mug" */
    bool passive;
    bool past;
    bool purpose;          /* "stoops to pick it up" */
    bool meanwhile;        /* At the same time as the clause before. */
    SkitPerson *bidden_by; /* Whose order it answers, and who is therefore not its "he". */
    const SkitWord *first, *end;
} SkitClause;

typedef struct {
    SKIT_LIST(SkitClause) clauses;
    const SkitNoun *excepted;    /* "everyone but Otto" */
    const SkitWord *first, *end; /* `end` is its stop. */
} SkitSentence;

typedef SKIT_LIST(SkitSentence) SkitSentences;

/* Those whom a clause presents, or NULL: "we see Otto", "it is Otto", "revealing Otto". */
const SkitNoun *skit_people_shown(const SkitClause *clause);

/* Gives clauses the subjects that only the whole sentence can. */
void skit_settle_subjects(SkitArena *arena, const SkitSentence *sentence);

/* Rewrites the acts in a sentence that are nouns or adjectives as clauses. */
void skit_read_nominals(SkitArena *arena, SkitSentence *sentence);

/* Names among the words are already tagged. */
SkitSentences skit_read_sentences(const SkitThings *things, SkitWords words);

/* The people of a script, and the names that it calls them by. */
#pragma once

#include <glib.h>

#include "direct/words.h"
#include "show/posture.h"
#include "show/show.h"

enum { SKIT_MOST_IN_CHORUS = 8 };

/* How the last scene that had somebody in it left them. */
typedef struct {
    const SkitSet *set; /* NULL if they had gone off. */
    SkitPosture posture;
    const char *at;
    SkitHarm harm;
    size_t spell;
    SkitPropPlacements holding;
} SkitLastSeen;

struct SkitPerson {
    const char *id, *name;
    const SkitCharacter *in_show;
    SkitWords words; /* Of the name, without its article. */
    bool proper;     /* The script writes Brick, so "a brick" is not about him. */
    int32_t number;  /* 2 for GUARD #2 or SECOND GUARD; else 0. */
    size_t named_at; /* When the action last named them, by the cast's `namings`. */
    int32_t leaning; /* The evidence for he, less that for she. */
    SkitAge age;     /* As last given. A script may follow somebody through their life. */
    size_t speeches_at[SKIT_OLD + 1];
    size_t scene;         /* The last, from 1, in which they speak on screen or are introduced. */
    size_t introduced_in; /* The last in which the action has them in capitals. */
    size_t followed_into; /* The last that came straight after one of theirs. */
    size_t away_in;       /* The last in which they are only heard, until they enter. */
    bool listed;          /* Among the episode's characters. */
    SkitStrings traits;
    SkitStrings roles; /* What else the script calls them: "doctor" for DR. CHO, or "father". */
    SkitLastSeen seen;
    SkitWhere where;
};

typedef SKIT_LIST(SkitPerson *) SkitPeople;

typedef struct {
    SkitArena *arena;
    GHashTable *whole_names;  /* Slug to SkitPerson. */
    GHashTable *short_names;  /* Slug to SkitPeople. */
    GHashTable *likely_names; /* Words that may turn out to be names. */
    size_t scene;             /* Being read, from 1. */
    size_t namings;
} SkitCast;

/* How much a piece of evidence says about somebody's pronouns. */
enum {
    SKIT_HINT_FAINT = 1,
    SKIT_HINT_PRONOUN = 2,
    SKIT_HINT_GIVEN_NAME = 3,
    SKIT_HINT_OWN_BODY = 4,
    SKIT_HINT_CERTAIN = 8,
};

void skit_cast_init(SkitCast *cast, SkitArena *arena, const SkitShow *show);
void skit_cast_clear(SkitCast *cast);

/* Whoever has this whole name, who is added if there is nobody. */
SkitPerson *skit_cast_person(SkitCast *cast, const char *name, SkitWhere where);

/* Who says a speech: two people for "EDWARD AND WILL". */
SkitPeople skit_cast_speakers(SkitCast *cast, const char *name, SkitWhere where);

/* Lets them be called by these words, and by what those shorten to. */
void skit_cast_alias(SkitCast *cast, SkitPerson *person, const SkitWord *first,
                     const SkitWord *last);

/* Those who answer to one word of a longer name, or NULL. Only a few are kept for each word. */
const SkitPeople *skit_cast_namesakes(const SkitCast *cast, const SkitWord *word);

/* Those in this scene whom a plural stands for: COP 1 and COP 2, for "two COPS". */
SkitPeople skit_cast_plural(const SkitCast *cast, const SkitWord *word);

/* Which of several these words say that somebody is: 2 for "Guard #2" or "second guard"; else 0. */
int32_t skit_number_in_name(const SkitWord *first, const SkitWord *last);
/* Whoever in this scene has that job and number, however they were written; or NULL. */
SkitPerson *skit_cast_numbered(const SkitCast *cast, const SkitWord *first, const SkitWord *last);

/* Sets `person` on each word that is part of somebody's name. */
void skit_cast_tag(SkitCast *cast, SkitWords words);

void skit_person_hint(SkitPerson *person, SkitPronouns pronouns, int32_t weight);
/* Takes pronouns and age from a word of their name or description: Mrs, girl, old. */
void skit_person_describe(SkitPerson *person, const SkitWord *word);
SkitPronouns skit_person_pronouns(const SkitPerson *person);
/* The age at which they speak most. */
SkitAge skit_person_age(const SkitPerson *person);
bool skit_person_speaks(const SkitPerson *person);
/* Whether a pronoun that disagrees cannot be about them. */
bool skit_person_is_certain(const SkitPerson *person);

/* A speaker such as KIDS or CROWD, whom no one figure can stand for, is only heard. */
bool skit_person_is_many(const SkitPerson *person);

bool skit_people_have(const SkitPeople *people, const SkitPerson *person);
bool skit_people_include(const SkitPeople *all, const SkitPeople *some);
/* Adds them, unless they are NULL or there already. */
void skit_people_add(SkitArena *arena, SkitPeople *people, SkitPerson *person);

/* The English that the director knows, read from data/verbs: the verb table, and lists of words by
 * the part that they play in a sentence. */
#pragma once

#include "show/character.h"

typedef enum {
    SKIT_WORD_DEFINITE,
    SKIT_WORD_INDEFINITE,
    SKIT_WORD_POSSESSIVE,
    SKIT_WORD_NOMINATIVE, /* he, they: always the subject of a clause */
    SKIT_WORD_HE_OR_SHE,
    SKIT_WORD_THEY,
    SKIT_WORD_IT,
    SKIT_WORD_WE,
    SKIT_WORD_SELF,
    SKIT_WORD_EACH_OTHER,
    SKIT_WORD_EVERYONE,
    SKIT_WORD_EVERYTHING,
    SKIT_WORD_NOBODY,
    SKIT_WORD_PREPOSITION,
    SKIT_WORD_PARTICLE,
    SKIT_WORD_GOAL,     /* to, toward */
    SKIT_WORD_POSITION, /* on, beside */
    SKIT_WORD_ADVERB,
    SKIT_WORD_NEGATION,
    SKIT_WORD_CONJUNCTION,
    SKIT_WORD_MEANWHILE,
    SKIT_WORD_SUBORDINATOR,
    SKIT_WORD_RELATIVE,
    SKIT_WORD_SUPPOSING, /* if, like: what follows does not happen */
    SKIT_WORD_BE,
    SKIT_WORD_HAVE,
    SKIT_WORD_DO,
    SKIT_WORD_MODAL,
    SKIT_WORD_PAST,    /* was, did */
    SKIT_WORD_ASPECT,  /* begin, keep: the verb after it does happen */
    SKIT_WORD_LINKING, /* seem, feel */
    SKIT_WORD_LIGHT,   /* give, let: "gives a nod" is "nods" */
    SKIT_WORD_SHOWING, /* see, reveal: whoever is its object is there */
    SKIT_WORD_NUMBER,
    SKIT_WORD_TRAILING, /* closer, tight: says how, after a verb or its object */
    SKIT_WORD_UNIT,
    /* The classes above make up the grammar. Those below name things. */
    SKIT_WORD_PERSON,
    SKIT_WORD_FAMILIAR, /* man, mother: may be said of somebody who has a name */
    SKIT_WORD_GROUP,
    SKIT_WORD_TITLE,
    SKIT_WORD_GIVEN_NAME,
    SKIT_WORD_EPITHET, /* young, little */
    SKIT_WORD_BODY,
    SKIT_WORD_GRASP,
    SKIT_WORD_TOUCHED, /* hand, shoulder: "his" is likelier to be somebody else's */
    SKIT_WORD_DEED,    /* nod, smile: a noun that is read as its verb */
    SKIT_WORD_CROWD,
    SKIT_WORD_VEHICLE,
    SKIT_WORD_PORTABLE,
    SKIT_WORD_IMMOVABLE,
    SKIT_WORD_INTANGIBLE,
    SKIT_WORD_ROOM,
    SKIT_WORD_WATER,
    SKIT_WORD_PAUSE,
    SKIT_WORD_CAMERA,
    SKIT_WORD_DAY,
    SKIT_WORD_NIGHT,
    SKIT_WORD_LATER,
    SKIT_WORD_CONTINUOUS,
    SKIT_WORD_ABSENT,
    SKIT_WORD_OFFSCREEN,
    SKIT_WORD_RELAYED, /* phone, radio: a voice that may come from elsewhere */
} SkitWordClass;

typedef enum {
    SKIT_PLAYS_NOTHING,
    SKIT_PLAYS_ENTER,
    SKIT_PLAYS_EXIT,
    SKIT_PLAYS_WALK,
    SKIT_PLAYS_TURN,
    SKIT_PLAYS_LOOK,
    SKIT_PLAYS_POSTURE,
    SKIT_PLAYS_GESTURE,
    SKIT_PLAYS_REST,
    SKIT_PLAYS_EXPRESSION,
    SKIT_PLAYS_PROP,
    SKIT_PLAYS_HOLD,
    SKIT_PLAYS_USE,
    SKIT_PLAYS_PAUSE,
    SKIT_PLAYS_WOUND,
    SKIT_PLAYS_DIE,
    SKIT_PLAYS_HARM,
    SKIT_PLAYS_UNSHOWN,
    SKIT_PLAYS_MOVE,
    SKIT_PLAYS_RIDE,
    SKIT_PLAYS_FLOAT, /* From here on, they belong to the air. */
    SKIT_PLAYS_LAND,
    SKIT_PLAYS_PUSH_OFF,
    SKIT_PLAYS_SPIN,
    SKIT_PLAYS_SLIP,
    SKIT_PLAYS_STAY_DOWN,
} SkitPlay;

typedef enum { SKIT_WHO_PERSON, SKIT_WHO_PROP, SKIT_WHO_EITHER } SkitWho;

typedef enum {
    SKIT_NEEDS_ANY,
    SKIT_NEEDS_BARE,
    SKIT_NEEDS_NONE,
    SKIT_NEEDS_PERSON,
    SKIT_NEEDS_BODY,
    SKIT_NEEDS_PROP,
    SKIT_NEEDS_THING,
    SKIT_NEEDS_FIXTURE,
    SKIT_NEEDS_DOOR,
    SKIT_NEEDS_PLACE,
    SKIT_NEEDS_TANGIBLE,
    SKIT_NEEDS_ROOM,
} SkitNeed;

typedef enum { SKIT_WHEN_ALWAYS, SKIT_WHEN_AFLOAT, SKIT_WHEN_GROUNDED } SkitWhen;

/* Bits, since the dead keep their wounds. */
typedef enum { SKIT_UNHARMED, SKIT_WOUNDED, SKIT_DEAD } SkitHarm;

/* A row of the verb table. Its fields are described in lexicon.c. */
typedef struct {
    const char *id;
    SkitPlay plays;
    const char *as;
    SkitStrings phrases, adjectives, subjects, objects;
    SkitWho who;
    SkitNeed object;
    SkitWhen when;
    const char *target;
    SkitStrings with;
    const char *along;
    SkitHarm leaves;
    bool held;
    bool floors, raises;
    bool lasts;
    bool tool;
    bool aloud;
    bool human;
    bool airborne;
    bool fast;
} SkitVerb;

/* One phrase of a row, filed under its first word. */
typedef struct {
    const SkitVerb *verb;
    SkitStrings rest;
} SkitWording;

typedef SKIT_LIST(SkitWording) SkitWordings;

/* All that is known of one spelling. */
typedef struct {
    uint64_t classes;
    const char *base;  /* Of an irregular form: sat, feet. */
    const char *sense; /* The synonym that phrases use for it. */
    SkitPronouns pronouns;
    SkitAge age;
    float value; /* A number's, a unit's in metres, or a pause's in seconds. */
    SkitWordings verbs, adjectives;
    SkitWordings lead_ins; /* They have no row. */
} SkitEntry;

typedef SKIT_LIST(SkitVerb) SkitVerbs;

/* These are read on first use, and kept for the life of the process. */
const SkitVerbs *skit_verbs(void);
/* `lower` is in lower case. An unknown word has an empty entry. */
const SkitEntry *skit_entry(const char *lower) __attribute__((returns_nonnull));

/* Whether a list in data/verbs/lists.json has this word. */
bool skit_list_has(const char *id, const char *lower);

static inline bool skit_entry_is(const SkitEntry *entry, SkitWordClass word_class)
{
    return (entry->classes >> word_class) & 1;
}

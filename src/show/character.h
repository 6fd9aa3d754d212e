#pragma once

#include "show/creature.h"
#include "show/look.h"
#include "voice/voice.h"

typedef enum { SKIT_PRONOUNS_UNKNOWN, SKIT_HE, SKIT_SHE, SKIT_THEY } SkitPronouns;
typedef enum { SKIT_AGE_UNKNOWN, SKIT_CHILD, SKIT_TEEN, SKIT_ADULT, SKIT_OLD } SkitAge;
extern const char *const skit_age_names[];

/* Make one with skit_record_init: much of it is unset, not zero, until it is cast. */
typedef struct {
    const char *id;
    const char *name;
    SkitStrings aliases;
    SkitPronouns pronouns;
    SkitAge age;
    SkitStrings traits; /* Words in lower case that casting goes by: "nurse", "burly", "bearded". */
    int32_t seed;
    SkitLook look;
    SkitStrings stances; /* Clip rows, less their prefix. Left out, their seed picks. */
    SkitCreature creature;
    SkitVoice voice;
    bool extra; /* One of a crowd. Casting sets it, and no document holds it. */
    SkitWhere where;
} SkitCharacter;

typedef SKIT_LIST(SkitCharacter) SkitCharacters;

#define SKIT_STANCE_PREFIX "stance_"

static inline bool skit_is_creature(const SkitCharacter *character)
{
    return character->creature.pictures.count > 0;
}

extern const SkitRecord skit_character_record;

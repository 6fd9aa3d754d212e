#include "show/character.h"

const char *const skit_age_names[] = {"", "child", "teen", "adult", "old", NULL};

static const SkitField character_fields[] = {
    {"id", SKIT_MEMBER(SkitCharacter, id), .required = true,
     .doc = "The name in lower case, with hyphens between its words."},
    {"name", SKIT_MEMBER(SkitCharacter, name)},
    {"aliases", SKIT_MEMBERS(SkitCharacter, aliases), .doc = "Other names that scripts use."},
    {"pronouns", SKIT_MEMBER(SkitCharacter, pronouns),
     .choices = (const char *const[]){"", "he", "she", "they", NULL}},
    {"age", SKIT_MEMBER(SkitCharacter, age), .choices = skit_age_names},
    {"traits", SKIT_MEMBERS(SkitCharacter, traits), .max_count = 64,
     .doc = "Words that casting goes by: a job, a build, or a feature such as bearded."},
    {"seed", SKIT_MEMBER(SkitCharacter, seed), .optional = true, .max = INT32_MAX,
     .doc = "Decides whatever is left to chance: casting, blinks, a float's bob."},
    {"look", SKIT_NESTED(SkitCharacter, look, skit_look_record)},
    {"stances", SKIT_MEMBERS(SkitCharacter, stances), .or_one = true, .max_count = 16,
     .doc = "How they stand and sit at rest, such as hip for the row stance_hip; or none."},
    {"creature", SKIT_NESTED(SkitCharacter, creature, skit_creature_record),
     .doc = "The show's own pictures, drawn in place of the look."},
    {"voice", SKIT_NESTED(SkitCharacter, voice, skit_voice_record)},
};
const SkitRecord skit_character_record = {"character", SKIT_RECORD(SkitCharacter, character_fields),
                                          SKIT_KEEPS_WHERE(SkitCharacter)};

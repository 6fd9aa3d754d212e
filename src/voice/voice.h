/* How somebody sounds, and the recipe that a line's audio is made from. */
#pragma once

#include "base/fields.h"
#include "voice/lexicon.h"

/* Whatever a show leaves out is cast. Make one with skit_record_init: its numbers start unset. */
typedef struct {
    const char *name; /* The engine's voice. */
    float pitch_hz;
    float size; /* Of the throat and mouth, against the engine's own speaker. */
    float rate;
    float lilt; /* How far the pitch moves. */
    float quaver;
    const char *language; /* NULL is English. */
    const char *piper;    /* A model of Piper's that speaks in its place, or NULL. */
} SkitVoice;

/* Of a line with its numbers spelt out and its pronunciations put in. */
enum { SKIT_MAX_SAID_LETTERS = 40000 };

/* All that reaches a line's audio, so equal recipes sound the same. */
typedef struct {
    SkitVoice voice;
    const char *text; /* As it is to be said. */
    float level_db;
    /* An actor's recording of it, and Rhubarb's mouths for that, from the show's folder. */
    const char *recording, *mouth_cues;
    const char *source_hash; /* Of those files, or of Piper's model. */
    SkitWhere where;
} SkitRecipe;

typedef enum {
    SKIT_MOUTH_X,
    SKIT_MOUTH_A,
    SKIT_MOUTH_B,
    SKIT_MOUTH_C,
    SKIT_MOUTH_D,
    SKIT_MOUTH_E,
    SKIT_MOUTH_F,
    SKIT_MOUTH_G,
    SKIT_MOUTH_H,
} SkitMouth;
extern const char *const skit_mouth_names[];

extern const SkitRecord skit_voice_record, skit_pronunciation_record, skit_recipe_record;

/* Whether it can be spoken: its voice is known and complete. Reading a recipe checks this too. */
bool skit_recipe_check(const SkitRecipe *recipe, SkitWhere where, SkitDiags *diags);

bool skit_is_english(const char *language);

/* The recipe for written dialogue: pronunciations, punctuation, numbers and capitals seen to, and a
 * language chosen where an English voice is given another writing system. */
SkitRecipe skit_recipe_for(SkitArena *arena, const SkitVoice *voice, const char *written,
                           const SkitLexicon *lexicon);

typedef struct {
    enum { SKIT_REGISTER_ANY, SKIT_REGISTER_LOW, SKIT_REGISTER_HIGH, SKIT_REGISTER_CHILD } wanted;
    bool old;
    bool piper; /* An English voice with no model of Piper's is given one. */
    int32_t seed;
    const SkitVoice *const *taken; /* Voices already cast, which this one should be told from. */
    size_t taken_count;
} SkitVoiceCasting;

/* Fills whatever `voice` leaves out. A complete voice is left as it is, and so is one with an
 * unknown name, which reading it has reported. */
void skit_voice_cast(SkitVoice *voice, const SkitVoiceCasting *casting);

typedef struct {
    const char *name, *description;
} SkitStockVoice;
extern const SkitStockVoice skit_stock_voices[]; /* Ends with a NULL name. */

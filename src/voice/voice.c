#include "voice/voice.h"

const char *const skit_mouth_names[] = {"X", "A", "B", "C", "D", "E", "F", "G", "H", NULL};

static const SkitField voice_fields[] = {
    {"name", SKIT_MEMBER(SkitVoice, name), .doc = "A voice from `skit list voices`."},
};
const SkitRecord skit_voice_record = {"voice", SKIT_RECORD(SkitVoice, voice_fields)};

static const SkitField pronunciation_fields[] = {
    {"word", SKIT_MEMBER(SkitPronunciation, word), .required = true, .doc = "As it is written."},
    {"say", SKIT_MEMBER(SkitPronunciation, say), .required = true, .doc = "Spelt as it sounds."},
};
const SkitRecord skit_pronunciation_record = {"pronunciation",
                                              SKIT_RECORD(SkitPronunciation, pronunciation_fields)};

static const SkitField recipe_fields[] = {
    {"voice", SKIT_NESTED(SkitRecipe, voice, skit_voice_record), .required = true},
    {"text", SKIT_MEMBER(SkitRecipe, text), .required = true, .doc = "As it is to be said."},
};
const SkitRecord skit_recipe_record = {"recipe", SKIT_RECORD(SkitRecipe, recipe_fields)};

/* A way of saying a line: a mood, a whisper or a shout. */
#pragma once

#include "voice/voice.h"

typedef struct {
    const char *id;
    SkitStrings words;                 /* In lower case. */
    float rate, lilt;                  /* The speaker's own are multiplied by these, */
    float semitones, quaver, level_db; /* and these are added. */
} SkitManner;

extern const SkitRecord skit_manner_record;

void skit_manner_apply(const SkitManner *manner, SkitRecipe *recipe);

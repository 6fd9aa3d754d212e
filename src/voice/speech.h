/* A line as the engine makes it. */
#pragma once

#include "voice/take.h"

typedef struct {
    SKIT_LIST(int16_t) samples;
    int32_t rate_hz; /* Playing them slower than they were made is what makes a voice big. */
    float gain;      /* Brings them to the loudness that all takes share. */
    SKIT_LIST(SkitPhone) phones;
    bool unspeakable;
} SkitSpeech;

/* Changes whenever the same recipe would come out differently. */
extern const char skit_engine_version[];

/* For a process of its own: Flite keeps global state, and ends the process when it fails. */
SkitSpeech skit_speak(SkitArena *arena, const SkitRecipe *recipe);

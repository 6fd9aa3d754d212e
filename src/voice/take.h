/* A line, spoken: what the compiler needs to time it and to move a mouth. */
#pragma once

#include "voice/voice.h"

typedef struct {
    float end_sec; /* It starts where the one before ends. */
    SkitMouth mouth;
    bool stressed; /* The vowel of an accented syllable. */
} SkitPhone;

typedef struct {
    const char *hash;   /* Of the audio, in hex. */
    float duration_sec; /* With the silence before and after trimmed. */
    SKIT_LIST(SkitPhone) phones;
    bool unspeakable; /* The engine could not say this text: the take is a silence to read it in. */
} SkitTake;

/* One shape for each of `count` drawings, which are `drawing_sec` apart from the take's start. */
void skit_take_mouths(const SkitTake *take, float drawing_sec, SkitMouth *mouths, size_t count);

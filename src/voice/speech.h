/* A line as an engine makes it. */
#pragma once

#include "voice/take.h"

typedef enum {
    SKIT_SPEECH_MADE,
    SKIT_SPEECH_ENGINE_FAILED,
    SKIT_SPEECH_UNKNOWN_LANGUAGE,
    SKIT_SPEECH_UNREADABLE,
    SKIT_SPEECH_SILENT,
    SKIT_SPEECH_TOO_LONG,
    SKIT_SPEECH_BAD_MOUTH_CUES,
} SkitSpeechFault;

typedef SKIT_LIST(SkitPhone) SkitPhones;

typedef struct {
    SKIT_LIST(int16_t) samples;
    int32_t rate_hz; /* Playing them slower than they were made is what makes a voice big. */
    float gain;      /* Brings them to the recipe's level. */
    SkitPhones phones;
    bool unspeakable;
    SkitSpeechFault fault;
} SkitSpeech;

/* Changes whenever the same recipe would come out differently. */
extern const char skit_engine_version[];

/* Where a line's sound is ready made, by an actor or by Piper. Either path may be NULL. */
typedef struct {
    const char *audio, *mouth_cues;
} SkitSpeechFiles;

/* For a process of its own: the engines keep global state, and may end the process on a fault. */
SkitSpeech skit_speak(SkitArena *arena, const SkitRecipe *recipe, SkitSpeechFiles files);

/* The rate at which to play what was made at `made_hz`, for it to have the voice's size. */
int32_t skit_sized_rate(int32_t made_hz, const SkitVoice *voice);

/* Finds when each sound of a line is said in audio that comes with no timings. */
#pragma once

#include "voice/speech.h"

typedef struct {
    size_t first, end;
} SkitSampleSpan;

/* All but the silence at each end. It is empty where there is nothing else. */
SkitSampleSpan skit_spoken_span(const SkitSpeech *speech);

/* Phones for the whole of `heard`. `guide` says the same words, and has phones of its own. */
SkitPhones skit_align(SkitArena *arena, const SkitSpeech *heard, const SkitSpeech *guide);

/* Speech as the ear sorts it: a few numbers every hundredth of a second, which follow the shape of
 * the mouth more than they do the speaker. */
#pragma once

#include "voice/speech.h"

enum { SKIT_SLICES_A_SEC = 100, SKIT_TIMBRE_COUNT = 10 };

typedef struct {
    int32_t index; /* In time, counting those that were left out. */
    float timbre[SKIT_TIMBRE_COUNT], change[SKIT_TIMBRE_COUNT];
} SkitSlice;
typedef SKIT_LIST(SkitSlice) SkitSlices;

/* Pauses are left out, and so is the silence at each end. */
SkitSlices skit_slices_of(SkitArena *arena, const SkitSpeech *speech);

float skit_slice_distance(const SkitSlice *a, const SkitSlice *b);

/* A Timeline's lines, effects, music and room tone, mixed. */
#pragma once

#include "timeline/timeline.h"
#include "voice/booth.h"

typedef struct SkitMixer SkitMixer;

/* The booth has recorded every line that will be asked for. */
SkitMixer *skit_mixer_new(const SkitTimeline *timeline, const SkitBooth *booth);
void skit_mixer_free(SkitMixer *mixer);

/* Of everything but the room tone, ahead of the limiter. At first it is 1. */
void skit_mixer_set_gain(SkitMixer *mixer, float gain);

/* Interleaved stereo at SKIT_SAMPLE_RATE, from sample `first` of the episode. The result does not
 * depend on how the episode is cut into calls, and memory does not grow with its length. One
 * thread at a time may read a mixer. */
bool skit_mixer_read(SkitMixer *mixer, int64_t first, size_t count, float *stereo,
                     SkitDiags *diags);

/* One speaker's lines; or with no speaker, the music; or else the effects and room tone. */
typedef struct {
    const char *speaker;
    bool music;
} SkitStem;

enum { SKIT_MIX_BLOCK = 24000 }; /* The episode is mixed in blocks of this many samples. */

/* A stem's share of what was last read, which must lie in one block. It is ducked and limited as
 * the mix is, so all the stems add up to that. False, with nothing written, where it is silent. */
bool skit_mixer_solo(SkitMixer *mixer, SkitStem stem, int64_t first, size_t count, float *stereo);

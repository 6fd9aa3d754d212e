/* Measurements of mono sound at SKIT_SAMPLE_RATE, for tests of voices, effects and the mix. */
#pragma once

#include "voice/booth.h"

typedef struct {
    const float *samples;
    size_t count;
} Sound;

/* Copies the samples into the test's arena, and frees them. */
Sound sound_adopted(float *samples, size_t count);
Sound sound_between(Sound sound, double from_sec, double to_sec);

double sound_sec(Sound sound);
double sound_peak(Sound sound);
double sound_rms_db(Sound sound);

/* By ITU-R BS.1770, with its own filter and gates. */
double sound_lufs(Sound sound);

/* The median over its clearly pitched moments, or 0 where it has none. */
double sound_pitch_hz(Sound sound, size_t lowest_hz, size_t highest_hz);

/* A complete voice with nothing unusual about it. */
SkitVoice plain_voice(const char *name, float pitch_hz);

/* A booth for a whole group of tests, given these as the group's setup and teardown. */
extern SkitBooth *shared_booth;
int open_shared_booth(void **state);
int close_shared_booth(void **state);

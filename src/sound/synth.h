/* An effect's recipe into samples. */
#pragma once

#include "show/effect.h"

size_t skit_effect_sample_count(const SkitEffect *effect);

/* Mono, at SKIT_SAMPLE_RATE and at the effect's level, for g_free. The seed decides its noise and
 * its scatter, so that no two footsteps need be alike. */
float *skit_effect_samples(const SkitEffect *effect, int32_t seed);

/* The same, but shorter, with its end running into its start in place of a fade. */
float *skit_effect_loop(const SkitEffect *effect, size_t *count);

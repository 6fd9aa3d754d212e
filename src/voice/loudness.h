#pragma once

#include <stddef.h>

/* What to multiply the samples by for them to be as loud as a line of speech is in the mix.
 * It is 0 for silence. */
float skit_levelling_gain(const float *samples, size_t count, float rate_hz);

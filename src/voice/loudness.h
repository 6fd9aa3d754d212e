#pragma once

#include <stddef.h>
#include <stdint.h>

/* What to multiply the samples by for speech at the loudness that all takes share, on a scale
 * where 1 is the largest sample. It is 0 for silence. */
float skit_levelling_gain(const int16_t *samples, size_t count, float rate_hz);

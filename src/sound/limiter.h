/* Keeps peaks down. It remembers nothing and looks only a short way to either side, so any stretch
 * of a film can be limited alone and still join the next. */
#pragma once

#include <stddef.h>

/* In stereo samples. */
enum { SKIT_LIMITER_CELL = 48, SKIT_LIMITER_MARGIN = 16 * SKIT_LIMITER_CELL };

/* What to multiply each of `count` stereo samples by. They are a whole number of cells, and a
 * margin at each end is only looked at. */
void skit_limiter_gains(const float *stereo, size_t count, float *gains);

/* Keeps peaks down. It remembers nothing and looks only a short way to either side, so any stretch
 * of a film can be limited alone and still join the next. */
#pragma once

#include <stddef.h>

/* In stereo samples. */
enum { SKIT_LIMITER_CELL = 48, SKIT_LIMITER_MARGIN = 16 * SKIT_LIMITER_CELL };

/* `count` is a whole number of cells. A margin at each end is looked at and left as it is. */
void skit_limit(float *stereo, size_t count);

#pragma once

#include <stdint.h>

/* Removes takes and segments, least recently used first, until the cache is within its limit, and
 * whatever killed runs left half written. It spares what has been used since the oldest run that is
 * still going began, what waits for a join, and every file that it does not know by its name. */
void skit_trim_cache(const char *folder, int64_t limit_bytes);

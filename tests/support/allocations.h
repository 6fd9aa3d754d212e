/* Counts this process's allocations, by way of AddressSanitizer. */
#pragma once

#include <stddef.h>

/* How many there have been since the first call. In a build without the sanitizer the test is
 * skipped. */
size_t allocations_so_far(void);

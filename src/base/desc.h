/* Option structs in the public headers begin with their size, so that they can grow. */
#pragma once

#include <string.h>

/* Copies as much of a caller's struct as both of us know, into one that starts zeroed. */
#define SKIT_READ_DESC(ours, theirs)                                                               \
    memcpy(&(ours), theirs, (theirs)->size < sizeof(ours) ? (theirs)->size : sizeof(ours))

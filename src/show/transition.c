#include "show/transition.h"

#include <stddef.h>

const char *const skit_opening_names[] = {"cut", "fade", "dissolve", NULL};
const char *const skit_closing_names[] = {"cut", "fade", NULL};

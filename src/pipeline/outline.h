/* The outline: an Episode's cues beside the times and shots that the compiler gave them. */
#pragma once

#include <jansson.h>

json_t *skit_outline_schema(void);

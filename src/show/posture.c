#include "show/posture.h"

#include <stddef.h>

const char *const skit_posture_names[] = {"stand", "sit", "sit_floor", "crouch",
                                          "kneel", "lie", "lean",      NULL};

#include "base/ease.h"

#include <math.h>
#include <stddef.h>

const char *const skit_ease_names[] = {"linear", "in", "out", "in_out", NULL};

float skit_ease(SkitEase ease, float t)
{
    t = fminf(fmaxf(t, 0), 1);
    switch (ease) {
    case SKIT_EASE_IN: return t * t;
    case SKIT_EASE_OUT: return t * (2 - t);
    case SKIT_EASE_IN_OUT: return t * t * (3 - 2 * t);
    case SKIT_EASE_LINEAR: break;
    }
    return t;
}

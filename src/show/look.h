/* What somebody looks like. Whatever a show leaves out is cast. */
#pragma once

#include "motion/skeleton.h"

typedef struct {
    SkitBody body;
} SkitLook;

extern const SkitRecord skit_look_record;

/* A sound effect: the words that call for it, and how it is synthesized. */
#pragma once

#include "base/fields.h"

typedef struct {
    const char *id;
    SkitStrings words;  /* In lower case and uninflected: "thud", "thump". */
    float duration_sec; /* Until it is silent. Its impact is at its start. */
    SkitWhere where;
} SkitEffect;

extern const SkitRecord skit_effect_record;

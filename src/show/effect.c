#include "show/effect.h"

static const SkitField effect_fields[] = {
    {"id", SKIT_MEMBER(SkitEffect, id), .required = true},
    {"words", SKIT_MEMBERS(SkitEffect, words),
     .doc = "Words that call for it when a script writes them in capitals."},
    {"durationSec", SKIT_MEMBER(SkitEffect, duration_sec), .required = true, .min = 0.01,
     .max = 30},
};
const SkitRecord skit_effect_record = {"sound", SKIT_RECORD(SkitEffect, effect_fields),
                                       SKIT_KEEPS_WHERE(SkitEffect)};

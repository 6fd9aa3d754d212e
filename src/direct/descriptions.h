/* What the words round a name say of its owner: their age, sex, looks and job. */
#pragma once

#include "direct/cast.h"

typedef struct {
    const SkitWord *first, *last;
} SkitName;

bool skit_name_has(SkitName name, const SkitWord *wanted);

/* "(70s)", ", 32," and ", in her forties". */
float skit_years_after(SkitArena *arena, const SkitWord *last);

/* The word for a person in ", a retired detective," or NULL. */
const SkitWord *skit_apposition(const SkitWord *last);

/* The words round a name, up to what they do or the next person: "a burly NED (bald), a cook in an
 * apron, waits". "Is" and "wears" go on describing. */
void skit_gather_traits(SkitArena *arena, SkitPerson *person, SkitName name);

void skit_describe(SkitArena *arena, SkitPerson *person, SkitName name);

/* A pronoun is evidence while the paragraph has spoken of one person only, and a possessive while
 * its sentence has. */
void skit_weigh_pronouns(SkitWords words);

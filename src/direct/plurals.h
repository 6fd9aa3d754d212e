/* People who come as a small number: "two GUARDS", and then "the guards" or "one of the guards".
 * Each has a part of their own. More than a few are extras (surroundings.c). */
#pragma once

#include "direct/cast.h"
#include "direct/clauses.h"

/* Those whom `word` introduces, if it is such a plural. Any who speak in the scene are among them,
 * and the rest are cast by number. */
SkitPeople skit_cast_several(SkitCast *cast, const SkitWord *word, SkitWhere where);

/* Adds whoever else a name, from `first` to `last`, implies: the first guard for "a second guard",
 * a second for "another GUARD", and the rest of "GUARD #1 and #2". */
void skit_cast_fellows(SkitCast *cast, const SkitPerson *person, const SkitWord *first,
                       const SkitWord *last, SkitPeople *introduced);

/* Rewrites each plural that stands for people in the scene as a list of their names. */
void skit_name_plurals(const SkitCast *cast, const SkitSentences *sentences);

/* Finds the people whom action introduces, and what it lets slip about them. */
#pragma once

#include "direct/cast.h"
#include "direct/things.h"

/* Of action or dialogue, before any introduction is read. */
void skit_note_proper_nouns(SkitCast *cast, SkitWords words);

/* Adds the people that a paragraph introduces to the cast, and to `introduced`; gives longer names
 * to those it has; and gathers evidence for pronouns and ages. */
void skit_read_introductions(SkitCast *cast, const SkitThings *things, SkitWords words,
                             SkitWhere where, SkitPeople *introduced);

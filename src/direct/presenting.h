/* Somebody who is described first and named afterwards: "A man in a cap sits. This is NED." */
#pragma once

#include "direct/clauses.h"

/* Whether the name that starts here follows "this is", "meet", "her name is" or the like. */
bool skit_is_presented(const SkitWord *name);

/* The word for a person, earlier in the paragraph, that a presented name is for; or NULL. */
SkitWord *skit_described_before(const SkitWord *name);

/* Makes each such word, and every noun that it heads, stand for the person named. */
void skit_name_the_described(const SkitSentences *sentences);

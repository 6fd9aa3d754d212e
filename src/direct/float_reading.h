/* What floats.c asks of a sentence. The questions that others ask too are in director.h. */
#pragma once

#include "direct/director.h"

/* Those who stay on the floor in this paragraph, or as the next action starts. */
SkitPeople skit_those_down(SkitDirector *d);

/* Adds them, and any who are excepted, to the director's flight. */
void skit_read_floaters(SkitDirector *d, const SkitSentence *sentence);

/* "Everything", "mugs and all", or a prop that is not said to stay put. */
bool skit_props_float(const SkitDirector *d, const SkitSentence *sentence);

/* "For ten seconds", or 0. "For a minute" is only a way of speaking. */
float skit_written_float_sec(const SkitClause *clause);

/* "Gravity returns, and they drift down" is a settle. */
SkitLanding skit_landing_in(const SkitSentence *sentence);

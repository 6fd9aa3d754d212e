#pragma once

#include "timeline/sampler.h"

/* Whether somebody is left out of the whole of a close shot, because they would only poke in at its
 * edge: an elbow, a ponytail, or the bottle in their hand. */
bool skit_is_intruder(const SkitSample *sample, const SkitActorState *state);

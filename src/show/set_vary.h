/* Telling apart the places that one set stands in for. */
#pragma once

#include "show/show.h"

/* Gives a set that only names its base a decor of its own, from the resolved base's variations.
 * Returns whether its layout should be mirrored as well. */
bool skit_vary_decor(const SkitShow *show, const SkitSet *base, SkitSet *set);

/* Swaps left for right, in lists that become the set's own. */
void skit_mirror_set(SkitArena *arena, SkitSet *set);

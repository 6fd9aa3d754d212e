/* Telling apart the places that one set stands in for. */
#pragma once

#include "show/show.h"

/* Gives a set that only names its base a decor of its own, from the resolved base's variations.
 * Returns its rank among the places with that base, or 0 where it must keep the base's layout. */
size_t skit_vary_decor(const SkitShow *show, const SkitSet *base, SkitSet *set);

/* Changes the pictures and rugs that a set has inherited and, at an odd rank, swaps left for right.
 */
void skit_rearrange(SkitArena *arena, const SkitShow *show, size_t rank, SkitSet *set);

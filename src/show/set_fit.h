/* Fitting things to a room, for the resolver. The set's size, ceiling and elements are settled, and
 * its lists are its own to change. */
#pragma once

#include "show/show.h"

/* Where a point of one set belongs in another of a different size. What stood by a wall still
 * does, and the floor between stretches. */
SkitVec3 skit_refit_point(const SkitSet *from, const SkitSet *to, SkitVec3 point);

/* The same for a whole element, which stays under the ceiling if it hung from it. */
void skit_refit_element(const SkitSet *from, const SkitSet *to, SkitElement *element);

/* Stands a door in the nearest wall, facing in. */
void skit_hang_door(const SkitSet *set, SkitElement *door);

/* Adds the model's door, as near to where the model has it as the furniture allows. */
void skit_add_door(SkitArena *arena, const SkitSet *model, SkitSet *set);

/* Adds as much of the model's dressing as there is room for. */
void skit_add_dressing(SkitArena *arena, const SkitSet *model, SkitSet *set);

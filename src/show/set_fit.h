/* Fitting things to a room, for the resolver. The set's size and ceiling are settled. */
#pragma once

#include "show/show.h"

/* Gives a set that has no elements those of its resolved base, and what goes with them. In a room
 * of another size, what stood by a wall still does, and what there is no room for is left out. */
void skit_inherit_furnishings(SkitArena *arena, const SkitSet *base, SkitSet *set);

/* Stands a door in the nearest wall, facing in. */
void skit_hang_door(const SkitSet *set, SkitElement *door);

/* Adds the model's door, as near to where the model has it as the furniture allows. */
void skit_add_door(SkitArena *arena, const SkitSet *model, SkitSet *set);

/* Adds as much of the model's dressing as there is room for. */
void skit_add_dressing(SkitArena *arena, const SkitSet *model, SkitSet *set);

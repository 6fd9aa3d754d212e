/* Whatever a show and an episode leave out is cast from the stock library. */
#pragma once

#include "episode/episode.h"

/* The show with nothing left out: its own people and places, and then the episode's. Each person is
 * cast against those before, so adding one changes nobody else. NULL after an error. */
SkitShow *skit_cast_episode(SkitArena *arena, const SkitShow *show, const SkitEpisode *episode,
                            SkitDiags *diags);

/* The id of a scene's set in that show. */
const char *skit_scene_set_id(const SkitScene *scene);

/* The id, in that show, of one of the extras that scenes share. */
const char *skit_extra_id(SkitArena *arena, const SkitScene *scene, int32_t index);

/* Casts one of `cast`'s people again, from what the show and the episode now say. Not an extra. */
bool skit_recast(SkitArena *arena, const SkitShow *show, const SkitEpisode *episode,
                 const SkitShow *cast, SkitCharacter *character, SkitDiags *diags);

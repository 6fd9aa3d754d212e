/* Edits to an Episode. */
#pragma once

#include <jansson.h>

#include "episode/episode.h"

/* Applies one op, and sets the version to what the episode then needs. After a refusal the episode
 * may be half changed, and is to be thrown away. */
bool skit_episode_edit(SkitArena *arena, SkitEpisode *episode, json_t *op, SkitWhere where,
                       SkitDiags *diags);

json_t *skit_edit_schema(void);

/* Edits to an Episode. */
#pragma once

#include <jansson.h>

#include "episode/episode.h"

typedef struct {
    json_t *json;
    SkitWhere where;
} SkitOpText;

/* Applies the ops in order, then sets the version to what the episode needs and checks it. Each row
 * that an op touches takes the op's `where`, so a later fault in it points at the op. After a
 * refusal the episode may be half changed, and is to be thrown away. */
bool skit_episode_edit(SkitArena *arena, SkitEpisode *episode, const SkitShow *show,
                       const SkitOpText *ops, size_t count, SkitDiags *diags);

/* Of one op. */
json_t *skit_edit_schema(void);

/* The heuristic director: the only stage that reads English. */
#pragma once

#include <jansson.h>

#include "episode/episode.h"
#include "script/script.h"

/* NULL after an error. The same script and show always give the same Episode. */
SkitEpisode *skit_direct(SkitArena *arena, const SkitScript *script, const SkitShow *show,
                         SkitDiags *diags);

/* The verb table, for `skit list verbs`: an array of {"id", "plays", ...}. */
json_t *skit_verbs_json(void);

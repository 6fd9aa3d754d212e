/* The model director. The heuristic director has settled the cast, the sets, the dialogue and the
 * paragraphs; a language model is asked only for what is acted out during each of them. */
#pragma once

#include "direct/model/server.h"
#include "episode/episode.h"
#include "script/script.h"

/* Directs each scene of `episode` afresh, in place. One that the model fails at stays as it is,
 * with a warning. `cache_dir` may be NULL. False after an error, or once told to stop. */
bool skit_direct_with_model(SkitArena *arena, const SkitModelDesc *desc, const char *cache_dir,
                            const SkitScript *script, const SkitShow *show, SkitEpisode *episode,
                            SkitDiags *diags);

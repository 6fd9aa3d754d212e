/* What a model reads. Some servers never show it the schema, so every choice is named here too. */
#pragma once

#include "direct/model/staging.h"

/* How to direct, and what can be done. */
const char *skit_brief(SkitArena *arena, const SkitMoves *moves);

/* A passage of a scene, and how things stand as it starts. */
const char *skit_question(SkitArena *arena, const SkitStaging *before, SkitPassage passage);

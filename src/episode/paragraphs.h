/* The first half of matching two drafts: their scenes, and the cue that leads each paragraph. */
#pragma once

#include "episode/match.h"

typedef struct {
    json_t *old_row, *new_row;
} SkitPair;

typedef SKIT_LIST(SkitPair) SkitPairs;

/* In the old draft's order. */
SkitPairs skit_pair_paragraphs(SkitArena *arena, json_t *old_draft, json_t *new_draft);

/* Carries an Episode's edits over to a new draft of its script: a three-way merge, row by row. */
#pragma once

#include "episode/changes.h"
#include "episode/episode.h"

/* Each is an Episode as skit_json_write gives it. */
typedef struct {
    json_t *base;   /* The old draft, as it was directed. */
    json_t *ours;   /* That, edited. */
    json_t *theirs; /* The new draft, as it was directed. */
    /* Reports whatever is wrong with an episode that reading it cannot show. `theirs` passes. */
    void (*check)(void *user, const SkitEpisode *episode, SkitDiags *diags);
    void *user;
} SkitMergeDesc;

/* An edit may have two, where some of its fields were kept and some not. */
typedef struct {
    SkitChange edit; /* A kept one has the new draft's ids, and a dropped one the old draft's. */
    const char *why; /* It was dropped; NULL where it was kept. */
} SkitOutcome;

/* The caller unrefs both documents. */
typedef struct {
    json_t *episode; /* It passes the check. */
    SKIT_LIST(SkitOutcome) outcomes;
    json_t *rows; /* What the outcomes borrow from, beside the three drafts. */
} SkitMerge;

SkitMerge skit_merge(SkitArena *arena, const SkitMergeDesc *desc);

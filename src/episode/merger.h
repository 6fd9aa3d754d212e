/* What the steps of a merge share. */
#pragma once

#include "episode/match.h"
#include "episode/merge.h"
#include "episode/row_index.h"

/* Where a row of the edited episode is in the new draft. */
typedef struct {
    const char *scene; /* NULL for one of the episode's own rows. */
    const char *id;
} SkitHome;

/* An edit on its way over. */
typedef struct {
    SkitChange change; /* From the old draft to the edited episode. */
    json_t *owner;     /* The edited scene or episode that it is in. */
    json_t *target;    /* The new draft's row, where there is one. */
    SkitHome home;
    const char *why; /* It is dropped. */

    /* Of the latest replay. */
    const char *stranded; /* Why it was left out, though it is not dropped itself. */
    json_t *row;          /* The merged row. */
    json_t *applied;      /* The fields that were changed. */
    json_t *lost;         /* Those that were not, each with the reason. */
} SkitCarried;

typedef struct {
    SkitArena *arena;
    SkitMergeDesc desc;
    SkitMatch match;
    SkitRowIndex *rows; /* Of the three drafts. */
    SKIT_LIST(SkitCarried) edits;
    GHashTable *homes; /* From a row of the edited episode to its SkitHome. */
    GHashTable *adds;  /* From one that was added to its SkitCarried. */
    json_t *pool;      /* Owns whatever the latest replay made. */
} SkitMerger;

/* merge_plan.c: lists the edits, and gives each a home in the new draft, or a reason. */
void skit_plan_merge(SkitMerger *m);

/* merge_replay.c: the new draft, with every edit that is not dropped. `json` is set to the document
 * that the faults' pointers lead into. NULL after a fault. */
SkitEpisode *skit_replay(SkitMerger *m, json_t **json, SkitDiags *faults);

/* Gives the pool the reference, and returns the value. */
json_t *skit_pooled(SkitMerger *m, json_t *json);

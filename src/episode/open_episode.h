/* An Episode with each of its lists in a ledger. Until it is closed, only the ledgers are true. */
#pragma once

#include "episode/episode.h"
#include "episode/ledger.h"

/* What is known of the numbered ids of a list: see edit_ids.c. */
typedef struct {
    size_t highest_taken; /* It and all below it have been seen to be taken. */
    size_t read;          /* Of the journal. */
    GSequence *perhaps_free;
} SkitNumbering;

typedef struct {
    SkitScene *row;
    const char *id;
    SkitLedger *furniture, *cast, *props, *cues, *shots;
    size_t settled;        /* How much of its cues' journal skit_settle_cues has seen to, */
    SkitStrings unsettled; /* and the cues that it had to leave out of order. */
    SkitStrings removed;   /* The ids of the cues that edits have removed. */
    SkitNumbering cue_numbers, shot_numbers;
    SkitArena *arena;
} SkitOpenScene;

typedef struct {
    SkitEpisode *row;
    SkitLedger *characters, *sets, *scenes;
    GHashTable *holders[SKIT_ROW_COUNT]; /* For each id, a GQueue of the SkitScenes that have it. */
    GHashTable *open_scenes;             /* By SkitScene. */
    SkitArena *arena;
} SkitOpenEpisode;

/* The arena need last only until it is closed. */
SkitOpenEpisode *skit_open_episode(SkitArena *arena, SkitEpisode *episode);
void skit_close_episode(const SkitOpenEpisode *episode, SkitArena *arena);

/* NULL where it has no such scene. */
SkitOpenScene *skit_find_open_scene(const SkitOpenEpisode *episode, const char *id);

/* These follow a scene's going into the episode's `scenes`, and its coming out. */
void skit_admit_scene(SkitOpenEpisode *episode, SkitScene *scene);
void skit_forget_scene(SkitOpenEpisode *episode, const SkitScene *scene);

/* Gives `row` a copy of each of the scene's lists. */
void skit_write_scene(const SkitOpenScene *scene, SkitArena *arena, SkitScene *row);

/* The episode's list of this kind of row, or the scene's. */
SkitLedger *skit_episode_ledger(const SkitOpenEpisode *episode, SkitRowKind kind);
SkitLedger *skit_scene_ledger(const SkitOpenScene *scene, SkitRowKind kind);

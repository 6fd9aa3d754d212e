/* Plays a model's acts through a scene, as cues, and finds those that cannot be played. */
#pragma once

#include "direct/model/menu.h"

typedef struct {
    const char *id;
    bool on_stage, dead, afloat;
    bool seen; /* They have been on stage. */
    SkitPosture posture;
    const char *in; /* The vehicle that they are seated in, or NULL. */
} SkitStagedPerson;

/* The scene so far, and how things stand in it. */
typedef struct {
    SkitArena *arena;
    const SkitOutline *outline;
    SkitDiags *diags;
    SkitScene scene;
    SKIT_LIST(SkitStagedPerson) people;
    SkitPropPlacements props;
    SkitStrings moved,
        gone; /* Those of them that have made a trip, and that are off stage after one. */

    size_t beat;       /* The one that is being played. */
    size_t lead, last; /* Indices of its first cue, and of the one that the next act follows. */
    uint32_t counts['z' - 'a' + 1];
    size_t flight, wide; /* The float that is under way and its shot, each from 1; else 0. */
} SkitStaging;

/* Plays the first `beat_count` beats. An act that cannot be played is an error at its place in the
 * answer. The scene is whole once all of its beats have been played without one. */
SkitStaging skit_stage_acts(SkitArena *arena, const SkitOutline *outline, const SkitActs *acts,
                            size_t beat_count, SkitDiags *diags);

/* The rest is shared by its own files. A pointer to a cue is good until the next is added. */

/* staging.c: adds a cue to the beat, after the latest or else along with it. */
SkitCue *skit_stage_cue(SkitStaging *s, SkitCue cue, bool meanwhile);
SkitCue *skit_stage_pause(SkitStaging *s, float duration_sec, bool meanwhile);
/* Reports why an act cannot be played. Always false. */
bool skit_refuse_act(const SkitStaging *s, const SkitAct *act, const char *why);

/* acts.c */
void skit_stage_act(SkitStaging *s, const SkitAct *act);

/* trips.c */
void skit_stage_trip(SkitStaging *s, const SkitAct *act);
/* The kind of the mover that has this id, or NULL. */
const SkitPropKind *skit_staged_mover(const SkitStaging *s, const char *id);

/* air.c */
void skit_stage_float(SkitStaging *s, const SkitAct *act);
void skit_stage_landing(SkitStaging *s, SkitLanding landing);

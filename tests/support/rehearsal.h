/* Compiles an Episode without speaking it, and asks what the audience would see. JSON is written
 * with ' for ". */
#pragma once

#include "compile/compile.h"
#include "support/check.h"
#include "timeline/keys.h"

/* Each word of a line takes this long to say. */
#define WORD_SEC 0.4f

typedef struct {
    const SkitEpisode *episode;
    const SkitTimeline *timeline;
    const SkitPoser *poser;
    const SkitTimedScene *scene; /* The first. */
} Rehearsal;

/* The timeline is NULL after an error. `show` may be NULL. */
Rehearsal try_to_rehearse(const char *show, const char *episode, float aspect);
Rehearsal rehearse_episode(const char *show, const char *episode);
/* One that the director has made with no show. */
Rehearsal rehearse_directed(const SkitEpisode *episode);
/* A script with no show, which has to break no rule of grammar or staging. */
Rehearsal played(const char *script);

/* One scene, with ada, bo and cy as its episode's characters. `fields` are the scene's, but for its
 * id: "'cast': [...], 'cues': [...]". The show has a `hall`, 10 by 10 m under a 5 m ceiling, with a
 * `door`, a `chair`, a `table` and a `shelf` at its edges and the marks `left`, `right` and `far`,
 * which is the set unless `fields` name another. */
Rehearsal rehearse(const char *fields, ...) SKIT_PRINTF(1, 2);
/* The same, with more of the show's fields: "'style': {...}". */
Rehearsal rehearse_in(const char *show_fields, const char *fields, ...) SKIT_PRINTF(2, 3);

#define ADA "'cast': [{'character': 'ada'}], "
#define ADA_BO "'cast': [{'character': 'ada', 'at': 'left'}, {'character': 'bo', 'at': 'right'}], "
#define ALL_THREE "'cast': [{'character': 'ada'}, {'character': 'bo'}, {'character': 'cy'}], "

/* Cues: a pause, and then lines d0, d1... from ada and bo in turn. */
const char *talk(int lines);

/* These are of the first scene. What they return lasts until the test ends. */
const SkitTimedCue *cue_of(const Rehearsal *r, const char *id);
const SkitActor *track_of(const Rehearsal *r, const char *id);
const SkitProp *prop_track_of(const Rehearsal *r, const char *id);
const SkitShot *shot_at(const Rehearsal *r, int32_t frame);
int32_t last_frame(const Rehearsal *r);

/* These last until eight more frames have been asked for. */
const SkitPosedFrame *frame_at(const Rehearsal *r, int32_t frame);
const SkitPosedActor *actor_at(const Rehearsal *r, const char *id, int32_t frame);
const SkitPosedProp *prop_at(const Rehearsal *r, const char *id, int32_t frame);

SkitVec3 floor_point(const Rehearsal *r, const char *id, int32_t frame);
/* Where a point is on screen. */
SkitVec3 on_screen(const Rehearsal *r, int32_t frame, SkitVec3 point);

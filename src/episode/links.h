/* How cues and shots name cues, and keeping that true as cues come and go. */
#pragma once

#include <jansson.h>

#include "episode/open_episode.h"

/* A field that names a cue: `key`, or `inner` of it. */
typedef struct {
    const char *key, *inner;
} SkitLink;

enum { SKIT_LINK_COUNT = 5 };
extern const SkitLink skit_links[SKIT_LINK_COUNT];

/* The id that a cue's or a shot's JSON has there, or NULL. */
const char *skit_link_in(const json_t *row, const SkitLink *link);

/* The cue that a row's JSON is timed from, or NULL. */
const char *skit_row_anchor(const json_t *row);

/* Whether it starts in its turn, and is no act of another. */
static inline bool skit_is_paragraph(const SkitCue *cue)
{
    return !cue->from && !skit_anchor_cue(&cue->at);
}

/* Everything in the scene that names this cue, and how, in words for g_free. NULL if nothing does.
 */
char *skit_cue_dependents(const SkitOpenScene *scene, const char *id);

/* The id of the first cue after this one that starts in its turn, or NULL. */
const char *skit_next_paragraph(const SkitOpenScene *scene, const SkitCue *cue);

/* Cues that are timed from this one start when it would have, without it. */
void skit_hand_on_time(SkitOpenScene *scene, const SkitCue *cue);

/* Takes cues out, with their acts and the shots that cut in on them. Whatever lasted until one of
 * those lasts until the next paragraph. */
void skit_force_out_cues(SkitOpenScene *scene, SkitStrings ids);

/* Lists each cue after the one that it is timed from, where it can be. An act that is then held
 * until an earlier cue is held until the next paragraph instead, unless its id is `spared`. */
void skit_settle_cues(SkitOpenScene *scene, const char *spared);

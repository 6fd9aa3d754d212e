/* The heuristic director: the only stage that reads English. */
#pragma once

#include <jansson.h>

#include "episode/episode.h"
#include "script/script.h"
#include "skit/skit.h"

/* Sentences of action. */
typedef struct {
    size_t played, unplayed;
    size_t described; /* Description and inner thoughts, which there is nothing to play of. */
} SkitTally;

typedef struct {
    SkitUnplayed unplayed;
    SkitTally tally; /* The director's to fill. */
} SkitDirecting;

/* NULL after an error. The same script and show always give the same Episode. */
SkitEpisode *skit_direct(SkitArena *arena, const SkitScript *script, const SkitShow *show,
                         SkitDirecting *how, SkitDiags *diags);

/* The verb table, for `skit list verbs`: an array of {"id", "plays", ...}. */
json_t *skit_verbs_json(void);

/* The g of a04g2, the second gesture of paragraph a04. */
char skit_cue_letter(SkitCueType type);

/* The words of data/directions: what scripts call their shots and transitions, and what to suggest
 * for action that does not play. */
#pragma once

#include "base/fields.h"
#include "direct/words.h"
#include "show/shot_size.h"
#include "show/transition.h"

typedef struct {
    SkitStrings phrases;
    SkitShotSize size;
    bool push;
} SkitShotWording;

typedef struct {
    SkitStrings phrases;
    SkitTransition opens, closes; /* The next scene, and this one. */
} SkitTransitionWording;

/* The row with the longest phrase that the text starts with, or NULL. */
const SkitShotWording *skit_shot_wording(SkitArena *arena, const char *text);
const SkitTransitionWording *skit_transition_wording(SkitArena *arena, const char *text);

/* Whether a verb, said of a thing, only describes it: "a lamp stands by the bed". */
bool skit_only_describes(const SkitWord *verb);

/* A wording that plays, for a verb that does not; or NULL. */
const char *skit_rewording_for(const SkitWord *verb);

/* Every such wording, so that a test can see that each does play. */
SkitStrings skit_rewordings(SkitArena *arena);

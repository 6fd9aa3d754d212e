/* A scene, divided at every frame where a cut could fall. */
#pragma once

#include "compile/framing.h"

typedef struct {
    int32_t start_frame, end_frame;
    SkitGroup present;  /* On stage at some time in it. */
    SkitGroup speaking; /* These, and the next three, have to be seen. */
    SkitGroup reacting;
    SkitGroup acting;
    SkitGroup moving;
    SkitGroup partner;
    SkitGroup listening;         /* May be seen instead of the speaker. */
    const SkitThing *thing;      /* A prop that does something by itself. */
    SkitGroup showing;           /* Holds `thing` up, which then does nothing. */
    SkitShotSize closest;        /* That shows what is done in it. */
    bool felt;                   /* A face matters more than usual. */
    bool travels;                /* It crosses the stage. */
    int32_t seed;                /* Of the line that is being said. */
    const SkitShotPlan *request; /* A shot that was asked for starts here... */
    bool held;                   /* ...or is still holding, so no cut may. */
} SkitBeat;

typedef SKIT_LIST(SkitBeat) SkitBeats;

/* End to end. Where the place is new, the first has a request: the establishing shot, unless
 * another was asked for. */
SkitBeats skit_find_beats(SkitCompiler *c);

/* acts.c: CU for what the head does, MCU for a hand at the face, MS for hands and LS for legs. */
SkitShotSize skit_size_of_act(const SkitCompiler *c, const SkitEvent *event);

/* balance.c */

void skit_balance_sizes(const SkitCompiler *c, SkitShotPlans *plans);
/* The furthest that any two of them are apart. */
float skit_spread_m(const SkitCompiler *c, SkitGroup group, int32_t frame);
/* Whether the one in a single is so close to whom they talk to that only a close-up parts them. */
bool skit_is_shoulder_to_shoulder(const SkitCompiler *c, const SkitShotPlan *single);
/* Whether a medium single would have half of somebody else in it. */
bool skit_has_neighbour(const SkitCompiler *c, const SkitShotPlan *single);

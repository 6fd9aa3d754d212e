/* The framing solver: where a camera stands to show some posed bodies at a size. */
#pragma once

#include "compile/compiler.h"

typedef struct {
    int32_t start_frame, end_frame;
    SkitShotSize size;
    SkitGroup subjects;
    const SkitThing *insert; /* The prop that it is a shot of, where it has no subjects. */
    SkitGroup axis;          /* The pair whose line it keeps to one side of. */
    bool wide;               /* It shows the place, and one of the set's own cameras will do. */
    bool fixed;              /* Establishing, or asked for: balance leaves its size alone. */
    bool push;
    bool deserted;           /* Nobody is there, and nothing happens. */
    bool felt;               /* It is there for a face. */
    SkitShotSize closest;    /* That would still show what is done in it. */
    SkitGroup busy;          /* Those who speak, act or move in it. */
    SkitGroup over;          /* Whose shoulder it would look over, if the room allows. */
    SkitGroup before, after; /* The subjects of the shots on either side. */
    const SkitSetup *setup;
} SkitShotPlan;

typedef SKIT_LIST(SkitShotPlan) SkitShotPlans;

/* Adds the shot to the scene. Its size is the plan's, or wider where that cannot hold everyone. */
void skit_frame_shot(SkitCompiler *c, const SkitShotPlan *plan);

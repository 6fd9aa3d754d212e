/* After INTERCUT, a script's speeches and acts take place in two sets by turns. The rest of such a
 * scene is directed as a run of short scenes, each where its people are. */
#pragma once

#include "direct/director.h"

/* A place, and whom the last scene in it left there. */
typedef struct {
    const SkitParagraph *heading;
    const SkitSet *set;
    SkitPeople people;
} SkitEnd;

typedef struct {
    SkitEnd recent[2];            /* The latest first. */
    const SkitParagraph *from;    /* Where the cutting starts; NULL while there is none. */
    const SkitParagraph *heading; /* Of the near end, where everybody is who is not at the far. */
    SkitEnd far;
} SkitIntercut;

/* One of those short scenes, or the whole of any other. */
typedef struct {
    SkitParagraph *first, *end;
    const SkitParagraph *heading; /* NULL if the script has none. */
    bool intercut;                /* It takes up from a scene at the other end. */
    bool far;
    bool resumes; /* It takes up, in the same place, from a run that ended as furniture appeared. */
} SkitRun;

/* The first run of the script's scene that is from `first` up to `end`. */
SkitRun skit_first_run(SkitDirector *d, SkitIntercut *cut, SkitParagraph *first,
                       SkitParagraph *end);
/* The one after a run that stopped short of `end`. */
SkitRun skit_next_run(SkitDirector *d, const SkitIntercut *cut, const SkitRun *before,
                      SkitParagraph *end);
/* As a run opens: whoever is at the other end is only heard. */
void skit_part_ends(SkitDirector *d, const SkitIntercut *cut, const SkitRun *run);
/* Once it has been played. It `stayed` if its heading named no place. */
void skit_note_end(SkitDirector *d, SkitIntercut *cut, const SkitRun *run, bool stayed);

/* Follows parts from one drawing to the next, so that a draft can leave alone what has hardly
 * moved. A part is known by its colours and its kinds of form, and its turn among parts alike. */
#pragma once

#include "draw/contents.h"

typedef struct {
    uint64_t identity;
    float
        moved_px; /* The most that any of it has, since the drawing before. Endless if it is new. */
} SkitTrack;

typedef struct SkitTracker SkitTracker;

SkitTracker *skit_tracker_new(void);
void skit_tracker_free(SkitTracker *tracker);

/* One for each of a sorted list's parts. They last until the next call. */
const SkitTrack *skit_track(SkitTracker *tracker, const SkitDrawList *list);

/* What the directors and the compiler have to agree on about a move cue. */
#pragma once

#include "episode/episode.h"

/* Whether a prop whose first move this is was off stage until then. */
static inline bool skit_trip_comes_on(SkitTrip trip)
{
    return trip == SKIT_TRIP_ARRIVE || trip == SKIT_TRIP_PASS || trip == SKIT_TRIP_HOVER ||
           trip == SKIT_TRIP_DROP || trip == SKIT_TRIP_CRASH;
}

/* Whether it takes the prop off stage, and its riders with it. */
static inline bool skit_trip_goes_off(const SkitCue *cue)
{
    return cue->trip == SKIT_TRIP_PASS || cue->trip == SKIT_TRIP_LEAVE ||
           cue->trip == SKIT_TRIP_FALL || (cue->trip == SKIT_TRIP_CRASH && !cue->target);
}

/* One move cue as it is blocked. Each step adds to the thing's keys, and moves `frame` on. */
#pragma once

#include "compile/movers.h"

static const float skit_over_heads_m = 2.25f, skit_fast_times = 1.8f;

typedef struct {
    SkitCompiler *c;
    const SkitCue *cue;
    SkitThing *thing;
    SkitPlace target;
    int32_t frame;
    SkitVec3 low, high; /* Of all that the audience has to see. */
} SkitJourney;

static inline bool skit_trip_flies(const SkitJourney *t)
{
    return t->thing->kind->travel == SKIT_FLIES;
}

static inline SkitVec3 skit_raised(SkitVec3 point, float height_m)
{
    return skit_v3(point.x, height_m, point.z);
}

/* trip_steps.c */

/* It is too big or too fast to go round people, so they have to make way. */
bool skit_trip_keeps_its_line(const SkitJourney *t);
SkitVec3 skit_trip_ahead_by(const SkitJourney *t, float distance_m);
float skit_trip_under_ceiling(const SkitJourney *t, float height_m);
float skit_trip_sec_to(const SkitJourney *t, SkitVec3 to);
/* Widens what the audience has to see. */
void skit_trip_show(SkitJourney *t, SkitVec3 point, SkitVec2 size_m);
void skit_trip_show_here(SkitJourney *t);
void skit_trip_run(SkitJourney *t, SkitLeg leg);
void skit_trip_sound(const SkitJourney *t, const char *id);
/* Along the ground: straight, once the way is clear, or else round whatever is there. */
void skit_trip_travel(SkitJourney *t, SkitLeg leg, bool straight);
/* Whoever is under it, or in the way to a point, gets clear. */
void skit_trip_make_way(SkitJourney *t, SkitVec3 to);
/* It appears at the point, with the cue's riders aboard. */
void skit_trip_come_from(SkitJourney *t, SkitVec3 point, bool leftward);
/* Beside its target, on the side that it comes from. */
SkitStop skit_trip_stop(const SkitJourney *t);

/* mishaps.c */

/* Out of the sky, or off whatever it is on. */
void skit_trip_drop(SkitJourney *t);
void skit_trip_crash(SkitJourney *t);
/* As over a cliff: it tips, hangs for a moment, and drops out of the frame. */
void skit_trip_fall(SkitJourney *t);
/* A vehicle is left a wreck, and of anything else nothing is left. */
void skit_trip_explode(SkitJourney *t);

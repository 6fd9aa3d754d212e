/* Blocking for props that move by themselves, and for the people who ride in them. */
#pragma once

#include "compile/blocking.h"

static inline float skit_heading_of(const SkitThing *thing)
{
    return thing->leftward ? -1 : 1;
}

/* lanes.c: where a mover stands and runs. */

typedef struct {
    SkitVec3 near;
    enum {
        SKIT_STOP_STANDING, /* It is there as the scene opens, or finds its own way there. */
        SKIT_STOP_ARRIVING, /* Straight in from the wings. */
        SKIT_STOP_PASSING,  /* From one wing to the other. */
    } how;
} SkitStopWanted;

typedef struct {
    SkitVec3 position;
    bool leftward;
} SkitStop;

/* The best floor near a point: clear of furniture, people and other movers, and hiding nobody. */
SkitStop skit_find_stop(const SkitCompiler *c, const SkitThing *thing, SkitStopWanted wanted);
/* Where it would stand, given no reason to stand anywhere else. */
SkitVec3 skit_usual_stop(const SkitCompiler *c, const SkitThing *thing);
/* Out of sight to one side of a point: -1 is the left. */
SkitVec3 skit_wings_of(const SkitCompiler *c, const SkitThing *thing, SkitVec3 point, float side);
/* Whether another mover stands between it and the wings on this side. */
bool skit_lane_is_blocked(const SkitCompiler *c, const SkitThing *thing, float side);
/* People go round it where it now stands, or no longer do. */
void skit_park(SkitCompiler *c, SkitThing *thing);
void skit_unpark(SkitCompiler *c, const SkitThing *thing);
/* Whoever is in its straight way gets out of it, but for `spared`. Returns when they have. */
int32_t skit_clear_way(SkitCompiler *c, const SkitThing *thing, int32_t frame, SkitVec3 to,
                       const SkitPlayer *spared);
/* The first frame, from this one on, at which nothing is bearing down on a walk. */
int32_t skit_wait_for_traffic(const SkitCompiler *c, int32_t frame, SkitVec3 from, SkitVec3 to);
/* What is to be crashed into has the first choice of place, and what crashes into it the last. */
int skit_turn_to_park(const SkitCompiler *c, const SkitThing *thing);

/* riders.c */

/* What they are seated in or on, or NULL. */
SkitThing *skit_ride_of(const SkitCompiler *c, const SkitPlayer *player);
bool skit_has_free_seat(const SkitCompiler *c, const SkitThing *thing);
/* Puts somebody who is off stage in its first free seat, and so on stage, from this frame. */
void skit_appear_aboard(SkitCompiler *c, SkitPlayer *player, SkitThing *thing, int32_t frame);
int32_t skit_board(SkitCompiler *c, SkitPlayer *player, SkitThing *thing, int32_t frame);
/* The floor beside a rider's seat. It sounds the door, as they get out at this frame. */
SkitVec3 skit_alight(SkitCompiler *c, const SkitPlayer *player, int32_t frame);
SkitGroup skit_riders_of(const SkitCompiler *c, const SkitThing *thing);
/* Keys its riders along with it, from `from` to where it now is. */
void skit_carry_riders(SkitCompiler *c, const SkitThing *thing, SkitVec3 from, SkitSpan span,
                       SkitEase ease);
/* They have gone off stage with it. */
void skit_lose_riders(SkitCompiler *c, const SkitThing *thing, int32_t frame);

/* legs.c: keys on one prop's track. */

typedef struct {
    SkitVec3 to;
    float sec;
    SkitEase ease;
    float arc_m;
    float tilt_deg;
    bool backward; /* It keeps the way that it faces. */
    bool last;     /* It is out of sight afterwards. */
} SkitLeg;

/* Returns the frame at which it gets there. */
int32_t skit_run_leg(SkitCompiler *c, SkitThing *thing, int32_t frame, SkitLeg leg);
/* Puts one that is out of sight where it will come on from. */
void skit_start_from(SkitCompiler *c, SkitThing *thing, int32_t frame, SkitVec3 point,
                     bool leftward);
void skit_burst(SkitCompiler *c, const SkitThing *thing, int32_t frame, SkitBurstKind kind,
                const char *sound);

/* trips.c */

int32_t skit_block_move(SkitCompiler *c, const SkitCue *cue, int32_t start);

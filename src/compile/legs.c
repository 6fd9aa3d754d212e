/* The keys of a prop that moves by itself. They wait among the handlings, so that they take their
 * turn with those of any hand that picks it up. */
#include "compile/movers.h"

static const float tumble_m = 1.6f; /* A thing that is not drawn rolling turns once in this. */

static void key(SkitCompiler *c, SkitThing *thing, SkitPropKey place)
{
    place.position = thing->position;
    place.hidden = thing->hidden;
    place.leftward = thing->leftward;
    place.wrecked = thing->wrecked;
    SKIT_PUSH(c->arena, c->handlings,
              (SkitHandling){place.frame, .thing = thing, .by_itself = true, .key = place});
    thing->free_frame = place.frame + place.frames;
}

void skit_start_from(SkitCompiler *c, SkitThing *thing, int32_t frame, SkitVec3 point,
                     bool leftward)
{
    thing->position = skit_round_v3(point);
    thing->leftward = leftward;
    key(c, thing, (SkitPropKey){frame});
}

int32_t skit_run_leg(SkitCompiler *c, SkitThing *thing, int32_t frame, SkitLeg leg)
{
    const float least_turning_m = 0.1f, most_turns = 12, longest_sec = 30;
    SkitVec3 from = thing->position;
    float across_m = leg.to.x - from.x;
    if (fabsf(across_m) > least_turning_m && !leg.backward)
        thing->leftward = across_m < 0;
    thing->position = skit_round_v3(leg.to);
    thing->hidden = false;

    SkitPropKey place = {frame, skit_some_frames(c, fminf(leg.sec, longest_sec)), .ease = leg.ease,
                         .arc_m = skit_round(leg.arc_m), .tilt_deg = leg.tilt_deg};
    if (!skit_is_mover(thing->kind))
        place.turns = (int32_t)lroundf(glm_clamp(across_m / tumble_m, -most_turns, most_turns));
    key(c, thing, place);
    int32_t end = thing->free_frame;
    skit_carry_riders(c, thing, from, (SkitSpan){frame, end}, leg.ease);
    if (leg.last) {
        thing->hidden = true;
        key(c, thing, (SkitPropKey){end});
        skit_lose_riders(c, thing, end);
    }
    return end;
}

void skit_burst(SkitCompiler *c, const SkitThing *thing, int32_t frame, SkitBurstKind kind,
                const char *sound)
{
    size_t index = SKIT_BEGUN(thing->track->bursts, frame);
    SKIT_INSERT(c->arena, thing->track->bursts, index, (SkitBurst){frame, kind});
    if (sound)
        skit_play_sound(c, sound, frame,
                        thing->holder ? skit_position_of(thing->holder) : thing->position);
}

/* The move cue. Each trip does whatever it takes first: what is off stage comes on, what is held is
 * dropped, and what flies takes off. */
#include "compile/trip.h"

static const float climb_m = 2.2f, lift_sec = 1.1f, call_sec = 0.9f, seen_sec = 0.4f;

/* Straight up or down. */
static void lift_to(SkitJourney *t, float height_m)
{
    if (height_m < t->thing->position.y - 0.01f)
        skit_trip_make_way(t, t->thing->position);
    if (fabsf(t->thing->position.y - height_m) > 0.01f)
        skit_trip_run(
            t, (SkitLeg){skit_raised(t->thing->position, height_m), lift_sec, SKIT_EASE_IN_OUT});
    skit_trip_show_here(t);
}

static void take_off(SkitJourney *t)
{
    skit_trip_sound(t, t->thing->kind->sound);
    if (!t->thing->hidden)
        lift_to(t, skit_trip_under_ceiling(t, skit_over_heads_m));
}

/* Animals use the door. Returns the floor behind it, and in front. */
static const SkitElement *door_for(const SkitJourney *t, SkitVec3 *outside, SkitVec3 *inside)
{
    if (t->thing->kind->travel != SKIT_WALKS || t->c->set->outdoor || !t->c->doors.count)
        return NULL;
    const SkitElement *door = SKIT_FIND(t->c->set->elements, t->c->doors.items->id);
    SkitVec3 inward = skit_facing_vector(door->facing_deg);
    *outside = skit_along(skit_flat(door->position), inward, -1);
    *inside = skit_along(skit_flat(door->position), inward, 0.7f);
    return door;
}

static void through_door(SkitJourney *t, const SkitElement *door, SkitLeg leg)
{
    int32_t opens = MAX(t->frame - skit_frames(t->c, 0.3f), 0);
    skit_trip_show(t, door->position, skit_v2(1, 1));
    skit_trip_run(t, leg);
    SKIT_PUSH(t->c->arena, t->c->door_uses, (SkitDoorUse){opens, t->frame, door});
}

static void go(SkitJourney *t)
{
    SkitThing *thing = t->thing;
    SkitStop stop = skit_trip_stop(t);
    bool arrives = thing->hidden,
         moves = arrives || skit_floor_distance(stop.position, thing->position) > 0.3f;
    bool in_air = skit_trip_flies(t) || t->cue->trip == SKIT_TRIP_HOVER;
    float height_m = in_air ? skit_trip_under_ceiling(t, skit_over_heads_m) : 0;
    SkitVec3 outside, inside;
    const SkitElement *door = arrives ? door_for(t, &outside, &inside) : NULL;
    if (door) {
        skit_trip_come_from(t, outside, stop.position.x < outside.x);
        through_door(t, door, (SkitLeg){inside});
    } else if (arrives) {
        SkitVec3 wings = skit_wings_of(t->c, thing, stop.position, stop.leftward ? 1 : -1);
        skit_trip_come_from(t,
                            skit_raised(wings, in_air || t->cue->flying
                                                   ? skit_trip_under_ceiling(t, height_m + climb_m)
                                                   : 0),
                            stop.leftward);
    }

    SkitLeg leg = {skit_raised(stop.position, height_m),
                   .ease = arrives ? SKIT_EASE_OUT : SKIT_EASE_IN_OUT};
    bool stays_up = t->cue->trip == SKIT_TRIP_HOVER ||
                    (t->cue->trip == SKIT_TRIP_GO && thing->position.y > 1 && !t->target.found);
    if (in_air && (moves || stays_up))
        take_off(t);
    if (moves && in_air) {
        skit_trip_run(t, leg);
    } else if (moves && t->cue->flying) {
        skit_trip_sound(t, "whoosh");
        skit_trip_run(t, (SkitLeg){stop.position, .arc_m = skit_trip_under_ceiling(t, 1.2f)});
        skit_trip_sound(t, "thud");
    } else if (moves) {
        skit_trip_travel(t, leg, false);
    }
    skit_trip_show_here(t);
    if (in_air && !stays_up)
        lift_to(t, 0);
    if (t->target.found)
        skit_trip_show(t, skit_flat(t->target.point), skit_v2(0.6f, 1));
}

static void leave(SkitJourney *t)
{
    SkitThing *thing = t->thing;
    SkitVec3 outside, inside;
    const SkitElement *door = door_for(t, &outside, &inside);
    if (door) {
        skit_trip_travel(t, (SkitLeg){inside}, false);
        through_door(t, door, (SkitLeg){outside, .last = true});
        return;
    }
    float side = skit_heading_of(thing);
    if (thing->kind->travel == SKIT_WALKS || !skit_is_mover(thing->kind))
        side = thing->position.x < t->c->centre.x ? -1 : 1;
    else if (!skit_trip_flies(t) && skit_lane_is_blocked(t->c, thing, side))
        side = -side;
    SkitLeg leg = {skit_wings_of(t->c, thing, thing->position, side), .ease = SKIT_EASE_IN,
                   .last = true};
    if (skit_trip_flies(t) || t->cue->flying || thing->position.y > 1) {
        if (skit_trip_flies(t))
            take_off(t);
        leg.to.y = skit_trip_under_ceiling(t, skit_over_heads_m + climb_m);
        skit_trip_run(t, leg);
    } else {
        leg.to.y = 0;
        skit_trip_travel(t, leg, false);
    }
}

/* From high on one side, just over whoever it is aimed at, to bounce once and be gone. */
static void fly_past(SkitJourney *t, SkitVec3 over, float side)
{
    const float on_m = 2.6f;
    SkitVec3 bounce = skit_along(skit_flat(over), skit_v3(-side, 0, 0), on_m);
    skit_trip_come_from(t,
                        skit_raised(skit_wings_of(t->c, t->thing, over, side),
                                    skit_trip_under_ceiling(t, 2 * skit_over_heads_m)),
                        side > 0);
    skit_trip_sound(t, "whoosh");
    skit_trip_run(t,
                  (SkitLeg){skit_raised(over, skit_trip_under_ceiling(t, skit_over_heads_m - 0.2f)),
                            .arc_m = 0.4f});
    skit_trip_show_here(t);
    skit_trip_run(t, (SkitLeg){bounce, 0.45f, .arc_m = 0.2f});
    skit_trip_sound(t, "thud");
    skit_trip_show_here(t);
    skit_trip_run(
        t, (SkitLeg){skit_wings_of(t->c, t->thing, bounce, -side), .arc_m = 0.8f, .last = true});
}

static void pass(SkitJourney *t)
{
    SkitThing *thing = t->thing;
    SkitVec3 near =
        skit_along(t->target.found ? t->target.point : t->c->centre, skit_v3(0, 0, -1), 0.8f);
    SkitStop lane = skit_find_stop(t->c, thing, (SkitStopWanted){near, SKIT_STOP_PASSING});
    float side = lane.leftward ? 1 : -1;
    if (t->cue->flying && !skit_trip_flies(t)) {
        fly_past(t, lane.position, side);
        return;
    }
    SkitVec3 middle = skit_trip_flies(t)
                          ? skit_raised(near, skit_trip_under_ceiling(t, skit_over_heads_m))
                          : lane.position;
    skit_trip_show(t, middle, skit_v2(thing->kind->size_m.x + 2, thing->kind->size_m.y));
    skit_trip_come_from(t, skit_wings_of(t->c, thing, middle, side), lane.leftward);
    SkitLeg leg = {skit_wings_of(t->c, thing, middle, -side), .last = true};
    if (skit_trip_flies(t)) {
        take_off(t);
        skit_trip_run(t, leg);
    } else {
        skit_trip_travel(t, leg, true);
    }
}

static void call(SkitJourney *t)
{
    skit_burst(t->c, t->thing, t->frame, SKIT_BURST_CALL, t->thing->kind->call);
    t->frame += skit_some_frames(t->c, call_sec);
}

static void make_trip(SkitJourney *t)
{
    bool gone = t->thing->hidden;
    switch (t->cue->trip) {
    case SKIT_TRIP_ARRIVE:
    case SKIT_TRIP_GO:
    case SKIT_TRIP_HOVER: go(t); return;
    case SKIT_TRIP_DROP: skit_trip_drop(t); return;
    case SKIT_TRIP_EXPLODE: skit_trip_explode(t); return;
    case SKIT_TRIP_CALL: call(t); return;
    case SKIT_TRIP_FALL:
        if (gone)
            go(t);
        skit_trip_fall(t);
        return;
    case SKIT_TRIP_CRASH:
        if (!t->target.found)
            break;
        skit_trip_crash(t);
        return;
    case SKIT_TRIP_PASS:
    case SKIT_TRIP_LEAVE: break;
    }
    if (gone)
        pass(t);
    else
        leave(t);
    if (t->cue->trip == SKIT_TRIP_CRASH) /* With nothing here to hit, it is heard to. */
        skit_trip_sound(t, "crash");
}

/* When it, and whoever is to go with it, is ready. */
static int32_t when_ready(SkitCompiler *c, const SkitCue *cue, SkitThing *thing, int32_t frame)
{
    if (thing->holder && cue->trip != SKIT_TRIP_CALL)
        frame = skit_let_go(c, thing->holder, thing, cue, MAX(frame, thing->free_frame));
    SKIT_EACH (const char *const, id, cue->characters) {
        SkitPlayer *player = skit_player(c, *id);
        if (player->seat_of == &thing->box)
            continue;
        if (!player->present && player->track->on_stage.count)
            frame = MAX(frame, player->free_frame + c->timeline->style.character_step);
        if (skit_can_act(player) && !thing->hidden && skit_has_free_seat(c, thing))
            frame = skit_board(c, player, thing, frame);
    }
    SKIT_EACH (const SkitPlayer, player, c->players)
        if (player->seat_of == &thing->box)
            frame = skit_when_settled(player, frame);
    return MAX(frame, thing->free_frame);
}

static void report_left_behind(SkitCompiler *c, const SkitCue *cue, const SkitThing *thing,
                               int32_t since)
{
    SKIT_EACH (const char *const, id, cue->characters) {
        const SkitActor *track = skit_player(c, *id)->track;
        if (skit_same(skit_posture_at(track, since)->on, thing->track->id) ||
            skit_same(SKIT_LAST(track->postures)->on, thing->track->id))
            continue;
        skit_warn(c->diags, cue->where, "move.no_seat", "%s does not ride in %s in cue %s", *id,
                  thing->track->id, cue->id);
        skit_hint(c->diags,
                  "it has %zu seats, and brings on only those who are off stage as it arrives",
                  thing->kind->seats.count);
    }
}

int32_t skit_block_move(SkitCompiler *c, const SkitCue *cue, int32_t start)
{
    SkitThing *thing = skit_thing(c, cue->prop);
    if (thing->holder && !thing->holder->present)
        return skit_prop_not_played(c, cue, cue->prop, start);
    SkitJourney t = {c,
                     cue,
                     thing,
                     skit_place(c, cue->target),
                     when_ready(c, cue, thing, start),
                     glms_vec3_broadcast(INFINITY),
                     glms_vec3_broadcast(-INFINITY)};
    /* Somebody who is in a vehicle stands for it. */
    SkitThing *theirs = t.target.player ? skit_ride_of(c, t.target.player) : NULL;
    if (theirs)
        t.target = skit_place(c, theirs->track->id);
    if (t.target.thing == thing)
        t.target = (SkitPlace){0};

    int32_t begins = t.frame;
    bool was_seen = !thing->hidden;
    size_t sweeps = c->sweeps.count;
    skit_trip_show_here(&t);
    skit_unpark(c, thing);
    make_trip(&t);
    skit_park(c, thing);
    thing->free_frame = MAX(thing->free_frame, t.frame);
    for (size_t i = sweeps; i < c->sweeps.count; i++) {
        SkitSwath *swath = &c->sweeps.items[i];
        swath->end_frame = t.frame;
        swath->all_clear_frame = MAX(swath->all_clear_frame, t.frame);
    }
    report_left_behind(c, cue, thing, begins);

    bool still = cue->trip == SKIT_TRIP_CALL || cue->trip == SKIT_TRIP_EXPLODE;
    if (!was_seen && still)
        return t.frame;
    int32_t end = t.frame + (still || thing->hidden ? 0 : skit_frames(c, seen_sec));
    skit_draw_eyes(c, skit_riders_of(c, thing), begins, skit_target_thing(thing));
    if (thing->hidden)
        skit_draw_eyes(c, 0, end, skit_no_target());
    if (cue->trip == SKIT_TRIP_CALL && !thing->kind->seats.count)
        skit_add_event(c, (SkitEvent){begins, end, SKIT_EVENT_PROP, .thing = thing});
    else if (t.low.x <= t.high.x)
        skit_add_event(c, (SkitEvent){begins, end, SKIT_EVENT_TRIP, .thing = thing, .low = t.low,
                                      .high = t.high});
    return end;
}

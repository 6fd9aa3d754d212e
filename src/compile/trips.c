/* The move cue. Each trip does whatever it takes first: what is off stage comes on, what is held is
 * dropped, and what flies takes off. */
#include "compile/movers.h"

static const float usual_mps = 3, fast_times = 1.8f, shortest_sec = 0.6f;
static const float over_heads_m = 2.25f, climb_m = 2.2f, lift_sec = 1.1f;
static const float sky_m = 8, abyss_m = 9;
static const float run_up_m = 2.5f, shunt_m = 0.9f, recoil_m = 0.35f;
static const float blast_sec = 1.6f, engulfed_sec = 0.2f, call_sec = 0.9f, seen_sec = 0.4f;
static const float framed_m = 3.5f; /* A shot follows it only this far from the middle. */

typedef struct {
    SkitCompiler *c;
    const SkitCue *cue;
    SkitThing *thing;
    SkitPlace target;
    int32_t frame;
    SkitVec3 low, high; /* Of all that the audience has to see. */
} Trip;

static bool flies(const Trip *t)
{
    return t->thing->kind->travel == SKIT_FLIES;
}

/* It is too big or too fast to go round people, so they have to make way. */
static bool keeps_its_line(const Trip *t)
{
    return skit_is_mover(t->thing->kind) && t->thing->kind->travel != SKIT_WALKS;
}

static SkitVec3 raised(SkitVec3 point, float height_m)
{
    return skit_v3(point.x, height_m, point.z);
}

static SkitVec3 ahead_by(const Trip *t, float distance_m)
{
    return skit_along(t->thing->position, skit_v3(skit_heading_of(t->thing), 0, 0), distance_m);
}

static float under_ceiling(const Trip *t, float height_m)
{
    float room_m = skit_or(t->c->set->ceiling_m, INFINITY) - t->thing->kind->size_m.y - 0.1f;
    return fmaxf(fminf(height_m, room_m), 0);
}

static float sec_to(const Trip *t, SkitVec3 to)
{
    const SkitPropKind *kind = t->thing->kind;
    float mps = (kind->speed_mps > 0 ? kind->speed_mps : usual_mps) *
                (t->cue->fast || t->cue->flying ? fast_times : 1);
    return fmaxf(glms_vec3_distance(t->thing->position, to) / mps, shortest_sec);
}

static void show(Trip *t, SkitVec3 point, SkitVec2 size_m)
{
    SkitVec3 half = skit_v3(size_m.x / 2, 0, 0);
    t->low = glms_vec3_minv(t->low, skit_flat(glms_vec3_sub(point, half)));
    t->high = glms_vec3_maxv(t->high, raised(glms_vec3_add(point, half), point.y + size_m.y));
}

static void show_here(Trip *t)
{
    const SkitThing *thing = t->thing;
    if (!thing->hidden &&
        fabsf(thing->position.x - t->c->centre.x) < framed_m + thing->kind->size_m.x / 2)
        show(t, thing->position, thing->kind->size_m);
}

static void run(Trip *t, SkitLeg leg)
{
    if (leg.sec == 0)
        leg.sec = sec_to(t, leg.to);
    t->frame = skit_run_leg(t->c, t->thing, t->frame, leg);
}

static void sound(const Trip *t, const char *id)
{
    if (id)
        skit_play_sound(t->c, id, t->frame, t->thing->position);
}

/* Along the ground: straight, once the way is clear, or else round whatever is there. */
static void travel(Trip *t, SkitLeg leg, bool straight)
{
    SkitCompiler *c = t->c;
    if (straight || keeps_its_line(t)) {
        t->frame = skit_clear_way(c, t->thing, t->frame, leg.to,
                                  t->cue->trip == SKIT_TRIP_CRASH ? t->target.player : NULL);
        sound(t, t->thing->kind->sound);
        leg.ease = keeps_its_line(t) ? leg.ease : SKIT_EASE_LINEAR;
        run(t, leg);
        return;
    }
    sound(t, t->thing->kind->sound);
    SkitPlayer bulk = {.radius_m = fminf(0.35f * t->thing->kind->size_m.x, 0.4f)};
    SkitPath path = {0};
    SKIT_PUSH(c->arena, path, skit_flat(t->thing->position));
    skit_route(c, &bulk, t->frame, leg.to, &path);
    float whole_m = fmaxf(skit_floor_distance(path.items[0], leg.to), 0.01f),
          sec = sec_to(t, leg.to);
    for (size_t i = 1; i < path.count; i++)
        run(t,
            (SkitLeg){
                path.items[i],
                fmaxf(sec * skit_floor_distance(path.items[i - 1], path.items[i]) / whole_m, 0.1f),
                .last = leg.last && i == path.count - 1});
}

/* Whoever is under it, or in the way to a point, gets clear. */
static void make_way(Trip *t, SkitVec3 to)
{
    if (skit_is_mover(t->thing->kind))
        t->frame = skit_clear_way(t->c, t->thing, t->frame, to, NULL);
}

/* Straight up or down. */
static void lift_to(Trip *t, float height_m)
{
    if (height_m < t->thing->position.y - 0.01f)
        make_way(t, t->thing->position);
    if (fabsf(t->thing->position.y - height_m) > 0.01f)
        run(t, (SkitLeg){raised(t->thing->position, height_m), lift_sec, SKIT_EASE_IN_OUT});
    show_here(t);
}

static void take_off(Trip *t)
{
    sound(t, t->thing->kind->sound);
    if (!t->thing->hidden)
        lift_to(t, under_ceiling(t, over_heads_m));
}

/* Animals use the door. Returns the floor behind it, and in front. */
static const SkitElement *door_for(const Trip *t, SkitVec3 *outside, SkitVec3 *inside)
{
    if (t->thing->kind->travel != SKIT_WALKS || t->c->set->outdoor || !t->c->doors.count)
        return NULL;
    const SkitElement *door = SKIT_FIND(t->c->set->elements, t->c->doors.items->id);
    SkitVec3 inward = skit_facing_vector(door->facing_deg);
    *outside = skit_along(skit_flat(door->position), inward, -1);
    *inside = skit_along(skit_flat(door->position), inward, 0.7f);
    return door;
}

static void through_door(Trip *t, const SkitElement *door, SkitLeg leg)
{
    int32_t opens = MAX(t->frame - skit_frames(t->c, 0.3f), 0);
    show(t, door->position, skit_v2(1, 1));
    run(t, leg);
    SKIT_PUSH(t->c->arena, t->c->door_uses, (SkitDoorUse){opens, t->frame, door});
}

static void come_from(Trip *t, SkitVec3 point, bool leftward)
{
    SkitCompiler *c = t->c;
    skit_start_from(c, t->thing, t->frame, point, leftward);
    SKIT_EACH (const char *const, id, t->cue->characters) {
        SkitPlayer *player = skit_player(c, *id);
        if (!player->present && skit_has_free_seat(c, t->thing))
            skit_appear_aboard(c, player, t->thing, t->frame);
    }
}

/* Beside its target, on the side that it comes from. */
static SkitStop stop_for(const Trip *t)
{
    const SkitThing *thing = t->thing;
    SkitStopWanted wanted = {skit_usual_stop(t->c, thing)};
    if (thing->hidden && keeps_its_line(t) && !flies(t))
        wanted.how = SKIT_STOP_ARRIVING;
    if (t->target.found) {
        float from_x = thing->hidden ? wanted.near.x : thing->position.x;
        float gap_m = thing->kind->size_m.x / 2 + 0.55f;
        wanted.near = skit_along(t->target.point, skit_v3(1, 0, 0),
                                 copysignf(gap_m, from_x - t->target.point.x));
    } else if (!thing->hidden && t->cue->trip == SKIT_TRIP_GO) {
        float onward = (t->c->centre.x - thing->position.x) * skit_heading_of(thing) > -1 ? 1 : -1;
        wanted.near = ahead_by(t, 1.8f * onward);
    } else if (!thing->hidden) {
        wanted.near = thing->position;
    }
    SkitStop stop = skit_find_stop(t->c, thing, wanted);
    if (t->target.found && wanted.how != SKIT_STOP_ARRIVING)
        stop.leftward = stop.position.x > t->target.point.x;
    return stop;
}

static void go(Trip *t)
{
    SkitThing *thing = t->thing;
    SkitStop stop = stop_for(t);
    bool arrives = thing->hidden,
         moves = arrives || skit_floor_distance(stop.position, thing->position) > 0.3f;
    bool in_air = flies(t) || t->cue->trip == SKIT_TRIP_HOVER;
    float height_m = in_air ? under_ceiling(t, over_heads_m) : 0;
    SkitVec3 outside, inside;
    const SkitElement *door = arrives ? door_for(t, &outside, &inside) : NULL;
    if (door) {
        come_from(t, outside, stop.position.x < outside.x);
        through_door(t, door, (SkitLeg){inside});
    } else if (arrives) {
        SkitVec3 wings = skit_wings_of(t->c, thing, stop.position, stop.leftward ? 1 : -1);
        come_from(
            t, raised(wings, in_air || t->cue->flying ? under_ceiling(t, height_m + climb_m) : 0),
            stop.leftward);
    }

    SkitLeg leg = {raised(stop.position, height_m),
                   .ease = arrives ? SKIT_EASE_OUT : SKIT_EASE_IN_OUT};
    bool stays_up = t->cue->trip == SKIT_TRIP_HOVER ||
                    (t->cue->trip == SKIT_TRIP_GO && thing->position.y > 1 && !t->target.found);
    if (in_air && (moves || stays_up))
        take_off(t);
    if (moves && in_air) {
        run(t, leg);
    } else if (moves && t->cue->flying) {
        sound(t, "whoosh");
        run(t, (SkitLeg){stop.position, .arc_m = under_ceiling(t, 1.2f)});
        sound(t, "thud");
    } else if (moves) {
        travel(t, leg, false);
    }
    show_here(t);
    if (in_air && !stays_up)
        lift_to(t, 0);
    if (t->target.found)
        show(t, skit_flat(t->target.point), skit_v2(0.6f, 1));
}

static void leave(Trip *t)
{
    SkitThing *thing = t->thing;
    SkitVec3 outside, inside;
    const SkitElement *door = door_for(t, &outside, &inside);
    if (door) {
        travel(t, (SkitLeg){inside}, false);
        through_door(t, door, (SkitLeg){outside, .last = true});
        return;
    }
    float side = skit_heading_of(thing);
    if (thing->kind->travel == SKIT_WALKS || !skit_is_mover(thing->kind))
        side = thing->position.x < t->c->centre.x ? -1 : 1;
    else if (!flies(t) && skit_lane_is_blocked(t->c, thing, side))
        side = -side;
    SkitLeg leg = {skit_wings_of(t->c, thing, thing->position, side), .ease = SKIT_EASE_IN,
                   .last = true};
    if (flies(t) || t->cue->flying || thing->position.y > 1) {
        if (flies(t))
            take_off(t);
        leg.to.y = under_ceiling(t, over_heads_m + climb_m);
        run(t, leg);
    } else {
        leg.to.y = 0;
        travel(t, leg, false);
    }
}

/* From high on one side, just over whoever it is aimed at, to bounce once and be gone. */
static void fly_past(Trip *t, SkitVec3 over, float side)
{
    const float on_m = 2.6f;
    SkitVec3 bounce = skit_along(skit_flat(over), skit_v3(-side, 0, 0), on_m);
    come_from(t,
              raised(skit_wings_of(t->c, t->thing, over, side), under_ceiling(t, 2 * over_heads_m)),
              side > 0);
    sound(t, "whoosh");
    run(t, (SkitLeg){raised(over, under_ceiling(t, over_heads_m - 0.2f)), .arc_m = 0.4f});
    show_here(t);
    run(t, (SkitLeg){bounce, 0.45f, .arc_m = 0.2f});
    sound(t, "thud");
    show_here(t);
    run(t, (SkitLeg){skit_wings_of(t->c, t->thing, bounce, -side), .arc_m = 0.8f, .last = true});
}

static void pass(Trip *t)
{
    SkitThing *thing = t->thing;
    SkitVec3 near =
        skit_along(t->target.found ? t->target.point : t->c->centre, skit_v3(0, 0, -1), 0.8f);
    SkitStop lane = skit_find_stop(t->c, thing, (SkitStopWanted){near, SKIT_STOP_PASSING});
    float side = lane.leftward ? 1 : -1;
    if (t->cue->flying && !flies(t)) {
        fly_past(t, lane.position, side);
        return;
    }
    SkitVec3 middle = flies(t) ? raised(near, under_ceiling(t, over_heads_m)) : lane.position;
    show(t, middle, skit_v2(thing->kind->size_m.x + 2, thing->kind->size_m.y));
    come_from(t, skit_wings_of(t->c, thing, middle, side), lane.leftward);
    SkitLeg leg = {skit_wings_of(t->c, thing, middle, -side), .last = true};
    if (flies(t)) {
        take_off(t);
        run(t, leg);
    } else {
        travel(t, leg, true);
    }
}

static void hit_ground(Trip *t, SkitVec3 floor)
{
    make_way(t, floor);
    run(t, (SkitLeg){floor, fmaxf(skit_fall_sec(t->thing->position.y), 0.2f), SKIT_EASE_IN,
                     .backward = true});
    sound(t, "thud");
    run(t, (SkitLeg){floor, 0.25f, .arc_m = skit_riders_of(t->c, t->thing) ? 0 : 0.12f});
    show_here(t);
}

/* Out of the sky, or off whatever it is on. */
static void drop(Trip *t)
{
    SkitStop stop = stop_for(t);
    if (t->thing->hidden)
        come_from(t, raised(stop.position, skit_or(t->c->set->ceiling_m, sky_m)), stop.leftward);
    hit_ground(t, stop.position);
}

/* Where its nose meets the target. */
static SkitVec3 point_of_impact(const Trip *t, float side)
{
    const SkitPlace *target = &t->target;
    SkitVec3 point = skit_flat(target->point);
    float half_m = target->player ? target->player->radius_m : 0;
    if (target->element) {
        half_m = fminf(target->element->size_m.x / 2, 0.8f) * 0.7f;
        point.z += target->element->size_m.z / 2;
    } else if (target->thing && !target->player) {
        half_m = target->thing->kind->size_m.x / 2;
    }
    point.x += side * (half_m + t->thing->kind->size_m.x / 2);
    return raised(point, t->cue->flying && !skit_is_mover(t->thing->kind) ? 1.1f : 0);
}

static SkitVec3 shunted(const SkitThing *struck, float side)
{
    return skit_along(skit_flat(struck->position), skit_v3(-side, 0, 0), shunt_m);
}

/* What it hits is knocked along, if that too can move. */
static void shunt(Trip *t, float side)
{
    SkitThing *struck = t->target.player ? NULL : t->target.thing;
    if (!struck)
        return;
    show(t, struck->position, struck->kind->size_m);
    SkitVec3 to = shunted(struck, side);
    skit_run_leg(t->c, struck, t->frame, (SkitLeg){to, 0.5f, SKIT_EASE_OUT, .backward = true});
    skit_park(t->c, struck);
    show(t, struck->position, struck->kind->size_m);
}

static void crash(Trip *t)
{
    SkitThing *thing = t->thing;
    SkitThing *struck = t->target.player ? NULL : t->target.thing;
    if (struck)
        t->frame = MAX(t->frame, struck->free_frame);
    SKIT_EACH (const SkitPlayer, player, t->c->players)
        if (player == t->target.player || (struck && player->seat_of == &struck->box))
            t->frame = skit_when_settled(player, t->frame);
    float side = thing->hidden                           ? (struck                               ? -skit_heading_of(struck)
                                                            : t->target.point.x < t->c->centre.x ? 1
                                                                                                 : -1)
                 : thing->position.x < t->target.point.x ? -1
                                                         : 1;
    SkitVec3 impact = point_of_impact(t, side);
    if (struck && skit_is_mover(struck->kind))
        t->frame = skit_clear_way(t->c, struck, t->frame, shunted(struck, side), NULL);
    if (thing->hidden)
        come_from(t,
                  raised(skit_wings_of(t->c, thing, impact, side),
                         flies(t) ? 2 * over_heads_m : impact.y),
                  side > 0);
    else if (thing->kind->travel == SKIT_DRIVES && fabsf(impact.x - thing->position.x) < run_up_m)
        travel(t,
               (SkitLeg){skit_along(impact, skit_v3(side, 0, 0), run_up_m), 0.9f, SKIT_EASE_IN_OUT,
                         .backward = true},
               true);

    SkitLeg leg = {impact, fmaxf(sec_to(t, impact) / (t->cue->fast ? 1 : fast_times), 0.4f),
                   SKIT_EASE_IN};
    if (impact.y > 0)
        run(t, leg);
    else
        travel(t, leg, true);
    skit_burst(t->c, thing, t->frame, SKIT_BURST_IMPACT,
               thing->kind->seats.count ? "crash" : "thud");
    show(t, impact, thing->kind->size_m);
    show(t, skit_flat(t->target.point), skit_v2(1, 1));
    shunt(t, side);
    run(t, (SkitLeg){skit_flat(ahead_by(t, -recoil_m)), 0.5f,
                     impact.y > 0 ? SKIT_EASE_IN : SKIT_EASE_OUT, .backward = true});
}

/* As over a cliff: it tips, hangs for a moment, and drops out of the frame. */
static void fall(Trip *t)
{
    const float tipped_deg = 16, diving_deg = 40, unseen_sec = 0.5f;
    SkitVec3 brink = ahead_by(t, 0.6f);
    make_way(t, ahead_by(t, 1.2f));
    run(t, (SkitLeg){brink, 0.7f, SKIT_EASE_OUT, .tilt_deg = tipped_deg});
    show_here(t);
    sound(t, "whoosh");
    run(t, (SkitLeg){raised(ahead_by(t, 1.5f), -abyss_m), 1.1f, SKIT_EASE_IN,
                     .tilt_deg = diving_deg, .last = true});
    t->frame += skit_frames(t->c, unseen_sec);
    sound(t, t->thing->kind->seats.count ? "crash" : "thud");
}

/* A vehicle is left a wreck, and of anything else nothing is left. */
static void explode(Trip *t)
{
    SkitThing *thing = t->thing;
    SkitVec2 size_m = thing->kind->size_m;
    float across_m = fmaxf(1.2f * skit_prop_unit_m(thing->kind), 2.2f);
    if (!thing->hidden)
        show(t, thing->position, skit_v2(across_m, size_m.y / 2 + across_m / 2));
    if (thing->hidden)
        sound(t, "explosion");
    else
        skit_burst(t->c, thing, t->frame, SKIT_BURST_BLAST, "explosion");
    int32_t over = t->frame + skit_frames(t->c, blast_sec);
    if (!thing->hidden) {
        t->frame += skit_frames(t->c, engulfed_sec);
        thing->wrecked = thing->kind->seats.count && thing->kind->travel != SKIT_WALKS;
        run(t, (SkitLeg){thing->wrecked ? skit_flat(thing->position) : thing->position,
                         thing->wrecked ? 0.8f : 0.1f, SKIT_EASE_IN, .last = !thing->wrecked});
    }
    t->frame = MAX(t->frame, over);
}

static void call(Trip *t)
{
    skit_burst(t->c, t->thing, t->frame, SKIT_BURST_CALL, t->thing->kind->call);
    t->frame += skit_some_frames(t->c, call_sec);
}

static void make_trip(Trip *t)
{
    bool gone = t->thing->hidden;
    switch (t->cue->trip) {
    case SKIT_TRIP_ARRIVE:
    case SKIT_TRIP_GO:
    case SKIT_TRIP_HOVER: go(t); return;
    case SKIT_TRIP_DROP: drop(t); return;
    case SKIT_TRIP_EXPLODE: explode(t); return;
    case SKIT_TRIP_CALL: call(t); return;
    case SKIT_TRIP_FALL:
        if (gone)
            go(t);
        fall(t);
        return;
    case SKIT_TRIP_CRASH:
        if (!t->target.found)
            break;
        crash(t);
        return;
    case SKIT_TRIP_PASS:
    case SKIT_TRIP_LEAVE: break;
    }
    if (gone)
        pass(t);
    else
        leave(t);
    if (t->cue->trip == SKIT_TRIP_CRASH) /* With nothing here to hit, it is heard to. */
        sound(t, "crash");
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
    Trip t = {c,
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
    show_here(&t);
    skit_unpark(c, thing);
    make_trip(&t);
    skit_park(c, thing);
    thing->free_frame = MAX(thing->free_frame, t.frame);
    for (size_t i = sweeps; i < c->sweeps.count; i++)
        c->sweeps.items[i].end_frame = t.frame;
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

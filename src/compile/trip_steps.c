/* What every kind of trip is made of. */
#include "compile/trip.h"

static const float usual_mps = 3, shortest_sec = 0.6f;
static const float framed_m = 3.5f; /* A shot follows it only this far from the middle. */

bool skit_trip_keeps_its_line(const SkitJourney *t)
{
    return skit_is_mover(t->thing->kind) && t->thing->kind->travel != SKIT_WALKS;
}

SkitVec3 skit_trip_ahead_by(const SkitJourney *t, float distance_m)
{
    return skit_along(t->thing->position, skit_v3(skit_heading_of(t->thing), 0, 0), distance_m);
}

float skit_trip_under_ceiling(const SkitJourney *t, float height_m)
{
    float room_m = skit_or(t->c->set->ceiling_m, INFINITY) - t->thing->kind->size_m.y - 0.1f;
    return fmaxf(fminf(height_m, room_m), 0);
}

float skit_trip_sec_to(const SkitJourney *t, SkitVec3 to)
{
    const SkitPropKind *kind = t->thing->kind;
    float mps = (kind->speed_mps > 0 ? kind->speed_mps : usual_mps) *
                (t->cue->fast || t->cue->flying ? skit_fast_times : 1);
    return fmaxf(glms_vec3_distance(t->thing->position, to) / mps, shortest_sec);
}

void skit_trip_show(SkitJourney *t, SkitVec3 point, SkitVec2 size_m)
{
    SkitVec3 half = skit_v3(size_m.x / 2, 0, 0);
    t->low = glms_vec3_minv(t->low, skit_flat(glms_vec3_sub(point, half)));
    t->high = glms_vec3_maxv(t->high, skit_raised(glms_vec3_add(point, half), point.y + size_m.y));
}

void skit_trip_show_here(SkitJourney *t)
{
    const SkitThing *thing = t->thing;
    if (!thing->hidden &&
        fabsf(thing->position.x - t->c->centre.x) < framed_m + thing->kind->size_m.x / 2)
        skit_trip_show(t, thing->position, thing->kind->size_m);
}

void skit_trip_run(SkitJourney *t, SkitLeg leg)
{
    if (leg.sec == 0)
        leg.sec = skit_trip_sec_to(t, leg.to);
    t->frame = skit_run_leg(t->c, t->thing, t->frame, leg);
}

void skit_trip_sound(const SkitJourney *t, const char *id)
{
    if (id)
        skit_play_sound(t->c, id, t->frame, t->thing->position);
}

void skit_trip_travel(SkitJourney *t, SkitLeg leg, bool straight)
{
    SkitCompiler *c = t->c;
    if (straight || skit_trip_keeps_its_line(t)) {
        t->frame = skit_clear_way(c, t->thing, t->frame, leg.to,
                                  t->cue->trip == SKIT_TRIP_CRASH ? t->target.player : NULL);
        skit_trip_sound(t, t->thing->kind->sound);
        leg.ease = skit_trip_keeps_its_line(t) ? leg.ease : SKIT_EASE_LINEAR;
        skit_trip_run(t, leg);
        return;
    }
    skit_trip_sound(t, t->thing->kind->sound);
    SkitPlayer bulk = {.radius_m = fminf(0.35f * t->thing->kind->size_m.x, 0.4f)};
    SkitPath path = {0};
    SKIT_PUSH(c->arena, path, skit_flat(t->thing->position));
    skit_route(c, &bulk, t->frame, leg.to, &path);
    float whole_m = fmaxf(skit_floor_distance(path.items[0], leg.to), 0.01f),
          sec = skit_trip_sec_to(t, leg.to);
    for (size_t i = 1; i < path.count; i++)
        skit_trip_run(
            t,
            (SkitLeg){
                path.items[i],
                fmaxf(sec * skit_floor_distance(path.items[i - 1], path.items[i]) / whole_m, 0.1f),
                .last = leg.last && i == path.count - 1});
}

void skit_trip_make_way(SkitJourney *t, SkitVec3 to)
{
    if (skit_is_mover(t->thing->kind))
        t->frame = skit_clear_way(t->c, t->thing, t->frame, to, NULL);
}

void skit_trip_come_from(SkitJourney *t, SkitVec3 point, bool leftward)
{
    SkitCompiler *c = t->c;
    skit_start_from(c, t->thing, t->frame, point, leftward);
    SKIT_EACH (const char *const, id, t->cue->characters) {
        SkitPlayer *player = skit_player(c, *id);
        if (!player->present && skit_has_free_seat(c, t->thing))
            skit_appear_aboard(c, player, t->thing, t->frame);
    }
}

SkitStop skit_trip_stop(const SkitJourney *t)
{
    const SkitThing *thing = t->thing;
    SkitStopWanted wanted = {skit_usual_stop(t->c, thing)};
    if (thing->hidden && skit_trip_keeps_its_line(t) && !skit_trip_flies(t))
        wanted.how = SKIT_STOP_ARRIVING;
    if (t->target.found) {
        float from_x = thing->hidden ? wanted.near.x : thing->position.x;
        float gap_m = thing->kind->size_m.x / 2 + 0.55f;
        wanted.near = skit_along(t->target.point, skit_v3(1, 0, 0),
                                 copysignf(gap_m, from_x - t->target.point.x));
    } else if (!thing->hidden && t->cue->trip == SKIT_TRIP_GO) {
        float onward = (t->c->centre.x - thing->position.x) * skit_heading_of(thing) > -1 ? 1 : -1;
        wanted.near = skit_trip_ahead_by(t, 1.8f * onward);
    } else if (!thing->hidden) {
        wanted.near = thing->position;
    }
    SkitStop stop = skit_find_stop(t->c, thing, wanted);
    if (t->target.found && wanted.how != SKIT_STOP_ARRIVING)
        stop.leftward = stop.position.x > t->target.point.x;
    return stop;
}

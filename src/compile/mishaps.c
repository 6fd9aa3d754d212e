/* Trips that end badly: drops, crashes, falls and explosions. */
#include "compile/trip.h"

static const float sky_m = 8, abyss_m = 9;
static const float run_up_m = 2.5f, shunt_m = 0.9f, recoil_m = 0.35f;
static const float blast_sec = 1.6f, engulfed_sec = 0.2f;

static void hit_ground(SkitJourney *t, SkitVec3 floor)
{
    skit_trip_make_way(t, floor);
    skit_trip_run(t, (SkitLeg){floor, fmaxf(skit_fall_sec(t->thing->position.y), 0.2f),
                               SKIT_EASE_IN, .backward = true});
    skit_trip_sound(t, "thud");
    skit_trip_run(t, (SkitLeg){floor, 0.25f, .arc_m = skit_riders_of(t->c, t->thing) ? 0 : 0.12f});
    skit_trip_show_here(t);
}

void skit_trip_drop(SkitJourney *t)
{
    SkitStop stop = skit_trip_stop(t);
    if (t->thing->hidden)
        skit_trip_come_from(t, skit_raised(stop.position, skit_or(t->c->set->ceiling_m, sky_m)),
                            stop.leftward);
    hit_ground(t, stop.position);
}

/* Where its nose meets the target. */
static SkitVec3 point_of_impact(const SkitJourney *t, float side)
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
    return skit_raised(point, t->cue->flying && !skit_is_mover(t->thing->kind) ? 1.1f : 0);
}

static SkitVec3 shunted(const SkitThing *struck, float side)
{
    return skit_along(skit_flat(struck->position), skit_v3(-side, 0, 0), shunt_m);
}

/* What it hits is knocked along, if that too can move. */
static void shunt(SkitJourney *t, float side)
{
    SkitThing *struck = t->target.player ? NULL : t->target.thing;
    if (!struck)
        return;
    skit_trip_show(t, struck->position, struck->kind->size_m);
    SkitVec3 to = shunted(struck, side);
    skit_run_leg(t->c, struck, t->frame, (SkitLeg){to, 0.5f, SKIT_EASE_OUT, .backward = true});
    skit_park(t->c, struck);
    skit_trip_show(t, struck->position, struck->kind->size_m);
}

void skit_trip_crash(SkitJourney *t)
{
    SkitThing *thing = t->thing;
    SkitThing *struck = t->target.player ? NULL : t->target.thing;
    if (struck)
        t->frame = MAX(t->frame, struck->free_frame);
    SKIT_EACH (const SkitPlayer, player, t->c->players)
        if (player == t->target.player || (struck && player->seat_of == &struck->box))
            t->frame = skit_when_settled(player, t->frame);
    float side = thing->position.x < t->target.point.x ? -1 : 1;
    if (thing->hidden && struck)
        side = -skit_heading_of(struck);
    else if (thing->hidden)
        side = t->target.point.x < t->c->centre.x ? 1 : -1;
    SkitVec3 impact = point_of_impact(t, side);
    if (struck && skit_is_mover(struck->kind))
        t->frame = skit_clear_way(t->c, struck, t->frame, shunted(struck, side), NULL);
    if (thing->hidden)
        skit_trip_come_from(t,
                            skit_raised(skit_wings_of(t->c, thing, impact, side),
                                        skit_trip_flies(t) ? 2 * skit_over_heads_m : impact.y),
                            side > 0);
    else if (thing->kind->travel == SKIT_DRIVES && fabsf(impact.x - thing->position.x) < run_up_m)
        skit_trip_travel(t,
                         (SkitLeg){skit_along(impact, skit_v3(side, 0, 0), run_up_m), 0.9f,
                                   SKIT_EASE_IN_OUT, .backward = true},
                         true);

    SkitLeg leg = {impact,
                   fmaxf(skit_trip_sec_to(t, impact) / (t->cue->fast ? 1 : skit_fast_times), 0.4f),
                   SKIT_EASE_IN};
    if (impact.y > 0)
        skit_trip_run(t, leg);
    else
        skit_trip_travel(t, leg, true);
    skit_burst(t->c, thing, t->frame, SKIT_BURST_IMPACT,
               thing->kind->seats.count ? "crash" : "thud");
    skit_trip_show(t, impact, thing->kind->size_m);
    skit_trip_show(t, skit_flat(t->target.point), skit_v2(1, 1));
    shunt(t, side);
    skit_trip_run(t, (SkitLeg){skit_flat(skit_trip_ahead_by(t, -recoil_m)), 0.5f,
                               impact.y > 0 ? SKIT_EASE_IN : SKIT_EASE_OUT, .backward = true});
}

void skit_trip_fall(SkitJourney *t)
{
    const float tipped_deg = 16, diving_deg = 40, unseen_sec = 0.5f;
    SkitVec3 brink = skit_trip_ahead_by(t, 0.6f);
    skit_trip_make_way(t, skit_trip_ahead_by(t, 1.2f));
    skit_trip_run(t, (SkitLeg){brink, 0.7f, SKIT_EASE_OUT, .tilt_deg = tipped_deg});
    skit_trip_show_here(t);
    skit_trip_sound(t, "whoosh");
    skit_trip_run(t, (SkitLeg){skit_raised(skit_trip_ahead_by(t, 1.5f), -abyss_m), 1.1f,
                               SKIT_EASE_IN, .tilt_deg = diving_deg, .last = true});
    t->frame += skit_frames(t->c, unseen_sec);
    skit_trip_sound(t, t->thing->kind->seats.count ? "crash" : "thud");
}

void skit_trip_explode(SkitJourney *t)
{
    SkitThing *thing = t->thing;
    SkitVec2 size_m = thing->kind->size_m;
    float across_m = fmaxf(1.2f * skit_prop_unit_m(thing->kind), 2.2f);
    if (!thing->hidden)
        skit_trip_show(t, thing->position, skit_v2(across_m, size_m.y / 2 + across_m / 2));
    if (thing->hidden)
        skit_trip_sound(t, "explosion");
    else
        skit_burst(t->c, thing, t->frame, SKIT_BURST_BLAST, "explosion");
    int32_t over = t->frame + skit_frames(t->c, blast_sec);
    if (!thing->hidden) {
        t->frame += skit_frames(t->c, engulfed_sec);
        thing->wrecked = thing->kind->seats.count && thing->kind->travel != SKIT_WALKS;
        skit_trip_run(t, (SkitLeg){thing->wrecked ? skit_flat(thing->position) : thing->position,
                                   thing->wrecked ? 0.8f : 0.1f, SKIT_EASE_IN,
                                   .last = !thing->wrecked});
    }
    t->frame = MAX(t->frame, over);
}

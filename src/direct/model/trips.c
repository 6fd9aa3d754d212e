/* A model's moves, and who comes and goes with them. */
#include "base/names.h"
#include "direct/model/staging.h"
#include "episode/trip.h"

const SkitPropKind *skit_staged_mover(const SkitStaging *s, const char *id)
{
    const SkitPropPlacement *prop = SKIT_FIND(s->props, id);
    const SkitPropKind *kind = prop ? skit_outline_prop_kind(s->outline, prop) : NULL;
    return kind && skit_is_mover(kind) ? kind : NULL;
}

static bool rides(const SkitStagedPerson *person, const char *vehicle)
{
    return person->on_stage && person->posture == SKIT_SIT && skit_same(person->in, vehicle);
}

/* Whether it is off stage, as the compiler will find it. */
static bool is_away(const SkitStaging *s, const SkitPropPlacement *prop, SkitTrip trip)
{
    if (SKIT_FIND(s->moved, prop->id))
        return SKIT_FIND(s->gone, prop->id);
    SKIT_EACH (const SkitStagedPerson, person, s->people)
        if (skit_same(person->in, prop->id))
            return false;
    return !prop->on && !prop->stays && skit_trip_comes_on(trip);
}

/* Returns why they cannot go with it, or NULL. */
static const char *seat(SkitStaging *s, SkitStagedPerson *person, const SkitPropPlacement *prop,
                        SkitCue *cue)
{
    const SkitPropKind *kind = skit_staged_mover(s, prop->id);
    if (!kind || !kind->seats.count || rides(person, prop->id) || cue->trip >= SKIT_TRIP_EXPLODE)
        return NULL;
    size_t riders = 0;
    SKIT_EACH (const SkitStagedPerson, other, s->people)
        riders += rides(other, prop->id);
    if (person->dead || person->afloat || riders == kind->seats.count)
        return "they cannot get into it";
    if (person->on_stage == is_away(s, prop, cue->trip))
        return person->on_stage ? "it must arrive before they get into it"
                                : "they are off stage, and must enter first";
    SKIT_PUSH(s->arena, cue->characters, person->id);
    *person = (SkitStagedPerson){person->id, .on_stage = true, .seen = true, .posture = SKIT_SIT,
                                 .in = prop->id};
    return NULL;
}

void skit_stage_trip(SkitStaging *s, const SkitAct *act)
{
    SkitCue cue = act->move->cue;
    SkitPropPlacement *prop = SKIT_FIND(s->props, act->prop ? act->prop : act->target);
    SkitStagedPerson *person = SKIT_FIND(s->people, act->who);
    const char *why = !prop           ? "it needs a prop"
                      : prop->held_by ? "somebody is holding it"
                      : person        ? seat(s, person, prop, &cue)
                                      : NULL;
    if (why) {
        skit_refuse_act(s, act, why);
        return;
    }
    bool placed = SKIT_FIND(s->people, act->target) || SKIT_FIND(s->props, act->target) ||
                  SKIT_FIND(s->outline->elements, act->target) ||
                  SKIT_FIND(s->outline->marks, act->target);
    cue.prop = prop->id;
    cue.target = placed && !skit_same(act->target, prop->id) ? act->target : NULL;
    cue.fast = act->amount > 0;
    cue.flying = !skit_staged_mover(s, prop->id) &&
                 (cue.trip == SKIT_TRIP_PASS || cue.trip == SKIT_TRIP_CRASH);
    skit_stage_cue(s, cue, act->meanwhile);
    if (cue.trip >= SKIT_TRIP_EXPLODE)
        return;

    SKIT_PUSH(s->arena, s->moved, prop->id);
    const char **was_gone = SKIT_FIND(s->gone, prop->id);
    if (was_gone)
        *was_gone = s->gone.items[--s->gone.count];
    if (!skit_trip_goes_off(&cue))
        return;
    SKIT_PUSH(s->arena, s->gone, prop->id);
    SKIT_EACH (SkitStagedPerson, rider, s->people)
        if (rides(rider, prop->id))
            *rider = (SkitStagedPerson){rider->id, .dead = rider->dead, .seen = true};
}

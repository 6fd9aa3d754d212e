/* What props a scene has, and where each is as it opens. */
#include "compile/movers.h"
#include "episode/trip.h"

static bool is_handled(const SkitCompiler *c, const SkitPropPlacement *prop)
{
    SKIT_EACH (const SkitCue, cue, c->scene->cues)
        if (cue->type == SKIT_CUE_PROP && cue->prop_action != SKIT_PROP_STATE &&
            skit_same(cue->prop, prop->id))
            return true;
    return prop->held_by;
}

static const char *kind_of(SkitCompiler *c, const SkitPropPlacement *prop)
{
    const char *id = prop->kind ? prop->kind : prop->id;
    const SkitPropKind *kind = SKIT_LOOKUP(c->show, props, id);
    if (kind && !(skit_is_mover(kind) && is_handled(c, prop)))
        return id;
    SkitSuggestion suggestion = {.wanted = id};
    for (const SkitShow *show = c->show; show && !kind && prop->kind; show = show->stock)
        SKIT_SUGGEST_ALL(&suggestion, show->props);
    bool mistyped = skit_is_near_miss(&suggestion);
    skit_report(c->diags, mistyped ? SKIT_WARNING : SKIT_NOTE, prop->where, "prop.stand_in",
                "%s %s, so a plain parcel stands in",
                kind ? "nobody can pick up a" : "there is no kind of prop called", id);
    if (mistyped)
        skit_hint_suggestion(c->diags, &suggestion);
    return SKIT_PLAIN_PROP;
}

/* Whether the first that is heard of it is its coming out of a pocket, or on to the stage. */
static bool comes_later(const SkitCompiler *c, const SkitPropPlacement *prop)
{
    SKIT_EACH (const SkitOpening, opening, c->scene->cast)
        if (skit_same(opening->at, prop->id))
            return false;
    SKIT_EACH (const SkitCue, cue, c->scene->cues) {
        if (skit_same(cue->on, prop->id))
            return false;
        if (!skit_same(cue->prop, prop->id) ||
            (cue->type == SKIT_CUE_MOVE && cue->trip == SKIT_TRIP_CALL))
            continue;
        if (cue->type == SKIT_CUE_PROP)
            return cue->prop_action == SKIT_PROP_PRODUCE;
        return skit_trip_comes_on(cue->trip);
    }
    return false;
}

/* Where whoever first wants it will be by then, as far as their walks say. */
static SkitVec3 where_wanted(const SkitCompiler *c, const char *prop)
{
    const SkitCue *first = c->scene->cues.items, *wanting = NULL;
    SKIT_EACH (const SkitCue, cue, c->scene->cues)
        if (!wanting && skit_same(cue->prop, prop) && skit_player(c, cue->character))
            wanting = cue;
    if (!wanting)
        return c->centre;
    for (const SkitCue *cue = wanting; cue-- > first;) {
        const char *name = cue->type == SKIT_CUE_WALK ? cue->to : cue->on ? cue->on : cue->element;
        SkitPlace place = skit_place(c, name);
        if (skit_same(cue->character, wanting->character) && place.found && !place.thing)
            return place.point;
    }
    const SkitPlayer *player = skit_player(c, wanting->character);
    return player->present ? skit_position_of(player) : c->centre;
}

static SkitPlace fixed_place(const SkitCompiler *c, const char *name)
{
    SkitPlace on = {.element = SKIT_FIND(c->set->elements, name),
                    .mark = SKIT_FIND(c->set->marks, name),
                    .found = name != NULL};
    on.point = on.element ? on.element->position : on.mark ? on.mark->position : c->centre;
    return on;
}

static void place_thing(SkitCompiler *c, SkitThing *thing, const SkitPropPlacement *prop)
{
    SkitPropKey key = {0};
    SkitPlayer *holder = skit_player(c, prop->held_by);
    const SkitProp *was = prop->stays && c->earlier ? SKIT_FIND(c->earlier->props, prop->id) : NULL;
    if (!holder && was && !SKIT_LAST(was->places)->held_by) {
        const SkitPropKey *last = SKIT_LAST(was->places);
        key.position = thing->position = last->position;
        key.hidden = thing->hidden = last->hidden;
        key.leftward = thing->leftward = last->leftward;
        key.wrecked = thing->wrecked = last->wrecked;
    } else if (!holder && !prop->on && comes_later(c, prop)) {
        key.hidden = thing->hidden = true;
    } else if (skit_is_mover(thing->kind)) {
        SkitPlace on = prop->on && !skit_same(prop->on, SKIT_CENTRE)
                           ? fixed_place(c, prop->on)
                           : (SkitPlace){.point = skit_usual_stop(c, thing)};
        SkitStop stop = skit_find_stop(c, thing, (SkitStopWanted){on.point});
        key.position = thing->position = stop.position;
        key.leftward = thing->leftward = stop.leftward;
    } else if (holder) {
        key.held_by = holder->track->id;
        key.hand = thing->hand = skit_free_hand(c, holder);
        thing->holder = holder;
    } else {
        if (prop->held_by)
            skit_warn(c->diags, prop->where, "cue.not_on_stage",
                      "%s is not in scene %s to hold %s, so it is set down", prop->held_by,
                      c->scene->id, prop->id);
        SkitPlace on = fixed_place(c, prop->on);
        key.position = thing->position =
            skit_find_surface(c, thing, &on, where_wanted(c, prop->id), 4);
    }
    SKIT_PUSH(c->arena, thing->track->places, key);
    skit_park(c, thing);
    if (SKIT_FIND(thing->kind->states, prop->state)) /* A stand-in has none. */
        SKIT_PUSH(c->arena, thing->track->states, (SkitNameKey){0, prop->state});
}

/* The set's own come first, so that they keep their spots from scene to scene. */
static SkitPropPlacements gather_props(SkitCompiler *c)
{
    SkitPropPlacements props = {0};
    SKIT_EACH (const SkitPropPlacement, resident, c->set->props) {
        const SkitPropPlacement *own = SKIT_FIND(c->scene->props, resident->id);
        SKIT_PUSH(c->arena, props, own ? *own : *resident);
        skit_record_fill(&skit_prop_placement_record, SKIT_LAST(props), resident);
    }
    SKIT_EACH (const SkitPropPlacement, own, c->scene->props)
        if (!SKIT_FIND(c->set->props, own->id))
            SKIT_PUSH(c->arena, props, *own);
    return props;
}

bool skit_place_movers(SkitCompiler *c)
{
    SkitPropPlacements props = gather_props(c);
    if (skit_too_many(c, "props", props.count, SKIT_MAX_PROPS))
        return false;
    SKIT_EACH (const SkitPropPlacement, prop, props) {
        SkitProp track = {prop->id, kind_of(c, prop), prop->color, .where = prop->where};
        SKIT_PUSH(c->arena, c->out->props, track);
    }
    SKIT_EACH (SkitProp, track, c->out->props)
        SKIT_PUSH(c->arena, c->things, (SkitThing){track, skit_use_prop(c, track->kind)});
    SKIT_EACH (SkitThing, thing, c->things)
        thing->turn_to_park = skit_turn_to_park(c, thing);
    for (size_t i = 0; i < props.count; i++)
        if (skit_is_mover(c->things.items[i].kind))
            place_thing(c, &c->things.items[i], &props.items[i]);
    return true;
}

void skit_place_props(SkitCompiler *c)
{
    SkitPropPlacements props = gather_props(c);
    for (size_t i = 0; i < props.count; i++)
        if (!skit_is_mover(c->things.items[i].kind))
            place_thing(c, &c->things.items[i], &props.items[i]);
}

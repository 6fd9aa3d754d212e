/* What props a scene has, and where each is as it opens. */
#include "compile/blocking.h"

static const char *kind_of(SkitCompiler *c, const SkitPropPlacement *prop)
{
    const char *kind = prop->kind ? prop->kind : prop->id;
    if (SKIT_LOOKUP(c->show, props, kind))
        return kind;
    skit_note(c->diags, prop->where, "prop.stand_in",
              "there is no kind of prop called %s, so a plain parcel stands in", kind);
    return SKIT_PLAIN_PROP;
}

/* Near whoever first wants it. */
static SkitVec3 where_wanted(const SkitCompiler *c, const char *prop)
{
    SKIT_EACH (const SkitCue, cue, c->scene->cues) {
        const SkitPlayer *player =
            skit_same(cue->prop, prop) ? skit_player(c, cue->character) : NULL;
        if (player && player->present)
            return skit_position_of(player);
    }
    return c->centre;
}

static void place_thing(SkitCompiler *c, SkitThing *thing, const SkitPropPlacement *prop)
{
    SkitPropKey key = {0};
    SkitPlayer *holder = skit_player(c, prop->held_by);
    const SkitProp *was = prop->stays && c->earlier ? SKIT_FIND(c->earlier->props, prop->id) : NULL;
    if (!holder && was && !SKIT_LAST(was->places)->held_by) {
        key.position = thing->position = SKIT_LAST(was->places)->position;
    } else if (holder) {
        key.held_by = holder->track->id;
        key.hand = thing->hand = skit_free_hand(c, holder);
        thing->holder = holder;
    } else {
        if (prop->held_by)
            skit_warn(c->diags, prop->where, "cue.not_on_stage",
                      "%s is not in scene %s to hold %s, so it is set down", prop->held_by,
                      c->scene->id, prop->id);
        SkitPlace on = {.element = SKIT_FIND(c->set->elements, prop->on),
                        .mark = SKIT_FIND(c->set->marks, prop->on),
                        .found = prop->on != NULL};
        on.point = on.element ? on.element->position : on.mark ? on.mark->position : c->centre;
        key.position = thing->position =
            skit_find_surface(c, thing, &on, where_wanted(c, prop->id), 4);
    }
    SKIT_PUSH(c->arena, thing->track->places, key);
    if (prop->state)
        SKIT_PUSH(c->arena, thing->track->states, (SkitNameKey){0, prop->state});
}

bool skit_place_props(SkitCompiler *c)
{
    /* The set's own come first, so that they keep their spots from scene to scene. */
    SkitPropPlacements props = {0};
    SKIT_EACH (const SkitPropPlacement, resident, c->set->props) {
        const SkitPropPlacement *own = SKIT_FIND(c->scene->props, resident->id);
        SKIT_PUSH(c->arena, props, own ? *own : *resident);
        skit_record_fill(&skit_prop_placement_record, SKIT_LAST(props), resident);
    }
    SKIT_EACH (const SkitPropPlacement, own, c->scene->props)
        if (!SKIT_FIND(c->set->props, own->id))
            SKIT_PUSH(c->arena, props, *own);
    if (skit_too_many(c, "props", props.count, SKIT_MAX_PROPS))
        return false;

    SKIT_EACH (const SkitPropPlacement, prop, props) {
        SkitProp track = {prop->id, kind_of(c, prop), prop->color, .where = prop->where};
        SKIT_PUSH(c->arena, c->out->props, track);
    }
    for (size_t i = 0; i < props.count; i++) {
        SkitProp *track = &c->out->props.items[i];
        SKIT_PUSH(c->arena, c->things, (SkitThing){track, skit_use_prop(c, track->kind)});
        place_thing(c, SKIT_LAST(c->things), &props.items[i]);
    }
    return true;
}

/* Some gestures are done at a piece of furniture: an easel, a piano, a desk. */
#include "base/names.h"
#include "direct/perform.h"
#include "direct/props.h"

/* Where somebody types who is not yet settled anywhere: at the table named, or the room's desk. */
static const SkitThing *desk_for(const SkitDirector *d, const SkitClause *clause,
                                 const SkitPlayer *player)
{
    const SkitThing *named = skit_fixture_in(clause);
    if (named && named->furniture && named->furniture->spots.count &&
        !named->furniture->seats.count && !named->furniture->handholds.count)
        return named;
    const SkitThing *desk = skit_furniture_called(&d->things, "desk");
    bool unsettled = player->posture == SKIT_STAND || (!player->at && skit_opens_scene(d, player));
    bool behind = desk && desk->behind && skit_same(player->at, desk->behind->id);
    return desk && skit_same(desk->furniture->id, "desk") && (!named || named == desk->behind) &&
                   (skit_same(player->at, desk->id) || behind || (unsettled && !player->at))
               ? desk
               : NULL;
}

/* A laptop is typed on where it stands. */
static void set_up(SkitDirector *d, const SkitClause *clause, SkitPlayer *player,
                   const SkitClipRow *clip, const char *desk)
{
    SKIT_EACH (const SkitPart, part, clause->parts)
        if (part->noun.kind == SKIT_NOUN_PROP && part->noun.thing &&
            SKIT_FIND(clip->works_at, part->noun.thing->kind->id))
            skit_prop_meant(d, &part->noun, player);
    SKIT_EACH (SkitSceneProp *, each, d->props) {
        SkitSceneProp *prop = *each;
        if (!SKIT_FIND(clip->works_at, prop->kind->id))
            continue;
        if (prop->holder == player)
            skit_put_on(d, prop, desk);
        else if (!prop->handled && !prop->on)
            prop->on = skit_placement_of(d, prop)->on = desk;
    }
}

static void stand_at(SkitDirector *d, SkitPlayer *player, const SkitThing *furniture)
{
    bool behind = furniture->behind &&
                  (skit_opens_scene(d, player) || skit_same(player->at, furniture->behind->id));
    const char *place = behind ? furniture->behind->id : furniture->id;
    if (skit_opens_scene(d, player) && !player->at)
        skit_open_as(d, player, player->posture, place);
    else if (!skit_same(player->at, place) && player->posture == SKIT_STAND &&
             skit_walk_to_place(d, player, place, NULL))
        skit_cue_at(d, d->beat.last)->implied = true;
    SkitCue turn = skit_cue_for(SKIT_CUE_TURN, player);
    turn.target = furniture->id;
    turn.implied = true;
    skit_add_act(d, turn);
}

const char *skit_go_to_work(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player)
{
    const SkitVerb *verb = deed->meaning.verb;
    const SkitClipRow *clip = SKIT_LOOKUP(d->show, clips, verb->as);
    bool seated = clip->on_top && verb->lasts;
    const SkitThing *place = skit_furniture_called(&d->things, verb->target);
    if (!verb->target && seated)
        place = desk_for(d, deed->clause, player);
    /* Whoever wipes the counter does so from its working side. */
    const SkitNoun *object = &deed->meaning.object;
    if (!place && verb->tool && verb->lasts && object->kind == SKIT_NOUN_FIXTURE &&
        object->thing->furniture && !seated)
        place = object->thing;
    if (!place || skit_is_afloat(d, player->person))
        return NULL;
    if (seated) {
        skit_sit_at(d, player, place->id);
        set_up(d, deed->clause, player, clip, place->id);
    } else {
        stand_at(d, player, place);
    }
    return place->id;
}

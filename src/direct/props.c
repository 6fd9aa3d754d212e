#include "direct/props.h"

#include "base/names.h"
#include "direct/traffic.h"

static bool is_full(const SkitDirector *d)
{
    return d->set->props.count + d->scene->props.count >= SKIT_MOST_PROPS;
}

static SkitSceneProp *keep(SkitDirector *d, SkitSceneProp prop)
{
    SkitSceneProp *kept = SKIT_NEW(d->arena, SkitSceneProp);
    *kept = prop;
    SKIT_PUSH(d->arena, d->props, kept);
    return kept;
}

SkitPropPlacement *skit_placement_of(SkitDirector *d, SkitSceneProp *prop)
{
    if (!prop->placement) {
        SkitPropPlacement row;
        skit_record_init(&skit_prop_placement_record, &row);
        const SkitPropPlacement *resident = SKIT_FIND(d->set->props, prop->id);
        row = resident ? *resident : row;
        row.id = prop->id;
        row.kind = prop->kind->id;
        row.where = skit_here(d);
        SKIT_PUSH(d->arena, d->scene->props, row);
        prop->placement = d->scene->props.count;
    }
    return &d->scene->props.items[prop->placement - 1];
}

static SkitSceneProp *prop_with_id(const SkitDirector *d, const char *id)
{
    SKIT_EACH (SkitSceneProp *, prop, d->props)
        if (skit_same((*prop)->id, id))
            return *prop;
    return NULL;
}

void skit_open_in_hand(SkitDirector *d, SkitSceneProp *prop, SkitPlayer *player)
{
    SkitPropPlacement *row = skit_placement_of(d, prop);
    row->held_by = player->person->id;
    row->on = prop->on = NULL;
    prop->holder = player;
    prop->handled = true;
    player->had++;
}

static SkitSceneProp *take_up(SkitDirector *d, const SkitPropPlacement *row)
{
    const SkitPropKind *kind = SKIT_LOOKUP(d->show, props, row->kind);
    g_assert(kind);
    SkitSceneProp *prop = prop_with_id(d, row->id);
    return prop ? prop : keep(d, (SkitSceneProp){.id = row->id, .noun = row->id, .kind = kind});
}

void skit_open_props(SkitDirector *d, bool follows, bool same_place)
{
    SkitPropPlacements lying = {0};
    skit_keep_movers(d);
    d->carried = (SkitPropPlacements){0};
    SKIT_EACH (SkitSceneProp *, each, d->props) {
        const SkitSceneProp *prop = *each;
        SkitPropPlacement row = {.id = prop->id, .kind = prop->kind->id};
        row.held_by = prop->holder ? prop->holder->person->id : NULL;
        if (follows && prop->holder)
            SKIT_PUSH(d->arena, d->carried, row);
        else if (same_place && (prop->placement || prop->handled))
            SKIT_PUSH(d->arena, lying, row);
    }
    d->props.count = 0;
    SKIT_EACH (const SkitPropPlacement, row, d->set->props) {
        const SkitPropKind *kind = SKIT_LOOKUP(d->show, props, row->kind ? row->kind : row->id);
        if (kind)
            keep(d,
                 (SkitSceneProp){.id = row->id, .kind = kind, .state = row->state, .on = row->on});
    }
    SKIT_EACH (const SkitPropPlacement, row, lying) {
        if (skit_mover_called(d, row->id) || is_full(d))
            continue;
        SkitSceneProp *prop = take_up(d, row);
        skit_placement_of(d, prop)->stays = prop->handled = true;
    }
}

void skit_hand_carried(SkitDirector *d, SkitPlayer *player)
{
    SKIT_EACH (const SkitPropPlacement, row, d->carried) {
        bool clashes = skit_mover_called(d, row->id) || SKIT_FIND(d->scene->furniture, row->id) ||
                       SKIT_FIND(d->set->elements, row->id) || SKIT_FIND(d->set->marks, row->id);
        if (!skit_same(row->held_by, player->person->id) || clashes || is_full(d))
            continue;
        SkitSceneProp *prop = take_up(d, row);
        if (!prop->handled)
            skit_open_in_hand(d, prop, player);
    }
}

bool skit_id_is_taken(const SkitDirector *d, const char *id)
{
    static const char *const reserved[] = {"camera",    "away",    "up", "down",
                                           SKIT_CENTRE, SKIT_WALL, NULL};
    return SKIT_FIND(d->scene->props, id) || SKIT_FIND(d->set->props, id) ||
           SKIT_FIND(d->scene->furniture, id) || SKIT_FIND(d->set->elements, id) ||
           SKIT_FIND(d->set->marks, id) || g_hash_table_contains(d->cast.whole_names, id) ||
           skit_name_index(reserved, id) >= 0;
}

const char *skit_free_id(const SkitDirector *d, const char *noun)
{
    const char *id = noun;
    for (unsigned number = 2; skit_id_is_taken(d, id); number++)
        id = skit_format(d->arena, "%s-%u", noun, number);
    return id;
}

SkitSceneProp *skit_add_prop(SkitDirector *d, const char *noun, const SkitPropKind *kind)
{
    if (!kind || is_full(d))
        return NULL;
    SkitSceneProp *prop =
        keep(d, (SkitSceneProp){.id = skit_free_id(d, noun), .noun = noun, .kind = kind});
    skit_placement_of(d, prop);
    return prop;
}

SkitSceneProp *skit_add_named_prop(SkitDirector *d, const SkitNoun *noun)
{
    const SkitThing *thing =
        noun->thing ? noun->thing : g_hash_table_lookup(d->things.kinds, noun->head->singular);
    const SkitPropKind *kind = thing ? thing->kind : SKIT_LOOKUP(d->show, props, SKIT_PLAIN_PROP);
    SkitSceneProp *prop = skit_add_prop(d, noun->head->singular, kind);
    if (prop && !thing) {
        skit_note(d->diags, skit_here(d), "prop.stand_in",
                  "there is no prop for \"%s\", so a parcel stands in", noun->head->singular);
        skit_hint(d->diags, "give show.json a prop with the id %s", noun->head->singular);
    }
    return prop;
}

static bool answers_to(const SkitSceneProp *prop, const SkitNoun *noun)
{
    bool plain = skit_same(prop->kind->id, SKIT_PLAIN_PROP);
    /* "The case" is the briefcase that has been spoken of. */
    bool shortens = prop->noun && prop->salience && noun->determined && !noun->indefinite &&
                    g_str_has_suffix(prop->noun, noun->head->singular);
    return shortens || skit_same(prop->noun, noun->head->singular) ||
           (noun->thing && prop->kind == noun->thing->kind && !(plain && prop->noun));
}

SkitPlayer *skit_owner_of(SkitDirector *d, const SkitNoun *noun)
{
    return noun->owner && noun->owner->possessive ? skit_player_of(d, noun->owner->person) : NULL;
}

/* How likely it is that a prop of the right kind is the one meant; 0 for not at all. */
static size_t likelihood(SkitDirector *d, const SkitSceneProp *prop, const SkitNoun *noun,
                         const SkitPlayer *doer, bool taking)
{
    enum { ruled_out, held_already, possible, in_own_hand, as_said };
    const SkitPlayer *owner = skit_owner_of(d, noun);
    if (!prop->holder)
        return possible;
    if (prop->holder == owner)
        return as_said;
    if (prop->holder == doer)
        return !taking ? in_own_hand : noun->indefinite ? ruled_out : held_already;
    /* "A beer", "beer" and "his beer" are not somebody else's. */
    bool any = noun->indefinite || (!noun->determined && !skit_word_is_plural(noun->head));
    bool own = noun->owner && !owner && !taking;
    return any || own || !prop->holder->on_stage ? ruled_out : possible;
}

SkitSceneProp *skit_find_prop(SkitDirector *d, const SkitNoun *noun, const SkitPlayer *doer,
                              bool taking)
{
    SkitSceneProp *best = NULL;
    size_t best_likelihood = 0;
    SKIT_EACH (SkitSceneProp *, each, d->props) {
        SkitSceneProp *prop = *each;
        size_t likely = answers_to(prop, noun) ? likelihood(d, prop, noun, doer, taking) : 0;
        bool by_own_name = !prop->salience && noun->thing && skit_same(prop->id, noun->thing->id);
        bool fresher =
            best && (prop->salience > best->salience || (by_own_name && !best->salience));
        if (likely > best_likelihood || (likely == best_likelihood && fresher)) {
            best = prop;
            best_likelihood = likely;
        }
    }
    return best;
}

SkitSceneProp *skit_mention_prop(const SkitDirector *d, SkitSceneProp *prop)
{
    if (prop)
        prop->salience = d->mentions + 1;
    return prop;
}

SkitSceneProp *skit_prop_meant(SkitDirector *d, const SkitNoun *noun, const SkitPlayer *doer)
{
    SkitSceneProp *prop = skit_find_prop(d, noun, doer, false);
    return skit_mention_prop(d, prop ? prop : skit_add_named_prop(d, noun));
}

void skit_note_prop_place(SkitDirector *d, const SkitClause *clause)
{
    const SkitNoun *noun = &clause->subject;
    if (!noun->kind && clause->parts.count && skit_word_is(clause->verb, SKIT_WORD_BE))
        noun = &clause->parts.items[0].noun;
    const SkitNoun *place = skit_part_after(&clause->parts, SKIT_WORD_POSITION);
    place = place ? place : skit_part_after(&clause->setting, SKIT_WORD_POSITION);
    const SkitFurniture *furniture =
        place && place->kind == SKIT_NOUN_FIXTURE ? place->thing->furniture : NULL;
    for (; noun && noun->kind == SKIT_NOUN_PROP && furniture && furniture->spots.count;
         noun = noun->also) {
        SkitSceneProp *prop = noun->thing ? skit_prop_meant(d, noun, NULL) : NULL;
        if (prop && prop->placement && !prop->handled && !prop->on)
            prop->on = skit_placement_of(d, prop)->on = place->thing->id;
    }
}

bool skit_prop_is_adrift(SkitDirector *d, const SkitNoun *noun)
{
    const SkitSceneProp *prop =
        noun->kind == SKIT_NOUN_PROP ? skit_find_prop(d, noun, NULL, false) : NULL;
    return prop && prop->adrift;
}

SkitPropsHeld skit_props_held(const SkitDirector *d, const SkitPlayer *player)
{
    SkitPropsHeld held = {0};
    SKIT_EACH (SkitSceneProp *, prop, d->props) {
        if ((*prop)->holder != player)
            continue;
        held.count++;
        if (!held.latest || (*prop)->salience > held.latest->salience)
            held.latest = *prop;
    }
    return held;
}

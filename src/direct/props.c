/* Which props a scene has, and who is holding them. */
#include "base/names.h"
#include "direct/director.h"

enum { hands = 2 };

static SkitSceneProp *keep(SkitDirector *d, SkitSceneProp prop)
{
    SkitSceneProp *kept = SKIT_NEW(d->arena, SkitSceneProp);
    *kept = prop;
    SKIT_PUSH(d->arena, d->props, kept);
    return kept;
}

/* The scene's own row for the prop, which is added if need be. */
static SkitPropPlacement *placement_of(SkitDirector *d, SkitSceneProp *prop)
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

static void open_in_hand(SkitDirector *d, SkitSceneProp *prop, SkitPlayer *player)
{
    SkitPropPlacement *row = placement_of(d, prop);
    row->held_by = player->person->id;
    row->on = prop->on = NULL;
    prop->holder = player;
    prop->handled = true;
}

void skit_open_props(SkitDirector *d, const SkitPropPlacements *carried)
{
    d->props.count = 0;
    SKIT_EACH (const SkitPropPlacement, row, d->set->props) {
        const SkitPropKind *kind = SKIT_LOOKUP(d->show, props, row->kind ? row->kind : row->id);
        if (kind)
            keep(d,
                 (SkitSceneProp){.id = row->id, .kind = kind, .state = row->state, .on = row->on});
    }
    SKIT_EACH (const SkitPropPlacement, row, *carried) {
        SkitSceneProp *prop = prop_with_id(d, row->id);
        if (!prop)
            prop = keep(d, (SkitSceneProp){.id = row->id,
                                           .noun = row->id,
                                           .kind = SKIT_LOOKUP(d->show, props, row->kind)});
        for (size_t i = 0; i < d->player_count; i++)
            if (skit_same(d->players[i].person->id, row->held_by))
                open_in_hand(d, prop, &d->players[i]);
    }
}

SkitPropPlacements skit_props_in_hand(const SkitDirector *d)
{
    SkitPropPlacements rows = {0};
    SKIT_EACH (SkitSceneProp *, prop, d->props)
        if ((*prop)->holder && (*prop)->holder->on_stage)
            SKIT_PUSH(d->arena, rows,
                      (SkitPropPlacement){.id = (*prop)->id,
                                          .kind = (*prop)->kind->id,
                                          .held_by = (*prop)->holder->person->id});
    return rows;
}

/* Cues name people, props and furniture alike, so no two may share an id. */
static bool id_is_taken(const SkitDirector *d, const char *id)
{
    static const char *const reserved[] = {"camera", "away", "up", "down", "centre", NULL};
    return prop_with_id(d, id) || SKIT_FIND(d->set->elements, id) || SKIT_FIND(d->set->marks, id) ||
           g_hash_table_contains(d->cast.whole_names, id) || skit_name_index(reserved, id) >= 0;
}

static SkitSceneProp *add_prop(SkitDirector *d, const char *noun, const SkitPropKind *kind)
{
    if (!kind || d->props.count >= SKIT_MOST_PROPS)
        return NULL;
    const char *id = noun;
    for (unsigned number = 2; id_is_taken(d, id); number++)
        id = skit_format(d->arena, "%s-%u", noun, number);
    SkitSceneProp *prop = keep(d, (SkitSceneProp){.id = id, .noun = noun, .kind = kind});
    placement_of(d, prop);
    return prop;
}

static SkitSceneProp *add_named(SkitDirector *d, const SkitNoun *noun)
{
    const SkitPropKind *kind =
        noun->thing ? noun->thing->kind : SKIT_LOOKUP(d->show, props, SKIT_PLAIN_PROP);
    return add_prop(d, noun->head->singular, kind);
}

static bool answers_to(const SkitSceneProp *prop, const SkitNoun *noun)
{
    bool plain = skit_same(prop->kind->id, SKIT_PLAIN_PROP);
    return skit_same(prop->noun, noun->head->singular) ||
           (noun->thing && prop->kind == noun->thing->kind && !(plain && prop->noun));
}

static SkitPlayer *owner_of(SkitDirector *d, const SkitNoun *noun)
{
    return noun->owner && noun->owner->possessive ? skit_player_of(d, noun->owner->person) : NULL;
}

/* The one in their own hand comes first, unless they are to take one; then the last spoken of. */
static SkitSceneProp *find_prop(SkitDirector *d, const SkitNoun *noun, const SkitPlayer *doer,
                                bool taking)
{
    const SkitPlayer *owner = owner_of(d, noun);
    SkitSceneProp *best = NULL;
    size_t best_rank = 0;
    SKIT_EACH (SkitSceneProp *, each, d->props) {
        SkitSceneProp *prop = *each;
        bool own = prop->holder && prop->holder == doer, others = prop->holder && !own;
        bool theirs = noun->indefinite || (!noun->determined && !skit_word_is_plural(noun->head)) ||
                      (noun->owner && !owner && !taking);
        if (!answers_to(prop, noun) || (others && (theirs || !prop->holder->on_stage)) ||
            (own && taking && noun->indefinite))
            continue;
        size_t tier = owner && prop->holder == owner ? 4 : own ? (taking ? 1 : 3) : 2;
        size_t rank = tier * (d->mentions + 2) + prop->salience +
                      (noun->thing && skit_same(prop->id, noun->thing->id) && !prop->salience);
        if (rank > best_rank) {
            best = prop;
            best_rank = rank;
        }
    }
    return best;
}

static SkitSceneProp *mentioned(const SkitDirector *d, SkitSceneProp *prop)
{
    if (prop)
        prop->salience = d->mentions + 1;
    return prop;
}

SkitSceneProp *skit_prop_meant(SkitDirector *d, const SkitNoun *noun, const SkitPlayer *doer)
{
    SkitSceneProp *prop = find_prop(d, noun, doer, false);
    return mentioned(d, prop ? prop : add_named(d, noun));
}

static size_t count_held(const SkitDirector *d, const SkitPlayer *player, SkitSceneProp **latest)
{
    size_t count = 0;
    *latest = NULL;
    SKIT_EACH (SkitSceneProp *, prop, d->props) {
        if ((*prop)->holder == player) {
            count++;
            *latest = !*latest || (*prop)->salience > (*latest)->salience ? *prop : *latest;
        }
    }
    return count;
}

static SkitCue *move_prop(SkitDirector *d, SkitPlayer *player, SkitSceneProp *prop,
                          SkitPropAction action, SkitPlayer *holder)
{
    SkitCue cue = skit_cue_for(SKIT_CUE_PROP, player);
    cue.prop = prop->id;
    cue.prop_action = action;
    cue.target = action == SKIT_PROP_GIVE ? holder->person->id : NULL;
    prop->holder = holder;
    prop->handled = player->acted = true;
    prop->on = NULL;
    return skit_add_act(d, cue);
}

static void free_a_hand(SkitDirector *d, SkitPlayer *player)
{
    SkitSceneProp *latest;
    if (count_held(d, player, &latest) >= hands)
        move_prop(d, player, latest, SKIT_PROP_PUT, NULL)->implied = true;
}

/* Taking it from somebody is their giving it. */
static SkitCue *take(SkitDirector *d, SkitPlayer *player, SkitSceneProp *prop)
{
    free_a_hand(d, player);
    if (prop->holder)
        return move_prop(d, prop->holder, prop, SKIT_PROP_GIVE, player);
    player->at = NULL;
    return move_prop(d, player, prop, SKIT_PROP_TAKE, player);
}

/* A prop that the scene has only just heard of has been in their hand all along. */
static SkitSceneProp *see_in_hand(SkitDirector *d, SkitPlayer *player, SkitSceneProp *prop,
                                  bool is_new)
{
    SkitSceneProp *latest;
    if (!prop || prop->holder == player)
        return mentioned(d, prop);
    bool from_the_start = is_new || (!prop->handled && !player->acted && !d->lines);
    if (from_the_start && count_held(d, player, &latest) < hands && player->had < hands) {
        open_in_hand(d, prop, player);
        player->had++;
    } else {
        take(d, player, prop)->implied = true;
        player->had = hands;
    }
    return mentioned(d, prop);
}

/* Whoever holds two of a kind has one to spare. */
static SkitSceneProp *spare(const SkitDirector *d, const SkitPropKind *kind,
                            const SkitPlayer *player)
{
    SKIT_EACH (SkitSceneProp *, prop, d->props) {
        const SkitPlayer *holder = (*prop)->holder;
        for (SkitSceneProp **other = d->props.items; other < prop; other++)
            if (holder && holder != player && holder->on_stage && (*other)->holder == holder &&
                (*other)->kind == kind && (*prop)->kind == kind)
                return *prop;
    }
    return NULL;
}

SkitSceneProp *skit_hand_prop(SkitDirector *d, SkitPlayer *player, const SkitNoun *noun,
                              const char *kind)
{
    SkitSceneProp *prop;
    if (!noun) {
        const SkitPropKind *row = SKIT_LOOKUP(d->show, props, kind);
        if (count_held(d, player, &prop))
            return prop;
        SKIT_EACH (SkitSceneProp *, loose, d->props)
            if ((*loose)->kind == row && !(*loose)->holder)
                return see_in_hand(d, player, *loose, false);
        return see_in_hand(d, player, add_prop(d, kind, row), true);
    }
    prop = find_prop(d, noun, player, false);
    if (prop && prop->holder && prop->holder != player && skit_noun_is_plural(noun))
        prop = spare(d, prop->kind, player);
    /* "A mug" or "his mug" is not the one on the shelf. */
    if (prop && !prop->holder && !prop->salience && (noun->indefinite || noun->owner))
        prop = NULL;
    return prop ? see_in_hand(d, player, prop, false)
                : see_in_hand(d, player, add_named(d, noun), true);
}

bool skit_play_hold(SkitDirector *d, const SkitNoun *noun, SkitPlayer *player)
{
    SkitSceneProp *latest;
    bool played = false;
    for (; noun && noun->kind == SKIT_NOUN_PROP; noun = noun->also) {
        played |= skit_hand_prop(d, player, noun, NULL) != NULL;
        if (noun->count > 1 && count_held(d, player, &latest) < hands)
            see_in_hand(d, player, add_named(d, noun), true);
    }
    return played;
}

static bool play_take(SkitDirector *d, const SkitDeed *deed, const SkitNoun *noun,
                      SkitPlayer *player)
{
    SkitSceneProp *prop = find_prop(d, noun, player, true);
    if (prop && prop->holder == player)
        return true;
    if (!prop && (prop = add_named(d, noun))) {
        SKIT_EACH (const SkitPart, part, deed->clause->parts) {
            const SkitFurniture *furniture =
                part->noun.kind == SKIT_NOUN_FIXTURE ? part->noun.thing->furniture : NULL;
            if (furniture && furniture->spots.count)
                placement_of(d, prop)->on = part->noun.thing->id;
        }
    }
    if (mentioned(d, prop))
        take(d, player, prop);
    player->had = hands;
    return prop != NULL;
}

/* "Gives Otto the mug", or "gives the mug to Otto". */
static bool play_give(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player)
{
    const SkitNoun *gift = NULL, *taker = NULL;
    SKIT_EACH (const SkitPart, part, deed->clause->parts) {
        bool direct = !part->preposition || skit_word_is(part->preposition, SKIT_WORD_PARTICLE);
        if (!taker && skit_noun_is_people(&part->noun))
            taker = &part->noun;
        else if (!gift && direct &&
                 (part->noun.kind == SKIT_NOUN_PROP ||
                  (part->noun.kind == SKIT_NOUN_OTHER && deed->meaning.verb->human &&
                   part->noun.determined && !skit_word_is(part->noun.head, SKIT_WORD_INTANGIBLE))))
            gift = &part->noun;
    }
    SkitPeople takers =
        !gift ? (SkitPeople){0}
              : skit_objects_meant(
                    d, taker ? taker : &(SkitNoun){.kind = SKIT_NOUN_EVERYONE, .head = gift->head},
                    deed, player);
    SkitPlayer *other = takers.count && (taker || takers.count == 1)
                            ? skit_find_on_stage(d, takers.items[0])
                            : NULL;
    SkitSceneProp *prop = other && other != player ? skit_hand_prop(d, player, gift, NULL) : NULL;
    if (!prop)
        return false;
    free_a_hand(d, other);
    move_prop(d, player, prop, SKIT_PROP_GIVE, other);
    other->acted = true;
    other->had = hands;
    return true;
}

static bool play_release(SkitDirector *d, const SkitDeed *deed, const SkitNoun *noun,
                         SkitPlayer *player, SkitPropAction action)
{
    SkitSceneProp *prop = NULL;
    if (noun->kind)
        prop = skit_hand_prop(d, player, noun, NULL);
    else
        count_held(d, player, &prop);
    if (!prop)
        return false;
    if (action == SKIT_PROP_DROP && skit_is_afloat(d, player->person)) {
        action = SKIT_PROP_LET_GO;
        d->flight.eventful = true;
    }
    const SkitNoun *place = skit_part_after(
        &deed->clause->parts, action == SKIT_PROP_THROW ? SKIT_WORD_GOAL : SKIT_WORD_POSITION);
    if (action == SKIT_PROP_DROP && place && place->kind == SKIT_NOUN_FIXTURE)
        action = SKIT_PROP_PUT;
    bool aimed = place && (action == SKIT_PROP_THROW ||
                           (action == SKIT_PROP_PUT && place->kind == SKIT_NOUN_FIXTURE));
    const char *target = aimed ? skit_place_meant(d, place, deed, player) : NULL;
    move_prop(d, player, prop, action, action == SKIT_PROP_USE ? player : NULL)->target =
        skit_same(target, prop->id) ? NULL : target;
    prop->on = action == SKIT_PROP_PUT ? target : NULL;
    return true;
}

bool skit_play_prop(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player)
{
    static const char *const actions[] = {"take", "put", "give", "throw", "drop", "use", NULL};
    int32_t action = skit_name_index(actions, deed->meaning.verb->as);
    g_assert(action >= 0);
    if (action == SKIT_PROP_GIVE)
        return play_give(d, deed, player);
    bool played = false;
    for (const SkitNoun *noun = &deed->meaning.object; noun; noun = noun->also) {
        if (noun != &deed->meaning.object && noun->kind != SKIT_NOUN_PROP)
            break;
        played |= action == SKIT_PROP_TAKE
                      ? play_take(d, deed, noun, player)
                      : play_release(d, deed, noun, player, (SkitPropAction)action);
    }
    return played;
}

bool skit_play_slip(SkitDirector *d, const SkitDeed *deed)
{
    const SkitNoun *noun = &deed->clause->subject, *grasp = NULL;
    SKIT_EACH (const SkitPart, part, deed->clause->parts)
        if (part->noun.kind && skit_word_is(part->noun.head, SKIT_WORD_GRASP) &&
            !skit_word_is(part->preposition ? part->preposition : part->noun.head,
                          SKIT_WORD_POSITION))
            grasp = &part->noun;
    if (noun->kind != SKIT_NOUN_PROP || (!grasp && skit_plays(&deed->meaning) != SKIT_PLAYS_SLIP))
        return false;
    SkitPlayer *player = grasp && owner_of(d, grasp) ? owner_of(d, grasp) : owner_of(d, noun);
    SkitSceneProp *prop =
        find_prop(d, &(SkitNoun){.head = noun->head, .thing = noun->thing, .determined = true},
                  player, false);
    if (!player && prop)
        player = prop->holder;
    if (!player && grasp)
        player = skit_player_of(d, d->topic);
    if (!player || !player->on_stage || !(prop = skit_hand_prop(d, player, noun, NULL)))
        return false;
    bool afloat = skit_is_afloat(d, player->person);
    d->flight.eventful |= afloat;
    move_prop(d, player, prop, afloat ? SKIT_PROP_LET_GO : SKIT_PROP_DROP, NULL);
    return true;
}

/* "The kettle boils", "Otto boils the kettle", "the kettle comes to the boil". */
static const SkitPropState *state_in(const SkitClause *clause, const SkitNoun *noun)
{
    if (noun->kind != SKIT_NOUN_PROP || !noun->thing || !clause->verb)
        return NULL;
    const SkitPropState *state = skit_state_named(noun->thing->kind, clause->verb);
    SKIT_EACH (const SkitPart, part, clause->parts) {
        if (!state && part->noun.kind == SKIT_NOUN_OTHER && part->noun.determined &&
            (skit_word_means(part->preposition, "to") ||
             skit_word_spelled(part->preposition, "on")))
            state = skit_state_named(noun->thing->kind, part->noun.head);
    }
    return state;
}

bool skit_play_prop_state(SkitDirector *d, const SkitClause *clause)
{
    const SkitNoun *noun = &clause->subject;
    if (!state_in(clause, noun) && clause->parts.count && !clause->parts.items[0].preposition)
        noun = &clause->parts.items[0].noun;
    const SkitPropState *state = clause->purpose ? NULL : state_in(clause, noun);
    SkitSceneProp *prop = state ? skit_prop_meant(d, noun, NULL) : NULL;
    if (!prop || !SKIT_FIND(prop->kind->states, state->id))
        return false;
    bool goes_on = clause->ongoing || prop->changed == d->beat.number ||
                   skit_word_spelled(clause->verb - 1, "still");
    if (goes_on && skit_same(prop->state, state->id))
        return true;
    SkitCue cue = skit_cue(SKIT_CUE_PROP);
    cue.prop = prop->id;
    cue.prop_action = SKIT_PROP_STATE;
    cue.state = prop->state = state->id;
    prop->changed = d->beat.number;
    skit_add_act(d, cue);
    skit_set_off_gag(d, prop, state);
    return true;
}

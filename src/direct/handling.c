/* Taking, giving and letting go of props, as a clause says to. */
#include "base/names.h"
#include "direct/hands.h"
#include "direct/perform.h"
#include "direct/props.h"

static const float follow_through_sec = 0.4f;

/* Whether the clause names somewhere about their person: "from her coat", "into his belt". */
static bool names_a_pocket(const SkitClause *clause)
{
    const SkitParts *both[] = {&clause->parts, &clause->setting};
    for (size_t i = 0; i < SKIT_COUNT(both); i++)
        SKIT_EACH (const SkitPart, part, *both[i])
            if (part->preposition && part->noun.head && part->noun.head != clause->subject.head &&
                skit_word_is(part->preposition, SKIT_WORD_PREPOSITION) &&
                (i || part > both[i]->items) && skit_word_listed(part->noun.head, "pocket"))
                return true;
    return false;
}

/* The script's own word for their having it, in place of any cue that was only implied. */
static bool restate_taking(SkitDirector *d, SkitPlayer *player, const SkitSceneProp *prop)
{
    SkitCue *last = skit_cue_at(d, d->beat.last);
    if (last->implied && skit_same(last->prop, prop->id) && last->prop_action == SKIT_PROP_TAKE) {
        last->implied = false;
        return true;
    }
    SkitCue cue = skit_cue_for(SKIT_CUE_PROP, player);
    cue.prop = prop->id;
    cue.prop_action = SKIT_PROP_TAKE;
    return skit_add_act(d, cue);
}

bool skit_play_hold(SkitDirector *d, const SkitNoun *noun, SkitPlayer *player, bool stated)
{
    bool played = false;
    for (; noun && noun->kind == SKIT_NOUN_PROP; noun = noun->also) {
        const SkitSceneProp *prop = skit_hand_prop(d, player, noun);
        played |= prop && (!stated || restate_taking(d, player, prop));
        if (noun->count > 1 && player->had < SKIT_HANDS)
            skit_see_in_hand(d, player, skit_add_named_prop(d, noun));
    }
    return played;
}

/* A new prop stands where it is taken from. */
static SkitSceneProp *add_to_be_taken(SkitDirector *d, const SkitClause *clause,
                                      const SkitNoun *noun)
{
    SkitSceneProp *prop = skit_add_named_prop(d, noun);
    SKIT_EACH (const SkitPart, part, clause->parts) {
        const SkitThing *place = part->noun.kind == SKIT_NOUN_FIXTURE ? part->noun.thing : NULL;
        if (prop && place && place->furniture && place->furniture->spots.count)
            skit_placement_of(d, prop)->on = place->id;
    }
    return prop;
}

/* Whom it is taken from, or NULL. */
static SkitPlayer *source_in(SkitDirector *d, const SkitDeed *deed, const SkitPlayer *taker)
{
    SKIT_EACH (const SkitPart, part, deed->clause->parts) {
        if (!skit_word_spelled(part->preposition, "from"))
            continue;
        SkitPeople people = skit_objects_meant(d, &part->noun, deed, taker);
        if (people.count == 1 && people.items[0] != taker->person)
            return skit_find_on_stage(d, people.items[0]);
    }
    return NULL;
}

static bool play_take(SkitDirector *d, const SkitDeed *deed, const SkitNoun *noun,
                      SkitPlayer *player)
{
    if (noun->kind == SKIT_NOUN_IT)
        return false;
    SkitPlayer *source = source_in(d, deed, player);
    SkitSceneProp *prop =
        source ? skit_hand_prop(d, source, noun) : skit_find_prop(d, noun, player, true);
    if (prop && prop->holder == player)
        return restate_taking(d, player, prop);
    /* "Her gun" is not the one that he is holding. */
    if (prop && prop->holder && !source && noun->owner && !skit_owner_of(d, noun) &&
        noun->owner->entry->pronouns == skit_person_pronouns(player->person))
        prop = NULL;
    bool produces =
        !source && (skit_same(deed->meaning.verb->as, "produce") || names_a_pocket(deed->clause));
    /* "A key", out of a pocket, is not the one on the table. */
    if (prop && produces && !skit_is_pocketed(d, prop) &&
        (noun->indefinite || (noun->owner && !prop->salience)))
        prop = NULL;
    /* Those who take something together have one each. */
    if (!prop || (prop->holder && (!prop->holder->on_stage ||
                                   skit_people_have(&deed->doers, prop->holder->person)))) {
        prop = add_to_be_taken(d, deed->clause, noun);
        produces &= prop && !skit_placement_of(d, prop)->on;
    } else {
        produces = skit_is_pocketed(d, prop);
    }
    if (!prop)
        return false;
    skit_mention_prop(d, prop);
    skit_see_it_caught(d, player, prop);
    /* From somebody's hand, it is still the taker who goes for it. */
    skit_free_a_hand(d, player);
    player->at = produces ? player->at : NULL;
    return skit_move_prop(d, player, prop, produces ? SKIT_PROP_PRODUCE : SKIT_PROP_TAKE, player);
}

/* Anything can be handed over; only a prop is given, since one can also give somebody the creeps.
 */
static const SkitNoun *gift_in(const SkitDeed *deed)
{
    bool anything = deed->meaning.verb->human || (skit_gives_to_somebody(&deed->clause->parts) &&
                                                  !skit_word_inflects(deed->clause->verb, "give"));
    SKIT_EACH (const SkitPart, part, deed->clause->parts) {
        const SkitNoun *noun = &part->noun;
        bool direct = !part->preposition || skit_word_is(part->preposition, SKIT_WORD_PARTICLE);
        bool is_given = noun->kind != SKIT_NOUN_IT || part == SKIT_LAST(deed->clause->parts) ||
                        part[1].preposition;
        if (direct && is_given &&
            skit_noun_fits(noun, anything ? SKIT_NEEDS_THING : SKIT_NEEDS_PROP))
            return noun;
    }
    return NULL;
}

/* Whoever the clause names, else whoever else was last spoken of. */
static SkitPlayer *taker_in(SkitDirector *d, const SkitDeed *deed, const SkitPlayer *giver)
{
    SKIT_EACH (const SkitPart, part, deed->clause->parts) {
        if (!skit_noun_is_people(&part->noun))
            continue;
        SkitPeople takers = skit_objects_meant(d, &part->noun, deed, giver);
        return takers.count ? skit_find_on_stage(d, takers.items[0]) : NULL;
    }
    const char *partner = deed->doers.count == 1 ? skit_partner_of(d, deed, giver) : NULL;
    SkitPeople there = skit_people_on_stage(d);
    SKIT_EACH (SkitPerson *, person, there) {
        SkitPlayer *other = skit_player_of(d, *person);
        if (skit_same((*person)->id, partner) && (there.count == 2 || other->salience))
            return other;
    }
    return NULL;
}

static bool play_give(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player)
{
    const SkitNoun *gift = gift_in(deed);
    if (!gift)
        return false;
    SkitPlayer *taker = taker_in(d, deed, player);
    SkitSceneProp *prop = gift->kind == SKIT_NOUN_IT            ? skit_props_held(d, player).latest
                          : gift->indefinite && player->opening ? skit_fetch_prop(d, player, gift)
                                                                : skit_hand_prop(d, player, gift);
    if (!prop)
        return false;
    bool takes = taker && taker != player && !skit_is_dead(taker);
    if (takes && !deed->meaning.verb->held)
        return skit_receive_prop(d, taker, prop);
    /* It is only held out, until somebody is said to take it or to do something with it. */
    SkitCue *cue = skit_move_prop(d, player, prop, SKIT_PROP_USE, player);
    cue->gesture = skit_known_clip(d, "offer");
    cue->target = takes ? taker->person->id : NULL;
    return true;
}

/* Whoever else last had it, or NULL. */
static const char *last_holder_of(const SkitDirector *d, const SkitSceneProp *prop,
                                  const SkitPlayer *player)
{
    for (size_t i = d->scene->cues.count; i-- > 0;) {
        const SkitCue *cue = skit_cue_at(d, i);
        if (skit_same(cue->prop, prop->id) && !skit_same(cue->character, player->person->id))
            return cue->character;
    }
    return NULL;
}

/* Putting, throwing, dropping and using: what is done with a prop that is in the hand. */
static bool play_in_hand(SkitDirector *d, const SkitDeed *deed, const SkitNoun *noun,
                         SkitPlayer *player, SkitPropAction action)
{
    /* A kettle is worked where it stands, by its states. */
    if (action == SKIT_PROP_USE && noun->thing && noun->thing->kind->states.count)
        return false;
    bool worn = action == SKIT_PROP_POCKET && deed->meaning.verb->along; /* Whatever its size. */
    SkitSceneProp *prop =
        !noun->kind || noun->kind == SKIT_NOUN_IT ? skit_props_held(d, player).latest
        : worn || (action == SKIT_PROP_THROW && noun->indefinite) ? skit_fetch_prop(d, player, noun)
                                                                  : skit_hand_prop(d, player, noun);
    if (!prop)
        return action == SKIT_PROP_DROP && !noun->kind; /* It was somebody that they let go of. */
    const SkitNoun *surface = skit_part_after(&deed->clause->parts, SKIT_WORD_POSITION);
    const char *target = NULL;
    if (!worn &&
        (action == SKIT_PROP_POCKET ||
         (action != SKIT_PROP_USE && action != SKIT_PROP_THROW && names_a_pocket(deed->clause))))
        action = skit_way_to_stow(prop);
    if (action == SKIT_PROP_THROW) {
        target = skit_place_meant(d, skit_part_after(&deed->clause->parts, SKIT_WORD_GOAL), deed,
                                  player);
        if (!target && skit_parts_say(&deed->clause->parts, "back"))
            target = last_holder_of(d, prop, player);
    } else if (action != SKIT_PROP_USE && !worn && surface && surface->kind == SKIT_NOUN_FIXTURE) {
        action = SKIT_PROP_PUT;
        target = surface->thing->id;
    }
    SkitCue *cue = skit_move_prop(d, player, prop, action, action == SKIT_PROP_USE ? player : NULL);
    cue->target = skit_same(target, prop->id) ? NULL : target;
    cue->uncaught = action == SKIT_PROP_THROW && skit_parts_say(&deed->clause->parts, "at") &&
                    SKIT_FIND(d->episode->characters, cue->target);
    prop->on = action == SKIT_PROP_PUT ? target : NULL;
    return true;
}

bool skit_play_prop(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player)
{
    static const char *const actions[] = {"take",  "put",    "give",    "throw",  "drop", "use",
                                          "state", "let_go", "produce", "pocket", NULL};
    int32_t action = skit_name_index(actions, deed->meaning.verb->as);
    g_assert(action >= 0);
    if (action == SKIT_PROP_GIVE)
        return play_give(d, deed, player);
    bool played = false;
    const SkitNoun *noun = &deed->meaning.object;
    do {
        played |= action == SKIT_PROP_TAKE || action == SKIT_PROP_PRODUCE
                      ? play_take(d, deed, noun, player)
                      : play_in_hand(d, deed, noun, player, (SkitPropAction)action);
        noun = noun->also;
    } while (noun && noun->kind == SKIT_NOUN_PROP);
    return played;
}

/* The hand in "out of the Captain's hands", but not in "in his hands". */
static const SkitNoun *grasp_left(const SkitClause *clause)
{
    SKIT_EACH (const SkitPart, part, clause->parts) {
        bool stays = part->preposition && skit_word_is(part->preposition, SKIT_WORD_POSITION);
        if (part->noun.kind && skit_word_is(part->noun.head, SKIT_WORD_GRASP) && !stays)
            return &part->noun;
    }
    return NULL;
}

void skit_knock_loose(SkitDirector *d, const SkitDeed *deed, const char *victim)
{
    const SkitNoun *noun = &deed->meaning.object;
    SkitPlayer *player = skit_player_called(d, victim);
    if (!player || noun->kind != SKIT_NOUN_PROP || !grasp_left(deed->clause))
        return;
    const char *blow = skit_cue_at(d, d->beat.last)->id;
    SkitSceneProp *prop = skit_find_prop(d, noun, player, false);
    if (!prop || prop->holder != player)
        return;
    SkitCue *drop = skit_move_prop(d, player, prop, SKIT_PROP_DROP, NULL);
    drop->at = (SkitAnchor){.after = blow, .offset_sec = -follow_through_sec};
    drop->implied = true;
}

bool skit_play_prop_in_hand(SkitDirector *d, const SkitClause *clause)
{
    const SkitNoun *prop = &clause->subject, *hand = NULL;
    if (!prop->kind && clause->parts.count && skit_word_is(clause->verb, SKIT_WORD_BE))
        prop = &clause->parts.items->noun;
    const SkitParts *both[] = {&clause->parts, &clause->setting};
    for (size_t i = 0; i < SKIT_COUNT(both); i++)
        SKIT_EACH (const SkitPart, part, *both[i])
            if (skit_word_spelled(part->preposition, "in") && part->noun.owner &&
                skit_word_is(part->noun.head, SKIT_WORD_GRASP))
                hand = &part->noun;
    if (prop->kind != SKIT_NOUN_PROP || !hand ||
        (clause->verb && !skit_word_is(clause->verb, SKIT_WORD_BE) &&
         !skit_word_inflects_one_of(clause->verb, "appear|materialize")))
        return false;
    SkitNoun owner = skit_noun_owner(hand);
    SkitPeople holders = skit_subjects_meant(d, &owner, false);
    SkitPlayer *player = holders.count == 1 ? skit_find_on_stage(d, holders.items[0]) : NULL;
    return player && !skit_is_dead(player) && skit_play_hold(d, prop, player, false);
}

bool skit_play_slip(SkitDirector *d, const SkitDeed *deed)
{
    const SkitNoun *noun = &deed->clause->subject, *grasp = grasp_left(deed->clause);
    if (noun->kind != SKIT_NOUN_PROP || (!grasp && skit_plays(&deed->meaning) != SKIT_PLAYS_SLIP))
        return false;
    SkitPlayer *player =
        grasp && skit_owner_of(d, grasp) ? skit_owner_of(d, grasp) : skit_owner_of(d, noun);
    SkitNoun owner = grasp ? skit_noun_owner(grasp) : (SkitNoun){0};
    SkitNoun whoevers = {.head = noun->head, .thing = noun->thing, .determined = true};
    SkitSceneProp *prop = skit_find_prop(d, &whoevers, skit_player_of(d, d->topic), false);
    if (!player && prop)
        player = prop->holder;
    if (!player && grasp) {
        SkitPeople owners = skit_subjects_meant(d, &owner, false);
        player = skit_player_of(d, owners.count == 1 ? owners.items[0] : d->topic);
    }
    prop = player && player->on_stage ? skit_hand_prop(d, player, noun) : NULL;
    return prop && !skit_is_dead(player) && skit_move_prop(d, player, prop, SKIT_PROP_DROP, NULL);
}

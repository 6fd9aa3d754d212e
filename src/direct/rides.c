/* Getting in, getting out and driving. Somebody who is first seen in a vehicle, or getting out of
 * one, has been in it all along: they came on with it, or were there as the scene opened. */
#include "base/names.h"
#include "direct/perform.h"
#include "direct/traffic.h"

SkitMover *skit_vehicle_of(const SkitDirector *d, const SkitPlayer *player)
{
    SkitMover *mover = player && player->on_stage && player->posture == SKIT_SIT
                           ? skit_mover_called(d, player->at)
                           : NULL;
    return mover && mover->kind->seats.count ? mover : NULL;
}

static bool has_free_seat(const SkitDirector *d, const SkitMover *vehicle)
{
    size_t seats = vehicle->kind->seats.count, riders = 0;
    for (size_t i = 0; i < d->player_count; i++)
        riders += skit_vehicle_of(d, &d->players[i]) == vehicle;
    return riders < seats;
}

/* Whether they have had the prop all along, or taken it from a pocket. */
static bool is_about_their_person(const SkitDirector *d, const SkitCue *cue)
{
    const SkitPropPlacement *placement = SKIT_FIND(d->scene->props, cue->prop);
    return cue->prop_action == SKIT_PROP_PRODUCE ||
           (cue->prop_action == SKIT_PROP_TAKE && placement &&
            skit_same(placement->held_by, cue->character));
}

/* Whether nothing has yet shown them anywhere else. */
static bool could_be_inside(const SkitDirector *d, const SkitPlayer *player,
                            const SkitMover *vehicle)
{
    if (player->moved || skit_is_dead(player) || !has_free_seat(d, vehicle) || vehicle->gone ||
        (!vehicle->arrival && !player->opening))
        return false;
    SKIT_EACH (const SkitCue, cue, d->scene->cues) {
        bool in_place = cue->type == SKIT_CUE_LINE || cue->type == SKIT_CUE_EXPRESSION ||
                        cue->type == SKIT_CUE_LOOK ||
                        (cue->type == SKIT_CUE_PROP && is_about_their_person(d, cue));
        bool early = (size_t)(cue - d->scene->cues.items) < vehicle->arrival;
        if (skit_same(cue->character, player->person->id) && !cue->offscreen &&
            (early || !in_place))
            return false;
    }
    return true;
}

static bool find_inside(SkitDirector *d, SkitPlayer *player, SkitMover *vehicle)
{
    if (!could_be_inside(d, player, vehicle))
        return false;
    if (vehicle->arrival) {
        if (player->opening)
            skit_keep_back(d, player);
        SKIT_PUSH(d->arena, skit_cue_at(d, vehicle->arrival - 1)->characters, player->person->id);
        player->on_stage = player->acted = true;
        player->entrance = NULL;
        player->posture = SKIT_SIT;
        player->at = vehicle->thing.id;
    } else {
        skit_open_as(d, player, SKIT_SIT, vehicle->thing.id);
    }
    player->moved = true;
    return true;
}

/* Their part, on stage unless they are yet to come on. */
static SkitPlayer *part_of(SkitDirector *d, SkitPerson *person)
{
    skit_find_on_stage(d, person);
    SkitPlayer *player = skit_player_of(d, person);
    return player && !skit_is_dead(player) && !skit_is_afloat(d, person) ? player : NULL;
}

static SkitCue *sit_or_stand(SkitDirector *d, SkitPlayer *player, const SkitMover *vehicle)
{
    SkitCue cue = skit_cue_for(SKIT_CUE_POSTURE, player);
    cue.posture = player->posture = vehicle ? SKIT_SIT : SKIT_STAND;
    cue.on = player->at = vehicle ? vehicle->thing.id : NULL;
    player->moved = true;
    return skit_act(d, player, cue);
}

static bool board(SkitDirector *d, SkitPlayer *player, SkitMover *vehicle, bool implied)
{
    if (skit_vehicle_of(d, player) == vehicle)
        return true;
    if (!has_free_seat(d, vehicle) || vehicle->gone)
        return false;
    player->entrance = NULL;
    if (!skit_bring_on(d, player->person))
        return false;
    sit_or_stand(d, player, vehicle)->implied = implied;
    vehicle->moved = true; /* So it is here already, whatever it does next. */
    return true;
}

/* "Ada at the wheel", "driven by Ada", or somebody called the driver. */
static SkitPerson *driver_in(const SkitSentence *sentence)
{
    SkitPerson *latest = NULL;
    bool driven = false;
    for (const SkitWord *word = sentence->first; word < sentence->end; word++) {
        latest = word->person && !word->possessive ? word->person : latest;
        bool at_wheel =
            skit_word_spelled(word, "wheel") && skit_word_spelled(word - 1, "the") &&
            (skit_word_spelled(word - 2, "at") || skit_word_spelled(word - 2, "behind"));
        if (at_wheel || (word->person && (driven || skit_word_spelled(word, "driver"))))
            return latest;
        driven |= skit_word_spelled(word, "by") && skit_word_spelled(word - 1, "driven");
    }
    return NULL;
}

bool skit_seat_driver(SkitDirector *d, const SkitSentence *sentence, SkitMover *vehicle)
{
    SkitPerson *driver = vehicle->kind->seats.count ? driver_in(sentence) : NULL;
    SkitPlayer *player = driver ? part_of(d, driver) : NULL;
    return player && (skit_vehicle_of(d, player) || find_inside(d, player, vehicle));
}

static bool is_bodywork(const SkitNoun *noun)
{
    static const char *const outsides[] = {"hood", "bonnet", "roof", "bumper", NULL};
    return noun->kind && skit_name_index(outsides, noun->head->lower) >= 0;
}

/* The vehicle that the clause names, as its object or after one of these words. */
static SkitMover *vehicle_after(const SkitDirector *d, const SkitClause *clause,
                                const char *const *words)
{
    const SkitParts *both[] = {&clause->parts, &clause->setting};
    for (size_t i = 0; i < SKIT_COUNT(both); i++) {
        SKIT_EACH (const SkitPart, part, *both[i]) {
            SkitMover *mover = skit_mover_meant(d, &part->noun);
            if (mover && mover->kind->seats.count && !is_bodywork(&part->noun) &&
                (!part->preposition || skit_name_index(words, part->preposition->lower) >= 0))
                return mover;
        }
    }
    return NULL;
}

static const char *const inward[] = {"in",   "into",   "inside",  "on",
                                     "onto", "aboard", "astride", NULL};
static const char *const outward[] = {"out", "of", "off", "from", NULL};

/* "Gets in" and "jumps out" say nothing of where, and so mean the vehicle. */
static bool names_nothing_else(const SkitDirector *d, const SkitClause *clause)
{
    static const char *const insides[] = {"seat",   "back",     "front", "side",   "wheel",
                                          "saddle", "cockpit",  "cab",   "engine", "horn",
                                          "motor",  "ignition", NULL};
    SKIT_EACH (const SkitPart, part, clause->parts)
        if (part->noun.kind && (!skit_mover_meant(d, &part->noun) || is_bodywork(&part->noun)) &&
            skit_name_index(insides, part->noun.head->singular) < 0 &&
            !(part->preposition && skit_noun_is_people(&part->noun)))
            return false;
    return true;
}

static bool play_board(SkitDirector *d, const SkitDeed *deed, SkitMover *vehicle, bool already)
{
    SkitPeople riders = {0};
    SkitPerson *driver = driver_in(deed->sentence);
    if (skit_people_have(&deed->doers, driver))
        skit_people_add(d->arena, &riders, driver);
    SKIT_EACH (SkitPerson *, person, deed->doers)
        skit_people_add(d->arena, &riders, *person);

    bool played = false;
    size_t before = d->beat.last;
    SKIT_EACH (SkitPerson *, person, riders) {
        SkitPlayer *player = part_of(d, *person);
        d->beat.together |= d->beat.last != before;
        played |= player && ((already && find_inside(d, player, vehicle)) ||
                             board(d, player, vehicle, false));
    }
    return played;
}

static bool play_alight(SkitDirector *d, const SkitDeed *deed, SkitMover *vehicle)
{
    bool played = false;
    SKIT_EACH (SkitPerson *, person, deed->doers) {
        SkitPlayer *player = part_of(d, *person);
        if (!player || !(skit_vehicle_of(d, player) || find_inside(d, player, vehicle)))
            continue;
        d->beat.together |= played;
        played = sit_or_stand(d, player, NULL);
    }
    return played;
}

/* What is said of the driver is done by the vehicle. */
static bool play_drive(SkitDirector *d, const SkitDeed *deed, SkitMover *vehicle, SkitCue cue)
{
    bool comes = (cue.trip == SKIT_TRIP_ARRIVE || cue.trip == SKIT_TRIP_PASS) &&
                 (vehicle->gone || (!vehicle->moved && !vehicle->stayed));
    SkitTrip trip = cue.trip;
    if (comes) {
        /* It has to be here for them to be found in it, before it goes by. */
        cue.trip = SKIT_TRIP_ARRIVE;
        skit_send_mover(d, deed, vehicle, cue);
    }
    size_t arrival = d->beat.last;
    SKIT_EACH (SkitPerson *, person, deed->doers) {
        SkitPlayer *player = part_of(d, *person);
        if (player && comes && !player->on_stage)
            player->moved = false;
        if (player && !(comes && find_inside(d, player, vehicle)))
            board(d, player, vehicle, true);
    }
    if (comes && trip == SKIT_TRIP_ARRIVE)
        return true;
    cue.trip = comes ? SKIT_TRIP_LEAVE : trip;
    if (comes && d->beat.last == arrival) {
        skit_cue_at(d, arrival)->trip = SKIT_TRIP_PASS;
        cue.trip = SKIT_TRIP_PASS;
    }
    skit_send_mover(d, deed, vehicle, cue);
    if (d->beat.is_line && vehicle->gone) /* They are seen to finish the line. */
        skit_cue_at(d, d->beat.last)->at = (SkitAnchor){0};
    return true;
}

/* "Drives off" needs no car to have been spoken of. */
static SkitMover *supply_vehicle(SkitDirector *d, const SkitVerb *verb)
{
    const SkitPropKind *kind =
        verb && verb->with.count ? SKIT_LOOKUP(d->show, props, verb->with.items[0]) : NULL;
    return kind && kind->seats.count && d->set->outdoor && !d->seated && !d->set->seated
               ? skit_add_mover(d, kind, kind->id)
               : NULL;
}

static bool play_driving(SkitDirector *d, const SkitDeed *deed, const SkitVerb *ride,
                         SkitMover *aboard)
{
    const SkitClause *clause = deed->clause;
    bool drives = ride && skit_same(ride->as, "drive");
    SkitMover *named = vehicle_after(d, clause, inward);
    /* The rest of the clause, with the vehicle itself left out. */
    SkitClause rest = *clause;
    rest.parts = (SkitParts){0};
    bool object = false, other_object = false;
    SKIT_EACH (const SkitPart, part, clause->parts) {
        bool is_it = named && skit_mover_meant(d, &part->noun) == named;
        object |= is_it && !part->preposition;
        other_object |=
            !is_it && part->noun.kind && (!part->preposition || part->noun.kind == SKIT_NOUN_PROP);
        if (!is_it)
            SKIT_PUSH(d->arena, rest.parts, *part);
        else if (part->preposition && part == SKIT_LAST(clause->parts))
            rest.end = part->preposition;
    }
    const SkitVerb *verb = skit_verb_for(d, &rest, "vehicle");
    bool only_turned = !rest.parts.count && !object && verb && skit_same(verb->as, "go");
    if (!verb || other_object || skit_same(verb->as, "stand") || (object && !drives) ||
        (only_turned && !drives))
        return false;
    SkitMover *vehicle = named ? named : aboard;
    if (!vehicle && drives) {
        SkitMover *latest = skit_latest_vehicle(d);
        bool comes = skit_same(verb->as, "arrive") || skit_parts_say(&rest.parts, "up");
        vehicle = latest && !comes ? latest : supply_vehicle(d, ride);
    }
    if (!vehicle)
        return false;

    SkitDeed as_vehicle = {deed->sentence, &rest};
    rest.subject = (SkitNoun){SKIT_NOUN_OTHER, clause->subject.head, .determined = true};
    SkitCue cue = skit_read_trip(d, &as_vehicle, verb, vehicle);
    bool plainly = cue.trip == SKIT_TRIP_LEAVE || cue.trip == SKIT_TRIP_CRASH ||
                   cue.trip == SKIT_TRIP_FALL || (named && cue.trip <= SKIT_TRIP_PASS);
    return (drives || plainly) && cue.trip != SKIT_TRIP_EXPLODE &&
           play_drive(d, deed, vehicle, cue);
}

bool skit_play_ride(SkitDirector *d, const SkitDeed *deed)
{
    const SkitClause *clause = deed->clause;
    if (clause->adjective || clause->passive)
        return false;
    SkitMover *aboard = skit_vehicle_of(d, skit_player_of(d, deed->doers.items[0]));
    const SkitVerb *ride = skit_verb_for(d, clause, "rider");
    const char *as = ride ? ride->as : NULL;
    SkitMover *vehicle = vehicle_after(d, clause, skit_same(as, "alight") ? outward : inward);
    if (!vehicle && ride && names_nothing_else(d, clause))
        vehicle = aboard ? aboard : skit_latest_vehicle(d);

    if (vehicle && (skit_same(as, "board") || skit_same(as, "inside")))
        return play_board(d, deed, vehicle, skit_same(as, "inside"));
    if (vehicle && skit_same(as, "alight"))
        return play_alight(d, deed, vehicle);
    if (vehicle && skit_same(as, "start") && vehicle->kind->travel != SKIT_WALKS)
        return skit_add_sound(d, "vroom");
    if (vehicle && skit_same(as, "call") && vehicle->kind->call) {
        SkitCue cue = skit_cue(SKIT_CUE_MOVE);
        cue.trip = SKIT_TRIP_CALL;
        skit_send_mover(d, deed, vehicle, cue);
        return true;
    }
    if (play_driving(d, deed, ride, aboard))
        return true;
    /* The switches and the doors that they use are its own, which are not drawn. */
    return aboard && skit_plays(&deed->meaning) == SKIT_PLAYS_USE;
}

/* What a mover or a missile does. The verb table says that it moves, and how fast; where it goes is
 * mostly in the small words that follow: past, off, up to, into. */
#include "base/names.h"
#include "direct/perform.h"
#include "direct/props.h"
#include "direct/traffic.h"
#include "episode/trip.h"

static bool says(const SkitClause *clause, const char *const *words)
{
    for (const SkitWord *word = clause->verb + 1; word < clause->end; word++)
        if (skit_name_index(words, word->singular) >= 0)
            return true;
    return false;
}

#define SAYS(clause, ...) says(clause, (const char *const[]){__VA_ARGS__, NULL})

/* What it goes to or hits, but not what it comes from. */
static const char *target_of(SkitDirector *d, const SkitDeed *deed, const SkitMover *mover)
{
    SKIT_EACH (const SkitPart, part, deed->clause->parts) {
        const SkitWord *word = part->preposition;
        if (skit_word_spelled(word, "from") || skit_word_spelled(word, "off") ||
            skit_word_spelled(word, "out") || skit_word_spelled(word, "with") ||
            (skit_word_spelled(word, "of") && skit_word_spelled(word - 1, "out")))
            continue;
        SkitNoun noun =
            part->noun.kind == SKIT_NOUN_BODY ? skit_noun_owner(&part->noun) : part->noun;
        SkitDeed nobodys = {deed->sentence, deed->clause};
        const char *place = noun.kind ? skit_place_meant(d, &noun, &nobodys, NULL) : NULL;
        if (place && !(mover && skit_same(place, mover->thing.id)))
            return place;
    }
    /* "The dog runs after it" is after what was thrown. */
    const SkitCue *last = skit_cue_at(d, d->beat.last);
    bool thrown = last->type == SKIT_CUE_PROP && last->prop_action == SKIT_PROP_THROW;
    return thrown && SAYS(deed->clause, "it") ? last->prop : NULL;
}

/* Nothing has been seen of it before this sentence. */
static bool is_fresh(const SkitMover *mover, const SkitDeed *deed)
{
    return mover->gone ||
           (!mover->moved && !mover->stayed &&
            (!mover->first_sentence || mover->first_sentence == deed->sentence->first));
}

static SkitTrip trip_by_direction(const SkitDirector *d, const SkitDeed *deed,
                                  const SkitMover *mover, bool fresh, bool aimed)
{
    const SkitClause *clause = deed->clause;
    bool animal = mover && skit_is_animal(mover->kind);
    bool unknown = fresh && (!mover || clause->subject.indefinite || !clause->subject.determined ||
                             mover->gone || !animal);
    if (SAYS(clause, "over", "off") &&
        SAYS(clause, "cliff", "edge", "ledge", "precipice", "brink", "pier"))
        return SKIT_TRIP_FALL;
    if (SAYS(clause, "into", "against") && aimed && !animal)
        return SKIT_TRIP_CRASH;
    if (SAYS(clause, "out") && SAYS(clause, "of", "from") && unknown &&
        !SAYS(clause, "sight", "view", "frame") && clause->subject.indefinite)
        return SKIT_TRIP_ARRIVE;
    if (SAYS(clause, "past", "by", "overhead") && !SAYS(clause, "stop", "halt"))
        return unknown ? SKIT_TRIP_PASS : SKIT_TRIP_LEAVE;
    if (aimed && !SAYS(clause, "over", "away"))
        return unknown &&
                       (!mover || clause->subject.indefinite || mover->gone || SAYS(clause, "up"))
                   ? SKIT_TRIP_ARRIVE
                   : SKIT_TRIP_GO;
    if (SAYS(clause, "off", "away", "out", "after") || (!animal && !fresh && SAYS(clause, "on")))
        return SKIT_TRIP_LEAVE;
    if (SAYS(clause, "stop", "halt", "in", "back") ||
        (SAYS(clause, "up") && clause->parts.count == 1 && !clause->parts.items->noun.kind))
        return SKIT_TRIP_ARRIVE;
    if (SAYS(clause, "into"))
        return fresh && (unknown || !d->set->outdoor) ? SKIT_TRIP_ARRIVE : SKIT_TRIP_LEAVE;
    /* What is spoken of again has not gone by. */
    bool wanted = mover && mover->last_paragraph > d->paragraph;
    if (unknown)
        return wanted || (animal && !clause->parts.count) ? SKIT_TRIP_ARRIVE : SKIT_TRIP_PASS;
    bool goes_far =
        !animal && !wanted && SAYS(clause, "down", "along") &&
        SAYS(clause, "road", "street", "highway", "lane", "drive", "driveway", "runway", "river");
    return goes_far ? SKIT_TRIP_LEAVE : SKIT_TRIP_GO;
}

static SkitCue read_trip(SkitDirector *d, const SkitDeed *deed, const SkitVerb *verb,
                         const SkitMover *mover, bool fresh)
{
    SkitCue cue = skit_cue(SKIT_CUE_MOVE);
    int32_t trip = skit_name_index(skit_trip_names, verb->as);
    g_assert(trip >= 0);
    cue.trip = (SkitTrip)trip;
    cue.target = target_of(d, deed, mover);
    cue.fast = verb->fast;
    cue.flying = verb->airborne && (!mover || mover->kind->travel == SKIT_ROLLS);
    if (cue.trip == SKIT_TRIP_GO ||
        (cue.trip == SKIT_TRIP_DROP && SAYS(deed->clause, "cliff", "edge", "ledge") && mover))
        cue.trip = trip_by_direction(d, deed, mover, fresh, cue.target);
    if (cue.trip == SKIT_TRIP_ARRIVE && !fresh && cue.target)
        cue.trip = SKIT_TRIP_GO;
    if (cue.trip == SKIT_TRIP_PASS && !fresh)
        cue.trip = SKIT_TRIP_LEAVE;
    if (cue.trip == SKIT_TRIP_LEAVE || cue.trip > SKIT_TRIP_CRASH)
        cue.target = NULL;
    return cue;
}

SkitCue skit_read_trip(SkitDirector *d, const SkitDeed *deed, const SkitVerb *verb,
                       const SkitMover *mover)
{
    return read_trip(d, deed, verb, mover, !mover || is_fresh(mover, deed));
}

static bool goes_out_of_sight(const SkitCue *cue, const SkitPropKind *kind)
{
    return skit_trip_goes_off(cue) ||
           (cue->trip == SKIT_TRIP_EXPLODE && (!kind->seats.count || skit_is_animal(kind)));
}

/* "Speeds down the road and hits a tree" is one trip, and so is "drops into view, hovering". */
static SkitCue *add_trip(SkitDirector *d, SkitCue cue)
{
    SkitCue *last = skit_cue_at(d, d->beat.last);
    bool same = last->type == SKIT_CUE_MOVE && skit_same(last->prop, cue.prop);
    bool goes_on =
        same && (last->trip == SKIT_TRIP_PASS || (last->trip <= SKIT_TRIP_GO && !last->target));
    bool ends = cue.trip == SKIT_TRIP_ARRIVE || cue.trip == SKIT_TRIP_GO ||
                cue.trip == SKIT_TRIP_HOVER || cue.trip == SKIT_TRIP_CRASH;
    if (goes_on && ends) {
        last->trip =
            cue.trip == SKIT_TRIP_GO && last->trip != SKIT_TRIP_GO ? SKIT_TRIP_ARRIVE : cue.trip;
        last->target = cue.target;
        last->fast |= cue.fast;
        return last;
    }
    if (same && last->trip == SKIT_TRIP_PASS && cue.trip > SKIT_TRIP_CRASH)
        last->trip = SKIT_TRIP_ARRIVE;
    else if (same && last->trip == cue.trip &&
             (cue.trip == SKIT_TRIP_PASS || cue.trip == SKIT_TRIP_LEAVE))
        return last;
    return skit_add_act(d, cue);
}

/* Whoever is hit by something big goes down. */
static void strike(SkitDirector *d, const char *target, const SkitPropKind *kind)
{
    for (size_t i = 0; i < d->player_count; i++) {
        SkitPlayer *player = &d->players[i];
        if (!skit_same(player->person->id, target) || skit_is_dead(player) ||
            skit_vehicle_of(d, player))
            continue;
        SkitCue cue =
            skit_cue_for(skit_is_mover(kind) ? SKIT_CUE_POSTURE : SKIT_CUE_GESTURE, player);
        if (skit_is_mover(kind))
            cue.posture = player->posture = SKIT_LIE;
        else
            cue.gesture = "take_hit";
        cue.implied = player->moved = true;
        const float after_impact_sec = 0.9f;
        skit_act(d, player, cue)->at.offset_sec = -after_impact_sec;
    }
}

void skit_send_mover(SkitDirector *d, const SkitDeed *deed, SkitMover *mover, SkitCue cue)
{
    bool comes = is_fresh(mover, deed) || (!mover->moved && !mover->stayed);
    if (cue.trip == SKIT_TRIP_CRASH && comes && !is_fresh(mover, deed))
        SKIT_FIND(d->scene->props, mover->thing.id)->on = SKIT_CENTRE; /* It has been standing. */
    cue.prop = mover->thing.id;
    const SkitCue *added = add_trip(d, cue);
    if (is_fresh(mover, deed) ? skit_trip_comes_on(added->trip)
                              : comes && added->trip == SKIT_TRIP_ARRIVE)
        mover->arrival = d->beat.last + 1;
    mover->moved |= cue.trip != SKIT_TRIP_CALL;
    bool gone =
        goes_out_of_sight(added, mover->kind) || (mover->gone && cue.trip >= SKIT_TRIP_EXPLODE);
    mover->gone = false;
    skit_seat_driver(d, deed->sentence, mover);
    mover->gone = gone;
    for (size_t i = 0; gone && i < d->player_count; i++) {
        SkitPlayer *rider = &d->players[i];
        if (skit_vehicle_of(d, rider) != mover)
            continue;
        rider->on_stage = false;
        rider->acted = true;
        rider->rode_off =
            cue.trip != SKIT_TRIP_PASS; /* Whoever goes by may be on their way here. */
        rider->posture = SKIT_STAND;
        rider->at = NULL;
        rider->gesture = (SkitLasting){0};
    }
    if (cue.trip != SKIT_TRIP_CRASH)
        return;
    strike(d, cue.target, mover->kind);
    mover->crashed_with = skit_mover_called(d, cue.target);
    if (mover->crashed_with)
        mover->crashed_with->crashed_with = mover;
}

static const char *subject_for(const SkitPropKind *kind)
{
    return skit_is_animal(kind) ? "animal" : kind->seats.count ? "vehicle" : "missile";
}

static bool play_mover(SkitDirector *d, const SkitDeed *deed, SkitMover *mover)
{
    const SkitVerb *verb = skit_verb_for(d, deed->clause, subject_for(mover->kind));
    if (!verb)
        return false;
    if (skit_same(verb->as, "stand"))
        return true;
    SkitCue cue = skit_read_trip(d, deed, verb, mover);
    if (cue.trip == SKIT_TRIP_CALL && !mover->kind->call)
        return false;
    bool just_went = mover->gone && skit_same(skit_cue_at(d, d->beat.last)->prop, mover->thing.id);
    if ((mover->gone && cue.trip == SKIT_TRIP_LEAVE) || (just_went && cue.trip == SKIT_TRIP_PASS))
        return true;
    skit_send_mover(d, deed, mover, cue);
    /* "Both cars", after a crash. */
    SkitMover *other = mover->crashed_with;
    if (other && !other->gone && cue.trip > SKIT_TRIP_CRASH &&
        (skit_noun_is_plural(&deed->clause->subject) ||
         skit_word_is(deed->clause->subject.head, SKIT_WORD_GROUP))) {
        d->beat.together = true;
        skit_send_mover(d, deed, other, cue);
    }
    return true;
}

/* After "A crow lands on the bench", "It flies off" is not the bench. */
static bool play_for_it(SkitDirector *d, const SkitDeed *deed)
{
    const SkitClause *clause = deed->clause;
    const size_t two_sentences = 4;
    SkitMover *mover = skit_latest_mover(d);
    bool it = skit_word_is(deed->sentence->first, SKIT_WORD_IT) &&
              clause->subject.kind >= SKIT_NOUN_IT && clause->subject.kind != SKIT_NOUN_PROP &&
              !skit_mover_meant(d, &clause->subject);
    if (!it || !mover || !clause->verb || clause->adjective ||
        mover->salience + two_sentences < d->mentions)
        return false;
    mover->salience = d->mentions + 1;
    return play_mover(d, deed, mover);
}

/* One that is not on stage can still be heard. */
static bool play_unseen(SkitDirector *d, const SkitClause *clause)
{
    const SkitPropKind *kind = skit_mover_kind_named(d, &clause->subject);
    const SkitVerb *verb = kind ? skit_verb_for(d, clause, subject_for(kind)) : NULL;
    return verb && kind->call && skit_same(verb->as, "call") && !clause->verb->capitals &&
           !skit_word_is_plural(clause->subject.head) && skit_add_sound(d, kind->call);
}

/* "Beer flies", where somebody has one. */
static bool fling_held(SkitDirector *d, const SkitNoun *noun)
{
    SkitNoun theirs = *noun;
    theirs.determined = true;
    SkitSceneProp *prop = skit_find_prop(d, &theirs, NULL, false);
    if (!prop || !prop->holder || !prop->holder->on_stage || skit_is_dead(prop->holder))
        return false;
    skit_fling(d, prop);
    return true;
}

/* Any prop that nobody is holding. */
static bool play_missile(SkitDirector *d, const SkitDeed *deed)
{
    const SkitNoun *noun = &deed->clause->subject;
    const SkitVerb *verb = noun->thing ? skit_verb_for(d, deed->clause, "missile") : NULL;
    if (!verb || d->flight.under_way || skit_plays(&deed->meaning) == SKIT_PLAYS_FLOAT ||
        skit_state_named(noun->thing->kind, deed->clause->verb) ||
        skit_parts_name(&deed->clause->parts, SKIT_WORD_GRASP))
        return false;
    SkitSceneProp *prop = noun->indefinite ? NULL : skit_find_prop(d, noun, NULL, false);
    bool explodes = skit_same(verb->as, "explode");
    if (!prop && !noun->determined && !explodes && verb->airborne && fling_held(d, noun))
        return true;
    bool fresh = !prop;
    /* A pronoun brings in nothing new, and the camera is ours. */
    if (fresh && (noun->head < deed->sentence->first || noun->head >= deed->sentence->end ||
                  skit_word_is(noun->head, SKIT_WORD_CAMERA)))
        return false;
    /* What has just been thrown or dropped is seen to fly and fall already. */
    const SkitCue *last = skit_cue_at(d, d->beat.last);
    bool loosed =
        prop && last->type == SKIT_CUE_PROP && skit_same(last->prop, prop->id) && !prop->holder;
    if (loosed && !explodes)
        return true;
    if (prop && prop->holder && (!explodes || !prop->holder->on_stage))
        return false;
    prop = skit_mention_prop(d, fresh ? skit_add_named_prop(d, noun) : prop);
    if (!prop)
        return false;

    SKIT_EACH (const SkitPart, part, deed->clause->parts) {
        const SkitThing *from = part->noun.kind == SKIT_NOUN_FIXTURE ? part->noun.thing : NULL;
        bool leaves = skit_word_spelled(part->preposition, "off") ||
                      skit_word_spelled(part->preposition, "from");
        if (leaves && from && from->furniture && from->furniture->spots.count && !prop->handled &&
            !prop->on) {
            skit_placement_of(d, prop)->on = prop->on = from->id;
            fresh = false;
        }
    }
    SkitCue cue = read_trip(d, deed, verb, NULL, fresh);
    if (prop->on && cue.trip == SKIT_TRIP_LEAVE && !cue.flying)
        cue.trip = SKIT_TRIP_DROP;
    cue.prop = prop->id;
    cue.target = skit_same(cue.target, prop->id) ? NULL : cue.target;
    cue.flying |= fresh && cue.trip == SKIT_TRIP_CRASH;
    *prop = (SkitSceneProp){prop->id,
                            prop->noun,
                            prop->kind,
                            prop->state,
                            .handled = true,
                            .placement = prop->placement,
                            .salience = prop->salience};
    add_trip(d, cue);
    if (cue.trip == SKIT_TRIP_CRASH)
        strike(d, cue.target, prop->kind);
    return true;
}

static void mention_movers(SkitDirector *d, const SkitClause *clause)
{
    SKIT_EACH (const SkitPart, part, clause->parts)
        if (skit_mover_meant(d, &part->noun))
            skit_mover_meant(d, &part->noun)->salience = d->mentions;
    if (skit_mover_meant(d, &clause->subject))
        skit_mover_meant(d, &clause->subject)->salience = d->mentions + 1;
}

bool skit_play_traffic(SkitDirector *d, const SkitDeed *deed)
{
    const SkitClause *clause = deed->clause;
    mention_movers(d, clause);
    if (deed->doers.count && clause->verb && skit_play_ride(d, deed))
        return true;
    bool played = false;
    size_t before = d->beat.last;
    for (const SkitNoun *noun = &clause->subject; noun && clause->verb && !clause->adjective;
         noun = noun->also) {
        d->beat.together |= d->beat.last != before;
        if (skit_mover_meant(d, noun))
            played |= play_mover(d, deed, skit_mover_meant(d, noun));
    }
    if (played || play_for_it(d, deed))
        return true;
    SkitMover *vehicle = skit_latest_vehicle(d);
    if (vehicle && skit_seat_driver(d, deed->sentence, vehicle) && !skit_plays(&deed->meaning))
        return true;
    if (!clause->verb || clause->adjective)
        return false;
    return clause->subject.kind == SKIT_NOUN_PROP ? play_missile(d, deed) : play_unseen(d, clause);
}

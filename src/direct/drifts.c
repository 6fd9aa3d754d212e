/* What people do in the air: push off, spin, and drift where they would have walked. */
#include "base/names.h"
#include "direct/props.h"

enum { most_turns = 20 };

/* A prop is drifted to by way of what it stands on, or who has it. */
static const char *place_in_air(SkitDirector *d, const SkitNoun *noun, const SkitDeed *deed,
                                const SkitPlayer *player)
{
    if (!noun || noun->kind != SKIT_NOUN_PROP)
        return skit_place_meant(d, noun, deed, player);
    const SkitSceneProp *prop = noun->thing ? skit_prop_meant(d, noun, NULL) : NULL;
    if (prop && prop->holder)
        return prop->holder != player && prop->holder->on_stage ? prop->holder->person->id : NULL;
    return prop ? prop->on : NULL;
}

/* "Pushes off the Captain", or "plants her feet on him and pushes off". */
static const char *pushed_off(SkitDirector *d, const SkitDeed *deed, const SkitPlayer *player)
{
    if (deed->meaning.object.kind)
        return place_in_air(d, &deed->meaning.object, deed, player);
    for (size_t i = (size_t)(deed->clause - deed->sentence->clauses.items) + 1; i-- > 0;) {
        SKIT_EACH (const SkitPart, part, deed->sentence->clauses.items[i].parts) {
            bool goal = part->preposition && skit_word_means(part->preposition, "to");
            const char *place = goal || part->noun.kind == SKIT_NOUN_PROP
                                    ? NULL
                                    : skit_place_meant(d, &part->noun, deed, player);
            if (place)
                return place;
        }
    }
    return NULL;
}

static int32_t turns_in(const SkitClause *clause)
{
    int32_t turns = 1;
    bool backwards = false;
    for (const SkitWord *word = clause->verb; word < clause->end; word++) {
        if (word->number >= 1 &&
            (skit_word_is(word, SKIT_WORD_ADVERB) ||
             (skit_word_is_plural(word + 1) && !skit_word_is(word + 1, SKIT_WORD_UNIT))))
            turns = (int32_t)fminf(word->number, most_turns);
        backwards |= skit_word_means(word, "backward");
    }
    return backwards ? -turns : turns;
}

/* "Across the room" is to whatever is furthest from where they were last put. */
static const char *far_side(const SkitDirector *d, const SkitPlayer *player)
{
    const SkitElement *start = player->at ? SKIT_FIND(d->set->elements, player->at) : NULL;
    SkitVec3 from = start ? start->position : skit_v3(0, 0, 0);
    const char *furthest = SKIT_CENTRE;
    float most_m = 0;
    SKIT_EACH (const SkitElement, element, d->set->elements) {
        float way_m = hypotf(element->position.x - from.x, element->position.z - from.z);
        if (way_m > most_m) {
            most_m = way_m;
            furthest = element->id;
        }
    }
    return furthest;
}

static void add_drift(SkitDirector *d, SkitPlayer *player, SkitCue cue)
{
    d->flight.eventful = player->acted = true;
    player->at = NULL;
    skit_add_act(d, cue);
}

bool skit_play_drift(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player)
{
    SkitPlay plays = skit_plays(&deed->meaning);
    SkitCue cue = skit_cue_for(SKIT_CUE_DRIFT, player);
    const char *off = plays == SKIT_PLAYS_PUSH_OFF ? pushed_off(d, deed, player) : NULL;
    if (off && !skit_same(off, SKIT_WALL)) {
        cue.away = off;
        add_drift(d, player, cue);
        cue.away = NULL;
    }
    const SkitNoun *goal = skit_part_after(&deed->clause->parts, SKIT_WORD_GOAL);
    cue.toward = place_in_air(d, goal || plays != SKIT_PLAYS_WALK ? goal : &deed->meaning.object,
                              deed, player);
    if (!cue.toward && skit_parts_say(&deed->clause->parts, "across"))
        cue.toward = far_side(d, player);
    if (plays == SKIT_PLAYS_PUSH_OFF && !cue.toward && skit_parts_say(&deed->clause->parts, "wall"))
        cue.toward = SKIT_CENTRE; /* A wall is no element, but it is away from the middle. */
    cue.spin = plays == SKIT_PLAYS_SPIN ? turns_in(deed->clause) : 0;
    if (cue.toward || cue.spin)
        add_drift(d, player, cue);
    return cue.toward || cue.spin ||
           (plays == SKIT_PLAYS_PUSH_OFF && skit_cue_at(d, d->beat.last)->away);
}

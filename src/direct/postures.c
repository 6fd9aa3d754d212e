/* Sitting, standing and lying, whether as a scene opens or later. */
#include "base/names.h"
#include "direct/perform.h"

/* How many others sit or lie there. */
static size_t others_at(const SkitDirector *d, const char *place, const SkitPlayer *player)
{
    size_t others = 0;
    for (size_t i = 0; i < d->player_count; i++)
        others += &d->players[i] != player && d->players[i].posture != SKIT_STAND &&
                  skit_same(d->players[i].at, place);
    return others;
}

static bool has_room(const SkitDirector *d, const SkitThing *seat, const SkitPlayer *sitter)
{
    return seat->furniture && others_at(d, seat->id, sitter) < seat->furniture->seats.count;
}

/* Where a bed is full, another like it if the set has one. */
static const SkitThing *free_berth(const SkitDirector *d, const SkitThing *bed,
                                   const SkitPlayer *sleeper)
{
    if (!bed || !bed->furniture || !bed->furniture->berths.count ||
        others_at(d, bed->id, sleeper) < bed->furniture->berths.count)
        return bed;
    SKIT_EACH (const SkitElement, element, d->set->elements)
        if (skit_same(element->kind, bed->furniture->id) && !others_at(d, element->id, sleeper))
            return skit_thing_in_set(&d->things, skit_slug(d->arena, element->id));
    return bed;
}

/* "A seat on the couch" is the couch. */
static bool is_placed_further(const SkitParts *parts, const SkitPart *part)
{
    return part < SKIT_LAST(*parts) && skit_word_spelled(part->noun.head, "seat") &&
           part[1].noun.kind == SKIT_NOUN_FIXTURE && part[1].preposition &&
           skit_word_is(part[1].preposition, SKIT_WORD_POSITION);
}

/* "Sit around the fire", but not "looks around the table". */
static bool is_ringed(const SkitClause *clause, const SkitPart *part)
{
    return skit_word_means(part->preposition, "around|round") &&
           skit_word_inflects_one_of(clause->verb, "sit|stand|crouch|kneel|gather|huddle|seat");
}

const SkitThing *skit_fixture_in(const SkitClause *clause)
{
    const SkitParts *both[] = {&clause->parts, &clause->setting};
    for (size_t i = 0; i < SKIT_COUNT(both); i++)
        SKIT_EACH (const SkitPart, part, *both[i])
            if (part->noun.kind == SKIT_NOUN_FIXTURE &&
                (part->preposition ? skit_word_is(part->preposition, SKIT_WORD_POSITION) ||
                                         is_ringed(clause, part)
                                   : !is_placed_further(both[i], part)))
                return skit_behind_in(clause) ? skit_behind_in(clause) : part->noun.thing;
    return NULL;
}

void skit_open_as(SkitDirector *d, SkitPlayer *player, SkitPosture posture, const char *at)
{
    SkitOpening *opening = &d->scene->cast.items[player->opening - 1];
    opening->posture = player->posture = posture;
    opening->at = player->at = at ? at : player->at;
}

/* What somebody whom the noun names is sitting on or at, if there is room for another; or NULL. */
static const SkitThing *seat_beside(SkitDirector *d, const SkitNoun *noun, const SkitDeed *deed,
                                    const SkitPlayer *player)
{
    SkitPeople people = noun ? skit_objects_meant(d, noun, deed, player) : (SkitPeople){0};
    const SkitPlayer *other = people.count ? skit_player_of(d, people.items[0]) : NULL;
    if (!other || !other->on_stage || other->posture != SKIT_SIT || !other->at)
        return NULL;
    const SkitThing *seat = skit_furniture_called(&d->things, other->at);
    return seat && skit_same(seat->id, other->at) &&
                   (!seat->furniture->seats.count || has_room(d, seat, player))
               ? seat
               : NULL;
}

bool skit_join_sitter(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player)
{
    const SkitThing *seat = skit_word_inflects_one_of(deed->clause->verb, "join|rejoin")
                                ? seat_beside(d, &deed->meaning.object, deed, player)
                                : NULL;
    if (!seat)
        return false;
    SkitCue cue = skit_cue_for(SKIT_CUE_POSTURE, player);
    cue.posture = player->posture = SKIT_SIT;
    *(seat->furniture->seats.count ? &cue.on : &cue.target) = player->at = seat->id;
    player->moved = true;
    return skit_act(d, player, cue);
}

/* Whoever sleeps, and is not said where, does so in a bed if there is one. */
static const SkitThing *place_of(const SkitDirector *d, const SkitDeed *deed, SkitPosture posture)
{
    const SkitThing *place = skit_fixture_in(deed->clause);
    if (place || posture != SKIT_LIE || !deed->meaning.verb->along)
        return place;
    const SkitWord *bed = skit_words(d->arena, "bed").items;
    return skit_thing_named(&d->things, bed, bed);
}

/* "At the desk" is in the chair beside it, though "on the desk" is not. */
static bool is_sat_at(const SkitClause *clause, const SkitThing *place)
{
    const SkitParts *both[] = {&clause->parts, &clause->setting};
    for (size_t i = 0; i < SKIT_COUNT(both) && place && place->furniture; i++)
        SKIT_EACH (const SkitPart, part, *both[i])
            if (part->noun.thing == place)
                return !place->furniture->seats.count && part->preposition &&
                       !skit_word_means(part->preposition, "on") &&
                       !skit_word_spelled(part->preposition, "atop");
    return false;
}

static bool is_on_the_floor(const SkitClause *clause)
{
    return skit_parts_say(&clause->parts, "floor") || skit_parts_say(&clause->parts, "rug") ||
           skit_parts_say(&clause->parts, "mat");
}

static bool sits_up(const SkitDeed *deed)
{
    return skit_parts_say(&deed->clause->parts, "up|upright") &&
           !skit_word_inflects_one_of(deed->clause->verb, "pull|draw|drag|put|kick");
}

static bool leaves_ground(const SkitClause *clause)
{
    return skit_word_inflects(clause->verb, "jump") || skit_word_inflects(clause->verb, "hop") ||
           skit_word_inflects(clause->verb, "leap");
}

static bool gesture_instead(SkitDirector *d, SkitPlayer *player, const char *gesture)
{
    SkitCue cue = skit_cue_for(SKIT_CUE_GESTURE, player);
    cue.gesture = skit_known_clip(d, gesture);
    return cue.gesture && skit_act(d, player, cue);
}

/* Whoever "sits up", and has not been seen to stand or lie, was sitting all along. */
static void straighten_in_seat(SkitDirector *d, SkitPlayer *player)
{
    if (player->opening && !player->moved && player->posture == SKIT_STAND)
        skit_open_as(d, player, SKIT_SIT, NULL);
    if (player->posture != SKIT_SIT)
        return;
    if (gesture_instead(d, player, "straighten_up"))
        skit_cue_at(d, d->beat.last)->implied = d->beat.together = true;
}

bool skit_play_posture(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player)
{
    const SkitClause *clause = deed->clause;
    int32_t index = skit_name_index(skit_posture_names, deed->meaning.verb->as);
    g_assert(index >= 0);
    SkitPosture posture = (SkitPosture)index;
    const SkitThing *place = place_of(d, deed, posture);
    const SkitNoun *neighbour = skit_part_after(&clause->parts, SKIT_WORD_POSITION);
    bool beside = !place && posture == SKIT_SIT;
    if (beside)
        place = seat_beside(d, neighbour, deed, player);
    if (place && posture == SKIT_SIT && skit_same(place->id, SKIT_WALL))
        posture = SKIT_SIT_FLOOR;
    if (!place && posture == SKIT_SIT && player->posture == SKIT_LIE && sits_up(deed)) {
        place = skit_thing_in_set(&d->things, player->at);
        place = place && place->furniture && place->furniture->seats.count ? place : NULL;
        posture = place ? SKIT_SIT : SKIT_SIT_FLOOR;
    }
    if (place && posture == SKIT_LIE && deed->meaning.verb->along && place->furniture &&
        place->furniture->seats.count && !place->furniture->berths.count)
        posture = SKIT_SIT; /* Asleep in a chair. */
    if (posture == SKIT_LIE && deed->meaning.verb->along && player->posture == SKIT_SIT &&
        !skit_fixture_in(clause)) {
        posture = SKIT_SIT; /* Asleep where they sit. */
        place = NULL;
    }
    if (posture == SKIT_LIE)
        place = free_berth(d, place, player);
    bool full = place && posture == SKIT_SIT && place->furniture && place->furniture->seats.count &&
                !has_room(d, place, player);
    const char *at = place && !full ? place->id : NULL;

    bool describes = deed->meaning.verb->held &&
                     (clause->ongoing || clause->parts.count || clause->setting.count ||
                      posture == SKIT_STAND || deed->meaning.verb->along);
    bool rises = posture == SKIT_STAND && !deed->meaning.verb->held;
    if (rises && player->posture == SKIT_STAND && player->acted && leaves_ground(clause) &&
        (player->moved || (clause->parts.count > 1 && !skit_parts_say(&clause->parts, "with"))))
        return gesture_instead(d, player, "jump");
    SkitCue cue = skit_cue_for(SKIT_CUE_POSTURE, player);
    cue.posture = posture;
    if (skit_opens_scene(d, player) && describes) {
        bool floored = !at && posture == SKIT_LIE && !d->set->outdoor && is_on_the_floor(clause);
        skit_open_as(d, player, posture, floored ? SKIT_CENTRE : at);
        player->moved = true;
        return skit_add_act(d, cue);
    }
    if (posture == SKIT_SIT && !at && sits_up(deed))
        straighten_in_seat(d, player);
    /* Whoever gets up, and has not been seen to stand, was sitting. */
    if (rises && player->opening && !player->moved && player->posture == SKIT_STAND) {
        const SkitNoun *seat = skit_part_after(&clause->parts, SKIT_WORD_PREPOSITION);
        skit_open_as(d, player, SKIT_SIT,
                     seat && seat->kind == SKIT_NOUN_FIXTURE ? seat->thing->id : NULL);
    }
    bool moves = at && !rises && !skit_same(at, player->at) &&
                 !(posture == SKIT_STAND && skit_is_afloat(d, player->person));
    player->moved = true;
    /* A posture that they are in already is only restated, and ends nothing. */
    if (posture == player->posture && !moves)
        return skit_is_afloat(d, player->person) || skit_add_act(d, cue);
    player->posture = posture;
    player->fell_at_line = posture == SKIT_LIE && !at && !deed->meaning.verb->held &&
                                   !skit_word_inflects(clause->verb, "lie")
                               ? d->lines + 1
                               : 0;
    player->at = rises ? NULL : at;
    bool at_table = beside ? place && !place->furniture->seats.count : is_sat_at(clause, place);
    *(posture == SKIT_SIT && at_table ? &cue.target : &cue.on) = player->at;
    if (posture == SKIT_SIT)
        skit_share_drinks(d, player);
    return skit_act(d, player, cue);
}

static SkitCue implied_posture(SkitPlayer *player, SkitPosture posture)
{
    SkitCue cue = skit_cue_for(SKIT_CUE_POSTURE, player);
    cue.posture = player->posture = posture;
    cue.implied = true;
    return cue;
}

void skit_sit_at(SkitDirector *d, SkitPlayer *player, const char *table)
{
    if (player->posture == SKIT_SIT && skit_same(player->at, table))
        return;
    if (skit_opens_scene(d, player)) {
        skit_open_as(d, player, SKIT_SIT, table);
    } else {
        SkitCue cue = implied_posture(player, SKIT_SIT);
        cue.target = player->at = table;
        skit_act(d, player, cue);
    }
    player->moved = true;
}

void skit_rise_to_aim(SkitDirector *d, SkitPlayer *player)
{
    if (player->posture != SKIT_LIE || player->harm || skit_is_afloat(d, player->person))
        return;
    player->at = NULL;
    skit_act(d, player, implied_posture(player, SKIT_KNEEL));
}

void skit_straighten_up(SkitDirector *d, size_t first_cue)
{
    for (size_t k = 0; k < d->player_count; k++) {
        SkitPlayer *player = &d->players[k];
        bool stooped = false, took = false;
        for (size_t i = first_cue; i < d->scene->cues.count; i++) {
            const SkitCue *cue = skit_cue_at(d, i);
            if (!skit_same(cue->character, player->person->id))
                continue;
            stooped |= cue->type == SKIT_CUE_POSTURE && cue->posture == SKIT_CROUCH && !cue->on;
            took |= stooped && cue->type == SKIT_CUE_PROP && cue->prop_action == SKIT_PROP_TAKE;
        }
        if (took && player->posture == SKIT_CROUCH && player->on_stage && !player->harm)
            skit_add_act(d, implied_posture(player, SKIT_STAND));
    }
}

void skit_sit_up_to_speak(SkitDirector *d, SkitPlayer *player)
{
    if (player->posture == SKIT_LIE && player->fell_at_line && d->lines >= player->fell_at_line &&
        !player->harm && !skit_is_afloat(d, player->person))
        skit_begin_beat(d, implied_posture(player, SKIT_SIT_FLOOR));
}

/* Entrances, exits and walks. */
#include "base/names.h"
#include "direct/perform.h"

static const char *door_in(const SkitDeed *deed)
{
    SKIT_EACH (const SkitPart, part, deed->clause->parts)
        if (part->noun.kind == SKIT_NOUN_FIXTURE && part->noun.thing->furniture &&
            part->noun.thing->furniture->door)
            return part->noun.thing->id;
    return NULL;
}

bool skit_walk_to_place(SkitDirector *d, SkitPlayer *player, const char *place, const char *gait)
{
    SkitCue cue = skit_cue_for(SKIT_CUE_WALK, player);
    cue.to = player->at = place;
    cue.gait = skit_known_clip(d, gait);
    player->posture = SKIT_STAND;
    player->moved = true;
    return skit_act(d, player, cue);
}

/* Adds an entrance or an exit. `sentence` is the one that calls for it, or NULL. */
static SkitCue *come_or_go(SkitDirector *d, SkitPlayer *player, SkitCue cue,
                           const SkitSentence *sentence)
{
    player->on_stage = cue.type == SKIT_CUE_ENTER;
    player->entrance = NULL;
    player->rode_off = false;
    player->left_in = player->on_stage ? 0 : d->beat.number;
    player->posture = SKIT_STAND;
    player->at = NULL;
    player->moved = true;
    SkitCue *added = skit_act(d, player, cue);
    player->exit_cue = d->beat.last;
    player->left_by = sentence;
    player->gesture = (SkitLasting){0};
    return added;
}

static bool pass_door(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player, SkitCueType type)
{
    SkitCue cue = skit_cue_for(type, player);
    cue.via = door_in(deed);
    cue.gait = skit_known_clip(d, deed->meaning.verb->as);
    if (type == SKIT_CUE_EXIT)
        skit_float_out(d, deed, player);
    SkitCue *added = come_or_go(d, player, cue, deed->sentence);
    if (type == SKIT_CUE_EXIT && d->beat.is_line)
        added->at = (SkitAnchor){.after = added->from}; /* They are seen to finish the line. */
    if (type == SKIT_CUE_ENTER)
        skit_float_in(d, deed, player);
    return true;
}

/* "Otto leaves. Ada follows." */
static bool follows_out(SkitDirector *d, const SkitDeed *deed, const SkitPlayer *player)
{
    const SkitClause *clause = deed->clause;
    if (!skit_word_inflects_one_of(clause->verb, "follow|trail|chase") &&
        !skit_parts_say(&clause->parts, "after"))
        return false;
    bool left = false;
    for (size_t i = 0; i < d->player_count; i++)
        left |= !d->players[i].on_stage && d->players[i].left_in &&
                d->players[i].left_in + 1 >= d->beat.number;
    return left && !skit_aim_of(d, deed, player) && !skit_speaks_again(d, player->person);
}

/* "Hurries over", "steps closer" and "advances" are to whoever was last spoken of. */
static bool draws_near(const SkitDeed *deed)
{
    const SkitParts *parts = &deed->clause->parts;
    const SkitPart *last = parts->count ? SKIT_LAST(*parts) : NULL;
    if (deed->doers.count != 1 || !last)
        return deed->doers.count == 1 && skit_word_inflects_one_of(deed->clause->verb, "advance");
    return last->noun.kind
               ? skit_word_means(last->noun.head, "closer|nearer")
               : skit_word_spelled(last->preposition, "over") ||
                     (skit_word_spelled(last->preposition, "up") && parts->count == 1 &&
                      !skit_word_inflects_one_of(deed->clause->verb, "go|head|back|climb"));
}

/* Nobody gets up off a bench to inch closer. */
static bool shift_in_seat(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player)
{
    const SkitClause *clause = deed->clause;
    bool away = skit_parts_say(&clause->parts, "away|back");
    if (player->posture != SKIT_SIT ||
        !skit_word_inflects_one_of(clause->verb,
                                   "inch|edge|scoot|slide|ease|snuggle|huddle|draw|pull") ||
        !(away || skit_parts_say(&clause->parts, "closer|nearer|near|over|forward")))
        return false;
    SkitCue cue = skit_cue_for(SKIT_CUE_GESTURE, player);
    cue.gesture = skit_known_clip(d, away ? "lean_back" : "lean_in");
    cue.target = away ? NULL : skit_partner_of(d, deed, player);
    return cue.gesture && skit_act(d, player, cue);
}

/* "Steers him to the bench": they both go. */
static bool lead_to_place(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player)
{
    const SkitParts *parts = &deed->clause->parts;
    const SkitNoun *goal = skit_part_after(parts, SKIT_WORD_GOAL);
    if (!goal || goal->kind != SKIT_NOUN_FIXTURE || parts->items->preposition ||
        !skit_word_inflects_one_of(deed->clause->verb,
                                   "lead|steer|guide|escort|usher|help|walk|see|show"))
        return false;
    SkitPeople led = skit_objects_meant(d, &parts->items->noun, deed, player);
    SkitPlayer *other = led.count == 1 ? skit_find_on_stage(d, led.items[0]) : NULL;
    if (!other || skit_is_dead(other) || skit_is_afloat(d, other->person))
        return false;
    skit_walk_to_place(d, player, goal->thing->id, NULL);
    d->beat.together = true;
    return skit_walk_to_place(d, other, goal->thing->id, NULL);
}

bool skit_play_walk(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player)
{
    if (shift_in_seat(d, deed, player) || skit_join_sitter(d, deed, player) ||
        lead_to_place(d, deed, player))
        return true;
    const SkitPart *last_part = deed->clause->parts.count ? SKIT_LAST(deed->clause->parts) : NULL;
    if (last_part && skit_word_spelled(last_part->preposition, "to") && !d->set->outdoor &&
        last_part->noun.kind == SKIT_NOUN_OTHER && skit_is_another_room(d, &last_part->noun) &&
        !skit_speaks_again(d, player->person))
        return pass_door(d, deed, player, SKIT_CUE_EXIT);
    if (follows_out(d, deed, player))
        return pass_door(d, deed, player, SKIT_CUE_EXIT);
    const SkitThing *behind = skit_behind_in(deed->clause);
    const char *place = behind ? behind->id : skit_aim_of(d, deed, player);
    SKIT_EACH (const SkitPart, part, deed->clause->parts) {
        /* Whoever backs away from somebody is not going to them. */
        if (skit_word_spelled(part->preposition, "from") &&
            part->noun.head == deed->meaning.object.head)
            place = skit_place_meant(d, skit_part_after(&deed->clause->parts, SKIT_WORD_GOAL), deed,
                                     player);
        /* "To her side" is to her. */
        SkitNoun owner = skit_noun_owner(&part->noun);
        if (!place && owner.kind && skit_word_spelled(part->noun.head, "side"))
            place = skit_place_meant(d, &owner, deed, player);
    }
    /* "Creeps up behind him". */
    const SkitNoun *beside = skit_part_after(&deed->clause->parts, SKIT_WORD_POSITION);
    if (!place && beside && skit_noun_is_people(beside))
        place = skit_place_meant(d, beside, deed, player);
    /* "Walks to cross the bridge". */
    const SkitClause *next = deed->clause + 1;
    if (!place && !deed->clause->parts.count && next <= SKIT_LAST(deed->sentence->clauses) &&
        next->purpose && next->parts.count && next->parts.items->noun.kind == SKIT_NOUN_FIXTURE)
        place = next->parts.items->noun.thing->id;
    if (!place && (skit_same(deed->meaning.verb->target, "each_other") || draws_near(deed)))
        place = skit_partner_of(d, deed, player);
    /* Whoever passes a stranger is seen to walk, at least. */
    if (!place && deed->meaning.verb->object == SKIT_NEEDS_PERSON &&
        !skit_word_inflects_one_of(deed->clause->verb, "pass"))
        return false;
    const SkitCue *last = skit_cue_at(d, d->beat.last);
    bool on_the_way = (last->type == SKIT_CUE_WALK || last->type == SKIT_CUE_ENTER) &&
                      skit_same(last->character, player->person->id) && deed->clause->meanwhile;
    return (on_the_way && !place) || skit_walk_to_place(d, player, place, deed->meaning.verb->as);
}

bool skit_play_arrival(SkitDirector *d, const SkitDeed *deed)
{
    const SkitClause *clause = deed->clause;
    const SkitPart *last = clause->parts.count ? SKIT_LAST(clause->parts) : NULL;
    if (!last || !skit_word_is(clause->verb, SKIT_WORD_BE) || clause->past || deed->meaning.verb)
        return false;
    bool sudden = false, moved = false;
    for (const SkitWord *word = deed->sentence->first; word < clause->end; word++)
        sudden |= skit_word_means(word, "already|back|suddenly|instantly|flash|stride|step");
    const SkitNoun *place = skit_part_after(&clause->parts, SKIT_WORD_POSITION);
    SkitNoun owner = skit_noun_owner(&last->noun);
    place = !place && owner.kind && skit_word_spelled(last->noun.head, "side") ? &owner : place;
    if (!sudden || !place || place->kind == SKIT_NOUN_PROP)
        return false;
    SKIT_EACH (SkitPerson *, person, deed->doers) {
        SkitPlayer *player = skit_player_of(d, *person);
        if (!player || !player->on_stage || !player->acted || skit_is_dead(player) ||
            skit_is_afloat(d, *person))
            continue;
        const char *to = skit_place_meant(d, place, deed, player);
        moved |= to && !skit_same(to, player->at) && skit_walk_to_place(d, player, to, NULL);
    }
    return moved;
}

static bool is_one_of_many(const SkitWord *room)
{
    static const char *const rooms[] = {"kitchen",  "bathroom", "bedroom", "restroom", "closet",
                                        "elevator", "lift",     "pantry",  NULL};
    return skit_name_index(rooms, room->singular) >= 0;
}

bool skit_is_another_room(const SkitDirector *d, const SkitNoun *room)
{
    if (!room->kind || !skit_word_is(room->head, SKIT_WORD_ROOM) || !d->place_name ||
        skit_word_means(room->head, d->place_name))
        return false;
    return room->owner || is_one_of_many(room->head);
}

/* Somebody who is here already, and enters a room, is going somewhere else. */
bool skit_play_enter(SkitDirector *d, const SkitDeed *deed, SkitPerson *person)
{
    SkitPlayer *player = skit_give_part(d, person);
    if (player && player->on_stage && skit_is_yet_unseen(player))
        skit_keep_back(d, player);
    if (!player || skit_is_dead(player))
        return false;
    /* One who is here already comes further in, unless they only "appear". */
    const SkitNoun *room = &deed->meaning.object;
    bool goes_through = d->set->outdoor
                            ? room->kind && !skit_word_means(room->head, d->place_name)
                            : skit_is_another_room(d, room) && !skit_speaks_again(d, person);
    if (player->on_stage && !goes_through)
        return (deed->meaning.length > 1 || deed->meaning.verb->human || room->kind ||
                skit_word_inflects_one_of(deed->clause->verb, "return|reappear|emerge")) &&
               !skit_is_afloat(d, person) &&
               skit_walk_to_place(d, player, skit_aim_of(d, deed, player), deed->meaning.verb->as);
    pass_door(d, deed, player, player->on_stage ? SKIT_CUE_EXIT : SKIT_CUE_ENTER);
    SKIT_EACH (const SkitPart, part, deed->clause->parts) {
        bool onward = player->on_stage && skit_word_means(part->preposition, "to");
        const char *place = onward ? skit_place_meant(d, &part->noun, deed, player) : NULL;
        if (place)
            skit_walk_to_place(d, player, place, deed->meaning.verb->as);
    }
    if (skit_plays(&deed->meaning) == SKIT_PLAYS_WALK)
        player->passing = skit_parts_say(&deed->clause->parts, "past|by") ||
                          skit_word_inflects_one_of(deed->clause->verb, "pass");
    player->gait = deed->meaning.verb->as;
    if (!player->passing)
        skit_go_to_post(d, deed, player);
    return true;
}

static bool is_spoken_of_again(const SkitDirector *d, const SkitPerson *person)
{
    for (const SkitParagraph *next = d->paragraph + 1; next < d->scene_end; next++)
        SKIT_EACH (const SkitWord, word, next->words)
            if (word->person == person)
                return true;
    return skit_speaks_again(d, person);
}

void skit_see_passers_off(SkitDirector *d)
{
    for (SkitPlayer *player = d->players; player < d->players + d->player_count; player++) {
        bool passing =
            player->passing && player->on_stage && player->posture == SKIT_STAND && !player->harm;
        player->passing = false;
        if (!passing || is_spoken_of_again(d, player->person))
            continue;
        SkitCue cue = skit_cue_for(SKIT_CUE_EXIT, player);
        cue.gait = skit_known_clip(d, player->gait);
        cue.implied = true;
        come_or_go(d, player, cue, NULL);
    }
}

/* Whoever is first seen coming out of a building, or of another room, is arriving. So is one who is
 * first seen going through the door, or stepping out, and then speaks. */
static bool is_arriving(const SkitDirector *d, const SkitDeed *deed, const SkitPlayer *player)
{
    const SkitParts *parts = &deed->clause->parts;
    if (!skit_is_yet_unseen(player) || skit_parts_say(parts, "frame|sight|view|shot"))
        return false;
    bool out = skit_parts_say(parts, "out|outside");
    if (d->set->outdoor && out && !skit_parts_say(parts, d->place_name) &&
        !skit_word_inflects_one_of(deed->clause->verb, "head|set|move|clear|peel"))
        return true;
    if (skit_parts_name(parts, SKIT_WORD_ROOM) &&
        (d->set->outdoor || skit_is_another_room(d, &deed->meaning.object)))
        return true;
    const SkitParagraph *next = d->paragraph + 1;
    bool speaks_next = next < d->scene_end && next->element->type == SKIT_SCRIPT_CHARACTER &&
                       skit_people_have(&next->people, player->person) &&
                       !skit_is_offscreen(d, next, player->person);
    return out ? speaks_next && !d->lines
               : door_in(deed) && skit_parts_say(parts, "through") &&
                     skit_speaks_again(d, player->person);
}

bool skit_play_exit(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player)
{
    if (skit_is_afloat(d, player->person) || deed->meaning.verb->airborne)
        return pass_door(d, deed, player, SKIT_CUE_EXIT);
    /* One who only starts to go, or walks away, and has more to say, has not gone far. */
    bool sets_off = skit_parts_say(&deed->clause->parts, "away") ||
                    skit_word_spelled(deed->clause->verb - 1, "to");
    if (sets_off && !d->beat.is_line && skit_speaks_again(d, player->person))
        return skit_walk_to_place(d, player, NULL, deed->meaning.verb->as);
    bool arrives = is_arriving(d, deed, player);
    if (arrives)
        skit_keep_back(d, player);
    return pass_door(d, deed, player, arrives ? SKIT_CUE_ENTER : SKIT_CUE_EXIT);
}

/* If it was in this beat, or no more than `beats` before. */
static void take_back_exit(SkitDirector *d, SkitPlayer *player, size_t beats)
{
    if (player->on_stage || !player->left_in || player->left_in + beats < d->beat.number ||
        skit_cue_at(d, player->exit_cue)->type != SKIT_CUE_EXIT)
        return;
    SkitCue *cue = skit_cue_at(d, player->exit_cue);
    cue->type = SKIT_CUE_WALK;
    cue->to = cue->via;
    cue->via = NULL;
    player->on_stage = true;
    player->left_in = 0;
}

void skit_stop_short(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player)
{
    SkitPlay plays = skit_plays(&deed->meaning);
    bool seen = plays >= SKIT_PLAYS_TURN && plays <= SKIT_PLAYS_PROP;
    /* With nobody else here, the story has gone with them. */
    if (!player->on_stage && player->left_by != deed->sentence && !skit_people_on_stage(d).count &&
        !deed->clause->adjective && plays != SKIT_PLAYS_USE)
        take_back_exit(d, player, 1);
    else if (player->left_by == deed->sentence ? plays == SKIT_PLAYS_TURN : seen)
        take_back_exit(d, player, 0);
    const SkitClipRow *clip = SKIT_LOOKUP(d->show, clips, deed->meaning.verb->as);
    if (!player->on_stage || plays != SKIT_PLAYS_GESTURE || !clip || !(clip->range_m > 0))
        return;
    const SkitNoun *object = &deed->meaning.object;
    SkitNoun held = object->kind == SKIT_NOUN_BODY ? skit_noun_owner(object) : *object;
    SkitPeople caught = skit_objects_meant(d, &held, deed, player);
    SkitPlayer *other = caught.count == 1 ? skit_player_of(d, caught.items[0]) : NULL;
    if (other && other->left_by != deed->sentence)
        take_back_exit(d, other, 0);
}

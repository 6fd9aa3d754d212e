/* Gestures, with a prop or without, and faces. */
#include "base/names.h"
#include "direct/descriptions.h"
#include "direct/hands.h"
#include "direct/perform.h"
#include "direct/props.h"

/* A mood from the action lasts through a line and its answer; one from a parenthetical, through the
 * next beat. */
enum { action_mood_beats = 2, line_mood_beats = 1 };

static const float shortest_mood_sec = 0.7f;
static const float in_the_air_sec = 1.1f; /* From a throw's release to the end of its cue. */

/* What they do it with: "stabs him with a fork", "sips her tea", but not "shoots the bottle". */
static const SkitNoun *prop_in(const SkitDeed *deed)
{
    if (deed->clause->subject.kind == SKIT_NOUN_PROP)
        return &deed->clause->subject;
    const SkitVerb *verb = deed->meaning.verb;
    const SkitNoun *found = NULL;
    SKIT_EACH (const SkitPart, part, deed->clause->parts) {
        const SkitNoun *noun = &part->noun;
        if (noun->kind != SKIT_NOUN_PROP)
            continue;
        bool of_kind = noun->thing && SKIT_FIND(verb->with, noun->thing->kind->id);
        bool is_object = noun->head == deed->meaning.object.head &&
                         (verb->object == SKIT_NEEDS_PROP || verb->object == SKIT_NEEDS_THING);
        is_object |= skit_needs_somebody(verb) && !part->preposition; /* "shows him the map" */
        if (skit_word_spelled(part->preposition, "with") || (!found && (of_kind || is_object)))
            found = noun;
    }
    return found;
}

SkitSceneProp *skit_equip(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player)
{
    const SkitVerb *verb = deed->meaning.verb;
    if (!player || skit_is_dead(player) || verb->plays != SKIT_PLAYS_GESTURE || !verb->with.count)
        return NULL;
    const SkitNoun *prop = prop_in(deed);
    SkitSceneProp *latest = skit_props_held(d, player).latest;
    if (!prop && latest && deed->meaning.object.kind == SKIT_NOUN_IT)
        return latest;
    if (prop && prop->indefinite && verb->tool)
        return skit_fetch_prop(d, player, prop);
    return prop ? skit_hand_prop(d, player, prop) : skit_hand_kind(d, player, &verb->with);
}

/* Whose hand or shoulder it is, unless their own. */
static const char *owner_touched(SkitDirector *d, const SkitDeed *deed, const SkitPlayer *player)
{
    const SkitNoun *part = &deed->meaning.object;
    SkitPronouns own = skit_person_pronouns(player->person);
    bool may_be_own = !part->owner->possessive && (!own || own == part->owner->entry->pronouns);
    if (may_be_own && !skit_entry_is(part->head->entry, SKIT_WORD_TOUCHED))
        return NULL;
    SkitNoun owner = skit_noun_owner(part);
    return skit_place_meant(d, &owner, deed, player);
}

static const char *target_of(SkitDirector *d, const SkitDeed *deed, const SkitPlayer *player,
                             const SkitSceneProp *held)
{
    const SkitVerb *verb = deed->meaning.verb;
    const SkitNoun *object = &deed->meaning.object;
    if (skit_same(verb->target, "each_other"))
        return skit_partner_of(d, deed, player);
    if (object->kind == SKIT_NOUN_BODY && verb->object == SKIT_NEEDS_BODY)
        return owner_touched(d, deed, player);
    /* What they wear is no prop: "looks at his watch". */
    const SkitNoun *goal = skit_part_after(&deed->clause->parts, SKIT_WORD_GOAL);
    if (!held && !object->kind && goal && goal->kind == SKIT_NOUN_PROP && goal->owner &&
        deed->meaning.length > 2 && !skit_find_prop(d, goal, player, false))
        return NULL;
    bool at_goal = object->kind == SKIT_NOUN_BODY || (held && !skit_needs_somebody(verb));
    const char *target =
        at_goal ? skit_place_meant(d, skit_part_after(&deed->clause->parts, SKIT_WORD_GOAL), deed,
                                   player)
                : skit_aim_of(d, deed, player);
    return held && skit_same(target, held->id) ? NULL : target;
}

/* "Is typing" and "keeps typing" go on; "types" is soon done. */
static bool goes_on(const SkitDeed *deed)
{
    const SkitWord *verb = deed->clause->verb;
    return deed->meaning.verb->lasts && (verb->form == SKIT_FORM_ING || deed->clause->ongoing ||
                                         skit_word_spelled(verb - 1, "to"));
}

/* Nobody reads on with a gun on them, though they keep their own out, or their hands up. */
static void cover(SkitDirector *d, SkitPlayer *player, const char *target)
{
    skit_rise_to_aim(d, player);
    for (size_t i = 0; i < d->player_count && !d->seated; i++) {
        SkitPlayer *other = &d->players[i];
        if (other == player || !other->busy || !other->gesture.cue ||
            (target && !skit_same(target, other->person->id)))
            continue;
        const char *activity = skit_cue_at(d, other->gesture.cue - 1)->gesture;
        if (!skit_same(activity, "aim") && !skit_same(activity, "hands_up"))
            other->gesture.last_beat = d->beat.number;
    }
}

/* Whoever just "jumps", at a bang or at what somebody else has done, is startled. */
static const char *gesture_meant(const SkitDirector *d, const SkitDeed *deed)
{
    const SkitClause *clause = deed->clause;
    const SkitCue *last = skit_cue_at(d, d->beat.last);
    bool own = false;
    SKIT_EACH (SkitPerson *, person, deed->doers)
        own |= skit_same(last->character, (*person)->id) && !skit_same(last->gesture, "startle");
    bool starts = skit_word_inflects_one_of(clause->verb, "jump") && !clause->parts.count &&
                  !clause->bidden_by && !own && d->beat.last > d->beat.lead;
    return starts ? "startle" : deed->meaning.verb->as;
}

/* The cue in which they have a gun on somebody, as a new one; else one with no gesture. */
static SkitCue aim_of(const SkitDirector *d, const SkitPlayer *player)
{
    SkitCue aim = skit_cue_for(SKIT_CUE_PROP, player);
    const SkitCue *held = player->gesture.cue ? skit_cue_at(d, player->gesture.cue - 1) : NULL;
    if (held && held->target && skit_same(held->gesture, "aim")) {
        aim.prop = held->prop;
        aim.prop_action = SKIT_PROP_USE;
        aim.gesture = held->gesture;
        aim.target = held->target;
        aim.held = aim.implied = true;
    }
    return aim;
}

/* Whoever "shoots" where there is a ball, and no gun, is playing a game. */
static bool has_a_ball(const SkitDirector *d)
{
    bool ball = false, gun = false;
    SKIT_EACH (SkitSceneProp *, prop, d->props) {
        ball |= skit_same((*prop)->kind->id, "ball") || skit_same((*prop)->kind->base, "ball");
        gun |= skit_given((*prop)->kind->muzzle.x);
    }
    return ball && !gun;
}

bool skit_make_gesture(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player)
{
    const SkitVerb *verb = deed->meaning.verb;
    const char *gesture = gesture_meant(d, deed);
    const SkitClipRow *clip = SKIT_LOOKUP(d->show, clips, gesture);
    if (!clip)
        return false;
    if (skit_word_inflects_one_of(deed->clause->verb, "shoot") && !deed->meaning.object.kind &&
        has_a_ball(d))
        return false;
    bool needs_target = skit_needs_somebody(verb) || skit_same(verb->target, "each_other");
    if (needs_target && !target_of(d, deed, player, NULL))
        return false;
    size_t props = d->props.count;
    SkitSceneProp *held = skit_equip(d, deed, player);
    bool is_new = d->props.count > props;
    bool opens = skit_opens_scene(d, player);
    const char *workplace = skit_go_to_work(d, deed, player);
    SkitCue cue = skit_cue_for(held ? SKIT_CUE_PROP : SKIT_CUE_GESTURE, player);
    cue.gesture = gesture;
    cue.target = workplace ? workplace : target_of(d, deed, player, held);
    if (held && skit_given(held->kind->muzzle.x))
        cover(d, player, cue.target);
    if (held) {
        cue.prop = held->id;
        cue.prop_action = SKIT_PROP_USE;
        held->lent_in =
            verb->tool && (held->lent_in || is_new) && !prop_in(deed) ? d->beat.number : 0;
    }
    cue.held = verb->held || goes_on(deed) ||
               (opens && (workplace || clip->works_at.count) && verb->lasts);
    bool acted = player->acted;
    SkitCue aim = aim_of(d, player);
    const SkitCue *last = skit_cue_at(d, d->beat.last);
    bool dodges = last->uncaught && skit_same(last->target, cue.character);
    skit_act(d, player, cue)->at.offset_sec = dodges ? -in_the_air_sec : 0;
    player->acted = acted || !cue.held; /* "Typing, she sits at her desk" can still open a scene. */
    if (cue.held) {
        player->gesture =
            (SkitLasting){d->scene->cues.count, d->beat.is_line && !held ? d->beat.number : 0};
        player->busy = verb->lasts;
    }
    /* A stand-off does not end for a shrug. */
    bool slight = !deed->meaning.object.kind && deed->clause->parts.count < deed->meaning.length;
    if (aim.gesture && slight && !cue.held && !held && !needs_target) {
        size_t index = d->beat.last;
        SkitAnchor after = {.after = skit_cue_at(d, index)->id};
        skit_act(d, player, aim)->at = after;
        player->gesture = (SkitLasting){d->scene->cues.count, 0};
        player->busy = true;
        d->beat.last = index;
    }
    if (needs_target)
        skit_knock_loose(d, deed, cue.target);
    return true;
}

bool skit_play_reply(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player)
{
    const SkitClipRow *row = SKIT_LOOKUP(d->show, clips, deed->meaning.verb->as);
    if (!row || !row->reply || skit_same(row->reply, row->name))
        return false;
    SkitCue cue = skit_cue_for(SKIT_CUE_GESTURE, player);
    cue.gesture = row->reply;
    return skit_act(d, player, cue);
}

/* A held gesture needs a cue to end on. */
static bool end_gesture(SkitDirector *d, SkitPlayer *player)
{
    static const float lowering_sec = 0.4f;
    size_t held = player->gesture.cue;
    player->gesture = (SkitLasting){0};
    if (held) {
        const char *until = skit_add_pause(d, lowering_sec)->id;
        skit_cue_at(d, held - 1)->until = until;
        skit_cue_at(d, held - 1)->held = false;
    }
    return held;
}

/* What it was done with, such as a phone, is put away. */
bool skit_play_rest(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player)
{
    const SkitStrings *kinds = &deed->meaning.verb->with;
    SkitSceneProp *prop = kinds->count ? skit_hand_kind(d, player, kinds) : NULL;
    end_gesture(d, player);
    if (prop)
        skit_put_away(d, player, prop);
    return true; /* Hands that were never raised are already where the script wants them. */
}

bool skit_leave_off(SkitDirector *d, const SkitDeed *deed)
{
    SKIT_EACH (SkitPerson *, person, deed->doers) {
        SkitPlayer *player = skit_player_of(d, *person);
        if (player && player->busy)
            end_gesture(d, player);
    }
    return deed->doers.count;
}

/* "NED, 40, cocky," is what he is like, from which a face is only a guess. */
static bool is_their_nature(const SkitDirector *d, const SkitDeed *deed)
{
    const SkitWord *name = deed->meaning.doer.head, *word = deed->clause->verb;
    return deed->clause->adjective && name && name->capitals && word > name &&
           word == deed->clause->first && !skit_word_is(word, SKIT_WORD_BODY) &&
           skit_years_after(d->arena, name) > 0;
}

bool skit_play_expression(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player)
{
    SkitCue cue = skit_cue_for(SKIT_CUE_EXPRESSION, player);
    cue.expression = deed->meaning.verb->as;
    if (!SKIT_LOOKUP(d->show, expressions, cue.expression))
        return false;
    const SkitCue *last = skit_cue_at(d, d->beat.last);
    bool changes = last->expression && skit_same(last->character, cue.character);
    if (changes && skit_same(last->expression, cue.expression))
        return true;
    cue.target =
        skit_place_meant(d, skit_part_after(&deed->clause->parts, SKIT_WORD_GOAL), deed, player);
    cue.implied = is_their_nature(d, deed);
    skit_add_act(d, cue)->at.offset_sec = changes ? shortest_mood_sec : 0;
    player->needed = true;
    player->mood =
        (SkitLasting){d->scene->cues.count,
                      d->beat.number + (d->beat.is_line ? line_mood_beats : action_mood_beats)};
    return true;
}

void skit_play_along(SkitDirector *d, const SkitVerb *verb, SkitPlayer *player)
{
    bool face = SKIT_LOOKUP(d->show, expressions, verb->along);
    SkitCue cue = skit_cue_for(face ? SKIT_CUE_EXPRESSION : SKIT_CUE_GESTURE, player);
    *(face ? &cue.expression : &cue.gesture) = verb->along;
    cue.implied = d->beat.together = true;
    skit_add_act(d, cue);
    if (face)
        player->mood = (SkitLasting){d->scene->cues.count, d->beat.number + action_mood_beats};
}

/* Wounds and deaths. */
#include "base/names.h"
#include "direct/perform.h"

/* In "He falls", next, it is not the gunman who does. */
enum { victims_lead = 3 };

/* One who opens dead can have no cues. A posture just restated ("lies on the floor, dead") is taken
 * back; returns whether that leaves none. */
static bool withdraw_cues(SkitDirector *d, const SkitPlayer *player)
{
    for (size_t i = 0; i < d->scene->cues.count; i++) {
        const SkitCue *cue = skit_cue_at(d, i);
        if (!skit_same(cue->character, player->person->id) || cue->type == SKIT_CUE_LINE)
            continue;
        if (cue->type != SKIT_CUE_POSTURE || i + 1 < d->scene->cues.count || i <= d->beat.lead)
            return false;
        d->beat.last = --d->scene->cues.count - 1;
    }
    return true;
}

/* `found` is for a state, such as "is dead", and not for something that is seen to happen. */
static bool suffer(SkitDirector *d, SkitPlayer *player, SkitHarm harm, bool found)
{
    if (harm == SKIT_DEAD && skit_speaks_again(d, player->person))
        return false;
    if (player->harm & (harm | SKIT_DEAD))
        return true;
    player->harm |= harm;
    if (found && harm == SKIT_DEAD && skit_opens_scene(d, player) && withdraw_cues(d, player)) {
        d->scene->cast.items[player->opening - 1].dead = true;
    } else {
        d->beat.together &= harm != SKIT_DEAD;
        SkitCue *cue = skit_add_act(
            d, skit_cue_for(harm == SKIT_DEAD ? SKIT_CUE_DIE : SKIT_CUE_WOUND, player));
        if (harm == SKIT_DEAD && d->beat.is_line)
            cue->at = (SkitAnchor){.after = cue->from}; /* They finish their last words. */
    }
    player->acted |= !found;
    player->needed = true;
    return true;
}

bool skit_play_fate(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player)
{
    const SkitClause *clause = deed->clause;
    /* Whoever is dying is not dead yet. */
    bool dies =
        skit_plays(&deed->meaning) == SKIT_PLAYS_DIE && !skit_word_spelled(clause->verb, "dying");
    return suffer(d, player, dies ? SKIT_DEAD : SKIT_WOUNDED,
                  clause->ongoing || deed->meaning.verb->held);
}

static bool leave_in(SkitDirector *d, SkitPlayer *victim, SkitPosture posture)
{
    if (victim->posture == posture)
        return true;
    SkitCue cue = skit_cue_for(SKIT_CUE_POSTURE, victim);
    cue.posture = victim->posture = posture;
    cue.implied = victim->moved = true;
    victim->at = NULL;
    return skit_act(d, victim, cue);
}

bool skit_play_harm(SkitDirector *d, const SkitDeed *deed)
{
    const SkitVerb *verb = deed->meaning.verb;
    if (!verb->leaves && !verb->floors && !verb->raises)
        return false;
    bool played = false;
    SkitPeople victims = deed->meaning.suffered
                             ? deed->doers
                             : skit_objects_meant(d, &deed->meaning.object, deed, NULL);
    SKIT_EACH (SkitPerson *, person, victims) {
        SkitPlayer *victim = skit_find_on_stage(d, *person);
        if (victim && !skit_is_dead(victim))
            played |= verb->leaves ? suffer(d, victim, verb->leaves, false)
                                   : leave_in(d, victim, verb->raises ? SKIT_STAND : SKIT_LIE);
    }
    return played;
}

/* Whom they last spoke to, if that was to anybody. */
static SkitPlayer *last_addressed(SkitDirector *d, const char *speaker)
{
    for (size_t i = d->scene->cues.count; i-- > 0;) {
        const SkitCue *cue = skit_cue_at(d, i);
        bool theirs = cue->type == SKIT_CUE_LINE && skit_same(cue->character, speaker);
        SkitPlayer *addressed = theirs ? skit_player_called(d, cue->to) : NULL;
        if (addressed)
            return addressed;
    }
    return NULL;
}

bool skit_play_gunshot_wound(SkitDirector *d, const SkitDeed *deed)
{
    SkitCue *shot = skit_cue_at(d, d->beat.last);
    if (!skit_same(shot->gesture, "shoot") ||
        !skit_word_inflects_one_of(deed->clause->verb, "hit|strike|catch|clip|wing") ||
        skit_parts_say(&deed->clause->parts, "with") || !deed->clause->parts.count)
        return false;
    const char *id = skit_place_meant(d, &deed->clause->parts.items->noun, deed, NULL);
    SkitPlayer *victim = skit_player_called(d, id);
    if (!victim || skit_same(id, shot->character))
        return false;
    shot->target = id;
    victim->salience = d->mentions + victims_lead;
    return suffer(d, victim, SKIT_WOUNDED, false);
}

bool skit_play_bloodshed(SkitDirector *d, const SkitClause *clause)
{
    SkitCue *shot = skit_cue_at(d, d->beat.last);
    if (!skit_word_means(clause->subject.head, "blood") || !skit_same(shot->gesture, "shoot") ||
        shot->target)
        return false;
    SkitPlayer *victim = last_addressed(d, shot->character);
    if (!victim || !victim->on_stage || skit_is_dead(victim))
        return false;
    shot->target = victim->person->id;
    return suffer(d, victim, SKIT_WOUNDED, false) &&
           (skit_speaks_again(d, victim->person) || leave_in(d, victim, SKIT_LIE));
}

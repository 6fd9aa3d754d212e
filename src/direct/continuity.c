/* What one scene leaves to the next: its people and props, where no time passes, and the wounded
 * and the dead in any case. */
#include "base/names.h"
#include "direct/props.h"
#include "direct/traffic.h"

void skit_leave_scene(SkitDirector *d)
{
    d->last_together = skit_people_on_stage(d);
    for (size_t i = 0; i < d->player_count; i++) {
        const SkitPlayer *player = &d->players[i];
        player->person->seen = (SkitLastSeen){player->on_stage ? d->set : NULL, player->posture,
                                              player->at, player->harm, d->spell};
    }
    SKIT_EACH (SkitSceneProp *, prop, d->props) {
        SkitPerson *holder = (*prop)->holder ? (*prop)->holder->person : NULL;
        if (holder)
            SKIT_PUSH(d->arena, holder->seen.holding,
                      (SkitPropPlacement){
                          .id = (*prop)->id, .kind = (*prop)->kind->id, .held_by = holder->id});
    }
}

bool skit_is_left_here(const SkitDirector *d, const SkitPerson *person)
{
    const SkitLastSeen *seen = &person->seen;
    return seen->set && seen->spell == d->spell && skit_same(seen->set->id, d->set->id);
}

/* The dead can sit, lie and stare. */
static bool takes_life(const SkitClause *clause)
{
    SkitMeaning meaning = skit_clause_meaning(clause, false);
    SkitPlay plays = skit_plays(&meaning);
    return skit_clause_happens(clause) && !meaning.suffered && !clause->adjective &&
           ((plays >= SKIT_PLAYS_ENTER && plays <= SKIT_PLAYS_TURN) ||
            plays == SKIT_PLAYS_GESTURE || plays == SKIT_PLAYS_PROP || plays == SKIT_PLAYS_USE);
}

static bool is_shown_alive(const SkitDirector *d, const SkitPerson *person)
{
    for (const SkitParagraph *paragraph = d->paragraph; paragraph < d->scene_end; paragraph++)
        SKIT_EACH (const SkitSentence, sentence, paragraph->sentences)
            SKIT_EACH (const SkitClause, clause, sentence->clauses)
                for (const SkitNoun *noun = &clause->subject; noun; noun = noun->also)
                    if (noun->kind == SKIT_NOUN_NAMED && noun->head->person == person &&
                        takes_life(clause))
                        return true;
    return skit_speaks_again(d, person);
}

static void stay(SkitDirector *d, SkitPerson *person)
{
    SkitPlayer *player = skit_find_on_stage(d, person);
    if (!player)
        return;
    SkitOpening *opening = &d->scene->cast.items[player->opening - 1];
    opening->stays = true;
    opening->posture = player->posture = person->seen.posture;
    /* They may have been beside a person or a prop, which is no place to open at. */
    const char *at = person->seen.at;
    bool fixed = SKIT_FIND(d->set->elements, at) || SKIT_FIND(d->set->marks, at) ||
                 SKIT_FIND(d->scene->furniture, at) || skit_same(at, SKIT_WALL) ||
                 skit_mover_called(d, at);
    opening->at = player->at = fixed ? at : NULL;
    player->acted = player->moved = true;
}

/* Whoever is called away from sweeping or painting leaves the broom or the brush behind. */
static void down_tools(SkitDirector *d, const SkitScene *before)
{
    SKIT_EACH (SkitSceneProp *, prop, d->props) {
        const SkitPlayer *holder = (*prop)->holder;
        if (before && holder && holder->busy && holder->gesture.cue &&
            skit_same(before->cues.items[holder->gesture.cue - 1].prop, (*prop)->id))
            (*prop)->holder = NULL;
    }
}

static bool is_late(SkitTimeOfDay time)
{
    return time == SKIT_DUSK || time == SKIT_NIGHT;
}

void skit_take_up_scene(SkitDirector *d, bool follows)
{
    const SkitScene *before = d->episode->scenes.count > 1 ? d->scene - 1 : NULL;
    bool same_place = follows && before && skit_same(before->set, d->scene->set);
    bool new_day = !follows && before && is_late(before->time) && !is_late(d->scene->time);
    SKIT_EACH (SkitPerson *, person, d->listed) {
        SkitLastSeen *seen = &(*person)->seen;
        if (((seen->harm & SKIT_DEAD) && is_shown_alive(d, *person)) ||
            (seen->harm == SKIT_WOUNDED && new_day && !seen->set))
            *seen = (SkitLastSeen){0};
    }

    if (same_place && before->extras >= d->scene->extras) {
        d->scene->extras = before->extras;
        d->scene->extras_age = before->extras_age;
        d->extras_numbered = true;
    }
    SkitPeople stayers = same_place ? skit_people_on_stage(d) : (SkitPeople){0};
    if (!same_place)
        down_tools(d, before);
    skit_open_props(d, follows, same_place);
    /* We may be coming back to people whom the scene before cut away from. */
    SKIT_EACH (SkitPerson *, person, d->listed) {
        if (skit_player_of(d, *person) || (*person)->seen.spell != d->spell)
            continue;
        SKIT_EACH (const SkitPropPlacement, held, (*person)->seen.holding)
            SKIT_PUSH(d->arena, d->carried, *held);
        if (skit_is_left_here(d, *person))
            SKIT_PUSH(d->arena, stayers, *person);
    }
    d->player_count = 0;
    SKIT_EACH (SkitPerson *, person, stayers)
        stay(d, *person);
    skit_open_stage(d);
    for (size_t i = 0; i < d->listed.count; i++) {
        SkitPerson *person = d->listed.items[i];
        if (person->seen.harm && person->seen.set && skit_same(person->seen.set->id, d->set->id))
            stay(d, person);
    }
}

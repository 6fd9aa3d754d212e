/* Doors, and the people on either side of them. */
#include "base/names.h"
#include "direct/perform.h"
#include "direct/phrasebook.h"
#include "show/layout.h"

static const float through_door_sec = 1.5f; /* From the start of an entrance. */
static const float hand_back_sec = 0.15f;   /* From a slam to the end of the reach that made it. */

/* In this paragraph or the one before. */
static bool door_has_opened(const SkitDirector *d)
{
    size_t leads = 0;
    for (size_t i = d->scene->cues.count; i-- > 0 && leads < 2;) {
        const SkitCue *cue = skit_cue_at(d, i);
        const SkitElement *element =
            cue->type == SKIT_CUE_USE ? SKIT_FIND(d->set->elements, cue->element) : NULL;
        const SkitFurniture *kind = element ? SKIT_LOOKUP(d->show, furniture, element->kind) : NULL;
        if (kind && kind->door)
            return cue->use_action == SKIT_USE_OPEN;
        leads += !cue->from;
    }
    return false;
}

void skit_let_in(SkitDirector *d, const SkitDeed *deed)
{
    const SkitClause *clause = deed->clause;
    const SkitNoun *shown =
        skit_people_shown(clause) ? skit_people_shown(clause) : &clause->subject;
    SkitPlay plays = skit_plays(&deed->meaning);
    bool only_stands = plays == SKIT_PLAYS_NOTHING || skit_same(deed->meaning.verb->as, "stand");
    bool introduced =
        shown->kind == SKIT_NOUN_NAMED && shown->indefinite && plays != SKIT_PLAYS_ENTER;
    if (shown->kind != SKIT_NOUN_NAMED || !(only_stands || introduced) || d->beat.number < 2 ||
        d->beat.is_line)
        return;
    bool outside = false;
    for (const SkitWord *word = deed->sentence->first; word < deed->sentence->end; word++)
        outside |= skit_word_means(word, "doorstep") || skit_word_means(word, "doorway");
    SkitPlayer *player =
        outside || door_has_opened(d) ? skit_find_on_stage(d, shown->head->person) : NULL;
    if (!player || !skit_is_yet_unseen(player) || player->salience || player->harm)
        return;
    skit_keep_back(d, player);
    skit_bring_on(d, player->person);
}

bool skit_answer_door(SkitDirector *d, SkitPlayer *player, const char *door)
{
    if (!d->set->outdoor || !skit_is_yet_unseen(player))
        return false;
    bool knocked = false;
    SKIT_EACH (const SkitCue, cue, d->scene->cues) {
        if (skit_same(cue->character, player->person->id) && !cue->offscreen)
            return false;
        knocked |= cue->type == SKIT_CUE_USE && cue->use_action >= SKIT_USE_KNOCK;
    }
    if (!knocked)
        return false;
    skit_keep_back(d, player);
    SkitCue cue = skit_cue_for(SKIT_CUE_ENTER, player);
    cue.via = door;
    player->on_stage = player->moved = true;
    return skit_act(d, player, cue);
}

bool skit_door_opens_for_entrance(const SkitDirector *d, const SkitDeed *deed)
{
    const SkitClause *clause = deed->clause;
    bool door = skit_noun_fits(&clause->subject, SKIT_NEEDS_DOOR) ||
                skit_word_means(clause->subject.head, "door");
    if (!clause->verb || !door ||
        !(skit_word_inflects(clause->verb, "open") || skit_parts_say(&clause->parts, "open")))
        return false;
    for (const SkitParagraph *next = d->paragraph; next < MIN(d->paragraph + 2, d->scene_end);
         next++) {
        SKIT_EACH (const SkitSentence, sentence, next->sentences) {
            SKIT_EACH (const SkitClause, later, sentence->clauses) {
                SkitMeaning meaning = skit_clause_meaning(later, false);
                if ((next > d->paragraph || later->first > clause->first) &&
                    skit_plays(&meaning) == SKIT_PLAYS_ENTER && skit_clause_happens(later))
                    return true;
            }
        }
    }
    return false;
}

static bool is_door(const SkitDirector *d, const char *id)
{
    const SkitElement *element = SKIT_FIND(d->set->elements, id);
    return element && skit_furniture_of(d->show, element)->door;
}

/* Unless it is in capitals, and so is heard anyway. */
static void sound_slam(SkitDirector *d, const SkitClause *clause, float offset_sec)
{
    const SkitWord *verb = clause->verb;
    if (!skit_word_inflects_one_of(verb, "slam|bang|kick|fling") ||
        (verb->capitals && skit_sound_named(&d->things, verb)))
        return;
    skit_add_sound(d, "slam")->at.offset_sec = offset_sec;
}

bool skit_work_door(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player, SkitCue cue)
{
    bool shuts = cue.use_action == SKIT_USE_CLOSE && is_door(d, cue.element);
    const SkitCue *last = skit_cue_at(d, d->beat.last);
    const char *entrance =
        last->type == SKIT_CUE_ENTER && skit_same(last->character, cue.character) ? last->id : NULL;
    if (player->on_stage) {
        SkitCue *added = skit_act(d, player, cue);
        if (shuts && entrance)
            added->at = (SkitAnchor){.with = entrance, .offset_sec = through_door_sec};
    } else if (shuts && player->left_in == d->beat.number) {
        SkitCue *exit = skit_cue_at(d, player->exit_cue);
        exit->via = exit->via ? exit->via : cue.element;
        const char *gone = exit->id;
        skit_add_act(d, cue)->at = (SkitAnchor){.after = gone};
    } else if (cue.use_action == SKIT_USE_KNOCK && player->entrance == d->paragraph) {
        skit_add_act(d, cue);
    } else {
        return cue.use_action == SKIT_USE_OPEN && player->entrance == d->paragraph;
    }
    if (shuts)
        sound_slam(d, deed->clause, player->on_stage && !entrance ? -hand_back_sec : 0);
    return true;
}

bool skit_play_door_alone(SkitDirector *d, const SkitClause *clause)
{
    if (!clause->verb || clause->adjective || clause->passive || clause->past ||
        skit_word_is_auxiliary(clause->verb) || skit_only_describes(clause->verb) ||
        !skit_noun_fits(&clause->subject, SKIT_NEEDS_DOOR))
        return false;
    bool opens = skit_word_inflects(clause->verb, "open") || skit_parts_say(&clause->parts, "open");
    bool shuts = skit_word_inflects_one_of(clause->verb, "close|shut") ||
                 skit_parts_say(&clause->parts, "shut");
    if (opens == shuts || skit_parts_say(&clause->parts, "on|into"))
        return false;
    SkitCue cue = skit_cue(SKIT_CUE_USE);
    cue.element = clause->subject.thing->id;
    cue.use_action = opens ? SKIT_USE_OPEN : SKIT_USE_CLOSE;
    skit_add_act(d, cue);
    if (shuts)
        sound_slam(d, clause, -hand_back_sec);
    return true;
}

/* Who has what in their hands, and the cues that the script leaves out to get it there. */
#include "direct/hands.h"

#include "base/names.h"
#include "direct/perform.h"
#include "direct/props.h"

static const float largest_at_hand_m = 0.5f;
static const float largest_pocketed_m = 0.9f; /* A sword has its scabbard. */

SkitCue *skit_move_prop(SkitDirector *d, SkitPlayer *player, SkitSceneProp *prop,
                        SkitPropAction action, SkitPlayer *holder)
{
    if (action == SKIT_PROP_DROP && skit_is_afloat(d, player->person)) {
        action = SKIT_PROP_LET_GO;
        d->flight.eventful = true;
    }
    SkitCue cue = skit_cue_for(SKIT_CUE_PROP, player);
    cue.prop = prop->id;
    cue.prop_action = action;
    if (action == SKIT_PROP_GIVE)
        cue.target = holder->person->id;
    prop->holder = holder;
    prop->adrift = action == SKIT_PROP_LET_GO;
    prop->handled = true;
    prop->on = NULL;
    return skit_act(d, player, cue);
}

/* Of what they hold, the one least lately spoken of that is not in use. */
static SkitSceneProp *least_wanted(const SkitDirector *d, const SkitPlayer *player)
{
    const char *in_use = player->gesture.cue ? skit_cue_at(d, player->gesture.cue - 1)->prop : NULL;
    SkitSceneProp *least = NULL;
    SKIT_EACH (SkitSceneProp *, prop, d->props)
        if ((*prop)->holder == player && !skit_same((*prop)->id, in_use) &&
            (!least || (*prop)->salience < least->salience))
            least = *prop;
    return least;
}

void skit_free_a_hand(SkitDirector *d, SkitPlayer *player)
{
    if (skit_props_held(d, player).count >= SKIT_HANDS)
        skit_move_prop(d, player, least_wanted(d, player), SKIT_PROP_PUT, NULL)->implied = true;
    player->had = MIN(player->had + 1, SKIT_HANDS);
    player->acted = true;
}

SkitPropAction skit_way_to_stow(const SkitSceneProp *prop)
{
    return skit_prop_unit_m(prop->kind) <= largest_pocketed_m ? SKIT_PROP_POCKET : SKIT_PROP_PUT;
}

bool skit_is_pocketed(const SkitDirector *d, const SkitSceneProp *prop)
{
    for (size_t i = d->scene->cues.count; i-- > 0;)
        if (skit_same(skit_cue_at(d, i)->prop, prop->id))
            return skit_cue_at(d, i)->prop_action == SKIT_PROP_POCKET;
    return false;
}

void skit_see_it_caught(SkitDirector *d, const SkitPlayer *player, const SkitSceneProp *prop)
{
    for (size_t i = d->scene->cues.count; i-- > d->beat.lead;) {
        SkitCue *cue = skit_cue_at(d, i);
        if (skit_same(cue->character, player->person->id))
            return;
        if (skit_same(cue->prop, prop->id) && skit_same(cue->target, player->person->id))
            cue->uncaught = false;
    }
}

SkitCue *skit_receive_prop(SkitDirector *d, SkitPlayer *player, SkitSceneProp *prop)
{
    skit_see_it_caught(d, player, prop);
    skit_free_a_hand(d, player);
    SkitPlayer *giver = prop->holder;
    if (giver && !skit_is_dead(giver))
        return skit_move_prop(d, giver, prop, SKIT_PROP_GIVE, player);
    player->at = NULL;
    return skit_move_prop(d, player, prop,
                          skit_is_pocketed(d, prop) ? SKIT_PROP_PRODUCE : SKIT_PROP_TAKE, player);
}

/* How much the audience has seen of somebody before this paragraph. An act would have shown that
 * they held nothing large; a line, which is shot closer, that they held nothing at all. */
typedef enum { UNSEEN, SEEN_ACTING, SEEN_SPEAKING } Exposure;

static Exposure exposure_of(const SkitDirector *d, const SkitPlayer *player)
{
    Exposure most = UNSEEN;
    for (size_t i = d->beat.lead; i-- > 0 && most < SEEN_SPEAKING;) {
        const SkitCue *cue = skit_cue_at(d, i);
        if (!cue->offscreen && skit_same(cue->character, player->person->id))
            most = cue->type == SKIT_CUE_LINE ? SEEN_SPEAKING : SEEN_ACTING;
    }
    return most;
}

SkitSceneProp *skit_see_in_hand(SkitDirector *d, SkitPlayer *player, SkitSceneProp *prop)
{
    if (!prop || prop->holder == player)
        return skit_mention_prop(d, prop);
    bool unnoticed = !prop->salience && (prop->placement || !prop->kind->states.count);
    bool opening = !player->acted && !d->lines;
    /* But nobody has stood through the scene so far with a gun out. */
    bool pocketed = prop->kind->pocket && !prop->handled && !prop->salience && prop->placement &&
                    !prop->on && player->on_stage && !skit_is_afloat(d, player->person) &&
                    exposure_of(d, player) == SEEN_SPEAKING;
    if (pocketed) {
        skit_free_a_hand(d, player);
        skit_move_prop(d, player, prop, SKIT_PROP_PRODUCE, player)->implied = true;
    } else if (!prop->handled && (unnoticed || opening) && player->had < SKIT_HANDS)
        skit_open_in_hand(d, prop, player);
    else
        skit_receive_prop(d, player, prop)->implied = true;
    return skit_mention_prop(d, prop);
}

SkitSceneProp *skit_fetch_prop(SkitDirector *d, SkitPlayer *player, const SkitNoun *noun)
{
    if (exposure_of(d, player) == UNSEEN || !player->on_stage ||
        skit_is_afloat(d, player->person) || skit_find_prop(d, noun, player, false))
        return skit_hand_prop(d, player, noun);
    SkitSceneProp *prop = skit_mention_prop(d, skit_add_named_prop(d, noun));
    if (!prop)
        return NULL;
    skit_free_a_hand(d, player);
    /* Nobody gets up for something small, which may as well have been beside them. */
    bool pocketed = prop->kind->pocket || (player->posture != SKIT_STAND &&
                                           skit_prop_unit_m(prop->kind) <= largest_at_hand_m);
    player->at = pocketed ? player->at : NULL;
    skit_move_prop(d, player, prop, pocketed ? SKIT_PROP_PRODUCE : SKIT_PROP_TAKE, player)
        ->implied = true;
    return prop;
}

/* Whoever holds two of a kind has one to spare. */
static SkitSceneProp *spare(const SkitDirector *d, const SkitPropKind *kind)
{
    SKIT_EACH (SkitSceneProp *, prop, d->props) {
        const SkitPlayer *holder = (*prop)->holder;
        if ((*prop)->kind != kind || !holder || !holder->on_stage)
            continue;
        for (SkitSceneProp **other = d->props.items; other < prop; other++)
            if ((*other)->holder == holder && (*other)->kind == kind)
                return *prop;
    }
    return NULL;
}

SkitSceneProp *skit_hand_prop(SkitDirector *d, SkitPlayer *player, const SkitNoun *noun)
{
    SkitSceneProp *prop = skit_find_prop(d, noun, player, false);
    if (prop && prop->holder && prop->holder != player && skit_noun_is_plural(noun))
        prop = spare(d, prop->kind);
    /* "A mug" or "his mug" is not the one on the shelf. */
    if (prop && !prop->holder && !prop->salience && (noun->indefinite || noun->owner))
        prop = NULL;
    return skit_see_in_hand(d, player, prop ? prop : skit_add_named_prop(d, noun));
}

SkitSceneProp *skit_hand_kind(SkitDirector *d, SkitPlayer *player, const SkitStrings *kinds)
{
    SkitSceneProp *other = NULL;
    SKIT_EACH (SkitSceneProp *, each, d->props) {
        SkitSceneProp *prop = *each;
        if (!SKIT_FIND(*kinds, prop->kind->id) && !SKIT_FIND(*kinds, prop->kind->base))
            continue;
        if (prop->holder == player)
            return prop;
        if (!other)
            other = prop->holder ? spare(d, prop->kind) : prop;
    }
    const char *kind = kinds->items[0];
    return skit_see_in_hand(
        d, player, other ? other : skit_add_prop(d, kind, SKIT_LOOKUP(d->show, props, kind)));
}

static bool is_drunk_later(const SkitDirector *d, const SkitPropKind *kind)
{
    enum { paragraphs_ahead = 24 };
    for (const SkitParagraph *next = d->paragraph;
         next < d->scene_end && next - d->paragraph < paragraphs_ahead; next++) {
        SKIT_EACH (const SkitSentence, sentence, next->sentences) {
            SKIT_EACH (const SkitClause, clause, sentence->clauses) {
                SkitMeaning meaning = skit_clause_meaning(clause, false);
                if (skit_plays(&meaning) == SKIT_PLAYS_PROP && skit_same(meaning.verb->as, "give"))
                    return false;
                if (skit_plays(&meaning) == SKIT_PLAYS_GESTURE &&
                    SKIT_FIND(meaning.verb->with, kind->id) &&
                    skit_noun_is_plural(&clause->subject))
                    return true;
            }
        }
    }
    return false;
}

void skit_share_drinks(SkitDirector *d, SkitPlayer *player)
{
    const SkitSceneProp *latest = skit_props_held(d, player).latest;
    SkitSceneProp *other = latest ? spare(d, latest->kind) : NULL;
    SkitPeople there = skit_people_on_stage(d);
    if (!other || other->holder != player || there.count != 2 || !is_drunk_later(d, other->kind))
        return;
    SkitPlayer *taker = skit_player_of(d, there.items[there.items[0] == player->person]);
    if (!skit_props_held(d, taker).count)
        skit_receive_prop(d, taker, other)->implied = true;
}

void skit_put_away(SkitDirector *d, SkitPlayer *player, SkitSceneProp *prop)
{
    bool taken = false;
    SKIT_EACH (const SkitCue, cue, d->scene->cues)
        taken |= cue->type == SKIT_CUE_PROP && cue->prop_action == SKIT_PROP_TAKE &&
                 skit_same(cue->prop, prop->id);
    skit_move_prop(d, player, prop, taken ? SKIT_PROP_PUT : SKIT_PROP_POCKET, NULL);
}

static bool is_named_in(const SkitClause *clause, const SkitSceneProp *prop)
{
    SKIT_EACH (const SkitPart, part, clause->parts)
        if (part->noun.thing && part->noun.thing->kind == prop->kind)
            return true;
    return false;
}

void skit_down_tools(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player)
{
    const SkitVerb *verb = deed->meaning.verb;
    bool moves_on =
        verb->plays == SKIT_PLAYS_WALK || verb->plays == SKIT_PLAYS_POSTURE ||
        verb->plays == SKIT_PLAYS_PROP ||
        (verb->plays == SKIT_PLAYS_GESTURE && (verb->with.count || skit_needs_somebody(verb)));
    if (!moves_on || d->beat.is_line || skit_is_afloat(d, player->person))
        return;
    SKIT_EACH (SkitSceneProp *, each, d->props) {
        SkitSceneProp *tool = *each;
        if (tool->holder != player || !tool->lent_in || SKIT_FIND(verb->with, tool->kind->id))
            continue;
        if (is_named_in(deed->clause, tool))
            tool->lent_in = 0;
        else if (tool->lent_in < d->beat.number &&
                 (verb->plays != SKIT_PLAYS_PROP || deed->meaning.object.kind != SKIT_NOUN_IT))
            skit_move_prop(d, player, tool, skit_way_to_stow(tool), NULL)->implied = true;
    }
}

void skit_put_on(SkitDirector *d, SkitSceneProp *prop, const char *surface)
{
    SkitCue *cue = skit_move_prop(d, prop->holder, prop, SKIT_PROP_PUT, NULL);
    cue->target = prop->on = surface;
    cue->implied = true;
}

void skit_fling(SkitDirector *d, SkitSceneProp *prop)
{
    skit_move_prop(d, prop->holder, prop, SKIT_PROP_THROW, NULL);
}

/* What one person does: each way in which a row of the verb table plays. */
#include "direct/perform.h"
#include "base/names.h"
#include "direct/hands.h"
#include "direct/props.h"

SkitCue *skit_act(SkitDirector *d, SkitPlayer *player, SkitCue cue)
{
    player->acted = true;
    SkitCue *added = skit_add_act(d, cue);
    if (player->busy && player->gesture.cue && cue.type != SKIT_CUE_LOOK &&
        cue.type != SKIT_CUE_TURN) {
        SkitCue *activity = skit_cue_at(d, player->gesture.cue - 1);
        /* One that is ended as it begins is simply played through. */
        activity->until = skit_same(activity->from, added->from) ? NULL : added->id;
        activity->held = player->busy = false;
        player->gesture = (SkitLasting){0};
    }
    return added;
}

const char *skit_known_clip(const SkitDirector *d, const char *name)
{
    return SKIT_LOOKUP(d->show, clips, name) ? name : NULL;
}

/* What the clause says that they face, or NULL. */
static const char *faced(SkitDirector *d, const SkitDeed *deed, const SkitPlayer *player)
{
    const SkitParts *parts = &deed->clause->parts;
    if (skit_parts_say(parts, "camera") || skit_parts_say(parts, "us"))
        return "camera";
    if (skit_is_everyones_look(deed) && !deed->meaning.object.kind && d->topic &&
        skit_find_on_stage(d, d->topic))
        return d->topic->id;
    if (skit_same(deed->meaning.verb->target, "each_other"))
        return skit_partner_of(d, deed, player);
    /* "Turns her back on him". */
    if (skit_plays(&deed->meaning) == SKIT_PLAYS_TURN && skit_needs_somebody(deed->meaning.verb))
        return NULL;
    /* Her shoes are not a prop to be found. */
    if (skit_same(deed->meaning.verb->target, "down") && deed->meaning.length > 2)
        return NULL;
    bool from = skit_parts_say(parts, "from") && !skit_part_after(parts, SKIT_WORD_GOAL);
    return from ? NULL : skit_aim_of(d, deed, player);
}

static bool play_facing(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player, SkitCueType type)
{
    SkitCue cue = skit_cue_for(type, player);
    cue.target = faced(d, deed, player);
    /* "Turns and looks at Otto" is a turn to Otto. */
    SkitCue *last = skit_cue_at(d, d->beat.last);
    if (cue.target && last->type == SKIT_CUE_TURN && skit_same(last->character, cue.character) &&
        skit_same(last->target, "camera")) {
        last->target = cue.target;
        if (type == SKIT_CUE_TURN)
            return true;
    }
    const char *usual = deed->meaning.verb->target;
    if (!cue.target)
        cue.target = skit_same(usual, "each_other") ? "away" : usual;
    if (last->type == type && d->beat.last > d->beat.lead &&
        skit_same(last->character, cue.character) && skit_same(last->target, cue.target))
        return true; /* "Looks in the box and sees a crayon" is one look. */
    return cue.target && skit_act(d, player, cue);
}

/* A button that is on nothing in particular is on what they are at, or on something that suits. */
static const char *element_for(const SkitDirector *d, const SkitVerb *verb,
                               const SkitPlayer *player)
{
    const SkitElement *at = SKIT_FIND(d->set->elements, player->at);
    if (at && SKIT_FIND(verb->with, at->kind))
        return at->id;
    SKIT_EACH (const char *, kind, verb->with)
        SKIT_EACH (const SkitElement, element, d->set->elements)
            if (skit_same(element->kind, *kind))
                return element->id;
    return NULL;
}

static bool play_use(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player)
{
    static const char *const actions[] = {"open", "close", "knock", "press", NULL};
    int32_t action = skit_name_index(actions, deed->meaning.verb->as);
    g_assert(action >= 0);
    const SkitThing *fixture = deed->meaning.object.kind == SKIT_NOUN_FIXTURE
                                   ? deed->meaning.object.thing
                                   : skit_fixture_in(deed->clause);
    /* In "switches off the TV", the phrase itself names it. */
    SKIT_EACH (const SkitPart, part, deed->clause->parts)
        if (!fixture && part->noun.kind == SKIT_NOUN_FIXTURE && action == SKIT_USE_PRESS)
            fixture = part->noun.thing;
    SkitCue cue = skit_cue_for(SKIT_CUE_USE, player);
    cue.element =
        fixture && fixture->furniture ? fixture->id : element_for(d, deed->meaning.verb, player);
    /* With nothing to press in the set, the button is on what they hold. */
    SkitSceneProp *held = skit_props_held(d, player).latest;
    if (!cue.element)
        return action == SKIT_USE_PRESS && held && player->on_stage &&
               skit_parts_say(&deed->clause->parts, "button|play|record|send|pause") &&
               skit_move_prop(d, player, held, SKIT_PROP_USE, player);
    cue.use_action = (SkitUseAction)action;
    if (cue.use_action == SKIT_USE_OPEN && skit_answer_door(d, player, cue.element))
        return true;
    return skit_work_door(d, deed, player, cue);
}

static bool play(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player)
{
    if (skit_is_dead(player))
        return true;
    if (deed->meaning.suffered)
        return skit_play_reply(d, deed, player);
    bool afloat = skit_is_afloat(d, player->person);
    skit_down_tools(d, deed, player);
    switch (deed->meaning.verb->plays) {
    case SKIT_PLAYS_EXIT: return skit_play_exit(d, deed, player);
    case SKIT_PLAYS_WALK:
        return afloat ? skit_play_drift(d, deed, player) : skit_play_walk(d, deed, player);
    case SKIT_PLAYS_PUSH_OFF:
    case SKIT_PLAYS_SPIN: return afloat && skit_play_drift(d, deed, player);
    case SKIT_PLAYS_TURN: return play_facing(d, deed, player, SKIT_CUE_TURN);
    case SKIT_PLAYS_LOOK: return play_facing(d, deed, player, SKIT_CUE_LOOK);
    case SKIT_PLAYS_POSTURE: return skit_play_posture(d, deed, player);
    case SKIT_PLAYS_GESTURE: return skit_make_gesture(d, deed, player);
    case SKIT_PLAYS_WOUND:
    case SKIT_PLAYS_DIE: return skit_play_fate(d, deed, player);
    case SKIT_PLAYS_REST: return skit_play_rest(d, deed, player);
    case SKIT_PLAYS_EXPRESSION: return skit_play_expression(d, deed, player);
    case SKIT_PLAYS_PROP: return skit_play_prop(d, deed, player);
    case SKIT_PLAYS_HOLD: return skit_play_hold(d, &deed->meaning.object, player, true);
    case SKIT_PLAYS_USE: return play_use(d, deed, player);
    default: return false;
    }
}

/* "Is on the bed" and "in her chair", but not "by the bed". */
static bool is_sat_on(const SkitClause *clause, const SkitThing *fixture)
{
    const SkitParts *both[] = {&clause->setting, &clause->parts};
    for (size_t i = 0; i < SKIT_COUNT(both); i++)
        SKIT_EACH (const SkitPart, part, *both[i])
            if (part->noun.thing == fixture && fixture->furniture &&
                fixture->furniture->seats.count)
                return skit_word_spelled(part->preposition, "on") ||
                       skit_word_spelled(part->preposition, "in");
    return false;
}

/* Whoever is first seen washing a dish "at the sink", or dozing "on the bench", is there already.
 */
static void open_where_it_is_done(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player)
{
    const SkitThing *seat = deed->meaning.object.kind ? NULL : skit_fixture_in(deed->clause);
    if (seat && is_sat_on(deed->clause, seat) && !player->moved && !player->at &&
        skit_opens_scene(d, player) &&
        !skit_word_inflects_one_of(deed->clause->verb, "jump|hop|bounce|dance|climb|stomp"))
        skit_open_as(d, player, SKIT_SIT, seat->id);
    else if (skit_same(deed->meaning.verb->as, "slouch") && !d->set->outdoor && !player->moved &&
             !seat && skit_opens_scene(d, player))
        skit_open_as(d, player, SKIT_SIT, NULL);
    SKIT_EACH (const SkitPart, part, deed->clause->parts)
        if (part > deed->clause->parts.items && !part[-1].preposition &&
            skit_word_spelled(part->preposition, "at") && part->noun.kind == SKIT_NOUN_FIXTURE &&
            part->noun.thing->furniture && part->noun.thing->furniture->spots.count &&
            (deed->meaning.verb->lasts || skit_same(deed->meaning.verb->as, "use")) &&
            !deed->meaning.verb->held && !player->at && skit_opens_scene(d, player))
            skit_open_as(d, player, player->posture, part->noun.thing->id);
}

/* For somebody who has just left, or is about to enter. To go on going is no new act. */
static bool play_off_stage(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player)
{
    SkitPlay plays = skit_plays(&deed->meaning);
    if (player->entrance != d->paragraph && player->left_in != d->beat.number)
        return false;
    if (plays == SKIT_PLAYS_USE)
        return play_use(d, deed, player);
    return plays == SKIT_PLAYS_EXIT || plays == SKIT_PLAYS_WALK ||
           (plays == SKIT_PLAYS_POSTURE && skit_same(deed->meaning.verb->as, "stand"));
}

/* One who "is gone" may never have been here, and "Otto, gone pale," goes nowhere. */
static bool is_seen_to_go(const SkitDeed *deed, const SkitPlayer *player)
{
    const SkitClause *clause = deed->clause;
    const SkitWord *doer = deed->meaning.doer.head;
    return player && doer && (doer >= clause->first || skit_word_is(clause->first, SKIT_WORD_BE));
}

bool skit_perform(SkitDirector *d, const SkitDeed *deed)
{
    SkitPlay plays = skit_plays(&deed->meaning);
    /* The drinks go round before anybody drinks. */
    for (size_t i = 0;
         i < deed->doers.count && deed->doers.count > 1 && deed->meaning.verb->with.count; i++)
        skit_equip(d, deed, skit_find_on_stage(d, deed->doers.items[i]));
    size_t before = d->beat.last;
    bool played = false;
    SKIT_EACH (SkitPerson *, person, deed->doers) {
        d->beat.together |= d->beat.last != before && !skit_cue_at(d, d->beat.last)->implied;
        if (plays == SKIT_PLAYS_ENTER) {
            played |= skit_play_enter(d, deed, *person);
            continue;
        }
        /* Those who have left are not fetched back to leave again, or with the crowd. */
        bool fetch = plays != SKIT_PLAYS_EXIT && deed->meaning.doer.kind == SKIT_NOUN_NAMED &&
                     !d->beat.is_line;
        SkitPlayer *known = skit_player_of(d, *person);
        if (plays == SKIT_PLAYS_EXIT && deed->clause->adjective && !is_seen_to_go(deed, known))
            continue;
        if (known)
            skit_stop_short(d, deed, known);
        /* "Runs down the path and comes in" starts on the way. */
        if (known && known->entrance == d->paragraph && plays == SKIT_PLAYS_WALK) {
            played |= skit_play_enter(d, deed, *person);
            continue;
        }
        SkitPlayer *player = fetch ? skit_bring_on(d, *person) : skit_find_on_stage(d, *person);
        if (player && (plays == SKIT_PLAYS_GESTURE || plays == SKIT_PLAYS_PROP))
            open_where_it_is_done(d, deed, player);
        bool done = player && play(d, deed, player);
        if (done && deed->meaning.verb->along && !skit_is_dead(player))
            skit_play_along(d, deed->meaning.verb, player);
        played |= done || (!player && known && play_off_stage(d, deed, known));
    }
    return skit_play_harm(d, deed) || played;
}

/* What they come in with is in their hand already, unlike a napkin that they dab with. */
static void note_carried(SkitDirector *d, const SkitPart *part, SkitPlayer *player, bool entering)
{
    if (!entering && !part->in_hand && part->noun.kind == SKIT_NOUN_PROP && part->noun.indefinite)
        skit_fetch_prop(d, player, &part->noun);
    skit_play_hold(d, &part->noun, player, part->in_hand);
}

void skit_note_circumstances(SkitDirector *d, const SkitDeed *deed)
{
    const SkitClause *clause = deed->clause;
    SkitPlay plays = skit_plays(&deed->meaning);
    bool stays =
        plays == SKIT_PLAYS_NOTHING || plays == SKIT_PLAYS_UNSHOWN || plays == SKIT_PLAYS_GESTURE;
    bool carries = stays || plays == SKIT_PLAYS_ENTER || plays == SKIT_PLAYS_POSTURE ||
                   plays == SKIT_PLAYS_WALK;
    const SkitThing *fixture = stays && !deed->meaning.object.kind
                                   ? skit_fixture_in(clause)
                                   : skit_fixture_in(&(SkitClause){.setting = clause->setting});
    const SkitParts *both[] = {&clause->setting, &clause->parts};
    SKIT_EACH (SkitPerson *, person, deed->doers) {
        SkitPlayer *player = skit_player_of(d, *person);
        if (!player || !player->on_stage || skit_is_dead(player))
            continue;
        if (fixture && !player->at && skit_opens_scene(d, player))
            skit_open_as(d, player,
                         !player->moved && is_sat_on(clause, fixture) ? SKIT_SIT : player->posture,
                         fixture->id);
        for (size_t i = 0; i < SKIT_COUNT(both) && carries; i++)
            SKIT_EACH (const SkitPart, part, *both[i])
                if (skit_word_spelled(part->preposition, "with") &&
                    !skit_word_means(part->preposition - 1,
                                     "littered|filled|covered|lined|piled|strewn") &&
                    (part->noun.thing || plays == SKIT_PLAYS_ENTER))
                    note_carried(d, part, player, plays == SKIT_PLAYS_ENTER);
    }
}

/* What one person does: each way in which a row of the verb table plays. */
#include "base/names.h"
#include "direct/director.h"

/* A mood from the action lasts through a line and its answer; one from a parenthetical, through the
 * next beat. */
enum { action_mood_beats = 2, line_mood_beats = 1 };

static const float shortest_mood_sec = 0.7f;

static SkitCue *act(SkitDirector *d, SkitPlayer *player, SkitCue cue)
{
    player->acted = true;
    return skit_add_act(d, cue);
}

static const char *known_clip(const SkitDirector *d, const char *name)
{
    return SKIT_LOOKUP(d->show, clips, name) ? name : NULL;
}

static const char *door_in(const SkitDeed *deed)
{
    SKIT_EACH (const SkitPart, part, deed->clause->parts)
        if (part->noun.kind == SKIT_NOUN_FIXTURE && part->noun.thing->furniture &&
            part->noun.thing->furniture->door)
            return part->noun.thing->id;
    return NULL;
}

static bool walk_to(SkitDirector *d, SkitPlayer *player, const char *place, const char *gait)
{
    SkitCue cue = skit_cue_for(SKIT_CUE_WALK, player);
    cue.to = player->at = place;
    cue.gait = known_clip(d, gait);
    player->posture = SKIT_STAND;
    return act(d, player, cue);
}

static bool play_walk(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player)
{
    const char *place = skit_aim_of(d, deed, player);
    if (!place && deed->meaning.verb->object == SKIT_NEEDS_PERSON)
        return false;
    const SkitCue *last = skit_cue_at(d, d->beat.last);
    bool on_the_way = (last->type == SKIT_CUE_WALK || last->type == SKIT_CUE_ENTER) &&
                      skit_same(last->character, player->person->id);
    return (on_the_way && !place) || walk_to(d, player, place, deed->meaning.verb->as);
}

static bool pass_door(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player, SkitCueType type)
{
    SkitCue cue = skit_cue_for(type, player);
    cue.via = door_in(deed);
    cue.gait = known_clip(d, deed->meaning.verb->as);
    if (type == SKIT_CUE_EXIT)
        skit_float_out(d, deed, player);
    player->on_stage = type == SKIT_CUE_ENTER;
    player->entrance = NULL;
    player->left_in = player->on_stage ? 0 : d->beat.number;
    player->posture = SKIT_STAND;
    player->at = NULL;
    player->gesture = (SkitLasting){0};
    SkitCue *added = act(d, player, cue);
    if (type == SKIT_CUE_EXIT && d->beat.is_line)
        added->at = (SkitAnchor){.after = added->from}; /* They are seen to finish the line. */
    if (type == SKIT_CUE_ENTER)
        skit_float_in(d, deed, player);
    return true;
}

/* Somebody who is here already, and enters a room, is going somewhere else. */
static bool play_enter(SkitDirector *d, const SkitDeed *deed, SkitPerson *person)
{
    SkitPlayer *player = skit_give_part(d, person);
    if (player && player->on_stage && !player->acted && !player->needed && player->opening)
        skit_keep_back(d, player);
    if (!player || skit_is_dead(player) ||
        (player->on_stage && !(d->set->outdoor && deed->meaning.object.kind)))
        return false;
    pass_door(d, deed, player, player->on_stage ? SKIT_CUE_EXIT : SKIT_CUE_ENTER);
    SKIT_EACH (const SkitPart, part, deed->clause->parts) {
        bool onward = player->on_stage && skit_word_means(part->preposition, "to");
        const char *place = onward ? skit_place_meant(d, &part->noun, deed, player) : NULL;
        if (place)
            walk_to(d, player, place, deed->meaning.verb->as);
    }
    return true;
}

/* What the clause says that they face, or NULL. */
static const char *faced(SkitDirector *d, const SkitDeed *deed, const SkitPlayer *player)
{
    const SkitParts *parts = &deed->clause->parts;
    if (skit_parts_say(parts, "camera") || skit_parts_say(parts, "us"))
        return "camera";
    if (skit_same(deed->meaning.verb->target, "each_other")) {
        const SkitNoun each_other = {.kind = SKIT_NOUN_EACH_OTHER};
        const SkitNoun *other =
            deed->doers.count > 1 ? &each_other : skit_part_after(parts, SKIT_WORD_PREPOSITION);
        return skit_place_meant(d, other, deed, player);
    }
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
    if (!cue.target && !skit_same(deed->meaning.verb->target, "each_other"))
        cue.target = deed->meaning.verb->target;
    return cue.target && act(d, player, cue);
}

static bool has_room(const SkitDirector *d, const SkitThing *seat, const SkitPlayer *sitter)
{
    size_t sitters = 0;
    for (size_t i = 0; i < d->player_count; i++)
        sitters += &d->players[i] != sitter && d->players[i].posture != SKIT_STAND &&
                   skit_same(d->players[i].at, seat->id);
    return seat->furniture && sitters < seat->furniture->seats.count;
}

static const SkitThing *fixture_in(const SkitClause *clause)
{
    const SkitParts *both[] = {&clause->parts, &clause->setting};
    for (size_t i = 0; i < SKIT_COUNT(both); i++)
        SKIT_EACH (const SkitPart, part, *both[i])
            if (part->noun.kind == SKIT_NOUN_FIXTURE &&
                (!part->preposition || skit_word_is(part->preposition, SKIT_WORD_POSITION)))
                return part->noun.thing;
    return NULL;
}

static void open_as(SkitDirector *d, SkitPlayer *player, SkitPosture posture, const char *at)
{
    SkitOpening *opening = &d->scene->cast.items[player->opening - 1];
    opening->posture = player->posture = posture;
    opening->at = player->at = at ? at : player->at;
}

static bool play_posture(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player)
{
    const SkitClause *clause = deed->clause;
    int32_t index = skit_name_index(skit_posture_names, deed->meaning.verb->as);
    g_assert(index >= 0);
    SkitPosture posture = (SkitPosture)index;
    const SkitThing *place = fixture_in(clause);
    if (place && posture == SKIT_SIT && skit_same(place->id, SKIT_WALL))
        posture = SKIT_SIT_FLOOR;
    bool full = place && posture == SKIT_SIT && place->furniture && place->furniture->seats.count &&
                !has_room(d, place, player);
    const char *at = place && !full ? place->id : NULL;

    bool describes = deed->meaning.verb->held && (clause->ongoing || clause->parts.count ||
                                                  clause->setting.count || posture == SKIT_STAND);
    if (skit_opens_scene(d, player) && describes) {
        open_as(d, player, posture, at);
        return true;
    }
    /* Whoever gets up as a scene opens was sitting. */
    if (skit_opens_scene(d, player) && posture == SKIT_STAND && player->posture == SKIT_STAND) {
        const SkitNoun *seat = skit_part_after(&clause->parts, SKIT_WORD_PREPOSITION);
        open_as(d, player, SKIT_SIT,
                seat && seat->kind == SKIT_NOUN_FIXTURE ? seat->thing->id : NULL);
    }
    bool moves = at && !skit_same(at, player->at);
    if (posture == SKIT_STAND && moves && deed->meaning.verb->held &&
        !skit_is_afloat(d, player->person))
        return walk_to(d, player, at, NULL);
    if (posture == player->posture && (!moves || posture == SKIT_STAND))
        return true;
    SkitCue cue = skit_cue_for(SKIT_CUE_POSTURE, player);
    cue.posture = player->posture = posture;
    cue.on = player->at = posture == SKIT_STAND ? NULL : at;
    return act(d, player, cue);
}

static const SkitNoun *prop_in(const SkitDeed *deed)
{
    if (deed->clause->subject.kind == SKIT_NOUN_PROP)
        return &deed->clause->subject;
    SKIT_EACH (const SkitPart, part, deed->clause->parts)
        if (part->noun.kind == SKIT_NOUN_PROP && !skit_word_spelled(part->preposition, "at"))
            return &part->noun;
    return NULL;
}

/* The prop that a gesture needs, in their hand; NULL if it needs none. */
static const SkitSceneProp *equip(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player)
{
    const SkitStrings *kinds = &deed->meaning.verb->with;
    if (!player || !kinds->count)
        return NULL;
    const SkitNoun *prop = prop_in(deed);
    return prop ? skit_hand_prop(d, player, prop) : skit_hand_kind(d, player, kinds);
}

static bool play_gesture(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player)
{
    const SkitVerb *verb = deed->meaning.verb;
    SkitCue cue = skit_cue_for(SKIT_CUE_GESTURE, player);
    cue.gesture = known_clip(d, verb->as);
    if (!cue.gesture)
        return false;
    const SkitSceneProp *held = equip(d, deed, player);
    bool at_goal = held || deed->meaning.object.kind == SKIT_NOUN_BODY;
    cue.target = at_goal
                     ? skit_place_meant(d, skit_part_after(&deed->clause->parts, SKIT_WORD_GOAL),
                                        deed, player)
                     : skit_aim_of(d, deed, player);
    if (held && skit_same(cue.target, held->id))
        cue.target = NULL;
    if (verb->object == SKIT_NEEDS_PERSON && !cue.target)
        return false;
    cue.held = verb->held;
    act(d, player, cue);
    player->gesture = (SkitLasting){cue.held ? d->scene->cues.count : 0,
                                    d->beat.is_line && !held ? d->beat.number : 0};
    return true;
}

/* A held gesture needs a cue to end on. */
static bool play_rest(SkitDirector *d, SkitPlayer *player)
{
    static const float lowering_sec = 0.4f;
    if (!player->gesture.cue)
        return false;
    const char *until = skit_add_pause(d, lowering_sec)->id;
    SkitCue *gesture = skit_cue_at(d, player->gesture.cue - 1);
    gesture->until = until;
    gesture->held = false;
    player->gesture = (SkitLasting){0};
    return true;
}

static bool play_expression(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player)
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
    skit_add_act(d, cue)->at.offset_sec = changes ? shortest_mood_sec : 0;
    player->needed = true;
    player->mood =
        (SkitLasting){d->scene->cues.count,
                      d->beat.number + (d->beat.is_line ? line_mood_beats : action_mood_beats)};
    return true;
}

static bool play_use(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player)
{
    static const char *const actions[] = {"open", "close", "knock", "press", NULL};
    int32_t action = skit_name_index(actions, deed->meaning.verb->as);
    g_assert(action >= 0);
    const SkitThing *fixture = deed->meaning.object.kind == SKIT_NOUN_FIXTURE
                                   ? deed->meaning.object.thing
                                   : fixture_in(deed->clause);
    if (!fixture || !fixture->furniture)
        return false;
    SkitCue cue = skit_cue_for(SKIT_CUE_USE, player);
    cue.element = fixture->id;
    cue.use_action = (SkitUseAction)action;
    return act(d, player, cue);
}

static bool play(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player)
{
    if (skit_is_dead(player))
        return true;
    bool afloat = skit_is_afloat(d, player->person);
    switch (deed->meaning.verb->plays) {
    case SKIT_PLAYS_EXIT: return pass_door(d, deed, player, SKIT_CUE_EXIT);
    case SKIT_PLAYS_WALK:
        return afloat ? skit_play_drift(d, deed, player) : play_walk(d, deed, player);
    case SKIT_PLAYS_PUSH_OFF:
    case SKIT_PLAYS_SPIN: return afloat && skit_play_drift(d, deed, player);
    case SKIT_PLAYS_TURN: return play_facing(d, deed, player, SKIT_CUE_TURN);
    case SKIT_PLAYS_LOOK: return play_facing(d, deed, player, SKIT_CUE_LOOK);
    case SKIT_PLAYS_POSTURE: return play_posture(d, deed, player);
    case SKIT_PLAYS_GESTURE: return play_gesture(d, deed, player);
    case SKIT_PLAYS_WOUND:
    case SKIT_PLAYS_DIE: return skit_play_fate(d, deed, player);
    case SKIT_PLAYS_REST: return play_rest(d, player);
    case SKIT_PLAYS_EXPRESSION: return play_expression(d, deed, player);
    case SKIT_PLAYS_PROP: return skit_play_prop(d, deed, player);
    case SKIT_PLAYS_HOLD: return skit_play_hold(d, &deed->meaning.object, player);
    case SKIT_PLAYS_USE: return play_use(d, deed, player);
    default: return false;
    }
}

bool skit_perform(SkitDirector *d, const SkitDeed *deed)
{
    SkitPlay plays = skit_plays(&deed->meaning);
    if (deed->meaning.suffered)
        return skit_play_harm(d, deed);
    /* The drinks go round before anybody drinks. */
    for (size_t i = 0;
         i < deed->doers.count && deed->doers.count > 1 && deed->meaning.verb->with.count; i++)
        equip(d, deed, skit_find_on_stage(d, deed->doers.items[i]));
    size_t before = d->beat.last;
    bool played = false;
    SKIT_EACH (SkitPerson *, person, deed->doers) {
        d->beat.together |= d->beat.last != before && !skit_cue_at(d, d->beat.last)->implied;
        if (plays == SKIT_PLAYS_ENTER) {
            played |= play_enter(d, deed, *person);
            continue;
        }
        /* Those who have left are not fetched back to leave again, or with the crowd. */
        bool fetch = plays != SKIT_PLAYS_EXIT && deed->meaning.doer.kind == SKIT_NOUN_NAMED &&
                     !d->beat.is_line;
        SkitPlayer *player = fetch ? skit_bring_on(d, *person) : skit_find_on_stage(d, *person);
        const SkitPlayer *coming = skit_player_of(d, *person);
        played |= player ? play(d, deed, player)
                         : coming && (coming->entrance == d->paragraph ||
                                      coming->left_in == d->beat.number);
    }
    return skit_play_harm(d, deed) || played;
}

void skit_note_circumstances(SkitDirector *d, const SkitDeed *deed)
{
    const SkitClause *clause = deed->clause;
    SkitPlay plays = skit_plays(&deed->meaning);
    bool stays = plays == SKIT_PLAYS_NOTHING || plays == SKIT_PLAYS_GESTURE;
    bool carries = stays || plays == SKIT_PLAYS_ENTER || plays == SKIT_PLAYS_POSTURE ||
                   plays == SKIT_PLAYS_WALK;
    const SkitThing *fixture = stays && !deed->meaning.object.kind
                                   ? fixture_in(clause)
                                   : fixture_in(&(SkitClause){.setting = clause->setting});
    const SkitParts *both[] = {&clause->setting, &clause->parts};
    SKIT_EACH (SkitPerson *, person, deed->doers) {
        SkitPlayer *player = skit_player_of(d, *person);
        if (!player || !player->on_stage || skit_is_dead(player))
            continue;
        if (fixture && !player->at && skit_opens_scene(d, player))
            open_as(d, player, player->posture, fixture->id);
        for (size_t i = 0; i < SKIT_COUNT(both) && carries; i++)
            SKIT_EACH (const SkitPart, part, *both[i])
                if (skit_word_spelled(part->preposition, "with") &&
                    (part->noun.thing || plays == SKIT_PLAYS_ENTER))
                    skit_play_hold(d, &part->noun, player);
    }
}

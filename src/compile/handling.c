/* Taking, giving, putting down and throwing. Each does whatever it takes first: somebody who gives
 * what they do not have fetches it, and somebody with full hands puts one thing down. */
#include "compile/blocking.h"

static const float standing_reach_m = 0.62f, seated_reach_m = 0.75f, over_table_m = 1.05f;
static const float hand_over_m = 1.25f;
static const float crouch_below_m = 0.3f;
static const float surface_near_m = 2.5f;
static const float throw_m = 2.5f, throw_mps = 4.5f, overshoot_m = 1.3f;

static SkitThing *held_in(const SkitCompiler *c, const SkitPlayer *player, SkitSide hand)
{
    SKIT_EACH (SkitThing, thing, c->things)
        if (thing->holder == player && thing->hand == hand)
            return thing;
    return NULL;
}

SkitSide skit_free_hand(const SkitCompiler *c, const SkitPlayer *player)
{
    return held_in(c, player, SKIT_RIGHT) ? SKIT_LEFT : SKIT_RIGHT;
}

static bool spot_is_free(const SkitCompiler *c, const SkitThing *thing, SkitVec3 spot)
{
    SKIT_EACH (const SkitThing, other, c->things)
        if (other != thing && !other->holder && !other->hidden && other->track->places.count &&
            glms_vec3_distance(other->position, spot) <
                (other->kind->size_m.x + thing->kind->size_m.x) * 0.4f)
            return false;
    return true;
}

/* Along the floor from a point, clear of the furniture, people's feet and other props. */
static SkitVec3 floor_near(const SkitCompiler *c, const SkitThing *thing, SkitVec3 near)
{
    SkitVec3 spot = skit_find_spot(c, (SkitSpotWanted){near, .close = true});
    for (size_t tries = 0; tries < c->things.count && !spot_is_free(c, thing, spot); tries++)
        spot = skit_round_v3(skit_keep_inside(
            c->set, skit_along(spot, skit_v3(0.9f, 0, 0.4f), thing->kind->size_m.x), 0.2f));
    return spot;
}

/* A bench or a rock will do for a table, where nobody is going to sit. */
static bool empty_seat_near(const SkitCompiler *c, const SkitThing *thing, SkitVec3 near,
                            float within_m, SkitVec3 *spot)
{
    SKIT_EACH (const SkitCue, cue, c->scene->cues)
        if (cue->type == SKIT_CUE_POSTURE && (cue->posture == SKIT_SIT || cue->posture == SKIT_LIE))
            return false;
    SkitSeatChoice seat = skit_find_seat(c, NULL, NULL, near);
    *spot = skit_round_v3(seat.position);
    return seat.element && skit_floor_distance(*spot, near) < fminf(within_m, surface_near_m) &&
           skit_people_clearance_m(c, NULL, *spot) > 0.45f && spot_is_free(c, thing, *spot);
}

/* Whether a cue puts something down on it, and it has little room to spare. */
static bool is_spoken_for(const SkitCompiler *c, const SkitElement *element)
{
    if (skit_furniture_of(c->show, element)->spots.count > 2)
        return false;
    SKIT_EACH (const SkitCue, cue, c->scene->cues)
        if (cue->type == SKIT_CUE_PROP && cue->prop_action == SKIT_PROP_PUT &&
            skit_same(cue->target, element->id))
            return true;
    return false;
}

SkitVec3 skit_find_surface(const SkitCompiler *c, const SkitThing *thing, const SkitPlace *place,
                           SkitVec3 near, float within_m)
{
    if (place->found && !place->element)
        return place->mark && place->point.y > 0 ? place->point
                                                 : floor_near(c, thing, place->point);

    SkitVec3 best = near;
    float least = place->element ? INFINITY : within_m;
    bool found = false;
    SKIT_EACH (const SkitElement, element, c->set->elements) {
        const SkitFurniture *furniture = skit_furniture_of(c->show, element);
        for (size_t i = 0;
             (!place->element || element == place->element) && i < furniture->spots.count; i++) {
            SkitVec3 spot = skit_element_point(element, furniture, furniture->spots.items[i]);
            /* A prop starts on an element's best spot, and is put down on the handiest. */
            bool at_opening = thing->track->places.count == 0;
            float cost = place->element && at_opening
                             ? (float)i
                             : skit_floor_distance(spot, near) + 0.05f * (float)i;
            if (cost < least && spot_is_free(c, thing, spot) &&
                !(at_opening && !place->element && is_spoken_for(c, element))) {
                least = cost;
                best = spot;
                found = true;
            }
        }
    }
    if (found)
        return skit_round_v3(best);
    if (!place->element)
        return empty_seat_near(c, thing, near, within_m, &best) ? best : floor_near(c, thing, near);

    const SkitFurniture *furniture = skit_furniture_of(c->show, place->element);
    SkitVec3 top = furniture->seats.count ? furniture->seats.items[0].position
                                          : skit_v3(0, furniture->size_m.y, 0);
    top = skit_round_v3(skit_element_point(place->element, furniture, top));
    return top.y < 1.5f && spot_is_free(c, thing, top) ? top : floor_near(c, thing, top);
}

static void hand_on(SkitCompiler *c, SkitHandling handling)
{
    SkitThing *thing = handling.thing;
    handling.from = thing->holder;
    handling.from_hand = thing->hand;
    handling.to_hand = handling.to ? skit_free_hand(c, handling.to) : SKIT_LEFT;
    SKIT_PUSH(c->arena, c->handlings, handling);
    thing->holder = handling.to;
    thing->hand = handling.to_hand;
    thing->position = handling.point;
    thing->hidden = handling.action == SKIT_PROP_POCKET;
    thing->free_frame = handling.frame + handling.flight_frames + skit_reach_frames(c);
}

/* Goes to a point, stoops if it is low, and reaches it. Gives the frame of contact, and returns the
 * frame at which they are upright again. */
static int32_t reach_for(SkitCompiler *c, SkitPlayer *player, const SkitThing *thing, int32_t frame,
                         SkitVec3 point, int32_t *contact)
{
    float range_m = !player->seat_of           ? standing_reach_m
                    : point.y > crouch_below_m ? over_table_m
                                               : seated_reach_m;
    SkitPlace place = {true, .point = point};
    frame = skit_come_within(c, player, MAX(frame, thing->free_frame), &place, range_m);
    bool stoops = point.y < crouch_below_m && skit_posture_of(player) == SKIT_STAND;
    *contact =
        stoops ? skit_change_posture(c, player, frame, SKIT_CROUCH) : frame + skit_reach_frames(c);
    int32_t end = stoops ? skit_stand_up(c, player, *contact + skit_frames(c, 0.1f))
                         : *contact + skit_reach_frames(c);
    player->free_frame = end;
    skit_open_out(c, player, end - skit_frames(c, 0.2f));
    skit_glance(c, player, (SkitSpan){frame, end}, skit_target_thing(thing));
    skit_add_event(c, (SkitEvent){frame, end, SKIT_EVENT_ACT, player->bit});
    return end;
}

static int32_t put(SkitCompiler *c, SkitPlayer *player, SkitThing *thing, int32_t frame,
                   const SkitPlace *on)
{
    SkitVec3 here = skit_position_of(player);
    SkitVec3 near = skit_along(here, skit_facing_vector(skit_facing_of(player)), 0.45f);
    SkitVec3 point = skit_find_surface(c, thing, on, near, surface_near_m);
    int32_t contact = 0, end = reach_for(c, player, thing, frame, point, &contact);
    hand_on(c, (SkitHandling){contact, SKIT_PROP_PUT, .thing = thing, .point = point});
    return end;
}

static int32_t free_a_hand(SkitCompiler *c, SkitPlayer *player, int32_t frame)
{
    SkitThing *spare = held_in(c, player, SKIT_LEFT);
    return spare && held_in(c, player, SKIT_RIGHT) ? put(c, player, spare, frame, &(SkitPlace){0})
                                                   : frame;
}

/* `mover` is whichever of the two goes over to the other. */
static int32_t hand_over(SkitCompiler *c, SkitThing *thing, SkitPlayer *taker, SkitPlayer *mover,
                         int32_t frame)
{
    SkitPlayer *giver = thing->holder;
    g_assert(giver && taker && mover);
    /* Somebody who is down with a wound does not get up for it. */
    if (giver->track->wound.clip && skit_posture_of(giver) != SKIT_STAND)
        mover = taker;
    SkitPlayer *other = mover == giver ? taker : giver;
    frame = skit_when_settled(other, free_a_hand(c, taker, MAX(frame, thing->free_frame)));
    SkitPlace theirs = {true, other, .point = skit_position_of(other)};
    frame = skit_when_settled(mover, frame);
    if (!skit_meet_sitter(c, mover, other, (SkitMeeting){hand_over_m, mover == giver}, &frame))
        frame = skit_come_within(c, mover, frame, &theirs, hand_over_m);
    SkitPlace ours = {true, mover, .point = skit_position_of(mover)};
    skit_come_within(c, other, frame, &ours, INFINITY);

    int32_t contact = frame + skit_frames(c, 0.2f) + skit_reach_frames(c);
    int32_t end = contact + skit_reach_frames(c);
    hand_on(c, (SkitHandling){contact, SKIT_PROP_GIVE, .thing = thing, .to = taker});
    giver->free_frame = taker->free_frame = end;
    skit_open_out(c, giver, end - skit_frames(c, 0.2f));
    skit_open_out(c, taker, end - skit_frames(c, 0.2f));
    giver->heeds = taker;
    taker->heeds = giver;
    skit_attend(c, giver, frame, skit_target_player(taker));
    skit_attend(c, taker, frame, skit_target_player(giver));
    skit_glance(c, taker, (SkitSpan){frame, end}, skit_target_thing(thing));
    skit_add_event(c, (SkitEvent){frame, end, SKIT_EVENT_ACT, giver->bit | taker->bit});
    return end;
}

/* A hand goes to a pocket, and comes away with the prop or without it. */
static int32_t dip(SkitCompiler *c, SkitPlayer *player, SkitThing *thing, int32_t frame,
                   SkitPropAction action)
{
    frame = skit_when_settled(player, MAX(frame, thing->free_frame));
    int32_t contact = frame + skit_reach_frames(c);
    hand_on(c, (SkitHandling){contact, action, .thing = thing,
                              .to = action == SKIT_PROP_PRODUCE ? player : NULL,
                              .point = skit_position_of(player)});
    player->free_frame = thing->free_frame;
    skit_add_event(c, (SkitEvent){frame, thing->free_frame, SKIT_EVENT_ACT, player->bit});
    return thing->free_frame;
}

static int32_t take(SkitCompiler *c, SkitPlayer *player, SkitThing *thing, int32_t frame)
{
    if (thing->holder == player)
        return MAX(frame, thing->free_frame);
    if (thing->holder)
        return hand_over(c, thing, player, player, frame);
    frame = free_a_hand(c, player, frame);
    if (thing->hidden)
        return dip(c, player, thing, frame, SKIT_PROP_PRODUCE);
    int32_t contact = 0, end = reach_for(c, player, thing, frame, thing->position, &contact);
    hand_on(c, (SkitHandling){contact, SKIT_PROP_TAKE, .thing = thing, .to = player});
    return end;
}

static int32_t throw(SkitCompiler * c, SkitPlayer *player, SkitThing *thing, int32_t frame,
                     const SkitPlace *at, bool uncaught)
{
    frame = skit_when_settled(player, frame);
    SkitVec3 here = skit_position_of(player);
    SkitPlace aim = *at;
    if (!aim.found || aim.player == player)
        aim = (SkitPlace){
            true, .point = skit_along(here, skit_v3(skit_facing_of(player) < 0 ? -1 : 1, 0, 0.1f),
                                      throw_m)};
    SkitPlayer *catcher = !uncaught && skit_can_act(aim.player) &&
                                  !held_in(c, aim.player, skit_free_hand(c, aim.player))
                              ? aim.player
                              : NULL;
    /* One that is thrown at somebody goes by their head, and lands behind them. */
    SkitPlace landing = aim;
    if (uncaught && aim.player)
        landing.point = skit_keep_inside(
            c->set,
            skit_along(aim.point, skit_facing_vector(skit_facing_toward(here, aim.point)),
                       overshoot_m),
            0.3f);
    SkitVec3 point = catcher ? aim.point : skit_find_surface(c, thing, &landing, landing.point, 0);
    skit_come_within(c, player, frame, &aim, INFINITY);

    int32_t release = frame + 2 * skit_reach_frames(c);
    int32_t flight =
        skit_some_frames(c, fmaxf(skit_floor_distance(here, point) / throw_mps, 0.45f));
    hand_on(c, (SkitHandling){release, SKIT_PROP_THROW, .thing = thing, .to = catcher,
                              .point = point, .flight_frames = flight});
    int32_t end = thing->free_frame;
    player->free_frame = release + skit_reach_frames(c);
    if (catcher)
        catcher->free_frame = MAX(catcher->free_frame, end);
    skit_draw_eyes(c, 0, release, skit_target_thing(thing));
    skit_add_event(c,
                   (SkitEvent){frame, end, SKIT_EVENT_MOVE,
                               player->bit | (aim.player ? aim.player->bit : 0), .thing = thing});
    return end;
}

/* Whether it falls or hangs is known only once the floats are. */
int32_t skit_let_go(SkitCompiler *c, SkitPlayer *player, SkitThing *thing, const SkitCue *cue,
                    int32_t frame)
{
    SkitVec3 here = skit_vec3_at(&player->track->position, frame);
    SkitVec3 ahead = skit_facing_vector(skit_angle_at(&player->track->facing, frame));
    hand_on(c, (SkitHandling){frame, SKIT_PROP_LET_GO, cue->id, thing,
                              .point = skit_along(here, ahead, 0.3f)});
    int32_t end = frame + skit_some_frames(c, 0.7f);
    thing->free_frame = end;
    skit_glance(c, player, (SkitSpan){frame, end + skit_frames(c, 0.5f)}, skit_target_thing(thing));
    skit_add_event(c, (SkitEvent){frame, end, SKIT_EVENT_MOVE, player->bit, .thing = thing});
    return end;
}

static int32_t change_state(SkitCompiler *c, SkitThing *thing, const char *state, int32_t frame)
{
    const float seen_sec = 1.2f;
    const SkitPropState *row = SKIT_FIND(thing->kind->states, state);
    if (!row)
        return frame; /* A stand-in has none, and is already reported. */
    SKIT_PUSH(c->arena, thing->track->states, (SkitNameKey){frame, state});
    if (row->sound)
        skit_play_sound(c, row->sound, frame, skit_place(c, thing->track->id).point);
    int32_t end = frame + skit_some_frames(c, seen_sec);
    skit_draw_eyes(c, 0, frame, skit_target_thing(thing));
    if (thing->holder)
        skit_add_event(c, (SkitEvent){frame, end, SKIT_EVENT_ACT, thing->holder->bit});
    else
        skit_add_event(c, (SkitEvent){frame, end, SKIT_EVENT_PROP, .thing = thing});
    return end;
}

/* A loose prop is touched where it stands, as a switch is. */
static int32_t work(SkitCompiler *c, SkitPlayer *player, SkitThing *thing, const SkitCue *cue,
                    int32_t frame)
{
    int32_t contact = frame, end = frame;
    if (player && cue->state && !thing->holder && !thing->hidden) {
        end = reach_for(c, player, thing, frame, thing->position, &contact);
        skit_key_reach(c, player, contact, skit_free_hand(c, player),
                       skit_along(thing->position, skit_v3(0, 1, 0), thing->kind->grip_m));
    } else if (player && cue->prop_action == SKIT_PROP_USE) {
        contact = take(c, player, thing, frame);
        end = skit_block_gesture(c, player, cue, cue->gesture ? cue->gesture : "handle", contact);
        if (held_in(c, player, SKIT_LEFT) && held_in(c, player, SKIT_RIGHT))
            SKIT_LAST(player->track->gestures)->prop = thing->track->id;
    }
    int32_t seen = cue->state ? change_state(c, thing, cue->state, contact) : end;
    return MAX(end, seen);
}

/* Something too small to be made out beside a person is held still once, for an
 * insert, as it comes to rest in a hand. */
static int32_t show(SkitCompiler *c, SkitThing *thing, const SkitCue *cue, SkitSpan handled)
{
    const float small_m = thing->kind->pocket ? 0.17f : 0.145f, shown_sec = 1.25f;
    const ptrdiff_t look_ahead = 2;
    bool wanted = !thing->shown && !cue->implied && handled.end_frame > handled.start_frame &&
                  glms_vec2_max(thing->kind->size_m) <= small_m &&
                  skit_posture_of(thing->holder) != SKIT_LIE;
    for (const SkitCue *next = cue + 1;
         next <= SKIT_LAST(c->scene->cues) && next - cue <= look_ahead; next++)
        wanted &= !skit_same(next->prop, cue->prop);
    if (!wanted)
        return handled.end_frame;
    SkitSpan held = {handled.end_frame, handled.end_frame + skit_some_frames(c, shown_sec)};
    thing->shown = true;
    skit_glance(c, thing->holder, held, skit_target_thing(thing));
    skit_add_event(c, (SkitEvent){held.start_frame, held.end_frame, SKIT_EVENT_SHOW,
                                  thing->holder->bit, .thing = thing});
    return held.end_frame;
}

int32_t skit_prop_not_played(SkitCompiler *c, const SkitCue *cue, const char *absent, int32_t start)
{
    skit_warn(c->diags, cue->where, "cue.not_on_stage",
              "%s is not on stage, so the prop cue %s is not played", absent, cue->id);
    return start;
}

int32_t skit_block_prop(SkitCompiler *c, SkitPlayer *player, const SkitCue *cue, int32_t start)
{
    SkitThing *thing = skit_thing(c, cue->prop);
    if (thing->holder && !thing->holder->present)
        return skit_prop_not_played(c, cue, cue->prop, start);
    if (cue->prop_action == SKIT_PROP_STATE || cue->prop_action == SKIT_PROP_USE)
        return work(c, player, thing, cue, start);

    if (cue->prop_action == SKIT_PROP_POCKET && thing->hidden)
        return start;
    SkitPlace target = skit_place(c, cue->target);
    if (cue->prop_action == SKIT_PROP_GIVE && !target.found)
        return skit_prop_not_played(c, cue, cue->target, start);
    int32_t frame = take(c, player, thing, start);
    switch (cue->prop_action) {
    case SKIT_PROP_TAKE:
    case SKIT_PROP_PRODUCE: return show(c, thing, cue, (SkitSpan){start, frame});
    case SKIT_PROP_POCKET: return dip(c, player, thing, frame, SKIT_PROP_POCKET);
    case SKIT_PROP_THROW: return throw(c, player, thing, frame, &target, cue->uncaught);
    case SKIT_PROP_DROP:
    case SKIT_PROP_LET_GO: return skit_let_go(c, player, thing, cue, frame);
    default: break;
    }
    if (skit_can_act(target.player) && target.player != player)
        return show(c, thing, cue,
                    (SkitSpan){frame, hand_over(c, thing, target.player, player, frame)});
    return put(c, player, thing, frame, target.player ? &(SkitPlace){0} : &target);
}

/* Gestures and expressions. One that is held gets its end once the whole scene is timed. */
#include "compile/movers.h"

static const float expression_sec = 0.4f, reaction_sec = 1.25f;
static const float usual_onset_sec = 0.5f;
enum { open_ended = SKIT_MAX_FRAMES };

static int32_t clip_frames(SkitCompiler *c, const char *name)
{
    skit_use_clip(c, name);
    return skit_some_frames(c, skit_poser_clip_sec(c->poser, name));
}

int32_t skit_play_gesture(SkitCompiler *c, SkitPlayer *player, int32_t frame, const char *name,
                          SkitTarget target)
{
    int32_t end = frame + clip_frames(c, name);
    SKIT_PUSH(c->arena, player->track->gestures,
              (SkitGestureSpan){frame, end, name, false, target});
    return end;
}

static bool is_clear(const SkitCompiler *c, SkitVec3 spot)
{
    return skit_furniture_clearance_m(c, spot) > 0.2f && skit_wall_clearance_m(c->set, spot) > 0.3f;
}

/* Whether they can stand on this side of the other without crowding anybody else. */
static bool has_room_beside(const SkitCompiler *c, const SkitPlayer *player,
                            const SkitPlayer *other, float side, float apart_m)
{
    const float elbow_room_m = 0.85f;
    SkitVec3 spot = skit_along(skit_position_of(other), skit_v3(side, 0, 0), apart_m);
    SKIT_EACH (const SkitPlayer, third, c->players)
        if (third != player && third != other && third->present && !third->track->extra &&
            skit_floor_distance(spot, skit_position_of(third)) < elbow_room_m)
            return false;
    return is_clear(c, spot);
}

/* In a corner there may be no way to their other side but through them. */
static bool can_get_round(const SkitCompiler *c, const SkitPlayer *player, const SkitPlayer *other,
                          int32_t frame, SkitVec3 to)
{
    SkitPath path = {0};
    SKIT_PUSH(c->arena, path, skit_position_of(player));
    skit_route(c, player, frame, to, &path);
    for (size_t i = 1; i < path.count; i++)
        if (skit_is_in_the_way(other, frame, 0, path.items[i - 1], path.items[i]))
            return false;
    return true;
}

/* Brings two people face to face, at the distance that an act for two is made for. */
static int32_t pair_up(SkitCompiler *c, SkitPlayer *player, SkitPlayer *other,
                       const SkitClipRow *row, int32_t frame)
{
    const float usual_radii_m = 0.52f, square_on_deg = 78;
    float apart_m = row->range_m + 0.6f * (player->radius_m + other->radius_m - usual_radii_m);
    frame = skit_when_settled(player, skit_when_settled(other, frame));
    SkitPlace theirs = {true, other, .point = skit_position_of(other)};
    if (player->seat_of && other->seat_of &&
        skit_floor_distance(skit_position_of(player), theirs.point) < apart_m + 0.4f)
        return frame;
    if (row->reply && skit_same(row->reply, row->name) && skit_can_act(other) &&
        !skit_is_abed(other))
        frame = skit_stand_up(c, other, frame);

    theirs.point = skit_position_of(other);
    float side = skit_position_of(player).x < theirs.point.x ? -1 : 1;
    if (!has_room_beside(c, player, other, side, apart_m) &&
        has_room_beside(c, player, other, -side, apart_m) &&
        can_get_round(c, player, other, frame,
                      skit_along(theirs.point, skit_v3(-side, 0, 0), apart_m)))
        side = -side;
    SkitVec3 spot = skit_along(theirs.point, skit_v3(side, 0, 0), apart_m);
    if (is_clear(c, spot) && skit_floor_distance(skit_position_of(player), spot) > 0.3f)
        frame = skit_make_room(c, player->bit | other->bit, spot, side, frame);
    bool clear = is_clear(c, spot) &&
                 skit_people_clearance_m(c, player, spot) > fminf(apart_m - 0.01f, 0.5f);
    clear &= !(c->set->seated && player->seat_of);
    int32_t start = frame;
    frame = clear ? skit_walk_to(c, player, frame, spot, NULL)
                  : skit_come_within(c, player, frame, &theirs, apart_m);
    skit_give_way(c, player, (SkitSpan){start, frame}, other);

    float facing_deg = skit_facing_toward(skit_position_of(player), theirs.point);
    int32_t ready = frame, met = frame;
    if (skit_posture_of(player) == SKIT_STAND)
        ready = skit_turn(c, player, frame, clear ? -side * square_on_deg : facing_deg);
    if (skit_posture_of(other) == SKIT_STAND && skit_can_act(other))
        met = skit_turn(c, other, frame, clear ? side * square_on_deg : facing_deg + 180);
    return MAX(ready, met);
}

static int32_t approach(SkitCompiler *c, SkitPlayer *player, const SkitPlace *place,
                        const SkitClipRow *row, int32_t frame)
{
    return place->player ? pair_up(c, player, place->player, row, frame)
                         : skit_come_within(c, player, frame, place, row->range_m);
}

/* The gun goes off as the clip's recoil begins. */
static void fire(SkitCompiler *c, const SkitPlayer *player, const SkitCue *cue, int32_t start)
{
    const float recoil_from = 0.38f;
    int32_t frame = start + skit_frames(c, recoil_from * skit_poser_clip_sec(c->poser, "shoot"));
    const SkitThing *gun = skit_thing(c, cue->prop);
    SKIT_EACH (const SkitThing, thing, c->things)
        if (!gun && thing->holder == player && skit_given(thing->kind->muzzle.x))
            gun = thing;
    if (!gun)
        skit_play_sound(c, "gunshot", frame, skit_position_of(player));
    else if (skit_given(gun->kind->muzzle.x))
        skit_burst(c, gun, frame, SKIT_BURST_FLASH, "gunshot");
}

int32_t skit_block_gesture(SkitCompiler *c, SkitPlayer *player, const SkitCue *cue,
                           const char *gesture, int32_t start)
{
    const SkitClipRow *row = skit_use_clip(c, gesture);
    SkitPlace place = skit_place(c, cue->target);
    bool aimed = place.found && place.player != player;
    bool touches = aimed && row->range_m > 0;
    /* Two who hug each other hug once: the second's part is the reply to the first's. */
    const SkitGestureSpan *last =
        player->track->gestures.count ? SKIT_LAST(player->track->gestures) : NULL;
    if (touches && cue->at.with && last && last->end_frame > start &&
        skit_same(row->reply, last->gesture))
        return last->end_frame;
    bool rides = player->seat_of && (c->set->seated || skit_ride_of(c, player));
    touches &= !rides || place.player;
    int32_t frame = row->stands && !rides ? skit_stand_up(c, player, start) : start;
    if (touches)
        frame = approach(c, player, &place, row, frame);
    else if (aimed && place.player && !place.thing)
        frame = skit_stand_off(c, player, place.player, row, frame);

    SkitTarget target = skit_target_named(c, player, cue->target);
    int32_t end = skit_play_gesture(c, player, frame, gesture, target);
    SkitGestureSpan *span = SKIT_LAST(player->track->gestures);
    if (skit_same(gesture, "shoot"))
        fire(c, player, cue, frame);
    if (cue->until || cue->held) {
        end = frame +
              skit_some_frames(c, row->onset ? (float)row->onset / SKIT_CLIP_FPS : usual_onset_sec);
        if (frame == 0 && c->earlier)
            end = c->timeline->style.character_step; /* They have held it since we last saw them. */
        span->held = true;
        span->end_frame = open_ended;
        SKIT_PUSH(c->arena, c->holds, (SkitHold){cue, player, player->track->gestures.count - 1});
    } else if (skit_given(cue->duration_sec)) {
        end = span->end_frame = frame + skit_some_frames(c, cue->duration_sec);
    }

    SkitGroup other = aimed && place.player ? place.player->bit : 0;
    if (other)
        player->heeds = place.player;
    if (aimed)
        skit_glance(c, player, (SkitSpan){frame, end}, target);
    if (aimed && row->reply && skit_can_act(place.player)) {
        SkitTarget back = skit_target_player(player);
        int32_t replied = skit_play_gesture(c, place.player, frame, row->reply, back);
        end = MAX(end, replied);
        skit_glance(c, place.player, (SkitSpan){frame, end}, back);
        place.player->free_frame = MAX(place.player->free_frame, end);
    }
    if (touches)
        player->free_frame = end;
    skit_add_event(c, (SkitEvent){frame, end, SKIT_EVENT_ACT,
                                  player->bit | (touches || row->reply ? other : 0), other,
                                  .felt = row->expression != NULL});
    return end;
}

int32_t skit_frames_for_face(const SkitCompiler *c, const SkitCue *cue, float usual_sec)
{
    const ptrdiff_t look_ahead = 4;
    const SkitCue *next = cue + 1,
                  *end = cue + MIN(SKIT_LAST(c->scene->cues) - cue, look_ahead) + 1;
    while (next < end && !next->character)
        next++;
    bool reaction = cue->from && (next == end || !skit_same(next->character, cue->character));
    return skit_some_frames(c, reaction ? reaction_sec : usual_sec);
}

int32_t skit_block_expression(SkitCompiler *c, SkitPlayer *player, const SkitCue *cue,
                              int32_t start)
{
    skit_use_expression(c, cue->expression);
    SKIT_PUSH(c->arena, player->track->expressions, (SkitNameKey){start, cue->expression});
    bool relaxes = skit_same(cue->expression, "neutral");
    int32_t end = start + (relaxes ? skit_some_frames(c, expression_sec)
                                   : skit_frames_for_face(c, cue, expression_sec));
    if (cue->target)
        skit_attend(c, player, start, skit_target_named(c, player, cue->target));
    if (cue->until)
        SKIT_PUSH(c->arena, c->holds, (SkitHold){cue, player});
    if (!relaxes)
        skit_add_event(c, (SkitEvent){start, end, SKIT_EVENT_FACE, player->bit, .felt = true});
    return end;
}

/* The face relaxes, unless another expression has come in the meantime. */
static void end_expression(SkitCompiler *c, const SkitHold *hold)
{
    SkitNameKeys *keys = &hold->player->track->expressions;
    const SkitTimedCue *timed = skit_timed(c, hold->cue);
    size_t begun = SKIT_BEGUN(*keys, timed->end_frame);
    if (keys->items[begun - 1].frame != timed->start_frame)
        return;
    SKIT_INSERT(c->arena, *keys, begun, (SkitNameKey){timed->end_frame, "neutral"});
}

/* Held arms come down for the next held gesture, and when a hand is wanted for a prop. */
static void release_open_holds(SkitCompiler *c, const SkitPlayer *player)
{
    const int32_t letting_go = skit_some_frames(c, usual_onset_sec);
    int32_t next_hold = c->frames + letting_go;
    for (size_t i = player->track->gestures.count; i-- > 0;) {
        SkitGestureSpan *span = &player->track->gestures.items[i];
        if (span->end_frame == open_ended) {
            int32_t end = next_hold;
            SKIT_EACH (const SkitHandling, handling, c->handlings)
                if (handling->frame > span->start_frame + letting_go &&
                    (handling->from == player || handling->to == player))
                    end = MIN(end, handling->frame);
            span->end_frame = MAX(end, span->start_frame + letting_go);
        }
        if (span->held)
            next_hold = span->start_frame + letting_go;
    }
}

void skit_plan_performance(SkitCompiler *c)
{
    SKIT_EACH (const SkitPlayer, player, c->players)
        SKIT_SORT_BY_FRAME(player->track->expressions);
    SKIT_EACH (const SkitHold, hold, c->holds) {
        if (hold->cue->type == SKIT_CUE_EXPRESSION) {
            end_expression(c, hold);
        } else if (hold->cue->until) {
            /* It is still whole as that cue starts, and comes down under it. */
            hold->player->track->gestures.items[hold->gesture].end_frame =
                skit_timed(c, hold->cue)->end_frame + skit_some_frames(c, usual_onset_sec);
        }
    }
    SKIT_EACH (const SkitPlayer, player, c->players) {
        SKIT_SORT_BY_FRAME(player->track->gestures);
        release_open_holds(c, player);
    }
}

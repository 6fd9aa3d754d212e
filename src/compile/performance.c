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

static int32_t approach(SkitCompiler *c, SkitPlayer *player, const SkitPlace *place,
                        const SkitClipRow *row, int32_t frame)
{
    return place->player ? skit_pair_up(c, player, place->player, row, frame)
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

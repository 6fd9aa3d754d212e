/* Walks and turns that a cue asks for. */
#include "compile/blocking.h"

static const float few_steps_m = 1.3f;

/* Across the stage, where steps can be seen. */
static SkitVec3 few_steps_on(const SkitCompiler *c, const SkitPlayer *player)
{
    SkitVec3 here = skit_position_of(player), best = here;
    float least = INFINITY;
    for (int side = -1; side <= 1; side += 2) {
        SkitVec3 near = skit_v3(here.x + (float)side * few_steps_m, 0, (here.z + c->centre.z) / 2);
        SkitVec3 spot = skit_find_spot(c, (SkitSpotWanted){near, player});
        float cost = skit_floor_distance(spot, near) + 0.4f * skit_floor_distance(spot, c->centre) -
                     0.1f * (float)side * skit_facing_vector(skit_facing_of(player)).x;
        if (cost < least) {
            least = cost;
            best = spot;
        }
    }
    return best;
}

static float facing_on_arrival(const SkitCompiler *c, const SkitPlayer *player,
                               const SkitPlace *place)
{
    SkitVec3 here = skit_position_of(player);
    if (place->mark && skit_given(place->mark->facing_deg))
        return place->mark->facing_deg;
    bool something_there = place->found && (place->player || place->thing || place->element);
    return skit_cheated_facing(here, something_there ? place->point
                                                     : skit_along(c->centre, skit_v3(0, 0, 1), 1));
}

int32_t skit_block_walk(SkitCompiler *c, SkitPlayer *player, const SkitCue *cue, int32_t start)
{
    int32_t frame = skit_stand_up(c, player, skit_interrupt(c, player, start));
    /* Steps to nowhere in particular go toward whoever they are about to be within reach of. */
    const SkitPlayer *met = cue->to ? NULL : skit_next_to_meet(c, player, cue);
    const char *to = met ? met->track->id : cue->to;
    SkitPlace place = skit_place(c, to);
    bool somewhere = place.found && place.player != player;
    SkitVec3 spot = somewhere ? skit_spot_at(c, player, &place) : few_steps_on(c, player);
    int32_t arrives = skit_walk_to(c, player, frame, spot, cue->gait);
    skit_give_way(c, player, (SkitSpan){frame, arrives}, place.player);
    skit_turn(c, player, arrives, facing_on_arrival(c, player, &place));

    if (somewhere)
        skit_attend(c, player, arrives, skit_target_named(c, player, to));
    if (somewhere && place.player)
        skit_add_event(c, (SkitEvent){frame, arrives, SKIT_EVENT_MOVE, place.player->bit});
    skit_draw_eyes(c, player->bit, frame, skit_target_player(player));
    return arrives;
}

/* From whoever is nearest, or with nobody there, right round. */
static float facing_away(const SkitCompiler *c, const SkitPlayer *player)
{
    SkitVec3 here = skit_position_of(player);
    float away_deg = skit_facing_of(player) + 180, least_m = INFINITY;
    SKIT_EACH (const SkitPlayer, other, c->players) {
        if (other == player || !other->present)
            continue;
        float apart_m = skit_floor_distance(here, skit_position_of(other));
        if (apart_m < least_m) {
            least_m = apart_m;
            away_deg = skit_facing_toward(skit_position_of(other), here);
        }
    }
    return away_deg;
}

int32_t skit_block_turn(SkitCompiler *c, SkitPlayer *player, const SkitCue *cue, int32_t start)
{
    const float cheat_deg = 12, least_sec = 0.4f;
    int32_t frame = skit_when_settled(player, start);
    SkitPlace place = skit_place(c, cue->target);
    float facing_deg = skit_facing_of(player);
    if (place.found && place.player != player) {
        facing_deg = skit_facing_toward(skit_position_of(player), place.point);
        facing_deg -= glm_clamp(facing_deg, -cheat_deg, cheat_deg);
    } else if (skit_same(cue->target, "camera")) {
        facing_deg = 0;
    } else if (skit_same(cue->target, "away")) {
        facing_deg = facing_away(c, player);
    } else if (!cue->target) {
        /* To the other side: a turn that shows, and keeps the face in view. */
        facing_deg = facing_deg > 0 ? -60 : 60;
    }

    /* A sitter turns only the head. */
    bool seated = skit_is_down(player);
    int32_t end = seated ? frame : skit_turn(c, player, frame, facing_deg);
    end = MAX(end, frame + skit_some_frames(c, least_sec));
    player->keeps_facing = true;
    bool led_by_eyes = seated || !skit_same(cue->target, "away");
    skit_attend(c, player, frame,
                led_by_eyes ? skit_target_named(c, player, cue->target) : skit_no_target());
    skit_add_event(c, (SkitEvent){frame, end, SKIT_EVENT_ACT, player->bit});
    return end;
}

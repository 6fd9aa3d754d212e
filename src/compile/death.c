/* Wounds and deaths. Somebody dies in the posture that they are in: a sitter's head drops, and
 * anyone else falls and lies. From then on they are only something to walk round. */
#include "compile/blocking.h"

static const float wound_sec = 0.9f, stillness_sec = 1;

static const char *death_clip(const SkitPlayer *player)
{
    switch (skit_posture_of(player)) {
    case SKIT_SIT: return "die_in_seat";
    case SKIT_SIT_FLOOR: return player->track->wound.clip ? "die_wounded_seated" : "die_on_floor";
    case SKIT_LIE: return "die_lying";
    default: return "die_standing";
    }
}

static void wound(SkitCompiler *c, SkitPlayer *player, int32_t frame)
{
    if (player->track->wound.clip)
        return;
    player->track->wound = (SkitFate){frame, skit_use_clip(c, "idle_wounded_seated")->name};
    skit_use_expression(c, "hurt");
    SKIT_PUSH(c->arena, player->track->expressions, (SkitNameKey){MAX(frame, 0), "hurt"});
}

static void die(SkitCompiler *c, SkitPlayer *player, int32_t frame)
{
    player->track->death = (SkitFate){frame, skit_use_clip(c, death_clip(player))->name};
    skit_use_expression(c, "dead");
    SKIT_PUSH(c->arena, player->track->expressions, (SkitNameKey){MAX(frame, 0), "dead"});
}

void skit_open_with_fate(SkitCompiler *c, SkitPlayer *player, const SkitOpening *opening)
{
    if (opening->wounded)
        wound(c, player, SKIT_LONG_AGO);
    if (opening->dead)
        die(c, player, SKIT_LONG_AGO);
    /* One who fell is found as the fall left them. */
    const SkitActor *was =
        opening->stays && c->earlier ? SKIT_FIND(c->earlier->actors, opening->character) : NULL;
    if (opening->dead && was && was->death.clip)
        player->track->death.clip = skit_use_clip(c, was->death.clip)->name;
}

int32_t skit_block_wound(SkitCompiler *c, SkitPlayer *player, int32_t start)
{
    wound(c, player, start);
    int32_t end = start + skit_some_frames(c, wound_sec);
    skit_add_event(c, (SkitEvent){start, end, SKIT_EVENT_ACT, player->bit});
    return end;
}

int32_t skit_block_die(SkitCompiler *c, SkitPlayer *player, int32_t start)
{
    int32_t frame = skit_interrupt(c, player, start);
    bool falls = skit_same(death_clip(player), "die_standing");
    die(c, player, frame);
    int32_t end =
        frame + skit_some_frames(c, skit_poser_clip_sec(c->poser, player->track->death.clip));
    if (falls) {
        SkitSpan fall = {frame, frame + (end - frame) * 2 / 3};
        SkitMark down =
            skit_place_to_lie(c, player, skit_position_of(player), skit_facing_of(player));
        skit_key_move(c, player, fall, down.position, SKIT_EASE_IN_OUT);
        skit_key_facing(c, player, fall, down.facing_deg, SKIT_EASE_IN_OUT);
        SKIT_PUSH(c->arena, player->track->postures, (SkitPostureKey){fall.end_frame, SKIT_LIE});
    }
    end += skit_frames(c, stillness_sec);
    player->free_frame = end;
    skit_draw_eyes(c, player->bit, frame, skit_target_player(player));
    skit_add_event(c,
                   (SkitEvent){frame, end, falls ? SKIT_EVENT_MOVE : SKIT_EVENT_ACT, player->bit});
    return end;
}

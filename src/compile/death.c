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

static float room_to_lie_m(const SkitCompiler *c, const SkitPlayer *player, const SkitMark *at)
{
    float room_m = 0.5f;
    for (int part = -2; part <= 2; part++) {
        SkitVec3 point =
            skit_along(at->position, skit_facing_vector(at->facing_deg), 0.45f * (float)part);
        room_m = fminf(room_m, skit_people_clearance_m(c, player, point));
        room_m = fminf(room_m, 0.25f + fminf(skit_furniture_clearance_m(c, point),
                                             skit_wall_clearance_m(c->set, point)));
    }
    return room_m;
}

/* Across the frame, and a stagger away from where they stood if somebody or something is in the
 * way. */
static SkitMark place_to_fall(const SkitCompiler *c, const SkitPlayer *player)
{
    SkitMark best = {0};
    float most = -INFINITY;
    for (int x = -1; x <= 1; x++) {
        for (int z = -2; z <= 2; z++) {
            for (int side = -1; side <= 1; side += 2) {
                SkitVec3 stagger = skit_v3(0.4f * (float)x, 0, 0.35f * (float)z);
                SkitMark at = {NULL, glms_vec3_add(skit_position_of(player), stagger),
                               SKIT_LYING_FACING_DEG * (float)side};
                float worth = room_to_lie_m(c, player, &at) - 0.15f * glms_vec3_norm(stagger) +
                              0.01f * stagger.z +
                              (at.facing_deg * skit_facing_of(player) > 0 ? 0.05f : 0);
                if (worth > most) {
                    most = worth;
                    best = at;
                }
            }
        }
    }
    return best;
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
        SkitMark down = place_to_fall(c, player);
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

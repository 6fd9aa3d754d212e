/* Moves that are made under a line, for the sake of the talk: nobody stays in front of a speaker,
 * and a long talk is not held across the room, or across somebody else. */
#include "compile/blocking.h"

static const float far_m = 2.9f, near_m = 2;
static const float longest_pause_sec = 1.2f; /* After the line, for the move to end. */

/* Whether the two go on talking for some time, with nobody else joining in or anybody moving. */
static bool is_long_talk(const SkitCompiler *c, const SkitCue *line, SkitGroup pair)
{
    const ptrdiff_t look_ahead = 30;
    int lines_wanted = 5;
    for (const SkitCue *next = line; next <= SKIT_LAST(c->scene->cues) && next - line < look_ahead;
         next++) {
        const SkitPlayer *player = skit_player(c, next->character);
        bool theirs = player && (player->bit & pair);
        bool moves = next->type == SKIT_CUE_WALK || next->type == SKIT_CUE_EXIT ||
                     next->type == SKIT_CUE_POSTURE || next->type == SKIT_CUE_USE;
        if (moves || (next->type == SKIT_CUE_LINE && !next->offscreen && !theirs))
            return false;
        if (next->type == SKIT_CUE_LINE && !next->offscreen && --lines_wanted == 0)
            return true;
    }
    return false;
}

static bool is_armed(const SkitCompiler *c, SkitGroup group)
{
    SKIT_EACH (const SkitThing, thing, c->things)
        if (thing->holder && (thing->holder->bit & group) && skit_given(thing->kind->points_deg))
            return true;
    return false;
}

static bool stands_between(SkitVec3 point, SkitVec3 a, SkitVec3 b)
{
    return (point.x - a.x) * (point.x - b.x) < 0 && point.z > fminf(a.z, b.z) - 0.6f;
}

/* Upstage of whichever of the two is nearer, and beyond them. */
static void leave_them_to_it(SkitCompiler *c, SkitPlayer *third, SkitVec3 a, SkitVec3 b,
                             SkitSpan time)
{
    const float beyond_m = 1.3f, upstage_m = 0.4f;
    SkitVec3 here = skit_position_of(third), middle = glms_vec3_center(a, b);
    SkitVec3 end = fabsf(here.x - a.x) < fabsf(here.x - b.x) ? a : b;
    SkitVec3 near = skit_v3(end.x + copysignf(beyond_m, end.x - middle.x), 0, end.z - upstage_m);
    SkitVec3 spot = skit_find_spot(c, (SkitSpotWanted){near, third, .keeps_side = true});
    if (!stands_between(spot, a, b) && !skit_hides_cast(c, third, spot))
        skit_step_to(c, third, spot, middle, time);
}

static bool is_free_to_move(const SkitCompiler *c, const SkitPlayer *player, int32_t frame)
{
    return skit_is_at_leisure(c, player, frame) && !skit_is_at_post(c, player);
}

static SkitGroup those_between(const SkitCompiler *c, SkitGroup pair, SkitVec3 a, SkitVec3 b)
{
    SkitGroup group = 0;
    SKIT_EACH (const SkitPlayer, third, c->players)
        if (third->present && !(third->bit & (pair | c->extras)) &&
            stands_between(skit_position_of(third), a, b))
            group |= third->bit;
    return group;
}

static void come_over(SkitCompiler *c, SkitPlayer *listener, const SkitPlayer *speaker,
                      SkitSpan time)
{
    SkitVec3 theirs = skit_position_of(speaker);
    float gap_m = speaker->radius_m + listener->radius_m + 1.4f * skit_elbow_room_m(c);
    float side = copysignf(1, skit_position_of(listener).x - theirs.x);
    for (int round = 0; round <= 1; round++) {
        SkitVec3 near = skit_along(theirs, skit_v3(round ? -side : side, 0, 0), gap_m);
        SkitVec3 spot = skit_find_spot(c, (SkitSpotWanted){near, listener, .keeps_side = true});
        if (skit_floor_distance(spot, theirs) < near_m && !skit_hides_cast(c, listener, spot) &&
            !those_between(c, speaker->bit | listener->bit, spot, theirs)) {
            skit_step_to(c, listener, spot, theirs, time);
            return;
        }
    }
}

/* A bystander who hides the speaker from the house, and could move; or NULL. */
static SkitPlayer *in_front_of(const SkitCompiler *c, const SkitPlayer *speaker,
                               const SkitPlayer *listener, int32_t frame)
{
    SkitVec3 theirs = skit_position_of(speaker);
    SKIT_EACH (SkitPlayer, third, c->players)
        if (third != speaker && third != listener && is_free_to_move(c, third, frame) &&
            skit_position_of(third).z > theirs.z &&
            skit_in_line_with(c, skit_position_of(third), theirs))
            return third;
    return NULL;
}

/* The least way across the stage that leaves them in front of nobody. */
static void unmask(SkitCompiler *c, SkitPlayer *third, SkitVec3 speaker, SkitSpan time)
{
    static const float tries_m[] = {0.8f, -0.8f, 1.6f, -1.6f, 2.4f, -2.4f};
    SkitVec3 here = skit_position_of(third), away = skit_v3(copysignf(1, here.x - speaker.x), 0, 0);
    for (size_t i = 0; i < SKIT_COUNT(tries_m); i++) {
        SkitVec3 near = skit_along(here, away, tries_m[i]);
        SkitVec3 spot = skit_find_spot(c, (SkitSpotWanted){near, third, .keeps_side = true});
        if (!skit_hides_cast(c, third, spot)) {
            skit_step_to(c, third, spot, speaker, time);
            return;
        }
    }
}

/* Whoever is the further from the acting area does the walking. */
static bool is_outlying(const SkitCompiler *c, const SkitPlayer *listener,
                        const SkitPlayer *speaker)
{
    return skit_is_down(speaker) || skit_is_at_post(c, speaker) ||
           skit_floor_distance(skit_position_of(listener), c->centre) >=
               skit_floor_distance(skit_position_of(speaker), c->centre);
}

int32_t skit_regroup(SkitCompiler *c, const SkitCue *line, SkitPlayer *speaker,
                     SkitPlayer *listener, SkitSpan time)
{
    int32_t start = time.start_frame, end = time.end_frame;
    SkitGroup pair = speaker->bit | listener->bit;
    if (c->set->seated || skit_when_settled(speaker, start) > start)
        return end;
    time.end_frame += skit_frames(c, longest_pause_sec);
    SkitPlayer *masker = in_front_of(c, speaker, listener, start);
    if (masker) {
        unmask(c, masker, skit_position_of(speaker), time);
        return skit_when_settled(masker, end);
    }
    if (!is_long_talk(c, line, pair) || is_armed(c, pair))
        return end;
    SkitVec3 theirs = skit_position_of(speaker), here = skit_position_of(listener);
    SkitGroup between = those_between(c, pair, here, theirs);
    SkitPlayer *third = between ? &c->players.items[__builtin_ctz(between)] : NULL;
    bool far = skit_floor_distance(here, theirs) > far_m;
    if (!far && third && between == third->bit && is_free_to_move(c, third, start)) {
        leave_them_to_it(c, third, here, theirs, time);
        return skit_when_settled(third, end);
    }
    if ((!far && !third) || !is_free_to_move(c, listener, start) ||
        !is_outlying(c, listener, speaker))
        return end;
    come_over(c, listener, speaker, time);
    return skit_when_settled(listener, end);
}

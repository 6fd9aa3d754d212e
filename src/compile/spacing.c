/* Steps that no cue asks for, which actors take so that the house can read the picture. */
#include "base/names.h"
#include "compile/movers.h"

static const float at_gunpoint_m = 2.3f, in_a_quarrel_m = 1.45f;
static const float worth_a_step_m = 0.35f;

static bool is_gesturing(const SkitPlayer *player, int32_t frame)
{
    return player->track->gestures.count && SKIT_LAST(player->track->gestures)->end_frame > frame;
}

bool skit_is_at_leisure(const SkitCompiler *c, const SkitPlayer *player, int32_t frame)
{
    const SkitActor *track = player->track;
    return skit_can_act(player) && !track->extra && !track->wound.clip && !c->anyone_floats &&
           skit_posture_of(player) == SKIT_STAND && skit_when_settled(player, frame) == frame &&
           player->speaking_until <= frame && !player->keeps_facing && !is_gesturing(player, frame);
}

void skit_step_to(SkitCompiler *c, SkitPlayer *player, SkitVec3 spot, SkitVec3 watched,
                  SkitSpan time)
{
    const float overrun_sec = 0.4f;
    SkitVec3 here = skit_position_of(player);
    SkitPath path = {0};
    SKIT_PUSH(c->arena, path, here);
    int32_t start = skit_route_in_time(c, player, time.start_frame, spot, NULL, &path);
    if (skit_seconds(c, time.end_frame - start) + overrun_sec <
        skit_path_length_m(&path) / skit_pace_mps(c, player, NULL))
        return;
    skit_turn(c, player, skit_walk_path(c, player, start, &path, NULL),
              skit_cheated_facing(spot, watched));
}

void skit_give_way(SkitCompiler *c, const SkitPlayer *mover, SkitSpan time,
                   const SkitPlayer *partner)
{
    if (time.end_frame <= time.start_frame ||
        __builtin_popcount(skit_on_stage(c, time.end_frame) & ~c->extras) > SKIT_LONGEST_LINE)
        return;
    SkitVec3 theirs = skit_position_of(mover);
    SKIT_EACH (SkitPlayer, other, c->players) {
        if (other == mover || other == partner || !skit_is_at_leisure(c, other, time.start_frame) ||
            !skit_in_line_with(c, skit_position_of(other), theirs))
            continue;
        SkitVec3 spot =
            skit_find_spot(c, (SkitSpotWanted){skit_position_of(other), other, .keeps_side = true});
        if (!skit_in_line_with(c, spot, theirs))
            skit_step_to(c, other, spot, theirs, time);
    }
}

int32_t skit_make_room(SkitCompiler *c, SkitGroup spared, SkitVec3 spot, float side, int32_t frame)
{
    const float room_m = 0.8f, longest_sec = 3;
    static const float tries_m[] = {-1.2f, 1.2f, -2.6f, 2.6f};
    int32_t clear = frame;
    SKIT_EACH (SkitPlayer, third, c->players) {
        if ((third->bit & spared) || !skit_is_at_leisure(c, third, frame) ||
            skit_floor_distance(skit_position_of(third), spot) > room_m)
            continue;
        SkitVec3 here = skit_position_of(third), away = here;
        float least_m = INFINITY;
        for (size_t i = 0; i < SKIT_COUNT(tries_m); i++) {
            SkitVec3 near = skit_along(spot, skit_v3(1, 0, 0), tries_m[i]);
            near = skit_find_spot(c, (SkitSpotWanted){near, third, .keeps_side = true});
            float cost_m = skit_floor_distance(here, near) + (tries_m[i] * side < 0 ? room_m : 0);
            if (cost_m < least_m && skit_floor_distance(near, spot) > room_m &&
                !skit_in_line_with(c, near, spot)) {
                least_m = cost_m;
                away = near;
            }
        }
        if (least_m < INFINITY)
            skit_step_to(c, third, away, spot,
                         (SkitSpan){frame, frame + skit_frames(c, longest_sec)});
        clear = skit_when_settled(third, clear);
    }
    return clear;
}

/* Straight back, if they are at leisure and that is free floor and leaves them both in view. */
static bool back_away(SkitCompiler *c, SkitPlayer *player, const SkitPlayer *other, float apart_m,
                      int32_t frame)
{
    const float longest_m = 0.7f, worth_it_m = 0.2f;
    if (!skit_is_at_leisure(c, player, frame))
        return false;
    SkitVec3 here = skit_position_of(player), theirs = skit_position_of(other);
    SkitVec3 near = skit_v3(theirs.x + copysignf(apart_m, here.x - theirs.x), 0, here.z);
    SkitVec3 spot = skit_find_spot(c, (SkitSpotWanted){near, player, .keeps_side = true});
    if (skit_floor_distance(here, spot) > longest_m ||
        skit_people_clearance_m(c, player, spot) < skit_floor_distance(here, theirs) + worth_it_m ||
        skit_furniture_clearance_m(c, glms_vec3_center(here, spot)) < worth_it_m ||
        skit_wait_for_traffic(c, frame, here, spot) > frame)
        return false;
    int32_t end = skit_step_back(c, player, frame, spot);
    skit_add_event(c, (SkitEvent){frame, end, SKIT_EVENT_ACT, player->bit | other->bit});
    return true;
}

void skit_open_up(SkitCompiler *c, SkitPlayer *speaker, const SkitCue *line, int32_t frame)
{
    SKIT_EACH (const SkitPlayer, anybody, c->players)
        if (SKIT_LAST(anybody->track->position)->frame > frame)
            return;
    SKIT_EACH (SkitPlayer, other, c->players) {
        float touching_m = speaker->radius_m + other->radius_m, room_m = skit_elbow_room_m(c);
        if (other == speaker || !other->present ||
            skit_floor_distance(skit_position_of(speaker), skit_position_of(other)) >
                touching_m + 0.6f * room_m ||
            is_gesturing(speaker, frame) || is_gesturing(other, frame) ||
            skit_next_to_meet(c, speaker, line) == other)
            continue;
        if (!back_away(c, other, speaker, touching_m + room_m, frame) &&
            back_away(c, speaker, other, touching_m + room_m, frame))
            return;
    }
}

/* Zero for a gesture that is no threat. */
static float distance_for_m(const SkitCompiler *c, const SkitClipRow *row)
{
    const SkitPropKind *tool =
        row->props.count ? SKIT_LOOKUP(c->show, props, row->props.items[0]) : NULL;
    float apart_m = tool && skit_given(tool->muzzle.x) ? at_gunpoint_m
                    : skit_same(row->expression, "angry") || skit_same(row->name, "point")
                        ? in_a_quarrel_m
                        : 0;
    return skit_is_upright(c) ? 0.75f * apart_m : apart_m;
}

/* Level with the other across the stage, on whichever side is the less trouble to get to. */
static SkitVec3 ground_to_give(const SkitCompiler *c, const SkitPlayer *player, SkitVec3 theirs,
                               float apart_m)
{
    SkitVec3 here = skit_position_of(player), best = here;
    float least = 4 * (apart_m - fabsf(here.x - theirs.x));
    for (int side = -1; side <= 1; side += 2) {
        SkitVec3 near = skit_v3(theirs.x + (float)side * apart_m, 0, fmaxf(here.z, theirs.z));
        SkitVec3 spot = skit_find_spot(c, (SkitSpotWanted){near, player, .keeps_side = true});
        float cost =
            skit_floor_distance(here, spot) + 4 * fmaxf(apart_m - fabsf(spot.x - theirs.x), 0);
        if (cost < least) {
            least = cost;
            best = spot;
        }
    }
    return best;
}

int32_t skit_stand_off(SkitCompiler *c, SkitPlayer *player, const SkitPlayer *other,
                       const SkitClipRow *row, int32_t frame)
{
    const float square_on_deg = 68;
    float apart_m = distance_for_m(c, row);
    if (apart_m == 0 || skit_posture_of(player) != SKIT_STAND || c->anyone_floats)
        return frame;
    SkitVec3 theirs = skit_position_of(other);
    if (skit_floor_distance(skit_position_of(player), theirs) < apart_m - worth_a_step_m) {
        SkitVec3 spot = ground_to_give(c, player, theirs, apart_m);
        int32_t start = skit_when_settled(player, frame);
        frame = skit_walk_to(c, player, start, spot, NULL);
        skit_give_way(c, player, (SkitSpan){start, frame}, other);
    }
    if (skit_when_settled(player, frame) == frame)
        skit_turn(c, player, frame,
                  glm_clamp(skit_facing_toward(skit_position_of(player), theirs), -square_on_deg,
                            square_on_deg));
    return frame;
}

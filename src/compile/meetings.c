/* Business between two: which of them goes to the other, and where they stand for it. */
#include "compile/movers.h"

static const float at_hand_m = 2.4f; /* Somebody this near a sitter need only take a step or two. */
static const float arms_length_m = 0.95f, easy_reach_m = 0.15f, stretch_m = 0.4f;
static const float round_m = 1.4f;
static const float embrace_m = 0.65f; /* Any act as close takes both to their feet. */

SkitPlayer *skit_touched_by(const SkitCompiler *c, const SkitCue *cue)
{
    const SkitClipRow *clip = SKIT_LOOKUP(c->show, clips, cue->gesture);
    bool gives = cue->type == SKIT_CUE_PROP && cue->prop_action == SKIT_PROP_GIVE;
    return gives || (clip && clip->range_m > 0) ? skit_player(c, cue->target) : NULL;
}

SkitPlayer *skit_next_to_meet(const SkitCompiler *c, const SkitPlayer *player, const SkitCue *cue)
{
    const ptrdiff_t look_ahead = 10;
    for (const SkitCue *next = cue + 1;
         next <= SKIT_LAST(c->scene->cues) && next - cue <= look_ahead; next++) {
        SkitPlayer *doer = skit_player(c, next->character), *touched = skit_touched_by(c, next);
        if (next->type == SKIT_CUE_LINE || (doer == player && next->type == SKIT_CUE_WALK))
            break;
        if (touched && touched != doer && (doer == player || touched == player))
            return doer == player ? touched : doer;
    }
    return NULL;
}

/* Before a sitter and to one side, where neither has to reach behind them nor hides the other. */
static SkitVec3 spot_by_sitter(const SkitCompiler *c, const SkitPlayer *player,
                               const SkitPlayer *sitter, float range_m)
{
    const float easy_turn_deg = 65;
    SkitVec3 theirs = skit_position_of(sitter), here = skit_position_of(player), best = here;
    float least = INFINITY;
    for (int side_deg = -110; side_deg <= 110; side_deg += 20) {
        SkitVec3 near = skit_along(theirs, skit_facing_vector((float)side_deg), range_m);
        SkitVec3 spot =
            skit_find_spot(c, (SkitSpotWanted){near, player, .close = true, .keeps_side = true});
        float way_deg = skit_facing_toward(theirs, spot);
        float cost =
            3 * fmaxf(skit_floor_distance(spot, theirs) - range_m, 0) +
            fmaxf(fabsf(skit_wrap_deg(way_deg - skit_facing_of(sitter))) - easy_turn_deg, 0) / 50 +
            fabsf(fabsf(way_deg) - 80) / 60 + (skit_in_line_with(c, spot, theirs) ? 1.f : 0.f) +
            (skit_hides_cast(c, player, spot) ? 1.5f : 0.f) +
            0.3f * skit_floor_distance(here, spot);
        if (cost < least) {
            least = cost;
            best = spot;
        }
    }
    return best;
}

static SkitPath way_to(const SkitCompiler *c, const SkitPlayer *player, int32_t frame, SkitVec3 to)
{
    SkitPath path = {0};
    SKIT_PUSH(c->arena, path, skit_position_of(player));
    skit_route(c, player, frame, to, &path);
    return path;
}

/* False, with nothing keyed, where no floor within the sitter's reach is that short a walk away. */
static bool go_to_sitter(SkitCompiler *c, SkitPlayer *player, SkitPlayer *sitter, float range_m,
                         float longest_walk_m, int32_t *frame)
{
    SkitPlace theirs = {true, sitter, .point = skit_position_of(sitter)};
    SkitVec3 here = skit_position_of(player);
    float apart_m = skit_floor_distance(here, theirs.point);
    if (skit_posture_of(sitter) == SKIT_LIE || skit_ride_of(c, sitter)) {
        *frame = skit_come_within(c, player, *frame, &theirs, range_m);
        return true;
    }
    if (apart_m > range_m + easy_reach_m || skit_in_line_with(c, here, theirs.point)) {
        SkitVec3 spot = spot_by_sitter(c, player, sitter, fminf(range_m, arms_length_m));
        SkitSpan walk = {skit_when_settled(player, *frame)};
        SkitPath way = way_to(c, player, walk.start_frame, spot);
        /* They reach across a table sooner than go round it. */
        bool stretches = apart_m < range_m + stretch_m && skit_path_length_m(&way) > round_m;
        if (!stretches && (skit_path_length_m(&way) > longest_walk_m ||
                           skit_floor_distance(spot, theirs.point) > range_m + stretch_m))
            return false;
        if (!stretches) {
            *frame = walk.end_frame = skit_walk_to(c, player, walk.start_frame, spot, NULL);
            skit_give_way(c, player, walk, sitter);
        }
    }
    *frame = skit_come_within(c, player, *frame, &theirs, INFINITY);
    return true;
}

bool skit_meet_sitter(SkitCompiler *c, SkitPlayer *player, SkitPlayer *other, SkitMeeting meeting,
                      int32_t *frame)
{
    if (skit_is_down(other) && skit_posture_of(player) == SKIT_STAND)
        return skit_posture_of(other) != SKIT_LIE &&
               go_to_sitter(c, player, other, meeting.range_m, INFINITY, frame);
    bool will_come = meeting.welcome || skit_floor_distance(skit_position_of(player),
                                                            skit_position_of(other)) < at_hand_m;
    return skit_is_down(player) && skit_can_act(other) && skit_posture_of(other) == SKIT_STAND &&
           will_come &&
           go_to_sitter(c, other, player, meeting.range_m, meeting.welcome ? INFINITY : at_hand_m,
                        frame);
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
    SkitPath path = way_to(c, player, frame, to);
    for (size_t i = 1; i < path.count; i++)
        if (skit_is_in_the_way(other, frame, 0, path.items[i - 1], path.items[i]))
            return false;
    return true;
}

int32_t skit_pair_up(SkitCompiler *c, SkitPlayer *player, SkitPlayer *other, const SkitClipRow *row,
                     int32_t frame)
{
    const float usual_radii_m = 0.52f, square_on_deg = 78;
    float apart_m = row->range_m + 0.6f * (player->radius_m + other->radius_m - usual_radii_m);
    frame = skit_when_settled(player, skit_when_settled(other, frame));
    SkitPlace theirs = {true, other, .point = skit_position_of(other)};
    if (player->seat_of && other->seat_of &&
        skit_floor_distance(skit_position_of(player), theirs.point) < apart_m + stretch_m)
        return frame;
    bool mutual = skit_same(row->reply, row->name), embrace = row->range_m < embrace_m;
    if (mutual && (embrace || skit_is_down(player)) && skit_can_act(other) && !skit_is_abed(other))
        frame = skit_stand_up(c, other, frame);
    if ((!embrace || skit_is_abed(player)) &&
        skit_meet_sitter(c, player, other, (SkitMeeting){apart_m, mutual}, &frame))
        return frame;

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

/* Keys on one player's track: moves, turns, steps and reaches. */
#include "compile/blocking.h"

static const float turn_dps = 270;
static const float shortest_turn_sec = 0.3f;
static const float not_worth_turning_deg = 12;
static const float not_worth_walking_m = 0.1f, one_step_m = 0.65f;
static const float most_open_deg = 55; /* The furthest from the house that a cheated body faces. */
static const float upstage_deg = 75, back_to_house_deg = 115;
static const float reach_sec = 0.45f;
static const float usual_hip_height_m = 0.75f, hips_to_face_m = 0.8f;

int32_t skit_when_settled(const SkitPlayer *player, int32_t frame)
{
    return MAX(MAX(frame, player->free_frame), SKIT_LAST(player->track->position)->frame);
}

/* Ends a list of keys at a frame, with the value that it had there. */
#define CUT_KEYS(c, keys, Key, at, frame_)                                                         \
    do {                                                                                           \
        size_t kept = SKIT_BEGUN(keys, frame_);                                                    \
        Key last = {frame_, at, kept < (keys).count ? (keys).items[kept].ease : SKIT_EASE_LINEAR}; \
        (keys).count = kept;                                                                       \
        if (SKIT_LAST(keys)->frame < (frame_))                                                     \
            SKIT_PUSH((c)->arena, keys, last);                                                     \
    } while (0)

static void hold_position(SkitCompiler *c, SkitActor *track, int32_t frame)
{
    CUT_KEYS(c, track->position, SkitVec3Key, skit_round_v3(skit_vec3_at(&track->position, frame)),
             frame);
}

static void hold_facing(SkitCompiler *c, SkitActor *track, int32_t frame)
{
    CUT_KEYS(c, track->facing, SkitNumberKey, skit_round(skit_angle_at(&track->facing, frame)),
             frame);
}

int32_t skit_interrupt(SkitCompiler *c, SkitPlayer *player, int32_t frame)
{
    SkitActor *track = player->track;
    frame = MAX(frame, player->free_frame);
    if (SKIT_LAST(track->position)->frame <= frame)
        return frame;
    hold_position(c, track, frame);
    track->walks.count = SKIT_BEGUN(track->walks, frame - 1);
    if (track->walks.count && SKIT_LAST(track->walks)->end_frame > frame) {
        SKIT_LAST(track->walks)->end_frame = frame;
        hold_facing(c, track, frame);
    }
    return frame;
}

void skit_key_move(SkitCompiler *c, SkitPlayer *player, SkitSpan span, SkitVec3 to, SkitEase ease)
{
    hold_position(c, player->track, span.start_frame);
    SKIT_PUSH(c->arena, player->track->position,
              (SkitVec3Key){MAX(span.end_frame, span.start_frame + 1), skit_round_v3(skit_flat(to)),
                            ease});
}

void skit_key_facing(SkitCompiler *c, SkitPlayer *player, SkitSpan span, float facing_deg,
                     SkitEase ease)
{
    hold_facing(c, player->track, span.start_frame);
    SKIT_PUSH(c->arena, player->track->facing,
              (SkitNumberKey){MAX(span.end_frame, span.start_frame + 1),
                              skit_round(skit_wrap_deg(facing_deg)), ease});
}

static int32_t turn_frames(const SkitCompiler *c, float from_deg, float to_deg)
{
    float angle_deg = fabsf(skit_wrap_deg(to_deg - from_deg));
    return skit_some_frames(c, fmaxf(angle_deg / turn_dps, shortest_turn_sec));
}

int32_t skit_turn(SkitCompiler *c, SkitPlayer *player, int32_t frame, float facing_deg)
{
    float now_deg = skit_angle_at(&player->track->facing, frame);
    if (fabsf(skit_wrap_deg(facing_deg - now_deg)) < not_worth_turning_deg) {
        if (SKIT_LAST(player->track->facing)->frame > frame)
            hold_facing(c, player->track, frame);
        return frame;
    }
    SkitSpan span = {frame, frame + turn_frames(c, now_deg, facing_deg)};
    skit_key_facing(c, player, span, facing_deg, SKIT_EASE_IN_OUT);
    return span.end_frame;
}

/* Each leg is turned into as it begins, so the body swings round a corner while it walks. */
static void key_leg(SkitCompiler *c, SkitPlayer *player, SkitSpan leg, SkitVec3 from, SkitVec3 to)
{
    float heading_deg = skit_facing_toward(from, to);
    float now_deg = skit_angle_at(&player->track->facing, leg.start_frame);
    int32_t turned = leg.start_frame + turn_frames(c, now_deg, heading_deg);
    skit_key_facing(c, player, (SkitSpan){leg.start_frame, turned}, heading_deg, SKIT_EASE_OUT);
    skit_key_move(c, player, leg, to, SKIT_EASE_LINEAR);
}

float skit_pace_mps(const SkitCompiler *c, const SkitPlayer *player, const char *gait)
{
    const SkitClipRow *row = SKIT_LOOKUP(c->show, clips, gait ? gait : "walk");
    g_assert(row);
    float stature = sqrtf(player->character->look.body.hip_height_m / usual_hip_height_m);
    return row->speed_mps * stature;
}

float skit_path_length_m(const SkitPath *path)
{
    float length_m = 0;
    for (size_t i = 1; i < path->count; i++)
        length_m += skit_floor_distance(path->items[i - 1], path->items[i]);
    return length_m;
}

int32_t skit_walk_path(SkitCompiler *c, SkitPlayer *player, int32_t frame, const SkitPath *path,
                       const char *gait)
{
    float length_m = skit_path_length_m(path);
    if (length_m < not_worth_walking_m)
        return frame;

    gait = skit_use_clip(c, gait ? gait : "walk")->name;
    float sec = length_m / skit_pace_mps(c, player, gait);
    int32_t frames = skit_some_frames(c, fmaxf(sec, 0.45f));
    float walked_m = 0;
    int32_t reached = frame;
    SkitVec3 from = path->items[0];
    for (size_t i = 1; i < path->count; i++) {
        walked_m += skit_floor_distance(path->items[i - 1], path->items[i]);
        int32_t arrives = frame + (int32_t)lroundf((float)frames * walked_m / length_m);
        bool last = i == path->count - 1;
        if (!last && (arrives == reached || arrives == frame + frames))
            continue;
        key_leg(c, player, (SkitSpan){reached, arrives}, from, path->items[i]);
        reached = arrives;
        from = path->items[i];
    }

    /* One walk that runs straight on into another keeps its stride. */
    SkitActor *track = player->track;
    SkitWalkSpan *before = track->walks.count ? SKIT_LAST(track->walks) : NULL;
    if (before && before->end_frame == frame && skit_same(before->gait, gait))
        before->end_frame = reached;
    else
        SKIT_PUSH(c->arena, track->walks, (SkitWalkSpan){frame, reached, gait});
    player->keeps_facing = false;
    skit_glance(c, player, (SkitSpan){frame, reached}, skit_no_target());
    /* A step is not worth a cut to a long shot. */
    bool step = length_m < one_step_m && skit_same(gait, "walk");
    skit_add_event(
        c, (SkitEvent){frame, reached, step ? SKIT_EVENT_ACT : SKIT_EVENT_MOVE, player->bit});
    return reached;
}

int32_t skit_step_back(SkitCompiler *c, SkitPlayer *player, int32_t frame, SkitVec3 to)
{
    const float step_sec = 0.7f;
    SkitSpan step = {frame, frame + skit_some_frames(c, step_sec)};
    skit_key_move(c, player, step, to, SKIT_EASE_LINEAR);
    SKIT_PUSH(c->arena, player->track->walks,
              (SkitWalkSpan){frame, step.end_frame, skit_use_clip(c, "walk")->name});
    return step.end_frame;
}

int32_t skit_walk_to(SkitCompiler *c, SkitPlayer *player, int32_t frame, SkitVec3 to,
                     const char *gait)
{
    frame = skit_stand_up(c, player, frame);
    SkitPath path = {0};
    SKIT_PUSH(c->arena, path, skit_position_of(player));
    frame = skit_route_in_time(c, player, frame, to, gait, &path);
    return skit_walk_path(c, player, frame, &path, gait);
}

static int32_t walk_up_to(SkitCompiler *c, SkitPlayer *player, int32_t frame,
                          const SkitPlace *place, float range_m)
{
    SkitVec3 here = skit_position_of(player), near = place->point;
    if (place->player && !skit_is_abed(place->player)) {
        float gap_m = fminf(range_m, player->radius_m + place->player->radius_m + 0.35f);
        near.x += copysignf(gap_m, here.x - near.x);
    } else {
        frame = skit_make_room(c, player->bit, near, near.x - here.x, frame);
    }
    SkitVec3 spot =
        skit_find_spot(c, (SkitSpotWanted){near, player, .close = true, .keeps_side = true});
    if (skit_floor_distance(spot, place->point) >=
        fmaxf(skit_floor_distance(here, place->point), range_m))
        return frame;
    SkitSpan walk = {frame, skit_walk_to(c, player, frame, spot, NULL)};
    skit_give_way(c, player, walk, place->player);
    return walk.end_frame;
}

int32_t skit_come_within(SkitCompiler *c, SkitPlayer *player, int32_t frame, const SkitPlace *place,
                         float range_m)
{
    /* Nobody says a line with their back to the house for the sake of some business. */
    if (fabsf(skit_facing_toward(skit_position_of(player), place->point)) > back_to_house_deg)
        frame = MAX(frame, player->speaking_until);
    frame = skit_when_settled(player, frame);
    /* Nobody gets up in a car, or to reach another sitter, for what they can lean to. */
    const float leaning_m = 1.7f;
    if (skit_is_down(player) &&
        ((player->seat_of && c->set->seated) || (place->player && skit_is_down(place->player))))
        range_m = fmaxf(range_m, leaning_m);
    /* Business between two is played across the stage, and not with one's back to the house. */
    bool abed = place->player && skit_is_abed(place->player);
    bool in_line = place->player && !abed && range_m < INFINITY &&
                   skit_posture_of(player) == SKIT_STAND &&
                   skit_in_line_with(c, skit_position_of(player), place->point);
    if (in_line || skit_floor_distance(skit_position_of(player), place->point) > range_m)
        frame = walk_up_to(c, player, skit_stand_up(c, player, frame), place, range_m);
    if (skit_posture_of(player) == SKIT_STAND) {
        /* A little short of square on, so that the face still shows. */
        SkitVec3 faced =
            abed ? skit_along(place->point, skit_facing_vector(skit_facing_of(place->player)),
                              -hips_to_face_m)
                 : place->point;
        float facing_deg = skit_facing_toward(skit_position_of(player), faced);
        skit_turn(c, player, frame, facing_deg - glm_clamp(facing_deg * 0.3f, -30, 30));
    }
    return frame;
}

float skit_cheated_facing(SkitVec3 from, SkitVec3 to)
{
    return glm_clamp(skit_facing_toward(from, to) * 0.42f, -most_open_deg, most_open_deg);
}

int32_t skit_open_out(SkitCompiler *c, SkitPlayer *player, int32_t frame)
{
    if (skit_posture_of(player) != SKIT_STAND || fabsf(skit_facing_of(player)) < upstage_deg)
        return frame;
    SkitVec3 toward = skit_along(c->centre, skit_v3(0, 0, 1), 1);
    return skit_turn(c, player, frame, skit_cheated_facing(skit_position_of(player), toward));
}

int32_t skit_reach_frames(const SkitCompiler *c)
{
    return skit_some_frames(c, reach_sec);
}

void skit_key_reach(SkitCompiler *c, SkitPlayer *player, int32_t contact_frame, SkitSide hand,
                    SkitVec3 point)
{
    int32_t frames = skit_reach_frames(c), step = c->timeline->style.character_step;
    int32_t start = MAX(contact_frame - frames, 0);
    size_t index = SKIT_BEGUN(player->track->reaches, start);
    SKIT_INSERT(c->arena, player->track->reaches, index,
                (SkitReachSpan){start, contact_frame, contact_frame + step,
                                contact_frame + step + frames, hand, skit_round_v3(point)});
}

float skit_shoulder_height_m(const SkitPlayer *player, int32_t frame)
{
    const SkitBody *body = &player->character->look.body;
    const SkitPostureKey *key = skit_posture_at(player->track, frame);
    switch (key->posture) {
    case SKIT_STAND:
    case SKIT_LEAN: return body->hip_height_m + body->torso_m;
    case SKIT_CROUCH:
    case SKIT_KNEEL: return body->hip_height_m / 2 + body->torso_m;
    case SKIT_LIE: return key->seat_m + body->shoulder_m;
    default: return key->seat_m + body->leg_m + body->torso_m;
    }
}

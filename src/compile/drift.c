/* A drift moves the floor point under a floating body, as a walk does without the steps. The float
 * keeps them up, they come down where they drifted to, and a later walk starts there. */
#include "compile/blocking.h"

static const float push_m = 0.6f, push_from_m = 1.6f;
static const float beside_m = 0.9f;
static const float wall_m = 0.3f, people_m = 0.6f, furniture_m = 0.25f;
static const float slack_m = 0.002f; /* Keeps a clearance whole once its point is rounded. */
static const float round_step_deg = 30;
static const float glide_sec = 1.2f, glide_mps = 1.5f;
static const float arm_room_m = 0.35f;
static const float probe_m = 0.02f;

static bool is_clear(const SkitCompiler *c, const SkitPlayer *player, SkitVec3 point)
{
    return skit_wall_clearance_m(c->set, point) >= wall_m &&
           skit_people_clearance_m(c, player, point) >= people_m + slack_m &&
           skit_furniture_clearance_m(c, point) >= furniture_m + slack_m;
}

static SkitVec3 inside_walls(const SkitCompiler *c, SkitVec3 point)
{
    return skit_keep_inside(c->set, skit_flat(point), wall_m + slack_m);
}

/* As far along the way as is clear; else, for one who starts on a seat or in a corner, the nearest
 * clear floor. */
static SkitVec3 short_of(const SkitCompiler *c, const SkitPlayer *player, SkitVec3 from,
                         SkitVec3 to)
{
    int probes = (int)(skit_floor_distance(from, to) / probe_m) + 1;
    for (int i = probes; i >= 0; i--) {
        SkitVec3 point = inside_walls(c, glms_vec3_lerp(from, to, (float)i / (float)probes));
        if (is_clear(c, player, point))
            return point;
    }
    for (int ring = 1; ring < 60; ring++) {
        for (int way_deg = 0; way_deg < 360; way_deg += 15) {
            SkitVec3 point =
                skit_along(to, skit_facing_vector((float)way_deg), 0.05f * (float)ring);
            if (is_clear(c, player, point))
                return point;
        }
    }
    return inside_walls(c, from);
}

/* Where one comes to rest, coming at a place from this side. */
static SkitVec3 rest_beside(const SkitCompiler *c, const SkitPlace *place, float side_deg,
                            float mark_m)
{
    SkitVec3 middle = skit_flat(place->point), way = skit_facing_vector(side_deg);
    if (place->player)
        return inside_walls(c, skit_along(middle, way, beside_m));

    /* A prop is come at from outside whatever it stands on. */
    float out_m = place->thing ? 0.45f : mark_m;
    const float furthest_m = 100, rest_m = furniture_m + 0.1f;
    while (out_m < furthest_m &&
           (place->element
                ? skit_element_clearance_m(place->element, skit_along(middle, way, out_m)) < rest_m
                : place->thing &&
                      skit_furniture_clearance_m(c, skit_along(middle, way, out_m)) < rest_m))
        out_m += probe_m;
    return inside_walls(c, skit_along(middle, way, out_m));
}

/* Where the straight way ends; else as near as that round the place; else short of it. */
static SkitVec3 drift_toward(const SkitCompiler *c, const SkitPlayer *player,
                             const SkitPlace *place, float distance_m)
{
    SkitVec3 here = skit_position_of(player);
    float side_deg = skit_facing_toward(place->point, here);
    SkitVec3 straight = rest_beside(c, place, side_deg, 0);
    float way_m = skit_floor_distance(here, straight);
    if (skit_floor_distance(here, place->point) <= skit_floor_distance(straight, place->point))
        straight = here;
    else if (distance_m < way_m)
        return short_of(c, player, here, glms_vec3_lerp(here, straight, distance_m / way_m));
    if (is_clear(c, player, straight))
        return straight;

    for (int step = 1; step <= 3; step++) {
        float round_deg = round_step_deg * (float)step, mark_m = people_m + 0.05f;
        SkitVec3 one = rest_beside(c, place, side_deg + round_deg, mark_m);
        SkitVec3 other = rest_beside(c, place, side_deg - round_deg, mark_m);
        /* Of two that are as near, the one that the house sees beside the straight way, not behind.
         */
        bool other_shows = fabsf(other.x - straight.x) > fabsf(one.x - straight.x);
        if (is_clear(c, player, other) && (other_shows || !is_clear(c, player, one)))
            return other;
        if (is_clear(c, player, one))
            return one;
    }
    /* Short of it, and by enough to leave room for arms that float out, if that is clear too. */
    SkitVec3 near = short_of(c, player, here, straight);
    float back_m = fminf(arm_room_m, skit_floor_distance(near, here));
    SkitVec3 roomy = skit_along(near, skit_facing_vector(skit_facing_toward(near, here)), back_m);
    return is_clear(c, player, roomy) ? roomy : near;
}

static int32_t glide_frames(const SkitCompiler *c, const SkitCue *cue, float way_m)
{
    float usual_sec = fmaxf(glide_sec, way_m / glide_mps);
    /* A drawing for each quarter turn at least, or a spin would seem to go backward. */
    int32_t spin_frames = 4 * abs(cue->spin) * c->timeline->style.character_step;
    return MAX(skit_some_frames(c, skit_or(cue->duration_sec, usual_sec)), spin_frames);
}

/* Somebody who leaves their seat behind unfolds, since they have to land on their feet. */
static void glide(SkitCompiler *c, SkitPlayer *player, SkitSpan span, SkitVec3 to)
{
    if (skit_floor_distance(skit_position_of(player), to) < slack_m)
        return;
    if (player->seat_of) {
        int32_t frames = MIN(span.end_frame - span.start_frame, skit_frames(c, glide_sec));
        SKIT_PUSH(c->arena, player->track->postures,
                  (SkitPostureKey){span.start_frame, SKIT_STAND, frames});
        player->seat_of = NULL;
    }
    skit_key_move(c, player, span, to, SKIT_EASE_OUT);
    player->free_frame = span.start_frame;
    skit_add_event(c, (SkitEvent){span.start_frame, span.end_frame, SKIT_EVENT_MOVE, player->bit});
}

/* A key every quarter turn, so each step turns the short way round. */
static void spin(SkitCompiler *c, SkitPlayer *player, SkitSpan span, int32_t turns)
{
    int32_t quarters = 4 * abs(turns), frames = span.end_frame - span.start_frame;
    float facing_deg = skit_angle_at(&player->track->facing, span.start_frame);
    for (int32_t i = 1; i <= quarters; i++) {
        SkitSpan quarter = {span.start_frame + frames * (i - 1) / quarters,
                            span.start_frame + frames * i / quarters};
        skit_key_facing(c, player, quarter,
                        facing_deg + (turns < 0 ? -90.f : 90.f) * (float)(i % 4), SKIT_EASE_LINEAR);
    }
    player->keeps_facing = true;
    skit_glance(c, player, span, skit_no_target());
    skit_add_event(c, (SkitEvent){span.start_frame, span.end_frame, SKIT_EVENT_MOVE, player->bit});
}

/* A hand goes out to whoever is pushed off, if they are near enough for that to read. */
static void reach_to_push(SkitCompiler *c, SkitPlayer *player, const SkitPlace *away, int32_t frame)
{
    SkitVec3 here = skit_vec3_at(&player->track->position, frame);
    if (away->player && frame >= skit_reach_frames(c) &&
        skit_floor_distance(here, away->point) < push_from_m)
        SKIT_PUSH(c->arena, c->pushes, (SkitPush){frame, player, away->player});
}

static SkitPlace place_apart(SkitCompiler *c, const SkitPlayer *player, const SkitCue *cue,
                             const char *name)
{
    SkitPlace place = skit_place(c, name);
    if (name && !place.found)
        skit_warn(c->diags, cue->where, "cue.not_on_stage",
                  "%s is not on stage, so drift %s does not go by them", name, cue->id);
    place.found &= place.player != player;
    return place;
}

int32_t skit_block_drift(SkitCompiler *c, SkitPlayer *player, const SkitCue *cue, int32_t start)
{
    SkitPlace away = place_apart(c, player, cue, cue->away);
    SkitPlace toward = place_apart(c, player, cue, cue->toward);
    SkitPlayer *pushed = away.found ? away.player : NULL;
    if (pushed) {
        start = skit_interrupt(c, pushed, MAX(start, player->free_frame));
        away.point = skit_position_of(pushed);
    }
    if (away.found || toward.found)
        start = skit_interrupt(c, player, start);

    SkitVec3 here = skit_position_of(player), there = here;
    SkitVec3 push = glms_vec3_scale(skit_facing_vector(skit_facing_toward(away.point, here)),
                                    toward.found ? push_m : skit_or(cue->distance_m, push_m));
    if (toward.found)
        there = drift_toward(c, player, &toward, skit_or(cue->distance_m, INFINITY));
    else if (away.found)
        there = short_of(c, player, here, glms_vec3_add(here, push));

    SkitSpan span = {start, start + glide_frames(c, cue, skit_floor_distance(here, there))};
    glide(c, player, span, there);
    /* Without gravity, things push back. */
    if (away.found)
        reach_to_push(c, player, &away, start);
    if (pushed)
        glide(c, pushed, span, short_of(c, pushed, away.point, glms_vec3_sub(away.point, push)));
    if (cue->spin) {
        spin(c, player, span, cue->spin);
    } else if (toward.found) {
        skit_turn(c, player, start, skit_cheated_facing(here, toward.point));
        skit_attend(c, player, start, skit_target_named(c, player, cue->toward));
    }
    return span.end_frame;
}

static void check_afloat(SkitCompiler *c, const SkitCue *cue, const char *who)
{
    const SkitPlayer *player = skit_player(c, who);
    int32_t start = skit_timed(c, cue)->start_frame;
    if (!player || !skit_on_stage_at(player->track, start) || skit_flight_at(player, start))
        return;
    skit_warn(c->diags, cue->where, "drift.not_afloat",
              "%s is on the floor as drift %s starts, and slides along it", who, cue->id);
    skit_hint(c->diags, "time the drift inside a float, or make it a walk");
}

static void key_push(SkitCompiler *c, const SkitPush *push)
{
    SkitVec3 here = skit_vec3_at(&push->player->track->position, push->frame);
    SkitVec3 point = skit_vec3_at(&push->other->track->position, push->frame);
    float facing_deg = skit_angle_at(&push->player->track->facing, push->frame);
    bool on_left = skit_wrap_deg(skit_facing_toward(here, point) - facing_deg) > 0;
    point = skit_along(point, skit_facing_vector(skit_facing_toward(point, here)),
                       push->other->radius_m);
    point.y = skit_shoulder_height_m(push->other, push->frame) - 0.15f +
              skit_lift_at(&push->other->track->floats, push->frame).y;
    skit_key_reach(c, push->player, push->frame, on_left ? SKIT_LEFT : SKIT_RIGHT, point);
}

void skit_finish_drifts(SkitCompiler *c)
{
    SKIT_EACH (const SkitPush, push, c->pushes)
        key_push(c, push);
    /* A spin alone moves nobody, so on the floor it is a twirl on the spot. */
    SKIT_EACH (const SkitCue, cue, c->scene->cues) {
        if (cue->type == SKIT_CUE_DRIFT && (cue->away || cue->toward)) {
            check_afloat(c, cue, cue->character);
            check_afloat(c, cue, cue->away);
        }
    }
}

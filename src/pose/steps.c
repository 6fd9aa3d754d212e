/* Walking, and turning on the spot. A foot that is down keeps its place and its bearing in the set,
 * whatever the body above it does. */
#include "pose/puppet.h"
#include "timeline/keys.h"

/* Each foot steps once for every turn of up to this much. */
static const float turn_cycle_deg = 95;
/* How high a foot is lifted, in heights of the hips, for a turn of `full_lift_deg` or more. */
static const float turn_lift = 0.07f, full_lift_deg = 40;

/* In a move from one footing to another, the left foot sets off early and the right lands late. A
 * step takes longer the further it goes. These are shares of the move. */
static const float step_margin = 0.05f, shortest_step = 0.45f, longest_step = 0.8f,
                   step_per_m = 0.3f;
static const float highest_step_m = 0.07f;

SkitPlace skit_puppet_foot_at(const SkitPuppet *puppet, SkitPlace foot, int32_t frame)
{
    const SkitActorState *state = puppet->state;
    SkitVec3 away = glms_vec3_sub(skit_vec3_at(&state->track->position, frame), state->position);
    foot = skit_place_turned(foot, skit_angle_at(&state->track->facing, frame) - state->facing_deg);
    foot.position = glms_vec3_add(foot.position, skit_turn_y(away, -state->facing_deg));
    return foot;
}

SkitFooting skit_step_between(const SkitRig *rig, const SkitFooting *from, const SkitFooting *to,
                              float share)
{
    SkitFooting footing;
    for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++) {
        SkitJoint joint = skit_sided(SKIT_FOOT_L, side);
        SkitPlace a = from->feet[side], b = to->feet[side], *foot = &footing.feet[side];
        float way_m = skit_floor_distance(a.position, b.position) +
                      rig->body.foot_m * (1 - fabsf(glms_quat_dot(a.axes, b.axes)));
        float length = fminf(shortest_step + step_per_m * way_m, longest_step);
        float start = side == SKIT_LEFT ? step_margin : 1 - step_margin - length;
        float swung = glm_clamp_zo((share - start) / length);
        float eased = skit_ease(SKIT_EASE_IN_OUT, swung);
        *foot = (SkitPlace){glms_vec3_lerp(a.position, b.position, eased),
                            glms_quat_nlerp(a.axes, b.axes, (eased + swung) / 2)};
        /* It is the shoe's lowest point that has to clear the floor, however the shoe is turning.
         */
        float clear_m =
            glm_lerp(skit_underside_m(rig, joint, a), skit_underside_m(rig, joint, b), eased) +
            fminf(way_m, highest_step_m) * sinf(swung * GLM_PIf);
        foot->position.y += clear_m - skit_underside_m(rig, joint, *foot);
    }
    return footing;
}

static float facing_between_frames(const SkitActor *track, float frame)
{
    int32_t whole = (int32_t)floorf(frame);
    float from_deg = skit_angle_at(&track->facing, whole);
    return from_deg + skit_wrap_deg(skit_angle_at(&track->facing, whole + 1) - from_deg) *
                          (frame - (float)whole);
}

/* Follows the walk's own keys, so that a foot stays planted round a corner too. */
static SkitFoothold foothold_on_the_way(const void *way, float distance_m)
{
    const SkitPuppet *puppet = way;
    const SkitActorState *state = puppet->state;
    const SkitActor *track = state->track;
    const SkitVec3Keys *keys = &track->position;
    const SkitWalkSpan *walk =
        &track->walks.items[SKIT_BEGUN(track->walks, puppet->sample->stepped_frame) - 1];

    SkitVec3 at = skit_vec3_at(keys, walk->start_frame);
    float frame = (float)walk->start_frame;
    bool last = false;
    for (size_t i = SKIT_BEGUN(*keys, walk->start_frame); !last && distance_m > 0; i++) {
        last = i == keys->count || keys->items[i].frame >= walk->end_frame;
        int32_t next_frame = last ? walk->end_frame : keys->items[i].frame;
        SkitVec3 next = skit_vec3_at(keys, next_frame);
        float leg_m = skit_floor_distance(at, next);
        float share = leg_m > distance_m ? distance_m / leg_m : 1;
        at = glms_vec3_lerp(at, next, share);
        frame = glm_lerp(frame, (float)next_frame, share);
        distance_m -= leg_m;
    }
    return (SkitFoothold){
        skit_flat(skit_turn_y(glms_vec3_sub(at, state->position), -state->facing_deg)),
        skit_wrap_deg(facing_between_frames(track, frame) - state->facing_deg)};
}

/* Getting down on all fours, or up again, is too big a move to fade: the feet step there. */
static void crawl(SkitPuppet *puppet, const SkitClip *gait, SkitPlay play, float afoot)
{
    const SkitActor *track = puppet->state->track;
    const SkitWalkSpan *span =
        &track->walks.items[SKIT_BEGUN(track->walks, puppet->sample->stepped_frame) - 1];
    float since_sec = skit_puppet_sec_since(puppet, span->start_frame);
    float until_sec = -skit_puppet_sec_since(puppet, span->end_frame);
    float down = fminf(fminf(since_sec, until_sec) * SKIT_CLIP_FPS / (float)gait->row->fade, 1);

    SkitTransform locals[SKIT_JOINT_COUNT];
    play.weight = 1;
    SkitPose fours = skit_clip_pose(gait, puppet->pose.rig, &play, locals);
    SkitFooting upright = skit_footing_of(&puppet->pose), crawling = skit_footing_of(&fours);
    for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++)
        upright.feet[side] =
            skit_puppet_foot_at(puppet, upright.feet[side],
                                since_sec < until_sec ? span->start_frame : span->end_frame);
    SkitFooting footing = skit_step_between(fours.rig, &upright, &crawling, down);
    skit_pose_blend(&puppet->pose, &fours, skit_ease(SKIT_EASE_IN_OUT, down) * afoot);
    if (down < 1 && afoot == 1)
        skit_footing_restore(&puppet->pose, &footing);
}

static void walk(SkitPuppet *puppet)
{
    const SkitWalkState *state = &puppet->state->walk;
    const SkitClip *gait = skit_poser_clip(puppet->poser, state->gait);
    SkitRoute route = {state->distance_m, state->total_m, foothold_on_the_way, puppet};
    SkitPlay play = skit_play(skit_gait_time_sec(gait, puppet->pose.rig, &route));
    play.weight = skit_ease(SKIT_EASE_IN_OUT, state->weight);
    play.route = &route;
    float afoot = fminf(skit_puppet_in(puppet, SKIT_STAND) + skit_puppet_in(puppet, SKIT_CROUCH) +
                            skit_puppet_in(puppet, SKIT_LEAN),
                        1);
    if (gait->on_all_fours)
        crawl(puppet, gait, play, afoot);
    else
        skit_puppet_play(puppet, gait, play, (SkitShares){afoot, afoot, {afoot, afoot}});
}

static void play_once(SkitPuppet *puppet, SkitSupport which, float time_sec)
{
    const SkitClip *clip = puppet->poser->supports[which];
    SkitPlay play = skit_play(time_sec);
    play.weight = skit_puppet_at_ease(puppet);
    if (time_sec > 0 && time_sec < clip->duration_sec)
        skit_puppet_play(puppet, clip, play, (SkitShares){1, 1, {1, 1}});
}

/* The body draws back before it sets off, and sways on a little when it stops. */
static void gather_and_settle(SkitPuppet *puppet)
{
    const SkitActor *track = puppet->state->track;
    size_t begun = SKIT_BEGUN(track->walks, puppet->sample->stepped_frame);
    if (begun > 0)
        play_once(puppet, SKIT_PULL_UP,
                  skit_puppet_sec_since(puppet, track->walks.items[begun - 1].end_frame));
    if (begun < track->walks.count)
        play_once(puppet, SKIT_SET_OFF,
                  skit_puppet_sec_since(puppet, track->walks.items[begun].start_frame) +
                      puppet->poser->supports[SKIT_SET_OFF]->duration_sec);
}

static void narrow(SkitSpan *span, int32_t start_frame, int32_t end_frame)
{
    span->start_frame = start_frame > span->start_frame ? start_frame : span->start_frame;
    span->end_frame = end_frame < span->end_frame ? end_frame : span->end_frame;
}

/* The turn that is under way, less any of it in which a walk or a change of posture has the feet.
 */
static SkitSpan turn_on_the_spot(const SkitActor *track, int32_t frame)
{
    size_t keys = SKIT_BEGUN(track->facing, frame), walks = SKIT_BEGUN(track->walks, frame);
    if (keys == 0 || keys == track->facing.count)
        return (SkitSpan){0};
    SkitSpan turn = {track->facing.items[keys - 1].frame, track->facing.items[keys].frame};
    narrow(&turn, walks ? track->walks.items[walks - 1].end_frame : 0,
           walks < track->walks.count ? track->walks.items[walks].start_frame : INT32_MAX);
    const SkitPostureKey *key = skit_posture_at(track, frame);
    narrow(&turn, key == track->postures.items ? 0 : key->frame + key->blend_frames,
           key == SKIT_LAST(track->postures) ? INT32_MAX : key[1].frame);
    return turn;
}

static void step_round(SkitPuppet *puppet)
{
    const SkitActorState *state = puppet->state;
    int32_t frame = puppet->sample->stepped_frame;
    SkitSpan turn = turn_on_the_spot(state->track, frame);
    if (frame <= turn.start_frame || frame >= turn.end_frame)
        return;
    float from_deg = skit_angle_at(&state->track->facing, turn.start_frame);
    float whole_deg =
        skit_wrap_deg(skit_angle_at(&state->track->facing, turn.end_frame) - from_deg);
    float weight = skit_puppet_at_ease(puppet), cycles = ceilf(fabsf(whole_deg) / turn_cycle_deg);
    if (weight == 0 || cycles == 0)
        return;
    /* A foot that is up and down again between two drawings is seen to slide. */
    int32_t drawings =
        (turn.end_frame - turn.start_frame) / puppet->sample->timeline->style.character_step;
    cycles = glm_clamp(floorf((float)drawings / 4), 1, cycles);
    float along =
        cycles * (float)(frame - turn.start_frame) / (float)(turn.end_frame - turn.start_frame);
    float lift_m = turn_lift * puppet->pose.rig->body.hip_height_m *
                   fminf(fabsf(whole_deg) / full_lift_deg, 1);

    SkitFooting footing = skit_footing_of(&puppet->pose);
    for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++) {
        /* The foot on the inside of the turn opens first, and the other closes up to it. */
        bool leads = (side == SKIT_LEFT) == (whole_deg > 0);
        float swung = glm_clamp_zo(2 * (along - floorf(along)) - (leads ? 0.0f : 1.0f));
        float done = (floorf(along) + skit_ease(SKIT_EASE_IN_OUT, swung)) / cycles;
        float twist_deg = skit_wrap_deg(from_deg + whole_deg * done - state->facing_deg);
        footing.feet[side] = skit_place_turned(footing.feet[side], twist_deg * weight);
        footing.feet[side].position.y += lift_m * sinf(swung * GLM_PIf) * weight;
    }
    skit_footing_restore(&puppet->pose, &footing);
}

void skit_pose_steps(SkitPuppet *puppet)
{
    gather_and_settle(puppet);
    if (puppet->state->walk.gait)
        walk(puppet);
    else
        step_round(puppet);
}

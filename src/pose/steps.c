/* Walking, and the little steps of a turn on the spot. */
#include "pose/puppet.h"
#include "timeline/keys.h"

/* Both feet have stepped once by the time that the body has turned this far. */
static const float turn_cycle_deg = 150;
static const float full_turn_dps = 90;

/* Follows the walk's own keys, so that a foot stays planted round a corner too. */
static SkitVec3 point_on_the_way(const void *way, float distance_m)
{
    const SkitPuppet *puppet = way;
    const SkitActor *track = puppet->state->track;
    const SkitVec3Keys *keys = &track->position;
    const SkitWalkSpan *walk =
        &track->walks.items[SKIT_BEGUN(track->walks, puppet->sample->stepped_frame) - 1];

    SkitVec3 at = skit_vec3_at(keys, walk->start_frame);
    bool last = false;
    for (size_t i = SKIT_BEGUN(*keys, walk->start_frame); !last && distance_m > 0; i++) {
        last = i == keys->count || keys->items[i].frame >= walk->end_frame;
        SkitVec3 next = last ? skit_vec3_at(keys, walk->end_frame) : keys->items[i].value;
        float leg_m = skit_floor_distance(at, next);
        at = leg_m > distance_m ? glms_vec3_lerp(at, next, distance_m / leg_m) : next;
        distance_m -= leg_m;
    }
    return skit_flat(
        skit_turn_y(glms_vec3_sub(at, puppet->state->position), -puppet->state->facing_deg));
}

static void walk(SkitPuppet *puppet)
{
    const SkitWalkState *state = &puppet->state->walk;
    const SkitClip *gait = skit_poser_clip(puppet->poser, state->gait);
    SkitRoute route = {state->distance_m, state->total_m, point_on_the_way, puppet};
    SkitPlay play = skit_play(skit_gait_time_sec(gait, puppet->pose.rig, &route));
    play.weight = skit_ease(SKIT_EASE_IN_OUT, state->weight);
    play.route = &route;
    float afoot = fminf(skit_puppet_in(puppet, SKIT_STAND) + skit_puppet_in(puppet, SKIT_CROUCH) +
                            skit_puppet_in(puppet, SKIT_LEAN),
                        1);
    skit_puppet_play(puppet, gait, play, (SkitShares){afoot, afoot, {afoot, afoot}});
}

void skit_pose_steps(SkitPuppet *puppet)
{
    const SkitActorState *state = puppet->state;
    if (state->walk.gait)
        walk(puppet);

    /* Facings wrap at 180 degrees, so the steps are counted from the last facing key. */
    size_t begun = SKIT_BEGUN(state->track->facing, puppet->sample->stepped_frame);
    float turned_deg =
        skit_wrap_deg(state->facing_deg - state->track->facing.items[begun ? begun - 1 : 0].value);
    const SkitClip *clip = puppet->poser->supports[SKIT_TURN_STEPS];
    SkitPlay play = skit_play(fabsf(turned_deg) / turn_cycle_deg * clip->duration_sec);
    play.weight = fminf(fabsf(state->turn_dps) / full_turn_dps, 1) * skit_puppet_at_ease(puppet);
    play.mirrored = state->turn_dps < 0;
    if (!state->walk.gait)
        skit_puppet_play(puppet, clip, play, (SkitShares){1, 1, {1, 1}});
}

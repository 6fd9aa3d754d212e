/* Gestures play in two halves: the body before the head turns to look, and the arms after, since a
 * hand may be placed from the head. */
#include "base/names.h"
#include "pose/puppet.h"
#include "timeline/keys.h"

/* A fade takes no more than this share of a short span. */
static const float longest_fade = 0.4f;

/* Coming in, a gesture first draws back a little, then goes past its pose and settles. */
static const SkitWeightKey way_in[] = {{0, 0}, {0.16f, -0.04f}, {0.74f, 1.05f}, {1, 1}};

static float envelope(const SkitClip *clip, const SkitGestureState *gesture)
{
    float fade_sec =
        fminf((float)clip->row->fade / SKIT_CLIP_FPS, gesture->length_sec * longest_fade);
    float in = gesture->time_sec / fade_sec;
    for (size_t i = 1; i < SKIT_COUNT(way_in); i++) {
        const SkitWeightKey *from = &way_in[i - 1], *to = &way_in[i];
        if (in < to->at)
            return glm_lerp(from->weight, to->weight,
                            skit_ease(SKIT_EASE_IN_OUT, (in - from->at) / (to->at - from->at)));
    }
    return skit_ease(SKIT_EASE_IN_OUT, (gesture->length_sec - gesture->time_sec) / fade_sec);
}

/* A span longer than its clip holds at the onset; with none, a loop repeats a whole number of
 * times, and any other clip stretches. */
static float clip_time_sec(const SkitClip *clip, const SkitGestureState *gesture)
{
    float onset_sec = (float)clip->row->onset / SKIT_CLIP_FPS;
    float spare_sec = gesture->length_sec - clip->duration_sec;
    if (onset_sec > 0 && spare_sec > 0)
        return fmaxf(fminf(gesture->time_sec, onset_sec), gesture->time_sec - spare_sec);
    float plays = clip->loop ? fmaxf(roundf(gesture->length_sec / clip->duration_sec), 1) : 1;
    return gesture->time_sec / gesture->length_sec * plays * clip->duration_sec;
}

static bool holds_at(const SkitPuppet *puppet, SkitSide side, int32_t frame)
{
    SKIT_EACH (const SkitProp, prop, puppet->sample->scene->props) {
        const SkitPropKey *key = skit_prop_place_at(prop, frame);
        if (key->hand == side && skit_same(key->held_by, puppet->state->track->id))
            return true;
    }
    return false;
}

static bool is_to_the_left(const SkitPuppet *puppet, const SkitTarget *target, int32_t frame)
{
    const SkitTimedScene *scene = puppet->sample->scene;
    const SkitProp *prop = SKIT_FIND(scene->props, target->prop);
    const SkitPropKey *key = prop ? skit_prop_place_at(prop, frame) : NULL;
    const SkitActor *actor = SKIT_FIND(scene->actors, key ? key->held_by : target->actor);
    SkitVec3 point = actor ? skit_vec3_at(&actor->position, frame)
                     : key ? key->position
                           : target->point;
    const SkitActor *self = puppet->state->track;
    float toward_deg = skit_facing_toward(skit_vec3_at(&self->position, frame), point);
    const float well_left_deg = 15;
    return skit_given(point.x) &&
           skit_wrap_deg(toward_deg - skit_angle_at(&self->facing, frame)) > well_left_deg;
}

/* Rows are written for the right hand. The choice goes by one frame of the span, so that it cannot
 * change part of the way through. */
static bool is_left_handed(const SkitPuppet *puppet, const SkitClip *clip,
                           const SkitGestureSpan *span)
{
    int32_t frame = span->start_frame + (span->end_frame - span->start_frame) / 2;
    bool left = holds_at(puppet, SKIT_LEFT, frame), right = holds_at(puppet, SKIT_RIGHT, frame);
    if (left != right)
        return clip->row->with_prop ? left : right;
    return clip->aims && is_to_the_left(puppet, &span->target, frame);
}

static SkitPlay play_of(const SkitPuppet *puppet, const SkitClip *clip,
                        const SkitGestureState *gesture)
{
    SkitPlay play = skit_play(clip_time_sec(clip, gesture));
    play.weight = envelope(clip, gesture);
    play.mirrored = is_left_handed(puppet, clip, gesture->span);
    return play;
}

float skit_puppet_arm_held(const SkitPuppet *puppet, SkitSide side)
{
    float held = 0;
    for (size_t i = 0; i < puppet->state->gesture_count; i++) {
        const SkitGestureState *gesture = &puppet->state->gestures[i];
        const SkitClip *clip = skit_poser_clip(puppet->poser, gesture->span->gesture);
        SkitPlay play = play_of(puppet, clip, gesture);
        if (gesture->span->held && clip->uses_arm[play.mirrored ? !side : side])
            held = glm_clamp(play.weight, held, 1);
    }
    return held;
}

void skit_pose_gesture_bodies(SkitPuppet *puppet)
{
    for (size_t i = 0; i < puppet->state->gesture_count; i++) {
        const SkitGestureState *gesture = &puppet->state->gestures[i];
        const SkitClip *clip = skit_poser_clip(puppet->poser, gesture->span->gesture);
        skit_puppet_play(puppet, clip, play_of(puppet, clip, gesture),
                         (SkitShares){.trunk = 1, .legs = skit_puppet_at_ease(puppet)});
    }
}

void skit_pose_gesture_arms(SkitPuppet *puppet, const SkitPosedFrame *frame)
{
    const SkitActorState *state = puppet->state;
    /* A hand goes on carrying, unless the gesture is made with a prop or neither hand is free. */
    float both = state->hands[SKIT_LEFT].hold_weight * state->hands[SKIT_RIGHT].hold_weight;
    for (size_t i = 0; i < state->gesture_count; i++) {
        const SkitGestureState *gesture = &state->gestures[i];
        const SkitClip *clip = skit_poser_clip(puppet->poser, gesture->span->gesture);
        SkitPlay play = play_of(puppet, clip, gesture);
        play.target =
            skit_puppet_from_set(puppet, skit_puppet_target(puppet, frame, &gesture->span->target));
        SkitShares parts = {0};
        for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++)
            parts.arms[side] = clip->row->with_prop ? 1 : 1 - state->hands[side].hold_weight + both;
        skit_puppet_play(puppet, clip, play, parts);
    }
}

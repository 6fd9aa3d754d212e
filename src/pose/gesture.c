/* Gestures play in two halves: the body before the head turns to look, and the arms after, since a
 * hand may be placed from the head. */
#include "base/names.h"
#include "pose/puppet.h"
#include "timeline/keys.h"

/* A fade takes no more than this share of a short span. */
static const float longest_fade = 0.4f;

/* A target that is further than this to one side gets the arm on that side. */
static const float well_aside_deg = 35;
static const float off_lens_deg = 50;

/* The face gets there this many times sooner than the body. */
static const float face_speed = 2;
/* A tool appears once the hand is moving, at this weight, where the eye does not catch it. */
static const float tool_shows = 0.2f;

/* An arm leaves its stance this long before a gesture, and goes back over as long after. */
static const float readying_sec = 0.35f;
enum { recent_gestures = 16 };

static const float highest_step_m = 0.05f;

/* Coming in, a gesture first draws back a little, then goes past its pose and settles. */
static const SkitWeightKey way_in[] = {{0, 0}, {0.12f, -0.04f}, {0.8f, 1.05f}, {1, 1}};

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

/* Choices go by this one frame of a span, so that they cannot change part of the way through. */
static int32_t middle_frame(const SkitGestureSpan *span)
{
    return span->start_frame + (span->end_frame - span->start_frame) / 2;
}

static bool is_left_handed(const SkitPuppet *puppet, const SkitClip *clip,
                           const SkitGestureSpan *span)
{
    int32_t frame = middle_frame(span);
    bool left = holds_at(puppet, SKIT_LEFT, frame), right = holds_at(puppet, SKIT_RIGHT, frame);
    if (skit_same(clip->row->reply, clip->name))
        return false; /* Or two hands would not meet. */
    const SkitProp *with = SKIT_FIND(puppet->sample->scene->props, span->prop);
    if (with)
        return skit_prop_place_at(with, span->start_frame)->hand == SKIT_LEFT;
    if (left != right)
        return clip->row->hand == SKIT_LEAD_PROP ? left : right;
    const SkitActor *track = puppet->state->track;
    if (track->wound.clip && track->wound.frame <= frame)
        return skit_posture_at(track, frame)->posture != SKIT_SIT_FLOOR;

    SkitVec3 spot = skit_target_spot(puppet->sample->scene, &span->target, frame);
    if (clip->aims && skit_given(spot.x)) {
        float bearing_deg = skit_puppet_bearing_deg(puppet, spot, frame);
        if (fabsf(bearing_deg) > well_aside_deg)
            return bearing_deg > 0;
    }
    bool left_upstage = skit_puppet_upstage(puppet, frame) == SKIT_LEFT;
    switch (clip->row->hand) {
    case SKIT_LEAD_UPSTAGE: return left_upstage;
    case SKIT_LEAD_DOWNSTAGE: return !left_upstage;
    case SKIT_LEAD_PROP: return left_upstage && clip->aims;
    case SKIT_LEAD_RIGHT: break;
    }
    return false;
}

/* With nothing to aim at, an arm goes ahead: but not down the lens, where it would be a stump. */
static SkitVec3 aim_point(const SkitPuppet *puppet, const SkitPosedFrame *frame,
                          const SkitGestureSpan *span)
{
    SkitVec3 point = skit_puppet_target(puppet, frame, &span->target);
    if (skit_given(point.x))
        return skit_puppet_from_set(puppet, point);
    float lens_deg = skit_puppet_lens_deg(puppet);
    float away = skit_puppet_upstage(puppet, middle_frame(span)) == SKIT_LEFT ? 1 : -1;
    float yaw_deg = away * glm_clamp(off_lens_deg + away * lens_deg, 0, off_lens_deg);
    const float far_m = 100;
    return glms_vec3_scale(skit_rotate(puppet->axes, skit_facing_vector(yaw_deg)), far_m);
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

float skit_puppet_arm_gesturing(const SkitPuppet *puppet, SkitSide side)
{
    const SkitActor *track = puppet->state->track;
    int32_t soon = puppet->sample->stepped_frame + puppet->sample->timeline->fps;
    size_t begun = SKIT_BEGUN(track->gestures, soon);
    float busy = 0;
    for (size_t i = begun > recent_gestures ? begun - recent_gestures : 0; i < begun; i++) {
        const SkitGestureSpan *span = &track->gestures.items[i];
        float clear_sec = fmaxf(-skit_puppet_sec_since(puppet, span->start_frame),
                                skit_puppet_sec_since(puppet, span->end_frame));
        if (clear_sec >= readying_sec)
            continue;
        const SkitClip *clip = skit_poser_clip(puppet->poser, span->gesture);
        /* Nobody flinches or slumps with a hand on their hip. */
        if (clip->row->expression || clip->row->stands ||
            clip->uses_arm[is_left_handed(puppet, clip, span) ? !side : side])
            busy = fmaxf(busy, skit_ease(SKIT_EASE_IN_OUT, 1 - clear_sec / readying_sec));
    }
    return busy;
}

/* Between moods, the face of somebody who is wounded goes back to pain and not to rest. */
static const SkitExpression *in_pain(const SkitPuppet *puppet, const SkitExpression *mood)
{
    if (skit_puppet_wounded(puppet) < 1 || !skit_same(mood->id, "neutral"))
        return mood;
    const SkitExpression *hurt = SKIT_FIND(puppet->sample->timeline->library.expressions, "hurt");
    return hurt ? hurt : mood;
}

static void show_expression(const SkitPuppet *puppet, const SkitClip *clip,
                            const SkitGestureState *gesture, SkitPosedActor *posed)
{
    const SkitExpression *mood = in_pain(puppet, puppet->state->expression.now);
    const SkitExpression *own =
        SKIT_FIND(puppet->sample->timeline->library.expressions, clip->row->expression);
    /* What goes on under dialogue gives way to the mood of the lines. */
    if (!own || (gesture->span->held && !skit_same(mood->id, "neutral")))
        return;
    posed->expression.before = mood;
    posed->expression.now = own;
    posed->expression.weight = glm_clamp_zo(envelope(clip, gesture) * face_speed);
}

static void show_tools(const SkitPuppet *puppet, const SkitClip *clip,
                       const SkitGestureState *gesture, SkitPosedActor *posed)
{
    if (clip->row->props.count == 0 || skit_works_at_something(clip->row) ||
        envelope(clip, gesture) <= tool_shows)
        return;
    SkitSide side = is_left_handed(puppet, clip, gesture->span) ? SKIT_LEFT : SKIT_RIGHT;
    SKIT_EACH (const char *const, name, clip->row->props) {
        const SkitPropKind *kind = SKIT_FIND(puppet->sample->timeline->library.props, *name);
        if (kind && puppet->state->hands[side].hold_weight == 0) {
            posed->tools[side] = (SkitTool){kind, skit_puppet_tipped_deg(puppet, posed, side)};
            posed->hands[side] = SKIT_HAND_HOLD;
        }
        side = side == SKIT_LEFT ? SKIT_RIGHT : SKIT_LEFT;
    }
}

static void show_work(const SkitPuppet *puppet, const SkitClip *clip,
                      const SkitGestureState *gesture, SkitPosedActor *posed)
{
    SkitWork work;
    bool own = false;
    if (!skit_puppet_work(puppet, gesture->span, &work, &own))
        return;
    posed->working = true;
    posed->touching[SKIT_LEFT] = posed->touching[SKIT_RIGHT] = false;
    if (!own || !clip->row->props.count || envelope(clip, gesture) <= tool_shows)
        return;
    posed->workpiece = (SkitWorkpiece){
        SKIT_FIND(puppet->sample->timeline->library.props, clip->row->props.items[0]),
        skit_puppet_to_set(puppet, work.place.position),
        glms_quat_mul(skit_turn_to(puppet->state->facing_deg, 0), work.place.axes),
        2 * work.half_width_m};
}

void skit_pose_gesture_extras(const SkitPuppet *puppet, SkitPosedActor *posed)
{
    const SkitActorState *state = puppet->state;
    posed->expression.before = in_pain(puppet, state->expression.before);
    posed->expression.now = in_pain(puppet, state->expression.now);
    posed->expression.weight = state->expression.weight;
    for (size_t i = 0; i < state->gesture_count && !state->dead; i++) {
        const SkitGestureState *gesture = &state->gestures[i];
        const SkitClip *clip = skit_poser_clip(puppet->poser, gesture->span->gesture);
        show_expression(puppet, clip, gesture, posed);
        show_tools(puppet, clip, gesture, posed);
        show_work(puppet, clip, gesture, posed);
    }
}

/* A foot that a gesture moves as it fades in or out is picked up, and not dragged. */
static void pick_up_feet(SkitPose *pose, const SkitFooting *before, float weight)
{
    SkitFooting footing = skit_footing_of(pose);
    bool moved = false;
    for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++) {
        SkitVec3 *foot = &footing.feet[side].position;
        SkitVec3 middle_m = skit_v3(0, 0, pose->rig->body.foot_m / 2);
        float way_m = skit_floor_distance(skit_place_point(footing.feet[side], middle_m),
                                          skit_place_point(before->feet[side], middle_m)) /
                      fabsf(weight);
        float sunk_m =
            -skit_underside_m(pose->rig, skit_sided(SKIT_FOOT_L, side), footing.feet[side]);
        foot->y += fmaxf(sunk_m, 0) + fminf(way_m, highest_step_m) * fabsf(sinf(weight * GLM_PIf));
        moved |= way_m > 1e-3f;
    }
    if (moved)
        skit_footing_restore(pose, &footing);
}

void skit_pose_gesture_bodies(SkitPuppet *puppet)
{
    for (size_t i = 0; i < puppet->state->gesture_count; i++) {
        const SkitGestureState *gesture = &puppet->state->gestures[i];
        const SkitClip *clip = skit_poser_clip(puppet->poser, gesture->span->gesture);
        SkitPlay play = play_of(puppet, clip, gesture);
        SkitFooting before = skit_footing_of(&puppet->pose);
        skit_puppet_play(puppet, clip, play,
                         (SkitShares){.trunk = 1, .legs = skit_puppet_at_ease(puppet)});
        if (fabsf(play.weight) > 0.01f && play.weight != 1)
            pick_up_feet(&puppet->pose, &before, play.weight);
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
        play.open_deg = skit_puppet_open_deg(puppet);
        play.target = aim_point(puppet, frame, gesture->span);
        SkitPartner partner;
        if (skit_puppet_partner(puppet, &gesture->span->target, &partner))
            play.partner = &partner;
        SkitWork work;
        bool own = false;
        if (skit_puppet_work(puppet, gesture->span, &work, &own))
            play.work = &work;
        SkitShares parts = {0};
        for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++)
            parts.arms[side] =
                clip->row->hand == SKIT_LEAD_PROP ? 1 : 1 - state->hands[side].hold_weight + both;
        skit_puppet_play(puppet, clip, play, parts);
    }
}

/* The eyes get to a target first, the head follows most of the way, and the chest a little. */
#include "base/names.h"
#include "pose/puppet.h"
#include "timeline/keys.h"

static const float head_yaw_share = 0.85f, head_pitch_share = 0.65f, chest_share = 0.22f;
static const float most_yaw_deg = 78, most_pitch_deg = 32;
/* A head gives up on what is nearly behind it, or it would whip round as that crossed over. */
static const float behind_deg = 150;
/* Big heads would meet at the brow, so a face that closes in leads with its chin. */
static const float chin_up_deg = 27;
/* The eyes arrive this many times sooner than the head. */
static const float eye_speed = 3;

/* A face that is turned further from the lens than `open` is cheated back, to `profile` at most.
 * From `away` to `back` that is let go, and the back of the head is seen. */
static const float open_deg = 22, profile_deg = 50, away_deg = 120, back_deg = 160;
/* A small face needs its whole width to be read. */
static const float far_profile_deg = 36;
static const float foreground_deg = 140, foreground_chest_share = 0.7f;

/* There is one blink at a chance moment of each period, but none just after a cut. */
static const float blink_period_sec = 3.3f, first_blink_sec = 0.5f, blink_sec = 0.07f;
/* There is another part way through any wide turn of the head, once the eyes have led it. */
static const float blinking_turn_deg = 40, turning_blink_sec = 0.14f;

static float cheat_deg(const SkitPuppet *puppet, float from_lens_deg)
{
    const SkitShot *shot = puppet->sample->shot;
    float far = shot && shot->size >= SKIT_LS ? 1 - puppet->pose.face.close_in : 0;
    float off_deg = fabsf(from_lens_deg);
    float room_deg = glm_lerp(profile_deg, far_profile_deg, far) - open_deg;
    if (off_deg <= open_deg)
        return 0;
    float shown_deg = open_deg + room_deg * tanhf((off_deg - open_deg) / (room_deg * 1.5f));
    float kept = 1 - skit_ease(SKIT_EASE_IN_OUT, (off_deg - away_deg) / (back_deg - away_deg));
    return copysignf((off_deg - shown_deg) * kept, -from_lens_deg);
}

/* Whether the shot is over their shoulder. They are cheated the other way, to show their back. */
static bool is_foreground(const SkitPuppet *puppet)
{
    const SkitShot *shot = puppet->sample->shot;
    return shot && skit_same(shot->over, puppet->state->track->id);
}

/* From the head to a point of the set, in the puppet's own axes. */
static SkitVec3 way_to(const SkitPuppet *puppet, const SkitPosedFrame *frame, SkitVec3 point)
{
    SkitVec3 cranium = frame->actors[puppet->state - frame->sample->actors].cranium;
    SkitVec3 way = skit_turn_y(glms_vec3_sub(point, cranium), -puppet->state->facing_deg);
    return skit_unrotate(puppet->axes, way);
}

/* The head's yaw and pitch for a target. */
static SkitVec2 head_angles(const SkitPuppet *puppet, const SkitPosedFrame *frame,
                            const SkitTarget *target)
{
    SkitVec3 point = skit_puppet_target(puppet, frame, target);
    float yaw_deg = 0, pitch_deg = 0, close_in = puppet->pose.face.close_in;
    if (skit_given(point.x)) {
        SkitVec3 way = way_to(puppet, frame, point);
        float heed = 1 - puppet->pose.face.look_away;
        yaw_deg = skit_yaw_deg(way);
        heed *= 1 - skit_ease(SKIT_EASE_IN_OUT, (fabsf(yaw_deg) - behind_deg) / (180 - behind_deg));
        yaw_deg = glm_clamp(yaw_deg * head_yaw_share, -most_yaw_deg, most_yaw_deg) * heed;
        pitch_deg =
            glm_clamp(skit_pitch_deg(way) * head_pitch_share, -most_pitch_deg, most_pitch_deg) *
            heed;
        pitch_deg =
            glm_lerp(pitch_deg,
                     glm_clamp(skit_pitch_deg(way), -most_pitch_deg, most_pitch_deg) - chin_up_deg,
                     close_in);
    }
    float lens_deg = skit_yaw_deg(way_to(puppet, frame, frame->sample->camera.position));
    if (is_foreground(puppet))
        return skit_v2(lens_deg + copysignf(foreground_deg, skit_wrap_deg(yaw_deg - lens_deg)), 0);
    yaw_deg += cheat_deg(puppet, skit_wrap_deg(yaw_deg - lens_deg)) * (1 - close_in * close_in);
    return skit_v2(glm_clamp(yaw_deg, -most_yaw_deg, most_yaw_deg), pitch_deg);
}

/* A head dips as it turns, goes a little too far, and comes back. */
static SkitVec2 swing(SkitVec2 from, SkitVec2 to, float t)
{
    const float dip = 0.1f, overshoot = 0.07f, sets_off_at = 0.1f, furthest_at = 0.78f;
    float out = skit_ease(SKIT_EASE_IN_OUT, (t - sets_off_at) / (furthest_at - sets_off_at));
    float back = skit_ease(SKIT_EASE_IN_OUT, (t - furthest_at) / (1 - furthest_at));
    SkitVec2 angles = glms_vec2_lerp(from, to, out * (1 + overshoot) - back * overshoot);
    angles.y += dip * fabsf(to.x - from.x) * sinf(out * GLM_PIf);
    return angles;
}

void skit_pose_look(SkitPuppet *puppet, const SkitPosedFrame *frame)
{
    const SkitActorState *state = puppet->state;
    SkitPose *pose = &puppet->pose;
    puppet->ahead = skit_rotate(skit_pose_rotation(pose, SKIT_HEAD), skit_v3(0, 0, 1));
    SkitVec2 angles = head_angles(puppet, frame, &state->look.now);
    if (state->look.weight < 1)
        angles = swing(head_angles(puppet, frame, &state->look.before), angles, state->look.weight);

    /* A chest that is stretching for something, lying on its back or slack stays as it is. */
    float reaching = fmaxf(state->hands[0].reach_weight, state->hands[1].reach_weight);
    float resting = skit_puppet_in(puppet, SKIT_LIE) + skit_puppet_slack(puppet);
    float share = is_foreground(puppet) ? foreground_chest_share : chest_share;
    float chest_deg = angles.x * share * (1 - reaching) * (1 - resting);
    SkitQuat chest = skit_turn_to(chest_deg, 0);
    SkitQuat head = glms_quat_mul(skit_turn_to(angles.x, angles.y), glms_quat_conjugate(chest));
    skit_pose_turn(pose, SKIT_CHEST, skit_turn_within(puppet->axes, chest));
    skit_pose_turn(pose, SKIT_HEAD, skit_turn_within(puppet->axes, head));
}

static bool is_blinking(const SkitPuppet *puppet, float gaze_turn_deg)
{
    const SkitSample *sample = puppet->sample;
    const SkitTimeline *timeline = sample->timeline;
    float shut_sec = fmaxf((float)timeline->style.character_step / (float)timeline->fps, blink_sec);
    if (gaze_turn_deg > blinking_turn_deg && sample->shot_sec >= first_blink_sec) {
        const SkitActor *track = puppet->state->track;
        int32_t frame =
            track->looks.items[SKIT_BEGUN(track->looks, sample->stepped_frame) - 1].frame;
        float sec = skit_puppet_sec_since(puppet, frame) - turning_blink_sec;
        return sec >= 0 && sec < shut_sec;
    }
    float period = floorf(sample->shot_sec / blink_period_sec);
    SkitRng rng = skit_puppet_rng(puppet, "blink");
    rng.state += (uint64_t)period * skit_rng_next(&rng) + (sample->shot ? sample->shot->size : 0);
    float at_sec = period * blink_period_sec +
                   skit_rng_between(&rng, first_blink_sec, blink_period_sec - first_blink_sec);
    return sample->shot_sec >= at_sec && sample->shot_sec < at_sec + shut_sec;
}

static SkitVec3 gaze_at(const SkitPuppet *puppet, const SkitPosedFrame *frame, SkitVec3 eyes,
                        const SkitTarget *target)
{
    SkitVec3 point = skit_puppet_target(puppet, frame, target);
    return skit_given(point.x) ? glms_vec3_normalize(glms_vec3_sub(point, eyes))
                               : skit_turn_y(puppet->ahead, puppet->state->facing_deg);
}

void skit_pose_eyes(const SkitPuppet *puppet, const SkitPosedFrame *frame, SkitPosedActor *posed)
{
    const SkitActorState *state = puppet->state;
    const SkitFacePose *face = &puppet->pose.face;
    SkitVec3 ahead = skit_rotate(posed->rotations[SKIT_HEAD], skit_v3(0, 0, 1));
    SkitVec3 before = gaze_at(puppet, frame, posed->eyes, &state->look.before);
    SkitVec3 now = gaze_at(puppet, frame, posed->eyes, &state->look.now);
    float turn_deg = state->look.weight < 1 ? glm_deg(glms_vec3_angle(before, now)) : 0;
    SkitVec3 gaze = glms_vec3_lerp(before, now, fminf(state->look.weight * eye_speed, 1));
    gaze = glms_vec3_lerp(gaze, ahead, face->look_away);
    const float glance_reach = 2.5f;
    SkitVec3 aside = skit_v3(face->glance.x, face->glance.y, 0);
    gaze = skit_along(gaze, skit_rotate(posed->rotations[SKIT_HEAD], aside), glance_reach);
    posed->wink = face->wink;
    posed->brows = face->brows;
    posed->smile = face->smile;
    posed->squint = face->squint;
    posed->gaze = glms_vec3_norm2(gaze) > 1e-4f ? glms_vec3_normalize(gaze) : ahead;
    posed->eyes_open = is_blinking(puppet, turn_deg) ? 0 : 1 - face->eyes_shut;
}

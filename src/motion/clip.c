#include "motion/clip.h"

#include "motion/layer.h"

static const float usual_seat_m = 0.45f;

SkitPlay skit_play(float time_sec)
{
    return (SkitPlay){.time_sec = time_sec,
                      .weight = 1,
                      .axes = glms_quat_identity(),
                      .seat_m = usual_seat_m,
                      .target = SKIT_UNSET_V3};
}

/* From 0 to 1. A loop's last step is its own, so that a bench can compare it with the first. */
static float share_played(const SkitClip *clip, float time_sec)
{
    float along = clip->duration_sec > 0 ? time_sec / clip->duration_sec : 0;
    return clip->loop && (along < 0 || along > 1) ? along - floorf(along) : glm_clamp_zo(along);
}

/* A base plays at the same share of its own length, which is what squeezes it. */
static void play_along(const SkitClip *clip, const SkitPlay *play, float along, bool whole,
                       SkitPose *pose)
{
    const SkitClip *base = clip->base;
    if (clip->animation && whole)
        clip->animation->sample(clip->animation->data, along * clip->duration_sec, pose->locals);
    if (base && (whole || (base->row && base->row->role != SKIT_ROLE_POSTURE)))
        play_along(base, play, skit_or(clip->held_at, along), whole, pose);
    for (size_t i = 0; i < clip->layer_count; i++)
        skit_layer_play(&clip->layers[i], play, along, pose);
}

void skit_clip_play(const SkitClip *clip, const SkitPlay *play, SkitPose *pose)
{
    if (play->weight != 0 || play->route)
        play_along(clip, play, share_played(clip, play->time_sec), false, pose);
}

SkitPose skit_clip_pose(const SkitClip *clip, const SkitRig *rig, const SkitPlay *play,
                        SkitTransform *locals)
{
    SkitPose pose = skit_pose_rest(rig, locals);
    play_along(clip, play, share_played(clip, play->time_sec), true, &pose);
    return pose;
}

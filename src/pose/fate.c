/* Wounds and deaths. A death clip takes over the whole body, so nothing that moves the living, not
 * even the camera, can stir the dead. */
#include "base/names.h"
#include "pose/puppet.h"
#include "timeline/keys.h"

static const float wound_blend_sec = 0.6f, death_blend_sec = 0.35f;
static const float pallor_sec = 5;
/* A sitter goes slack over the first of these, and has been so for the second when they die. */
static const float failing_sec = 0.8f, last_rest_sec = 0.2f;
/* Somebody who is already down on their knees joins a fall this far through it. */
static const float fallen_to_knees = 0.4f;

float skit_puppet_wounded(const SkitPuppet *puppet)
{
    if (puppet->state->wound == 0)
        return 0;
    float sec = skit_puppet_sec_since(puppet, puppet->state->track->wound.frame);
    return skit_ease(SKIT_EASE_IN_OUT, sec / wound_blend_sec);
}

static float slumped_share(const SkitPuppet *puppet)
{
    return skit_puppet_wounded(puppet) * skit_puppet_in(puppet, SKIT_SIT_FLOOR);
}

float skit_puppet_slack(const SkitPuppet *puppet)
{
    const SkitFate *death = &puppet->state->track->death;
    if (!death->clip)
        return slumped_share(puppet);
    float sec = skit_puppet_sec_since(puppet, death->frame) + last_rest_sec;
    float seated = skit_puppet_in(puppet, SKIT_SIT) + skit_puppet_in(puppet, SKIT_SIT_FLOOR);
    return fmaxf(slumped_share(puppet),
                 seated * skit_ease(SKIT_EASE_IN_OUT, 1 + sec / failing_sec));
}

bool skit_puppet_is_still(const SkitPuppet *puppet)
{
    return puppet->state->dead_sec >= death_blend_sec;
}

void skit_pose_wound(SkitPuppet *puppet)
{
    float slumped = slumped_share(puppet);
    SkitPlay play = skit_play(puppet->sample->shot_sec);
    play.weight = skit_puppet_wounded(puppet);
    skit_puppet_play(puppet, puppet->poser->supports[SKIT_CLUTCH_WOUND], play,
                     (SkitShares){1, 0, {1, 1}});
    if (slumped == 0)
        return;
    SkitTransform locals[SKIT_JOINT_COUNT];
    play.weight = 1;
    const SkitClip *clip = skit_poser_clip(puppet->poser, puppet->state->track->wound.clip);
    SkitPose hurt = skit_clip_pose(clip, puppet->cast->rig, &play, locals);
    SkitFooting from = skit_footing_of(&puppet->pose), to = skit_footing_of(&hurt);
    skit_pose_blend(&puppet->pose, &hurt, slumped);
    if (slumped < 1) {
        SkitFooting footing = skit_step_between(hurt.rig, &from, &to, slumped);
        skit_footing_restore(&puppet->pose, &footing);
    }
}

bool skit_puppet_dies_mirrored(const SkitPuppet *puppet)
{
    const SkitActor *track = puppet->state->track;
    return skit_posture_at(track, track->death.frame)->posture == SKIT_LIE &&
           !skit_same(track->death.clip, "die_standing") &&
           skit_angle_at(&track->facing, track->death.frame) > 0;
}

static SkitPose dying_pose(const SkitPuppet *puppet, SkitTransform *locals)
{
    const SkitActor *track = puppet->state->track;
    const SkitClip *clip = skit_poser_clip(puppet->poser, track->death.clip);
    const SkitPostureKey *died_in = skit_posture_at(track, track->death.frame);
    bool low = died_in->posture == SKIT_KNEEL || died_in->posture == SKIT_CROUCH;
    float time_sec = puppet->state->dead_sec + (low ? fallen_to_knees * clip->duration_sec : 0);
    SkitPlay play = skit_play(fminf(time_sec, clip->duration_sec));
    play.seat_m = died_in->seat_m;
    play.mirrored = skit_puppet_dies_mirrored(puppet);
    return skit_clip_pose(clip, puppet->cast->rig, &play, locals);
}

void skit_pose_death(SkitPuppet *puppet)
{
    if (skit_puppet_is_still(puppet)) {
        puppet->pose = dying_pose(puppet, puppet->locals);
    } else if (puppet->state->dead) {
        SkitTransform locals[SKIT_JOINT_COUNT];
        SkitPose dying = dying_pose(puppet, locals);
        float gone = skit_ease(SKIT_EASE_IN_OUT, puppet->state->dead_sec / death_blend_sec);
        skit_pose_blend(&puppet->pose, &dying, gone);
        skit_lift_feet(&puppet->pose, -puppet->state->lift_m.y);
    }
}

void skit_pose_dead_face(const SkitPuppet *puppet, SkitPosedActor *posed)
{
    float sec = puppet->state->dead_sec;
    posed->gaze = skit_rotate(posed->rotations[SKIT_HEAD], skit_v3(0, 0, 1));
    posed->eyes_open = 1 - skit_ease(SKIT_EASE_IN_OUT, sec / death_blend_sec);
    posed->mouth = SKIT_MOUTH_X;
    posed->pallor = fminf(sec / pallor_sec, 1);
}

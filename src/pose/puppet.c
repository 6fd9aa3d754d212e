#include "pose/puppet.h"

#include <glib.h>

#include "base/names.h"
#include "timeline/keys.h"

/* A squashed body spreads sideways by this share of the height that it loses. */
static const float squash_spread = 0.5f, spreads_above_m = 0.35f;
static const float most_open_deg = 24;

void skit_puppet_play(SkitPuppet *puppet, const SkitClip *clip, SkitPlay play, SkitShares parts)
{
    float mask[SKIT_JOINT_COUNT];
    for (SkitJoint joint = 0; joint < SKIT_JOINT_COUNT; joint++) {
        SkitSide side = skit_side_of(joint);
        if (joint == SKIT_HIPS || joint >= skit_sided(SKIT_THIGH_L, side))
            mask[joint] = parts.legs;
        else
            mask[joint] =
                joint > skit_sided(SKIT_SHOULDER_L, side) ? parts.arms[side] : parts.trunk;
    }
    float upright = 1 - skit_puppet_slack(puppet);
    mask[SKIT_SPINE] *= upright;
    mask[SKIT_CHEST] *= upright;
    mask[SKIT_SHOULDER_L] *= upright;
    play.mask = mask;
    play.axes = puppet->axes;
    play.seat_m = puppet->state->posture.now->seat_m;
    skit_clip_play(clip, &play, &puppet->pose);
}

float skit_puppet_in(const SkitPuppet *puppet, SkitPosture posture)
{
    const SkitActorState *state = puppet->state;
    return glm_lerp(state->posture.before->posture == posture ? 1 : 0,
                    state->posture.now->posture == posture ? 1 : 0,
                    skit_ease(SKIT_EASE_IN_OUT, state->posture.weight));
}

float skit_puppet_at_ease(const SkitPuppet *puppet)
{
    const SkitActorState *state = puppet->state;
    return skit_puppet_in(puppet, SKIT_STAND) * (1 - state->walk.weight) *
           (1 - state->float_weight);
}

float skit_puppet_sec_since(const SkitPuppet *puppet, int32_t frame)
{
    return (float)(puppet->sample->stepped_frame - frame) / (float)puppet->sample->timeline->fps;
}

SkitRng skit_puppet_rng(const SkitPuppet *puppet, const char *purpose)
{
    return skit_rng_for(puppet->state->character->seed, purpose);
}

SkitRng skit_puppet_line_rng(const SkitPuppet *puppet, const SkitLine *line)
{
    return skit_puppet_rng(puppet, line->delivery.seed);
}

float skit_puppet_bearing_deg(const SkitPuppet *puppet, SkitVec3 point, int32_t frame)
{
    const SkitActor *track = puppet->state->track;
    return skit_wrap_deg(skit_facing_toward(skit_vec3_at(&track->position, frame), point) -
                         skit_angle_at(&track->facing, frame));
}

SkitSide skit_puppet_upstage(const SkitPuppet *puppet, int32_t frame)
{
    const SkitSample *sample = puppet->sample;
    size_t begun = SKIT_BEGUN(sample->scene->shots, frame);
    const SkitCamera *camera =
        begun ? &sample->scene->shots.items[begun - 1].camera : &sample->camera;
    const float square_on_deg = 8;
    return skit_puppet_bearing_deg(puppet, camera->position, frame) < -square_on_deg ? SKIT_LEFT
                                                                                     : SKIT_RIGHT;
}

float skit_puppet_lens_deg(const SkitPuppet *puppet)
{
    const SkitSample *sample = puppet->sample;
    return skit_puppet_bearing_deg(puppet, sample->camera.position, sample->stepped_frame);
}

float skit_puppet_open_deg(const SkitPuppet *puppet)
{
    /* Most at three-quarters, and none in profile, where front gives way to back. */
    return most_open_deg * sinf(glm_rad(2 * skit_puppet_lens_deg(puppet)));
}

SkitVec3 skit_puppet_crown(const SkitPuppet *puppet, SkitPlace head)
{
    const SkitCastRig *cast = puppet->cast;
    SkitVec3 crown_m = cast->rig->parts[SKIT_HEAD].centre_m;
    crown_m.y += glm_lerp(cast->crown_m, cast->floating_crown_m, puppet->state->float_weight);
    return skit_place_point(head, crown_m);
}

static float squash_of(const SkitActorState *state)
{
    const float flattest = 0.9f;
    return fminf(state->squash, flattest);
}

/* At a height on the unsquashed body. The feet keep their places. */
static float spread_at(const SkitActorState *state, float height_m)
{
    return 1 + squash_of(state) * squash_spread * glm_smoothstep(0, spreads_above_m, height_m);
}

SkitVec3 skit_puppet_to_set(const SkitPuppet *puppet, SkitVec3 point)
{
    const SkitActorState *state = puppet->state;
    point.x *= spread_at(state, point.y);
    point.y *= 1 - squash_of(state);
    return glms_vec3_add(skit_turn_y(point, state->facing_deg),
                         glms_vec3_add(state->position, state->lift_m));
}

SkitVec3 skit_puppet_from_set(const SkitPuppet *puppet, SkitVec3 point)
{
    const SkitActorState *state = puppet->state;
    point = glms_vec3_sub(point, glms_vec3_add(state->position, state->lift_m));
    point = skit_turn_y(point, -state->facing_deg);
    point.y /= 1 - squash_of(state);
    point.x /= spread_at(state, point.y);
    return point;
}

SkitVec3 skit_puppet_target(const SkitPuppet *puppet, const SkitPosedFrame *frame,
                            const SkitTarget *target)
{
    const SkitSample *sample = frame->sample;
    if (target->camera)
        return sample->camera.position;
    for (size_t i = 0; target->actor && i < sample->actor_count; i++)
        if (&sample->actors[i] != puppet->state &&
            skit_same(sample->actors[i].track->id, target->actor))
            return frame->actors[i].eyes;
    for (size_t i = 0; target->prop && i < sample->prop_count; i++)
        if (skit_same(sample->props[i].track->id, target->prop))
            return skit_along(frame->props[i].position, skit_v3(0, 1, 0),
                              sample->props[i].kind->size_m.y / 2);
    return target->actor || target->prop ? SKIT_UNSET_V3 : target->point;
}

SkitVec3 skit_target_spot(const SkitTimedScene *scene, const SkitTarget *target, int32_t frame)
{
    const SkitProp *prop = SKIT_FIND(scene->props, target->prop);
    const SkitPropKey *key = prop ? skit_prop_place_at(prop, frame) : NULL;
    const SkitActor *actor = SKIT_FIND(scene->actors, key ? key->held_by : target->actor);
    if (actor)
        return skit_vec3_at(&actor->position, frame);
    return key ? key->position : target->point;
}

#include "pose/figure.h"

#include "base/names.h"

/* A squashed body spreads sideways by this share of the height that it loses. */
static const float squash_spread = 0.5f;

void skit_figure_play(SkitFigure *figure, const SkitClip *clip, SkitPlay play, SkitParts parts)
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
    play.mask = mask;
    play.axes = figure->axes;
    play.seat_m = figure->state->posture.now->seat_m;
    skit_clip_play(clip, &play, &figure->pose);
}

float skit_figure_in(const SkitFigure *figure, SkitPosture posture)
{
    const SkitActorState *state = figure->state;
    return glm_lerp(state->posture.before->posture == posture,
                    state->posture.now->posture == posture,
                    skit_ease(SKIT_EASE_IN_OUT, state->posture.weight));
}

float skit_figure_at_ease(const SkitFigure *figure)
{
    const SkitActorState *state = figure->state;
    return skit_figure_in(figure, SKIT_STAND) * (1 - state->walk.weight) *
           (1 - state->float_weight);
}

SkitRng skit_figure_rng(const SkitFigure *figure, const char *purpose)
{
    return skit_rng_for(figure->state->character->seed, purpose);
}

SkitVec3 skit_figure_crown(const SkitFigure *figure, SkitPlace head)
{
    const SkitPlayer *player = figure->player;
    SkitVec3 crown_m = player->rig->parts[SKIT_HEAD].centre_m;
    crown_m.y += glm_lerp(player->crown_m, player->floating_crown_m, figure->state->float_weight);
    return skit_place_point(head, crown_m);
}

static SkitVec3 squash_scale(const SkitActorState *state)
{
    const float flattest = 0.9f;
    float squash = fminf(state->squash, flattest);
    return skit_v3(1 + squash * squash_spread, 1 - squash, 1);
}

SkitVec3 skit_figure_to_set(const SkitFigure *figure, SkitVec3 point)
{
    const SkitActorState *state = figure->state;
    point = skit_turn_y(glms_vec3_mul(point, squash_scale(state)), state->facing_deg);
    return glms_vec3_add(point, glms_vec3_add(state->position, state->lift_m));
}

SkitVec3 skit_figure_from_set(const SkitFigure *figure, SkitVec3 point)
{
    const SkitActorState *state = figure->state;
    point = glms_vec3_sub(point, glms_vec3_add(state->position, state->lift_m));
    return glms_vec3_div(skit_turn_y(point, -state->facing_deg), squash_scale(state));
}

SkitVec3 skit_figure_target(const SkitFigure *figure, const SkitPosedFrame *frame,
                            const SkitTarget *target)
{
    const SkitSample *sample = frame->sample;
    if (target->camera)
        return sample->camera.position;
    for (size_t i = 0; target->actor && i < sample->actor_count; i++)
        if (&sample->actors[i] != figure->state &&
            skit_same(sample->actors[i].track->id, target->actor))
            return frame->actors[i].eyes;
    for (size_t i = 0; target->prop && i < sample->prop_count; i++)
        if (skit_same(sample->props[i].track->id, target->prop))
            return skit_along(frame->props[i].position, skit_v3(0, 1, 0),
                              sample->props[i].kind->size_m.y / 2);
    return target->actor || target->prop ? SKIT_UNSET_V3 : target->point;
}

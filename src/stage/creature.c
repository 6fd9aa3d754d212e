#include "stage/creature.h"

#include "stage/card_parts.h"

/* Whatever it stands beside, or sits on, must not cut into it. */
static const float clearance_m = 0.3f;
static const float drawings_per_sec = 6, drawings_per_m = 5;

static const SkitPicture *picture_of(const SkitSample *sample, const SkitPosedActor *actor)
{
    const SkitActorState *state = actor->state;
    const SkitPostureKey *posture =
        state->posture.weight < 0.5f ? state->posture.before : state->posture.now;
    const SkitGestureState *gesture =
        state->gesture_count ? &state->gestures[state->gesture_count - 1] : NULL;
    bool mouthing = actor->mouth != SKIT_MOUTH_X && actor->mouth != SKIT_MOUTH_A;
    const char *const states[] = {
        state->dead ? SKIT_STATE_DEAD : NULL,
        state->float_weight > 0.5f ? SKIT_STATE_FLOAT : NULL,
        gesture ? gesture->span->gesture : NULL,
        state->walk.gait,
        state->walk.gait ? SKIT_STATE_WALK : NULL,
        skit_posture_names[posture->posture],
        state->wound > 0 ? SKIT_STATE_WOUNDED : NULL,
        mouthing ? SKIT_STATE_TALK : NULL,
        actor->expression.now->id,
        actor->eyes_open < 0.5f ? SKIT_STATE_BLINK : NULL,
    };
    float drawing = state->walk.gait ? state->walk.distance_m * drawings_per_m
                    : state->dead    ? 0
                    : gesture        ? gesture->time_sec * drawings_per_sec
                                     : sample->shot_sec * drawings_per_sec;
    const SkitCreaturePicture *row = skit_creature_picture(&state->character->creature, states,
                                                           SKIT_COUNT(states), (size_t)drawing);
    return row ? SKIT_FIND(sample->timeline->library.pictures, row->picture) : NULL;
}

void skit_stage_creature(const SkitPen *pen, const SkitPosedFrame *frame,
                         const SkitPosedActor *actor)
{
    const SkitPicture *picture = picture_of(frame->sample, actor);
    const SkitCutoutPose *pose = &actor->cutout;
    SkitSpot base = skit_pen_spot(pen, pose->base);
    if (!picture || base.depth_m <= clearance_m + SKIT_NEAR_M)
        return;

    SkitVec2 room_m = actor->state->character->creature.size_m;
    SkitVec2 size_m = skit_picture_fit(picture, room_m);
    SkitMount upright = {base.at, skit_v2(base.px_per_m * pose->side * (1 - pose->stretch / 2), 0),
                         skit_v2(0, -base.px_per_m * (1 + pose->stretch))};
    SkitMount middle =
        skit_mount_turned(skit_mount_on(&upright, 0, room_m.y / 2, 1), -pose->tilt_deg);
    SkitCutout cutout = {
        .artwork = {picture->id, picture->base64},
        .corner = skit_mount_at(&middle, -size_m.x / 2, size_m.y - room_m.y / 2),
        .across = glms_vec2_scale(middle.right, size_m.x),
        .down = glms_vec2_scale(middle.up, -size_m.y),
        .depth_m = base.depth_m - clearance_m,
        .order_m = pen->order_m,
    };
    skit_draw_cutout(pen->list, &cutout);
    for (size_t i = 0; i < frame->sample->prop_count; i++)
        if (frame->props[i].holder == actor)
            skit_stage_prop(pen, &frame->props[i]);
}

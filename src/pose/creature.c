/* A creature is one picture, so it acts with the whole of it: it breathes, hops along, leans into
 * its words and turns to whoever has its eye. Its points are laid over the picture, for the camera
 * to frame and for others to look at. */
#include "base/names.h"
#include "pose/puppet.h"

static const SkitVec2 usual_face_at = {{0.5f, 0.25f}};
static const float breath_sec = 3.4f, breath = 0.014f;
static const float talking_stretch = 0.035f, nod_deg = 4;
static const float hop_m = 0.05f, step_m = 0.4f, waddle_deg = 4;
static const float floating_deg = 9, rock_sec = 3.1f, gesture_deg = 6;
static const float falling_sec = 0.4f;
/* Nearer to straight ahead than this, a target is on neither side. */
static const float aside_m = 0.2f;

static float side_of(const SkitPuppet *puppet, SkitVec3 right)
{
    const SkitActorState *state = puppet->state;
    const SkitSample *sample = puppet->sample;
    SkitVec3 spot = skit_target_spot(sample->scene, &state->look.now, sample->stepped_frame);
    float across_m = glms_vec3_dot(glms_vec3_sub(spot, state->position), right);
    if (!state->walk.gait && !state->dead && skit_given(spot.x) && fabsf(across_m) > aside_m)
        return copysignf(1, across_m);
    return glms_vec3_dot(skit_facing_vector(state->facing_deg), right) < -0.05f ? -1 : 1;
}

static bool has_picture(const SkitCreature *creature, const char *state)
{
    SKIT_EACH (const SkitCreaturePicture, row, creature->pictures)
        if (SKIT_FIND(row->when, state))
            return true;
    return false;
}

/* With no picture of it, what is tall falls on its back, and what is long rolls right over. */
static void keel_over(const SkitActorState *state, SkitCutoutPose *cutout)
{
    const SkitCreature *creature = &state->character->creature;
    if (has_picture(creature, SKIT_STATE_DEAD))
        return;
    SkitVec2 size_m = creature->size_m;
    float fallen = skit_ease(SKIT_EASE_IN, state->dead_sec / falling_sec);
    cutout->tilt_deg = fallen * (size_m.y > size_m.x ? -90.0f : -180.0f);
    cutout->base.y -= fallen * fmaxf(size_m.y - size_m.x, 0) / 2;
}

static void act(const SkitPuppet *puppet, SkitCutoutPose *cutout)
{
    const SkitActorState *state = puppet->state;
    float steps = GLM_PIf * state->walk.distance_m / step_m;
    bool mouthing = state->mouth != SKIT_MOUTH_X && state->mouth != SKIT_MOUTH_A;
    cutout->base.y += hop_m * fabsf(sinf(steps)) * state->walk.weight;
    cutout->stretch = breath * sinf(2 * GLM_PIf * puppet->sample->shot_sec / breath_sec) +
                      (mouthing ? talking_stretch : 0) - state->squash;
    cutout->tilt_deg =
        waddle_deg * sinf(steps) * state->walk.weight + nod_deg * state->stress +
        floating_deg * state->float_weight * cosf(2 * GLM_PIf * state->float_sec / rock_sec);
    for (size_t i = 0; i < state->gesture_count; i++) {
        const SkitGestureState *gesture = &state->gestures[i];
        if (!gesture->span->held)
            cutout->tilt_deg +=
                gesture_deg * sinf(2 * GLM_PIf * gesture->time_sec / gesture->length_sec);
    }
}

void skit_pose_creature(const SkitPuppet *puppet, SkitPosedActor *posed)
{
    const SkitActorState *state = puppet->state;
    const SkitCreature *creature = &state->character->creature;
    SkitVec3 right = skit_view_of(&puppet->sample->camera, puppet->sample->timeline->aspect).right;
    SkitVec3 base = glms_vec3_add(state->position, state->lift_m);
    base.y += glm_lerp(state->posture.before->seat_m, state->posture.now->seat_m,
                       skit_ease(SKIT_EASE_OUT, state->posture.weight));
    posed->cutout = (SkitCutoutPose){base, side_of(puppet, right)};
    if (state->dead)
        keel_over(state, &posed->cutout);
    else
        act(puppet, &posed->cutout);

    SkitVec3 ahead = glms_vec3_scale(right, posed->cutout.side * creature->size_m.x);
    SkitVec3 up = skit_v3(0, creature->size_m.y, 0);
    SkitVec2 face = skit_given(creature->face_at.x) ? creature->face_at : usual_face_at;
    SkitVec3 under_face = skit_along(base, ahead, face.x - 0.5f);
    posed->cranium = posed->eyes = skit_along(under_face, up, 1 - face.y);
    posed->crown = glms_vec3_add(under_face, up);
    SkitVec3 hips = skit_along(base, up, 0.35f);
    for (SkitJoint joint = SKIT_HIPS; joint <= SKIT_HEAD; joint++)
        posed->joints[joint] =
            glms_vec3_lerp(hips, posed->cranium, (float)joint / SKIT_HEAD * 0.8f);
    for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++) {
        /* It carries things in front of it, and its feet are the picture's two bottom corners. */
        posed->palms[side] = skit_along(hips, ahead, 0.4f);
        SkitVec3 corner = skit_along(base, ahead, side == SKIT_LEFT ? 0.5f : -0.5f);
        SkitJoint shoulder = skit_sided(SKIT_SHOULDER_L, side), thigh = shoulder + 4;
        for (SkitJoint i = 0; i < 4; i++) {
            posed->joints[shoulder + i] =
                glms_vec3_lerp(posed->joints[SKIT_CHEST], posed->palms[side], (float)i / 3);
            posed->joints[thigh + i] = glms_vec3_lerp(hips, corner, (float)i / 3);
        }
    }
}

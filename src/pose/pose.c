/* Bodies come first, so that everyone has eyes to be looked at. Then heads turn, and hands go to
 * the heads and targets that they are placed from. */
#include "pose/pose.h"

#include <assert.h>

#include "pose/puppet.h"

/* Where the eyes are on the face, in cranium radii from its centre. */
static const float eyes_drop = 0.1f, eyes_forward = 0.9f;

static void stay_out_of_the_floor(SkitPuppet *puppet)
{
    float floor_m = -puppet->state->lift_m.y;
    if (skit_puppet_in(puppet, SKIT_STAND) < 1) {
        float sunk_m = floor_m - skit_body_underside_m(&puppet->pose);
        if (sunk_m > 0) {
            SkitFooting footing = skit_footing_of(&puppet->pose);
            skit_pose_move(&puppet->pose, SKIT_HIPS, skit_v3(0, sunk_m, 0));
            skit_footing_restore(&puppet->pose, &footing);
        }
    }
    skit_lift_feet(&puppet->pose, floor_m);
}

/* Flat on their back with their feet to the lens, somebody is all shoes. So they are propped up. */
static void prop_up(SkitPuppet *puppet)
{
    const float propped_deg = 38;
    float lens_deg = skit_yaw_deg(skit_puppet_from_set(puppet, puppet->sample->camera.position));
    float end_on = 1 - glm_smoothstep(20, 65, fabsf(lens_deg));
    float by_deg = propped_deg * end_on * skit_puppet_in(puppet, SKIT_LIE);
    if (by_deg <= 0)
        return;
    skit_pose_turn(&puppet->pose, SKIT_SPINE, skit_turn_to(0, by_deg));
    puppet->axes = glms_quat_mul(skit_turn_to(0, by_deg), puppet->axes);
}

static void pose_body(SkitPuppet *puppet)
{
    if (skit_puppet_is_still(puppet)) {
        skit_pose_death(puppet);
        return;
    }
    skit_pose_posture(puppet);
    skit_pose_mood(puppet); /* First, or its shoulders would lift a hand off the hip. */
    skit_pose_stance(puppet);
    skit_pose_steps(puppet);
    skit_pose_wound(puppet);
    skit_pose_float(puppet);
    skit_pose_talk(puppet);
    skit_pose_listening(puppet);
    skit_pose_carry(puppet);
    skit_pose_gesture_bodies(puppet);
    skit_pose_stoop(puppet);
    prop_up(puppet);
    stay_out_of_the_floor(puppet);
}

static void lean_toward_others(SkitPuppet *puppet, const SkitPosedFrame *frame)
{
    skit_pose_touches(puppet, frame, false);
}

static void close_with_others(SkitPuppet *puppet, const SkitPosedFrame *frame)
{
    skit_pose_touches(puppet, frame, true);
}

static void place_hands(SkitPuppet *puppet, const SkitPosedFrame *frame)
{
    skit_pose_head_tilt(puppet);
    skit_pose_silhouette(puppet);
    skit_pose_hands_on_table(puppet);
    skit_pose_gesture_arms(puppet, frame);
    skit_pose_stretch(puppet);
    skit_pose_reaches(puppet);
    skit_pose_death(puppet);
}

/* Everyone takes each of these steps before anyone takes the next. */
static void (*const responses[])(SkitPuppet *, const SkitPosedFrame *) = {
    lean_toward_others, skit_pose_look, close_with_others, place_hands};

static void write_points(const SkitPuppet *puppet, SkitPosedActor *posed)
{
    const SkitRig *rig = puppet->pose.rig;
    SkitTransform models[SKIT_JOINT_COUNT];
    skit_pose_models(&puppet->pose, models);

    SkitPlace head = {models[SKIT_HEAD].translation, models[SKIT_HEAD].rotation};
    SkitVec3 cranium_m = rig->parts[SKIT_HEAD].centre_m;
    SkitVec3 eyes_m = skit_along(cranium_m, skit_v3(0, -eyes_drop, eyes_forward), rig->body.head_m);
    posed->cranium = skit_puppet_to_set(puppet, skit_place_point(head, cranium_m));
    posed->eyes = skit_puppet_to_set(puppet, skit_place_point(head, eyes_m));
    posed->crown = skit_puppet_to_set(puppet, skit_puppet_crown(puppet, head));
    for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++) {
        SkitJoint hand = skit_sided(SKIT_HAND_L, side);
        posed->palms[side] = skit_puppet_to_set(
            puppet, skit_transform_point(&models[hand], rig->parts[hand].centre_m));
    }
    if (skit_is_creature(puppet->state->character))
        skit_pose_creature(puppet, posed);
}

static SkitMouth mouth_of(const SkitPuppet *puppet)
{
    static const SkitMouth by_opening[] = {SKIT_MOUTH_X, SKIT_MOUTH_E, SKIT_MOUTH_C, SKIT_MOUTH_D};
    if (puppet->state->line)
        return puppet->state->mouth;
    if (puppet->pose.face.pucker > 0.5f)
        return SKIT_MOUTH_F;
    return by_opening[lroundf(puppet->pose.face.mouth_open * 3)];
}

static void write_joints(const SkitPuppet *puppet, SkitPosedActor *posed)
{
    SkitTransform models[SKIT_JOINT_COUNT];
    skit_pose_models(&puppet->pose, models);
    SkitQuat facing = skit_turn_to(puppet->state->facing_deg, 0);
    for (SkitJoint joint = 0; joint < SKIT_JOINT_COUNT; joint++) {
        posed->joints[joint] = skit_puppet_to_set(puppet, models[joint].translation);
        posed->rotations[joint] = glms_quat_mul(facing, models[joint].rotation);
    }
    for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++) {
        posed->hands[side] = puppet->pose.hands[side];
        posed->touching[side] = puppet->pose.touches[side].weight > 0;
    }
    posed->mouth = mouth_of(puppet);
    posed->hair_lag = skit_puppet_hair_lag(puppet);
    skit_pose_gesture_extras(puppet, posed);
}

void skit_pose_frame(const SkitPoser *poser, const SkitSample *sample, SkitPosedFrame *posed)
{
    SkitPuppet puppets[SKIT_MAX_ACTORS];
    puppets[0] = (SkitPuppet){0}; /* A scene may have nobody in it. */
    size_t count = sample->actor_count;
    posed->sample = sample;
    for (size_t i = 0; i < count; i++) {
        const SkitActorState *state = &sample->actors[i];
        puppets[i] =
            (SkitPuppet){poser, sample, state, SKIT_FIND(poser->cast, state->track->id), puppets};
        assert(puppets[i].cast);
        posed->actors[i] = (SkitPosedActor){.state = state};
        pose_body(&puppets[i]);
        write_points(&puppets[i], &posed->actors[i]);
    }
    skit_pose_props(puppets, posed);

    for (size_t step = 0; step < SKIT_COUNT(responses); step++) {
        for (size_t i = 0; i < count; i++) {
            if (!skit_puppet_is_still(&puppets[i]))
                responses[step](&puppets[i], posed);
            /* A head that has closed in is somewhere else to look from, and at. */
            if (step == 0 && puppets[i].pose.face.close_in > 0)
                write_points(&puppets[i], &posed->actors[i]);
        }
    }
    for (size_t i = 0; i < count; i++) {
        write_joints(&puppets[i], &posed->actors[i]);
        write_points(&puppets[i], &posed->actors[i]);
    }
    skit_pose_props(puppets, posed);
    for (size_t i = 0; i < count; i++) {
        if (sample->actors[i].dead)
            skit_pose_dead_face(&puppets[i], &posed->actors[i]);
        else
            skit_pose_eyes(&puppets[i], posed, &posed->actors[i]);
    }
}

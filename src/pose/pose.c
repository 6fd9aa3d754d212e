/* Bodies come first, so that everyone has eyes to be looked at. Then heads turn, and hands go to
 * the heads and targets that they are placed from. */
#include "pose/pose.h"

#include <assert.h>

#include "pose/figure.h"

/* Where the eyes are on the face, in cranium radii from its centre. */
static const float eyes_drop = 0.1f, eyes_forward = 0.9f;

static void stay_out_of_the_floor(SkitFigure *figure)
{
    float floor_m = -figure->state->lift_m.y;
    if (skit_figure_in(figure, SKIT_STAND) < 1) {
        float sunk_m = floor_m - skit_body_underside_m(&figure->pose);
        if (sunk_m > 0) {
            SkitFooting footing = skit_footing_of(&figure->pose);
            skit_pose_move(&figure->pose, SKIT_HIPS, skit_v3(0, sunk_m, 0));
            skit_footing_restore(&figure->pose, &footing);
        }
    }
    skit_lift_feet(&figure->pose, floor_m);
}

static void pose_body(SkitFigure *figure)
{
    skit_pose_posture(figure);
    skit_pose_steps(figure);
    skit_pose_float(figure);
    skit_pose_talk(figure);
    skit_pose_carry(figure);
    skit_pose_gesture_bodies(figure);
    skit_pose_stoop(figure);
    stay_out_of_the_floor(figure);
}

static void write_points(const SkitFigure *figure, SkitPosedActor *posed)
{
    const SkitRig *rig = figure->pose.rig;
    SkitTransform models[SKIT_JOINT_COUNT];
    skit_pose_models(&figure->pose, models);

    SkitPlace head = {models[SKIT_HEAD].translation, models[SKIT_HEAD].rotation};
    SkitVec3 cranium_m = rig->parts[SKIT_HEAD].centre_m;
    SkitVec3 eyes_m = skit_along(cranium_m, skit_v3(0, -eyes_drop, eyes_forward), rig->body.head_m);
    posed->cranium = skit_figure_to_set(figure, skit_place_point(head, cranium_m));
    posed->eyes = skit_figure_to_set(figure, skit_place_point(head, eyes_m));
    posed->crown = skit_figure_to_set(figure, skit_figure_crown(figure, head));
    for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++) {
        SkitJoint hand = skit_sided(SKIT_HAND_L, side);
        posed->palms[side] = skit_figure_to_set(
            figure, skit_transform_point(&models[hand], rig->parts[hand].centre_m));
    }
}

static SkitMouth mouth_of(const SkitFigure *figure)
{
    static const SkitMouth by_opening[] = {SKIT_MOUTH_X, SKIT_MOUTH_B, SKIT_MOUTH_C, SKIT_MOUTH_D};
    if (figure->state->line)
        return figure->state->mouth;
    return by_opening[lroundf(figure->pose.face.mouth_open * 3)];
}

static void write_joints(const SkitFigure *figure, SkitPosedActor *posed)
{
    SkitTransform models[SKIT_JOINT_COUNT];
    skit_pose_models(&figure->pose, models);
    SkitQuat facing = skit_turn_to(figure->state->facing_deg, 0);
    for (SkitJoint joint = 0; joint < SKIT_JOINT_COUNT; joint++) {
        posed->joints[joint] = skit_figure_to_set(figure, models[joint].translation);
        posed->rotations[joint] = glms_quat_mul(facing, models[joint].rotation);
    }
    for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++)
        posed->hands[side] = figure->pose.hands[side];
    posed->mouth = mouth_of(figure);
}

void skit_pose_frame(const SkitPoser *poser, const SkitSample *sample, SkitPosedFrame *posed)
{
    SkitFigure figures[SKIT_MAX_ACTORS];
    size_t count = sample->actor_count;
    posed->sample = sample;
    for (size_t i = 0; i < count; i++) {
        const SkitActorState *state = &sample->actors[i];
        figures[i] =
            (SkitFigure){poser, sample, state, SKIT_FIND(poser->players, state->track->id)};
        assert(figures[i].player);
        posed->actors[i] = (SkitPosedActor){.state = state};
        pose_body(&figures[i]);
        write_points(&figures[i], &posed->actors[i]);
    }
    skit_pose_props(figures, posed);

    for (size_t i = 0; i < count; i++) {
        skit_pose_look(&figures[i], posed);
        skit_pose_gesture_arms(&figures[i], posed);
        skit_pose_reaches(&figures[i]);
    }
    for (size_t i = 0; i < count; i++) {
        write_points(&figures[i], &posed->actors[i]);
        write_joints(&figures[i], &posed->actors[i]);
    }
    skit_pose_props(figures, posed);
    for (size_t i = 0; i < count; i++)
        skit_pose_eyes(&figures[i], posed, &posed->actors[i]);
}

/* One actor while they are being posed. Only the poser's own files use this.
 *
 * The work is done in the figure's space: feet on the origin, facing +Z, before the squash. */
#pragma once

#include "base/rng.h"
#include "motion/clip.h"
#include "motion/ik.h"
#include "pose/pose.h"

/* The rows that are played without being asked for. */
typedef enum {
    SKIT_IDLE,
    SKIT_IDLE_LEGS,
    SKIT_CHANGE_POSTURE,
    SKIT_TURN_STEPS,
    SKIT_CARRY,
    SKIT_FLOAT_TILT,
    SKIT_FLOAT_ARMS,
    SKIT_FLOAT_LEGS,
    SKIT_FLOAT_SEATED,
    SKIT_TALK_FIRST,
    SKIT_TALK_LAST = SKIT_TALK_FIRST + 4,
    SKIT_SUPPORT_COUNT
} SkitSupport;

typedef struct {
    const char *id;
    const SkitRig *rig;
    float crown_m, floating_crown_m; /* Above the cranium's centre. */
} SkitPlayer;

typedef struct {
    const char *name;
    const SkitClip *clip;
} SkitNamedClip;

struct SkitPoser {
    SKIT_LIST(SkitPlayer) players;
    SKIT_LIST(SkitNamedClip) clips;
    const SkitClip *postures[SKIT_LEAN + 1];
    const SkitClip *supports[SKIT_SUPPORT_COUNT];
};

const SkitClip *skit_poser_clip(const SkitPoser *poser, const char *name);

typedef struct {
    const SkitPoser *poser;
    const SkitSample *sample;
    const SkitActorState *state;
    const SkitPlayer *player;
    SkitTransform locals[SKIT_JOINT_COUNT];
    SkitPose pose;
    SkitQuat axes;  /* The figure's own, tipped back for one who is lying down. */
    SkitVec3 ahead; /* Where the face pointed before it turned to look. */
} SkitFigure;

/* How much of each part of the body a clip gets. The shoulders count as trunk. */
typedef struct {
    float trunk, legs, arms[2];
} SkitParts;

/* Plays a clip over the figure's pose, in the figure's own axes. */
void skit_figure_play(SkitFigure *figure, const SkitClip *clip, SkitPlay play, SkitParts parts);

/* How far the figure is in this posture: between 0 and 1 during a change. */
float skit_figure_in(const SkitFigure *figure, SkitPosture posture);

/* How far its legs are free for something else: it stands, and neither walks nor floats. */
float skit_figure_at_ease(const SkitFigure *figure);

/* A stream of the character's own. */
SkitRng skit_figure_rng(const SkitFigure *figure, const char *purpose);

SkitVec3 skit_figure_crown(const SkitFigure *figure, SkitPlace head);
SkitVec3 skit_figure_to_set(const SkitFigure *figure, SkitVec3 point);
SkitVec3 skit_figure_from_set(const SkitFigure *figure, SkitVec3 point);

/* A target's point in the set's space; unset where it is none, or the figure itself. */
SkitVec3 skit_figure_target(const SkitFigure *figure, const SkitPosedFrame *frame,
                            const SkitTarget *target);

/* The layers, in the order in which pose/pose.c puts them on. */
void skit_pose_posture(SkitFigure *figure);
void skit_pose_steps(SkitFigure *figure);
void skit_pose_float(SkitFigure *figure);
void skit_pose_talk(SkitFigure *figure);
void skit_pose_carry(SkitFigure *figure);
void skit_pose_gesture_bodies(SkitFigure *figure);
void skit_pose_stoop(SkitFigure *figure);
void skit_pose_look(SkitFigure *figure, const SkitPosedFrame *frame);
void skit_pose_gesture_arms(SkitFigure *figure, const SkitPosedFrame *frame);
void skit_pose_reaches(SkitFigure *figure);

/* How far held gestures have this arm. */
float skit_figure_arm_held(const SkitFigure *figure, SkitSide side);

/* These need every actor in `frame`; `figures` are in the same order. */
void skit_pose_props(const SkitFigure *figures, SkitPosedFrame *frame);
void skit_pose_eyes(const SkitFigure *figure, const SkitPosedFrame *frame, SkitPosedActor *posed);

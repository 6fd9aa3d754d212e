/* One actor while they are being posed. Only the poser's own files use this.
 *
 * The work is done in the puppet's space: feet on the origin, facing +Z, before the squash. */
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
    SKIT_SET_OFF,
    SKIT_PULL_UP,
    SKIT_CARRY,
    SKIT_CLUTCH_WOUND,
    SKIT_FLOAT_TILT,
    SKIT_FLOAT_ARMS,
    SKIT_FLOAT_LEGS,
    SKIT_FLOAT_SEATED,
    SKIT_LISTEN_FIRST,
    SKIT_LISTEN_LAST = SKIT_LISTEN_FIRST + 2,
    SKIT_SUPPORT_COUNT
} SkitSupport;

typedef struct {
    const char *id;
    const SkitRig *rig;
    float crown_m, floating_crown_m; /* Above the cranium's centre. */
    bool skirted;
} SkitCastRig;

typedef struct {
    const char *name;
    const SkitClip *clip;
} SkitNamedClip;

typedef SKIT_LIST(SkitNamedClip) SkitNamedClips;

struct SkitPoser {
    SKIT_LIST(SkitCastRig) cast;
    SkitNamedClips clips;
    /* Families of rows, such as mood_NAME, by that name and in its order. Only `talks` is never
     * empty. */
    SkitNamedClips moods, heeds, poises, stances, talks, tones;
    const SkitClip *postures[SKIT_LEAN + 1];
    const SkitClip *supports[SKIT_SUPPORT_COUNT];
};

const SkitClip *skit_poser_clip(const SkitPoser *poser, const char *name);

typedef struct SkitPuppet {
    const SkitPoser *poser;
    const SkitSample *sample;
    const SkitActorState *state;
    const SkitCastRig *cast;
    const struct SkitPuppet *company; /* Everyone in the sample, in its order. */
    SkitTransform locals[SKIT_JOINT_COUNT];
    SkitPose pose;
    SkitQuat axes;  /* The puppet's own, tipped back for one who is lying down. */
    SkitVec3 ahead; /* Where the face pointed before it turned to look. */
} SkitPuppet;

/* How much of each part of the body a clip gets. The shoulders count as trunk. */
typedef struct {
    float trunk, legs, arms[2];
} SkitShares;

/* Plays a clip over the puppet's pose, in the puppet's own axes. */
void skit_puppet_play(SkitPuppet *puppet, const SkitClip *clip, SkitPlay play, SkitShares parts);

/* How far the puppet is in this posture: between 0 and 1 during a change. */
float skit_puppet_in(const SkitPuppet *puppet, SkitPosture posture);

/* How far its legs are free for something else: it stands, and neither walks nor floats. */
float skit_puppet_at_ease(const SkitPuppet *puppet);

/* Negative for a frame that is still to come. */
float skit_puppet_sec_since(const SkitPuppet *puppet, int32_t frame);

/* How far a wound has taken hold. */
float skit_puppet_wounded(const SkitPuppet *puppet);

/* How far the chest has gone slack, so that the left hand stays where it rests: in somebody who is
 * wounded and on the floor, and in a sitter who is about to die. */
float skit_puppet_slack(const SkitPuppet *puppet);

/* A head that lolls on the floor or a bed goes toward the house, and not away. */
bool skit_puppet_dies_mirrored(const SkitPuppet *puppet);

/* Dead, with nothing left of the living pose. */
bool skit_puppet_is_still(const SkitPuppet *puppet);

/* A stream of the character's own. */
SkitRng skit_puppet_rng(const SkitPuppet *puppet, const char *purpose);
/* By its opening letters, so that a line is acted the same wherever it is moved to, and however it
 * is punctuated. */
SkitRng skit_puppet_line_rng(const SkitPuppet *puppet, const SkitLine *line);

/* How far to its left a point of the set is, at any frame of the scene. */
float skit_puppet_bearing_deg(const SkitPuppet *puppet, SkitVec3 point, int32_t frame);

/* The same for the camera, now. */
float skit_puppet_lens_deg(const SkitPuppet *puppet);

/* Its side that is further from the camera of that frame; the right, where it faces the lens. */
SkitSide skit_puppet_upstage(const SkitPuppet *puppet, int32_t frame);

/* How far to swing spread arms toward the lens, so that the near one does not cross the face. */
float skit_puppet_open_deg(const SkitPuppet *puppet);

static inline SkitVec3 skit_pose_palm(const SkitPose *pose, SkitJoint hand)
{
    return skit_place_point(skit_pose_place(pose, hand), pose->rig->parts[hand].centre_m);
}

static inline SkitVec3 skit_pose_fingers(const SkitPose *pose, SkitJoint hand)
{
    return skit_rotate(skit_pose_rotation(pose, (int32_t)hand), skit_v3(0, -1, 0));
}

SkitVec3 skit_puppet_crown(const SkitPuppet *puppet, SkitPlace head);
SkitVec3 skit_puppet_to_set(const SkitPuppet *puppet, SkitVec3 point);
SkitVec3 skit_puppet_from_set(const SkitPuppet *puppet, SkitVec3 point);

/* A target's point in the set's space; unset where it is none, or the puppet itself. */
SkitVec3 skit_puppet_target(const SkitPuppet *puppet, const SkitPosedFrame *frame,
                            const SkitTarget *target);

/* Where a target is on the floor, going by the tracks alone; unset for the lens or for none. */
SkitVec3 skit_target_spot(const SkitTimedScene *scene, const SkitTarget *target, int32_t frame);

/* Whether a target is another actor, and who. */
bool skit_puppet_partner(const SkitPuppet *puppet, const SkitTarget *target, SkitPartner *partner);

/* What a gesture's hands are on. `own` is set where the gesture has to bring it. Returns false
 * for a gesture that works at nothing. */
bool skit_puppet_work(const SkitPuppet *puppet, const SkitGestureSpan *span, SkitWork *work,
                      bool *own);

/* A foot as it stood, or will stand, at another frame, in the puppet's space now. */
SkitPlace skit_puppet_foot_at(const SkitPuppet *puppet, SkitPlace foot, int32_t frame);

/* Each foot in turn is picked up and put down, and stays put the rest of the time. */
SkitFooting skit_step_between(const SkitRig *rig, const SkitFooting *from, const SkitFooting *to,
                              float share);

/* These go as far as it takes for an arm that is `arm_m` long to reach a point: first the knees
 * bend or the heels rise, and then the back leans. */
void skit_stoop_legs(SkitPuppet *puppet, SkitSide side, SkitVec3 point, float arm_m, float weight);
void skit_stoop_back(SkitPose *pose, SkitSide side, SkitVec3 point, float arm_m, float most_deg,
                     float weight);
void skit_stoop_down(SkitPose *pose, float down_m, float weight);
void skit_stoop_tiptoe(SkitPose *pose, float weight);
/* Leans by the least that brings a part of the upper body within some distance of a point.
 * Returns the turn that it took. */
SkitQuat skit_stoop_lean(SkitPose *pose, SkitVec3 part, SkitVec3 point, float within_m,
                         float most_deg, float weight);

/* The layers, in the order in which pose/pose.c puts them on. */
void skit_pose_posture(SkitPuppet *puppet);
void skit_pose_mood(SkitPuppet *puppet);
void skit_pose_stance(SkitPuppet *puppet);
/* These two are parts of a stance. */
void skit_pose_poise(SkitPuppet *puppet, SkitPosture posture, float weight);
void skit_pose_free_heel(SkitPuppet *puppet, float weight);
void skit_pose_steps(SkitPuppet *puppet);
void skit_pose_wound(SkitPuppet *puppet);
void skit_pose_float(SkitPuppet *puppet);
void skit_pose_talk(SkitPuppet *puppet);
void skit_pose_listening(SkitPuppet *puppet);
void skit_pose_carry(SkitPuppet *puppet);
void skit_pose_gesture_bodies(SkitPuppet *puppet);
void skit_pose_stoop(SkitPuppet *puppet);
/* Once before the look and once after, as each of two people answers the other's lean. */
void skit_pose_touches(SkitPuppet *puppet, const SkitPosedFrame *frame, bool last);
void skit_pose_look(SkitPuppet *puppet, const SkitPosedFrame *frame);
void skit_pose_head_tilt(SkitPuppet *puppet);
void skit_pose_silhouette(SkitPuppet *puppet);
void skit_pose_hands_on_table(SkitPuppet *puppet);
void skit_pose_gesture_arms(SkitPuppet *puppet, const SkitPosedFrame *frame);
void skit_pose_stretch(SkitPuppet *puppet);
void skit_pose_reaches(SkitPuppet *puppet);
void skit_pose_death(SkitPuppet *puppet);

/* The expression and the prop of a gesture that brings its own. */
void skit_pose_gesture_extras(const SkitPuppet *puppet, SkitPosedActor *posed);

/* How far held gestures have this arm. */
float skit_puppet_arm_held(const SkitPuppet *puppet, SkitSide side);

/* How far gestures, or moods, have need of this arm. */
float skit_puppet_arm_gesturing(const SkitPuppet *puppet, SkitSide side);
float skit_puppet_arm_moody(const SkitPuppet *puppet, SkitSide side);

/* How far the face is in no mood at all. */
float skit_puppet_calm(const SkitPuppet *puppet);

SkitVec3 skit_puppet_hair_lag(const SkitPuppet *puppet);

/* Writes a creature's points over those of the skeleton that stands in for it. */
void skit_pose_creature(const SkitPuppet *puppet, SkitPosedActor *posed);

/* How far what a hand holds is tipped, clockwise on screen. */
float skit_puppet_tipped_deg(const SkitPuppet *puppet, const SkitPosedActor *holder, SkitSide hand);

/* These need every actor in `frame`; `puppets` are in the same order. */
void skit_pose_props(const SkitPuppet *puppets, SkitPosedFrame *frame);
void skit_pose_eyes(const SkitPuppet *puppet, const SkitPosedFrame *frame, SkitPosedActor *posed);
void skit_pose_dead_face(const SkitPuppet *puppet, SkitPosedActor *posed);

/* A sample into body points. Like sampling, posing is pure: no state, no allocation, any thread.
 * The framing solver, `skit sample` and the picture all see the same bodies. */
#pragma once

#include "timeline/sampler.h"

/* What a gesture has put in an empty hand. */
typedef struct {
    const SkitPropKind *kind; /* NULL for nothing. */
    float tilt_deg;           /* Clockwise on screen. */
} SkitTool;

/* What a gesture works at, where the set has none: a keyboard, or a wheel. */
typedef struct {
    const SkitPropKind *kind; /* NULL for nothing. */
    SkitVec3 position;        /* Of the point that the kind's `grip_m` is at. */
    SkitQuat rotation;        /* Its +Z is away from whoever works at it. */
    float width_m;
} SkitWorkpiece;

/* How a creature's picture stands. */
typedef struct {
    SkitVec3 base;
    float side;     /* 1 where it faces the right of the screen, and -1 the left. */
    float tilt_deg; /* About its middle, toward the way that it faces. */
    float stretch;  /* The share by which it is taller, and narrower. */
} SkitCutoutPose;

/* Everything is in the set's space, with the lift and the squash in it. */
typedef struct {
    const SkitActorState *state;
    SkitVec3 joints[SKIT_JOINT_COUNT];
    /* Each joint's turn from a rest pose that faces +Z, with arms and legs hanging straight down.
     * So a head's face looks along its +Z, a hand's fingers point along its -Y with the thumb at
     * +Z and the palm toward the body, and a foot's toes point along its +Z. */
    SkitQuat rotations[SKIT_JOINT_COUNT];
    SkitVec3 cranium; /* Its centre. */
    SkitVec3 eyes;    /* Between them, on the face. */
    SkitVec3 crown;   /* The top of the hair or hat. */
    SkitVec3 gaze;    /* The way that the eyes look: a unit vector. */
    SkitVec3 palms[2];
    SkitHandShape hands[2];
    float eyes_open; /* 0 in a blink. */
    SkitMouth mouth; /* The state's, unless a silent yawn or laugh opens it. */
    float pallor;
    float wink;       /* 1 shuts the eye that is nearer the camera. */
    bool touching[2]; /* This hand is on somebody else. */
    bool working;     /* Their hands are on a keyboard, a wheel or the like. */
    SkitTool tools[2];
    SkitWorkpiece workpiece;
    SkitCutoutPose cutout; /* A creature's. */
    SkitVec3 hair_lag;     /* How far loose hair trails, for each unit of its length. */
    /* Added to the expression: a face layer's. */
    SkitVec3 brows;
    float smile, squint;
    SKIT_CHANGE(const SkitExpression *) expression; /* The state's, or a gesture's own. */
} SkitPosedActor;

typedef struct {
    const SkitPropSample *state;
    SkitVec3 position; /* The middle of its base, with the lift in it. */
    float tilt_deg;    /* Clockwise on screen. */
    const SkitPosedActor *holder;
    SkitSide hand;
} SkitPosedProp;

/* Actors and props are in the sample's order. One who is off stage is posed all the same. */
typedef struct {
    const SkitSample *sample;
    SkitPosedActor actors[SKIT_MAX_ACTORS];
    SkitPosedProp props[SKIT_MAX_PROPS];
} SkitPosedFrame;

/* Skeletons for a library's characters, and its clip rows made ready to play. */
typedef struct SkitPoser SkitPoser;

/* It lives in the arena. The library's characters are cast. A row that cannot be built, or a
 * posture or support row that is missing, is an error, and gives NULL. */
SkitPoser *skit_poser_new(SkitArena *arena, const SkitShow *library, SkitDiags *diags);

/* Characters are found by id and rows by name, so the poser's library may be a larger one than the
 * sample's Timeline embeds. */
void skit_pose_frame(const SkitPoser *poser, const SkitSample *sample, SkitPosedFrame *posed);

/* The length of one of the library's clips, in seconds. */
float skit_poser_clip_sec(const SkitPoser *poser, const char *name);

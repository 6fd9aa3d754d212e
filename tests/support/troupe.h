/* A hand-made Timeline for posing: a lanky, a small and a barrel-shaped adult and a child stand in
 * a row, facing the camera. A test pushes its own keys onto their tracks. */
#pragma once

#include "motion/transform.h"
#include "pose/pose.h"
#include "support/check.h"

enum { LANKY, SMALL, BARREL, CHILD, TROUPE_SIZE };

typedef struct {
    SkitTimeline timeline;
    SkitTimedScene *scene;
    SkitActor *actors;
    const SkitPoser *poser;
} Troupe;

/* `clips` are the show's own rows, as JSON with ' for ". */
Troupe *troupe_with_clips(const char *clips);
Troupe *troupe_new(void);

/* Each of these is done by all of them. */
void troupe_stance(Troupe *troupe, const char *name);
void troupe_posture(Troupe *troupe, int32_t frame, SkitPosture posture);
void troupe_gesture(Troupe *troupe, const char *gesture, int32_t start, int32_t end, bool held);
void troupe_walk(Troupe *troupe, const char *gait, int32_t start, int32_t end, SkitVec3 by_m);
void troupe_say(Troupe *troupe, SkitLine line);
void troupe_float(Troupe *troupe, int32_t start, int32_t end, float height_m);

/* A prop of a stock kind, in a right hand or, with no holder, at a point. */
SkitProp *troupe_prop(Troupe *troupe, const char *kind, const char *holder, SkitVec3 position);

/* It lasts until the test ends. */
const SkitPosedFrame *troupe_pose(const Troupe *troupe, int32_t frame);

#define EACH_ACTOR(actor, posed)                                                                   \
    for (const SkitPosedActor *actor = (posed)->actors, *actor##_end = actor + TROUPE_SIZE;        \
         actor < actor##_end; actor++)
#define EACH_SIDE(side) for (SkitSide side = SKIT_LEFT; side <= SKIT_RIGHT; side++)

/* The same actor in another frame, or in another troupe's. */
const SkitPosedActor *same_in(const SkitPosedFrame *posed, const SkitPosedActor *actor);

const char *name_of(const SkitPosedActor *actor);
const SkitBody *body_of(const SkitPosedActor *actor);

/* One of a joint's own axes, in the set. */
SkitVec3 axis_of(const SkitPosedActor *actor, SkitJoint joint, float x, float y, float z);

SkitVec3 shoe_end(const SkitPosedActor *actor, SkitSide side, bool heel);

/* The height of the lower of a shoe's heel and toe. */
float sole_m(const SkitPosedActor *actor, SkitSide side);

/* 0 for a straight limb. */
float bend_deg(const SkitPosedActor *actor, SkitJoint elbow_or_knee);

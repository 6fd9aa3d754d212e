/* A rig is any tree of joints, with a map that says which of them are the stock ones. Its model
 * space is the figure's: metres, the floor at y = 0, facing +Z. */
#pragma once

#include "motion/skeleton.h"
#include "motion/transform.h"

enum { SKIT_NO_JOINT = -1 };

typedef struct {
    const char *name;
    int32_t parent;     /* An earlier joint, or SKIT_NO_JOINT. */
    SkitTransform rest; /* From the parent. */
} SkitRigJoint;

/* The flesh round a stock joint, as an ellipsoid in the joint's standard axes. */
typedef struct {
    /* The joint's model rotation times this gives its standard axes: those of a figure that faces
     * +Z with arms and legs hanging straight down, whatever way the rig's own bones point. */
    SkitQuat axes;
    SkitVec3 centre_m, radii_m;
    float length_m; /* Of an upper arm, forearm, thigh or shin. */
    /* Where a mesh has been measured: its outermost points, which say better what touches. */
    SKIT_LIST(SkitVec3) hull_m;
} SkitFlesh;

typedef struct {
    const SkitRigJoint *joints;
    size_t joint_count;
    int32_t stock[SKIT_JOINT_COUNT]; /* Which joint each stock one is, or SKIT_NO_JOINT. */
    SkitBody body;
    SkitFlesh parts[SKIT_JOINT_COUNT];
} SkitRig;

/* Works out `parts`, once the rest is filled in. */
void skit_rig_measure(SkitRig *rig);

/* The stock skeleton built to a body. Its joints are numbered as SkitJoint is. */
const SkitRig *skit_rig_stock(SkitArena *arena, const SkitBody *body);

/* The stock joint that one of the rig's joints is, or SKIT_JOINT_COUNT. */
SkitJoint skit_rig_stock_joint(const SkitRig *rig, int32_t joint);

/* A joint's rest transform in model space. */
SkitTransform skit_rig_rest(const SkitRig *rig, int32_t joint);

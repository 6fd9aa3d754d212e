/* The triangles that a rig carries, for measuring it and drawing it. */
#pragma once

#include "motion/rig.h"

enum { SKIT_INFLUENCES = 4 };

typedef struct {
    int32_t joint;
    float inverse_bind[16]; /* From the mesh to the joint, column by column. */
    bool rigid;             /* It carries a whole mesh that has no weights: a hat, a sword. */
} SkitSkinBone;

typedef struct {
    SkitVec3 position;
    SkitVec3 color; /* Linear. */
    uint32_t bones[SKIT_INFLUENCES];
    float weights[SKIT_INFLUENCES]; /* They add up to 1. */
} SkitSkinVertex;

typedef struct {
    SKIT_LIST(SkitSkinBone) bones;
    SKIT_LIST(SkitSkinVertex) vertices;
    SKIT_LIST(uint32_t) corners; /* Three vertices to a triangle. */
} SkitSkin;

/* Where a vertex is, given every joint's transform in model space. */
SkitVec3 skit_skin_point(const SkitSkin *skin, size_t vertex, const SkitTransform *models);

/* A unit normal for each vertex, smooth across the triangles that share it, given where they are.
 */
void skit_skin_normals(const SkitSkin *skin, const SkitVec3 *points, SkitVec3 *normals);

/* The bone that has most say in where a vertex goes. */
const SkitSkinBone *skit_skin_main_bone(const SkitSkin *skin, size_t vertex);

/* False for a figure that is made of rigid parts alone. */
bool skit_skin_has_weights(const SkitSkin *skin);

/* A plain figure round the flesh of a stock rig. Its bones are the rig's joints, in order. */
SkitSkin skit_mannequin(SkitArena *arena, const SkitRig *rig);

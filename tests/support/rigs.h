/* Rigs and clip tables for tests, written as files. */
#pragma once

#include "motion/bench.h"

/* The stock figure, as another tool might have exported it: every bone's own axes are askew. */
typedef struct {
    const SkitBody *body;     /* NULL is the usual one. */
    const char *const *names; /* By SkitJoint, for the left; %s takes a side. NULL for no names. */
    const char *sides[2];
    uint32_t without;   /* A bit for each stock joint to leave out. */
    float arms_out_deg; /* 90 is a T pose. */
    float legs_out_deg;
    float bone_unit_m; /* The armature is scaled by this, and its bones make up for it. */
    bool bare;         /* It has no mesh. */

    /* Where the whole figure is put in its scene. */
    const char *turn;
    SkitVec3 at_m;
} TestRig;

/* Writes it as a .glb with no animations, and returns the path. */
const char *write_rig(const TestRig *test);

const char *write_scratch(const char *name, const void *bytes, size_t size);

/* A table, in JSON with ' for ", on a rig or on the stock one. It is closed when the next is
 * opened, or the program ends. NULL after an error. */
SkitClips *open_table(const char *table, const char *rig);

/* A clip that must be there. */
const SkitClip *clip_of(SkitClips *clips, const char *name);

SkitPose pose_at(SkitClips *clips, const char *name, float step);
SkitVec3 joint_at(SkitClips *clips, const char *name, float step, const char *joint);
SkitMeasures measure(SkitClips *clips, const char *name);

/* Runs the bench, which reports to `diags`, and returns its text. */
const char *bench(SkitClips *clips, const char *name);

/* The box round a rig's weighted mesh, at a step of a clip. */
void mesh_bounds(SkitClips *clips, const char *name, float step, SkitVec3 *low, SkitVec3 *high);

/* A row called "it": the seated death's layers over a held base. */
const char *death_row(const char *base, const char *more_layers);

/* A clip reduced to evenly spaced poses, for games. Finding a time is one multiplication, and the
 * joints lie side by side in blocks, so that one instruction serves a whole block. */
#pragma once

#include "motion/clip.h"
#include "skit/baked.h"

enum { SKIT_LANES = 8 };

/* The numbers in a joint's transform. */
enum {
    SKIT_TRACK_MOVE = 0,  /* x, y, z */
    SKIT_TRACK_TURN = 3,  /* x, y, z, w; on the same side of the sphere as in the pose before. */
    SKIT_TRACK_SCALE = 7, /* x, y, z */
    SKIT_TRACK_COUNT = 10
};

typedef struct {
    float tracks[SKIT_TRACK_COUNT][SKIT_LANES];
} SkitJointBlock;

struct SkitBaked {
    SkitArena *arena;
    const int32_t *parents;
    size_t joint_count;
    size_t block_count;           /* In each pose. */
    size_t step_count;            /* There is one more pose than there are steps. */
    const SkitJointBlock *blocks; /* Pose after pose. */
    float duration_sec;
    bool loop;
};

/* Between its poses, a baked clip strays from the real one by no more than this, unless the clip
 * jumps or is too quick for the finest spacing. */
#define SKIT_BAKED_SLACK_M 0.001f

/* The two poses on either side of a time. */
typedef struct {
    const SkitJointBlock *before, *after;
    float share;
} SkitBakedSpan;

SkitBakedSpan skit_baked_span(const SkitBaked *baked, float time_sec);

/* skit_baked_sample and skit_baked_blend, one number at a time. They give the same bits, and are
 * what the vector code is tested and timed against. */
void skit_baked_sample_scalar(const SkitBaked *baked, float time_sec, SkitMatrix *models);
void skit_baked_blend_scalar(const SkitBaked *from, float from_sec, const SkitBaked *to,
                             float to_sec, float weight, SkitMatrix *models);

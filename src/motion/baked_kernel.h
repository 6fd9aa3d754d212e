/* The arithmetic of playing a baked clip, written once for any number of joints at a time. The file
 * that includes it first says what `Lanes` is: a float, or a vector of them. */
#pragma once

#include <string.h>

#include "motion/baked.h"

/* Inlined even across instruction sets, so that each caller has its own copy. */
#define SKIT_KERNEL static inline __attribute__((always_inline))
#define SKIT_UNROLLED _Pragma("GCC unroll 12")

typedef struct {
    Lanes tracks[SKIT_TRACK_COUNT];
} Locals;

/* The upper three rows of each joint's matrix, from its parent. */
typedef struct {
    Lanes columns[4][3];
} LocalMatrices;

SKIT_KERNEL void interpolate(const SkitBakedSpan *span, size_t joint, Locals *locals)
{
    size_t block = joint / SKIT_LANES, lane = joint % SKIT_LANES;
    SKIT_UNROLLED for (size_t i = 0; i < SKIT_TRACK_COUNT; i++)
    {
        Lanes before, after;
        memcpy(&before, &span->before[block].tracks[i][lane], sizeof before);
        memcpy(&after, &span->after[block].tracks[i][lane], sizeof after);
        locals->tracks[i] = before + (after - before) * span->share;
    }
}

/* `side` is 1 or -1: whichever takes the turn of `to` the short way round. */
SKIT_KERNEL void blend(Locals *locals, const Locals *to, const Lanes *side, float weight)
{
    SKIT_UNROLLED for (size_t i = 0; i < SKIT_TRACK_COUNT; i++)
    {
        bool turn = i >= SKIT_TRACK_TURN && i < SKIT_TRACK_SCALE;
        Lanes wanted = turn ? to->tracks[i] * *side : to->tracks[i];
        locals->tracks[i] += (wanted - locals->tracks[i]) * weight;
    }
}

SKIT_KERNEL void dot_turns(const Locals *a, const Locals *b, Lanes *dot)
{
    const Lanes *p = &a->tracks[SKIT_TRACK_TURN], *q = &b->tracks[SKIT_TRACK_TURN];
    *dot = (p[0] * q[0] + p[1] * q[1]) + (p[2] * q[2] + p[3] * q[3]);
}

/* A blended quaternion is a little short. Dividing by its squared length puts that right, with no
 * square root. */
SKIT_KERNEL void to_matrices(const Locals *locals, LocalMatrices *matrices)
{
    const Lanes *turn = &locals->tracks[SKIT_TRACK_TURN];
    Lanes x = turn[0], y = turn[1], z = turn[2], w = turn[3], length2;
    dot_turns(locals, locals, &length2);
    Lanes twice = 2.0f / length2, x2 = x * twice, y2 = y * twice, z2 = z * twice;
    const Lanes rotation[3][3] = {
        {1.0f - (y * y2 + z * z2), x * y2 + w * z2, x * z2 - w * y2},
        {x * y2 - w * z2, 1.0f - (x * x2 + z * z2), y * z2 + w * x2},
        {x * z2 + w * y2, y * z2 - w * x2, 1.0f - (x * x2 + y * y2)},
    };
    SKIT_UNROLLED for (size_t row = 0; row < 3; row++)
    {
        SKIT_UNROLLED for (size_t column = 0; column < 3; column++) matrices->columns[column][row] =
            rotation[column][row] * locals->tracks[SKIT_TRACK_SCALE + column];
        matrices->columns[3][row] = locals->tracks[SKIT_TRACK_MOVE + row];
    }
}

SKIT_KERNEL const SkitMatrix *parent_of(const SkitBaked *baked, size_t joint,
                                        const SkitMatrix *models)
{
    static const SkitMatrix identity = {{1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}};
    int32_t parent = baked->parents[joint];
    return parent == SKIT_NO_JOINT ? &identity : &models[parent];
}

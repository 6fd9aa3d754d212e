/* Playing a baked clip, a block of joints at a time. A block goes from its keys to its model
 * matrices before the next begins, so no pose is ever kept and no scratch memory is needed. */
#include "motion/baked.h"

typedef float Lanes __attribute__((vector_size(SKIT_LANES * sizeof(float))));
typedef int32_t LaneBits __attribute__((vector_size(sizeof(Lanes))));
typedef float Column __attribute__((vector_size(4 * sizeof(float))));

#include "motion/baked_kernel.h"

/* The loader picks the copy that the processor can run. Elsewhere, the compiler's own vectors do.
 */
#if defined(__x86_64__) && defined(__GLIBC__)
#define WIDEST_VECTORS __attribute__((target_clones("avx2", "default")))
#else
#define WIDEST_VECTORS
#endif

SkitBakedSpan skit_baked_span(const SkitBaked *baked, float time_sec)
{
    float along = time_sec / baked->duration_sec;
    if (baked->loop && (along < 0 || along > 1))
        along -= floorf(along);
    /* Written so that a time that is not a number is the start. */
    float steps = (along > 0 ? (along < 1 ? along : 1) : 0) * (float)baked->step_count;
    size_t step = steps < (float)baked->step_count ? (size_t)steps : baked->step_count - 1;
    const SkitJointBlock *before = baked->blocks + step * baked->block_count;
    return (SkitBakedSpan){before, before + baked->block_count, steps - (float)step};
}

/* A parent may be in the same block, so this goes joint by joint, with a column to a vector. */
SKIT_KERNEL void hang_from_parents(const SkitBaked *baked, size_t first,
                                   const LocalMatrices *locals, SkitMatrix *models)
{
    size_t left = baked->joint_count - first, count = left < SKIT_LANES ? left : SKIT_LANES;
    for (size_t lane = 0; lane < count; lane++) {
        const float *parent = parent_of(baked, first + lane, models)->m;
        Column above[4];
        SKIT_UNROLLED for (size_t i = 0; i < 4; i++)
            memcpy(&above[i], parent + 4 * i, sizeof(Column));
        SKIT_UNROLLED for (size_t i = 0; i < 4; i++)
        {
            const Lanes *local = locals->columns[i];
            Column column =
                above[0] * local[0][lane] + above[1] * local[1][lane] + above[2] * local[2][lane];
            if (i == 3)
                column += above[3];
            memcpy(models[first + lane].m + 4 * i, &column, sizeof column);
        }
    }
}

/* `to` may be NULL. */
WIDEST_VECTORS static void play(const SkitBaked *baked, const SkitBakedSpan *from,
                                const SkitBakedSpan *to, float weight, SkitMatrix *models)
{
    for (size_t first = 0; first < baked->joint_count; first += SKIT_LANES) {
        Locals locals, other;
        interpolate(from, first, &locals);
        if (to) {
            Lanes dot;
            interpolate(to, first, &other);
            dot_turns(&locals, &other, &dot);
            LaneBits opposed = dot < 0; /* -1 where true. */
            Lanes side = __builtin_convertvector(opposed | 1, Lanes);
            blend(&locals, &other, &side, weight);
        }
        LocalMatrices matrices;
        to_matrices(&locals, &matrices);
        hang_from_parents(baked, first, &matrices, models);
    }
}

void skit_baked_sample(const SkitBaked *baked, float time_sec, SkitMatrix *models)
{
    SkitBakedSpan span = skit_baked_span(baked, time_sec);
    play(baked, &span, NULL, 0, models);
}

bool skit_baked_blend(const SkitBaked *from, float from_sec, const SkitBaked *to, float to_sec,
                      float weight, SkitMatrix *models)
{
    if (from->joint_count != to->joint_count)
        return false;
    SkitBakedSpan spans[] = {skit_baked_span(from, from_sec), skit_baked_span(to, to_sec)};
    play(from, &spans[0], &spans[1], glm_clamp_zo(weight), models);
    return true;
}

/* The twin of baked_sample.c: the same sums in the same order, one number at a time. The build
 * keeps the compiler from vectorizing this file. */
typedef float Lanes;

#include "motion/baked_kernel.h"

static void hang_from(const SkitMatrix *parent, const LocalMatrices *local, SkitMatrix *model)
{
    const float *above = parent->m;
    SKIT_UNROLLED for (size_t column = 0; column < 4; column++)
    {
        const float *own = local->columns[column];
        SKIT_UNROLLED for (size_t row = 0; row < 3; row++)
        {
            float sum = above[row] * own[0] + above[4 + row] * own[1] + above[8 + row] * own[2];
            model->m[4 * column + row] = column == 3 ? sum + above[12 + row] : sum;
        }
        model->m[4 * column + 3] = column == 3 ? 1 : 0;
    }
}

static void play(const SkitBaked *baked, const SkitBakedSpan *from, const SkitBakedSpan *to,
                 float weight, SkitMatrix *models)
{
    for (size_t joint = 0; joint < baked->joint_count; joint++) {
        Locals locals, other;
        interpolate(from, joint, &locals);
        if (to) {
            float dot;
            interpolate(to, joint, &other);
            dot_turns(&locals, &other, &dot);
            blend(&locals, &other, &(float){dot < 0 ? -1 : 1}, weight);
        }
        LocalMatrices matrix;
        to_matrices(&locals, &matrix);
        hang_from(parent_of(baked, joint, models), &matrix, &models[joint]);
    }
}

void skit_baked_sample_scalar(const SkitBaked *baked, float time_sec, SkitMatrix *models)
{
    SkitBakedSpan span = skit_baked_span(baked, time_sec);
    play(baked, &span, NULL, 0, models);
}

void skit_baked_blend_scalar(const SkitBaked *from, float from_sec, const SkitBaked *to,
                             float to_sec, float weight, SkitMatrix *models)
{
    SkitBakedSpan spans[] = {skit_baked_span(from, from_sec), skit_baked_span(to, to_sec)};
    play(from, &spans[0], &spans[1], weight, models);
}

/* Times a baked clip, from a time to model-space matrices.
 *
 *     build/bench_motion RIG [CLIP]
 *
 * Each figure is the median of several rounds of this thread's CPU time, and the rounds take turns,
 * so a busy machine slows all of them alike. It exits with 1 if playing allocated anything. */
#include <stdio.h>
#include <stdlib.h>
#include <time.h>

#include "base/rng.h"
#include "motion/baked.h"
#include "motion/clips.h"

enum { samples_a_round = 20000, round_count = 15 };
static const float frame_sec = 1 / 60.0f;

/* These stand in front of the C library's own, for every library in the process. */
static volatile size_t allocations;

// NOLINTBEGIN(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name)
void *__libc_malloc(size_t size);
void *__libc_calloc(size_t count, size_t size);
void *__libc_realloc(void *memory, size_t size);

SKIT_API void *malloc(size_t size)
{
    allocations++;
    return __libc_malloc(size);
}

SKIT_API void *calloc(size_t count, size_t size)
{
    allocations++;
    return __libc_calloc(count, size);
}

SKIT_API void *realloc(void *memory, size_t size)
{
    allocations++;
    return __libc_realloc(memory, size);
}
// NOLINTEND(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name)

typedef enum { SIMD, SCALAR, UNBAKED, WAY_COUNT } Way;
typedef enum { FORWARD, RANDOM, ORDER_COUNT } Order;

typedef struct {
    const SkitClips *clips;
    const SkitClip *clip;
    const SkitBaked *baked;
    SkitMatrix *matrices;
    SkitJointPose *poses;
    float times_sec[ORDER_COUNT][samples_a_round];
} Bench;

static double cpu_us(void)
{
    struct timespec now;
    clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
    return (double)now.tv_sec * 1e6 + (double)now.tv_nsec / 1e3;
}

static void play(const Bench *bench, Way way, float time_sec)
{
    if (way == SIMD) {
        skit_baked_sample(bench->baked, time_sec, bench->matrices);
    } else if (way == SCALAR) {
        skit_baked_sample_scalar(bench->baked, time_sec, bench->matrices);
    } else {
        skit_clips_sample(bench->clips, bench->clip, time_sec, bench->poses);
        skit_clips_to_figure(bench->clips, bench->poses, bench->poses);
    }
}

static double round_us(const Bench *bench, Way way, Order order)
{
    double start_us = cpu_us();
    for (size_t i = 0; i < samples_a_round; i++)
        play(bench, way, bench->times_sec[order][i]);
    return (cpu_us() - start_us) / samples_a_round;
}

static int by_size(const void *a, const void *b)
{
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

static double median(double *rounds_us)
{
    qsort(rounds_us, round_count, sizeof *rounds_us, by_size);
    return rounds_us[round_count / 2];
}

static float worst_error_m(const Bench *bench)
{
    float worst_m = 0;
    for (size_t i = 0; i < samples_a_round; i++) {
        play(bench, SIMD, bench->times_sec[RANDOM][i]);
        play(bench, UNBAKED, bench->times_sec[RANDOM][i]);
        for (size_t joint = 0; joint < bench->baked->joint_count; joint++)
            worst_m = fmaxf(worst_m, glm_vec3_distance(&bench->matrices[joint].m[12],
                                                       bench->poses[joint].position));
    }
    return worst_m;
}

/* Returns how many allocations there were while the clock ran. */
static size_t time_it(const Bench *bench)
{
    double us[WAY_COUNT][ORDER_COUNT][round_count];
    size_t before = allocations;
    for (size_t round = 0; round < round_count; round++)
        for (Way way = 0; way < WAY_COUNT; way++)
            for (Order order = 0; order < ORDER_COUNT; order++)
                us[way][order][round] = round_us(bench, way, order);
    size_t during = allocations - before;

    static const char *const names[] = {"baked, SIMD", "baked, scalar", "not baked"};
    printf("%-34s %8s %8s\n", "microseconds a pose", "forward", "random");
    for (Way way = 0; way < WAY_COUNT; way++)
        printf("%-34s %8.2f %8.2f\n", names[way], median(us[way][FORWARD]),
               median(us[way][RANDOM]));
    printf("%-34s %8.2f %8.2f\n", "ozz-animation, on another machine", 1.5, 2.9);
    printf("%-34s %7.1fx %7.1fx\n", "SIMD gain over scalar",
           median(us[SCALAR][FORWARD]) / median(us[SIMD][FORWARD]),
           median(us[SCALAR][RANDOM]) / median(us[SIMD][RANDOM]));
    return during;
}

static bool run(SkitClips *clips, const char *name, SkitDiags *diags)
{
    static Bench bench;
    size_t before = allocations;
    SkitBaked *baked = skit_baked_new(clips, name, diags);
    if (!baked)
        return false;
    size_t baking = allocations - before;
    bench.clips = clips;
    bench.clip = skit_clips_find(clips, name, diags);
    bench.baked = baked;
    bench.matrices = SKIT_NEW_ARRAY(clips->arena, SkitMatrix, baked->joint_count);
    bench.poses = SKIT_NEW_ARRAY(clips->arena, SkitJointPose, baked->joint_count);
    SkitRng rng = skit_rng_for(1, "times");
    for (size_t i = 0; i < samples_a_round; i++) {
        bench.times_sec[FORWARD][i] = (float)i * frame_sec;
        bench.times_sec[RANDOM][i] = skit_rng_between(&rng, 0, baked->duration_sec);
    }

    size_t pose_count = baked->step_count + 1;
    printf("%s: %zu joints, %.2f s, baked to %zu poses in %zu KiB, within %.3f mm\n", name,
           baked->joint_count, baked->duration_sec, pose_count,
           pose_count * baked->block_count * sizeof(SkitJointBlock) >> 10,
           worst_error_m(&bench) * 1000);
    size_t playing = time_it(&bench);
    printf("allocations: %zu while baking, %zu while playing\n", baking, playing);
    skit_baked_free(baked);
    return playing == 0;
}

int main(int argc, char **argv)
{
    if (argc < 2 || argc > 3) {
        fputs("usage: bench_motion RIG [CLIP]\n", stderr);
        return 2;
    }
    SkitDiags *diags = skit_diags_new();
    SkitClips *clips =
        skit_clips_open(&(SkitClipsDesc){sizeof(SkitClipsDesc), .rig = argv[1]}, diags);
    bool well = clips && run(clips, argc > 2 ? argv[2] : "Walk_Loop", diags);
    char *text = skit_diags_text(diags, SKIT_WARNING);
    fputs(text, stderr);
    skit_free(text);
    skit_clips_close(clips);
    skit_diags_free(diags);
    return well ? 0 : 1;
}

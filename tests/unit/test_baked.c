#include <string.h>

#include "base/file.h"
#include "base/rng.h"
#include "motion/baked.h"
#include "motion/clips.h"
#include "support/allocations.h"
#include "support/check.h"

enum { most_joints = 128 };

typedef struct {
    SkitMatrix joints[most_joints];
} Models;

/* `rows` and `rig` may be NULL. */
static SkitClips *open_clips(const char *rows, const char *rig)
{
    SkitClipsDesc desc = {sizeof desc, .rig = rig};
    if (rows) {
        const char *text = json_from(skit_format(arena, "{'clips': [%s]}", rows));
        desc.table = scratch_path("table.json");
        skit_write_file(desc.table, text, strlen(text), diags);
    }
    SkitClips *clips = skit_clips_open(&desc, diags);
    assert_no_errors();
    assert_between(skit_clips_joint_count(clips), 1, most_joints);
    return clips;
}

static SkitBaked *bake(SkitClips *clips, const char *name)
{
    SkitBaked *baked = skit_baked_new(clips, name, diags);
    assert_no_errors();
    assert_non_null(baked);
    return baked;
}

static Models sampled(const SkitBaked *baked, float time_sec)
{
    Models models = {0};
    skit_baked_sample(baked, time_sec, models.joints);
    return models;
}

static void assert_same_numbers(Models a, Models b)
{
    for (size_t joint = 0; joint < most_joints; joint++)
        for (size_t i = 0; i < 16; i++)
            assert_near(a.joints[joint].m[i], b.joints[joint].m[i], 0);
}

/* Of each joint, and of points a tenth of a unit along its axes. */
static float farthest_mm(const Models *models, const SkitPose *pose)
{
    SkitTransform wanted[most_joints];
    skit_pose_models(pose, wanted);
    float farthest_m = 0;
    for (size_t joint = 0; joint < pose->rig->joint_count; joint++) {
        const float *m = models->joints[joint].m;
        for (size_t axis = 0; axis < 4; axis++) {
            SkitVec3 point = glms_vec3_zero(), got = skit_v3(m[12], m[13], m[14]);
            if (axis < 3) {
                point.raw[axis] = 0.1f;
                got = skit_along(got, skit_v3(m[4 * axis], m[4 * axis + 1], m[4 * axis + 2]), 0.1f);
            }
            float apart_m = glms_vec3_distance(got, skit_transform_point(&wanted[joint], point));
            require(isfinite(apart_m), "joint %zu is nowhere", joint);
            farthest_m = fmaxf(farthest_m, apart_m);
        }
    }
    return farthest_m * 1000;
}

static void assert_follows_the_clip(SkitClips *clips, const char *name)
{
    const SkitClip *clip = skit_clips_find(clips, name, diags);
    SkitBaked *baked = bake(clips, name);
    assert_near(skit_baked_duration_sec(baked), skit_clip_duration_sec(clip), 0);
    SkitRng rng = skit_rng_for(1, name);
    for (int i = 0; i < 300; i++) {
        float time_sec = skit_rng_between(&rng, -1, 2) * clip->duration_sec;
        SkitTransform locals[most_joints];
        SkitPose pose = skit_clips_pose(clips, clip, time_sec, locals);
        Models models = sampled(baked, time_sec), scalar = {0};
        float off_mm = farthest_mm(&models, &pose);
        require(off_mm <= 1, "%s is %.2f mm off at %.3f s", name, off_mm, time_sec);
        skit_baked_sample_scalar(baked, time_sec, scalar.joints);
        assert_same_numbers(models, scalar);
    }
    skit_baked_free(baked);
}

static void stock_clips_stay_within_a_millimetre_with_or_without_simd(void **state)
{
    SkitClips *clips = open_clips(NULL, NULL);
    const char *names[] = {"idle_wounded_seated", "die_wounded_seated", "idle_standing", "nod"};
    for (size_t i = 0; i < SKIT_COUNT(names); i++)
        assert_follows_the_clip(clips, names[i]);
    skit_clips_close(clips);
}

static void so_do_the_animations_of_real_rigs(void **state)
{
    const char *cases[][2] = {{"quaternius_ual.gltf", "Walk_Loop"},
                              {"kaykit_knight.glb", "Sit_Floor_Idle"},
                              {"kaykit_knight.glb", "die_wounded_seated"}};
    for (size_t i = 0; i < SKIT_COUNT(cases); i++) {
        SkitClips *clips =
            open_clips(NULL, shared_path(skit_format(arena, "corpus/rigs/%s", cases[i][0])));
        assert_follows_the_clip(clips, cases[i][1]);
        skit_clips_close(clips);
    }
}

static const char spins[] =
    "{'name': 'slow', 'frames': 48, 'loop': false, 'layers': [{'add': {'to': 'head', 'turn': 'Y9', "
    "'keys': [[0, 0], [1, 1]]}}]},"
    "{'name': 'spin', 'frames': 48, 'loop': false, 'layers': [{'add': {'to': 'hips', 'turn': "
    "'Y720', 'keys': [[0, 0], [1, 1]]}}]},"
    "{'name': 'left', 'layers': [{'add': {'to': 'hips', 'turn': 'Y170'}}]},"
    "{'name': 'right', 'layers': [{'add': {'to': 'hips', 'turn': 'Y-170'}}]}";

static void only_a_quick_clip_is_given_more_poses(void **state)
{
    SkitClips *clips = open_clips(spins, NULL);
    SkitBaked *slow = bake(clips, "slow"), *spin = bake(clips, "spin");
    assert_int_equal(slow->step_count, 48);
    assert_true(spin->step_count > 48);
    assert_follows_the_clip(clips, "spin");
    skit_baked_free(slow);
    skit_baked_free(spin);
    skit_clips_close(clips);
}

static void a_blend_is_that_of_the_two_poses_and_goes_the_short_way_round(void **state)
{
    SkitClips *clips = open_clips(spins, NULL);
    const char *pairs[][2] = {{"left", "right"}, {"idle_standing", "die_wounded_seated"}};
    for (size_t i = 0; i < SKIT_COUNT(pairs); i++) {
        SkitBaked *from = bake(clips, pairs[i][0]), *to = bake(clips, pairs[i][1]);
        for (int quarters = 0; quarters <= 4; quarters++) {
            float weight = (float)quarters / 4;
            SkitTransform locals[2][most_joints];
            SkitPose a =
                skit_clips_pose(clips, skit_clips_find(clips, pairs[i][0], diags), 0.3f, locals[0]);
            SkitPose b =
                skit_clips_pose(clips, skit_clips_find(clips, pairs[i][1], diags), 0.7f, locals[1]);
            skit_pose_blend(&a, &b, weight);
            Models models = {0}, scalar = {0};
            assert_true(skit_baked_blend(from, 0.3f, to, 0.7f, weight, models.joints));
            assert_between(farthest_mm(&models, &a), 0, 1);
            skit_baked_blend_scalar(from, 0.3f, to, 0.7f, weight, scalar.joints);
            assert_same_numbers(models, scalar);
        }
        skit_baked_free(from);
        skit_baked_free(to);
    }
    skit_clips_close(clips);
}

static void clips_of_different_rigs_do_not_blend(void **state)
{
    SkitClips *knight = open_clips(NULL, shared_path("corpus/rigs/kaykit_knight.glb"));
    SkitClips *stock = open_clips(NULL, NULL);
    SkitBaked *from = bake(knight, "stand"), *to = bake(stock, "stand");
    Models models = {0};
    assert_false(skit_baked_blend(from, 0, to, 0, 0.5f, models.joints));
    assert_same_numbers(models, (Models){0});
    skit_baked_free(from);
    skit_baked_free(to);
    skit_clips_close(knight);
    skit_clips_close(stock);
}

static void any_time_at_all_gives_a_pose_and_allocates_nothing(void **state)
{
    size_t at_first = allocations_so_far();
    SkitClips *clips = open_clips(NULL, NULL);
    SkitBaked *loop = bake(clips, "walk"), *death = bake(clips, "die_standing");
    skit_clips_close(clips);

    size_t before = allocations_so_far();
    assert_true(before > at_first);
    assert_same_numbers(sampled(death, INFINITY), sampled(death, skit_baked_duration_sec(death)));
    assert_same_numbers(sampled(death, -1e30f), sampled(death, 0));
    assert_same_numbers(sampled(loop, NAN), sampled(loop, 0));
    assert_same_numbers(sampled(loop, INFINITY), sampled(loop, 0));
    Models models = {0};
    skit_baked_blend(loop, 0, death, 1, NAN, models.joints);
    assert_same_numbers(models, sampled(loop, 0));
    assert_int_equal(allocations_so_far(), before);
    skit_baked_free(loop);
    skit_baked_free(death);
}

static void an_unknown_clip_is_an_error(void **state)
{
    SkitClips *clips = open_clips(NULL, NULL);
    assert_null(skit_baked_new(clips, "wolk", diags));
    assert_reported("clip.unknown");
    skit_clips_close(clips);
}

static void ten_minutes_of_a_thousand_joints_is_refused(void **state)
{
    SkitClips *clips = open_clips("{'name': 'vigil', 'frames': 14400}", NULL);
    SkitRig crowd = {.joints = SKIT_NEW_ARRAY(arena, SkitRigJoint, 1000), .joint_count = 1000};
    clips->rig = &crowd;
    assert_null(skit_baked_new(clips, "vigil", diags));
    assert_reported("clip.too_long_to_bake");
    skit_clips_close(clips);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(stock_clips_stay_within_a_millimetre_with_or_without_simd),
        TEST(so_do_the_animations_of_real_rigs),
        TEST(only_a_quick_clip_is_given_more_poses),
        TEST(a_blend_is_that_of_the_two_poses_and_goes_the_short_way_round),
        TEST(clips_of_different_rigs_do_not_blend),
        TEST(any_time_at_all_gives_a_pose_and_allocates_nothing),
        TEST(an_unknown_clip_is_an_error),
        TEST(ten_minutes_of_a_thousand_joints_is_refused),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

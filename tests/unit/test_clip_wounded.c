/* The wounded man who sits against a wall, and dies there. */
#include "motion/ik.h"
#include "show/show.h"
#include "support/check.h"
#include "support/rigs.h"

static const char idle[] = "idle_wounded_seated", death[] = "die_wounded_seated";

static float nod_deg(SkitClips *clips, float step)
{
    SkitPose first = pose_at(clips, death, 0), now = pose_at(clips, death, step);
    SkitQuat turn = glms_quat_mul(skit_pose_place(&now, SKIT_HEAD).axes,
                                  glms_quat_conjugate(skit_pose_place(&first, SKIT_HEAD).axes));
    /* X is the first of the three turns, so it is read from the matrix's bottom row. */
    return glm_deg(
        atan2f(skit_rotate(turn, skit_v3(0, 1, 0)).z, skit_rotate(turn, skit_v3(0, 0, 1)).z));
}

static void the_death_is_36_steps_in_a_second_and_a_half_and_ends(void **state)
{
    SkitClips *clips = open_table(NULL, NULL);
    const SkitClip *clip = clip_of(clips, death);
    assert_int_equal(skit_clip_steps(clip), 36);
    assert_near(skit_clip_duration_sec(clip), 1.5, 0);
    assert_false(skit_clip_loops(clip));
    assert_near(nod_deg(clips, 500), nod_deg(clips, 36), 0);
}

static void he_dies_from_the_first_frame_of_an_idle_that_is_built_on_the_usual_one(void **state)
{
    SkitClips *clips = open_table(NULL, NULL);
    assert_string_equal(clip_of(clips, idle)->base->name, "idle");
    assert_true(skit_clip_loops(clip_of(clips, idle)));
    assert_memory_equal(pose_at(clips, death, 0).locals, pose_at(clips, idle, 0).locals,
                        SKIT_JOINT_COUNT * sizeof(SkitTransform));
}

static void the_head_drops_54_degrees_in_about_a_second(void **state)
{
    SkitMeasures found = measure(open_table(NULL, NULL), death);
    assert_near(found.head_drop_deg, 54, 1);
    assert_near(found.head_drop_most.value / found.head_drop_deg, 1.06, 0.005);
    assert_int_equal(found.head_drop_most.step, 22);
}

static void the_head_waits_overshoots_comes_back_and_settles(void **state)
{
    SkitClips *clips = open_table(NULL, NULL);
    const float keys[][2] = {
        {0.04f, 0},    {0.08f, 0}, {0.62f, 1.06f},
        {0.8f, 0.97f}, {1, 1},     {0.215f, 1.06f * 0.15625f} /* A smoothstep, a quarter along. */};
    for (size_t i = 0; i < SKIT_COUNT(keys); i++)
        assert_near(nod_deg(clips, keys[i][0] * 36), 54 * keys[i][1], 0.01);
    assert_near(measure(clips, death).settling.deg.value, 0.35, 0.02);
}

static void nothing_moves_but_the_head_and_the_right_arm(void **state)
{
    SkitClips *clips = open_table(NULL, NULL);
    SkitMeasures found = measure(clips, death);
    for (SkitJoint joint = 0; joint < SKIT_JOINT_COUNT; joint++)
        if (joint != SKIT_FOREARM_R && joint != SKIT_HAND_R)
            assert_near(found.travel_m[joint], 0, 0);
}

static void the_right_fist_goes_18_mm_slack_between_a_fifth_and_85_percent(void **state)
{
    SkitClips *clips = open_table(NULL, NULL);
    assert_near(measure(clips, death).slack_m[SKIT_RIGHT], 0.018, 0.0005);
    const float still[][2] = {{0, 0.2f}, {0.85f, 1}};
    for (size_t i = 0; i < SKIT_COUNT(still); i++)
        assert_near(glms_vec3_distance(joint_at(clips, death, still[i][0] * 36, "hand.R"),
                                       joint_at(clips, death, still[i][1] * 36, "hand.R")),
                    0, 1e-6);
}

static void his_back_stays_on_the_wall_283_mm_behind_him(void **state)
{
    SkitClips *clips = open_table(NULL, NULL);
    SkitMeasures dying = measure(clips, death), living = measure(clips, idle);
    assert_near(dying.back_m[0], 0.283, 0.0001);
    assert_near(dying.back_m[1], dying.back_m[0], 0.0001);
    assert_near(living.back_m[0], 0.283, 0.0004);
}

static void expect_seated(SkitClips *clips, const char *build)
{
    SkitPose pose = pose_at(clips, idle, 0);
    const SkitRig *rig = clips->rig;
    const SkitJoint down[] = {SKIT_HIPS, SKIT_HAND_L, SKIT_FOOT_L, SKIT_FOOT_R};
    for (size_t i = 0; i < SKIT_COUNT(down); i++) {
        float height_m = skit_underside_m(rig, down[i], skit_pose_place(&pose, down[i]));
        require(fabsf(height_m) < 0.001f, "%s: %s is %.3f m up", build, skit_joint_names[down[i]],
                height_m);
    }
    assert_near(skit_body_rear_m(&pose), SKIT_WALL_M, 0.001);
    float leg_m = skit_limb_length_m(rig, SKIT_FOOT_R);
    assert_between(joint_at(clips, idle, 0, "foot.R").z - joint_at(clips, idle, 0, "hips").z,
                   0.85 * leg_m, leg_m);

    const SkitFlesh *belly = &rig->parts[SKIT_SPINE];
    SkitVec3 wound = skit_place_point(
        skit_pose_place(&pose, SKIT_SPINE),
        glms_vec3_add(belly->centre_m, skit_v3(-0.3f * belly->radii_m.x, 0, belly->radii_m.z)));
    SkitVec3 fist =
        skit_place_point(skit_pose_place(&pose, SKIT_HAND_R), rig->parts[SKIT_HAND_R].centre_m);
    assert_between(glms_vec3_distance(fist, wound), 0, 0.07);
    assert_int_equal(pose.hands[SKIT_RIGHT], SKIT_HAND_FIST);
}

static void
every_build_sits_breathes_and_dies_with_a_hand_on_the_floor_and_a_fist_at_the_wound(void **state)
{
    size_t builds = 0;
    SkitClips *clips = open_table(NULL, NULL);
    SKIT_EACH (const SkitWardrobeItem, item, skit_stock()->wardrobe) {
        if (item->kind != SKIT_WEAR_BUILD)
            continue;
        builds++;
        SkitBody body = item->body;
        body.chin = skit_usual_body.chin;
        clips->rig = skit_rig_stock(arena, &body);
        expect_seated(clips, item->id);
        SkitMeasures living = measure(clips, idle);
        assert_between(living.travel_m[SKIT_CHEST], 0.002, 0.015);
        assert_between(living.slide_m.value + living.travel_m[SKIT_HIPS], 0, 0.0001);
        assert_near(measure(clips, death).head_drop_deg, 54, 1);
        bench(clips, idle);
        bench(clips, death);
        assert_no_errors();
    }
    assert_true(builds >= 10);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(the_death_is_36_steps_in_a_second_and_a_half_and_ends),
        TEST(he_dies_from_the_first_frame_of_an_idle_that_is_built_on_the_usual_one),
        TEST(the_head_drops_54_degrees_in_about_a_second),
        TEST(the_head_waits_overshoots_comes_back_and_settles),
        TEST(nothing_moves_but_the_head_and_the_right_arm),
        TEST(the_right_fist_goes_18_mm_slack_between_a_fifth_and_85_percent),
        TEST(his_back_stays_on_the_wall_283_mm_behind_him),
        TEST(every_build_sits_breathes_and_dies_with_a_hand_on_the_floor_and_a_fist_at_the_wound),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

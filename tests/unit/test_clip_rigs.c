/* Stock clips and layers on other people's rigs. */
#include <string.h>

#include "motion/ik.h"
#include "support/check.h"
#include "support/rigs.h"

static const char idle[] = "idle_wounded_seated", death[] = "die_wounded_seated";

// clang-format off
static const char *const mixamo[] = {
    "mixamorig:Hips", "mixamorig:Spine", "mixamorig:Spine2", "mixamorig:Neck", "mixamorig:Head",
    "mixamorig:%sShoulder", "mixamorig:%sArm", "mixamorig:%sForeArm", "mixamorig:%sHand",
    "mixamorig:%sUpLeg", "mixamorig:%sLeg", "mixamorig:%sFoot", "mixamorig:%sToeBase"};
static const char *const unreal[] = {
    "pelvis", "spine_01", "spine_03", "neck_01", "head",
    "clavicle_%s", "upperarm_%s", "lowerarm_%s", "hand_%s", "thigh_%s", "calf_%s", "foot_%s", "ball_%s"};
static const char *const rigify[] = {
    "DEF-spine", "DEF-spine.001", "DEF-spine.003", "DEF-spine.004", "DEF-spine.006",
    "DEF-shoulder.%s", "DEF-upper_arm.%s", "DEF-forearm.%s", "DEF-hand.%s",
    "DEF-thigh.%s", "DEF-shin.%s", "DEF-foot.%s", "DEF-toe.%s"};
static const char *const kaykit[] = {
    "hips", "spine", "chest", "", "head",
    "", "upperarm.%s", "lowerarm.%s", "hand.%s", "upperleg.%s", "lowerleg.%s", "foot.%s", "toes.%s"};
// clang-format on

#define BOTH(left) (1u << (left) | 1u << ((left) + SKIT_SHOULDER_R - SKIT_SHOULDER_L))
#define SPARE (1u << SKIT_NECK | BOTH(SKIT_SHOULDER_L))

static const SkitBody giant = {1.3f,  0.8f,  0.06f, 0.14f, 1.1f,  0.3f,
                               0.22f, 0.24f, 0.07f, 0.09f, 0.25f, 0.36f};
static const SkitBody gnome = {0.3f,  0.3f,  0.01f,  0.16f, 1.1f, 0.14f,
                               0.13f, 0.13f, 0.035f, 0.05f, 0.1f, 0.15f};

/* A test rig's nodes are in the stock order, after its armature. */
static void expect_mapped(const TestRig *test, const char *table)
{
    SkitClips *clips = open_table(table, write_rig(test));
    assert_non_null(clips);
    require(!clips->unlike, "%s", clips->unlike);
    int32_t next = 1;
    for (SkitJoint joint = 0; joint < SKIT_JOINT_COUNT; joint++) {
        int32_t own = clips->rig->stock[joint];
        int32_t node = own == SKIT_NO_JOINT ? -1 : clips->gltf->sources[own].node;
        require(node == (test->without & 1u << joint ? -1 : next++), "%s is node %d",
                skit_joint_names[joint], node);
    }
}

static void mixamo_unreal_rigify_and_kaykit_names_are_known(void **state)
{
    /* With a toe missing the legs are no twins, so only their names can have found them. */
    const uint32_t lame = 1u << SKIT_TOE_R;
    expect_mapped(&(TestRig){.names = mixamo, .sides = {"Left", "Right"}, .without = lame}, NULL);
    expect_mapped(&(TestRig){.names = unreal, .sides = {"l", "r"}, .without = lame}, NULL);
    expect_mapped(&(TestRig){.names = rigify, .sides = {"L", "R"}, .without = lame}, NULL);
    expect_mapped(&(TestRig){.names = kaykit, .sides = {"l", "r"}, .without = lame | SPARE}, NULL);
}

static void joints_with_no_names_are_known_by_their_shape(void **state)
{
    expect_mapped(&(TestRig){.arms_out_deg = 90}, NULL);
    expect_mapped(&(TestRig){.arms_out_deg = 40, .turn = "Y180", .without = SPARE}, NULL);
    expect_mapped(&(TestRig){.body = &gnome, .turn = "X90", .without = BOTH(SKIT_SHOULDER_L)},
                  NULL);
    expect_mapped(&(TestRig){.without = BOTH(SKIT_TOE_L)}, NULL);
}

static void a_joints_map_names_what_was_not_found(void **state)
{
    const char *names[SKIT_COUNT(unreal)];
    memcpy(names, unreal, sizeof names);
    names[SKIT_HAND_L] = "paw_%s";
    TestRig test = {.names = names, .sides = {"l", "r"}, .without = 1u << SKIT_TOE_R};
    assert_null(open_table(death_row(idle, ""), write_rig(&test)));
    assert_reported("rig.not_humanoid");
    assert_non_null(strstr(skit_diags_find(diags, "rig.not_humanoid")->message, "hand.L, hand.R"));
    expect_mapped(&test, "{'joints': {'hand.L': 'paw_l', 'hand.R': 'paw_r'}}");
}

static void a_wrong_joints_map_is_refused_with_the_nearest_name(void **state)
{
    const char *rig = write_rig(&(TestRig){.names = unreal, .sides = {"l", "r"}});
    assert_null(open_table("{'joints': {'hips': 'pelvs'}}", rig));
    assert_non_null(strstr(skit_diags_find(diags, "clip.unknown_joint")->hint, "pelvis"));
    assert_null(open_table("{'joints': {'neck': 'head', 'head': 'head'}}", rig));
    assert_reported("clip.joint_twice");
    assert_null(open_table(
        "{'joints': {'hand.L': 'foot_l'}, 'clips': [{'name': 'it', 'base': 'walk'}]}", rig));
    assert_reported("rig.not_humanoid");
}

static void however_a_rig_was_exported_it_plays_a_clip_the_same(void **state)
{
    static const TestRig others[] = {
        {.arms_out_deg = 45},
        {.arms_out_deg = 90, .bone_unit_m = 0.01f},
        {.arms_out_deg = 90, .turn = "Y180"},
        {.arms_out_deg = 90, .turn = "Y-90", .bone_unit_m = 100},
        {.arms_out_deg = 90, .turn = "Y37", .at_m = {{3, 0, -2}}},
        {.arms_out_deg = 90, .turn = "X90"},
        {.arms_out_deg = 30, .at_m = {{0, -0.76f, 0}}},
    };
    SkitVec3 wanted[SKIT_JOINT_COUNT];
    SkitClips *clips = open_table(NULL, write_rig(&(TestRig){.arms_out_deg = 90}));
    for (SkitJoint joint = 0; joint < SKIT_JOINT_COUNT; joint++)
        wanted[joint] = joint_at(clips, death, 36, skit_joint_names[joint]);
    for (size_t i = 0; i < SKIT_COUNT(others); i++) {
        clips = open_table(NULL, write_rig(&others[i]));
        assert_near(measure(clips, death).head_drop_deg, 54, 1);
        for (SkitJoint joint = 0; joint < SKIT_JOINT_COUNT; joint++) {
            float apart_m = glms_vec3_distance(joint_at(clips, death, 36, skit_joint_names[joint]),
                                               wanted[joint]);
            /* Rounding decides which of two like vertices the flesh is measured by. */
            require(apart_m < 0.003f, "rig %zu: %s is %f m out", i, skit_joint_names[joint],
                    apart_m);
        }
    }
}

/* By the mesh itself, and not by the flesh that was measured from it. */
static void expect_seated_and_walking(SkitClips *clips, float slack_m)
{
    SkitVec3 low, high;
    mesh_bounds(clips, idle, 0, &low, &high);
    assert_near(low.y, 0, slack_m);
    assert_near(low.z, -SKIT_WALL_M, slack_m);
    assert_near(measure(clips, death).head_drop_deg, 54, 1);
    assert_true(joint_at(clips, death, 36, "foot.R").z > joint_at(clips, death, 36, "shin.R").z);
    for (int i = 0; i < 8; i++) {
        float step = 3 * (float)i;
        mesh_bounds(clips, "walk", step, &low, &high);
        assert_near(low.y, 0, slack_m);
        SkitVec3 arm = glms_vec3_sub(joint_at(clips, "walk", step, "forearm.L"),
                                     joint_at(clips, "walk", step, "upper_arm.L"));
        assert_between(skit_pitch_deg(arm), 45, 90);
    }
    bench(clips, idle);
    bench(clips, death);
    bench(clips, "walk");
    assert_no_errors();
}

static void a_giant_and_a_gnome_sit_on_the_floor_against_the_wall(void **state)
{
    const TestRig rigs[] = {
        {.body = &giant, .arms_out_deg = 90},
        {.body = &giant,
         .arms_out_deg = 45,
         .legs_out_deg = 8,
         .without = SPARE | BOTH(SKIT_TOE_L)},
        {.body = &gnome, .arms_out_deg = 90, .without = SPARE},
        {.body = &gnome, .arms_out_deg = 40, .legs_out_deg = 5, .turn = "Y90"},
    };
    for (size_t i = 0; i < SKIT_COUNT(rigs); i++)
        expect_seated_and_walking(open_table(NULL, write_rig(&rigs[i])), 0.01f);
}

static void a_skeleton_with_no_mesh_gets_the_idle_and_the_death(void **state)
{
    SkitClips *clips = open_table(NULL, write_rig(&(TestRig){.arms_out_deg = 90, .bare = true}));
    assert_between(joint_at(clips, idle, 0, "hips").y, 0.04, 0.12);
    bench(clips, idle);
    bench(clips, death);
    assert_no_errors();
}

static void a_rigs_own_idle_does_not_change_the_stock_clips(void **state)
{
    const char *path = scratch_path("own.glb");
    SkitClips *clips = open_table("{'clips': [{'name': 'idle', 'base': 'lie'}]}", NULL);
    assert_true(skit_clips_write_glb(clips, path, diags));
    clips = open_table(NULL, path);
    assert_non_null(clip_of(clips, "idle")->animation);
    expect_seated_and_walking(clips, 0.01f);
}

static void twist_bones_tips_and_controls_are_not_taken_for_the_joints_beside_them(void **state)
{
    static const char *const cases[][3] = {
        {"upper_arm.L", "upperarm_twist_01_l", "upperarm_l"},
        {"hand.R", "ik_hand_r", "hand_r"},
        {"head", "mixamorig1:HeadTop_End", "mixamorig1:Head"},
        {"hand.L", "mixamorigLeftHandIndex1", "mixamorigLeftHand"},
        {"forearm.R", "ORG-forearm.R", "DEF-forearm.R"},
        {"head", "head", "DEF-spine.006"},
        {"hand.L", "wrist.l", "hand.l"},
        {"shin.L", "Bip01 R Calf", "Bip01 L Calf"},
        {"thigh.R", "J_Bip_R_LowerLeg", "J_Bip_R_UpperLeg"},
    };
    for (size_t i = 0; i < SKIT_COUNT(cases); i++) {
        const char *text = json_from(skit_format(
            arena, "{'asset': {'version': '2.0'}, 'nodes': [{'name': '%s'}, {'name': '%s'}]}",
            cases[i][1], cases[i][2]));
        SkitClips *clips = open_table(NULL, write_scratch("two.gltf", text, strlen(text)));
        assert_int_equal(skit_clips_find_joint(clips, cases[i][0]),
                         skit_clips_find_joint(clips, cases[i][2]));
    }
}

static void a_figure_in_centimetres_gets_a_warning(void **state)
{
    SkitClips *clips =
        open_table("{'clips': [{'name': 'it'}]}", write_rig(&(TestRig){.bone_unit_m = 0.01f}));
    assert_not_reported("rig.not_metres");
    json_t *armature = json_array_get(json_object_get(clips->gltf->json, "nodes"), 0);
    json_object_del(armature, "scale");
    assert_true(skit_clips_write_glb(clips, scratch_path("large.glb"), diags));
    assert_near(measure(open_table(NULL, scratch_path("large.glb")), death).head_drop_deg, 54, 1);
    assert_reported("rig.not_metres");
}

static void a_game_gets_the_same_poses_in_its_own_memory(void **state)
{
    SkitClips *clips = open_table(
        NULL, write_rig(&(TestRig){.names = unreal, .sides = {"l", "r"}, .turn = "Y90"}));
    SkitJointPose *poses = SKIT_NEW_ARRAY(arena, SkitJointPose, skit_clips_joint_count(clips));
    int hand = skit_clips_find_joint(clips, "hand.R");
    assert_string_equal(skit_clips_joint_name(clips, hand), "hand_r");
    assert_int_equal(skit_clips_joint_parent(clips, hand),
                     skit_clips_find_joint(clips, "lowerarm_r"));
    assert_int_equal(skit_clips_find_joint(clips, "tail"), -1);

    const SkitClip *walk = clip_of(clips, "walk");
    skit_clips_sample(clips, walk, 0.25f - 3 * skit_clip_duration_sec(walk), poses);
    skit_clips_to_figure(clips, poses, poses);
    SkitVec3 wanted = joint_at(clips, "walk", 6, "hand.R");
    for (size_t i = 0; i < 3; i++)
        assert_near(poses[hand].position[i], wanted.raw[i], 1e-4);
}

static const char *corpus_rig(const char *name)
{
    return shared_path(skit_format(arena, "corpus/rigs/%s", name));
}

static void the_same_two_layers_kill_two_real_rigs_where_they_sit(void **state)
{
    const char *const rigs[][2] = {{"quaternius_ual.gltf", "Sitting_Idle_Loop"},
                                   {"kaykit_knight.glb", "Sit_Floor_Idle"}};
    for (size_t i = 0; i < SKIT_COUNT(rigs); i++) {
        SkitClips *clips = open_table(death_row(rigs[i][1], ""), corpus_rig(rigs[i][0]));
        SkitMeasures found = measure(clips, "it");
        assert_near(found.head_drop_deg, 54, 1.5);
        assert_near(found.stray_m.value, 0, 0);
        assert_non_null(strstr(bench(clips, "it"), "pass"));
        assert_no_errors();
    }
}

static void every_real_person_sits_dies_and_walks(void **state)
{
    const char *const rigs[] = {"quaternius_ual.gltf", "kaykit_knight.glb", "cesium_man.gltf",
                                "rigged_figure.glb"};
    for (size_t i = 0; i < SKIT_COUNT(rigs); i++)
        expect_seated_and_walking(open_table(NULL, corpus_rig(rigs[i])), 0.02f);
}

static void real_fingers_close_into_the_fist(void **state)
{
    SkitClips *clips = open_table(NULL, corpus_rig("quaternius_ual.gltf"));
    float open_m = glms_vec3_distance(joint_at(clips, idle, 0, "hand.L"),
                                      joint_at(clips, idle, 0, "DEF-f_middle.03.L"));
    SkitPose pose = pose_at(clips, idle, 0);
    SkitPlace hand = skit_pose_place(&pose, SKIT_HAND_R);
    SkitVec3 tip = skit_unrotate(
        hand.axes, glms_vec3_sub(joint_at(clips, idle, 0, "DEF-f_middle.03.R"), hand.position));
    assert_between(glms_vec3_norm(tip), 0, 0.7 * open_m);
    assert_between(tip.x, 0.03, 0.08); /* On the palm's side. */
}

static void real_fingers_go_from_one_shape_to_the_next_without_a_pop(void **state)
{
    SkitClips *clips =
        open_table("{'clips': [{'name': 'it', 'check': 'pops', 'layers': ["
                   "{'reach': {'to': 'hand.R', 'by': [0, -0.5, 0.5], 'shape': 'fist'}},"
                   "{'reach': {'to': 'hand.R', 'by': [0, -0.5, 0.5], 'shape': 'open', 'keys': "
                   "[[0.2, 0], [0.6, 1], [0.9, 0]]}}]}]}",
                   corpus_rig("quaternius_ual.gltf"));
    assert_true(measure(clips, "it").travel_m[skit_clips_find_joint(clips, "DEF-f_index.03.R")] >
                0.05f);
    bench(clips, "it");
    assert_no_errors();
}

static void a_fox_gets_no_stock_clip_but_can_nod_as_it_walks(void **state)
{
    SkitClips *clips = open_table(death_row("Walk", ""), corpus_rig("fox.glb"));
    assert_near(measure(clips, "it").head_drop_deg, 54, 2);
    assert_true(measure(clips, "Run").stray_m.value > 1);
    assert_no_errors();
    assert_null(skit_clips_find(clips, "walk", diags));
    assert_reported("rig.not_humanoid");
}

static void rigs_that_are_no_creature_play_their_own_animations(void **state)
{
    SkitClips *clips = open_table(NULL, corpus_rig("rigged_simple.gltf"));
    assert_true(measure(clips, "animation_0").steps > 24);
    clips = open_table(NULL, corpus_rig("interpolation_test.gltf"));
    assert_true(measure(clips, "CubicSpline Translation").stray_m.value > 1);
    assert_true(measure(clips, "Step Translation").pop.m.value > 1);
    assert_no_errors();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(mixamo_unreal_rigify_and_kaykit_names_are_known),
        TEST(joints_with_no_names_are_known_by_their_shape),
        TEST(a_joints_map_names_what_was_not_found),
        TEST(a_wrong_joints_map_is_refused_with_the_nearest_name),
        TEST(however_a_rig_was_exported_it_plays_a_clip_the_same),
        TEST(a_giant_and_a_gnome_sit_on_the_floor_against_the_wall),
        TEST(a_skeleton_with_no_mesh_gets_the_idle_and_the_death),
        TEST(a_rigs_own_idle_does_not_change_the_stock_clips),
        TEST(twist_bones_tips_and_controls_are_not_taken_for_the_joints_beside_them),
        TEST(a_figure_in_centimetres_gets_a_warning),
        TEST(a_game_gets_the_same_poses_in_its_own_memory),
        TEST(the_same_two_layers_kill_two_real_rigs_where_they_sit),
        TEST(every_real_person_sits_dies_and_walks),
        TEST(real_fingers_close_into_the_fist),
        TEST(real_fingers_go_from_one_shape_to_the_next_without_a_pop),
        TEST(a_fox_gets_no_stock_clip_but_can_nod_as_it_walks),
        TEST(rigs_that_are_no_creature_play_their_own_animations),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

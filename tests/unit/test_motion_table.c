#include <string.h>

#include "base/json.h"
#include "motion/clip.h"
#include "motion/ik.h"
#include "support/check.h"

static const SkitBody adult = {0.76f, 0.52f, 0.015f, 0.185f, 1.1f,   0.21f,
                               0.18f, 0.18f, 0.055f, 0.078f, 0.165f, 0.22f};

typedef struct {
    SkitClipRows clips;
} Table;

static const SkitField table_fields[] = {{"clips", SKIT_ROWS(Table, clips, skit_clip_row_record)}};
static const SkitRecord table_record = {"table", SKIT_RECORD(Table, table_fields)};

/* A rig's own animation: the root goes 1 m along X in 2 s. */
static void slide(const void *data, float time_sec, SkitTransform *locals)
{
    locals[0].translation.x = time_sec / 2;
}

static const SkitAnimation slide_animation = {"Slide", 2, slide, NULL};

static const SkitRig *stock_rig(void)
{
    return skit_rig_stock(arena, &adult);
}

/* The stock joints in a T pose, with no neck, every bone's own axes askew, under an armature that
 * is scaled to centimetres and tipped on its back. */
static const SkitRig *foreign_rig(void)
{
    SkitTransform locals[SKIT_JOINT_COUNT], models[SKIT_JOINT_COUNT];
    SkitPose pose = skit_pose_rest(stock_rig(), locals);
    skit_pose_turn(&pose, SKIT_UPPER_ARM_L, skit_turn_about(skit_v3(0, 0, 1), 90));
    skit_pose_turn(&pose, SKIT_UPPER_ARM_R, skit_turn_about(skit_v3(0, 0, 1), -90));
    skit_pose_models(&pose, models);

    SkitRigJoint *joints = SKIT_NEW_ARRAY(arena, SkitRigJoint, SKIT_JOINT_COUNT + 1);
    SkitRig *rig = SKIT_NEW(arena, SkitRig);
    *rig = (SkitRig){.joints = joints, .joint_count = SKIT_JOINT_COUNT + 1, .body = adult};
    joints[0] = (SkitRigJoint){
        "Armature",
        SKIT_NO_JOINT,
        {glms_vec3_zero(), skit_turn_about(skit_v3(1, 0, 0), 90), glms_vec3_fill(0.01f)}};
    for (int32_t i = 0; i < SKIT_JOINT_COUNT; i++) {
        int32_t parent = pose.rig->joints[i].parent + 1;
        SkitTransform above = skit_rig_rest(rig, parent);
        SkitVec3 offset = glms_vec3_sub(models[i].translation, above.translation);
        joints[i + 1] =
            (SkitRigJoint){skit_format(arena, "Bone%d", i),
                           parent,
                           {glms_vec3_scale(skit_unrotate(above.rotation, offset), 100),
                            skit_turn_to(37 * (float)i, 53 * (float)i), glms_vec3_one()}};
        rig->stock[i] = i == SKIT_NECK ? SKIT_NO_JOINT : i + 1;
    }
    skit_rig_measure(rig);
    return rig;
}

/* The row called "it". */
static const SkitClip *build_for(const SkitRig *rig, const char *rows)
{
    Table *table = SKIT_NEW(arena, Table);
    const char *text = json_from(skit_format(arena, "{'clips': [%s]}", rows));
    if (!skit_json_read_text(arena, &table_record, text, "table.json", table, diags))
        return NULL;
    SkitClipSource source = {rig, &table->clips, &slide_animation, 1};
    return skit_clip_build(arena, &source, "it", diags);
}

static SkitPose pose_of(const SkitRig *rig, const char *rows, float step)
{
    const SkitClip *clip = build_for(rig, rows);
    assert_no_errors();
    SkitPlay play = skit_play(step / SKIT_CLIP_FPS);
    return skit_clip_pose(clip, rig, &play, SKIT_NEW_ARRAY(arena, SkitTransform, rig->joint_count));
}

static SkitVec3 face_of(SkitPose pose)
{
    return skit_rotate(skit_pose_place(&pose, SKIT_HEAD).axes, skit_v3(0, 0, 1));
}

static float nod_deg(const char *rows, float step)
{
    return skit_pitch_deg(face_of(pose_of(stock_rig(), rows, step)));
}

static float slid_m(const char *rows, float step)
{
    return pose_of(stock_rig(), rows, step).locals[0].translation.x;
}

static float apart_mm(SkitPose a, SkitPose b, SkitJoint joint)
{
    return 1000 * glms_vec3_distance(skit_pose_place(&a, joint).position,
                                     skit_pose_place(&b, joint).position);
}

static const char death[] =
    "{'name': 'sway', 'frames': 96, 'layers': ["
    " {'add': {'to': 'chest', 'turn': 'Y8', 'keys': [[0, 0], [0.5, 1]]}}]},"
    "{'name': 'it', 'base': 'sway', 'hold': 0, 'frames': 36, 'loop': false,"
    " 'check': 'seated_death', 'layers': ["
    " {'add': {'to': 'head', 'turn': 'X54 Y-3 Z-5', 'once': true,"
    "          'keys': [[0.0,0.0],[0.08,0.0],[0.62,1.06],[0.8,0.97],[1.0,1.0]]}},"
    " {'add': {'to': 'upper_arm.R', 'turn': 'X4', 'once': true,"
    "          'keys': [[0.0,0.0],[0.2,0.0],[0.85,1.0]]}}]}";

static void a_death_drops_the_head_54_degrees_on_any_rig(void **state)
{
    const SkitRig *rigs[] = {stock_rig(), foreign_rig()};
    for (size_t i = 0; i < SKIT_COUNT(rigs); i++) {
        assert_near(skit_pitch_deg(face_of(pose_of(rigs[i], death, 2))), 0, 0.01);
        assert_near(skit_pitch_deg(face_of(pose_of(rigs[i], death, 0.62f * 36))), 54 * 1.06, 1);
        assert_near(skit_pitch_deg(face_of(pose_of(rigs[i], death, 36))), 54, 1);
        assert_near(skit_pitch_deg(face_of(pose_of(rigs[i], death, 500))), 54, 1);
    }
}

static void a_death_moves_nothing_but_the_head_and_the_right_arm(void **state)
{
    SkitPose alive = pose_of(stock_rig(), death, 0), dead = pose_of(stock_rig(), death, 36);
    for (SkitJoint joint = 0; joint < SKIT_JOINT_COUNT; joint++)
        if (joint != SKIT_FOREARM_R && joint != SKIT_HAND_R)
            assert_near(apart_mm(alive, dead, joint), 0, 0.001);
    assert_between(apart_mm(alive, dead, SKIT_HAND_R), 20, 50);
}

static void turns_are_about_fixed_axes_in_the_order_written(void **state)
{
    const char *form = "{'name': 'it', 'layers': [{'add': {'to': 'head', 'turn': '%s'}}]}";
    assert_near(nod_deg(skit_format(arena, form, "X30 Y90"), 0), 30, 0.01);
    assert_near(nod_deg(skit_format(arena, form, "Y90 X30"), 0), 0, 0.01);
    assert_near(nod_deg(skit_format(arena, form, " X-12.5  X+2.5"), 0), -10, 0.01);
}

static void a_move_is_in_metres_on_a_scaled_rig_and_children_follow(void **state)
{
    const char *rows = "{'name': 'it', 'layers': [{'add': {'to': 'Bone2', 'move': [0, 0, 0.25]}},"
                       "                          {'add': {'to': 'neck', 'move': [1, 0, 0]}}]}";
    const SkitRig *rig = foreign_rig();
    SkitPose rest = pose_of(rig, "{'name': 'it'}", 0), moved = pose_of(rig, rows, 0);
    assert_near(apart_mm(rest, moved, SKIT_HEAD), 250, 0.1);
    assert_near(skit_pose_place(&moved, SKIT_HAND_L).position.z, 0.25, 1e-4);
    assert_near(apart_mm(rest, moved, SKIT_SPINE), 0, 0.001);
}

static void keys_ease_and_wrap_round_unless_once(void **state)
{
    const char *form = "{'name': 'it', 'frames': 100, 'layers': [{'add': {'to': 'head',"
                       " 'turn': 'X10', 'once': %s, 'keys': [[0.2, 1], [0.6, 3]]}}]}";
    const char *once = skit_format(arena, form, "true"), *round = skit_format(arena, form, "false");
    assert_near(nod_deg(once, 30), 10 + 20 * 0.15625, 0.01);
    assert_near(nod_deg(once, 0), 10, 0.01);
    assert_near(nod_deg(once, 90), 30, 0.01);
    assert_near(nod_deg(round, 90), 20, 0.01);
    assert_near(nod_deg(round, 5), 10 + 20 * 0.15625, 0.01);
    assert_near(nod_deg(round, 100), nod_deg(round, 0), 0.01);
}

static void the_other_side_mirrors_behind_by_its_lag(void **state)
{
    const char *rows = "{'name': 'it', 'frames': 40, 'layers': [{'add': {'to': 'upper_arm.L',"
                       " 'turn': 'Z60', 'keys': [[0, 1], [0.5, 0]], 'repeat': 2,"
                       " 'mirror': true, 'lag': 0.25}}]}";
    SkitPose first = pose_of(stock_rig(), rows, 20), then = pose_of(stock_rig(), rows, 25);
    SkitVec3 left = skit_pose_place(&first, SKIT_HAND_L).position;
    SkitVec3 right = skit_pose_place(&then, SKIT_HAND_R).position;
    assert_between(left.x, 0.5, 0.7);
    assert_near(right.x, -left.x, 1e-4);
    assert_near(right.y, left.y, 1e-4);
}

static void a_base_is_looped_squeezed_held_or_ended(void **state)
{
    assert_near(slid_m("{'name': 'it', 'base': 'Slide'}", 60), 0.25, 1e-5);
    assert_near(slid_m("{'name': 'it', 'base': 'Slide', 'frames': 12}", 6), 0.5, 1e-5);
    assert_near(slid_m("{'name': 'it', 'base': 'Slide', 'hold': 36, 'frames': 9}", 2), 0.75, 1e-5);
    const char *ended = "{'name': 'ends', 'base': 'Slide', 'loop': false},"
                        "{'name': 'it', 'base': 'ends'}";
    assert_near(slid_m(ended, 60), 1, 1e-5);
}

static const SkitDiag *refused(const char *rows, const char *code, const char *pointer)
{
    diags->list.count = 0;
    assert_null(build_for(stock_rig(), rows));
    assert_reported(code);
    const SkitDiag *diag = skit_diags_find(diags, code);
    assert_string_equal(diag->where.pointer, pointer);
    return diag;
}

static const char *with_layer(const char *layer)
{
    return skit_format(arena, "{'name': 'it', 'layers': [%s]}", layer);
}

static void wrong_names_get_the_nearest_right_one(void **state)
{
    const SkitDiag *diag = refused(with_layer("{'add': {'to': 'uper_arm.R'}}"),
                                   "clip.unknown_joint", "/clips/0/layers/0/add/to");
    assert_non_null(strstr(diag->hint, "upper_arm.R"));
    diag = refused("{'name': 'it', 'base': 'Slid'}", "clip.unknown_base", "/clips/0/base");
    assert_non_null(strstr(diag->hint, "Slide"));
    refused(with_layer("{'reach': {'to': 'hand.L', 'from': 'flor'}}"), "clip.unknown_joint",
            "/clips/0/layers/0/reach/from");
    refused(with_layer("{'reach': {'to': 'head'}}"), "clip.not_a_limb",
            "/clips/0/layers/0/reach/to");
}

static void rows_that_cannot_play_are_refused(void **state)
{
    refused("{'name': 'it', 'base': 'b'}, {'name': 'b', 'base': 'it'}", "clip.base_cycle",
            "/clips/0/base");
    refused("{'name': 'it', 'base': 'Slide', 'hold': 49}", "clip.hold_past_end", "/clips/0/hold");
    refused(with_layer("{'add': {'to': 'head', 'keys': [[0.5, 0], [0.5, 1]]}}"),
            "clip.keys_unsorted", "/clips/0/layers/0/add/keys");
    refused(with_layer("{}"), "clip.bad_layer", "/clips/0/layers/0");
    refused(with_layer("{'add': {'to': 'head'}, 'ground': {'on': 'floor'}}"), "clip.bad_layer",
            "/clips/0/layers/0");
    const char *turns[] = {"", "W5", "X", "X5Y5", "54", "X1e9", "X1.2.3", "X1 X1 X1 X1 X1 X1 X1"};
    for (size_t i = 0; i < SKIT_COUNT(turns); i++)
        refused(with_layer(skit_format(arena, "{'add': {'to': 'head', 'turn': '%s'}}", turns[i])),
                "clip.bad_turn", "/clips/0/layers/0/add/turn");

    const char *tower = "{'name': 'it', 'base': '0'}";
    for (int i = 0; i < 40; i++)
        tower = skit_format(arena, "%s, {'name': '%d', 'base': '%d'}", tower, i, i + 1);
    refused(tower, "clip.too_deep", "/clips/32/base");
}

static SkitVec3 palm_of(const SkitPose *pose, SkitJoint hand)
{
    return skit_place_point(skit_pose_place(pose, hand), pose->rig->parts[hand].centre_m);
}

static void a_palm_meets_a_point_in_reach_with_the_elbow_where_asked(void **state)
{
    const SkitRig *rigs[] = {stock_rig(), foreign_rig()};
    for (size_t i = 0; i < 2 * SKIT_COUNT(rigs); i++) {
        SkitPose pose = pose_of(rigs[i / 2], "{'name': 'it'}", 0);
        SkitLimbGoal goal = {skit_v3(-0.2f, 1.15f, 0.35f), skit_v3(0, -1, 0), i % 2,
                             skit_turn_to(20, -80)};
        skit_limb_reach(&pose, SKIT_HAND_R, &goal, 1);
        assert_near(glms_vec3_distance(palm_of(&pose, SKIT_HAND_R), goal.point), 0, 1e-4);
        assert_between(skit_pose_place(&pose, SKIT_FOREARM_R).position.y, 0.85, 1.05);
    }
}

static void a_point_out_of_reach_gets_a_straight_arm_toward_it(void **state)
{
    SkitPose pose = pose_of(stock_rig(), "{'name': 'it'}", 0);
    SkitVec3 socket = skit_pose_place(&pose, SKIT_UPPER_ARM_L).position;
    SkitLimbGoal goal = {.point = glms_vec3_add(socket, skit_v3(0, 0, 5))};
    skit_limb_reach(&pose, SKIT_HAND_L, &goal, 1);
    assert_near(palm_of(&pose, SKIT_HAND_L).z, skit_limb_length_m(pose.rig, SKIT_HAND_L), 1e-3);

    goal.point = socket;
    skit_limb_reach(&pose, SKIT_HAND_L, &goal, 1);
    assert_between(glms_vec3_distance(palm_of(&pose, SKIT_HAND_L), socket), 0, 0.1);
}

static void a_reach_layer_finds_the_chin_on_any_rig(void **state)
{
    const char *rows = with_layer("{'add': {'to': 'head', 'turn': 'Y20'}},"
                                  "{'reach': {'to': 'hand.R', 'from': 'head', 'at': [0, -1, 1],"
                                  "           'aim': [0, 1, 0], 'shape': 'fist'}}");
    SkitPose stock = pose_of(stock_rig(), rows, 0), foreign = pose_of(foreign_rig(), rows, 0);
    SkitVec3 palm = palm_of(&stock, SKIT_HAND_R);
    assert_near(palm.y, adult.hip_height_m + adult.torso_m + adult.neck_m, 1e-3);
    assert_near(skit_yaw_deg(palm), 20, 0.1);
    assert_near(glms_vec3_distance(palm, palm_of(&foreign, SKIT_HAND_R)), 0, 1e-3);
    assert_int_equal(stock.hands[SKIT_RIGHT], SKIT_HAND_FIST);
    assert_int_equal(stock.hands[SKIT_LEFT], SKIT_HAND_RELAXED);
}

static void planted_feet_stay_while_the_hips_go_down(void **state)
{
    const char *rows = with_layer("{'add': {'to': 'hips', 'move': [0, -0.25, 0], 'unit': 'leg',"
                                  "         'plantFeet': true}}");
    SkitPose rest = pose_of(stock_rig(), "{'name': 'it'}", 0), low = pose_of(stock_rig(), rows, 0);
    assert_near(apart_mm(rest, low, SKIT_HIPS), 190, 0.1);
    assert_near(apart_mm(rest, low, SKIT_TOE_L), 0, 0.1);
    assert_between(skit_pose_place(&low, SKIT_SHIN_R).position.z, 0.15, 0.3);
}

static void half_a_blend_turns_a_joint_half_way(void **state)
{
    const char *rows = with_layer("{'add': {'to': 'forearm.L', 'turn': 'X-90', 'mirror': true}}");
    SkitPose rest = pose_of(stock_rig(), "{'name': 'it'}", 0), bent = pose_of(stock_rig(), rows, 0);
    SkitPose mixed = pose_of(stock_rig(), "{'name': 'it'}", 0);
    skit_pose_blend(&mixed, &bent, 0.5f);
    SkitVec3 fingers = skit_rotate(skit_pose_place(&mixed, SKIT_HAND_L).axes, skit_v3(0, -1, 0));
    assert_near(skit_pitch_deg(fingers), 45, 0.01);
    assert_near(apart_mm(rest, mixed, SKIT_HEAD), 0, 0.001);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_death_drops_the_head_54_degrees_on_any_rig),
        TEST(a_death_moves_nothing_but_the_head_and_the_right_arm),
        TEST(turns_are_about_fixed_axes_in_the_order_written),
        TEST(a_move_is_in_metres_on_a_scaled_rig_and_children_follow),
        TEST(keys_ease_and_wrap_round_unless_once),
        TEST(the_other_side_mirrors_behind_by_its_lag),
        TEST(a_base_is_looped_squeezed_held_or_ended),
        TEST(wrong_names_get_the_nearest_right_one),
        TEST(rows_that_cannot_play_are_refused),
        TEST(a_palm_meets_a_point_in_reach_with_the_elbow_where_asked),
        TEST(a_point_out_of_reach_gets_a_straight_arm_toward_it),
        TEST(a_reach_layer_finds_the_chin_on_any_rig),
        TEST(planted_feet_stay_while_the_hips_go_down),
        TEST(half_a_blend_turns_a_joint_half_way),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* What a player sees of a figure's death. */
#include <string.h>

#include "base/color.h"
#include "motion/ik.h"
#include "support/allocations.h"
#include "support/carl.h"

static const double died_sec = 100.3;

static SkitFigure *at(SkitFigure *figure, double since_sec)
{
    skit_figure_update(figure, died_sec + since_sec);
    return figure;
}

static float face_pitch_deg(const SkitFigure *figure)
{
    return skit_pitch_deg(
        skit_rotate(skit_pose_place(&figure->pose, SKIT_HEAD).axes, skit_v3(0, 0, 1)));
}

static float height_m(const SkitFigure *figure, const char *joint)
{
    return joint_of(figure, joint).y - carl_desc().position[1];
}

static void a_name_whose_third_word_ends_in_seated_sits(void **state)
{
    const char *sitting[] = {"npc_carl_seated", "npc-carl-seated",           "npc.carl.seated",
                             "npc carl seated", "npc_carl_woundedseated_02", "_npc__carl - seated"};
    const char *others[] = {"",
                            "seated",
                            "carl_seated",
                            "npc_seated_carl",
                            "npc_old_carl_seated",
                            "npc_carl_seatedly",
                            "npc_carl_eated",
                            "npc/carl/seated",
                            "npc_carl_",
                            NULL};
    for (size_t i = 0; i < SKIT_COUNT(sitting); i++)
        require(skit_figure_sits(sitting[i]), "%s stands", sitting[i]);
    for (size_t i = 0; i < SKIT_COUNT(others); i++)
        require(!skit_figure_sits(others[i]), "name %zu sits", i);
}

static void the_seated_die_sitting_and_the_others_lie_down(void **state)
{
    const struct {
        const char *name;
        SkitFigureRest rest;
        bool sits;
    } cases[] = {{"npc_carl_seated", SKIT_REST_BY_NAME, true},
                 {"npc_carl_guard", SKIT_REST_BY_NAME, false},
                 {"carl", SKIT_REST_SEATED, true},
                 {"npc_carl_seated", SKIT_REST_STANDING, false}};
    for (size_t i = 0; i < SKIT_COUNT(cases); i++) {
        SkitFigureDesc desc = carl_desc();
        desc.name = cases[i].name;
        desc.rest = cases[i].rest;
        SkitFigure *figure = figure_of(desc);
        assert_near(height_m(figure, "hips"), cases[i].sits ? 0.1 : 0.75, 0.05);
        skit_figure_die(figure, 0, false);
        assert_near(height_m(figure, "neck"), cases[i].sits ? 0.58 : 0.15, 0.08);
    }
}

static void his_head_drops_54_degrees_and_his_legs_stay_on_any_rig(void **state)
{
    const char *rigs[] = {NULL, "quaternius_ual.gltf", "kaykit_knight.glb"};
    for (size_t i = 0; i < SKIT_COUNT(rigs); i++) {
        if (rigs[i])
            carl_use_rig(rigs[i]);
        SkitFigure *alive = figure_of(carl_desc()), *carl = carl_dying_at(died_sec);
        skit_figure_update(alive, -alive->phase_sec);
        assert_near(face_pitch_deg(at(carl, 1.5)) - face_pitch_deg(alive), 54, 1);
        const char *still[] = {"hips", "shin.L", "foot.L", "shin.R", "foot.R", "hand.L"};
        for (size_t k = 0; k < SKIT_COUNT(still); k++)
            assert_near(glms_vec3_distance(joint_of(alive, still[k]), joint_of(carl, still[k])), 0,
                        5e-5);
    }
}

static void he_is_dying_for_a_second_and_a_half_and_then_never_moves(void **state)
{
    SkitFigure *carl = carl_dying_at(died_sec);
    assert_int_equal(skit_figure_state(figure_of(carl_desc())), SKIT_FIGURE_ALIVE);
    assert_int_equal(skit_figure_state(at(carl, 1.499)), SKIT_FIGURE_DYING);
    assert_int_equal(skit_figure_state(at(carl, 1.501)), SKIT_FIGURE_DEAD);
    assert_near(figures_apart_mm(carl, at(carl_dying_at(died_sec), 1e9)), 0, 0);
}

static void he_blends_from_the_idle_where_it_was_over_350_ms(void **state)
{
    /* An idle far from the death's first pose shows the blend's share plainly. */
    SkitFigureDesc desc = carl_desc();
    desc.idle = "idle_standing";
    SkitFigure *alive = figure_of(desc), *carl = figure_of(desc);
    skit_figure_die(carl, died_sec, true);
    assert_near(figures_apart_mm(carl, at(alive, 0)), 0, 0.01);
    float standing_m = height_m(carl, "hips"), seated_m = height_m(at(carl, 1.5), "hips");
    assert_near(height_m(at(carl, 0.175), "hips"), (standing_m + seated_m) / 2, 0.001);
    assert_true(height_m(at(carl, 0.34), "hips") > seated_m + 0.001);
    assert_near(height_m(at(carl, 0.35), "hips"), seated_m, 1e-6);
}

static void no_breath_that_he_dies_on_makes_him_jump(void **state)
{
    SkitFigure *alive = figure_of(carl_desc()), *first = figure_of(carl_desc());
    float breath_mm = 0;
    for (int i = 0; i < 74; i++) {
        double now_sec = i * 0.1;
        skit_figure_update(alive, now_sec);
        SkitFigure *carl = carl_dying_at(now_sec);
        assert_near(figures_apart_mm(carl, alive), 0, 0.01);
        assert_near(skit_figure_eyes_open(carl), skit_figure_eyes_open(alive), 0);
        breath_mm = fmaxf(breath_mm, figures_apart_mm(alive, first));
    }
    assert_true(breath_mm > 3);
}

static void his_lids_are_the_blink_played_to_340_ms_and_held(void **state)
{
    const SkitClip *blink = skit_clips_find(carl_clips, "blink", diags);
    SkitFigure *carl = carl_dying_at(died_sec);
    SkitTransform locals[MOST_JOINTS];
    assert_near(skit_figure_eyes_open(carl), 1, 0);
    for (int step = 0; step < 100; step++) {
        float since_sec = (float)step * 0.02f;
        SkitPose lids = skit_clips_pose(carl_clips, blink, fminf(since_sec, 0.34f), locals);
        assert_near(skit_figure_eyes_open(at(carl, since_sec)), 1 - lids.face.eyes_shut, 1e-5);
    }
    assert_between(skit_figure_eyes_open(at(carl, 0.17)), 0.4, 0.6);
    assert_near(skit_figure_eyes_open(at(carl, 0.34)), 0, 0);
    assert_near(skit_clips_pose(carl_clips, blink, 1, locals).face.eyes_shut, 0, 0);
}

static void he_pales_over_five_seconds_of_the_games_clock(void **state)
{
    SkitFigure *carl = carl_dying_at(died_sec);
    assert_near(skit_figure_pallor(at(figure_of(carl_desc()), 9)), 0, 0);
    assert_near(skit_figure_pallor(carl), 0, 0);
    for (int paused_frames = 0; paused_frames < 3; paused_frames++)
        assert_near(skit_figure_pallor(at(carl, 2.5)), 0.5, 1e-6);
    skit_figure_die(carl, died_sec + 4, true); /* A second blow starts nothing again. */
    assert_near(skit_figure_pallor(at(carl, NAN)), 0.8, 1e-6);
    assert_near(skit_figure_pallor(at(carl, 5)), 1, 0);
    assert_near(skit_figure_pallor(at(carl, 500)), 1, 0);
}

static float lightness(SkitVec3 c)
{
    return 0.2126f * c.x + 0.7152f * c.y + 0.0722f * c.z;
}

static float chroma(SkitVec3 c)
{
    return glms_vec3_max(c) - glms_vec3_min(c);
}

static void pallor_lightens_and_greys_and_never_darkens(void **state)
{
    SkitFigure *carl = carl_dying_at(died_sec);
    const uint32_t skins[] = {0xF8CDB0, 0xF5C0A0, 0xE3A274, 0xC88D62,
                              0xAA6C48, 0x7E4C33, 0xFFF0D8, 0xFFFFFF};
    for (size_t i = 0; i < SKIT_COUNT(skins); i++) {
        SkitColor c = SKIT_RGB(skins[i]);
        SkitVec3 living = glms_vec3_divs(skit_v3(c.r, c.g, c.b), 255), before = living, skin;
        for (int half_seconds = 0; half_seconds <= 12; half_seconds++, before = skin) {
            skit_figure_skin(at(carl, half_seconds / 2.0), living.raw, skin.raw);
            assert_between(lightness(skin), lightness(before) - 1e-6, 1 + 1e-6);
            assert_between(chroma(skin), 0, chroma(before) + 1e-6);
        }
        assert_between(chroma(before), 0, chroma(living) * 0.35 + 1e-6);
    }
    SkitVec3 from_black;
    skit_figure_skin(carl, (float[3]){0}, from_black.raw);
    assert_near(from_black.y * 255, 0.68 * 0xDE, 0.01);
}

static void found_later_or_loaded_he_is_in_the_dead_pose_at_once(void **state)
{
    SkitFigure *watched = at(carl_dying_at(died_sec), 5), *found = figure_of(carl_desc());
    SkitFigure *left_dying = at(carl_dying_at(died_sec), 0.1);
    SkitFigure *bodies[] = {found, figure_loaded(save_of(left_dying)), left_dying};
    skit_figure_die(found, 0, false);
    skit_figure_die(left_dying, died_sec + 0.1, false);
    for (size_t i = 0; i < SKIT_COUNT(bodies); i++) {
        assert_int_equal(skit_figure_state(bodies[i]), SKIT_FIGURE_DEAD);
        assert_near(figures_apart_mm(bodies[i], watched), 0, 0);
        assert_near(skit_figure_eyes_open(bodies[i]), 0, 0);
        assert_near(skit_figure_pallor(bodies[i]), 1, 0);
    }
}

static void a_game_that_has_run_for_a_year_breathes_as_smoothly(void **state)
{
    SkitFigure *fresh = figure_of(carl_desc()), *old = figure_of(carl_desc());
    skit_figure_update(fresh, 1);
    skit_figure_update(old, 1 + 5e6 * fresh->idle->duration_sec);
    assert_near(figures_apart_mm(fresh, old), 0, 0.01);
}

static SkitPose posed(const char *name, float time_sec, SkitTransform *models)
{
    SkitPlay play = skit_play(time_sec);
    play.seat_m = 0;
    SkitPose pose = skit_clip_pose(skit_clips_find(carl_clips, name, diags), carl_clips->rig, &play,
                                   SKIT_NEW_ARRAY(arena, SkitTransform, SKIT_JOINT_COUNT));
    skit_pose_models(&pose, models);
    return pose;
}

static void a_fall_buckles_from_standing_and_ends_exactly_in_the_lying_posture(void **state)
{
    SkitTransform stand[SKIT_JOINT_COUNT], lie[SKIT_JOINT_COUNT], first[SKIT_JOINT_COUNT];
    SkitTransform buckled[SKIT_JOINT_COUNT], last[SKIT_JOINT_COUNT];
    posed("stand", 0, stand);
    posed("lie", 0, lie);
    posed("die_standing", 0, first);
    posed("die_standing", 0.5f, buckled);
    posed("die_standing", 9, last);
    for (SkitJoint joint = 0; joint < SKIT_JOINT_COUNT; joint++) {
        assert_near(glms_vec3_distance(first[joint].translation, stand[joint].translation), 0,
                    0.006);
        assert_near(glms_vec3_distance(last[joint].translation, lie[joint].translation), 0, 1e-5);
        assert_near(fabsf(glms_quat_dot(last[joint].rotation, lie[joint].rotation)), 1, 1e-5);
    }
    assert_true(buckled[SKIT_SHIN_L].translation.z > 0.15f);
    assert_near(
        glms_vec3_distance(buckled[SKIT_FOOT_L].translation, stand[SKIT_FOOT_L].translation), 0,
        0.001);
}

static void a_frame_allocates_nothing(void **state)
{
    size_t at_first = allocations_so_far();
    SkitFigure *carl = figure_of(carl_desc());
    size_t before = allocations_so_far();
    assert_true(before > at_first);
    for (int frame = 0; frame < 100; frame++) {
        SkitMatrix matrices[MOST_JOINTS];
        SkitJointPose locals[MOST_JOINTS];
        float point[3] = {3, 0, -2};
        char text[100];
        if (frame == 10)
            skit_figure_die(carl, 0.5, true);
        skit_figure_update(carl, frame * 0.05);
        skit_figure_matrices(carl, matrices);
        skit_figure_locals(carl, locals);
        skit_figure_push_out(carl, point, 0.3f);
        skit_figure_search_prompt(carl, point);
        skit_figure_skin(carl, point, point);
        skit_figure_blood(carl, SKIT_BLOOD_STAIN, &(SkitBlood){0});
        skit_figure_describe(carl, text, sizeof text);
        skit_figure_search(carl);
        skit_figure_take(carl, 0);
    }
    assert_int_equal(allocations_so_far(), before);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        FIGURE_TEST(a_name_whose_third_word_ends_in_seated_sits),
        FIGURE_TEST(the_seated_die_sitting_and_the_others_lie_down),
        FIGURE_TEST(his_head_drops_54_degrees_and_his_legs_stay_on_any_rig),
        FIGURE_TEST(he_is_dying_for_a_second_and_a_half_and_then_never_moves),
        FIGURE_TEST(he_blends_from_the_idle_where_it_was_over_350_ms),
        FIGURE_TEST(no_breath_that_he_dies_on_makes_him_jump),
        FIGURE_TEST(his_lids_are_the_blink_played_to_340_ms_and_held),
        FIGURE_TEST(he_pales_over_five_seconds_of_the_games_clock),
        FIGURE_TEST(pallor_lightens_and_greys_and_never_darkens),
        FIGURE_TEST(found_later_or_loaded_he_is_in_the_dead_pose_at_once),
        FIGURE_TEST(a_game_that_has_run_for_a_year_breathes_as_smoothly),
        FIGURE_TEST(a_fall_buckles_from_standing_and_ends_exactly_in_the_lying_posture),
        FIGURE_TEST(a_frame_allocates_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

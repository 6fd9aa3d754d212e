/* Each check has a clip that fails it, and one just short of that which passes. */
#include <string.h>

#include "support/check.h"
#include "support/rigs.h"

/* Benches the table's row "it", which must fail in this one way, or in none. */
static const char *expect_on(const char *rig, const char *code, const char *table)
{
    SkitClips *clips = open_table(table, rig);
    size_t before = diags->list.count;
    const char *text = bench(clips, "it");
    bool right =
        code ? diags->list.count == before + 1 && !strcmp(SKIT_LAST(diags->list)->code, code)
             : diags->list.count == before;
    require(right, "wanted %s of %s\n%s%s", code ? code : "no fault", table, text,
            skit_diags_text(diags, SKIT_NOTE));
    assert_int_equal(strstr(text, "FAIL") != NULL, code != NULL);
    return text;
}

static void expect(const char *code, const char *check, const char *fields, const char *layers)
{
    expect_on(NULL, code,
              skit_format(arena, "{'clips': [{'name': 'it', 'check': '%s', %s 'layers': [%s]}]}",
                          check, fields, layers));
}

static const char seated[] =
    "'base': 'idle_wounded_seated', 'hold': 0, 'frames': 36, 'loop': false,";

/* A layer that comes in between two places along the clip, and stays. */
static const char *ramp(const char *joint, const char *change, const char *from, const char *to)
{
    return skit_format(arena, "{'add': {'to': '%s', %s, 'once': true, 'keys': [[%s, 0], [%s, 1]]}}",
                       joint, change, from, to);
}

static void expect_death(const char *code, const char *layer)
{
    expect_on(NULL, code, death_row("idle_wounded_seated", skit_format(arena, ", %s", layer)));
}

static void a_head_that_drops_under_30_degrees_fails(void **state)
{
    expect("bench.head_drop", "seated_death", seated, ramp("head", "'turn': 'X29.5'", "0", "0.6"));
    expect(NULL, "seated_death", seated, ramp("head", "'turn': 'X30.5'", "0", "0.6"));
    assert_string_equal(skit_diags_find(diags, "bench.head_drop")->where.pointer, "/clips/0");
}

static void a_head_that_turns_back_or_aside_has_not_dropped(void **state)
{
    expect("bench.head_drop", "seated_death", seated, ramp("head", "'turn': 'X-54'", "0", "0.6"));
    expect("bench.head_drop", "seated_death", seated, ramp("head", "'turn': 'Y54'", "0", "0.6"));
}

static void a_head_that_hangs_past_straight_down_has(void **state)
{
    expect(NULL, "seated_death", seated, ramp("head", "'turn': 'X125'", "0", "0.6"));
}

static void half_a_degree_or_2_mm_in_one_of_the_last_6_steps_fails(void **state)
{
    /* Step 31 runs from 30/36 to 31/36 of the clip, and step 30 is the one before. */
    expect_death("bench.still_moving", ramp("hand.L", "'turn': 'Y0.55'", "0.834", "0.861"));
    expect_death(NULL, ramp("hand.L", "'turn': 'Y0.45'", "0.834", "0.861"));
    expect_death(NULL, ramp("hand.L", "'turn': 'Y5'", "0.806", "0.833"));
    expect_death("bench.still_moving", ramp("hand.L", "'move': [0, 0.0021, 0]", "0.98", "1"));
    expect_death(NULL, ramp("hand.L", "'move': [0, 0.0019, 0]", "0.98", "1"));
}

static void a_body_that_moves_over_20_mm_fails_even_if_it_comes_back(void **state)
{
    expect_death("bench.body_moves", ramp("foot.R", "'move': [0.021, 0, 0]", "0", "0.5"));
    expect_death(NULL, ramp("foot.R", "'move': [0.019, 0, 0]", "0", "0.5"));
    expect_death("bench.body_moves", ramp("shoulder.R", "'move': [0, 0.021, 0]", "0", "0.5"));
    expect_death("bench.body_moves", "{'add': {'to': 'thigh.R', 'turn': 'X-9', 'once': true, "
                                     "'keys': [[0, 0], [0.3, 1], [0.6, 0]]}}");
}

static void the_neck_and_both_arms_may_move_as_they_like(void **state)
{
    expect_death(NULL, ramp("neck", "'move': [0, 0, 0.03]", "0", "0.5"));
    expect_death(NULL, ramp("upper_arm.L", "'turn': 'Z40'", "0", "0.5"));
    expect_death(NULL, ramp("upper_arm.R", "'move': [0, -0.03, 0]", "0", "0.5"));
}

static void a_sagging_chest_slides_the_planted_hand_14_mm_and_fails(void **state)
{
    const char *sag = ramp("chest", "'turn': 'X2.1'", "0.1", "0.7");
    expect("bench.sliding", "planted", seated, sag);
    SkitClips *clips =
        open_table(death_row("idle_wounded_seated", skit_format(arena, ", %s", sag)), NULL);
    SkitMeasures found = measure(clips, "it");
    assert_near(found.slide_m.value, 0.014, 0.0005);
    assert_int_equal(found.slide_m.joint, SKIT_HAND_L);
}

static void a_foot_may_slide_10_mm_and_go_where_it_likes_in_the_air(void **state)
{
    expect("bench.sliding", "planted", "", ramp("hips", "'move': [0.011, 0, 0]", "0", "1"));
    expect(NULL, "planted", "", ramp("hips", "'move': [0.009, 0, 0]", "0", "1"));
    expect(NULL, "planted", "",
           skit_format(arena, "{'add': {'to': 'hips', 'move': [0, 0.05, 0]}}, %s",
                       ramp("hips", "'move': [1, 0, 0]", "0", "1")));
}

static void a_walk_on_the_spot_is_planted_until_its_feet_are_dragged(void **state)
{
    expect(NULL, "planted", "'base': 'walk',", "");
    expect("bench.sliding", "planted", "'base': 'walk',",
           ramp("hips", "'move': [0, 0, 0.1]", "0", "1"));
}

static void a_loop_must_end_where_it_starts(void **state)
{
    expect("bench.loop_seam", "loop_seam", "", ramp("head", "'turn': 'Y1'", "0", "1"));
    expect("bench.loop_seam", "loop_seam", "", ramp("hips", "'move': [0, 0.003, 0]", "0", "1"));
    expect(NULL, "loop_seam", "",
           "{'add': {'to': 'head', 'turn': 'Y40', 'keys': [[0.2, 0], [0.7, 1]]}}");
}

static void going_through_the_floor_fails(void **state)
{
    expect("bench.through_floor", "floor", "", ramp("hips", "'move': [0, -0.021, 0]", "0", "1"));
    expect(NULL, "floor", "", ramp("hips", "'move': [0, -0.019, 0]", "0", "1"));
    expect("bench.through_floor", "floor", seated, ramp("chest", "'turn': 'Z-15'", "0", "1"));
}

static void leaving_the_wall_or_going_through_it_fails(void **state)
{
    expect("bench.off_wall", "wall", seated, "{'add': {'to': 'hips', 'move': [0, 0, 0.03]}}");
    expect("bench.through_wall", "wall", seated, ramp("head", "'turn': 'X-30'", "0", "1"));
    expect(NULL, "wall", "'base': 'stand',", "{'ground': {'on': 'wall'}}");
}

static void a_jump_in_one_step_is_a_pop_and_a_quick_move_is_not(void **state)
{
    expect("bench.pop", "pops", seated, ramp("head", "'turn': 'Y25'", "0.5", "0.51"));
    expect("bench.pop", "pops", seated, ramp("hips", "'move': [0, 0.06, 0]", "0", "0.01"));
    expect("bench.pop", "pops", seated, ramp("head", "'turn': 'Y25'", "0.99", "1"));
    expect(NULL, "pops", seated, ramp("head", "'turn': 'Y90'", "0.5", "0.6"));
}

static void one_stray_pose_is_a_pop(void **state)
{
    expect("bench.pop", "pops", "",
           "{'add': {'to': 'head', 'turn': 'Y25', 'keys': [[0.48, 0], [0.5, 1], [0.52, 0]]}}");
}

static void a_row_may_ask_for_several_checks_but_not_for_an_unknown_one(void **state)
{
    const char *text = expect_on(NULL, "bench.off_wall",
                                 "{'clips': [{'name': 'it', 'check': ['floor', 'wall']}]}");
    assert_non_null(strstr(text, "pass        floor"));
    assert_non_null(strstr(text, "FAIL        wall"));
    assert_null(open_table("{'clips': [{'name': 'it', 'check': 'seated_deth'}]}", NULL));
    assert_non_null(strstr(skit_diags_find(diags, "json.unknown_choice")->hint, "seated_death"));
}

static void a_row_with_a_role_is_checked_without_asking(void **state)
{
    const char form[] =
        "{'clips': [{'name': 'it', %s 'layers': [{'add': {'to': 'hips', 'move': [0, -0.1, 0]}}]}]}";
    expect_on(NULL, "bench.through_floor", skit_format(arena, form, "'role': 'posture',"));
    expect_on(NULL, NULL, skit_format(arena, form, ""));
}

static void a_check_that_cannot_be_made_does_not_pass(void **state)
{
    const char *gltf = json_from("{'asset': {'version': '2.0'}, 'nodes': [{'name': 'Lid'}]}");
    const char *rig = write_scratch("box.gltf", gltf, strlen(gltf));
    expect_on(rig, "bench.cannot_measure", "{'clips': [{'name': 'it', 'check': 'seated_death'}]}");
    expect_on(rig, "bench.cannot_measure", "{'clips': [{'name': 'it', 'check': 'planted'}]}");
}

static void the_bench_prints_what_it_measured(void **state)
{
    const char *text = expect_on(NULL, NULL, death_row("idle_wounded_seated", ""));
    const char *const wanted[] = {"head drop   53.", "hand.L 0.0 mm, hand.R 18.", "toe.R 0.0 mm",
                                  "0.0 mm from the wall", "283.0 mm"};
    for (size_t i = 0; i < SKIT_COUNT(wanted); i++)
        require(strstr(text, wanted[i]), "no \"%s\" in:\n%s", wanted[i], text);
}

static void every_stock_clip_passes_the_checks_that_suit_it(void **state)
{
    SkitClips *clips =
        skit_clips_open(&(SkitClipsDesc){sizeof(SkitClipsDesc), .stock = true}, diags);
    assert_non_null(clips);
    assert_int_equal(skit_clips_count(clips), clips->stock.clips.count);
    for (size_t i = 0; i < skit_clips_count(clips); i++) {
        const char *text = bench(clips, skit_clip_name(skit_clips_at(clips, i)));
        require(strstr(text, "  pass "), "nothing was checked:\n%s", text);
    }
    skit_clips_close(clips);
    assert_no_errors();
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_head_that_drops_under_30_degrees_fails),
        TEST(a_head_that_turns_back_or_aside_has_not_dropped),
        TEST(a_head_that_hangs_past_straight_down_has),
        TEST(half_a_degree_or_2_mm_in_one_of_the_last_6_steps_fails),
        TEST(a_body_that_moves_over_20_mm_fails_even_if_it_comes_back),
        TEST(the_neck_and_both_arms_may_move_as_they_like),
        TEST(a_sagging_chest_slides_the_planted_hand_14_mm_and_fails),
        TEST(a_foot_may_slide_10_mm_and_go_where_it_likes_in_the_air),
        TEST(a_walk_on_the_spot_is_planted_until_its_feet_are_dragged),
        TEST(a_loop_must_end_where_it_starts),
        TEST(going_through_the_floor_fails),
        TEST(leaving_the_wall_or_going_through_it_fails),
        TEST(a_jump_in_one_step_is_a_pop_and_a_quick_move_is_not),
        TEST(one_stray_pose_is_a_pop),
        TEST(a_row_may_ask_for_several_checks_but_not_for_an_unknown_one),
        TEST(a_row_with_a_role_is_checked_without_asking),
        TEST(a_check_that_cannot_be_made_does_not_pass),
        TEST(the_bench_prints_what_it_measured),
        TEST(every_stock_clip_passes_the_checks_that_suit_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

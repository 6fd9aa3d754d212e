/* Where a film is cut into segments, and which frames a strip shows. */
#include "pipeline/segments.h"
#include "pipeline/strip_frames.h"
#include "support/check.h"

static SkitShot first_shots[] = {{0, 50}, {50, 300}}, second_shots[] = {{0, 600}};
static SkitLine lines[] = {{40, 60}, {200, 280}};
static SkitTimedScene scenes[] = {{0, 300, .shots = {first_shots, 2}, .lines = {lines, 2}},
                                  {300, 900, .shots = {second_shots, 1}}};
static const SkitTimeline timeline = {.style.character_step = 2, .scenes = {scenes, 2}};

static const char *segments_of(int32_t start, int32_t end)
{
    SkitSegments segments = skit_plan_segments(arena, &timeline, (SkitSpan){start, end});
    const char *list = "";
    SKIT_EACH (const SkitSpan, span, segments)
        list = skit_format(arena, "%s[%d-%d]", list, span->start_frame, span->end_frame);
    return list;
}

static const char *listed(SkitFrames frames)
{
    const char *list = "";
    SKIT_EACH (const int32_t, frame, frames)
        list = skit_format(arena, "%s%s%d", list, *list ? " " : "", *frame);
    return list;
}

static void a_long_shot_splits_at_the_same_frames_in_any_range(void **state)
{
    assert_string_equal(segments_of(0, 900), "[0-50][50-300][300-540][540-780][780-900]");
    assert_string_equal(segments_of(400, 781), "[400-540][540-780][780-781]");
}

static void no_key_frame_directly_follows_another(void **state)
{
    assert_string_equal(segments_of(49, 310), "[49-300][300-310]");
}

static void each_shot_is_shown_while_somebody_speaks_in_it(void **state)
{
    assert_string_equal(listed(skit_frames_of_shots(arena, &timeline, NULL)), "45 240 600");
    assert_string_equal(listed(skit_frames_of_shots(arena, &timeline, &scenes[1])), "600");
}

static void a_dissolve_is_its_own_segment_and_no_strip_shows_a_transition(void **state)
{
    SkitShot shots[] = {{0, 30}, {30, 100}};
    SkitLine line = {0, 28};
    SkitTimedScene scene = {0,
                            100,
                            .opens = SKIT_DISSOLVE,
                            .closes = SKIT_FADE,
                            .transition_frames = 20,
                            .shots = {shots, 2},
                            .lines = {&line, 1}};
    SkitTimeline film = {.scenes = {&scene, 1}};
    SkitSegments segments = skit_plan_segments(arena, &film, (SkitSpan){0, 100});
    assert_int_equal(segments.count, 3);
    assert_int_equal(segments.items[0].end_frame, 20);
    assert_string_equal(listed(skit_frames_of_shots(arena, &film, NULL)), "24 55");
}

static const char *across(const SkitTimedScene *scene, int32_t start, int32_t end)
{
    SkitTimedCue cue = {"a1", .start_frame = start, .end_frame = end};
    return listed(skit_frames_across(arena, &timeline, scene, &cue));
}

static void a_cue_is_shown_in_drawings_from_its_start_through_its_end(void **state)
{
    assert_string_equal(across(&scenes[1], 10, 80), "310 320 330 340 350 360 370 380");
    assert_string_equal(across(&scenes[0], 10, 14), "10 12 14");
    assert_string_equal(across(&scenes[0], 296, 300), "296 298");
}

static void a_long_float_still_shows_its_rise_and_its_drop(void **state)
{
    SkitVec3Key keys[] = {{2}, {18, skit_v3(0, 0.3f, 0)}, {272, skit_v3(0, 0.3f, 0)}, {280}};
    SkitFloatSpan span = {2, 280, "a1", .offset = {keys, SKIT_COUNT(keys)}};
    SkitActor actor = {.floats = {&span, 1}};
    SkitTimedScene scene = {0, 300, .actors = {&actor, 1}};
    assert_string_equal(across(&scene, 0, 280), "0 10 80 120 160 200 278 280");
}

static void thinning_keeps_both_ends(void **state)
{
    SkitFrames frames = {(int32_t[]){0, 1, 2, 3, 4, 5, 6, 7, 8, 9}, 10};
    skit_frames_thin(&frames, 4);
    assert_string_equal(listed(frames), "0 3 6 9");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_long_shot_splits_at_the_same_frames_in_any_range),
        TEST(no_key_frame_directly_follows_another),
        TEST(each_shot_is_shown_while_somebody_speaks_in_it),
        TEST(a_dissolve_is_its_own_segment_and_no_strip_shows_a_transition),
        TEST(a_cue_is_shown_in_drawings_from_its_start_through_its_end),
        TEST(a_long_float_still_shows_its_rise_and_its_drop),
        TEST(thinning_keeps_both_ends),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

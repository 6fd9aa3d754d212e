/* Who goes to whom, and who gets out of the way, for business and for talk between two. */
#include "base/names.h"
#include "show/layout.h"
#include "support/rehearsal.h"

/* Ada is on the bench, about 2 m from `near` and 4.5 m from `far`. */
#define YARD                                                                                       \
    "'sets': [{'id': 'yard', 'outdoor': true, 'sizeM': [14, 14], 'elements': [{'id': 'bench', "    \
    "'position': [0, 0, -1]}], 'marks': [{'id': 'centre', 'position': [0, 0, 0]}, {'id': 'near', " \
    "'position': [1.4, 0, 0]}, {'id': 'far', 'position': [4, 0, 0.5]}, {'id': 'front', "           \
    "'position': [0.2, 0, 1.6]}]}]"

static Rehearsal by_the_bench(const char *bo_at, const char *cues)
{
    return rehearse_in(YARD,
                       "'set': 'yard', 'cast': [{'character': 'ada', 'posture': 'sit', 'at': "
                       "'bench'}, {'character': 'bo', 'at': '%s'}], 'props': [{'id': 'mug', "
                       "'heldBy': 'ada'}], 'cues': [%s]",
                       bo_at, cues);
}

static const char *act(const char *gesture)
{
    return skit_format(
        arena,
        "{'type': 'gesture', 'id': 'g', 'character': 'ada', 'gesture': '%s', 'target': 'bo'}",
        gesture);
}

static float apart_m(const Rehearsal *r, int32_t frame)
{
    return skit_floor_distance(floor_point(r, "ada", frame), floor_point(r, "bo", frame));
}

static bool keeps_still(const Rehearsal *r, const char *id)
{
    return track_of(r, id)->postures.count == 1 && track_of(r, id)->walks.count == 0;
}

static void a_sitter_stays_seated_to_touch_somebody_who_is_near(void **state)
{
    static const char *const gestures[] = {"grab", "pat", "handshake", "hold_hands", "slap"};
    for (size_t i = 0; i < SKIT_COUNT(gestures); i++) {
        Rehearsal r = by_the_bench("near", act(gestures[i]));
        require(keeps_still(&r, "ada"), "she gets up to %s", gestures[i]);
        assert_true(apart_m(&r, 0) > 1.5f);
        assert_between(apart_m(&r, last_frame(&r)), 0.6, 1.1);
        assert_true(fabsf(floor_point(&r, "ada", 0).x - floor_point(&r, "bo", last_frame(&r)).x) >
                    0.45f);
    }
}

static void what_a_sitter_holds_out_is_come_for(void **state)
{
    Rehearsal r = by_the_bench("far", "{'type': 'prop', 'id': 'g', 'character': 'ada', 'prop': "
                                      "'mug', 'action': 'give', 'target': 'bo'}");
    assert_true(keeps_still(&r, "ada"));
    assert_true(apart_m(&r, last_frame(&r)) < 1.25f);
    assert_string_equal(prop_at(&r, "mug", last_frame(&r))->holder->state->track->id, "bo");
}

static void a_sitter_gets_up_for_a_hug_or_to_cross_and_hit_somebody(void **state)
{
    Rehearsal r = by_the_bench("far", act("slap"));
    assert_true(keeps_still(&r, "bo") && !keeps_still(&r, "ada"));
    r = by_the_bench("near", act("hug"));
    assert_int_equal(SKIT_LAST(track_of(&r, "ada")->postures)->posture, SKIT_STAND);
}

static void steps_to_nowhere_lead_to_whoever_is_about_to_catch_hold(void **state)
{
    Rehearsal r =
        by_the_bench("far", skit_format(arena, "{'type': 'walk', 'id': 'w', 'character': 'bo'}, %s",
                                        act("grab")));
    assert_true(apart_m(&r, cue_of(&r, "w")->end_frame) < 1.4f);
    assert_true(keeps_still(&r, "ada"));
}

static void one_step_to_a_handshake_is_played_in_a_close_shot(void **state)
{
    Rehearsal r = rehearse("'cast': [{'character': 'ada'}, {'character': 'bo'}], 'cues': [%s, %s]",
                           talk(2), act("handshake"));
    assert_int_equal(track_of(&r, "ada")->walks.count, 1);
    assert_true(shot_at(&r, track_of(&r, "ada")->walks.items->start_frame + 2)->size < SKIT_LS);
}

static void two_who_talk_after_a_hug_step_apart_without_turning_away(void **state)
{
    Rehearsal r = rehearse(ADA_BO "'cues': [%s, %s]", act("hug"), talk(2));
    assert_true(apart_m(&r, cue_of(&r, "g")->end_frame) < 0.65f);
    assert_between(apart_m(&r, cue_of(&r, "d1")->start_frame), 0.9, 1.3);
    for (int32_t frame = cue_of(&r, "d0")->start_frame; frame < last_frame(&r); frame += 2)
        assert_between(actor_at(&r, "bo", frame)->state->facing_deg, -80, 0);
}

static void a_long_talk_is_not_held_across_the_set_but_a_short_one_is(void **state)
{
    const char *wanders = "{'type': 'walk', 'id': 'w', 'character': 'bo', 'to': 'far'}";
    Rehearsal r = by_the_bench("near", skit_format(arena, "%s, %s", wanders, talk(6)));
    assert_true(apart_m(&r, cue_of(&r, "d0")->start_frame) > 3.5f);
    assert_true(apart_m(&r, cue_of(&r, "d1")->start_frame) < 2);
    assert_true(keeps_still(&r, "ada"));
    r = by_the_bench("near", skit_format(arena, "%s, %s", wanders, talk(3)));
    assert_true(apart_m(&r, last_frame(&r)) > 3.5f);
    /* Nor does anybody leave the place that they were given. */
    r = by_the_bench("far", talk(6));
    assert_true(keeps_still(&r, "bo"));
}

static void a_bystander_gets_out_from_between_two_who_talk_at_length(void **state)
{
    Rehearsal r = rehearse_in(
        "'sets': [{'id': 'lawn', 'outdoor': true, 'sizeM': [14, 14], 'marks': [{'id': 'centre', "
        "'position': [0, 0, 0]}, {'id': 'a', 'position': [-1.2, 0, 0]}, {'id': 'b', 'position': "
        "[1.2, 0, 0]}, {'id': 'c', 'position': [0, 0, 1.5]}]}]",
        "'set': 'lawn', 'cast': [{'character': 'ada', 'at': 'a'}, {'character': 'bo', 'at': 'b'}, "
        "{'character': 'cy', 'at': 'c'}], 'cues': [{'type': 'walk', 'id': 'w', 'character': 'cy', "
        "'to': 'centre'}, %s]",
        talk(6));
    assert_true(fabsf(floor_point(&r, "cy", cue_of(&r, "d0")->start_frame).x) < 0.3f);
    assert_true(fabsf(floor_point(&r, "cy", cue_of(&r, "d2")->start_frame).x) > 1.8f);
}

static void whoever_is_in_the_doorway_lets_the_next_one_in(void **state)
{
    Rehearsal r = rehearse(ADA "'cues': [{'type': 'use', 'id': 'u', 'character': 'ada', 'element': "
                               "'door', 'action': 'open'}, {'type': 'enter', 'id': 'e', "
                               "'character': 'bo'}]");
    for (int32_t frame = 0; frame <= last_frame(&r); frame += 2)
        if (actor_at(&r, "bo", frame)->state->visible)
            assert_true(apart_m(&r, frame) > 0.6f);
}

static void a_walker_leaves_room_for_a_bystanders_arms(void **state)
{
    Rehearsal r = rehearse(
        "'cast': [{'character': 'ada', 'at': 'left'}, {'character': 'bo', 'at': 'centre'}], "
        "'cues': [{'type': 'walk', 'id': 'w', 'character': 'ada', 'to': 'right'}]");
    for (int32_t frame = 0; frame <= last_frame(&r); frame += 2)
        assert_true(apart_m(&r, frame) > 0.65f);
}

static void two_who_talk_at_a_table_have_nobody_seated_between_them(void **state)
{
    Rehearsal r = rehearse_episode(
        NULL, skit_format(
                  arena,
                  "{'schemaVersion': '1.15', 'characters': [{'id': 'ada'}, {'id': 'bo'}, "
                  "{'id': 'cy'}, {'id': 'di'}], 'scenes': [{'id': 's', 'set': 'kitchen', 'cast': ["
                  "{'character': 'ada', 'posture': 'sit', 'at': 'table'},"
                  "{'character': 'cy', 'posture': 'sit', 'at': 'table'},"
                  "{'character': 'di', 'posture': 'sit', 'at': 'table'},"
                  "{'character': 'bo', 'posture': 'sit', 'at': 'table'}], 'cues': [%s]}]}",
                  talk(6)));
    assert_true(apart_m(&r, 0) < 1.25f);
}

static void nobody_stays_in_front_of_a_speaker(void **state)
{
    /* Cy is too busy to give way as Ada sits down behind. */
    Rehearsal r = rehearse_in(
        YARD,
        "'set': 'yard', 'cast': [{'character': 'ada', 'at': 'near'}, {'character': 'bo', 'at': "
        "'far'}, "
        "{'character': 'cy', 'at': 'centre'}], 'cues': [{'type': 'walk', 'id': 'w', 'character': "
        "'cy', 'to': 'front'}, "
        "{'type': 'gesture', 'id': 'g', 'character': 'cy', 'gesture': 'wave'}, {'type': 'posture', "
        "'id': 's', 'character': 'ada', 'posture': 'sit', 'on': 'bench', 'at': {'with': 'g'}}, %s]",
        talk(2));
    float ada_x = floor_point(&r, "ada", last_frame(&r)).x;
    assert_true(fabsf(floor_point(&r, "cy", cue_of(&r, "d0")->start_frame).x - ada_x) < 0.45f);
    assert_true(fabsf(floor_point(&r, "cy", cue_of(&r, "d1")->start_frame).x - ada_x) > 0.7f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_sitter_stays_seated_to_touch_somebody_who_is_near),
        TEST(what_a_sitter_holds_out_is_come_for),
        TEST(a_sitter_gets_up_for_a_hug_or_to_cross_and_hit_somebody),
        TEST(steps_to_nowhere_lead_to_whoever_is_about_to_catch_hold),
        TEST(one_step_to_a_handshake_is_played_in_a_close_shot),
        TEST(two_who_talk_after_a_hug_step_apart_without_turning_away),
        TEST(a_long_talk_is_not_held_across_the_set_but_a_short_one_is),
        TEST(a_bystander_gets_out_from_between_two_who_talk_at_length),
        TEST(whoever_is_in_the_doorway_lets_the_next_one_in),
        TEST(a_walker_leaves_room_for_a_bystanders_arms),
        TEST(two_who_talk_at_a_table_have_nobody_seated_between_them),
        TEST(nobody_stays_in_front_of_a_speaker),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

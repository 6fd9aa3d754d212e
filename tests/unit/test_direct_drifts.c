/* What people do in the air, as the director reads it. */
#include "base/names.h"
#include "support/directing.h"

static void what_happens_in_the_air_is_a_drift(void **state)
{
    static const Reading readings[] = {
        {"Otto pushes off the Captain.", "otto drift off captain"},
        {"Otto plants her feet on the Captain and pushes off.", "otto drift off captain"},
        {"Otto kicks off from the Captain.", "otto drift off captain"},
        {"Otto pushes away from the Captain.", "otto drift off captain"},
        {"Otto pushes herself off the Captain.", "otto drift off captain"},
        {"Otto shoves off the skipper.", "otto drift off captain"},
        {"The Chief is silent. Otto plants her feet on him and pushes off.",
         "otto drift off chief"},
        {"Otto pushes off the console.", "otto drift off console"},
        {"Otto pushes off the console toward the Chief.",
         "otto drift off console; otto drift to chief"},
        {"The Captain spins gently away.", "captain drift spin 1"},
        {"The Captain twirls.", "captain drift spin 1"},
        {"The Captain tumbles.", "captain drift spin 1"},
        {"The Captain somersaults.", "captain drift spin 1"},
        {"The Captain is spinning.", "captain drift spin 1"},
        {"The Captain does a somersault.", "captain drift spin 1"},
        {"The Captain tumbles head over heels.", "captain drift spin 1"},
        {"The Captain spins around.", "captain drift spin 1"},
        {"Otto spins twice.", "otto drift spin 2"},
        {"Otto somersaults twice.", "otto drift spin 2"},
        {"Otto does two somersaults.", "otto drift spin 2"},
        {"Otto twirls three times.", "otto drift spin 3"},
        {"Otto drifts to the Chief.", "otto drift to chief"},
        {"Otto floats over to the Chief.", "otto drift to chief"},
        {"Otto darts across to the Chief.", "otto drift to chief"},
        {"Otto walks over to the Chief.", "otto drift to chief"},
        {"Otto drifts toward the Chief.", "otto drift to chief"},
        {"Otto swims towards the Chief.", "otto drift to chief"},
        {"Otto approaches the Chief.", "otto drift to chief"},
        {"Otto and the Chief drift toward the kettle shelf.",
         "otto drift to shelf; chief drift to shelf"},
        {"Otto drifts over to the kettle.", "otto drift to shelf"},
        {"Otto pushes off the wall.", "otto drift to centre"},
        {"Otto drifts across the room.", "otto drift to door"},
        {"Otto walks out.", "otto exit"},
        {"Otto exits.", "otto exit"},
        {"Otto floats out.", "otto exit"},
        {"Otto floats out of the room.", "otto exit"},
        {"Otto drifts out of the room.", "otto exit"},
        {"Otto drifts out through the door.", "otto exit door"},
        {"Otto floats out of the door.", "otto exit door"},
        {"The mug bobs up out of the Captain's hands.", "captain let_go mug"},
        {"The Captain lets go of his mug.", "captain let_go mug"},
        {"The Captain drops his mug.", "captain let_go mug"},
        {"The Captain's mug slips from his fingers.", "captain let_go mug"},
        {"The Captain lets his mug go.", "captain let_go mug"},
        {"The mug floats out of the Captain's hand.", "captain let_go mug"},
    };
    size_t wrong = 0;
    for (const Reading *reading = readings; reading < readings + SKIT_COUNT(readings); reading++) {
        const char *acts = acts_of(on_the_bridge(
            skit_format(arena, "Everything floats.\n\n%s\n\nThey drop.", reading->action)));
        if (!skit_same(acts, skit_format(arena, "float props until a03; %s", reading->acts))) {
            print_error("%s\n  plays: %s\n", reading->action, acts);
            wrong++;
        }
    }
    assert_int_equal(wrong, 0);
}

static void floating_somewhere_starts_a_float_that_lasts_the_way(void **state)
{
    static const Reading readings[] = {
        {"Otto floats over to the door.", "float otto until c01; otto drift to door; pause"},
        {"Otto floats to the Chief.", "float otto until c01; otto drift to chief; pause"},
        {"Otto floats across the room.", "float otto until c01; otto drift to door; pause"},
        {"Otto floats across the room to the shelf.",
         "float otto until c01; otto drift to shelf; pause"},
        {"Otto floats out of the room.", "float otto until c01; otto exit; pause"},
    };
    assert_readings(readings);
}

static void on_the_floor_nobody_drifts(void **state)
{
    static const Reading readings[] = {
        {"Otto pushes off the Captain.", ""},
        {"Otto somersaults.", ""},
        {"They land.", ""},
        {"They settle.", ""},
        {"Otto drifts over to the Chief.", "otto walk chief"},
        {"Otto spins around.", "otto turn away"},
        {"The Captain lets go of his mug.", "captain drop mug"},
        {"They float.\n\nThey drop.\n\nOtto walks to the Chief.",
         "float until a02; otto walk chief"},
        {"They float.\n\nCHIEF\nOh.\n\nOtto walks to the Chief.", "float; otto walk chief"},
        {"Otto floats.\n\nThe Chief walks to the shelf.\n\nOtto drops.",
         "float otto until a03; chief walk shelf"},
    };
    assert_readings(readings);
}

static void gravity_waits_for_a_drift_to_arrive(void **state)
{
    const SkitScene *scene =
        on_the_bridge("They float. Otto drifts to the Chief. Gravity THUDS back.");
    assert_string_equal(acts_of(scene), "float until a01s1; otto drift to chief; sound thud");
    assert_null(cue_called(scene, "a01s1")->at.with);
    assert_null(cue_called(scene, "a01s1")->at.after);

    scene = on_the_bridge("They float.\n\nOtto drifts to the Chief.\n\nOTTO\nThere.");
    assert_string_equal(acts_of(scene), "float until c01; otto drift to chief; pause");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(what_happens_in_the_air_is_a_drift),
        TEST(floating_somewhere_starts_a_float_that_lasts_the_way),
        TEST(on_the_floor_nobody_drifts),
        TEST(gravity_waits_for_a_drift_to_arrive),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

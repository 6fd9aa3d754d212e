/* Doors that are shut, slammed and knocked on, from the script to their swing. */
#include "base/names.h"
#include "support/directing.h"
#include "support/rehearsal.h"

static void a_door_is_worked_from_either_side(void **state)
{
    static const Reading readings[] = {
        {"Otto leaves, slamming the door.", "otto exit door; otto close door; sound slam"},
        {"Otto leaves and SLAMS the door.", "otto exit door; otto close door; sound slam"},
        {"Otto leaves, closing the door behind her.", "otto exit door; otto close door"},
        {"NINA enters, slamming the door.", "nina enter; nina close door; sound slam"},
        {"Otto leaves, switching off the console.", "otto press console; otto exit"},
        {"The door creaks open.", "open door"},
        {"The door bangs shut.", "close door; sound slam"},
    };
    assert_readings(readings);
}

static Rehearsal after_a_line(const char *action)
{
    return rehearse_directed(directed(
        skit_format(arena, "INT. OFFICE - DAY\n\nADA\nGo.\n\n%s\n\nBO\nWell, that is that.\n",
                    action),
        NULL));
}

static int32_t frame_of_sound(const Rehearsal *r, const char *sound)
{
    SKIT_EACH (const SkitSoundCue, cue, r->scene->sounds)
        if (skit_same(cue->sound, sound))
            return cue->frame;
    return -1;
}

static void a_slammed_door_shuts_fast_on_its_sound(void **state)
{
    static const char *const actions[] = {
        "Ada leaves, slamming the door.",
        "Ada leaves. The door SLAMS.",
        "NINA enters, slamming the door.",
        "Ada opens the door. She slams it.",
    };
    for (size_t i = 0; i < SKIT_COUNT(actions); i++) {
        Rehearsal r = after_a_line(actions[i]);
        const SkitNumberKey *shut = SKIT_LAST(r.scene->doors.items[0].open);
        require(shut->value == 0 && shut->frame == frame_of_sound(&r, "slam"), "%s", actions[i]);
        require(shut[-1].value == 1 && shut->frame - shut[-1].frame <= 4, "%s", actions[i]);
        assert_int_equal(frame_of_sound(&r, "door_close"), -1);
    }
}

static void a_door_that_is_only_closed_swings_gently(void **state)
{
    Rehearsal r = after_a_line("Ada leaves, closing the door.");
    const SkitNumberKey *shut = SKIT_LAST(r.scene->doors.items[0].open);
    assert_true(shut->frame - shut[-1].frame >= 8);
    assert_int_equal(frame_of_sound(&r, "door_close"), shut->frame);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_door_is_worked_from_either_side),
        TEST(a_slammed_door_shuts_fast_on_its_sound),
        TEST(a_door_that_is_only_closed_swings_gently),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

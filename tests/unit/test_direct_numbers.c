/* People who have a number for a name, or who come as a small number. */
#include "support/directing.h"

static void somebody_with_a_number_needs_no_speech(void **state)
{
    static const Reading readings[] = {
        {"GUARD #1 salutes.", "guard-1 salute"},
        {"Guard #1 salutes.", "guard-1 salute"},
        {"GUARD NO. 1 salutes.", "guard-1 salute"},
        {"COP 2 salutes.", "cop-2 salute"},
        {"GUARD A salutes. GUARD B bows.", "guard-a salute; guard-b bow"},
        {"FIRST THUG nods. SECOND THUG bows.", "first-thug nod; second-thug bow"},
        {"1ST THUG nods. 2ND THUG bows.", "1st-thug nod; 2nd-thug bow"},
        {"A guard enters. A second guard enters.", "guard enter; second-guard enter"},
        {"GUARD #1 and #2 salute.", "guard-1 salute; guard-2 salute"},
        {"GUARDS #1 and #2 salute.", "guard-1 salute; guard-2 salute"},
        {"A GUARD enters. Another GUARD enters.", "guard enter; guard-2 enter"},
        {"Another GUARD enters.", "guard enter"},
        {"STORMTROOPER #3 salutes.", "stormtrooper-3 salute"},
        {"DOOR #1 waits. ROOM 4 stands empty.", ""},
    };
    assert_readings(readings);
}

static void a_numbered_name_may_be_shortened(void **state)
{
    static const Reading readings[] = {
        {"Thug #2 nods.", "thug-2 nod"},        {"The thug nods.", "thug-2 nod"},
        {"The THUG nods.", "thug-2 nod"},       {"The other thug nods.", "thug-1 nod"},
        {"The first thug nods.", "thug-1 nod"}, {"Thug Two nods.", "thug-2 nod"},
        {"Then #1 nods.", "thug-1 nod"},        {"The thugs nod.", "thug-1 nod; thug-2 nod"},
    };
    check_readings("THUG #1 is tall. THUG #2 is short.\n\n", readings, SKIT_COUNT(readings));
}

static void a_small_number_of_people_each_have_a_part(void **state)
{
    static const Reading readings[] = {
        {"Two GUARDS enter.\n\nThe guards salute. They leave.",
         "guard-1 enter; guard-2 enter; guard-1 salute; guard-2 salute; guard-1 exit; guard-2 "
         "exit"},
        {"Three KIDS enter. One of the kids waves.",
         "kid-1 enter; kid-2 enter; kid-3 enter; kid-1 wave"},
        {"TWO ARMY OFFICERS enter.", "officer-1 enter; officer-2 enter"},
        {"Two men enter. One of them waves.", "man-1 enter; man-2 enter; man-2 wave"},
        {"Two NURSES enter. One yawns. The other nods.",
         "nurse-1 enter; nurse-2 enter; nurse-2 yawn; nurse-1 nod"},
        {"A pair of burly POLICEMEN enter.", "policeman-1 enter; policeman-2 enter"},
        {"Two COPS enter.\n\nCOP\nHands up.", "cop enter; cop-2 enter"},
        {"NINA and two GUARDS enter.", "nina enter; guard-1 enter; guard-2 enter"},
    };
    assert_readings(readings);
    const SkitScene *scene = on_the_bridge("Otto nods at two GUARDS.");
    assert_int_equal(scene->cast.count, 5);
    assert_int_equal(scene->extras, 0);
}

static void companions_come_and_go_together(void **state)
{
    static const char *const entrances[] = {
        "NINA enters with NED.",
        "NINA enters, followed by NED.",
        "NINA enters, NED in tow.",
        "NINA enters, NED close behind.",
    };
    check_wordings("", entrances, SKIT_COUNT(entrances), "nina enter; ned enter");
    static const char *const exits[] = {
        "Otto leaves with the Chief.", "Otto leaves. The Chief follows.",
        "Otto leaves, the Chief trailing behind.", "Otto leaves.\n\nThe Chief goes after her."};
    check_wordings("", exits, SKIT_COUNT(exits), "otto exit; chief exit");
}

static void a_crowd_or_a_picture_gives_nobody_a_part(void **state)
{
    const SkitScene *scene = on_the_bridge("Ten SOLDIERS wait.");
    assert_int_equal(scene->cast.count, 3);
    assert_int_equal(scene->extras, 10);
    assert_int_equal(on_the_bridge("Otto holds a photo of two KIDS.")->cast.count, 3);
    assert_int_equal(on_the_bridge("FOUR KIDS stand looking at Otto.")->cast.count, 3);
    assert_int_equal(on_the_bridge("We find FOUR KIDS looking in.")->cast.count, 3);
    assert_int_equal(on_the_bridge("The two men nod.")->cast.count, 3);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(somebody_with_a_number_needs_no_speech),    TEST(a_numbered_name_may_be_shortened),
        TEST(a_small_number_of_people_each_have_a_part), TEST(companions_come_and_go_together),
        TEST(a_crowd_or_a_picture_gives_nobody_a_part),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

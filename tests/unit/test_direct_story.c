/* What a reader gathers from a script without being told: which headings are places, who is at the
 * far end of a call, and which words are a letter's. */
#include <glib.h>

#include "support/directing.h"

static const SkitScene *scenes_of(const char *script)
{
    return directed(script, NULL)->scenes.items;
}

static const char *sets_of(const char *script)
{
    const char *sets = "";
    const SkitEpisode *episode = directed(script, NULL);
    SKIT_EACH (const SkitScene, scene, episode->scenes)
        sets = skit_format(arena, "%s%s%s", sets, *sets ? " " : "", scene->set);
    return sets;
}

static const char *cast_of(const SkitScene *scene)
{
    const char *ids = "";
    SKIT_EACH (const SkitOpening, opening, scene->cast)
        ids = skit_format(arena, "%s%s%s", ids, *ids ? " " : "", opening->character);
    return ids;
}

static void a_heading_that_shows_a_thing_is_no_place(void **state)
{
    assert_string_equal(
        sets_of("EXT. PARK\n\n.THE BUS\n\n.THE KETTLE FALLS OFF THE ROOF\n\n.IN THE CAR\n"),
        "park park park car");
    assert_string_equal(
        sets_of("INT. MO'S FLAT\n\n.AT THE DOOR\n\n.MO, DOZING IN THE LIVING ROOM\n\n"
                ".MO, IN KIT'S KITCHEN\n\n.MO RETURNING TO HER FLAT\n"),
        "mos-flat mos-flat mos-flat kits-kitchen mos-flat");
}

static void a_sentence_runs_on_through_a_heading(void **state)
{
    const SkitScene *scenes =
        scenes_of("INT. KITCHEN\n\nMO nods at KIT, a cook, and\n\n.KIT\n\nshrugs.\n\n"
                  ".MO AND KIT, LAUGHING AT IT\n\n.THE CEILING\n\ncrumbles.");
    assert_string_equal(acts_of(scenes + 1), "kit shrug");
    assert_string_equal(acts_of(scenes + 2), "mo laugh; kit laugh");
    assert_string_equal(first_cue(scenes + 3, SKIT_CUE_CAPTION)->text, "THE CEILING crumbles.");
}

static void outside_and_inside_are_the_same_house(void **state)
{
    const char *script =
        "INT. MO'S CABIN\n\nMO sits, holding a mug.\n\n.OUTSIDE\n\nRain.\n\n.INSIDE\n\nQuiet.";
    assert_string_equal(sets_of(script), "mos-cabin mos-cabin-outside mos-cabin");
    const SkitScene *scenes = scenes_of(script);
    assert_string_equal(cast_of(scenes + 1), "");
    assert_true(scenes[2].cast.items[0].stays);
    assert_string_equal(scenes[2].props.items[0].held_by, "mo");
}

static void a_place_keeps_its_set_under_a_shorter_name(void **state)
{
    assert_string_equal(
        sets_of(
            "INT. MO'S LEEDS FLAT\n\nINT. MO'S FLAT\n\nINT. MO'S NEW FLAT\n\nINT. KIT'S FLAT\n"),
        "mos-leeds-flat mos-leeds-flat mos-new-flat kits-flat");
    assert_string_equal(sets_of("INT. MO'S HOSPITAL ROOM\n\nINT. MO'S ROOM\n"),
                        "mos-hospital-room mos-room");
    assert_string_equal(
        sets_of("INT. CITY FLAT\n\nMO nods. Her flat is bare.\n\nEXT. PARK\n\nINT. MO'S FLAT\n"),
        "city-flat park city-flat");
}

static void the_far_end_of_a_call_is_heard_and_not_seen(void **state)
{
    const SkitScene *scene = scenes_of("INT. OFFICE\n\nMO frowns. The phone rings.\n\nMO\nYes?\n\n"
                                       "KIT\nIt's me.\n\nMo hangs up.");
    assert_string_equal(cast_of(scene), "mo");
    assert_true(cue_called(scene, "d02")->offscreen);
    const SkitCue *lifted = first_cue(scene, SKIT_CUE_PROP);
    assert_string_equal(lifted->gesture, "phone");
    assert_true(lifted < cue_called(scene, "d01"));
    assert_true(cue_called(scene, lifted->until) > cue_called(scene, "d02"));
}

static void an_intercut_call_has_one_speaker_in_each_room(void **state)
{
    const SkitScene *scenes =
        scenes_of("INT. OFFICE\n\nKIT picks up the phone.\n\nKIT\nYes?\n\n"
                  "INTERCUT WITH:\n\nINT. KITCHEN\n\nMO paces.\n\nMO\nHelp.\n\nKIT\nNo.");
    assert_string_equal(cast_of(scenes + 1), "mo");
    assert_true(cue_called(scenes + 1, "d02")->offscreen);
}

static void somebody_in_the_room_is_not_taken_for_a_caller(void **state)
{
    static const char *const scripts[] = {
        "MO nods. The phone rings.\n\nMO\nYes?\n\nKIT\nWho is it?\n\nMo hangs up. Kit sighs.",
        "KIT\nGet that.\n\nMO picks up the phone.\n\nMO\nYes?\n\nKIT\nWho is it?\n\nMo hangs up.",
        "MO nods. The phone rings.\n\nMO\nLeave it.\n\nKIT\nI will.",
    };
    for (size_t i = 0; i < SKIT_COUNT(scripts); i++)
        assert_int_equal(scenes_of(scripts[i])->cast.count, 2);
    assert_string_equal(acts_of(scenes_of("The phone rings.\n\nMO\nGo away.")), "sound ring");
}

static void the_television_and_the_next_room_are_off_stage(void **state)
{
    const SkitScene *scene =
        scenes_of("MO sits. On the TV, the news.\n\nMO\nHush.\n\nON THE TV\nstill.\n\n"
                  "Kit calls from the bathroom.\n\nKIT\nWhat?\n\nKit enters.\n\nKIT\nOh.");
    assert_true(cue_called(scene, "d03")->offscreen);
    assert_false(cue_called(scene, "d04")->offscreen);
    const SkitScene *scenes =
        scenes_of("INT. BAR\n\nMO sits.\n\n.ON THE TV\n\nANCHOR\nRain.\n\nMO\nAgain.");
    assert_string_equal(cast_of(scenes + 1), "mo");
}

static void a_letter_is_shown_whole_and_brings_nobody_on(void **state)
{
    const SkitScene *scenes =
        scenes_of("INT. BAR\n\nKIT\nHi.\n\nINT. KITCHEN\n\nMO opens a letter.\n\n"
                  "Dear Mo,\n\nKit leaves at noon.\n\nYours, Dad\n\nMo sighs.");
    assert_string_equal(cast_of(scenes + 1), "mo");
    assert_string_equal(first_cue(scenes + 1, SKIT_CUE_CAPTION)->text,
                        "Dear Mo,\nKit leaves at noon.\nYours, Dad");
    assert_non_null(strstr(acts_of(scenes + 1), "mo sigh"));
    assert_string_equal(
        first_cue(scenes_of("ADA looks at a sign. It reads:\n\nNO DOGS\n"), SKIT_CUE_CAPTION)->text,
        "NO DOGS");
}

static void things_make_their_noises_in_small_letters(void **state)
{
    static const Reading readings[] = {
        {"The doorbell rings.", "sound doorbell"},
        {"An alarm goes off.", "sound alarm"},
        {"A window shatters.", "sound shatter"},
        {"The name rings a bell.", ""},
        {"The road winds uphill.", ""},
        {"The phone does not ring.", ""},
    };
    assert_readings(readings);
}

static void a_noise_does_not_stand_for_the_rest_of_its_sentence(void **state)
{
    const SkitScene *scene = scenes_of("Windows shatter and the wall crumbles. The phone rings.");
    assert_string_equal(acts_of(scene), "sound shatter; sound ring");
    assert_string_equal(first_cue(scene, SKIT_CUE_CAPTION)->text,
                        "Windows shatter and the wall crumbles.");
    assert_int_equal(SKIT_LAST(scene->cues)->type, SKIT_CUE_SOUND);
}

static void people_get_up_again(void **state)
{
    assert_true(
        g_str_has_suffix(acts_of(on_the_bridge("Otto stoops to pick up a coin.")), "(otto stand)"));
    assert_string_equal(
        acts_of(on_the_bridge("Otto collapses.\n\nOTTO\nOh.\n\nCHIEF\nWell?\n\nOTTO\nFine.")),
        "otto lie; (otto sit_floor)");
    assert_string_equal(acts_of(on_the_bridge("Otto paces. She jumps up.")),
                        "otto walk; otto jump");
}

static void a_sentence_keeps_its_subject(void **state)
{
    static const Reading readings[] = {
        {"Otto, overalls, tired eyes, yawns.", "otto yawn"},
        {"Otto and the Chief bow. The Captain watches them go, then sighs.",
         "otto bow; chief bow; captain look otto; chief exit; otto exit; captain sigh"},
        {"Otto looks at the Chief, still laughing.", "otto look chief; chief laugh"},
        {"Otto nods. Tears well up in her eyes.", "otto nod; otto sad"},
        {"Otto sighs. The Chief runs to her side.", "otto sigh; chief walk otto run"},
        {"The bullet catches Otto in the arm.", "otto wound"},
        {"Otto is dancing. She stops dancing.", "otto dance; pause"},
    };
    assert_readings(readings);
}

static void another_room_is_come_from_and_gone_to(void **state)
{
    assert_string_equal(
        acts_of(
            scenes_of("INT. HALL\n\nADA storms out of her office. She marches into the kitchen.")),
        "ada enter march; ada exit march");
    assert_string_equal(acts_of(scenes_of("INT. OFFICE\n\nADA storms out of her office.")),
                        "ada exit march");
    assert_int_equal(scenes_of("INT. KITCHEN\n\nADA is asleep in a chair.")->cast.items[0].posture,
                     SKIT_SIT);
    assert_string_equal(cast_of(scenes_of("The SHORTER ONE yawns. A BRUTE shakes his fist.")),
                        "shorter-one brute");
}

static void a_caller_at_the_door_is_outside_until_it_opens(void **state)
{
    const SkitScene *scene =
        scenes_of("INT. HALL\n\nADA\nComing.\n\nAda opens the door. It's BO.\n\nBO\nHi.");
    assert_string_equal(cast_of(scene), "ada");
    assert_string_equal(acts_of(scene), "ada open door; (bo enter)");
}

static void pronouns_and_strange_names_find_their_people(void **state)
{
    assert_string_equal(acts_of(scenes_of("Zinnia folds her arms. Chaos spreads. Zinnia gets up.")),
                        "zinnia arms_crossed; zinnia stand");
    assert_string_equal(
        acts_of(scenes_of("GEORGE nods.\n\nVOSS\nNo.\n\nVoss looks at him. He shrugs.")),
        "george nod; voss look george; george shrug");
    assert_string_equal(acts_of(scenes_of("ZOE waves. ADA nods. A ball hits Zoe. She sighs.")),
                        "zoe wave; ada nod; crash ball zoe fast flying; (zoe take_hit); zoe sigh");
    assert_string_equal(
        acts_of(scenes_of("ADA and BEN sit side by side. Ada stares at her shoes.")),
        "ada sit; ben sit; ada look down");
}

static void the_sun_rises_and_sets(void **state)
{
    const SkitScene *scenes =
        scenes_of("EXT. PARK - SUNRISE\n\nEXT. FARM - DUSK\n\nEXT. ROAD - LATER\n");
    assert_int_equal(scenes[0].time, SKIT_DAWN);
    assert_int_equal(scenes[1].time, SKIT_DUSK);
    assert_int_equal(scenes[2].time, SKIT_DUSK);
}

static void a_shot_and_blood_have_a_victim(void **state)
{
    const SkitScene *scene =
        scenes_of("KIT\nDon't.\n\nMO\nSorry.\n\nMo fires. Blood sprays the wall.");
    assert_string_equal(first_cue(scene, SKIT_CUE_WOUND)->character, "kit");
}

static void people_are_known_again_by_what_they_are(void **state)
{
    const SkitScene *scenes =
        scenes_of("INT. LOBBY\n\nA NIGHT PORTER runs out.\n\nEXT. STREET - CONTINUOUS\n\n"
                  "The porter yawns.");
    assert_string_equal(acts_of(scenes + 1), "night-porter yawn");
    assert_int_equal(scenes_of("KIT\nWait.\n\nKit flinches. ADA slaps her prisoner.")->cast.count,
                     2);
    assert_int_not_equal(directed("DELIVERY BOY\nHi.", NULL)->characters.items[0].age, SKIT_CHILD);
    assert_int_equal(directed("SMALL BOY\nHi.", NULL)->characters.items[0].age, SKIT_CHILD);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_heading_that_shows_a_thing_is_no_place),
        TEST(a_sentence_runs_on_through_a_heading),
        TEST(outside_and_inside_are_the_same_house),
        TEST(a_place_keeps_its_set_under_a_shorter_name),
        TEST(the_far_end_of_a_call_is_heard_and_not_seen),
        TEST(an_intercut_call_has_one_speaker_in_each_room),
        TEST(somebody_in_the_room_is_not_taken_for_a_caller),
        TEST(the_television_and_the_next_room_are_off_stage),
        TEST(a_letter_is_shown_whole_and_brings_nobody_on),
        TEST(things_make_their_noises_in_small_letters),
        TEST(a_noise_does_not_stand_for_the_rest_of_its_sentence),
        TEST(people_get_up_again),
        TEST(a_sentence_keeps_its_subject),
        TEST(another_room_is_come_from_and_gone_to),
        TEST(a_caller_at_the_door_is_outside_until_it_opens),
        TEST(pronouns_and_strange_names_find_their_people),
        TEST(the_sun_rises_and_sets),
        TEST(a_shot_and_blood_have_a_victim),
        TEST(people_are_known_again_by_what_they_are),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Who does what, where a sentence is long, turned round, or worded as no row of the table is. */
#include "base/names.h"
#include "support/directing.h"

static void a_comma_between_adjectives_ends_nothing(void **state)
{
    static const Reading readings[] = {
        {"A tall, stooped WAITER bows.", "waiter bow"},
        {"Otto takes a small, chipped mug.", "otto take mug"},
        {"Otto takes a cold and greasy sandwich.", "otto take sandwich"},
        {"Bald and bearded NED PIKE, 40, enters.", "ned-pike enter"},
        {"Otto, pale, kneels.", "otto kneel"},
    };
    assert_readings(readings);
}

static void a_description_between_dashes_is_passed_over(void **state)
{
    static const Reading readings[] = {
        {"NED -- sixty, grey beard, bad knees -- kneels.", "ned kneel"},
        {"Otto -- still laughing -- kneels.", "otto laugh; otto kneel"},
        {"Otto kneels -- nods -- stands.", "otto kneel; otto nod; otto stand"},
    };
    assert_readings(readings);
}

static void a_stop_or_a_hyphen_may_be_inside_a_phrase(void **state)
{
    static const Reading readings[] = {
        {"Otto takes a half-\nempty bottle.", "otto take bottle"},
        {"Otto takes a 6 ft. rope and kneels.", "otto take rope; otto kneel"},
        {"Otto takes a 2-litre bottle.", "otto take bottle"},
        {"Otto pulls out her I.D. and kneels.", "otto produce i-d; otto kneel"},
        {"NED PIKE JR., 30, bows. Otto hugs Ned Jr. and kneels.",
         "ned-pike-jr bow; otto hug ned-pike-jr; otto kneel"},
        {"Otto kneels at 6 A.M. She yawns.", "otto kneel; otto yawn"},
        {"Otto nods-\nthen kneels.", "otto nod; otto kneel"},
        {"NED McCOY enters. McCoy bows.", "ned-mccoy enter; ned-mccoy bow"},
    };
    assert_readings(readings);
}

static void the_subject_may_come_last(void **state)
{
    static const Reading readings[] = {
        {"Kneeling, quietly crying, is NINA.", "nina kneel; nina cry"},
        {"Kneeling, quietly crying, is\n\nNINA, 30, a pilot.", "nina kneel; nina cry"},
        {"Kneeling by the shelf are: NINA, NED and TOM.", "nina kneel; ned kneel; tom kneel"},
        {"Next to him kneel NINA, NED and TOM.", "nina kneel; ned kneel; tom kneel"},
        {"Next comes NINA.", "nina enter"},
        {"Behind them, comes NINA.", "nina enter"},
    };
    assert_readings(readings);
}

static void everybody_in_a_list_acts(void **state)
{
    static const Reading readings[] = {
        {"NINA, NED, other CADETS, and TOM are kneeling.", "nina kneel; ned kneel; tom kneel"},
        {"Some cadets and Otto kneel.", "otto kneel"},
        {"Some cadets enter followed by NINA.", "nina enter"},
        {"NED stands with NINA.", "ned stand; nina stand"},
    };
    assert_readings(readings);
}

static void a_verb_finds_its_subject_past_an_aside(void **state)
{
    static const Reading readings[] = {
        {"The hull cools, as Otto, holding a mug, kneels.", "otto take mug; otto kneel"},
        {"Otto turns to slowly look at the Chief.", "otto turn chief; otto look chief"},
        {"Otto looks at NINA, a woman of fifty kneeling.", "otto look nina; nina kneel"},
        {"Otto looks at the Chief, kneeling by the shelf.", "otto look chief; chief kneel shelf"},
        {"Otto turns to the Chief smiling.", "otto turn chief; otto happy"},
        {"Otto has the Chief kneel.", "chief kneel"},
        {"It takes Otto three tries to kneel.", "otto kneel"},
        {"On the Captain, alone, yawning.", "captain yawn"},
        {"ON THE CAPTAIN as he yawns.", "captain yawn"},
        {"Otto nods. The hull is cold.\n\n...and kneels.", "otto nod; otto kneel"},
    };
    assert_readings(readings);
}

static void what_is_pictured_or_waited_for_does_not_happen(void **state)
{
    static const Reading readings[] = {
        {"There is a photo of the Chief dancing.", ""},
        {"Otto holds a photo of the Chief, smiling.", "otto take photo; otto happy"},
        {"Otto waits for someone to open the hatch.", "pause"},
        {"Otto kneels, half expecting to find a gun.", "otto kneel"},
        {"Otto nods. A baby possum. Dead.", "otto nod"},
    };
    assert_readings(readings);
}

static void an_unlisted_word_may_be_somebody(void **state)
{
    static const Reading readings[] = {
        {"A TROMBONIST bows.", "trombonist bow"},
        {"The upholsterer smiles.", "upholsterer happy"},
        {"The generator coughs.", ""},
        {"OTTO\nCome in, Zibby.\n\nZibby rolls her eyes.", "zibby roll_eyes"},
        {"OTTO\nI drove the Zephyr.\n\nOtto's Zephyr shudders.", ""},
        {"A ROBOT enters. It bows.", "robot enter; robot bow"},
    };
    assert_readings(readings);
}

static void an_apostrophe_may_stand_for_is(void **state)
{
    static const Reading readings[] = {
        {"Otto's annoyed and tired.", "otto angry; otto bored"},
        {"Otto's still laughing.", "otto laugh"},
        {"Otto's gone crazy.", ""},
    };
    assert_readings(readings);
}

static void somebody_who_leaves_and_goes_on_acting_has_not_gone(void **state)
{
    static const Reading readings[] = {
        {"Otto leaves, turns back.", "otto walk; otto turn camera"},
        {"Otto leaves.\n\nThe Chief nods.", "otto exit; chief nod"},
    };
    assert_readings(readings);
    const SkitEpisode *alone =
        directed("INT. HALL - DAY\n\nADA yawns. She leaves.\n\nShe kneels.", NULL);
    assert_string_equal(acts_of(alone->scenes.items), "ada yawn; ada walk; ada kneel");
}

static void somebody_who_has_been_driven_off_does_not_come_back_to_act(void **state)
{
    const SkitScene *scene = directed("EXT. ROAD - DAY\n\nBEN waves. ADA gets into a taxi. The "
                                      "taxi drives off.\n\nAda screams.",
                                      NULL)
                                 ->scenes.items;
    assert_string_equal(acts_of(scene), "ben wave; ada sit taxi; leave taxi");
    assert_string_equal(first_cue(scene, SKIT_CUE_CAPTION)->text, "Ada screams.");
}

static void somebody_first_seen_stepping_outside_is_arriving(void **state)
{
    const SkitEpisode *episode =
        directed("EXT. GARDEN - DAY\n\nADA steps outside and yawns.", NULL);
    assert_string_equal(acts_of(episode->scenes.items), "ada enter; ada yawn");
}

static void somebody_who_sits_up_was_sitting(void **state)
{
    const SkitScene *scene =
        directed("INT. OFFICE - DAY\n\nBO yawns.\n\nADA\nSit up.\n\nHe does.", NULL)->scenes.items;
    SKIT_EACH (const SkitOpening, opening, scene->cast)
        assert_int_equal(opening->posture,
                         skit_same(opening->character, "bo") ? SKIT_SIT : SKIT_STAND);
    assert_string_equal(acts_of(scene), "bo yawn; (bo straighten_up); bo sit");
}

static void a_role_beside_a_name_is_nobody_else(void **state)
{
    static const Reading readings[] = {
        {"NED PIKE, the ship's SURLY COOK, bows.", "ned-pike bow"},
        {"NED PIKE, a.k.a. Arthur Dent, bows. Dent kneels.", "ned-pike bow; ned-pike kneel"},
        {"A COOK, red-haired, who kneels.", "cook kneel"},
        {"Otto looks like a cross between Mary Shelley and a heron.", ""},
        {"BENJAMIN PIKE enters.\n\nBEN\nHi.\n\nBenjamin bows.", "ben enter; ben bow"},
        {"CHRIS enters. CHRISTOPHER enters.\n\nCHRIS\nHi.", "chris enter; christopher enter"},
        {"BUCK, a steward, bows. Buck kneels.", "buck bow; buck kneel"},
        {"A GIRL and MOM enter. The girl nods. Her mother kneels.",
         "girl enter; mom enter; girl nod; mom kneel"},
        {"A BUSINESSMAN enters. The Chief nods. The man bows.",
         "businessman enter; chief nod; businessman bow"},
    };
    assert_readings(readings);
}

static void an_object_that_no_row_expects_does_not_stop_the_act(void **state)
{
    static const Reading readings[] = {
        {"Otto turns all the way around.", "otto turn away"},
        {"Otto stumbles clear.", "otto stumble"},
        {"Otto heads toward the noise.", "otto walk"},
        {"Otto lugs the doohickey.", "otto take doohickey"},
        {"Otto drops the kindling to the ground.", "otto drop kindling"},
        {"The hum makes Otto nervous.", "otto worried"},
        {"Otto grips the railing.", "otto feel"},
        {"Otto reads Middlemarch.", "otto read book"},
        {"We can see her turn around.", "otto turn away"},
    };
    assert_readings(readings);
}

static void clothes_that_are_worn_are_not_props(void **state)
{
    const SkitScene *scene = on_the_bridge("The Chief points at her dress.");
    assert_string_equal(acts_of(scene), "chief point otto");
    assert_null(SKIT_FIND(scene->props, "dress"));
}

static void a_hit_just_after_a_shot_is_the_bullet(void **state)
{
    static const Reading readings[] = {
        {"Otto takes a ball and shoots.", "otto take ball"},
        {"Otto fires. Hits the Chief in the arm.",
         "(otto produce gun); otto shoot gun chief; chief wound"},
    };
    assert_readings(readings);
}

static void two_sleepers_have_a_bed_each_and_sit_up_in_them(void **state)
{
    const SkitScene *scene =
        directed("INT. TENT - NIGHT\n\nADA and BEN lie in sleeping bags. They sit up.", NULL)
            ->scenes.items;
    assert_string_not_equal(scene->cast.items[0].at, scene->cast.items[1].at);
    assert_string_equal(acts_of(scene), "ada lie; ben lie; ada sit bed; ben sit bed-2");
}

static void the_back_of_a_car_is_its_seat(void **state)
{
    const SkitScene *scene =
        directed("INT. CAR - DAY\n\nBEN sits in the back.", NULL)->scenes.items;
    assert_string_equal(scene->cast.items->at, "back-seat");
    const SkitEpisode *both = directed("INT./EXT. POLICE CAR - DAY\n\nBEN drives.", NULL);
    assert_string_equal(both->sets.items->base, "car");
}

static void a_pronoun_in_the_next_sentence_does_not_outweigh_a_name(void **state)
{
    const SkitScene *scene =
        directed("INT. HALL - DAY\n\nANNA bows.\n\nERIK nods. She kneels. She yawns.\n\nHe laughs.",
                 NULL)
            ->scenes.items;
    assert_string_equal(acts_of(scene), "anna bow; erik nod; anna kneel; anna yawn; erik laugh");
}

static void a_crowd_is_as_large_as_its_room_allows(void **state)
{
    const char *action = "\n\nADA and BEN nod. A crowd watches.";
    const SkitScene *small =
        directed(skit_format(arena, "INT. BEDROOM - DAY%s", action), NULL)->scenes.items;
    const SkitScene *open =
        directed(skit_format(arena, "EXT. PARK - DAY%s", action), NULL)->scenes.items;
    assert_int_equal(small->extras, 4);
    assert_int_equal(open->extras, 8);
}

static const char *speakers_of(const char *speech, bool *offscreen)
{
    const char *speakers = "";
    const SkitScene *scene = on_the_bridge(speech);
    SKIT_EACH (const SkitCue, cue, scene->cues) {
        if (cue->type == SKIT_CUE_LINE && skit_same(cue->text, "Hooray.")) {
            speakers = skit_format(arena, "%s%s ", speakers, cue->character);
            *offscreen = cue->offscreen;
        }
    }
    assert_int_equal(scene->cast.count, 3);
    return speakers;
}

static void a_chorus_is_no_character(void **state)
{
    bool offscreen = true;
    assert_string_equal(speakers_of("OTTO\nWe are home.\n\nALL\nHooray.", &offscreen),
                        "chief captain ");
    assert_false(offscreen);
    assert_string_equal(speakers_of("CADETS\nHooray.", &offscreen), "cadets ");
    assert_true(offscreen);
    assert_string_equal(speakers_of("VOICEMAIL\nHooray.", &offscreen), "voicemail ");
    assert_true(offscreen);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_comma_between_adjectives_ends_nothing),
        TEST(a_description_between_dashes_is_passed_over),
        TEST(a_stop_or_a_hyphen_may_be_inside_a_phrase),
        TEST(the_subject_may_come_last),
        TEST(everybody_in_a_list_acts),
        TEST(a_verb_finds_its_subject_past_an_aside),
        TEST(what_is_pictured_or_waited_for_does_not_happen),
        TEST(an_unlisted_word_may_be_somebody),
        TEST(an_apostrophe_may_stand_for_is),
        TEST(somebody_who_leaves_and_goes_on_acting_has_not_gone),
        TEST(somebody_who_has_been_driven_off_does_not_come_back_to_act),
        TEST(somebody_first_seen_stepping_outside_is_arriving),
        TEST(somebody_who_sits_up_was_sitting),
        TEST(a_role_beside_a_name_is_nobody_else),
        TEST(an_object_that_no_row_expects_does_not_stop_the_act),
        TEST(clothes_that_are_worn_are_not_props),
        TEST(a_hit_just_after_a_shot_is_the_bullet),
        TEST(two_sleepers_have_a_bed_each_and_sit_up_in_them),
        TEST(the_back_of_a_car_is_its_seat),
        TEST(a_pronoun_in_the_next_sentence_does_not_outweigh_a_name),
        TEST(a_crowd_is_as_large_as_its_room_allows),
        TEST(a_chorus_is_no_character),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

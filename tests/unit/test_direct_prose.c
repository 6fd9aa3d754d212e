/* The turns of phrase that working writers use, and what the audience sees of them. */
#include <string.h>

#include "support/directing.h"

static void a_participle_may_follow_a_particle_or_a_noun(void **state)
{
    static const Reading readings[] = {
        {"NINA comes in carrying a mug.", "nina enter; nina take mug"},
        {"NINA comes running in.", "nina enter run"},
        {"Otto sits in the chair eating pizza.", "otto sit chair; otto eat pizza"},
        {"Otto goes back to typing.", "otto type"},
        {"Otto takes off running.", "otto exit run"},
        {"Otto stands in running water.", "otto stand"},
    };
    assert_readings(readings);
}

static void an_act_in_brackets_is_played(void **state)
{
    static const Reading readings[] = {
        {"Otto (laughing) stands.", "otto laugh; otto stand"},
        {"Otto (who shrugs) kneels.", "otto shrug; otto kneel"},
        {"Otto kneels (still laughing).", "otto kneel; otto laugh"},
        {"Otto (30s, a dancing teacher) kneels.", "otto kneel"},
    };
    assert_readings(readings);
}

static void a_name_may_be_a_word_of_the_grammar(void **state)
{
    static const Reading readings[] = {
        {"MAY and WILL enter. Otto hugs May. Will may leave.",
         "may enter; will enter; otto hug may"},
        {"Otto may kneel.", ""},
    };
    assert_readings(readings);
}

static void somebody_is_known_by_what_they_were_introduced_as(void **state)
{
    static const Reading readings[] = {
        {"DR. CHO enters. Otto nods. The doctor shrugs.", "dr-cho enter; otto nod; dr-cho shrug"},
        {"Her father, ARTURO, enters. The Chief nods. Her father shrugs.",
         "arturo enter; chief nod; arturo shrug"},
        {"OFFICER DIAZ enters. Otto nods. The cop shrugs.",
         "officer-diaz enter; otto nod; officer-diaz shrug"},
        {"Her teenage son, TYLER, enters. The Chief nods. The teenager shrugs.",
         "tyler enter; chief nod; tyler shrug"},
        {"IRIS SHAW enters. Mrs. Shaw shrugs.", "iris-shaw enter; iris-shaw shrug"},
        {"FATHER QUINLAN enters. Otto nods. The priest shrugs.",
         "father-quinlan enter; otto nod; father-quinlan shrug"},
        {"TEDDY, 8, enters. HANK enters. The boy shrugs.", "teddy enter; hank enter; teddy shrug"},
        {"AMY (6) and OWEN (7) enter. Otto nods. The kids wave.",
         "amy enter; owen enter; otto nod; amy wave; owen wave"},
    };
    assert_readings(readings);
}

static void a_pronoun_goes_to_whom_the_story_is_about(void **state)
{
    static const Reading readings[] = {
        {"HANK enters. The Chief nods. Hank's radio crackles. He shrugs.",
         "hank enter; chief nod; sound zap; hank shrug"},
        {"Otto nods. A JOGGER waves. The Chief sighs. She shrugs.",
         "otto nod; jogger wave; chief sigh; otto shrug"},
        {"Otto nods. PAM enters.\n\nPam leaves.\n\nThe Chief sighs.\n\nShe shrugs.",
         "otto nod; pam enter; pam exit; chief sigh; otto shrug"},
        {"The Captain nods. He sighs.\n\nOtto grabs the Chief's arm. He shrugs.",
         "captain nod; captain sigh; otto grab chief; chief shrug"},
        {"Otto nods. A JOGGER waves. She shrugs.", "otto nod; jogger wave; jogger shrug"},
    };
    assert_readings(readings);
}

static void a_way_of_going_is_not_taken_for_another_act(void **state)
{
    static const Reading readings[] = {
        {"Otto makes a break for the door.", "otto walk door run"},
        {"Otto slips off her stool.", "otto stand"},
        {"Otto hauls herself off the floor.", "otto stand"},
        {"Otto pushes the Chief down.", "otto shove chief; (chief lie)"},
        {"Someone pounds on the door.", "sound knock"},
        {"Everyone goes still.", "pause"},
        {"Otto goes very still.", "pause"},
        {"HANK fills the doorway.", "hank enter door"},
    };
    assert_readings(readings);
}

static void an_introduction_says_what_a_surname_does_not(void **state)
{
    const SkitEpisode *episode =
        directed("INT. OFFICE - DAY\n\n"
                 "LT. MARISOL VEGA and MR. PARK wait. She nods. He shrugs.\n\n"
                 "PARK\nWell.\n\nVEGA\nQuite.\n\nHe waves.\n",
                 NULL);
    assert_int_equal(SKIT_FIND(episode->characters, "vega")->pronouns, SKIT_SHE);
    assert_int_equal(SKIT_FIND(episode->characters, "park")->pronouns, SKIT_HE);
    assert_non_null(strstr(acts_of(episode->scenes.items), "vega nod; park shrug; park wave"));
}

static void a_name_with_a_small_word_in_it_is_one_person(void **state)
{
    const SkitEpisode *episode =
        directed("INT. OFFICE - DAY\n\nA WOMAN IN RED waves.\n\nWOMAN IN RED\nWell.\n\n"
                 "The woman shrugs.\n",
                 NULL);
    assert_int_equal(episode->characters.count, 1);
    assert_string_equal(acts_of(episode->scenes.items), "woman-in-red wave; woman-in-red shrug");
}

static void a_word_that_says_how_is_no_object(void **state)
{
    static const Reading readings[] = {
        {"Otto takes a step closer.", "otto walk captain"},
        {"Otto holds the Chief tight.", "otto hug chief"},
        {"Otto gives a small tight smile.", "otto happy"},
        {"Otto catches the Chief's wrist mid-swing.", "otto grab chief"},
        {"Otto does a little victory dance.", "otto dance"},
    };
    assert_readings(readings);
}

static void a_pose_needs_no_verb(void **state)
{
    static const Reading readings[] = {
        {"Otto paces, hands in her pockets.", "otto walk; otto hands_in_pockets"},
        {"Otto sits, head in her hands.", "otto sit; otto head_in_hands"},
        {"Otto paces, phone pressed to her ear.",
         "otto walk; (otto produce phone); otto phone phone"},
        {"Otto crouches, knees to her chest.", "otto crouch"},
        {"Otto turns away, heads to the shelf.", "otto turn away; otto walk shelf"},
    };
    assert_readings(readings);
}

static void whose_body_it_is_decides_the_gesture(void **state)
{
    static const Reading readings[] = {
        {"Otto rubs her neck.", "otto rub_neck"},
        {"Otto rubs the Chief's neck.", "otto pat chief"},
        {"Otto scratches the back of her neck.", "otto scratch_head"},
        {"Otto raises her fists.", "otto guard"},
        {"Otto raises her fist.", "otto shake_fist"},
        {"Otto's knees buckle.", "otto kneel"},
        {"Otto clutches her chest.", "otto hand_on_chest"},
        {"Otto strokes her cheek.", "otto rub_chin"},
        {"The Chief strokes her cheek.", "chief touch_face otto"},
        {"Otto holds out her hand. The Chief takes it.", "otto offer; chief hold_hands otto"},
        {"Otto throws her arms around the Chief's neck.", "otto hug chief"},
        {"Otto falls. The Chief helps her up.", "otto lie; chief help_up otto; (otto stand)"},
    };
    assert_readings(readings);
}

static void a_thing_between_a_verb_and_its_particle_is_the_object(void **state)
{
    static const Reading readings[] = {
        {"Otto drops her bag by the door.", "otto put bag door"},
        {"Otto hides the cake behind her back.", "otto put cake"},
        {"Otto hides behind the console.", "otto crouch console"},
        {"Otto slides the mug to the Chief.", "otto give mug chief"},
        {"Otto passes the Chief the gizmo.", "otto give gizmo chief"},
        {"Otto passes the Chief.", "otto walk chief"},
    };
    assert_readings(readings);
}

static void what_is_handled_is_a_prop(void **state)
{
    static const Reading readings[] = {
        {"Otto sets the gizmo on the console.", "otto put gizmo console"},
        {"Otto sets the tone.", ""},
        {"Otto recalibrates the radio.", ""},
        {"Otto outgrows her coat.", ""},
        {"Otto mentions the radio.", ""},
        {"Otto takes off her glasses and puts them on.", "otto produce glass; otto pocket glass"},
        {"Otto tears the letter in half.", "(otto produce letter); otto tear letter"},
    };
    assert_readings(readings);
}

static void a_verb_that_is_left_out_is_said_again(void **state)
{
    static const Reading readings[] = {
        {"Otto looks at the Chief, then at the door.", "otto look chief; otto look door"},
        {"Otto brushes past the Chief and out the door.", "otto walk chief; otto exit door"},
        {"Otto gives a smile and a nod.", "otto happy; otto nod"},
        {"Otto glances at her watch, then at the Chief.", "otto check_watch; otto look chief"},
        {"Otto bows. The Chief does the same.", "otto bow; chief bow"},
        {"Otto kneels and the Chief follows suit.", "otto kneel; chief kneel"},
    };
    assert_readings(readings);
}

static void a_second_verb_finds_who_does_it(void **state)
{
    static const Reading readings[] = {
        {"Otto claps, making the Chief jump.", "otto clap; chief startle"},
        {"Otto claps, causing the Chief to fall.", "otto clap; chief lie"},
        {"Otto gestures for the Chief to sit.", "otto beckon chief"},
        {"Otto watches the Chief leave and sighs.", "otto look chief; chief exit; otto sigh"},
        {"Otto can't help but laugh.", "otto laugh"},
        {"Otto reaches out to touch the Chief, but stops.", "otto offer; pause"},
        {"The blast knocks Otto off her feet.", "otto take_shove; (otto lie)"},
    };
    assert_readings(readings);
}

static void a_feeling_may_be_a_noun(void **state)
{
    static const Reading readings[] = {
        {"Otto watches in horror.", "otto afraid; otto look away"},
        {"Otto looks away embarrassed.", "otto embarrassed; otto look away"},
        {"Otto has a confused look on her face.", "otto confused"},
        {"Otto has a big smile on her face.", "otto happy"},
        {"A look of disgust crosses Otto's face.", "otto disgusted"},
    };
    assert_readings(readings);
}

static void a_walk_goes_the_way_that_is_written(void **state)
{
    static const Reading readings[] = {
        {"Otto backs away from the Chief.", "otto walk"},
        {"Otto stumbles to the shelf.", "otto walk shelf stagger"},
        {"Otto skedoodles toward the shelf.", "otto walk shelf"},
        {"Otto skedoodles out of the room.", "otto exit"},
        {"Otto sits in the chair. She gets out of the chair.", "otto sit chair; otto stand"},
        {"Otto keeps going.", "otto walk"},
        {"Otto is headed upstairs.", "otto exit"},
        {"Otto passes out on the floor.", "otto lie"},
        {"Otto turns her back on the Chief.", "otto turn away"},
    };
    assert_readings(readings);
}

static void a_strange_name_that_acts_is_somebody(void **state)
{
    static const Reading readings[] = {
        {"JUNO checks her watch.", "juno check_watch"},
        {"VOSK turns away and nods.", "vosk turn away; vosk nod"},
        {"LAVA pours over the deck.", ""},
    };
    assert_readings(readings);
}

static void whoever_the_camera_finds_is_the_doer(void **state)
{
    static const char *const actions[] = {
        "Cut to Otto, who is laughing.",
        "CUT TO Otto laughing.",
        "The camera pans to Otto, who laughs.",
        "Close up of Otto laughing.",
        "Shot of Otto laughing.",
        "Otto can be seen laughing.",
        "Otto is shown laughing.",
    };
    check_wordings("", actions, SKIT_COUNT(actions), "otto laugh");
}

static void an_act_may_be_put_in_a_roundabout_way(void **state)
{
    static const Reading readings[] = {
        {"Otto nods. So does the Chief.", "otto nod; chief nod"},
        {"Otto herself sits.", "otto sit"},
        {"Otto decides to sit down.", "otto sit"},
        {"Otto is sat in the chair.", "otto sit chair"},
        {"Otto half smiles.", "otto happy"},
        {"Otto's furious.", "otto angry"},
        {"Relief washes over Otto.", "otto happy"},
        {"Otto gets punched.", "otto take_punch"},
        {"Otto is hit by the Chief.", "chief punch otto"},
        {"Otto puts down a mug, which the Chief picks up.", "otto put mug; chief take mug"},
        {"Otto picks something up.", "otto take something"},
        {"Otto sees the kettle on the shelf.", "otto look kettle"},
        {"Otto wakes the Chief up.", "otto pat chief"},
        {"Before leaving, Otto waves.", "otto wave; otto exit"},
        {"Otto leaves and waves.", "otto wave; otto exit"},
        {"Otto goes to the kitchen.", "otto exit"},
        {"Otto shakes hands with her boss, a TALL MAN.", "otto handshake tall-man"},
        {"Otto hugs her sister, NINA.", "otto hug nina"},
        {"Her mother enters.", "mother enter"},
        {"NINA ENTERS.", "nina enter"},
        {"NINA enters.\n\nnina sits down", "nina enter; nina sit"},
    };
    assert_readings(readings);
}

static void a_noise_may_be_a_noun(void **state)
{
    static const Reading readings[] = {
        {"There is a knock at the door. Otto opens it.", "sound knock; otto open door"},
        {"A knock. Otto answers.", "sound knock; otto open door"},
        {"Someone knocks.", "sound knock"},
        {"We hear footsteps.", "sound footstep"},
        {"There is a crack in the wall.", ""},
    };
    assert_readings(readings);
}

static void a_list_of_things_has_no_verb_in_it(void **state)
{
    static const Reading readings[] = {
        {"Otto grabs her bag and keys and leaves.", "otto take bag; otto take key; otto exit"},
        {"Otto takes a mug and drinks.", "otto take mug; otto drink mug"},
    };
    assert_readings(readings);
}

static void what_is_worn_or_knocked_away_leaves_the_hand(void **state)
{
    static const Reading readings[] = {
        {"Otto puts on her coat.", "(otto take coat); otto pocket coat; (otto pull_on_coat)"},
        {"Otto takes a jacket and shrugs it on.",
         "otto take jacket; otto pocket jacket; (otto pull_on_coat)"},
        {"Otto puts her coat on the chair.", "otto put coat chair"},
        {"Otto draws a gun. The Chief kicks it from her hand.",
         "otto produce gun; chief kick otto; (otto drop gun)"},
        {"Otto has a knife. The Chief knocks it out of her hand.",
         "(otto produce knife); otto take knife; chief slap otto; (otto drop knife)"},
        {"Otto comes to a fork in the road.", "otto walk"},
    };
    assert_readings(readings);
}

static void a_crowd_does_not_act_through_the_cast(void **state)
{
    static const Reading readings[] = {
        {"People are choking, their eyes going wide.", ""},
        {"All around we hear people gagging.", ""},
        {"Otto nods.\n\nClapping.", "otto nod"},
    };
    assert_readings(readings);
}

static void prose_need_not_be_tidy(void **state)
{
    static const Reading readings[] = {
        {"JOHN Grace kneels. John nods.", "john-grace kneel; john-grace nod"},
        {"JOHN (30), one of the workers kneels.", "john kneel"},
        {"Otto takes the the mug.", "otto take mug"},
        {"The Captain nods as Otto and the Chief kneel.", "captain nod; otto kneel; chief kneel"},
        {"Otto nods. Then laughs it off.", "otto nod; otto laugh"},
        {"Otto sees NED, in pyjamas, dozing.", "otto look ned; ned nod_off"},
        {"Otto meets NED and NINA. They laugh.", "ned laugh; nina laugh"},
        {"As she says this she shrugs.", "otto shrug"},
        {"Otto gasps upon seeing the Chief.", "otto gasp; otto look chief"},
        {"The Chief takes the mug. He lets her go.", "chief take mug"},
        {"Otto nods before hugging the Chief.", "otto nod; otto hug chief"},
        {"Otto nods sadly.", "otto sad; otto nod"},
        {"Otto, intent on leaving, nods.", "otto determined; otto nod"},
        {"The smile dissapears from her face.", ""},
        {"Otto looks at the mug and sees the mug.", "otto look mug"},
    };
    assert_readings(readings);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_participle_may_follow_a_particle_or_a_noun),
        TEST(an_act_in_brackets_is_played),
        TEST(a_name_may_be_a_word_of_the_grammar),
        TEST(somebody_is_known_by_what_they_were_introduced_as),
        TEST(a_pronoun_goes_to_whom_the_story_is_about),
        TEST(a_way_of_going_is_not_taken_for_another_act),
        TEST(an_introduction_says_what_a_surname_does_not),
        TEST(a_name_with_a_small_word_in_it_is_one_person),
        TEST(a_word_that_says_how_is_no_object),
        TEST(a_pose_needs_no_verb),
        TEST(whose_body_it_is_decides_the_gesture),
        TEST(a_thing_between_a_verb_and_its_particle_is_the_object),
        TEST(what_is_handled_is_a_prop),
        TEST(a_verb_that_is_left_out_is_said_again),
        TEST(a_second_verb_finds_who_does_it),
        TEST(a_feeling_may_be_a_noun),
        TEST(a_walk_goes_the_way_that_is_written),
        TEST(a_strange_name_that_acts_is_somebody),
        TEST(whoever_the_camera_finds_is_the_doer),
        TEST(an_act_may_be_put_in_a_roundabout_way),
        TEST(a_noise_may_be_a_noun),
        TEST(a_list_of_things_has_no_verb_in_it),
        TEST(what_is_worn_or_knocked_away_leaves_the_hand),
        TEST(a_crowd_does_not_act_through_the_cast),
        TEST(prose_need_not_be_tidy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

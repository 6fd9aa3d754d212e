/* The turns of phrase that working writers use, and what the audience sees of them. */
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

static void a_word_that_says_how_is_no_object(void **state)
{
    static const Reading readings[] = {
        {"Otto takes a step closer.", "otto walk"},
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
        {"Otto claps, making the Chief jump.", "otto clap; chief jump"},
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

static bool is_captioned(const char *action)
{
    const SkitScene *scene = on_the_bridge(action);
    SKIT_EACH (const SkitCue, cue, scene->cues)
        if (cue->type == SKIT_CUE_CAPTION)
            return true;
    return false;
}

static void what_is_no_act_is_not_captioned(void **state)
{
    static const char *const actions[] = {
        "Otto rattles off the long list.",  "Otto lets out the breath she's been holding.",
        "Otto stops what she is doing.",    "Otto is left alone.",
        "Otto shrugs, easing the tension.", "On the shelf, a pile of art supplies.",
        "Both the same bright yellow.",
    };
    for (size_t i = 0; i < SKIT_COUNT(actions); i++)
        require(!is_captioned(actions[i]), "%s", actions[i]);
    assert_true(is_captioned("Otto welds the hull."));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_participle_may_follow_a_particle_or_a_noun),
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
        TEST(what_is_no_act_is_not_captioned),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

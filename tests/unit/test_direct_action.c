/* Action sentences into cues. */
#include "base/names.h"
#include "direct/lexicon.h"
#include "support/directing.h"

static void people_come_and_go(void **state)
{
    static const Reading readings[] = {
        {"Otto walks to the shelf.", "otto walk shelf"},
        {"Otto crosses to the shelf.", "otto walk shelf"},
        {"Otto makes her way over to the shelf.", "otto walk shelf"},
        {"Otto stands by the shelf.", "otto stand shelf"},
        {"Otto walked to the shelf.", "otto walk shelf"},
        {"Otto heads for the shelf.", "otto walk shelf"},
        {"Otto walks\nto the shelf.", "otto walk shelf"},
        {"Otto hurries over to the Captain.", "otto walk captain run"},
        {"Otto tiptoes toward the door.", "otto walk door sneak"},
        {"Otto paces.", "otto walk"},
        {"Otto steps back.", "otto walk"},
        {"Otto takes three cautious steps.", "otto walk"},
        {"Otto leaves.", "otto exit"},
        {"Otto exits.", "otto exit"},
        {"Otto walks out.", "otto exit"},
        {"Otto walks out of the room.", "otto exit"},
        {"Otto leaves the bridge.", "otto exit"},
        {"Otto walks off stage.", "otto exit"},
        {"Exit Otto.", "otto exit"},
        {"Otto storms out.", "otto exit march"},
        {"Otto walks out the door and closes it.", "otto exit door; otto close door"},
        {"Otto leaves. She comes back.", "otto exit; otto enter"},
        {"Otto leaves.\n\nOtto nods.", "otto exit; (otto enter); otto nod"},
        {"NINA enters.", "nina enter"},
        {"In walks NINA.", "nina enter"},
        {"Enter NINA.", "nina enter"},
        {"NINA, a pilot, comes in.", "nina enter"},
        {"The door opens and NINA appears.", "nina enter"},
        {"NINA knocks and enters.", "nina knock door; nina enter"},
        {"NINA comes in to Otto.", "nina enter; nina walk otto"},
        {"NINA bursts through the door.", "nina enter door run"},
        {"A waiter enters and bows.", "waiter enter; waiter bow"},
    };
    assert_readings(readings);
}

static void people_sit_stand_look_and_gesture(void **state)
{
    static const Reading readings[] = {
        {"Otto sits.", "otto sit"},
        {"Otto sits down.", "otto sit"},
        {"Otto takes a seat.", "otto sit chair"},
        {"Otto sinks into the chair.", "otto sit chair"},
        {"Otto sits in the chair.", "otto sit chair"},
        {"Otto sits on the floor.", "otto sit_floor"},
        {"Otto crouches behind the console.", "otto crouch console"},
        {"Otto kneels, then gets to her feet.", "otto kneel; otto stand"},
        {"Otto sits in the chair. The Chief sits in the chair.", "otto sit chair; chief sit"},
        {"Otto looks at the Chief.", "otto look chief"},
        {"Otto glances over at the Chief.", "otto look chief"},
        {"Otto gives the Chief a look.", "otto look chief"},
        {"Otto's eyes go to the Chief.", "otto look chief"},
        {"Otto watches the Chief.", "otto look chief"},
        {"Otto and the Chief exchange a glance.", "otto look chief; chief look otto"},
        {"Otto and the Chief look at each other.", "otto look chief; chief look otto"},
        {"Otto looks up.", "otto look up"},
        {"Otto turns and looks at the Chief.", "otto turn chief; otto look chief"},
        {"Otto turns to face the Chief.", "otto turn chief"},
        {"Both men nod.", "chief nod; captain nod"},
        {"Otto is on the phone.", "(otto produce phone); otto phone phone"},
        {"Otto answers the phone.", "(otto produce phone); otto phone phone"},
        {"Otto turns to the camera.", "otto turn camera"},
        {"Otto turns away from the Chief.", "otto turn away"},
        {"Otto points at the kettle.", "otto point kettle"},
        {"Otto shakes her head.", "otto shake_head"},
        {"Otto, arms folded, sighs.", "otto arms_crossed; otto sigh"},
        {"With her arms crossed, Otto sighs.", "otto arms_crossed; otto sigh"},
        {"The Captain clasps his hands behind his back.", "captain hands_behind_back"},
        {"The Captain stands with his hands behind his back.",
         "captain stand; captain hands_behind_back"},
        {"The Captain, hands behind his back, says nothing.", "captain hands_behind_back"},
        {"Otto slaps the Chief.", "otto slap chief"},
        {"The Chief is slapped by Otto.", "otto slap chief"},
        {"Everyone laughs.", "chief laugh; captain laugh; otto laugh"},
        {"Otto looks worried.", "otto worried"},
        {"Otto is very worried.", "otto worried"},
        {"Otto, worried, says nothing.", "otto worried"},
        {"Smiling, the Chief waves.", "chief happy; chief wave"},
        {"Otto opens the door.", "otto open door"},
        {"Otto knocks on the door.", "otto knock door"},
        {"Otto presses a button on the console.", "otto press console"},
    };
    assert_readings(readings);
}

static void an_act_has_many_wordings(void **state)
{
    static const Reading readings[] = {
        {"Otto skedaddles.", "otto exit run"},
        {"Otto lets herself out.", "otto exit"},
        {"Otto pulls away.", "otto walk"},
        {"Otto nears the shelf.", "otto walk shelf"},
        {"NINA trots in.", "nina enter run"},
        {"Otto kneels, then regains her feet.", "otto kneel; otto stand"},
        {"Otto looks the Chief in the eye.", "otto look chief"},
        {"Otto studies the Chief's face.", "otto look chief"},
        {"Otto holds her hand out.", "otto offer"},
        {"Otto jumps out of the way.", "otto duck"},
        {"Otto goes red.", "otto embarrassed"},
        {"Otto faces the music.", ""},
        {"Otto takes the initiative.", ""},
        {"Otto looks less than happy.", ""},
    };
    assert_readings(readings);
}

static void props_change_hands(void **state)
{
    static const Reading readings[] = {
        {"Otto picks up the kettle.", "otto take kettle"},
        {"Otto picks the kettle up.", "otto take kettle"},
        {"Otto grabs the kettle from the shelf.", "otto take kettle"},
        {"Otto takes the kettle and puts it on the console.",
         "otto take kettle; otto put kettle console"},
        {"Otto puts the kettle down.", "(otto take kettle); otto put kettle"},
        {"Otto hands the Chief a mug.", "(otto take mug); otto give mug chief"},
        {"Otto gives her mug to the Chief.", "otto give mug chief"},
        {"Otto passes a mug to the Chief.", "(otto take mug); otto give mug chief"},
        {"Otto holds a mug. The Chief takes the mug.", "otto take mug; chief take mug"},
        {"The Chief takes the mug from Otto.", "chief take mug"},
        {"Otto picks up a book and a wrench.", "otto take book; otto take wrench"},
        {"Otto picks up a flugelhorn.", "otto take flugelhorn"},
        {"Otto stoops to pick up a key.", "otto crouch; otto take key; (otto stand)"},
        {"Otto throws the ball at the Chief.", "otto throw ball chief"},
        {"Otto holds two beers. Otto and the Chief drink.",
         "otto take beer; (otto give beer-2 chief); otto drink beer; chief drink beer-2"},
        {"Otto sips her tea.", "otto drink tea"},
        {"The kettle boils and WHISTLES.", "state kettle boiling; sound whistle"},
    };
    assert_readings(readings);
}

static void people_do_things_to_one_another(void **state)
{
    static const Reading readings[] = {
        {"Otto hugs the Chief.", "otto hug chief"},
        {"Otto gives the Chief a hug.", "otto hug chief"},
        {"Otto and the Chief shake hands.", "otto handshake chief; chief handshake otto"},
        {"Otto pats the Chief's shoulder.", "otto pat chief"},
        {"The Chief sighs. Otto grabs his arm.", "chief sigh; otto grab chief"},
        {"Otto punches a guard.", "otto punch guard"},
        {"The Chief is shoved against the wall.", "chief take_shove"},
        {"The Chief is tackled by Otto.", "otto tackle chief; (chief lie)"},
        {"Otto shoots the Chief.", "(otto produce gun); otto shoot gun chief; chief wound"},
        {"Otto shoots the Chief a look.", "otto look chief"},
    };
    assert_readings(readings);
}

static void an_act_need_not_be_the_main_verb(void **state)
{
    static const Reading readings[] = {
        {"Otto lets out a scream.", "otto scream"},
        {"With a sigh, Otto sits.", "otto sigh; otto sit"},
        {"A shrug from the Chief.", "chief shrug"},
        {"A grin spreads across Otto's face.", "otto happy"},
        {"A furious Otto stomps.", "otto stomp; otto angry"},
        {"It's Otto, waving.", "otto wave"},
        {"Otto's hand grabs a wrench.", "otto take wrench"},
        {"Otto's eyes are sad.", "otto sad"},
        {"From her corner Otto watches the Chief.", "otto look chief"},
        {"Otto leaves, grinning.", "otto happy; otto exit"},
        {"Grinning, NINA enters.", "nina enter; nina happy"},
        {"Otto galumphs across the room.", "otto walk"},
        {"Otto prods the console with a spoon.", "otto press console"},
        {"Otto looks around.", "otto look away; (otto look_around)"},
    };
    assert_readings(readings);
}

static void an_activity_goes_on_under_dialogue(void **state)
{
    assert_false(cue_called(on_the_bridge("Otto sweeps."), "a01h1")->held);
    assert_true(cue_called(on_the_bridge("Otto keeps sweeping."), "a01h1")->held);
    const SkitScene *scene = on_the_bridge("Otto is typing.\n\nCHIEF\nBusy?\n\nOtto paces.");
    assert_string_equal(cue_called(scene, "a01g1")->until, "a02w1");
}

static void pronouns_and_chains_find_their_people(void **state)
{
    static const Reading readings[] = {
        {"The Chief nods. He shrugs.", "chief nod; chief shrug"},
        {"The Chief nods, then shrugs.", "chief nod; chief shrug"},
        {"The Chief nods. Shrugs.", "chief nod; chief shrug"},
        {"The Chief, who never sleeps, nods and shrugs.", "chief nod; chief shrug"},
        {"The Chief looks at Otto. She shrugs.", "chief look otto; otto shrug"},
        {"The Chief looks at the Captain. He shrugs.", "chief look captain; chief shrug"},
        {"The Chief sighs. Otto looks at him.", "chief sigh; otto look chief"},
        {"Otto and the Chief sit. They laugh.", "otto sit; chief sit; otto laugh; chief laugh"},
        {"Otto looks at the Chief and the Captain laughs.", "otto look chief; captain laugh"},
        {"Otto points at the Chief, who bows.", "otto point chief; chief bow"},
        {"We see Otto wave.", "otto wave"},
        {"The kettle gleams. Jumps.", ""},
    };
    assert_readings(readings);
}

static void what_does_not_happen_is_not_played(void **state)
{
    static const char *const actions[] = {
        "Otto does not sit.",
        "Otto doesn't nod or wave.",
        "Otto is about to leave.",
        "Otto wants to sit down.",
        "Otto tries to stand up.",
        "Otto would laugh.",
        "Otto almost laughs.",
        "Nobody laughs.",
        "Should Otto leave?",
        "Otto had walked to the shelf.",
        "Otto acts as if she laughs.",
        "Otto refuses to look at the Chief.",
        "Otto takes her time.",
        "Otto takes the stairs.",
        "Otto searches for an answer.",
        "Otto turns on the charm.",
        "SCREAMS all around.",
        "Otto gives up.",
        "Otto drops the subject.",
        "Otto stands corrected.",
        "Otto runs the ship.",
        "Otto picks up speed.",
        "Otto throws a party.",
        "Otto catches a cold.",
        "Otto jumps to a conclusion.",
        "Otto holds her breath.",
        "Otto leaves a message.",
        "Otto turns forty.",
        "Otto points out the flaw.",
        "Otto hits the roof.",
        "Otto looks like her mother.",
        "The sun rises.",
        "Steps echo.",
        "A clock stands by the door.",
        "The ship lurches.",
        "Time marches on.",
        "The Chief is not slapped.",
        "A gold RING lies on the console.",
        "The kettle does not WHISTLE.",
        "The door never THUDS.",
        "The Chief waves offscreen.",
    };
    check_wordings("", actions, SKIT_COUNT(actions), "");
}

static void sounds_and_pauses_are_heard(void **state)
{
    static const Reading readings[] = {
        {"A loud BANG.", "sound bang"},
        {"!BANG", "sound bang"},
        {"Something BANGS below.", "sound bang"},
        {"A shrill WHISTLE.", "sound whistle"},
        {"Otto SLAPS the Chief.", "otto slap chief; sound smack"},
        {"A beat.", "pause"},
        {"Silence.", "pause"},
        {"There is a long pause.", "pause"},
        {"Otto hesitates.", "pause"},
    };
    assert_readings(readings);
}

static void acts_go_in_order_and_people_act_together(void **state)
{
    const SkitScene *scene =
        on_the_bridge("Otto walks to the shelf. The Captain and the Chief nod.");
    assert_string_equal(cue_called(scene, "a01w1")->at.with, "a01");
    assert_string_equal(cue_called(scene, "a01g1")->at.after, "a01w1");
    assert_string_equal(cue_called(scene, "a01g2")->at.with, "a01g1");
    assert_string_equal(cue_called(scene, "a01g2")->from, "a01");
    assert_int_equal(cue_called(scene, "a01g2")->source_line, 12);
    assert_false(skit_given(cue_called(scene, "a01g2")->duration_sec));
}

static void a_held_gesture_lasts_until_it_is_let_down(void **state)
{
    assert_true(cue_called(on_the_bridge("Otto folds her arms."), "a01g1")->held);
    const SkitScene *scene = on_the_bridge("Otto folds her arms.\n\nShe unfolds her arms.");
    assert_string_equal(cue_called(scene, "a01g1")->until, "a02b1");
}

static void what_a_person_does_unplayed_is_noted(void **state)
{
    on_the_bridge("Otto remembers. The hull glitters. Otto is tall.");
    assert_not_reported("action.unplayed");
    on_the_bridge("Otto recalibrates the manifold.");
    assert_reported("action.unplayed");
    assert_int_equal(skit_diags_find(diags, "action.unplayed")->where.line, 12);
}

static void a_cue_keeps_its_key_when_others_are_added(void **state)
{
    const char *key = cue_called(on_the_bridge("Otto nods."), "a01g1")->key;
    const SkitScene *scene = on_the_bridge("The Chief bows.\n\nOtto nods.\n\nOtto nods.");
    assert_string_equal(cue_called(scene, "a02g1")->key, key);
    assert_string_not_equal(cue_called(scene, "a03g1")->key, key);
}

static bool is_one_of(const char *name, const char *names)
{
    return name && strstr(names, skit_format(arena, " %s ", name));
}

static bool names_what_exists(const SkitVerb *verb)
{
    const SkitShow *stock = skit_stock();
    const SkitClipRow *clip = SKIT_FIND(stock->clips, verb->as);
    switch (verb->plays) {
    case SKIT_PLAYS_ENTER:
    case SKIT_PLAYS_EXIT:
    case SKIT_PLAYS_WALK: return !verb->as || (clip && clip->role == SKIT_ROLE_GAIT);
    case SKIT_PLAYS_GESTURE: return clip && clip->role == SKIT_ROLE_GESTURE;
    case SKIT_PLAYS_POSTURE: return skit_name_index(skit_posture_names, verb->as) >= 0;
    case SKIT_PLAYS_EXPRESSION: return SKIT_FIND(stock->expressions, verb->as);
    case SKIT_PLAYS_PROP:
        return is_one_of(verb->as, " take put give throw drop use produce pocket ");
    case SKIT_PLAYS_MOVE:
        return skit_name_index(skit_trip_names, verb->as) >= 0 || skit_same(verb->as, "stand");
    case SKIT_PLAYS_RIDE: return is_one_of(verb->as, " board inside alight drive start call ");
    case SKIT_PLAYS_USE: return is_one_of(verb->as, " open close knock press ");
    case SKIT_PLAYS_LAND: return is_one_of(verb->as, " drop settle ");
    default: return !verb->as;
    }
}

static void every_verb_names_things_that_exist(void **state)
{
    assert_true(skit_verbs()->count > 100);
    SKIT_EACH (const SkitVerb, verb, *skit_verbs()) {
        require(names_what_exists(verb), "%s plays as nothing known", verb->id);
        SKIT_EACH (const char *, kind, verb->with)
            require(verb->plays == SKIT_PLAYS_USE ? !!SKIT_FIND(skit_stock()->furniture, *kind)
                                                  : !!SKIT_FIND(skit_stock()->props, *kind),
                    "%s needs an unknown %s", verb->id, *kind);
        require(!verb->along || SKIT_FIND(skit_stock()->clips, verb->along) ||
                    SKIT_FIND(skit_stock()->expressions, verb->along),
                "%s goes along with nothing known", verb->id);
        require(!verb->target || is_one_of(verb->target, " away up down camera each_other ") ||
                    (verb->plays == SKIT_PLAYS_GESTURE &&
                     SKIT_FIND(skit_stock()->furniture, verb->target)),
                "%s has an unknown target", verb->id);
    }
}

static void everyone_in_a_list_that_is_shown_does_what_follows(void **state)
{
    assert_string_equal(acts_of(on_the_bridge("It's Otto and the Chief, waving.")),
                        acts_of(on_the_bridge("Otto and the Chief are waving.")));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(people_come_and_go),
        TEST(people_sit_stand_look_and_gesture),
        TEST(an_act_has_many_wordings),
        TEST(props_change_hands),
        TEST(people_do_things_to_one_another),
        TEST(an_act_need_not_be_the_main_verb),
        TEST(an_activity_goes_on_under_dialogue),
        TEST(pronouns_and_chains_find_their_people),
        TEST(what_does_not_happen_is_not_played),
        TEST(sounds_and_pauses_are_heard),
        TEST(acts_go_in_order_and_people_act_together),
        TEST(a_held_gesture_lasts_until_it_is_let_down),
        TEST(what_a_person_does_unplayed_is_noted),
        TEST(a_cue_keeps_its_key_when_others_are_added),
        TEST(every_verb_names_things_that_exist),
        TEST(everyone_in_a_list_that_is_shown_does_what_follows),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

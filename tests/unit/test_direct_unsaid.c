/* What a writer leaves to be understood: orders that are obeyed, and words that are not repeated.
 */
#include "support/directing.h"

static void an_order_plays_when_it_is_obeyed(void **state)
{
    static const char *const obeyed[] = {
        "He does.",    "He does so, slowly.",   "He obeys.",  "The Chief complies.",
        "So he does.", "He does as he's told.", "He kneels.", "The Chief does as ordered.",
    };
    check_wordings("CAPTAIN\nKneel.\n\n", obeyed, SKIT_COUNT(obeyed), "chief kneel");
}

static void an_order_is_found_among_other_words(void **state)
{
    static const Reading readings[] = {
        {"CAPTAIN\nNow, Otto, please sit down. We must talk.\n\nShe does.", "otto sit"},
        {"CAPTAIN\nCould you close the door?\n\nShe does.", "otto close door"},
        {"CAPTAIN\nClose the door.\n\nShe closes it.", "otto close door"},
        {"CAPTAIN\nCome here.\n\nOtto comes.", "otto walk captain"},
        {"CAPTAIN\nLook at me.\n\nShe does.", "otto look captain"},
        {"CAPTAIN\nHands up!\n\nThey do.", "chief hands_up; otto hands_up"},
        {"CAPTAIN\nJump.\n\nShe does. The Chief does too.", "otto jump; chief jump"},
        {"Otto takes the mug.\n\nCAPTAIN\nGive it to me.\n\nShe does.",
         "otto take mug; otto give mug captain"},
    };
    assert_readings(readings);
}

static void an_order_alone_plays_nothing(void **state)
{
    static const Reading readings[] = {
        {"CAPTAIN\nSit down.\n\nShe doesn't.", ""},
        {"CAPTAIN\nSit down.\n\nShe shrugs.", "otto shrug"},
        {"CAPTAIN\nDo you dance?\n\nShe does.", ""},
        {"CAPTAIN\nBelieve me.\n\nShe does.", ""},
        {"CAPTAIN\nSit down.\n\nOtto shrugs.\n\nShe does.", "otto shrug"},
    };
    assert_readings(readings);
}

static void an_order_that_cannot_be_played_is_captioned(void **state)
{
    static const char *const actions[] = {
        "CAPTAIN\nRecalibrate the dial.\n\nShe does.",
        "CAPTAIN\nYou know the drill.\n\nShe obeys.",
        "Otto does as she is told.",
    };
    for (size_t i = 0; i < SKIT_COUNT(actions); i++)
        require(first_cue(on_the_bridge(actions[i]), SKIT_CUE_CAPTION), "%s", actions[i]);
}

static void what_was_just_said_need_not_be_said_again(void **state)
{
    static const Reading readings[] = {
        {"Otto pokes the Chief. Nothing. She pokes again.", "otto pat chief; otto pat chief"},
        {"Otto tries not to laugh. Fails.", "otto laugh"},
        {"Otto tries to laugh. Fails.", ""},
        {"Otto has no choice but to kneel.", "otto kneel"},
        {"The doorbell. Otto nods.", "sound doorbell; otto nod"},
        {"MISS HONEY enters. Otto nods. The teacher shrugs.",
         "miss-honey enter; otto nod; miss-honey shrug"},
        {"Otto laughs. So does he.", "otto laugh; captain laugh"},
        {"Not Otto: a GUARD, who waves.", "guard wave"},
        {"Otto nods and is gone.", "otto nod; otto exit"},
        {"Otto nods and is out the door.", "otto nod; otto exit door"},
        {"Otto nods. In a flash she is at the door.", "otto nod; otto walk door"},
        {"Otto nods. The Chief hurries over.", "otto nod; chief walk otto run"},
        {"Otto kneels. She lets the Chief help her up.",
         "otto kneel; chief help_up otto; (otto stand)"},
        {"The Chief kneels. He lets her pull him up.",
         "chief kneel; otto help_up chief; (chief stand)"},
        {"Otto nods. All heads turn.", "otto nod; chief look otto; captain look otto"},
    };
    assert_readings(readings);
}

static void it_is_the_thing_that_matters(void **state)
{
    static const Reading readings[] = {
        {"Otto takes the mug. She makes a run for it.", "otto take mug; otto exit run"},
        {"NINA emerges from the shadows with a briefcase. She drops it.",
         "nina enter; nina drop briefcase"},
        {"The Chief takes the mug. Otto holds out her hand. He surrenders it.",
         "chief take mug; otto offer; chief give mug otto"},
        {"Otto fishes out a toffee and pops it in her mouth.",
         "otto produce toffee; otto eat toffee"},
        {"Otto opens her mouth. Shuts it.", ""},
    };
    assert_readings(readings);
}

static void a_pair_is_found_by_what_they_are(void **state)
{
    static const Reading readings[] = {
        {"AMY and BEA enter. Otto nods. The two friends laugh.",
         "amy enter; bea enter; otto nod; amy laugh; bea laugh"},
        {"AMY and BEA enter. Otto stomps. They jump.",
         "amy enter; bea enter; otto stomp; amy startle; bea startle"},
        {"The two men shrug.", "captain shrug; chief shrug"},
        {"HANK enters. His son, TYLER, enters. Father and son shrug.",
         "hank enter; tyler enter; tyler shrug; hank shrug"},
    };
    assert_readings(readings);
}

static void an_act_is_not_taken_for_one_that_is_worded_like_it(void **state)
{
    static const Reading readings[] = {
        {"Otto's hand goes to her chest.", "otto hand_on_chest"},
        {"The Chief clutches his cheek.", "chief hold_cheek"},
        {"Otto goes back to her phone.", "(otto produce phone); otto text phone"},
        {"Otto ducks behind her book.", "otto read book"},
        {"Otto digs in.", "otto eat fork"},
        {"Otto removes her hat.", "otto produce hat"},
        {"Otto falls silent.", "pause"},
        {"Otto turns red.", "otto embarrassed"},
        {"Otto laughs, which turns into a sob.", "otto laugh"},
        {"Otto offers the Chief a book. He takes it.",
         "(otto take book); otto offer book chief; chief take book"},
        {"Otto points out to sea.", "otto point"},
        {"Otto's hand shoots up.", "otto raise_hand"},
        {"Otto silences the Chief with a look.", "otto look chief"},
        {"Otto creeps up behind the Chief.", "otto walk chief sneak"},
        {"Otto steers the Chief to the chair.", "otto walk chair; chief walk chair"},
        {"Otto sits. She inches closer to the Chief.", "otto sit; otto lean_in chief"},
    };
    assert_readings(readings);
}

static void a_thing_is_in_the_hand_only_while_the_story_has_it_there(void **state)
{
    static const Reading readings[] = {
        {"Otto aims her gun at the Chief. She shrugs.",
         "(otto produce gun); otto aim gun chief; otto shrug; (otto aim gun chief)"},
        {"Otto holds up a ring.", "(otto produce ring); otto raise ring"},
        {"Otto sits.\n\nShe hands the Chief an apple.",
         "otto sit; (otto produce apple); otto give apple chief"},
        {"Otto scrubs.\n\nShe nods.\n\nShe walks to the door.",
         "otto scrub towel; otto nod; (otto pocket towel); otto walk door"},
        {"Otto scrubs with a rag.\n\nShe walks to the door.",
         "(otto take rag); otto scrub rag; otto walk door"},
    };
    assert_readings(readings);
}

static void what_is_thrown_back_was_caught(void **state)
{
    const SkitScene *back =
        on_the_bridge("Otto takes the mug and throws it at the Chief. He throws it back.");
    const SkitScene *missed =
        on_the_bridge("Otto takes the mug and throws it at the Chief. He ducks, and picks it up.");
    size_t uncaught[2] = {0};
    SKIT_EACH (const SkitCue, cue, back->cues)
        uncaught[0] += cue->uncaught;
    SKIT_EACH (const SkitCue, cue, missed->cues)
        uncaught[1] += cue->uncaught;
    assert_int_equal(uncaught[0], 0);
    assert_int_equal(uncaught[1], 1);
    assert_string_equal(SKIT_LAST(back->cues)->target, "otto");
}

static void a_passer_by_is_there_only_to_pass(void **state)
{
    static const Reading readings[] = {
        {"A JOGGER runs past and waves.", "jogger enter run; jogger wave; (jogger exit run)"},
        {"A JOGGER runs past.\n\nOtto waves at the jogger.", "jogger enter run; otto wave jogger"},
        {"The door opens. A LAWYER offers his hand.", "open door; (lawyer enter); lawyer offer"},
        {"A WAITER walks up.", "waiter enter"},
    };
    assert_readings(readings);
}

static void what_is_only_supposed_does_not_swallow_the_next_act(void **state)
{
    static const Reading readings[] = {
        {"Otto moves like a cat and takes the mug.", "otto walk; otto take mug"},
        {"Otto looks like she might cry but kneels instead.", "otto kneel"},
        {"Otto nods as if he were mad and walks out.", "otto nod; otto exit"},
        {"Otto nods as if he waves and laughs.", "otto nod"},
        {"Otto decides that it is safe and kneels.", "otto kneel"},
        {"Otto knows he is lying and shrugs.", "otto shrug"},
        {"Otto, wondering if he saw, shrugs.", "otto shrug"},
        {"Without a word Otto kneels.", "otto kneel"},
        {"Otto kneels without smiling.", "otto kneel"},
        {"Otto has a second before the window explodes.", "sound explosion"},
    };
    assert_readings(readings);
}

static void words_may_only_lead_up_to_the_act(void **state)
{
    static const char *const laughs[] = {
        "Otto can't help laughing.",
        "Otto cannot stop laughing.",
        "Otto has to laugh.",
        "Otto can only laugh.",
        "Otto finds herself laughing.",
        "Otto lets herself laugh.",
        "Otto answers by laughing.",
        "Otto is the first to laugh.",
        "Otto pretends to laugh.",
        "All Otto can do is laugh.",
        "Otto wastes no time in laughing.",
        "Otto allows herself a laugh.",
    };
    check_wordings("", laughs, SKIT_COUNT(laughs), "otto laugh");
    static const Reading readings[] = {
        {"Otto has to leave.", ""},
        {"Otto goes and sits.", "otto sit"},
        {"Otto has a seat.", "otto sit chair"},
        {"She's got the Chief by the throat.", "otto grab chief"},
        {"Otto laughs too hard to kneel.", "otto laugh"},
        {"Neither Otto nor the Chief moves.", ""},
        {"Up goes her hand.", "otto raise_hand"},
        {"Back to the door she goes.", "otto walk door"},
        {"There's a gun in Otto's hand.", "(otto produce gun)"},
        {"Otto shows the Chief out.", "otto exit; chief exit"},
        {"Otto gets the Chief to kneel.", "chief kneel"},
        {"Otto catches the Chief yawning.", "otto look chief; chief yawn"},
    };
    assert_readings(readings);
}

static const SkitOpening *first_opening(const char *script)
{
    return directed(script, NULL)->scenes.items->cast.items;
}

static void people_open_where_what_they_do_is_done(void **state)
{
    const SkitOpening *dozer = first_opening("EXT. PARK - DAY\n\nADA dozes on the bench.");
    assert_int_equal(dozer->posture, SKIT_SIT);
    assert_string_equal(dozer->at, "bench");
    assert_string_equal(first_opening("INT. KITCHEN - DAY\n\nADA is seated. She digs in.")->at,
                        "table");
    assert_null(first_opening("INT. KITCHEN - DAY\n\nADA is seated. She nods.")->at);
    assert_string_equal(first_opening("INT. BAR - DAY\n\nADA wipes the counter.")->at,
                        "behind-bar");
}

static void two_pronouns_are_two_people(void **state)
{
    const SkitEpisode *episode = directed("EXT. PARK - DAY\n\nAn OLD WOMAN nods. A TEENAGER "
                                          "shrugs.\n\nHer hand closes around his wrist.",
                                          NULL);
    assert_string_equal(acts_of(episode->scenes.items),
                        "old-woman nod; teenager shrug; old-woman grab teenager");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(an_order_plays_when_it_is_obeyed),
        TEST(an_order_is_found_among_other_words),
        TEST(an_order_alone_plays_nothing),
        TEST(an_order_that_cannot_be_played_is_captioned),
        TEST(what_was_just_said_need_not_be_said_again),
        TEST(it_is_the_thing_that_matters),
        TEST(a_pair_is_found_by_what_they_are),
        TEST(an_act_is_not_taken_for_one_that_is_worded_like_it),
        TEST(a_thing_is_in_the_hand_only_while_the_story_has_it_there),
        TEST(what_is_thrown_back_was_caught),
        TEST(a_passer_by_is_there_only_to_pass),
        TEST(what_is_only_supposed_does_not_swallow_the_next_act),
        TEST(words_may_only_lead_up_to_the_act),
        TEST(people_open_where_what_they_do_is_done),
        TEST(two_pronouns_are_two_people),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

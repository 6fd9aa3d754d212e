/* Floats and landings, as the director reads them. */
#include "base/json.h"
#include "base/names.h"
#include "support/directing.h"
#include "support/rehearsal.h"

static void every_wording_lifts_everyone(void **state)
{
    static const char *const actions[] = {
        "Everyone floats.",
        "They float up.",
        "All three float off the deck.",
        "The three of them drift up off the deck.",
        "All three of them float.",
        "They all begin to float.",
        "Everybody is floating.",
        "They're floating!",
        "The crew floats.",
        "The whole crew drifts upward.",
        "They floated.",
        "They hang in the air.",
        "Everyone hangs in mid-air.",
        "They hang there in midair.",
        "They are weightless.",
        "Everyone goes weightless.",
        "Suddenly, they are all weightless.",
        "Weightless.",
        "They rise off the floor.",
        "They slowly lift off the ground.",
        "Everyone rises into the air.",
        "They hover above the deck.",
        "Their feet leave the floor.",
        "Up they float.",
        "Both float.",
        "They both float up.",
        "The three float.",
        "They levitate.",
        "Each of them floats.",
        "Zero gravity.",
        "The gravity hiccups.",
        "Gravity cuts out.",
        "The gravity fails.",
        "Gravity goes.",
        "The ship's artificial gravity hiccups.",
        "The gravity gives out.",
        "Gravity lets go.",
        "The gravity has failed.",
        "The gravity is failing.",
        "The gravity switches off.",
        "The gravity is off.",
        "The gravity is gone.",
        "The Chief switches off the gravity.",
        "The gravity hiccups and everyone floats.",
        "The gravity hiccups. All three of them float.",
        "The gravity hiccups.\n\nThey drift up.",
        "Gravity fails: they rise off the deck and hang there for a beat.",
        "Everyone floats toward the ceiling.",
    };
    check_wordings("", actions, SKIT_COUNT(actions), "float");
}

static void figures_of_speech_and_denials_lift_nobody(void **state)
{
    static const char *const actions[] = {
        "Nobody floats.",
        "No one floats.",
        "Nothing floats.",
        "None of them floats.",
        "Neither of them floats.",
        "Otto does not float.",
        "Otto doesn't float.",
        "They never float.",
        "They almost float.",
        "They are not weightless.",
        "Not one of them floats.",
        "The gravity hiccups, but nothing floats this time.",
        "The gravity hiccups. Nobody floats.",
        "The gravity hiccups.\n\nNothing floats.",
        "The gravity does not fail.",
        "Gravity doesn't cut out.",
        "Otto floats an idea.",
        "She floats the possibility of a raise.",
        "Otto floats a loan.",
        "Music drifts up the stairs.",
        "Smoke drifts up from the console.",
        "The question hangs in the air.",
        "A smell floats up from the galley.",
        "Steam floats up.",
        "A balloon floats up to the ceiling.",
        "The paper floats away.",
        "Her words hang in the air.",
        "A cloud floats by.",
        "A threat hangs in the air.",
        "Otto floats in the pool.",
        "Otto wants to float.",
        "Otto remembers floating.",
        "Otto stops floating.",
        "They might float.",
        "They are about to float.",
        "Will they float?",
        "If the gravity fails, they will float.",
        "Otto feels as if she is floating.",
        "Otto tries not to float.",
        "Otto is floating on air.",
        "A sign reads \"Everyone floats.\"",
        "The gravity of the situation sinks in.",
        "The gravity of the moment hits them.",
        "Otto has a root beer float.",
        "The Captain's voice floats up.",
    };
    check_wordings("", actions, SKIT_COUNT(actions), "");
}

static void those_named_float(void **state)
{
    static const Reading readings[] = {
        {"Otto floats.", "float otto"},
        {"Otto drifts up.", "float otto"},
        {"She hangs in the air.", "float otto"},
        {"Otto is weightless.", "float otto"},
        {"Only Otto floats.", "float otto"},
        {"Otto's feet leave the deck.", "float otto"},
        {"Otto's boots leave the floor.", "float otto"},
        {"Otto is lifted off her feet.", "float otto"},
        {"The gravity hiccups and Otto floats.", "float otto"},
        {"Otto floats up past the Captain.", "float otto"},
        {"Otto floats, but the Chief does not.", "float otto"},
        {"Nobody floats but Otto.", "float otto"},
        {"Nobody but Otto floats.", "float otto"},
        {"Otto and the Chief float.", "float otto chief"},
        {"Both Otto and the Chief float.", "float otto chief"},
        {"Otto floats. The Chief floats too.", "float otto chief"},
        {"Otto floats, and so does the Chief.", "float otto chief"},
        {"Otto floats up, then the Chief.", "float otto chief"},
        {"The Captain, Otto and the Chief float up.", "float captain otto chief"},
        {"The skipper floats.", "float captain"},
        {"Everyone but Otto floats.", "float chief captain"},
        {"Everyone floats except Otto.", "float chief captain"},
        {"Everyone except for Otto drifts up.", "float chief captain"},
        {"Otto floats. Then everyone floats.", "float"},
        {"Everyone floats. Otto does not float.", "float chief captain"},
        {"The gravity fails. Otto stays on the floor.", "float chief captain"},
        {"Otto watches the Chief float.", "otto look chief; float chief; pause"},
        {"Otto sees the Chief drift up.", "otto look chief; float chief; pause"},
        {"The Chief watches Otto floating.", "chief look otto; float otto"},
        {"The Chief watches her float.", "chief look otto; float otto; pause"},
        {"Otto watches them float.", "otto look chief; float; pause"},
        {"Otto watches the kettle float.", "otto look kettle; float props; pause"},
        {"Otto floats in place.", "float otto"},
        {"Otto floats in her chair.", "float otto"},
        {"Otto floats out of her chair.", "float otto"},
        {"Otto floats in mid-air.", "float otto"},
        {"Otto floats in zero gravity.", "float otto"},
        {"Otto floats in front of the Chief.", "float otto"},
        {"Music floats in.", ""},
        {"Laughter floats in from the hall.", ""},
        {"Otto floats in silence.", "float otto"},
        {"Otto floats in the air.", "float otto"},
    };
    assert_readings(readings);
}

static void heights_are_read_and_clamped(void **state)
{
    static const Reading readings[] = {
        {"They float a foot off the deck.", "float"},
        {"They float one foot up.", "float"},
        {"They float 30 cm up.", "float"},
        {"They float, her feet dangling.", "float"},
        {"They float two feet off the deck.", "float 60cm"},
        {"They rise a couple of feet into the air.", "float 60cm"},
        {"They float 2 ft up.", "float 60cm"},
        {"They drift up two feet.", "float 60cm"},
        {"They float. They hang two feet up.", "float 60cm"},
        {"They float an inch off the floor.", "float 5cm"},
        {"They hover an inch above the deck.", "float 5cm"},
        {"They float six inches.", "float 15cm"},
        {"They float a metre up.", "float 100cm"},
        {"They float about a meter off the floor.", "float 100cm"},
        {"They float nearly a metre up.", "float 100cm"},
        {"They float 1m up.", "float 100cm"},
        {"They float half a metre up.", "float 50cm"},
        {"They float 0.5 metres up.", "float 50cm"},
        {"They float a foot and a half off the deck.", "float 45cm"},
        {"They float two and a half feet up.", "float 75cm"},
        {"They float twenty feet up.", "float 200cm"},
    };
    assert_readings(readings);
}

static void props_float_when_the_sentence_says_so(void **state)
{
    static const Reading readings[] = {
        {"Everything floats.", "float props"},
        {"Everyone and everything floats.", "float props"},
        {"They float, mugs and all.", "float props"},
        {"The three of them drift up off the deck, mugs and all.", "float props"},
        {"The kettle floats.", "float props"},
        {"The bridge kettle drifts up.", "float props"},
        {"They float, and the kettle with them.", "float props"},
        {"Everything in the room rises into the air.", "float props"},
        {"They float, furniture and all.", "float props"},
        {"The mugs float up.", "float props"},
        {"Everything not bolted down floats.", "float props"},
        {"Otto and the kettle float.", "float otto props"},
        {"Otto floats, mug and all.", "float otto props"},
        {"Otto floats. The kettle drifts up too.", "float otto props"},
        {"The three of them float off the bridge deck.", "float"},
        {"They float, but the kettle does not.", "float"},
    };
    assert_readings(readings);
}

static void every_wording_drops_them(void **state)
{
    static const char *const actions[] = {
        "Gravity comes back.",
        "The gravity returns.",
        "Gravity is back.",
        "Gravity is restored.",
        "The gravity kicks back in.",
        "Gravity thuds back.",
        "The gravity comes back on.",
        "Gravity reasserts itself.",
        "The Chief switches the gravity back on.",
        "They drop.",
        "Everyone lands.",
        "They fall.",
        "They all come down.",
        "Down they come.",
        "All three hit the deck.",
        "They hit the floor.",
        "They hit the ground hard.",
        "They crash to the floor.",
        "They dropped.",
        "Everything falls.",
        "They land in a heap.",
        "They come crashing down.",
        "They drop like stones.",
        "Then they fall back down.",
        "They land on their feet.",
    };
    check_wordings("Everyone floats.\n\n", actions, SKIT_COUNT(actions), "float until a02");
}

static void every_wording_settles_them(void **state)
{
    static const char *const actions[] = {
        "They drift down.",
        "They float down.",
        "They settle.",
        "Everyone floats gently back down.",
        "They settle back to the deck.",
        "They sink slowly to the floor.",
        "They are drifting down.",
        "Gravity eases back.",
        "The Captain settles back into his chair.",
        "Gravity returns, and they drift down.",
    };
    check_wordings("Everyone floats.\n\n", actions, SKIT_COUNT(actions), "float settle until a02");
}

static void other_falls_are_no_landing(void **state)
{
    static const Reading readings[] = {
        {"His jaw drops.", "float; captain surprised"},
        {"Otto's face falls.", "float; otto sad"},
        {"Night falls.", "float"},
        {"The penny drops.", "float"},
        {"Otto falls ill.", "float"},
        {"The Captain drops the subject.", "float"},
        {"The Chief comes down with a cold.", "float"},
        {"The joke lands.", "float"},
        {"They do not fall.", "float"},
        {"Nobody drops.", "float"},
        {"The dust settles.", "float"},
        {"Otto settles the argument.", "float"},
        {"They are about to drop.", "float"},
        {"The Chief lands a punchline.", "float"},
        {"The temperature drops.", "float"},
    };
    check_readings("Everyone floats.\n\n", readings, SKIT_COUNT(readings));
}

static void they_land_where_the_script_says(void **state)
{
    static const Reading readings[] = {
        {"Otto floats for a moment, then drops.", "float otto briefly"},
        {"Everyone floats for a beat, then drops.", "float briefly"},
        {"They float up and come down again.", "float briefly"},
        {"They float up and settle.", "float settle briefly"},
        {"The gravity HICCUPS: they float, then drop with a THUD.",
         "sound hiccup; float briefly; sound thud"},
        {"They float as the gravity HICCUPS.", "sound hiccup; float"},
        {"All three float a foot off the deck and hang there for a beat. Gravity THUDS back.",
         "float until a01s1; sound thud"},
        {"They float. With a THUD, they land.", "float until a01s1; sound thud"},
        {"They float.\n\nOTTO\nOh.\n\nGravity THUDS back.", "float until a02s1; sound thud"},
        {"They float.\n\nTHUD. They land.", "float until a02s1; sound thud"},
        {"They float.\n\nThey hit the deck with a THUD.", "float until a02s1; sound thud"},
        {"They float. They drop.", "float until a01b1; pause"},
        {"They float.\n\nOtto nods. They drop.", "float until a02b1; otto nod; pause"},
        {"Otto floats. The mug bobs up out of her hands. It hangs in the air. They drop.",
         "float otto until a01b1; otto let_go mug; pause"},
        {"They float.\n\nThey drop.\n\nThey float again.\n\nThey settle.",
         "float until a02; float settle until a04"},
        {"They float.\n\nOTTO\nOh.\n\nThey float again.", "float; float"},
        {"Otto floats.\n\nThe Chief falls.\n\nOtto lands.", "float otto until a03"},
    };
    assert_readings(readings);
}

static void whoever_goes_up_later_lands_with_the_rest(void **state)
{
    static const char *const entrances[] = {"PIP floats in.", "PIP drifts in.", "PIP enters.",
                                            "PIP floats into the room."};
    for (size_t i = 0; i < SKIT_COUNT(entrances); i++) {
        const SkitScene *scene = on_the_bridge(skit_format(
            arena, "They float two feet up.\n\n%s\n\nPIP\nHello.\n\nThey settle.", entrances[i]));
        assert_string_equal(acts_of(scene), "float 60cm settle until a03; pip enter; "
                                            "float pip 60cm settle until a03");
        assert_string_equal(cue_called(scene, "a02u1")->at.with, "a02e1");
        assert_int_equal(scene->cast.count, 3);
    }
    static const Reading readings[] = {
        {"PIP floats in.", "pip enter; float pip until c01; pause"},
        {"PIP drifts in.", "pip enter"},
        {"Otto floats.\n\nPIP enters.\n\nOtto drops.", "float otto until a03; pip enter"},
        {"Otto floats.\n\nCHIEF\nAnd me?\n\nThe Chief floats up too.\n\nThey drop.",
         "float otto until a03; float chief until a03"},
        {"Everyone but Otto floats. The Chief exits. The Captain hangs in the air.\n\nThey drop.",
         "float chief captain until a02; chief exit"},
    };
    assert_readings(readings);
}

static Rehearsal staged(const char *action)
{
    const char *script =
        skit_format(arena, "INT. KITCHEN\n\nMIRA\nHello.\n\nJONAS\nHello.\n\n%s", action);
    const SkitEpisode *episode = directed(script, NULL);
    return rehearse_episode(
        NULL, skit_adopt(arena, skit_json_text(skit_json_write(&skit_episode_record, episode))));
}

static void nobody_takes_a_step_through_a_door_in_the_air(void **state)
{
    Rehearsal r =
        staged("They float.\n\nJonas exits.\n\nPIP and ADA float in.\n\nGravity THUDS back.");
    int32_t thud = cue_of(&r, "a04s1")->start_frame;
    assert_false(skit_on_stage_at(track_of(&r, "jonas"), thud));
    static const char *const people[] = {"mira", "jonas", "pip", "ada"};
    for (size_t i = 0; i < SKIT_COUNT(people); i++) {
        const SkitActor *track = track_of(&r, people[i]);
        assert_int_equal(track->walks.count, 0);
        assert_int_equal(track->floats.count, 1);
        assert_int_equal(track->floats.items[0].end_frame, thud);
    }
}

static void a_float_with_no_landing_ends_when_it_should(void **state)
{
    Rehearsal r = staged("Mira floats over to the door.");
    assert_true(cue_of(&r, "a01u1")->end_frame >= cue_of(&r, "a01v1")->end_frame);
    r = staged("They float for ten seconds. Mira spins.");
    assert_int_equal(cue_of(&r, "a01u1")->end_frame - cue_of(&r, "a01u1")->start_frame,
                     10 * r.timeline->fps);
}

static void a_float_lasts_as_long_as_is_written(void **state)
{
    static const struct {
        const char *action;
        float sec;
    } cases[] = {
        {"They float for ten seconds.", 10},
        {"For 6 seconds, they float.\n\nOTTO\nWell.", 6},
        {"Otto floats for five whole seconds, then drops.", 5},
        {"They float for ninety minutes.", 120},
    };
    for (size_t i = 0; i < SKIT_COUNT(cases); i++)
        assert_near(cue_called(on_the_bridge(cases[i].action), "a01u1")->duration_sec, cases[i].sec,
                    0.001);

    const SkitScene *scene = on_the_bridge("They float for ten seconds.\n\nGravity THUDS back.");
    assert_string_equal(acts_of(scene), "float until a02s1; sound thud");
    assert_near(cue_called(scene, "a01")->duration_sec, 10, 0.001);
}

static void a_name_with_no_capitals_floats(void **state)
{
    const SkitEpisode *episode =
        directed("@李明\nHello.\n\n@مريم\nHello.\n\nADA\nHello.\n\n李明 floats. مريم nods.", NULL);
    assert_string_equal(acts_of(episode->scenes.items), "float 李明; مريم nod");
}

static void a_float_follows_its_sound_and_holds_its_paragraph(void **state)
{
    const SkitScene *scene = on_the_bridge("The gravity HICCUPS. They float.\n\nThey drop.");
    const SkitCue *up = cue_called(scene, "a01u1");
    assert_string_equal(up->from, "a01");
    assert_string_equal(up->at.with, "a01s1");
    assert_string_equal(cue_called(scene, "a01s1")->at.with, "a01");
    assert_near(cue_called(scene, "a01")->duration_sec - up->at.offset_sec, 2, 0.001);
}

static void a_float_that_starts_late_still_holds_two_seconds(void **state)
{
    const SkitScene *scene = on_the_bridge("Otto walks to the shelf. They float.\n\nThey drop.");
    const SkitCue *hold = first_cue(scene, SKIT_CUE_PAUSE);
    assert_string_equal(hold->at.with, "a01u1");
    assert_near(hold->duration_sec, 2, 0.001);
}

static void a_brief_float_keeps_its_paragraph_until_they_are_down(void **state)
{
    const SkitScene *scene = on_the_bridge("Otto floats for a moment, then drops.");
    assert_true(cue_called(scene, "a01")->duration_sec >= cue_called(scene, "a01u1")->duration_sec);
}

static void a_float_asks_for_a_wide_shot_half_way_up(void **state)
{
    const SkitScene *scene = on_the_bridge("Otto and the Chief float.");
    assert_int_equal(scene->shots.count, 1);
    const SkitShotRequest *wide = scene->shots.items;
    assert_int_equal(wide->size, SKIT_LS);
    assert_int_equal(wide->subjects.count, 2);
    assert_string_equal(wide->at.with, "a01u1");
    assert_near(wide->at.offset_sec, 0.35, 0.001);
}

static void the_version_is_the_lowest_that_holds_it(void **state)
{
    static const char *const cases[][2] = {
        {"Ada nods.", "1.6"},
        {"Ada floats.", "1.7"},
        {"Ada walks to Bo.", "1.8"},
        {"They float. Ada spins.", "1.11"},
        {"They float. Ada lets go of her mug.", "1.12"},
    };
    for (size_t i = 0; i < SKIT_COUNT(cases); i++) {
        const char *script = skit_format(arena, "ADA\nHello.\n\nBO\nHello.\n\n%s", cases[i][0]);
        assert_string_equal(directed(script, NULL)->schema_version, cases[i][1]);
    }
}

static void the_same_sentences_work_with_no_show(void **state)
{
    const SkitEpisode *episode =
        directed("INT. KITCHEN - NIGHT\n\nZORBLAT and MRS. QUILL sit at the table. FENWICK holds a "
                 "mug.\n\nZORBLAT\nReady?\n\nFENWICK\nNo.\n\n"
                 "The gravity HICCUPS. The three of them drift up two feet, mugs and all.\n\n"
                 "Fenwick plants his feet on Zorblat and pushes off. Mrs. Quill spins twice. "
                 "The mug bobs up out of Fenwick's hands.\n\nGravity THUDS back.\n",
                 NULL);
    assert_string_equal(acts_of(episode->scenes.items),
                        "zorblat sit; mrs-quill sit; fenwick take mug; "
                        "sound hiccup; float 60cm props until a04s1; fenwick drift off zorblat; "
                        "mrs-quill drift spin 2; fenwick let_go mug; sound thud");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(every_wording_lifts_everyone),
        TEST(figures_of_speech_and_denials_lift_nobody),
        TEST(those_named_float),
        TEST(heights_are_read_and_clamped),
        TEST(props_float_when_the_sentence_says_so),
        TEST(every_wording_drops_them),
        TEST(every_wording_settles_them),
        TEST(other_falls_are_no_landing),
        TEST(they_land_where_the_script_says),
        TEST(whoever_goes_up_later_lands_with_the_rest),
        TEST(nobody_takes_a_step_through_a_door_in_the_air),
        TEST(a_float_with_no_landing_ends_when_it_should),
        TEST(a_float_lasts_as_long_as_is_written),
        TEST(a_name_with_no_capitals_floats),
        TEST(a_float_follows_its_sound_and_holds_its_paragraph),
        TEST(a_float_that_starts_late_still_holds_two_seconds),
        TEST(a_brief_float_keeps_its_paragraph_until_they_are_down),
        TEST(a_float_asks_for_a_wide_shot_half_way_up),
        TEST(the_version_is_the_lowest_that_holds_it),
        TEST(the_same_sentences_work_with_no_show),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

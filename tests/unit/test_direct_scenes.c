/* A script into its cast, scenes and lines. */
#include <glib.h>

#include "base/rng.h"
#include "support/directing.h"

static const char *ids_of(const SkitEpisode *episode)
{
    const char *ids = "";
    SKIT_EACH (const SkitCharacter, character, episode->characters)
        ids = skit_format(arena, "%s%s%s", ids, *ids ? " " : "", character->id);
    return ids;
}

static const SkitCharacter *character(const char *script, const char *id)
{
    const SkitEpisode *episode = directed(script, NULL);
    const SkitCharacter *found = SKIT_FIND(episode->characters, id);
    require(found, "no %s among: %s", id, ids_of(episode));
    return found;
}

static void a_long_name_and_its_short_forms_are_one_person(void **state)
{
    const SkitEpisode *episode = directed(
        "FLINT MARROWBY, retired jockey, nods.\n\nFLINT\nWell.\n\nMarrowby shrugs. He kicks a "
        "flint.\n\n"
        "A TALL SECURITY GUARD yawns. The guard bows.\n\nDR. OKAFOR\nNext.\n\nOkafor waves.",
        NULL);
    assert_string_equal(ids_of(episode), "flint dr-okafor tall-security-guard");
    assert_string_equal(acts_of(episode->scenes.items),
                        "flint nod; flint shrug; tall-security-guard yawn; tall-security-guard "
                        "bow; dr-okafor wave");
    assert_string_equal(episode->characters.items[1].name, "Dr. Okafor");
}

static void silent_people_are_known_by_what_they_do(void **state)
{
    assert_string_equal(
        ids_of(directed("Zork and Blim float. QUUX sighs. This is VANE TORRIC. Vane waits.", NULL)),
        "zork blim quux vane-torric");
}

static void sounds_and_objects_in_capitals_are_not_people(void **state)
{
    const SkitEpisode *episode = directed(
        "A THUD. The SCREEN DOOR slides open. BLOOD SPLATTERS. A RUSTY PICKUP sits outside. SMOKE "
        "enters. THUNDER claps. CLOSE ON a GUN. The PHONE looks old. Dust sits on it.\n\nFADE OUT.",
        NULL);
    assert_string_equal(ids_of(episode), "");
}

static void a_show_knows_its_people_by_alias(void **state)
{
    const SkitEpisode *episode =
        directed("INT. FLIGHT DECK\n\nSKIPPER\nAhoy.\n\nTHE CAPTAIN\nAgain.", bridge_show);
    assert_string_equal(ids_of(episode), "captain");
    assert_int_equal(episode->characters.items[0].pronouns, SKIT_PRONOUNS_UNKNOWN);
    assert_string_equal(episode->scenes.items[0].set, "bridge");
    assert_int_equal(episode->sets.count, 0);
}

static void pronouns_and_ages_come_from_the_script(void **state)
{
    assert_int_equal(character("ZED\nHi.\n\nZed folds her arms.", "zed")->pronouns, SKIT_SHE);
    assert_int_equal(character("ZED nods. He sits.", "zed")->pronouns, SKIT_HE);
    assert_int_equal(character("MRS. PRUITT\nHi.", "mrs-pruitt")->pronouns, SKIT_SHE);
    assert_int_equal(character("MARGARET\nHi.", "margaret")->pronouns, SKIT_SHE);
    assert_int_equal(character("GEORGE\nHi.\n\nGeorge shakes her head.", "george")->pronouns,
                     SKIT_SHE);
    assert_int_equal(character("ZED\nHi.", "zed")->pronouns, SKIT_PRONOUNS_UNKNOWN);
    assert_int_equal(character("ZED (70s) waits.", "zed")->age, SKIT_OLD);
    assert_int_equal(character("ZED, 15, waits.", "zed")->age, SKIT_TEEN);
    assert_int_equal(character("ZED, a small girl, waits.", "zed")->age, SKIT_CHILD);
    assert_int_equal(character("OLD MAN\nHi.", "old-man")->age, SKIT_OLD);
    assert_int_equal(character("ZED, 4, waits.\n\nZed, now 30, nods.\n\nZED\nHi.", "zed")->age,
                     SKIT_ADULT);
}

static void an_introduction_gives_traits(void **state)
{
    const SkitCharacter *ned =
        character("A burly NED (bald), a cook with no beard, eats a pie.", "ned");
    assert_int_equal(ned->traits.count, 3);
    assert_true(SKIT_FIND(ned->traits, "burly") && SKIT_FIND(ned->traits, "bald") &&
                SKIT_FIND(ned->traits, "cook"));
    ned = character("NED, a bald, retired police officer, waits.", "ned");
    assert_true(SKIT_FIND(ned->traits, "bald") && !SKIT_FIND(ned->traits, "police"));
}

static void pronouns_are_not_taken_from_somebody_else(void **state)
{
    assert_int_equal(character("ZED\nHi.\n\nZed bows to the bride. She sighs.", "zed")->pronouns,
                     SKIT_PRONOUNS_UNKNOWN);
    assert_int_equal(character("ZED\nHi.\n\nQUUX\nHi.\n\nThe men nod.", "zed")->pronouns, SKIT_HE);
}

static void nobody_is_on_stage_for_being_mentioned(void **state)
{
    const SkitEpisode *episode = directed("INT. OFFICE\n\nBO\nHi.\n\nINT. KITCHEN\n\nADA\nHi.\n\n"
                                          "Ada looks for Bo. Bo knows best. Bo is gone.",
                                          NULL);
    assert_int_equal(episode->scenes.items[1].cast.count, 1);
}

static void the_action_furnishes_and_peoples_the_place(void **state)
{
    const SkitScene *scenes =
        directed("INT. CELLAR\n\nADA sits on the sofa. A crowd watches.\n\n"
                 "INT. ADA'S CAR\n\nAda nods. No customers wait.\n\n"
                 "INT. CELLAR\n\nStudents fill the room. Ada picks up a flugelhorn.",
                 NULL)
            ->scenes.items;
    assert_string_equal(scenes[0].furniture.items[0].kind, "sofa");
    assert_string_equal(scenes[0].cast.items[0].at, "sofa");
    assert_int_equal(scenes[0].extras, 5);
    assert_int_equal(scenes[1].cast.items[0].posture, SKIT_SIT);
    assert_int_equal(scenes[1].extras, 0);
    assert_int_equal(scenes[2].furniture.count, 1);
    assert_int_equal(scenes[2].extras, 4);
    assert_reported("prop.stand_in");
}

static void a_name_may_be_an_ordinary_word(void **state)
{
    const SkitEpisode *episode =
        directed("INT. WILL'S ROOM\n\nWILL\nHi.\n\nWill nods. He will bow.", NULL);
    assert_string_equal(acts_of(episode->scenes.items), "will nod");
    assert_string_equal(episode->scenes.items[0].set, "wills-room");
}

static void headings_give_sets_and_times(void **state)
{
    const SkitEpisode *episode =
        directed("INT. KITCHEN - NIGHT\n\nINT. ADA'S ZORBARIUM - CONTINUOUS\n\nEXT. ADA'S "
                 "ZORBARIUM--DAY (1979)\n\n"
                 "INT. ADA'S ZORBARIUM, LATER THAT EVENING\n\n.BACK IN THE KITCHEN\n",
                 NULL);
    static const char *const sets[] = {"kitchen", "adas-zorbarium", "adas-zorbarium-outside",
                                       "adas-zorbarium", "kitchen"};
    assert_int_equal(episode->scenes.count, SKIT_COUNT(sets));
    for (size_t i = 0; i < SKIT_COUNT(sets); i++) {
        assert_string_equal(episode->scenes.items[i].set, sets[i]);
        assert_int_equal(episode->scenes.items[i].time, i == 2 ? SKIT_DAY : SKIT_NIGHT);
    }
    assert_int_equal(episode->sets.count, 2);
    assert_reported("set.stand_in");
}

static void a_new_angle_keeps_the_set_and_its_people(void **state)
{
    const SkitEpisode *episode = directed("INT. KITCHEN\n\nADA sits at the table, holding a "
                                          "mug.\n\n.SPYHOLE POV\n\nShe nods.\n\n.ADA\n\nshrugs.",
                                          NULL);
    const SkitScene *scene = &episode->scenes.items[1];
    assert_string_equal(scene->set, "kitchen");
    assert_int_equal(scene->cast.items[0].posture, SKIT_SIT);
    assert_string_equal(scene->props.items[0].held_by, "ada");
    assert_string_equal(acts_of(scene), "ada nod");
    assert_string_equal(acts_of(scene + 1), "ada shrug");
}

static void the_first_paragraph_says_how_the_scene_opens(void **state)
{
    const SkitScene *scene =
        directed(
            "INT. BRIDGE\n\nThe CAPTAIN sits in his chair, holding a mug. OTTO is at the console, "
            "book in hand.\n\nThe CHIEF emerges with two beers.",
            bridge_show)
            ->scenes.items;
    assert_string_equal(acts_of(scene),
                        "captain sit; captain take mug; otto take book; chief enter");
    assert_int_equal(scene->cast.count, 2);
    assert_int_equal(scene->cast.items[0].posture, SKIT_SIT);
    assert_string_equal(scene->cast.items[0].at, "chair");
    assert_string_equal(scene->cast.items[1].at, "console");
    static const char *const holders[] = {"captain", "otto", "chief", "chief"};
    assert_int_equal(scene->props.count, SKIT_COUNT(holders));
    for (size_t i = 0; i < SKIT_COUNT(holders); i++)
        assert_string_equal(scene->props.items[i].held_by, holders[i]);
    assert_string_equal(scene->props.items[3].kind, "bottle");
}

static void a_described_prop_stands_where_it_is_said_to(void **state)
{
    const SkitScene *scene =
        on_the_bridge("A mug sits on the shelf. There is a book on the console.");
    assert_int_equal(scene->props.count, 2);
    assert_string_equal(scene->props.items[0].on, "shelf");
    assert_string_equal(scene->props.items[1].on, "console");
}

static void a_line_is_finished_before_its_speaker_leaves(void **state)
{
    assert_string_equal(cue_called(on_the_bridge("CHIEF\n(leaving)\nBye."), "d04e1")->at.after,
                        "d04");
}

static void whoever_gets_up_was_sitting(void **state)
{
    const SkitScene *scene = directed("ADA stands up.", NULL)->scenes.items;
    assert_int_equal(scene->cast.items[0].posture, SKIT_SIT);
    assert_string_equal(acts_of(scene), "ada stand");
}

static void only_voices_off_come_from_off_stage(void **state)
{
    const SkitScene *scene = directed("ADA (V.O.)\nOnce.\n\nBO (O.S.)\nComing!\n\nBo "
                                      "enters.\n\nCY\nHi.\n\nCy leaves.\n\nCY\nBye.",
                                      NULL)
                                 ->scenes.items;
    assert_int_equal(scene->cast.count, 1);
    assert_true(cue_called(scene, "d01")->offscreen);
    assert_true(cue_called(scene, "d02")->offscreen);
    assert_false(cue_called(scene, "d04")->offscreen);
    assert_string_equal(acts_of(scene), "bo enter; cy exit; (cy enter)");
}

static void people_speak_together(void **state)
{
    const SkitEpisode *episode = directed("ADA\nOne.\n\nBO ^\nTwo.\n\nADA AND BO\nThree.", NULL);
    const SkitScene *scene = episode->scenes.items;
    assert_string_equal(ids_of(episode), "ada bo");
    assert_string_equal(cue_called(scene, "d02")->at.with, "d01");
    assert_string_equal(cue_called(scene, "d03d1")->at.with, "d03");
    assert_string_equal(cue_called(scene, "d03d1")->character, "bo");
}

static void parentheticals_play_with_their_lines(void **state)
{
    const SkitScene *scene = on_the_bridge("OTTO\n(to the Chief, angrily)\nYou.\n(long "
                                           "beat)\nYes.\n(shrugs)\nWell.\n\nCHIEF\nCaptain, help.");
    assert_string_equal(acts_of(scene), "otto angry; pause; otto shrug");
    assert_string_equal(cue_called(scene, "d04")->to, "chief");
    assert_string_equal(cue_called(scene, "d04x1")->at.with, "d04");
    assert_non_null(cue_called(scene, "d04x1")->until);
    assert_near(first_cue(scene, SKIT_CUE_PAUSE)->duration_sec, 2, 0.001);
    assert_string_equal(cue_called(scene, "d07")->to, "captain");
}

static void centered_lines_are_one_card(void **state)
{
    const SkitScene *scene = directed("> THE <\n> END <", NULL)->scenes.items;
    assert_int_equal(scene->cues.count, 1);
    assert_true(scene->cues.items[0].card);
    assert_string_equal(scene->cues.items[0].text, "THE\nEND");
}

static void a_full_stage_is_heard_from_the_wings(void **state)
{
    g_autoptr(GString) script = g_string_new(NULL);
    for (int i = 1; i <= 40; i++)
        g_string_append_printf(script, "COP %d\nHere.\n\nCop %d takes a key and a book.\n\n", i, i);
    const SkitScene *scene = directed(script->str, NULL)->scenes.items;
    assert_int_equal(scene->cast.count, 32);
    assert_between(scene->props.count, 32, 64);
    assert_true(cue_called(scene, "d33")->offscreen);
    assert_reported("scene.crowded");
}

/* `directed` fails on any Episode that does not read back. */
static void any_jumble_of_words_gives_a_sound_episode(void **state)
{
    g_auto(GStrv) words = g_strsplit(
        "Otto|the "
        "Chief|Captain's|NINA|he|her|they|them|it|everyone|nobody|all|of|and|but|except|,|.|?|--|(|"
        ")|\"|'s|n't|'|to|up|down|off|in|"
        "out|with|by|is|not|begins|as|who|that|the|a|two|half|foot|gravity|fails|floats|drops|"
        "spins|pushes|walks|enters|leaves|sits|"
        "takes|gives|puts|drinks|lets go|folded|arms|hands|his|on|from|there|holding|looks|each "
        "other|mug|kettle|boils|door|chair|hand|THUD|beat|afraid|é|"
        "\n\n|\n\nOTTO\nHi.\n\n|\n\nCHIEF\n(|\n\n.ANGLE |\n\nEXT. ",
        "|", -1);
    SkitRng rng = skit_rng_for(1, "jumble");
    for (int round = 0; round < 60; round++) {
        g_autoptr(GString) script = g_string_new("INT. BRIDGE\n\n");
        for (int i = 0; i < 200; i++)
            g_string_append_printf(
                script, "%s ",
                words[(guint)skit_rng_between(&rng, 0, (float)g_strv_length(words) - 0.01f)]);
        assert_true(directed(script->str, gag_show)->scenes.count > 0);
    }
}

static void a_feature_film_has_a_scene_for_each_heading(void **state)
{
    g_autofree char *text = NULL;
    assert_true(g_file_get_contents(shared_path("corpus/screenplays/big-fish.fountain"), &text,
                                    NULL, NULL));
    const size_t headings = 190, intercuts = 3;
    assert_int_equal(directed(text, NULL)->scenes.count, headings + intercuts);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_long_name_and_its_short_forms_are_one_person),
        TEST(silent_people_are_known_by_what_they_do),
        TEST(sounds_and_objects_in_capitals_are_not_people),
        TEST(a_show_knows_its_people_by_alias),
        TEST(pronouns_and_ages_come_from_the_script),
        TEST(an_introduction_gives_traits),
        TEST(pronouns_are_not_taken_from_somebody_else),
        TEST(nobody_is_on_stage_for_being_mentioned),
        TEST(the_action_furnishes_and_peoples_the_place),
        TEST(a_name_may_be_an_ordinary_word),
        TEST(headings_give_sets_and_times),
        TEST(a_new_angle_keeps_the_set_and_its_people),
        TEST(the_first_paragraph_says_how_the_scene_opens),
        TEST(a_described_prop_stands_where_it_is_said_to),
        TEST(a_line_is_finished_before_its_speaker_leaves),
        TEST(whoever_gets_up_was_sitting),
        TEST(only_voices_off_come_from_off_stage),
        TEST(people_speak_together),
        TEST(parentheticals_play_with_their_lines),
        TEST(centered_lines_are_one_card),
        TEST(a_full_stage_is_heard_from_the_wings),
        TEST(any_jumble_of_words_gives_a_sound_episode),
        TEST(a_feature_film_has_a_scene_for_each_heading),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* What a script says of the film itself, and what becomes of action that does not play. */
#include <string.h>

#include "direct/phrasebook.h"
#include "support/directing.h"

#define TWO "INT. KITCHEN - DAY\n\nADA\nHello.\n\nBO\nHello.\n\n"

static const SkitScene *scene_of(const char *fountain)
{
    return directed(fountain, NULL)->scenes.items;
}

static const SkitEpisode *directed_as(const char *fountain, SkitDirecting *how)
{
    const SkitScript *script = skit_fountain_read(arena, fountain, "test.fountain", diags);
    assert_non_null(script);
    const SkitEpisode *episode = skit_direct(arena, script, skit_show_new(arena), how, diags);
    assert_non_null(episode);
    return episode;
}

static size_t count_of(const SkitScene *scene, SkitCueType type)
{
    size_t count = 0;
    SKIT_EACH (const SkitCue, cue, scene->cues)
        count += cue->type == type;
    return count;
}

static const SkitShotRequest *only_shot(const SkitScene *scene)
{
    require(scene->shots.count == 1, "%zu shots:\n%s", scene->shots.count,
            skit_diags_text(diags, SKIT_NOTE));
    return scene->shots.items;
}

static void unplayed_action_is_noted_at_its_line_and_captioned(void **state)
{
    SkitDirecting how = {0};
    const SkitScene *scene =
        directed_as(
            TWO "The room is cold. Ada wonders why. Bo nods.\nAda yodels. The ceiling collapses!\n",
            &how)
            ->scenes.items;
    assert_int_equal(skit_diags_find(diags, "action.unplayed")->where.line, 9);
    assert_int_equal(count_of(scene, SKIT_CUE_CAPTION), 2);
    assert_string_equal(first_cue(scene, SKIT_CUE_CAPTION)->text, "Ada yodels.");
    assert_string_equal(SKIT_LAST(scene->cues)->text, "The ceiling collapses!");
    assert_string_equal(SKIT_LAST(scene->cues)->at.after, first_cue(scene, SKIT_CUE_CAPTION)->id);
    assert_true(how.tally.played == 1 && how.tally.unplayed == 2 && how.tally.described == 2);
}

static void it_can_be_narrated_or_skipped_instead(void **state)
{
    const SkitEpisode *episode =
        directed_as(TWO "Ada yodels.\n", &(SkitDirecting){SKIT_UNPLAYED_NARRATE});
    const SkitCue *line = SKIT_LAST(episode->scenes.items->cues);
    assert_true(line->type == SKIT_CUE_LINE && line->offscreen);
    assert_string_equal(line->text, "Ada yodels.");
    assert_non_null(SKIT_FIND(episode->characters, line->character));

    episode = directed_as(TWO "Ada yodels.\n", &(SkitDirecting){SKIT_UNPLAYED_SKIP});
    assert_int_equal(SKIT_LAST(episode->scenes.items->cues)->type, SKIT_CUE_ACTION);
}

static void every_wording_that_is_suggested_does_play(void **state)
{
    SkitStrings wordings = skit_rewordings(arena);
    SKIT_EACH (const char *const, wording, wordings) {
        const char *action = skit_format(arena, "The Captain %s.", *wording);
        require(*acts_of(on_the_bridge(action)), "%s plays nothing", action);
    }
    assert_not_reported("action.unplayed");
    scene_of(TWO "Ada gravitates.\n");
    assert_non_null(strstr(skit_diags_find(diags, "action.unplayed")->hint, "walks to"));
}

static void what_a_sign_says_is_shown(void **state)
{
    assert_string_equal(first_cue(scene_of(TWO "\"NO EXIT\"\n"), SKIT_CUE_CAPTION)->text,
                        "\"NO EXIT\"");
}

static void a_shot_note_is_about_its_speech_or_else_the_next(void **state)
{
    const SkitShotRequest *shot = only_shot(scene_of(TWO "ADA\nLook. [[shot: cu bo push]]\n"));
    assert_true(shot->size == SKIT_CU && shot->push);
    assert_string_equal(shot->subjects.items[0], "bo");
    assert_string_equal(shot->at.with, "d03");

    shot = only_shot(scene_of(TWO "[[Shot: MS]]\n\nADA\nLook.\n"));
    assert_string_equal(shot->subjects.items[0], "ada");
    assert_string_equal(shot->at.with, "d03");
    assert_string_equal(shot->through, "d03");
}

static void a_gesture_note_plays_with_its_line_or_by_itself(void **state)
{
    const SkitScene *scene =
        scene_of(TWO "ADA\nWell. [[gesture: shrug]]\n\n[[gesture: bo point ada]]\n");
    assert_string_equal(first_cue(scene, SKIT_CUE_GESTURE)->at.with, "d03");
    assert_string_equal(first_cue(scene, SKIT_CUE_GESTURE)->character, "ada");
    assert_string_equal(SKIT_LAST(scene->cues)->gesture, "point");
    assert_string_equal(SKIT_LAST(scene->cues)->target, "ada");
}

static void a_note_that_cannot_be_followed_warns_and_any_other_is_left_alone(void **state)
{
    scene_of(TWO "[[check this: is it funny?]]\n");
    assert_not_reported("note.not_followed");
    scene_of(
        TWO "[[shot: huge ada]] [[shot: CU zed]] [[gesture: ada moonwalk]] [[gesture: zed nod]]\n");
    assert_int_equal(skit_diags_count(diags, SKIT_WARNING), 4);
}

static void a_paragraph_can_be_narrated_or_skipped_by_a_note(void **state)
{
    const SkitScene *scene = scene_of(
        TWO "It was a dark night. Ada nods. [[narrate]]\n\nBo waves and yodels. [[skip]]\n");
    assert_string_equal(SKIT_LAST(scene->cues)->text, "It was a dark night. Ada nods.");
    assert_int_equal(count_of(scene, SKIT_CUE_GESTURE), 1);
    assert_not_reported("action.unplayed");
}

static void the_scripts_own_shots_are_asked_for(void **state)
{
    const SkitShotRequest *shot = only_shot(scene_of(TWO "CLOSE ON BO, who frowns.\n"));
    assert_int_equal(shot->size, SKIT_CU);
    assert_string_equal(shot->subjects.items[0], "bo");
    assert_string_equal(
        only_shot(scene_of(TWO "Ada puts down her mug.\n\nINSERT - THE MUG\n"))->subjects.items[0],
        "mug");
    assert_int_equal(only_shot(scene_of(TWO "WIDE SHOT\n"))->size, SKIT_LS);
    assert_int_equal(scene_of(TWO "Close on her heels, Bo runs.\n")->shots.count, 0);
}

static void fades_and_dissolves_go_to_the_scenes_on_either_side(void **state)
{
    const SkitScene *scenes =
        scene_of("FADE IN:\n\n" TWO "DISSOLVE TO:\n\n" TWO "CUT TO:\n\n" TWO "FADE OUT.\n");
    assert_true(scenes[0].opens == SKIT_FADE && scenes[0].closes == SKIT_CUT);
    assert_true(scenes[1].opens == SKIT_DISSOLVE && scenes[1].closes == SKIT_CUT);
    assert_true(scenes[2].opens == SKIT_CUT && scenes[2].closes == SKIT_FADE);
    assert_int_equal(count_of(&scenes[0], SKIT_CUE_ACTION) + count_of(&scenes[2], SKIT_CUE_ACTION),
                     0);
}

static void a_title_page_gives_a_title_card_and_an_end_card(void **state)
{
    const SkitScene *scene = scene_of("Title: Tea\nAuthor: A. Writer\n\n" TWO);
    assert_string_equal(scene->cues.items[0].text, "Tea\n\nby A. Writer");
    assert_true(scene->cues.items[0].card && SKIT_LAST(scene->cues)->card);
    assert_int_equal(count_of(scene_of("Title: Tea\n\n" TWO "> FIN <\n"), SKIT_CUE_CAPTION), 2);
    assert_int_equal(count_of(scene_of(TWO), SKIT_CUE_CAPTION), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(unplayed_action_is_noted_at_its_line_and_captioned),
        TEST(it_can_be_narrated_or_skipped_instead),
        TEST(every_wording_that_is_suggested_does_play),
        TEST(what_a_sign_says_is_shown),
        TEST(a_shot_note_is_about_its_speech_or_else_the_next),
        TEST(a_gesture_note_plays_with_its_line_or_by_itself),
        TEST(a_note_that_cannot_be_followed_warns_and_any_other_is_left_alone),
        TEST(a_paragraph_can_be_narrated_or_skipped_by_a_note),
        TEST(the_scripts_own_shots_are_asked_for),
        TEST(fades_and_dissolves_go_to_the_scenes_on_either_side),
        TEST(a_title_page_gives_a_title_card_and_an_end_card),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

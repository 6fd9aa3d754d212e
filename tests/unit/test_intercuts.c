/* Two places that are cut together, from the script to the shots. */
#include "base/names.h"
#include "support/directing.h"
#include "support/rehearsal.h"

#define OFFICE "INT. OFFICE\n\nKIT sits at the desk and picks up the phone.\n\nKIT\nYes?\n\n"
#define TALK                                                                                       \
    "MO\nHelp me, the soup is on fire again.\n\nKIT\nHave you tried a lid on it?\n\nMO\nNo.\n\n"   \
    "KIT\nWell, go and find one now.\n\nMO\nAll right, I am on my way.\n"

/* Each scene's set and speakers, with those who are only heard in brackets. */
static const char *cutting_of(const char *script)
{
    const char *text = "";
    const SkitEpisode *episode = directed(script, NULL);
    SKIT_EACH (const SkitScene, scene, episode->scenes) {
        text = skit_format(arena, "%s%s%s:", text, *text ? "; " : "", scene->set);
        SKIT_EACH (const SkitCue, cue, scene->cues)
            if (cue->type == SKIT_CUE_LINE)
                text =
                    skit_format(arena, cue->offscreen ? "%s (%s)" : "%s %s", text, cue->character);
    }
    return text;
}

static void each_speaker_is_seen_in_their_own_room(void **state)
{
    static const char *const scripts[] = {
        OFFICE "INTERCUT WITH:\n\nINT. KITCHEN\n\nMO paces.\n\n" TALK,
        OFFICE "INT. KITCHEN\n\nMO paces.\n\nINTERCUT - PHONE CALL\n\n" TALK,
    };
    for (size_t i = 0; i < SKIT_COUNT(scripts); i++)
        assert_string_equal(cutting_of(scripts[i]),
                            "office: kit; kitchen: mo; office: kit (mo) kit; kitchen: mo");
    assert_string_equal(cutting_of(OFFICE "INT. KITCHEN\n\nMO paces.\n\n.INTERCUT\n\n" TALK),
                        "office: kit; kitchen:; kitchen: mo; office: kit (mo) kit; kitchen: mo");
}

static void an_act_is_seen_where_its_doer_is(void **state)
{
    const SkitEpisode *episode = directed(
        OFFICE
        "INTERCUT WITH:\n\nINT. KITCHEN\n\nMO\nGoodbye for ever.\n\nKit sighs.\n\nMo shrugs.",
        NULL);
    assert_int_equal(episode->scenes.count, 4);
    assert_string_equal(episode->scenes.items[2].set, "office");
    assert_string_equal(acts_of(episode->scenes.items + 2), "kit sigh");
    assert_string_equal(acts_of(episode->scenes.items + 3), "mo shrug");
}

static void nothing_is_cut_to_unless_somebody_is_there_to_be_seen(void **state)
{
    assert_string_equal(
        cutting_of(OFFICE "INTERCUT WITH:\n\nINT. KITCHEN\n\nMO\nHelp me, please, at once.\n\n"
                          "KIT (V.O.)\nHave you tried a lid on it?"),
        "office: kit; kitchen: mo (kit)");
    assert_string_equal(cutting_of("INT. KITCHEN\n\nINTERCUT\n\n" TALK),
                        "kitchen: mo kit mo kit mo");
}

static void a_cut_back_finds_them_as_they_were(void **state)
{
    Rehearsal r = rehearse_directed(
        directed(OFFICE "INTERCUT WITH:\n\nINT. KITCHEN\n\nMO paces.\n\n" TALK, NULL));
    skit_check_grammar(r.timeline, r.poser, diags);
    assert_int_equal(skit_diags_count(diags, SKIT_WARNING), 0);
    r.scene = r.timeline->scenes.items + 2;
    assert_true(r.scene->shots.items[0].size <= SKIT_MS);
    const SkitActorState *kit = actor_at(&r, "kit", 0)->state;
    assert_int_equal(skit_posture_at(kit->track, 0)->posture, SKIT_SIT);
    assert_string_equal(kit->gestures[0].span->gesture, "phone");
    assert_true(kit->gestures[0].time_sec >= 0.5f);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(each_speaker_is_seen_in_their_own_room),
        TEST(an_act_is_seen_where_its_doer_is),
        TEST(nothing_is_cut_to_unless_somebody_is_there_to_be_seen),
        TEST(a_cut_back_finds_them_as_they_were),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

/* Wounds and deaths, and what one scene leaves to the next. */
#include <string.h>

#include "support/directing.h"

static void people_are_wounded_and_die(void **state)
{
    static const Reading readings[] = {
        {"The Chief sits against the wall, bleeding.", "chief sit_floor wall; chief wound"},
        {"The Chief is shot.", "chief take_hit; chief wound"},
        {"The Chief is stabbed in the leg.", "chief take_hit; chief wound"},
        {"The Chief is badly wounded.", "chief wound"},
        {"The Chief is dying.", "chief wound"},
        {"The Chief dies.", "chief die"},
        {"The Chief drops dead.", "chief die"},
        {"The Chief slumps, dead.", "chief slump; chief die"},
        {"The Chief is killed.", "chief die"},
        {"Otto kills the Chief.", "chief die"},
        {"The Chief dies. He nods. Everyone laughs.", "chief die; captain laugh; otto laugh"},
    };
    assert_readings(readings);
}

static void figures_of_speech_kill_nobody(void **state)
{
    static const char *const actions[] = {
        "The engine dies.",
        "The Chief dies laughing.",
        "The Chief dies a little inside.",
        "The Chief is dying to know.",
        "The Chief dies of embarrassment.",
        "The Chief does not die.",
        "The Chief nearly dies.",
        "The Chief would rather die.",
        "The Chief is dead wrong.",
        "Otto could kill the Chief.",
        "Otto kills the lights.",
        "The phone is dead.",
        "If Otto slips, the Chief is dead.",
        "The Chief drops dead.\n\nCHIEF\nOnly joking.",
    };
    for (size_t i = 0; i < SKIT_COUNT(actions); i++) {
        const char *acts = acts_of(on_the_bridge(actions[i]));
        require(!strstr(acts, "die") && !strstr(acts, "wound"), "%s: %s", actions[i], acts);
    }
}

static const SkitScene *after_a_death(const char *next)
{
    const char *script = "INT. CELLAR\n\nCARL sits against the wall, bleeding. He dies.\n\n"
                         "EXT. STREET\n\n%s\n\nINT. CELLAR\n\nMARA enters.";
    return directed(skit_format(arena, script, next), NULL)->scenes.items;
}

static void the_dead_are_found_where_they_died(void **state)
{
    const SkitScene *scenes = after_a_death("MARA weeps. Carl is gone. She looks for Carl.");
    assert_int_equal(scenes[1].cast.count, 1);
    assert_int_equal(scenes[2].cast.count, 1);
    const SkitOpening *carl = scenes[2].cast.items;
    assert_true(carl->stays && carl->dead && carl->wounded);
    assert_int_equal(carl->posture, SKIT_SIT_FLOOR);
}

static void a_scene_can_open_on_a_body(void **state)
{
    const SkitScene *scene = directed("CARL sits against the wall, dead.", NULL)->scenes.items;
    assert_true(scene->cast.items[0].dead);
    assert_string_equal(acts_of(scene), "");
}

static void whoever_is_shown_alive_was_not_dead(void **state)
{
    assert_int_equal(after_a_death("Carl strolls in.")[2].cast.count, 0);
    assert_int_equal(after_a_death("CARL\nFooled you.")[2].cast.count, 0);
}

static void a_wound_goes_with_its_owner(void **state)
{
    const SkitScene *scenes =
        directed("INT. CELLAR\n\nCARL is shot.\n\nEXT. STREET\n\nCarl waves.\n\nINT. CELLAR", NULL)
            ->scenes.items;
    assert_true(scenes[1].cast.items[0].wounded);
    assert_int_equal(scenes[2].cast.count, 0);
}

static void a_continuous_scene_keeps_people_and_props(void **state)
{
    const SkitScene *scenes =
        directed("INT. KITCHEN - DAY\n\nADA holds a book. BO puts down a key.\n\n"
                 "INT. KITCHEN - MOMENTS LATER\n\nAda leaves.\n\n"
                 "INT. HALLWAY - CONTINUOUS\n\nAda yawns.\n\nINT. HALLWAY - LATER\n\nBo yawns.",
                 NULL)
            ->scenes.items;
    assert_int_equal(scenes[1].cast.count, 2);
    assert_true(scenes[1].cast.items[0].stays && scenes[1].cast.items[1].stays);
    assert_true(SKIT_FIND(scenes[1].props, "key")->stays);
    assert_int_equal(scenes[2].cast.count, 1);
    assert_string_equal(SKIT_FIND(scenes[2].props, "book")->held_by, "ada");
    assert_int_equal(scenes[3].cast.count, 1);
    assert_int_equal(scenes[3].props.count, 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(people_are_wounded_and_die),
        TEST(figures_of_speech_kill_nobody),
        TEST(the_dead_are_found_where_they_died),
        TEST(a_scene_can_open_on_a_body),
        TEST(whoever_is_shown_alive_was_not_dead),
        TEST(a_wound_goes_with_its_owner),
        TEST(a_continuous_scene_keeps_people_and_props),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

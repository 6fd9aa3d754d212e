/* A show's running gags, and what the script may say against them. */
#include "support/directing.h"

static const char *with_gag(const char *action)
{
    const char *script =
        skit_format(arena, "INT. BRIDGE\n\nOTTO\nTea.\n\nCHIEF\nYes.\n\n%s", action);
    return acts_of(directed(script, gag_show)->scenes.items);
}

static void a_boiling_kettle_plays_the_whole_gag(void **state)
{
    static const char *const actions[] = {
        "The kettle boils.",
        "The bridge kettle is boiling.",
        "The kettle comes to the boil.",
        "The kettle begins to boil.",
        "Otto boils the kettle.",
        "The kettle boils.\n\nOTTO\nOh no.",
        "The kettle boils.\n\nINT. HALL\n\nThey float.",
    };
    for (size_t i = 0; i < SKIT_COUNT(actions); i++)
        assert_string_equal(with_gag(actions[i]),
                            "state kettle boiling; sound hiccup; float until a02s2; sound thud");
}

static void the_script_has_the_last_word_on_a_gag(void **state)
{
    assert_string_equal(with_gag("The kettle boils, but nothing floats this time."),
                        "state kettle boiling");
    assert_string_equal(with_gag("The kettle boils.\n\nOTTO\nWait.\n\nNobody floats."),
                        "state kettle boiling");
    assert_string_equal(
        with_gag("The kettle boils.\n\nThe kettle WHISTLES. The Chief whistles.\n\nOtto floats."),
        "state kettle boiling; sound whistle; chief whistle; float otto");
    assert_string_equal(with_gag("The kettle boils. The gravity holds."), "state kettle boiling");
    assert_string_equal(with_gag("The kettle boils. They stay on the floor."),
                        "state kettle boiling");
    assert_string_equal(with_gag("The kettle boils. Otto and the Chief do not float."),
                        "state kettle boiling");
    static const char *const exceptions[] = {
        "The kettle boils. Otto does not float.",
        "Otto boils the kettle. She doesn't float.",
        "The kettle boils. Otto's feet stay on the floor.",
        "The kettle boils.\n\nOtto stays on the deck.",
    };
    for (size_t i = 0; i < SKIT_COUNT(exceptions); i++)
        assert_string_equal(
            with_gag(exceptions[i]),
            "state kettle boiling; sound hiccup; float chief until a02s2; sound thud");
    assert_string_equal(with_gag("The kettle does not boil."), "");
    assert_string_equal(with_gag("The kettle is about to boil."), "");
    assert_string_equal(with_gag("The gravity HICCUPS."), "sound hiccup; float");
    assert_string_equal(with_gag("The kettle boils.\n\nOTTO\nOh.\n\nOtto floats two feet up."),
                        "state kettle boiling; float otto 60cm");
    assert_string_equal(with_gag("The kettle boils.\n\nOTTO\nOh.\n\nGravity THUDS back."),
                        "state kettle boiling; sound hiccup; float until a03s1; sound thud");
    assert_string_equal(
        with_gag("The kettle boils.\n\nThe kettle boils again. Nobody floats."),
        "state kettle boiling; sound hiccup; float until a02s2; sound thud; state kettle boiling");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(a_boiling_kettle_plays_the_whole_gag),
        TEST(the_script_has_the_last_word_on_a_gag),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

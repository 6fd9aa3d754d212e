#include <string.h>

#include "base/json.h"
#include "support/check.h"
#include "support/hearing.h"

static const char *said_with(const char *written, SkitPronunciations pronunciations)
{
    SkitVoice voice = plain_voice("slt", 190);
    return skit_recipe_for(arena, &voice, written, skit_lexicon_new(arena, pronunciations)).text;
}

#define assert_said(written, wanted)                                                               \
    assert_string_equal(said_with(written, (SkitPronunciations){0}), wanted)

static void plain_lines_are_left_alone(void **state)
{
    assert_said("The U.S., a well-known place; it's far.",
                "The U.S., a well-known place; it's far.");
}

static void numbers_and_years_are_said_in_words(void **state)
{
    assert_said(
        "0, 13, 101, 1,984, -5",
        "zero, thirteen, one hundred one, one thousand nine hundred eighty four, minus five");
    assert_said("2,000,005 or 3.14", "two million five or three point one four");
    assert_said("1984, 1900, 1905, 2005, 2024", "nineteen eighty four, nineteen hundred, nineteen "
                                                "oh five, two thousand five, twenty twenty four");
    assert_said("the 1980s, the '60s", "the nineteen eighties, the sixties");
    assert_said("21st, 12th, 40TH, 2/3, 1/2",
                "twenty first, twelfth, fortieth, two thirds, one half");
    assert_said("007, 911, 555-0199",
                "oh oh seven, nine one one, five five five, oh one nine nine");
    assert_said("5-10 of R2D2", "five to ten of R two D two");
}

static void times_money_and_measures_are_said_as_people_say_them(void **state)
{
    assert_said("4:30, 9:05pm, 7:00, 06:00 am",
                "four thirty, nine oh five P.M, seven o'clock, six A.M");
    assert_said("$1, $3.50, $0.01, £0.50",
                "one dollar, three dollars fifty, one cent, fifty pence");
    assert_said("$2.5 million, €40k, $1984",
                "two point five million dollars, forty thousand euros, one thousand nine hundred "
                "eighty four dollars");
    assert_said("1 km, 6ft, 90 mph", "one kilometer, six feet, ninety miles an hour");
}

static void abbreviations_are_said_in_full(void **state)
{
    assert_said("Dr. Hart vs. Mrs. Lee and Lt. Ray",
                "Doctor Hart versus Missus Lee and Lieutenant Ray");
    assert_said("St. Paul is on Elm St. now", "Saint Paul is on Elm Street now");
    assert_said("Tea, etc. No. 5 people live at No. 10.",
                "Tea, et cetera. No. five people live at number ten.");
}

static void dashes_and_dots_are_pauses(void **state)
{
    assert_said("I -- well—no… fine . . . yes", "I, well, no, fine, yes");
    assert_said("...but I was going to--", "but I was going to");
    assert_said("What?!... No!!!", "What? No!");
    assert_said("He left (again).", "He left, again.");
}

static void quotes_breaks_and_stray_symbols_are_not_read_out(void **state)
{
    assert_said("“It’s ‘fine’,”\nshe said.", "It's fine, she said.");
    assert_said("*very* _odd_ ~ <sir> 🙂 yes/no", "very odd sir yes no");
    assert_said("Salt & pepper, 50% off, £5, #9 at 3am",
                "Salt and pepper, fifty percent off, five pounds, number nine at three A.M");
}

static void accents_are_dropped_and_their_letters_kept(void **state)
{
    assert_said("Zoë's café, Straße, cafe\xcc\x81", "Zoe's cafe, Strasse, cafe");
}

static void shouts_are_words_and_initialisms_are_letters(void **state)
{
    assert_said("STOP! DON'T TRY IT, MR. SMITH. I'LL GO 2ND.",
                "stop! don't try it, Mister smith. I'll go second.");
    assert_said("The FBI, the CIA's DNA lab, TV.", "The F.B.I, the C.I.A's D.N.A lab, T.V.");
    assert_said("Henry VIII and George III", "Henry VIII and George III");
}

static void noises_drawls_and_stammers_are_not_spelt_out(void **state)
{
    assert_said("Hmmm. SHH! Nooooo, sweeeet", "hum. shush! No, sweet");
    assert_said("W-w-what? Th-that re-read", "what? that re-read");
}

static void pronunciations_take_whole_words_in_any_case(void **state)
{
    SkitPronunciation rows[] = {{"Don", "Dawn"},
                                {"Siobhán", "Shivawn"},
                                {"don juan", "Don Wahn"},
                                {"dawn", "dusk"},
                                {"", "x"}};
    SkitPronunciations show = {rows, SKIT_COUNT(rows)};
    assert_string_equal(said_with("SIOBHÁN’s donkey, DON. Don't abandon Don\nJuan.", show),
                        "Shivawn's donkey, Dawn. Don't abandon Don Wahn.");
}

static void each_of_many_pronunciations_finds_its_own_word(void **state)
{
    enum { count = 3000 };
    SkitPronunciations rows = {0};
    for (int i = count; i > 0; i--)
        SKIT_PUSH(arena, rows,
                  (SkitPronunciation){skit_format(arena, "Ü%d", i), skit_format(arena, "<%d>", i)});
    const SkitLexicon *lexicon = skit_lexicon_new(arena, rows);
    for (int i = 0; i <= count + 1; i++) {
        const char *word = skit_format(arena, "ü%d", i);
        assert_string_equal(skit_adopt(arena, skit_pronounced(lexicon, word, 100)),
                            i >= 1 && i <= count ? skit_format(arena, "<%d>", i) : word);
    }
}

static void a_phrase_that_breaks_off_falls_back_on_the_first_shorter_entry(void **state)
{
    SkitPronunciation rows[] = {{"new york city", "C"}, {"NEW", "A"}, {"new", "B"}, {"york", "Y"}};
    const SkitLexicon *lexicon =
        skit_lexicon_new(arena, (SkitPronunciations){rows, SKIT_COUNT(rows)});
    assert_string_equal(
        skit_adopt(arena, skit_pronounced(lexicon, "New York cityscape, New York City, new", 100)),
        "A Y cityscape, C, A");
}

static void what_cannot_be_said_is_kept_for_reading(void **state)
{
    assert_said("Привет, мир!", "Привет, мир!");
    assert_said("?!", "...");
    assert_said("", "...");
}

static void an_unknown_voice_is_told_the_nearest(void **state)
{
    SkitVoice voice;
    assert_false(skit_json_read_text(arena, &skit_voice_record, json_from("{'name': 'abw'}"),
                                     "show.json", &voice, diags));
    const SkitDiag *diag = skit_diags_find(diags, "voice.unknown");
    assert_non_null(diag);
    assert_string_equal(diag->where.pointer, "/name");
    assert_non_null(strstr(diag->hint, "awb"));
}

static void a_stored_recipe_needs_its_whole_voice(void **state)
{
    SkitRecipe whole = {plain_voice("rms", 100), "Hello."}, read;
    const char *text =
        skit_adopt(arena, skit_json_line(skit_json_write(&skit_recipe_record, &whole)));
    assert_true(skit_json_read_text(arena, &skit_recipe_record, text, "a.json", &read, diags));

    text = json_from("{'voice': {'name': 'rms', 'pitchHz': 100}, 'text': 'Hello.'}");
    assert_false(skit_json_read_text(arena, &skit_recipe_record, text, "a.json", &read, diags));
    assert_reported("voice.incomplete");
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(plain_lines_are_left_alone),
        TEST(numbers_and_years_are_said_in_words),
        TEST(times_money_and_measures_are_said_as_people_say_them),
        TEST(abbreviations_are_said_in_full),
        TEST(dashes_and_dots_are_pauses),
        TEST(quotes_breaks_and_stray_symbols_are_not_read_out),
        TEST(accents_are_dropped_and_their_letters_kept),
        TEST(shouts_are_words_and_initialisms_are_letters),
        TEST(noises_drawls_and_stammers_are_not_spelt_out),
        TEST(pronunciations_take_whole_words_in_any_case),
        TEST(each_of_many_pronunciations_finds_its_own_word),
        TEST(a_phrase_that_breaks_off_falls_back_on_the_first_shorter_entry),
        TEST(what_cannot_be_said_is_kept_for_reading),
        TEST(an_unknown_voice_is_told_the_nearest),
        TEST(a_stored_recipe_needs_its_whole_voice),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

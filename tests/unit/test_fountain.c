#include <glib.h>

#include "base/json.h"
#include "base/rng.h"
#include "support/script_outline.h"

static SkitScript *read_script(const char *text)
{
    return skit_fountain_read(arena, text, "test.fountain", diags);
}

#define assert_reads(text, outline) assert_string_equal(script_outline(read_script(text)), outline)

static void headings_have_a_prefix_or_a_full_stop(void **state)
{
    assert_reads("INT. HALL - DAY\n\next garden\n\nI/E. CAR #1-A.2#\n\nINT./EXT. VAN\n\n.Attic",
                 "heading:INT. HALL - DAY|heading:EXT GARDEN|heading:I/E. CAR#1-A.2|"
                 "heading:INT./EXT. VAN|heading:ATTIC");
    assert_reads("...and then.\n\nINTERCUT\n\nEXT. ROOM #4",
                 "action:...and then.|action:INTERCUT|heading:EXT. ROOM #4");
}

static void a_heading_is_found_without_its_blank_lines(void **state)
{
    assert_reads("## The voyage\nINT. GALLEY - DAY #4#\n\nOtto stirs a pot.",
                 "heading:INT. GALLEY - DAY#4|action:Otto stirs a pot.");
    assert_reads("INT. GALLEY - DAY\n[[check the pot]]\n\nOtto stirs.",
                 "heading:INT. GALLEY - DAY[[check the pot]]|action:Otto stirs.");
    assert_reads("CUT TO:\nINT. GALLEY - DAY\n\nOtto stirs.",
                 "transition:CUT TO:|heading:INT. GALLEY - DAY|action:Otto stirs.");
    assert_reads("FADE IN:\nINT. GALLEY\nOtto stirs.",
                 "action:FADE IN:|heading:INT. GALLEY|action:Otto stirs.");
    assert_reads("INT. GALLEY\nOTTO\nSoup.", "heading:INT. GALLEY|character:OTTO|dialogue:Soup.");
}

static void a_cue_is_capitals_of_any_alphabet_with_words_below(void **state)
{
    assert_reads("JO\nThe kettle is on.", "character:JO|dialogue:The kettle is on.");
    assert_reads("ÉLODIE (à côté)\nEntrez.\n\nSØREN\nTak.\n\nR2D2\nBeep.",
                 "character:ÉLODIE(à côté)|dialogue:Entrez.|character:SØREN|dialogue:Tak.|"
                 "character:R2D2|dialogue:Beep.");
    assert_reads("23\nSkidoo.", "action:23\nSkidoo.");
    assert_reads("OTTO\nNight, all.\n\n        FADE OUT:\n\nTHE END",
                 "character:OTTO|dialogue:Night, all.|action:FADE OUT:|action:THE END");
}

static void wrapped_action_is_no_cue_for_opening_in_capitals(void **state)
{
    static const char *const actions[] = {
        "ADA QUILL (70s), in a wet coat, shuts\nthe door.",
        "ADA (70s, Bo's\nmother) sits.",
        "ADA QUILL (70s)\nsits by the fire.",
        "CLOSE ON ADA\nShe blinks.",
        "ON SCREEN\nA map of the bay.",
        "ADA,\nstill in her coat, sits.",
        "A VAN IS HEARD BACKING UP TO THE FAR SIDE OF THE\nHOUSE. Ada looks up.",
    };
    for (size_t i = 0; i < SKIT_COUNT(actions); i++)
        assert_reads(actions[i], skit_format(arena, "action:%s", actions[i]));
    assert_reads("GUARD (2)\nHalt.", "character:GUARD(2)|dialogue:Halt.");
    assert_reads("ADA (into phone)\nand then?", "character:ADA(into phone)|dialogue:and then?");
}

static void a_cue_keeps_its_extensions_and_its_caret(void **state)
{
    assert_reads("ADA (V.O.)(cont'd)\nNow.\n\nBO (O.S.) ^\nNever.",
                 "character:ADA(V.O.)(cont'd)|dialogue:Now.|character:BO(O.S.)^|dialogue:Never.");
}

static void forcing_marks_decide_and_are_not_shown(void **state)
{
    assert_reads("!THUD\nThe crate lands.\n\n@McTavish\nMine.\n\n@花子\nはい。\n\n> Iris out.",
                 "action:THUD\nThe crate lands.|character:McTavish|dialogue:Mine.|character:花子|"
                 "dialogue:はい。|transition:Iris out.");
    assert_reads("> THE <\n>*END*<", "centered:THE\nEND");
    assert_reads("BANG\n!BANG", "action:BANG\nBANG");
}

static void a_speech_ends_at_a_blank_line(void **state)
{
    assert_reads("MARA\nSit.\n\nOtto sits.\n\nThe chair creaks.",
                 "character:MARA|dialogue:Sit.|action:Otto sits.|action:The chair creaks.");
}

static void a_speech_has_parentheticals_and_lyrics(void **state)
{
    assert_reads("OTTO\n(to Bo,\nsoftly)\nOne.\n(a) or (b)\n(beat)\n~Oh, the kettle\n~boils",
                 "character:OTTO|parenthetical:(to Bo,\nsoftly)|dialogue:One.\n(a) or (b)|"
                 "parenthetical:(beat)|lyric:Oh, the kettle\nboils");
    assert_reads("OTTO\n~Oh, the kettle boils", "character:OTTO|lyric:Oh, the kettle boils");
    assert_reads("OTTO\n#1 fan.\n!?\nSTOP", "character:OTTO|dialogue:#1 fan.\n!?\nSTOP");
}

static void two_spaces_hold_a_speech_open(void **state)
{
    assert_reads("ADA\nTen.\n  \nHit or stand?", "character:ADA|dialogue:Ten.\n\nHit or stand?");
    assert_reads("ADA\nTen.\n \nShe deals.", "character:ADA|dialogue:Ten.|action:She deals.");
    assert_reads("ADA\nTen.\n  \nBO\nHit.",
                 "character:ADA|dialogue:Ten.|character:BO|dialogue:Hit.");
}

static void the_outline_is_not_played(void **state)
{
    assert_reads("# Act\n= They meet.\n\nOne.\n===\nTwo.\n\nADA\n= aside\nYes.",
                 "action:One.|action:Two.|character:ADA|dialogue:Yes.");
}

static void notes_are_kept_apart(void **state)
{
    assert_reads("[[first]]\n\nAda [[or Bo?]] waves.\n\n[[two\n  \nparts]]\n\nADA\n[[sad]]\nHi.",
                 "action:Ada waves.[[first]][[or Bo?]][[two\n\nparts]]|character:ADA[[sad]]|"
                 "dialogue:Hi.");
    assert_not_reported("script.note_unclosed");
    assert_reads("Rain.\n\nA [[b\n\nc]] d.", "action:Rain.|action:A [[b|action:c]] d.");
    assert_reported("script.note_unclosed");
    assert_int_equal(skit_diags_find(diags, "script.note_unclosed")->where.line, 3);
}

static void the_boneyard_is_left_out_and_its_lines_are_counted(void **state)
{
    SkitScript *script = read_script("ADA\n/* No. */\nYes/* sir*/.\n/*\nBO\nHm.\n\n*/\nEXT. YARD");
    assert_string_equal(script_outline(script), "character:ADA|dialogue:Yes.|heading:EXT. YARD");
    assert_int_equal(script->elements.items[1].line, 3);
    assert_int_equal(script->elements.items[2].line, 9);
    assert_reads("Rain. /* Snow.", "action:Rain. /* Snow.");
    assert_reported("script.boneyard_unclosed");
}

static void emphasis_goes_and_other_stars_stay(void **state)
{
    assert_reads("*a* **b** ***c*** _d *e* f_", "action:a b c d e f");
    assert_reads("Dial *69, then *23. 2 * 3 in my_big_file.",
                 "action:Dial *69, then *23. 2 * 3 in my_big_file.");
    assert_reads("**\\*9765\\*** \\[[x]] \\/* C:\\dir", "action:*9765* [[x]] /* C:\\dir");
    assert_reads("One *two\nthree* four", "action:One *two\nthree* four");
    assert_reads("**INT. HALL**\n\n_ADA_\nHi.", "heading:INT. HALL|character:ADA|dialogue:Hi.");
}

static void the_title_page_is_keys_and_values(void **state)
{
    SkitScript *script = read_script(
        "Title:\n\t_**TEA**_\n   Part 2: Milk\nDraft Date: 1/2/2003\nStudio: None\n\nRain.");
    assert_string_equal(script_outline(script), "action:Rain.");
    assert_int_equal(script->title_page.count, 3);
    assert_string_equal(script->title_page.items[0].value, "TEA\nPart 2: Milk");
    assert_string_equal(script->title_page.items[1].key, "draft date");
    assert_reads("FADE IN:\n\nRain.", "action:FADE IN:|action:Rain.");
    assert_reads("A sign says: closed.", "action:A sign says: closed.");
}

static const char clean_script[] =
    "Title: Thé\nAuthor: Nobody\n\nINT. CAFÉ - DAY #2#\n\nRain. *Thunder*.\nMore [[wet]] rain.\n\n"
    "ÉLODIE (V.O.)\n(softly)\nBonjour.\n\nShe waves.\n\n@McCoy ^\n~La la\n\nCUT TO:\n\n"
    "/* Gone.\n\nAll gone. */\n.ROOF\n\n> THE END <\n";

static const char *as_json(const char *text)
{
    return skit_adopt(arena,
                      skit_json_line(skit_json_write(&skit_script_record, read_script(text))));
}

static const char *replaced(const char *text, const char *from, const char *to)
{
    GString *out = g_string_new(text);
    g_string_replace(out, from, to, 0);
    return skit_adopt(arena, g_string_free(out, FALSE));
}

static void a_file_reads_the_same_however_it_was_saved(void **state)
{
    static const char *const habits[][2] = {
        {"\n", "\r\n"},
        {"\n", "\r"},
        {"\n\n", "\r\n\r"},
        {"\n", " \n"},
        {"\n", "  \n"},
        {"\n", "\t\r\n"},
        {"\n", "\u00A0\n"},
        {" ", "\u00A0"},
        {"\n\n", "\n\t\n\t"},
        {"\n\n", "\n\n      "},
        {"É", "E\u0301"},
        {"é", "e\u0301"},
        {"INT. CAFÉ - DAY", "int. café - day"},
        {"ÉLODIE", "\u200BÉLODIE"},
    };
    for (size_t i = 0; i < SKIT_COUNT(habits); i++)
        assert_string_equal(as_json(replaced(clean_script, habits[i][0], habits[i][1])),
                            as_json(clean_script));
    assert_string_equal(as_json(skit_format(arena, "  %s", replaced(clean_script, "\n", "\n  "))),
                        as_json(clean_script));
}

static void the_json_always_has_elements_with_type_text_and_line(void **state)
{
    assert_string_equal(
        as_json("\nINT. HALL"),
        json_from("{'elements':[{'type':'heading','text':'INT. HALL','line':2}]}\n"));
    assert_string_equal(as_json("# Only a section"), json_from("{'elements':[]}\n"));
}

static void a_script_cut_off_anywhere_still_reads(void **state)
{
    for (const char *end = clean_script; *end; end = g_utf8_next_char(end))
        assert_script_is_sound(read_script(skit_strndup(arena, clean_script, end - clean_script)));
}

static void any_jumble_of_marks_reads(void **state)
{
    static const char *const bits[] = {
        "\n", "\n", "\n", "\n\n", "\n  \n", "ADA", "word", "INT. ", "TO:", "Title:", " ",
        "\t", "!",  "@",  "~",    ".",      ">",   "<",    "#",     "=",   "^",      "(",
        ")",  "*",  "_",  "\\",   "[[",     "]]",  "/*",   "*/",    "É",   "\u0301", "花"};
    SkitRng rng = skit_rng_for(1, "jumble");
    for (int run = 0; run < 20000; run++) {
        g_autoptr(GString) text = g_string_new(NULL);
        for (size_t count = 1 + skit_rng_below(&rng, 12); count; count--)
            g_string_append(text, bits[skit_rng_below(&rng, SKIT_COUNT(bits))]);
        assert_script_is_sound(read_script(text->str));
    }
}

/* In quadratic time any of these would outlast the test's time limit. */
static void one_enormous_paragraph_reads(void **state)
{
    static const char *const units[] = {"*a ", "[[", "/* ", "e\u0301", "a\n", "(\n"};
    for (size_t i = 0; i < SKIT_COUNT(units); i++) {
        g_autoptr(GString) text = g_string_new("ADA\n");
        while (text->len < 300000)
            g_string_append(text, units[i]);
        SkitScript *script = read_script(text->str);
        assert_int_equal(script->elements.count, 2);
        assert_true(strlen(script->elements.items[1].text) > text->len / 2);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(headings_have_a_prefix_or_a_full_stop),
        TEST(a_heading_is_found_without_its_blank_lines),
        TEST(a_cue_is_capitals_of_any_alphabet_with_words_below),
        TEST(wrapped_action_is_no_cue_for_opening_in_capitals),
        TEST(a_cue_keeps_its_extensions_and_its_caret),
        TEST(forcing_marks_decide_and_are_not_shown),
        TEST(a_speech_ends_at_a_blank_line),
        TEST(a_speech_has_parentheticals_and_lyrics),
        TEST(two_spaces_hold_a_speech_open),
        TEST(the_outline_is_not_played),
        TEST(notes_are_kept_apart),
        TEST(the_boneyard_is_left_out_and_its_lines_are_counted),
        TEST(emphasis_goes_and_other_stars_stay),
        TEST(the_title_page_is_keys_and_values),
        TEST(a_file_reads_the_same_however_it_was_saved),
        TEST(the_json_always_has_elements_with_type_text_and_line),
        TEST(a_script_cut_off_anywhere_still_reads),
        TEST(any_jumble_of_marks_reads),
        TEST(one_enormous_paragraph_reads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

#include <glib.h>

#include "support/script_outline.h"

#define PARAGRAPH(type, text) "<Paragraph Type='" type "'><Text>" text "</Text></Paragraph>\n"
#define DOCUMENT(content) "<FinalDraft>\n<Content>\n" content "</Content></FinalDraft>"

static SkitScript *read_script(const char *text)
{
    return skit_fdx_read(arena, text, "test.fdx", diags);
}

#define assert_reads(content, outline)                                                             \
    assert_string_equal(script_outline(read_script(DOCUMENT(content))), outline)

static void assert_refused(const char *text, const char *code, int32_t line)
{
    size_t before = diags->list.count;
    assert_null(read_script(text));
    assert_int_equal(diags->list.count, before + 1);
    assert_string_equal(SKIT_LAST(diags->list)->code, code);
    assert_int_equal(SKIT_LAST(diags->list)->where.line, line);
}

static void runs_of_text_are_one_speech(void **state)
{
    assert_reads("<Paragraph Type='Character'><Text Style=''>Mara (v.o.)</Text></Paragraph>"
                 "<Paragraph Type='Dialogue'><Text>Do</Text><Text> </Text><Text/>"
                 "<Text Style='Italic'>not</Text><Text> touch *it* &amp; go.</Text></Paragraph>",
                 "character:MARA(V.O.)|dialogue:Do not touch *it* & go.");
}

// clang-format off
static const char every_style[] = DOCUMENT(
    "<Paragraph Type='Scene Heading' Number='4A'><SceneProperties><Summary>"
        PARAGRAPH("Action", "Unprinted.")
    "</Summary></SceneProperties><Text>int. cafe\u0301</Text></Paragraph>\n"
    PARAGRAPH("Outline 1", "Act one")
    PARAGRAPH("Shot", "CLOSE ON THE POT")
    PARAGRAPH("General", "Steam.")
    PARAGRAPH("Action", " ")
    PARAGRAPH("General", "EXT. YARD")
    "<Paragraph><DualDialogue>"
        PARAGRAPH("Character", "ADA")
        PARAGRAPH("Parenthetical", "softly")
        PARAGRAPH("Dialogue", "One.")
        PARAGRAPH("Dialogue", "Two.")
        PARAGRAPH("Character", "BO")
        PARAGRAPH("Lyrics", "La la")
    "</DualDialogue></Paragraph>"
    PARAGRAPH("Transition", "Cut to:")
    "<Paragraph Type='Action' Alignment='Center'><ScriptNote>"
        PARAGRAPH("General", "Too soon?")
    "</ScriptNote><Text>THE END</Text></Paragraph>");
// clang-format on

static void each_style_becomes_its_element(void **state)
{
    SkitScript *script = read_script(every_style);
    assert_string_equal(script_outline(script),
                        "heading:INT. CAFÉ#4A|action:CLOSE ON THE POT|action:Steam.|"
                        "heading:EXT. YARD|character:ADA|parenthetical:(softly)|"
                        "dialogue:One.\nTwo.|character:BO^|lyric:La la|transition:CUT TO:|"
                        "centered:THE END[[Too soon?]]");
    assert_int_equal(script->elements.items[1].line, 6);
}

static void half_a_speech_is_action(void **state)
{
    assert_reads(PARAGRAPH("Dialogue", "Hello?") PARAGRAPH("Character", "ADA"),
                 "action:Hello?|action:ADA");
    assert_reported("script.no_speaker");
}

static void the_title_page_gives_title_and_author(void **state)
{
    SkitScript *script = read_script(
        "<FinalDraft><Content/><TitlePage><Content><Paragraph/>"
        "<Paragraph Alignment='Center'><Text>Tea</Text></Paragraph>"
        "<Paragraph Alignment='Center'><Text>Written by</Text></Paragraph>"
        "<Paragraph Alignment='Center'><Text>Nobody</Text></Paragraph>"
        "<Paragraph><Text>An address</Text></Paragraph></Content></TitlePage></FinalDraft>");
    assert_string_equal(script_outline(script), "");
    assert_int_equal(script->title_page.count, 3);
    assert_string_equal(script->title_page.items[0].value, "Tea");
    assert_string_equal(script->title_page.items[2].key, "author");
    assert_string_equal(script->title_page.items[2].value, "Nobody");
}

static void broken_or_foreign_xml_is_an_error_at_its_line(void **state)
{
    assert_refused(DOCUMENT("<Paragraph>\n<Text></Paragraph>\n\n"), "script.bad_xml", 4);
    assert_refused("<FinalDraft>\r<Content>\r&</Content>", "script.bad_xml", 3);
    assert_refused("INT. HALL - DAY", "script.bad_xml", 1);
    assert_refused("<?xml version='1.0'?>\n<html><Content/></html>", "script.not_fdx", 2);
    assert_refused("<FinalDraft/>", "script.not_fdx", 1);
}

static void no_other_file_is_pulled_in(void **state)
{
    const char *other = scratch_path("other.txt");
    assert_true(g_file_set_contents(other, "Words from elsewhere.", -1, NULL));
    assert_refused(skit_format(arena, "<!DOCTYPE FinalDraft [<!ENTITY e SYSTEM '%s'>]>%s", other,
                               DOCUMENT(PARAGRAPH("Action", "&e;"))),
                   "script.not_fdx", 1);
}

static void a_file_cut_off_anywhere_is_an_error(void **state)
{
    for (const char *end = every_style; *end; end = g_utf8_next_char(end)) {
        size_t before = skit_diags_count(diags, SKIT_ERROR);
        assert_null(read_script(skit_strndup(arena, every_style, end - every_style)));
        assert_int_equal(skit_diags_count(diags, SKIT_ERROR), before + 1);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(runs_of_text_are_one_speech),
        TEST(each_style_becomes_its_element),
        TEST(half_a_speech_is_action),
        TEST(the_title_page_gives_title_and_author),
        TEST(broken_or_foreign_xml_is_an_error_at_its_line),
        TEST(no_other_file_is_pulled_in),
        TEST(a_file_cut_off_anywhere_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

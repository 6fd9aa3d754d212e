/* Screenplays that other people wrote, in the tools that they use. */
#include <glib.h>

#include "base/file.h"
#include "base/json.h"
#include "base/rng.h"
#include "support/script_outline.h"

static const char *corpus_text(const char *name)
{
    const char *path = shared_path(skit_format(arena, "corpus/screenplays/%s", name));
    const char *text = skit_read_text(arena, path, diags);
    assert_non_null(text);
    return text;
}

static SkitScript *corpus_script(const char *name)
{
    SkitScript *script = g_str_has_suffix(name, ".fdx")
                             ? skit_fdx_read(arena, corpus_text(name), name, diags)
                             : skit_fountain_read(arena, corpus_text(name), name, diags);
    assert_non_null(script);
    assert_script_is_sound(script);
    return script;
}

static void assert_counts(const char *name, const json_t *expected)
{
    const SkitScript *script = corpus_script(name);
    json_int_t headings = 0, speeches = 0;
    SkitStrings speakers = {0};
    SKIT_EACH (const SkitScriptElement, element, script->elements) {
        headings += element->type == SKIT_SCRIPT_HEADING;
        speeches += element->type == SKIT_SCRIPT_CHARACTER;
        if (element->type == SKIT_SCRIPT_CHARACTER && !SKIT_FIND(speakers, element->text))
            SKIT_PUSH(arena, speakers, element->text);
    }
    assert_int_equal(headings, json_integer_value(json_object_get(expected, "scene_headings")));
    assert_int_equal(speeches, json_integer_value(json_object_get(expected, "dialogue_blocks")));
    const json_t *names = json_object_get(expected, "speakers");
    assert_int_equal(speakers.count, json_array_size(names));
    for (size_t i = 0; i < speakers.count; i++) {
        const char *speaker = json_string_value(json_array_get(names, i));
        require(SKIT_FIND(speakers, speaker), "%s never speaks in %s", speaker, name);
    }
}

static void headings_speeches_and_speakers_are_as_expected(void **state)
{
    json_t *all = skit_json_parse(corpus_text("expected.json"), "expected.json", diags), *expected;
    assert_true(json_object_size(all) > 0);
    const char *name;
    json_object_foreach (all, name, expected)
        assert_counts(name, expected);
    json_decref(all);
}

static const char *headings_and_speeches(const char *name, const char *extension)
{
    const SkitScript *whole = corpus_script(skit_format(arena, "%s.%s", name, extension));
    SkitScript kept = {0};
    SKIT_EACH (const SkitScriptElement, element, whole->elements)
        if (element->type != SKIT_SCRIPT_ACTION && element->type < SKIT_SCRIPT_TRANSITION)
            SKIT_PUSH(arena, kept.elements,
                      (SkitScriptElement){element->type, element->text,
                                          .extensions = element->extensions,
                                          .dual = element->dual});
    return script_outline(&kept);
}

static void twins_have_the_same_headings_and_speeches(void **state)
{
    static const char *const twins[] = {"brick-and-steel", "last-birthday-card", "big-fish"};
    for (size_t i = 0; i < SKIT_COUNT(twins); i++)
        assert_string_equal(headings_and_speeches(twins[i], "fdx"),
                            headings_and_speeches(twins[i], "fountain"));
    assert_string_equal(headings_and_speeches("final-draft-export", "fdx"),
                        headings_and_speeches("fade-in-export", "fdx"));
}

static void any_stretch_of_a_screenplay_reads(void **state)
{
    const char *text = corpus_text("last-birthday-card.fountain");
    size_t letters = g_utf8_strlen(text, -1), longest = 1500;
    SkitRng rng = skit_rng_for(1, "stretches");
    for (int run = 0; run < 200; run++) {
        glong start = (glong)skit_rng_below(&rng, letters - longest);
        g_autofree char *part =
            g_utf8_substring(text, start, start + (glong)skit_rng_below(&rng, longest));
        assert_script_is_sound(skit_fountain_read(arena, part, "part.fountain", diags));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(headings_speeches_and_speakers_are_as_expected),
        TEST(twins_have_the_same_headings_and_speeches),
        TEST(any_stretch_of_a_screenplay_reads),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

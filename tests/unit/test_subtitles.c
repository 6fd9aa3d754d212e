#include <glib.h>

#include "export/subtitles.h"
#include "support/check.h"

enum { scene_start = 100, scene_end = 1100 };

static SkitSubtitles subtitles_of(SkitLine *lines, size_t count, SkitSpan frames)
{
    SkitTimedScene scenes[] = {{0, scene_start}, {scene_start, scene_end, .lines = {lines, count}}};
    SkitTimeline timeline = {.fps = 24, .scenes = {scenes, SKIT_COUNT(scenes)}};
    return skit_subtitles_for(arena, &timeline, frames);
}

static const char *listed(SkitSubtitles subtitles)
{
    const char *list = "";
    SKIT_EACH (const SkitSubtitle, subtitle, subtitles)
        list = skit_format(arena, "%s[%d-%d %s]", list, subtitle->start_frame, subtitle->end_frame,
                           subtitle->text);
    return list;
}

static const SkitSpan whole_scene = {scene_start, scene_end};

static void people_who_speak_at_once_share_a_subtitle(void **state)
{
    SkitLine lines[] = {{0, 60, .text = "Tea?"}, {20, 40, .text = "Coffee,\n  please."}};
    assert_string_equal(listed(subtitles_of(lines, 2, whole_scene)),
                        "[0-20 Tea?][20-40 - Tea?\n- Coffee, please.][40-60 Tea?]");
    lines[1].end_frame = 56;
    assert_string_equal(listed(subtitles_of(lines, 2, whole_scene)),
                        "[0-20 Tea?][20-60 - Tea?\n- Coffee, please.]");
}

static void a_quick_word_stays_up_until_it_can_be_read(void **state)
{
    SkitLine lines[] = {{0, 6, .text = "No."}, {10, 16, .text = "Yes."}, {990, 996, .text = "Oh."}};
    assert_string_equal(listed(subtitles_of(lines, 3, (SkitSpan){0, scene_end})),
                        "[100-110 No.][110-128 Yes.][1090-1100 Oh.]");
}

static void a_range_may_start_and_end_in_the_middle_of_a_line(void **state)
{
    SkitLine lines[] = {{0, 40, .text = "A"}, {50, 90, .text = "B"}, {100, 140, .text = "C"}};
    assert_string_equal(listed(subtitles_of(lines, 3, (SkitSpan){130, 160})), "[0-10 A][20-30 B]");
}

static void a_long_speech_breaks_between_sentences(void **state)
{
    SkitLine line = {0, 202,
                     .text = "The kettle has been on that shelf since before the war, you know. "
                             "Nobody has ever dared to fill it up."};
    assert_string_equal(listed(subtitles_of(&line, 1, whole_scene)),
                        "[0-128 The kettle has been on that shelf since before the war, you know.]"
                        "[128-202 Nobody has ever dared to fill it up.]");
}

static void every_letter_of_a_speech_is_shown_in_pieces_that_fit(void **state)
{
    static const char *const units[] = {"word ", "a", "お茶です。", "Thé, thé! "};
    for (size_t i = 0; i < SKIT_COUNT(units); i++) {
        g_autoptr(GString) speech = g_string_new(NULL), shown = g_string_new(NULL);
        while (speech->len < 900)
            g_string_append(speech, units[i]);
        SkitSubtitles pieces =
            subtitles_of(&(SkitLine){0, 900, .text = speech->str}, 1, whole_scene);
        int32_t frame = 0;
        SKIT_EACH (const SkitSubtitle, piece, pieces) {
            assert_between(g_utf8_strlen(piece->text, -1), 10, 84);
            assert_int_equal(piece->start_frame, frame);
            frame = piece->end_frame;
            g_string_append_printf(shown, "%s%s", piece->text, strchr(units[i], ' ') ? " " : "");
        }
        assert_int_equal(frame, 900);
        assert_string_equal(shown->str, speech->str);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        TEST(people_who_speak_at_once_share_a_subtitle),
        TEST(a_quick_word_stays_up_until_it_can_be_read),
        TEST(a_range_may_start_and_end_in_the_middle_of_a_line),
        TEST(a_long_speech_breaks_between_sentences),
        TEST(every_letter_of_a_speech_is_shown_in_pieces_that_fit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}

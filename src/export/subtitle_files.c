#include "export/subtitle_files.h"

#include <glib.h>

/* Invisible, and never a place to break a line. */
static const char word_joiner[] = "\u2060";

/* Players built on FFmpeg pass subtitles on as ASS, in which \N breaks the line. */
static bool opens_ass_escape(const char *text)
{
    return text[0] == '\\' && text[1] && strchr("Nnh{}", text[1]);
}

static bool opens_entity(const char *text)
{
    size_t name = strspn(text + 1, "#" G_CSET_DIGITS G_CSET_a_2_z G_CSET_A_2_Z);
    return text[0] == '&' && name && text[1 + name] == ';';
}

/* SubRip has no escapes, so what a player would take for a tag, a command, an entity or a time is
 * parted after its first character. */
static char *srt_escape(const char *text)
{
    GString *safe = g_string_new(NULL);
    for (; *text; text++) {
        g_string_append_c(safe, *text);
        bool tag = *text == '<' && strchr(text, '>'), command = *text == '{' && strchr(text, '}');
        if (tag || command || opens_ass_escape(text) || opens_entity(text) ||
            g_str_has_prefix(text, "-->"))
            g_string_append(safe, word_joiner);
    }
    return g_string_free(safe, FALSE);
}

char *skit_vtt_escape(const char *text)
{
    GString *safe = g_string_new(NULL);
    for (; *text; text++) {
        if (strchr("&<>", *text))
            g_string_append(safe, *text == '&' ? "&amp;" : *text == '<' ? "&lt;" : "&gt;");
        else
            g_string_append_c(safe, *text);
        if (opens_ass_escape(text))
            g_string_append(safe, word_joiner);
    }
    return g_string_free(safe, FALSE);
}

static void add_time(GString *file, int32_t frame, int fps, char point)
{
    int64_t ms = ((int64_t)frame * 1000 + fps / 2) / fps;
    int sec = (int)(ms / 1000);
    g_string_append_printf(file, "%02d:%02d:%02d%c%03d", sec / 3600, sec / 60 % 60, sec % 60, point,
                           (int)(ms % 1000));
}

static const char *file_text(SkitArena *arena, SkitSubtitles subtitles, int fps, bool vtt)
{
    GString *file = g_string_new(vtt ? "WEBVTT\n\n" : "");
    for (size_t i = 0; i < subtitles.count; i++) {
        const SkitSubtitle *subtitle = &subtitles.items[i];
        g_autofree char *text = vtt ? skit_vtt_escape(subtitle->text) : srt_escape(subtitle->text);
        if (!vtt)
            g_string_append_printf(file, "%zu\n", i + 1);
        add_time(file, subtitle->start_frame, fps, vtt ? '.' : ',');
        g_string_append(file, " --> ");
        add_time(file, subtitle->end_frame, fps, vtt ? '.' : ',');
        g_string_append_printf(file, "\n%s\n\n", text);
    }
    return skit_adopt(arena, g_string_free(file, FALSE));
}

const char *skit_srt_text(SkitArena *arena, SkitSubtitles subtitles, int fps)
{
    return file_text(arena, subtitles, fps, false);
}

const char *skit_vtt_text(SkitArena *arena, SkitSubtitles subtitles, int fps)
{
    return file_text(arena, subtitles, fps, true);
}

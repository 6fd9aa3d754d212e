#include "pipeline/glyphs.h"

#include "draw/lettering.h"
#include "export/subtitles.h"

static const char *package_for(gunichar letter)
{
    enum { first_emoji = 0x1F000, last_emoji = 0x1FAFF };
    if (letter >= first_emoji && letter <= last_emoji)
        return "fonts-noto-color-emoji";
    return g_unichar_iswide(letter) ? "fonts-noto-cjk" : "fonts-noto-core";
}

static void add_text(GString *all, const char *text)
{
    if (text && !g_str_is_ascii(text))
        g_string_append_printf(all, "%s\n", text);
}

void skit_check_glyphs(const SkitPictureDesc *desc, SkitSpan frames, SkitDiags *diags)
{
    g_autoptr(GString) all = g_string_new(NULL);
    SKIT_EACH (const SkitTimedScene, scene, desc->timeline->scenes)
        SKIT_EACH (const SkitCaption, caption, scene->captions)
            if (scene->start_frame + caption->start_frame < frames.end_frame &&
                scene->start_frame + caption->end_frame > frames.start_frame)
                add_text(all, caption->text);
    if (desc->subtitles) {
        SkitArena *arena = skit_arena_new();
        SkitSubtitles subtitles = skit_subtitles_for(arena, desc->timeline, frames);
        SKIT_EACH (const SkitSubtitle, subtitle, subtitles)
            add_text(all, subtitle->text);
        skit_arena_free(arena);
    }

    gunichar letter = all->len ? skit_first_missing_letter(all->str) : 0;
    if (!letter)
        return;
    char written[8] = {0};
    g_unichar_to_utf8(letter, written);
    skit_warn(diags, skit_where_file(desc->path), "text.no_font",
              "no installed font has the letter %s (U+%04X), so it is drawn as a box", written,
              letter);
    skit_hint(diags, "sudo apt install %s, or any other font that has it", package_for(letter));
}

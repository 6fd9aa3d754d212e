#include "pipeline/film_kinds.h"

#include <glib.h>

#include "base/names.h"

bool skit_film_kind_of(const char *path, SkitFilmKind *kind, SkitDiags *diags)
{
    static const char *const endings[] = {".mp4", ".webm", ".gif", ".png", NULL};
    const char *dot = strrchr(path, '.');
    g_autofree char *ending = g_ascii_strdown(dot ? dot : "", -1);
    int32_t index = skit_name_index(endings, ending);
    if (index >= 0) {
        *kind = (SkitFilmKind)index;
        return true;
    }
    skit_error(diags, skit_where_file(path), "output.unknown_kind",
               "a film's name must end in .mp4, .webm, .gif or .png");
    skit_hint(diags, "frames/%%04d.png gives a picture for each frame; for subtitles, sound or a "
                     "storyboard, use skit export");
    return false;
}

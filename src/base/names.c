#include "base/names.h"

#include <glib.h>

/* GLib composes in quadratic time, so it is given one short piece at a time. Nothing composes
 * with the ASCII character after it. */
char *skit_composed(SkitArena *arena, const char *text)
{
    const size_t piece_bytes = 256;
    GString *out = g_string_new(NULL);
    while (*text) {
        const char *end = text + strnlen(text, piece_bytes);
        const char *limit = end + strnlen(end, piece_bytes);
        while (end < limit && (*end & 0x80))
            end++;
        while ((*end & 0xC0) == 0x80)
            end++;
        g_autofree char *piece = g_utf8_normalize(text, end - text, G_NORMALIZE_NFC);
        g_string_append(out, piece);
        text = end;
    }
    return skit_adopt(arena, g_string_free(out, FALSE));
}

const char *skit_slug(SkitArena *arena, const char *name)
{
    const char *composed = g_utf8_validate(name, -1, NULL) ? skit_composed(arena, name) : "";
    GString *slug = g_string_new(NULL);
    bool between_words = false;
    for (const char *at = composed; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (g_unichar_isalnum(letter) || g_unichar_ismark(letter)) {
            if (between_words && slug->len)
                g_string_append_c(slug, '-');
            g_string_append_unichar(slug, g_unichar_tolower(letter));
            between_words = false;
        } else if (letter != '\'' && letter != 0x2019) {
            between_words = true;
        }
    }
    return skit_adopt(arena, g_string_free(slug, FALSE));
}

int32_t skit_name_index(const char *const *names, const char *name)
{
    for (int32_t i = 0; names[i]; i++)
        if (skit_same(names[i], name))
            return i;
    return -1;
}

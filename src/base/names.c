#include "base/names.h"

#include <glib.h>

const char *skit_slug(SkitArena *arena, const char *name)
{
    g_autofree char *composed = g_utf8_normalize(name, -1, G_NORMALIZE_NFC);
    GString *slug = g_string_new(NULL);
    bool between_words = false;
    for (const char *at = composed; at && *at; at = g_utf8_next_char(at)) {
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

/* The edit distance between the first bytes of two names, whatever their case. */
static size_t edits_between(const char *a, const char *b)
{
    enum { longest = 48 };
    size_t row[longest + 1], width = strnlen(b, longest), height = strnlen(a, longest);
    for (size_t x = 0; x <= width; x++)
        row[x] = x;
    for (size_t y = 1; y <= height; y++) {
        size_t diagonal = row[0];
        row[0] = y;
        for (size_t x = 1; x <= width; x++) {
            size_t swap = diagonal + (g_ascii_tolower(a[y - 1]) != g_ascii_tolower(b[x - 1]));
            size_t skip = MIN(row[x], row[x - 1]) + 1;
            diagonal = row[x];
            row[x] = MIN(swap, skip);
        }
    }
    return row[width];
}

void skit_suggest(SkitSuggestion *suggestion, const char *name)
{
    if (!name || !*name)
        return;
    if (suggestion->count < SKIT_COUNT(suggestion->offered))
        suggestion->offered[suggestion->count] = name;
    suggestion->count++;

    size_t distance = edits_between(suggestion->wanted, name);
    if (!suggestion->nearest || distance < suggestion->distance) {
        suggestion->nearest = name;
        suggestion->distance = distance;
    }
}

void skit_hint_suggestion(SkitDiags *diags, const SkitSuggestion *suggestion)
{
    if (!suggestion->nearest)
        return;
    if (suggestion->distance <= (strlen(suggestion->wanted) + 1) / 3) {
        skit_hint(diags, "did you mean \"%s\"?", suggestion->nearest);
    } else if (suggestion->count <= SKIT_COUNT(suggestion->offered)) {
        g_autoptr(GString) all = g_string_new(NULL);
        for (size_t i = 0; i < suggestion->count; i++)
            g_string_append_printf(all, "%s%s", i ? ", " : "", suggestion->offered[i]);
        skit_hint(diags, "the choices are: %s", all->str);
    } else {
        skit_hint(diags, "the nearest is \"%s\"", suggestion->nearest);
    }
}

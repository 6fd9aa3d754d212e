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

/* The edit distance between the first bytes of two names, whatever their case. Two letters that
 * have changed places are one slip. */
static size_t edits_between(const char *a, const char *b)
{
    enum { longest = 48 };
    size_t rows[3][longest + 1], width = strnlen(b, longest), height = strnlen(a, longest);
    for (size_t x = 0; x <= width; x++)
        rows[0][x] = x;
    for (size_t y = 1; y <= height; y++) {
        size_t *row = rows[y % 3];
        const size_t *last = rows[(y + 2) % 3], *before = rows[(y + 1) % 3];
        row[0] = y;
        for (size_t x = 1; x <= width; x++) {
            size_t change = last[x - 1] + (g_ascii_tolower(a[y - 1]) != g_ascii_tolower(b[x - 1]));
            size_t skip = MIN(last[x], row[x - 1]) + 1;
            row[x] = MIN(change, skip);
            if (x > 1 && y > 1 && a[y - 1] == b[x - 2] && a[y - 2] == b[x - 1])
                row[x] = MIN(row[x], before[x - 2] + 1);
        }
    }
    return rows[height % 3][width];
}

/* As "cap" is of "baseball-cap". */
static bool is_word_of(const char *word, const char *name)
{
    size_t length = strlen(word);
    const char *at = length ? strstr(name, word) : NULL;
    return at && (at == name || strchr("-_", at[-1])) && strchr("-_", at[length]);
}

static size_t most_slips(const char *wanted)
{
    return (strlen(wanted) + 1) / 3;
}

void skit_suggest(SkitSuggestion *suggestion, const char *name)
{
    if (!name || !*name)
        return;
    if (suggestion->count < SKIT_COUNT(suggestion->offered))
        suggestion->offered[suggestion->count] = name;
    suggestion->count++;

    size_t distance = edits_between(suggestion->wanted, name);
    if (is_word_of(suggestion->wanted, name))
        distance = MIN(distance, most_slips(suggestion->wanted) + 1);
    if (!suggestion->nearest || distance < suggestion->distance) {
        suggestion->nearest = name;
        suggestion->distance = distance;
    }
}

bool skit_is_near_miss(const SkitSuggestion *suggestion)
{
    return suggestion->nearest && suggestion->distance <= most_slips(suggestion->wanted);
}

static char *hint_for(const SkitSuggestion *suggestion)
{
    if (!suggestion->nearest)
        return NULL;
    if (skit_is_near_miss(suggestion))
        return g_strdup_printf("did you mean \"%s\"?", suggestion->nearest);
    if (suggestion->count > SKIT_COUNT(suggestion->offered))
        return g_strdup_printf("the nearest is \"%s\"", suggestion->nearest);
    GString *all = g_string_new("the choices are: ");
    for (size_t i = 0; i < suggestion->count; i++)
        g_string_append_printf(all, "%s%s", i ? ", " : "", suggestion->offered[i]);
    return g_string_free(all, FALSE);
}

void skit_hint_suggestion(SkitDiags *diags, const SkitSuggestion *suggestion)
{
    g_autofree char *hint = hint_for(suggestion);
    if (hint)
        skit_hint(diags, "%s", hint);
}

char *skit_name_hint(const char *typed, const char *const *names)
{
    SkitSuggestion suggestion = {.wanted = typed};
    for (; *names; names++)
        skit_suggest(&suggestion, *names);
    return hint_for(&suggestion);
}

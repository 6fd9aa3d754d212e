/* Which name a mistyped one was meant to be. */
#include <glib.h>

#include "base/names.h"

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

#include "voice/lexicon.h"

#include <glib.h>

struct SkitLexicon {
    SkitPronunciation *entries; /* Their words are folded, and in the order of their bytes. */
    size_t count;
};

/* Letters and apostrophes are compared without their case or their curl. */
static gunichar folded_at(const char *text)
{
    gunichar letter = g_utf8_get_char(text);
    return letter == U'’' ? '\'' : g_unichar_isspace(letter) ? ' ' : g_unichar_tolower(letter);
}

static int by_word(const void *a, const void *b, void *unused)
{
    (void)unused;
    return strcmp(((const SkitPronunciation *)a)->word, ((const SkitPronunciation *)b)->word);
}

const SkitLexicon *skit_lexicon_new(SkitArena *arena, SkitPronunciations rows)
{
    SkitLexicon *lexicon = SKIT_NEW(arena, SkitLexicon);
    lexicon->entries = SKIT_NEW_ARRAY(arena, SkitPronunciation, rows.count);
    SKIT_EACH (const SkitPronunciation, row, rows) {
        g_autoptr(GString) word = g_string_new(NULL);
        for (const char *at = row->word; *at; at = g_utf8_next_char(at))
            g_string_append_unichar(word, folded_at(at));
        lexicon->entries[lexicon->count++] =
            (SkitPronunciation){skit_strdup(arena, word->str), row->say};
    }
    g_qsort_with_data(lexicon->entries, (int)rows.count, sizeof *rows.items, by_word, NULL);
    return lexicon;
}

/* The entries whose first `length` bytes are those that have been read. */
typedef struct {
    const SkitPronunciation *first, *end;
    size_t length;
} Candidates;

static const SkitPronunciation *first_from(Candidates c, int byte)
{
    while (c.first < c.end) {
        const SkitPronunciation *middle = c.first + (c.end - c.first) / 2;
        if ((unsigned char)middle->word[c.length] < byte)
            c.first = middle + 1;
        else
            c.end = middle;
    }
    return c.first;
}

static Candidates narrowed(Candidates c, gunichar letter)
{
    char bytes[6];
    for (int i = 0, count = g_unichar_to_utf8(letter, bytes); i < count; i++) {
        int byte = (unsigned char)bytes[i];
        c = (Candidates){first_from(c, byte), first_from(c, byte + 1), c.length + 1};
    }
    return c;
}

/* "Otto" is a word of "Otto's", but "Don" is not one of "don't". */
static bool ends_a_word(const char *at)
{
    bool negated = folded_at(at) == '\'' && folded_at(g_utf8_next_char(at)) == 't';
    return !negated && !g_unichar_isalnum(g_utf8_get_char(at));
}

/* How the longest entry that the text starts with is said, or NULL. It sets `end` to just past it.
 */
static const char *longest_at(const SkitLexicon *lexicon, const char *text, const char **end)
{
    const char *say = NULL;
    Candidates c = {lexicon->entries, lexicon->entries + lexicon->count};
    while (*text && c.first < c.end) {
        c = narrowed(c, folded_at(text));
        text = g_utf8_next_char(text);
        if (c.first < c.end && !c.first->word[c.length] && ends_a_word(text)) {
            say = c.first->say;
            *end = text;
        }
    }
    return say;
}

char *skit_pronounced(const SkitLexicon *lexicon, const char *text, size_t most_letters)
{
    const size_t most_bytes_a_letter = 4;
    GString *said = g_string_new(NULL);
    bool in_word = false;
    while (*text && said->len / most_bytes_a_letter <= most_letters) {
        const char *end = g_utf8_next_char(text);
        const char *say = lexicon && !in_word ? longest_at(lexicon, text, &end) : NULL;
        in_word = g_unichar_isalnum(g_utf8_get_char(text));
        if (say)
            g_string_append(said, say);
        else
            g_string_append_len(said, text, end - text);
        text = end;
    }
    return g_string_free(said, FALSE);
}

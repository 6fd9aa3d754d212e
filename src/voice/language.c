#include "voice/language.h"

#include <glib.h>

/* The first that a line has decides, so that kana among ideographs makes it Japanese. */
static const struct {
    GUnicodeScript script;
    const char *language;
} languages[] = {
    {G_UNICODE_SCRIPT_HIRAGANA, "ja"},   {G_UNICODE_SCRIPT_KATAKANA, "ja"},
    {G_UNICODE_SCRIPT_HANGUL, "ko"},     {G_UNICODE_SCRIPT_HAN, "cmn"},
    {G_UNICODE_SCRIPT_CYRILLIC, "ru"},   {G_UNICODE_SCRIPT_GREEK, "el"},
    {G_UNICODE_SCRIPT_ARABIC, "ar"},     {G_UNICODE_SCRIPT_HEBREW, "he"},
    {G_UNICODE_SCRIPT_DEVANAGARI, "hi"}, {G_UNICODE_SCRIPT_BENGALI, "bn"},
    {G_UNICODE_SCRIPT_GURMUKHI, "pa"},   {G_UNICODE_SCRIPT_GUJARATI, "gu"},
    {G_UNICODE_SCRIPT_TAMIL, "ta"},      {G_UNICODE_SCRIPT_TELUGU, "te"},
    {G_UNICODE_SCRIPT_KANNADA, "kn"},    {G_UNICODE_SCRIPT_MALAYALAM, "ml"},
    {G_UNICODE_SCRIPT_SINHALA, "si"},    {G_UNICODE_SCRIPT_THAI, "th"},
    {G_UNICODE_SCRIPT_MYANMAR, "my"},    {G_UNICODE_SCRIPT_GEORGIAN, "ka"},
    {G_UNICODE_SCRIPT_ARMENIAN, "hy"},   {G_UNICODE_SCRIPT_ETHIOPIC, "am"},
};

SkitWriting skit_writing_of(const char *text)
{
    const size_t ideograph_letters = 3;
    SkitWriting writing = {0};
    size_t first = G_N_ELEMENTS(languages);
    for (; *text; text = g_utf8_next_char(text)) {
        gunichar letter = g_utf8_get_char(text);
        GUnicodeScript script = g_unichar_get_script(letter);
        if (!g_unichar_isalnum(letter))
            continue;
        if (g_ascii_isalnum(*text) || script == G_UNICODE_SCRIPT_LATIN)
            writing.latin++;
        else
            writing.others += g_unichar_iswide(letter) ? ideograph_letters : 1;
        writing.ideographs |= script == G_UNICODE_SCRIPT_HAN;
        for (size_t i = 0; i < first; i++)
            if (languages[i].script == script)
                first = i;
    }
    writing.language = first < G_N_ELEMENTS(languages) ? languages[first].language : NULL;
    return writing;
}

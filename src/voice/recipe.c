/* Written dialogue into text for an engine that knows only ASCII, and that reads out or trips over
 * the marks that a writer uses for rhythm. */
#include <glib.h>

#include "base/names.h"
#include "voice/language.h"
#include "voice/numbers.h"
#include "voice/voice.h"

/* Spelt out although they could be read as words. Those that could not are found by rule. */
static const char *const initialisms[] = {
    "AI",   "AKA", "ATM",  "CEO", "CIA", "CPU", "CSI",  "DA",  "DEA", "DIY", "DOA", "DUI",
    "EKG",  "EMP", "EMT",  "ER",  "ESP", "ETA", "EU",   "FYI", "ICU", "ID",  "IOU", "IQ",
    "IRS",  "LA",  "LAPD", "MIT", "NY",  "NYC", "NYPD", "OCD", "OJ",  "POV", "SOS", "SUV",
    "UCLA", "UFO", "UK",   "USA", "USB", "USS", "USSR", "UV",  "VIP", NULL};

/* Said as words although they have no vowel. */
static const char *const titles[] = {"MR", "MRS", "MS", "DR", "ST", "JR", "SR", NULL};

/* The pairs of consonants that an English word can start with. */
static const char onsets[] = "BL BR CH CL CR CZ DR DW FL FR GH GL GN GR GW KH KL KN KR LL MC PF PH "
                             "PL PN PR PS PT RH SC SH SK SL SM SN SP SQ ST SV SW TH TR TS TW VL VR "
                             "WH WR ZH";

/* Noises, which the engine would spell letter by letter or give a vowel for each one written. */
static const struct {
    const char *written, *said;
} noises[] = {
    {"^h+m+$", "hum"},    {"^m{2,}$", "um"},     {"^m+h+m+$", "um hum"}, {"^s+h+$", "shush"},
    {"^p+s+t+$", "hist"}, {"^g+r{2,}$", "gur"},  {"^b+r{2,}$", "burr"},  {"^p+f+t*$", "puff"},
    {"^a+h+$", "ah"},     {"^a+r+g+h+$", "arg"}, {"^u+g+h+$", "ug"},     {"^tsk$", "tisk"},
    {"^www$", "W.W.W"},
};

static const struct {
    const char *written, *said;
} signs[] = {
    {"&", " and "},     {"@", " at "},     {"+", " plus "},  {"=", " equals "}, {"%", " percent "},
    {"°", " degrees "}, {"½", " a half "}, {"×", " times "}, {"‘", "'"},        {"’", "'"},
    {"ʼ", "'"},         {"`", "'"},        {"–", "--"},      {"—", "--"},       {"―", "--"},
    {"‐", "-"},         {"‑", "-"},        {"…", "..."},     {"(", " --"},      {")", "-- "},
};

/* In order, once the text is plain. */
static const struct {
    const char *pattern, *replacement;
} tidyings[] = {
    /* Signs that mean something only beside a number. */
    {"#(?=\\d)", "number "},
    {"(?i)(?<=\\d) ?([ap])m\\b", " \\u\\1.M"},
    {"#|[$£€](?!\\d)|(?<!\\d)/|/(?!\\d)", " "},
    /* Quotation marks, and the stammer in "W-what", which would be read as a letter. */
    {"(?<![[:alnum:]])'|'(?![[:alnum:]])", ""},
    {"(?i)\\b([b-df-hj-np-tv-z]{1,2})-(?=\\1)", ""},
    /* A dash is a pause, and so are dots. */
    {"-{2,}|(?<![[:alnum:]])-(?!\\d)|-(?![[:alnum:]])", ", "},
    {"\\.(?: ?\\.)+", ", "},
    /* One space between words, and one mark after a word, except as in "U.S.,". */
    {"\\s+", " "},
    {" (?=[,;:!?]|\\.(?!\\d))", ""},
    {"[,;:]*([.!?])[.,;:!?]+(?<![[:alpha:]]\\.,)|[,;:]+([.!?])", "\\1\\2"},
    {",{2,}", ","},
    {"^(?:[ ,;:!?]|\\.(?!\\d))+|[ ,;:]+$", ""},
};

/* Compiled once, since a feature film asks for them a thousand times. */
typedef struct {
    GRegex *noises[SKIT_COUNT(noises)];
    GRegex *tidyings[SKIT_COUNT(tidyings)];
} Patterns;

static gpointer compile_patterns(gpointer storage)
{
    Patterns *compiled = storage;
    for (size_t i = 0; i < SKIT_COUNT(noises); i++)
        compiled->noises[i] = g_regex_new(noises[i].written, G_REGEX_CASELESS, 0, NULL);
    for (size_t i = 0; i < SKIT_COUNT(tidyings); i++)
        compiled->tidyings[i] = g_regex_new(tidyings[i].pattern, 0, 0, NULL);
    return compiled;
}

static const Patterns *patterns(void)
{
    static Patterns storage;
    static GOnce once = G_ONCE_INIT;
    return g_once(&once, compile_patterns, &storage);
}

static void append_plain(GString *plain, const char *at)
{
    for (size_t i = 0; i < SKIT_COUNT(signs); i++) {
        if (g_str_has_prefix(at, signs[i].written)) {
            g_string_append(plain, signs[i].said);
            return;
        }
    }
    gunichar letter = g_utf8_get_char(at);
    if (letter > 0x7f && g_unichar_get_script(letter) == G_UNICODE_SCRIPT_LATIN) {
        g_autofree char *accented = g_utf8_substring(at, 0, 1);
        g_autofree char *bare = g_str_to_ascii(accented, "C");
        g_string_append(plain, g_strdelimit(bare, "?", ' '));
    } else if (g_unichar_isalnum(letter) || g_utf8_strchr(".,;:!?'-/#$£€", -1, letter)) {
        /* Other alphabets stay, so that the take can be long enough to read them. */
        g_string_append_unichar(plain, letter);
    } else if (!g_unichar_iszerowidth(letter) && !g_utf8_strchr("*\"“”\u00ad", -1, letter)) {
        g_string_append_c(plain, ' ');
    }
}

static char *plain_text(const char *text)
{
    GString *plain = g_string_new(NULL);
    for (; *text; text = g_utf8_next_char(text))
        append_plain(plain, text);

    char *tidy = g_string_free(plain, FALSE);
    for (size_t i = 0; i < SKIT_COUNT(tidyings); i++) {
        g_autofree char *before = tidy;
        tidy = g_regex_replace(patterns()->tidyings[i], before, -1, 0, tidyings[i].replacement, 0,
                               NULL);
        if (!tidy) /* The text is beyond the matcher's limits. */
            tidy = g_steal_pointer(&before);
    }
    return tidy;
}

static bool is_initialism(const char *capitals)
{
    const size_t longest = 5;
    size_t length = strlen(capitals), consonants = strcspn(capitals, "AEIOUY");
    if (skit_name_index(initialisms, capitals) >= 0)
        return true;
    if (length > longest || consonants < 2)
        return false;
    return consonants == length || !strstr(onsets, (const char[]){capitals[0], capitals[1], 0});
}

/* "Noooo" is "No", and "sweeeet" is "sweet". */
static void append_undrawled(GString *said, const char *word)
{
    while (*word) {
        size_t run = strspn(word, (const char[]){*word, 0});
        bool doubles = *word == 'e' || (word[run] && strchr("olsft", *word));
        size_t kept = run <= 2 ? run : doubles ? 2 : 1;
        g_string_append_len(said, word, (gssize)kept);
        word += run;
    }
}

/* An ending follows an apostrophe: the T of DON'T. */
static void append_word(GString *said, char *word, bool is_ending)
{
    for (size_t i = 0; i < SKIT_COUNT(noises); i++) {
        if (g_regex_match(patterns()->noises[i], word, 0, NULL)) {
            g_string_append(said, noises[i].said);
            return;
        }
    }
    if (!word[strspn(word, "IVX")]) { /* A Roman numeral, which the engine reads for itself. */
        g_string_append(said, word);
        return;
    }
    size_t capitals = strspn(word, G_CSET_A_2_Z);
    bool shouted = !word[capitals] && (capitals > 1 || is_ending);
    bool title = skit_name_index(titles, word) >= 0;
    if (shouted && !is_ending && !title && is_initialism(word)) {
        for (const char *letter = word; *letter; letter++)
            g_string_append_printf(said, letter[1] ? "%c." : "%c", *letter);
        return;
    }
    for (size_t i = title ? 1 : 0; shouted && word[i]; i++)
        word[i] = g_ascii_tolower(word[i]);
    append_undrawled(said, word);
}

static char *spoken_words(const char *text)
{
    GString *said = g_string_new(NULL);
    for (const char *at = text; *at;) {
        size_t letters = strspn(at, G_CSET_A_2_Z G_CSET_a_2_z);
        if (!letters) {
            g_string_append_c(said, *at++);
            continue;
        }
        g_autofree char *word = g_strndup(at, letters);
        append_word(said, word, at > text && at[-1] == '\'');
        at += letters;
    }
    return g_string_free(said, FALSE);
}

static char *english_text(const char *text)
{
    g_autofree char *plain = plain_text(text);
    g_autofree char *spelt = skit_spell_out(plain);
    return spoken_words(spelt);
}

/* Each language's engine knows its own numbers and marks, but would read out emphasis and emoji. */
static char *foreign_text(const char *text)
{
    g_autoptr(GRegex) unsaid = g_regex_new("[\\s\\p{Cc}\\p{So}*_~<>\\[\\]]+", 0, 0, NULL);
    char *tidy = g_regex_replace_literal(unsaid, text, -1, 0, " ", 0, NULL);
    return tidy ? g_strstrip(tidy) : g_strdup("");
}

SkitRecipe skit_recipe_for(SkitArena *arena, const SkitVoice *voice, const char *written,
                           const SkitLexicon *lexicon)
{
    SkitRecipe recipe = {*voice};
    g_autofree char *respelt = skit_pronounced(lexicon, written, SKIT_MAX_SAID_LETTERS);
    if (g_utf8_strlen(respelt, -1) > SKIT_MAX_SAID_LETTERS) {
        recipe.text = skit_strdup(arena, respelt); /* For skit_recipe_check to refuse. */
        return recipe;
    }
    SkitWriting writing = skit_writing_of(respelt);
    if (skit_is_english(voice->language) && writing.others >= writing.latin) {
        recipe.voice.language = writing.language;
        recipe.voice.piper = NULL;
    }
    const char *said =
        skit_adopt(arena, skit_is_english(recipe.voice.language) ? english_text(respelt)
                                                                 : foreign_text(respelt));
    recipe.text = *said ? said : "...";
    if (!writing.latin && !writing.others)
        recipe.voice.piper = NULL;
    return recipe;
}

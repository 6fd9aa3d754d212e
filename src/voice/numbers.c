/* Each engine has its own way with "1984" or "$3.50", and a mouth is aligned by having one engine
 * say what another said. So they are all given words. */
#include "voice/numbers.h"

#include <glib.h>
#include <stdbool.h>
#include <string.h>

static const char *const small[] = {"zero",    "one",     "two",       "three",    "four",
                                    "five",    "six",     "seven",     "eight",    "nine",
                                    "ten",     "eleven",  "twelve",    "thirteen", "fourteen",
                                    "fifteen", "sixteen", "seventeen", "eighteen", "nineteen"};
static const char *const tens[] = {"twenty", "thirty",  "forty",  "fifty",
                                   "sixty",  "seventy", "eighty", "ninety"};
static const char *const thousands[] = {"", "thousand", "million", "billion", "trillion"};

typedef struct {
    const char *written, *said;
} Pair;

static const Pair ordinals[] = {{"one", "first"},      {"two", "second"},   {"three", "third"},
                                {"five", "fifth"},     {"eight", "eighth"}, {"nine", "ninth"},
                                {"twelve", "twelfth"}, {"y", "ieth"},       {"", "th"}};
static const Pair plurals[] = {{"y", "ies"}, {"", "s"}};

/* Said as one and as many. */
static const struct {
    const char *written, *one, *many;
} units[] = {
    {"$", "dollar", "dollars"},
    {"£", "pound", "pounds"},
    {"€", "euro", "euros"},
    {"km", "kilometer", "kilometers"},
    {"cm", "centimeter", "centimeters"},
    {"mm", "millimeter", "millimeters"},
    {"kg", "kilogram", "kilograms"},
    {"ft", "foot", "feet"},
    {"lb", "pound", "pounds"},
    {"lbs", "pound", "pounds"},
    {"oz", "ounce", "ounces"},
    {"mph", "mile an hour", "miles an hour"},
};

/* Those that come before a name take their stop with them, so that no sentence ends there. */
static const Pair abbreviations[] = {
    {"\\b(?:Mr|MR)\\b\\.?", "Mister"},
    {"\\b(?:Mrs|MRS)\\b\\.?", "Missus"},
    {"\\b(?:Ms\\b\\.?|MS\\.)(?= [A-Z])", "Miz"},
    {"\\b(?:Dr|DR)\\b\\.?(?= [A-Z])", "Doctor"},
    {"(?i)\\bprof\\.", "Professor"},
    {"(?i)\\bcapt\\b\\.?", "Captain"},
    {"(?i)\\blt\\b\\.?", "Lieutenant"},
    {"(?i)\\bsgt\\b\\.?", "Sergeant"},
    {"\\bCol\\.(?= [A-Z])", "Colonel"},
    {"\\bGen\\.(?= [A-Z])", "General"},
    {"\\bRev\\.(?= [A-Z])", "Reverend"},
    {"\\bMt\\b\\.?(?= [A-Z])", "Mount"},
    {"\\bJr\\b(?:\\.(?= [a-z]))?", "Junior"},
    {"\\bSr\\b(?:\\.(?= [a-z]))?", "Senior"},
    {"\\bAve\\b(?:\\.(?= [a-z])|(?=\\.))", "Avenue"},
    {"\\bNo\\. ?(?=\\d+\\b(?! [a-z]))", "number "},
    {"(?i)\\bvs\\b\\.?", "versus"},
    {"(?i)\\betc\\b(?:\\.(?= (?-i)[a-z]))?", "et cetera"},
    {"\\be\\.g\\.", "for example"},
    {"\\bi\\.e\\.", "that is"},
    {"(?<=[a-z] )([A-Z][a-z]+|\\d+(?:st|nd|rd|th)) St\\b(?:\\.(?= [a-z]))?", "\\1 Street"},
    {"\\bSt\\b\\.?(?= [A-Z])", "Saint"},
    {"(?<![\\d.,$])\\b911\\b", "9 1 1"},
    {"(?<![\\w-])(\\d{1,2}|\\d{4})-(?=(?:\\d{1,2}|\\d{4})\\b(?!-))", "\\1 to "},
    {"(?<!\\w)-(?=\\d)", "minus "},
};

static void say(GString *said, const char *word)
{
    if (*word && said->len && g_ascii_isalpha(said->str[said->len - 1]))
        g_string_append_c(said, ' ');
    g_string_append(said, word);
}

static void say_hundreds(GString *said, guint64 number)
{
    if (number >= 100) {
        say(said, small[number / 100]);
        say(said, "hundred");
        number %= 100;
    }
    if (number >= 20) {
        say(said, tens[number / 10 - 2]);
        number %= 10;
    }
    if (number)
        say(said, small[number]);
}

static void say_digits(GString *said, const char *figures)
{
    for (; *figures; figures++) {
        if (g_ascii_isdigit(*figures))
            say(said, *figures == '0' ? "oh" : small[*figures - '0']);
        else if (*figures == '-')
            g_string_append(said, ", ");
    }
}

/* "1,250.5". One that starts with a nought, or is too long to name, is read a digit at a time. */
static void say_number(GString *said, const char *figures)
{
    g_autoptr(GString) whole = g_string_new_len(figures, (gssize)strcspn(figures, "."));
    g_string_replace(whole, ",", "", 0);
    guint64 number = g_ascii_strtoull(whole->str, NULL, 10), scale = 1000000000000;
    if (whole->len > 3 * G_N_ELEMENTS(thousands) || (*figures == '0' && whole->len > 1))
        say_digits(said, whole->str);
    else if (whole->len && !number)
        say(said, small[0]);
    else
        for (size_t i = G_N_ELEMENTS(thousands); i-- > 0; scale /= 1000) {
            say_hundreds(said, number / scale % 1000);
            say(said, number / scale % 1000 ? thousands[i] : "");
        }
    if (strchr(figures, '.')) {
        say(said, "point");
        say_digits(said, strchr(figures, '.'));
    }
}

static void inflect(GString *said, const Pair *endings)
{
    while (!g_str_has_suffix(said->str, endings->written))
        endings++;
    g_string_append(g_string_truncate(said, said->len - strlen(endings->written)), endings->said);
}

/* Each of these is given what its pattern captured, from 1. */

static void say_measure(GString *said, const char *amount, const char *scale, const char *unit)
{
    say_number(said, amount);
    say(said, scale);
    for (size_t i = 0; i < G_N_ELEMENTS(units); i++)
        if (strcmp(units[i].written, unit) == 0)
            say(said, !*scale && strcmp(amount, "1") == 0 ? units[i].one : units[i].many);
}

static void read_price(GString *said, char **part)
{
    bool whole = strcmp(part[2], "0") != 0;
    guint64 change = g_ascii_strtoull(part[3], NULL, 10);
    if (whole || !change)
        say_measure(said, part[2], "", part[1]);
    say_hundreds(said, change);
    if (!whole && change)
        say(said, strcmp(part[1], "£") == 0 ? "pence" : change == 1 ? "cent" : "cents");
}

static void read_sum(GString *said, char **part)
{
    static const char letters[] = "kmb";
    const char *scale = part[3] ? part[3] : "";
    if (strlen(scale) == 1)
        scale = thousands[1 + strchr(letters, g_ascii_tolower(*scale)) - letters];
    say_measure(said, part[2], scale, part[1]);
}

static void read_measure(GString *said, char **part)
{
    say_measure(said, part[1], "", part[2]);
}

static void read_time(GString *said, char **part)
{
    guint64 hour = g_ascii_strtoull(part[1], NULL, 10);
    say(said, hour ? "" : small[0]);
    say_hundreds(said, hour);
    if (strcmp(part[2], "00") != 0)
        say_number(said, part[2]);
    else if (!part[3])
        say(said, hour >= 1 && hour <= 12 ? "o'clock" : "hundred");
    g_string_append(said, part[3] ? part[3] : "");
}

static void read_year(GString *said, char **part)
{
    if (strcmp(part[1], "20") == 0 && *part[2] == '0') {
        g_autofree char *year = g_strconcat(part[1], part[2], NULL);
        say_number(said, year);
    } else {
        say_number(said, part[1]);
        if (strcmp(part[2], "00") == 0)
            say(said, "hundred");
        else
            say_number(said, part[2]);
    }
    if (part[3])
        inflect(said, plurals);
}

static void read_decade(GString *said, char **part)
{
    say_number(said, part[1]);
    inflect(said, plurals);
}

static void read_ordinal(GString *said, char **part)
{
    say_number(said, part[1]);
    inflect(said, ordinals);
}

static void read_fraction(GString *said, char **part)
{
    bool one = *part[1] == '1';
    say_number(said, part[1]);
    if (*part[2] == '2' || *part[2] == '4') {
        say(said, *part[2] == '4' ? "quarter" : one ? "half" : "halve");
    } else {
        say_number(said, part[2]);
        inflect(said, ordinals);
    }
    g_string_append(said, one ? "" : "s");
}

static void read_digits(GString *said, char **part)
{
    say_digits(said, part[0]);
}

static void read_number(GString *said, char **part)
{
    say_number(said, part[0]);
}

#define WHOLE "(?:\\d{1,3}(?:,\\d{3})+(?!\\d)|\\d+)"
#define NUMBER "(" WHOLE "(?:\\.\\d+)?|(?<![\\w.])\\.\\d+)"
#define ALONE "(?<![\\d.,])"

typedef struct {
    const char *pattern;
    void (*read)(GString *said, char **part);
} Form;

/* In order. */
static const Form forms[] = {
    {"([$£€])(" WHOLE ")\\.(\\d\\d)\\b(?! ?[mb]illion)", read_price},
    {"([$£€])" NUMBER "(?: ?(thousand|[mb]illion|trillion|[kmbKMB])\\b)?", read_sum},
    {NUMBER " ?(km|cm|mm|kg|ft|lbs?|oz|mph)\\b", read_measure},
    {"\\b(\\d\\d?):(\\d\\d)\\b( [AaPp]\\.[Mm])?", read_time},
    {"\\b(?:\\d{3}-)?\\d{3}-\\d{4}\\b|" ALONE "\\d{7,}", read_digits},
    {"(?i)(" WHOLE ")(?:st|nd|rd|th)\\b", read_ordinal},
    {ALONE "(1[1-9]|20)(\\d\\d)(?![.,]\\d)('?[sS])?\\b", read_year},
    {"\\b([1-9]0)'?[sS]\\b", read_decade},
    {"(?<![\\d/])([1-9])/([2-9])(?![\\d/])", read_fraction},
    {NUMBER, read_number},
};

typedef struct {
    GRegex *abbreviations[G_N_ELEMENTS(abbreviations)];
    GRegex *forms[G_N_ELEMENTS(forms)];
} Patterns;

/* Other scripts have digits of their own, which \d would match. */
static GRegex *compiled(const char *pattern)
{
    g_autoptr(GString) ascii = g_string_new(pattern);
    g_string_replace(ascii, "[\\d", "[0-9", 0);
    g_string_replace(ascii, "\\d", "[0-9]", 0);
    return g_regex_new(ascii->str, 0, 0, NULL);
}

static gpointer compile_patterns(gpointer storage)
{
    Patterns *patterns = storage;
    for (size_t i = 0; i < G_N_ELEMENTS(abbreviations); i++)
        patterns->abbreviations[i] = compiled(abbreviations[i].written);
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++)
        patterns->forms[i] = compiled(forms[i].pattern);
    return patterns;
}

static gboolean replace_form(const GMatchInfo *match, GString *said, gpointer form)
{
    g_auto(GStrv) part = g_match_info_fetch_all(match);
    ((const Form *)form)->read(said, part);
    int end;
    g_match_info_fetch_pos(match, 0, NULL, &end);
    if (g_ascii_isalpha(g_match_info_get_string(match)[end])) /* "R2D2" */
        g_string_append_c(said, ' ');
    return FALSE;
}

/* `next` is NULL where the text is beyond the matcher's limits. */
static char *succeeded_by(char *text, char *next)
{
    if (next)
        g_free(text);
    return next ? next : text;
}

char *skit_spell_out(const char *text)
{
    static Patterns storage;
    static GOnce once = G_ONCE_INIT;
    const Patterns *patterns = g_once(&once, compile_patterns, &storage);

    char *said = g_strdup(text);
    for (size_t i = 0; i < G_N_ELEMENTS(abbreviations); i++)
        said = succeeded_by(said, g_regex_replace(patterns->abbreviations[i], said, -1, 0,
                                                  abbreviations[i].said, 0, NULL));
    for (size_t i = 0; i < G_N_ELEMENTS(forms); i++)
        said = succeeded_by(said, g_regex_replace_eval(patterns->forms[i], said, -1, 0, 0,
                                                       replace_form, (gpointer)&forms[i], NULL));
    return g_strdelimit(said, "/", ' ');
}

/* One word: its lemma and its singular, and what can be asked of it. */
#include "direct/words.h"

#include <glib.h>

#include "base/names.h"

enum { longest_stem = 32, most_stems = 3 };

static const char *const ordinals[] = {"first", "second", "third", "fourth",
                                       "fifth", "sixth",  NULL};
static const char *const short_ordinals[] = {"1st", "2nd", "3rd", "4th", "5th", "6th", NULL};

typedef struct {
    SkitForm form;
    char items[most_stems][longest_stem];
    size_t count;
} Stems;

static void add_stem(Stems *stems, const char *word, size_t keep, const char *ending)
{
    g_snprintf(stems->items[stems->count++], longest_stem, "%.*s%s", (int)keep, word, ending);
}

/* What a regular form may have been made from, likeliest first: hoping is hope before it is hop. */
static Stems stems_of(const char *word)
{
    Stems stems = {0};
    size_t length = strlen(word);
    if (length < 4 || length >= longest_stem)
        return stems;
    bool ing = length > 4 && g_str_has_suffix(word, "ing");
    if (ing || g_str_has_suffix(word, "ed")) {
        size_t keep = length - (ing ? 3 : 2);
        stems.form = ing ? SKIT_FORM_ING : SKIT_FORM_ED;
        add_stem(&stems, word, keep, "e");
        add_stem(&stems, word, keep, "");
        if (word[keep - 1] == word[keep - 2])
            add_stem(&stems, word, keep - 1, "");
        else if (word[keep - 1] == (ing ? 'y' : 'i'))
            add_stem(&stems, word, keep - 1, ing ? "ie" : "y");
    } else if (word[length - 1] == 's' && !strchr("sui", word[length - 2])) {
        stems.form = SKIT_FORM_S;
        add_stem(&stems, word, length - 1, "");
        if (g_str_has_suffix(word, "ies"))
            add_stem(&stems, word, length - 3, "y");
        else if (word[length - 2] == 'e')
            add_stem(&stems, word, length - 2, "");
    }
    return stems;
}

static void find_lemma(SkitArena *arena, SkitWord *word, const Stems *stems)
{
    word->lemma = word->lower;
    word->verb = word->entry;
    if (skit_same(word->lower, "has")) {
        word->verb = skit_entry(word->lemma = "have");
    } else if (word->entry->base && skit_entry(word->entry->base)->verbs.count) {
        word->lemma = word->entry->base;
        word->verb = skit_entry(word->lemma);
        word->form = SKIT_FORM_ED;
    } else if (!word->entry->verbs.count) {
        word->form = stems->form;
        for (size_t i = 0; i < stems->count && !word->verb->verbs.count; i++) {
            if (skit_entry(stems->items[i])->verbs.count) {
                word->lemma = skit_strdup(arena, stems->items[i]);
                word->verb = skit_entry(word->lemma);
            }
        }
    }
}

bool skit_has_ending(const char *word, const char *const *endings, size_t least_stem)
{
    for (; *endings; endings++)
        if (strlen(word) >= strlen(*endings) + least_stem && g_str_has_suffix(word, *endings))
            return true;
    return false;
}

static const char *singular_of(SkitArena *arena, const SkitWord *word, const Stems *stems)
{
    static const char *const take_es[] = {"sses", "xes", "ches", "shes", "ies", NULL};
    if (word->entry->base && word->form != SKIT_FORM_ED)
        return word->entry->base;
    if (g_str_has_suffix(word->lower, "men")) {
        const char *one = skit_format(arena, "%.*san", (int)strlen(word->lower) - 2, word->lower);
        return skit_entry_is(skit_entry(one), SKIT_WORD_PERSON) ? one : word->lower;
    }
    if (stems->form != SKIT_FORM_S)
        return word->lower;
    bool es = skit_has_ending(word->lower, take_es, 0);
    return skit_strdup(arena, stems->items[es && !skit_entry(stems->items[0])->classes]);
}

static void find_case(SkitWord *word)
{
    size_t upper = 0, lower = 0;
    for (const char *at = word->text; *at; at = g_utf8_next_char(at)) {
        upper += g_unichar_isupper(g_utf8_get_char(at)) != 0;
        lower += g_unichar_islower(g_utf8_get_char(at)) != 0;
    }
    /* In a script that has no capitals, any word may be a name. */
    gunichar initial = g_utf8_get_char(word->text);
    word->capitalised = g_unichar_isalpha(initial) && !g_unichar_islower(initial);
    /* McCOY and DeLUCA are in capitals. */
    word->capitals = upper > 1 && (!lower || (lower <= 2 && upper > 3 && word->capitalised &&
                                              g_ascii_islower(word->text[1])));
}

/* A soloist, a beekeeper or an optician is a person, though no list has them. */
static void guess_calling(SkitWord *word)
{
    static const char *const endings[] = {"ist",  "ician", "arian", "keeper", "worker",
                                          "goer", "woman", "sman",  "master", NULL};
    const SkitEntry *unknown = skit_entry("");
    if (word->entry != unknown || word->noun != unknown || strlen(word->singular) < 6 ||
        g_str_has_suffix(word->singular, "list"))
        return;
    if (skit_has_ending(word->singular, endings, 0))
        word->noun = skit_entry("person");
    if (!skit_word_is_plural(word))
        word->entry = word->noun;
}

SkitWord skit_word_from(SkitArena *arena, const char *text)
{
    SkitWord word = {.text = text, .lower = skit_slug(arena, text)};
    if (g_str_has_prefix(word.lower, "half-") && g_str_has_suffix(word.lower, "s"))
        word.lower += strlen("half-"); /* Whoever half-runs, runs. */
    int32_t ordinal = g_ascii_isdigit(*text) ? skit_name_index(short_ordinals, word.lower) : -1;
    if (ordinal >= 0)
        word.lower = ordinals[ordinal];
    Stems stems = stems_of(word.lower);
    word.entry = skit_entry(word.lower);
    find_lemma(arena, &word, &stems);
    word.singular = singular_of(arena, &word, &stems);
    word.noun = skit_entry(word.singular);
    guess_calling(&word);
    find_case(&word);
    if (ordinal >= 0)
        word.capitalised = word.capitals;
    else if (g_ascii_isdigit(*text))
        word.number =
            (float)MIN(strspn(text, "0123456789.") < 8 ? g_ascii_strtod(text, NULL) : 0, 1e6);
    else if (skit_entry_is(word.entry, SKIT_WORD_NUMBER))
        word.number = word.entry->value;
    return word;
}

bool skit_word_is(const SkitWord *word, SkitWordClass word_class)
{
    if (word_class >= SKIT_WORD_ASPECT && word_class <= SKIT_WORD_SHOWING)
        return skit_entry_is(word->verb, word_class);
    if (word_class >= SKIT_WORD_UNIT && skit_entry_is(word->noun, word_class))
        return true;
    if (word_class == SKIT_WORD_ADVERB && strlen(word->lower) > 4 && !word->person &&
        g_str_has_suffix(word->lower, "ly") && !word->entry->classes && !word->entry->verbs.count)
        return true;
    if (word_class == SKIT_WORD_TRAILING && g_str_has_prefix(word->lower, "mid-"))
        return !skit_word_means(word, "air");
    /* A name is not part of the grammar, even when it is Will. */
    bool named = word->person && word->capitalised && word_class == SKIT_WORD_MODAL;
    return !named && skit_entry_is(word->entry, word_class);
}

static bool is_any(const SkitWord *word, SkitWordClass first, SkitWordClass last)
{
    for (SkitWordClass word_class = first; word_class <= last; word_class++)
        if (skit_word_is(word, word_class))
            return true;
    return false;
}

bool skit_word_is_determiner(const SkitWord *word)
{
    return is_any(word, SKIT_WORD_DEFINITE, SKIT_WORD_POSSESSIVE);
}

bool skit_word_is_pronoun(const SkitWord *word)
{
    return is_any(word, SKIT_WORD_NOMINATIVE, SKIT_WORD_NOBODY);
}

bool skit_word_is_auxiliary(const SkitWord *word)
{
    return is_any(word, SKIT_WORD_BE, SKIT_WORD_MODAL);
}

bool skit_word_is_link(const SkitWord *word)
{
    return word->mark || is_any(word, SKIT_WORD_CONJUNCTION, SKIT_WORD_SUPPOSING);
}

bool skit_word_is_plain(const SkitWord *word)
{
    return !word->mark && !is_any(word, SKIT_WORD_DEFINITE, SKIT_WORD_MODAL);
}

bool skit_word_spelled(const SkitWord *word, const char *lower)
{
    return word && skit_same(word->lower, lower);
}

bool skit_word_inflects(const SkitWord *word, const char *verb)
{
    Stems stems = stems_of(word->lower);
    for (size_t i = 0; i < stems.count; i++)
        if (skit_same(stems.items[i], verb))
            return true;
    return skit_same(word->lower, verb) || skit_same(word->entry->base, verb);
}

bool skit_word_inflects_any(const SkitWord *word, const SkitStrings *verbs)
{
    SKIT_EACH (const char *, verb, *verbs)
        if (skit_word_inflects(word, *verb))
            return true;
    return false;
}

static bool is_one_of(const char *word, const char *choices)
{
    for (size_t length; word && choices; choices = choices[length] ? choices + length + 1 : NULL) {
        length = strcspn(choices, "|");
        if (*word == *choices && strncmp(word, choices, length) == 0 && !word[length])
            return true;
    }
    return false;
}

bool skit_word_inflects_one_of(const SkitWord *word, const char *verbs)
{
    return word && is_one_of(word->lemma, verbs);
}

bool skit_word_means(const SkitWord *word, const char *wanted)
{
    return word && (is_one_of(word->lower, wanted) ||
                    (skit_word_is_plural(word) && is_one_of(word->singular, wanted)) ||
                    is_one_of(word->entry->sense, wanted) || is_one_of(word->noun->sense, wanted));
}

bool skit_word_listed(const SkitWord *word, const char *list)
{
    return word && (skit_list_has(list, word->lower) || skit_list_has(list, word->singular) ||
                    skit_list_has(list, word->lemma));
}

const char *skit_adjective_of(SkitArena *arena, const SkitWord *adverb)
{
    static const char *const endings[][2] = {
        {"ly", ""}, {"ily", "y"}, {"ically", "ic"}, {"ly", "le"}};
    for (size_t i = 0; i < SKIT_COUNT(endings); i++) {
        if (!g_str_has_suffix(adverb->lower, endings[i][0]))
            continue;
        int stem = (int)(strlen(adverb->lower) - strlen(endings[i][0]));
        const char *adjective = skit_format(arena, "%.*s%s", stem, adverb->lower, endings[i][1]);
        if (skit_entry(adjective)->adjectives.count)
            return adjective;
    }
    return NULL;
}

int32_t skit_word_ordinal(const SkitWord *word)
{
    return skit_name_index(ordinals, word->lower) + 1;
}

const char *skit_words_slug(SkitArena *arena, const SkitWord *first, const SkitWord *last)
{
    if (first == last)
        return first->lower;
    GString *slug = g_string_new(NULL);
    for (const SkitWord *word = first; word <= last; word++)
        if (!word->mark)
            g_string_append_printf(
                slug, "%s%s%s", slug->len ? "-" : "", word->lower,
                word < last && word->possessive && !g_str_has_suffix(word->lower, "s") ? "s" : "");
    return skit_adopt(arena, g_string_free(slug, FALSE));
}

const SkitWord *skit_words_find(SkitWords words, SkitWordClass word_class)
{
    SKIT_EACH (const SkitWord, word, words)
        if (skit_word_is(word, word_class))
            return word;
    return NULL;
}

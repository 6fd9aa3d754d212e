/* Prose into words and marks: contractions, abbreviations, numbers, quotations and asides. */
#include <glib.h>

#include "base/names.h"
#include "direct/attributes.h"

enum { longest_pair = 64 };

typedef struct {
    SkitArena *arena;
    const char *text, *at;
    SKIT_LIST(SkitWord) words;
    size_t last_stop;
    bool action;    /* It is a paragraph of action, and not a name or a heading. */
    bool bracketed; /* It is inside brackets that are read as commas. */
} Scanner;

static void push(Scanner *s, SkitWord word, const char *start)
{
    word.start = (size_t)(start - s->text);
    word.end = (size_t)(s->at - s->text);
    SKIT_PUSH(s->arena, s->words, word);
}

/* Of marks that meet, the strongest stays. */
static void push_mark(Scanner *s, SkitPunctuation mark)
{
    if (s->words.count && SKIT_LAST(s->words)->mark) {
        SKIT_LAST(s->words)->mark = MAX(SKIT_LAST(s->words)->mark, mark);
        return;
    }
    SkitWord word = skit_word_from(s->arena, "");
    word.mark = mark;
    push(s, word, s->at);
}

/* Two words that the lexicon has as one, such as "each other", become one. */
static void push_word(Scanner *s, const char *text, const char *start)
{
    SkitWord word = skit_word_from(s->arena, text);
    const SkitWord *before = SKIT_LAST(s->words);
    if (skit_word_is_determiner(&word) && !skit_word_is_pronoun(&word) &&
        !skit_word_is_link(&word) && skit_same(word.lower, before->lower))
        return; /* "The the" is a slip. */
    char pair[longest_pair];
    g_snprintf(pair, sizeof pair, "%s-%s", before->lower, word.lower);
    if (!before->mark && skit_entry(pair)->classes) {
        start = s->text + before->start;
        word = skit_word_from(s->arena, skit_format(s->arena, "%s %s", before->text, text));
        s->words.count--;
    }
    push(s, word, start);
}

static void push_denial(Scanner *s, const char *verb, const char *start)
{
    push_word(s, verb, start);
    push_word(s, "not", start);
}

static bool is_letter(const char *at)
{
    gunichar letter = g_utf8_get_char(at);
    return g_unichar_isalnum(letter) || g_unichar_ismark(letter);
}

static bool is_apostrophe(const char *at)
{
    return *at == '\'' || g_utf8_get_char(at) == 0x2019;
}

/* The word that follows a space or a line's end, or a mark; and where it ends. */
static SkitWord word_after(const Scanner *s, const char **at)
{
    const char *from = *at + (**at == ' ' || **at == '\n'), *end = from;
    while (from > *at && (g_ascii_isalpha(*end) || (*end == '-' && g_ascii_isalpha(end[1]))))
        end++;
    SkitWord word = skit_word_from(s->arena, skit_strndup(s->arena, from, (size_t)(end - from)));
    word.mark = end == from ? SKIT_MARK_COMMA : SKIT_MARK_NONE;
    *at = end;
    return word;
}

/* A line may end at the hyphen of "hard-boiled", though also at a dash before the next act. */
static bool is_broken_at(const Scanner *s, const char *hyphen)
{
    if (hyphen[0] != '-' || hyphen[1] != '\n')
        return false;
    SkitWord rest = word_after(s, &(const char *){hyphen + 1});
    return skit_word_is_plain(&rest) && rest.capitalised == (g_ascii_isupper(hyphen[-1]) != 0) &&
           !(rest.form == SKIT_FORM_S && rest.verb->verbs.count && !rest.noun->classes);
}

/* Whether the character at `at` is inside a word: half-full, 1.5, O'Brien, R&B, I.D. */
static bool joins(const char *start, const char *at)
{
    if (!*at || !is_letter(g_utf8_next_char(at)))
        return false;
    if (g_ascii_isdigit(*start))
        return *at == '.' && g_ascii_isdigit(at[1]);
    bool initials =
        *at == '.' && (at == start + 1 || at[-2] == '.') && g_ascii_isalpha(at[1]) && at[2] == '.';
    return initials || *at == '-' || (*at == '&' && at == start + 1) ||
           (is_apostrophe(at) && at == start + 1 && !strchr("Ii", *start));
}

/* "Otto's on her feet", "Otto's furious." Nothing of hers could start so. */
static bool is_predicate_next(const Scanner *s)
{
    const SkitWord *before = SKIT_LAST(s->words) - 1;
    if (skit_word_is(before, SKIT_WORD_PREPOSITION) || skit_word_is(before, SKIT_WORD_BE))
        return false;
    const char *at = s->at;
    SkitWord next = word_after(s, &at), then = word_after(s, &at);
    bool ends = !skit_word_is_plain(&then) && !skit_word_is_auxiliary(&then);
    bool mood = next.entry->adjectives.count && !next.entry->adjectives.items->rest.count &&
                !next.entry->verbs.count && !next.entry->classes;
    return (skit_word_listed(&next, "predicate") && !next.capitalised &&
            (!skit_word_means(&next, "so|too|very|still|now|gone") || ends ||
             then.form >= SKIT_FORM_ING || then.entry->adjectives.count)) ||
           (mood && ends) ||
           (skit_word_spelled(&next, "right") && skit_word_is(&then, SKIT_WORD_PREPOSITION));
}

/* What follows an apostrophe: doesn't, they're, Otto's. */
static void scan_contraction(Scanner *s, const char *stem, const char *start)
{
    const char *from = s->at = g_utf8_next_char(s->at);
    while (is_letter(s->at))
        s->at = g_utf8_next_char(s->at);
    const char *ending = skit_slug(s->arena, skit_strndup(s->arena, from, (size_t)(s->at - from)));
    if (skit_same(ending, "t")) {
        const char *verb =
            skit_strndup(s->arena, stem, (size_t)(g_utf8_prev_char(stem + strlen(stem)) - stem));
        push_denial(s, skit_entry(skit_slug(s->arena, verb))->classes ? verb : "can", start);
        return;
    }
    push_word(s, stem, start);
    SkitWord *word = SKIT_LAST(s->words);
    bool grammar = !skit_word_is_plain(word) && !skit_word_is(word, SKIT_WORD_GIVEN_NAME);
    if (skit_same(ending, "s") && (grammar || is_predicate_next(s)))
        push_word(s, "is", from);
    else if (skit_same(ending, "s") || !*ending)
        word->possessive = *ending || g_str_has_suffix(word->lower, "s");
    else
        push_word(s,
                  skit_same(ending, "re")   ? "are"
                  : skit_same(ending, "ve") ? "have"
                                            : "would",
                  from);
}

/* How long the "#" or "No. " is that leads to a number here; 0 if there is none. */
static size_t number_sign(const Scanner *s)
{
    static const char *const signs[] = {"#", "no.", "number"};
    for (size_t i = 0; i < SKIT_COUNT(signs); i++) {
        size_t length = strlen(signs[i]);
        if (g_ascii_strncasecmp(s->at, signs[i], length) != 0 ||
            (i && !SKIT_LAST(s->words)->capitalised))
            continue;
        length += s->at[length] == ' ';
        if (g_ascii_isdigit(s->at[length]))
            return length;
    }
    return 0;
}

/* The A of GUARD A is no article. */
static void read_letter(SkitWord *word, const char *after)
{
    if (word->text[1] || word->text[0] < 'A' || word->text[0] > 'F' || !word[-1].capitalised ||
        word[-1].possessive || !skit_entry_is(word[-1].entry, SKIT_WORD_PERSON) ||
        (after[0] == ' ' && g_ascii_isupper(after[1])))
        return;
    word->label = true;
    word->number = (float)(word->text[0] - 'A' + 1);
    word->entry = word->verb = word->noun = skit_entry("");
}

static void scan_word(Scanner *s)
{
    size_t sign = number_sign(s);
    const char *start = s->at += sign;
    while (is_letter(s->at) || joins(start, s->at) || is_broken_at(s, s->at))
        s->at = *s->at == '-' && s->at[1] == '\n' ? s->at + 2 : g_utf8_next_char(s->at);
    /* A unit may touch its number: 30cm. */
    const char *digits_end = start + strspn(start, "0123456789.");
    if (digits_end > start && digits_end < s->at &&
        skit_entry_is(skit_entry(skit_strndup(s->arena, digits_end, (size_t)(s->at - digits_end))),
                      SKIT_WORD_UNIT))
        s->at = digits_end;

    char *text = skit_strndup(s->arena, start, (size_t)(s->at - start));
    for (char *end; (end = strchr(text, '\n'));)
        memmove(end, end + 1, strlen(end));
    if (is_apostrophe(s->at))
        scan_contraction(s, text, start);
    else if (g_ascii_strcasecmp(text, "cannot") == 0)
        push_denial(s, "can", start);
    else
        push_word(s, text, start);
    SkitWord *word = SKIT_LAST(s->words);
    word->label = sign && word->number > 0;
    read_letter(word, s->at);
    /* The hyphen of "a 2-door car" is no dash. */
    s->at += g_ascii_isdigit(*start) && s->at[0] == '-' && g_ascii_islower(s->at[1]);
}

/* Passes over what ends with one of `closers`, and returns it. Without one near, it passes over
 * only the opening mark. */
static const char *scan_enclosed(Scanner *s, const char *closers)
{
    enum { longest = 400 };
    const char *from = s->at = g_utf8_next_char(s->at);
    for (const char *at = from; *at && at < from + longest; at = g_utf8_next_char(at)) {
        if (g_utf8_strchr(closers, -1, g_utf8_get_char(at))) {
            s->at = g_utf8_next_char(at);
            return skit_strndup(s->arena, from, (size_t)(at - from));
        }
    }
    return "";
}

static void scan_quotation(Scanner *s)
{
    const char *quoted = scan_enclosed(s, "\"”");
    bool runs_on = g_unichar_islower(g_utf8_get_char(s->at + strspn(s->at, " \t\n")));
    if (*quoted && strchr(".!?", quoted[strlen(quoted) - 1]) && !runs_on)
        push_mark(s, SKIT_MARK_STOP);
}

static void scan_dots(Scanner *s, size_t bytes)
{
    const SkitWord *before = SKIT_LAST(s->words);
    bool abbreviates = before->capitalised && !before->label && !before->noun->verbs.count &&
                       (strlen(before->text) == 1 || (skit_word_is(before, SKIT_WORD_TITLE) &&
                                                      !skit_word_is(before, SKIT_WORD_PERSON)));
    abbreviates |= s->at > s->text && s->at[-1] == ' ' && g_ascii_isdigit(s->at[1]); /* A .45 */
    s->at += bytes;
    const char *next = s->at + strspn(s->at, " \t\n");
    bool initials = !before->mark && strchr(before->text, '.') && before->number <= 0;
    if (initials || skit_word_listed(before, "abbreviation")) {
        SkitWord after = word_after(s, &(const char *){s->at});
        abbreviates = !after.capitalised || (initials && skit_word_is_plain(&after) &&
                                             !skit_word_means(before, "a-m|p-m"));
    }
    /* "Bo Jr.'s coat". */
    if (abbreviates && is_apostrophe(s->at) && *g_utf8_next_char(s->at) == 's') {
        SKIT_LAST(s->words)->possessive = true;
        s->at = g_utf8_next_char(s->at) + 1;
    }
    if (bytes > 1)
        push_mark(s, g_unichar_islower(g_utf8_get_char(next)) ? SKIT_MARK_COMMA : SKIT_MARK_STOP);
    else if (!abbreviates)
        push_mark(s, SKIT_MARK_STOP);
}

static void scan_other(Scanner *s)
{
    gunichar sign = g_utf8_get_char(s->at);
    const char *start = s->at;
    s->at = g_utf8_next_char(s->at);
    if (sign == '&')
        push_word(s, "and", start);
    else if (sign == '?')
        push_mark(s, SKIT_MARK_QUESTION);
    else if (g_utf8_strchr("!;。！", -1, sign))
        push_mark(s, SKIT_MARK_STOP);
    else if (sign == '/' && start > s->text && g_ascii_isdigit(start[-1]))
        return;
    else if (g_utf8_strchr(",:-/–—、", -1, sign) || (sign == ')' && s->bracketed))
        push_mark(s, SKIT_MARK_COMMA);
    if (g_utf8_strchr("-–—", -1, sign))
        SKIT_LAST(s->words)->dash = true;
    s->bracketed &= sign != ')';
}

/* "Otto (laughing) stands" and "Otto (who shrugs) sits", but not "OTTO (30s, balding)". */
static bool opens_act(const Scanner *s)
{
    if (!s->action || *s->at != '(' || SKIT_LAST(s->words)->mark)
        return false;
    const char *from = s->at + 1;
    if (g_str_has_prefix(from, "still "))
        from += strlen("still ");
    SkitWord word = skit_word_from(
        s->arena, skit_strndup(s->arena, from, strspn(from, "abcdefghijklmnopqrstuvwxyz")));
    return skit_word_spelled(&word, "who") ||
           (word.form == SKIT_FORM_ING && word.verb->verbs.count);
}

static void scan_bracket(Scanner *s)
{
    if (opens_act(s)) {
        s->at++;
        s->bracketed = true;
        push_mark(s, SKIT_MARK_COMMA);
    } else {
        SKIT_LAST(s->words)->aside = scan_enclosed(s, ")]）");
    }
}

/* A sentence's clauses look at one another, so its length is bounded. */
static void end_if_endless(Scanner *s)
{
    enum { longest_sentence = 150 };
    if (s->words.count - s->last_stop > longest_sentence)
        push_mark(s, SKIT_MARK_STOP);
    if (skit_word_ends_sentence(SKIT_LAST(s->words)))
        s->last_stop = s->words.count;
}

/* "Otto's sitting" is not about a sitting of Otto's. */
static bool stands_for_is(const SkitWord *word)
{
    return word->possessive && word[1].form == SKIT_FORM_ING && word[1].verb->verbs.count &&
           (!skit_word_is_plain(word + 2) || skit_word_means(word + 2, "something|someone")) &&
           !skit_word_is(word + 1, SKIT_WORD_PORTABLE);
}

/* "COP 2 nods", but not "gives the COP 2 tickets" or "NINA 9". */
static bool is_bare_label(const SkitWord *word)
{
    const SkitWord *name = word - 1, *next = word + 1;
    if (!g_ascii_isdigit(word->text[0]) || word->text[1] || !name->capitalised ||
        name->possessive || !skit_word_is_plain(name) || skit_word_is(name, SKIT_WORD_GIVEN_NAME))
        return false;
    bool acts = next->verb->verbs.count && !skit_word_is(next, SKIT_WORD_UNIT);
    return word->number > 0 && (acts || word->possessive || !skit_word_is_plain(next));
}

/* What only its neighbours can say of a word. */
static void read_in_context(SkitWord *word)
{
    word->possessive &= !stands_for_is(word);
    word->label |= is_bare_label(word);
    /* Whoever half smiles, smiles. */
    if (skit_word_spelled(word, "half") && word[1].form == SKIT_FORM_S &&
        word[1].verb->verbs.count && !skit_word_is_determiner(word - 1)) {
        word->entry = skit_entry("somewhat");
        word->number = 0;
    }
    /* "The first guard" has no adverb in it, and "a second guard" no pause. */
    if (skit_word_ordinal(word) && skit_entry_is(word[1].entry, SKIT_WORD_PERSON))
        word->entry = word->noun = skit_entry("");
}

static SkitWords scan(SkitArena *arena, const char *text, bool action)
{
    Scanner s = {.arena = arena, .text = text, .at = text, .action = action};
    push_mark(&s, SKIT_MARK_STOP);
    while (*s.at) {
        gunichar sign = g_utf8_get_char(s.at);
        end_if_endless(&s);
        if (is_letter(s.at) || number_sign(&s))
            scan_word(&s);
        else if (g_utf8_strchr("([（", -1, sign))
            scan_bracket(&s);
        else if (g_utf8_strchr("\"“", -1, sign))
            scan_quotation(&s);
        else if (sign == '.' || sign == 0x2026)
            scan_dots(&s, sign == '.' ? strspn(s.at, ".") : strlen("…"));
        else
            scan_other(&s);
    }
    push_mark(&s, SKIT_MARK_STOP);
    if (s.words.count == 1)
        push(&s, s.words.items[0], s.at);

    SKIT_EACH (SkitWord, word, s.words)
        read_in_context(word);
    return (SkitWords){s.words.items + 1, s.words.count - 1};
}

SkitWords skit_words(SkitArena *arena, const char *text)
{
    return scan(arena, text, false);
}

SkitWords skit_action_words(SkitArena *arena, const char *text)
{
    SkitWords words = scan(arena, text, true);
    skit_close_up_attributes(arena, text, &words);
    return words;
}

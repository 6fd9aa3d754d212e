#include "direct/attributes.h"

#include <glib.h>

enum { longest_run = 6 };

bool skit_is_attribute(const SkitWord *word)
{
    static const char *const endings[] = {"ful", "ous", "less", "ish", "ive", "ible", "able", NULL};
    if (skit_list_has("quality", word->lower))
        return true;
    if (!skit_word_is_plain(word) || word->entry->classes || word->noun->classes ||
        word->possessive)
        return false;
    return word->form == SKIT_FORM_ED || word->entry->adjectives.count ||
           (strchr(word->lower, '-') && word->form != SKIT_FORM_S) ||
           (!word->verb->verbs.count && skit_has_ending(word->lower, endings, 3));
}

static bool is_verb(const SkitWord *word)
{
    return skit_word_is_auxiliary(word) ||
           (word->verb->verbs.count && word->form != SKIT_FORM_ED && !word->noun->classes);
}

static bool parts_attributes(const SkitWord *word)
{
    return (word->mark == SKIT_MARK_COMMA && !word->dash) || skit_word_means(word, "and|but|yet");
}

/* Whether attributes run from here to a noun. */
static bool leads_to_noun(const SkitWord *word)
{
    const SkitWord *first = word;
    while (word - first < longest_run &&
           (skit_is_attribute(word) || skit_word_is(word, SKIT_WORD_ADVERB) ||
            (word->form == SKIT_FORM_ING && skit_word_is_plain(word + 1)) ||
            (parts_attributes(word) && word > first)))
        word++;
    bool named = word->capitalised && !word->capitals && word == first;
    return skit_word_is_plain(word) && !named && !parts_attributes(word - (word > first)) &&
           !(is_verb(word) && word->form != SKIT_FORM_BASE);
}

/* Whether the words up to `last` are the start of a noun phrase, and still lack their noun. */
static bool lacks_noun(const SkitWord *last, const SkitWord *next)
{
    const SkitWord *word = last;
    while (last - word < longest_run &&
           (skit_is_attribute(word) || (word < last && skit_word_is(word, SKIT_WORD_ADVERB))))
        word--;
    /* With no article, only a phrase that goes on as it began: "in quick, shallow breaths". */
    bool bare = skit_word_is(word, SKIT_WORD_PREPOSITION) ||
                (skit_word_ends_sentence(word) && !last->entry->adjectives.count);
    return word < last &&
           (skit_word_is_determiner(word) || word->possessive || (bare && skit_is_attribute(next)));
}

static bool is_manner(const SkitWord *word)
{
    return skit_word_is(word, SKIT_WORD_ADVERB) && g_str_has_suffix(word->lower, "ly");
}

/* The comma of "a tall, thin man", and the "and" of "she slowly and sadly sits". */
static bool is_inside_phrase(const SkitWord *before, const SkitWord *word)
{
    if (!parts_attributes(word))
        return false;
    if (is_manner(before) && is_manner(word + 1))
        return before[-1].capitalised || skit_word_is(before - 1, SKIT_WORD_NOMINATIVE);
    return lacks_noun(before, word + 1) && leads_to_noun(word + 1 + parts_attributes(word + 1));
}

/* The second dash of a pair that stands between a subject and its verb, or NULL. */
static const SkitWord *closing_dash(const SkitWord *subject, const SkitWord *dash)
{
    if (dash->mark != SKIT_MARK_COMMA || !dash->dash || !skit_word_is_plain(subject) ||
        subject->aside || !(subject->capitalised || skit_word_is(subject, SKIT_WORD_PERSON)) ||
        is_verb(subject) ||
        (dash[1].verb->verbs.count && dash[1].form != SKIT_FORM_BASE && !dash[1].noun->classes))
        return NULL;
    for (const SkitWord *word = dash + 1; !skit_word_ends_sentence(word); word++) {
        if (word->dash)
            return skit_word_is_auxiliary(word + 1) ||
                           (word[1].verb->verbs.count && word[1].form <= SKIT_FORM_S)
                       ? word
                       : NULL;
        if (skit_word_is(word, SKIT_WORD_RELATIVE) || skit_word_is(word, SKIT_WORD_NOMINATIVE) ||
            (word->form == SKIT_FORM_ING && is_verb(word)) ||
            (word->capitals && skit_word_is(word, SKIT_WORD_GIVEN_NAME)))
            break;
    }
    return NULL;
}

void skit_close_up_attributes(SkitArena *arena, const char *text, SkitWords *words)
{
    SkitWord *kept = words->items - 1;
    for (const SkitWord *word = words->items; word < words->items + words->count; word++) {
        const SkitWord *dash = closing_dash(kept, word);
        if (dash) {
            kept->aside = skit_strndup(arena, text + word[1].start, dash[-1].end - word[1].start);
            word = dash;
        } else if (!is_inside_phrase(kept, word)) {
            *++kept = *word;
        }
    }
    words->count = (size_t)(kept + 1 - words->items);
}

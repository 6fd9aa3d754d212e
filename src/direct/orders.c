/* What a speech tells somebody to do. Nothing plays for it unless the action says that they do. */
#include "direct/director.h"
#include "direct/predicates.h"

/* "Now, Otto, just sit", "I said sit". */
static const SkitWord *past_preamble(const SkitWord *word)
{
    for (;;) {
        if (skit_word_spelled(word, "i") && skit_word_spelled(word + 1, "said"))
            word += 2;
        else if (word->mark == SKIT_MARK_COMMA || word->person ||
                 skit_word_is(word, SKIT_WORD_ADVERB) ||
                 skit_word_is(word, SKIT_WORD_CONJUNCTION) ||
                 skit_word_is(word, SKIT_WORD_EVERYONE) ||
                 skit_word_means(word, "please|okay|ok|alright") ||
                 (!word->mark && word[1].mark == SKIT_MARK_COMMA && !skit_is_known_verb(word)))
            word++;
        else if (skit_word_means(word, "could|would|will|can") &&
                 skit_word_spelled(word + 1, "you"))
            return past_preamble(word + 2);
        else
            return word;
    }
}

static bool is_imperative(const SkitWord *word)
{
    if (skit_is_pose(word))
        return true; /* "Hands up!" */
    if (word->mark || word->form != SKIT_FORM_BASE || word->possessive)
        return false;
    if (skit_word_is_auxiliary(word))
        return skit_word_spelled(word, "have") && skit_word_is_determiner(word + 1);
    return skit_is_known_verb(word) ? !skit_is_finite(word + 1)
                                    : skit_word_is_plain(word) && !word->entry->classes &&
                                          skit_word_is(word + 1, SKIT_WORD_DEFINITE);
}

/* As action would put it: "give me your keys" is "they give Otto your keys". */
static const char *as_action(SkitArena *arena, const SkitWord *verb, const SkitPerson *speaker)
{
    GString *text = g_string_new(skit_is_pose(verb) ? "They," : "They");
    for (const SkitWord *word = verb; !word->mark; word++) {
        if (skit_word_spelled(word, "here") && skit_word_inflects_one_of(verb, "come|get"))
            g_string_append_printf(text, " to %s", speaker->name);
        else if (skit_word_spelled(word, "me") || skit_word_spelled(word, "my"))
            g_string_append_printf(text, " %s%s", speaker->name,
                                   skit_word_spelled(word, "my") ? "'s" : "");
        else if (skit_word_means(word, "yourself|yourselves"))
            g_string_append(text, " themselves");
        else if (!skit_word_spelled(word, "please"))
            g_string_append_printf(text, " %s%s", word == verb ? word->lower : word->text,
                                   word->possessive ? "'s" : "");
    }
    return skit_adopt(arena, g_string_free(text, FALSE));
}

/* NULL for one that would not be seen: "Listen.", "Believe me." */
static const SkitClause *read_order(SkitDirector *d, const SkitWord *verb, SkitPerson *speaker)
{
    SkitWords words = skit_words(d->arena, as_action(d->arena, verb, speaker));
    skit_cast_tag(&d->cast, words);
    SkitSentences sentences = skit_read_sentences(&d->things, words);
    SkitClause *order = sentences.count ? sentences.items->clauses.items : NULL;
    if (!order || !order->verb)
        return NULL;
    SkitMeaning meaning = skit_clause_meaning(order, false);
    order->bidden_by = speaker;
    return meaning.verb && !skit_plays(&meaning) ? NULL : order;
}

const SkitClause *skit_order_in(SkitDirector *d, const SkitParagraph *line)
{
    if (line->element->type != SKIT_SCRIPT_DIALOGUE)
        return NULL;
    const SkitParagraph *cue = line;
    while (cue->element->type == SKIT_SCRIPT_DIALOGUE ||
           cue->element->type == SKIT_SCRIPT_PARENTHETICAL ||
           cue->element->type == SKIT_SCRIPT_LYRIC)
        cue--;
    if (cue->element->type != SKIT_SCRIPT_CHARACTER || !cue->people.count)
        return NULL;
    SkitWords words = skit_words(d->arena, line->element->text);
    skit_cast_tag(&d->cast, words);
    for (const SkitWord *word = SKIT_LAST(words) + 1; word-- > words.items;) {
        const SkitWord *verb = skit_word_ends_sentence(word - 1) ? past_preamble(word) : NULL;
        const SkitClause *order =
            verb && is_imperative(verb) ? read_order(d, verb, cue->people.items[0]) : NULL;
        if (order)
            return order;
    }
    return NULL;
}

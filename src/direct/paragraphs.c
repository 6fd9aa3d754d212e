/* Parsing needs the cast and the set but not the state of the stage, so a scene's paragraphs are
 * all parsed before any is played. */
#include "direct/director.h"

static bool is_a_thing(const SkitNoun *noun)
{
    return noun->kind == SKIT_NOUN_PROP || noun->kind == SKIT_NOUN_FIXTURE ||
           (noun->kind == SKIT_NOUN_OTHER &&
            (noun->determined || skit_word_is(noun->head, SKIT_WORD_INTANGIBLE)));
}

static void replace_pronoun(SkitNoun *noun, const SkitNoun *it, bool is_subject)
{
    bool them = !is_subject && noun->kind == SKIT_NOUN_THEY && skit_word_is_pronoun(noun->head) &&
                it->kind == SKIT_NOUN_PROP && skit_noun_is_plural(it);
    if (!it->kind || (noun->kind != SKIT_NOUN_IT && !them))
        return;
    *noun = *it;
    noun->indefinite = false;
}

/* "It" is the last thing that was a subject or an object, or the last prop that was a place. */
static void follow_it(SkitClause *clause, SkitNoun *it)
{
    replace_pronoun(&clause->subject, it, true);
    if (is_a_thing(&clause->subject))
        *it = clause->subject;
    bool found = false;
    SKIT_EACH (SkitPart, part, clause->parts) {
        replace_pronoun(&part->noun, it, false);
        bool object = !part->preposition || skit_word_is(part->preposition, SKIT_WORD_PARTICLE);
        if (!found && is_a_thing(&part->noun) &&
            (object || part->noun.kind == SKIT_NOUN_PROP || it->kind != SKIT_NOUN_PROP)) {
            *it = part->noun;
            found = true;
        }
    }
}

void skit_parse_paragraph(SkitDirector *d, SkitParagraph *paragraph, SkitNoun *it)
{
    skit_cast_tag(&d->cast, paragraph->words);
    paragraph->sentences = skit_read_sentences(&d->things, paragraph->words);
    SKIT_EACH (SkitSentence, sentence, paragraph->sentences) {
        SKIT_EACH (SkitClause, clause, sentence->clauses) {
            follow_it(clause, it);
            SkitMeaning meaning = skit_clause_meaning(clause, true);
            if (skit_is_landing(clause, &meaning))
                paragraph->last_landing = clause;
        }
    }
}

SkitParagraph skit_paragraph_from(SkitDirector *d, const char *text)
{
    SkitParagraph paragraph = {.words = skit_words(d->arena, text)};
    skit_parse_paragraph(d, &paragraph, &(SkitNoun){0});
    return paragraph;
}

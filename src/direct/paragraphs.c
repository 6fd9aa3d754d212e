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

/* "As she runs, Jenny waves": the pronoun is about somebody who is yet to be named. */
static void look_ahead_for_pronoun(const SkitSentence *sentence)
{
    const SkitClause *first = sentence->clauses.items;
    if (sentence->clauses.count < 2 || first->subject.kind != SKIT_NOUN_HE_OR_SHE ||
        !skit_word_is_link(sentence->first) || skit_word_is(sentence->first, SKIT_WORD_CONJUNCTION))
        return;
    const SkitNoun *main = &first[1].subject;
    if (main->kind == SKIT_NOUN_NAMED && !main->also &&
        skit_person_pronouns(main->head->person) == first->subject.head->entry->pronouns)
        first->subject.head->person = main->head->person;
}

/* In a paragraph that has a present, the past is only remembered. */
static void set_past_aside(const SkitParagraph *paragraph)
{
    bool present = false;
    SKIT_EACH (const SkitSentence, sentence, paragraph->sentences)
        SKIT_EACH (const SkitClause, clause, sentence->clauses)
            present |=
                clause->verb && !clause->past &&
                (clause->verb->form == SKIT_FORM_S || skit_word_is(clause->verb, SKIT_WORD_BE));
    SKIT_EACH (const SkitSentence, sentence, paragraph->sentences)
        SKIT_EACH (SkitClause, clause, sentence->clauses)
            clause->unreal |= present && clause->past && !clause->passive;
}

void skit_parse_paragraph(SkitDirector *d, SkitParagraph *paragraph, SkitNoun *it)
{
    skit_cast_tag(&d->cast, paragraph->words);
    paragraph->sentences = skit_read_sentences(&d->things, paragraph->words);
    set_past_aside(paragraph);
    SKIT_EACH (SkitSentence, sentence, paragraph->sentences) {
        look_ahead_for_pronoun(sentence);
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

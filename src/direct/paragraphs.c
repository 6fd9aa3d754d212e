/* Parsing needs the cast and the set but not the state of the stage, so a scene's paragraphs are
 * all parsed before any is played. */
#include "base/names.h"
#include "direct/plurals.h"
#include "direct/presenting.h"
#include "direct/traffic.h"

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

static SkitPlay plays_of(const SkitClause *clause)
{
    SkitMeaning meaning = skit_clause_meaning(clause, false);
    return skit_plays(&meaning);
}

/* "Enters with Otto", "leaves, followed by Otto", "enters, Otto in tow": she does so too. */
static void bring_along(SkitArena *arena, const SkitSentence *sentence, SkitClause *clause)
{
    bool extras =
        clause->subject.kind == SKIT_NOUN_OTHER && skit_names_several(clause->subject.head);
    SkitMeaning meaning =
        extras ? skit_meaning_for_a_person(clause) : skit_clause_meaning(clause, false);
    SkitPlay plays = skit_plays(&meaning);
    if ((plays != SKIT_PLAYS_ENTER && plays != SKIT_PLAYS_EXIT) || clause->adjective ||
        !clause->subject.kind)
        return;
    SKIT_EACH (const SkitPart, part, clause->parts)
        if (skit_word_spelled(part->preposition, "with") && part->noun.kind == SKIT_NOUN_NAMED)
            skit_noun_append(arena, &clause->subject, part->noun);
    /* "Shows her out". */
    const SkitPart *led = clause->parts.items;
    if (plays == SKIT_PLAYS_EXIT && led && !led->preposition && skit_noun_is_people(&led->noun) &&
        !skit_word_inflects_one_of(clause->verb, "follow"))
        skit_noun_append(arena, &clause->subject, led->noun);
    SkitClause *next = clause + 1;
    if (clause == SKIT_LAST(sentence->clauses))
        return;
    const SkitNoun *behind = NULL;
    if (skit_word_listed(next->verb, "escort")) {
        SKIT_EACH (const SkitPart, part, next->parts)
            behind = skit_word_spelled(part->preposition, "by") ? &part->noun : behind;
    } else if (next->verb ? skit_word_spelled(next->verb, "close")
                          : skit_parts_say(&next->setting, "tow|heel|behind")) {
        bool with =
            !next->subject.kind && skit_word_spelled(next->setting.items->preposition, "with");
        behind = with ? &next->setting.items->noun : &next->subject;
    }
    if (behind && behind->kind == SKIT_NOUN_NAMED)
        *next = (SkitClause){*behind,
                             clause->verb,
                             clause->parts,
                             .negated = clause->negated,
                             .unreal = clause->unreal,
                             .first = next->first,
                             .end = next->end};
}

/* "Before leaving, she waves", "she sits after closing the door". */
static bool is_told_backward(const SkitSentence *sentence, const SkitClause *first,
                             const SkitClause *second)
{
    return sentence->clauses.count == 2 && first->verb && second->verb &&
           ((first->ongoing && skit_word_spelled(first->first - 1, "before")) ||
            (second->ongoing && skit_word_spelled(second->first - 1, "after")));
}

static bool is_done_anywhere(const SkitClause *clause)
{
    SkitMeaning meaning = skit_clause_meaning(clause, false);
    SkitPlay plays = skit_plays(&meaning);
    return !meaning.object.kind && !clause->purpose &&
           (plays == SKIT_PLAYS_LOOK || plays == SKIT_PLAYS_EXPRESSION ||
            (plays == SKIT_PLAYS_GESTURE && !meaning.verb->lasts));
}

/* What somebody does as they go ("leaves, smiling") is played before they have gone, and what they
 * do as they come ("smiling, she enters") once they are here. */
static void keep_on_stage(const SkitDirector *d, const SkitSentence *sentence)
{
    for (size_t i = 1; i < sentence->clauses.count; i++) {
        SkitClause *second = &sentence->clauses.items[i], first = second[-1];
        bool may_arrive = d->set->outdoor && skit_parts_say(&first.parts, "out|outside");
        bool going = plays_of(&first) == SKIT_PLAYS_EXIT && !may_arrive &&
                     (second->ongoing || is_done_anywhere(second));
        bool coming = first.ongoing && plays_of(second) == SKIT_PLAYS_ENTER;
        SkitPlay plays = plays_of(going ? second : &first);
        bool shuts = going && plays == SKIT_PLAYS_USE &&
                     skit_same(skit_clause_meaning(second, false).verb->as, "close");
        bool seen = (going || coming) && plays >= SKIT_PLAYS_LOOK &&
                    plays <= (going ? SKIT_PLAYS_USE : SKIT_PLAYS_HOLD) && !shuts;
        if ((seen || is_told_backward(sentence, &first, second)) &&
            first.subject.head == second->subject.head) {
            second[-1] = *second;
            *second = first;
        }
    }
}

static void read_sentences(SkitDirector *d, SkitParagraph *paragraph)
{
    skit_cast_tag(&d->cast, paragraph->words);
    paragraph->sentences = skit_read_sentences(&d->things, paragraph->words);
    skit_name_the_described(&paragraph->sentences);
    skit_name_plurals(&d->cast, &paragraph->sentences);
    set_past_aside(paragraph);
    skit_find_movers(d, paragraph);
}

/* Returns whether it brought in any furniture. */
static bool note_surroundings(SkitDirector *d, const SkitParagraph *paragraph)
{
    bool brought = false;
    SKIT_EACH (const SkitSentence, sentence, paragraph->sentences) {
        SKIT_EACH (const SkitClause, clause, sentence->clauses) {
            brought |= skit_bring_furniture(d, clause);
            skit_count_extras(d, clause);
        }
    }
    return brought;
}

void skit_parse_paragraph(SkitDirector *d, SkitParagraph *paragraph, SkitThread *thread)
{
    read_sentences(d, paragraph);
    if (paragraph->element && note_surroundings(d, paragraph))
        read_sentences(d, paragraph);
    thread->last_act = NULL;
    SKIT_EACH (SkitSentence, sentence, paragraph->sentences) {
        look_ahead_for_pronoun(sentence);
        SKIT_EACH (SkitClause, clause, sentence->clauses) {
            skit_fill_in(d, clause, thread);
            bring_along(d->arena, sentence, clause);
            skit_follow_it(d, clause, thread);
            SkitMeaning meaning = skit_clause_meaning(clause, true);
            if (skit_is_landing(clause, &meaning))
                paragraph->last_landing = clause;
        }
        if (!paragraph->last_landing)
            keep_on_stage(d, sentence);
    }
}

SkitParagraph skit_paragraph_from(SkitDirector *d, const char *text)
{
    SkitParagraph paragraph = {.words = skit_action_words(d->arena, text)};
    skit_parse_paragraph(d, &paragraph, &(SkitThread){0});
    return paragraph;
}

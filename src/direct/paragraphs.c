/* Parsing needs the cast and the set but not the state of the stage, so a scene's paragraphs are
 * all parsed before any is played. */
#include "base/names.h"
#include "direct/plurals.h"
#include "direct/presenting.h"
#include "direct/traffic.h"

static bool is_a_thing(const SkitNoun *noun)
{
    return noun->kind == SKIT_NOUN_PROP || noun->kind == SKIT_NOUN_FIXTURE ||
           (noun->kind == SKIT_NOUN_OTHER &&
            (noun->determined || skit_word_is(noun->head, SKIT_WORD_INTANGIBLE)));
}

static void replace_pronoun(SkitNoun *noun, const SkitNoun *it, bool is_subject)
{
    bool them = !is_subject && noun->kind == SKIT_NOUN_THEY && skit_word_is_pronoun(noun->head) &&
                it->kind == SKIT_NOUN_PROP && skit_noun_is_plural(it) &&
                !skit_word_means(noun->head + 1, "go|leave");
    bool one = !is_subject && noun->kind == SKIT_NOUN_OTHER && it->kind == SKIT_NOUN_PROP &&
               (skit_word_spelled(noun->head, "one") || skit_word_spelled(noun->head, "another"));
    if (!it->kind || (noun->kind != SKIT_NOUN_IT && !them && !one))
        return;
    *noun = *it;
    noun->indefinite = false;
}

static bool is_next_subject(const SkitClause *clause)
{
    return !skit_word_ends_sentence(clause->end) && skit_word_is(clause->end + 1, SKIT_WORD_IT);
}

static bool is_offered(const SkitClause *clause)
{
    const SkitVerb *verb = skit_clause_meaning(clause, false).verb;
    return verb && skit_same(verb->as, "offer");
}

/* "It" is the last thing that was a subject or an object, or the last prop that was a place. */
static void follow_it(const SkitDirector *d, SkitClause *clause, SkitNoun *it)
{
    SKIT_EACH (SkitPart, part, clause->setting)
        if (it->kind == SKIT_NOUN_FIXTURE)
            replace_pronoun(&part->noun, it, false); /* "The clerk behind it". */
    if (!skit_people_shown(clause))                  /* "It is Otto." */
        replace_pronoun(&clause->subject, it, true);
    if (is_a_thing(&clause->subject) && (clause->verb || clause->subject.kind != SKIT_NOUN_OTHER ||
                                         !skit_word_is(clause->subject.head, SKIT_WORD_PAUSE)))
        *it = clause->subject;
    bool found = false;
    SKIT_EACH (SkitPart, part, clause->parts) {
        replace_pronoun(&part->noun, it, false);
        bool object = !part->preposition || skit_word_is(part->preposition, SKIT_WORD_PARTICLE);
        /* "Holds out her hand. He takes it." */
        if (object && part->noun.kind == SKIT_NOUN_BODY &&
            skit_word_spelled(part->noun.head, "hand") && is_offered(clause))
            *it = part->noun;
        bool vague =
            part->noun.kind == SKIT_NOUN_OTHER && !skit_word_means(part->noun.head, "gravity") &&
            (it->kind == SKIT_NOUN_PROP || skit_word_is(part->noun.head, SKIT_WORD_INTANGIBLE)) &&
            !skit_noun_fits(&part->noun, SKIT_NEEDS_THING);
        if (!found && !vague && is_a_thing(&part->noun) &&
            (object || part->noun.kind == SKIT_NOUN_PROP ||
             (skit_mover_meant(d, &part->noun) && is_next_subject(clause)) ||
             (it->kind != SKIT_NOUN_PROP &&
              !(it->kind == SKIT_NOUN_FIXTURE && part->noun.kind == SKIT_NOUN_OTHER)))) {
            *it = part->noun;
            found = true;
        }
    }
    /* After "a knock at the door" or "the doorbell rings", it is the door that is answered. */
    SkitWord *door = skit_word_means(it->head, "knock|knocking|doorbell")
                         ? skit_words(d->arena, "door").items
                         : NULL;
    if (door && skit_thing_named(&d->things, door, door))
        *it = (SkitNoun){SKIT_NOUN_FIXTURE, door, .thing = skit_thing_named(&d->things, door, door),
                         .determined = true};
}

/* "Sits at the piano and plays" plays the piano, and "the phone rings and she answers" answers it.
 */
static void supply_object(SkitDirector *d, SkitClause *clause, const SkitNoun *it)
{
    bool plays =
        skit_word_inflects_one_of(clause->verb, "play") &&
        skit_word_means(it->head, "piano|organ|keyboard|guitar|banjo|ukulele|violin|trumpet");
    bool answers = skit_word_inflects_one_of(clause->verb, "answer") &&
                   skit_word_means(it->head, "phone|door");
    if ((plays || answers) && !clause->parts.count && skit_noun_is_people(&clause->subject))
        SKIT_PUSH(d->arena, clause->parts, (SkitPart){.noun = *it});
}

/* "Otto does the same" is whatever was last done. */
static void copy_the_act(SkitClause *clause, const SkitClause *last)
{
    const SkitWord *verb = clause->verb;
    bool copies =
        verb &&
        (skit_word_is(verb, SKIT_WORD_DO)
             ? skit_parts_say(&clause->parts, "same|likewise") || skit_word_spelled(verb + 1, "too")
             : skit_word_inflects(verb, "follow") && skit_word_spelled(verb + 1, "suit"));
    /* "So does Otto." */
    if (verb && skit_word_is(verb, SKIT_WORD_DO) && skit_word_spelled(verb - 1, "so") &&
        clause->parts.count) {
        copies = true;
        if (skit_noun_is_people(&clause->parts.items->noun))
            clause->subject = clause->parts.items->noun;
    }
    if (copies && last) {
        clause->verb = last->verb;
        clause->parts = last->parts;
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

static SkitPlay plays_of(const SkitClause *clause)
{
    SkitMeaning meaning = skit_clause_meaning(clause, false);
    return skit_plays(&meaning);
}

/* "Enters with Otto", "leaves, followed by Otto", "enters, Otto in tow": she does so too. */
static void bring_along(SkitArena *arena, const SkitSentence *sentence, SkitClause *clause)
{
    SkitPlay plays = plays_of(clause);
    if ((plays != SKIT_PLAYS_ENTER && plays != SKIT_PLAYS_EXIT) || clause->adjective ||
        !skit_noun_is_people(&clause->subject))
        return;
    SKIT_EACH (const SkitPart, part, clause->parts)
        if (skit_word_spelled(part->preposition, "with") && part->noun.kind == SKIT_NOUN_NAMED)
            skit_noun_append(arena, &clause->subject, part->noun);
    SkitClause *next = clause + 1;
    if (clause == SKIT_LAST(sentence->clauses))
        return;
    const SkitNoun *behind = NULL;
    if (skit_word_inflects_one_of(next->verb,
                                  "follow|flank|accompany|trail|escort|tail|pursue|chase")) {
        SKIT_EACH (const SkitPart, part, next->parts)
            behind = skit_word_spelled(part->preposition, "by") ? &part->noun : behind;
    } else if (next->verb ? skit_word_spelled(next->verb, "close")
                          : skit_parts_say(&next->setting, "tow|heel|behind")) {
        behind = &next->subject;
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
static void keep_on_stage(const SkitSentence *sentence)
{
    for (size_t i = 1; i < sentence->clauses.count; i++) {
        SkitClause *second = &sentence->clauses.items[i], first = second[-1];
        bool going =
            plays_of(&first) == SKIT_PLAYS_EXIT && (second->ongoing || is_done_anywhere(second));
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

void skit_parse_paragraph(SkitDirector *d, SkitParagraph *paragraph, SkitNoun *it)
{
    read_sentences(d, paragraph);
    if (paragraph->element && note_surroundings(d, paragraph))
        read_sentences(d, paragraph);
    const SkitClause *last_act = NULL;
    SKIT_EACH (SkitSentence, sentence, paragraph->sentences) {
        look_ahead_for_pronoun(sentence);
        SKIT_EACH (SkitClause, clause, sentence->clauses) {
            copy_the_act(clause, last_act);
            if (clause->verb && !clause->adjective && !clause->ongoing &&
                skit_noun_is_people(&clause->subject))
                last_act = clause;
            supply_object(d, clause, it);
            bring_along(d->arena, sentence, clause);
            follow_it(d, clause, it);
            SkitMeaning meaning = skit_clause_meaning(clause, true);
            if (skit_is_landing(clause, &meaning))
                paragraph->last_landing = clause;
        }
        if (!paragraph->last_landing)
            keep_on_stage(sentence);
    }
}

SkitParagraph skit_paragraph_from(SkitDirector *d, const char *text)
{
    SkitParagraph paragraph = {.words = skit_action_words(d->arena, text)};
    skit_parse_paragraph(d, &paragraph, &(SkitNoun){0});
    return paragraph;
}

/* Subjects that reading from left to right gets wrong, put right once the sentence is whole. */
#include <glib.h>

#include "direct/cast.h"
#include "direct/verbs.h"

/* Of "two dogs and Ada", it is Ada who can be directed. */
static void put_people_first(SkitArena *arena, SkitNoun *subject)
{
    if (!subject->also || skit_noun_is_people(subject) || subject->kind == SKIT_NOUN_PROP)
        return;
    SkitNoun people = {0}, others = {0};
    for (const SkitNoun *item = subject; item; item = item->also) {
        SkitNoun alone = *item;
        alone.also = NULL;
        skit_noun_append(arena, skit_noun_is_people(item) ? &people : &others, alone);
    }
    if (people.kind) {
        skit_noun_append(arena, &people, others);
        *subject = people;
    }
}

/* "At the table sit Ada, Bo and Otto" has run on into a fragment. */
static void take_in_list(SkitArena *arena, const SkitSentence *sentence, SkitClause *fragment)
{
    const SkitClause *turned = fragment - 1;
    const SkitWord *first = turned->subject.head;
    if (fragment->verb || fragment->subject.kind != SKIT_NOUN_NAMED || !turned->verb ||
        !skit_noun_is_people(&turned->subject) || first < turned->verb ||
        (turned->verb->form != SKIT_FORM_BASE || skit_word_spelled(turned->verb, "is")))
        return;
    for (SkitClause *clause = sentence->clauses.items; clause < fragment; clause++)
        if (clause->subject.head == first)
            skit_noun_append(arena, &clause->subject, fragment->subject);
}

/* In "crosses to Ada, asleep in her chair", it is Ada who is. */
static void give_posture_to_object(SkitClause *clause)
{
    const SkitClause *before = clause - 1;
    const SkitNoun *object = before->parts.count ? &SKIT_LAST(before->parts)->noun : NULL;
    if (!object || !skit_noun_is_people(object) || !clause->ongoing || !clause->first[-1].mark ||
        clause->subject.head != before->subject.head || clause->first[-2].mark ||
        (!clause->first[-2].person && clause->first - 2 != object->head))
        return;
    SkitMeaning done = skit_clause_meaning(before, false), is = skit_clause_meaning(clause, false);
    SkitPlay plays = skit_plays(&done);
    const SkitNoun *beside = skit_part_after(&clause->parts, SKIT_WORD_POSITION);
    bool beside_them = beside && beside->kind == SKIT_NOUN_HE_OR_SHE;
    if (skit_plays(&is) == SKIT_PLAYS_POSTURE && is.verb->held && !beside_them &&
        plays >= SKIT_PLAYS_WALK && plays <= SKIT_PLAYS_LOOK)
        clause->subject = *object;
}

/* "The collector smiles": a word that we do not know, made as the names of jobs are, does what only
 * people do. */
static void recognise_role(SkitClause *clause)
{
    static const char *const endings[] = {"er",  "or",  "ant", "ent", "ee",
                                          "ess", "ian", "man", NULL};
    SkitNoun *subject = &clause->subject;
    if (subject->kind != SKIT_NOUN_OTHER || !subject->determined || subject->also ||
        subject->head->entry != skit_entry("") || !clause->verb ||
        clause->verb->form != SKIT_FORM_S)
        return;
    bool joblike = skit_has_ending(subject->head->lower, endings, 0);
    SkitMeaning meaning = skit_meaning_for_a_person(clause);
    SkitPlay plays = skit_plays(&meaning);
    bool human = plays == SKIT_PLAYS_USE || (plays >= SKIT_PLAYS_LOOK && plays <= SKIT_PLAYS_PROP &&
                                             plays != SKIT_PLAYS_POSTURE && meaning.verb->human);
    SKIT_EACH (const SkitPart, part, clause->parts)
        joblike |= part->noun.kind == SKIT_NOUN_BODY &&
                   skit_word_means(part->noun.owner, "his|her") && !part->preposition &&
                   subject->head == clause->verb - 1 && subject->indefinite;
    if (joblike && human)
        subject->kind = SKIT_NOUN_ROLE;
}

/* "Otto sits with NINA": so does she, where this is the first that we see of her. */
static void add_company(SkitArena *arena, SkitClause *clause)
{
    if (!skit_word_inflects_one_of(clause->verb, "sit|stand") ||
        !skit_noun_is_people(&clause->subject))
        return;
    SKIT_EACH (const SkitPart, part, clause->parts)
        if (skit_word_spelled(part->preposition, "with") && part->noun.kind == SKIT_NOUN_NAMED &&
            part->noun.head->capitals)
            skit_noun_append(arena, &clause->subject, part->noun);
}

/* "ON OTTO as she reads". */
static void name_the_framed(const SkitSentence *sentence, SkitClause *clause)
{
    const SkitPart *framed = clause->setting.items;
    SkitWord *pronoun = clause->subject.head;
    if (clause->subject.kind != SKIT_NOUN_HE_OR_SHE || !framed ||
        framed->preposition != sentence->first || !skit_word_spelled(framed->preposition, "on") ||
        framed->noun.kind != SKIT_NOUN_NAMED)
        return;
    SkitPronouns own = skit_person_pronouns(framed->noun.head->person);
    if (!own || own == pronoun->entry->pronouns)
        pronoun->person = framed->noun.head->person;
}

void skit_settle_subjects(SkitArena *arena, const SkitSentence *sentence)
{
    SKIT_EACH (SkitClause, clause, sentence->clauses) {
        put_people_first(arena, &clause->subject);
        add_company(arena, clause);
        recognise_role(clause);
        name_the_framed(sentence, clause);
        if (clause == sentence->clauses.items)
            continue;
        if (clause->subject.head && clause->subject.head == clause[-1].subject.head)
            clause->subject.kind = clause[-1].subject.kind;
        take_in_list(arena, sentence, clause);
        give_posture_to_object(clause);
    }
}

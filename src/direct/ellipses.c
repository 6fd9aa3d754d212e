/* What a clause leaves unsaid, because it has just been said: "He does.", "She knocks again." */
#include "base/names.h"
#include "direct/director.h"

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

static void say_instead(SkitClause *clause, const SkitClause *other)
{
    clause->verb = other->verb;
    clause->parts = other->parts;
    clause->adjective = other->adjective;
}

/* "Otto does the same" is whatever was last done. */
static void copy_the_act(SkitClause *clause, const SkitClause *last)
{
    const SkitWord *verb = clause->verb;
    bool copies =
        (skit_word_is(verb, SKIT_WORD_DO)
             ? skit_parts_say(&clause->parts, "same|likewise") || skit_word_spelled(verb + 1, "too")
             : skit_word_inflects(verb, "follow") && skit_word_spelled(verb + 1, "suit"));
    /* "So does Otto." */
    if (skit_word_is(verb, SKIT_WORD_DO) && skit_word_spelled(verb - 1, "so")) {
        bool pronoun = skit_word_is(verb + 1, SKIT_WORD_HE_OR_SHE);
        copies |= pronoun || clause->parts.count;
        if (pronoun)
            clause->subject = (SkitNoun){SKIT_NOUN_HE_OR_SHE, (SkitWord *)verb + 1};
        else if (clause->parts.count && skit_noun_is_people(&clause->parts.items->noun))
            clause->subject = clause->parts.items->noun;
    }
    if (copies && last)
        say_instead(clause, last);
}

static bool names_nothing(const SkitClause *clause)
{
    const SkitPart *part = clause->parts.items;
    return !clause->parts.count ||
           (clause->parts.count == 1 && !part->preposition && part->noun.kind == SKIT_NOUN_IT);
}

/* "Obeys", "does as he is told": it says so outright, where "he does" may only be an answer. */
static bool complies(const SkitClause *clause)
{
    if (skit_word_inflects_one_of(clause->verb, "obey|comply|oblige"))
        return true;
    const SkitWord *as = clause->verb + 1 + skit_word_spelled(clause->verb + 1, "exactly");
    return skit_word_is(clause->verb, SKIT_WORD_DO) && skit_word_means(as, "as|what") &&
           (skit_word_is(as + 1, SKIT_WORD_NOMINATIVE) || as[1].form == SKIT_FORM_ED);
}

/* "Sit down." is followed by "He does.", "He sits." or "He doesn't." */
static void follow_order(SkitDirector *d, SkitClause *clause, const SkitThread *thread)
{
    const SkitClause *order = thread->order;
    bool does = skit_word_is(clause->verb, SKIT_WORD_DO) && !clause->past &&
                (names_nothing(clause) || skit_parts_say(&clause->parts, "that"));
    if (!order) {
        if (complies(clause))
            say_instead(clause, &(SkitClause){.verb = skit_words(d->arena, "obeys").items});
        return;
    }
    bool echoes = skit_same(clause->verb->lemma, order->verb->lemma);
    does |= complies(clause);
    if (does || echoes)
        clause->bidden_by = order->bidden_by;
    if (does || (echoes && names_nothing(clause) && order->parts.count))
        say_instead(clause, order);
}

/* "Pokes his cheek. Nothing. She pokes again." */
static void do_again(SkitClause *clause, const SkitClause *last)
{
    if (!clause->parts.count && skit_word_spelled(clause->verb + 1, "again") &&
        skit_same(clause->verb->lemma, last->verb->lemma))
        clause->parts = last->parts;
}

/* "Tries not to smile. Fails." */
static void fail_not_to(SkitClause *clause, const SkitClause *last)
{
    if (!clause->parts.count && skit_word_inflects_one_of(clause->verb, "fail") && last->purpose &&
        skit_word_spelled(last->verb - 2, "not") && !skit_word_spelled(clause->verb + 1, "to")) {
        say_instead(clause, last);
        clause->negated = clause->purpose = false;
    }
}

void skit_fill_in(SkitDirector *d, SkitClause *clause, SkitThread *thread)
{
    if (!clause->verb)
        return;
    bool person = !clause->subject.kind || skit_noun_is_people(&clause->subject);
    copy_the_act(clause, thread->last_act);
    if (person && thread->last_act) {
        do_again(clause, thread->last_act);
        fail_not_to(clause, thread->last_act);
    }
    if (person && !clause->adjective)
        follow_order(d, clause, thread);
    if (!clause->adjective && !clause->ongoing && skit_noun_is_people(&clause->subject))
        thread->last_act = clause;
    supply_object(d, clause, &thread->it);
}

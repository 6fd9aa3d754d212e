/* Things that are said to make a noise, in small letters. */
#include "direct/director.h"

static bool only_sounds(const SkitClause *clause)
{
    static const char *const verbs[] = {"sound", "blare", "wail", "echo", "toll"};
    for (size_t i = 0; i < SKIT_COUNT(verbs); i++)
        if (skit_word_inflects(clause->verb, verbs[i]))
            return true;
    return (skit_word_inflects(clause->verb, "go") && skit_word_spelled(clause->verb + 1, "off")) ||
           (skit_word_inflects(clause->verb, "kick") && skit_word_spelled(clause->verb + 1, "in"));
}

/* "The doorbell.", "Footsteps outside." */
static bool opens_sentence(const SkitNoun *noun)
{
    return noun->kind && !noun->owner &&
           skit_word_ends_sentence(noun->head - 1 - skit_word_is_determiner(noun->head - 1));
}

/* "A knock at the door.", "There is a thud.", "We hear footsteps." */
static const SkitNoun *heard_in(const SkitClause *clause)
{
    if (!clause->verb)
        return (clause->subject.indefinite || opens_sentence(&clause->subject)) &&
                       skit_word_ends_sentence(clause->first) &&
                       !skit_word_spelled(clause->subject.head + 1, "of")
                   ? &clause->subject
                   : NULL;
    bool presented =
        skit_word_inflects(clause->verb, "hear") ||
        (skit_word_spelled(clause->verb - 1, "there") && skit_word_means(clause->verb, "is|comes"));
    return presented && !clause->past && clause->parts.count && !clause->parts.items->preposition
               ? &clause->parts.items->noun
               : NULL;
}

static bool knocks(const SkitClause *clause)
{
    return skit_word_inflects(clause->verb, "knock") ||
           (skit_word_inflects_one_of(clause->verb, "pound|bang|hammer|rap") &&
            skit_parts_say(&clause->parts, "door"));
}

const char *skit_noise_in(const SkitDirector *d, const SkitClause *clause)
{
    /* Most of their names are also those of things: a crack, a bump, a ring. */
    const SkitNoun *heard = heard_in(clause);
    if (heard && heard->kind && !heard->head->capitals &&
        (skit_word_inflects_one_of(clause->verb, "hear") ||
         skit_word_means(heard->head, "knock|knocking|thud|thump|crash|bang|gunshot|explosion|beep|"
                                      "doorbell|footstep|thunder|applause|gunfire|siren")))
        return skit_sound_named(&d->things, heard->head);
    const SkitNoun *subject = &clause->subject;
    bool thing = subject->kind == SKIT_NOUN_PROP || subject->kind == SKIT_NOUN_FIXTURE ||
                 subject->kind == SKIT_NOUN_OTHER;
    if (!thing || !clause->verb || clause->passive || clause->past || clause->adjective)
        return NULL;
    const char *its_own = skit_sound_named(&d->things, subject->head);
    const char *made = skit_sound_named(&d->things, clause->verb);
    if (its_own && (made || only_sounds(clause)))
        return its_own;
    /* "The name rings a bell", "the road winds uphill" and "his words ring" are silent. */
    bool goes_on =
        !skit_word_is_link(clause->verb + 1) && !skit_word_is(clause->verb + 1, SKIT_WORD_ADVERB);
    if (skit_word_means(subject->head, "someone|somebody"))
        return knocks(clause) ? skit_sound_named(&d->things, skit_words(d->arena, "knock").items)
                              : NULL;
    return goes_on || skit_word_is(subject->head, SKIT_WORD_INTANGIBLE) ? NULL : made;
}

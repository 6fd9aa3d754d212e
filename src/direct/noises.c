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

const char *skit_noise_in(const SkitDirector *d, const SkitClause *clause)
{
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
    return goes_on || skit_word_is(subject->head, SKIT_WORD_INTANGIBLE) ? NULL : made;
}

/* "It" is the last thing that was a subject or an object, or the last prop that was a place. */
#include "base/names.h"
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
    bool another = one && (noun->indefinite || skit_word_spelled(noun->head, "another"));
    *noun = *it;
    noun->indefinite = another;
}

static bool is_next_subject(const SkitClause *clause)
{
    return !skit_word_ends_sentence(clause->end) && skit_word_is(clause->end + 1, SKIT_WORD_IT);
}

/* "Holds out her hand. He takes it." "Opens his mouth. Shuts it." */
static bool is_put_forward(const SkitClause *clause, const SkitNoun *limb)
{
    const SkitVerb *verb = skit_clause_meaning(clause, false).verb;
    return skit_word_spelled(limb->head, "hand")
               ? verb && skit_same(verb->as, "offer")
               : skit_word_spelled(limb->head, "mouth") &&
                     skit_word_inflects_one_of(clause->verb, "open");
}

/* The "it" of "makes a run for it" and "shakes on it" is no thing. */
static bool has_idle_it(const SkitClause *clause, const SkitWording *wording)
{
    for (size_t i = 0; wording && i < wording->rest.count; i++)
        SKIT_EACH (const SkitPart, part, clause->parts)
            if (part->noun.kind == SKIT_NOUN_IT &&
                skit_word_means(part->noun.head, wording->rest.items[i]))
                return true;
    return false;
}

/* In "comes out of the shadows with a case", it is the case that will be spoken of. */
static bool is_outshone(const SkitClause *clause, const SkitPart *part)
{
    for (const SkitPart *later = part + 1; later <= SKIT_LAST(clause->parts); later++)
        if (later->noun.kind == SKIT_NOUN_PROP && skit_word_spelled(later->preposition, "with"))
            return part->preposition && part->noun.kind != SKIT_NOUN_PROP;
    return false;
}

/* A hand that is held out may be shaken; but what is put in it, or down, is the thing before. */
static const SkitNoun *antecedent(const SkitMeaning *meaning, const SkitThread *thread)
{
    bool parts_with = skit_plays(meaning) == SKIT_PLAYS_PROP &&
                      !skit_same(meaning->verb->as, "take") && !skit_same(meaning->verb->as, "use");
    return thread->it.kind == SKIT_NOUN_BODY && parts_with ? &thread->prop : &thread->it;
}

static bool handles(const SkitClause *clause, const SkitNoun *noun)
{
    SkitMeaning meaning = skit_clause_meaning(clause, false);
    return noun->head == meaning.object.head && skit_plays(&meaning) == SKIT_PLAYS_PROP &&
           skit_clause_happens(clause);
}

/* After "the MONSTER", an "it" that does what people do is the monster. */
static void follow_creature(const SkitDirector *d, SkitClause *clause, SkitThread *thread)
{
    if (clause->subject.kind == SKIT_NOUN_IT && thread->creature.kind &&
        thread->it.kind != SKIT_NOUN_PROP && !skit_mover_meant(d, &thread->it)) {
        SkitMeaning meaning = skit_meaning_for_a_person(clause);
        if (skit_plays(&meaning) && skit_plays(&meaning) <= SKIT_PLAYS_USE)
            clause->subject = thread->creature;
    }
    for (const SkitWord *word = clause->first; word < clause->end; word++)
        if (word->person && skit_word_listed(word, "creature") && !word->possessive)
            thread->creature = (SkitNoun){SKIT_NOUN_NAMED, (SkitWord *)word};
}

void skit_follow_it(const SkitDirector *d, SkitClause *clause, SkitThread *thread)
{
    SkitNoun *it = &thread->it;
    SKIT_EACH (SkitPart, part, clause->setting)
        if (it->kind == SKIT_NOUN_FIXTURE)
            replace_pronoun(&part->noun, it, false); /* "The clerk behind it". */
    /* "She takes out a photo. It's Otto." */
    if (skit_people_shown(clause) && clause->subject.kind == SKIT_NOUN_IT && it->thing &&
        it->thing->kind && skit_same(it->thing->kind->id, "picture"))
        clause->unreal = true;
    follow_creature(d, clause, thread);
    if (!skit_people_shown(clause)) /* "It is Otto." */
        replace_pronoun(&clause->subject, it, true);
    if (is_a_thing(&clause->subject) && (clause->verb || clause->subject.kind != SKIT_NOUN_OTHER ||
                                         !skit_word_is(clause->subject.head, SKIT_WORD_PAUSE)))
        *it = clause->subject;
    SkitMeaning as_written = skit_clause_meaning(clause, false);
    bool found = false, idle = has_idle_it(clause, as_written.wording);
    const SkitNoun *meant = antecedent(&as_written, thread);
    SKIT_EACH (SkitPart, part, clause->parts) {
        if (!idle)
            replace_pronoun(&part->noun, meant, false);
        if (is_outshone(clause, part) ||
            (it->kind == SKIT_NOUN_PROP && skit_word_spelled(part->preposition, "behind")))
            continue;
        bool object = !part->preposition || skit_word_is(part->preposition, SKIT_WORD_PARTICLE);
        if (object && part->noun.kind == SKIT_NOUN_BODY && is_put_forward(clause, &part->noun))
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
    /* Whatever has been handled is a prop from then on. */
    if (it->kind == SKIT_NOUN_OTHER && handles(clause, it))
        it->kind = SKIT_NOUN_PROP;
    if (it->kind == SKIT_NOUN_PROP)
        thread->prop = *it;
    /* After "a knock at the door" or "the doorbell rings", it is the door that is answered. */
    SkitWord *door = skit_word_means(it->head, "knock|knocking|doorbell")
                         ? skit_words(d->arena, "door").items
                         : NULL;
    if (door && skit_thing_named(&d->things, door, door))
        *it = (SkitNoun){SKIT_NOUN_FIXTURE, door, .thing = skit_thing_named(&d->things, door, door),
                         .determined = true};
}

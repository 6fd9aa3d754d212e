/* Acts that are written as nouns or adjectives become clauses of their own: "gives a nod", "with a
 * sigh", "a look from Otto", "a furious Otto". */
#include "direct/predicates.h"
#include "direct/verbs.h"

typedef struct {
    SkitArena *arena;
    SkitSentence read; /* With the clauses so far. */
} Rewriter;

static bool is_deed(const SkitNoun *noun)
{
    return noun->kind == SKIT_NOUN_OTHER && skit_word_is(noun->head, SKIT_WORD_DEED) &&
           noun->head->verb->verbs.count;
}

/* A clause that takes up no words, and happens only if `host` does. */
static SkitClause *add(Rewriter *r, const SkitClause *host, SkitNoun subject, const SkitWord *verb)
{
    SKIT_PUSH(r->arena, r->read.clauses,
              (SkitClause){.subject = subject,
                           .verb = verb,
                           .negated = host->negated,
                           .unreal = host->unreal || host->purpose,
                           .first = host->first,
                           .end = host->first});
    return SKIT_LAST(r->read.clauses);
}

static void add_moods(Rewriter *r, const SkitClause *host, SkitNoun noun)
{
    if (noun.kind != SKIT_NOUN_NAMED && noun.kind != SKIT_NOUN_ROLE)
        return;
    const SkitWord *word = noun.head - 1;
    while (word->person && word->person == noun.head->person)
        word--;
    if (word->mark || word == host->verb || word->possessive)
        return;
    noun.also = NULL;
    if (!skit_is_adjective(word) || skit_word_is(word, SKIT_WORD_BODY))
        return;
    SkitClause *mood = add(r, host, noun, word);
    mood->adjective = mood->ongoing = true;
}

static void add_accompaniments(Rewriter *r, const SkitClause *host, const SkitParts *parts)
{
    if (host->subject.kind && !skit_noun_is_people(&host->subject))
        return;
    SKIT_EACH (const SkitPart, part, *parts)
        if (skit_word_spelled(part->preposition, "with") && is_deed(&part->noun) &&
            part->noun.indefinite)
            add(r, host, host->subject, part->noun.head);
}

/* "Watches in horror" is horrified. */
static void add_feeling(Rewriter *r, const SkitClause *host)
{
    SKIT_EACH (const SkitPart, part, host->parts) {
        if (host->adjective || !skit_word_spelled(part->preposition, "in") || !part->noun.kind ||
            part->noun.determined || !skit_noun_is_people(&host->subject))
            continue;
        SkitClause felt = {.subject = host->subject, .verb = part->preposition, .adjective = true};
        SKIT_PUSH(r->arena, felt.parts, (SkitPart){.noun = part->noun});
        SkitMeaning meaning = skit_clause_meaning(&felt, false);
        if (skit_plays(&meaning) != SKIT_PLAYS_EXPRESSION)
            continue;
        SkitClause *mood = add(r, host, host->subject, felt.verb);
        mood->parts = felt.parts;
        mood->adjective = mood->ongoing = true;
    }
}

/* Whether it can be the verb's object: one hugs somebody, but nods at them. */
static bool takes(const SkitWord *verb, const SkitNoun *noun)
{
    SKIT_EACH (const SkitWording, wording, verb->verb->verbs)
        if (!wording->rest.count && wording->verb->object > SKIT_NEEDS_NONE &&
            wording->verb->plays >= SKIT_PLAYS_GESTURE && !wording->verb->subjects.count &&
            skit_noun_fits(noun, wording->verb->object))
            return true;
    return false;
}

/* "Gives him a nod" is "nods at him", and "gives him a hug" is "hugs him". Returns the rest of a
 * list: "gives a smile and a nod". */
static const SkitNoun *lighten(const Rewriter *r, SkitClause *clause)
{
    if (!clause->verb || !skit_word_is(clause->verb, SKIT_WORD_LIGHT))
        return NULL;
    SKIT_EACH (const SkitPart, deed, clause->parts) {
        if (!is_deed(&deed->noun) ||
            (deed->preposition && !skit_word_is(deed->preposition, SKIT_WORD_PARTICLE) &&
             !skit_word_spelled(deed->preposition, "into")))
            continue;
        SkitParts parts = {0};
        SKIT_EACH (const SkitPart, part, clause->parts) {
            SkitPart kept = *part;
            if (part < deed && !kept.preposition && !takes(deed->noun.head, &kept.noun))
                kept.preposition = skit_words(r->arena, "at").items;
            if (part != deed && (part > deed || part->noun.kind))
                SKIT_PUSH(r->arena, parts, kept);
        }
        clause->verb = deed->noun.head;
        clause->parts = parts;
        return deed->noun.also;
    }
    return NULL;
}

/* "A nod from Otto.", "A look between them.", "A smile crosses her face.", "A sigh." */
static void give_doer(const Rewriter *r, SkitClause *clause)
{
    if (!is_deed(&clause->subject))
        return;
    const SkitParts *parts = clause->verb ? &clause->parts : &clause->setting;
    SkitClause doing = {.verb = clause->subject.head,
                        .negated = clause->negated,
                        .unreal = clause->unreal,
                        .first = clause->first,
                        .end = clause->end};
    bool found = !clause->verb && clause->subject.indefinite;
    SKIT_EACH (const SkitPart, part, *parts) {
        bool source = skit_word_spelled(part->preposition, "from") ||
                      skit_word_spelled(part->preposition, "between");
        if (source && skit_noun_is_people(&part->noun))
            doing.subject = part->noun;
        else if (part->noun.kind == SKIT_NOUN_BODY && part->noun.owner)
            doing.subject = skit_noun_owner(&part->noun);
        else if (!clause->verb)
            SKIT_PUSH(r->arena, doing.parts, *part);
        found = (found && !source) || doing.subject.kind;
    }
    if (found)
        *clause = doing;
}

void skit_read_nominals(SkitArena *arena, SkitSentence *sentence)
{
    Rewriter r = {arena, *sentence};
    r.read.clauses.items = NULL;
    r.read.clauses.count = r.read.clauses.capacity = 0;
    const SkitWord *described = NULL;
    SKIT_EACH (SkitClause, clause, sentence->clauses) {
        const SkitNoun *more = lighten(&r, clause);
        give_doer(&r, clause);
        add_accompaniments(&r, clause, &clause->setting);
        add_feeling(&r, clause);
        SKIT_PUSH(arena, r.read.clauses, *clause);
        for (; more; more = more->also)
            if (is_deed(more))
                add(&r, clause, clause->subject, more->head);
        add_accompaniments(&r, clause, &clause->parts);
        if (clause->subject.head != described)
            add_moods(&r, clause, clause->subject);
        described = clause->subject.head;
        SKIT_EACH (const SkitPart, part, clause->parts)
            add_moods(&r, clause, part->noun);
    }
    *sentence = r.read;
}

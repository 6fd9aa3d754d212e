/* Acts that are written as nouns or adjectives become clauses of their own: "gives a nod", "with a
 * sigh", "a look from Otto", "a furious Otto". */
#include "direct/attributes.h"
#include "direct/predicates.h"
#include "direct/verbs.h"

typedef struct {
    SkitArena *arena;
    SkitSentence read; /* With the clauses so far. */
} Rewriter;

static bool is_deed(const SkitNoun *noun)
{
    if (noun->kind != SKIT_NOUN_OTHER || !skit_word_is(noun->head, SKIT_WORD_DEED))
        return false;
    /* A look on a face, or of horror, is an expression. */
    return noun->head->verb->verbs.count &&
           !(skit_word_spelled(noun->head, "look") && skit_word_means(noun->head + 1, "on|of"));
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

/* "Silences him with a look" is the look already. */
static bool is_worded_with(const SkitClause *clause)
{
    const SkitWording *wording = skit_clause_meaning(clause, false).wording;
    return wording && SKIT_FIND(wording->rest, "with");
}

static void add_accompaniments(Rewriter *r, const SkitClause *host, const SkitParts *parts)
{
    if (host->subject.kind && !skit_noun_is_people(&host->subject))
        return;
    SKIT_EACH (const SkitPart, part, *parts)
        if (skit_word_spelled(part->preposition, "with") && is_deed(&part->noun) &&
            (part->noun.indefinite || skit_is_attribute(part->noun.head - 1)) &&
            !is_worded_with(host))
            add(r, host, host->subject, part->noun.head);
}

/* Adds the mood, if `word` is an adjective for one, or a feeling that one can be "in". */
static void add_mood(Rewriter *r, const SkitClause *host, SkitNoun who, SkitWord *word, bool noun)
{
    SkitClause felt = {.subject = who, .verb = word, .adjective = true, .end = host->first};
    if (noun) {
        felt.verb = skit_words(r->arena, "in").items;
        SKIT_PUSH(r->arena, felt.parts, (SkitPart){.noun = {SKIT_NOUN_OTHER, word}});
    }
    SkitMeaning meaning = skit_clause_meaning(&felt, false);
    if (!skit_noun_is_people(&who) || skit_plays(&meaning) != SKIT_PLAYS_EXPRESSION)
        return;
    SkitClause *mood = add(r, host, who, felt.verb);
    mood->parts = felt.parts;
    mood->adjective = mood->ongoing = true;
}

/* "A confused look", "a look of horror". */
static void add_look(Rewriter *r, const SkitClause *host, SkitNoun who, const SkitNoun *noun)
{
    if (noun->also)
        add_look(r, host, who, noun->also);
    if (!noun->indefinite || !skit_word_means(noun->head, "look|expression|face|glance|stare"))
        return;
    if (skit_word_spelled(noun->head + 1, "of"))
        add_mood(r, host, who,
                 noun->head + 2 +
                     (skit_word_is_plain(noun->head + 2) && skit_word_is_plain(noun->head + 3) &&
                      !skit_is_finite(noun->head + 3)),
                 true);
    else
        add_mood(r, host, who, noun->head - 1, false);
}

/* "Nods sadly" and "sheepishly approaches". Some adverbs only say how hard it is done. */
static void add_manner(Rewriter *r, const SkitClause *host)
{
    for (const SkitWord *word = host->first; host->verb && word < host->end; word++) {
        bool of_the_verb =
            word > host->verb ? !skit_word_is_plain(word + 1) : word + 1 == host->verb;
        const char *adjective = of_the_verb ? skit_adjective_of(r->arena, word) : NULL;
        if (!adjective || skit_word_listed(word, "degree"))
            continue;
        SkitMeaning meaning = skit_clause_meaning(host, false);
        if (skit_plays(&meaning) != SKIT_PLAYS_EXPRESSION)
            add_mood(r, host, host->subject, skit_words(r->arena, adjective).items, false);
    }
}

/* "Watches in horror", "looks away embarrassed", "with a worried look". */
static void add_feelings(Rewriter *r, const SkitClause *host)
{
    SkitNoun who = host->subject;
    if (who.kind == SKIT_NOUN_BODY && skit_word_means(who.head, "face|expression"))
        who = skit_noun_owner(&who);
    if (!who.kind && !host->verb && r->read.clauses.count)
        who = SKIT_LAST(r->read.clauses)->subject; /* "Looks up, with a worried face." */
    const SkitParts *both[] = {&host->setting, &host->parts};
    for (size_t i = 0; i < SKIT_COUNT(both) && !host->adjective; i++) {
        SKIT_EACH (const SkitPart, part, *both[i]) {
            const SkitNoun *noun = &part->noun;
            if (noun->kind == SKIT_NOUN_BODY && noun->owner)
                add_look(r, host, skit_noun_owner(noun), &host->subject);
            /* "Relief washes over Otto", "anger flashes in her eyes". */
            if (who.kind == SKIT_NOUN_OTHER && !who.determined && host->verb &&
                !skit_word_inflects_one_of(host->verb, "leave|drain|fade|vanish"))
                add_mood(r, host, noun->kind == SKIT_NOUN_BODY ? skit_noun_owner(noun) : *noun,
                         who.head, true);
            add_look(r, host, who, noun);
            /* "Makes Otto nervous". */
            if (both[i] == &host->parts && part - both[i]->items == 1 && !part->preposition &&
                noun->kind == SKIT_NOUN_OTHER && !noun->determined &&
                skit_word_inflects_one_of(host->verb, "make|leave"))
                add_mood(r, host, part[-1].noun, noun->head, false);
            if (noun->kind != SKIT_NOUN_OTHER ||
                (noun->determined &&
                 !(noun->indefinite && skit_word_spelled(part->preposition, "in"))))
                continue;
            if (skit_word_means(part->preposition, "in|with") ||
                (!part->preposition && host->verb && skit_word_inflects(host->verb, "feign")))
                add_mood(r, host, who, noun->head, true);
            else if (part->preposition
                         ? !skit_word_is(part->preposition, SKIT_WORD_PREPOSITION)
                         : part == host->parts.items && !skit_word_is(host->verb, SKIT_WORD_LIGHT))
                add_mood(r, host, who, noun->head, false);
        }
    }
}

/* Any gesture can be done or given: "does a facepalm". */
static bool is_done(const SkitClause *clause, const SkitNoun *noun)
{
    if (noun->kind != SKIT_NOUN_OTHER || !noun->indefinite ||
        !skit_word_inflects_one_of(clause->verb, "do|give"))
        return false;
    SKIT_EACH (const SkitWording, wording, noun->head->entry->verbs)
        if (!wording->rest.count && wording->verb->plays == SKIT_PLAYS_GESTURE &&
            !wording->verb->with.count && !wording->verb->subjects.count)
            return true;
    return false;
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
    if (!clause->verb || !(skit_word_is(clause->verb, SKIT_WORD_LIGHT) ||
                           skit_word_is(clause->verb, SKIT_WORD_HAVE)))
        return NULL;
    SKIT_EACH (const SkitPart, deed, clause->parts) {
        if (!(is_deed(&deed->noun) || is_done(clause, &deed->noun)) ||
            (deed->preposition && !skit_word_is(deed->preposition, SKIT_WORD_PARTICLE) &&
             !skit_word_spelled(deed->preposition, "into")))
            continue;
        SkitParts parts = {0};
        SKIT_EACH (const SkitPart, part, clause->parts) {
            SkitPart kept = *part;
            if (part < deed && !kept.preposition && !takes(deed->noun.head, &kept.noun))
                kept.preposition = skit_words(r->arena, "at").items;
            if (part != deed && (part > deed || part->noun.kind) &&
                !(part->noun.kind == SKIT_NOUN_BODY && skit_word_means(part->noun.head, "face")))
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
    bool found = !clause->verb && clause->subject.indefinite &&
                 !skit_part_after(parts, SKIT_WORD_POSITION) && !skit_parts_say(parts, "on");
    SKIT_EACH (const SkitPart, part, *parts) {
        bool source = skit_word_spelled(part->preposition, "from") ||
                      skit_word_spelled(part->preposition, "between");
        if (source && skit_noun_is_people(&part->noun))
            doing.subject = part->noun;
        else if (part->noun.kind == SKIT_NOUN_BODY && part->noun.owner &&
                 !(source && skit_word_means(part->noun.head, "face")))
            doing.subject = skit_noun_owner(&part->noun);
        else if (!clause->verb)
            SKIT_PUSH(r->arena, doing.parts, *part);
        found = (found && !source) || doing.subject.kind;
    }
    if (found)
        *clause = doing;
}

/* Whoever "catches him staring" lays no hand on him. */
static void see_instead(const Rewriter *r, SkitClause *clause)
{
    if (skit_word_inflects_one_of(clause->verb, "catch") && clause->parts.count == 1 &&
        skit_noun_is_people(&clause->parts.items->noun) && clause->end->form == SKIT_FORM_ING)
        clause->verb = skit_words(r->arena, "sees").items;
}

void skit_read_nominals(SkitArena *arena, SkitSentence *sentence)
{
    Rewriter r = {arena, *sentence};
    r.read.clauses.items = NULL;
    r.read.clauses.count = r.read.clauses.capacity = 0;
    const SkitWord *described = NULL;
    SKIT_EACH (SkitClause, clause, sentence->clauses) {
        see_instead(&r, clause);
        add_feelings(&r, clause);
        add_manner(&r, clause);
        const SkitNoun *more = lighten(&r, clause);
        give_doer(&r, clause);
        add_accompaniments(&r, clause, &clause->setting);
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

#include "direct/verbs.h"

enum { most_passive_parts = 4 };

static bool is_place(const SkitNoun *noun)
{
    return skit_noun_is_people(noun) || noun->kind == SKIT_NOUN_FIXTURE ||
           noun->kind == SKIT_NOUN_PROP;
}

const SkitNoun *skit_part_after(const SkitParts *parts, SkitWordClass preposition)
{
    SKIT_EACH (const SkitPart, part, *parts)
        if (part->preposition && skit_word_is(part->preposition, preposition) &&
            is_place(&part->noun))
            return &part->noun;
    return NULL;
}

bool skit_parts_say(const SkitParts *parts, const char *word)
{
    SKIT_EACH (const SkitPart, part, *parts)
        if (skit_word_means(part->preposition, word) || skit_word_means(part->noun.head, word))
            return true;
    return false;
}

bool skit_parts_name(const SkitParts *parts, SkitWordClass word_class)
{
    SKIT_EACH (const SkitPart, part, *parts)
        if (part->noun.head && skit_word_is(part->noun.head, word_class))
            return true;
    return false;
}

static bool is_object(const SkitNoun *noun)
{
    return noun->kind && noun->kind != SKIT_NOUN_MEASURE &&
           !skit_word_is(noun->head, SKIT_WORD_PAUSE);
}

/* Follows a phrase through the parts of a clause, and finds its object: the noun that the phrase
 * steps over ("picks it up") or ends at ("picks up the mug"). It may step over particles and
 * lengths too, but not over a place. */
static bool follows(const SkitStrings *phrase, const SkitParts *parts, SkitNoun *object)
{
    size_t next = 0;
    bool ended = phrase->count == 0;
    *object = (SkitNoun){0};
    SKIT_EACH (const SkitPart, part, *parts) {
        bool taken = !ended && skit_word_means(part->preposition, phrase->items[next]);
        next += taken;
        /* "Out of bed" is not "out". */
        taken |=
            ended && phrase->count && !object->kind && skit_word_spelled(part->preposition, "of");
        if (part->preposition && is_object(&part->noun) && !taken &&
            skit_word_is(part->preposition, SKIT_WORD_PREPOSITION))
            break;
        if (next < phrase->count && skit_word_means(part->noun.head, phrase->items[next]))
            next++;
        else if (is_object(&part->noun) && !object->kind)
            *object = part->noun;
        else if (is_object(&part->noun) && !ended)
            break;
        ended = next == phrase->count;
    }
    return next == phrase->count;
}

static bool is_tangible(const SkitNoun *noun)
{
    return noun->kind == SKIT_NOUN_OTHER && !skit_word_is(noun->head, SKIT_WORD_INTANGIBLE) &&
           (noun->determined || skit_word_is_plural(noun->head));
}

bool skit_noun_fits(const SkitNoun *noun, SkitNeed need)
{
    switch (need) {
    case SKIT_NEEDS_ANY: return true;
    case SKIT_NEEDS_NONE: return !noun->kind;
    case SKIT_NEEDS_PERSON: return skit_noun_is_people(noun);
    case SKIT_NEEDS_PROP: return noun->kind == SKIT_NOUN_PROP;
    case SKIT_NEEDS_THING:
        return noun->kind == SKIT_NOUN_PROP ||
               (is_tangible(noun) && !skit_word_is(noun->head, SKIT_WORD_ROOM) &&
                !skit_word_is(noun->head, SKIT_WORD_IMMOVABLE) && noun->head->number <= 0 &&
                !skit_word_is(noun->head, SKIT_WORD_PERSON));
    case SKIT_NEEDS_FIXTURE: return noun->kind == SKIT_NOUN_FIXTURE;
    case SKIT_NEEDS_DOOR:
        return noun->kind == SKIT_NOUN_FIXTURE && noun->thing->furniture &&
               noun->thing->furniture->door;
    case SKIT_NEEDS_PLACE: return is_place(noun);
    case SKIT_NEEDS_TANGIBLE: return is_place(noun) || is_tangible(noun);
    case SKIT_NEEDS_ROOM: return noun->kind && skit_word_is(noun->head, SKIT_WORD_ROOM);
    }
    return false;
}

static bool subject_fits(const SkitVerb *verb, const SkitNoun *subject)
{
    SKIT_EACH (const char *, noun, verb->subjects)
        if (skit_word_means(subject->head, *noun))
            return true;
    if (verb->subjects.count)
        return false;
    bool person = !subject->kind || skit_noun_is_people(subject);
    bool prop = subject->kind == SKIT_NOUN_EVERYTHING || subject->kind == SKIT_NOUN_PROP;
    return subject->kind == SKIT_NOUN_NOBODY || (person && verb->who != SKIT_WHO_PROP) ||
           (prop && verb->who != SKIT_WHO_PERSON);
}

static SkitNoun owner_of(const SkitNoun *body)
{
    SkitWord *owner = body->owner;
    if (!owner)
        return (SkitNoun){0};
    SkitNounKind kind = owner->person                         ? SKIT_NOUN_NAMED
                        : owner->entry->pronouns == SKIT_THEY ? SKIT_NOUN_THEY
                        : owner->entry->pronouns              ? SKIT_NOUN_HE_OR_SHE
                                                              : SKIT_NOUN_OTHER;
    return (SkitNoun){.kind = kind, .head = owner};
}

/* "Ada is slapped by Bo" is read as "Bo slaps Ada". Returns whether anybody is said to do it. */
static bool make_active(SkitClause *clause, SkitPart *parts, size_t room)
{
    SkitParts written = clause->parts;
    parts[0] = (SkitPart){.noun = clause->subject};
    clause->subject = (SkitNoun){0};
    clause->parts = (SkitParts){parts, 1, room};
    SKIT_EACH (const SkitPart, part, written) {
        if (skit_word_spelled(part->preposition, "by") && skit_noun_is_people(&part->noun))
            clause->subject = part->noun;
        else if (clause->parts.count < room)
            parts[clause->parts.count++] = *part;
    }
    return clause->subject.kind;
}

/* A figure of speech is a fixed run of words, which may reach into the next clause: "dies
 * laughing". */
static bool is_spelled_out(const SkitStrings *phrase, const SkitWord *word)
{
    SKIT_EACH (const char *, wanted, *phrase) {
        do
            word++;
        while (skit_word_is_determiner(word) && !skit_word_means(word, *wanted));
        if (!skit_word_means(word, *wanted))
            return false;
    }
    return true;
}

static void try_wordings(const SkitWordings *wordings, const SkitClause *clause, bool afloat,
                         SkitMeaning *best)
{
    SKIT_EACH (const SkitWording, wording, *wordings) {
        const SkitVerb *verb = wording->verb;
        SkitNoun object;
        if (wording->rest.count < best->length ||
            verb->when == (afloat ? SKIT_WHEN_GROUNDED : SKIT_WHEN_AFLOAT) ||
            !subject_fits(verb, &clause->subject))
            continue;
        bool fits = follows(&wording->rest, &clause->parts, &object) &&
                    skit_noun_fits(&object, verb->object);
        if (!fits && !(verb->plays == SKIT_PLAYS_NOTHING && !verb->object &&
                       is_spelled_out(&wording->rest, clause->verb)))
            continue;
        SkitNoun doer = verb->subjects.count && !skit_word_means(clause->subject.head, "gravity")
                            ? owner_of(&clause->subject)
                            : clause->subject;
        *best = (SkitMeaning){verb, doer, object, .length = wording->rest.count + 1};
    }
}

SkitMeaning skit_clause_meaning(const SkitClause *written, bool afloat)
{
    SkitClause clause = *written;
    SkitMeaning best = {.doer = clause.subject};
    if (!clause.verb)
        return best;
    SkitPart parts[most_passive_parts];
    bool passive = clause.passive && !clause.adjective && clause.subject.kind < SKIT_NOUN_BODY;
    bool suffered = passive && !make_active(&clause, parts, SKIT_COUNT(parts));
    if (clause.adjective) {
        try_wordings(&clause.verb->entry->adjectives, &clause, afloat, &best);
    } else {
        try_wordings(&clause.verb->verb->verbs, &clause, afloat, &best);
        try_wordings(&skit_entry("*")->verbs, &clause, afloat, &best);
    }
    if (!suffered)
        return best;
    /* With nobody to do it, all that can be shown is how somebody takes it. */
    bool shows = best.verb && best.verb->object == SKIT_NEEDS_PERSON &&
                 (best.verb->leaves || best.verb->plays == SKIT_PLAYS_GESTURE);
    return (SkitMeaning){shows ? best.verb : NULL, written->subject, written->subject, shows,
                         best.length};
}

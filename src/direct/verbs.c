#include "direct/verbs.h"

#include "base/names.h"
#include "direct/cast.h"

enum { most_passive_parts = 4, most_particles = 2 };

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

/* Either half of "side by side" or "face to face". */
static bool is_doubled(const SkitNoun *noun)
{
    const SkitWord *head = noun->head;
    return !noun->determined && ((skit_word_is(head + 1, SKIT_WORD_PREPOSITION) &&
                                  skit_same(head->lower, head[2].lower)) ||
                                 (skit_word_is(head - 1, SKIT_WORD_PREPOSITION) &&
                                  skit_same(head->lower, head[-2].lower)));
}

/* "Sinks lower" and "stands speechless" say how, and not what. */
static bool says_how(const SkitNoun *noun)
{
    const SkitWord *head = noun->head;
    if (noun->kind == SKIT_NOUN_OTHER && !skit_word_is_plural(head) && !noun->determined &&
        (skit_word_listed(head, "quality") ||
         (head->form == SKIT_FORM_ED && !head->entry->classes)))
        return true;
    if (noun->kind == SKIT_NOUN_OTHER && noun->determined && !noun->owner &&
        skit_word_means(head, "way|direction") && !skit_word_is(head - 2, SKIT_WORD_PREPOSITION))
        return true;
    return noun->kind == SKIT_NOUN_OTHER &&
           (!noun->determined || (noun->indefinite && !head->verb->verbs.count)) &&
           (skit_word_is(head, SKIT_WORD_TRAILING) || g_str_has_suffix(head->lower, "less") ||
            (head->entry->adjectives.count && !head->entry->classes));
}

/* "Drinks the tea himself". */
static bool is_emphasis(const SkitNoun *noun)
{
    const SkitWord *head = noun->head;
    return skit_word_is(head, SKIT_WORD_SELF) && skit_word_is_plain(head - 1) &&
           skit_word_is_determiner(head - 2);
}

static bool is_object(const SkitNoun *noun)
{
    return noun->kind && noun->kind != SKIT_NOUN_MEASURE && !is_doubled(noun) && !says_how(noun) &&
           !is_emphasis(noun) && !skit_word_is(noun->head, SKIT_WORD_PAUSE) &&
           !skit_word_is(noun->head, SKIT_WORD_OFFSCREEN);
}

/* Follows a phrase through the parts of a clause, and finds its object: the noun that the phrase
 * steps over ("picks it up") or ends at ("picks up the mug"). It may step over particles and
 * lengths too, but not over a place. It does step over the first `spared` particles. */
static bool follows(const SkitStrings *phrase, const SkitParts *parts, size_t spared,
                    SkitNoun *object)
{
    size_t next = 0;
    bool ended = phrase->count == 0;
    *object = (SkitNoun){0};
    SKIT_EACH (const SkitPart, part, *parts) {
        if (spared && !part->noun.kind) {
            spared--;
            continue;
        }
        bool taken = !ended && skit_word_means(part->preposition, phrase->items[next]);
        next += taken;
        /* "Out of bed" is not "out". */
        taken |=
            ended && phrase->count && !object->kind && skit_word_spelled(part->preposition, "of");
        if (part->preposition && is_object(&part->noun) && !taken &&
            skit_word_is(part->preposition, SKIT_WORD_PREPOSITION))
            break;
        /* "Puts it on the shelf" is not "puts it on". */
        if (taken && !ended && next == phrase->count && object->kind && is_object(&part->noun) &&
            skit_word_is(part->preposition, SKIT_WORD_PARTICLE) &&
            skit_word_is(part->preposition, SKIT_WORD_PREPOSITION) &&
            !skit_noun_is_people(&part->noun))
            return false;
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

static bool sounds_abstract(const SkitWord *noun)
{
    static const char *const endings[] = {"tion", "sion", "ness", "ity",  "ance", "ence",
                                          "ism",  "ship", "ancy", "ency", "ing",  NULL};
    return skit_has_ending(noun->singular, endings, 4);
}

bool skit_noun_fits(const SkitNoun *noun, SkitNeed need)
{
    switch (need) {
    case SKIT_NEEDS_ANY: return true;
    case SKIT_NEEDS_BARE:
    case SKIT_NEEDS_NONE: return !noun->kind;
    case SKIT_NEEDS_PERSON: return skit_noun_is_people(noun);
    case SKIT_NEEDS_BODY:
        return skit_noun_is_people(noun) || (noun->kind == SKIT_NOUN_BODY && noun->owner);
    case SKIT_NEEDS_PROP: return noun->kind == SKIT_NOUN_PROP || noun->kind == SKIT_NOUN_IT;
    case SKIT_NEEDS_THING:
        return noun->kind == SKIT_NOUN_PROP || noun->kind == SKIT_NOUN_IT ||
               (is_tangible(noun) && !skit_word_is(noun->head, SKIT_WORD_ROOM) &&
                !skit_word_is(noun->head, SKIT_WORD_IMMOVABLE) && noun->head->number <= 0 &&
                !skit_word_is(noun->head, SKIT_WORD_PERSON));
    case SKIT_NEEDS_FIXTURE: return noun->kind == SKIT_NOUN_FIXTURE;
    case SKIT_NEEDS_DOOR:
        return noun->kind == SKIT_NOUN_FIXTURE && noun->thing->furniture &&
               noun->thing->furniture->door;
    case SKIT_NEEDS_PLACE: return is_place(noun);
    case SKIT_NEEDS_TANGIBLE:
        return is_place(noun) || is_tangible(noun) || noun->kind == SKIT_NOUN_IT ||
               (noun->kind == SKIT_NOUN_BODY && noun->determined && !noun->owner); /* "the back" */
    case SKIT_NEEDS_ROOM: return noun->kind && skit_word_is(noun->head, SKIT_WORD_ROOM);
    }
    return false;
}

bool skit_names_an_act(const SkitWord *verb)
{
    SKIT_EACH (const SkitWording, wording, verb->verb->verbs)
        if (wording->verb->plays != SKIT_PLAYS_NOTHING)
            return true;
    return false;
}

bool skit_gives_to_somebody(const SkitParts *parts)
{
    const SkitPart *part = parts->items;
    return parts->count > 1 && !part[0].preposition && skit_noun_is_people(&part[0].noun) &&
           !part[1].preposition && skit_noun_fits(&part[1].noun, SKIT_NEEDS_THING);
}

/* "His hand finds the switch" and "her eyes are sad" are said of the person. */
static bool acts_for_owner(const SkitVerb *verb, const SkitNoun *subject)
{
    if (subject->kind != SKIT_NOUN_BODY || !subject->owner || verb->subjects.count)
        return false;
    if (skit_word_is(subject->head, SKIT_WORD_GRASP))
        return verb->object > SKIT_NEEDS_NONE && verb->plays >= SKIT_PLAYS_GESTURE &&
               verb->plays <= SKIT_PLAYS_USE;
    bool face = skit_word_means(subject->head, "face") || skit_word_means(subject->head, "eye") ||
                skit_word_means(subject->head, "expression");
    return face && (verb->plays == SKIT_PLAYS_EXPRESSION || verb->plays == SKIT_PLAYS_LOOK);
}

/* Any noun is among none. */
static bool is_among(const SkitNoun *noun, const SkitStrings *nouns)
{
    SKIT_EACH (const char *, each, *nouns)
        if (skit_word_means(noun->head, *each))
            return true;
    return !nouns->count;
}

static bool subject_fits(const SkitVerb *verb, const SkitNoun *subject)
{
    if (acts_for_owner(verb, subject))
        return true;
    if (verb->subjects.count)
        return is_among(subject, &verb->subjects);
    bool person = !subject->kind || skit_noun_is_people(subject);
    bool prop = subject->kind == SKIT_NOUN_EVERYTHING || subject->kind == SKIT_NOUN_PROP;
    return subject->kind == SKIT_NOUN_NOBODY || (person && verb->who != SKIT_WHO_PROP) ||
           (prop && verb->who != SKIT_WHO_PERSON);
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

/* `*` gives way to a verb that means something itself. A pose ("* on knee") goes with any other,
 * and the rest with one that no row can show. Nobody goes anywhere by doing something to a thing.
 */
static bool is_open_to(const SkitVerb *wild, const SkitClause *clause, const SkitMeaning *best)
{
    if (wild->subjects.count)
        return true;
    if (wild->held)
        return !skit_plays(best) || skit_plays(best) == SKIT_PLAYS_UNSHOWN ||
               (wild->plays == SKIT_PLAYS_GESTURE && skit_plays(best) == SKIT_PLAYS_POSTURE);
    const SkitPart *first = clause->parts.items;
    bool transitive = clause->parts.count && !first->preposition && is_object(&first->noun);
    bool free = wild->plays == SKIT_PLAYS_PROP
                    ? !best->verb
                    : !transitive && (!best->verb || best->verb->plays == SKIT_PLAYS_UNSHOWN);
    return clause->subject.kind && free && clause->verb->form != SKIT_FORM_ED &&
           !skit_word_is_auxiliary(clause->verb);
}

static bool is_anothers(const SkitNoun *body, const SkitNoun *subject)
{
    const SkitWord *owner = body->kind == SKIT_NOUN_BODY ? body->owner : NULL;
    if (!owner || (subject->kind != SKIT_NOUN_NAMED && subject->kind != SKIT_NOUN_HE_OR_SHE) ||
        subject->also)
        return false;
    if (owner->possessive)
        return owner->person != subject->head->person;
    SkitPronouns theirs = subject->kind == SKIT_NOUN_NAMED
                              ? skit_person_pronouns(subject->head->person)
                              : subject->head->entry->pronouns;
    SkitPronouns owners = owner->entry->pronouns;
    return theirs && owners && owners != SKIT_THEY && theirs != owners;
}

/* "She rubs his neck" is not the gesture of rubbing one's neck. */
static bool borrows_a_body(const SkitWording *wording, const SkitClause *clause)
{
    const SkitVerb *verb = wording->verb;
    if (verb->plays < SKIT_PLAYS_POSTURE || verb->plays > SKIT_PLAYS_EXPRESSION ||
        skit_needs_somebody(verb) || skit_same(verb->target, "each_other"))
        return false;
    SKIT_EACH (const SkitPart, part, clause->parts)
        SKIT_EACH (const char *, wanted, wording->rest)
            if (is_anothers(&part->noun, &clause->subject) &&
                skit_word_means(part->noun.head, *wanted))
                return true;
    return false;
}

/* "Hides the cake behind her" is not "hides behind", nor "drops it by the door" "drops by", nor
 * "pushes Otto down" "pushes down" a corridor. */
static bool steps_over_a_thing(const SkitWording *wording, const SkitParts *parts,
                               const SkitNoun *object)
{
    SkitPlay plays = wording->verb->plays;
    bool intransitive = plays <= SKIT_PLAYS_TURN || plays == SKIT_PLAYS_POSTURE;
    bool pushed = plays == SKIT_PLAYS_WALK && skit_noun_is_people(object) && parts->count == 2 &&
                  !parts->items[1].noun.kind && !skit_needs_somebody(wording->verb);
    bool hidden = plays == SKIT_PLAYS_POSTURE && object->head &&
                  skit_noun_fits(object, SKIT_NEEDS_THING) &&
                  (skit_parts_say(parts, "behind|under") || object->determined);
    return intransitive && wording->rest.count && parts->count && !parts->items->preposition &&
           parts->items->noun.head == object->head &&
           (object->kind == SKIT_NOUN_PROP || pushed || hidden);
}

/* Whether the clause says where its object goes or comes from: "off the shelf", "at Otto". */
static bool is_placed(const SkitParts *parts)
{
    SKIT_EACH (const SkitPart, part, *parts)
        if (part > parts->items && (is_place(&part->noun) || part->noun.kind == SKIT_NOUN_BODY) &&
            skit_word_means(part->preposition,
                            skit_noun_is_people(&part->noun)
                                ? "at|from|off"
                                : "on|in|into|from|off|of|under|inside|at|across"))
            return true;
    return false;
}

/* What is set on a table or carried is a prop, though it is in no list; and so is a chart that is
 * picked up, though the set has one on its wall. */
static bool is_handled(const SkitVerb *verb, const SkitClause *clause, const SkitNoun *object)
{
    bool moved = verb->plays == SKIT_PLAYS_PROP && !skit_same(verb->as, "use");
    if (object->kind == SKIT_NOUN_FIXTURE)
        return (moved || verb->plays == SKIT_PLAYS_HOLD) &&
               skit_word_is(object->head, SKIT_WORD_PORTABLE);
    return object->kind == SKIT_NOUN_OTHER && skit_noun_fits(object, SKIT_NEEDS_THING) &&
           !sounds_abstract(object->head) &&
           ((moved && is_placed(&clause->parts)) ||
            (verb->plays == SKIT_PLAYS_HOLD && object->indefinite) ||
            (verb->object == SKIT_NEEDS_PROP && skit_word_listed(clause->verb, "manual")));
}

static bool object_fits(const SkitWording *wording, const SkitClause *clause, bool wild,
                        size_t spared, SkitNoun *object)
{
    const SkitVerb *verb = wording->verb;
    SkitParts parts = clause->parts;
    /* In "zaps the set with the remote", it is the remote that matters. */
    if (wild && verb->plays == SKIT_PLAYS_PROP && wording->rest.count && parts.count &&
        !parts.items->preposition)
        parts = (SkitParts){parts.items + 1, parts.count - 1, 0};
    if (!follows(&wording->rest, &parts, spared, object) || borrows_a_body(wording, clause) ||
        steps_over_a_thing(wording, &parts, object))
        return false;
    if (is_handled(verb, clause, object)) {
        object->kind = SKIT_NOUN_PROP;
        object->thing = NULL;
    }
    /* "Stands motionless" has no object. */
    if (verb->human && !wording->rest.count && verb->object == SKIT_NEEDS_NONE &&
        object->kind == SKIT_NOUN_OTHER && !object->determined &&
        !skit_word_is_plural(object->head) && !object->head->entry->classes)
        *object = (SkitNoun){0};
    /* Nor has "reads Middlemarch" one that could be staged. */
    if (verb->lasts && verb->with.count && verb->object == SKIT_NEEDS_NONE &&
        object->kind == SKIT_NOUN_OTHER && object->head->capitalised && !object->head->capitals)
        *object = (SkitNoun){0};
    /* Nobody needs their hands to dig through memories. */
    if (verb->lasts && object->kind == SKIT_NOUN_OTHER && !verb->with.count &&
        skit_word_is(object->head, SKIT_WORD_INTANGIBLE))
        return false;
    /* In "bolts down the hall", the hall is only the way that they go. */
    if (verb->plays == SKIT_PLAYS_WALK && verb->as && verb->object == SKIT_NEEDS_NONE &&
        wording->rest.count && parts.items->preposition && object->kind != SKIT_NOUN_PROP &&
        skit_noun_fits(object, SKIT_NEEDS_TANGIBLE) && !skit_word_inflects(clause->verb, "tear"))
        return true;
    /* "Passes him the salt" is no walk, nor is "gets out a book". */
    if (verb->plays == SKIT_PLAYS_WALK &&
        (skit_gives_to_somebody(&parts) ||
         (object->kind == SKIT_NOUN_PROP && skit_word_spelled(parts.items->preposition, "out") &&
          parts.items->noun.kind)))
        return false;
    if (verb->plays == SKIT_PLAYS_WALK && verb->object == SKIT_NEEDS_TANGIBLE &&
        wording->rest.count && object->determined && skit_word_listed(object->head, "destination"))
        return true;
    bool more = parts.count > wording->rest.count || skit_word_means(clause->end, "to|how|what") ||
                clause->end->form == SKIT_FORM_ING;
    return skit_noun_fits(object, verb->object) && is_among(object, &verb->objects) &&
           !(verb->object == SKIT_NEEDS_BARE && more);
}

static void try_wordings(const SkitWordings *wordings, const SkitClause *clause, bool afloat,
                         SkitMeaning *best)
{
    bool wild = wordings == &skit_entry("*")->verbs;
    SKIT_EACH (const SkitWording, wording, *wordings) {
        const SkitVerb *verb = wording->verb;
        SkitNoun object;
        bool unshowable = clause->passive && !clause->adjective && !clause->subject.kind &&
                          !skit_needs_somebody(verb);
        if (wording->rest.count < best->length || unshowable ||
            (wild && !is_open_to(verb, clause, best)) ||
            verb->when == (afloat ? SKIT_WHEN_GROUNDED : SKIT_WHEN_AFLOAT) ||
            !subject_fits(verb, &clause->subject))
            continue;
        /* "Drifts over to the shelf" fits "drift over|to" only by its second choice. */
        bool fits = false;
        for (size_t spared = 0; !fits && spared <= MIN(clause->parts.count, most_particles);
             spared++)
            fits = object_fits(wording, clause, wild, spared, &object);
        bool figure =
            (verb->plays == SKIT_PLAYS_NOTHING && !verb->object) ||
            (verb->plays == SKIT_PLAYS_PAUSE && wording->rest.count && !clause->parts.count);
        if (!fits && !(figure && is_spelled_out(&wording->rest, clause->verb)))
            continue;
        SkitNoun doer =
            (verb->subjects.count && !skit_word_means(clause->subject.head, "gravity")) ||
                    acts_for_owner(verb, &clause->subject)
                ? skit_noun_owner(&clause->subject)
                : clause->subject;
        /* "Tears fill her eyes." */
        if (!doer.kind && verb->subjects.count && clause->parts.count &&
            clause->parts.items->noun.kind == SKIT_NOUN_BODY)
            doer = skit_noun_owner(&clause->parts.items->noun);
        *best = (SkitMeaning){verb, doer, object, .length = wording->rest.count + 1,
                              .wording = wording};
    }
}

static bool is_a_force(const SkitNoun *noun)
{
    return noun->kind == SKIT_NOUN_FIXTURE ||
           (noun->kind == SKIT_NOUN_OTHER && noun->determined &&
            (!skit_word_is(noun->head, SKIT_WORD_INTANGIBLE) ||
             skit_word_means(noun->head, "impact|force|blow|punch|wind")));
}

/* "The blast knocks her down" is "she is knocked down". */
static SkitMeaning felling(const SkitClause *written, bool afloat)
{
    SkitClause clause = *written;
    SkitMeaning best = {0};
    clause.subject = (SkitNoun){0};
    try_wordings(&clause.verb->verb->verbs, &clause, afloat, &best);
    if (!best.verb || !best.verb->floors)
        return (SkitMeaning){.doer = written->subject};
    return (SkitMeaning){best.verb, best.object, best.object, true, best.length};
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
    if (!best.verb && !passive && is_a_force(&clause.subject))
        return felling(&clause, afloat);
    if (!suffered)
        return best;
    /* With nobody to do it, all that can be shown is how somebody takes it. */
    bool shows = best.verb && skit_needs_somebody(best.verb) &&
                 (best.verb->leaves || best.verb->plays == SKIT_PLAYS_GESTURE);
    return (SkitMeaning){shows ? best.verb : NULL, written->subject, written->subject, shows,
                         best.length};
}

SkitMeaning skit_meaning_for_a_person(const SkitClause *clause)
{
    SkitClause theirs = *clause;
    theirs.subject = (SkitNoun){0};
    return skit_clause_meaning(&theirs, false);
}

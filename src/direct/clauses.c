/* A sentence is read from left to right in stretches, each opened by punctuation or a linking word.
 * A stretch with a verb is a clause. One without is a subject that waits for its verb, a further
 * object of the clause before, or a fragment. */
#include "direct/clauses.h"

#include "base/names.h"

enum { most_in_a_list = 32, most_parts = 16 };

/* What opens a stretch. */
typedef struct {
    bool comma, conjunction, meanwhile, subordinate, relative, supposing, infinitive, without,
        except;
} Link;

typedef struct {
    const SkitThings *things;
    SkitArena *arena;
    SkitWord *at;
    SkitSentence sentence;
    SkitNoun waiting;  /* A subject that has not met its verb. */
    SkitParts setting; /* Gathered for the next clause. */
    SkitNoun main;     /* The subject that a verb without one shares. */
    SkitNoun recent;   /* What "who" would be about. */
    size_t unowned;    /* How many of the last clauses still lack a subject: "Smiling, she..." */
    bool described;    /* `waiting` has been followed by a description. */
    bool supposing;
} Reader;

static SkitClause *last_clause(const Reader *r)
{
    return r->sentence.clauses.count ? SKIT_LAST(r->sentence.clauses) : NULL;
}

static bool is_known_verb(const SkitWord *word)
{
    return word->verb->verbs.count && !word->person && !word->possessive;
}

static bool is_adjective(const SkitWord *word)
{
    return word->entry->adjectives.count && !word->person;
}

static bool opens_infinitive(const Reader *r, const SkitWord *word)
{
    return skit_word_spelled(word, "to") && word[1].form == SKIT_FORM_BASE &&
           (skit_word_spelled(word + 1, "be") || skit_word_spelled(word + 1, "not") ||
            (is_known_verb(word + 1) && !skit_thing_named(r->things, word + 1, word + 1)));
}

/* "before" and "that" are links only some of the time. */
static bool is_link(const Reader *r, const SkitWord *word)
{
    if (!skit_word_is_link(word))
        return opens_infinitive(r, word);
    if (skit_word_is(word, SKIT_WORD_DEFINITE))
        return skit_word_is_plain(word - 1) &&
               (!skit_word_is_plain(word + 1) || is_known_verb(word + 1) || word[1].person);
    if (skit_word_is(word, SKIT_WORD_PREPOSITION))
        return word[1].form == SKIT_FORM_ING || skit_word_is(word + 1, SKIT_WORD_NOMINATIVE);
    return true;
}

/* "Everyone but Otto floats", "Nobody moves but the Chief". */
static bool makes_exception(const Reader *r, const SkitWord *word)
{
    if (!skit_word_spelled(word, "but"))
        return skit_word_means(word, "except");
    if (skit_word_is(word - 1, SKIT_WORD_EVERYONE) || skit_word_is(word - 1, SKIT_WORD_NOBODY))
        return true;
    const SkitWord *name = word + 1 + skit_word_is_determiner(word + 1);
    return (r->main.kind == SKIT_NOUN_EVERYONE || r->main.kind == SKIT_NOUN_NOBODY) &&
           name->person && name + 1 == r->sentence.end;
}

static Link read_link(Reader *r)
{
    Link link = {0};
    for (; r->at < r->sentence.end && is_link(r, r->at) && !link.infinitive; r->at++) {
        const SkitWord *word = r->at;
        link.comma |= word->mark == SKIT_MARK_COMMA;
        link.conjunction |= skit_word_is(word, SKIT_WORD_CONJUNCTION);
        link.meanwhile |= skit_word_is(word, SKIT_WORD_MEANWHILE);
        link.subordinate |= skit_word_is(word, SKIT_WORD_SUBORDINATOR);
        link.relative |= skit_word_is(word, SKIT_WORD_RELATIVE);
        link.supposing |= skit_word_is(word, SKIT_WORD_SUPPOSING);
        link.without |= skit_word_is(word, SKIT_WORD_NEGATION);
        link.infinitive = skit_word_spelled(word, "to");
        link.except |= makes_exception(r, word);
    }
    return link;
}

static void append(const Reader *r, SkitNoun *list, SkitNoun noun)
{
    size_t count = 1;
    for (const SkitNoun *item = list; item->also; item = item->also)
        count++;
    if (list->kind == SKIT_NOUN_NONE) {
        *list = noun;
    } else if (count < most_in_a_list) {
        /* The list is copied, since earlier clauses may share its items. */
        SkitNoun *tail = list;
        for (; tail->also; tail = (SkitNoun *)tail->also) {
            SkitNoun *copy = SKIT_NEW(r->arena, SkitNoun);
            *copy = *tail->also;
            tail->also = copy;
        }
        SkitNoun *added = SKIT_NEW(r->arena, SkitNoun);
        *added = noun;
        tail->also = added;
    }
}

/* Passes over adverbs, and returns whether one of them denies the clause. */
static bool read_adverbs(Reader *r)
{
    bool negated = false;
    for (;; r->at++) {
        const SkitWord *word = r->at;
        if (skit_word_is(word, SKIT_WORD_NEGATION) && !skit_word_is_link(word))
            negated |= !skit_word_spelled(word + 1, "only") &&
                               !(word[1].number > 0 || skit_word_is(word + 1, SKIT_WORD_INDEFINITE))
                           ? true
                           : skit_word_spelled(word, "not");
        else if (!skit_word_is(word, SKIT_WORD_ADVERB) || skit_word_is_link(word) ||
                 (skit_word_is(word, SKIT_WORD_EVERYONE) && !r->waiting.kind &&
                  !skit_word_is_auxiliary(word - 1)))
            return negated;
    }
}

static bool starts_noun(const Reader *r, const SkitWord *word)
{
    return !is_link(r, word) && !skit_starts_participle(word) &&
           (skit_word_is_plain(word) || skit_word_is_determiner(word) || word->number > 0 ||
            (skit_word_is_pronoun(word) && !skit_word_is(word, SKIT_WORD_NOMINATIVE)));
}

static bool is_particle(const SkitWord *word)
{
    return skit_word_is(word, SKIT_WORD_PARTICLE) || skit_word_is(word, SKIT_WORD_PREPOSITION);
}

static void read_part(Reader *r, SkitParts *parts, SkitNounUse use)
{
    SkitPart part = {0};
    if (is_particle(r->at)) {
        part.preposition = r->at++;
        if (skit_word_is(r->at, SKIT_WORD_ADVERB) &&
            r->at[1].number + skit_word_is(r->at + 1, SKIT_WORD_INDEFINITE) > 0)
            r->at++;
    }
    bool inverted = use != SKIT_NOUN_AS_OBJECT && is_known_verb(r->at) &&
                    r->at->form != SKIT_FORM_ING && starts_noun(r, r->at + 1);
    if (!part.preposition || (starts_noun(r, r->at) && !inverted))
        part.noun = skit_read_noun(r->things, &r->at, use);
    if (part.noun.kind)
        r->recent = part.noun;
    if (parts->count < most_parts)
        SKIT_PUSH(r->arena, *parts, part);
}

static bool is_finite(const SkitWord *word)
{
    return skit_word_is_auxiliary(word) || (is_known_verb(word) && word->form == SKIT_FORM_S);
}

/* Whether a verb that has no subject before it is one, and not a noun: "Looks at the card", but
 * "Steps echo". */
static bool is_verb_alone(const Reader *r, const SkitWord *word, Link link)
{
    const SkitWord *next = word + 1;
    if (skit_word_is_auxiliary(word))
        return true;
    if (!is_known_verb(word))
        return word->form == SKIT_FORM_S && skit_word_is_plain(word) && !word->person &&
               (link.relative ||
                (link.conjunction && r->main.kind && !skit_word_is(word, SKIT_WORD_PORTABLE) &&
                 !skit_thing_named(r->things, word, word) && !skit_word_is_plain(next) &&
                 !skit_word_is_link(next)));
    if (link.infinitive || link.relative)
        return true;
    bool noun_like =
        skit_word_is_auxiliary(next) || skit_word_spelled(next, "of") ||
        (skit_word_is_plain(next) && !next->person && next->number <= 0 && !is_adjective(next) &&
         next->form != SKIT_FORM_ING && !skit_word_spelled(next, "go") &&
         !(r->main.kind && skit_thing_named(r->things, next, next)));
    if (word->form == SKIT_FORM_S)
        return !noun_like || (link.conjunction && r->main.kind && !skit_word_is_auxiliary(next) &&
                              !is_known_verb(next));
    if (word->form != SKIT_FORM_BASE)
        return !noun_like || (word->form == SKIT_FORM_ING && !is_finite(next + 1));
    const SkitClause *before = last_clause(r);
    bool agrees =
        skit_noun_is_plural(r->waiting.kind ? &r->waiting : &r->main) ||
        (before && before->verb && before->verb->form == SKIT_FORM_BASE && !before->adjective);
    return !noun_like && (agrees || (word == r->sentence.first && next->person));
}

static bool is_verb_after_subject(const SkitWord *word)
{
    return skit_word_is_auxiliary(word) ||
           (is_known_verb(word) && !skit_word_is(word, SKIT_WORD_PREPOSITION)) ||
           (skit_word_is_plain(word) && !word->person && word->number <= 0);
}

/* "is not sitting", "begins to laugh", "seems afraid". It leaves `at` after the main verb. */
static void read_verb(Reader *r, SkitClause *clause)
{
    bool be = false, have = false;
    for (;;) {
        const SkitWord *word = clause->verb = r->at++;
        clause->unreal |= skit_word_is(word, SKIT_WORD_MODAL) || skit_word_spelled(word, "had");
        clause->ongoing |= word->form == SKIT_FORM_ING && !skit_word_is(word - 1, SKIT_WORD_ASPECT);
        clause->passive = be && word->form == SKIT_FORM_ED;
        be = skit_word_is(word, SKIT_WORD_BE);
        have = skit_word_is(word, SKIT_WORD_HAVE);
        bool aspect = skit_word_is(word, SKIT_WORD_ASPECT),
             linking = be || skit_word_is(word, SKIT_WORD_LINKING);
        if (!skit_word_is_auxiliary(word) && !aspect && !linking)
            return;
        SkitWord *after = r->at;
        clause->negated |= read_adverbs(r);
        if (linking && is_adjective(r->at) && !(skit_word_is_plain(r->at + 1) && !be)) {
            clause->verb = r->at++;
            clause->adjective = clause->ongoing = true;
            return;
        }
        r->at += aspect && skit_word_spelled(r->at, "to") && r->at[1].form == SKIT_FORM_BASE &&
                 (opens_infinitive(r, r->at) ||
                  (skit_word_is_plain(r->at + 1) && !skit_word_spelled(word, "goes")));
        SkitForm form = r->at->form;
        bool verb_next =
            (skit_word_is_plain(r->at) || is_known_verb(r->at) || skit_word_is_auxiliary(r->at)) &&
            !r->at->person &&
            (be       ? form == SKIT_FORM_ING || form == SKIT_FORM_ED
             : have   ? form == SKIT_FORM_ED || skit_word_is(r->at, SKIT_WORD_BE)
             : aspect ? form == SKIT_FORM_ING || skit_word_spelled(r->at - 1, "to")
                      : !linking);
        if (!verb_next) {
            r->at = after;
            return;
        }
    }
}

/* Whether somebody named after the verb is the subject of another: "We see Otto leave". */
static bool starts_clause(const Reader *r, const SkitClause *clause, const SkitWord *word)
{
    if (!skit_noun_is_people(&r->recent) || r->recent.head != word - 1)
        return false;
    bool watched = clause->subject.head && skit_word_is(clause->subject.head, SKIT_WORD_WE);
    return is_finite(word) || (watched && is_known_verb(word));
}

static void read_parts(Reader *r, SkitClause *clause)
{
    while (!is_link(r, r->at) && !skit_starts_participle(r->at) &&
           !skit_word_is(r->at, SKIT_WORD_NOMINATIVE) && !starts_clause(r, clause, r->at) &&
           !skit_word_is_auxiliary(r->at)) {
        bool adverb =
            skit_word_is(r->at, SKIT_WORD_ADVERB) || skit_word_is(r->at, SKIT_WORD_NEGATION);
        if (adverb && !is_particle(r->at) &&
            !(skit_word_is_pronoun(r->at) && starts_noun(r, r->at + 1)))
            r->at++;
        else
            read_part(r, &clause->parts, SKIT_NOUN_AS_OBJECT);
    }
}

/* "In walks Scott", "There stands Nak", "Enter Otto". */
static bool turn_round(Reader *r, SkitClause *clause, Link link)
{
    const SkitWord *before = clause->verb - 1;
    bool fronted =
        (is_particle(before) && !link.infinitive) || skit_word_spelled(before, "there") ||
        (!r->main.kind && !r->waiting.kind && !link.comma && !clause->ongoing &&
         (r->setting.count || clause->verb->form == SKIT_FORM_BASE) && !clause->adjective);
    SkitPart *first = clause->parts.items;
    if (!fronted || !first || first->preposition || !skit_noun_is_people(&first->noun) ||
        skit_word_is_pronoun(first->noun.head))
        return false;
    clause->subject = first->noun;
    *first = (SkitPart){.preposition = is_particle(before) ? before : NULL};
    return true;
}

static void add_clause(Reader *r, SkitClause clause)
{
    clause.setting = r->setting;
    clause.end = r->at;
    clause.unreal |= r->sentence.end->mark == SKIT_MARK_QUESTION;
    r->setting = (SkitParts){0};
    for (; clause.subject.kind && r->unowned; r->unowned--)
        r->sentence.clauses.items[r->sentence.clauses.count - r->unowned].subject = clause.subject;
    r->unowned = !clause.subject.kind && (clause.ongoing || clause.adjective) ? r->unowned + 1 : 0;
    SKIT_PUSH(r->arena, r->sentence.clauses, clause);
}

/* The subject of a verb that has none of its own. */
static SkitNoun shared_subject(const Reader *r, const SkitClause *clause, Link link,
                               SkitNoun recent)
{
    bool touches = recent.head && recent.head + 1 == clause->first && !link.infinitive;
    const SkitClause *before = last_clause(r);
    bool is_object = before && before->parts.count && !SKIT_LAST(before->parts)->preposition;
    if (link.relative || (touches && !link.comma && !link.conjunction && !link.meanwhile &&
                          !link.subordinate && (skit_noun_is_people(&recent) || is_object)))
        return recent.kind ? recent
                           : (SkitNoun){.kind = SKIT_NOUN_OTHER, .head = (SkitWord *)clause->verb};
    if (r->waiting.kind)
        return r->waiting;
    return before && !link.comma && before->verb && (link.conjunction || link.infinitive) &&
                   !before->ongoing
               ? before->subject
               : r->main;
}

static void inherit_mood(Reader *r, SkitClause *clause, Link link, bool own_subject)
{
    const SkitClause *before = last_clause(r);
    bool carries_on =
        before && before->verb && !own_subject && clause->verb->form == before->verb->form;
    r->supposing = link.supposing || (r->supposing && !link.comma);
    clause->unreal |= r->supposing;
    clause->negated |= link.without;
    clause->purpose = link.infinitive;
    clause->meanwhile = link.meanwhile ||
                        (clause->ongoing && !own_subject && !link.conjunction && !link.subordinate);
    if (before && !own_subject &&
        (link.infinitive || (carries_on && clause->verb->form != SKIT_FORM_S))) {
        clause->negated |= before->negated;
        clause->unreal |= before->unreal;
        clause->purpose |= before->purpose;
        clause->passive |= before->passive && !link.infinitive;
    }
    /* "Otto, pushed too far, ..." is done to her. */
    clause->passive |= clause->verb->form == SKIT_FORM_ED && !own_subject && !carries_on &&
                       !link.relative && !link.conjunction &&
                       (!r->waiting.kind || skit_word_is_link(r->at));
}

/* "Otto, arms folded, sighs": the arms are hers, and she still waits for her verb. */
static void read_absolute(Reader *r, SkitClause clause, SkitNoun subject)
{
    const SkitNoun *whose = r->waiting.kind ? &r->waiting : &r->main;
    if (!subject.owner && skit_noun_is_people(whose))
        subject.owner = whose->head;
    clause.subject = subject;
    read_verb(r, &clause);
    read_parts(r, &clause);
    clause.ongoing = clause.meanwhile = true;
    add_clause(r, clause);
}

static void read_clause(Reader *r, SkitClause clause, Link link, bool own_subject, SkitNoun recent)
{
    if (clause.adjective)
        clause.verb = r->at++;
    else
        read_verb(r, &clause);
    clause.subject = own_subject ? r->waiting : shared_subject(r, &clause, link, recent);
    read_parts(r, &clause);
    if (own_subject && r->setting.count == 1 &&
        !r->setting.items[0].noun.kind) /* "Down they come." */
        SKIT_PUSH(r->arena, clause.parts, r->setting.items[0]);
    own_subject = own_subject || turn_round(r, &clause, link);
    inherit_mood(r, &clause, link, own_subject);

    bool aside =
        link.relative || link.infinitive || clause.adjective || clause.passive || clause.ongoing;
    if (own_subject || (r->waiting.kind && !aside)) {
        bool subordinate =
            r->main.kind && !skit_noun_is_people(&clause.subject) &&
            (link.subordinate || link.relative || link.supposing || link.meanwhile ||
             clause.verb->form == SKIT_FORM_ED || clause.verb->form == SKIT_FORM_ING);
        r->main = subordinate ? r->main : clause.subject;
        r->waiting = (SkitNoun){0};
    }
    r->described = r->waiting.kind != SKIT_NOUN_NONE;
    add_clause(r, clause);
}

/* A subject that never met a verb is a fragment, and may be a further object too. */
static void drop_waiting(Reader *r)
{
    if (r->waiting.kind || r->setting.count)
        add_clause(r, (SkitClause){.subject = r->waiting, .first = r->at});
    if (skit_noun_is_people(&r->waiting) && !r->main.kind)
        r->main = r->waiting;
    r->waiting = (SkitNoun){0};
}

/* A noun before any verb joins the subject that waits, describes it, or takes its place. */
static void meet_noun(Reader *r, SkitNoun noun, Link link, bool has_verb)
{
    bool named = noun.kind == SKIT_NOUN_NAMED, waits_named = r->waiting.kind == SKIT_NOUN_NAMED;
    bool singular_verb = has_verb && (r->at->form == SKIT_FORM_S || skit_word_spelled(r->at, "is"));
    r->recent = noun;
    if (!r->waiting.kind) {
        r->waiting = noun;
        r->described = false;
    } else if (link.conjunction && !singular_verb && !skit_word_is_pronoun(noun.head) &&
               (named || !r->described)) {
        append(r, &r->waiting, noun);
    } else if (!has_verb && link.comma && named && waits_named) {
        append(r, &r->waiting, noun);
    } else if ((has_verb && (skit_noun_is_people(&noun) || !skit_noun_is_people(&r->waiting) ||
                             r->at->form == SKIT_FORM_S)) ||
               (named && !waits_named)) {
        if (has_verb)
            drop_waiting(r);
        r->waiting = noun;
    } else {
        r->described = true;
    }
}

/* Whether a noun with no verb, after "and", is one more object: "takes the mug and the book". */
static bool add_object(Reader *r, SkitNoun noun, Link link)
{
    SkitClause *before = last_clause(r);
    if (!before || r->waiting.kind || !(link.conjunction || link.comma))
        return false;
    SkitNoun *object = before->parts.count && SKIT_LAST(before->parts)->noun.kind
                           ? &SKIT_LAST(before->parts)->noun
                           : NULL;
    bool people = skit_noun_is_people(&noun);
    if (people && skit_noun_is_people(&before->subject) &&
        skit_word_is(before->verb ? before->verb - 1 : r->at, SKIT_WORD_PARTICLE))
        object = &before->subject;
    if (!object || link.comma || people != skit_noun_is_people(object) ||
        (people && r->at < r->sentence.end && r->at[1].person))
        return !people;
    append(r, object, noun);
    return true;
}

static void read_exception(Reader *r)
{
    r->at += skit_word_spelled(r->at, "for");
    SkitNoun *excepted = SKIT_NEW(r->arena, SkitNoun);
    while (starts_noun(r, r->at)) {
        append(r, excepted, skit_read_noun(r->things, &r->at, SKIT_NOUN_AS_SUBJECT));
        if (!skit_word_spelled(r->at, "and") ||
            !(r->at[1].person || skit_word_is_determiner(r->at + 1)))
            break;
        r->at++;
    }
    SkitNoun *subject = r->waiting.kind || !last_clause(r) ? &r->waiting : &last_clause(r)->subject;
    if (subject->kind == SKIT_NOUN_NOBODY)
        *subject = *excepted;
    else if (excepted->kind)
        r->sentence.excepted = excepted;
}

static bool stands_alone(const SkitWord *word)
{
    return is_adjective(word) &&
           (!skit_word_is_plain(word + 1) || word->entry->adjectives.items[0].rest.count) &&
           !is_finite(word + 1);
}

/* "Mug in hand" is read as "with a mug". */
static bool is_in_hand(Reader *r, SkitNoun noun)
{
    if (noun.kind != SKIT_NOUN_PROP || !r->setting.count ||
        SKIT_LAST(r->setting)->noun.kind != SKIT_NOUN_BODY)
        return false;
    r->setting.count--;
    SkitParts *parts = r->waiting.kind || !last_clause(r) ? &r->setting : &last_clause(r)->parts;
    SKIT_PUSH(r->arena, *parts, (SkitPart){skit_words(r->arena, "with").items, noun});
    return true;
}

/* Reads the subject of a stretch, and returns whether its verb comes next. */
static bool read_subject(Reader *r, SkitClause *clause, Link link)
{
    SkitNoun noun = skit_read_noun(r->things, &r->at,
                                   link.conjunction && r->waiting.kind ? SKIT_NOUN_AS_LAST_SUBJECT
                                                                       : SKIT_NOUN_AS_SUBJECT);
    SkitNoun waiting = r->waiting;
    r->waiting = noun; /* So that "they all" is read as one. */
    clause->negated |= read_adverbs(r);
    while (skit_word_is(r->at, SKIT_WORD_PREPOSITION) && !is_link(r, r->at)) {
        read_part(r, &r->setting, SKIT_NOUN_AS_SUBJECT);
        clause->negated |= read_adverbs(r);
    }
    r->waiting = waiting;
    bool has_verb = !is_link(r, r->at) && is_verb_after_subject(r->at);
    bool participle = r->at->form == SKIT_FORM_ED || r->at->form == SKIT_FORM_ING;
    if (has_verb && participle && link.comma && !link.conjunction && !skit_noun_is_people(&noun)) {
        read_absolute(r, *clause, noun);
        return false;
    }
    if (!has_verb && is_in_hand(r, noun))
        return false;
    if (has_verb ||
        !(link.supposing || link.meanwhile || link.subordinate || add_object(r, noun, link)))
        meet_noun(r, noun, link, has_verb);
    return has_verb;
}

static void read_stretch(Reader *r)
{
    SkitNoun recent = r->recent;
    Link link = read_link(r);
    if (link.except) {
        read_exception(r);
        return;
    }
    SkitClause clause = {.first = r->at};
    for (clause.negated = read_adverbs(r); r->at < r->sentence.end && !is_link(r, r->at);
         clause.negated |= read_adverbs(r)) {
        bool particle =
            is_particle(r->at) && !(is_known_verb(r->at) && is_verb_alone(r, r->at, link));
        if (particle) {
            read_part(r, &r->setting, SKIT_NOUN_AS_SUBJECT);
        } else if (stands_alone(r->at) && !link.infinitive) {
            clause.adjective = clause.ongoing = true;
            read_clause(r, clause, link, false, recent);
            return;
        } else if (is_verb_alone(r, r->at, link) ||
                   (r->waiting.kind && !link.comma && !link.conjunction && is_known_verb(r->at))) {
            read_clause(r, clause, link, false, recent);
            return;
        } else if (read_subject(r, &clause, link)) {
            clause.adjective =
                is_adjective(r->at) && skit_word_is_link(r->at + 1) && !is_known_verb(r->at);
            read_clause(r, clause, link, r->waiting.head == r->recent.head || r->waiting.also,
                        recent);
            return;
        }
    }
}

SkitSentences skit_read_sentences(const SkitThings *things, SkitWords words)
{
    SkitSentences sentences = {0};
    for (SkitWord *first = words.items; first < words.items + words.count;) {
        SkitWord *end = first;
        while (!skit_word_ends_sentence(end))
            end++;
        Reader r = {.things = things,
                    .arena = things->arena,
                    .at = first,
                    .sentence = {.first = first, .end = end}};
        while (r.at < end)
            read_stretch(&r);
        r.at = end;
        drop_waiting(&r);
        if (first < end)
            SKIT_PUSH(r.arena, sentences, r.sentence);
        first = end + 1;
    }
    return sentences;
}

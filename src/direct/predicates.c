#include "direct/predicates.h"

#include "direct/verbs.h"

enum { most_parts = 16 };

bool skit_is_adjective(const SkitWord *word)
{
    SKIT_EACH (const SkitWording, wording, word->entry->adjectives)
        if (!wording->rest.count || skit_word_means(word + 1, wording->rest.items[0]))
            return !word->person;
    return false;
}

bool skit_is_pose(const SkitWord *word)
{
    word += skit_word_is(word, SKIT_WORD_POSSESSIVE);
    return skit_word_is(word, SKIT_WORD_BODY) && skit_is_adjective(word);
}

bool skit_is_finite(const SkitWord *word)
{
    return skit_word_is_auxiliary(word) || (skit_is_known_verb(word) && word->form == SKIT_FORM_S);
}

bool skit_is_particle(const SkitWord *word)
{
    return skit_word_is(word, SKIT_WORD_PARTICLE) || skit_word_is(word, SKIT_WORD_PREPOSITION);
}

static bool opens_infinitive(const SkitThings *things, const SkitWord *word)
{
    if (!skit_word_spelled(word, "to"))
        return false;
    const SkitWord *next = word + 1;
    next += skit_word_is(next, SKIT_WORD_ADVERB) && skit_is_known_verb(next + 1);
    if (next->form != SKIT_FORM_BASE || next->mark)
        return false;
    /* "Tries to imitate Otto" has a verb in it, though no row does. */
    bool unknown = next->entry == skit_entry("") && !next->capitalised && next->number <= 0 &&
                   skit_word_listed(word - 1, "attempt");
    return skit_word_spelled(next, "be") || skit_word_spelled(next, "not") ||
           ((unknown || skit_is_known_verb(next)) && !skit_thing_named(things, next, next));
}

/* "Before the window explodes", but not "before the stone steps". */
static bool starts_clause(const SkitWord *word)
{
    enum { longest_subject = 4 };
    if (!skit_word_is_determiner(word))
        return false;
    for (const SkitWord *last = word + 1;
         last <= word + longest_subject && skit_word_is_plain(last); last++) {
        const SkitWord *verb = last + 1;
        bool agrees = verb->form == (skit_word_is_plural(last) ? SKIT_FORM_BASE : SKIT_FORM_S);
        if (agrees && !last->possessive && skit_names_an_act(verb) && !verb->noun->classes &&
            !skit_word_is_plain(verb + 1) && !skit_word_spelled(verb + 1, "of"))
            return true;
    }
    return false;
}

/* "With", "that" and "before" are links only some of the time. */
static bool is_link(const SkitThings *things, const SkitWord *word)
{
    if (skit_word_spelled(word, "with"))
        return skit_is_pose(word + 1);
    /* "Up and down" and "back and forth" are one direction. */
    if (skit_word_spelled(word, "and") && skit_word_is(word - 1, SKIT_WORD_PARTICLE) &&
        skit_word_is(word + 1, SKIT_WORD_PARTICLE) && !skit_is_known_verb(word + 2))
        return false;
    if (!skit_word_is_link(word))
        return opens_infinitive(things, word);
    if (skit_word_is(word, SKIT_WORD_DEFINITE)) {
        bool noun_next =
            skit_word_is_plain(word + 1) && !skit_is_known_verb(word + 1) && !word[1].person;
        return skit_word_is_plain(word - 1) && !noun_next;
    }
    if (skit_word_is(word, SKIT_WORD_PREPOSITION))
        return word[1].form == SKIT_FORM_ING || skit_word_is(word + 1, SKIT_WORD_NOMINATIVE) ||
               starts_clause(word + 1);
    return true;
}

static bool starts_noun(const SkitThings *things, const SkitWord *word)
{
    if (is_link(things, word) || skit_word_spelled(word, "and") ||
        skit_starts_participle(things, word))
        return false;
    return skit_word_is_plain(word) || skit_word_is_determiner(word) ||
           (skit_word_is_pronoun(word) && !skit_word_is(word, SKIT_WORD_NOMINATIVE));
}

bool skit_at_link(const SkitCursor *cursor)
{
    return is_link(cursor->things, cursor->at);
}

bool skit_at_noun(const SkitCursor *cursor)
{
    return starts_noun(cursor->things, cursor->at);
}

static bool is_an_amount(const SkitWord *word)
{
    return word->number > 0 || skit_word_is(word, SKIT_WORD_INDEFINITE);
}

/* "Nearly a foot" and "not only" deny nothing; "not a soul" does. */
static bool denies(const SkitWord *negation)
{
    if (skit_word_spelled(negation, "not"))
        return !skit_word_spelled(negation + 1, "only");
    return !is_an_amount(negation + 1);
}

bool skit_read_adverbs(SkitCursor *cursor, bool after_subject)
{
    bool negated = false;
    for (; !skit_word_is_link(cursor->at); cursor->at++) {
        const SkitWord *word = cursor->at;
        /* "Her eyes well up". */
        if (skit_word_spelled(word, "well") && skit_word_is_plural(word - 1) &&
            skit_is_particle(word + 1))
            break;
        if (word[-1].mark && skit_word_means(word, "next|last") &&
            skit_word_inflects_one_of(word + 1, "come"))
            continue;
        if (skit_word_is(word, SKIT_WORD_NEGATION))
            negated |= denies(word);
        else if (!skit_word_is(word, SKIT_WORD_ADVERB) ||
                 (skit_word_is_pronoun(word) && !after_subject))
            break;
    }
    return negated;
}

void skit_read_part(SkitCursor *cursor, SkitParts *parts, SkitNounUse use)
{
    SkitPart part = {0};
    if (skit_is_particle(cursor->at)) {
        part.preposition = cursor->at++;
        if (skit_word_is(cursor->at, SKIT_WORD_ADVERB) && is_an_amount(cursor->at + 1))
            cursor->at++;
    }
    const SkitWord *word = cursor->at;
    /* "In walks Otto" is not about a walk. */
    bool verb_next = use != SKIT_NOUN_AS_OBJECT && skit_is_known_verb(word) &&
                     word->form != SKIT_FORM_ING && starts_noun(cursor->things, word + 1);
    if (!part.preposition || (skit_at_noun(cursor) && !verb_next))
        cursor->recent = part.noun = skit_read_noun(cursor->things, &cursor->at, use);
    if (parts->count < most_parts)
        SKIT_PUSH(cursor->things->arena, *parts, part);
}

static bool leads_to_act(const SkitWord *helper)
{
    return skit_word_is(helper, SKIT_WORD_ASPECT) ||
           (helper->form == SKIT_FORM_S && skit_word_inflects_one_of(helper, "decide|opt"));
}

/* Some participles are spelled as their verbs are. */
static bool is_suffered(const SkitWord *word)
{
    return (word->form == SKIT_FORM_ED && skit_names_an_act(word) &&
            !skit_word_means(word, "dressed|undressed|lost|stuck|started|settled")) ||
           skit_word_means(word, "hit|cut");
}

/* Whether `word` is the verb that `helper` leads up to: "is sitting", "begins to laugh". */
static bool is_helped_by(const SkitWord *word, const SkitWord *helper)
{
    bool verb =
        skit_word_is_plain(word) || skit_is_known_verb(word) || skit_word_is_auxiliary(word);
    if (!verb || word->person || word->number > 0)
        return false;
    if (skit_word_is(helper, SKIT_WORD_BE))
        return word->form == SKIT_FORM_ING || word->form == SKIT_FORM_ED ||
               skit_word_means(word, "been|being|hit");
    if (skit_word_is(helper, SKIT_WORD_HAVE))
        return word->form == SKIT_FORM_ED || skit_word_is(word, SKIT_WORD_BE);
    if (skit_word_means(helper, "seen|shown|found") && skit_word_is(helper - 1, SKIT_WORD_BE))
        return word->form == SKIT_FORM_ING;
    /* "Gets hit", but not "gets dressed". */
    if (skit_word_inflects_one_of(helper, "get") && word == helper + 1 && is_suffered(word))
        return true;
    /* "Comes running", "goes back to reading". */
    if (word->form == SKIT_FORM_ING && skit_is_known_verb(word) &&
        skit_word_inflects_one_of(helper, skit_word_spelled(word - 1, "to") ? "go|get|return|turn"
                                                                            : "come"))
        return true;
    if (leads_to_act(helper))
        return word->form == SKIT_FORM_ING || skit_word_spelled(word - 1, "to");
    /* "Does not recalibrate", but not "does yoga". */
    if (skit_word_is(helper, SKIT_WORD_DO))
        return skit_word_is(helper + 1, SKIT_WORD_NEGATION) ||
               (skit_is_known_verb(word) && word == helper + 1);
    return skit_word_is_auxiliary(helper);
}

/* "Is afraid" and "looks afraid", but not "gets cold feet". */
static bool is_described_by(const SkitWord *word, const SkitWord *helper)
{
    bool quality = skit_word_inflects_one_of(helper, "look") && skit_word_listed(word, "quality") &&
                   !skit_word_is(word, SKIT_WORD_TRAILING);
    return (skit_is_adjective(word) || quality) &&
           (skit_word_is(helper, SKIT_WORD_BE) ||
            (skit_word_is(helper, SKIT_WORD_LINKING) && !skit_word_is_plain(word + 1) &&
             !skit_is_particle(word)));
}

/* Moves on to the word that the clause's verb leads up to, where it is only a helper. */
static bool find_next_verb(SkitCursor *cursor, SkitClause *clause)
{
    const SkitWord *helper = clause->verb;
    SkitCursor ahead = *cursor;
    bool negated = skit_read_adverbs(&ahead, true);
    clause->negated |= negated && skit_word_is_auxiliary(helper);
    clause->adjective = is_described_by(ahead.at, helper);
    if (leads_to_act(helper) && skit_word_spelled(ahead.at, "to") &&
        ahead.at[1].form == SKIT_FORM_BASE)
        ahead.at++;
    SkitWord *to = ahead.at + skit_word_spelled(ahead.at, "back");
    if (skit_word_spelled(to, "to") && to[1].form == SKIT_FORM_ING &&
        !skit_word_is_auxiliary(helper) && !clause->adjective)
        ahead.at = to + 1;
    if (!clause->adjective && !is_helped_by(ahead.at, helper))
        return false;
    clause->negated |= negated;
    *cursor = ahead;
    return true;
}

static bool is_led_to(const SkitWord *word, const char *wanted)
{
    if (*wanted != '*')
        return skit_word_inflects_one_of(word, wanted);
    return wanted[1] ? word->form == SKIT_FORM_ING && skit_word_is_plain(word)
                     : word->form == SKIT_FORM_BASE && skit_is_known_verb(word) &&
                           !skit_is_particle(word);
}

/* The verb that matters in "can't help laughing" or "lets himself fall"; else the same word. */
static SkitWord *past_lead_in(SkitWord *first)
{
    /* A verb that has no row loses its ending as a noun would. */
    const SkitEntry *entry = first->verb->verbs.count ? first->verb : first->noun;
    SKIT_EACH (const SkitWording, wording, entry->lead_ins) {
        SkitWord *word = first + 1;
        const char *const *wanted = wording->rest.items;
        for (; wanted < SKIT_LAST(wording->rest) && skit_word_means(word, *wanted); wanted++)
            word++;
        if (wanted == SKIT_LAST(wording->rest) && is_led_to(word, *wanted))
            return word;
    }
    return first;
}

static void read_verb(SkitCursor *cursor, SkitClause *clause)
{
    clause->past = !clause->adjective &&
                   (cursor->at->form == SKIT_FORM_ED || skit_word_is(cursor->at, SKIT_WORD_PAST));
    if (!clause->adjective)
        cursor->at = past_lead_in(cursor->at);
    do {
        bool after_be = clause->verb && (skit_word_is(clause->verb, SKIT_WORD_BE) ||
                                         skit_word_inflects_one_of(clause->verb, "get"));
        const SkitWord *word = clause->verb = cursor->at++;
        bool in_view = (skit_word_spelled(word + 1, "be") && skit_word_spelled(word + 2, "seen")) ||
                       (skit_word_spelled(word, "can") && skit_word_spelled(word + 1, "see") &&
                        skit_word_spelled(word - 1, "we"));
        clause->unreal |=
            (skit_word_is(word, SKIT_WORD_MODAL) && !in_view) || skit_word_spelled(word, "had");
        clause->ongoing |= clause->adjective || (word->form == SKIT_FORM_ING &&
                                                 !skit_word_is(word - 1, SKIT_WORD_ASPECT));
        clause->passive = after_be && (word->form == SKIT_FORM_ED || is_suffered(word)) &&
                          !clause->adjective &&
                          !skit_word_means(word, "headed|sat|stood|knelt|leant");
    } while (!clause->adjective && find_next_verb(cursor, clause));
    /* To keep going is not to leave. */
    if (skit_word_spelled(clause->verb, "going") &&
        skit_word_inflects_one_of(clause->verb - 1, "keep"))
        clause->verb = skit_words(cursor->things->arena, "walking").items;
}

bool skit_is_watching(const SkitClause *clause)
{
    return clause->verb &&
           (skit_word_inflects(clause->verb, "watch") || skit_word_inflects(clause->verb, "see") ||
            skit_word_inflects_one_of(clause->verb, "make|help") ||
            (skit_word_inflects_one_of(clause->verb, "let|have") && clause->parts.count &&
             skit_noun_is_people(&clause->parts.items->noun) &&
             !skit_word_spelled(clause->parts.items->noun.head + 1, "go")) ||
            (clause->subject.head && skit_word_is(clause->subject.head, SKIT_WORD_WE)));
}

bool skit_is_watched(const SkitSentence *sentence, const SkitClause *clause)
{
    return clause > sentence->clauses.items && skit_is_watching(clause - 1) &&
           clause[-1].end == clause->first;
}

/* Another clause may start with no link: "stands holding a mug", "we see Otto leave". */
static bool at_next_clause(const SkitCursor *cursor, const SkitClause *clause)
{
    const SkitWord *word = cursor->at;
    if (skit_starts_participle(cursor->things, word) || skit_word_is(word, SKIT_WORD_NOMINATIVE) ||
        skit_word_is_auxiliary(word))
        return true;
    /* "Stands so fast his chair topples". */
    if (!word[-1].mark && skit_word_spelled(word - 2, "so") && !skit_word_is_auxiliary(word - 1) &&
        (skit_word_is_determiner(word) || word->person))
        return true;
    if (cursor->recent.kind == SKIT_NOUN_PROP && cursor->recent.head == word - 1)
        return skit_is_watching(clause) && skit_is_known_verb(word) && !skit_is_particle(word);
    bool after_person = cursor->recent.head == word - 1 &&
                        (skit_noun_is_people(&cursor->recent) ||
                         (word[-1].capitals && skit_word_is(word - 1, SKIT_WORD_PERSON)));
    /* "A man who looks tired sits": the relative clause ends at the verb of its noun. */
    if (skit_word_is(clause->first - 1, SKIT_WORD_RELATIVE) && skit_is_finite(word) &&
        !skit_word_is_determiner(word - 1) && !skit_word_is_plain(word + 1) && !word[1].mark &&
        word > clause->verb + 1)
        return true;
    return after_person &&
           (skit_is_finite(word) || (skit_is_watching(clause) && skit_is_known_verb(word)));
}

void skit_read_predicate(SkitCursor *cursor, SkitClause *clause)
{
    read_verb(cursor, clause);
    while (!skit_at_link(cursor) && !at_next_clause(cursor, clause)) {
        const SkitWord *word = cursor->at;
        bool adverb =
            skit_word_is(word, SKIT_WORD_ADVERB) || skit_word_is(word, SKIT_WORD_NEGATION);
        bool quantifies = skit_word_is_pronoun(word) && starts_noun(cursor->things, word + 1);
        if ((adverb && !skit_is_particle(word) && !quantifies) || skit_word_spelled(word, "and"))
            cursor->at++;
        else
            skit_read_part(cursor, &clause->parts, SKIT_NOUN_AS_OBJECT);
    }
}

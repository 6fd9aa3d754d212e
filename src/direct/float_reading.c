/* What a sentence says of floating: whether anybody does, who, for how long, and how they land. */
#include "direct/float_reading.h"
#include "base/names.h"

static const float shortest_sec = 1, longest_sec = 120; /* Of a length that is written. */

static bool is_in_water(const SkitClause *clause)
{
    /* "Wades into the lake and floats". */
    for (const SkitWord *word = clause->first; !skit_word_ends_sentence(word); word--)
        if (skit_word_is(word, SKIT_WORD_WATER) && skit_word_spelled(word - 1, "the") &&
            skit_word_means(word - 2, "in|into|of"))
            return true;
    return skit_parts_name(&clause->parts, SKIT_WORD_WATER) ||
           skit_parts_name(&clause->setting, SKIT_WORD_WATER);
}

bool skit_is_float(const SkitClause *clause, const SkitMeaning *meaning)
{
    return skit_plays(meaning) == SKIT_PLAYS_FLOAT && skit_clause_happens(clause) &&
           !clause->purpose && !is_in_water(clause);
}

/* One mug's falling does not bring everybody down. */
bool skit_is_landing(const SkitClause *clause, const SkitMeaning *meaning)
{
    return skit_plays(meaning) == SKIT_PLAYS_LAND && skit_clause_happens(clause) &&
           !clause->purpose && (meaning->doer.kind != SKIT_NOUN_PROP || meaning->doer.also);
}

bool skit_is_about_gravity(const SkitClause *clause)
{
    /* "Otto floats in zero gravity" is about Otto. */
    SKIT_EACH (const SkitPart, part, clause->parts)
        if (skit_word_means(part->noun.head, "gravity") &&
            !skit_word_spelled(part->preposition, "in"))
            return true;
    return skit_word_means(clause->subject.head, "gravity");
}

/* "Does not float", "stays on the floor". */
static bool stays_down(const SkitClause *clause, const SkitMeaning *meaning)
{
    if (skit_plays(meaning) == SKIT_PLAYS_STAY_DOWN)
        return skit_clause_happens(clause);
    return skit_plays(meaning) == SKIT_PLAYS_FLOAT &&
           (clause->negated || clause->subject.kind == SKIT_NOUN_NOBODY);
}

bool skit_denies_float(const SkitClause *clause)
{
    SkitMeaning meaning = skit_clause_meaning(clause, false);
    SkitNounKind who = meaning.doer.kind;
    bool one_person = who >= SKIT_NOUN_NAMED && who <= SKIT_NOUN_HE_OR_SHE;
    return stays_down(clause, &meaning) && !one_person && who != SKIT_NOUN_PROP;
}

static void add_those_down(SkitDirector *d, const SkitSentence *sentence, SkitPeople *people)
{
    SKIT_EACH (const SkitClause, clause, sentence->clauses) {
        SkitMeaning meaning = skit_clause_meaning(clause, false);
        if (stays_down(clause, &meaning) && !skit_is_about_gravity(clause))
            for (const SkitNoun *noun = &meaning.doer; noun && noun->head; noun = noun->also)
                skit_people_add(d->arena, people, noun->head->person);
    }
}

SkitPeople skit_those_down(SkitDirector *d)
{
    if (d->down_in == d->paragraph)
        return d->down;
    SkitPeople people = {0};
    SKIT_EACH (const SkitSentence, sentence, d->paragraph->sentences)
        add_those_down(d, sentence, &people);
    const SkitParagraph *next = d->paragraph + 1;
    while (next < d->scene_end && !next->sentences.count)
        next++;
    if (next < d->scene_end)
        add_those_down(d, next->sentences.items, &people);
    people.capacity = 0; /* Whoever adds to it gets a copy. */
    d->down_in = d->paragraph;
    d->down = people;
    return people;
}

bool skit_all_stay_down(SkitDirector *d)
{
    SkitPeople down = skit_those_down(d), on_stage = skit_people_on_stage(d);
    SKIT_EACH (SkitPerson *, person, on_stage)
        if (!skit_people_have(&down, *person))
            return false;
    return down.count > 0;
}

static void add_all(SkitDirector *d, SkitPeople *people, SkitPeople more)
{
    SKIT_EACH (SkitPerson *, person, more)
        if (skit_find_on_stage(d, *person))
            skit_people_add(d->arena, people, *person);
}

static bool names_people(const SkitNoun *noun)
{
    bool named = false;
    for (; noun; noun = noun->also) {
        if (noun->kind == SKIT_NOUN_THEY || noun->kind == SKIT_NOUN_EVERYONE)
            return false;
        named |= skit_noun_is_people(noun);
    }
    return named;
}

/* Whom a floating clause is about. Where gravity does the lifting, that is its object. */
static SkitPeople floaters_in(SkitDirector *d, const SkitClause *clause, const SkitMeaning *meaning)
{
    bool gravity = skit_is_about_gravity(clause);
    const SkitNoun *who = gravity ? &meaning->object : &meaning->doer;
    bool understood = !who->kind && !gravity && clause->verb->form == SKIT_FORM_S;
    if (names_people(who) || understood)
        return skit_subjects_meant(d, who, true);
    if (skit_noun_is_people(who) || who->kind == SKIT_NOUN_EVERYTHING)
        d->flight.everyone |= !clause->negated;
    return (SkitPeople){0};
}

/* After a floating clause: "then the Chief", "and so does the Chief", "but Otto does not". */
static SkitPeople echoers_in(SkitDirector *d, const SkitClause *clause)
{
    const SkitNoun *who = clause->parts.count ? &clause->parts.items[0].noun : &clause->subject;
    return names_people(who) ? skit_subjects_meant(d, who, true) : (SkitPeople){0};
}

void skit_read_floaters(SkitDirector *d, const SkitSentence *sentence)
{
    SkitFlight *flight = &d->flight;
    bool about_floating = false;
    SKIT_EACH (const SkitClause, clause, sentence->clauses) {
        SkitMeaning meaning = skit_clause_meaning(clause, true);
        bool floats = skit_plays(&meaning) == SKIT_PLAYS_FLOAT;
        about_floating = floats || (about_floating &&
                                    (!clause->verb || skit_word_is(clause->verb, SKIT_WORD_DO)));
        if (about_floating && !clause->unreal)
            add_all(d, clause->negated ? &flight->excepted : &flight->floaters,
                    floats ? floaters_in(d, clause, &meaning) : echoers_in(d, clause));
    }
    if (sentence->excepted)
        add_all(d, &flight->excepted, skit_subjects_meant(d, sentence->excepted, false));
    flight->everyone |= !flight->floaters.count;
}

/* A word of its own, so not a verb, nor the "kettle" of "the kettle shelf". */
static bool names_prop(const SkitDirector *d, const SkitSentence *sentence, const SkitWord *word)
{
    if (word->person || !skit_word_is_plain(word))
        return false;
    SKIT_EACH (const SkitClause, clause, sentence->clauses)
        if (clause->verb == word ||
            (clause->subject.head == word && skit_clause_meaning(clause, false).doer.head != word))
            return false;
    const SkitThing *thing = skit_thing_named(&d->things, word, word);
    const SkitThing *next = skit_thing_named(&d->things, word + 1, word + 1);
    return thing && thing->kind && !(next && next->furniture);
}

bool skit_props_float(const SkitDirector *d, const SkitSentence *sentence)
{
    SKIT_EACH (const SkitClause, clause, sentence->clauses)
        if (clause->negated && clause->subject.kind == SKIT_NOUN_PROP)
            return false;
    for (const SkitWord *word = sentence->first; word < sentence->end; word++) {
        bool and_all =
            skit_word_spelled(word, "and") && skit_word_spelled(word + 1, "all") && word[2].mark;
        if (and_all || skit_word_is(word, SKIT_WORD_EVERYTHING) || names_prop(d, sentence, word))
            return true;
    }
    return false;
}

float skit_written_float_sec(const SkitClause *clause)
{
    static const float minute_sec = 60;
    const SkitParts *both[] = {&clause->parts, &clause->setting};
    for (size_t i = 0; i < SKIT_COUNT(both); i++) {
        SKIT_EACH (const SkitPart, part, *both[i]) {
            const SkitNoun *time = &part->noun;
            bool minutes = skit_word_means(time->head, "minute");
            if (time->count > 0 && (minutes || skit_word_means(time->head, "second")))
                return CLAMP(time->count * (minutes ? minute_sec : 1), shortest_sec, longest_sec);
        }
    }
    return 0;
}

SkitLanding skit_landing_in(const SkitSentence *sentence)
{
    SKIT_EACH (const SkitClause, clause, sentence->clauses) {
        SkitMeaning meaning = skit_clause_meaning(clause, true);
        if (skit_is_landing(clause, &meaning) && skit_same(meaning.verb->as, "settle"))
            return SKIT_LANDING_SETTLE;
    }
    return SKIT_LANDING_DROP;
}

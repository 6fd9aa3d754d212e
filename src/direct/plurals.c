#include "direct/plurals.h"

#include "direct/verbs.h"

enum { most_with_parts = 3, most_adjectives = 3 };

/* The word that counts a plural: the first of "two burly GUARDS" or "pair of COPS"; or NULL. */
static const SkitWord *counter_of(const SkitWord *plural)
{
    const SkitWord *word = plural - 1;
    while (plural - word <= most_adjectives && word->number <= 0 && !word->possessive &&
           word->form != SKIT_FORM_S && !word->mark &&
           (skit_word_is_plain(word) || !word->entry->classes))
        word--;
    if (skit_word_spelled(word, "of"))
        return skit_word_means(word - 1, "pair|couple|trio") ? word - 1 : NULL;
    return word->number >= 2 && !word->label && !skit_word_means(word, "few|several") ? word : NULL;
}

static size_t count_in(const SkitWord *counter)
{
    return counter->number > 0 ? (size_t)counter->number : 2u + skit_word_spelled(counter, "trio");
}

/* "The two men" and "her two sons" may have names, and "a photo of two KIDS" has nobody in it. */
static bool brings_new_people(const SkitWord *counter, const SkitWord *plural)
{
    const SkitWord *before = counter - 1 - skit_word_spelled(counter - 1, "a");
    const SkitWord *verb = plural + 1;
    while (skit_word_is(verb, SKIT_WORD_ADVERB) || skit_word_spelled(verb, "are"))
        verb++;
    bool acts = skit_word_is_link(before) && skit_names_an_act(verb) &&
                (verb->form == SKIT_FORM_BASE || verb->form == SKIT_FORM_ING);
    bool known = skit_word_is_determiner(before) || before->possessive ||
                 skit_word_is(before, SKIT_WORD_EVERYONE);
    return !skit_word_means(before, "of|about|like|than|or|without") && before->number <= 0 &&
           !plural->possessive && (plural->capitals || acts) &&
           !(known && skit_word_is(plural, SKIT_WORD_FAMILIAR)) &&
           !skit_word_is(plural, SKIT_WORD_CROWD);
}

SkitPeople skit_cast_several(SkitCast *cast, const SkitWord *word, SkitWhere where)
{
    bool plural = skit_word_is_plural(word) && skit_word_is(word, SKIT_WORD_PERSON);
    const SkitWord *counter = plural ? counter_of(word) : NULL;
    if (!counter || count_in(counter) > most_with_parts || !brings_new_people(counter, word))
        return (SkitPeople){0};
    SkitWord shouted = *word;
    shouted.capitals = true;
    SkitPeople people = skit_cast_plural(cast, &shouted);
    /* "Two men sit at the bar: NED and BO." */
    for (const SkitWord *later = word + 1; later->end && skit_word_is(word, SKIT_WORD_FAMILIAR);
         later++) {
        if (later->capitals &&
            (skit_word_is(later, SKIT_WORD_GIVEN_NAME) || skit_cast_namesakes(cast, later)))
            return (SkitPeople){0};
        if (skit_word_ends_sentence(later) && !later[1].capitals)
            break;
    }
    const char *job = skit_adopt(cast->arena, g_utf8_strup(word->singular, -1));
    for (size_t number = people.count + 1; people.count < count_in(counter); number++) {
        SkitPerson *person =
            skit_cast_person(cast, skit_format(cast->arena, "%s %zu", job, number), where);
        person->scene = cast->scene;
        for (const SkitWord *adjective = counter + 1; adjective < word; adjective++)
            if (adjective->entry->age)
                person->age = adjective->entry->age;
        skit_people_add(cast->arena, &people, person);
    }
    return people;
}

/* With no number if it is 0. */
static void cast_fellow(SkitCast *cast, const SkitPerson *person, const SkitWord *job,
                        int32_t number, SkitPeople *introduced)
{
    const char *name = "";
    for (const SkitWord *word = person->words.items; word <= job; word++)
        if (!skit_word_ordinal(word))
            name = skit_format(cast->arena, "%s%s%s", name, *name ? " " : "", word->text);
    name = number ? skit_format(cast->arena, "%s %d", name, number) : name;
    SkitPerson *fellow = skit_cast_person(cast, name, person->where);
    fellow->scene = cast->scene;
    SKIT_PUSH(cast->arena, *introduced, fellow);
}

void skit_cast_fellows(SkitCast *cast, const SkitPerson *person, const SkitWord *first,
                       const SkitWord *last, SkitPeople *introduced)
{
    if (person->words.count <= (size_t)last->label)
        return;
    const SkitWord *job = SKIT_LAST(person->words);
    job -= job->number > 0 && person->words.count > 1;
    for (const SkitWord *word = last; word->label && skit_word_is_link(word + 1) &&
                                      !skit_word_ends_sentence(word + 1) && word[2].label;
         word += 2)
        cast_fellow(cast, person, job, (int32_t)word[2].number, introduced);

    const SkitPeople *all =
        skit_word_is(job, SKIT_WORD_PERSON) ? skit_cast_namesakes(cast, job) : NULL;
    int32_t lowest = INT32_MAX, highest = 0;
    bool met = false;
    for (size_t i = 0; all && i < all->count; i++) {
        const SkitPerson *other = all->items[i];
        if (other->scene != cast->scene)
            continue;
        lowest = MIN(lowest, MAX(other->number, 1));
        highest = MAX(highest, MAX(other->number, 1));
        met |= other->introduced_in == cast->scene;
    }
    if (skit_word_ordinal(first) == 2 && skit_word_spelled(first - 1, "a") && lowest > 1)
        cast_fellow(cast, person, job, 0, introduced);
    if (skit_word_spelled(first - 1, "another") && first->capitals && met &&
        highest < most_with_parts)
        cast_fellow(cast, person, job, highest + 1, introduced);
}

static SkitNoun name_for(const SkitCast *cast, const SkitWord *plural, SkitPerson *person)
{
    SkitWord *head = skit_words(cast->arena, plural->singular).items;
    head->person = person;
    return (SkitNoun){SKIT_NOUN_NAMED, head};
}

/* The plural in "one of the guards", or else the noun's own head. */
static const SkitWord *plural_in(const SkitNoun *noun)
{
    const SkitWord *head = noun->head;
    if (!skit_word_means(head, "one|pair|couple|trio") || !skit_word_spelled(head + 1, "of"))
        return head;
    const SkitWord *word = head + 2;
    while (!word->mark && word - head <= most_adjectives + 1 && !skit_word_is_plural(word))
        word++;
    return word;
}

static void name_plural(const SkitCast *cast, SkitNoun *noun)
{
    if (noun->also)
        name_plural(cast, (SkitNoun *)noun->also);
    if (noun->kind != SKIT_NOUN_OTHER && noun->kind != SKIT_NOUN_THEY &&
        noun->kind != SKIT_NOUN_EVERYONE)
        return;
    const SkitWord *plural = plural_in(noun);
    SkitPeople people = skit_cast_plural(cast, plural);
    if (!people.count || plural->possessive)
        return;
    SkitNoun names = {SKIT_NOUN_NAMED, noun->head};
    names.head->person = people.items[0];
    for (size_t i = 1; i < people.count && !skit_word_spelled(noun->head, "one"); i++)
        skit_noun_append(cast->arena, &names, name_for(cast, plural, people.items[i]));
    if (noun->also)
        skit_noun_append(cast->arena, &names, *noun->also);
    *noun = names;
}

void skit_name_plurals(const SkitCast *cast, const SkitSentences *sentences)
{
    SKIT_EACH (const SkitSentence, sentence, *sentences) {
        SKIT_EACH (SkitClause, clause, sentence->clauses) {
            name_plural(cast, &clause->subject);
            SKIT_EACH (SkitPart, part, clause->parts)
                name_plural(cast, &part->noun);
            SKIT_EACH (SkitPart, part, clause->setting)
                name_plural(cast, &part->noun);
        }
    }
}

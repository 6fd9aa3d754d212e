#include "direct/descriptions.h"

#include "base/names.h"
#include "direct/presenting.h"

enum { longest_description = 12, most_traits = 12 };
static const float teen_years = 13, adult_years = 20, old_years = 60, oldest_years = 110;

bool skit_name_has(SkitName name, const SkitWord *wanted)
{
    for (const SkitWord *word = name.first; word <= name.last; word++)
        if (skit_same(word->lower, wanted->lower))
            return true;
    return false;
}

static float years_in(const SkitWord *word)
{
    for (; !word->mark; word++) {
        if (word->number >= 2 && word->number <= oldest_years) {
            bool counts_other_things = skit_word_is_plain(word + 1) &&
                                       !skit_word_means(word + 1, "year") &&
                                       !skit_word_spelled(word + 1, "ish");
            return counts_other_things ? 0 : word->number;
        }
        if (skit_word_is_plain(word) && !skit_word_is(word, SKIT_WORD_EPITHET))
            break;
    }
    return 0;
}

float skit_years_after(SkitArena *arena, const SkitWord *last)
{
    if (last->aside)
        return years_in(skit_words(arena, last->aside).items);
    return last[1].mark == SKIT_MARK_COMMA ? years_in(last + 2) : 0;
}

const SkitWord *skit_apposition(const SkitWord *last)
{
    if (last[1].mark != SKIT_MARK_COMMA)
        return NULL;
    const SkitWord *word = last + 2 + skit_word_is_determiner(last + 2);
    for (; word < last + longest_description && (skit_word_is_plain(word) || word->number > 0);
         word++) {
        if (word->capitals || (word->form == SKIT_FORM_S && word->verb->verbs.count))
            break;
        if (skit_entry_is(word->entry, SKIT_WORD_PERSON) && !skit_word_is_plain(word + 1))
            return word;
    }
    return NULL;
}

static SkitAge age_at(float years)
{
    if (years < adult_years)
        return years < teen_years ? SKIT_CHILD : SKIT_TEEN;
    return years < old_years ? SKIT_ADULT : SKIT_OLD;
}

/* "Burly" and "curly" only look like adverbs. */
static bool may_describe(const SkitWord *word)
{
    return skit_word_is_plain(word) || (!word->mark && !word->entry->classes);
}

/* A "retired police detective" wears no uniform. */
static bool is_in_the_past(const SkitWord *word)
{
    for (word--; may_describe(word); word--)
        if (skit_word_spelled(word, "retired") || skit_word_spelled(word, "former"))
            return true;
    return false;
}

static void add_trait(SkitArena *arena, SkitPerson *person, const SkitWord *word)
{
    bool denied =
        skit_word_is(word - 1, SKIT_WORD_NOBODY) || skit_word_is(word - 1, SKIT_WORD_NEGATION);
    if (may_describe(word) && word->number <= 0 && !word->possessive && !denied &&
        !is_in_the_past(word) && (!word->capitalised || word->capitals || word[-1].mark) &&
        person->traits.count < most_traits && !SKIT_FIND(person->traits, word->lower))
        SKIT_PUSH(arena, person->traits, word->lower);
}

void skit_gather_traits(SkitArena *arena, SkitPerson *person, SkitName name)
{
    for (const SkitWord *word = name.first - 1;
         may_describe(word) && !word->capitals && word->form != SKIT_FORM_S; word--)
        add_trait(arena, person, word);
    SkitWords aside = skit_words(arena, name.last->aside ? name.last->aside : "");
    SKIT_EACH (const SkitWord, word, aside)
        add_trait(arena, person, word);
    const SkitWord *word = name.last + 1;
    for (; !skit_word_ends_sentence(word) && !word->capitals; word++) {
        bool wears = skit_word_inflects(word, "wear");
        bool acts = word->verb->verbs.count && !skit_word_is_determiner(word - 1) &&
                    (word->form == SKIT_FORM_S || word->form == SKIT_FORM_ING) &&
                    !skit_word_is(word, SKIT_WORD_BODY);
        if ((acts && !wears) || (word == name.last + 1 && word->form == SKIT_FORM_S && !wears))
            break;
        if (!wears)
            add_trait(arena, person, word);
    }
}

/* "An old man in a cap dozes. This is WALT." */
static void take_description(SkitArena *arena, SkitPerson *person, SkitName name)
{
    const SkitWord *role = skit_is_presented(name.first) ? skit_described_before(name.first) : NULL;
    if (!role)
        return;
    skit_gather_traits(arena, person, (SkitName){role, role});
    for (const SkitWord *word = role; may_describe(word); word--)
        skit_person_describe(person, word);
    add_trait(arena, person, role);
}

static const char *job_of(const SkitWord *title)
{
    static const char *const titles[][2] = {
        {"dr", "doctor"},     {"det", "detective"}, {"prof", "professor"}, {"capt", "captain"},
        {"lt", "lieutenant"}, {"sgt", "sergeant"},  {"col", "colonel"},    {"rev", "reverend"},
        {"father", "priest"}, {"sister", "nun"},
    };
    for (size_t i = 0; i < SKIT_COUNT(titles); i++)
        if (skit_word_spelled(title, titles[i][0]))
            return titles[i][1];
    return NULL;
}

static void add_role(SkitArena *arena, SkitPerson *person, const char *role)
{
    const char *sense = skit_entry(role)->sense ? skit_entry(role)->sense : role;
    if (person->roles.count < most_traits && !SKIT_FIND(person->roles, sense))
        SKIT_PUSH(arena, person->roles, sense);
}

static bool is_role(const SkitWord *word)
{
    return word && skit_entry_is(word->entry, SKIT_WORD_PERSON) && !word->possessive;
}

/* DETECTIVE SHAW, DR. SHAW, MR. SHAW and IRIS SHAW may all speak as SHAW, and say more than that.
 */
static void read_titles(SkitArena *arena, SkitPerson *person, SkitName name)
{
    const char *job = name.first < name.last ? job_of(name.first) : NULL;
    if (job && !SKIT_FIND(person->traits, job))
        SKIT_PUSH(arena, person->traits, job);
    if (job)
        add_role(arena, person, job);
    if (name.first < name.last && skit_word_means(name.first, "mr|mrs|miss|ms"))
        add_role(arena, person, "teacher"); /* Who is seldom introduced as anything more. */
    if (is_role(name.first))
        add_role(arena, person, name.first->lower);
    SkitName cue = {person->words.items, SKIT_LAST(person->words)};
    for (const SkitWord *word = name.first; word < name.last; word++) {
        bool given = skit_word_is(word, SKIT_WORD_GIVEN_NAME);
        bool role = !given && skit_word_is(word, SKIT_WORD_PERSON) && !skit_name_has(cue, word);
        if (role)
            add_trait(arena, person, word);
        if (given && !person->leaning)
            skit_person_hint(person, word->entry->pronouns, SKIT_HINT_GIVEN_NAME);
        else if (role || (skit_word_is(word, SKIT_WORD_TITLE) && !person->leaning))
            skit_person_describe(person, word);
    }
}

/* "Her teenage son, TYLER," "his buddy MOOSE" and "HANK, her son". */
static void read_roles_beside(SkitArena *arena, SkitPerson *person, SkitName name)
{
    const SkitWord *before = name.first - 1, *after = skit_apposition(name.last);
    if (before->mark == SKIT_MARK_COMMA && name.last[1].mark && is_role(before - 1) &&
        !before[-1].capitalised)
        for (const SkitWord *word = --before; may_describe(word); word--)
            skit_person_describe(person, word);
    else if (skit_word_is(before, SKIT_WORD_PERSON))
        for (const SkitWord *word = before; word == before || skit_word_is(word, SKIT_WORD_EPITHET);
             word--)
            skit_person_describe(person, word);
    for (const SkitWord *word = name.last + 2; after && word <= after; word++)
        skit_person_describe(person, word);
    if (is_role(before))
        add_role(arena, person, before->lower);
    if (is_role(after))
        add_role(arena, person, after->lower);
}

void skit_describe(SkitArena *arena, SkitPerson *person, SkitName name)
{
    float years = skit_years_after(arena, name.last);
    /* A flashback does not make them younger for the rest of the script. */
    if (years > 0 && (name.first->capitals || age_at(years) > person->age))
        person->age = age_at(years);

    if (!name.first->capitals)
        return;
    if (!person->traits.count && !name.last->possessive)
        skit_gather_traits(arena, person, name);
    take_description(arena, person, name);
    read_roles_beside(arena, person, name);
    read_titles(arena, person, name);
    if (name.last->aside) {
        SkitWords aside = skit_words(arena, name.last->aside);
        SKIT_EACH (const SkitWord, word, aside)
            skit_person_describe(person, word);
    }
}

static int32_t pronoun_weight(const SkitWord *word)
{
    if (skit_word_is(word, SKIT_WORD_SELF))
        return SKIT_HINT_OWN_BODY;
    if (skit_word_is(word, SKIT_WORD_NOMINATIVE))
        return SKIT_HINT_PRONOUN;
    if (!skit_word_is(word, SKIT_WORD_POSSESSIVE) || !skit_word_is_plain(word + 1))
        return 0;
    bool own = skit_word_is(word + 1, SKIT_WORD_BODY) &&
               !skit_word_is(word - 1, SKIT_WORD_PREPOSITION) && skit_word_is_plural(word + 1);
    return own || skit_word_spelled(word + 1, "head") ? SKIT_HINT_OWN_BODY : SKIT_HINT_FAINT;
}

static bool is_given_name_against(const SkitPerson *person, const SkitWord *pronoun)
{
    const SkitWord *name = skit_words_find(person->words, SKIT_WORD_GIVEN_NAME);
    return name && name->entry->pronouns && name->entry->pronouns != pronoun->entry->pronouns;
}

void skit_weigh_pronouns(SkitWords words)
{
    SkitPerson *last = NULL;
    bool others_in_paragraph = false, others_in_sentence = false, in_sentence = false;
    SKIT_EACH (const SkitWord, word, words) {
        if (skit_word_ends_sentence(word)) {
            others_in_sentence = in_sentence = false;
        } else if (skit_word_spelled(word, "who") && in_sentence) {
            others_in_sentence = false;
        } else if (word->person) {
            others_in_paragraph |= last && last != word->person;
            others_in_sentence |= in_sentence && last != word->person;
            last = word->person;
            in_sentence = true;
        } else if (skit_word_is(word, SKIT_WORD_PERSON) ||
                   (in_sentence && skit_word_spelled(word, "him"))) {
            others_in_paragraph = others_in_sentence = true;
        } else if (last && pronoun_weight(word)) {
            bool near =
                in_sentence && !others_in_sentence && !skit_word_is(word, SKIT_WORD_NOMINATIVE);
            /* After "Erik nods.", a "she" is likelier somebody else than Erik. */
            bool contrary = !in_sentence && is_given_name_against(last, word);
            if ((near || !others_in_paragraph) && !contrary)
                skit_person_hint(last, word->entry->pronouns, pronoun_weight(word));
        }
    }
}

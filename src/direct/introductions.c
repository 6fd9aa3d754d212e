/* Capitals mark people, but sounds and objects too, so a run of them is a person only on some other
 * evidence: a speaker's name, a word for a person, an age, or a verb that only people do. */
#include "direct/introductions.h"

#include "base/names.h"
#include "direct/attributes.h"
#include "direct/descriptions.h"
#include "direct/plurals.h"
#include "direct/predicates.h"
#include "direct/presenting.h"
#include "direct/verbs.h"

enum { longest_name = 5 };

static bool is_human_verb(const SkitWord *word)
{
    SKIT_EACH (const SkitWording, wording, word->verb->verbs)
        if (wording->verb->human &&
            (!wording->rest.count || skit_word_means(word + 1, wording->rest.items[0])))
            return true;
    return false;
}

static bool only_people_do(const SkitWord *word)
{
    while (skit_word_is(word, SKIT_WORD_ADVERB) || skit_word_is(word, SKIT_WORD_BE))
        word++;
    return word->form != SKIT_FORM_BASE && is_human_verb(word);
}

static bool can_be_in_name(const SkitWord *word)
{
    return word->capitalised && !skit_word_is(word, SKIT_WORD_CAMERA) &&
           (skit_word_is_plain(word) || skit_word_is(word, SKIT_WORD_GIVEN_NAME));
}

/* In small letters, a number makes a name of a job: "a second guard enters", "thug #2". */
static bool starts_numbered_role(const SkitWord *word)
{
    if (skit_word_ordinal(word))
        return skit_entry_is(word[1].entry, SKIT_WORD_PERSON) && !word[1].capitalised &&
               word[2].form == SKIT_FORM_S && skit_names_an_act(word + 2);
    return skit_entry_is(word->entry, SKIT_WORD_PERSON) && word[1].label;
}

/* "JOHN Grace sits" is one man. */
static bool is_small_surname(const SkitWord *word)
{
    return word[-1].capitals && skit_entry_is(word[-1].entry, SKIT_WORD_GIVEN_NAME) &&
           !word->possessive &&
           (word->aside || word[1].mark == SKIT_MARK_COMMA || word[1].form == SKIT_FORM_S) &&
           word->form == SKIT_FORM_BASE;
}

static SkitName name_from(const SkitThings *things, const SkitWord *first)
{
    const SkitWord *last = first;
    if (starts_numbered_role(first))
        return (SkitName){first, first + 1};
    while (last - first < longest_name - 1 && !last->possessive && !last->aside && !last[1].label &&
           can_be_in_name(last + 1) &&
           (last[1].capitals == first->capitals || is_small_surname(last + 1))) {
        bool acts = last[1].form == SKIT_FORM_S &&
                    (last[1].verb->verbs.count || skit_sound_named(things, last + 1));
        if (acts && last[1].capitals && !skit_word_is(last, SKIT_WORD_TITLE))
            break;
        last++;
    }
    return (SkitName){first, last + last[1].label};
}

/* A speaker's name may have small words in it: WOMAN IN RED, MAN WITH A HAT. */
static SkitName whole_name(const SkitCast *cast, SkitName name)
{
    for (const SkitWord *word = name.last + 1;
         word - name.first < longest_name && word->capitalised && name.first->capitals; word++)
        if (g_hash_table_contains(cast->whole_names,
                                  skit_words_slug(cast->arena, name.first, word)))
            name.last = word;
    return name;
}

/* Whether `name` is theirs at greater length: BRICK BRADDOCK for BRICK. */
static bool lengthens(const SkitCast *cast, SkitName name, const SkitPerson *person)
{
    SKIT_EACH (const SkitWord, word, person->words)
        if (!skit_name_has(name, word))
            return false;
    const SkitWord *own_last = SKIT_LAST(person->words);
    if (!skit_word_is(own_last, SKIT_WORD_PERSON))
        return !skit_word_is_determiner(name.first - 1) ||
               skit_same(name.last->lower, own_last->lower);
    if (skit_same(name.last->lower, own_last->lower))
        return person->words.count > 1 || person->scene == cast->scene;
    return skit_word_is(own_last, SKIT_WORD_TITLE) &&
           (person->scene == cast->scene || person->in_show);
}

static SkitPerson *already_cast(const SkitCast *cast, SkitName name)
{
    SkitPerson *best =
        g_hash_table_lookup(cast->whole_names, skit_words_slug(cast->arena, name.first, name.last));
    if (best)
        return best;
    if (skit_number_in_name(name.first, name.last))
        return skit_cast_numbered(cast, name.first, name.last);
    /* "The GUARD" is GUARD #2 again, where "a GUARD" is not. */
    const SkitPeople *several =
        name.first == name.last ? skit_cast_namesakes(cast, name.last) : NULL;
    for (size_t i = 0; several && i < several->count; i++)
        if (several->items[i]->number && several->items[i]->scene == cast->scene &&
            !skit_word_is(name.first - 1, SKIT_WORD_INDEFINITE))
            return several->items[i];
    for (const SkitWord *word = name.first; word <= name.last; word++) {
        const SkitPeople *namesakes = skit_cast_namesakes(cast, word);
        for (size_t i = 0; namesakes && i < namesakes->count; i++) {
            SkitPerson *person = namesakes->items[i];
            if (person->words.count > (best ? best->words.count : 0) &&
                lengthens(cast, name, person))
                best = person;
        }
    }
    return best;
}

static bool names_a_thing(const SkitThings *things, const SkitWord *word)
{
    return skit_thing_named(things, word, word) || skit_sound_named(things, word) ||
           skit_word_is(word, SKIT_WORD_PORTABLE) || skit_word_is(word, SKIT_WORD_INTANGIBLE) ||
           skit_word_is(word, SKIT_WORD_BODY) || skit_word_is(word, SKIT_WORD_ROOM) ||
           skit_word_is(word, SKIT_WORD_WATER) || skit_word_is(word, SKIT_WORD_GROUP);
}

/* "Zork and Blim sit": either name vouches for the other, and so does the verb. */
static bool is_one_of_a_pair(const SkitThings *things, SkitName name)
{
    bool leads = skit_word_spelled(name.last + 1, "and") && can_be_in_name(name.last + 2);
    if (!leads && !(skit_word_spelled(name.first - 1, "and") && name.first[-2].capitalised))
        return false;
    SkitName second = leads ? name_from(things, name.last + 2) : name;
    const SkitWord *other = leads ? second.first : name.first - 2, *verb = second.last + 1;
    if (skit_entry_is(other->entry, SKIT_WORD_GIVEN_NAME))
        return true;
    bool acts = verb->verb->verbs.count && verb->form == SKIT_FORM_BASE;
    return acts && !names_a_thing(things, other) &&
           (!second.first->capitals || is_human_verb(verb));
}

/* "JUNO puts on her coat", "JUNO turns and nods". */
static bool acts_like_somebody(const SkitWord *name)
{
    const SkitWord *verb = name + 1, *word = verb + 1;
    if (!name->capitals || name->entry != skit_entry("") || skit_word_is_plural(name) ||
        verb->form != SKIT_FORM_S || !skit_names_an_act(verb))
        return false;
    const SkitWord *object = word + skit_word_is(word, SKIT_WORD_PARTICLE);
    if (skit_word_means(object, "his|her") && skit_word_is_plain(object + 1))
        return true;
    for (; !skit_word_ends_sentence(word) && !word->capitalised; word++)
        if (skit_word_spelled(word, "and") && word[1].form == SKIT_FORM_S &&
            is_human_verb(word + 1))
            return true;
    return false;
}

/* A person's name has no article or owner, unlike "Bo's Pontiac" and "pleated Khakis". */
static bool stands_bare(const SkitWord *word)
{
    return !skit_word_is_determiner(word - 1) && !word[-1].possessive &&
           !skit_is_attribute(word - 1);
}

static bool is_a_person(SkitArena *arena, const SkitThings *things, SkitName name)
{
    const SkitWord *first = name.first, *last = name.last;
    bool bare = !skit_word_is_determiner(first - 1) &&
                !(skit_word_is_plain(first - 1) && first[-1].form != SKIT_FORM_S &&
                  skit_word_is_determiner(first - 2));
    bool acts = last[1].form == SKIT_FORM_S && last[1].verb->verbs.count;
    if (last->label)
        return skit_word_is(last - 1, SKIT_WORD_PERSON) ||
               (!names_a_thing(things, last - 1) && !skit_word_is(last - 1, SKIT_WORD_IMMOVABLE) &&
                !skit_word_is(last - 1, SKIT_WORD_VEHICLE) && only_people_do(last + 1));
    if (last->possessive)
        return false;
    if (skit_entry_is(last->entry, SKIT_WORD_PERSON))
        return last->capitals || acts;
    if (first < last && skit_word_is(first, SKIT_WORD_TITLE) && bare)
        return true;
    if (skit_word_is_plural(last) && skit_word_is(last, SKIT_WORD_PERSON) &&
        !skit_word_is(first, SKIT_WORD_GIVEN_NAME))
        return false; /* FOUR KIDS are not one person. */
    if (skit_years_after(arena, last) > 0 && first->capitals && !skit_word_is(last, SKIT_WORD_ROOM))
        return !names_a_thing(things, last) || first < last ||
               (bare && !skit_word_is(last, SKIT_WORD_INTANGIBLE));
    if (skit_entry_is(first->entry, SKIT_WORD_GIVEN_NAME)) {
        /* A rose or a bill would have an article, so "ROSE knits" is somebody. */
        if (first == last && !first->capitals && first[-1].mark &&
            skit_word_listed(first, "quality"))
            return false; /* "Gray waves." */
        bool titled = skit_word_is(first - 1, SKIT_WORD_PERSON);
        bool introduced =
            first->capitals && (titled || skit_apposition(last) || last[1].form == SKIT_FORM_S);
        bool described = first->capitals && skit_word_is_plain(first - 1) &&
                         !names_a_thing(things, last) && !last->verb->verbs.count;
        return (bare || titled || described) && (first < last || !names_a_thing(things, last) ||
                                                 introduced || only_people_do(last + 1));
    }
    /* "The TALLER ONE", and whatever has hands: "A BRUTE shakes his fist". */
    bool own_body = acts && skit_word_is(last + 2, SKIT_WORD_POSSESSIVE) &&
                    last[2].entry->pronouns && last[2].entry->pronouns != SKIT_THEY &&
                    skit_word_is(last + 3, SKIT_WORD_GRASP);
    if (first->capitals && !names_a_thing(things, last) &&
        (own_body || (acts && first < last && skit_word_spelled(last, "one"))))
        return true;
    if (bare && first->capitals && !names_a_thing(things, last) && skit_apposition(last) &&
        skit_word_is_determiner(last + 2))
        return true;
    if (!bare || names_a_thing(things, last) || (first == last && last->verb->verbs.count) ||
        last->entry->adjectives.count)
        return false;

    bool presented = first->capitals && skit_is_presented(first) &&
                     (first < last || skit_word_spelled(first - 2, "name") ||
                      skit_word_spelled(first - 1, "meet"));
    if (!first->capitals && !stands_bare(first))
        return false;
    return only_people_do(last + 1) || acts_like_somebody(last) || is_one_of_a_pair(things, name) ||
           presented || (first->capitals && skit_apposition(last));
}

/* A word that we do not know is a name once it has twice done what people do ("Zinnia gets up"), or
 * once if it is written as a name elsewhere. */
static bool acts_again(SkitCast *cast, const SkitThings *things, SkitName name)
{
    const SkitWord *word = name.first, *verb = name.last + 1;
    while (skit_word_is(verb, SKIT_WORD_ADVERB))
        verb++;
    if (word != name.last || word->possessive || word->entry != skit_entry("") ||
        skit_word_is_plural(word) || names_a_thing(things, word) || verb->form != SKIT_FORM_S ||
        !stands_bare(word))
        return false;
    SKIT_EACH (const SkitWording, wording, verb->verb->verbs) {
        SkitPlay plays = wording->verb->plays;
        if (plays >= SKIT_PLAYS_LOOK && plays <= SKIT_PLAYS_PROP && !wording->verb->subjects.count)
            return !g_hash_table_add(cast->likely_names, (void *)word->lower);
    }
    return false;
}

static const char *name_text(SkitArena *arena, SkitName name)
{
    const char *text = "";
    for (const SkitWord *word = name.first; word <= name.last; word++)
        text = skit_format(arena, "%s%s%s", text, *text ? " " : "",
                           word[1].label && skit_word_is(word, SKIT_WORD_PERSON) ? word->singular
                                                                                 : word->text);
    return skit_number_in_name(name.first, name.last) ? skit_adopt(arena, g_utf8_strup(text, -1))
                                                      : text;
}

/* "Mrs. Banks", in a scene with GEORGIA BANKS. */
static SkitPerson *called_formally(SkitCast *cast, SkitName name)
{
    if (name.first->capitals || name.last != name.first + 1 ||
        !skit_word_is(name.first, SKIT_WORD_TITLE))
        return NULL;
    const SkitPeople *namesakes = skit_cast_namesakes(cast, name.last);
    for (size_t i = 0; namesakes && i < namesakes->count; i++) {
        SkitPerson *person = namesakes->items[i];
        SkitPronouns own = skit_person_pronouns(person), title = name.first->entry->pronouns;
        if (person->scene == cast->scene && person->age != SKIT_CHILD &&
            (!own || !title || own == title)) {
            skit_cast_alias(cast, person, name.first, name.last);
            return person;
        }
    }
    return NULL;
}

/* Whom "NED PIKE, the Quills' GARDENER, yawns" or "NED, aka Shorty" has just named; or NULL. */
static SkitPerson *described_by(SkitName role, const SkitPeople *introduced)
{
    const SkitWord *start = role.first - 1, *after = role.last + 1;
    if (skit_word_means(start, "aka|a-k-a"))
        return introduced->count ? *SKIT_LAST(*introduced) : NULL;
    while (!skit_word_is_link(start) && !skit_word_is(start, SKIT_WORD_PREPOSITION))
        start--;
    bool apposed = (skit_word_is_determiner(start + 1) || start[1].possessive) &&
                   start->mark == SKIT_MARK_COMMA && start[-1].capitals &&
                   after->mark == SKIT_MARK_COMMA && skit_is_finite(after + 1);
    return apposed && introduced->count && skit_entry_is(role.last->entry, SKIT_WORD_PERSON)
               ? *SKIT_LAST(*introduced)
               : NULL;
}

/* ALEXANDER, who has no lines, in a script where ALEX has. */
static SkitPerson *called_in_full(SkitCast *cast, SkitName name)
{
    enum { shortest = 3, least_longer = 3 };
    const SkitWord *given = name.first;
    if (!skit_entry_is(given->entry, SKIT_WORD_GIVEN_NAME))
        return NULL;
    for (size_t length = shortest; length + least_longer <= strlen(given->lower); length++) {
        SkitPerson *person =
            g_hash_table_lookup(cast->whole_names, skit_strndup(cast->arena, given->lower, length));
        SkitPronouns own = person ? skit_person_pronouns(person) : SKIT_PRONOUNS_UNKNOWN;
        if (person && person->scene == cast->scene && person->introduced_in != cast->scene &&
            (!own || own == given->entry->pronouns)) {
            skit_cast_alias(cast, person, name.first, name.last);
            return person;
        }
    }
    return NULL;
}

static SkitPerson *read_name(SkitCast *cast, const SkitThings *things, SkitName name,
                             SkitWhere where)
{
    SkitPerson *person = already_cast(cast, name);
    person = person ? person : called_formally(cast, name);
    person = person ? person : called_in_full(cast, name);
    if (person) {
        if (name.first->capitals && name.first < name.last && !names_a_thing(things, name.last))
            skit_cast_alias(cast, person, name.first, name.last);
        person->proper |= !name.last->capitals && !skit_word_is_determiner(name.first - 1) &&
                          (!skit_person_is_many(person) || name.last[1].form == SKIT_FORM_S);
    } else if (name.first->capitals || skit_number_in_name(name.first, name.last) ||
               !skit_cast_namesakes(cast, name.last)) {
        if (name.first == name.last && skit_cast_namesakes(cast, name.last) &&
            !skit_word_is(name.last, SKIT_WORD_PERSON))
            return NULL;
        if (is_a_person(cast->arena, things, name) || acts_again(cast, things, name))
            person = skit_cast_person(cast, name_text(cast->arena, name), where);
    }
    if (person)
        skit_describe(cast->arena, person, name);
    return person;
}

static bool has_small_letters(SkitWords words)
{
    SKIT_EACH (const SkitWord, word, words)
        if (!word->mark && !word->capitals && strlen(word->text) > 1)
            return true;
    return false;
}

/* Where every word is in capitals, they mark nobody out: "NINA ENTERS." */
static bool is_sure_to_be_somebody(const SkitThings *things, const SkitWord *word)
{
    SkitName name = name_from(things, word);
    return (skit_entry_is(word->entry, SKIT_WORD_GIVEN_NAME) ||
            skit_entry_is(word->entry, SKIT_WORD_PERSON)) &&
           name.last[1].form == SKIT_FORM_S && is_human_verb(name.last + 1);
}

void skit_note_proper_nouns(SkitCast *cast, SkitWords words)
{
    SKIT_EACH (const SkitWord, word, words)
        if (word->capitalised && !word->capitals && !skit_word_ends_sentence(word - 1) &&
            stands_bare(word) && !skit_word_means(word - 1, "in|of|and") &&
            word->entry == skit_entry(""))
            g_hash_table_add(cast->likely_names, (void *)word->lower);
}

void skit_read_introductions(SkitCast *cast, const SkitThings *things, SkitWords words,
                             SkitWhere where, SkitPeople *introduced)
{
    bool shouted = !has_small_letters(words);
    SKIT_EACH (const SkitWord, word, words) {
        if (shouted && !(word == words.items && is_sure_to_be_somebody(things, word)))
            continue;
        const SkitWord *plural = can_be_in_name(word) ? name_from(things, word).last : word;
        SkitPeople several = skit_cast_several(cast, plural, where);
        SKIT_EACH (SkitPerson *, person, several) {
            if (!(*person)->traits.count)
                skit_gather_traits(cast->arena, *person, (SkitName){plural, plural});
            SKIT_PUSH(cast->arena, *introduced, *person);
        }
        word = several.count ? plural : word;
        if (several.count || word->number > 0 ||
            !(can_be_in_name(word) || starts_numbered_role(word)) ||
            skit_word_means(word, "aka|a-k-a") || (!word->capitals && skit_is_presented(word + 1)))
            continue;
        SkitName name = whole_name(cast, name_from(things, word));
        SkitPerson *described = already_cast(cast, name) ? NULL : described_by(name, introduced);
        if (described)
            skit_cast_alias(cast, described, name.first, name.last);
        SkitPerson *person = read_name(cast, things, name, where);
        if (person && (word->capitals || person->number) && !name.last->possessive) {
            person->scene = cast->scene;
            SKIT_PUSH(cast->arena, *introduced, person);
        }
        if (person)
            skit_cast_fellows(cast, person, name.first, name.last, introduced);
        if (person && word->capitals)
            person->introduced_in = cast->scene;
        word = name.last;
    }
    if (shouted)
        return;
    skit_cast_tag(cast, words);
    skit_weigh_pronouns(words);
}

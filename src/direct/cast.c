#include "direct/cast.h"

#include <stdlib.h>

#include "base/names.h"

enum { longest_name = 5, most_namesakes = 32 };

bool skit_people_have(const SkitPeople *people, const SkitPerson *person)
{
    for (size_t i = 0; i < people->count; i++)
        if (people->items[i] == person)
            return true;
    return false;
}

bool skit_people_include(const SkitPeople *all, const SkitPeople *some)
{
    SKIT_EACH (SkitPerson *, person, *some)
        if (!skit_people_have(all, *person))
            return false;
    return true;
}

void skit_people_add(SkitArena *arena, SkitPeople *people, SkitPerson *person)
{
    if (person && !skit_people_have(people, person))
        SKIT_PUSH(arena, *people, person);
}

void skit_person_hint(SkitPerson *person, SkitPronouns pronouns, int32_t weight)
{
    if (pronouns == SKIT_HE || pronouns == SKIT_SHE)
        person->leaning += pronouns == SKIT_HE ? weight : -weight;
}

void skit_person_describe(SkitPerson *person, const SkitWord *word)
{
    if (word->possessive && !skit_word_spelled(word + 1, "voice"))
        return;
    if (skit_word_is(word, SKIT_WORD_PERSON) || skit_word_is(word, SKIT_WORD_TITLE))
        skit_person_hint(person, word->entry->pronouns, SKIT_HINT_CERTAIN);
    /* A DELIVERY BOY has a job, and is no child. */
    bool works = skit_word_is(word - 1, SKIT_WORD_INTANGIBLE) ||
                 skit_word_is(word - 1, SKIT_WORD_PORTABLE) ||
                 (skit_word_is(word - 1, SKIT_WORD_ROOM) && !skit_word_spelled(word - 1, "school"));
    bool young = word->entry->age == SKIT_CHILD && skit_word_is(word, SKIT_WORD_PERSON);
    if (!person->age && !(young && works && !word[-1].possessive))
        person->age = word->entry->age;
}

SkitPronouns skit_person_pronouns(const SkitPerson *person)
{
    if (person->in_show && person->in_show->pronouns)
        return person->in_show->pronouns;
    return person->leaning > 0 ? SKIT_HE : person->leaning < 0 ? SKIT_SHE : SKIT_PRONOUNS_UNKNOWN;
}

SkitAge skit_person_age(const SkitPerson *person)
{
    SkitAge best = person->age;
    for (SkitAge age = SKIT_CHILD; age <= SKIT_OLD; age++)
        if (person->speeches_at[age] > person->speeches_at[best])
            best = age;
    return best;
}

bool skit_person_speaks(const SkitPerson *person)
{
    size_t speeches = 0;
    for (SkitAge age = 0; age <= SKIT_OLD; age++)
        speeches += person->speeches_at[age];
    return speeches > 0;
}

bool skit_person_is_certain(const SkitPerson *person)
{
    return (person->in_show && person->in_show->pronouns) ||
           abs(person->leaning) > SKIT_HINT_GIVEN_NAME;
}

bool skit_person_is_many(const SkitPerson *person)
{
    if (person->in_show || !person->words.count)
        return false;
    const SkitWord *first = person->words.items, *last = SKIT_LAST(person->words);
    return !skit_word_is(first, SKIT_WORD_TITLE) && !skit_word_is(first, SKIT_WORD_GIVEN_NAME) &&
           !person->proper && (skit_names_several(last) || skit_word_listed(last, "chorus"));
}

/* The words of a name, without its article or its final stop. */
static SkitWords name_words(SkitArena *arena, const char *name)
{
    SkitWords words = skit_words(arena, name);
    words.count--;
    if (words.count > 1 && skit_word_is_determiner(words.items)) {
        words.items++;
        words.count--;
    }
    return words;
}

static const char *name_key(SkitArena *arena, SkitWords words)
{
    return words.count ? skit_words_slug(arena, words.items, SKIT_LAST(words)) : "";
}

static void add_short_name(SkitCast *cast, SkitPerson *person, const char *slug)
{
    SkitPeople *people = g_hash_table_lookup(cast->short_names, slug);
    if (!people) {
        people = SKIT_NEW(cast->arena, SkitPeople);
        g_hash_table_insert(cast->short_names, (void *)slug, people);
    }
    if (people->count < most_namesakes)
        skit_people_add(cast->arena, people, person);
}

/* A job or a description shortens to its end, as SECURITY GUARD does to "the guard". A proper name
 * shortens to any of its words. */
void skit_cast_alias(SkitCast *cast, SkitPerson *person, const SkitWord *first,
                     const SkitWord *last)
{
    const char *whole = skit_words_slug(cast->arena, first, last);
    if (!g_hash_table_contains(cast->whole_names, whole))
        g_hash_table_insert(cast->whole_names, (void *)whole, person);
    while (last > first && last->number > 0)
        last--;
    bool role = skit_word_is(last, SKIT_WORD_PERSON) && !skit_word_is(first, SKIT_WORD_GIVEN_NAME);
    for (const SkitWord *word = role ? last : first; word <= last; word++) {
        bool describes =
            skit_word_is(word, SKIT_WORD_EPITHET) || skit_word_is(word, SKIT_WORD_INTANGIBLE);
        bool namelike = skit_word_is_plain(word) || skit_word_is(word, SKIT_WORD_GIVEN_NAME);
        if (namelike && !describes && !word->possessive && word->number <= 0 &&
            strlen(word->lower) > 1)
            add_short_name(cast, person, word->lower);
    }
}

const SkitPeople *skit_cast_namesakes(const SkitCast *cast, const SkitWord *word)
{
    return g_hash_table_lookup(cast->short_names, word->lower);
}

static bool is_in_scene(const SkitCast *cast, const SkitPerson *person)
{
    return person->scene == cast->scene || person->followed_into == cast->scene;
}

SkitPeople skit_cast_plural(const SkitCast *cast, const SkitWord *word)
{
    SkitPeople here = {0};
    const SkitPeople *all =
        skit_word_is_plural(word) ? g_hash_table_lookup(cast->short_names, word->singular) : NULL;
    bool numbered = false;
    for (size_t i = 0; all && i < all->count; i++) {
        SkitPerson *person = all->items[i];
        if (person->scene == cast->scene || (person->number && is_in_scene(cast, person))) {
            SKIT_PUSH(cast->arena, here, person);
            numbered |= person->number > 0;
        }
    }
    bool role = skit_word_is(word, SKIT_WORD_PERSON) &&
                (word->capitals || !skit_word_is(word, SKIT_WORD_FAMILIAR));
    return role || (numbered && here.count > 1) ? here : (SkitPeople){0};
}

int32_t skit_number_in_name(const SkitWord *first, const SkitWord *last)
{
    if (first == last)
        return 0;
    bool spelled = last->capitalised && skit_word_is(last - 1, SKIT_WORD_PERSON);
    if (last->number > 0 && (last->label || spelled))
        return (int32_t)last->number;
    return skit_entry_is(last->entry, SKIT_WORD_PERSON) ? skit_word_ordinal(first) : 0;
}

SkitPerson *skit_cast_numbered(const SkitCast *cast, const SkitWord *first, const SkitWord *last)
{
    int32_t number = skit_number_in_name(first, last);
    const SkitPeople *all =
        number ? g_hash_table_lookup(cast->short_names, (last - (last->number > 0))->singular)
               : NULL;
    SkitPerson *plain = NULL;
    for (size_t i = 0; all && i < all->count; i++) {
        SkitPerson *person = all->items[i];
        if (is_in_scene(cast, person) && person->number == number)
            return person;
        if (is_in_scene(cast, person) && number == 1 && !person->number && person->words.count == 1)
            plain = person;
    }
    return plain;
}

static void add_name(SkitCast *cast, SkitPerson *person, const char *name)
{
    SkitWords words = name_words(cast->arena, name);
    if (words.count)
        skit_cast_alias(cast, person, words.items, SKIT_LAST(words));
}

/* DR. BENNETT as Dr. Bennett. A name with a small letter in it is as its writer wants it. */
static const char *title_case(SkitArena *arena, const char *name)
{
    GString *cased = g_string_new(NULL);
    bool in_word = false;
    for (const char *at = name; *at; at = g_utf8_next_char(at)) {
        gunichar letter = g_utf8_get_char(at);
        if (g_unichar_islower(letter) && at > name) {
            g_string_free(cased, TRUE);
            return name;
        }
        g_string_append_unichar(cased, in_word ? g_unichar_tolower(letter) : letter);
        in_word = g_unichar_isalpha(letter) || (in_word && (letter == '\'' || letter == 0x2019));
    }
    return skit_adopt(arena, g_string_free(cased, FALSE));
}

static SkitPerson *add_person(SkitCast *cast, const char *id, const char *name, SkitWhere where)
{
    SkitPerson *person = SKIT_NEW(cast->arena, SkitPerson);
    *person = (SkitPerson){
        .id = id, .name = name, .where = where, .words = name_words(cast->arena, name)};
    g_hash_table_insert(cast->whole_names, (void *)id, person);
    add_name(cast, person, name);
    if (person->words.count)
        person->number = skit_number_in_name(person->words.items, SKIT_LAST(person->words));
    if (person->number)
        add_short_name(cast, person, skit_format(cast->arena, "%d", person->number));

    bool given_name = false;
    SKIT_EACH (const SkitWord, word, person->words) {
        skit_person_describe(person, word);
        if (!given_name && !word->possessive && skit_entry_is(word->entry, SKIT_WORD_GIVEN_NAME)) {
            skit_person_hint(person, word->entry->pronouns, SKIT_HINT_GIVEN_NAME);
            given_name = true;
        }
    }
    return person;
}

void skit_cast_init(SkitCast *cast, SkitArena *arena, const SkitShow *show)
{
    *cast = (SkitCast){.arena = arena,
                       .whole_names = g_hash_table_new(g_str_hash, g_str_equal),
                       .likely_names = g_hash_table_new(g_str_hash, g_str_equal),
                       .short_names = g_hash_table_new(g_str_hash, g_str_equal)};
    SKIT_EACH (const SkitCharacter, row, show->characters) {
        SkitPerson *person = add_person(cast, row->id, row->name ? row->name : row->id, row->where);
        person->in_show = row;
        add_name(cast, person, row->id);
        SKIT_EACH (const char *, alias, row->aliases)
            add_name(cast, person, *alias);
    }
}

void skit_cast_clear(SkitCast *cast)
{
    g_hash_table_unref(cast->whole_names);
    g_hash_table_unref(cast->short_names);
    g_hash_table_unref(cast->likely_names);
}

SkitPerson *skit_cast_person(SkitCast *cast, const char *name, SkitWhere where)
{
    const char *id = skit_slug(cast->arena, name);
    if (!*id)
        id = "unknown";
    SkitPerson *person = g_hash_table_lookup(cast->whole_names, id);
    if (!person)
        person = g_hash_table_lookup(cast->whole_names,
                                     name_key(cast->arena, name_words(cast->arena, name)));
    return person ? person : add_person(cast, id, title_case(cast->arena, name), where);
}

SkitPeople skit_cast_speakers(SkitCast *cast, const char *name, SkitWhere where)
{
    SkitPeople speakers = {0};
    SkitWords words = skit_words(cast->arena, name);
    size_t start = 0;
    if (!g_hash_table_contains(cast->whole_names, skit_slug(cast->arena, name))) {
        SKIT_EACH (const SkitWord, word, words) {
            bool parts = skit_word_spelled(word, "and") ||
                         (word->mark == SKIT_MARK_COMMA && strchr(",/", name[word->start - 1]));
            if (!parts || word == words.items || word[-1].mark || !skit_word_is_plain(word - 1) ||
                word[1].mark || speakers.count == SKIT_MOST_IN_CHORUS)
                continue;
            const char *part = skit_strndup(cast->arena, name + start, word[-1].end - start);
            skit_people_add(cast->arena, &speakers, skit_cast_person(cast, part, where));
            start = word[1].start;
        }
    }
    skit_people_add(cast->arena, &speakers, skit_cast_person(cast, name + start, where));
    return speakers;
}

/* The one of them who is in this scene, else the only one. */
static SkitPerson *likeliest(const SkitCast *cast, const SkitPeople *people, bool only_here)
{
    for (size_t i = 0; people && i < people->count; i++)
        if (people->items[i]->scene == cast->scene)
            return people->items[i];
    for (size_t i = 0; people && i < people->count; i++)
        if (people->items[i]->followed_into == cast->scene)
            return people->items[i];
    return people && people->count == 1 && !only_here ? people->items[0] : NULL;
}

/* Of several guards, "the guard" is the one last named, and "the other guard" is not. */
static SkitPerson *one_of_several(const SkitCast *cast, const SkitWord *word)
{
    const SkitPeople *all = skit_cast_namesakes(cast, word);
    bool other = skit_word_means(word - 1, "other|another"), numbered = false;
    SkitPerson *best = NULL;
    for (size_t i = 0; all && i < all->count; i++) {
        SkitPerson *person = all->items[i];
        if (!is_in_scene(cast, person))
            continue;
        numbered |= person->number > 0;
        if (!best ||
            (other ? person->named_at < best->named_at : person->named_at > best->named_at))
            best = person;
    }
    return numbered ? best : NULL;
}

static SkitPerson *person_called(const SkitCast *cast, const SkitWord *first, const SkitWord *last)
{
    if (first == last && first->number > 0 &&
        (!first->label || (first[-1].capitalised && skit_word_is_plain(first - 1))))
        return g_hash_table_lookup(cast->whole_names, first->lower);
    SkitPerson *person =
        g_hash_table_lookup(cast->whole_names, skit_words_slug(cast->arena, first, last));
    SkitPerson *numbered =
        first == last ? one_of_several(cast, first) : skit_cast_numbered(cast, first, last);
    bool own_name =
        person && person->scene == cast->scene && !skit_word_means(first - 1, "other|another");
    if (numbered && !own_name &&
        (first->capitalised || first->label || first < last ||
         skit_word_is(first, SKIT_WORD_PERSON) || skit_word_is_determiner(first - 1)))
        return numbered;
    if (person && person->number && first < last)
        return person;
    bool role = skit_word_is(last, SKIT_WORD_PERSON);
    if (first == last && (!person || person->scene != cast->scene)) {
        SkitPerson *namesake = likeliest(cast, skit_cast_namesakes(cast, first),
                                         person || role || !first->capitalised);
        person = namesake ? namesake : person;
    }
    if (!person || (first->capitalised && (last->capitalised || last->number > 0)))
        return person;
    /* "A young woman" is not the OLD WOMAN. */
    if (role && first == last && person->words.count > 1 && skit_word_is_plain(first - 1) &&
        skit_word_is(first - 2, SKIT_WORD_INDEFINITE) && !first[-1].mark)
        return NULL;
    /* In small letters, a name is a person's only where it is what they are: "the guru". */
    if (role)
        return person->scene == cast->scene || !skit_word_is(last, SKIT_WORD_FAMILIAR) ? person
                                                                                       : NULL;
    bool here = person->scene == cast->scene || person->in_show;
    /* Some writers never touch the shift key. */
    if (here && first == last && skit_entry_is(last->entry, SKIT_WORD_GIVEN_NAME) &&
        !skit_word_is_determiner(first - 1) && !first->verb->verbs.count &&
        skit_word_is_plain(first) && !skit_word_is(first, SKIT_WORD_PORTABLE) &&
        !skit_word_is(first, SKIT_WORD_INTANGIBLE) && !skit_word_is_plain(first - 1))
        return person;
    return here && !person->proper && skit_word_is_determiner(first - 1) &&
                   !skit_word_is(last, SKIT_WORD_GIVEN_NAME) && skit_word_is_plain(last)
               ? person
               : NULL;
}

/* The second word of "Ada Quill smiles", where she has only been cast as ADA. */
static bool is_surname(const SkitCast *cast, const SkitWord *word)
{
    const SkitWord *name = word - 1;
    return name->capitalised && !name->capitals && !name->possessive && !name->aside &&
           skit_word_is(name, SKIT_WORD_GIVEN_NAME) && word->capitalised && !word->capitals &&
           skit_word_is_plain(word) && !skit_cast_namesakes(cast, word) &&
           !(word->form == SKIT_FORM_S && word->verb->verbs.count);
}

/* Tags the longest name that starts at `first`, and returns its last word. */
static SkitWord *tag_name(SkitCast *cast, SkitWord *first)
{
    SkitWord *last = first;
    while (last - first < longest_name - 1 && !last[1].mark &&
           last[1].capitalised == first->capitalised &&
           (first->capitalised || skit_word_is_plain(last + 1)))
        last++;
    if (last[1].number > 0)
        last++;
    for (; last >= first; last--) {
        SkitPerson *person = person_called(cast, first, last);
        person = person && skit_person_is_many(person) ? NULL : person;
        last += person && is_surname(cast, last + 1);
        for (SkitWord *word = first; person && word <= last; word++)
            word->person = person;
        if (person) {
            person->named_at = ++cast->namings;
            return last;
        }
    }
    return first;
}

void skit_cast_tag(SkitCast *cast, SkitWords words)
{
    SKIT_EACH (SkitWord, word, words)
        word->person = NULL;
    SKIT_EACH (SkitWord, word, words)
        if (skit_word_is_plain(word) ||
            (word->capitalised && skit_word_is(word, SKIT_WORD_GIVEN_NAME)))
            word = tag_name(cast, word);
}

#include "direct/nouns.h"

#include <glib.h>

enum { longest_phrase = 12 };

static SkitNounKind pronoun_kind(const SkitWord *word)
{
    static const struct {
        SkitWordClass word_class;
        SkitNounKind kind;
    } kinds[] = {
        {SKIT_WORD_HE_OR_SHE, SKIT_NOUN_HE_OR_SHE},
        {SKIT_WORD_THEY, SKIT_NOUN_THEY},
        {SKIT_WORD_EACH_OTHER, SKIT_NOUN_EACH_OTHER},
        {SKIT_WORD_EVERYONE, SKIT_NOUN_EVERYONE},
        {SKIT_WORD_EVERYTHING, SKIT_NOUN_EVERYTHING},
        {SKIT_WORD_NOBODY, SKIT_NOUN_NOBODY},
        {SKIT_WORD_IT, SKIT_NOUN_IT},
        {SKIT_WORD_SELF, SKIT_NOUN_BODY},
    };
    for (size_t i = 0; i < SKIT_COUNT(kinds); i++)
        if (skit_word_is(word, kinds[i].word_class))
            return kinds[i].kind;
    return SKIT_NOUN_OTHER;
}

static bool ends_in_a_noun(const SkitThings *things, const SkitWord *word)
{
    if (skit_word_spelled(word, "other") && skit_word_is_plain(word + 1) &&
        !word[1].verb->verbs.count)
        return false;
    return word->person || skit_word_is(word, SKIT_WORD_PERSON) ||
           skit_word_is(word, SKIT_WORD_BODY) || skit_word_is(word, SKIT_WORD_PORTABLE) ||
           skit_word_is(word, SKIT_WORD_INTANGIBLE) || skit_thing_named(things, word, word);
}

static bool is_human_act(const SkitWord *word)
{
    SKIT_EACH (const SkitWording, wording, word->verb->verbs)
        if (wording->verb->human || wording->verb->lasts || wording->verb->plays == SKIT_PLAYS_LOOK)
            return true;
    return false;
}

bool skit_starts_participle(const SkitThings *things, const SkitWord *word)
{
    const SkitWord *before = word - 1;
    if (word->form == SKIT_FORM_ED && skit_word_listed(word, "escort"))
        return skit_word_spelled(word + 1, "by") && !skit_word_is_auxiliary(before);
    /* "Turns to her smiling", but not "goes on with her knitting". */
    bool her = skit_word_spelled(before, "her") && skit_word_is(before - 1, SKIT_WORD_GOAL) &&
               skit_entry_is(word->verb, SKIT_WORD_DEED);
    if (word->form != SKIT_FORM_ING || !word->verb->verbs.count || word->person ||
        (skit_word_is_determiner(before) && !her) || before->possessive ||
        (skit_word_listed(word, "likeness") && skit_word_spelled(word + 1, "of")))
        return false;
    bool modifies = skit_word_is_plain(word + 1) && !word[1].person && word[1].number <= 0;
    if (modifies &&
        skit_thing_named(things, word, word + 1) != skit_thing_named(things, word + 1, word + 1))
        return false; /* A sleeping bag, a walking stick. */
    /* "Comes in carrying a mug", but not "stands in running water". */
    if (skit_word_is(before, SKIT_WORD_PREPOSITION))
        return skit_word_is(before, SKIT_WORD_PARTICLE) && before[-1].verb->verbs.count &&
               !skit_word_is_determiner(before - 2) &&
               (!modifies || skit_word_is(word + 1, SKIT_WORD_PORTABLE));
    if (before->person || !skit_word_is_plain(before))
        return true;
    if (skit_word_is(word, SKIT_WORD_PORTABLE) ||
        (modifies && skit_list_has("quality", before->lower)))
        return false;
    /* "On the couch eating pizza". */
    return !modifies || (ends_in_a_noun(things, before) && is_human_act(word));
}

/* Whether `word`, which follows at least one word of a subject, is that subject's verb. */
static bool is_its_verb(const SkitThings *things, const SkitWord *word, SkitNounUse use)
{
    const SkitWord *before = word - 1;
    bool known = word->verb->verbs.count > 0;
    bool plural = use == SKIT_NOUN_AS_LAST_SUBJECT || skit_word_is_plural(before) ||
                  skit_word_is(before, SKIT_WORD_GROUP) || before->number > 1;
    /* "At the bar stand Ada and Bo." */
    if (word->form == SKIT_FORM_BASE && word[1].capitalised && skit_word_listed(word, "presence"))
        return true;
    if (word->form == SKIT_FORM_BASE)
        return plural && (known || word->entry->adjectives.count) &&
               (word[1].form != SKIT_FORM_S || skit_word_is_pronoun(word + 1)) &&
               !(before->number > 0 && skit_word_is(word, SKIT_WORD_GROUP));
    if (word->form != SKIT_FORM_S)
        return ends_in_a_noun(things, before) || (known && !skit_word_is_plain(word + 1));
    /* ", tired eyes," */
    bool feature = skit_word_is(word, SKIT_WORD_BODY) && word[1].mark == SKIT_MARK_COMMA &&
                   before[-1].mark == SKIT_MARK_COMMA && !ends_in_a_noun(things, before);
    bool counts = before->number > 0 && !(skit_word_spelled(before, "one") && known);
    if (counts || skit_word_is_auxiliary(word + 1) || feature)
        return false;
    return known || (ends_in_a_noun(things, before) && !ends_in_a_noun(things, word));
}

/* The end of "watches her float" is a verb, though that of "watches her step" is not. */
static bool is_bare_float(const SkitWord *word)
{
    SKIT_EACH (const SkitWording, wording, word->verb->verbs)
        if (wording->verb->plays == SKIT_PLAYS_FLOAT && !wording->rest.count &&
            !wording->verb->subjects.count)
            return word->form == SKIT_FORM_BASE && !word->person;
    return false;
}

/* "Lets her pull him up", but not "lets her guard down". */
static bool is_let_to_act(const SkitWord *her)
{
    const SkitWord *verb = her + 1;
    return skit_word_inflects_one_of(her - 1, "let|help|make|watch|see") &&
           verb->form == SKIT_FORM_BASE && verb->verb->verbs.count &&
           (skit_word_is_pronoun(verb + 1) || skit_word_is_determiner(verb + 1) || verb[1].person ||
            skit_word_spelled(verb, "go") ||
            (skit_word_is(verb + 1, SKIT_WORD_PARTICLE) &&
             skit_word_is(verb, SKIT_WORD_INTANGIBLE) &&
             skit_word_inflects_one_of(her - 1, "watch|see")) ||
            (skit_word_is(verb, SKIT_WORD_DEED) && skit_word_inflects_one_of(her - 1, "make")) ||
            (!verb->entry->classes && !skit_word_means(verb, "step|move|way") &&
             !skit_word_inflects_one_of(her - 1, "see")));
}

/* Whether a phrase that has reached `word - 1` goes on to `word`. */
static bool goes_on(const SkitThings *things, const SkitWord *word, SkitNounUse use)
{
    const SkitWord *before = word - 1;
    bool needs_more = skit_word_is_determiner(before) || before->possessive;
    if (word->mark || skit_word_is_determiner(word))
        return false;
    if (needs_more)
        return !skit_word_is_link(word) && !skit_word_spelled(word, "of") &&
               !skit_word_is(word, SKIT_WORD_NOMINATIVE) &&
               (!skit_word_is_auxiliary(word) || skit_word_is(word, SKIT_WORD_PORTABLE));
    if (word->person && word->person == before->person)
        return true;
    if (before->person && (before->capitalised || before->number > 0 || word->person))
        return false;
    if (skit_word_is(word, SKIT_WORD_PORTABLE) && skit_word_spelled(word + 1, "of"))
        return true; /* "a cold can of beer" */
    if (!skit_word_is_plain(word))
        return skit_word_is(word, SKIT_WORD_ADVERB) && skit_word_is_determiner(before - 1) &&
               !ends_in_a_noun(things, before) && skit_word_is_plain(word + 1) &&
               word[1].form != SKIT_FORM_S;
    if (word->person)
        return !ends_in_a_noun(things, before) || skit_word_is(before, SKIT_WORD_PERSON) ||
               skit_word_spelled(before, "other");
    if (skit_starts_participle(things, word))
        return false;
    if (use != SKIT_NOUN_AS_OBJECT)
        return !is_its_verb(things, word, use);
    /* "A step closer" ends at the step, unlike "a small tight smile". */
    if (skit_word_is(word, SKIT_WORD_TRAILING))
        return skit_word_is_plain(word + 1) && word[1].form != SKIT_FORM_ING;
    bool trails = word->form == SKIT_FORM_ED || skit_word_spelled(word, "go") ||
                  is_bare_float(word) || word->entry->adjectives.count ||
                  (word->verb->verbs.count && skit_word_is(before, SKIT_WORD_PERSON));
    return !trails || !ends_in_a_noun(things, before) || ends_in_a_noun(things, word);
}

/* "Picks up something", "hands him something", unlike "says something". */
static bool is_something_handled(const SkitWord *word)
{
    if (!skit_word_spelled(word, "something"))
        return false;
    const SkitWord *verb = word - 1;
    verb -= skit_word_is(verb, SKIT_WORD_PARTICLE) || skit_word_is_pronoun(verb) || verb->person;
    return skit_word_inflects_one_of(
        verb,
        "pick|grab|snatch|hand|pull|slip|drop|throw|toss|hold|pocket|put|place|carry|produce");
}

/* "Father and son", "husband and wife". */
static bool is_a_pairing(const SkitWord *word)
{
    return !word->person && skit_entry_is(word->entry, SKIT_WORD_FAMILIAR) &&
           skit_word_spelled(word + 1, "and") && !word[2].person && !word[2].possessive &&
           skit_entry_is(word[2].entry, SKIT_WORD_FAMILIAR) && !word->capitals;
}

static SkitNounKind kind_of(const SkitNoun *noun, bool whole_group)
{
    const SkitWord *head = noun->head;
    if (head->person && !head->possessive)
        return SKIT_NOUN_NAMED;
    if (skit_word_is(head, SKIT_WORD_UNIT) && !noun->owner && (noun->count > 0 || noun->indefinite))
        return SKIT_NOUN_MEASURE;
    bool the_two = noun->count == 2 && skit_word_is(head, SKIT_WORD_PERSON); /* "The two friends" */
    if (head->number > 1 || skit_word_is(head, SKIT_WORD_GROUP) || (the_two && whole_group) ||
        (skit_word_is(head, SKIT_WORD_FAMILIAR) && skit_word_is_plural(head)))
        return whole_group ? SKIT_NOUN_THEY : SKIT_NOUN_OTHER;
    if (skit_word_is(head, SKIT_WORD_BODY) && (noun->owner || !noun->thing))
        return SKIT_NOUN_BODY;
    if (skit_word_spelled(head, "fork") && skit_word_spelled(head + 1, "in") &&
        skit_word_is_determiner(head + 2) && skit_word_is(head + 3, SKIT_WORD_IMMOVABLE))
        return SKIT_NOUN_OTHER; /* Of a road. */
    if (!noun->determined && skit_word_spelled(head, "camera"))
        return SKIT_NOUN_OTHER; /* "Toward camera" is toward us. */
    if ((noun->indefinite && skit_word_is(head, SKIT_WORD_PORTABLE)) || is_something_handled(head))
        return SKIT_NOUN_PROP;
    if (noun->thing)
        return noun->thing->kind ? SKIT_NOUN_PROP : SKIT_NOUN_FIXTURE;
    if (skit_entry_is(head->entry, SKIT_WORD_PERSON) &&
        (noun->determined || is_a_pairing(head) ||
         (skit_word_spelled(head - 1, "and") && is_a_pairing(head - 2))))
        return SKIT_NOUN_ROLE;
    return skit_word_is(head, SKIT_WORD_PORTABLE) ? SKIT_NOUN_PROP : SKIT_NOUN_OTHER;
}

static SkitNoun read_common(const SkitThings *things, SkitWord **at, SkitNounUse use)
{
    SkitWord *first = *at, *last = first, *start = first;
    while (last - first < longest_phrase && goes_on(things, last + 1, use))
        last++;
    *at = last + 1;

    SkitNoun noun = {.head = last,
                     .determined = skit_word_is_determiner(first),
                     .indefinite = skit_word_is(first, SKIT_WORD_INDEFINITE)};
    for (SkitWord *word = first; word < last; word++) {
        if (word->possessive || skit_word_is(word, SKIT_WORD_POSSESSIVE))
            noun.owner = word;
        if (word->number > 0)
            noun.count = word->number;
        start += word == start && skit_word_is_determiner(word);
    }
    noun.determined |= noun.owner != NULL;
    noun.thing = last->person ? NULL : skit_thing_named(things, start, last);
    if (noun.owner && skit_word_spelled(last, "glasses"))
        noun.thing = g_hash_table_lookup(things->kinds, "spectacles");
    noun.kind = kind_of(&noun, noun.determined && !noun.indefinite && !noun.owner &&
                                   !skit_word_spelled(last - 1, "other"));
    /* "One yawns. The other nods." */
    if (use != SKIT_NOUN_AS_OBJECT && (*at)->form == SKIT_FORM_S && (*at)->verb->verbs.count &&
        ((first == last && skit_word_spelled(last, "one")) ||
         (first + 1 == last && skit_word_spelled(last, "other"))))
        return (SkitNoun){.kind = SKIT_NOUN_THEY, .head = last, .count = 1};
    if (noun.kind == SKIT_NOUN_PROP && noun.thing && !noun.thing->kind)
        noun.thing = NULL; /* "A stone" is not the set's boulder. */
    return noun;
}

static bool is_quantifier(const SkitWord *word)
{
    return skit_word_is(word, SKIT_WORD_EVERYONE) && skit_word_is(word, SKIT_WORD_ADVERB);
}

/* "all three", "both men", "all of them", "all the mugs". */
static SkitNoun read_quantified(const SkitThings *things, SkitWord **at, SkitNounUse use)
{
    SkitWord *first = (*at)++;
    SkitNoun all = {.kind = SKIT_NOUN_EVERYONE, .head = first};
    *at += (*at)->number > 0;
    *at += skit_word_spelled(*at, "of");
    SkitWord *next = *at;
    bool verb_next =
        next->verb->verbs.count &&
        (next->form != SKIT_FORM_S || (next == first + 1 && skit_word_spelled(first, "each")));
    if (!skit_word_is_determiner(next) && !skit_word_is(next, SKIT_WORD_THEY) &&
        (!skit_word_is_plain(next) || verb_next))
        return all;
    if (skit_word_is(next, SKIT_WORD_THEY)) {
        (*at)++;
        return all;
    }
    SkitNoun noun =
        read_common(things, at, use == SKIT_NOUN_AS_OBJECT ? use : SKIT_NOUN_AS_LAST_SUBJECT);
    if (skit_word_is(noun.head, SKIT_WORD_FAMILIAR))
        all.head = noun.head; /* "Both women" are not the men. */
    bool people =
        skit_word_is(noun.head, SKIT_WORD_GROUP) || skit_word_is(noun.head, SKIT_WORD_PERSON);
    return people && noun.kind != SKIT_NOUN_NAMED ? all : noun;
}

static SkitNoun read_simple(const SkitThings *things, SkitWord **at, SkitNounUse use)
{
    SkitWord *first = *at;
    if (skit_word_spelled(first, "all") && first[-1].mark &&
        skit_word_means(first + 1, "around|over|about|along"))
        return (SkitNoun){.kind = SKIT_NOUN_MEASURE, .head = (*at)++};
    if (is_quantifier(first))
        return read_quantified(things, at, use);
    bool determines =
        skit_word_is_determiner(first) && skit_word_is_plain(first + 1) &&
        !(skit_word_is_pronoun(first) &&
          (skit_starts_participle(things, first + 1) || is_bare_float(first + 1) ||
           is_let_to_act(first) ||
           (use != SKIT_NOUN_AS_OBJECT && !skit_word_is(first, SKIT_WORD_POSSESSIVE) &&
            first[1].verb->verbs.count && first[1].form != SKIT_FORM_S)));
    if (!skit_word_is_pronoun(first) || determines) {
        SkitNoun noun = read_common(things, at, use);
        if (skit_word_is(first, SKIT_WORD_NOBODY))
            noun.kind = SKIT_NOUN_NOBODY;
        return noun;
    }
    (*at)++;
    return (SkitNoun){.kind = pronoun_kind(first), .head = first};
}

/* In "a cup of tea" the first noun matters, and in "a stack of books" the second. */
static SkitNoun join(SkitNoun part, SkitNoun whole)
{
    if (whole.kind == SKIT_NOUN_THEY && part.head->number > 1)
        return (SkitNoun){.kind = SKIT_NOUN_EVERYONE, .head = whole.head};
    if (whole.kind == SKIT_NOUN_THEY && skit_word_is_pronoun(whole.head) && part.head->number == 1)
        return (SkitNoun){.kind = SKIT_NOUN_THEY, .head = whole.head, .count = 1};
    if (whole.kind == SKIT_NOUN_NAMED && (!part.owner || skit_word_spelled(part.head, "pov")) &&
        skit_word_means(part.head, "shot|close-up|closeup|view|angle|footage|pov|face|figure|form"))
        return whole;
    bool vague = part.kind == SKIT_NOUN_OTHER || (part.kind == SKIT_NOUN_BODY && !part.owner) ||
                 skit_word_is(part.head, SKIT_WORD_GROUP);
    bool portion = part.kind != SKIT_NOUN_NAMED && skit_word_listed(part.head, "portion");
    if ((portion || (vague && !skit_word_is(part.head, SKIT_WORD_INTANGIBLE))) &&
        (whole.kind == SKIT_NOUN_PROP || whole.kind == SKIT_NOUN_BODY ||
         whole.kind == SKIT_NOUN_FIXTURE ||
         (whole.kind == SKIT_NOUN_OTHER && portion && !part.thing))) {
        whole.indefinite |= part.indefinite;
        return whole;
    }
    if (skit_word_is(whole.head, SKIT_WORD_UNIT) && part.head->number > 0)
        return (SkitNoun){.kind = SKIT_NOUN_MEASURE, .head = whole.head};
    if (part.kind == SKIT_NOUN_THEY && !skit_noun_is_people(&whole))
        part.kind = SKIT_NOUN_OTHER;
    return part;
}

/* "half a metre" and "two and a half feet" run across words that would end another phrase. */
static SkitWord *length_end(SkitWord *word)
{
    const SkitWord *first = word;
    bool counted = false;
    for (; word - first < longest_phrase; word++) {
        if (skit_word_is(word, SKIT_WORD_UNIT))
            return counted ? word + 1 : NULL;
        if (word->number > 0 || skit_word_is(word, SKIT_WORD_INDEFINITE))
            counted = true;
        else if (!counted || !(skit_word_spelled(word, "and") || skit_word_spelled(word, "of") ||
                               skit_word_is(word, SKIT_WORD_EPITHET)))
            break;
    }
    return NULL;
}

static bool adds_a_half(const SkitWord *word)
{
    return skit_word_spelled(word, "and") && skit_word_spelled(word + 1, "a") &&
           skit_word_spelled(word + 2, "half");
}

/* "go" in "lets go of the mug" is part of a verb, and has no "of" of its own. */
static bool is_bare(const SkitNoun *noun)
{
    return !noun->determined && noun->head->verb->verbs.count && noun->kind == SKIT_NOUN_OTHER &&
           noun->head->form != SKIT_FORM_ED;
}

SkitNoun skit_read_noun(const SkitThings *things, SkitWord **at, SkitNounUse use)
{
    SkitWord *end = length_end(*at);
    if (end) {
        *at = adds_a_half(end) ? end + 3 : end;
        return (SkitNoun){.kind = SKIT_NOUN_MEASURE, .head = end - 1};
    }
    SkitNoun noun = read_simple(things, at, use);
    while (skit_word_spelled(*at, "of") && !skit_word_is_link(*at + 1) && !is_bare(&noun)) {
        (*at)++;
        noun = join(noun, read_simple(things, at, use));
    }
    return noun;
}

bool skit_noun_is_plural(const SkitNoun *noun)
{
    return noun->also || (noun->kind == SKIT_NOUN_THEY && noun->count != 1) ||
           noun->kind == SKIT_NOUN_EVERYONE ||
           (noun->head && noun->kind != SKIT_NOUN_NAMED && skit_word_is_plural(noun->head));
}

SkitNoun skit_noun_owner(const SkitNoun *noun)
{
    SkitWord *owner = noun->owner;
    if (!owner)
        return (SkitNoun){0};
    if (!owner->person && owner->possessive && skit_entry_is(owner->entry, SKIT_WORD_PERSON))
        return (SkitNoun){.kind = SKIT_NOUN_ROLE, .head = owner, .determined = true};
    SkitNounKind kind = owner->person                         ? SKIT_NOUN_NAMED
                        : owner->entry->pronouns == SKIT_THEY ? SKIT_NOUN_THEY
                        : owner->entry->pronouns              ? SKIT_NOUN_HE_OR_SHE
                                                              : SKIT_NOUN_OTHER;
    return (SkitNoun){.kind = kind, .head = owner};
}

void skit_noun_append(SkitArena *arena, SkitNoun *list, SkitNoun noun)
{
    while (list->kind) {
        SkitNoun *next = SKIT_NEW(arena, SkitNoun);
        if (list->also)
            *next = *list->also;
        list->also = next;
        list = next;
    }
    *list = noun;
}

float skit_read_length_m(const SkitWord *first, const SkitWord *end)
{
    for (const SkitWord *word = first; word < end; word++) {
        const SkitWord *after = length_end((SkitWord *)word);
        if (!after)
            continue;
        float count = 0;
        for (; word < after - 1; word++)
            count += word->number;
        return ((count > 0 ? count : 1) + (adds_a_half(after) ? 0.5f : 0)) * word->noun->value;
    }
    return 0;
}

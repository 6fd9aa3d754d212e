#include "direct/presenting.h"

#include "direct/cast.h"

enum { furthest_words = 80, longest_phrase = 6 };

bool skit_is_presented(const SkitWord *name)
{
    const SkitWord *before = name - 1;
    if (before->mark)
        return false;
    if (skit_word_spelled(before, "meet"))
        return before[-1].mark || skit_word_is(before - 1, SKIT_WORD_WE);
    if (!skit_word_is(before, SKIT_WORD_BE))
        return false;
    const SkitWord *subject = before - 1 - skit_word_is(before - 1, SKIT_WORD_MODAL);
    return skit_word_spelled(subject, "this") || skit_word_spelled(subject, "name");
}

/* The first word of the phrase that ends in this one. */
static const SkitWord *phrase_start(const SkitWord *head)
{
    const SkitWord *word = head;
    while (head - word < longest_phrase && !skit_word_is_determiner(word) &&
           (skit_word_is_plain(word - 1) || skit_word_is_determiner(word - 1) ||
            skit_word_is(word - 1, SKIT_WORD_ADVERB)))
        word--;
    return word;
}

/* One who speaks as WOMAN or COP is a character in their own right. */
static bool has_spoken(const SkitPerson *person)
{
    return person && (skit_person_speaks(person) || person->in_show);
}

static bool could_describe(const SkitWord *word, const SkitWord *name)
{
    SkitPronouns own = skit_entry_is(name->entry, SKIT_WORD_GIVEN_NAME) ? name->entry->pronouns : 0;
    const SkitWord *start = phrase_start(word);
    bool of_another = start[-1].mark == SKIT_MARK_COMMA && start[-2].capitalised; /* "Bo, a cook" */
    return skit_entry_is(word->entry, SKIT_WORD_PERSON) && !word->possessive &&
           !skit_word_is_plural(word) && skit_word_is_determiner(start) && !of_another &&
           !word[1].capitals && (!own || !word->entry->pronouns || own == word->entry->pronouns) &&
           (word->person == name->person || !has_spoken(word->person));
}

/* Whoever opens a sentence is likelier than whom they meet in it; and of equals, the latest. */
static SkitWord *role_before(const SkitWord *name, const SkitWord *end)
{
    const SkitWord *other = NULL;
    for (const SkitWord *word = end - 1; word->end && name - word < furthest_words; word--) {
        if (word->capitals && skit_is_presented(word))
            break;
        if (!could_describe(word, name))
            continue;
        if (skit_word_ends_sentence(phrase_start(word) - 1) || word->capitals)
            return (SkitWord *)word;
        other = other ? other : word;
    }
    return (SkitWord *)other;
}

SkitWord *skit_described_before(const SkitWord *name)
{
    return role_before(name, name);
}

/* "The man" has been spoken of before, and may have been "a driver" then. */
static SkitWord *earlier_role(const SkitWord *name, const SkitWord *role)
{
    bool refers_back = !role->capitals && skit_word_is(role, SKIT_WORD_FAMILIAR) &&
                       skit_word_is(phrase_start(role), SKIT_WORD_DEFINITE);
    return refers_back ? role_before(name, role) : NULL;
}

static void give_name(SkitNoun *noun, const SkitWord *role)
{
    for (; noun; noun = (SkitNoun *)noun->also)
        if (noun->head == role)
            *noun = (SkitNoun){SKIT_NOUN_NAMED, noun->head, .also = noun->also};
}

static void name_throughout(const SkitSentences *sentences, const SkitSentence *last,
                            const SkitWord *role)
{
    for (const SkitSentence *sentence = last; sentence >= sentences->items && sentence->end > role;
         sentence--) {
        SKIT_EACH (SkitClause, clause, sentence->clauses) {
            give_name(&clause->subject, role);
            SKIT_EACH (SkitPart, part, clause->parts)
                give_name(&part->noun, role);
        }
    }
}

void skit_name_the_described(const SkitSentences *sentences)
{
    SKIT_EACH (const SkitSentence, sentence, *sentences) {
        for (const SkitWord *word = sentence->first; word < sentence->end; word++) {
            SkitWord *role =
                word->person && skit_is_presented(word) ? skit_described_before(word) : NULL;
            if (!role)
                continue;
            for (; role; role = earlier_role(word, role)) {
                role->person = word->person;
                name_throughout(sentences, sentence, role);
            }
            /* "Meet Ned" is said to the reader. */
            SKIT_EACH (SkitClause, clause, sentence->clauses)
                clause->unreal |= clause->verb == word - 1 && !skit_word_is_auxiliary(word - 1);
        }
    }
}

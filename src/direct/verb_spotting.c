/* Whether a word is a verb where it stands, since so many are nouns as well. */
#include <glib.h>

#include "direct/sentence_reader.h"
#include "direct/verbs.h"

/* "Sits and recalibrates the dial". */
static bool is_unknown_verb(const Reader *r, const SkitWord *word)
{
    if (!skit_word_is_plain(word) || word->person)
        return false;
    /* "Stands, recalibrating the dial" and "Otto, a pilot, recalibrates the dial". */
    bool after_somebody =
        r->link.comma && skit_noun_is_people(current_subject(r)) && !word->entry->classes &&
        (skit_word_is_determiner(word + 1) || skit_word_is_pronoun(word + 1) || word[1].person ||
         (r->waiting.kind && word->form == SKIT_FORM_S &&
          skit_word_is(word + 1, SKIT_WORD_PORTABLE)));
    /* "Kneels, weeding." and "stands, and absconds.", but not "stands, unsmiling." */
    bool trails = r->link.comma && !r->waiting.kind && skit_noun_is_people(&r->main) &&
                  last_clause(r) && last_clause(r)->verb && !word->entry->classes &&
                  !word->noun->classes && !skit_thing_named(r->cursor.things, word, word) &&
                  (skit_word_ends_sentence(word + 1) || word[1].number == 1);
    if (word->form == SKIT_FORM_ING)
        return after_somebody ||
               (trails && !g_str_has_prefix(word->lower, "un") && !skit_is_adjective(word));
    if (word->form == SKIT_FORM_S && trails && r->link.conjunction && !last_clause(r)->parts.count)
        return true;
    if (word->form != SKIT_FORM_S)
        return false;
    if (after_somebody && !word->noun->classes)
        return true;
    bool thing =
        skit_word_is(word, SKIT_WORD_PORTABLE) || skit_thing_named(r->cursor.things, word, word);
    bool takes_parts = !skit_word_is_plain(word + 1) && !skit_word_is_link(word + 1);
    return r->link.relative || (r->link.conjunction && r->main.kind && !thing && takes_parts);
}

/* Whether the word after says that this one is a noun: "Steps echo", "Looks of horror". */
static bool reads_as_noun(const Reader *r, const SkitWord *word)
{
    const SkitWord *next = word + 1;
    if (skit_word_is_auxiliary(next) || skit_word_spelled(next, "of"))
        return true;
    /* "Tears well up", but not "Steps back". */
    if (word == r->sentence.first && word->form == SKIT_FORM_S &&
        skit_word_is(word, SKIT_WORD_INTANGIBLE) && skit_is_known_verb(next) &&
        next->form == SKIT_FORM_BASE && !skit_is_particle(next) && skit_is_particle(next + 1))
        return true;
    bool object = next->person || next->number > 0 ||
                  (r->main.kind && skit_thing_named(r->cursor.things, next, next));
    bool complement = skit_is_adjective(next) || next->form == SKIT_FORM_ING ||
                      skit_word_spelled(next, "go") || skit_word_is(next, SKIT_WORD_TRAILING);
    return skit_word_is_plain(next) && !object && !complement;
}

/* Whether the verb table has this word and the next together: "takes aim". */
static bool starts_phrase(const SkitWord *word)
{
    SKIT_EACH (const SkitWording, wording, word->verb->verbs)
        if (wording->rest.count && skit_word_means(word + 1, wording->rest.items[0]))
            return true;
    return false;
}

/* ", knees to her chest" and ", tears running", but not ", heads to the door". */
static bool starts_absolute(const Reader *r, const SkitWord *word)
{
    if (!r->link.comma || r->link.conjunction ||
        !(skit_word_is(word, SKIT_WORD_BODY) || skit_word_spelled(word, "tears")))
        return false;
    return word[1].form == SKIT_FORM_ING || (skit_word_is(word + 1, SKIT_WORD_PREPOSITION) &&
                                             !(word->form == SKIT_FORM_S && starts_phrase(word)));
}

/* "Grabs her bag and keys", but not "takes the mug and drinks". */
static bool is_next_in_list(const Reader *r, const SkitWord *word)
{
    if (!skit_word_is_link(word + 1) || !skit_word_is(word, SKIT_WORD_PORTABLE))
        return false;
    const SkitClause *before = last_clause(r);
    if (before && before->parts.count && skit_word_inflects_one_of(before->verb, "wear|sport"))
        return true;
    if (r->link.follows.kind != SKIT_NOUN_PROP)
        return false;
    SKIT_EACH (const SkitWording, wording, word->verb->verbs)
        if (!wording->rest.count && wording->verb->object <= SKIT_NEEDS_NONE)
            return false;
    return true;
}

bool skit_is_verb_alone(const Reader *r, const SkitWord *word)
{
    if (skit_word_is_auxiliary(word))
        return true;
    if (!skit_is_known_verb(word))
        return r->link.infinitive || is_unknown_verb(r, word);
    if (r->link.infinitive || r->link.relative)
        return true;
    if (word->form == SKIT_FORM_S && r->link.conjunction && r->main.kind && starts_phrase(word))
        return true;
    if (is_next_in_list(r, word))
        return false;
    bool noun = reads_as_noun(r, word) || starts_absolute(r, word);
    if (word->form == SKIT_FORM_S) {
        bool chained = r->link.conjunction && r->main.kind;
        return !noun ||
               (chained && !skit_word_is_auxiliary(word + 1) && !skit_is_known_verb(word + 1));
    }
    if (word->form != SKIT_FORM_BASE)
        return !noun || (word->form == SKIT_FORM_ING && !skit_is_finite(word + 2));
    const SkitClause *before = last_clause(r);
    bool continues =
        before && before->verb && before->verb->form == SKIT_FORM_BASE && !before->adjective;
    continues |= before && before->end == word && skit_is_watching(before);
    /* "Are sitting at a table, empty glasses on either side". */
    noun |= r->link.comma && !r->link.conjunction && before && before->verb && !continues &&
            skit_word_is_plural(word + 1);
    /* "They walk through the fog, smoke pouring off the ground". */
    noun |= r->link.comma && !r->link.conjunction && word->noun->classes &&
            word[1].form == SKIT_FORM_ING;
    bool commands = word[1].person && (word == r->sentence.first ||
                                       (r->setting.count && skit_word_listed(word, "presence")));
    return !noun && (skit_noun_is_plural(current_subject(r)) || continues || commands);
}

bool skit_is_adjective_alone(const SkitWord *word)
{
    return skit_is_adjective(word) && !skit_is_finite(word + 1) &&
           (!skit_word_is_plain(word + 1) || word->entry->adjectives.items[0].rest.count);
}

bool skit_at_verb_after_subject(const SkitCursor *cursor)
{
    const SkitWord *word = cursor->at;
    bool known = skit_word_is_auxiliary(word) ||
                 (skit_is_known_verb(word) && !skit_word_is(word, SKIT_WORD_PREPOSITION));
    return !skit_at_link(cursor) &&
           (known || (skit_word_is_plain(word) && !word->person && word->number <= 0));
}

/* What the punctuation and linking words that open a stretch say about it. */
#include "direct/sentence_reader.h"
#include "direct/verbs.h"

/* "Everyone but Otto floats", "Nobody moves but the Chief". */
static bool makes_exception(const Reader *r, const SkitWord *word)
{
    if (!skit_word_spelled(word, "but"))
        return skit_word_means(word, "except");
    if (skit_word_is(word - 1, SKIT_WORD_EVERYONE) || skit_word_is(word - 1, SKIT_WORD_NOBODY))
        return true;
    const SkitWord *name = word + 1 + skit_word_is_determiner(word + 1);
    bool sweeping = r->main.kind == SKIT_NOUN_EVERYONE || r->main.kind == SKIT_NOUN_NOBODY;
    return sweeping && name->person && name + 1 == r->sentence.end;
}

/* "Moves like a cat and grabs it" does grab it; "as if he knows and laughs" may not laugh. */
static bool ends_supposition(const Reader *r, const Link *link)
{
    const SkitWord *next = r->cursor.at;
    if (link->comma || !link->conjunction || !r->link.supposing || !r->main.kind)
        return link->comma;
    const SkitClause *supposed = last_clause(r);
    bool parallel = supposed && supposed->unreal && supposed->verb && !supposed->adjective &&
                    supposed->verb->form == SKIT_FORM_S && !skit_word_is_auxiliary(supposed->verb);
    return !parallel && next->form == SKIT_FORM_S && skit_is_known_verb(next);
}

/* "Knows he is lying", "decides that it is safe". */
static bool is_only_believed(const Reader *r, const SkitWord *first)
{
    const SkitClause *before = last_clause(r);
    return before && !before->parts.count && before->end == first &&
           (r->cursor.at == first || skit_word_spelled(first, "that")) &&
           skit_word_listed(before->verb, "belief");
}

/* A supposition lasts until the next comma, or until the sentence's own subject acts again. */
void skit_read_link(Reader *r)
{
    Link link = {.follows = r->cursor.recent};
    const SkitWord *first = r->cursor.at;
    while (r->cursor.at < r->sentence.end && skit_at_link(&r->cursor) && !link.infinitive) {
        const SkitWord *word = r->cursor.at++;
        bool idea_that =
            skit_word_spelled(word, "that") && skit_word_is(word - 1, SKIT_WORD_INTANGIBLE);
        link.comma |= word->mark == SKIT_MARK_COMMA;
        link.conjunction |= skit_word_is(word, SKIT_WORD_CONJUNCTION);
        link.meanwhile |= skit_word_is(word, SKIT_WORD_MEANWHILE);
        link.subordinate |= skit_word_is(word, SKIT_WORD_SUBORDINATOR) || link.meanwhile;
        link.relative |= skit_word_is(word, SKIT_WORD_RELATIVE);
        link.supposing |= skit_word_is(word, SKIT_WORD_SUPPOSING) || idea_that;
        link.without |= skit_word_is(word, SKIT_WORD_NEGATION);
        link.infinitive = skit_word_spelled(word, "to");
        link.except |= makes_exception(r, word);
    }
    link.resumes = r->link.supposing && ends_supposition(r, &link);
    link.supposing |= (r->link.supposing && !link.resumes) || is_only_believed(r, first);
    r->link = link;
}

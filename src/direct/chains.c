/* What a clause takes from those before it in its sentence: its subject, and whether it happens. */
#include "direct/attributes.h"
#include "direct/sentence_reader.h"

/* Whom the sentence has opened by putting in frame, or NULL: "Off Otto", "CLOSE ON Otto". */
static const SkitNoun *framed(const Reader *r)
{
    const SkitNoun *subject = current_subject(r);
    if (subject->kind && !skit_word_is(subject->head, SKIT_WORD_CAMERA))
        return NULL;
    SKIT_EACH (const SkitPart, part, r->setting)
        if (part->noun.kind == SKIT_NOUN_NAMED && skit_word_means(part->preposition, "off|on"))
            return &part->noun;
    return NULL;
}

/* Whom the last clause has brought in, or NULL: "sees NED, in pyjamas, dozing". */
static const SkitNoun *met(const Reader *r)
{
    const SkitClause *before = last_clause(r);
    const SkitPart *part = before ? before->parts.items : NULL;
    return part && !r->waiting.kind && !part->preposition && part->noun.kind == SKIT_NOUN_NAMED &&
                   part->noun.head->capitals &&
                   skit_word_inflects_one_of(before->verb, "see|find|meet|spot|notice|discover")
               ? &part->noun
               : NULL;
}

/* "Causing Otto to fall": she does. */
static bool is_caused(const Reader *r)
{
    const SkitClause *before = last_clause(r);
    return r->link.infinitive && before && skit_noun_is_people(&r->link.follows) &&
           before->parts.count == 1 && before->parts.items->noun.kind &&
           skit_word_inflects_one_of(before->verb, "cause|force|get");
}

/* Whom "it takes Otto three tries to stand" is about, or NULL. */
static const SkitNoun *striver(const Reader *r)
{
    const SkitClause *before = last_clause(r);
    return r->link.infinitive && before && before->subject.kind == SKIT_NOUN_IT &&
                   skit_word_inflects_one_of(before->verb, "take") && before->parts.count &&
                   skit_noun_is_people(&before->parts.items->noun)
               ? &before->parts.items->noun
               : NULL;
}

/* Whether a verb goes on from the last clause's, and not from the sentence's main one. */
static bool is_chained(const Reader *r, const SkitClause *clause)
{
    const Link *link = &r->link;
    const SkitClause *before = last_clause(r);
    if (!before || !before->verb)
        return false;
    SkitForm form = r->cursor.at->form;
    bool bare = before->verb->form == SKIT_FORM_BASE;
    /* In "watches him leave and sighs", it is not he who sighs. */
    if (bare && form == SKIT_FORM_S && before > r->sentence.clauses.items &&
        skit_is_watching(before - 1))
        return false;
    if (form == SKIT_FORM_ING) {
        /* "Joins Bo, who is leaning on the door, biting his nails". */
        if (link->comma && !link->conjunction && skit_word_spelled(before->first - 1, "who"))
            return true;
        /* "Leaves Otto sitting there staring". */
        if (before->ongoing && before->end == clause->first)
            return true;
    }
    /* "Watches Otto stand, stretch and yawn". */
    if (link->comma)
        return bare && form == SKIT_FORM_BASE && skit_is_watched(&r->sentence, before);
    return !before->ongoing && !link->resumes && (link->conjunction || link->infinitive);
}

SkitNoun skit_shared_subject(const Reader *r, const SkitClause *clause)
{
    const Link *link = &r->link;
    const SkitClause *before = last_clause(r);
    if (striver(r))
        return *striver(r);
    bool touches = link->follows.head && link->follows.head + 1 == clause->first;
    bool is_object = before && before->parts.count && !SKIT_LAST(before->parts)->preposition;
    const SkitNoun *shown = before ? skit_people_shown(before) : NULL;
    bool listed = (shown && shown->also) ||
                  (is_object && SKIT_LAST(before->parts)->noun.also && !skit_is_watching(before));
    touches &= !(before && skit_word_inflects_one_of(before->verb, "turn") &&
                 skit_entry_is(r->cursor.at->verb, SKIT_WORD_DEED));
    /* "Looks at Otto, still eating". */
    touches |= link->comma && link->follows.kind == SKIT_NOUN_NAMED &&
               link->follows.head + 2 == clause->first &&
               skit_word_spelled(clause->first, "still") && r->cursor.at->form == SKIT_FORM_ING &&
               !r->waiting.kind;
    /* "Laughs, which turns into a cough". */
    if (link->relative && skit_word_spelled(clause->first - 1, "which") &&
        skit_noun_is_people(&link->follows))
        return (SkitNoun){.kind = SKIT_NOUN_OTHER, .head = r->cursor.at};
    if (r->cursor.at->form == SKIT_FORM_ING && !link->conjunction && !link->subordinate && met(r))
        return *met(r);
    /* "Takes notice of her parents approaching". */
    is_object |= touches && skit_word_is_plural(link->follows.head) &&
                 skit_word_is(link->follows.head, SKIT_WORD_PERSON);
    if (link->relative && clause->first - 1 == r->sentence.first)
        return (SkitNoun){0}; /* It goes on from a name on the line above. */
    /* "A COOK, red-faced, who waves". */
    if (link->relative && skit_word_spelled(clause->first - 1, "who") &&
        !skit_noun_is_people(&link->follows) && skit_noun_is_people(&r->waiting) &&
        link->follows.head && skit_is_attribute(link->follows.head))
        return r->waiting;
    if (link->relative || is_caused(r) ||
        (!listed && touches && (skit_noun_is_people(&link->follows) || is_object)))
        return link->follows.kind ? link->follows
                                  : (SkitNoun){.kind = SKIT_NOUN_OTHER, .head = r->cursor.at};
    /* "It's Otto, waving", "we find Otto, waving". */
    bool describes = clause->adjective || r->cursor.at->form >= SKIT_FORM_ING;
    if (describes && r->shown.kind && !skit_noun_is_people(current_subject(r)))
        return r->shown;
    if (describes && framed(r))
        return *framed(r);
    return !r->waiting.kind && is_chained(r, clause) ? before->subject : *current_subject(r);
}

/* "Remembers floating" is not floating, though "stands laughing" is laughing. */
static bool is_only_thought_of(const SkitClause *clause, const SkitClause *before)
{
    if (!before || !before->verb || before->verb + 1 != clause->verb ||
        skit_word_inflects(before->verb, "come"))
        return false;
    /* Whoever "finishes pouring" is seen to pour. */
    if (skit_word_inflects_one_of(before->verb, "finish") && clause->parts.count)
        return false;
    SKIT_EACH (const SkitWording, wording, before->verb->verb->verbs)
        if (!wording->rest.count && !wording->verb->subjects.count &&
            wording->verb->object <= SKIT_NEEDS_NONE && wording->verb->plays != SKIT_PLAYS_PAUSE &&
            wording->verb->plays != SKIT_PLAYS_NOTHING)
            return false;
    return true;
}

/* "Gestures for her to sit": nobody has sat yet. */
static bool is_asked_of_another(const Reader *r, const SkitClause *clause)
{
    const SkitClause *before = last_clause(r);
    const SkitPart *part = before && before->parts.count ? SKIT_LAST(before->parts) : NULL;
    return r->link.infinitive && part && part->noun.kind &&
           (skit_noun_is_people(&part->noun) || skit_word_inflects_one_of(before->verb, "wait")) &&
           part->noun.head + 2 == clause->first &&
           (skit_word_spelled(part->preposition, "for") ||
            skit_word_inflects_one_of(before->verb, "signal|motion|gesture|beckon|wave"));
}

/* "A photo of Otto dancing". */
static bool is_pictured(const SkitClause *clause)
{
    const SkitWord *from =
        skit_word_is_link(clause->first - 1) ? clause->subject.head : clause->first;
    for (const SkitWord *word = from ? from - 1 : NULL;
         word && clause->ongoing && !word->mark && !skit_is_finite(word); word--)
        if (skit_word_spelled(word, "of") && skit_word_listed(word - 1, "likeness"))
            return true;
    return false;
}

/* "The breath she has been holding" and "what she is doing" only say which. */
static bool only_identifies(const SkitClause *clause)
{
    const SkitWord *first = clause->first;
    return skit_word_spelled(first - 1, "what") ||
           (skit_word_is(first, SKIT_WORD_NOMINATIVE) && skit_word_is_auxiliary(first + 1) &&
            skit_word_is_plain(first - 1) && skit_word_is_determiner(first - 2));
}

/* In "does not nod or wave", the "not" is the wave's too. */
static void share_helpers(const Reader *r, SkitClause *clause)
{
    const Link *link = &r->link;
    const SkitClause *before = last_clause(r);
    SkitForm form = clause->verb->form;
    bool parallel = before && before->verb && !link->resumes && before->verb->form == form &&
                    !(link->subordinate && form == SKIT_FORM_ING);
    /* Whoever "cannot help but laugh" does. */
    if (parallel && before->negated && skit_word_inflects_one_of(before->verb, "help"))
        parallel = false;
    if (before && (link->infinitive || (parallel && form != SKIT_FORM_S))) {
        clause->negated |= before->negated;
        clause->unreal |= before->unreal;
        clause->purpose |= before->purpose;
        clause->passive |= before->passive && !link->infinitive;
    }
    clause->meanwhile |= clause->ongoing && !link->conjunction && !link->subordinate;
    /* "Otto, pushed, staggers" is done to her. */
    bool set_off = !r->waiting.kind || skit_word_is_link(r->cursor.at);
    clause->passive |= form == SKIT_FORM_ED && !skit_word_spelled(clause->verb, "headed") &&
                       !parallel && !link->relative && !link->conjunction && set_off;
}

void skit_read_bearing(const Reader *r, SkitClause *clause, bool own_subject)
{
    const Link *link = &r->link;
    clause->unreal |= link->supposing || is_only_thought_of(clause, last_clause(r));
    /* "Laughs too hard to stand". */
    clause->unreal |=
        link->infinitive && !clause->first[-2].mark && skit_word_spelled(clause->first - 3, "too");
    /* "Intent on getting inside", "thinks of leaving". */
    const SkitWord *before = clause->first - 1;
    clause->unreal |= clause->verb == clause->first && clause->ongoing &&
                      (skit_word_means(before, "of|about|between") ||
                       (skit_word_spelled(before, "on") && skit_is_adjective(before - 1)));
    clause->unreal |=
        is_asked_of_another(r, clause) || only_identifies(clause) || is_pictured(clause);
    /* "Looks round, half expecting to find a body". */
    clause->unreal |= link->infinitive && clause->first[-2].form == SKIT_FORM_ING &&
                      !skit_is_known_verb(clause->first - 2);
    /* "Without a word Otto sits." */
    bool in_passing = own_subject && !clause->ongoing && !link->conjunction;
    clause->negated |= link->without && !in_passing;
    /* Whoever "has no choice but to sit" does. */
    bool forced = link->infinitive && skit_word_spelled(clause->first - 2, "but");
    clause->purpose = link->infinitive && !is_caused(r) && !forced && !striver(r);
    clause->meanwhile = link->meanwhile;
    if (!own_subject)
        share_helpers(r, clause);
}

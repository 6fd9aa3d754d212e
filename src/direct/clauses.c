/* A sentence is read from left to right in stretches, each opened by punctuation or a linking word.
 * A stretch with a verb is a clause. One without is a subject that waits for its verb, a further
 * object of the clause before, or a fragment. */
#include "direct/sentence_reader.h"
#include "direct/verbs.h"

static void add_clause(Reader *r, SkitClause clause)
{
    clause.setting = r->setting;
    clause.end = r->cursor.at;
    clause.unreal |=
        r->sentence.end->mark == SKIT_MARK_QUESTION || skit_word_spelled(r->sentence.first, "if");
    r->setting = (SkitParts){0};
    for (; clause.subject.kind && r->unowned; r->unowned--)
        r->sentence.clauses.items[r->sentence.clauses.count - r->unowned].subject = clause.subject;
    bool waits = clause.ongoing ||
                 (clause.verb && skit_word_listed(clause.verb, "presence") && !clause.parts.count &&
                  skit_word_is_link(clause.end) && (r->unowned || clause.setting.count));
    r->unowned = !clause.subject.kind && waits ? r->unowned + 1 : 0;
    SKIT_PUSH(r->arena, r->sentence.clauses, clause);
}

/* "In walks Otto", "There stands the Chief", "Enter Ada", "Sitting alone, knitting, is Ada". */
static bool turn_round(const Reader *r, SkitClause *clause)
{
    const SkitWord *before = clause->verb - 1;
    bool fronted = (skit_is_particle(before) && !r->link.infinitive && !r->link.subordinate) ||
                   skit_word_means(before, "there|here|next|last");
    bool stays = skit_word_listed(clause->verb, "presence");
    bool opens = !current_subject(r)->kind && (!r->link.comma || stays) && !clause->ongoing &&
                 (r->setting.count || (r->unowned && stays) ||
                  (clause->verb->form == SKIT_FORM_BASE && !r->link.comma));
    SkitPart *first = clause->parts.items;
    if (!(fronted || opens) || !first || first->preposition ||
        skit_word_is_pronoun(first->noun.head))
        return false;
    /* "Up goes her hand", "out comes the knife". */
    bool thing = fronted && skit_word_inflects_one_of(clause->verb, "come|go") &&
                 (first->noun.kind == SKIT_NOUN_PROP || first->noun.kind == SKIT_NOUN_BODY);
    if (!thing && !skit_noun_is_people(&first->noun))
        return false;
    clause->subject = first->noun;
    *first = (SkitPart){.preposition = skit_is_particle(before) ? before : NULL};
    /* Whoever "comes" next, or after somebody, comes in. */
    if (!first->preposition && !thing && skit_word_inflects_one_of(clause->verb, "come"))
        first->preposition = skit_words(r->arena, "in").items;
    return true;
}

const SkitNoun *skit_people_shown(const SkitClause *clause)
{
    const SkitWord *subject = clause->subject.head, *verb = clause->verb;
    bool camera =
        subject && (skit_word_is(subject, SKIT_WORD_WE) || skit_word_is(subject, SKIT_WORD_CAMERA));
    bool shows =
        verb && !skit_noun_is_people(&clause->subject) &&
        (skit_word_is(verb, SKIT_WORD_SHOWING) ||
         (skit_word_is(verb, SKIT_WORD_BE) && !clause->past &&
          (!subject || skit_word_is(subject, SKIT_WORD_IT) || skit_word_spelled(subject, "this"))));
    if (clause->negated || clause->unreal || !(camera || shows))
        return NULL;
    SKIT_EACH (const SkitPart, part, clause->parts)
        if (skit_noun_is_people(&part->noun) && (camera || !part->preposition))
            return &part->noun;
    return NULL;
}

/* A thing in a passing clause does not take the sentence over from its person. */
static void take_as_main(Reader *r, const SkitClause *clause)
{
    bool passing = r->link.subordinate || r->link.relative || r->link.supposing ||
                   clause->verb->form >= SKIT_FORM_ING;
    const SkitClause *before = last_clause(r);
    bool watched = before && skit_is_watching(before) && skit_noun_is_people(&before->subject) &&
                   before->end == clause->first;
    if (!r->main.kind ||
        (!watched && !r->link.supposing && (skit_noun_is_people(&clause->subject) || !passing)))
        r->main = clause->subject;
    r->waiting = (SkitNoun){0};
}

/* "A mug, which Otto takes". */
static void take_object_from_link(const Reader *r, SkitClause *clause)
{
    const SkitNoun *thing = &r->link.follows;
    const SkitPart *first = clause->parts.items;
    if (!r->link.relative || !r->link.comma || clause->passive || clause->adjective ||
        (thing->kind != SKIT_NOUN_PROP && thing->kind != SKIT_NOUN_BODY) ||
        (first && !first->preposition))
        return;
    SkitParts parts = {0};
    SKIT_PUSH(r->arena, parts, (SkitPart){.noun = *thing});
    SKIT_EACH (const SkitPart, part, clause->parts)
        SKIT_PUSH(r->arena, parts, *part);
    clause->parts = parts;
}

static void read_clause(Reader *r, SkitClause clause, bool own_subject)
{
    const Link *link = &r->link;
    clause.subject = own_subject ? r->waiting : skit_shared_subject(r, &clause);
    skit_read_predicate(&r->cursor, &clause);
    if (own_subject)
        take_object_from_link(r, &clause);
    /* "Down they come." "Back to the window he goes." */
    if (own_subject && r->setting.count == 1 && !r->setting.items[0].noun.kind)
        SKIT_PUSH(r->arena, clause.parts, r->setting.items[0]);
    if (own_subject && !clause.parts.count && r->setting.count && !link->comma &&
        skit_word_spelled(SKIT_LAST(r->setting)->preposition, "to") &&
        skit_word_is(clause.subject.head, SKIT_WORD_NOMINATIVE)) {
        clause.parts = r->setting;
        r->setting = (SkitParts){0};
    }
    own_subject = own_subject || turn_round(r, &clause);

    skit_read_bearing(r, &clause, own_subject);
    bool aside = link->relative || link->infinitive || clause.passive || clause.ongoing;
    if (own_subject || (r->waiting.kind && !aside))
        take_as_main(r, &clause);
    if (skit_people_shown(&clause) && !skit_noun_is_people(&r->main))
        r->shown = *skit_people_shown(&clause);
    r->described = r->waiting.kind != SKIT_NOUN_NONE;
    add_clause(r, clause);
}

/* "Otto, arms folded, sighs": the arms are hers, and she still waits for her verb. */
static void read_absolute(Reader *r, SkitClause clause, SkitNoun subject)
{
    if (!subject.owner && skit_noun_is_people(current_subject(r)))
        subject.owner = current_subject(r)->head;
    clause.subject = subject;
    skit_read_predicate(&r->cursor, &clause);
    clause.ongoing = clause.meanwhile = true;
    clause.past = false;
    add_clause(r, clause);
}

/* A subject that never met a verb is a fragment. */
static void drop_waiting(Reader *r)
{
    if (r->waiting.kind || r->setting.count)
        add_clause(r, (SkitClause){.subject = r->waiting, .first = r->cursor.at});
    if (skit_noun_is_people(&r->waiting) && !r->main.kind)
        r->main = r->waiting;
    r->waiting = (SkitNoun){0};
}

/* A noun before any verb joins the subject that waits, takes its place, or describes it. */
static void meet_noun(Reader *r, SkitNoun noun, bool has_verb)
{
    const SkitWord *verb = r->cursor.at;
    bool named = noun.kind == SKIT_NOUN_NAMED, waits_named = r->waiting.kind == SKIT_NOUN_NAMED;
    bool alone = skit_word_is_pronoun(noun.head) ||
                 (has_verb && (verb->form == SKIT_FORM_S || skit_word_spelled(verb, "is")));
    bool joins =
        r->link.conjunction
            ? !alone && (named || !r->described || skit_names_several(noun.head))
            : !has_verb && r->link.comma && waits_named && (named || skit_names_several(noun.head));
    /* "JOHN, one of the workers sits" has only lost a comma. */
    bool apposed =
        waits_named && r->link.comma && !r->link.conjunction && !named && has_verb &&
        (skit_word_spelled(noun.head, "one") || (noun.kind == SKIT_NOUN_ROLE && noun.indefinite));
    if (apposed) {
        r->cursor.recent = r->waiting;
        return;
    }
    bool leads = has_verb && (skit_noun_is_people(&noun) || !skit_noun_is_people(&r->waiting) ||
                              verb->form == SKIT_FORM_S);
    r->cursor.recent = noun;
    if (!r->waiting.kind) {
        r->waiting = noun;
        r->described = false;
    } else if (joins) {
        skit_noun_append(r->arena, &r->waiting, noun);
    } else if (leads || (named && !waits_named) ||
               (noun.kind == SKIT_NOUN_PROP && r->waiting.kind == SKIT_NOUN_OTHER)) {
        if (has_verb)
            drop_waiting(r);
        r->waiting = noun;
    } else {
        r->described = true;
    }
}

/* Whether a noun with no verb belongs to the clause before: "takes the mug and the book". */
static bool add_to_last_clause(Reader *r, SkitNoun noun)
{
    SkitClause *before = last_clause(r);
    if (!before || r->waiting.kind || !(r->link.conjunction || r->link.comma))
        return false;
    bool people = skit_noun_is_people(&noun);
    SkitNoun *list = before->parts.count ? &SKIT_LAST(before->parts)->noun : NULL;
    if (people && before->verb && before->subject.head > before->verb)
        list = &before->subject; /* "In come Otto and the Chief." */
    bool more_names = people && r->cursor.at < r->sentence.end && r->cursor.at[1].person;
    if (!list || !list->kind || r->link.comma || people != skit_noun_is_people(list) || more_names)
        return !people;
    skit_noun_append(r->arena, list, noun);
    if (r->shown.head == list->head)
        r->shown = *list; /* "It's Otto and the Chief, waving." */
    return true;
}

static void read_exception(Reader *r)
{
    SkitCursor *cursor = &r->cursor;
    cursor->at += skit_word_spelled(cursor->at, "for");
    SkitNoun *excepted = SKIT_NEW(r->arena, SkitNoun);
    for (bool more = true; more && skit_at_noun(cursor); cursor->at += more) {
        skit_noun_append(r->arena, excepted,
                         skit_read_noun(cursor->things, &cursor->at, SKIT_NOUN_AS_SUBJECT));
        more = skit_word_spelled(cursor->at, "and") &&
               (cursor->at[1].person || skit_word_is_determiner(cursor->at + 1));
    }
    SkitNoun *subject = r->waiting.kind || !last_clause(r) ? &r->waiting : &last_clause(r)->subject;
    if (subject->kind == SKIT_NOUN_NOBODY)
        *subject = *excepted;
    else if (excepted->kind)
        r->sentence.excepted = excepted;
}

/* What comes between "everything" and its verb: "not bolted down". */
static void skip_restriction(Reader *r)
{
    SkitWord *word = r->cursor.at;
    if (!skit_word_spelled(word, "not") && !skit_word_is(word, SKIT_WORD_RELATIVE))
        return;
    for (word += 2; word < r->sentence.end && !word->mark; word++) {
        if (skit_is_known_verb(word) && word->form == SKIT_FORM_S) {
            r->cursor.at = word;
            return;
        }
    }
}

/* "Mug in hand" is read as "with a mug". */
static bool read_in_hand(Reader *r, SkitNoun noun)
{
    if (noun.kind != SKIT_NOUN_PROP || !r->setting.count ||
        SKIT_LAST(r->setting)->noun.kind != SKIT_NOUN_BODY ||
        (skit_word_spelled(SKIT_LAST(r->setting)->preposition, "on") &&
         skit_word_means(SKIT_LAST(r->setting)->noun.head, "hand|finger|wrist|hip|foot")))
        return false;
    r->setting.count--;
    SkitParts *parts = r->waiting.kind || !last_clause(r) ? &r->setting : &last_clause(r)->parts;
    SKIT_PUSH(r->arena, *parts, (SkitPart){skit_words(r->arena, "with").items, noun, true});
    return true;
}

/* "As Otto, mug in hand, comes in": her verb is still to come. */
static bool awaits_verb(const Reader *r, const SkitNoun *noun)
{
    const SkitWord *word = r->cursor.at;
    if (noun->kind != SKIT_NOUN_NAMED || !r->link.subordinate || r->link.supposing || !word->mark)
        return false;
    for (word++; word < r->sentence.end && !skit_word_is(word, SKIT_WORD_NOMINATIVE); word++)
        if (word[-1].mark && skit_is_finite(word))
            return word > r->cursor.at + 1;
    return false;
}

/* Reads a noun that may be a subject, and returns whether its verb comes next. */
static bool read_subject(Reader *r, SkitClause *clause)
{
    SkitCursor *cursor = &r->cursor;
    const Link *link = &r->link;
    bool last_of_several = link->conjunction && r->waiting.kind;
    SkitNoun noun =
        skit_read_noun(cursor->things, &cursor->at,
                       last_of_several ? SKIT_NOUN_AS_LAST_SUBJECT : SKIT_NOUN_AS_SUBJECT);
    if (noun.kind == SKIT_NOUN_EVERYTHING)
        skip_restriction(r);
    cursor->at += skit_noun_is_people(&noun) && skit_word_is(cursor->at, SKIT_WORD_SELF);
    clause->negated |= skit_read_adverbs(cursor, true);
    while (skit_word_is(cursor->at, SKIT_WORD_PREPOSITION) && !skit_at_link(cursor)) {
        skit_read_part(cursor, &r->setting, SKIT_NOUN_AS_SUBJECT);
        clause->negated |= skit_read_adverbs(cursor, true);
    }

    SkitNoun last_read = cursor->recent;
    bool placed = r->setting.count && SKIT_LAST(r->setting)->noun.head == cursor->at - 1;
    bool has_verb = skit_at_verb_after_subject(cursor);
    /* "CUT TO Otto crying". */
    if (has_verb && placed && last_read.kind == SKIT_NOUN_NAMED &&
        cursor->at->form == SKIT_FORM_ING &&
        (skit_word_is(noun.head, SKIT_WORD_CAMERA) ||
         skit_word_means(noun.head, "cut|pan|zoom|shot")))
        noun = last_read;
    if (has_verb && cursor->at->form >= SKIT_FORM_ING && link->comma && !link->conjunction &&
        !skit_noun_is_people(&noun)) {
        read_absolute(r, *clause, noun);
        return false;
    }
    /* "Not Otto: a GUARD, who waves." */
    if (!has_verb && noun.kind == SKIT_NOUN_NAMED && skit_word_spelled(noun.head - 1, "not")) {
        clause->negated = false;
        return false;
    }
    /* "As Otto and the Chief come in". */
    bool first_of_two =
        noun.kind == SKIT_NOUN_NAMED && link->meanwhile && skit_word_spelled(cursor->at, "and");
    if (has_verb || first_of_two || awaits_verb(r, &noun) ||
        !(read_in_hand(r, noun) || link->supposing || link->subordinate ||
          add_to_last_clause(r, noun)))
        meet_noun(r, noun, has_verb);
    /* "A shot of the door behind Otto, who waves". */
    if (placed && !has_verb && last_read.kind == SKIT_NOUN_NAMED && !skit_noun_is_people(&noun))
        cursor->recent = last_read;
    return has_verb;
}

/* In "From his perch Otto waves", the name is not part of the place. */
static void read_setting(Reader *r)
{
    skit_read_part(&r->cursor, &r->setting, SKIT_NOUN_AS_SUBJECT);
    SkitNoun *noun = &SKIT_LAST(r->setting)->noun;
    if (noun->kind != SKIT_NOUN_NAMED || r->waiting.kind || !skit_is_finite(r->cursor.at))
        return;
    SkitWord *name = noun->head;
    while (name[-1].person == name->person)
        name--;
    if (skit_word_is_plain(name - 1) && name - 1 > SKIT_LAST(r->setting)->preposition) {
        *noun = (SkitNoun){.kind = SKIT_NOUN_OTHER, .head = name - 1};
        r->cursor.at = name;
    }
}

/* Reads one piece of a stretch, and returns whether that made a clause of it. */
static bool read_piece(Reader *r, SkitClause *clause)
{
    const SkitWord *word = r->cursor.at;
    bool own_subject = false;
    bool resumes =
        r->waiting.kind && !r->link.comma && !r->link.conjunction && skit_is_known_verb(word);
    if (skit_is_particle(word) && !(skit_is_known_verb(word) && skit_is_verb_alone(r, word))) {
        read_setting(r);
        return false;
    }
    if ((skit_is_adjective_alone(word) || skit_is_pose(word)) && !r->link.infinitive) {
        r->cursor.at += skit_word_is(word, SKIT_WORD_POSSESSIVE);
        clause->adjective = true;
    } else if (!skit_is_verb_alone(r, word) && !resumes) {
        if (!read_subject(r, clause))
            return false;
        word = r->cursor.at;
        clause->adjective =
            skit_is_adjective(word) && !skit_is_known_verb(word) && skit_word_is_link(word + 1);
        own_subject = r->waiting.head == r->cursor.recent.head || r->waiting.also;
    }
    read_clause(r, *clause, own_subject);
    return true;
}

/* "Looks at Otto, then at the door" looks twice, and "pushes past her and out the door" leaves. */
static void repeat_verb(Reader *r)
{
    const SkitClause *before = last_clause(r);
    if (!r->link.conjunction || r->link.supposing || !r->setting.count || r->waiting.kind ||
        !before || !before->verb || !r->setting.items->preposition || before->adjective ||
        skit_word_spelled(r->setting.items->preposition - 1, "but"))
        return;
    SkitMeaning meant = skit_clause_meaning(before, false);
    SkitPlay did = skit_plays(&meant);
    SkitClause again = *before;
    again.parts = r->setting;
    again.first = r->setting.items->preposition;
    again.meanwhile = false;
    if (did == SKIT_PLAYS_WALK && !skit_clause_meaning(&again, false).verb)
        again.verb = skit_words(r->arena, "goes").items;
    SkitMeaning means = skit_clause_meaning(&again, false);
    SkitPlay does = skit_plays(&means);
    bool leaves = did == SKIT_PLAYS_WALK && does == SKIT_PLAYS_EXIT;
    if (leaves || does == SKIT_PLAYS_LOOK || (does == SKIT_PLAYS_TURN && did == does)) {
        r->setting = (SkitParts){0};
        add_clause(r, again);
    }
}

static void read_stretch(Reader *r)
{
    skit_read_link(r);
    if (r->link.except) {
        read_exception(r);
        return;
    }
    SkitClause clause = {.first = r->cursor.at};
    do
        clause.negated |= skit_read_adverbs(
            &r->cursor, r->waiting.kind && (!r->link.comma || skit_noun_is_plural(&r->waiting)));
    while (!skit_at_link(&r->cursor) && !read_piece(r, &clause));
    repeat_verb(r);
}

SkitSentences skit_read_sentences(const SkitThings *things, SkitWords words)
{
    SkitSentences sentences = {0};
    for (SkitWord *first = words.items, *end; first < words.items + words.count; first = end + 1) {
        for (end = first; !skit_word_ends_sentence(end);)
            end++;
        Reader r = {{things, first}, things->arena, {.first = first, .end = end}};
        while (r.cursor.at < end)
            read_stretch(&r);
        drop_waiting(&r);
        skit_settle_subjects(r.arena, &r.sentence);
        skit_read_nominals(r.arena, &r.sentence);
        if (first < end)
            SKIT_PUSH(r.arena, sentences, r.sentence);
    }
    return sentences;
}

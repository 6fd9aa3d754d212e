/* Which of the clauses that did not play are things that happen, and so must be reported. The rest
 * only describe, or are thoughts. */
#include "direct/director.h"
#include "direct/phrasebook.h"
#include "direct/predicates.h"

/* The reader takes the last word of "a pile of art supplies" or "a real home" for a verb, since it
 * stands where one might. A verb agrees with its subject, and is not the name of a thing alone. */
static bool may_be_a_noun(const SkitClause *clause)
{
    const SkitWord *verb = clause->verb;
    const SkitNoun *subject = &clause->subject;
    bool known = verb->verb->verbs.count, definite = subject->determined && !subject->indefinite;
    bool plural = skit_noun_is_plural(subject) || skit_word_is(subject->head, SKIT_WORD_GROUP);
    if (verb->form == SKIT_FORM_BASE)
        return !plural || (!known && !clause->parts.count);
    if (skit_word_spelled(verb + 1, "of") || skit_word_is(verb, SKIT_WORD_CAMERA))
        return true;
    return !clause->parts.count && !definite && (!known || verb->noun->classes);
}

/* "Someone", "one of them", or a plural that has no parts: "the guards". */
static bool is_a_stranger(const SkitNoun *noun)
{
    return noun->kind == SKIT_NOUN_OTHER &&
           (skit_word_means(noun->head, "someone|somebody|one|other|another") ||
            skit_word_is(noun->head, SKIT_WORD_PERSON));
}

static bool has_no_clip(const SkitWord *verb)
{
    SKIT_EACH (const SkitWording, wording, verb->verb->verbs)
        if (!wording->rest.count && wording->verb->plays == SKIT_PLAYS_UNSHOWN)
            return true;
    return false;
}

static bool would_play_for_a_person(const SkitClause *clause)
{
    SkitMeaning meaning = skit_meaning_for_a_person(clause);
    bool agrees = clause->verb->form == SKIT_FORM_S ? !skit_word_spelled(clause->verb + 1, "of")
                                                    : skit_noun_is_plural(&clause->subject);
    return agrees && skit_plays(&meaning) && (!meaning.verb->held || !clause->parts.count);
}

/* "A sign that points north", "where the road ends". After a comma, they go on with the story. */
static bool says_which(const SkitClause *clause, const char *links)
{
    return skit_word_means(clause->first - 1, links) && !clause->first[-2].mark;
}

/* "The bridge collapses", but not "A bridge crosses the chasm", as far as its verb can tell. */
static bool is_an_event(const SkitDeed *deed)
{
    const SkitClause *clause = deed->clause;
    const SkitWord *verb = clause->verb;
    if (clause->adjective || clause->passive || clause->past || clause->ongoing ||
        skit_word_is_auxiliary(verb) || verb->form == SKIT_FORM_ED || verb->form == SKIT_FORM_ING)
        return false;

    if (says_which(clause, "that|which|where"))
        return false;
    const SkitVerb *row = deed->meaning.verb;
    if (row && row->plays == SKIT_PLAYS_UNSHOWN &&
        (row->subjects.count || row->who == SKIT_WHO_PROP))
        return true;
    const SkitNoun *subject = &clause->subject;
    bool thing =
        subject->kind == SKIT_NOUN_PROP || subject->kind == SKIT_NOUN_FIXTURE ||
        (subject->kind == SKIT_NOUN_OTHER && !skit_word_is(subject->head, SKIT_WORD_CAMERA) &&
         !skit_word_is(subject->head, SKIT_WORD_WE) &&
         !skit_word_is(subject->head, SKIT_WORD_INTANGIBLE));
    bool unseen = deed->meaning.verb && deed->meaning.verb->plays == SKIT_PLAYS_NOTHING;
    /* Somebody whom the director cannot find, and a hand that acts by itself. */
    bool somebody = !deed->doers.count && (skit_noun_is_people(subject) || is_a_stranger(subject));
    if (somebody && !unseen && would_play_for_a_person(clause))
        return true;
    /* "A charge detonates", though a charge is not always a thing. */
    thing |= subject->kind == SKIT_NOUN_OTHER && !clause->parts.count &&
             (subject->indefinite ? skit_names_an_act(verb)
                                  : subject->determined && has_no_clip(verb)) &&
             !skit_word_is(subject->head, SKIT_WORD_PAUSE);
    /* "Something crashes", "it explodes". */
    if ((subject->kind == SKIT_NOUN_IT || skit_word_spelled(subject->head, "something")) &&
        verb->form == SKIT_FORM_S)
        return !unseen && !skit_only_describes(verb) && !skit_word_is(verb, SKIT_WORD_LINKING) &&
               (has_no_clip(verb) || would_play_for_a_person(clause));
    thing |= somebody || (subject->kind == SKIT_NOUN_BODY && skit_names_an_act(verb));
    unseen |=
        skit_word_is(verb, SKIT_WORD_LINKING) && !skit_word_inflects_one_of(verb, "turn|appear");
    unseen |= skit_word_is(verb, SKIT_WORD_ASPECT) ||
              (verb->verb->verbs.count && !skit_names_an_act(verb));
    return thing && !unseen && !skit_only_describes(verb) && !may_be_a_noun(clause);
}

/* "Calls" is only speech, and "feels" a thought, but "calls up the file" and "feels along the wall"
 * are neither. */
static bool is_done_to_a_thing(const SkitDeed *deed)
{
    const SkitClause *clause = deed->clause;
    if (deed->meaning.length > 1 || clause->adjective || clause->passive ||
        !skit_names_an_act(clause->verb))
        return false;
    bool directed = false, thing = false;
    SKIT_EACH (const SkitPart, part, clause->parts) {
        directed |= part->preposition && skit_word_is(part->preposition, SKIT_WORD_PARTICLE) &&
                    !skit_word_means(part->preposition, "in|on|over|through|inside|outside");
        thing |= part->noun.kind == SKIT_NOUN_PROP || part->noun.kind == SKIT_NOUN_FIXTURE;
    }
    return directed && thing;
}

/* "Picks up the mug", where nobody has been spoken of. A walk or a look may be the camera's. */
static bool lacks_a_subject(const SkitDeed *deed)
{
    const SkitWord *verb = deed->clause->verb;
    SkitPlay plays = skit_plays(&deed->meaning);
    return plays && !verb->capitals && !skit_word_means(verb + 1, "of|on") &&
           (verb->form == SKIT_FORM_S || (deed->clause->ongoing && plays >= SKIT_PLAYS_POSTURE));
}

/* "The bat is pounding the hood" and "we see a bus crashing" go on before our eyes, unlike "a lamp
 * hanging from a hook". */
static bool is_under_way(const SkitDeed *deed)
{
    const SkitClause *clause = deed->clause;
    const SkitWord *verb = clause->verb, *helper = verb - 1;
    while (skit_word_is(helper, SKIT_WORD_ADVERB))
        helper--;
    bool watched = skit_is_watched(deed->sentence, clause);
    return verb->form == SKIT_FORM_ING && (watched || skit_word_means(helper, "is|are")) &&
           skit_names_an_act(verb) && !skit_only_describes(verb) &&
           skit_noun_fits(&clause->subject, SKIT_NEEDS_TANGIBLE) &&
           !skit_word_is(clause->subject.head, SKIT_WORD_INTANGIBLE);
}

/* It would have played, or been heard, had the director known whose it was. */
static bool is_nobodys(const SkitDeed *deed)
{
    const SkitClause *clause = deed->clause;
    const SkitWord *subject = clause->subject.head;
    if (deed->doers.count || clause->adjective || clause->passive || clause->past)
        return false;
    if (!clause->subject.kind)
        return lacks_a_subject(deed);
    if (skit_word_is(subject, SKIT_WORD_CAMERA) || skit_word_is(subject, SKIT_WORD_WE))
        return false;
    SkitMeaning meaning = skit_meaning_for_a_person(clause);
    bool named = subject->capitalised && !clause->subject.determined && !subject->capitals &&
                 !skit_word_is_plural(subject) && clause->verb->form == SKIT_FORM_S &&
                 skit_plays(&meaning) && skit_plays(&meaning) <= SKIT_PLAYS_WALK;
    bool somebody = named || skit_names_several(subject) || skit_word_is(subject, SKIT_WORD_PERSON);
    bool acts = meaning.verb && (skit_plays(&meaning) || meaning.verb->aloud);
    return is_under_way(deed) ||
           (acts && (clause->subject.kind == SKIT_NOUN_HE_OR_SHE ||
                     (somebody && !skit_only_describes(clause->verb) && !may_be_a_noun(clause))));
}

static bool is_a_doing(const SkitDeed *deed)
{
    const SkitClause *clause = deed->clause;
    bool thought = deed->meaning.verb && deed->meaning.verb->plays == SKIT_PLAYS_NOTHING &&
                   !is_done_to_a_thing(deed);
    /* "Is dressed in grey" is a state, and a word that only stands where a verb might is none. */
    bool known = clause->verb->verb->verbs.count;
    bool state =
        clause->passive && (!skit_names_an_act(clause->verb) || skit_only_describes(clause->verb));
    bool guessed = !known && clause->verb->form == SKIT_FORM_BASE && clause->verb[1].mark &&
                   !(skit_noun_is_plural(&clause->subject) && !clause->verb[-1].mark);
    /* "Leaving a bad feeling" and "easing the tension" only say what comes of an act. */
    const SkitPart *object = clause->parts.items;
    thought |= clause->verb->form == SKIT_FORM_ING && clause->meanwhile && object &&
               !object->preposition && object->noun.kind == SKIT_NOUN_OTHER &&
               object->noun.determined && !skit_noun_fits(&object->noun, SKIT_NEEDS_TANGIBLE) &&
               !skit_word_is(clause->verb, SKIT_WORD_LIGHT);
    thought |= clause->verb->form == SKIT_FORM_ING && skit_word_inflects(clause->verb, "leave") &&
               object && !object->preposition && !deed->meaning.verb;
    /* "Touches the blood." needs no subject, and "does a cartwheel" no other verb. */
    bool somebodys =
        deed->meaning.doer.kind ||
        (known && object && clause->verb->form == SKIT_FORM_S && clause->verb->capitalised);
    bool helps = skit_word_is_auxiliary(clause->verb) &&
                 !(skit_word_is(clause->verb, SKIT_WORD_DO) && object && object->noun.determined &&
                   !object->noun.owner && skit_noun_fits(&object->noun, SKIT_NEEDS_THING));
    return deed->doers.count && somebodys && !thought && !state && !guessed && !clause->adjective &&
           !helps;
}

/* "Kneels to weld the hull" and "tries to lift the sofa" would be seen, unlike "turns to leave" or
 * "tries to smile". */
static bool is_an_effort(const SkitDeed *deed, bool led_up_to)
{
    const SkitClause *clause = deed->clause;
    if (!deed->doers.count || clause == deed->sentence->clauses.items)
        return false;
    SkitPlay plays = skit_plays(&deed->meaning);
    if (!skit_word_listed(clause[-1].verb, "attempt"))
        return led_up_to && plays == SKIT_PLAYS_UNSHOWN;
    if (!clause->verb->verb->verbs.count || plays == SKIT_PLAYS_UNSHOWN)
        return clause->parts.count &&
               skit_noun_fits(&clause->parts.items->noun, SKIT_NEEDS_TANGIBLE);
    return plays == SKIT_PLAYS_USE || plays == SKIT_PLAYS_POSTURE ||
           ((plays == SKIT_PLAYS_GESTURE || plays == SKIT_PLAYS_PROP) &&
            (skit_noun_fits(&deed->meaning.object, SKIT_NEEDS_TANGIBLE) ||
             skit_noun_fits(&deed->meaning.object, SKIT_NEEDS_BODY)));
}

/* "The window is shattered by a brick" happens, where "the window is shattered" may be how it is.
 */
static bool is_done_by_something(const SkitClause *clause)
{
    if (clause->verb->form != SKIT_FORM_ED || !skit_word_is(clause->verb - 1, SKIT_WORD_BE) ||
        clause->past ||
        !(skit_names_an_act(clause->verb) ||
          (skit_noun_is_people(&clause->subject) && clause->passive)) ||
        skit_only_describes(clause->verb) || !skit_noun_fits(&clause->subject, SKIT_NEEDS_TANGIBLE))
        return false;
    SKIT_EACH (const SkitPart, part, clause->parts)
        if (skit_word_spelled(part->preposition, "by") &&
            skit_noun_fits(&part->noun, SKIT_NEEDS_TANGIBLE))
            return true;
    return false;
}

/* A ROAR stands for "the engine ROARS", though not for a wall that crumbles in the same breath. */
static bool is_heard(const SkitDirector *d, const SkitClause *clause)
{
    for (const SkitWord *word = clause->first; word < clause->end; word++)
        if (word->capitals && !word->person && skit_sound_named(&d->things, word))
            return true;
    return false;
}

bool skit_is_unheard(const SkitDirector *d, const SkitDeed *deed)
{
    const SkitVerb *row = deed->meaning.verb;
    const SkitParagraph *next = d->paragraph + 1;
    return row && row->aloud && deed->doers.count && deed->meaning.doer.kind &&
           !deed->clause->past && !deed->clause->passive &&
           (next == d->scene_end || next->element->type != SKIT_SCRIPT_CHARACTER);
}

bool skit_is_missed(const SkitDirector *d, const SkitDeed *deed, bool led_up_to)
{
    const SkitClause *clause = deed->clause;
    if (!clause->verb || !skit_clause_happens(clause) ||
        skit_parts_name(&clause->parts, SKIT_WORD_OFFSCREEN))
        return false;
    if (d->scene->extras && clause->subject.kind == SKIT_NOUN_OTHER &&
        skit_names_several(clause->subject.head) && skit_word_listed(clause->verb, "throng"))
        return false;
    if (clause->purpose)
        return is_an_effort(deed, led_up_to);
    return skit_is_unheard(d, deed) || (is_a_doing(deed) && !says_which(clause, "where")) ||
           ((is_an_event(deed) || is_done_by_something(clause) || is_nobodys(deed)) &&
            !is_heard(d, clause));
}

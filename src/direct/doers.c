/* Who does what a clause says, where its subject alone does not settle that. */
#include "base/names.h"
#include "direct/director.h"

/* In "Bo falls, shot. Everyone screams, and Ada strolls out", neither Bo nor Ada screams. */
static SkitPeople bystanders(SkitDirector *d, const SkitDeed *deed)
{
    SkitPeople others = {0};
    SKIT_EACH (SkitPerson *, person, deed->doers) {
        const SkitPlayer *player = skit_player_of(d, *person);
        bool apart = player && player->harm && player->posture == SKIT_LIE;
        SKIT_EACH (const SkitClause, clause, deed->sentence->clauses)
            apart |= clause->verb && clause->subject.kind == SKIT_NOUN_NAMED &&
                     clause->subject.head->person == *person;
        if (!apart)
            SKIT_PUSH(d->arena, others, *person);
    }
    return others.count ? others : deed->doers;
}

static bool is_for_two(const SkitDirector *d, const SkitDeed *deed)
{
    const SkitClipRow *clip = skit_plays(&deed->meaning) == SKIT_PLAYS_GESTURE
                                  ? SKIT_LOOKUP(d->show, clips, deed->meaning.verb->as)
                                  : NULL;
    return clip && skit_same(clip->reply, clip->name);
}

/* "Ada and Bo whisper. Otto slaps the table. They jump": Otto does not. */
static bool is_their_reaction(SkitDirector *d, const SkitDeed *deed)
{
    SkitPlay plays = skit_plays(&deed->meaning);
    return (plays == SKIT_PLAYS_GESTURE || plays == SKIT_PLAYS_EXPRESSION) &&
           d->last_group.count > 1 && !skit_people_have(&d->last_group, d->topic) &&
           skit_people_include(&deed->doers, &d->last_group);
}

static SkitPeople they_meant(SkitDirector *d, const SkitDeed *deed)
{
    const SkitNoun *they = &deed->meaning.doer;
    /* Whoever "watches them go" is not one of them. */
    if (deed->clause > deed->sentence->clauses.items && skit_word_spelled(they->head, "them") &&
        deed->doers.count > 1) {
        SkitDeed watchers = {.doers = skit_subjects_meant(d, &deed->clause[-1].subject, false)};
        return skit_objects_meant(d, they, &watchers, NULL);
    }
    if (deed->doers.count <= 2 || skit_word_spelled(they->head + 1, "all"))
        return deed->doers;
    if (is_for_two(d, deed))
        return skit_likeliest_pair(d, deed->doers);
    return is_their_reaction(d, deed) ? d->last_group : deed->doers;
}

bool skit_is_everyones_look(const SkitDeed *deed)
{
    const SkitNoun *subject = &deed->clause->subject;
    /* "Everyone notices". */
    if (subject->kind == SKIT_NOUN_EVERYONE && !deed->clause->parts.count &&
        skit_word_inflects_one_of(deed->clause->verb, "notice|watch|stare|look"))
        return skit_plays(&deed->meaning) == SKIT_PLAYS_LOOK &&
               skit_word_means(subject->head, "everyone|everybody");
    return skit_plays(&deed->meaning) == SKIT_PLAYS_LOOK && subject->kind == SKIT_NOUN_BODY &&
           !subject->owner &&
           (skit_word_spelled(subject->head, "heads") ||
            skit_word_means(subject->head - 1, "all|every"));
}

/* All but the one who is looked at. */
static SkitPeople onlookers(SkitDirector *d, const SkitDeed *deed)
{
    SkitPeople seen = skit_objects_meant(d, &deed->meaning.object, deed, NULL);
    SkitNoun everyone = {SKIT_NOUN_EVERYONE, deed->clause->subject.head};
    return skit_others_meant(d, &everyone, seen.count ? seen.items[0] : d->topic);
}

/* "...and shuts the door" is still about the last person, whatever has come between. */
static bool goes_on_from_before(const SkitDeed *deed)
{
    const SkitWord *first = deed->sentence->first;
    return deed->clause->verb && deed->clause->verb->form == SKIT_FORM_S &&
           (skit_word_is(first, SKIT_WORD_CONJUNCTION) || skit_word_spelled(first, "who"));
}

static SkitPeople subject_meant(SkitDirector *d, const SkitDeed *deed)
{
    const SkitClause *clause = deed->clause;
    const SkitNoun *doer = &deed->meaning.doer;
    SkitPeople bidden = clause->bidden_by && doer->kind >= SKIT_NOUN_HE_OR_SHE
                            ? skit_others_meant(d, doer, clause->bidden_by)
                            : (SkitPeople){0};
    if (bidden.count)
        return bidden;
    bool plays = skit_plays(&deed->meaning) != SKIT_PLAYS_NOTHING &&
                 skit_plays(&deed->meaning) != SKIT_PLAYS_UNSHOWN && skit_clause_happens(clause);
    /* "A proud soldier, stoic" is somebody whom we have met. */
    plays &= !clause->adjective;
    bool has_object = clause->verb && clause->verb->form == SKIT_FORM_S &&
                      (skit_noun_fits(&deed->meaning.object, SKIT_NEEDS_PLACE) ||
                       (clause->parts.count && deed->meaning.length > 1));
    /* "Sighs." and "Furious." are about the last person; "SCREAMS." and "Happy with the new
     * house" may not be. */
    bool loose = clause->verb && !d->beat.is_line &&
                 ((clause->verb->capitals && !has_object) ||
                  (clause->adjective && clause->parts.count && deed->meaning.length < 2));
    /* "Cheers." and "Clapping." are the crowd's. */
    loose |= clause->verb && !d->beat.is_line && deed->sentence->end == deed->sentence->first + 1 &&
             skit_word_inflects_one_of(clause->verb, "clap|cheer|boo|applaud");
    bool somebodys = doer->kind || (clause->setting.count && clause->setting.items->in_hand) ||
                     (clause->verb && !loose && !skit_word_is_auxiliary(clause->verb));
    SkitPeople people = somebodys ? skit_subjects_meant(d, doer, plays) : (SkitPeople){0};
    if (somebodys && !doer->kind && plays && goes_on_from_before(deed))
        skit_people_add(d->arena, &people, d->topic);
    return people;
}

SkitDeed skit_read_deed(SkitDirector *d, const SkitSentence *sentence, const SkitClause *clause)
{
    SkitDeed deed = {sentence, clause, skit_clause_meaning(clause, d->flight.under_way), {0}};
    const SkitNoun *doer = &deed.meaning.doer;
    deed.doers = skit_is_everyones_look(&deed) ? onlookers(d, &deed) : subject_meant(d, &deed);
    if (doer->kind == SKIT_NOUN_THEY) {
        deed.doers = they_meant(d, &deed);
    } else if (doer->kind == SKIT_NOUN_EVERYONE && sentence->excepted) {
        SkitDeed others = {.doers = skit_subjects_meant(d, sentence->excepted, false)};
        deed.doers = skit_objects_meant(d, doer, &others, NULL);
    } else if (doer->kind == SKIT_NOUN_EVERYONE &&
               skit_plays(&deed.meaning) == SKIT_PLAYS_GESTURE) {
        deed.doers = bystanders(d, &deed);
    }
    return deed;
}

/* Whom and what a noun stands for, at this point in the scene. */
#include <stdlib.h>

#include "base/names.h"
#include "direct/predicates.h"
#include "direct/props.h"

enum { most_unnamed = 3 };
/* A subject stays ahead of the others in its own sentence and the next. */
enum { subject_lead = 2 };

void skit_mention(SkitDirector *d, SkitPerson *person, bool subject)
{
    SkitPlayer *player = skit_player_of(d, person);
    size_t salience = d->mentions + (subject ? subject_lead : 0);
    if (player && salience >= player->salience) {
        player->salience = salience;
        player->was_subject = subject;
    }
    if (subject) {
        d->topic = person;
        d->topic_is_stale = false;
    }
}

static bool agrees(const SkitPerson *person, SkitPronouns pronouns)
{
    SkitPronouns own = skit_person_pronouns(person);
    return !own || !pronouns || own == pronouns;
}

/* Somebody who left before the last paragraph gives way to anybody who is here. */
static size_t rank(const SkitDirector *d, const SkitPlayer *player)
{
    if (!player->on_stage && player->left_in && player->left_in + 1 < d->beat.number)
        return 0;
    /* Of two who are as salient, the one who was no subject has been spoken of since. */
    size_t standing = player->person == d->topic ? 2 : !player->was_subject;
    return (player->salience * 3 + standing) * 2 + player->on_stage;
}

/* Somebody of no known sex who never speaks, and was not in the last sentence, has passed by. */
static bool has_passed_by(const SkitDirector *d, const SkitPlayer *player)
{
    const SkitPerson *person = player->person;
    return !person->proper && !skit_person_pronouns(person) && player->salience < d->mentions &&
           !skit_person_speaks(person);
}

/* What is known of the one who is meant. Any of it may be left out. */
typedef struct {
    SkitPronouns pronouns;
    const SkitPeople *among, *not_these;
    const SkitWord *role; /* As they were introduced: "the doctor", "her father". */
    bool mentioned;       /* The script has spoken of them, and they have not passed by. */
} Wanted;

static bool is_known_as(const SkitPerson *person, const SkitWord *role)
{
    const char *sense = role->entry->sense ? role->entry->sense : role->lower;
    return (role->entry->age == SKIT_TEEN && person->age == SKIT_TEEN) ||
           (person->words.count && skit_word_means(SKIT_LAST(person->words), sense)) ||
           SKIT_FIND(person->roles, sense);
}

static bool is_wanted(const SkitDirector *d, const SkitPlayer *player, const Wanted *wanted)
{
    if (!agrees(player->person, wanted->pronouns) ||
        (wanted->among && !skit_people_have(wanted->among, player->person)) ||
        (wanted->not_these && skit_people_have(wanted->not_these, player->person)))
        return false;
    if (wanted->role)
        return is_known_as(player->person, wanted->role);
    return wanted->mentioned ? player->salience && !has_passed_by(d, player)
                             : player->salience || player->on_stage;
}

static SkitPerson *most_salient(const SkitDirector *d, Wanted wanted)
{
    const SkitPlayer *best = NULL;
    for (const SkitPlayer *player = d->players; player < d->players + d->player_count; player++)
        if ((!best || rank(d, player) > rank(d, best)) && is_wanted(d, player, &wanted))
            best = player;
    return best ? best->person : NULL;
}

SkitPeople skit_likeliest_pair(SkitDirector *d, SkitPeople people)
{
    SkitPeople pair = {0};
    while (pair.count < 2) {
        SkitPerson *next = most_salient(d, (Wanted){.among = &people, .not_these = &pair});
        if (!next)
            return people;
        SKIT_PUSH(d->arena, pair, next);
    }
    return pair;
}

/* "He stands by the old woman. She sighs": the pronoun is for somebody who has no part. */
static bool follows_stranger(SkitDirector *d, const SkitWord *pronoun)
{
    for (const SkitWord *word = pronoun - 1; word->end; word--)
        if (word->person ? word->capitalised && !skit_player_of(d, word->person) &&
                               skit_word_spelled(word - 1, "for") &&
                               skit_person_pronouns(word->person) == pronoun->entry->pronouns
                         : skit_entry_is(word->entry, SKIT_WORD_PERSON) &&
                               word->entry->pronouns == pronoun->entry->pronouns &&
                               !skit_word_is(word - 1, SKIT_WORD_INDEFINITE))
            return true;
    return false;
}

/* Whether the rest of the sentence has a pronoun of the other sex, which nobody else could be. */
static bool is_only_one_for_other_pronoun(const SkitDirector *d, const SkitWord *pronoun,
                                          SkitPerson *person)
{
    for (const SkitWord *word = pronoun + 1; !skit_word_ends_sentence(word); word++) {
        SkitPronouns other = word->entry->pronouns;
        if (other && other != SKIT_THEY && other != pronoun->entry->pronouns &&
            !skit_word_is_plain(word))
            return !most_salient(d, (Wanted){other, .not_these = &(SkitPeople){&person, 1, 1}});
    }
    return false;
}

/* Of those who have been spoken of, the one of whose pronouns there is least evidence; or NULL. */
static SkitPerson *most_doubtful(const SkitDirector *d, const SkitPeople *not_these)
{
    SkitPerson *best = NULL;
    for (const SkitPlayer *player = d->players; player < d->players + d->player_count; player++)
        if (player->salience && !skit_people_have(not_these, player->person) &&
            abs(player->person->leaning) < (best ? abs(best->leaning) : SKIT_HINT_GIVEN_NAME) &&
            !skit_person_is_certain(player->person))
            best = player->person;
    return best;
}

static SkitPerson *pronoun_meant(SkitDirector *d, SkitWord *word, const SkitPeople *not_these)
{
    SkitPronouns pronouns = word->entry->pronouns;
    Wanted wanted = {pronouns, .not_these = not_these, .mentioned = true};
    SkitPerson *person = most_salient(d, wanted);
    /* In "her hand closes on his wrist", somebody of no known sex is needed for the "his". */
    if (person && !skit_person_pronouns(person) && is_only_one_for_other_pronoun(d, word, person)) {
        SkitPeople others = {0};
        SKIT_EACH (SkitPerson *, other, *not_these)
            SKIT_PUSH(d->arena, others, *other);
        SKIT_PUSH(d->arena, others, person);
        SkitPerson *known =
            most_salient(d, (Wanted){pronouns, .not_these = &others, .mentioned = true});
        person = known ? known : person;
    }
    if (!(person && skit_person_pronouns(person)) && follows_stranger(d, word))
        return NULL;
    SkitPerson *topic = skit_people_have(not_these, d->topic) ? NULL : d->topic;
    if (!person && topic && agrees(topic, pronouns))
        person = topic;
    wanted.mentioned = false;
    if (!person)
        person = most_salient(d, wanted);
    /* Only their given name, or a guess from another pronoun, had said otherwise. */
    if (!person) {
        person = most_doubtful(d, not_these);
        person = person || !topic || skit_person_is_certain(topic) ? person : topic;
        if (person)
            person->leaning = 0;
    }
    if (person && !skit_person_pronouns(person))
        skit_person_hint(person, pronouns, SKIT_HINT_PRONOUN);
    return person;
}

/* One who has just been spoken of, and has neither a name nor a line to be known by; or NULL. */
static SkitPerson *latest_nameless(const SkitDirector *d, Wanted wanted)
{
    enum { mentions_ago = 6 };
    SkitPeople nameless = {0};
    for (const SkitPlayer *player = d->players; player < d->players + d->player_count; player++)
        if (!player->person->proper && !skit_person_speaks(player->person) &&
            skit_person_pronouns(player->person) && player->salience &&
            player->salience + mentions_ago > d->mentions)
            SKIT_PUSH(d->arena, nameless, player->person);
    wanted.among = &nameless;
    return most_salient(d, wanted);
}

/* "The woman" is one who is here already. "A man" may be a speaker whom the action has not yet
 * named. Anybody else is new. */
static SkitPerson *role_meant(SkitDirector *d, const SkitNoun *noun, const SkitPeople *not_these,
                              bool may_be_new)
{
    const SkitWord *head = noun->head;
    const SkitPerson *owner = !noun->owner          ? NULL
                              : noun->owner->person ? noun->owner->person
                              : not_these->count
                                  ? NULL
                                  : most_salient(d, (Wanted){noun->owner->entry->pronouns});
    /* Where there is a child, "the boy" is nobody of unknown age. */
    bool child_here = false;
    for (size_t i = 0; i < d->player_count; i++)
        child_here |= d->players[i].person->age == SKIT_CHILD &&
                      agrees(d->players[i].person, head->entry->pronouns);
    SkitPeople others = {0};
    for (size_t i = 0; i < d->player_count; i++) {
        const SkitPlayer *player = &d->players[i];
        bool child = player->person->age == SKIT_CHILD,
             known = (player->person->age || child_here) && head->entry->age;
        /* Nor is the GIRL anybody's mother. */
        bool young = player->person->words.count &&
                     SKIT_LAST(player->person->words)->entry->age == SKIT_CHILD &&
                     skit_word_means(head, "mother|father|wife|husband");
        if (young || skit_people_have(not_these, player->person) ||
            (noun->indefinite && player->salience) || player->person == owner ||
            (known && child != (head->entry->age == SKIT_CHILD)))
            SKIT_PUSH(d->arena, others, player->person);
    }
    /* Any man may be "the man", whoever was introduced as one. */
    bool familiar = skit_word_is(head, SKIT_WORD_FAMILIAR);
    Wanted wanted = {head->entry->pronouns, .not_these = &others, .role = head};
    SkitPerson *person =
        noun->indefinite || (familiar && !noun->owner) ? NULL : most_salient(d, wanted);
    wanted.role = NULL;
    if (!person && familiar && skit_word_spelled(head - 1, "the"))
        person = latest_nameless(d, wanted);
    if (!person && familiar)
        person = most_salient(d, wanted);
    /* Whoever it is done to is likelier a speaker not yet named than somebody new. */
    for (size_t i = 0; i < d->player_count && !person && may_be_new && not_these->count; i++) {
        const SkitPlayer *player = &d->players[i];
        if (player->on_stage && !player->salience &&
            agrees(player->person, head->entry->pronouns) &&
            !skit_people_have(&others, player->person))
            person = player->person;
    }
    if (person || !may_be_new)
        return person;
    person = skit_cast_person(&d->cast, skit_adopt(d->arena, g_utf8_strup(head->text, -1)),
                              skit_here(d));
    return person;
}

/* "People are choking, their eyes going red": they are not the cast. */
static bool follows_strangers(const SkitWord *pronoun)
{
    if (!skit_word_means(pronoun, "they|their"))
        return false;
    for (const SkitWord *word = pronoun - 1; !skit_word_ends_sentence(word) && !word->person;
         word--)
        if (skit_word_is_plural(word) && skit_word_is(word, SKIT_WORD_PERSON))
            return word[-1].mark && !skit_word_is(word, SKIT_WORD_FAMILIAR);
    return false;
}

/* "They" and "both" are those last spoken of together, if any were. Other words take in all who
 * are on stage. */
static SkitPeople group_meant(SkitDirector *d, const SkitNoun *noun)
{
    const SkitWord *head = noun->head;
    bool they = noun->kind == SKIT_NOUN_THEY && skit_word_is_pronoun(head);
    SkitPeople people = {0};
    if (follows_strangers(head))
        return people;
    /* "One of them" may be any of those who have only a number. */
    if (noun->kind == SKIT_NOUN_THEY && noun->count == 1) {
        if (d->group.count > 1 && SKIT_LAST(d->group)[0]->number)
            SKIT_PUSH(d->arena, people,
                      skit_word_spelled(head, "other") ? d->group.items[0] : *SKIT_LAST(d->group));
        return people;
    }
    if (they && d->topic && skit_person_pronouns(d->topic) == SKIT_THEY) {
        SKIT_PUSH(d->arena, people, d->topic);
        return people;
    }
    bool those = (they && !skit_word_spelled(head + 1, "all")) || skit_word_spelled(head, "both") ||
                 head->number == 2;
    if (those && d->group.count > 1)
        return d->group;
    SkitPeople on_stage = skit_people_on_stage(d);
    SKIT_EACH (SkitPerson *, person, on_stage)
        if (agrees(*person, head->noun->pronouns == SKIT_THEY ? SKIT_PRONOUNS_UNKNOWN
                                                              : head->noun->pronouns))
            SKIT_PUSH(d->arena, people, *person);
    /* "The kids" leaves out their teacher. */
    SkitPeople children = {0};
    bool grown = false;
    SKIT_EACH (SkitPerson *, person, people) {
        if (head->noun->age == SKIT_CHILD && (*person)->age == SKIT_CHILD)
            SKIT_PUSH(d->arena, children, *person);
        grown |= (*person)->age >= SKIT_ADULT;
    }
    if (children.count > 1 || (grown && head->noun->age == SKIT_CHILD && !head->noun->pronouns))
        people = children;
    if (noun->count == 2 || head->number == 2)
        people = d->last_group.count == 2 && skit_people_include(&people, &d->last_group)
                     ? d->last_group
                     : skit_likeliest_pair(d, people);
    /* "The men" says what they are. */
    SKIT_EACH (SkitPerson *, person, people)
        if (people.count == 2 && !skit_person_pronouns(*person))
            skit_person_hint(*person, head->noun->pronouns, SKIT_HINT_PRONOUN);
    /* A scene may open on the "they" of the one before. */
    if (they && people.count < 2 && !d->lines && d->last_together.count <= most_unnamed &&
        (!people.count || skit_people_have(&d->last_together, people.items[0])))
        people = d->last_together;
    return people.count > 1 || noun->kind == SKIT_NOUN_EVERYONE ? people : (SkitPeople){0};
}

/* "Her new boss, a TALL MAN." and "her sister, NINA,": the name says who. */
static SkitPerson *named_after(const SkitWord *role)
{
    if (role[1].mark != SKIT_MARK_COMMA)
        return NULL;
    const SkitWord *name = role + 2 + skit_word_is_determiner(role + 2), *last = name;
    while (name->person && last[1].person == name->person)
        last++;
    return name->person && last[1].mark && !last->possessive ? name->person : NULL;
}

/* "NINA, a woman of fifty,": so it does here. */
static SkitPerson *named_before(const SkitNoun *role)
{
    const SkitWord *word = role->head;
    while (skit_word_is_plain(word) && !word->person)
        word--;
    return role->indefinite && skit_word_is_determiner(word) && word[-1].mark == SKIT_MARK_COMMA &&
                   word[-2].capitals && !skit_is_finite(role->head + 1)
               ? word[-2].person
               : NULL;
}

static void add_meant(SkitDirector *d, const SkitNoun *noun, const SkitPeople *not_these,
                      bool may_be_new, SkitPeople *people)
{
    SkitWord *head = noun->head;
    if (noun->kind == SKIT_NOUN_HE_OR_SHE && !head->person)
        head->person = pronoun_meant(d, head, not_these);
    if (noun->kind == SKIT_NOUN_ROLE && !head->person)
        head->person = named_after(head);
    if (noun->kind == SKIT_NOUN_ROLE && !head->person)
        head->person = named_before(noun);
    if (noun->kind == SKIT_NOUN_ROLE && !head->person)
        head->person = role_meant(d, noun, not_these, may_be_new);
    if (noun->kind >= SKIT_NOUN_NAMED && noun->kind <= SKIT_NOUN_HE_OR_SHE) {
        skit_people_add(d->arena, people, head->person);
    } else if (noun->kind == SKIT_NOUN_THEY || noun->kind == SKIT_NOUN_EVERYONE) {
        SkitPeople group = group_meant(d, noun);
        /* One other person is not "them", unless the act needs somebody and they are no he or she.
         */
        if (group.count == 2 && not_these->count && skit_word_spelled(head, "them") &&
            skit_people_have(&group, not_these->items[0]) &&
            !(may_be_new && agrees(group.items[group.items[0] == not_these->items[0]], SKIT_THEY)))
            return;
        SKIT_EACH (SkitPerson *, person, group)
            if (!skit_people_have(not_these, *person))
                skit_people_add(d->arena, people, *person);
    }
}

SkitPeople skit_subjects_meant(SkitDirector *d, const SkitNoun *noun, bool may_be_new)
{
    SkitPeople people = {0}, not_these = {0};
    if (!noun->kind && !d->topic_is_stale)
        skit_people_add(d->arena, &people, d->topic);
    if (noun->kind && skit_word_means(noun->head, "others"))
        skit_people_add(d->arena, &not_these, d->topic);
    for (const SkitNoun *item = noun; item; item = item->also)
        add_meant(d, item, item == noun ? &not_these : &people, may_be_new, &people);
    return people;
}

SkitPeople skit_others_meant(SkitDirector *d, const SkitNoun *noun, SkitPerson *not_this)
{
    SkitPeople people = {0};
    add_meant(d, noun, &(SkitPeople){&not_this, 1, 1}, false, &people);
    return people;
}

/* "Punches a guard" needs a guard. */
static bool is_victim(const SkitDeed *deed, const SkitNoun *noun)
{
    const SkitVerb *verb = deed->meaning.verb;
    return verb && noun->head == deed->meaning.object.head && skit_needs_somebody(verb) &&
           (verb->plays == SKIT_PLAYS_GESTURE || verb->leaves);
}

SkitPeople skit_objects_meant(SkitDirector *d, const SkitNoun *noun, const SkitDeed *deed,
                              const SkitPlayer *doer)
{
    SkitPeople people = {0};
    if (noun->kind == SKIT_NOUN_EACH_OTHER) {
        for (size_t i = 0; i < deed->doers.count && deed->doers.count > 1; i++)
            if (doer && deed->doers.items[i] == doer->person)
                SKIT_PUSH(d->arena, people, deed->doers.items[(i + 1) % deed->doers.count]);
        return people;
    }
    for (; noun; noun = noun->also)
        add_meant(d, noun, &deed->doers, is_victim(deed, noun), &people);
    return people;
}

const char *skit_place_meant(SkitDirector *d, const SkitNoun *noun, const SkitDeed *deed,
                             const SkitPlayer *doer)
{
    if (!noun)
        return NULL;
    if (noun->kind == SKIT_NOUN_FIXTURE)
        return noun->thing->id;
    bool worn = noun->kind == SKIT_NOUN_PROP && noun->owner &&
                skit_word_listed(noun->head, "worn") && !skit_find_prop(d, noun, doer, false);
    if (noun->kind == SKIT_NOUN_PROP && !worn) {
        const SkitSceneProp *prop = noun->thing ? skit_prop_meant(d, noun, doer) : NULL;
        return prop ? prop->id : NULL;
    }
    bool named = noun->owner && noun->owner->possessive && noun->owner->person;
    bool anothers = named || (worn && doer && !agrees(doer->person, noun->owner->entry->pronouns));
    SkitNoun owner =
        (noun->kind == SKIT_NOUN_BODY || worn) && anothers ? skit_noun_owner(noun) : *noun;
    SkitPeople people = skit_objects_meant(d, &owner, deed, doer);
    SKIT_EACH (SkitPerson *, person, people) {
        /* Whoever is looked for or waited for may well not be there. */
        bool sought =
            noun->head && skit_word_spelled(noun->head - 1, "for") && !skit_player_of(d, *person);
        SkitPlayer *player = sought ? NULL : skit_find_on_stage(d, *person);
        if (player && player != doer) {
            player->needed = true;
            return (*person)->id;
        }
    }
    return NULL;
}

const char *skit_aim_of(SkitDirector *d, const SkitDeed *deed, const SkitPlayer *doer)
{
    const SkitNoun *goal = skit_part_after(&deed->clause->parts, SKIT_WORD_GOAL);
    const SkitNoun *object = &deed->meaning.object;
    bool wielded = object->kind == SKIT_NOUN_PROP && skit_plays(&deed->meaning) != SKIT_PLAYS_LOOK;
    const char *aim = goal && wielded ? NULL : skit_place_meant(d, object, deed, doer);
    /* "Pulls a wagon with stickers on them" does nothing to anybody. */
    bool far_off = goal && object->kind == SKIT_NOUN_OTHER && skit_word_is_pronoun(goal->head) &&
                   skit_word_spelled(goal->head - 1, "on");
    return aim || far_off ? aim : skit_place_meant(d, goal, deed, doer);
}

const char *skit_partner_of(SkitDirector *d, const SkitDeed *deed, const SkitPlayer *doer)
{
    const SkitNoun each_other = {.kind = SKIT_NOUN_EACH_OTHER};
    if (deed->doers.count > 1)
        return skit_place_meant(d, &each_other, deed, doer);
    const SkitNoun *named = skit_part_after(&deed->clause->parts, SKIT_WORD_PREPOSITION);
    if (named && skit_noun_is_people(named))
        return skit_place_meant(d, named, deed, doer);
    const SkitPlayer *other =
        skit_player_of(d, most_salient(d, (Wanted){.not_these = &deed->doers}));
    return other && other->on_stage && !skit_is_dead(other) ? other->person->id : NULL;
}

/* Mentions those among the parts, and returns the first who is not a doer. */
static SkitPerson *mention_parts(SkitDirector *d, const SkitDeed *deed, const SkitParts *parts)
{
    /* In "ANGLE ON Otto" and "We see Otto", she is what the sentence is about. */
    const SkitWord *subject = deed->clause->subject.head;
    bool shown = subject &&
                 (skit_word_is(subject, SKIT_WORD_CAMERA) || skit_word_is(subject, SKIT_WORD_WE) ||
                  skit_word_means(subject, "tight|tighter|closer|wide|wider"));
    SkitPerson *other = NULL;
    SKIT_EACH (const SkitPart, part, *parts) {
        SkitPerson *person = skit_noun_is_people(&part->noun) ? part->noun.head->person : NULL;
        /* So is she in "It hits Otto". */
        bool struck = !part->preposition && subject && !deed->doers.count &&
                      deed->clause->first == deed->sentence->first;
        /* Whoever takes his hand is with him. */
        if (!person && part->noun.kind == SKIT_NOUN_BODY && part->noun.owner)
            person = part->noun.owner->person;
        if (person)
            skit_mention(d, person, shown || struck);
        if (!other && !skit_people_have(&deed->doers, person))
            other = person;
    }
    return other;
}

static SkitPlayer *pronoun_object(SkitDirector *d, const SkitDeed *deed)
{
    SKIT_EACH (const SkitPart, part, deed->clause->parts)
        if (part->noun.kind == SKIT_NOUN_HE_OR_SHE)
            return skit_player_of(d, part->noun.head->person);
    return NULL;
}

/* Those who are introduced together as an object: "meets NED and NINA". */
static SkitPeople listed_in(SkitDirector *d, const SkitParts *parts)
{
    SkitPeople people = {0};
    SKIT_EACH (const SkitPart, part, *parts)
        for (const SkitNoun *noun = part->noun.also ? &part->noun : NULL; noun; noun = noun->also)
            if (noun->kind == SKIT_NOUN_NAMED && noun->head->capitals)
                skit_people_add(d->arena, &people, noun->head->person);
    return people;
}

void skit_remember_people(SkitDirector *d, const SkitDeed *deed)
{
    const SkitClause *clause = deed->clause;
    const SkitNoun *doer = &deed->meaning.doer;
    bool pointed_out = doer->indefinite && deed->sentence->clauses.count == 1 &&
                       !skit_word_is(doer->head, SKIT_WORD_INTANGIBLE) &&
                       !skit_word_is(doer->head, SKIT_WORD_PAUSE) && doer->kind != SKIT_NOUN_PROP;
    if (doer->kind > SKIT_NOUN_EVERYONE &&
        (clause->verb ? clause->first == deed->sentence->first : pointed_out))
        d->topic_is_stale = true;
    /* "Otto's phone rings" is about Otto. */
    if (!deed->doers.count && doer->owner && doer->owner->possessive && doer->owner->person)
        skit_mention(d, doer->owner->person, true);
    mention_parts(d, deed, &clause->setting);
    SkitPerson *other = mention_parts(d, deed, &clause->parts);
    if (deed->doers.count == 1 || doer->also)
        SKIT_EACH (SkitPerson *, person, deed->doers)
            skit_mention(d, *person, deed->doers.count == 1);

    /* In "Voss glares at him. He shrinks", he is the same man. */
    SkitPlayer *held_over =
        deed->doers.count == 1 && doer->kind == SKIT_NOUN_NAMED ? pronoun_object(d, deed) : NULL;
    if (held_over && !skit_person_pronouns(deed->doers.items[0]))
        held_over->salience = d->mentions + subject_lead + 1;

    bool passer_by = doer->indefinite;
    SkitPeople listed = listed_in(d, &clause->parts);
    if (listed.count > 1 && deed->doers.count <= 1) {
        d->group = listed;
    } else if (deed->doers.count > 1) {
        d->group = d->last_group = deed->doers;
    } else if (deed->doers.count == 1 && skit_player_of(d, other)) {
        d->group = (SkitPeople){0};
        SKIT_PUSH(d->arena, d->group, deed->doers.items[0]);
        SKIT_PUSH(d->arena, d->group, other);
    } else if (deed->doers.count == 1 && !passer_by &&
               !skit_people_have(&d->group, deed->doers.items[0])) {
        d->group = (SkitPeople){0};
    }
}

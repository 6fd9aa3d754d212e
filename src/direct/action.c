/* Plays a paragraph: its sentences in order, their clauses in order, and the sounds among them. */
#include "base/names.h"
#include "direct/perform.h"
#include "direct/phrasebook.h"
#include "direct/props.h"
#include "direct/traffic.h"

static const float played_sec = 0.6f, direction_sec = 0.3f, longest_unplayed_sec = 2;
static const float unplayed_words_a_sec = 10, long_pause_times = 2;

typedef struct {
    SkitDirector *d;
    const SkitParagraph *paragraph;
    const SkitSentence *sentence;
    const SkitWord *unheard; /* The first word of the sentence not yet listened to. */
    bool denied;             /* It or the next says that nobody floats. */
    bool paused;
    bool last_played;           /* The clause before did. */
    const SkitClause *unplayed; /* The first in this sentence. */
} Playing;

/* In capitals, and not the name of a person or a thing: "a gold RING". */
static const char *sound_of(const Playing *p, const SkitWord *word)
{
    if (!word->capitals || word->person || word->possessive)
        return NULL;
    bool thing =
        skit_word_is(word, SKIT_WORD_PORTABLE) || skit_thing_named(&p->d->things, word, word);
    bool determined =
        skit_word_is_determiner(word - 1) || word[-1].possessive ||
        (word->form == SKIT_FORM_BASE && !word[-1].mark && skit_word_is_determiner(word - 2));
    if ((thing && determined) || skit_word_is(word + 1, SKIT_WORD_CAMERA) ||
        skit_word_is(word - 1, SKIT_WORD_NOBODY))
        return NULL;
    return skit_sound_named(&p->d->things, word);
}

static const char *next_sound(Playing *p, const SkitWord *end)
{
    const char *sound = NULL;
    while (!sound && p->unheard < end)
        sound = sound_of(p, p->unheard++);
    return sound;
}

/* The first is heard with the act that made it, if there was one. */
static void play_sounds(Playing *p, const SkitWord *end, bool with_act)
{
    SkitDirector *d = p->d;
    for (const char *sound; (sound = next_sound(p, end)); with_act = false) {
        const SkitCue *last = skit_cue_at(d, d->beat.last);
        size_t act = d->beat.last;
        d->beat.together |= with_act || (last->state && p->last_played);
        bool accompanies = with_act && last->character;
        skit_add_sound(d, sound);
        if (accompanies)
            d->beat.last = act; /* What comes next waits for the act, not for its sound. */
    }
}

static const SkitClause *landing_from(const SkitSentence *sentence, const SkitClause *clause)
{
    for (; clause < sentence->clauses.items + sentence->clauses.count; clause++) {
        SkitMeaning meaning = skit_clause_meaning(clause, true);
        if (skit_is_landing(clause, &meaning))
            return clause;
    }
    return NULL;
}

static bool play_float(Playing *p, const SkitDeed *deed)
{
    SkitDirector *d = p->d;
    if (!skit_is_float(deed->clause, &deed->meaning))
        return false;
    if (skit_is_about_gravity(deed->clause) && (p->denied || skit_all_stay_down(d)))
        return true; /* The gravity hiccups, but nothing floats. */
    bool was_up = d->flight.under_way;
    if (!was_up && !deed->clause->subject.also &&
        skit_word_listed(deed->clause->subject.head, "airy"))
        return false;
    if (was_up && (skit_play_slip(d, deed) || skit_prop_is_adrift(d, &deed->clause->subject)))
        return true;
    const SkitClause *landing = landing_from(deed->sentence, deed->clause);
    if (!was_up)
        play_sounds(p, landing ? landing->first : deed->sentence->end, false);
    skit_play_float(d, p->paragraph, deed);
    if (!was_up)
        skit_play_slip(d, deed);
    /* A prop that is said to float has to be there. */
    for (const SkitNoun *noun = &deed->clause->subject; noun; noun = noun->also)
        if (noun->kind == SKIT_NOUN_PROP && noun->thing)
            skit_prop_meant(d, noun, NULL);
    SKIT_EACH (SkitPerson *, person, deed->doers) {
        SkitPlayer *player = skit_player_of(d, *person);
        if (player && player->on_stage && skit_is_afloat(d, *person))
            skit_play_drift(d, deed, player);
    }
    return true;
}

static bool play_landing(Playing *p, const SkitDeed *deed)
{
    bool floater = deed->doers.count == 0 || skit_is_about_gravity(deed->clause);
    SKIT_EACH (SkitPerson *, person, deed->doers)
        floater |= skit_is_afloat(p->d, *person);
    if (!p->d->flight.under_way || !floater || !skit_is_landing(deed->clause, &deed->meaning))
        return false;
    skit_play_landing(p->d, deed, next_sound(p, deed->sentence->end));
    return true;
}

static const SkitWord *pause_in(const SkitClause *clause)
{
    if (clause->subject.kind == SKIT_NOUN_OTHER &&
        skit_word_is(clause->subject.head, SKIT_WORD_PAUSE))
        return clause->subject.head;
    const SkitPart *part = clause->verb ? clause->parts.items : clause->setting.items;
    bool taken = clause->verb && (skit_word_is(clause->verb, SKIT_WORD_BE) ||
                                  skit_same(clause->verb->lemma, "take"));
    bool object = part && part->noun.kind && (!clause->verb || (taken && !part->preposition));
    return object && skit_word_is(part->noun.head, SKIT_WORD_PAUSE) ? part->noun.head : NULL;
}

/* A line's pauses come before it, and are the speech's to play. */
static bool play_pause(Playing *p, const SkitDeed *deed)
{
    const SkitWord *word = pause_in(deed->clause);
    bool of_something = deed->clause->verb && deed->clause->verb[1].form == SKIT_FORM_ING;
    if (p->d->beat.is_line || of_something ||
        (!(word && word->noun->value > 0) && skit_plays(&deed->meaning) != SKIT_PLAYS_PAUSE))
        return false;
    if (!p->paused)
        skit_add_pause(p->d, word && word->noun->value > 0 ? skit_pause_sec(word) : played_sec);
    p->paused = true;
    return true;
}

float skit_pause_sec(const SkitWord *word)
{
    bool lengthy =
        skit_word_means(word - 1, "long") || (!word[-1].mark && skit_word_means(word - 2, "long"));
    return word->noun->value * (lengthy ? long_pause_times : 1);
}

/* "Stoops to pick it up" does pick it up; "wants to" and "turns to go" do not. */
static bool is_carried_out(const Playing *p, const SkitDeed *deed)
{
    SkitPlay plays = skit_plays(&deed->meaning);
    bool follows_through = plays == SKIT_PLAYS_LOOK || plays == SKIT_PLAYS_GESTURE ||
                           plays == SKIT_PLAYS_TURN || plays == SKIT_PLAYS_PROP ||
                           plays == SKIT_PLAYS_USE || plays == SKIT_PLAYS_POSTURE;
    /* "Turns to leave" and "moves to hug him" and "goes to sit, but" stop at the intention. */
    const SkitClause *before = deed->clause - (deed->clause > p->sentence->clauses.items);
    follows_through &= plays != SKIT_PLAYS_GESTURE || !before->verb || before->parts.count ||
                       skit_word_inflects(before->verb, "stop") ||
                       skit_word_inflects(before->verb, "pause");
    const SkitWord *after =
        deed->clause->end + (deed->clause->end < p->sentence->end && deed->clause->end->mark);
    follows_through &= !deed->meaning.suffered && !skit_word_spelled(after, "but");
    return skit_clause_happens(deed->clause) &&
           (plays == SKIT_PLAYS_EXIT ||
            !skit_parts_name(&deed->clause->parts, SKIT_WORD_OFFSCREEN)) &&
           (!deed->clause->purpose || (p->last_played && follows_through));
}

/* "Stops dancing". */
static bool leaves_off(const SkitClause *clause)
{
    return clause->verb && clause->verb[1].form == SKIT_FORM_ING &&
           (skit_word_inflects(clause->verb, "stop") || skit_word_inflects(clause->verb, "quit") ||
            skit_word_inflects(clause->verb, "finish"));
}

/* "The phone rings" and "an alarm goes off" need no capitals. */
static bool play_noise(Playing *p, const SkitClause *clause)
{
    const char *sound = skit_noise_in(p->d, clause);
    for (const SkitWord *word = clause->first; sound && word < clause->end; word++)
        if (sound_of(p, word))
            return false;
    return sound && skit_add_sound(p->d, sound);
}

static bool play_deed(Playing *p, const SkitDeed *deed)
{
    SkitDirector *d = p->d;
    SkitPlay plays = skit_plays(&deed->meaning);
    if (skit_play_traffic(d, deed) || skit_play_prop_state(d, deed->clause) || play_pause(p, deed))
        return true;
    if (skit_door_opens_for_entrance(d, deed) || skit_play_door_alone(d, deed->clause))
        return true;
    if (skit_play_gunshot_wound(d, deed) || skit_play_arrival(d, deed) ||
        skit_play_prop_in_hand(d, deed->clause))
        return true;
    if (leaves_off(deed->clause))
        return skit_leave_off(d, deed);
    if (plays == SKIT_PLAYS_FLOAT)
        return play_float(p, deed);
    if (plays == SKIT_PLAYS_STAY_DOWN)
        return true; /* The float or the gag has looked ahead to it. */
    if (deed->clause->subject.kind == SKIT_NOUN_PROP && deed->clause->verb &&
        plays != SKIT_PLAYS_NOTHING && skit_play_slip(d, deed))
        return true;
    if (plays == SKIT_PLAYS_LAND)
        return play_landing(p, deed);
    return plays != SKIT_PLAYS_NOTHING && plays != SKIT_PLAYS_UNSHOWN && skit_perform(d, deed);
}

/* Whoever is named as doing something, or is all that a sentence is about, is there. */
static void see_doers(Playing *p, const SkitDeed *deed)
{
    const SkitClause *clause = deed->clause;
    skit_let_in(p->d, deed);
    for (const SkitNoun *noun = skit_people_shown(clause); noun; noun = noun->also)
        if (noun->kind == SKIT_NOUN_NAMED && skit_find_on_stage(p->d, noun->head->person))
            skit_mention(p->d, noun->head->person, true);
    SKIT_EACH (const SkitPart, part, clause->parts)
        if (part->noun.kind == SKIT_NOUN_NAMED && part->noun.also && part->noun.head->capitals &&
            skit_word_is_plural(part->noun.head))
            for (const SkitNoun *noun = &part->noun; noun; noun = noun->also)
                if (noun->kind == SKIT_NOUN_NAMED)
                    skit_find_on_stage(p->d, noun->head->person);
    if (skit_plays(&deed->meaning) == SKIT_PLAYS_ENTER ||
        deed->meaning.doer.kind != SKIT_NOUN_NAMED)
        return;
    const SkitWord *next = deed->meaning.doer.head + 1;
    bool past = next->form == SKIT_FORM_ED || skit_word_spelled(next, "was") ||
                skit_word_spelled(next, "were");
    bool absent = skit_parts_name(&clause->parts, SKIT_WORD_ABSENT) ||
                  (clause->verb && skit_word_is(clause->verb, SKIT_WORD_ABSENT));
    bool alone = clause == p->sentence->clauses.items && !skit_word_is_plain(next);
    /* "Dad knows best" and "Dad is right" do not bring him in, though "Dad is at the door" does. */
    bool reported = clause->verb && !skit_plays(&deed->meaning) &&
                    (deed->meaning.verb || skit_word_is_auxiliary(clause->verb)) &&
                    !skit_part_after(&clause->parts, SKIT_WORD_POSITION);
    if (!past && !absent && (clause->verb || alone))
        SKIT_EACH (SkitPerson *, person, deed->doers)
            if (!reported || (*person)->scene == p->d->cast.scene || !p->d->player_count)
                skit_find_on_stage(p->d, *person);
}

static void play_clause(Playing *p, const SkitClause *clause)
{
    SkitDirector *d = p->d;
    SkitDeed deed = skit_read_deed(d, p->sentence, clause);
    size_t before = d->beat.last;
    bool happens = is_carried_out(p, &deed), played = false;
    if (happens) {
        see_doers(p, &deed);
        const SkitCue *last = skit_cue_at(d, before);
        bool moved = last->type == SKIT_CUE_ENTER || last->type == SKIT_CUE_EXIT ||
                     skit_plays(&deed.meaning) == SKIT_PLAYS_PROP;
        d->beat.together |= clause->meanwhile && p->last_played && !moved;
        played = play_deed(p, &deed) || skit_play_bloodshed(d, clause) || play_noise(p, clause);
        skit_note_circumstances(d, &deed);
        skit_note_prop_place(d, clause);
    }
    if (!p->unplayed &&
        (played ? skit_is_unheard(d, &deed) : skit_is_missed(d, &deed, p->last_played)))
        p->unplayed = clause;
    skit_remember_people(d, &deed);

    /* A sound before the landing in its sentence is the one that they land on. */
    bool saved = d->flight.under_way && landing_from(p->sentence, clause + 1);
    if (!skit_clause_happens(clause) && clause->subject.kind != SKIT_NOUN_NOBODY)
        p->unheard = MAX(p->unheard, clause->end);
    else if (!saved)
        play_sounds(p, clause->end,
                    d->beat.last != before && skit_cue_at(d, d->beat.last)->type != SKIT_CUE_SOUND);
    p->last_played = played;
    d->beat.together &= skit_cue_at(d, d->beat.last)->type == SKIT_CUE_PAUSE && played;
}

static bool denies_float(const SkitParagraph *paragraph)
{
    SKIT_EACH (const SkitSentence, sentence, paragraph->sentences)
        SKIT_EACH (const SkitClause, clause, sentence->clauses)
            if (skit_denies_float(clause))
                return true;
    return false;
}

void skit_play_sentences(SkitDirector *d, const SkitParagraph *paragraph, const char *text)
{
    Playing p = {.d = d, .paragraph = paragraph, .denied = denies_float(paragraph)};
    p.denied |=
        paragraph == d->paragraph && paragraph + 1 < d->scene_end && denies_float(paragraph + 1);
    SKIT_EACH (const SkitSentence, sentence, paragraph->sentences) {
        d->mentions += 2;
        p.sentence = sentence;
        p.unheard = sentence->first;
        p.unplayed = NULL;
        p.last_played = false;
        SkitOutcome outcome = {sentence, .first_cue = d->scene->cues.count};
        SKIT_EACH (const SkitClause, clause, sentence->clauses) {
            play_clause(&p, clause);
            outcome.played |= p.last_played;
        }
        play_sounds(&p, sentence->end, false);
        skit_straighten_up(d, outcome.first_cue);
        outcome.unplayed = p.unplayed;
        skit_account_for(d, paragraph, &outcome, text);
    }
}

/* Whether the paragraph carries on a float that has no landing written. */
static bool stays_in_air(const SkitParagraph *paragraph)
{
    SKIT_EACH (const SkitSentence, sentence, paragraph->sentences) {
        SKIT_EACH (const SkitClause, clause, sentence->clauses) {
            SkitMeaning meaning = skit_clause_meaning(clause, true);
            bool drifts = skit_plays(&meaning) == SKIT_PLAYS_WALK &&
                          skit_word_inflects(clause->verb, "drift");
            bool airborne = meaning.verb && meaning.verb->airborne;
            if (drifts || airborne || skit_plays(&meaning) >= SKIT_PLAYS_FLOAT)
                return true;
        }
    }
    return false;
}

static float unplayed_sec(const SkitParagraph *paragraph)
{
    bool direction = true;
    SKIT_EACH (const SkitWord, word, paragraph->words)
        direction &= word->mark || word->capitals || strlen(word->text) == 1;
    if (direction && paragraph->words.count > 1)
        return direction_sec;
    float sec = played_sec + (float)paragraph->words.count / unplayed_words_a_sec;
    return fminf(roundf(sec * 10) / 10, longest_unplayed_sec);
}

void skit_play_action(SkitDirector *d, const SkitParagraph *paragraph, const char *text)
{
    if (!d->flight.will_land && !stays_in_air(paragraph))
        skit_close_float(d);
    SkitCue cue = skit_cue(SKIT_CUE_ACTION);
    cue.text = text;
    skit_begin_beat(d, cue);
    size_t lead = d->beat.lead;
    skit_play_sentences(d, paragraph, text);
    skit_see_passers_off(d);
    if (paragraph == d->paragraph && d->directions.narrating)
        skit_tell(d, text);
    SkitCue *action = skit_cue_at(d, lead);
    action->duration_sec =
        skit_or(action->duration_sec, d->beat.last > lead ? played_sec : unplayed_sec(paragraph));
}

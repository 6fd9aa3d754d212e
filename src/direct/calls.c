/* Telephone calls. Scripts say that a phone rings and that somebody hangs up, and leave the reader
 * to gather that it is held in between, and that the other speaker is not in the room. */
#include "base/names.h"
#include "direct/perform.h"

static const float lifting_sec = 0.2f;

typedef enum { NO_SIGN, MENTIONED, RINGS, TAKEN, HUNG_UP } Sign;

typedef struct {
    SkitParagraph *first, *end;
    Sign opened_by;
    bool hung_up;
    bool intercut; /* It goes on from the scene before, which showed the other end. */
} Call;

static bool is_speech(const SkitParagraph *paragraph)
{
    return paragraph->element->type == SKIT_SCRIPT_CHARACTER;
}

static Sign sign_in_clause(const SkitClause *clause)
{
    SkitMeaning meaning = skit_clause_meaning(clause, false);
    if (!clause->verb || !skit_clause_happens(clause))
        return NO_SIGN;
    if (skit_plays(&meaning) == SKIT_PLAYS_REST && SKIT_FIND(meaning.verb->with, "phone"))
        return HUNG_UP;
    bool lifted = skit_plays(&meaning) == SKIT_PLAYS_PROP && skit_same(meaning.verb->as, "take") &&
                  skit_word_means(meaning.object.head, "phone");
    if (lifted || (meaning.verb && skit_same(meaning.verb->as, "phone")))
        return TAKEN;
    return skit_word_means(clause->subject.head, "phone") &&
                   skit_word_inflects(clause->verb, "ring")
               ? RINGS
               : NO_SIGN;
}

/* A paragraph may end one call and start the next, so it is the last sign that is returned. */
static Sign sign_in(const SkitParagraph *paragraph, bool *hangs_up)
{
    Sign sign = NO_SIGN;
    SKIT_EACH (const SkitWord, word, paragraph->words)
        if (skit_word_means(word, "phone"))
            sign = MAX(sign, skit_word_means(word + 1, "call") ? TAKEN : MENTIONED);
    SKIT_EACH (const SkitSentence, sentence, paragraph->sentences) {
        SKIT_EACH (const SkitClause, clause, sentence->clauses) {
            Sign found = sign_in_clause(clause);
            *hangs_up |= found == HUNG_UP;
            sign = found && sign == HUNG_UP ? found : MAX(sign, found);
        }
    }
    return sign;
}

static bool speaks_outside(const SkitDirector *d, const Call *call, const SkitPerson *person)
{
    for (const SkitParagraph *paragraph = d->paragraph; paragraph < d->scene_end; paragraph++)
        if ((paragraph < call->first || paragraph >= call->end) && is_speech(paragraph) &&
            skit_people_have(&paragraph->people, person))
            return true;
    return false;
}

/* Of two speakers, the one whom the action never shows, and who says nothing but in the call. */
static SkitPerson *far_end(const SkitDirector *d, const Call *call, const SkitPeople *speakers)
{
    bool here[] = {skit_is_here(d, speakers->items[0], d->scene_end),
                   skit_is_here(d, speakers->items[1], d->scene_end)};
    SkitPerson *other = speakers->items[here[0]];
    return here[0] != here[1] && !speaks_outside(d, call, other) ? other : NULL;
}

/* Returns whether anybody speaks into the phone. */
static bool settle(SkitDirector *d, const Call *call)
{
    SkitPeople speakers = {0};
    bool answered = false;
    for (const SkitParagraph *cue = call->first; cue < call->end && speakers.count < 3; cue++) {
        if (is_speech(cue) && skit_is_offscreen(d, cue, cue->people.items[0]))
            answered = true;
        else if (is_speech(cue))
            skit_people_add(d->arena, &speakers, cue->people.items[0]);
    }
    bool two_ended = call->intercut || (call->hung_up && call->opened_by && !answered);
    SkitPerson *far = speakers.count == 2 && two_ended ? far_end(d, call, &speakers) : NULL;
    if (far)
        far->away_in = d->cast.scene;
    else if (speakers.count != 1 || !(call->hung_up || call->intercut || call->opened_by == TAKEN ||
                                      (call->opened_by == RINGS && answered)))
        return false;

    SkitParagraph *last = NULL;
    for (SkitParagraph *cue = call->first; cue < call->end; cue++) {
        if (is_speech(cue)) {
            cue->caller = speakers.items[speakers.items[0] == far];
            last = cue;
        }
    }
    if (last)
        last->ends_call = !call->hung_up;
    return last;
}

void skit_find_calls(SkitDirector *d, SkitParagraph *first, bool intercut)
{
    enum { most_calls = 32 };
    Call call = {first, .intercut = intercut && d->phone_is_up};
    bool spoken = false;
    size_t count = 0;
    for (SkitParagraph *paragraph = first; paragraph < d->scene_end && count < most_calls;
         paragraph++) {
        bool hangs_up = false;
        Sign sign = sign_in(paragraph, &hangs_up);
        if (hangs_up || (sign >= RINGS && spoken && !call.intercut)) {
            call.end = paragraph;
            call.hung_up = hangs_up;
            settle(d, &call);
            count++;
            call = (Call){paragraph};
            spoken = false;
        }
        if (sign && sign != HUNG_UP && !(spoken && call.opened_by >= RINGS) && !call.intercut) {
            call.first = paragraph;
            call.opened_by = MAX(sign, spoken ? NO_SIGN : call.opened_by);
            spoken = false;
        }
        spoken |= is_speech(paragraph);
    }
    call.end = (SkitParagraph *)d->scene_end;
    d->call_goes_on = settle(d, &call);
    d->phone_is_up = call.opened_by || call.intercut;
}

void skit_hold_phone(SkitDirector *d)
{
    SkitPerson *caller = d->paragraph->caller;
    SkitPlayer *player = caller ? skit_player_of(d, caller) : NULL;
    if (!player || !player->on_stage || skit_is_dead(player) ||
        (player->gesture.cue &&
         skit_same(skit_cue_at(d, player->gesture.cue - 1)->gesture, "phone")))
        return;
    SkitCue pause = skit_cue(SKIT_CUE_PAUSE);
    pause.duration_sec = lifting_sec;
    pause.implied = true;
    skit_begin_beat(d, pause);
    const char *kind = "phone";
    const SkitSceneProp *phone = skit_hand_kind(d, player, &(SkitStrings){&kind, 1});
    if (!phone)
        return;
    SkitCue cue = skit_cue_for(SKIT_CUE_PROP, player);
    cue.prop = phone->id;
    cue.prop_action = SKIT_PROP_USE;
    cue.gesture = kind;
    cue.held = cue.implied = true;
    skit_act(d, player, cue);
    player->gesture = (SkitLasting){d->scene->cues.count};
}

void skit_lower_phone(SkitDirector *d, const SkitParagraph *speech)
{
    SkitPlayer *player = speech->ends_call ? skit_player_of(d, speech->caller) : NULL;
    if (player && player->gesture.cue)
        player->gesture.last_beat = d->beat.number;
}

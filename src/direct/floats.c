/* Floats and their landings. However many sentences describe a float before its landing, they make
 * one cue, which each of them adds to. A cue lifts only those on stage as it starts, so whoever
 * goes up later has one of their own, and all of them land together. */
#include "base/names.h"
#include "direct/float_reading.h"

static const float lowest_m = 0.05f, highest_m = 2;
static const float after_sound_sec = 0.4f; /* The hiccup is heard, and then the feet leave. */
static const float hold_sec = 2;           /* They rise and hang before the next line. */
static const float wide_after_sec = 0.35f; /* The cut lands on the action, half way up. */
static const float brief_drop_sec = 2, brief_settle_sec = 2.5f;
static const float recovery_sec = 0.6f;

static bool is_said_to_float(const SkitFlight *flight, const SkitPerson *person)
{
    return skit_people_have(&flight->floaters, person) ||
           (flight->everyone && !skit_people_have(&flight->excepted, person));
}

/* As the float started. The first door that they have passed since then tells. */
static bool was_on_stage(const SkitDirector *d, const SkitPerson *person)
{
    for (size_t i = d->flight.cue; i < d->scene->cues.count; i++) {
        const SkitCue *cue = skit_cue_at(d, i);
        if ((cue->type == SKIT_CUE_ENTER || cue->type == SKIT_CUE_EXIT) &&
            skit_same(cue->character, person->id))
            return cue->type == SKIT_CUE_EXIT;
    }
    for (size_t i = 0; i < d->player_count; i++)
        if (d->players[i].person == person)
            return d->players[i].on_stage;
    return true;
}

static bool went_up_first(const SkitDirector *d, const SkitPerson *person)
{
    return is_said_to_float(&d->flight, person) && !skit_people_have(&d->flight.joined, person) &&
           was_on_stage(d, person);
}

bool skit_is_afloat(const SkitDirector *d, const SkitPerson *person)
{
    return d->flight.under_way &&
           (skit_people_have(&d->flight.joined, person) || went_up_first(d, person));
}

/* Seconds from the start of the beat, where its cues say; else negative. */
static float start_in_beat_sec(const SkitDirector *d, size_t index)
{
    float sec = 0;
    for (const char *wanted = skit_cue_at(d, index)->id; index > d->beat.lead; index--) {
        const SkitCue *cue = skit_cue_at(d, index);
        if (!skit_same(cue->id, wanted))
            continue;
        if (!cue->at.with)
            return -1;
        sec += cue->at.offset_sec;
        wanted = cue->at.with;
    }
    return sec;
}

/* The paragraph stays up this long into the float, which starts in it. */
static void hold_paragraph(SkitDirector *d, float sec)
{
    SkitCue *lead = skit_cue_at(d, d->beat.lead);
    float start_sec = start_in_beat_sec(d, d->flight.cue);
    if (lead->type != SKIT_CUE_ACTION)
        return;
    lead->duration_sec = fmaxf(skit_or(lead->duration_sec, 0), fmaxf(start_sec, 0) + sec);
    if (start_sec >= 0 || skit_given(skit_cue_at(d, d->flight.cue)->duration_sec))
        return;
    skit_add_pause(d, sec)->at = (SkitAnchor){.with = skit_cue_at(d, d->flight.cue)->id};
    d->beat.last = d->flight.cue;
}

static void start_float(SkitDirector *d, const SkitParagraph *paragraph, const SkitDeed *deed)
{
    const SkitCue *before = skit_cue_at(d, d->beat.last);
    SkitAnchor on_sound = {.with = before->id, .offset_sec = after_sound_sec};
    bool sounded = before->type == SKIT_CUE_SOUND;
    SkitCue *cue = skit_add_act(d, skit_cue(SKIT_CUE_FLOAT));
    if (sounded)
        cue->at = on_sound;

    SkitShotRequest wide = {.id = skit_format(d->arena, "%s-wide", cue->id),
                            .size = SKIT_LS,
                            .at = {.with = cue->id, .offset_sec = wide_after_sec},
                            .where = cue->where};
    SKIT_PUSH(d->arena, d->scene->shots, wide);
    bool lands_here =
        paragraph->last_landing && paragraph->last_landing->first > deed->clause->first;
    d->flight = (SkitFlight){.under_way = true,
                             .cue = d->beat.last,
                             .shot = d->scene->shots.count - 1,
                             .sentence = deed->sentence,
                             .excepted = skit_those_down(d),
                             .lines = d->lines,
                             .will_land =
                                 lands_here || (d->last_landing && d->last_landing > d->paragraph)};
    hold_paragraph(d, hold_sec);
}

/* The cue and its shot list nobody where they mean everyone. */
static void write_who(SkitDirector *d)
{
    const SkitFlight *flight = &d->flight;
    SkitPeople people = flight->everyone ? (SkitPeople){0} : flight->floaters;
    for (size_t i = 0; flight->everyone && i < d->player_count; i++)
        if (!skit_is_dead(&d->players[i]))
            SKIT_PUSH(d->arena, people, d->players[i].person);
    SkitStrings ids = {0};
    SKIT_EACH (SkitPerson *, person, people) {
        if (!went_up_first(d, *person))
            continue;
        skit_player_of(d, *person)->needed = true;
        if (!flight->everyone || flight->excepted.count)
            SKIT_PUSH(d->arena, ids, (*person)->id);
    }
    skit_cue_at(d, flight->cue)->characters = ids;
    d->scene->shots.items[flight->shot].subjects = ids;
}

static void join(SkitDirector *d, SkitPlayer *player)
{
    SkitCue cue = skit_cue(SKIT_CUE_FLOAT);
    SKIT_PUSH(d->arena, cue.characters, player->person->id);
    skit_add_act(d, cue);
    skit_people_add(d->arena, &d->flight.joined, player->person);
    d->flight.eventful = player->needed = true;
}

/* Somebody who has come in since, or has stood through a line, does not rise with the first. */
static void add_floaters(SkitDirector *d, const SkitSentence *sentence)
{
    SkitFlight before = d->flight;
    skit_read_floaters(d, sentence);
    SkitFlight said = d->flight;
    if (d->lines > before.lines)
        d->flight = before;
    write_who(d);
    SkitPeople on_stage = skit_people_on_stage(d);
    size_t last = d->beat.last;
    SKIT_EACH (SkitPerson *, person, on_stage) {
        if (!is_said_to_float(&said, *person) || skit_is_afloat(d, *person))
            continue;
        size_t other = d->beat.last;
        join(d, skit_player_of(d, *person));
        if (other != last)
            skit_cue_at(d, d->beat.last)->at = (SkitAnchor){.with = skit_cue_at(d, other)->id};
    }
}

static void read_length(SkitDirector *d, const SkitClause *clause)
{
    float sec = skit_written_float_sec(clause);
    if (sec > 0 && d->flight.cue > d->beat.lead) {
        d->flight.lasts_sec = sec;
        hold_paragraph(d, sec);
    } else if (sec > 0) {
        d->flight.eventful = true;
        skit_add_pause(d, sec);
    }
}

void skit_play_float(SkitDirector *d, const SkitParagraph *paragraph, const SkitDeed *deed)
{
    if (!d->flight.under_way)
        start_float(d, paragraph, deed);
    add_floaters(d, deed->sentence);
    read_length(d, deed->clause);
    SkitCue *cue = skit_cue_at(d, d->flight.cue);
    float height_m = skit_read_length_m(deed->sentence->first, deed->sentence->end);
    if (height_m > 0)
        cue->height_m = CLAMP(roundf(height_m * 100) / 100, lowest_m, highest_m);
    cue->props |= skit_props_float(d, deed->sentence);
}

static void lift(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player)
{
    if (d->flight.under_way) {
        join(d, player);
        return;
    }
    start_float(d, d->paragraph, deed);
    skit_people_add(d->arena, &d->flight.floaters, player->person);
    write_who(d);
}

void skit_float_in(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player)
{
    bool no_gravity = d->flight.under_way && is_said_to_float(&d->flight, player->person);
    if (skit_is_afloat(d, player->person) || !(no_gravity || deed->meaning.verb->airborne))
        return;
    size_t entrance = d->beat.last;
    d->beat.together = true;
    lift(d, deed, player);
    d->flight.eventful = true;
    d->beat.last = entrance;
}

void skit_float_out(SkitDirector *d, const SkitDeed *deed, SkitPlayer *player)
{
    if (deed->meaning.verb->airborne && !skit_is_afloat(d, player->person))
        lift(d, deed, player);
    d->flight.eventful |= skit_is_afloat(d, player->person);
}

/* Those who went up later hang as high as the first, and come down with them. */
static void land_all(SkitDirector *d, const char *until)
{
    const SkitCue *first = skit_cue_at(d, d->flight.cue);
    for (size_t i = d->flight.cue; i < d->scene->cues.count; i++) {
        SkitCue *cue = skit_cue_at(d, i);
        if (cue->type != SKIT_CUE_FLOAT)
            continue;
        cue->until = until;
        cue->height_m = first->height_m;
        cue->landing = first->landing;
    }
}

/* Gravity waits for everything that happens in the air. */
static const char *land_on(SkitDirector *d, const char *sound)
{
    bool first = d->beat.last == d->beat.lead;
    SkitCue *cue = sound ? skit_add_sound(d, sound) : skit_add_pause(d, recovery_sec);
    if (!first)
        cue->at = (SkitAnchor){0};
    d->beat.together = !sound;
    return cue->id;
}

void skit_play_landing(SkitDirector *d, const SkitDeed *deed, const char *sound)
{
    SkitFlight *flight = &d->flight;
    SkitLanding landing = skit_landing_in(deed->sentence);
    skit_cue_at(d, flight->cue)->landing = landing;
    flight->under_way = false;
    const SkitCue *last = skit_cue_at(d, d->beat.last);
    bool starts_here = flight->cue > d->beat.lead;

    if (flight->sentence == deed->sentence && !flight->eventful) {
        float sec = landing == SKIT_LANDING_SETTLE ? brief_settle_sec : brief_drop_sec;
        sec = flight->lasts_sec > 0 ? flight->lasts_sec : sec;
        skit_cue_at(d, flight->cue)->duration_sec = sec;
        hold_paragraph(d, sec + recovery_sec);
        d->beat.last = flight->cue;
        d->beat.together = false;
        if (sound)
            skit_add_sound(d, sound);
    } else if (!sound && !starts_here &&
               (d->beat.last == d->beat.lead || last->type == SKIT_CUE_SOUND)) {
        land_all(d, last->id);
    } else {
        land_all(d, land_on(d, sound));
    }
}

void skit_close_float(SkitDirector *d)
{
    if (d->flight.under_way && d->flight.eventful) {
        SkitCue pause = skit_cue(SKIT_CUE_PAUSE);
        pause.duration_sec = recovery_sec;
        land_all(d, skit_begin_beat(d, pause)->id);
    } else if (d->flight.under_way && d->flight.lasts_sec > 0) {
        skit_cue_at(d, d->flight.cue)->duration_sec = d->flight.lasts_sec;
    }
    d->flight.under_way = false;
}

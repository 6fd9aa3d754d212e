/* Floats and their landings. However many acts lift people before a landing, they make one cue. */
#include <glib.h>

#include "direct/model/staging.h"

static const float lowest_m = 0.05f;
static const float after_sound_sec = 0.4f, wide_after_sec = 0.35f;
static const float hang_sec = 1.3f; /* After the rise, and before the next line or the landing. */
static const float recovery_sec = 0.6f;

static void start_float(SkitStaging *s, const SkitAct *act)
{
    SkitCue before = s->scene.cues.items[s->last];
    SkitCue *cue = skit_stage_cue(s, act->move->cue, act->meanwhile);
    if (before.type == SKIT_CUE_SOUND)
        cue->at = (SkitAnchor){.with = before.id, .offset_sec = after_sound_sec};
    SKIT_PUSH(s->arena, s->scene.shots,
              (SkitShotRequest){skit_format(s->arena, "%s-wide", cue->id), SKIT_LS,
                                .at = {.with = cue->id, .offset_sec = wide_after_sec},
                                .where = cue->where});
    s->flight = s->scene.cues.count;
    s->wide = s->scene.shots.count;
    skit_stage_pause(s, hang_sec, false);
    s->last = s->flight - 1;
}

/* Somebody who came on after the others had left the floor cannot rise with them. */
static bool came_later(const SkitStaging *s, const SkitStagedPerson *person)
{
    for (const SkitCue *cue = s->scene.cues.items + s->flight; cue <= SKIT_LAST(s->scene.cues);
         cue++)
        if (cue->type == SKIT_CUE_ENTER && strcmp(cue->character, person->id) == 0)
            return true;
    return false;
}

void skit_stage_float(SkitStaging *s, const SkitAct *act)
{
    const SkitStagedPerson *named = SKIT_FIND(s->people, act->who);
    if (named && (!named->on_stage || (s->flight && came_later(s, named)))) {
        skit_refuse_act(s, act, "they are not on stage as the float starts");
        return;
    }
    if (!s->flight)
        start_float(s, act);

    SkitStrings floaters = {0};
    bool everyone = true;
    SKIT_EACH (SkitStagedPerson, person, s->people) {
        if (!person->on_stage || came_later(s, person))
            continue;
        person->afloat |= !named || person == named;
        everyone &= person->afloat;
        if (person->afloat)
            SKIT_PUSH(s->arena, floaters, person->id);
    }
    SkitCue *cue = &s->scene.cues.items[s->flight - 1];
    cue->characters = everyone ? (SkitStrings){0} : floaters;
    cue->props |= act->move->cue.props;
    if (act->amount > 0)
        cue->height_m = fmaxf((float)act->amount / 100, lowest_m);
    s->scene.shots.items[s->wide - 1].subjects = cue->characters;
}

/* They land on the sound before, where there is one, and after all that happens in the air. */
void skit_stage_landing(SkitStaging *s, SkitLanding landing)
{
    SkitCue *on = &s->scene.cues.items[s->last];
    if (on->type != SKIT_CUE_SOUND)
        on = skit_stage_pause(s, recovery_sec, false);
    bool opens_beat = s->last == s->lead + 1;
    if (!opens_beat)
        on->at = (SkitAnchor){0};
    s->scene.cues.items[s->flight - 1].until = on->id;
    s->scene.cues.items[s->flight - 1].landing = landing;
    s->flight = s->wide = 0;
    SKIT_EACH (SkitStagedPerson, person, s->people)
        person->afloat = false;
}

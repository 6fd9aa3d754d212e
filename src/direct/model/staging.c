/* The beats, as the heuristic director left them, and the ids and times of the cues between. */
#include "direct/model/staging.h"

#include <glib.h>

#include "base/names.h"
#include "direct/direct.h"

/* A paragraph that is acted out lasts as long as its acts, and at least this long. */
static const float acted_sec = 0.6f;
/* The next act need not wait for a float to end, only for the rise. */
static const float rise_sec = 0.7f;

static SkitCue *cue_at(const SkitStaging *s, size_t index)
{
    return &s->scene.cues.items[index];
}

bool skit_refuse_act(const SkitStaging *s, const SkitAct *act, const char *why)
{
    skit_error(s->diags, act->where, "model.unplayable", "%s%s%s in %s: %s",
               act->who ? act->who : "", act->who ? " " : "", act->move->name,
               s->outline->beats.items[act->beat].lead->id, why);
    return false;
}

static SkitCue *push_for(SkitStaging *s, SkitCue cue, const SkitCue *lead, const char *suffix)
{
    cue.id = skit_format(s->arena, "%s%s", lead->id, suffix);
    cue.key = skit_format(s->arena, "%s.%s", lead->key, suffix);
    cue.where = lead->where;
    cue.source_line = lead->source_line;
    SKIT_PUSH(s->arena, s->scene.cues, cue);
    return SKIT_LAST(s->scene.cues);
}

static SkitAnchor time_of(const SkitStaging *s, SkitCueType type, bool meanwhile)
{
    const SkitCue *last = cue_at(s, s->last);
    /* Nobody leaves or dies until the line is over. */
    if (cue_at(s, s->lead)->type == SKIT_CUE_LINE &&
        (type == SKIT_CUE_EXIT || type == SKIT_CUE_DIE))
        return (SkitAnchor){0};
    if (last->type == SKIT_CUE_FLOAT)
        return (SkitAnchor){.with = last->id, .offset_sec = rise_sec};
    bool at_once = meanwhile || s->last == s->lead || last->type == SKIT_CUE_EXPRESSION;
    return at_once ? (SkitAnchor){.with = last->id} : (SkitAnchor){.after = last->id};
}

SkitCue *skit_stage_cue(SkitStaging *s, SkitCue cue, bool meanwhile)
{
    const SkitCue *lead = s->outline->beats.items[s->beat].lead;
    char letter = skit_cue_letter(cue.type);
    cue.from = lead->id;
    cue.at = time_of(s, cue.type, meanwhile);
    s->last = s->scene.cues.count;
    return push_for(s, cue, lead, skit_format(s->arena, "%c%u", letter, ++s->counts[letter - 'a']));
}

SkitCue *skit_stage_pause(SkitStaging *s, float duration_sec, bool meanwhile)
{
    SkitCue *pause = skit_stage_cue(s, skit_cue(SKIT_CUE_PAUSE), meanwhile);
    pause->duration_sec = duration_sec;
    return pause;
}

/* Whatever the model has done with them, whoever is seen to speak is on stage. */
static void bring_on_speaker(SkitStaging *s, const SkitCue *line)
{
    SkitStagedPerson *speaker = SKIT_FIND(s->people, line->character);
    if (line->type != SKIT_CUE_LINE || line->offscreen || speaker->on_stage)
        return;
    SkitCue enter = skit_cue(SKIT_CUE_ENTER);
    enter.character = speaker->id;
    enter.implied = speaker->on_stage = speaker->seen = true;
    push_for(s, enter, line, "e0");
}

/* Speakers in chorus start with their line; a narrator's sentences, and captions, take turns. */
static void keep_words(SkitStaging *s, const SkitCue *cue)
{
    const SkitCue *lead = cue_at(s, s->lead), *before = SKIT_LAST(s->scene.cues);
    bool in_turn = lead->type != SKIT_CUE_LINE && before != lead;
    SkitAnchor at = in_turn ? (SkitAnchor){.after = before->id} : (SkitAnchor){.with = lead->id};
    SKIT_PUSH(s->arena, s->scene.cues, *cue);
    SKIT_LAST(s->scene.cues)->at = at;
}

static void keep_noted_act(SkitStaging *s, const SkitCue *cue)
{
    const SkitStagedPerson *person = SKIT_FIND(s->people, cue->character);
    if (!person->on_stage || person->dead)
        return;
    skit_stage_cue(s, *cue, true);
    s->last = s->lead;
}

/* A caption stands in for action that was not played, so it goes once the model has played it. */
static void begin_beat(SkitStaging *s, const SkitOutlineBeat *beat, bool acted)
{
    for (const SkitCue *cue = beat->lead; cue < beat->end; cue++)
        bring_on_speaker(s, cue);
    s->lead = s->last = s->scene.cues.count;
    memset(s->counts, 0, sizeof s->counts);
    SKIT_PUSH(s->arena, s->scene.cues, *beat->lead);
    for (const SkitCue *cue = beat->lead + 1; cue < beat->end; cue++)
        if (cue->type == SKIT_CUE_LINE || (cue->type == SKIT_CUE_CAPTION && !acted))
            keep_words(s, cue);
    for (const SkitCue *cue = beat->lead + 1; cue < beat->end; cue++)
        if (skit_outline_is_noted(s->outline, cue))
            keep_noted_act(s, cue);
}

/* A paragraph's time is its acts', unless it is being held for a shot. */
static void end_beat(SkitStaging *s)
{
    SkitCue *lead = cue_at(s, s->lead);
    SKIT_EACH (const SkitShotRequest, shot, s->scene.shots)
        if (skit_same(shot->at.with, lead->id))
            return;
    if (lead->type == SKIT_CUE_ACTION && s->last > s->lead)
        lead->duration_sec = acted_sec;
}

/* What a line, a title or the writer asks for stands. A float's wide goes with its float. */
static void keep_shots(SkitStaging *s)
{
    const SkitScene *was = s->outline->scene;
    SKIT_EACH (const SkitShotRequest, request, was->shots) {
        SkitShotRequest shot = *request;
        const char **names[] = {&shot.at.with, &shot.at.after, &shot.through};
        const SkitCue *start = SKIT_FIND(was->cues, shot.at.with);
        bool kept = !start || start->type != SKIT_CUE_FLOAT;
        for (size_t i = 0; i < SKIT_COUNT(names); i++) {
            const SkitCue *named = SKIT_FIND(was->cues, *names[i]);
            *names[i] = named && named->from ? named->from : *names[i];
            kept &= !named || named->from || named->type != SKIT_CUE_ENTER;
        }
        if (kept)
            SKIT_PUSH(s->arena, s->scene.shots, shot);
    }
}

static void open_scene(SkitStaging *s)
{
    const SkitOutline *outline = s->outline;
    s->scene = *outline->scene;
    memset(&s->scene.cues, 0, sizeof s->scene.cues);
    memset(&s->scene.shots, 0, sizeof s->scene.shots);
    keep_shots(s);
    SKIT_EACH (const char *const, id, outline->people) {
        const SkitOpening *opening = SKIT_FIND(s->scene.cast, *id);
        SKIT_PUSH(s->arena, s->people,
                  opening
                      ? (SkitStagedPerson){*id, .on_stage = true, .dead = opening->dead,
                                           .seen = true, .posture = opening->posture,
                                           .in = opening->posture == SKIT_SIT ? opening->at : NULL}
                      : (SkitStagedPerson){*id});
    }
    SKIT_EACH (const SkitPropPlacement, prop, outline->props)
        SKIT_PUSH(s->arena, s->props, *prop);
}

static void close_scene(SkitStaging *s)
{
    if (s->flight) {
        skit_stage_landing(s, SKIT_LANDING_SETTLE);
        SKIT_LAST(s->scene.cues)->at = (SkitAnchor){0}; /* After the last line, not under it. */
    }
    /* What somebody would have carried in does not come without them. */
    s->scene.props = (SkitPropPlacements){0};
    SKIT_EACH (const SkitPropPlacement, prop, s->outline->scene->props) {
        const SkitStagedPerson *holder = SKIT_FIND(s->people, prop->held_by);
        if (!holder || holder->seen)
            SKIT_PUSH(s->arena, s->scene.props, *prop);
    }
}

SkitStaging skit_stage_acts(SkitArena *arena, const SkitOutline *outline, const SkitActs *acts,
                            size_t beat_count, SkitDiags *diags)
{
    SkitStaging s = {arena, outline, diags};
    open_scene(&s);
    for (size_t beat = 0, act = 0; beat < beat_count; beat++) {
        s.beat = beat;
        begin_beat(&s, &outline->beats.items[beat],
                   act < acts->count && acts->items[act].beat == beat);
        for (; act < acts->count && acts->items[act].beat == beat; act++)
            skit_stage_act(&s, &acts->items[act]);
        end_beat(&s);
    }
    if (beat_count == outline->beats.count)
        close_scene(&s);
    return s;
}

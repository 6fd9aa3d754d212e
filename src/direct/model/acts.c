/* One act, as a cue. A choice that its kind has no use for is passed over, since the schema makes
 * a model fill in every one; an act that lacks what it needs is refused, in words for the model. */
#include <glib.h>

#include "base/names.h"
#include "direct/model/staging.h"

enum { most_turns = 20, longest_pause_sec = 10, longest_hold_beats = 12 };

static bool is_fixed(const SkitStaging *s, const char *name)
{
    return SKIT_FIND(s->outline->elements, name) || SKIT_FIND(s->outline->marks, name);
}

static bool is_on_stage(const SkitStaging *s, const char *id)
{
    const SkitStagedPerson *person = SKIT_FIND(s->people, id);
    return person && person->on_stage;
}

static bool is_at_hand(const SkitStaging *s, const SkitPropPlacement *prop)
{
    return !prop->held_by || is_on_stage(s, prop->held_by);
}

/* The act's target, where that is a place which is on stage and is not the doer. */
static const char *place_of(const SkitStaging *s, const SkitAct *act, const SkitCue *cue)
{
    const SkitPropPlacement *prop = SKIT_FIND(s->props, act->target);
    bool there =
        is_fixed(s, act->target) || is_on_stage(s, act->target) || (prop && is_at_hand(s, prop));
    return there && !skit_same(act->target, cue->character) ? act->target : NULL;
}

/* The same, or a direction. */
static const char *aim_of(const SkitStaging *s, const SkitAct *act, const SkitCue *cue)
{
    bool named = SKIT_FIND(s->people, act->target) || SKIT_FIND(s->props, act->target);
    return named ? place_of(s, act, cue) : act->target;
}

static const char *way_of(const SkitStaging *s, const SkitAct *act)
{
    const SkitElement *element = SKIT_FIND(s->outline->set->elements, act->target);
    const SkitFurniture *kind =
        element ? SKIT_LOOKUP(s->outline->cast, furniture, element->kind) : NULL;
    return (kind && kind->door) || SKIT_FIND(s->outline->set->marks, act->target) ? act->target
                                                                                  : NULL;
}

/* The beat at which something that goes on for `beats` more has ended; NULL for none. */
static const char *beat_after(const SkitStaging *s, int32_t beats)
{
    size_t beat = s->beat + 1 + (size_t)CLAMP(beats, 0, longest_hold_beats);
    return beat < s->outline->beats.count ? s->outline->beats.items[beat].lead->id : NULL;
}

static bool is_needed_alive(const SkitStaging *s, const char *id)
{
    const SkitOutline *outline = s->outline;
    for (const SkitCue *cue = outline->beats.items[s->beat].end;
         cue <= SKIT_LAST(outline->scene->cues); cue++)
        if (cue->type == SKIT_CUE_LINE && !cue->offscreen && skit_same(cue->character, id))
            return true;
    const SkitOpening *later = outline->next ? SKIT_FIND(outline->next->cast, id) : NULL;
    return later && later->stays && !later->dead;
}

static bool handle_prop(SkitStaging *s, const SkitAct *act, SkitCue *cue)
{
    SkitPropPlacement *prop = SKIT_FIND(s->props, act->prop ? act->prop : act->target);
    if (!prop)
        return skit_refuse_act(s, act, "it needs a prop");
    if (!is_at_hand(s, prop))
        return skit_refuse_act(s, act, "whoever has that prop is not on stage");
    if (skit_staged_mover(s, prop->id) && !cue->state)
        return skit_refuse_act(s, act, "nobody can pick that up; use move");
    const SkitPropKind *kind = skit_outline_prop_kind(s->outline, prop);
    if (cue->state && !(kind && SKIT_FIND(kind->states, cue->state)))
        return skit_refuse_act(s, act, "that prop has no such state");

    SkitPropAction action = cue->prop_action;
    bool goes = action == SKIT_PROP_PUT || action == SKIT_PROP_GIVE || action == SKIT_PROP_THROW;
    cue->prop = prop->id;
    cue->target = goes && !skit_same(act->target, prop->id) ? place_of(s, act, cue) : NULL;
    bool received = is_on_stage(s, cue->target);
    if (action == SKIT_PROP_GIVE && !received)
        return skit_refuse_act(s, act, "its target must be somebody else who is on stage");
    if (action == SKIT_PROP_STATE)
        prop->state = cue->state;
    else if (action == SKIT_PROP_TAKE || action == SKIT_PROP_USE || action == SKIT_PROP_PRODUCE)
        prop->held_by = cue->character;
    else
        prop->held_by = received ? cue->target : NULL;
    prop->on = cue->state ? prop->on : received ? NULL : cue->target;
    return true;
}

static bool drift(SkitStaging *s, const SkitAct *act, const SkitStagedPerson *person, SkitCue *cue)
{
    if (!person->afloat)
        return skit_refuse_act(s, act, "they are on the floor; float first, or walk");
    if (cue->spin && act->amount)
        cue->spin = CLAMP(act->amount, -most_turns, most_turns);
    cue->toward = act->move->kind == SKIT_MOVE_TOWARD ? place_of(s, act, cue) : NULL;
    cue->away = act->move->kind == SKIT_MOVE_AWAY ? place_of(s, act, cue) : NULL;
    return cue->spin || cue->toward || cue->away ||
           skit_refuse_act(s, act, "its target must be a person, prop or place on stage");
}

/* Fills in the cue, and notes what it changes. False where there is none to add. */
static bool fill_in(SkitStaging *s, const SkitAct *act, SkitStagedPerson *person, SkitCue *cue)
{
    switch (cue->type) {
    case SKIT_CUE_ENTER:
    case SKIT_CUE_EXIT:
        cue->via = way_of(s, act);
        person->on_stage = cue->type == SKIT_CUE_ENTER;
        person->seen = true;
        person->posture = SKIT_STAND;
        return true;
    case SKIT_CUE_WALK:
        cue->to = place_of(s, act, cue);
        person->posture = SKIT_STAND;
        return true;
    case SKIT_CUE_POSTURE:
        cue->on =
            is_fixed(s, act->target) || skit_staged_mover(s, act->target) ? act->target : NULL;
        person->in = cue->on || cue->posture != SKIT_SIT ? cue->on : person->in;
        person->posture = cue->posture;
        return true;
    case SKIT_CUE_GESTURE:
        cue->until = act->amount > 0 ? beat_after(s, act->amount) : NULL;
        cue->held = act->amount > 0 && !cue->until;
        cue->target = aim_of(s, act, cue);
        return true;
    case SKIT_CUE_EXPRESSION: cue->until = beat_after(s, MAX(act->amount, 1)); return true;
    case SKIT_CUE_TURN:
    case SKIT_CUE_LOOK: cue->target = aim_of(s, act, cue); return true;
    case SKIT_CUE_DRIFT: return drift(s, act, person, cue);
    case SKIT_CUE_DIE:
        person->dead = !is_needed_alive(s, person->id);
        return person->dead || skit_refuse_act(s, act, "the script needs them alive later");
    default: return true;
    }
}

static bool fill_in_thing(SkitStaging *s, const SkitAct *act, SkitCue *cue)
{
    if (cue->type == SKIT_CUE_PROP)
        return handle_prop(s, act, cue);
    cue->element = act->target;
    return SKIT_FIND(s->outline->elements, act->target) ||
           skit_refuse_act(s, act, "its target must be a door or a piece of furniture");
}

static bool is_about_thing(const SkitCue *cue)
{
    return cue->type == SKIT_CUE_PROP || cue->type == SKIT_CUE_USE;
}

/* Whoever drinks from a mug that they do not have picks it up first. */
static bool fetch_prop(SkitStaging *s, const SkitAct *act, const SkitCue *gesture, bool meanwhile)
{
    const SkitClipRow *clip = SKIT_LOOKUP(s->outline->cast, clips, gesture->gesture);
    SkitPropPlacement *prop = SKIT_FIND(s->props, act->prop);
    if (!clip || clip->hand != SKIT_LEAD_PROP || !prop || prop->held_by)
        return false;
    SkitCue take = skit_cue(SKIT_CUE_PROP);
    take.character = prop->held_by = gesture->character;
    take.prop = prop->id;
    take.implied = true;
    skit_stage_cue(s, take, meanwhile);
    return true;
}

static void perform(SkitStaging *s, const SkitAct *act, SkitStagedPerson *person, bool meanwhile)
{
    SkitCue cue = act->move->cue;
    bool comes_or_goes = cue.type == SKIT_CUE_ENTER || cue.type == SKIT_CUE_EXIT;
    if (comes_or_goes && person->on_stage == (cue.type == SKIT_CUE_ENTER))
        return; /* It is so already. */
    const char *why = NULL;
    if (person->dead)
        why = "they are dead";
    else if (!person->on_stage && !comes_or_goes)
        why = "they are off stage, and must enter first";
    else if (person->afloat && (comes_or_goes || cue.type == SKIT_CUE_WALK))
        why = "they are in the air; drift, or land first";
    if (why) {
        skit_refuse_act(s, act, why);
        return;
    }
    cue.character = person->id;
    /* Nobody does anything else on their way in. */
    const SkitCue *last = &s->scene.cues.items[s->last];
    meanwhile &= last->type != SKIT_CUE_ENTER || !skit_same(last->character, person->id);
    meanwhile &= !fetch_prop(s, act, &cue, meanwhile);
    if (is_about_thing(&cue) ? fill_in_thing(s, act, &cue) : fill_in(s, act, person, &cue))
        skit_stage_cue(s, cue, meanwhile);
}

static void perform_all(SkitStaging *s, const SkitAct *act)
{
    size_t before = s->last;
    SKIT_EACH (SkitStagedPerson, person, s->people)
        if (!person->dead && (person->on_stage || act->move->cue.type == SKIT_CUE_ENTER))
            perform(s, act, person, act->meanwhile || s->last != before);
}

/* A kettle boils, and a door opens, by itself. */
static void happen(SkitStaging *s, const SkitAct *act)
{
    SkitCue cue = act->move->cue;
    if (cue.type != SKIT_CUE_USE && !cue.state)
        skit_refuse_act(s, act, "it needs somebody to do it");
    else if (fill_in_thing(s, act, &cue))
        skit_stage_cue(s, cue, act->meanwhile);
}

void skit_stage_act(SkitStaging *s, const SkitAct *act)
{
    const SkitCue *cue = &act->move->cue;
    if (act->move->kind == SKIT_MOVE_LAND) {
        if (s->flight) /* The first to land has brought everyone down. */
            skit_stage_landing(s, cue->landing);
    } else if (cue->type == SKIT_CUE_FLOAT) {
        skit_stage_float(s, act);
    } else if (cue->type == SKIT_CUE_MOVE) {
        skit_stage_trip(s, act);
    } else if (cue->type == SKIT_CUE_SOUND) {
        skit_stage_cue(s, *cue, act->meanwhile);
    } else if (cue->type == SKIT_CUE_PAUSE) {
        skit_stage_pause(s, (float)CLAMP(act->amount, 1, longest_pause_sec), act->meanwhile);
    } else if (act->everyone) {
        perform_all(s, act);
    } else if (act->who) {
        perform(s, act, SKIT_FIND(s->people, act->who), act->meanwhile);
    } else {
        happen(s, act);
    }
}

#include "compile/beats.h"

#include "compile/blocking.h"

static const float establishing_sec = 2, shortest_shot_sec = 1, longest_beat_sec = 6;

static SkitShotPlan plan_request(const SkitCompiler *c, const SkitShotRequest *request)
{
    SkitShotPlan plan = {
        .start_frame = skit_anchor_frame(c, &request->at, 0),
        .size = request->size,
        .fixed = true,
        .push = request->push,
        .setup = SKIT_FIND(c->set->cameras, request->setup),
    };
    plan.end_frame = plan.start_frame + skit_some_frames(c, shortest_shot_sec);
    if (request->through)
        plan.end_frame =
            MAX(plan.end_frame, skit_timed(c, skit_cue_named(c, request->through))->end_frame);

    SkitGroup on_stage = skit_on_stage(c, plan.start_frame) & ~c->extras;
    SKIT_EACH (const char *const, id, request->subjects) {
        const SkitPlayer *player = skit_player(c, *id);
        plan.subjects |= player ? player->bit & on_stage : 0;
        plan.insert = plan.insert ? plan.insert : skit_thing(c, *id);
    }
    if (plan.subjects)
        plan.insert = NULL;
    else if (!plan.insert)
        plan.subjects = on_stage;
    plan.wide = plan.size >= SKIT_LS && plan.subjects == on_stage && !plan.insert;
    return plan;
}

static SkitShotPlan establishing(const SkitCompiler *c, int32_t start, int32_t end)
{
    return (SkitShotPlan){start,        end,          SKIT_LS, skit_on_stage(c, start) & ~c->extras,
                          .wide = true, .fixed = true};
}

/* Whether the film left these people here a scene ago, so that the place needs no introduction. */
static bool is_cut_back_to(const SkitCompiler *c)
{
    return c->earlier && c->earlier + 2 == c->out;
}

/* In order, each with the time that it must hold for. The scene opens wide unless it is told not
 * to. */
static SkitShotPlans plan_requests(SkitCompiler *c)
{
    SkitShotPlans asked = {0}, plans = {0};
    SKIT_EACH (const SkitShotRequest, request, c->scene->shots) {
        SkitShotPlan plan = plan_request(c, request);
        if (plan.start_frame < c->frames)
            SKIT_PUSH(c->arena, asked, plan);
    }
    SKIT_SORT_BY_FRAME(asked);

    int32_t shortest = skit_some_frames(c, shortest_shot_sec);
    /* The place is not seen until any title card has gone. */
    int32_t established = 0;
    SKIT_EACH (const SkitCaption, caption, c->out->captions)
        if (caption->card && caption->start_frame <= established)
            established = MAX(established, caption->end_frame);
    established += skit_frames(c, establishing_sec);
    if (is_cut_back_to(c) && !asked.count && !c->out->captions.count)
        return plans;
    SKIT_PUSH(c->arena, plans, establishing(c, 0, established));
    SKIT_EACH (SkitShotPlan, plan, asked) {
        SkitShotPlan *before = SKIT_LAST(plans);
        bool both_wide =
            before->wide && plan->size == before->size && !plan->setup && !plan->insert;
        if (both_wide && plan->start_frame <= before->end_frame) {
            before->end_frame = MAX(before->end_frame, plan->end_frame);
        } else if (plan->start_frame - before->start_frame < shortest) {
            /* It would leave the one before too short, so it takes that one's place. */
            plan->start_frame = before->start_frame;
            if (plan->start_frame == 0 && plan->size >= SKIT_LS)
                plan->end_frame = MAX(plan->end_frame, established);
            *before = *plan;
        } else {
            before->end_frame = MIN(before->end_frame, plan->start_frame);
            SKIT_PUSH(c->arena, plans, *plan);
        }
    }

    /* One that opens close shows the place next, if there is time. */
    int32_t from = plans.items->end_frame, to = from + skit_frames(c, establishing_sec);
    if (plans.items->size < SKIT_LS &&
        to <= (plans.count > 1 ? plans.items[1].start_frame : c->frames))
        SKIT_INSERT(c->arena, plans, 1, establishing(c, from, to));
    return plans;
}

static SkitBeats divide(SkitCompiler *c, const SkitShotPlans *requests)
{
    SKIT_LIST(int32_t) cuts = {0};
    SKIT_PUSH(c->arena, cuts, 0);
    SKIT_PUSH(c->arena, cuts, c->frames);
    SKIT_EACH (const SkitShotPlan, plan, *requests)
        SKIT_PUSH(c->arena, cuts, plan->start_frame);
    SKIT_EACH (const SkitEvent, event, c->events) {
        SKIT_PUSH(c->arena, cuts, event->start_frame);
        if (event->kind == SKIT_EVENT_LISTEN)
            SKIT_PUSH(c->arena, cuts, event->end_frame);
    }
    SKIT_SORT_BY_FRAME(cuts);

    SkitBeats beats = {0};
    int32_t step = c->timeline->style.character_step, longest = skit_frames(c, longest_beat_sec);
    for (size_t i = 1; i < cuts.count; i++) {
        int32_t start = cuts.items[i - 1], length = MIN(cuts.items[i], c->frames) - start;
        /* A long speech or silence can be cut inside. */
        int64_t pieces = (length + longest - 1) / longest, drawings = length / step;
        for (int64_t k = 0; length > 0 && k < pieces; k++)
            SKIT_PUSH(c->arena, beats,
                      (SkitBeat){start + (int32_t)(drawings * k / pieces) * step,
                                 start + (int32_t)(drawings * (k + 1) / pieces) * step});
    }
    return beats;
}

static void note_event(SkitBeat *beat, const SkitEvent *event, SkitShotSize closest)
{
    beat->felt |= event->felt;
    beat->closest = MAX(beat->closest, closest);
    switch (event->kind) {
    case SKIT_EVENT_SPEECH:
        beat->speaking |= event->who;
        beat->partner = event->partner;
        beat->seed = event->seed;
        return;
    case SKIT_EVENT_LISTEN: beat->listening = event->who; break;
    case SKIT_EVENT_FACE: beat->reacting |= event->who; break;
    case SKIT_EVENT_ACT: *(closest == SKIT_LS ? &beat->moving : &beat->acting) |= event->who; break;
    case SKIT_EVENT_MOVE: beat->moving |= event->who; break;
    case SKIT_EVENT_PROP:
    case SKIT_EVENT_SHOW:
        beat->thing = event->thing;
        beat->showing = event->who;
        break;
    case SKIT_EVENT_TRIP: beat->travels = true; break;
    }
    if (!beat->partner)
        beat->partner = event->partner;
}

/* A line tells if somebody else's face answers it, if the speaker's own has just changed, or if it
 * is the scene's last word. */
static void find_punchlines(SkitBeats *beats)
{
    for (size_t i = 0; i < beats->count; i++) {
        SkitBeat *beat = &beats->items[i];
        bool answered = i + 1 == beats->count || (beat[1].felt && !beat[1].speaking);
        beat->felt |=
            beat->speaking && (answered || (i > 0 && (beat[-1].reacting & beat->speaking)));
    }
}

SkitBeats skit_find_beats(SkitCompiler *c)
{
    SkitShotPlans requests = plan_requests(c);
    SkitBeats beats = divide(c, &requests);
    g_assert(beats.items);
    SKIT_EACH (SkitBeat, beat, beats)
        beat->present =
            (skit_on_stage(c, beat->start_frame) | skit_on_stage(c, beat->end_frame - 1)) &
            ~c->extras;
    SKIT_EACH (const SkitEvent, event, c->events) {
        SkitShotSize closest = event->kind == SKIT_EVENT_ACT ? skit_size_of_act(c, event) : SKIT_CU;
        for (size_t i = SKIT_BEGUN(beats, event->start_frame) - 1;
             i < beats.count && beats.items[i].start_frame < event->end_frame; i++)
            note_event(&beats.items[i], event, closest);
    }
    find_punchlines(&beats);
    SKIT_EACH (const SkitShotPlan, plan, requests) {
        size_t first = SKIT_BEGUN(beats, plan->start_frame) - 1;
        beats.items[first].request = plan;
        for (size_t i = first + 1; i < beats.count && beats.items[i].start_frame < plan->end_frame;
             i++)
            beats.items[i].held = true;
    }
    return beats;
}

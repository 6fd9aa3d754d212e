/* Chooses the cuts of a whole scene at once, by least cost. Every shot shows whoever speaks, acts
 * or moves in it; the costs say which of the shots that do is best, and how long it should run. */
#include "compile/beats.h"

typedef enum { WIDE, GROUP, PAIR, INSERT, REACTION, ASKED, KIND_COUNT } Kind;

static const float cut_cost = 0.35f;
static const float too_short_cost = 60, hurried_cost = 0.2f, too_long_cost = 30;
static const float shortest_sec = 1, unhurried_sec = 1.5f, tiring_sec = 7, longest_sec = 15;
static const float same_subjects_cost = 1.2f;
static const float straight_to_single_cost = 0.6f; /* From a wide, a two-shot comes first. */
static const float covered_cost = 0.7f;
static const float cut_in_cost = 0.2f;        /* From what somebody does to what they feel. */
static const float far_from_face_cost = 0.3f; /* For each second of feeling. */
static const float usual_line_sec = 2;
static const float reaction_worth = 0.5f;
static const float snug_pair_m = 1.3f, pair_within_m = 1.9f;
enum { most_beats = 96 };

/* What a run of beats has in it. */
typedef struct {
    size_t first, last;
    SkitGroup present, needed, acting, moving, showing, partner;
    const SkitThing *thing;
    bool several_things, travels;
    bool thing_acts; /* It is not just held up. */
    SkitShotSize closest;
    float felt_sec, covered_sec;
    float costs[KIND_COUNT]; /* Of showing all its beats as each kind. */
} Run;

/* The cheapest way to cover the scene up to a beat's end, with a last shot of some kind. */
typedef struct {
    float cost;
    SkitShotPlan plan;
    size_t first;
    Kind before;
} Step;
typedef Step Steps[KIND_COUNT];

static int count_of(SkitGroup group)
{
    return __builtin_popcount(group);
}

/* Each kind's cost for a second of this beat. */
static void beat_rates(const SkitBeat *beat, float rates[KIND_COUNT])
{
    static const float speech[KIND_COUNT] = {[WIDE] = 0.75f, [PAIR] = 0.16f, [ASKED] = 0.5f};
    static const float shared_speech[KIND_COUNT] = {[WIDE] = 0.75f, [GROUP] = 0.2f, [ASKED] = 0.5f};
    static const float felt[KIND_COUNT] = {[WIDE] = 1.2f, [PAIR] = 0.16f, [ASKED] = 0.9f};
    static const float shown[KIND_COUNT] = {
        [WIDE] = 1.8f, [GROUP] = 1.2f, [PAIR] = 1.3f, [ASKED] = 1.8f};
    static const float move[KIND_COUNT] = {[WIDE] = 0.02f};
    static const float act[KIND_COUNT] = {[WIDE] = 0.5f, [PAIR] = 0.08f, [ASKED] = 0.35f};
    static const float prop[KIND_COUNT] = {[WIDE] = 0.9f, [ASKED] = 0.9f};
    static const float idle[KIND_COUNT] = {[GROUP] = 0.15f, [PAIR] = 0.08f, [INSERT] = 0.4f};
    /* About one line in three would rather be a two-shot. Which goes by its own text, so a rewrite
     * leaves the others' cuts alone. */
    const float *row = beat->moving || beat->travels    ? move
                       : beat->showing                  ? shown
                       : beat->felt                     ? felt
                       : beat->speaking                 ? (beat->seed % 3 ? speech : shared_speech)
                       : beat->acting || beat->reacting ? act
                       : beat->thing                    ? prop
                                                        : idle;
    memcpy(rates, row, sizeof speech);
}

static void prepend(const SkitCompiler *c, Run *run, const SkitBeat *beat)
{
    run->present |= beat->present;
    run->needed |= beat->speaking | beat->reacting | beat->acting | beat->moving;
    run->acting |= beat->acting;
    run->moving |= beat->moving;
    run->showing |= beat->showing;
    run->travels |= beat->travels;
    run->thing_acts |= beat->thing && !beat->showing;
    run->closest = MAX(run->closest, beat->closest);
    run->partner = beat->partner ? beat->partner : run->partner;
    run->several_things |= beat->thing && run->thing && beat->thing != run->thing;
    run->thing = beat->thing ? beat->thing : run->thing;

    float rates[KIND_COUNT], sec = skit_seconds(c, beat->end_frame - beat->start_frame);
    beat_rates(beat, rates);
    run->felt_sec += beat->felt ? sec : 0;
    /* A caption would lie over the hands in anything closer than a long shot. */
    bool covered = (beat->acting || beat->thing) && !beat->speaking &&
                   skit_is_captioned(c, (SkitSpan){beat->start_frame, beat->end_frame});
    run->covered_sec += covered ? sec : 0;
    /* A line is lost in a wide however short it is. */
    if (beat->speaking && !beat->moving)
        run->costs[WIDE] += rates[WIDE] * fmaxf(usual_line_sec - sec, 0);
    for (Kind kind = 0; kind < KIND_COUNT; kind++)
        run->costs[kind] += rates[kind] * sec;
}

/* Whether a two-shot of these would have somebody else in the middle of it. */
static bool is_parted(const SkitCompiler *c, const SkitShotPlan *pair)
{
    const float well_behind_m = 0.8f;
    SkitGroup second = pair->subjects & (pair->subjects - 1);
    SkitVec3 a = skit_vec3_at(&c->players.items[__builtin_ctz(pair->subjects)].track->position,
                              pair->start_frame);
    SkitVec3 b =
        skit_vec3_at(&c->players.items[__builtin_ctz(second)].track->position, pair->start_frame);
    SKIT_EACH (const SkitPlayer, other, c->players) {
        if ((other->bit & (pair->subjects | c->extras)) ||
            !skit_on_stage_at(other->track, pair->start_frame))
            continue;
        SkitVec3 at = skit_vec3_at(&other->track->position, pair->start_frame);
        if ((at.x - a.x) * (at.x - b.x) < 0 && at.z > fminf(a.z, b.z) - well_behind_m)
            return true;
    }
    return false;
}

/* A wide that reaches for one far-off bystander leaves whoever acts too small to follow. */
static float remote_cost(const SkitCompiler *c, const Run *run, const SkitShotPlan *plan)
{
    const float far_off_m = 6, together_m = 3, cost_a_sec = 0.8f;
    enum { most_present = 6 };
    if (!(run->acting | run->moving) || run->travels || run->needed == run->present ||
        count_of(run->present) > most_present ||
        skit_spread_m(c, run->present, plan->start_frame) < far_off_m ||
        skit_spread_m(c, run->needed, plan->start_frame) > together_m)
        return 0;
    return cost_a_sec * skit_seconds(c, plan->end_frame - plan->start_frame);
}

/* Fills in a shot of this kind, and returns what it adds to the run's cost: INFINITY where it
 * cannot show the run. */
static float plan_kind(const SkitCompiler *c, const SkitBeats *beats, const Run *run, Kind kind,
                       SkitShotPlan *plan)
{
    const SkitShotPlan *request = beats->items[run->first].request;
    SkitGroup needed = run->needed | run->showing;
    SkitGroup pair = needed | (count_of(needed) == 1 ? run->partner & run->present : 0);
    *plan = request ? *request : (SkitShotPlan){.size = SKIT_LS};
    plan->start_frame = beats->items[run->first].start_frame;
    plan->end_frame = beats->items[run->last].end_frame;
    plan->axis = count_of(pair) == 2 ? pair : 0;
    plan->busy = needed;
    plan->closest = run->closest;
    plan->felt = run->felt_sec > 0;
    if ((request != NULL) != (kind == ASKED))
        return INFINITY;
    bool outstays = run->last > run->first && !beats->items[run->last].held;
    if (kind == WIDE || plan->wide) {
        plan->subjects = run->present;
        plan->wide = true;
        plan->deserted = !run->present && !run->thing && !run->travels;
        return kind == WIDE || outstays ? remote_cost(c, run, plan) : 0;
    }
    if (kind == ASKED)
        return outstays && (run->travels || (needed & ~plan->subjects)) ? INFINITY : 0;
    if (run->travels)
        return INFINITY;
    if (kind == INSERT) {
        *plan = (SkitShotPlan){plan->start_frame, plan->end_frame, SKIT_CU, .insert = run->thing};
        return run->thing && !run->several_things && !run->needed ? 0 : INFINITY;
    }

    if (kind == REACTION) {
        const SkitBeat *beat = &beats->items[run->first];
        plan->size = SKIT_MCU;
        plan->subjects = beat->listening;
        bool only_speech = run->first == run->last && run->needed == beat->speaking &&
                           !run->thing && !run->acting && !run->moving;
        return beat->listening && only_speech ? -reaction_worth : INFINITY;
    }

    plan->subjects = kind == PAIR ? pair : needed;
    int count = count_of(plan->subjects);
    if (run->thing_acts || count == 0 || (kind == PAIR && count != 2) ||
        (kind == GROUP && count == 2 && !run->moving))
        return INFINITY;
    if (run->moving)
        return plan->subjects == run->present
                   ? INFINITY
                   : 0.25f * skit_seconds(c, plan->end_frame - plan->start_frame);
    if (run->showing)
        plan->closest = SKIT_MS;
    plan->size = count == 1 && plan->closest <= SKIT_MCU ? SKIT_MCU
                 : count <= 2                            ? SKIT_MS
                                                         : SKIT_MLS;
    /* The further apart they are, the more it is a wide in all but name. */
    float apart_m = skit_spread_m(c, plan->subjects, plan->start_frame);
    if (count > 1 && apart_m > (pair_within_m + 0.7f * (float)(count - 2)) *
                                   fminf(c->timeline->aspect / 1.7f, 1))
        return INFINITY;
    /* A medium single has room for half of whoever stands next to them. */
    bool crowded = count == 1 && plan->size == SKIT_MS && skit_has_neighbour(c, plan);
    float a_sec = count > 2 ? 0.6f : crowded ? 0.2f : fmaxf(apart_m - snug_pair_m, 0);
    a_sec += count == 1 && skit_is_shoulder_to_shoulder(c, plan) ? 0.2f : 0;
    a_sec += count == 2 && is_parted(c, plan) ? 0.6f : 0;
    return a_sec * skit_seconds(c, plan->end_frame - plan->start_frame) +
           (plan->size > SKIT_MCU ? far_from_face_cost * run->felt_sec : 0);
}

static float length_cost(float sec)
{
    return cut_cost +
           (sec < shortest_sec    ? too_short_cost
            : sec < unhurried_sec ? hurried_cost
                                  : 0) +
           0.25f * fmaxf(sec - tiring_sec, 0) + (sec > longest_sec ? too_long_cost : 0);
}

static float transition_cost(const SkitCompiler *c, const SkitShotPlan *before,
                             const SkitShotPlan *after)
{
    if (after->fixed)
        return 0;
    if (after->felt && after->closest == SKIT_CU && after->size == SKIT_MCU &&
        before->size > SKIT_MCU && before->subjects == after->subjects)
        return cut_in_cost;
    bool alike = (before->size >= SKIT_LS) == (after->size >= SKIT_LS);
    if (alike && (before->size >= SKIT_LS ||
                  (before->subjects == after->subjects && before->insert == after->insert)))
        return same_subjects_cost;
    bool skips_pair = before->wide && after->axis && count_of(after->subjects) == 1;
    return skips_pair && !skit_is_upright(c) ? straight_to_single_cost : 0;
}

static void try_run(const SkitCompiler *c, const SkitBeats *beats, const Run *run, Steps *steps)
{
    for (Kind kind = 0; kind < KIND_COUNT; kind++) {
        Step step = {.first = run->first};
        float own = plan_kind(c, beats, run, kind, &step.plan);
        if (isinf(own))
            continue;
        own += run->costs[kind] + (step.plan.size < SKIT_LS ? covered_cost * run->covered_sec : 0) +
               length_cost(skit_seconds(c, step.plan.end_frame - step.plan.start_frame));
        for (step.before = 0; step.before < (run->first ? KIND_COUNT : 1); step.before++) {
            step.cost = own;
            if (run->first > 0) {
                const Step *before = &steps[run->first - 1][step.before];
                step.cost = own + before->cost + transition_cost(c, &before->plan, &step.plan);
            }
            if (step.cost < steps[run->last][kind].cost)
                steps[run->last][kind] = step;
        }
    }
}

/* Tries every shot that could end with this beat. */
static void try_shots_to(const SkitCompiler *c, const SkitBeats *beats, size_t last, Steps *steps)
{
    Run run = {.last = last};
    bool tried = false;
    for (run.first = last + 1; run.first-- > 0;) {
        const SkitBeat *beat = &beats->items[run.first];
        prepend(c, &run, beat);
        if (beat->held && !beat->request)
            continue;
        try_run(c, beats, &run, steps);
        float sec = skit_seconds(c, beats->items[last].end_frame - beat->start_frame);
        if (beat->request || (tried && (sec > longest_sec || last - run.first > most_beats)))
            return;
        tried = true;
    }
}

static SkitShotPlans choose_cuts(SkitCompiler *c, const SkitBeats *beats)
{
    g_autofree Steps *steps = g_new0(Steps, beats->count);

    for (size_t last = 0; last < beats->count; last++) {
        for (Kind kind = 0; kind < KIND_COUNT; kind++)
            steps[last][kind].cost = INFINITY;
        const SkitBeat *next = last + 1 < beats->count ? &beats->items[last + 1] : NULL;
        if (!next || next->request || !next->held)
            try_shots_to(c, beats, last, steps);
    }

    Kind kind = WIDE;
    for (Kind other = 0; other < KIND_COUNT; other++)
        if (steps[beats->count - 1][other].cost < steps[beats->count - 1][kind].cost)
            kind = other;
    SkitShotPlans plans = {0};
    for (size_t end = beats->count; end > 0;) {
        const Step *step = &steps[end - 1][kind];
        SKIT_PUSH(c->arena, plans, step->plan);
        end = step->first;
        kind = step->before;
    }
    SKIT_SORT_BY_FRAME(plans);
    return plans;
}

/* A wide that was asked for is one shot with a wide before it that already holds everyone, and with
 * a shot that it would leave too short, such as a quick line's. A deserted place is one shot
 * however long it is looked at. */
static void join_wides(const SkitCompiler *c, SkitShotPlans *plans)
{
    size_t kept = 0;
    SKIT_EACH (const SkitShotPlan, next, *plans) {
        SkitShotPlan plan = *next;
        while (kept > 0 && plan.size == SKIT_LS && !plan.setup && !plan.insert) {
            const SkitShotPlan *before = &plans->items[kept - 1];
            bool brief = skit_seconds(c, before->end_frame - before->start_frame) < shortest_sec ||
                         skit_seconds(c, plan.end_frame - plan.start_frame) < shortest_sec;
            bool holds_them = plan.fixed && before->size == SKIT_LS && !before->setup &&
                              !(plan.subjects & ~before->subjects) &&
                              skit_seconds(c, plan.end_frame - before->start_frame) <= longest_sec;
            holds_them |= plan.deserted && before->deserted && !before->setup;
            if (!holds_them && !(brief && (!before->fixed || before->wide)))
                break;
            plan.start_frame = before->start_frame;
            plan.subjects |= before->subjects;
            plan.wide |= before->wide;
            plan.deserted &= before->deserted;
            plan.fixed |= before->fixed;
            kept--;
        }
        plans->items[kept++] = plan;
    }
    plans->count = kept;
}

void skit_plan_shots(SkitCompiler *c)
{
    SkitBeats beats = skit_find_beats(c);
    SkitShotPlans plans = choose_cuts(c, &beats);
    join_wides(c, &plans);
    skit_balance_sizes(c, &plans);
    SKIT_EACH (SkitShotPlan, plan, plans) {
        plan->before = plan > plans.items ? plan[-1].subjects : 0;
        plan->after = plan < SKIT_LAST(plans) ? plan[1].subjects : 0;
        skit_frame_shot(c, plan);
    }
}

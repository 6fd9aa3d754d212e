/* Once the cuts are chosen, how close each single comes. */
#include "compile/beats.h"

static const float push_from_sec = 3, longest_close_up_sec = 4.5f;
static const float shoulder_within_m = 2.1f;

float skit_spread_m(const SkitCompiler *c, SkitGroup group, int32_t frame)
{
    float most_m = 0;
    SKIT_EACH (const SkitPlayer, a, c->players)
        for (const SkitPlayer *b = c->players.items; (group & a->bit) && b < a; b++)
            if (group & b->bit)
                most_m =
                    fmaxf(most_m, skit_floor_distance(skit_vec3_at(&a->track->position, frame),
                                                      skit_vec3_at(&b->track->position, frame)));
    return most_m;
}

bool skit_has_neighbour(const SkitCompiler *c, const SkitShotPlan *single)
{
    float within_m = 0.9f * c->timeline->aspect;
    SKIT_EACH (const SkitPlayer, other, c->players)
        if (!(other->bit & (single->subjects | c->extras)) &&
            skit_on_stage_at(other->track, single->start_frame) &&
            skit_spread_m(c, single->subjects | other->bit, single->start_frame) < within_m)
            return true;
    return false;
}

bool skit_is_shoulder_to_shoulder(const SkitCompiler *c, const SkitShotPlan *single)
{
    return (single->axis & single->subjects) &&
           skit_spread_m(c, single->axis, single->start_frame) < 0.48f * c->timeline->aspect;
}

static bool feels_strongly(const SkitCompiler *c, const SkitShotPlan *plan)
{
    const SkitNameKeys *keys = &c->players.items[__builtin_ctz(plan->subjects)].track->expressions;
    size_t begun = SKIT_BEGUN(*keys, (plan->start_frame + plan->end_frame) / 2);
    return begun && !skit_same(keys->items[begun - 1].name, "neutral");
}

/* A close-up tells by being rare and brief. One does not follow another or jump in from a wide,
 * except to end the scene. */
static bool earns_close_up(const SkitCompiler *c, const SkitShotPlans *plans, size_t index)
{
    const SkitShotPlan *plan = &plans->items[index], *before = plan - 1;
    return skit_seconds(c, plan->end_frame - plan->start_frame) < longest_close_up_sec &&
           (index + 1 == plans->count || (before->size > SKIT_CU && before->size < SKIT_LS));
}

/* Singles vary: over the listener's shoulder, clean, and close. One that is there for a face is as
 * close as it can be, and a long one with feeling in it pushes in. A shot that was asked for, or
 * that establishes the place, keeps the size that it has.
 */
void skit_balance_sizes(const SkitCompiler *c, SkitShotPlans *plans)
{
    static const struct {
        SkitShotSize size;
        bool over;
    } turns[] = {{SKIT_MCU, true}, {SKIT_MCU, false}, {SKIT_MCU, true},
                 {SKIT_CU, false}, {SKIT_MS, true},   {SKIT_MS, false}};
    size_t singles[SKIT_MAX_ACTORS] = {0};
    for (size_t i = 1; i < plans->count; i++) {
        SkitShotPlan *plan = &plans->items[i];
        const SkitShotPlan *before = plan - 1;
        if (plan->fixed || plan->size != SKIT_MCU)
            continue;
        size_t turn = singles[__builtin_ctz(plan->subjects)]++ % SKIT_COUNT(turns);
        plan->size = turns[turn].size;
        if (before->subjects == plan->subjects && before->size < SKIT_LS)
            plan->size = before->size >= SKIT_MS ? SKIT_CU : SKIT_MS;
        else if (skit_is_shoulder_to_shoulder(c, plan))
            plan->size = SKIT_CU;
        else if (plan->felt)
            plan->size = earns_close_up(c, plans, i) ? SKIT_CU : SKIT_MCU;
        else if (turns[turn].over &&
                 skit_spread_m(c, plan->axis, plan->start_frame) < shoulder_within_m &&
                 (plan->axis & plan->subjects))
            plan->over = plan->axis & ~plan->subjects;
        if (plan->size == SKIT_MS && !plan->over && skit_has_neighbour(c, plan))
            plan->size = SKIT_MCU;
        plan->size = MAX(plan->size, plan->closest);
        plan->push = plan->size > SKIT_CU && !plan->over && feels_strongly(c, plan) &&
                     skit_seconds(c, plan->end_frame - plan->start_frame) > push_from_sec;
    }
}

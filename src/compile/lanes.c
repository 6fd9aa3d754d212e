/* Where movers stand and run. Each is a flat card, so it keeps to a lane across the stage, and
 * for choice to one upstage of the people, where it hides nobody. */
#include "compile/movers.h"

static const float deepest_m = 0.7f;
static const float upstage_m = 0.8f; /* Of the middle of the acting area. */
static const float wings_m = 7;
static const float person_m = 2, overhead_m = 1.9f;
static const float search_step_m = 0.15f;
static const float afloat_from_shore_m = 0.9f;

static SkitElement box_at(const SkitThing *thing, SkitVec3 position)
{
    SkitVec2 size_m = thing->kind->size_m;
    return (SkitElement){
        .id = thing->track->id,
        .position = skit_flat(position),
        .size_m = skit_v3(size_m.x, size_m.y, fminf(0.4f * size_m.x, deepest_m)),
    };
}

/* Half its extent along X and Z. */
static SkitVec3 reach_of(const SkitElement *box)
{
    SkitVec3 way = glms_vec3_abs(skit_facing_vector(box->facing_deg)), size = box->size_m;
    return skit_v3((size.x * way.z + size.z * way.x) / 2, 0, (size.x * way.x + size.z * way.z) / 2);
}

/* How far two boxes overlap along each axis; negative for a gap. */
static SkitVec3 overlap_of(const SkitElement *a, const SkitElement *b)
{
    return glms_vec3_sub(glms_vec3_add(reach_of(a), reach_of(b)),
                         glms_vec3_abs(glms_vec3_sub(a->position, b->position)));
}

/* What it costs to be in something, to have come through it, and to stand in front of it. */
typedef struct {
    float inside, through, hiding;
} Costs;

static float meeting_cost(const SkitElement *box, const SkitStopWanted *wanted, bool leftward,
                          const SkitElement *other, Costs costs)
{
    SkitVec3 overlap = overlap_of(box, other);
    if (wanted->how == SKIT_STOP_PASSING)
        return overlap.z > 0 ? costs.through : 0;
    if (overlap.z > 0 && overlap.x > -0.15f)
        return costs.inside;
    bool passed = (other->position.x > box->position.x) == leftward;
    if (overlap.z > 0)
        return costs.through * (passed && wanted->how == SKIT_STOP_ARRIVING ? 1 : 0.1f);
    const SkitElement *front = other->position.z > box->position.z ? other : box;
    const SkitElement *back = front == box ? other : box;
    bool hides =
        front->size_m.y > 0.45f * back->size_m.y && front->size_m.x > 0.4f * back->size_m.x;
    return overlap.x > -0.1f && hides ? costs.hiding : 0;
}

static float stop_cost(const SkitCompiler *c, const SkitThing *thing, const SkitStopWanted *wanted,
                       SkitStop stop)
{
    static const Costs furniture = {30, 3, 0}, mover = {40, 15, 12}, person = {7, 1.5f, 5};
    SkitElement box = box_at(thing, stop.position);
    float cost = skit_floor_distance(stop.position, wanted->near);
    for (int end = -1; end <= 1 && !c->set->outdoor; end += 2) {
        SkitVec3 tip = skit_along(box.position, skit_v3((float)end, 0, 0), box.size_m.x / 2);
        cost += 30 * fmaxf(box.size_m.z - skit_wall_clearance_m(c->set, tip), 0);
    }
    SKIT_EACH (const SkitElement, other, c->obstacles)
        if (!skit_same(other->id, box.id))
            cost +=
                meeting_cost(&box, wanted, stop.leftward, other, other->kind ? furniture : mover);
    SKIT_EACH (const SkitPlayer, player, c->players) {
        if (!player->present || skit_ride_of(c, player))
            continue;
        SkitElement body = skit_footprint(player, SKIT_MAX_FRAMES);
        body.size_m.y = person_m;
        cost += (player->track->extra ? 0.1f : 1) *
                meeting_cost(&box, wanted, stop.leftward, &body, person);
    }
    return cost;
}

/* The near edge of the set's river or sea, where it has one. */
static bool find_shore(const SkitCompiler *c, float *z)
{
    SKIT_EACH (const SkitElement, water, c->set->dressing) {
        if (skit_same(water->kind, "water") || skit_same(water->kind, "sea")) {
            *z = water->position.z + water->size_m.z / 2;
            return true;
        }
    }
    return false;
}

SkitStop skit_find_stop(const SkitCompiler *c, const SkitThing *thing, SkitStopWanted wanted)
{
    const int across = wanted.how == SKIT_STOP_PASSING ? 0 : 24;
    float shore_z = 0;
    bool afloat = thing->kind->travel == SKIT_SAILS && find_shore(c, &shore_z);
    wanted.near = skit_flat(wanted.near);
    if (afloat)
        wanted.near.z = shore_z - afloat_from_shore_m;

    SkitStop best = {wanted.near};
    float least = INFINITY;
    for (int row = -16; row <= (afloat ? 0 : 22); row++) {
        for (int column = -across; column <= across; column++) {
            SkitVec3 point =
                skit_along(wanted.near, skit_v3((float)column, 0, (float)row), search_step_m);
            if (skit_floor_distance(point, wanted.near) >= least)
                continue;
            for (int leftward = 0; leftward <= 1; leftward++) {
                SkitStop stop = {skit_round_v3(point), leftward};
                /* It would rather face the middle of the stage. */
                bool faces_out = (point.x > c->centre.x + 0.5f) != stop.leftward;
                float cost = stop_cost(c, thing, &wanted, stop) + (faces_out ? 0.3f : 0);
                if (cost < least) {
                    least = cost;
                    best = stop;
                }
            }
        }
    }
    return best;
}

static bool is_large(const SkitThing *thing)
{
    return skit_is_mover(thing->kind) && thing->kind->size_m.x > 2;
}

int skit_turn_to_park(const SkitCompiler *c, const SkitThing *thing)
{
    SKIT_EACH (const SkitCue, cue, c->scene->cues) {
        bool aimed = cue->type == SKIT_CUE_MOVE && skit_thing(c, cue->target);
        if (aimed && skit_same(cue->target, thing->track->id))
            return 0;
        if (aimed && skit_same(cue->prop, thing->track->id))
            return 2;
    }
    return 1;
}

SkitVec3 skit_usual_stop(const SkitCompiler *c, const SkitThing *thing)
{
    const float outer_m = 7.2f;
    size_t alike = 0, before = 0;
    int turn = thing->turn_to_park;
    SKIT_EACH (const SkitThing, other, c->things) {
        if (!skit_is_mover(other->kind) || is_large(other) != is_large(thing))
            continue;
        int others = other->turn_to_park;
        alike++;
        before += others < turn || (others == turn && other < thing);
    }
    float side = before % 2 ? 1 : -1, half_m = thing->kind->size_m.x / 2;
    if (!is_large(thing))
        return glms_vec3_add(c->centre,
                             skit_v3(-side * (c->players.count ? 1 + half_m : 0), 0, 0.2f));
    if (before >= 2 && c->set->outdoor)
        return glms_vec3_add(c->centre, skit_v3(side * outer_m, 0, -2 * upstage_m));
    /* To one side of the people, but not so far that a shot of them all has to be distant. */
    float out_m = alike > 1 ? half_m + 0.7f : c->players.count && c->set->outdoor ? 1.3f : 0;
    return glms_vec3_add(c->centre, skit_v3(side * out_m, 0, -upstage_m));
}

SkitVec3 skit_wings_of(const SkitCompiler *c, const SkitThing *thing, SkitVec3 point, float side)
{
    float out_m = c->set->outdoor
                      ? wings_m + point.y + 0.6f * fmaxf(c->centre.z - upstage_m - point.z, 0)
                      : c->set->size_m.x / 2;
    point.x = c->centre.x + side * (out_m + 0.7f * thing->kind->size_m.x);
    return point;
}

bool skit_lane_is_blocked(const SkitCompiler *c, const SkitThing *thing, float side)
{
    SkitElement box = box_at(thing, thing->position);
    SKIT_EACH (const SkitElement, other, c->obstacles)
        if (!other->kind && !skit_same(other->id, box.id) && overlap_of(&box, other).z > 0 &&
            (other->position.x - box.position.x) * side > 0)
            return true;
    return false;
}

void skit_unpark(SkitCompiler *c, const SkitThing *thing)
{
    size_t kept = 0;
    SKIT_EACH (const SkitElement, obstacle, c->obstacles)
        if (obstacle->kind || !skit_same(obstacle->id, thing->track->id))
            c->obstacles.items[kept++] = *obstacle;
    c->obstacles.count = kept;
}

void skit_park(SkitCompiler *c, SkitThing *thing)
{
    skit_unpark(c, thing);
    thing->box = box_at(thing, thing->position);
    if (skit_is_mover(thing->kind) && !thing->hidden && thing->position.y < overhead_m)
        SKIT_PUSH(c->arena, c->obstacles, thing->box);
}

/* The floor that it covers on the way. */
static SkitElement sweep_to(const SkitThing *thing, SkitVec3 to)
{
    SkitElement box = box_at(thing, glms_vec3_center(thing->position, to));
    box.facing_deg = skit_facing_toward(thing->position, to);
    SkitVec3 reach = reach_of(&box);
    box.size_m = skit_v3(2 * reach.x, 1, 2 * reach.z + skit_floor_distance(thing->position, to));
    return box;
}

int32_t skit_clear_way(SkitCompiler *c, const SkitThing *thing, int32_t frame, SkitVec3 to,
                       const SkitPlayer *spared)
{
    SkitElement sweep = sweep_to(thing, to);
    SKIT_PUSH(c->arena, c->obstacles, sweep);
    int32_t clear = frame;
    SKIT_EACH (SkitPlayer, player, c->players) {
        if (player == spared || !skit_can_act(player) || skit_ride_of(c, player))
            continue;
        /* One who is still walking may be crossing it. */
        clear = MAX(clear, SKIT_LAST(player->track->position)->frame);
        SkitVec3 here = skit_position_of(player);
        if (skit_element_clearance_m(&sweep, here) >= player->radius_m - 0.05f)
            continue;
        int32_t sets_off = skit_stand_up(c, player, skit_when_settled(player, frame));
        SkitVec3 near = skit_along(here, skit_v3(0, 0, player->track->extra ? -1 : 1), 0.6f);
        SkitVec3 spot = skit_find_spot(c, (SkitSpotWanted){near, player});
        int32_t there = skit_walk_to(c, player, sets_off, spot, NULL);
        skit_turn(c, player, there, skit_cheated_facing(spot, thing->position));
        player->free_frame = there; /* Whatever else they are told to do can wait. */
        clear = MAX(clear, there);
    }
    c->obstacles.count--;
    int32_t all_clear = c->sweeps.count ? SKIT_LAST(c->sweeps)->all_clear_frame : 0;
    SKIT_PUSH(c->arena, c->sweeps, (SkitSwath){all_clear, sweep});
    return clear;
}

int32_t skit_wait_for_traffic(const SkitCompiler *c, int32_t frame, SkitVec3 from, SkitVec3 to)
{
    const float margin_m = 0.25f;
    for (size_t i = SKIT_BEGUN(c->sweeps, frame); i < c->sweeps.count; i++) {
        const SkitSwath *swath = &c->sweeps.items[i];
        if (swath->end_frame <= frame)
            continue;
        SkitElement sweep = swath->box;
        sweep.position.y = -1;
        sweep.size_m = skit_v3(sweep.size_m.x + 2 * margin_m, 2, sweep.size_m.z);
        if (skit_element_blocks(&sweep, from, to))
            frame = swath->end_frame;
    }
    return frame;
}

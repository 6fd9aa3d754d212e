/* The shortest way between the corners of whatever is in the way. Going through something is very
 * dear rather than forbidden, so that a crowded room still has a least bad route. */
#include "compile/movers.h"

static const float through_furniture_m = 60, through_person_m = 25;
static const float corner_slack_m = 0.04f, squeeze_m = 0.09f, arms_m = 0.16f;
static const float brush_past_m = 0.42f, longest_wait_sec = 5;
static const float upstaging_m = 1.5f, narrow_m = 0.15f, squeezing_cost_m = 0.5f;
enum { most_obstacles = 48, most_spared = 4 };

/* A footprint, grown by the walker's width. */
typedef struct {
    SkitElement box;
    float reach_m; /* No part of it is further from its middle. */
    float penalty_m;
    float detour_m; /* How far it is out of the straight way. */
} Obstacle;
typedef SKIT_LIST(Obstacle) Obstacles;

typedef struct {
    float furniture_m, people_m;
} Margins;

typedef struct {
    SkitVec3 point;
    float cost_m;
    size_t before;
    bool done;
} Node;

static float gap_to_box_m(const SkitElement *box, SkitVec3 point)
{
    SkitVec3 local = skit_turn_y(glms_vec3_sub(point, box->position), -box->facing_deg);
    return fmaxf(fabsf(local.x) - box->size_m.x / 2, fabsf(local.z) - box->size_m.z / 2);
}

/* Somebody who starts or ends close to it squeezes past, and one who starts on it gets off. */
static void add_obstacle(SkitArena *arena, Obstacles *obstacles, SkitElement box, float margin_m,
                         float penalty_m, SkitVec3 from, SkitVec3 to)
{
    margin_m = fminf(margin_m, fminf(gap_to_box_m(&box, from), gap_to_box_m(&box, to)) - 0.01f);
    if (margin_m < -0.01f)
        return;
    box.position.y = -1;
    box.size_m = skit_v3(box.size_m.x + 2 * margin_m, 2, box.size_m.z + 2 * margin_m);
    float reach_m = hypotf(box.size_m.x, box.size_m.z) / 2;
    float detour_m = skit_floor_distance(from, box.position) +
                     skit_floor_distance(box.position, to) - 2 * reach_m;
    SKIT_PUSH(arena, *obstacles, (Obstacle){box, reach_m, penalty_m, detour_m});
}

static int by_detour(const void *a, const void *b, void *unused)
{
    (void)unused;
    float first = ((const Obstacle *)a)->detour_m, second = ((const Obstacle *)b)->detour_m;
    return (first > second) - (first < second);
}

static Obstacles gather(SkitArena *arena, const SkitCompiler *c, const SkitPlayer *player,
                        int32_t frame, SkitVec3 from, SkitVec3 to, Margins margins)
{
    Obstacles obstacles = {0};
    SKIT_EACH (const SkitElement, element, c->obstacles)
        add_obstacle(arena, &obstacles, *element, margins.furniture_m, through_furniture_m, from,
                     to);
    SKIT_EACH (const SkitPlayer, other, c->players) {
        if (other == player || !(other->present || skit_on_stage_at(other->track, frame)))
            continue;
        /* Where they will be by the time that we could get there. */
        SkitVec3 now = skit_vec3_at(&other->track->position, frame);
        int32_t then = frame + skit_frames(c, skit_floor_distance(from, now));
        SkitElement body = skit_footprint(other, then);
        add_obstacle(arena, &obstacles, body, margins.people_m, through_person_m, from, to);
    }
    if (obstacles.count > most_obstacles) {
        g_qsort_with_data(obstacles.items, (int)obstacles.count, sizeof(Obstacle), by_detour, NULL);
        obstacles.count = most_obstacles;
    }
    return obstacles;
}

static float leg_cost_m(const Obstacles *obstacles, SkitVec3 from, SkitVec3 to)
{
    float length_m = skit_floor_distance(from, to), cost_m = length_m;
    SkitVec3 middle = glms_vec3_center(from, to);
    SKIT_EACH (const Obstacle, obstacle, *obstacles)
        if (skit_floor_distance(middle, obstacle->box.position) <
                length_m / 2 + obstacle->reach_m &&
            skit_element_blocks(&obstacle->box, from, to))
            cost_m += obstacle->penalty_m;
    return cost_m;
}

enum { start_node, goal_node };

static size_t add_corners(const SkitCompiler *c, const Obstacles *obstacles, float radius_m,
                          Node *nodes, size_t count)
{
    SKIT_EACH (const Obstacle, obstacle, *obstacles) {
        const SkitElement *box = &obstacle->box;
        for (int corner = 0; corner < 4; corner++) {
            SkitVec3 local =
                skit_v3((box->size_m.x / 2 + corner_slack_m) * (corner & 1 ? 1.f : -1.f), 0,
                        (box->size_m.z / 2 + corner_slack_m) * (corner & 2 ? 1.f : -1.f));
            SkitVec3 point =
                skit_flat(glms_vec3_add(box->position, skit_turn_y(local, box->facing_deg)));
            if (skit_wall_clearance_m(c->set, point) >= radius_m)
                nodes[count++] = (Node){.point = point, .cost_m = INFINITY};
        }
    }
    return count;
}

/* A*, over every pair of nodes. */
static void search(const Obstacles *obstacles, Node *nodes, size_t count)
{
    while (!nodes[goal_node].done) {
        size_t next = goal_node;
        float least_m = nodes[goal_node].cost_m;
        for (size_t i = 0; i < count; i++) {
            float hope_m =
                nodes[i].cost_m + skit_floor_distance(nodes[i].point, nodes[goal_node].point);
            if (!nodes[i].done && hope_m < least_m - 1e-4f) {
                least_m = hope_m;
                next = i;
            }
        }
        nodes[next].done = true;
        for (size_t i = 0; next != goal_node && i < count; i++) {
            if (nodes[i].done)
                continue;
            float cost_m =
                nodes[next].cost_m + leg_cost_m(obstacles, nodes[next].point, nodes[i].point);
            if (cost_m < nodes[i].cost_m) {
                nodes[i].cost_m = cost_m;
                nodes[i].before = next;
            }
        }
    }
}

/* The line from each of a few people to the house. To cross it is to hide them for a moment. */
static size_t add_sightlines(SkitArena *arena, const SkitCompiler *c, const SkitPlayer *player,
                             int32_t frame, Obstacles *obstacles)
{
    const float length_m = 2.5f;
    SkitGroup others = skit_on_stage(c, frame) & ~c->extras & ~player->bit;
    size_t before = obstacles->count;
    SKIT_EACH (const SkitPlayer, other, c->players) {
        if (!(others & other->bit) || __builtin_popcount(others) > most_spared)
            continue;
        SkitVec3 at = skit_vec3_at(&other->track->position, frame);
        SkitElement line = {.position = skit_v3(at.x, -1, at.z + length_m / 2),
                            .size_m = skit_v3(0.02f, 2, length_m)};
        SKIT_PUSH(arena, *obstacles, (Obstacle){line, length_m / 2, upstaging_m});
    }
    return obstacles->count - before;
}

/* Returns what the way costs for passing in front of people. */
static float find_way(SkitArena *arena, const SkitCompiler *c, const SkitPlayer *player,
                      int32_t frame, Margins margins, Node *nodes)
{
    Obstacles obstacles =
        gather(arena, c, player, frame, nodes[start_node].point, nodes[goal_node].point, margins);
    nodes[start_node] = (Node){.point = nodes[start_node].point};
    nodes[goal_node] = (Node){.point = nodes[goal_node].point, .cost_m = INFINITY};
    size_t count = add_corners(c, &obstacles, margins.furniture_m, nodes, 2);
    size_t lines = add_sightlines(arena, c, player, frame, &obstacles);
    search(&obstacles, nodes, count);

    Obstacles sightlines = {.items = lines ? SKIT_LAST(obstacles) + 1 - lines : NULL,
                            .count = lines};
    float cost_m = 0;
    for (size_t at = goal_node; at != start_node; at = nodes[at].before) {
        SkitVec3 from = nodes[nodes[at].before].point;
        cost_m += leg_cost_m(&sightlines, from, nodes[at].point) -
                  skit_floor_distance(from, nodes[at].point);
    }
    return cost_m;
}

void skit_route(const SkitCompiler *c, const SkitPlayer *player, int32_t frame, SkitVec3 to,
                SkitPath *path)
{
    SkitArena *scratch = skit_arena_new();
    SkitVec3 from = *SKIT_LAST(*path);
    Node roomy[2 + 4 * most_obstacles], tight[SKIT_COUNT(roomy)], *nodes = roomy;
    roomy[start_node].point = tight[start_node].point = from;
    roomy[goal_node].point = tight[goal_node].point = to;
    /* With room for their arms, or their shoulders; or failing that, or to keep behind the others,
     * squeezing by.
     */
    float radius_m = player->radius_m;
    float blocked_m = skit_floor_distance(from, to) + through_person_m;
    float hiding_m =
        find_way(scratch, c, player, frame, (Margins){radius_m, radius_m + arms_m}, roomy);
    if (roomy[goal_node].cost_m >= blocked_m)
        hiding_m = find_way(scratch, c, player, frame, (Margins){radius_m, radius_m}, roomy);
    if (roomy[goal_node].cost_m >= blocked_m) {
        find_way(scratch, c, player, frame, (Margins){squeeze_m, squeeze_m}, roomy);
    } else if (hiding_m > upstaging_m / 2 &&
               find_way(scratch, c, player, frame, (Margins){narrow_m, radius_m}, tight) <
                   hiding_m - upstaging_m / 2 &&
               tight[goal_node].cost_m + squeezing_cost_m < roomy[goal_node].cost_m) {
        nodes = tight;
    }
    skit_arena_free(scratch);

    size_t way[SKIT_COUNT(roomy)], length = 0;
    for (size_t at = goal_node; at != start_node; at = nodes[at].before)
        way[length++] = at;
    while (length > 0) {
        SkitVec3 point = skit_round_v3(nodes[way[--length]].point);
        SKIT_PUSH(c->arena, *path, point);
    }
}

static bool meets_anybody(const SkitCompiler *c, const SkitPlayer *player, int32_t frame,
                          SkitVec3 point)
{
    SKIT_EACH (const SkitPlayer, other, c->players)
        if (other != player && skit_on_stage_at(other->track, frame) &&
            skit_floor_distance(point, skit_vec3_at(&other->track->position, frame)) < brush_past_m)
            return true;
    return false;
}

/* On the way, or standing at its end while others are still walking. */
static bool collides(const SkitCompiler *c, const SkitPlayer *player, int32_t frame,
                     const SkitPath *path, float pace_mps)
{
    const float probe_m = 0.15f;
    float sec = 0;
    for (size_t i = 1; i < path->count; i++) {
        float length_m = skit_floor_distance(path->items[i - 1], path->items[i]);
        int probes = (int)(length_m / probe_m) + 1;
        for (int k = 1; k <= probes; k++) {
            sec += length_m / (float)probes / pace_mps;
            SkitVec3 point =
                glms_vec3_lerp(path->items[i - 1], path->items[i], (float)k / (float)probes);
            if (meets_anybody(c, player, frame + skit_frames(c, sec), point))
                return true;
        }
    }
    for (int k = 1; k <= 20; k++)
        if (meets_anybody(c, player, frame + skit_frames(c, sec + 0.2f * (float)k),
                          *SKIT_LAST(*path)))
            return true;
    return false;
}

int32_t skit_route_in_time(const SkitCompiler *c, const SkitPlayer *player, int32_t frame,
                           SkitVec3 to, const char *gait, SkitPath *path)
{
    frame = skit_wait_for_traffic(c, frame, *SKIT_LAST(*path), to);
    int32_t still_from = frame;
    SKIT_EACH (const SkitPlayer, other, c->players)
        if (other != player)
            still_from = MAX(still_from, SKIT_LAST(other->track->position)->frame);
    still_from = MIN(still_from, frame + skit_frames(c, longest_wait_sec));

    size_t given = path->count;
    int32_t pause = skit_some_frames(c, 0.4f);
    for (int32_t start = frame; still_from > frame && start < still_from + pause; start += pause) {
        skit_route(c, player, start, to, path);
        if (!collides(c, player, start, path, skit_pace_mps(c, player, gait)))
            return start;
        path->count = given;
    }
    skit_route(c, player, frame, to, path);
    return frame;
}

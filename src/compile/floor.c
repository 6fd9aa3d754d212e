/* Where there is room to stand. People are staged as in a theatre: side by side, and never one in
 * front of another as the house sees them. */
#include "compile/blocking.h"

static const float elbow_room_m = 0.5f;   /* Between two people's shoulders. */
static const float arms_length_m = 0.12f; /* The same, when they have to touch. */
static const float head_high_m = 1.75f;   /* Anything hung higher is walked under. */
static const float search_step_m = 0.08f;

bool skit_is_obstacle(const SkitCompiler *c, const SkitElement *element)
{
    const SkitFurniture *furniture = skit_furniture_of(c->show, element);
    return furniture->solid && !furniture->door && element->position.y < head_high_m;
}

float skit_furniture_clearance_m(const SkitCompiler *c, SkitVec3 point)
{
    float least_m = INFINITY;
    SKIT_EACH (const SkitElement, element, c->obstacles) {
        float reach_m = (element->size_m.x + element->size_m.z) / 2;
        if (skit_floor_distance(point, element->position) - reach_m < least_m)
            least_m = fminf(least_m, skit_element_clearance_m(element, point));
    }
    return least_m;
}

static bool is_placed(const SkitPlayer *player)
{
    return player->present && player->track->position.count > 0;
}

float skit_people_clearance_m(const SkitCompiler *c, const SkitPlayer *player, SkitVec3 point)
{
    float least_m = INFINITY;
    SKIT_EACH (const SkitPlayer, other, c->players)
        if (other != player && is_placed(other))
            least_m = fminf(least_m, skit_floor_distance(point, skit_position_of(other)));
    return least_m;
}

static float shortfall(float has, float needs)
{
    return fmaxf(needs - has, 0);
}

/* How far apart two floor points look from the middle of the house, in metres at the stage. */
static float apparent_gap_m(const SkitCompiler *c, SkitVec3 a, SkitVec3 b)
{
    const float house_m = 5;
    float eye_z = c->centre.z + house_m;
    return house_m * fabsf((a.x - c->centre.x) / fmaxf(eye_z - a.z, 1) -
                           (b.x - c->centre.x) / fmaxf(eye_z - b.z, 1));
}

/* In metres that it would be worth going out of the way to avoid. */
static float spot_cost(const SkitCompiler *c, const SkitSpotWanted *wanted, SkitVec3 point)
{
    const float collision = 60;
    float radius_m = wanted->player ? wanted->player->radius_m : 0.1f;
    float cost = collision * (shortfall(skit_wall_clearance_m(c->set, point), radius_m + 0.1f) +
                              shortfall(skit_furniture_clearance_m(c, point), radius_m));
    SKIT_EACH (const SkitPlayer, other, c->players) {
        if (other == wanted->player || !is_placed(other))
            continue;
        SkitVec3 theirs = skit_position_of(other);
        float touching_m = radius_m + other->radius_m, apart_m = skit_floor_distance(point, theirs);
        cost += collision * shortfall(apart_m, touching_m + arms_length_m);
        if (!wanted->close)
            cost += 3 * shortfall(apart_m, touching_m + elbow_room_m);
        cost += (wanted->close ? 0.4f : 3) *
                shortfall(apparent_gap_m(c, point, theirs), touching_m + 0.2f);
    }
    /* Somebody who reaches for a thing stands beside it, so that it can be seen. */
    if (wanted->close && point.z > wanted->near.z)
        cost += 0.7f * shortfall(apparent_gap_m(c, point, wanted->near), radius_m + 0.1f);
    return cost;
}

SkitVec3 skit_find_spot(const SkitCompiler *c, SkitSpotWanted wanted)
{
    const float furthest_m = 6, toward_centre = 0.02f;
    wanted.near = skit_flat(wanted.near);
    SkitVec3 best = wanted.near;
    float least = spot_cost(c, &wanted, best);
    for (int ring = 1; (float)ring * search_step_m < fminf(least, furthest_m); ring++) {
        float radius_m = (float)ring * search_step_m;
        int count = MIN(8 * ring, 48);
        for (int i = 0; i < count; i++) {
            SkitVec3 way = skit_facing_vector(360 * (float)i / (float)count);
            SkitVec3 point = skit_along(wanted.near, way, radius_m);
            float cost = radius_m + spot_cost(c, &wanted, point) +
                         toward_centre * (skit_floor_distance(point, c->centre) -
                                          skit_floor_distance(wanted.near, c->centre));
            if (cost < least) {
                least = cost;
                best = point;
            }
        }
    }
    return skit_round_v3(skit_keep_inside(c->set, best, 0.2f));
}

static SkitVec3 spot_beside(const SkitCompiler *c, const SkitPlayer *player,
                            const SkitPlayer *other)
{
    SkitVec3 theirs = skit_position_of(other);
    float from_x = is_placed(player) ? skit_position_of(player).x : c->centre.x;
    float gap_m = player->radius_m + other->radius_m + elbow_room_m;
    SkitVec3 best = theirs;
    float least = INFINITY;
    for (int side = -1; side <= 1; side += 2) {
        SkitVec3 near = skit_v3(theirs.x + (float)side * gap_m, 0, theirs.z);
        SkitVec3 spot = skit_find_spot(c, (SkitSpotWanted){near, player});
        bool crosses = (from_x < theirs.x) != (side < 0);
        float cost = skit_floor_distance(spot, theirs) + (crosses ? 0.35f : 0);
        if (cost < least) {
            least = cost;
            best = spot;
        }
    }
    return best;
}

SkitVec3 skit_spot_at(const SkitCompiler *c, const SkitPlayer *player, const SkitPlace *place)
{
    if (place->player && place->player != player)
        return spot_beside(c, player, place->player);
    if (!place->element)
        return skit_find_spot(c, (SkitSpotWanted){place->point, player, place->thing != NULL});

    /* In front of it, and at the end that leaves the house a view of it. */
    const SkitElement *element = place->element;
    SkitVec3 across = skit_facing_vector(element->facing_deg + 90);
    float inward = glms_vec3_dot(across, glms_vec3_sub(c->centre, element->position));
    if (fabsf(across.x) > 0.5f)
        inward = across.x * (c->centre.x - element->position.x);
    SkitVec3 near = skit_along(element->position, skit_facing_vector(element->facing_deg),
                               element->size_m.z / 2 + player->radius_m + 0.1f);
    near = skit_along(near, across, copysignf(fminf(element->size_m.x / 2, 0.45f), inward));
    return skit_find_spot(c, (SkitSpotWanted){near, player});
}

SkitVec3 skit_spot_on_stage(const SkitCompiler *c, const SkitPlayer *player, SkitVec3 coming_from)
{
    const SkitPlayer *nearest = NULL;
    float least_m = INFINITY;
    SKIT_EACH (const SkitPlayer, other, c->players) {
        if (other == player || !is_placed(other))
            continue;
        float apart_m = skit_floor_distance(skit_position_of(other), c->centre);
        if (apart_m < least_m) {
            least_m = apart_m;
            nearest = other;
        }
    }
    SkitVec3 near = c->centre;
    if (nearest) {
        /* Between them and the middle of the stage, or else on the side that we come from. */
        SkitVec3 theirs = skit_position_of(nearest);
        float off_centre_m = c->centre.x - theirs.x;
        float side = fabsf(off_centre_m) > 0.7f ? off_centre_m : coming_from.x - theirs.x;
        near.x = theirs.x + copysignf(player->radius_m + nearest->radius_m + 0.7f, side);
        near.z = (theirs.z + c->centre.z) / 2;
    }
    return skit_find_spot(c, (SkitSpotWanted){near, player});
}

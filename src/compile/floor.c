/* Where there is room to stand. People are staged as in a theatre: side by side, and never one in
 * front of another as the house sees them. */
#include "compile/blocking.h"

static const float arms_length_m = 0.12f; /* Between the shoulders of two who have to touch. */

static const float face_gap_m = 0.5f;
static const float search_step_m = 0.08f;

float skit_elbow_room_m(const SkitCompiler *c)
{
    return skit_is_upright(c) || c->set->size_m.y < 4.5f ? 0.2f : 0.5f;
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

SkitElement skit_footprint(const SkitPlayer *player, int32_t frame)
{
    const SkitBody *body = &player->character->look.body;
    SkitPosture posture = skit_posture_at(player->track, frame)->posture;
    bool legs_out = posture == SKIT_LIE || posture == SKIT_SIT_FLOOR;
    float ahead_m = legs_out ? body->hip_height_m + 0.1f : player->radius_m;
    float behind_m = posture == SKIT_LIE ? body->torso_m + 2.2f * body->head_m : player->radius_m;
    float facing_deg = legs_out ? skit_angle_at(&player->track->facing, frame) : 0;
    return (SkitElement){
        .position = skit_along(skit_vec3_at(&player->track->position, frame),
                               skit_facing_vector(facing_deg), (ahead_m - behind_m) / 2),
        .facing_deg = facing_deg,
        .size_m = skit_v3(2 * player->radius_m, 1, ahead_m + behind_m),
    };
}

bool skit_is_in_the_way(const SkitPlayer *player, int32_t frame, float wider_m, SkitVec3 from,
                        SkitVec3 to)
{
    SkitElement body = skit_footprint(player, frame);
    body.size_m = glms_vec3_add(body.size_m, skit_v3(wider_m, 0, wider_m));
    body.position.y = -0.5f; /* So that the floor runs through the box, and not along its base. */
    return skit_element_blocks(&body, from, to);
}

static float shortfall(float has, float needs)
{
    return fmaxf(needs - has, 0);
}

/* How far apart two floor points look from the middle of the house, in metres at the stage. */
static float apparent_gap_m(const SkitCompiler *c, SkitVec3 a, SkitVec3 b)
{
    float eye_z = c->centre.z + SKIT_HOUSE_M;
    return SKIT_HOUSE_M * fabsf((a.x - c->centre.x) / fmaxf(eye_z - a.z, 1) -
                                (b.x - c->centre.x) / fmaxf(eye_z - b.z, 1));
}

bool skit_in_line_with(const SkitCompiler *c, SkitVec3 a, SkitVec3 b)
{
    return apparent_gap_m(c, a, b) < face_gap_m;
}

bool skit_hides_cast(const SkitCompiler *c, const SkitPlayer *player, SkitVec3 point)
{
    SKIT_EACH (const SkitPlayer, other, c->players)
        if (other != player && is_placed(other) && !other->track->extra &&
            point.z > skit_position_of(other).z &&
            skit_in_line_with(c, point, skit_position_of(other)))
            return true;
    return false;
}

/* Nobody stops in a doorway, and extras, who never move, keep the whole way in from it clear. */
static float in_doorway_m(const SkitCompiler *c, const SkitPlayer *player, SkitVec3 point)
{
    const float step_m = 0.65f;
    bool extra = player && player->track && player->track->extra;
    float inside_m = 0;
    SKIT_EACH (const SkitElement, door, c->doors) {
        for (int step = 1; player && step <= (extra ? 3 : 1); step++) {
            SkitVec3 way_in = skit_along(door->position, skit_facing_vector(door->facing_deg),
                                         step_m * (float)step);
            inside_m += shortfall(skit_floor_distance(point, way_in), extra ? 0.95f : 0.55f);
        }
    }
    return inside_m;
}

/* How far a point is into the way to a seat, where somebody is going to sit down. */
static float before_seats_m(const SkitCompiler *c, SkitVec3 point)
{
    float inside_m = 0;
    for (size_t i = 0; c->anyone_sits_down && i < c->set->elements.count; i++) {
        const SkitElement *element = &c->set->elements.items[i];
        SkitVec3 before =
            skit_along(element->position, skit_facing_vector(element->facing_deg), 0.7f);
        float near_m = shortfall(skit_floor_distance(point, before), 0.7f + element->size_m.x / 3);
        if (near_m > 0 && skit_furniture_of(c->show, element)->seats.count)
            inside_m += near_m;
    }
    return inside_m;
}

static bool is_lain_on(const SkitCompiler *c, const SkitElement *element)
{
    SKIT_EACH (const SkitPlayer, player, c->players)
        if (is_placed(player) && skit_is_abed(player) &&
            skit_same(player->seat_of->id, element->id))
            return true;
    return false;
}

/* How far a point is in front of somebody in bed, who has to be seen from head to foot. */
static float before_beds_m(const SkitCompiler *c, SkitVec3 point)
{
    float inside_m = 0;
    SKIT_EACH (const SkitElement, bed, c->obstacles) {
        float half_m = fmaxf(bed->size_m.x, bed->size_m.z) / 2 + 0.3f;
        float in_line_m = shortfall(apparent_gap_m(c, point, bed->position), half_m);
        if (bed->kind && in_line_m > 0 && point.z > bed->position.z && is_lain_on(c, bed))
            inside_m += fminf(in_line_m, 0.5f);
    }
    return inside_m;
}

/* Whether a point is between the two who are talking, for somebody who is neither. */
static bool comes_between(const SkitCompiler *c, const SkitPlayer *player, SkitVec3 point)
{
    const SkitPlayer *a = c->last_speaker, *b = c->speaker_before;
    if (!player || !skit_can_act(a) || !skit_can_act(b) || player == a || player == b)
        return false;
    SkitVec3 one = skit_position_of(a), other = skit_position_of(b);
    return (point.x - one.x) * (point.x - other.x) < 0 && point.z > fminf(one.z, other.z) - 1;
}

/* Whether a point is in front of people who are sitting together, and not at one end of them. */
static bool comes_before_sitters(const SkitCompiler *c, SkitVec3 point)
{
    const float together_m = 1.6f;
    bool left = false, right = false;
    SKIT_EACH (const SkitPlayer, other, c->players) {
        if (!other->seat_of || !is_placed(other) || other->track->extra)
            continue;
        SkitVec3 off = glms_vec3_sub(skit_position_of(other), point);
        if (off.z < 0 && fabsf(off.x) < together_m)
            *(off.x < 0 ? &left : &right) = true;
    }
    return left && right;
}

/* The counter, of those that somebody may work behind, that a point is behind; or NULL. */
static const SkitElement *counter_before(const SkitCompiler *c, SkitVec3 point)
{
    SKIT_EACH (const SkitMark, mark, c->set->marks) {
        const SkitElement *counter =
            mark->behind ? SKIT_FIND(c->set->elements, mark->behind) : NULL;
        if (!counter || SKIT_FIND(mark->post_of, SKIT_ANYBODY))
            continue;
        SkitVec3 here = skit_turn_y(glms_vec3_sub(point, counter->position), -counter->facing_deg);
        SkitVec3 post =
            skit_turn_y(glms_vec3_sub(mark->position, counter->position), -counter->facing_deg);
        if (here.z * post.z > 0 && fabsf(here.z) < fabsf(post.z) + 1.2f &&
            fabsf(here.x) < counter->size_m.x / 2 + 0.4f)
            return counter;
    }
    return NULL;
}

bool skit_is_at_post(const SkitCompiler *c, const SkitPlayer *player)
{
    const SkitOpening *opening = SKIT_FIND(c->scene->cast, player->track->id);
    return counter_before(c, skit_position_of(player)) ||
           (opening && opening->at && player->track->walks.count == 0);
}

static bool goes_round_counter(const SkitCompiler *c, const SkitPlayer *player, SkitVec3 point)
{
    return counter_before(c, point) !=
           (is_placed(player) ? counter_before(c, skit_position_of(player)) : NULL);
}

static bool is_used(const SkitFurniture *kind)
{
    return kind->seats.count || kind->spots.count || kind->handholds.count;
}

/* How far somebody would be behind tall furniture, or seem to stand in a fire or have a post
 * growing out of their head. */
static float upstaged_m(const SkitCompiler *c, SkitVec3 point)
{
    const float chest_m = 0.98f, narrow_m = 0.75f, just_behind_m = 2;
    float total_m = 0;
    SKIT_EACH (const SkitElement, element, c->obstacles) {
        float ahead_m = element->position.z - point.z;
        bool hides = ahead_m > 0 && element->size_m.y >= chest_m;
        bool backs = ahead_m <= 0 && -ahead_m < just_behind_m && element->size_m.x < narrow_m;
        if (!element->kind || !(hides || backs))
            continue;
        float in_line_m = shortfall(apparent_gap_m(c, point, element->position),
                                    hides ? element->size_m.x / 2 + 0.2f : 0.7f);
        if (hides)
            total_m += fminf(in_line_m, 0.5f);
        else if (in_line_m > 0 && !is_used(skit_furniture_of(c->show, element)))
            total_m += 0.6f * in_line_m;
    }
    return total_m;
}

/* How far somebody would seem to be standing on a chair that is just in front of them. */
static float behind_chair_m(const SkitCompiler *c, SkitVec3 point)
{
    const float just_before_m = 1, widest_m = 0.7f, clear_m = 0.45f;
    float most_m = 0;
    SKIT_EACH (const SkitElement, element, c->obstacles) {
        float ahead_m = element->position.z - point.z;
        if (!element->kind || ahead_m < 0 || ahead_m > just_before_m ||
            element->size_m.x > widest_m)
            continue;
        float in_line_m = shortfall(apparent_gap_m(c, point, element->position), clear_m);
        if (in_line_m > most_m && skit_furniture_of(c->show, element)->seats.count)
            most_m = in_line_m;
    }
    return most_m;
}

/* In metres that it would be worth going out of the way to avoid. */
static float spot_cost(const SkitCompiler *c, const SkitSpotWanted *wanted, SkitVec3 point)
{
    const float collision = 60;
    bool extra = wanted->player && wanted->player->track && wanted->player->track->extra;
    float radius_m = wanted->player ? wanted->player->radius_m : 0.1f;
    float cost = collision * (shortfall(skit_wall_clearance_m(c->set, point), radius_m + 0.1f) +
                              shortfall(skit_furniture_clearance_m(c, point), radius_m));
    SKIT_EACH (const SkitPlayer, other, c->players) {
        if (other == wanted->player || !is_placed(other))
            continue;
        SkitVec3 theirs = skit_position_of(other);
        float touching_m = radius_m + other->radius_m, apart_m = skit_floor_distance(point, theirs);
        cost += collision * shortfall(apart_m, touching_m + arms_length_m);
        if (skit_posture_of(other) == SKIT_LIE || skit_posture_of(other) == SKIT_SIT_FLOOR) {
            SkitElement body = skit_footprint(other, SKIT_MAX_FRAMES);
            cost += collision * shortfall(skit_element_clearance_m(&body, point), radius_m);
        }
        /* Extras never move, so they leave a sitter room to get up. */
        if (other->seat_of && extra) {
            SkitVec3 rises_to =
                skit_along(theirs, skit_facing_vector(skit_facing_of(other)), 0.55f);
            cost += collision *
                    shortfall(skit_floor_distance(point, rises_to), touching_m + arms_length_m);
        }
        if (other->track->extra && point.z > theirs.z)
            continue; /* They are there to be stood in front of. */
        if (wanted->in_crowd) {
            cost += 12 * shortfall(apparent_gap_m(c, point, theirs), face_gap_m);
            continue;
        }
        if (!wanted->close)
            cost += 3 * shortfall(apart_m, touching_m + skit_elbow_room_m(c));
        bool peeps = extra && !other->track->extra;
        cost += (wanted->close && !peeps ? 0.4f : 3) *
                shortfall(apparent_gap_m(c, point, theirs), touching_m + 0.2f);
    }
    cost += collision * in_doorway_m(c, wanted->player, point);
    if (extra)
        cost += 3 * fmaxf(point.z - c->centre.z, 0) +
                (skit_hides_cast(c, wanted->player, point) ? 3.f : 0.f) +
                8 * (before_seats_m(c, point) + before_beds_m(c, point));
    if (wanted->player && wanted->player->track && !wanted->player->track->extra &&
        !counter_before(c, point))
        cost += (wanted->close ? 1.5f : 3) * (upstaged_m(c, point) + behind_chair_m(c, point) +
                                              (comes_before_sitters(c, point) ? 0.5f : 0));
    if (wanted->keeps_side && wanted->player && wanted->player->track &&
        goes_round_counter(c, wanted->player, point))
        cost += 2;
    if (!wanted->close && comes_between(c, wanted->player, point))
        cost += 1.5f;
    /* Nobody stands behind a vehicle, nor for choice in front of an animal. */
    SKIT_EACH (const SkitElement, mover, c->obstacles) {
        if (mover->kind || !wanted->player)
            continue;
        bool tall = mover->size_m.y > 1, behind = point.z < mover->position.z;
        float hidden_m =
            shortfall(fabsf(point.x - mover->position.x), mover->size_m.x / 2 + radius_m);
        cost += (behind && tall ? 12.f : !behind && !tall ? 2.f : 0.f) * fminf(hidden_m, 0.5f);
    }
    /* Nor is a prop that stands at head height hidden. */
    SKIT_EACH (const SkitThing, thing, c->things)
        if (!wanted->close && !thing->holder && !thing->hidden && thing->position.y > 1.1f &&
            point.z > thing->position.z)
            cost += 2 * shortfall(apparent_gap_m(c, point, thing->position), radius_m + 0.4f);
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
    float gap_m = player->radius_m + other->radius_m + skit_elbow_room_m(c);
    SkitVec3 best = theirs;
    float least = INFINITY;
    for (int side = -1; side <= 1; side += 2) {
        SkitVec3 near = skit_v3(theirs.x + (float)side * gap_m, 0, theirs.z);
        SkitVec3 spot = skit_find_spot(c, (SkitSpotWanted){near, player, .keeps_side = true});
        bool crosses = (from_x < theirs.x) != (side < 0);
        float cost = skit_floor_distance(spot, theirs) + (crosses ? 0.35f : 0);
        if (cost < least) {
            least = cost;
            best = spot;
        }
    }
    return best;
}

SkitMark skit_spot_by_wall(const SkitCompiler *c, const SkitPlayer *player)
{
    SkitMark best = {SKIT_WALL, is_placed(player) ? skit_position_of(player) : c->centre, 0};
    SkitVec3 corners[SKIT_MAX_WALLS];
    size_t count = c->set->outdoor ? 0 : skit_set_outline(c->set, corners);
    float least = INFINITY, back_m = 0.8f * player->character->look.body.waist_m + 0.14f;
    for (size_t i = 1; i < count; i++) {
        float length_m = skit_floor_distance(corners[i - 1], corners[i]);
        float facing_deg = skit_wrap_deg(skit_facing_toward(corners[i - 1], corners[i]) - 90);
        SkitVec3 inward = skit_facing_vector(facing_deg);
        for (int step = 5; 0.1f * (float)(step + 5) < length_m; step++) {
            SkitVec3 foot =
                glms_vec3_lerp(corners[i - 1], corners[i], 0.1f * (float)step / length_m);
            /* There has to be room for their legs, too. */
            SkitVec3 point = skit_along(foot, inward, back_m),
                     feet = skit_along(foot, inward, 0.9f);
            float room_m = fminf(
                fminf(skit_furniture_clearance_m(c, point), skit_furniture_clearance_m(c, feet)),
                skit_people_clearance_m(c, player, point) - 0.5f);
            SKIT_EACH (const SkitElement, door, c->doors)
                room_m = fminf(room_m, skit_element_clearance_m(door, point));
            float cost = skit_floor_distance(point, c->centre) +
                         40 * shortfall(room_m, player->radius_m + 0.15f);
            if (cost < least) {
                least = cost;
                best = (SkitMark){SKIT_WALL, skit_round_v3(point), facing_deg};
            }
        }
    }
    return best;
}

SkitVec3 skit_spot_at(const SkitCompiler *c, const SkitPlayer *player, const SkitPlace *place)
{
    if (place->player && place->player != player)
        return spot_beside(c, player, place->player);
    if (place->wall)
        return skit_spot_by_wall(c, player).position;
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
        if (other == player || !is_placed(other) || other->track->extra)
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
        near.x =
            theirs.x +
            copysignf(player->radius_m + nearest->radius_m + 1.4f * skit_elbow_room_m(c), side);
        near.z = (theirs.z + c->centre.z) / 2;
    }
    return skit_find_spot(c, (SkitSpotWanted){near, player});
}

static float room_to_lie_m(const SkitCompiler *c, const SkitPlayer *player, const SkitMark *at)
{
    float room_m = 0.5f;
    for (int part = -2; part <= 2; part++) {
        SkitVec3 point =
            skit_along(at->position, skit_facing_vector(at->facing_deg), 0.45f * (float)part);
        room_m = fminf(room_m, skit_people_clearance_m(c, player, point));
        room_m = fminf(room_m, 0.25f + fminf(skit_furniture_clearance_m(c, point),
                                             skit_wall_clearance_m(c->set, point)));
    }
    return room_m;
}

SkitMark skit_place_to_lie(const SkitCompiler *c, const SkitPlayer *player, SkitVec3 near,
                           float facing_deg)
{
    SkitMark best = {0};
    float most = -INFINITY;
    for (int x = -1; x <= 1; x++) {
        for (int z = -2; z <= 2; z++) {
            for (int side = -1; side <= 1; side += 2) {
                SkitVec3 stagger = skit_v3(0.4f * (float)x, 0, 0.35f * (float)z);
                SkitMark at = {NULL, glms_vec3_add(near, stagger),
                               SKIT_LYING_FACING_DEG * (float)side};
                float worth = room_to_lie_m(c, player, &at) - 0.15f * glms_vec3_norm(stagger) +
                              0.01f * stagger.z + (at.facing_deg * facing_deg > 0 ? 0.05f : 0);
                if (worth > most) {
                    most = worth;
                    best = at;
                }
            }
        }
    }
    return best;
}

/* Sitting, standing, crouching and lying, and the seats that they need. */
#include "compile/movers.h"

static const float sit_sec = 0.7f;
static const float floor_sec = 0.9f; /* All the way down, or up again. */
static const float highest_perch_m = 0.95f;
static const float round_fire_m = 1.4f, facing_it_deg = 75;

static bool is_taken(const SkitCompiler *c, const SkitPlayer *player, const SkitElement *element,
                     size_t index)
{
    SKIT_EACH (const SkitPlayer, other, c->players)
        if (other != player && other->seat_of == element && other->seat == index)
            return true;
    return false;
}

/* Somebody told to sit on a table or a crate sits on its front edge. What has no top to put things
 * on, such as a fire or a hydrant, is no perch. */
static SkitSeatChoice perch_on(const SkitCompiler *c, const SkitPlayer *player,
                               const SkitElement *element)
{
    float top_m = element->position.y + element->size_m.y;
    const SkitFurniture *kind = skit_furniture_of(c->show, element);
    bool flat_topped = kind->spots.count || !kind->pieces.count;
    if (!flat_topped || top_m > highest_perch_m || !skit_is_obstacle(c->show, element) ||
        is_taken(c, player, element, 0))
        return (SkitSeatChoice){0};
    SkitVec3 edge = skit_along(element->position, skit_facing_vector(element->facing_deg),
                               fmaxf(element->size_m.z / 2 - 0.12f, 0));
    return (SkitSeatChoice){element, 0, skit_v3(edge.x, top_m, edge.z), element->facing_deg};
}

static SkitSeatChoice seat_of(const SkitElement *element, const SkitFurniture *furniture,
                              size_t index)
{
    const SkitSeat *seat = &furniture->seats.items[index];
    return (SkitSeatChoice){element, index, skit_element_point(element, furniture, seat->position),
                            skit_wrap_deg(element->facing_deg + seat->facing_deg)};
}

static bool faces(SkitSeatChoice seat, const SkitElement *element)
{
    return fabsf(skit_wrap_deg(skit_facing_toward(seat.position, element->position) -
                               seat.facing_deg)) < facing_it_deg;
}

/* People sit further back from a fire or a television than from a table. */
static bool is_drawn_up(const SkitCompiler *c, const SkitElement *table, SkitSeatChoice seat)
{
    float off_m = skit_element_clearance_m(table, seat.position);
    const SkitFurniture *kind = skit_furniture_of(c->show, table);
    /* A seat that only happens to be beside a piano, or a fire, is not drawn up to it. */
    bool tall = table->size_m.y > highest_perch_m;
    if ((tall ? kind->handholds.count > 0 : c->set->outdoor && !kind->spots.count) &&
        !faces(seat, table))
        return false;
    return off_m < SKIT_AT_TABLE_M ||
           (off_m < round_fire_m && faces(seat, table) && !kind->spots.count);
}

size_t skit_count_seats_at(const SkitCompiler *c, const SkitElement *table, bool only_facing_it)
{
    size_t count = 0;
    SKIT_EACH (const SkitElement, each, c->set->elements) {
        const SkitFurniture *kind = skit_furniture_of(c->show, each);
        for (size_t i = 0; i < kind->seats.count; i++) {
            SkitSeatChoice seat = seat_of(each, kind, i);
            count += is_drawn_up(c, table, seat) && (!only_facing_it || faces(seat, table));
        }
    }
    return count;
}

SkitVec3 skit_spot_facing(const SkitElement *element, float facing_deg, float clear_m, float step_m)
{
    SkitVec3 spot = skit_flat(element->position);
    while (skit_element_clearance_m(element, spot) < clear_m)
        spot = skit_along(spot, skit_facing_vector(facing_deg + 180), step_m);
    return spot;
}

SkitMark skit_ground_by(const SkitCompiler *c, const SkitPlayer *player, const SkitElement *element)
{
    const float lowest_to_lean_on_m = 0.8f, elbows_m = 0.8f, step_m = 0.05f;
    static const float turns_deg[] = {75, -75, 22, -22, 0, 115, -115};
    float legs_m = player->character->look.body.hip_height_m + 0.2f;
    for (size_t i = 0; i < SKIT_COUNT(turns_deg) && element->size_m.y < lowest_to_lean_on_m; i++) {
        SkitVec3 spot = skit_spot_facing(element, turns_deg[i], legs_m, step_m);
        if (fminf(skit_furniture_clearance_m(c, spot), skit_wall_clearance_m(c->set, spot)) >
                player->radius_m &&
            skit_people_clearance_m(c, player, spot) > elbows_m)
            return (SkitMark){NULL, skit_round_v3(spot), glm_clamp(turns_deg[i], -60, 60)};
    }
    SkitVec3 spot = skit_spot_at(c, player, &(SkitPlace){true, .element = element});
    return (SkitMark){NULL, spot,
                      skit_cheated_facing(spot, skit_along(c->centre, skit_v3(0, 0, 1), 1))};
}

/* Those who talk to each other sit together, and not on either side of somebody who says nothing.
 */
static float company_cost(const SkitCompiler *c, const SkitPlayer *player, SkitVec3 seat)
{
    const float next_to_m = 1.25f, worth_m = 1;
    float cost = 0;
    SKIT_EACH (const SkitPlayer, other, c->players)
        if (other != player && other->present && other->seat_of &&
            skit_floor_distance(seat, skit_position_of(other)) < next_to_m)
            cost -= worth_m * skit_wish_to_be_near(c, player, other);
    return cost;
}

/* `element` and `table` each narrow the choice, where given. */
static SkitSeatChoice best_seat(const SkitCompiler *c, const SkitPlayer *player,
                                const SkitElement *element, const SkitElement *table, SkitVec3 near)
{
    SkitSeatChoice best = {0};
    float least = INFINITY;
    SKIT_EACH (const SkitElement, each, c->set->elements) {
        const SkitFurniture *furniture = skit_furniture_of(c->show, each);
        for (size_t i = 0; (!element || each == element) && i < furniture->seats.count; i++) {
            SkitSeatChoice choice = seat_of(each, furniture, i);
            float cost = skit_floor_distance(choice.position, near) +
                         fmaxf(fabsf(choice.facing_deg) - 60, 0) / 20 +
                         (table ? company_cost(c, player, choice.position) : 0) +
                         (each->for_extras && c->extras ? 0.7f : 0.f) +
                         (skit_people_clearance_m(c, player, choice.position) < 0.45f ? 10.f : 0.f);
            if (cost < least && !is_taken(c, player, each, i) &&
                (!table || is_drawn_up(c, table, choice))) {
                least = cost;
                best = choice;
            }
        }
    }
    return best;
}

SkitSeatChoice skit_find_seat(const SkitCompiler *c, const SkitPlayer *player,
                              const SkitElement *element, SkitVec3 near)
{
    if (element && skit_furniture_of(c->show, element)->seats.count == 0)
        return perch_on(c, player, element);
    return best_seat(c, player, element, NULL, near);
}

SkitSeatChoice skit_seat_at(const SkitCompiler *c, const SkitPlayer *player,
                            const SkitElement *table)
{
    return best_seat(c, player, NULL, table, table->position);
}

/* Each of those who sit down later is left the seat that they name, or else a choice of seats. */
static bool is_kept_for_cast(const SkitCompiler *c, SkitSeatChoice seat)
{
    SkitGroup unplaced = 0;
    SKIT_EACH (const SkitCue, cue, c->scene->cues) {
        const SkitPlayer *sitter = skit_player(c, cue->character);
        if (cue->type != SKIT_CUE_POSTURE || !sitter || sitter->seat_of ||
            (cue->posture != SKIT_SIT && cue->posture != SKIT_LIE))
            continue;
        const SkitElement *table = SKIT_FIND(c->set->elements, cue->target);
        if (skit_same(cue->on, seat.element->id) || (table && is_drawn_up(c, table, seat)))
            return true;
        unplaced |= !cue->on && !table ? sitter->bit : 0;
    }
    int nearer = 0;
    float from_centre_m = skit_floor_distance(seat.position, c->centre);
    SKIT_EACH (const SkitElement, each, c->set->elements) {
        const SkitFurniture *kind = skit_furniture_of(c->show, each);
        for (size_t i = 0; i < kind->seats.count; i++) {
            SkitVec3 other = skit_element_point(each, kind, kind->seats.items[i].position);
            nearer += !is_taken(c, NULL, each, i) &&
                      skit_floor_distance(other, c->centre) < from_centre_m;
        }
    }
    return nearer < __builtin_popcount(unplaced);
}

/* Whether a face there would look over a seated player's shoulder in every shot of them. */
static bool is_just_behind_cast(const SkitCompiler *c, SkitVec3 seat)
{
    const float behind_m = 0.3f, within_m = 1.4f;
    SKIT_EACH (const SkitPlayer, other, c->players)
        if (other->seat_of && (other->bit & c->speakers) &&
            seat.z < skit_position_of(other).z - behind_m &&
            skit_floor_distance(seat, skit_position_of(other)) < within_m)
            return true;
    return false;
}

SkitSeatChoice skit_seat_for_extra(const SkitCompiler *c, const SkitPlayer *extra)
{
    SKIT_EACH (const SkitElement, each, c->set->elements) {
        const SkitFurniture *furniture = skit_furniture_of(c->show, each);
        for (size_t i = 0; each->for_extras && i < furniture->seats.count; i++) {
            SkitSeatChoice seat = seat_of(each, furniture, i);
            if (!is_taken(c, extra, each, i) && !is_kept_for_cast(c, seat) &&
                skit_people_clearance_m(c, extra, seat.position) > 0.55f &&
                !skit_hides_cast(c, extra, seat.position) && !is_just_behind_cast(c, seat.position))
                return seat;
        }
    }
    return (SkitSeatChoice){0};
}

SkitPosture skit_posture_on(const SkitCompiler *c, const SkitElement *element, SkitPosture wanted)
{
    const SkitFurniture *kind = skit_furniture_of(c->show, element);
    return wanted == SKIT_LIE && kind->seats.count == 1 && !kind->berths.count ? SKIT_SIT : wanted;
}

SkitSeatChoice skit_seat_for_posture(const SkitCompiler *c, SkitSeatChoice seat,
                                     SkitPosture posture)
{
    const SkitFurniture *furniture = skit_furniture_of(c->show, seat.element);
    if (posture == SKIT_LIE && furniture->berths.count > 0) {
        const SkitSeat *berth = &furniture->berths.items[seat.index % furniture->berths.count];
        seat.position = skit_element_point(seat.element, furniture, berth->position);
        seat.facing_deg = skit_wrap_deg(seat.element->facing_deg + berth->facing_deg);
    }
    return seat;
}

static int32_t key_posture(SkitCompiler *c, SkitPlayer *player, SkitPostureKey key)
{
    SkitPosture from = skit_posture_of(player);
    bool to_the_floor = key.posture == SKIT_LIE || key.posture == SKIT_SIT_FLOOR ||
                        from == SKIT_LIE || from == SKIT_SIT_FLOOR;
    key.blend_frames = skit_some_frames(c, to_the_floor ? floor_sec : sit_sec);
    key.seat_m = skit_round(key.seat_m);
    SKIT_PUSH(c->arena, player->track->postures, key);
    player->free_frame = key.frame + key.blend_frames;
    skit_add_event(c, (SkitEvent){key.frame, player->free_frame, SKIT_EVENT_MOVE, player->bit});
    return player->free_frame;
}

/* The floor from which a seat is sat on. */
static SkitVec3 spot_before(const SkitCompiler *c, const SkitPlayer *player, SkitVec3 seat,
                            float facing_deg)
{
    SkitVec3 near = skit_along(seat, skit_facing_vector(facing_deg), 0.45f);
    return skit_find_spot(c, (SkitSpotWanted){near, player, .close = true});
}

int32_t skit_change_posture(SkitCompiler *c, SkitPlayer *player, int32_t frame, SkitPosture posture)
{
    frame = skit_when_settled(player, frame);
    if (skit_posture_of(player) == posture && !player->seat_of)
        return frame;
    int32_t end = key_posture(c, player, (SkitPostureKey){frame, posture});
    if (player->seat_of) {
        SkitVec3 spot = skit_ride_of(c, player) ? skit_alight(c, player, frame)
                                                : spot_before(c, player, skit_position_of(player),
                                                              skit_facing_of(player));
        skit_key_move(c, player, (SkitSpan){frame, end}, spot, SKIT_EASE_IN_OUT);
        player->seat_of = NULL;
    }
    return end;
}

int32_t skit_stand_up(SkitCompiler *c, SkitPlayer *player, int32_t frame)
{
    return skit_change_posture(c, player, frame, SKIT_STAND);
}

static int32_t take_seat(SkitCompiler *c, SkitPlayer *player, int32_t frame, SkitPosture posture,
                         const SkitSeatChoice *seat)
{
    posture = skit_posture_on(c, seat->element, posture);
    bool there = player->seat_of == seat->element && player->seat == seat->index;
    if (there && skit_posture_of(player) == posture)
        return frame;
    int32_t start = frame;
    if (!there) {
        frame = skit_stand_up(c, player, frame);
        frame = skit_walk_to(c, player, frame,
                             spot_before(c, player, seat->position, seat->facing_deg), NULL);
        int32_t turned = skit_turn(c, player, frame, seat->facing_deg);
        frame += skit_frames(c, skit_seconds(c, turned - frame) / 2);
    }
    SkitSeatChoice rest = skit_seat_for_posture(c, *seat, posture);
    SkitPostureKey key = {frame, posture, .seat_m = rest.position.y, .on = seat->element->id};
    SkitSpan down = {frame, key_posture(c, player, key)};
    skit_key_move(c, player, down, rest.position, SKIT_EASE_IN_OUT);
    if (fabsf(skit_wrap_deg(skit_facing_of(player) - rest.facing_deg)) > 0.01f)
        skit_key_facing(c, player, down, rest.facing_deg, SKIT_EASE_IN_OUT);
    player->seat_of = seat->element;
    player->seat = seat->index;
    skit_give_way(c, player, (SkitSpan){start, down.end_frame}, NULL);
    return down.end_frame;
}

static int32_t lie_on_floor(SkitCompiler *c, SkitPlayer *player, int32_t frame)
{
    frame = skit_when_settled(player, frame);
    SkitVec3 here = skit_position_of(player);
    float facing_deg = skit_facing_of(player);
    SkitMark down = skit_place_to_lie(
        c, player, player->seat_of ? spot_before(c, player, here, facing_deg) : here, facing_deg);
    if (player->seat_of) {
        SkitSpan fall = {frame, key_posture(c, player, (SkitPostureKey){frame, SKIT_LIE})};
        skit_key_move(c, player, fall, down.position, SKIT_EASE_IN_OUT);
        skit_key_facing(c, player, fall, down.facing_deg, SKIT_EASE_IN_OUT);
        player->seat_of = NULL;
        return fall.end_frame;
    }
    if (skit_posture_of(player) == SKIT_STAND && skit_floor_distance(here, down.position) > 0.1f)
        frame = skit_walk_to(c, player, frame, down.position, NULL);
    skit_turn(c, player, frame, down.facing_deg);
    return skit_change_posture(c, player, frame, SKIT_LIE);
}

static int32_t settle_at(SkitCompiler *c, SkitPlayer *player, int32_t frame, SkitMark spot,
                         SkitPosture posture)
{
    frame =
        skit_turn(c, player, skit_walk_to(c, player, frame, spot.position, NULL), spot.facing_deg);
    return skit_change_posture(c, player, frame, posture == SKIT_SIT ? SKIT_SIT_FLOOR : posture);
}

/* Whether they opened the scene sitting, on the ground for want of a seat, and have not moved. */
static bool opened_on_ground(const SkitCompiler *c, const SkitPlayer *player)
{
    const SkitOpening *opening = SKIT_FIND(c->scene->cast, player->track->id);
    return opening && opening->posture == SKIT_SIT && player->track->postures.count == 1 &&
           skit_posture_of(player) == SKIT_SIT_FLOOR;
}

int32_t skit_block_posture(SkitCompiler *c, SkitPlayer *player, const SkitCue *cue, int32_t start)
{
    int32_t frame = skit_when_settled(player, start);
    SkitPlace on = skit_place(c, cue->on);
    SkitPosture posture = cue->posture;
    const SkitElement *table =
        posture == SKIT_SIT ? SKIT_FIND(c->set->elements, cue->target) : NULL;
    /* To sit on what cannot be sat on is to sit by it. */
    if (posture == SKIT_SIT && on.element && !skit_furniture_of(c->show, on.element)->seats.count &&
        !perch_on(c, player, on.element).element)
        table = on.element;
    else if (cue->on)
        table = NULL;
    if (table) {
        SkitSeatChoice seat = skit_seat_at(c, player, table);
        if (seat.element)
            return take_seat(c, player, frame, posture, &seat);
        if (c->set->outdoor)
            return settle_at(c, player, frame, skit_ground_by(c, player, table), posture);
        on = (SkitPlace){true, .point = table->position};
    }
    if (!cue->on && (posture == skit_posture_of(player) ||
                     (posture == SKIT_SIT && opened_on_ground(c, player))))
        return frame;
    if (on.thing && posture == SKIT_SIT) {
        if (player->seat_of == &on.thing->box)
            return frame;
        if (on.found && skit_has_free_seat(c, on.thing)) {
            SkitSpan boarding = {frame, skit_board(c, player, on.thing, frame)};
            skit_give_way(c, player, boarding, NULL);
            return boarding.end_frame;
        }
        posture = SKIT_SIT_FLOOR;
    }
    if (on.wall)
        return settle_at(c, player, frame, skit_spot_by_wall(c, player), posture);
    if (posture == SKIT_SIT || (posture == SKIT_LIE && on.element)) {
        SkitVec3 near = on.found && !on.element ? on.point : skit_position_of(player);
        SkitSeatChoice seat = skit_find_seat(c, player, on.element, near);
        if (!seat.element && posture == SKIT_SIT && on.element &&
            skit_furniture_of(c->show, on.element)->seats.count > 0)
            seat = skit_find_seat(c, player, NULL, on.point);
        if (seat.element)
            return take_seat(c, player, frame, posture, &seat);
        if (posture == SKIT_SIT)
            posture = SKIT_SIT_FLOOR;
    }
    if (on.found) {
        frame = skit_stand_up(c, player, frame);
        frame = skit_walk_to(c, player, frame, skit_spot_at(c, player, &on), NULL);
        frame = skit_open_out(c, player, frame);
    }
    if (posture == SKIT_LIE && skit_posture_of(player) != SKIT_LIE && !skit_ride_of(c, player))
        return lie_on_floor(c, player, frame);
    return skit_change_posture(c, player, frame, posture);
}

/* People in vehicles and on horses. A rider sits, and their own position keys repeat those of what
 * they ride, so every later pass finds them where they are drawn. */
#include "compile/movers.h"

static const float climb_sec = 0.7f;
static const float seated_facing_deg = 58, astride_facing_deg = 75;
/* From their feet up to the seat. */
static const float seat_height_m = 0.14f, saddle_height_m = 0.5f;

SkitThing *skit_ride_of(const SkitCompiler *c, const SkitPlayer *player)
{
    SKIT_EACH (SkitThing, thing, c->things)
        if (player->seat_of == &thing->box)
            return thing;
    return NULL;
}

SkitGroup skit_riders_of(const SkitCompiler *c, const SkitThing *thing)
{
    SkitGroup riders = 0;
    SKIT_EACH (const SkitPlayer, player, c->players)
        riders |= player->seat_of == &thing->box ? player->bit : 0;
    return riders;
}

/* The count of its seats, where all are taken. */
static size_t free_seat(const SkitCompiler *c, const SkitThing *thing)
{
    uint32_t taken = 0;
    SKIT_EACH (const SkitPlayer, player, c->players)
        taken |= player->seat_of == &thing->box ? 1u << player->seat : 0;
    return (size_t)__builtin_ctz(~taken);
}

bool skit_has_free_seat(const SkitCompiler *c, const SkitThing *thing)
{
    return free_seat(c, thing) < thing->kind->seats.count;
}

static float seat_m_of(const SkitThing *thing)
{
    return thing->kind->astride ? saddle_height_m : seat_height_m;
}

static float facing_in(const SkitThing *thing)
{
    return skit_heading_of(thing) * (thing->kind->astride ? astride_facing_deg : seated_facing_deg);
}

/* A rider's floor point, with the mover at `position`. */
static SkitVec3 point_in(const SkitThing *thing, size_t seat, SkitVec3 position)
{
    SkitVec2 at = glms_vec2_scale(thing->kind->seats.items[seat], skit_prop_unit_m(thing->kind));
    return skit_round_v3(glms_vec3_add(
        position, skit_v3(at.x * skit_heading_of(thing), at.y - seat_m_of(thing), 0)));
}

/* As skit_key_move, but off the floor. */
static void key_ride(SkitCompiler *c, SkitPlayer *player, SkitSpan span, SkitVec3 to, SkitEase ease)
{
    skit_key_move(c, player, span, to, ease);
    SKIT_LAST(player->track->position)->value = to;
}

static void take_seat(SkitCompiler *c, SkitPlayer *player, SkitThing *thing, SkitSpan span)
{
    player->seat = free_seat(c, thing);
    player->seat_of = &thing->box;
    player->free_frame = span.end_frame;
    SKIT_PUSH(c->arena, player->track->postures,
              (SkitPostureKey){span.start_frame, SKIT_SIT, span.end_frame - span.start_frame,
                               seat_m_of(thing), thing->track->id});
}

void skit_appear_aboard(SkitCompiler *c, SkitPlayer *player, SkitThing *thing, int32_t frame)
{
    SkitActor *track = player->track;
    SkitVec3 point = point_in(thing, free_seat(c, thing), thing->position);
    if (track->on_stage.count == 0) {
        track->position.count = track->facing.count = track->postures.count = 0;
        SKIT_PUSH(c->arena, track->position, (SkitVec3Key){0, point});
        SKIT_PUSH(c->arena, track->facing, (SkitNumberKey){0, facing_in(thing)});
        take_seat(c, player, thing, (SkitSpan){0, 0});
    } else {
        SkitSpan unseen = {frame - 1, frame};
        key_ride(c, player, unseen, point, SKIT_EASE_LINEAR);
        skit_key_facing(c, player, unseen, facing_in(thing), SKIT_EASE_LINEAR);
        take_seat(c, player, thing, (SkitSpan){frame, frame});
    }
    SKIT_PUSH(c->arena, track->on_stage, (SkitSpan){frame, SKIT_MAX_FRAMES});
    player->present = true;
}

static SkitVec3 spot_beside_seat(const SkitCompiler *c, const SkitPlayer *player,
                                 const SkitThing *thing, size_t seat)
{
    SkitVec3 near = skit_along(point_in(thing, seat, thing->position), skit_v3(0, 0, 1),
                               thing->box.size_m.z / 2 + player->radius_m + 0.05f);
    return skit_find_spot(
        c, (SkitSpotWanted){skit_keep_inside(c->set, near, 0.5f), player, .close = true});
}

static void sound_door(SkitCompiler *c, const SkitThing *thing, int32_t frame)
{
    if (thing->kind->travel == SKIT_DRIVES && !thing->kind->astride)
        skit_play_sound(c, "door_close", frame + skit_frames(c, climb_sec), thing->position);
}

static bool brushes_anybody(const SkitCompiler *c, const SkitPlayer *player, SkitVec3 from,
                            SkitVec3 to)
{
    SKIT_EACH (const SkitPlayer, other, c->players) {
        if (other == player || !other->present || other->seat_of)
            continue;
        if (skit_is_in_the_way(other, SKIT_MAX_FRAMES, player->radius_m, skit_flat(from),
                               skit_flat(to)))
            return true;
    }
    return false;
}

/* Where they get in or out: beside the seat, or further along if somebody stands there. */
static SkitVec3 doorstep(const SkitCompiler *c, const SkitPlayer *player, const SkitThing *thing,
                         size_t seat, bool leaving)
{
    static const float along_m[] = {0, 0.9f, -0.9f, 1.6f, -1.6f};
    SkitVec3 beside = spot_beside_seat(c, player, thing, seat);
    for (size_t i = 0; i < SKIT_COUNT(along_m); i++) {
        SkitVec3 near = skit_along(beside, skit_v3(1, 0, 0), along_m[i]);
        near.z = i ? thing->position.z + thing->box.size_m.z / 2 + player->radius_m : near.z;
        SkitVec3 spot = skit_find_spot(c, (SkitSpotWanted){near, player, .close = !leaving});
        if (!brushes_anybody(c, player, point_in(thing, seat, thing->position), spot))
            return spot;
    }
    return beside;
}

int32_t skit_board(SkitCompiler *c, SkitPlayer *player, SkitThing *thing, int32_t frame)
{
    size_t seat = free_seat(c, thing);
    frame = skit_stand_up(c, player, MAX(frame, thing->free_frame));
    frame = skit_walk_to(c, player, frame, doorstep(c, player, thing, seat, false), NULL);
    SkitSpan span = {frame, frame + skit_some_frames(c, climb_sec)};
    key_ride(c, player, span, point_in(thing, seat, thing->position), SKIT_EASE_IN_OUT);
    skit_key_facing(c, player, span, facing_in(thing), SKIT_EASE_IN_OUT);
    take_seat(c, player, thing, span);
    sound_door(c, thing, frame);
    skit_add_event(c, (SkitEvent){frame, span.end_frame, SKIT_EVENT_MOVE, player->bit});
    return span.end_frame;
}

SkitVec3 skit_alight(SkitCompiler *c, const SkitPlayer *player, int32_t frame)
{
    SkitThing *thing = skit_ride_of(c, player);
    sound_door(c, thing, frame);
    thing->free_frame = MAX(thing->free_frame, player->free_frame);
    return doorstep(c, player, thing, player->seat, true);
}

/* The driver's hands are on the wheel all through a trip. */
static void steer(SkitCompiler *c, SkitActor *driver, SkitSpan span)
{
    const float overlap_sec = 0.5f;
    SkitGestureSpan *last = driver->gestures.count ? SKIT_LAST(driver->gestures) : NULL;
    int32_t end = span.end_frame + skit_frames(c, overlap_sec);
    if (last && skit_same(last->gesture, "drive") && last->end_frame > span.start_frame)
        last->end_frame = MAX(last->end_frame, end);
    else
        SKIT_PUSH(c->arena, driver->gestures,
                  (SkitGestureSpan){span.start_frame, end, skit_use_clip(c, "drive")->name, false,
                                    skit_no_target()});
}

void skit_carry_riders(SkitCompiler *c, const SkitThing *thing, SkitVec3 from, SkitSpan span,
                       SkitEase ease)
{
    SKIT_EACH (SkitPlayer, player, c->players) {
        if (player->seat_of != &thing->box)
            continue;
        /* A card turns about between one drawing and the next, and they turn with it. */
        if (skit_facing_of(player) * skit_heading_of(thing) < 0) {
            SkitSpan unseen = {MAX(span.start_frame - 1, 0), span.start_frame};
            key_ride(c, player, unseen, point_in(thing, player->seat, from), SKIT_EASE_LINEAR);
            skit_key_facing(c, player, unseen, facing_in(thing), SKIT_EASE_LINEAR);
        }
        key_ride(c, player, span, point_in(thing, player->seat, thing->position), ease);
        player->free_frame = MAX(player->free_frame, span.end_frame);
        if (player->seat == 0 && skit_can_act(player))
            steer(c, player->track, span);
    }
}

void skit_lose_riders(SkitCompiler *c, const SkitThing *thing, int32_t frame)
{
    SKIT_EACH (SkitPlayer, player, c->players) {
        if (player->seat_of != &thing->box)
            continue;
        SKIT_LAST(player->track->on_stage)->end_frame = frame;
        SKIT_PUSH(c->arena, player->track->postures, (SkitPostureKey){frame, SKIT_STAND});
        player->seat_of = NULL;
        player->present = false;
    }
}

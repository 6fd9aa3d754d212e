/* Entrances, exits, and the doors that they open. Somebody who enters appears behind the shut door,
 * or out of doors in the wings, where no camera should be looking. */
#include "compile/blocking.h"

static const float behind_door_m = 0.6f, inside_door_m = 0.65f;
static const float wings_m = 4.6f;
static const float swing_sec = 0.4f, slam_sec = 0.12f;
static const float slam_within_sec = 1.2f; /* Of when the door would have shut anyway. */
static const float in_file_sec = 0.8f;     /* Between two people through one door. */
enum { for_good = SKIT_MAX_FRAMES };

/* A way on or off stage. */
typedef struct {
    const SkitElement *door;
    SkitVec3 outside, inside;
} Way;

static bool is_door(const SkitCompiler *c, const SkitElement *element)
{
    return element && skit_furniture_of(c->show, element)->door;
}

static Way way_through(const SkitElement *door)
{
    SkitVec3 sill = skit_flat(door->position), inward = skit_facing_vector(door->facing_deg);
    return (Way){door, skit_round_v3(skit_along(sill, inward, -behind_door_m)),
                 skit_round_v3(skit_along(sill, inward, inside_door_m))};
}

static Way way_by(const SkitCompiler *c, const SkitPlayer *player, SkitVec3 point)
{
    SkitVec3 spot = skit_find_spot(c, (SkitSpotWanted){point, player, .close = true});
    return (Way){NULL, spot, spot};
}

static Way find_way(const SkitCompiler *c, const SkitPlayer *player, const char *via, SkitVec3 near)
{
    SkitPlace place = skit_place(c, via);
    if (is_door(c, place.element))
        return way_through(place.element);
    if (place.found)
        return way_by(c, player, place.point);

    const SkitElement *nearest = NULL;
    SKIT_EACH (const SkitElement, element, c->set->elements)
        if (is_door(c, element) && (!nearest || skit_floor_distance(element->position, near) <
                                                    skit_floor_distance(nearest->position, near)))
            nearest = element;
    if (nearest && !c->set->outdoor)
        return way_through(nearest);
    SkitVec3 wing =
        skit_along(c->centre, skit_v3(1, 0, 0), copysignf(wings_m, near.x - c->centre.x));
    return way_by(c, player, skit_keep_inside(c->set, wing, 0.4f));
}

/* The first frame, from this one on, at which nobody else is in the doorway. */
static int32_t turn_at_door(SkitCompiler *c, int32_t frame)
{
    int32_t gap = skit_frames(c, in_file_sec);
    if (c->anyone_passed && abs(frame - c->last_passing_frame) < gap)
        frame = c->last_passing_frame + gap;
    c->anyone_passed = true;
    c->last_passing_frame = frame;
    return frame;
}

/* Whoever is standing in it steps aside. Returns when they have. */
static int32_t clear_doorway(SkitCompiler *c, const SkitPlayer *player, const Way *way,
                             int32_t frame)
{
    return way->door ? skit_make_room(c, player->bit, way->inside, 0, frame) : frame;
}

static void hold_open(SkitCompiler *c, const SkitElement *door, int32_t start, int32_t end)
{
    if (door)
        SKIT_PUSH(c->arena, c->door_uses, (SkitDoorUse){MAX(start, 0), end, door});
}

/* "Enters and walks to the shelf" is one walk. */
static bool walks_straight_on(const SkitCompiler *c, const SkitCue *cue)
{
    const SkitCue *next = cue + 1;
    if (next > SKIT_LAST(c->scene->cues) || !skit_same(next->character, cue->character))
        return false;
    const SkitClipRow *clip = SKIT_LOOKUP(c->show, clips, next->gesture);
    return ((next->type == SKIT_CUE_WALK && next->to) ||
            (clip && clip->range_m > 0 && next->target) ||
            (next->type == SKIT_CUE_POSTURE && next->posture == SKIT_SIT));
}

/* The emptier side of the stage. */
static SkitVec3 side_to_come_from(const SkitCompiler *c)
{
    float lean_m = 0;
    SKIT_EACH (const SkitPlayer, other, c->players)
        if (other->present)
            lean_m += skit_position_of(other).x - c->centre.x;
    return skit_along(c->centre, skit_v3(1, 0, 0), lean_m < 0 ? 1 : -1);
}

static void appear(SkitCompiler *c, SkitPlayer *player, int32_t frame, const Way *way)
{
    SkitActor *track = player->track;
    float facing_deg =
        way->door ? way->door->facing_deg : skit_facing_toward(way->outside, c->centre);
    if (track->on_stage.count == 0) {
        track->position.items[0].value = way->outside;
        track->facing.items[0].value = skit_round(skit_wrap_deg(facing_deg));
    } else {
        SkitSpan unseen = {frame - 1, frame};
        skit_key_move(c, player, unseen, way->outside, SKIT_EASE_LINEAR);
        skit_key_facing(c, player, unseen, facing_deg, SKIT_EASE_LINEAR);
    }
    SKIT_PUSH(c->arena, track->on_stage, (SkitSpan){frame, for_good});
    player->present = true;
}

/* Whoever answers a door out of doors stays with the caller. */
static SkitVec3 place_to_stop(const SkitCompiler *c, const SkitPlayer *player, const SkitCue *cue,
                              SkitVec3 way_in)
{
    const float at_the_door_m = 2.2f;
    SKIT_EACH (SkitPlayer, other, c->players)
        if (c->set->outdoor && cue->via && other != player && other->present &&
            !other->track->extra &&
            skit_floor_distance(skit_position_of(other), way_in) < at_the_door_m)
            return skit_spot_at(c, player, &(SkitPlace){true, other});
    return skit_spot_on_stage(c, player, way_in);
}

int32_t skit_block_enter(SkitCompiler *c, SkitPlayer *player, const SkitCue *cue, int32_t start)
{
    if (player->present) {
        skit_warn(c->diags, cue->where, "cue.already_on_stage",
                  "%s is already on stage, so the entrance %s is not played", cue->character,
                  cue->id);
        skit_hint(c->diags, "leave them out of the scene's cast, or give them an exit first");
        return start;
    }
    int32_t step = c->timeline->style.character_step;
    int32_t frame = player->track->on_stage.count ? MAX(start, player->free_frame + step) : start;
    Way way = find_way(c, player, cue->via, side_to_come_from(c));
    frame = turn_at_door(c, clear_doorway(c, player, &way, frame));
    appear(c, player, frame, &way);

    SkitPath path = {0};
    SKIT_PUSH(c->arena, path, way.outside);
    if (way.door)
        SKIT_PUSH(c->arena, path, way.inside);
    bool stops = !way.door || !walks_straight_on(c, cue);
    if (stops)
        skit_route(c, player, frame, place_to_stop(c, player, cue, way.inside), &path);
    int32_t sets_off = way.door ? frame + skit_frames(c, swing_sec / 2) : frame;
    int32_t end = skit_walk_path(c, player, sets_off, &path, cue->gait);
    if (stops)
        skit_turn(c, player, end,
                  skit_cheated_facing(skit_position_of(player),
                                      skit_along(c->centre, skit_v3(0, 0, 1), 1)));

    /* The doorway cannot be walked back through half way. */
    int32_t through = MIN(end, sets_off + skit_frames(c, 1.3f));
    player->free_frame = through;
    hold_open(c, way.door, frame, through);
    skit_add_event(c, (SkitEvent){frame, end, SKIT_EVENT_MOVE, player->bit});
    skit_draw_eyes(c, player->bit, sets_off, skit_target_player(player));
    /* Those who were here first greet them; two who come in together do not greet each other. */
    SKIT_EACH (SkitPlayer, other, c->players)
        if (other->speaking_until > 0 || SKIT_FIND(c->scene->cast, other->track->id))
            other->heeds = player;
    return end;
}

int32_t skit_block_exit(SkitCompiler *c, SkitPlayer *player, const SkitCue *cue, int32_t start)
{
    int32_t frame = skit_stand_up(c, player, turn_at_door(c, skit_interrupt(c, player, start)));
    Way way = find_way(c, player, cue->via, skit_position_of(player));
    SkitPath path = {0};
    SKIT_PUSH(c->arena, path, skit_position_of(player));
    clear_doorway(c, player, &way, frame);
    frame = skit_route_in_time(c, player, frame, way.inside, cue->gait, &path);
    if (way.door)
        SKIT_PUSH(c->arena, path, way.outside);
    int32_t out = skit_walk_path(c, player, frame, &path, cue->gait);

    /* They stay, behind the door, until it has shut on them. */
    int32_t end = way.door ? out + skit_some_frames(c, swing_sec) : out;
    hold_open(c, way.door, MAX(out - skit_frames(c, 1.6f), start), out);
    skit_add_event(c, (SkitEvent){start, end, SKIT_EVENT_MOVE, player->bit});
    skit_draw_eyes(c, player->bit, frame, skit_target_player(player));
    skit_draw_eyes(c, player->bit, end, skit_no_target());
    SKIT_LAST(player->track->on_stage)->end_frame = end;
    player->present = false;
    player->free_frame = end;
    return end;
}

static void shut(SkitCompiler *c, const SkitElement *door, int32_t frame)
{
    SKIT_EACH (SkitDoorUse, use, c->door_uses)
        if (use->door == door && use->end_frame == for_good)
            use->end_frame = MAX(frame, use->start_frame);
}

/* Where a hand meets the front of an element. */
static SkitVec3 handle_of(const SkitElement *element, const SkitPlayer *player)
{
    SkitVec3 front = skit_along(element->position, skit_facing_vector(element->facing_deg),
                                fmaxf(element->size_m.z / 2 - 0.05f, 0));
    float easy_m = player->character->look.body.hip_height_m + 0.25f;
    front.y = glm_clamp(easy_m, element->position.y, element->position.y + element->size_m.y);
    return front;
}

bool skit_is_beyond_door(const SkitCompiler *c, const SkitPlayer *player, const SkitCue *cue)
{
    return cue->type == SKIT_CUE_USE && player && !player->present &&
           is_door(c, skit_place(c, cue->element).element);
}

/* Whoever passes through a door shuts it as they go, and need not walk back to it. */
static bool is_shut_in_passing(const SkitCompiler *c, const SkitPlayer *player, const SkitCue *cue)
{
    const SkitCue *with = skit_cue_named(c, cue->at.with);
    return cue->use_action == SKIT_USE_CLOSE && cue->character &&
           (!player ||
            (with && with->type == SKIT_CUE_ENTER && skit_same(with->character, cue->character)));
}

int32_t skit_block_use(SkitCompiler *c, SkitPlayer *player, const SkitCue *cue, int32_t start)
{
    const float reach_m = 0.65f;
    SkitPlace place = skit_place(c, cue->element);
    int32_t contact = start, end = start + skit_some_frames(c, swing_sec);
    if (is_door(c, place.element) && is_shut_in_passing(c, player, cue)) {
        shut(c, place.element, start);
        return start;
    }
    if (player) {
        if (place.element)
            place.point = handle_of(place.element, player);
        int32_t frame = skit_come_within(c, player, start, &place, reach_m);
        SkitTarget target = {.point = skit_round_v3(place.point)};
        contact = frame + skit_reach_frames(c);
        end = contact + skit_reach_frames(c);
        if (cue->use_action == SKIT_USE_KNOCK)
            end = skit_play_gesture(c, player, frame, "knock", target);
        else
            skit_key_reach(c, player, contact, skit_free_hand(c, player), place.point);
        skit_glance(c, player, (SkitSpan){frame, end}, target);
        skit_add_event(c, (SkitEvent){frame, end, SKIT_EVENT_ACT, player->bit});
        player->free_frame = end;
        skit_open_out(c, player, end);
    }

    if (cue->use_action == SKIT_USE_KNOCK || cue->use_action == SKIT_USE_PRESS)
        skit_play_sound(c, cue->use_action == SKIT_USE_KNOCK ? "knock" : "click", contact,
                        place.point);
    else if (is_door(c, place.element) && cue->use_action == SKIT_USE_OPEN)
        hold_open(c, place.element, contact, for_good);
    else if (is_door(c, place.element))
        shut(c, place.element, contact);
    return end;
}

/* Keys a door that is shutting about when a slam is heard, and returns whether there is one. */
static bool key_slam(SkitCompiler *c, SkitDoor *door, int32_t frame)
{
    SKIT_EACH (const SkitSoundCue, sound, c->out->sounds) {
        int32_t start = sound->frame - skit_some_frames(c, slam_sec);
        if (!skit_same(sound->sound, "slam") || start <= SKIT_LAST(door->open)->frame ||
            sound->frame < frame || sound->frame > frame + skit_frames(c, slam_within_sec))
            continue;
        SKIT_EACH (const SkitDoorUse, use, c->door_uses)
            if (skit_same(use->door->id, door->id) && use->start_frame > frame &&
                use->start_frame <= sound->frame)
                return false;
        SKIT_PUSH(c->arena, door->open, (SkitNumberKey){start, 1});
        SKIT_PUSH(c->arena, door->open, (SkitNumberKey){sound->frame, 0, SKIT_EASE_IN});
        return true;
    }
    return false;
}

static void key_swing(SkitCompiler *c, SkitDoor *door, int32_t frame, bool opens)
{
    if (!opens && key_slam(c, door, frame))
        return;
    int32_t end = frame + skit_some_frames(c, swing_sec);
    SKIT_PUSH(c->arena, door->open, (SkitNumberKey){frame, opens ? 0 : 1});
    SKIT_PUSH(c->arena, door->open, (SkitNumberKey){end, opens ? 1 : 0, SKIT_EASE_IN_OUT});
    const SkitElement *element = SKIT_FIND(c->set->elements, door->id);
    if (skit_furniture_of(c->show, element)->leaf.count) /* A cave's mouth has none to be heard. */
        skit_play_sound(c, opens ? "door_open" : "door_close", opens ? frame : end,
                        element->position);
}

void skit_key_doors(SkitCompiler *c)
{
    SKIT_SORT_BY_FRAME(c->door_uses);
    int32_t swing = skit_some_frames(c, swing_sec);
    SKIT_EACH (const SkitElement, element, c->set->elements) {
        SkitDoor door = {.id = element->id};
        int32_t shuts = -1;
        SKIT_EACH (const SkitDoorUse, use, c->door_uses) {
            if (use->door != element)
                continue;
            /* It stays open for somebody who is close behind. */
            if (shuts < 0 || use->start_frame > shuts + 2 * swing) {
                if (shuts >= 0)
                    key_swing(c, &door, shuts, false);
                key_swing(c, &door, use->start_frame, true);
            }
            shuts = MAX(shuts, MAX(use->end_frame, use->start_frame + swing + 1));
        }
        if (shuts >= 0 && shuts < c->frames)
            key_swing(c, &door, shuts, false);
        if (door.open.count && c->out->doors.count < SKIT_MAX_DOORS)
            SKIT_PUSH(c->arena, c->out->doors, door);
    }
}

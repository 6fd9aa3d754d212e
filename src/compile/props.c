/* Props' keys and floats, and the reaches that go with them. This runs after the floats, in order
 * of time, so a hand meets a prop where it hangs and lets it go where the hand really is. */
#include "compile/blocking.h"

static const float changing_hands_sec = 0.1f;
static const float out_of_reach_m = 0.4f, glide_mps = 1.5f;

static SkitVec3 up_by(SkitVec3 point, float height_m)
{
    return skit_v3(point.x, point.y + height_m, point.z);
}

/* Where a hand holds a prop, just before a frame's handling. */
static SkitVec3 posed_position(const SkitCompiler *c, const SkitThing *thing, int32_t frame)
{
    SkitMoment moment;
    skit_moment_at(c, frame, &moment);
    return skit_round_v3(moment.posed.props[thing - c->things.items].position);
}

/* In front of somebody's chest, toward a point. */
static SkitVec3 before_chest(const SkitPlayer *player, int32_t frame, SkitVec3 toward, float out_m,
                             float up_m)
{
    SkitVec3 here = skit_vec3_at(&player->track->position, frame);
    SkitVec3 point = skit_along(here, skit_facing_vector(skit_facing_toward(here, toward)), out_m);
    point = up_by(point, skit_shoulder_height_m(player, frame) + up_m);
    return glms_vec3_add(point, skit_lift_at(&player->track->floats, frame));
}

/* A hand that closes on a prop in the air takes it out of its float, and out of the fall after. */
static void leave_float(SkitCompiler *c, SkitProp *track, int32_t frame, int32_t frames)
{
    track->places.count = SKIT_BEGUN(track->places, frame);
    track->floats.count = SKIT_BEGUN(track->floats, frame - 1);
    SkitFloatSpan *span = track->floats.count ? SKIT_LAST(track->floats) : NULL;
    if (!span || span->end_frame <= frame + frames)
        return;
    SkitVec3Key caught = {frame, skit_round_v3(skit_vec3_at(&span->offset, frame)),
                          SKIT_EASE_IN_OUT};
    span->offset.count = SKIT_BEGUN(span->offset, frame - 1);
    span->end_frame = frame + frames;
    SKIT_PUSH(c->arena, span->offset, caught);
    SKIT_PUSH(c->arena, span->offset, (SkitVec3Key){.frame = span->end_frame});
}

static void key_place(SkitCompiler *c, const SkitHandling *handling, SkitPropKey key)
{
    key.held_by = handling->to ? handling->to->track->id : NULL;
    key.hand = handling->to_hand;
    SKIT_PUSH(c->arena, handling->thing->track->places, key);
}

/* When a prop that is let go is taken again, which ends its bobbing; else the end of any film. */
static int32_t caught_frame(const SkitCompiler *c, const SkitHandling *let_go)
{
    for (const SkitHandling *next = let_go + 1; next <= SKIT_LAST(c->handlings); next++)
        if (next->thing == let_go->thing)
            return next->action == SKIT_PROP_TAKE && !next->by_itself ? next->frame
                                                                      : SKIT_MAX_FRAMES;
    return SKIT_MAX_FRAMES;
}

static void key_let_go(SkitCompiler *c, const SkitHandling *handling)
{
    int32_t frame = handling->frame;
    SkitVec3 left_at = posed_position(c, handling->thing, frame);
    key_place(c, handling, (SkitPropKey){frame, .position = left_at});

    const SkitFlight *flight = skit_flight_at(handling->from, frame);
    if (flight) {
        skit_hang_prop(c, handling->thing, handling->id, (SkitSpan){frame, flight->end_frame},
                       caught_frame(c, handling));
        frame = flight->end_frame;
    }
    SkitVec3 beneath = skit_flat(left_at);
    if (skit_furniture_clearance_m(c, beneath) < 0 || skit_wall_clearance_m(c->set, beneath) < 0)
        beneath = skit_find_spot(c, (SkitSpotWanted){beneath, .close = true});
    key_place(c, handling,
              (SkitPropKey){frame, skit_some_frames(c, skit_fall_sec(left_at.y)),
                            .position = beneath, .ease = SKIT_EASE_IN});
}

static void key_throw(SkitCompiler *c, const SkitHandling *handling)
{
    SkitPlayer *thrower = handling->from;
    int32_t frame = handling->frame, caught = frame + handling->flight_frames;
    skit_key_reach(c, thrower, frame - skit_frames(c, 0.25f), handling->from_hand,
                   before_chest(thrower, frame, handling->point, -0.15f, 0.2f));
    skit_key_reach(c, thrower, frame, handling->from_hand,
                   before_chest(thrower, frame, handling->point, 0.4f, 0.1f));

    SkitVec3 left_at = posed_position(c, handling->thing, frame);
    SKIT_PUSH(c->arena, handling->thing->track->places, (SkitPropKey){frame, .position = left_at});
    if (handling->to)
        skit_key_reach(c, handling->to, caught, handling->to_hand,
                       before_chest(handling->to, caught, left_at, 0.35f, -0.1f));

    float headroom_m = skit_or(c->set->ceiling_m, INFINITY) - left_at.y - 0.4f;
    float arc_m = fmaxf(fminf(0.2f * skit_floor_distance(left_at, handling->point), headroom_m), 0);
    key_place(c, handling,
              (SkitPropKey){frame, handling->flight_frames, .arc_m = skit_round(fminf(arc_m, 2)),
                            .position = handling->to ? skit_v3(0, 0, 0) : handling->point});
}

/* Keys a reach, and returns how long the prop takes to cross whatever gap the hand leaves: somebody
 * high in the air cannot get down to a table. */
static int32_t reach_to(SkitCompiler *c, const SkitHandling *handling, SkitPlayer *player,
                        SkitSide hand, SkitVec3 grip)
{
    skit_key_reach(c, player, handling->frame, hand, grip);
    SkitMoment moment;
    skit_moment_at(c, handling->frame, &moment);
    float gap_m =
        glms_vec3_distance(moment.posed.actors[player - c->players.items].palms[hand], grip);
    if (gap_m > out_of_reach_m)
        skit_note(c->diags, skit_where_at(c->out, handling->frame), "prop.out_of_reach",
                  "%s cannot reach with %s, which glides the last of the way", player->track->id,
                  handling->thing->track->id);
    return skit_some_frames(c, fmaxf(changing_hands_sec, gap_m / glide_mps));
}

/* It is in the hand while it grows or shrinks, at the hip on that hand's side. */
static void key_pocket(SkitCompiler *c, const SkitHandling *handling)
{
    const float dip_sec = 0.17f;
    SkitPlayer *player = handling->to ? handling->to : handling->from;
    SkitSide hand = handling->to ? handling->to_hand : handling->from_hand;
    int32_t frame = handling->frame, frames = skit_some_frames(c, dip_sec);
    SkitMoment moment;
    skit_moment_at(c, frame, &moment);
    const SkitPosedActor *actor = &moment.posed.actors[player - c->players.items];
    const SkitBody *body = &player->character->look.body;
    SkitVec3 out = skit_v3((hand == SKIT_LEFT ? 1.f : -1.f) * (body->hip_m + 0.04f), 0.04f, 0.08f);
    skit_key_reach(
        c, player, frame, hand,
        glms_vec3_add(actor->joints[SKIT_HIPS], skit_turn_y(out, actor->state->facing_deg)));

    SkitPropKey in_hand = {frame, frames, player->track->id, hand, .hidden = !handling->to};
    SkitProp *track = handling->thing->track;
    if (handling->to) {
        SKIT_PUSH(c->arena, track->places,
                  (SkitPropKey){frame, 0, in_hand.held_by, hand, .hidden = true});
        SKIT_PUSH(c->arena, track->places, in_hand);
    } else {
        in_hand.frame = MAX(frame - frames, SKIT_LAST(track->places)->frame);
        SKIT_PUSH(c->arena, track->places, in_hand);
        SKIT_PUSH(c->arena, track->places,
                  (SkitPropKey){frame, .position = handling->point, .hidden = true});
    }
}

static void key_handling(SkitCompiler *c, const SkitHandling *handling)
{
    SkitThing *thing = handling->thing;
    int32_t frame = handling->frame;
    SkitPropKey key = {frame, skit_some_frames(c, changing_hands_sec)};
    if (handling->by_itself) {
        thing->track->places.count = SKIT_BEGUN(thing->track->places, frame);
        SKIT_PUSH(c->arena, thing->track->places, handling->key);
    } else if (handling->action == SKIT_PROP_PRODUCE || handling->action == SKIT_PROP_POCKET) {
        key_pocket(c, handling);
    } else if (handling->action == SKIT_PROP_LET_GO) {
        key_let_go(c, handling);
    } else if (handling->action == SKIT_PROP_THROW) {
        key_throw(c, handling);
    } else if (handling->action == SKIT_PROP_TAKE) {
        SkitVec3 grip = up_by(posed_position(c, thing, frame), thing->kind->grip_m);
        key.frames = reach_to(c, handling, handling->to, handling->to_hand, grip);
        leave_float(c, thing->track, frame, key.frames);
        key_place(c, handling, key);
    } else if (handling->action == SKIT_PROP_PUT) {
        key.frames = reach_to(c, handling, handling->from, handling->from_hand,
                              up_by(handling->point, thing->kind->grip_m));
        key.position = handling->point;
        key_place(c, handling, key);
    } else {
        SkitVec3 giver = skit_vec3_at(&handling->from->track->position, frame);
        SkitVec3 taker = skit_vec3_at(&handling->to->track->position, frame);
        SkitVec3 between = glms_vec3_center(before_chest(handling->from, frame, taker, 0, -0.2f),
                                            before_chest(handling->to, frame, giver, 0, -0.2f));
        skit_key_reach(c, handling->from, frame, handling->from_hand, between);
        skit_key_reach(c, handling->to, frame, handling->to_hand, between);
        key_place(c, handling, key);
    }
}

typedef struct {
    int32_t start_frame, end_frame;
    const SkitCue *cue;
} PropFloat;

static void float_loose_props(SkitCompiler *c, const PropFloat *lift)
{
    SKIT_EACH (SkitThing, thing, c->things) {
        const SkitProp *track = thing->track;
        const SkitPropKey *place = SKIT_LAST(track->places);
        bool aloft = track->floats.count && SKIT_LAST(track->floats)->end_frame > lift->start_frame;
        bool loose = !place->held_by && !place->hidden && !thing->kind->seats.count;
        if (loose && !aloft && place->frame + place->frames <= lift->start_frame)
            skit_float_prop(c, thing, lift->cue, (SkitSpan){lift->start_frame, lift->end_frame},
                            place->position);
    }
}

void skit_key_props(SkitCompiler *c)
{
    SKIT_LIST(PropFloat) lifts = {0};
    SKIT_EACH (const SkitCue, cue, c->scene->cues) {
        const SkitTimedCue *timed = skit_timed(c, cue);
        if (cue->type == SKIT_CUE_FLOAT && cue->props && timed->end_frame > timed->start_frame)
            SKIT_PUSH(c->arena, lifts, (PropFloat){timed->start_frame, timed->end_frame, cue});
    }
    SKIT_SORT_BY_FRAME(lifts);
    SKIT_SORT_BY_FRAME(c->handlings);
    SKIT_EACH (const SkitThing, thing, c->things)
        SKIT_SORT_BY_FRAME(thing->track->states);

    size_t lifted = 0;
    SKIT_EACH (const SkitHandling, handling, c->handlings) {
        while (lifted < lifts.count && lifts.items[lifted].start_frame < handling->frame)
            float_loose_props(c, &lifts.items[lifted++]);
        key_handling(c, handling);
    }
    while (lifted < lifts.count)
        float_loose_props(c, &lifts.items[lifted++]);
}

/* Where everyone looks. Blocking notes what draws each eye; this pass turns that into look keys.
 * A look at a person follows their eyes, up into a float as along a walk. */
#include "compile/blocking.h"

static const float look_sec = 0.6f;      /* A look holds the cue chain this long... */
static const float look_held_sec = 1.6f; /* ...and the eye this long, whoever speaks. */
static const float quickest_change_sec = 0.35f;

SkitTarget skit_target_player(const SkitPlayer *player)
{
    return (SkitTarget){.actor = player->track->id, .point = SKIT_UNSET_V3};
}

SkitTarget skit_target_thing(const SkitThing *thing)
{
    return (SkitTarget){.prop = thing->track->id, .point = SKIT_UNSET_V3};
}

static SkitTarget target_in_direction(const SkitPlayer *player, const char *name)
{
    SkitVec3 here = skit_position_of(player);
    float facing_deg = skit_facing_of(player), height_m = 1.4f;
    if (skit_same(name, "up"))
        height_m = 3.6f;
    else if (skit_same(name, "down"))
        height_m = -0.6f;
    else if (skit_same(name, "away"))
        facing_deg += facing_deg > 0 ? -85 : 85;
    else
        return (SkitTarget){.camera = skit_same(name, "camera"), .point = SKIT_UNSET_V3};
    SkitVec3 point = skit_along(here, skit_facing_vector(facing_deg), 2);
    return (SkitTarget){.point = skit_round_v3(skit_v3(point.x, height_m, point.z))};
}

SkitTarget skit_target_named(const SkitCompiler *c, const SkitPlayer *player, const char *name)
{
    SkitPlace place = skit_place(c, name);
    if (!place.found)
        return target_in_direction(player, name);
    if (place.thing)
        return skit_target_thing(place.thing);
    if (place.player)
        return place.player == player ? target_in_direction(player, "down")
                                      : skit_target_player(place.player);
    SkitVec3 point = place.point;
    point.y += place.element ? place.element->size_m.y * 0.7f : 1;
    return (SkitTarget){.point = skit_round_v3(point)};
}

void skit_attend(SkitCompiler *c, const SkitPlayer *player, int32_t frame, SkitTarget target)
{
    SKIT_PUSH(c->arena, c->glances, (SkitGlance){frame, 0, player, target});
}

void skit_glance(SkitCompiler *c, const SkitPlayer *player, SkitSpan span, SkitTarget target)
{
    if (span.end_frame > span.start_frame)
        SKIT_PUSH(c->arena, c->glances,
                  (SkitGlance){span.start_frame, span.end_frame, player, target});
}

void skit_draw_eyes(SkitCompiler *c, SkitGroup except, int32_t frame, SkitTarget target)
{
    SKIT_EACH (const SkitPlayer, player, c->players) {
        if (!skit_can_act(player) || (player->bit & except))
            continue;
        SkitRng rng = skit_rng_for(player->character->seed, target.actor ? target.actor : "thing");
        int32_t delay = frame ? skit_frames(c, skit_rng_between(&rng, 0.05f, 0.3f)) : 0;
        skit_attend(c, player, frame + delay, target);
    }
}

int32_t skit_block_look(SkitCompiler *c, SkitPlayer *player, const SkitCue *cue, int32_t start)
{
    g_assert(player);
    SkitTarget target = skit_target_named(c, player, cue->target ? cue->target : "away");
    skit_attend(c, player, start, target);
    skit_glance(c, player, (SkitSpan){start, start + skit_frames(c, look_held_sec)}, target);

    /* A head only turns so far; for what is further round, the body turns too. */
    SkitPlace place = skit_place(c, cue->target);
    if (place.found && place.player != player && skit_posture_of(player) == SKIT_STAND &&
        skit_when_settled(player, start) == start) {
        SkitVec3 here = skit_position_of(player);
        if (fabsf(skit_wrap_deg(skit_facing_toward(here, place.point) - skit_facing_of(player))) >
            85)
            skit_turn(c, player, start, skit_cheated_facing(here, place.point));
    }
    SkitPlayer *other = place.found ? place.player : NULL;
    if (other)
        player->heeds = other;
    int32_t end =
        start + (other ? skit_frames_for_face(c, cue, look_sec) : skit_some_frames(c, look_sec));
    skit_add_event(c, (SkitEvent){start, end, SKIT_EVENT_ACT, player->bit, other ? other->bit : 0});
    return end;
}

static bool same_target(const SkitTarget *a, const SkitTarget *b)
{
    return g_strcmp0(a->actor, b->actor) == 0 && g_strcmp0(a->prop, b->prop) == 0 &&
           a->camera == b->camera && skit_given(a->point.x) == skit_given(b->point.x) &&
           (!skit_given(a->point.x) || glms_vec3_eqv(a->point, b->point));
}

/* A look that would be over before the head got there is not taken at all. */
static void key_look(SkitCompiler *c, SkitActor *track, int32_t frame, SkitTarget target)
{
    if (frame >= c->frames)
        return;
    if (track->looks.count &&
        skit_seconds(c, frame - SKIT_LAST(track->looks)->frame) < quickest_change_sec) {
        frame = SKIT_LAST(track->looks)->frame == 0 ? 0 : frame;
        track->looks.count--;
    }
    SkitTarget before = track->looks.count ? SKIT_LAST(track->looks)->target : skit_no_target();
    if (!same_target(&before, &target))
        SKIT_PUSH(c->arena, track->looks, (SkitLookKey){frame, target});
}

/* People who open a scene together are already looking at each other, unless they are a crowd. */
static SkitTarget opening_look(const SkitCompiler *c, const SkitPlayer *player)
{
    SkitVec3 here = player->track->position.items[0].value;
    SkitTarget target = skit_no_target();
    float least_m = c->players.count > SKIT_LONGEST_LINE && !player->track->extra ? 0 : 3;
    SKIT_EACH (const SkitPlayer, other, c->players) {
        float apart_m = skit_floor_distance(here, other->track->position.items[0].value);
        bool beside = fabsf(other->track->position.items[0].value.z - here.z) < 0.6f * apart_m;
        if (beside && other->track->extra == player->track->extra &&
            skit_on_stage_at(other->track, 0) && apart_m < least_m) {
            least_m = apart_m;
            target = skit_target_player(other);
        }
    }
    return target;
}

static void plan_looks_of(SkitCompiler *c, const SkitPlayer *player)
{
    SkitTarget lasting = opening_look(c, player);
    int32_t glance_end = 0; /* Zero while no glance has their eye. */
    key_look(c, player->track, 0, lasting);
    SKIT_EACH (const SkitGlance, glance, c->glances) {
        if (glance->who != player)
            continue;
        if (glance_end && glance_end < glance->start_frame) {
            key_look(c, player->track, glance_end, lasting);
            glance_end = 0;
        }
        if (glance->end_frame)
            glance_end = glance->end_frame;
        else
            lasting = glance->target;
        if (glance->end_frame || !glance_end)
            key_look(c, player->track, glance->start_frame, glance->target);
    }
    if (glance_end)
        key_look(c, player->track, glance_end, lasting);
}

void skit_plan_looks(SkitCompiler *c)
{
    SKIT_SORT_BY_FRAME(c->glances);
    SKIT_EACH (const SkitPlayer, player, c->players)
        plan_looks_of(c, player);
}

/* Who is in a scene, and where each is as it opens. Seats are filled first, then those
 * with a place of their own, and the rest stand in a line across the acting area. */
#include "compile/movers.h"
#include "episode/casting.h"

static const float line_gap_m = 1.25f;

bool skit_too_many(SkitCompiler *c, const char *what, size_t count, size_t limit)
{
    if (count > limit)
        skit_error(c->diags, c->scene->where, "scene.too_many",
                   "scene %s has %zu %s, and the limit is %zu", c->scene->id, count, what, limit);
    return count > limit;
}

static void add_latecomer(SkitCompiler *c, const char *id, const SkitCue *cue)
{
    if (!SKIT_FIND(c->out->actors, id))
        SKIT_PUSH(c->arena, c->out->actors, (SkitActor){.id = id, .where = cue->where});
}

static bool add_players(SkitCompiler *c, const SkitOpenings *cast)
{
    SKIT_EACH (const SkitOpening, opening, *cast)
        SKIT_PUSH(c->arena, c->out->actors,
                  (SkitActor){.id = opening->character, .where = opening->where});
    SKIT_EACH (const SkitCue, cue, c->scene->cues) {
        c->anyone_sits_down |= cue->type == SKIT_CUE_POSTURE && cue->posture == SKIT_SIT;
        c->anyone_floats |= cue->type == SKIT_CUE_FLOAT;
        if (cue->type == SKIT_CUE_ENTER)
            add_latecomer(c, cue->character, cue);
        for (size_t i = 0; cue->type == SKIT_CUE_MOVE && i < cue->characters.count; i++)
            add_latecomer(c, cue->characters.items[i], cue);
    }
    if (skit_too_many(c, "people", c->out->actors.count, SKIT_MAX_ACTORS))
        return false;
    for (int32_t i = 0; i < c->scene->extras && c->out->actors.count < SKIT_MAX_ACTORS; i++) {
        SkitActor extra = {skit_extra_id(c->arena, c->scene, i), .extra = true,
                           .where = c->scene->where};
        if (!SKIT_FIND(c->out->actors, extra.id))
            SKIT_PUSH(c->arena, c->out->actors, extra);
    }

    SKIT_EACH (SkitActor, track, c->out->actors) {
        const SkitCharacter *character = SKIT_FIND(c->show->characters, track->id);
        const SkitBody *body = &character->look.body;
        float radius_m = fmaxf(fmaxf(body->shoulder_m, body->waist_m) + 0.04f, 0.26f);
        SkitPlayer player = {track, character, 1u << c->players.count, radius_m};
        SKIT_PUSH(c->arena, c->players, player);
        c->extras |= track->extra ? player.bit : 0;
    }
    SKIT_EACH (const SkitCue, cue, c->scene->cues)
        if (cue->type == SKIT_CUE_LINE && skit_player(c, cue->character))
            c->speakers |= skit_player(c, cue->character)->bit;
    return true;
}

static void place(SkitCompiler *c, SkitPlayer *player, SkitVec3 position, float facing_deg,
                  SkitPostureKey posture)
{
    SkitActor *track = player->track;
    SKIT_PUSH(c->arena, track->position, (SkitVec3Key){0, skit_round_v3(skit_flat(position))});
    SKIT_PUSH(c->arena, track->facing, (SkitNumberKey){0, skit_round(skit_wrap_deg(facing_deg))});
    SKIT_PUSH(c->arena, track->postures, posture);
}

static void place_on_stage(SkitCompiler *c, SkitPlayer *player, SkitVec3 position, float facing_deg,
                           SkitPostureKey posture)
{
    place(c, player, position, facing_deg, posture);
    SKIT_PUSH(c->arena, player->track->on_stage, (SkitSpan){0, SKIT_MAX_FRAMES});
    player->present = true;
}

/* Returns whether the name is of a mover that is here, and had a seat for them. */
static bool open_aboard(SkitCompiler *c, SkitPlayer *player, const char *name)
{
    SkitThing *thing = skit_thing(c, name);
    if (!thing || thing->hidden || !skit_has_free_seat(c, thing))
        return false;
    skit_appear_aboard(c, player, thing, 0);
    return true;
}

/* Takes up where the last scene in this set left them, if it left them on stage. */
static void stay(SkitCompiler *c, SkitPlayer *player)
{
    const SkitActor *was = c->earlier ? SKIT_FIND(c->earlier->actors, player->track->id) : NULL;
    if (!was || !skit_on_stage_at(was, c->earlier->end_frame - c->earlier->start_frame - 1))
        return;
    const SkitPostureKey *posture = SKIT_LAST(was->postures);
    if (SKIT_FIND(c->earlier->props, posture->on)) {
        open_aboard(c, player, posture->on);
        return;
    }
    const SkitElement *on = SKIT_FIND(c->set->elements, posture->on);
    SkitVec3 position = SKIT_LAST(was->position)->value;
    if (on) {
        player->seat = skit_find_seat(c, player, on, position).index;
        player->seat_of = on;
    }
    place_on_stage(c, player, position, SKIT_LAST(was->facing)->value,
                   (SkitPostureKey){0, posture->posture, 0, posture->seat_m, posture->on});
}

static const SkitElement *first_bed(const SkitCompiler *c)
{
    SKIT_EACH (const SkitElement, element, c->set->elements)
        if (skit_furniture_of(c->show, element)->berths.count > 0)
            return element;
    return NULL;
}

static void open_in(SkitCompiler *c, SkitPlayer *player, SkitSeatChoice choice, SkitPosture posture)
{
    posture = skit_posture_on(c, choice.element, posture);
    choice = skit_seat_for_posture(c, choice, posture);
    place_on_stage(
        c, player, choice.position, choice.facing_deg,
        (SkitPostureKey){0, posture, 0, skit_round(choice.position.y), choice.element->id});
    player->seat_of = choice.element;
    player->seat = choice.index;
}

/* One or two may be sitting on a table, but more are round it. */
static bool is_a_party_at(const SkitCompiler *c, const char *table)
{
    size_t count = 0;
    SKIT_EACH (const SkitOpening, opening, c->scene->cast)
        count += opening->posture == SKIT_SIT && skit_same(opening->at, table);
    return count > 2;
}

static void seat(SkitCompiler *c, SkitPlayer *player, const SkitOpening *opening)
{
    if (skit_thing(c, opening->at)) {
        open_aboard(c, player, opening->at);
        return;
    }
    const SkitElement *element = SKIT_FIND(c->set->elements, opening->at);
    const SkitMark *mark = SKIT_FIND(c->set->marks, opening->at);
    SkitVec3 near = mark ? mark->position : c->centre;
    SKIT_EACH (const SkitPlayer, other, c->players)
        if (other->present && !mark)
            near = glms_vec3_center(c->centre, skit_position_of(other));
    /* Out of doors, the ground is the likelier place to lie. */
    if (opening->posture == SKIT_LIE && !opening->at && !c->set->outdoor)
        element = first_bed(c);
    if (opening->posture == SKIT_LIE && !element)
        return;
    SkitSeatChoice choice = skit_find_seat(c, player, element, near);
    if (element && opening->posture == SKIT_SIT &&
        (!choice.element || skit_furniture_of(c->show, element)->seats.count == 0)) {
        /* "Sits at the desk" is in the chair beside it. */
        SkitSeatChoice beside = skit_seat_at(c, player, element);
        if (!beside.element && !choice.element && c->set->outdoor) {
            SkitMark ground = skit_ground_by(c, player, element);
            place_on_stage(c, player, ground.position, ground.facing_deg,
                           (SkitPostureKey){0, SKIT_SIT_FLOOR});
            return;
        }
        if (!beside.element)
            beside = skit_find_seat(c, player, NULL, element->position);
        if (beside.element &&
            (!choice.element || skit_element_clearance_m(element, beside.position) < 1 ||
             is_a_party_at(c, opening->at)))
            choice = beside;
    }
    if (choice.element)
        open_in(c, player, choice, opening->posture);
}

/* Takes the first seat of a vehicle that is free, if one is. */
static void ride(SkitCompiler *c, SkitPlayer *player)
{
    SKIT_EACH (const SkitElement, element, c->set->elements)
        if (!player->present && skit_furniture_of(c->show, element)->seats.count &&
            skit_find_seat(c, player, element, c->centre).element)
            seat(c, player, &(SkitOpening){.at = element->id, .posture = SKIT_SIT});
}

static void stand(SkitCompiler *c, SkitPlayer *player, const SkitOpening *opening, SkitVec3 spot,
                  const SkitMark *mark)
{
    /* A little off square, even alone. */
    SkitRng rng = skit_rng_for(player->character->seed, "opening");
    float facing_deg = skit_cheated_facing(spot, skit_along(c->centre, skit_v3(0, 0, 1), 0.6f));
    if (c->players.count > SKIT_LONGEST_LINE)
        facing_deg /= 3;
    if (fabsf(facing_deg) < 10)
        facing_deg = skit_rng_chance(&rng, 0.5f) ? 14 : -14;
    SkitPosture posture = opening->posture == SKIT_SIT ? SKIT_SIT_FLOOR : opening->posture;
    if (opening->dead && posture != SKIT_SIT_FLOOR)
        posture = SKIT_LIE;
    if (posture == SKIT_LIE) {
        SkitMark down = skit_place_to_lie(c, player, spot, facing_deg);
        spot = mark ? spot : down.position;
        facing_deg = down.facing_deg;
    }
    place_on_stage(c, player, spot, mark ? skit_or(mark->facing_deg, facing_deg) : facing_deg,
                   (SkitPostureKey){0, posture});
}

/* A shallow bow, open to the house. More than fit in one form a second line in front, each in a gap
 * of the first as the house sees it. An upright frame has no width to spare, so it does so sooner.
 */
static SkitVec3 place_in_line(const SkitCompiler *c, size_t index, size_t count)
{
    const float between_lines_m = 0.85f;
    bool upright = skit_is_upright(c), one_line = count <= (upright ? 2 : SKIT_LONGEST_LINE);
    float least_gap_m = c->set->outdoor && !upright ? 0.62f : 0.53f;
    float gap_m = !one_line ? fmaxf((upright ? 1.2f : 4.6f) / (float)count, least_gap_m)
                  : upright ? 0.8f
                            : line_gap_m;
    /* In a small room they close up, or no camera could stand far enough back. */
    float in_view_m = 0.8f * (c->set->size_m.y / 2 - c->centre.z);
    if (one_line && count > 1)
        gap_m = fminf(gap_m, fmaxf(in_view_m / (float)(count - 1), 0.75f));
    float x = ((float)index - (float)(count - 1) / 2) * gap_m;
    float z = 0.05f * x * x + (one_line ? 0 : index % 2 ? 0.3f : 0.3f + between_lines_m);
    return glms_vec3_add(c->centre, skit_v3(one_line ? x : x * (1 - z / SKIT_HOUSE_M), 0, z));
}

static bool wants_seat(const SkitOpening *opening)
{
    return !skit_same(opening->at, SKIT_WALL) &&
           (opening->posture == SKIT_SIT ||
            (opening->posture == SKIT_LIE && (opening->at || !opening->dead)));
}

static void stand_at(SkitCompiler *c, SkitPlayer *player, const SkitOpening *opening)
{
    if (skit_same(opening->at, SKIT_WALL)) {
        SkitMark wall = skit_spot_by_wall(c, player);
        stand(c, player, opening, wall.position, &wall);
        return;
    }
    SkitPlace at = {.mark = SKIT_FIND(c->set->marks, opening->at),
                    .element = SKIT_FIND(c->set->elements, opening->at)};
    at.thing = skit_thing(c, opening->at);
    at.point = at.mark ? at.mark->position : at.thing ? at.thing->position : c->centre;
    stand(c, player, opening, skit_spot_at(c, player, &at), at.mark);
}

static void stand_in_line(SkitCompiler *c, const SkitOpenings *cast)
{
    /* The line makes room for those who already have a place. */
    SkitPlayer *line[SKIT_MAX_ACTORS];
    size_t left = 0;
    float shift_m = 0;
    SKIT_EACH (const SkitOpening, opening, *cast) {
        SkitPlayer *player = skit_player(c, opening->character);
        if (!player->present)
            line[left++] = player;
        else
            shift_m += copysignf(0.45f * line_gap_m, c->centre.x - skit_position_of(player).x);
    }
    skit_order_line(c, line, left);
    for (size_t i = 0; i < left; i++) {
        SkitPlayer *player = line[i];
        const SkitOpening *opening = SKIT_FIND(*cast, player->track->id);
        SkitVec3 near = place_in_line(c, i, left);
        near.x += left > 1 ? glm_clamp(shift_m, -1, 1) : 0;
        SkitVec3 spot =
            left == 1 && cast->count > 1
                ? skit_spot_on_stage(c, player, near)
                : skit_find_spot(
                      c, (SkitSpotWanted){near, player, .in_crowd = left > SKIT_LONGEST_LINE});
        stand(c, player, opening, spot, NULL);
    }
}

/* In twos, at the back and the sides. */
static void place_extra(SkitCompiler *c, SkitPlayer *player, size_t index)
{
    static const SkitVec2 pairs[] = {
        {{-2.1f, -1.3f}}, {{2.2f, -1.2f}}, {{0.1f, -1.8f}}, {{-3.6f, -0.6f}}, {{3.7f, -0.5f}}};
    SkitVec2 pair = pairs[index / 2 % SKIT_COUNT(pairs)];
    float side = index % 2 ? 1 : -1, back = c->set->outdoor ? 1.7f : 1;
    SkitVec3 near = glms_vec3_add(c->centre, skit_v3(pair.x + 0.42f * side, 0, pair.y * back));
    near = skit_keep_inside(c->set, near, 0.5f);
    place_on_stage(
        c, player,
        skit_find_spot(c, (SkitSpotWanted){near, player, .close = true, .keeps_side = true}),
        -38 * side, (SkitPostureKey){0, SKIT_STAND});
}

static bool seat_extra(SkitCompiler *c, SkitPlayer *player)
{
    SkitSeatChoice choice = skit_seat_for_extra(c, player);
    if (choice.element)
        open_in(c, player, choice, SKIT_SIT);
    return choice.element;
}

static bool drives(const SkitCompiler *c, const SkitOpening *opening)
{
    SKIT_EACH (const SkitCue, cue, c->scene->cues)
        if (skit_same(cue->gesture, "drive"))
            return skit_same(cue->character, opening->character);
    return false;
}

static void place_players(SkitCompiler *c, const SkitOpenings *cast)
{
    enum { staying, seated_somewhere, driving, seated, standing_somewhere, rounds };
    for (int round = 0; round < rounds; round++) {
        SKIT_EACH (const SkitOpening, opening, *cast) {
            SkitPlayer *player = skit_player(c, opening->character);
            if (player->present)
                continue;
            if (round == staying && opening->stays)
                stay(c, player);
            else if (c->set->seated && round == (drives(c, opening) ? driving : seated) &&
                     !opening->at &&
                     (opening->posture == SKIT_STAND || opening->posture == SKIT_SIT))
                ride(c, player);
            else if (wants_seat(opening) && round == (opening->at ? seated_somewhere : seated))
                seat(c, player, opening);
            else if (round == standing_somewhere && opening->at)
                stand_at(c, player, opening);
        }
    }
    stand_in_line(c, cast);

    size_t extras = 0;
    SKIT_EACH (SkitPlayer, player, c->players) {
        if (player->track->extra && !seat_extra(c, player))
            place_extra(c, player, extras++);
        else if (!player->present)
            place(c, player, c->centre, 0, (SkitPostureKey){0, SKIT_STAND});
    }
}

bool skit_open_scene(SkitCompiler *c)
{
    SkitOpenings cast = skit_scene_openings(c->arena, c->scene);
    if (!add_players(c, &cast))
        return false;
    skit_find_ties(c);
    skit_furnish(c, &cast);
    if (!skit_place_movers(c))
        return false;
    place_players(c, &cast);
    SKIT_EACH (const SkitOpening, opening, cast)
        skit_open_with_fate(c, skit_player(c, opening->character), opening);
    skit_place_props(c);
    return true;
}

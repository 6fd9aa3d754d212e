/* Who and what is in a scene, and where each is as it opens. Seats are filled first, then those
 * with a place of their own, and the rest stand in a line across the acting area. */
#include "compile/blocking.h"

static const float line_gap_m = 1.25f;
enum { longest_line = 5 };

typedef SKIT_LIST(SkitOpening) Openings;

/* A scene that gives no cast opens on those who are seen before they enter. */
static Openings opening_cast(SkitCompiler *c)
{
    Openings cast = {c->scene->cast.items, c->scene->cast.count, 0};
    if (cast.count)
        return cast;
    SkitStrings met = {0};
    SKIT_EACH (const SkitCue, cue, c->scene->cues) {
        if (!cue->character || cue->offscreen || SKIT_FIND(met, cue->character))
            continue;
        SKIT_PUSH(c->arena, met, cue->character);
        if (cue->type != SKIT_CUE_ENTER)
            SKIT_PUSH(c->arena, cast, (SkitOpening){cue->character, .where = cue->where});
    }
    return cast;
}

static bool too_many(SkitCompiler *c, const char *what, size_t count, size_t limit)
{
    if (count > limit)
        skit_error(c->diags, c->scene->where, "scene.too_many",
                   "scene %s has %zu %s, and the limit is %zu", c->scene->id, count, what, limit);
    return count > limit;
}

static bool add_players(SkitCompiler *c, const Openings *cast)
{
    SKIT_EACH (const SkitOpening, opening, *cast)
        SKIT_PUSH(c->arena, c->out->actors,
                  (SkitActor){.id = opening->character, .where = opening->where});
    SKIT_EACH (const SkitCue, cue, c->scene->cues)
        if (cue->type == SKIT_CUE_ENTER && !SKIT_FIND(c->out->actors, cue->character))
            SKIT_PUSH(c->arena, c->out->actors,
                      (SkitActor){.id = cue->character, .where = cue->where});
    if (too_many(c, "people", c->out->actors.count, SKIT_MAX_ACTORS))
        return false;

    SKIT_EACH (SkitActor, track, c->out->actors) {
        const SkitCharacter *character = SKIT_FIND(c->show->characters, track->id);
        const SkitBody *body = &character->look.body;
        float radius_m = fmaxf(fmaxf(body->shoulder_m, body->waist_m) + 0.04f, 0.26f);
        SkitPlayer player = {track, character, 1u << c->players.count, radius_m};
        SKIT_PUSH(c->arena, c->players, player);
    }
    return true;
}

static void gather_obstacles(SkitCompiler *c)
{
    c->obstacles.count = 0;
    SKIT_EACH (const SkitElement, element, c->set->elements)
        if (skit_is_obstacle(c, element))
            SKIT_PUSH(c->arena, c->obstacles, *element);
}

static size_t seats_lacking(const SkitCompiler *c, const Openings *cast)
{
    SkitGroup sitters = 0;
    SKIT_EACH (const SkitOpening, opening, *cast)
        if (opening->posture == SKIT_SIT && !SKIT_FIND(c->set->elements, opening->at))
            sitters |= skit_player(c, opening->character)->bit;
    SKIT_EACH (const SkitCue, cue, c->scene->cues)
        if (cue->type == SKIT_CUE_POSTURE && cue->posture == SKIT_SIT &&
            skit_player(c, cue->character) && !SKIT_FIND(c->set->elements, cue->on))
            sitters |= skit_player(c, cue->character)->bit;
    size_t wanted = (size_t)__builtin_popcount(sitters), seats = 0;
    SKIT_EACH (const SkitElement, element, c->set->elements)
        seats += skit_furniture_of(c->show, element)->seats.count;
    return wanted > seats ? wanted - seats : 0;
}

/* Nobody sits on air: a set with too few seats for this scene is lent chairs. */
static void bring_chairs(SkitCompiler *c, size_t count)
{
    SkitSet *set = &c->out->set;
    const SkitFurniture *kind = SKIT_LOOKUP(c->show, furniture, "chair");
    set->elements.capacity = 0;
    for (size_t i = 0; i < count; i++) {
        float side = i % 2 ? 1 : -1, out_m = line_gap_m * (0.6f + floorf((float)i / 2));
        SkitVec3 near = glms_vec3_add(c->centre, skit_v3(side * out_m, 0, -0.3f));
        SkitPlayer bulk = {.radius_m = 0.5f};
        SkitElement chair;
        skit_record_init(&skit_element_record, &chair);
        chair.id = skit_format(c->arena, "spare chair %zu", i + 1);
        chair.kind = kind->id;
        chair.position = skit_find_spot(c, (SkitSpotWanted){near, &bulk});
        chair.facing_deg = -25 * side;
        chair.size_m = kind->size_m;
        SKIT_PUSH(c->arena, set->elements, chair);
        gather_obstacles(c);
    }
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

static void seat(SkitCompiler *c, SkitPlayer *player, const SkitOpening *opening)
{
    const SkitElement *element = SKIT_FIND(c->set->elements, opening->at);
    const SkitMark *mark = SKIT_FIND(c->set->marks, opening->at);
    SkitVec3 near = mark ? mark->position : c->centre;
    SKIT_EACH (const SkitPlayer, other, c->players)
        if (other->present && !mark)
            near = glms_vec3_center(c->centre, skit_position_of(other));
    SkitSeatChoice choice = skit_find_seat(c, player, element, near);
    if (element && opening->posture == SKIT_SIT &&
        (!choice.element || skit_furniture_of(c->show, element)->seats.count == 0)) {
        /* "Sits at the desk" is in the chair beside it. */
        SkitSeatChoice beside = skit_find_seat(c, player, NULL, element->position);
        if (beside.element &&
            (!choice.element || skit_element_clearance_m(element, beside.position) < 1))
            choice = beside;
    }
    if (!choice.element)
        return;
    choice = skit_seat_for_posture(c, choice, opening->posture);
    place_on_stage(c, player, choice.position, choice.facing_deg,
                   (SkitPostureKey){0, opening->posture, 0, skit_round(choice.position.y),
                                    choice.element->id});
    player->seat_of = choice.element;
    player->seat = choice.index;
}

static void stand(SkitCompiler *c, SkitPlayer *player, const SkitOpening *opening, SkitVec3 spot,
                  const SkitMark *mark)
{
    /* A little off square, even alone. */
    SkitRng rng = skit_rng_for(player->character->seed, "opening");
    float facing_deg = skit_cheated_facing(spot, skit_along(c->centre, skit_v3(0, 0, 1), 0.6f));
    if (fabsf(facing_deg) < 10)
        facing_deg = skit_rng_chance(&rng, 0.5f) ? 14 : -14;
    SkitPosture posture = opening->posture == SKIT_SIT ? SKIT_SIT_FLOOR : opening->posture;
    place_on_stage(c, player, spot, mark ? skit_or(mark->facing_deg, facing_deg) : facing_deg,
                   (SkitPostureKey){0, posture});
}

/* A shallow bow, open to the house. A crowd forms a second line behind, in the gaps of the first.
 */
static SkitVec3 place_in_line(const SkitCompiler *c, size_t index, size_t count)
{
    size_t lines = (count + longest_line - 1) / longest_line;
    float gap_m = line_gap_m / (float)lines * (lines > 1 ? 1.15f : 1);
    float x = ((float)index - (float)(count - 1) / 2) * gap_m;
    float z = 0.07f * x * x + 0.9f * ((float)(lines - 1) / 2 - (float)(index % lines));
    return glms_vec3_add(c->centre, skit_v3(x, 0, z));
}

static void place_players(SkitCompiler *c, const Openings *cast)
{
    for (int given_a_place = 1; given_a_place >= 0; given_a_place--)
        SKIT_EACH (const SkitOpening, opening, *cast)
            if ((opening->at != NULL) == given_a_place &&
                (opening->posture == SKIT_SIT || (opening->posture == SKIT_LIE && opening->at)))
                seat(c, skit_player(c, opening->character), opening);

    size_t placed = 0;
    SKIT_EACH (const SkitOpening, opening, *cast) {
        SkitPlayer *player = skit_player(c, opening->character);
        if (!player->present && opening->at) {
            SkitPlace at = {.mark = SKIT_FIND(c->set->marks, opening->at),
                            .element = SKIT_FIND(c->set->elements, opening->at)};
            at.point = at.mark ? at.mark->position : c->centre;
            stand(c, player, opening, skit_spot_at(c, player, &at), at.mark);
        }
        placed += player->present;
    }

    size_t index = 0, left = cast->count - placed;
    SKIT_EACH (const SkitOpening, opening, *cast) {
        SkitPlayer *player = skit_player(c, opening->character);
        if (player->present)
            continue;
        SkitVec3 near = place_in_line(c, index++, left);
        SkitVec3 spot = placed && left == 1 ? skit_spot_on_stage(c, player, near)
                                            : skit_find_spot(c, (SkitSpotWanted){near, player});
        stand(c, player, opening, spot, NULL);
    }
    SKIT_EACH (SkitPlayer, player, c->players)
        if (!player->present)
            place(c, player, c->centre, 0, (SkitPostureKey){0, SKIT_STAND});
}

static const char *kind_of(SkitCompiler *c, const SkitPropPlacement *prop)
{
    const char *kind = prop->kind ? prop->kind : prop->id;
    if (SKIT_LOOKUP(c->show, props, kind))
        return kind;
    skit_note(c->diags, prop->where, "prop.stand_in",
              "there is no kind of prop called %s, so a plain parcel stands in", kind);
    return SKIT_PLAIN_PROP;
}

/* Near whoever first wants it. */
static SkitVec3 where_wanted(const SkitCompiler *c, const char *prop)
{
    SKIT_EACH (const SkitCue, cue, c->scene->cues) {
        const SkitPlayer *player =
            skit_same(cue->prop, prop) ? skit_player(c, cue->character) : NULL;
        if (player && player->present)
            return skit_position_of(player);
    }
    return c->centre;
}

static void place_thing(SkitCompiler *c, SkitThing *thing, const SkitPropPlacement *prop)
{
    SkitPropKey key = {0};
    SkitPlayer *holder = skit_player(c, prop->held_by);
    if (holder) {
        key.held_by = holder->track->id;
        key.hand = thing->hand = skit_free_hand(c, holder);
        thing->holder = holder;
    } else {
        if (prop->held_by)
            skit_warn(c->diags, prop->where, "cue.not_on_stage",
                      "%s is not in scene %s to hold %s, so it is set down", prop->held_by,
                      c->scene->id, prop->id);
        SkitPlace on = {.element = SKIT_FIND(c->set->elements, prop->on),
                        .mark = SKIT_FIND(c->set->marks, prop->on),
                        .found = prop->on != NULL};
        on.point = on.element ? on.element->position : on.mark ? on.mark->position : c->centre;
        key.position = thing->position =
            skit_find_surface(c, thing, &on, where_wanted(c, prop->id), 4);
    }
    SKIT_PUSH(c->arena, thing->track->places, key);
    if (prop->state)
        SKIT_PUSH(c->arena, thing->track->states, (SkitNameKey){0, prop->state});
}

static bool add_things(SkitCompiler *c)
{
    /* The set's own come first, so that they keep their spots from scene to scene. */
    SkitPropPlacements props = {0};
    SKIT_EACH (const SkitPropPlacement, resident, c->set->props) {
        const SkitPropPlacement *own = SKIT_FIND(c->scene->props, resident->id);
        SKIT_PUSH(c->arena, props, own ? *own : *resident);
        skit_record_fill(&skit_prop_placement_record, SKIT_LAST(props), resident);
    }
    SKIT_EACH (const SkitPropPlacement, own, c->scene->props)
        if (!SKIT_FIND(c->set->props, own->id))
            SKIT_PUSH(c->arena, props, *own);
    if (too_many(c, "props", props.count, SKIT_MAX_PROPS))
        return false;

    SKIT_EACH (const SkitPropPlacement, prop, props) {
        SkitProp track = {prop->id, kind_of(c, prop), prop->color, .where = prop->where};
        SKIT_PUSH(c->arena, c->out->props, track);
    }
    for (size_t i = 0; i < props.count; i++) {
        SkitProp *track = &c->out->props.items[i];
        SKIT_PUSH(c->arena, c->things, (SkitThing){track, skit_use_prop(c, track->kind)});
        place_thing(c, SKIT_LAST(c->things), &props.items[i]);
    }
    return true;
}

bool skit_open_scene(SkitCompiler *c)
{
    Openings cast = opening_cast(c);
    if (!add_players(c, &cast))
        return false;
    gather_obstacles(c);
    bring_chairs(c, seats_lacking(c, &cast));
    skit_set_embed_furniture(c->arena, c->show, c->set, &c->timeline->library);
    place_players(c, &cast);
    return add_things(c);
}

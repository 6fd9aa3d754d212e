/* What a scene needs and its set lacks: the furniture that its action names, and enough seats. It
 * is added to the scene's own copy of the set. */
#include "compile/blocking.h"

static const float chair_gap_m = 1.25f;
static const float walkway_m = 0.35f;
static const float too_far_to_talk_m = 2.4f;
static const float lowest_table_m = 0.6f, most_turned_deg = 115;

static void gather_obstacles(SkitCompiler *c)
{
    c->obstacles.count = 0;
    SKIT_EACH (const SkitElement, element, c->set->elements)
        if (skit_is_obstacle(c->show, element))
            SKIT_PUSH(c->arena, c->obstacles, *element);
}

/* Somebody as big as the furniture, to find room for. */
static SkitPlayer bulk_of(const SkitFurniture *kind)
{
    return (SkitPlayer){.radius_m = fmaxf(kind->size_m.x, kind->size_m.z) / 2 + 0.15f};
}

static void set_down(SkitCompiler *c, const char *id, const SkitFurniture *kind, SkitVec3 position,
                     float facing_deg)
{
    SkitElement element;
    skit_record_init(&skit_element_record, &element);
    element.id = id;
    element.kind = kind->id;
    element.position = position;
    element.facing_deg = facing_deg;
    element.size_m = kind->size_m;
    SKIT_PUSH(c->arena, c->out->set.elements, element);
    gather_obstacles(c);
}

static void bring(SkitCompiler *c, const char *id, const SkitFurniture *kind, SkitVec3 near,
                  float facing_deg)
{
    SkitPlayer bulk = bulk_of(kind);
    set_down(c, id, kind, skit_find_spot(c, (SkitSpotWanted){near, &bulk}), facing_deg);
}

/* At the sides of the acting area, and turned in to it: a piano so far that its player is seen. */
static void bring_named(SkitCompiler *c)
{
    SKIT_EACH (const SkitFurnishing, named, c->scene->furniture) {
        if (SKIT_FIND(c->set->elements, named->id))
            continue;
        const char *name = named->kind ? named->kind : named->id;
        const SkitFurniture *kind = SKIT_LOOKUP(c->show, furniture, name);
        float side = (named - c->scene->furniture.items) % 2 ? -1 : 1;
        SkitVec3 off = skit_v3(side * (1.3f + kind->size_m.x / 2), 0, -0.3f - kind->size_m.z / 2);
        SkitVec3 near = glms_vec3_add(c->centre, off);
        /* Where the set's own furniture is there already, further downstage, so as to wall nobody
         * in. */
        float room_m = bulk_of(kind).radius_m + walkway_m;
        for (int step = 0; step < 8 && skit_furniture_clearance_m(c, near) < room_m; step++)
            near = skit_keep_inside(c->set, skit_along(near, skit_v3(0.5f * side, 0, 1), 0.4f),
                                    room_m - walkway_m + 0.1f);
        bring(c, named->id, kind, near, (kind->handholds.count ? -68.f : -20.f) * side);
    }
}

/* How many sit down without being told where. */
static size_t count_sitters(const SkitCompiler *c, const SkitOpenings *cast)
{
    SkitGroup sitters = 0;
    SKIT_EACH (const SkitOpening, opening, *cast)
        if (opening->posture == SKIT_SIT && !opening->stays &&
            !SKIT_FIND(c->set->elements, opening->at) && !SKIT_FIND(c->scene->props, opening->at) &&
            !skit_same(opening->at, SKIT_WALL))
            sitters |= skit_player(c, opening->character)->bit;
    SKIT_EACH (const SkitCue, cue, c->scene->cues)
        if (cue->type == SKIT_CUE_POSTURE && cue->posture == SKIT_SIT && !cue->target &&
            skit_player(c, cue->character) && !SKIT_FIND(c->set->elements, cue->on) &&
            !SKIT_FIND(c->scene->props, cue->on) && !skit_same(cue->on, SKIT_WALL))
            sitters |= skit_player(c, cue->character)->bit;
    return (size_t)__builtin_popcount(sitters);
}

static size_t count_seats_near(const SkitCompiler *c, SkitVec3 point, float within_m)
{
    size_t seats = 0;
    SKIT_EACH (const SkitElement, element, c->set->elements) {
        const SkitFurniture *kind = skit_furniture_of(c->show, element);
        SKIT_EACH (const SkitSeat, seat, kind->seats)
            seats += skit_floor_distance(skit_element_point(element, kind, seat->position), point) <
                     within_m;
    }
    return seats;
}

static const char *spare_seat_id(SkitCompiler *c)
{
    return skit_format(c->arena, "spare seat %zu", c->set->elements.count);
}

static void bring_chair(SkitCompiler *c, const SkitFurniture *kind, SkitVec3 near, float facing_deg)
{
    bring(c, spare_seat_id(c), kind, near, facing_deg);
}

static size_t count_sitters_at(const SkitCompiler *c, const SkitOpenings *cast, const char *table)
{
    SkitGroup sitters = 0;
    SKIT_EACH (const SkitOpening, opening, *cast)
        if (opening->posture == SKIT_SIT && skit_same(opening->at, table))
            sitters |= skit_player(c, opening->character)->bit;
    SKIT_EACH (const SkitCue, cue, c->scene->cues)
        if (cue->type == SKIT_CUE_POSTURE && cue->posture == SKIT_SIT &&
            skit_same(cue->target, table) && skit_player(c, cue->character))
            sitters |= skit_player(c, cue->character)->bit;
    return (size_t)__builtin_popcount(sitters);
}

/* On whichever free side of it best shows a face; what has keys has only the one side. */
static bool draw_up_chair(SkitCompiler *c, const SkitElement *table)
{
    const float knees_m = 0.36f, room_m = 0.3f;
    const SkitFurniture *chair = SKIT_LOOKUP(c->show, furniture, "chair");
    int sides = skit_furniture_of(c->show, table)->handholds.count ? 1 : 4;
    SkitVec3 best = {0};
    float best_deg = INFINITY;
    for (int side = 0; side < sides; side++) {
        float out_deg = table->facing_deg + 90 * (float)side;
        float half_m = (side % 2 ? table->size_m.x : table->size_m.z) / 2;
        SkitVec3 spot =
            skit_flat(skit_along(table->position, skit_facing_vector(out_deg), half_m + knees_m));
        float facing_deg = skit_wrap_deg(out_deg + 180);
        if (fabsf(facing_deg) < fabsf(best_deg) && skit_furniture_clearance_m(c, spot) > room_m &&
            skit_wall_clearance_m(c->set, spot) > room_m) {
            best = spot;
            best_deg = facing_deg;
        }
    }
    if (fabsf(best_deg) > most_turned_deg)
        return false;
    /* One at the side is opened to the house. */
    best_deg -= fabsf(best_deg) > 60 ? copysignf(25, best_deg) : 0;
    set_down(c, spare_seat_id(c), chair, skit_round_v3(best), skit_round(best_deg));
    return true;
}

/* For a party: round the table as close to the last as there is room, so as to leave room for the
 * next, and on the near side only when the far side is full. */
static bool squeeze_in_chair(SkitCompiler *c, const SkitElement *table)
{
    const float knees_m = 0.4f, elbows_m = 0.36f, step_m = 0.04f;
    static const float turns_deg[] = {90,  75,  60,  45,  30,   15,  0,    -15, -30, -45,
                                      -60, -75, -90, 105, -105, 120, -120, 135, -135};
    for (size_t i = 0; i < SKIT_COUNT(turns_deg); i++) {
        SkitVec3 spot = skit_flat(table->position);
        while (skit_element_clearance_m(table, spot) < knees_m)
            spot = skit_along(spot, skit_facing_vector(turns_deg[i] + 180), step_m);
        if (skit_furniture_clearance_m(c, spot) < elbows_m ||
            skit_wall_clearance_m(c->set, spot) < elbows_m)
            continue;
        set_down(c, spare_seat_id(c), SKIT_LOOKUP(c->show, furniture, "chair"), skit_round_v3(spot),
                 glm_clamp(turns_deg[i], -65, 65));
        return true;
    }
    return false;
}

static void draw_up_chairs(SkitCompiler *c, const SkitOpenings *cast)
{
    for (size_t i = 0, count = c->set->elements.count; i < count; i++) {
        SkitElement table = c->set->elements.items[i];
        const SkitFurniture *kind = skit_furniture_of(c->show, &table);
        bool sat_at = !kind->seats.count && kind->spots.count && table.size_m.y >= lowest_table_m;
        size_t wanted = sat_at ? count_sitters_at(c, cast, table.id) : 0;
        bool party = wanted > 3 && !kind->handholds.count;
        for (size_t seats = wanted ? skit_count_seats_at(c, &table) : 0; seats < wanted; seats++)
            if (!(party ? squeeze_in_chair(c, &table) : draw_up_chair(c, &table)) &&
                !(wanted > 1 && squeeze_in_chair(c, &table)))
                break;
    }
}

/* Nobody sits on air, and two who sit down together are not left at opposite ends of the set. */
static void bring_seats(SkitCompiler *c, size_t sitters)
{
    const SkitFurniture *chair = SKIT_LOOKUP(c->show, furniture, "chair");
    SkitSeatChoice best = skit_find_seat(c, NULL, NULL, c->centre);
    if (sitters > 1 && best.element && count_seats_near(c, best.position, too_far_to_talk_m) < 2) {
        const SkitFurniture *kind = skit_furniture_of(c->show, best.element);
        float inward = best.position.x < c->centre.x ? 1 : -1;
        bring_chair(c, kind, skit_along(best.position, skit_v3(1, 0, 0), inward * chair_gap_m),
                    -25 * inward);
    }
    for (size_t i = 0, seats = count_seats_near(c, c->centre, INFINITY); seats + i < sitters; i++) {
        float side = i % 2 ? 1 : -1, out_m = chair_gap_m * (0.6f + floorf((float)i / 2));
        bring_chair(c, chair, glms_vec3_add(c->centre, skit_v3(side * out_m, 0, -0.3f)),
                    -25 * side);
    }
}

void skit_furnish(SkitCompiler *c, const SkitOpenings *cast)
{
    /* A scene that takes up where another left off has the room as that one had it. */
    if (c->earlier)
        c->out->set = c->earlier->set;
    c->out->set.elements.capacity = 0;
    SKIT_EACH (const SkitElement, element, c->set->elements)
        if (skit_furniture_of(c->show, element)->door)
            SKIT_PUSH(c->arena, c->doors, *element);
    gather_obstacles(c);
    bring_named(c);
    draw_up_chairs(c, cast);
    bring_seats(c, count_sitters(c, cast));
    skit_set_embed_furniture(c->arena, c->show, c->set, &c->timeline->library);
}

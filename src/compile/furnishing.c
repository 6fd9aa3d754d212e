/* What a scene needs and its set lacks: the furniture that its action names, and enough seats. It
 * is added to the scene's own copy of the set. */
#include "compile/blocking.h"

static const float chair_gap_m = 1.25f;
static const float walkway_m = 0.35f;
static const float too_far_to_talk_m = 2.4f;

void skit_gather_obstacles(SkitCompiler *c, const SkitElement *lifted)
{
    c->obstacles.count = 0;
    SKIT_EACH (const SkitElement, element, c->set->elements)
        if (skit_is_obstacle(c->show, element) &&
            !(lifted && (element == lifted || skit_is_chair_of(c, lifted, element))))
            SKIT_PUSH(c->arena, c->obstacles, *element);
}

/* Somebody as big as the furniture, to find room for. */
static SkitPlayer bulk_of(const SkitFurniture *kind)
{
    return (SkitPlayer){.radius_m = fmaxf(kind->size_m.x, kind->size_m.z) / 2 + 0.15f};
}

void skit_set_down(SkitCompiler *c, const char *id, const SkitFurniture *kind, SkitVec3 position,
                   float facing_deg)
{
    SkitElement element;
    skit_record_init(&skit_element_record, &element);
    element.id = id ? id : skit_format(c->arena, "spare seat %zu", c->set->elements.count);
    element.kind = kind->id;
    element.position = position;
    element.facing_deg = facing_deg;
    element.size_m = kind->size_m;
    SKIT_PUSH(c->arena, c->out->set.elements, element);
    skit_gather_obstacles(c, NULL);
}

static void bring(SkitCompiler *c, const char *id, const SkitFurniture *kind, SkitVec3 near,
                  float facing_deg)
{
    SkitPlayer bulk = bulk_of(kind);
    skit_set_down(c, id, kind, skit_find_spot(c, (SkitSpotWanted){near, &bulk}), facing_deg);
}

/* What it replaces keeps its name, since cues may still call it that. */
static bool take_place(SkitCompiler *c, const char *id, const SkitFurniture *kind)
{
    for (size_t i = 0; i < c->set->elements.count; i++) {
        SkitElement old = c->set->elements.items[i];
        if (!skit_same(old.kind, kind->replaces))
            continue;
        /* Adding to the list first makes it the scene's own. */
        skit_set_down(c, id, kind, old.position, old.facing_deg);
        SkitElement *elements = c->out->set.elements.items;
        elements[i] = elements[--c->out->set.elements.count];
        SKIT_PUSH(c->arena, c->out->set.marks, (SkitMark){.id = old.id, .position = old.position});
        skit_gather_obstacles(c, NULL);
        return true;
    }
    return false;
}

/* The nearest point of the straight way from a door to the acting area. */
static SkitVec3 way_in_near(const SkitCompiler *c, const SkitElement *door, SkitVec3 point)
{
    SkitVec3 way = skit_flat(glms_vec3_sub(c->centre, door->position));
    float along = glms_vec3_dot(glms_vec3_sub(point, door->position), way) /
                  fmaxf(glms_vec3_norm2(way), 0.01f);
    return skit_along(door->position, way, glm_clamp_zo(along));
}

/* In metres that it would be worth moving it to avoid. */
static float standing_cost(const SkitCompiler *c, const SkitFurniture *kind, SkitVec3 point)
{
    const float acting_m = 1.2f, doorway_m = 1, low_m = 0.9f;
    float half_m = fmaxf(kind->size_m.x, kind->size_m.z) / 2, radius_m = bulk_of(kind).radius_m;
    SkitVec3 off = glms_vec3_sub(point, c->centre);
    float furniture_m = skit_furniture_clearance_m(c, point);
    /* It is inside nothing, walls nobody in, and leaves the acting area and the view of it free. */
    float cost = 30 * (fmaxf(radius_m - furniture_m, 0) +
                       fmaxf(radius_m + 0.1f - skit_wall_clearance_m(c->set, point), 0)) +
                 4 * fmaxf(radius_m + walkway_m - furniture_m, 0) +
                 (off.z > -acting_m ? 3 * fmaxf(acting_m + half_m - fabsf(off.x), 0) : 0) +
                 1.5f * fmaxf(off.z, 0);
    /* Whoever works at it needs floor to sit on, toward the middle. */
    SkitVec3 seat =
        skit_along(point, skit_v3(off.x < 0 ? 1 : -1, 0, 0.4f), kind->size_m.z / 2 + 0.4f);
    if (kind->handholds.count)
        cost += 10 * fmaxf(SKIT_AT_TABLE_M - skit_furniture_clearance_m(c, seat), 0);
    SKIT_EACH (const SkitElement, door, c->doors)
        cost +=
            10 * fmaxf(half_m + doorway_m - skit_element_clearance_m(door, point), 0) +
            4 * fmaxf(half_m + walkway_m - skit_floor_distance(point, way_in_near(c, door, point)),
                      0) +
            (kind->size_m.y > low_m && skit_in_line_with(c, point, door->position) ? 2.f : 0.f);
    return cost;
}

/* Beside the acting area, for choice on one side of it: -1 is the left. */
static SkitVec3 floor_for(const SkitCompiler *c, const SkitFurniture *kind, float side)
{
    const float step_m = 0.2f, other_side_cost = 0.5f;
    enum { steps = 20 };
    SkitVec3 beside = skit_v3(1.3f + kind->size_m.x / 2, 0, -0.3f - kind->size_m.z / 2);
    SkitVec3 best = c->centre;
    float least = INFINITY;
    for (int x = -steps; x <= steps; x++) {
        for (int z = -steps / 2; z <= steps; z++) {
            SkitVec3 off = glms_vec3_scale(skit_v3((float)x, 0, (float)z), step_m);
            float cost = skit_floor_distance(skit_v3(fabsf(off.x), 0, off.z), beside) +
                         (off.x * side < 0 ? other_side_cost : 0);
            if (cost < least)
                cost += standing_cost(c, kind, glms_vec3_add(c->centre, off));
            if (cost < least) {
                least = cost;
                best = glms_vec3_add(c->centre, off);
            }
        }
    }
    return best;
}

/* At the sides of the acting area, and turned in to it: a piano so far that its player is seen. */
static void bring_named(SkitCompiler *c)
{
    SKIT_EACH (const SkitFurnishing, named, c->scene->furniture) {
        if (SKIT_FIND(c->set->elements, named->id))
            continue;
        const char *name = named->kind ? named->kind : named->id;
        const SkitFurniture *kind = SKIT_LOOKUP(c->show, furniture, name);
        if (kind->replaces && take_place(c, named->id, kind))
            continue;
        SkitVec3 near = floor_for(c, kind, (named - c->scene->furniture.items) % 2 ? -1 : 1);
        bring(c, named->id, kind, near,
              copysignf(kind->handholds.count ? 68 : 20, c->centre.x - near.x));
    }
}

static bool is_a_place_to_sit(const SkitCompiler *c, const char *name)
{
    return SKIT_FIND(c->set->elements, name) || SKIT_FIND(c->scene->props, name) ||
           skit_same(name, SKIT_WALL);
}

/* How many sit down without being told where. */
static size_t count_sitters(const SkitCompiler *c, const SkitOpenings *cast)
{
    SkitGroup sitters = 0, settled = 0;
    SKIT_EACH (const SkitOpening, opening, *cast) {
        SkitGroup bit = skit_player(c, opening->character)->bit;
        if (opening->posture == SKIT_SIT && is_a_place_to_sit(c, opening->at))
            settled |= bit;
        else if (opening->posture == SKIT_SIT && !opening->stays)
            sitters |= bit;
    }
    SKIT_EACH (const SkitCue, cue, c->scene->cues) {
        const SkitPlayer *player = skit_player(c, cue->character);
        bool sits = cue->type == SKIT_CUE_POSTURE && cue->posture == SKIT_SIT;
        if (player && sits && !cue->target && !is_a_place_to_sit(c, cue->on))
            sitters |= player->bit & ~settled;
        else if (player && (cue->type == SKIT_CUE_POSTURE || cue->type == SKIT_CUE_WALK))
            settled &= ~player->bit;
    }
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

/* Nobody sits on air, and two who sit down together are not left at opposite ends of the set. */
static void bring_seats(SkitCompiler *c, size_t sitters)
{
    const SkitFurniture *chair = SKIT_LOOKUP(c->show, furniture, "chair");
    SkitSeatChoice best = skit_find_seat(c, NULL, NULL, c->centre);
    if (sitters > 1 && best.element && count_seats_near(c, best.position, too_far_to_talk_m) < 2) {
        const SkitFurniture *kind = skit_furniture_of(c->show, best.element);
        float inward = best.position.x < c->centre.x ? 1 : -1;
        bring(c, NULL, kind, skit_along(best.position, skit_v3(1, 0, 0), inward * chair_gap_m),
              -25 * inward);
    }
    for (size_t i = 0, seats = count_seats_near(c, c->centre, INFINITY); seats + i < sitters; i++) {
        float side = i % 2 ? 1 : -1, out_m = chair_gap_m * (0.6f + floorf((float)i / 2));
        bring(c, NULL, chair, glms_vec3_add(c->centre, skit_v3(side * out_m, 0, -0.3f)),
              -25 * side);
    }
}

void skit_furnish(SkitCompiler *c, const SkitOpenings *cast)
{
    /* A scene that takes up where another left off has the room as that one had it. */
    if (c->earlier)
        c->out->set = c->earlier->set;
    c->out->set.elements.capacity = c->out->set.marks.capacity = 0;
    SKIT_EACH (const SkitElement, element, c->set->elements)
        if (skit_furniture_of(c->show, element)->door)
            SKIT_PUSH(c->arena, c->doors, *element);
    skit_gather_obstacles(c, NULL);
    if (!c->earlier)
        skit_lay_tables(c);
    bring_named(c);
    skit_draw_up_chairs(c);
    bring_seats(c, count_sitters(c, cast));
    skit_set_embed_furniture(c->arena, c->show, c->set, &c->timeline->library);
}

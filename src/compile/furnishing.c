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

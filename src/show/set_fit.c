#include "show/set_fit.h"

#include "show/layout.h"

static const float by_the_wall_m = 0.95f;
static const float hung_within_m = 0.15f; /* Of the ceiling. */
static const float rug_height_m = 0.02f;
static const float elbow_room_m = 0.15f; /* Round whatever is added to a room. */
static const float touching_m = -0.01f;

static float refit_axis(float value, float from_m, float to_m)
{
    float middle_m = from_m / 2 - by_the_wall_m, growth_m = (to_m - from_m) / 2;
    return value + growth_m * glm_clamp(value / middle_m, -1, 1);
}

static SkitVec3 refit_point(const SkitSet *from, const SkitSet *to, SkitVec3 point)
{
    if (to->outdoor)
        return point;
    point.x = refit_axis(point.x, from->size_m.x, to->size_m.x);
    point.z = refit_axis(point.z, from->size_m.y, to->size_m.y);
    return skit_round_v3(point);
}

/* What hung from the ceiling still does. */
static void refit_element(const SkitSet *from, const SkitSet *to, SkitElement *element)
{
    float top_m = element->position.y + element->size_m.y;
    if (element->position.y > 0 && top_m > from->ceiling_m - hung_within_m)
        element->position.y = fmaxf(element->position.y + to->ceiling_m - from->ceiling_m, 0);
    element->position = refit_point(from, to, element->position);
}

void skit_hang_door(const SkitSet *set, SkitElement *door)
{
    static const float jamb_m = 0.05f, slack_m = 0.002f;
    SkitVec3 corners[SKIT_MAX_WALLS], nearest = door->position;
    size_t count = skit_set_outline(set, corners);
    float least_m = INFINITY, facing_deg = door->facing_deg;
    for (size_t i = 0; i < count; i++) {
        SkitVec3 start = corners[i], end = corners[(i + 1) % count];
        SkitVec3 along = glms_vec3_normalize(glms_vec3_sub(end, start));
        float length_m = skit_floor_distance(start, end), margin_m = door->size_m.x / 2 + jamb_m;
        if (length_m < 2 * margin_m)
            continue;
        float at_m = glms_vec3_dot(glms_vec3_sub(door->position, start), along);
        SkitVec3 place = skit_along(start, along, glm_clamp(at_m, margin_m, length_m - margin_m));
        if (skit_floor_distance(place, door->position) < least_m) {
            least_m = skit_floor_distance(place, door->position);
            nearest = place;
            facing_deg = skit_wrap_deg(roundf(skit_facing_toward(start, end)) - 90);
        }
    }
    if (least_m > slack_m)
        door->position = skit_round_v3(nearest);
    door->position.y = 0;
    door->facing_deg = facing_deg + 0.0f;
}

/* Whether any of the elements is within `gap_m` of the thing, or of `depth_m` before its face. */
static bool is_crowded(const SkitElements *elements, const SkitElement *thing, float depth_m,
                       float gap_m)
{
    enum { probes = 5 };
    SkitElement room = *thing;
    room.position = skit_along(thing->position, skit_facing_vector(thing->facing_deg), depth_m / 2);
    room.size_m.z += depth_m;
    SKIT_EACH (const SkitElement, other, *elements) {
        if (other->size_m.y <= rug_height_m ||
            other->position.y >= thing->position.y + thing->size_m.y ||
            thing->position.y >= other->position.y + other->size_m.y)
            continue;
        if (skit_element_clearance_m(&room, other->position) < gap_m)
            return true;
        for (int i = 0; i < probes * probes; i++) {
            SkitVec2 share = skit_v2((float)(i % probes), floorf((float)i / probes));
            share = glms_vec2_subs(glms_vec2_divs(share, probes - 1), 0.5f);
            SkitVec3 probe = skit_v3(share.x * room.size_m.x, 0, share.y * room.size_m.z);
            probe = glms_vec3_add(room.position, skit_turn_y(probe, room.facing_deg));
            if (skit_element_clearance_m(other, probe) < gap_m)
                return true;
        }
    }
    return false;
}

void skit_add_door(SkitArena *arena, const SkitSet *model, SkitSet *set)
{
    enum { tries = 48 };
    static const float way_in_m = 0.9f, lintel_m = 0.05f;
    SkitElement usual = model->elements.items[0];
    for (size_t number = 2; SKIT_FIND(set->elements, usual.id); number++)
        usual.id = skit_format(arena, "%s-%zu", usual.kind, number);
    usual.size_m.y = skit_round(fminf(usual.size_m.y, set->ceiling_m - lintel_m));
    usual.position = refit_point(model, set, usual.position);
    skit_hang_door(set, &usual);

    /* It looks round the walls, to either side in turn. */
    SkitElement door = usual;
    float bearing_deg = skit_facing_toward(glms_vec3_zero(), usual.position);
    for (int i = 1; i <= tries && is_crowded(&set->elements, &door, way_in_m, elbow_room_m); i++) {
        float swing_deg = (float)(i % 2 ? -i : i) * 180 / tries;
        SkitVec3 way = skit_facing_vector(bearing_deg + swing_deg);
        door.position = glms_vec3_scale(
            way, fminf(set->size_m.x / 2 / fabsf(way.x), set->size_m.y / 2 / fabsf(way.z)));
        skit_hang_door(set, &door);
    }
    bool placed = !is_crowded(&set->elements, &door, way_in_m, elbow_room_m);
    SKIT_PUSH(arena, set->elements, placed ? door : usual);
}

static bool fits_inside(const SkitSet *set, const SkitElement *item)
{
    static const float slack_m = 0.01f;
    SkitVec3 across = skit_facing_vector(item->facing_deg + 90);
    SkitVec3 left = skit_along(item->position, across, item->size_m.x / 2);
    SkitVec3 right = skit_along(item->position, across, -item->size_m.x / 2);
    return fminf(skit_wall_clearance_m(set, left), skit_wall_clearance_m(set, right)) > -slack_m &&
           item->position.y + item->size_m.y < set->ceiling_m + slack_m;
}

void skit_add_dressing(SkitArena *arena, const SkitSet *model, SkitSet *set)
{
    SKIT_EACH (const SkitElement, source, model->dressing) {
        SkitElement item = *source;
        refit_element(model, set, &item);
        bool rug = item.size_m.y <= rug_height_m;
        if (rug) {
            item.position = skit_round_v3(skit_set_centre(set));
            float reach_m = fmaxf(skit_wall_clearance_m(set, item.position), 0.5f);
            item.size_m.x = skit_round(fminf(item.size_m.x, 0.7f * set->size_m.x));
            item.size_m.z = skit_round(fminf(item.size_m.z, 1.5f * reach_m));
        }
        if (rug ||
            (fits_inside(set, &item) && !is_crowded(&set->elements, &item, 0, elbow_room_m) &&
             !is_crowded(&set->dressing, &item, 0, elbow_room_m)))
            SKIT_PUSH(arena, set->dressing, item);
    }
}

static bool has_shrunk(const SkitSet *base, const SkitSet *set)
{
    return !set->outdoor && (set->size_m.x < base->size_m.x || set->size_m.y < base->size_m.y ||
                             set->ceiling_m < base->ceiling_m || set->corner_m > base->corner_m);
}

/* The element of the base that a piece of its dressing stands on, or NULL. */
static const SkitElement *support_of(const SkitSet *base, const SkitElement *item)
{
    SKIT_EACH (const SkitElement, element, base->elements)
        if (fabsf(element->position.y + element->size_m.y - item->position.y) < 0.01f &&
            skit_element_clearance_m(element, item->position) < 0)
            return element;
    return NULL;
}

static void inherit_dressing(SkitArena *arena, const SkitSet *base, SkitSet *set)
{
    SKIT_EACH (const SkitElement, source, base->dressing) {
        SkitElement item = *source;
        const SkitElement *was = support_of(base, source);
        const SkitElement *is = was ? SKIT_FIND(set->elements, was->id) : NULL;
        if (is)
            item.position = skit_round_v3(
                glms_vec3_add(item.position, glms_vec3_sub(is->position, was->position)));
        else
            refit_element(base, set, &item);
        bool fits = !has_shrunk(base, set) || item.size_m.y <= rug_height_m ||
                    (fits_inside(set, &item) && !is_crowded(&set->elements, &item, 0, touching_m) &&
                     !is_crowded(&set->dressing, &item, 0, touching_m));
        if (was ? is != NULL : fits)
            SKIT_PUSH(arena, set->dressing, item);
    }
}

void skit_inherit_furnishings(SkitArena *arena, const SkitSet *base, SkitSet *set)
{
    SKIT_EACH (const SkitElement, source, base->elements) {
        SkitElement element = *source;
        refit_element(base, set, &element);
        if (skit_wall_clearance_m(set, element.position) < touching_m)
            element.position = skit_round_v3(skit_keep_inside(set, element.position, 0));
        if (!has_shrunk(base, set) ||
            (fits_inside(set, &element) && !is_crowded(&set->elements, &element, 0, touching_m)))
            SKIT_PUSH(arena, set->elements, element);
    }
    if (!set->dressing.count)
        inherit_dressing(arena, base, set);
    if (!set->cameras.count && glms_vec2_eqv(set->size_m, base->size_m))
        set->cameras = base->cameras;

    bool own_marks = set->marks.count > 0, own_props = set->props.count > 0;
    for (size_t i = 0; !own_marks && i < base->marks.count; i++) {
        SkitMark mark = base->marks.items[i];
        const SkitElement *was = SKIT_FIND(base->elements, mark.behind);
        const SkitElement *is = SKIT_FIND(set->elements, mark.behind);
        if (was && !is)
            continue;
        SkitVec3 moved =
            was ? glms_vec3_add(mark.position, glms_vec3_sub(is->position, was->position))
                : refit_point(base, set, mark.position);
        mark.position = skit_round_v3(skit_keep_inside(set, moved, 0));
        SKIT_PUSH(arena, set->marks, mark);
    }
    for (size_t i = 0; !own_props && i < base->props.count; i++) {
        SkitPropPlacement prop = base->props.items[i];
        if (!SKIT_FIND(set->elements, prop.on) && !SKIT_FIND(set->marks, prop.on))
            prop.on = NULL;
        SKIT_PUSH(arena, set->props, prop);
    }
}

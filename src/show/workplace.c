#include "show/workplace.h"

#include "show/layout.h"

static const float furthest_m = 0.9f, most_aside_deg = 55;
static const float lowest_m = 0.45f, highest_m = 1.3f;
static const float in_from_edge_m = 0.09f;

bool skit_is_to_hand(SkitVec3 point, SkitVec3 from, float facing_deg)
{
    return skit_floor_distance(point, from) <= furthest_m && point.y >= lowest_m &&
           point.y <= highest_m &&
           fabsf(skit_wrap_deg(skit_facing_toward(from, point) - facing_deg)) <= most_aside_deg;
}

/* An element can be worked at from its front or its back. */
static float square_on_deg(const SkitElement *element, float facing_deg)
{
    bool from_behind = fabsf(skit_wrap_deg(element->facing_deg - facing_deg)) <= 90;
    return element->facing_deg + (from_behind ? 0.0f : 180.0f);
}

bool skit_find_handhold(const SkitShow *show, const SkitSet *set, const SkitClipRow *row,
                        SkitVec3 from, float facing_deg, SkitWorkplace *found)
{
    const SkitElements *const lists[] = {&set->elements, &set->dressing};
    float least_m = INFINITY;
    for (size_t i = 0; i < SKIT_COUNT(lists); i++) {
        SKIT_EACH (const SkitElement, element, *lists[i]) {
            const SkitFurniture *kind = skit_furniture_of(show, element);
            SKIT_EACH (const SkitHandhold, hold, kind->handholds) {
                SkitVec3 point = skit_element_point(element, kind, hold->position);
                if (!SKIT_FIND(row->works_at, hold->id) ||
                    !skit_is_to_hand(point, from, facing_deg) ||
                    skit_floor_distance(point, from) >= least_m)
                    continue;
                least_m = skit_floor_distance(point, from);
                *found = (SkitWorkplace){point, square_on_deg(element, facing_deg),
                                         hold->width_m * element->size_m.x / kind->size_m.x};
            }
        }
    }
    return least_m < INFINITY;
}

SkitTabletop skit_nearest_tabletop(const SkitShow *show, const SkitSet *set, SkitVec3 point,
                                   float within_m)
{
    SkitTabletop nearest = {.clearance_m = within_m};
    SKIT_EACH (const SkitElement, element, set->elements) {
        float clearance_m = skit_element_clearance_m(element, point);
        if (clearance_m >= nearest.clearance_m)
            continue;
        const SkitFurniture *kind = skit_furniture_of(show, element);
        if (kind->spots.count && !kind->seats.count)
            nearest = (SkitTabletop){skit_element_point(element, kind, kind->spots.items[0]).y,
                                     clearance_m};
    }
    return nearest;
}

bool skit_find_worktop(const SkitShow *show, const SkitSet *set, SkitVec3 from, float facing_deg,
                       SkitWorkplace *found)
{
    enum { tries = 30 };
    for (int i = tries / 4; i < tries; i++) {
        SkitVec3 point =
            skit_along(from, skit_facing_vector(facing_deg), furthest_m * (float)i / tries);
        point.y = skit_nearest_tabletop(show, set, point, -in_from_edge_m).height_m;
        if (skit_is_to_hand(point, from, facing_deg)) {
            *found = (SkitWorkplace){point, facing_deg, found->width_m};
            return true;
        }
    }
    return false;
}

#include "show/layout.h"

size_t skit_set_outline(const SkitSet *set, SkitVec3 corners[SKIT_MAX_WALLS])
{
    float x = set->size_m.x / 2, z = set->size_m.y / 2, cut = set->corner_m;
    size_t count = 0;
    corners[count++] = skit_v3(-x, 0, z);
    if (cut > 0)
        corners[count++] = skit_v3(-x, 0, cut - z);
    corners[count++] = skit_v3(cut - x, 0, -z);
    corners[count++] = skit_v3(x - cut, 0, -z);
    if (cut > 0)
        corners[count++] = skit_v3(x, 0, cut - z);
    corners[count++] = skit_v3(x, 0, z);
    return count;
}

static float corner_clearance_m(const SkitSet *set, SkitVec3 point)
{
    float from_side = set->size_m.x / 2 - fabsf(point.x), from_back = set->size_m.y / 2 + point.z;
    return (from_side + from_back - set->corner_m) * GLM_SQRT1_2f;
}

float skit_wall_clearance_m(const SkitSet *set, SkitVec3 point)
{
    float square = fminf(set->size_m.x / 2 - fabsf(point.x), set->size_m.y / 2 - fabsf(point.z));
    return set->corner_m > 0 ? fminf(square, corner_clearance_m(set, point)) : square;
}

SkitVec3 skit_keep_inside(const SkitSet *set, SkitVec3 point, float margin_m)
{
    float x = fmaxf(set->size_m.x / 2 - margin_m, 0), z = fmaxf(set->size_m.y / 2 - margin_m, 0);
    point.x = glm_clamp(point.x, -x, x);
    point.z = glm_clamp(point.z, -z, z);
    float short_m = margin_m - corner_clearance_m(set, point);
    if (set->corner_m > 0 && short_m > 0) {
        float inward_m = fminf(short_m * GLM_SQRT1_2f, fabsf(point.x));
        point.x -= copysignf(inward_m, point.x);
        point.z += short_m * GLM_SQRT2f - inward_m;
    }
    return point;
}

SkitVec3 skit_set_centre(const SkitSet *set)
{
    const SkitMark *mark = SKIT_FIND(set->marks, "centre");
    if (mark)
        return skit_flat(mark->position);
    /* Toward the back, which leaves the cameras room. */
    float half_m = set->size_m.y / 2;
    return skit_v3(0, 0, -fminf(half_m - fminf(2, half_m * 0.6f), 3));
}

const SkitFurniture *skit_furniture_of(const SkitShow *show, const SkitElement *element)
{
    return SKIT_LOOKUP(show, furniture, element->kind);
}

SkitVec3 skit_element_point(const SkitElement *element, const SkitFurniture *furniture,
                            SkitVec3 local)
{
    SkitVec3 stretched = glms_vec3_mul(local, glms_vec3_div(element->size_m, furniture->size_m));
    return glms_vec3_add(element->position, skit_turn_y(stretched, element->facing_deg));
}

static SkitVec3 to_own_space(const SkitElement *element, SkitVec3 point)
{
    return skit_turn_y(glms_vec3_sub(point, element->position), -element->facing_deg);
}

float skit_element_clearance_m(const SkitElement *element, SkitVec3 point)
{
    SkitVec3 local = to_own_space(element, point);
    float x = fabsf(local.x) - element->size_m.x / 2, z = fabsf(local.z) - element->size_m.z / 2;
    return x > 0 && z > 0 ? hypotf(x, z) : fmaxf(x, z);
}

bool skit_element_blocks(const SkitElement *element, SkitVec3 from, SkitVec3 to)
{
    SkitVec3 start = to_own_space(element, from);
    SkitVec3 way = glms_vec3_sub(to_own_space(element, to), start);
    SkitVec3 half = glms_vec3_scale(element->size_m, 0.5f);
    start.y -= half.y;
    float enters = 0, leaves = 1;
    for (int axis = 0; axis < 3; axis++) {
        if (fabsf(way.raw[axis]) < 1e-6f) {
            if (fabsf(start.raw[axis]) > half.raw[axis])
                return false;
            continue;
        }
        float a = (-half.raw[axis] - start.raw[axis]) / way.raw[axis];
        float b = (half.raw[axis] - start.raw[axis]) / way.raw[axis];
        enters = fmaxf(enters, fminf(a, b));
        leaves = fminf(leaves, fmaxf(a, b));
    }
    return enters < leaves;
}

bool skit_is_obstacle(const SkitShow *show, const SkitElement *element)
{
    const float head_high_m = 1.75f; /* Anything hung higher is walked under. */
    const SkitFurniture *furniture = skit_furniture_of(show, element);
    return furniture->solid && !furniture->door && element->position.y < head_high_m;
}

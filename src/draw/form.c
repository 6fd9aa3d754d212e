#include <assert.h>

#include "draw/contents.h"

/* Corners closer than this are one, and so is a corner this close to a straight side. */
static const float same_px = 0.01f;

SkitForm skit_capsule(SkitVec2 a, float radius_a, SkitVec2 b, float radius_b)
{
    return (SkitForm){SKIT_FORM_CAPSULE, 2, {a, b}, {fmaxf(radius_a, 0), fmaxf(radius_b, 0)}};
}

SkitForm skit_ellipse(SkitVec2 centre, float radius_x, float radius_y, float angle_deg)
{
    return (SkitForm){
        SKIT_FORM_ELLIPSE, 1, {centre}, {fabsf(radius_x), fabsf(radius_y)}, angle_deg};
}

SkitForm skit_curve(SkitVec2 a, SkitVec2 control, SkitVec2 b, float radius_a, float radius_control,
                    float radius_b)
{
    return (SkitForm){SKIT_FORM_CURVE,
                      3,
                      {a, control, b},
                      {fmaxf(radius_a, 0), fmaxf(radius_control, 0), fmaxf(radius_b, 0)}};
}

static void sort_left_to_right(SkitVec2 *sorted, const SkitVec2 *points, int count)
{
    for (int i = 0; i < count; i++) {
        SkitVec2 p = points[i];
        int k = i;
        for (;
             k > 0 && (sorted[k - 1].x > p.x || (sorted[k - 1].x == p.x && sorted[k - 1].y > p.y));
             k--)
            sorted[k] = sorted[k - 1];
        sorted[k] = p;
    }
}

static float turn(SkitVec2 a, SkitVec2 b, SkitVec2 c)
{
    return glms_vec2_cross(glms_vec2_sub(b, a), glms_vec2_sub(c, a));
}

/* Andrew's monotone chain: along the top of the frame's points, then back along the bottom. */
static int wrap_clockwise(SkitVec2 *hull, const SkitVec2 *sorted, int count)
{
    int length = 0;
    for (int side = 0; side < 2; side++) {
        int start = length;
        for (int i = 0; i < count; i++) {
            SkitVec2 next = sorted[side ? count - 1 - i : i];
            while (length - start >= 2 && turn(hull[length - 2], hull[length - 1], next) <= 0)
                length--;
            hull[length++] = next;
        }
        length--; /* The other side begins with it. */
    }
    return length;
}

static bool is_a_corner(SkitVec2 before, SkitVec2 point, SkitVec2 after)
{
    SkitVec2 in = glms_vec2_sub(point, before), out = glms_vec2_sub(after, point);
    if (glms_vec2_norm(in) < same_px)
        return false;
    return glms_vec2_dot(in, out) < 0 ||
           turn(before, point, after) > same_px * glms_vec2_distance(before, after);
}

SkitForm skit_polygon(const SkitVec2 *points, int count, float radius)
{
    assert(count >= 1 && count <= SKIT_MAX_CORNERS);
    SkitVec2 sorted[SKIT_MAX_CORNERS], hull[2 * SKIT_MAX_CORNERS];
    sort_left_to_right(sorted, points, count);
    int length = MIN(wrap_clockwise(hull, sorted, count), count);

    SkitForm form = {.kind = SKIT_FORM_POLYGON, .radii = {fmaxf(radius, 0)}};
    for (int i = 0; i < length; i++) {
        SkitVec2 before = form.count ? form.points[form.count - 1] : hull[length - 1];
        if (is_a_corner(before, hull[i], hull[(i + 1) % length]))
            form.points[form.count++] = hull[i];
    }
    if (form.count == 2)
        return skit_capsule(form.points[0], radius, form.points[1], radius);
    return form.count > 2 ? form : skit_capsule(sorted[0], radius, sorted[count - 1], radius);
}

SkitBounds skit_form_bounds(const SkitForm *form)
{
    if (form->kind == SKIT_FORM_ELLIPSE) {
        float c = cosf(glm_rad(form->angle_deg)), s = sinf(glm_rad(form->angle_deg));
        SkitVec2 half = skit_v2(hypotf(form->radii[0] * c, form->radii[1] * s),
                                hypotf(form->radii[0] * s, form->radii[1] * c));
        return (SkitBounds){glms_vec2_sub(form->points[0], half),
                            glms_vec2_add(form->points[0], half)};
    }
    SkitBounds bounds = {form->points[0], form->points[0]};
    for (int i = 0; i < form->count; i++) {
        float radius = form->radii[form->kind == SKIT_FORM_POLYGON ? 0 : i];
        bounds.low = glms_vec2_minv(bounds.low, glms_vec2_subs(form->points[i], radius));
        bounds.high = glms_vec2_maxv(bounds.high, glms_vec2_adds(form->points[i], radius));
    }
    return bounds;
}

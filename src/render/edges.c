#include "render/edges.h"

#include <glib.h>

/* How far a curve's chain of cones may stray from it. */
static const float flatness_px = 0.08f;
static const float thinnest_px = 0.05f;
/* A corner's cone never ends. */
static const float endless_px = 1e15f;
/* An edge is smoothed this far to either side. */
static const float fringe_px = 0.5f;

static SkitEdgeShape cone_between(SkitVec2 a, float radius_a, SkitVec2 b, float radius_b)
{
    float span = glms_vec2_distance(a, b);
    if (span <= fabsf(radius_b - radius_a) + 1e-3f) /* One disc holds the other. */
        return (SkitEdgeShape){radius_a > radius_b ? a : b, skit_v2(1, 0),
                               .cone = {fmaxf(radius_a, radius_b), 0, 1, 0}};
    float sine = (radius_b - radius_a) / span;
    return (SkitEdgeShape){a, glms_vec2_divs(glms_vec2_sub(b, a), span),
                           .cone = {radius_a, sine, sqrtf(1 - sine * sine), span}};
}

/* The polygon runs clockwise, so the side that arrives at the corner is on the cone's +y. */
static SkitEdgeShape corner_cone(const SkitForm *form, int i)
{
    SkitVec2 corner = form->points[i];
    SkitVec2 before = form->points[(i + form->count - 1) % form->count];
    SkitVec2 back = glms_vec2_normalize(glms_vec2_sub(before, corner));
    SkitVec2 on = glms_vec2_normalize(glms_vec2_sub(form->points[(i + 1) % form->count], corner));
    /* Both of these bisect the corner. Each vanishes where the other is longest. */
    SkitVec2 sum = glms_vec2_add(back, on), square = skit_v2(back.y - on.y, on.x - back.x);
    SkitVec2 axis = glms_vec2_normalize(glms_vec2_add(sum, square));
    float sine = glms_vec2_norm(square) / 2, cosine = fmaxf(glms_vec2_norm(sum) / 2, 1e-6f);
    return (SkitEdgeShape){corner, axis, .cone = {form->radii[0], sine, cosine, endless_px}};
}

static SkitEdgeShape ellipse_edge(const SkitForm *form, float ink_px)
{
    float x = fmaxf(form->radii[0], thinnest_px), y = fmaxf(form->radii[1], thinnest_px);
    float angle = glm_rad(form->angle_deg);
    /* The guess is the normal of an ellipse about as large as the ink's outer edge. */
    float outer_x = x + ink_px, outer_y = y + ink_px;
    return (SkitEdgeShape){form->points[0], skit_v2(cosf(angle), sinf(angle)),
                           .ellipse = {-x * x, y * y, outer_y / outer_x, outer_x / outer_y}};
}

static float bezier(float a, float control, float b, float t)
{
    return glm_lerp(glm_lerp(a, control, t), glm_lerp(control, b, t), t);
}

static size_t chain_along(const SkitForm *form, SkitEdge *edges)
{
    const SkitVec2 *p = form->points;
    const float *r = form->radii;
    float bend_px = hypotf(p[0].x - 2 * p[1].x + p[2].x, p[0].y - 2 * p[1].y + p[2].y) +
                    fabsf(r[0] - 2 * r[1] + r[2]);
    float links = glm_clamp(ceilf(sqrtf(bend_px / (4 * flatness_px))), 1, SKIT_MAX_EDGES_A_FORM);
    SkitVec2 from = p[0];
    float from_radius = r[0];
    for (size_t i = 0; i < (size_t)links; i++) {
        float t = (float)(i + 1) / links;
        SkitVec2 to = skit_v2(bezier(p[0].x, p[1].x, p[2].x, t), bezier(p[0].y, p[1].y, p[2].y, t));
        float to_radius = bezier(r[0], r[1], r[2], t);
        edges[i].shape = cone_between(from, from_radius, to, to_radius);
        from = to;
        from_radius = to_radius;
    }
    return (size_t)links;
}

static size_t shape_form(const SkitForm *form, float ink_px, SkitEdge *edges)
{
    const SkitVec2 *p = form->points;
    switch (form->kind) {
    case SKIT_FORM_CAPSULE:
        edges->shape = cone_between(p[0], form->radii[0], p[1], form->radii[1]);
        return 1;
    case SKIT_FORM_ELLIPSE:
        edges->shape = form->radii[0] == form->radii[1]
                           ? cone_between(p[0], form->radii[0], p[0], form->radii[0])
                           : ellipse_edge(form, ink_px);
        return 1;
    case SKIT_FORM_POLYGON:
        for (int i = 0; i < form->count; i++)
            edges[i].shape = corner_cone(form, i);
        return (size_t)form->count;
    case SKIT_FORM_CURVE: return chain_along(form, edges);
    }
    return 0;
}

size_t skit_edges_of(const SkitPart *part, SkitEdge edges[SKIT_MAX_EDGES])
{
    const SkitShape shapes[SKIT_ROLE_COUNT] = {
        [SKIT_ROLE_WITHIN] = part->within,
        [SKIT_ROLE_WITHOUT] = part->without,
        [SKIT_ROLE_SHAPE] = part->shape,
        [SKIT_ROLE_LIT] = part->shade.a ? part->shape : (SkitShape){0},
        [SKIT_ROLE_INK_WITHOUT] = part->ink_without,
    };
    size_t count = 0;
    for (SkitRole role = 0; role < SKIT_ROLE_COUNT; role++)
        for (size_t i = 0; i < shapes[role].count; i++) {
            const SkitForm *form = &shapes[role].forms[i];
            size_t first = count;
            count += shape_form(form, role == SKIT_ROLE_SHAPE ? part->ink_px : 0, edges + first);
            for (size_t k = first; k < count; k++) {
                edges[k].is_corner = form->kind == SKIT_FORM_POLYGON;
                edges[k].form = (uint16_t)(edges[k].is_corner ? first : k);
                edges[k].role = (uint8_t)role;
                if (role == SKIT_ROLE_LIT)
                    edges[k].shape.origin = glms_vec2_add(edges[k].shape.origin, part->light_px);
            }
        }
    return count;
}

/* The least and greatest distance from an edge, over the centres of a square's pixels. */
typedef struct {
    float least, most;
} Range;

/* `p` and `half` are the square's centre and half of one side, in the edge's own axes. */
static float extent_toward(SkitVec2 normal, SkitVec2 half)
{
    return fabsf(glms_vec2_dot(normal, half)) + fabsf(glms_vec2_cross(normal, half));
}

static Range cone_range(const SkitEdge *edge, SkitVec2 p, SkitVec2 half, float reach_px)
{
    float sine = edge->shape.cone.sine, cosine = edge->shape.cone.cosine;
    float span = edge->shape.cone.span, radius = edge->shape.cone.radius;
    float across = fabsf(p.y), along_side = p.x * cosine + across * sine;
    if (along_side > 0 && along_side < span * cosine) {
        float distance = across * cosine - p.x * sine - radius;
        float extent = extent_toward(skit_v2(-sine, copysignf(cosine, p.y)), half);
        bool one_side = p.y > reach_px && along_side > reach_px;
        /* The corner before this one has the same side, and will do for both. */
        if (edge->is_corner && one_side)
            return (Range){distance - extent, -INFINITY};
        return (Range){distance - extent, distance + reach_px};
    }
    float end = along_side > 0 ? span : 0;
    float distance = sqrtf((p.x - end) * (p.x - end) + p.y * p.y) - end * sine - radius;
    return (Range){distance - reach_px, distance + reach_px};
}

/* The distance to the tangent whose normal is nearly the true one: never too great, and exact on
 * the ellipse itself. */
static float ellipse_distance(const SkitEdgeShape *shape, SkitVec2 p)
{
    float xx = -shape->ellipse.minus_xx, yy = shape->ellipse.yy;
    p = skit_v2(fabsf(p.x) + 1e-3f, fabsf(p.y) + 1e-3f);
    SkitVec2 n = skit_v2(p.x * shape->ellipse.guess_x, p.y * shape->ellipse.guess_y);
    float reach = sqrtf(n.x * n.x * xx + n.y * n.y * yy);
    float spread = MAX((glms_vec2_dot(n, p) - reach) * reach / glms_vec2_norm2(n), 0);
    n = skit_v2(p.x * (yy + spread), p.y * (xx + spread));
    return (glms_vec2_dot(n, p) - sqrtf(n.x * n.x * xx + n.y * n.y * yy)) / glms_vec2_norm(n);
}

static Range ellipse_range(const SkitEdgeShape *shape, SkitVec2 p, SkitVec2 half, float reach_px)
{
    float distance = ellipse_distance(shape, p);
    if (reach_px == 0 || distance > -fringe_px)
        return (Range){distance - reach_px, distance + reach_px};
    /* Inside, that distance may be too deep, so the square's corners are asked instead. */
    float xx = -shape->ellipse.minus_xx, yy = shape->ellipse.yy, outermost = 0;
    SkitVec2 corner = skit_v2(half.x - half.y, half.x + half.y);
    for (int i = 0; i < 4; i++, corner = skit_v2(-corner.y, corner.x)) {
        SkitVec2 q = glms_vec2_add(p, corner);
        outermost = MAX(outermost, q.x * q.x * yy + q.y * q.y * xx);
    }
    return (Range){distance - reach_px, (sqrtf(outermost / (xx * yy)) - 1) * sqrtf(MIN(xx, yy))};
}

typedef struct {
    SkitVec2 centre;
    float half_px, reach_px; /* To the outermost pixels' centres: straight, and diagonally. */
} Probe;

static Range range_of(const SkitEdge *edge, const Probe *probe)
{
    const SkitEdgeShape *shape = &edge->shape;
    SkitVec2 offset = glms_vec2_sub(probe->centre, shape->origin);
    SkitVec2 p = skit_v2(glms_vec2_dot(offset, shape->axis), glms_vec2_cross(shape->axis, offset));
    SkitVec2 half = skit_v2(shape->axis.x * probe->half_px, -shape->axis.y * probe->half_px);
    return shape->ellipse.minus_xx < 0 ? ellipse_range(shape, p, half, probe->reach_px)
                                       : cone_range(edge, p, half, probe->reach_px);
}

/* Adds those of one form's edges that cross the square, and returns the form's own range. A single
 * pixel gets only the edge that decides its distance. */
static Range narrow_form(const SkitEdge *const *edges, size_t count, const Probe *probe,
                         SkitCrossing *inner)
{
    Range form = {-INFINITY, -INFINITY};
    size_t first = inner->count;
    for (size_t i = 0; i < count; i++) {
        Range range = range_of(edges[i], probe);
        bool one_pixel = probe->reach_px == 0;
        if (one_pixel && range.least <= form.least)
            continue;
        if (one_pixel) {
            inner->count = first;
            range.most = range.least;
        }
        if (range.most > -fringe_px)
            inner->edges[inner->count++] = edges[i];
        form = (Range){MAX(form.least, range.least), MAX(form.most, range.most)};
    }
    return form;
}

/* The same for the union of one role's forms, which matter out to `margin_px`. */
static void narrow_role(const SkitEdge *const *edges, size_t count, const Probe *probe,
                        float margin_px, SkitCrossing *inner)
{
    size_t first = inner->count;
    for (size_t i = 0, length; i < count; i += length) {
        for (length = 1; i + length < count && edges[i + length]->form == edges[i]->form;)
            length++;
        size_t before = inner->count;
        Range range = narrow_form(edges + i, length, probe, inner);
        if (range.least >= margin_px) {
            inner->count = before;
        } else if (inner->count == before) {
            inner->covering |= 1u << edges[i]->role;
            inner->count = first;
            return;
        } else if (probe->reach_px == 0) {
            margin_px = range.least;
            inner->edges[first] = inner->edges[before];
            inner->count = first + 1;
        }
    }
}

bool skit_edges_narrow(const SkitCrossing *outer, SkitSquare square, float ink_px,
                       SkitCrossing *inner)
{
    float middle = (float)square.size / 2;
    Probe probe = {skit_v2((float)square.x + middle, (float)square.y + middle), middle - 0.5f,
                   (middle - 0.5f) * GLM_SQRT2f};
    inner->count = 0;
    inner->covering = outer->covering;
    size_t next = 0;
    for (SkitRole role = 0; role < SKIT_ROLE_COUNT; role++) {
        size_t first = next, before = inner->count;
        while (next < outer->count && outer->edges[next]->role == role)
            next++;
        bool no_ink_here = role == SKIT_ROLE_INK_WITHOUT && inner->covering >> SKIT_ROLE_SHAPE & 1;
        if (next > first && !no_ink_here)
            narrow_role(outer->edges + first, next - first, &probe,
                        fringe_px + (role == SKIT_ROLE_SHAPE ? ink_px : 0), inner);

        bool covers = inner->covering >> role & 1, misses = !covers && inner->count == before;
        if (role == SKIT_ROLE_WITHOUT
                ? covers
                : misses && (role == SKIT_ROLE_WITHIN || role == SKIT_ROLE_SHAPE))
            return false;
    }
    return true;
}

#include "render/edges.h"

/* How far a curve's chain of cones may stray from it. */
static const float flatness_px = 0.08f;
static const float thinnest_px = 0.05f;
/* A corner's cone never ends. */
static const float endless_px = 1e15f;
/* Ink round an ellipse that is longer than this, in widths, would be uneven. */
static const float longest_inked_ellipse = 2;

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
    /* The guess is the normal of an ellipse that runs down the middle of the ink. */
    float outer_x = x + ink_px / 2, outer_y = y + ink_px / 2;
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

/* An ellipse is also the union of the discs that touch both its sides. */
static size_t chain_through_ellipse(const SkitForm *form, SkitEdge *edges)
{
    bool tall = form->radii[1] > form->radii[0];
    float major = form->radii[tall], minor = form->radii[!tall];
    float angle = glm_rad(form->angle_deg + (tall ? 90.0f : 0.0f));
    SkitVec2 axis = skit_v2(cosf(angle), sinf(angle));
    float ratio = minor / major, reach = major - minor * ratio;
    float links =
        glm_clamp(ceilf(GLM_PIf * sqrtf(minor / (2 * flatness_px))), 4, SKIT_MAX_EDGES_A_FORM);
    SkitVec2 from = glms_vec2_add(form->points[0], glms_vec2_scale(axis, reach));
    float from_radius = minor * ratio;
    for (size_t i = 0; i < (size_t)links; i++) {
        float turn = GLM_PIf * (float)(i + 1) / links;
        SkitVec2 to = glms_vec2_add(form->points[0], glms_vec2_scale(axis, reach * cosf(turn)));
        float to_radius = minor * hypotf(ratio * cosf(turn), sinf(turn));
        edges[i].shape = cone_between(from, from_radius, to, to_radius);
        from = to;
        from_radius = to_radius;
    }
    return (size_t)links;
}

static size_t shape_ellipse(const SkitForm *form, float ink_px, SkitEdge *edges)
{
    float x = form->radii[0], y = form->radii[1];
    if (ink_px > 0 && fmaxf(x, y) > longest_inked_ellipse * fminf(x, y))
        return chain_through_ellipse(form, edges);
    edges->shape =
        x == y ? cone_between(form->points[0], x, form->points[0], x) : ellipse_edge(form, ink_px);
    return 1;
}

static bool is_next_link(const SkitEdge *last, const SkitEdge *next)
{
    const float same_px = 0.01f;
    if (last->role != next->role || last->is_corner || next->is_corner ||
        skit_edge_is_ellipse(last) || skit_edge_is_ellipse(next))
        return false;
    const SkitEdgeShape *a = &last->shape, *b = &next->shape;
    SkitVec2 end = glms_vec2_add(a->origin, glms_vec2_scale(a->axis, a->cone.span));
    return glms_vec2_distance2(end, b->origin) < same_px * same_px &&
           fabsf(a->cone.radius + a->cone.span * a->cone.sine - b->cone.radius) < same_px;
}

static size_t shape_form(const SkitForm *form, float ink_px, SkitEdge *edges)
{
    const SkitVec2 *p = form->points;
    switch (form->kind) {
    case SKIT_FORM_CAPSULE:
        edges->shape = cone_between(p[0], form->radii[0], p[1], form->radii[1]);
        return 1;
    case SKIT_FORM_ELLIPSE: return shape_ellipse(form, ink_px, edges);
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
                edges[k].is_next_link = k > 0 && is_next_link(&edges[k - 1], &edges[k]);
            }
        }
    return count;
}

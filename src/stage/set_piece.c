/* Every solid but the ball is two rings and the sides between them. Only what faces the eye is
 * painted, each face in one cel tone, and the outline follows the edges where that changes. */
#include "stage/set_piece.h"

#include <cglm/bezier.h>

#include "stage/set_picture.h"
#include "stage/set_ring.h"

static const float top_tone = 0.22f;
static const float level_normal = 0.75f; /* A face whose normal rises more than this is a top. */
static const float on_the_floor_m = 0.011f;

/* A ring, once it stands in the set. */
typedef struct {
    size_t count;
    SkitVertex corners[SKIT_MAX_RING];
} Loop;

/* A point of the piece's own space. Whatever would sink into the floor stops at it. */
static SkitVec3 point_of(const SkitPlacedPiece *placed, float x, float y, float z)
{
    SkitVec3 point = glms_mat4_mulv3(placed->to_set, skit_v3(x, y, z), 1);
    point.y = fmaxf(point.y, 0);
    return point;
}

static SkitVec3 axis_of(const SkitPlacedPiece *placed, int axis)
{
    return glms_vec3(placed->to_set.col[axis]);
}

static SkitVec3 centre_of(const SkitPlacedPiece *placed)
{
    return axis_of(placed, 3);
}

static float stretch_of(const SkitPlacedPiece *placed)
{
    return glms_vec3_max(glms_decompose_scalev(placed->to_set));
}

static size_t steps_for(const SkitBrush *brush, const SkitPlacedPiece *placed, float radius_m)
{
    return skit_quarter_steps(radius_m * stretch_of(placed) *
                              skit_pixels_per_m(brush, centre_of(placed)));
}

static bool is_upright(const SkitPiece *piece)
{
    return piece->shape == SKIT_PIECE_SLAB || piece->shape == SKIT_PIECE_CYLINDER;
}

/* Across the face for most shapes, and across the top for an upright one. */
static SkitRing ring_of(const SkitBrush *brush, const SkitPlacedPiece *placed)
{
    const SkitPiece *piece = placed->piece;
    if (piece->points.count)
        return skit_ring_through(piece->points.items, piece->points.count);
    SkitVec2 size_m = piece->shape >= SKIT_PIECE_PANEL ? piece->face_m
                      : is_upright(piece)              ? skit_v2(piece->size_m.x, piece->size_m.z)
                                                       : glms_vec2(piece->size_m);
    if (piece->shape == SKIT_PIECE_CYLINDER || piece->shape == SKIT_PIECE_DISC)
        return skit_oval_ring(size_m, steps_for(brush, placed, fmaxf(size_m.x, size_m.y) / 2));
    return skit_rounded_ring(size_m, piece->round_m, steps_for(brush, placed, piece->round_m));
}

/* The ring at `offset_m` along the piece's axis, coloured from its head to its foot. */
static void place_loop(const SkitPlacedPiece *placed, const SkitRing *ring, float offset_m,
                       float scale, Loop *loop)
{
    float low = INFINITY, high = -INFINITY;
    for (size_t i = 0; i < ring->count; i++) {
        low = fminf(low, ring->points[i].y);
        high = fmaxf(high, ring->points[i].y);
    }
    bool upright = is_upright(placed->piece);
    loop->count = ring->count;
    for (size_t i = 0; i < ring->count; i++) {
        SkitVec2 at = glms_vec2_scale(ring->points[i], scale);
        float down = upright ? (float)(offset_m < 0) : (high - at.y) / fmaxf(high - low, 1e-6f);
        loop->corners[i] = (SkitVertex){
            .position = upright ? point_of(placed, at.x, offset_m, -at.y)
                                : point_of(placed, at.x, at.y, offset_m),
            .color = skit_color_mix(placed->color, placed->foot_color, down),
        };
    }
}

static SkitColor shaded(const SkitPlacedPiece *placed, SkitColor color)
{
    if (placed->piece->lit)
        return skit_color_times(color, 0.95f, 0.94f, 0.97f);
    return skit_color_times(color, 0.8f, 0.8f, 0.86f);
}

/* Gives a face its cel tone. `turned_away` is whether it is a side, and not the front. */
static void tone_face(const SkitPlacedPiece *placed, SkitVertex *corners, size_t count,
                      SkitVec3 normal, bool turned_away)
{
    for (size_t i = 0; i < count; i++) {
        if (normal.y > level_normal)
            corners[i].color = skit_toned_color(corners[i].color, top_tone);
        else if (turned_away || normal.y < -level_normal)
            corners[i].color = shaded(placed, corners[i].color);
    }
}

static bool faces_eye(const SkitBrush *brush, SkitVec3 point, SkitVec3 normal)
{
    return glms_vec3_dot(glms_vec3_sub(brush->view.eye, point), normal) > 0;
}

static void ink_edge(const SkitBrush *brush, const SkitPlacedPiece *placed, SkitVec3 from,
                     SkitVec3 to)
{
    if (placed->piece->ink)
        skit_paint_line(brush, from, to, 0, skit_outline_color(placed->color));
}

static void ink_loop(const SkitBrush *brush, const SkitPlacedPiece *placed, const Loop *loop)
{
    for (size_t i = 0; i < loop->count; i++)
        ink_edge(brush, placed, loop->corners[i].position,
                 loop->corners[(i + 1) % loop->count].position);
}

/* An author's own corners need only be in sight of their middle, so they are filled from there. */
static void fill_loop(const SkitBrush *brush, const SkitPlacedPiece *placed, const Loop *loop)
{
    if (!placed->piece->points.count) {
        skit_paint_polygon(brush, loop->corners, loop->count);
        return;
    }
    SkitVertex middle = {0};
    for (size_t i = 0; i < loop->count; i++) {
        float share = 1 / (float)(i + 1);
        middle.position = glms_vec3_lerp(middle.position, loop->corners[i].position, share);
        middle.color = skit_color_mix(middle.color, loop->corners[i].color, share);
    }
    for (size_t i = 0; i < loop->count; i++)
        skit_paint_polygon(
            brush, (SkitVertex[]){middle, loop->corners[i], loop->corners[(i + 1) % loop->count]},
            3);
}

static bool side_is_turned_away(const SkitBrush *brush, const SkitPlacedPiece *placed,
                                SkitVec3 normal)
{
    if (placed->piece->shape == SKIT_PIECE_CYLINDER)
        return glms_vec3_dot(normal, brush->view.right) < -0.4f; /* As people are shaded. */
    if (placed->piece->shape == SKIT_PIECE_SLAB)
        return fabsf(glms_vec3_dot(normal, glms_vec3_normalize(axis_of(placed, 2)))) < 0.6f;
    return true;
}

/* The two ends of a solid: its front and back, or an upright one's top and bottom. */
typedef struct {
    Loop loops[2];
    SkitVec3 normals[2];
    bool seen[2];
} Ends;

static void place_ends(const SkitBrush *brush, const SkitPlacedPiece *placed, const SkitRing *ring,
                       Ends *ends)
{
    const SkitPiece *piece = placed->piece;
    bool upright = is_upright(piece);
    float length_m = piece->shape == SKIT_PIECE_PRISM ? piece->depth_m
                     : upright                        ? piece->size_m.y
                                                      : piece->size_m.z;
    SkitVec3 normal = upright ? glms_vec3_cross(axis_of(placed, 2), axis_of(placed, 0))
                              : glms_vec3_cross(axis_of(placed, 0), axis_of(placed, 1));
    for (size_t end = 0; end < 2; end++) {
        float sign = end ? -1 : 1;
        place_loop(placed, ring, sign * length_m / 2, upright && !end ? piece->taper : 1,
                   &ends->loops[end]);
        ends->normals[end] = glms_vec3_scale_as(normal, sign);
        ends->seen[end] =
            faces_eye(brush, ends->loops[end].corners[0].position, ends->normals[end]);
    }
}

/* `outward` is 1, or -1 for the sides of a hole. */
static void paint_sides(const SkitBrush *brush, const SkitPlacedPiece *placed, const Ends *ends,
                        float outward)
{
    const SkitVertex *front = ends->loops[0].corners, *back = ends->loops[1].corners;
    size_t count = ends->loops[0].count;
    bool seen[SKIT_MAX_RING] = {0};
    for (size_t i = 0; i < count; i++) {
        size_t next = (i + 1) % count;
        SkitVertex quad[4] = {front[i], back[i], back[next], front[next]};
        SkitVec3 normal = glms_vec3_cross(glms_vec3_sub(quad[2].position, quad[0].position),
                                          glms_vec3_sub(quad[3].position, quad[1].position));
        /* Where two round corners meet, the side between them has no width, and no facing. */
        bool has_area = glms_vec3_norm2(normal) > 1e-14f;
        normal = glms_vec3_scale_as(normal, outward);
        seen[i] = has_area ? faces_eye(brush, quad[0].position, normal) : i && seen[i - 1];
        /* The sill of a door's frame has sunk flat, and would cut the feet that cross it. */
        bool sunk = fmaxf(quad[0].position.y, quad[2].position.y) == 0;
        if (!seen[i] || !has_area || sunk)
            continue;
        tone_face(placed, quad, 4, normal, side_is_turned_away(brush, placed, normal));
        skit_paint_polygon(brush, quad, 4);
    }
    for (size_t i = 0; i < count; i++) {
        size_t next = (i + 1) % count;
        if (seen[i] != ends->seen[0])
            ink_edge(brush, placed, front[i].position, front[next].position);
        if (seen[i] != ends->seen[1])
            ink_edge(brush, placed, back[i].position, back[next].position);
        if (seen[i] != seen[next])
            ink_edge(brush, placed, front[next].position, back[next].position);
    }
}

static void paint_solid(const SkitBrush *brush, const SkitPlacedPiece *placed)
{
    SkitRing ring = ring_of(brush, placed);
    Ends ends;
    place_ends(brush, placed, &ring, &ends);
    paint_sides(brush, placed, &ends, 1);
    for (size_t end = 0; end < 2; end++) {
        if (!ends.seen[end])
            continue;
        tone_face(placed, ends.loops[end].corners, ring.count, ends.normals[end], false);
        fill_loop(brush, placed, &ends.loops[end]);
    }
}

static void paint_frame(const SkitBrush *brush, const SkitPlacedPiece *placed)
{
    const SkitPiece *piece = placed->piece;
    SkitVec2 size_m = glms_vec2(piece->size_m);
    float border_m = fminf(piece->width_m, fminf(size_m.x, size_m.y) / 2);
    SkitRing outer = ring_of(brush, placed);
    SkitRing inner = skit_rounded_ring(glms_vec2_subs(size_m, 2 * border_m),
                                       fmaxf(piece->round_m - border_m, piece->round_m / 4),
                                       steps_for(brush, placed, piece->round_m));
    Ends rim, hole;
    place_ends(brush, placed, &outer, &rim);
    place_ends(brush, placed, &inner, &hole);
    paint_sides(brush, placed, &rim, 1);
    paint_sides(brush, placed, &hole, -1);
    for (size_t end = 0; end < 2; end++) {
        const SkitVertex *out = rim.loops[end].corners, *in = hole.loops[end].corners;
        for (size_t i = 0; rim.seen[end] && i < outer.count; i++) {
            size_t next = (i + 1) % outer.count;
            SkitVertex quad[4] = {out[i], out[next], in[next], in[i]};
            tone_face(placed, quad, 4, rim.normals[end], false);
            skit_paint_polygon(brush, quad, 4);
        }
    }
}

/* A ball is drawn as a card that faces the view. Its outline is the unit circle on these axes. */
typedef struct {
    SkitVec3 centre, x, y;
} Card;

static Card card_of_ball(const SkitView *view, const SkitPlacedPiece *placed)
{
    SkitVec3 across, up;
    for (int axis = 0; axis < 3; axis++) {
        SkitVec3 radius =
            glms_vec3_scale(axis_of(placed, axis), placed->piece->size_m.raw[axis] / 2);
        across.raw[axis] = glms_vec3_dot(radius, view->right);
        up.raw[axis] = glms_vec3_dot(radius, view->up);
    }
    float width_m = fmaxf(glms_vec3_norm(across), 1e-6f);
    float shear_m = glms_vec3_dot(across, up) / width_m;
    float height_m = sqrtf(fmaxf(glms_vec3_norm2(up) - shear_m * shear_m, 0));
    /* Two balls side by side would otherwise fight for one depth, when seen square on. */
    SkitVec3 centre = centre_of(placed);
    float nudge_m = 0.01f * fabsf(sinf(7 * centre.x + 13 * centre.y));
    return (Card){skit_along(centre, view->forward, -nudge_m),
                  skit_along(glms_vec3_scale(view->right, width_m), view->up, shear_m),
                  glms_vec3_scale(view->up, height_m)};
}

static SkitVertex on_card(const Card *card, SkitVec2 at, SkitColor color)
{
    SkitVec3 point = skit_along(skit_along(card->centre, card->x, at.x), card->y, at.y);
    point.y = fmaxf(point.y, 0);
    return (SkitVertex){.position = point, .color = color};
}

/* It has a crescent of shade away from the light, as people do. */
static void paint_ball(SkitBrush brush, const SkitPlacedPiece *placed)
{
    static const float crescent = 0.3f, ink_lift_m = 0.001f;
    const SkitView *view = &brush.view;
    Card card = card_of_ball(view, placed);
    SkitVec3 light = skit_along(glms_vec3_scale(view->right, 0.6f), view->up, 0.8f);
    SkitVec2 sun =
        glms_vec2_normalize(skit_v2(glms_vec3_dot(light, card.x), glms_vec3_dot(light, card.y)));
    SkitRing ring = skit_oval_ring(
        skit_v2(2, 2), steps_for(&brush, placed, glms_vec3_max(placed->piece->size_m) / 2));

    Loop rim = {.count = ring.count}, lit = {.count = ring.count};
    for (size_t i = 0; i < ring.count; i++) {
        SkitVec2 at = ring.points[i];
        float shade = crescent * fmaxf(-glms_vec2_dot(at, sun), 0);
        rim.corners[i] = on_card(&card, at, placed->color);
        lit.corners[i] = on_card(&card, glms_vec2_muladds(sun, shade, at), placed->color);
    }
    skit_paint_polygon(&brush, lit.corners, lit.count);
    SkitColor shade = skit_color_mix(placed->foot_color, shaded(placed, placed->foot_color), 0.7f);
    for (size_t i = 0; i < ring.count; i++) {
        size_t next = (i + 1) % ring.count;
        SkitVec3 quad[4] = {rim.corners[i].position, rim.corners[next].position,
                            lit.corners[next].position, lit.corners[i].position};
        if (fminf(glms_vec2_dot(ring.points[i], sun), glms_vec2_dot(ring.points[next], sun)) < 0)
            skit_paint_quad(&brush, quad, shade);
    }
    brush.face = &(SkitPlane){glms_vec3_negate(view->forward),
                              skit_along(card.centre, view->forward, -ink_lift_m)};
    ink_loop(&brush, placed, &rim);
}

/* A Catmull-Rom curve through the points. */
static void paint_stroke(const SkitBrush *brush, const SkitPlacedPiece *placed)
{
    const SkitVec2 *points = placed->piece->points.items;
    size_t last = placed->piece->points.count - 1, steps = last > 1 ? 4 : 1;
    float width_m = placed->piece->width_m * glms_vec3_norm(axis_of(placed, 1));
    SkitVec3 from = point_of(placed, points[0].x, points[0].y, 0);
    for (size_t i = 0; i < last * steps; i++) {
        size_t k = i / steps;
        SkitVec2 before = points[k ? k - 1 : 0], after = points[k + 2 > last ? last : k + 2], at;
        for (int axis = 0; axis < 2; axis++) {
            float a = points[k].raw[axis], b = points[k + 1].raw[axis];
            at.raw[axis] = glm_hermite((float)(i % steps + 1) / (float)steps, a,
                                       (b - before.raw[axis]) / 2, (after.raw[axis] - a) / 2, b);
        }
        SkitVec3 to = point_of(placed, at.x, at.y, 0);
        skit_paint_line(brush, from, to, width_m, placed->color);
        from = to;
    }
}

static void paint_flat(SkitBrush brush, const SkitPlacedPiece *placed)
{
    const SkitPiece *piece = placed->piece;
    SkitVec3 centre = centre_of(placed), x = axis_of(placed, 0), y = axis_of(placed, 1);
    SkitVec3 normal = glms_vec3_normalize(glms_vec3_cross(x, y));
    bool on_the_floor = centre.y < on_the_floor_m && normal.y > level_normal;
    brush.layer = on_the_floor ? SKIT_LAYER_BACKDROP : SKIT_LAYER_DECAL;
    SkitPlane face = {normal, centre};
    brush.face = faces_eye(&brush, centre, normal) ? &face : NULL;
    if (piece->shape == SKIT_PIECE_STROKE) {
        paint_stroke(&brush, placed);
    } else if (piece->shape == SKIT_PIECE_GLOW) {
        skit_paint_glow(&brush, centre, glms_vec3_scale(x, piece->face_m.x / 2),
                        glms_vec3_scale(y, piece->face_m.y / 2), placed->color);
    } else if (brush.face) {
        SkitRing ring = ring_of(&brush, placed);
        Loop loop;
        place_loop(placed, &ring, 0, 1, &loop);
        fill_loop(&brush, placed, &loop);
        ink_loop(&brush, placed, &loop);
    }
}

static float reach_m(const SkitPlacedPiece *placed)
{
    const SkitPiece *piece = placed->piece;
    float reach =
        (glms_vec3_norm(piece->size_m) * fmaxf(piece->taper, 1) + glms_vec2_norm(piece->face_m)) /
        2;
    SKIT_EACH (const SkitVec2, point, piece->points)
        reach = fmaxf(reach, glms_vec2_norm(*point));
    return (reach + piece->depth_m + piece->width_m) * stretch_of(placed);
}

void skit_paint_piece(const SkitBrush *brush, const SkitPlacedPiece *placed)
{
    if (!skit_ball_in_view(&brush->view, centre_of(placed), reach_m(placed)))
        return;
    SkitBrush solid = *brush;
    solid.layer = SKIT_LAYER_SOLID;
    switch (placed->piece->shape) {
    case SKIT_PIECE_BOX:
    case SKIT_PIECE_SLAB:
    case SKIT_PIECE_CYLINDER:
    case SKIT_PIECE_PRISM: paint_solid(&solid, placed); break;
    case SKIT_PIECE_FRAME: paint_frame(&solid, placed); break;
    case SKIT_PIECE_BALL: paint_ball(solid, placed); break;
    case SKIT_PIECE_PICTURE: skit_paint_picture(brush, placed); break;
    default: paint_flat(*brush, placed); break;
    }
}

void skit_piece_mask(const SkitBrush *brush, const SkitPlacedPiece *placed, SkitMask *mask)
{
    SkitRing ring = ring_of(brush, placed);
    SkitVec3 corners[SKIT_MAX_RING];
    size_t count = 0;
    for (size_t i = 0; i < ring.count; i++) {
        /* Two corners in one place would give a plane of any slant. */
        if (glms_vec2_distance(ring.points[i], ring.points[(i + 1) % ring.count]) > 1e-4f)
            corners[count++] = point_of(placed, ring.points[i].x, ring.points[i].y, 0);
    }
    skit_mask_through(brush, corners, count, mask);
}

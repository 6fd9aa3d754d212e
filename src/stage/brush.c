#include "stage/brush.h"

#include <assert.h>
#include <string.h>

/* Haze begins beyond the acting area, and has half its strength this much farther out. */
static const float haze_from_m = 11, haze_half_m = 45, thickest_haze = 0.85f;

/* An outline comes forward by this many of its widths, to clear a wall that its solid touches. */
static const float line_lift = 2.5f;

/* The closer a shot, the more its set fades into one tone, as if it had gone out of focus. */
static const float veils[] = {
    [SKIT_ECU] = 0.42f, [SKIT_CU] = 0.38f, [SKIT_MCU] = 0.32f, [SKIT_MS] = 0.25f,
    [SKIT_MLS] = 0.18f, [SKIT_LS] = 0.1f,  [SKIT_ELS] = 0};

static SkitColor veil_of(const SkitBrush *brush, const SkitShot *shot)
{
    const SkitDecor *decor = &brush->decor;
    SkitColor tone =
        brush->set->outdoor
            ? skit_color_mix(decor->horizon, skit_light_on_set(brush->light, decor->floor), 0.35f)
            : skit_light_on_set(brush->light, skit_color_mix(decor->wall, decor->dado, 0.25f));
    return skit_color_faded(tone, shot ? veils[shot->size] : 0);
}

/* Mixing alone would take the colour out of a room, so half of it only evens out the light. */
static SkitColor veiled(const SkitBrush *brush, SkitColor color)
{
    SkitColor veil = brush->veil;
    float half = (float)veil.a / 255 / 2;
    veil.a = color.a;
    float by = glm_lerp(1, skit_color_luma(veil) / fmaxf(skit_color_luma(color), 0.2f), half);
    return skit_color_mix(skit_color_times(color, by, by, by), veil, half);
}

SkitBrush skit_brush_for(const SkitSample *sample, SkitDrawList *list)
{
    SkitVec2 size_px = skit_draw_list_size(list);
    SkitBrush brush = {
        .list = list,
        .view = skit_view_of(&sample->camera, size_px.x / size_px.y),
        .set = &sample->scene->set,
        .library = &sample->timeline->library,
        .night = sample->scene->time == SKIT_NIGHT,
        .light = skit_light_of(sample->scene),
        .decor = sample->scene->set.decor,
        .shadow = skit_ground_shadow(sample->scene),
    };
    brush.ink_spread = SKIT_SET_INK / brush.view.focal;
    if (brush.light->sky.a) {
        brush.decor.sky = brush.light->sky;
        brush.decor.horizon = brush.light->horizon;
    }
    brush.veil = veil_of(&brush, sample->shot);
    return brush;
}

void skit_mask_through(const SkitBrush *brush, const SkitVec3 *corners, size_t count,
                       SkitMask *mask)
{
    SkitVec3 eye = brush->view.eye, inward = glms_vec3_zero();
    for (size_t i = 0; i < count; i++)
        inward = glms_vec3_add(inward, glms_vec3_sub(corners[i], eye));
    mask->count = count;
    for (size_t i = 0; i < count; i++) {
        SkitVec3 edge = glms_vec3_sub(corners[(i + 1) % count], corners[i]);
        SkitVec3 normal =
            glms_vec3_normalize(glms_vec3_cross(glms_vec3_sub(corners[i], eye), edge));
        mask->planes[i].normal =
            glms_vec3_scale(normal, glms_vec3_dot(normal, inward) < 0 ? -1 : 1);
        mask->planes[i].through = eye;
    }
}

SkitColor skit_lit_color(const SkitBrush *brush, SkitColor color, SkitVec3 place)
{
    color = veiled(brush, skit_light_on_set(brush->light, color));
    if (!brush->set->outdoor)
        return color;
    float beyond_m = fmaxf(hypotf(place.x, place.z) - haze_from_m, 0);
    SkitColor haze = skit_color_mix(brush->decor.horizon, brush->decor.sky, 0.4f);
    haze.a = color.a;
    return skit_color_mix(color, haze, thickest_haze * beyond_m / (beyond_m + haze_half_m));
}

SkitColor skit_shining_color(const SkitBrush *brush, SkitColor color)
{
    /* A night sky in a window would only turn milky. */
    float brighter = skit_color_luma(color) - skit_color_luma(brush->veil);
    return skit_color_mix(color, veiled(brush, color), glm_smoothstep(-0.35f, 0, brighter));
}

SkitColor skit_vignette_color(const SkitBrush *brush)
{
    return skit_color_faded(SKIT_RGB(0x2B2450), brush->light->vignette);
}

/* The falloff is that of render/shaders/plate.glsl. */
SkitColor skit_under_vignette(const SkitBrush *brush, SkitColor color, SkitVec3 place)
{
    SkitVec3 at = skit_view_project(&brush->view, place);
    SkitVec2 from_middle = skit_v2(2 * at.x - 1, 2 * at.y - 1);
    float outward = glm_clamp(0.6f * glms_vec2_norm2(from_middle) - 0.2f, 0, 1);
    SkitColor dark = skit_vignette_color(brush);
    float opacity = (float)dark.a / 255 * outward * outward * (2 - outward);
    dark.a = color.a;
    return skit_color_mix(color, dark, opacity);
}

SkitColor skit_outline_color(SkitColor fill)
{
    return skit_color_mix(fill, SKIT_RGB(0x2C3550), 0.45f);
}

SkitColor skit_toned_color(SkitColor color, float tone)
{
    /* Neither end is neutral: lights are warm, and darks are plum. */
    SkitColor end = tone > 0 ? SKIT_RGB(0xFFF9EE) : SKIT_RGB(0x2B1B33);
    end.a = color.a;
    return skit_color_mix(color, end, fabsf(tone));
}

enum { BEHIND = 1, LEFT = 2, RIGHT = 4, ABOVE = 8, BELOW = 16 };

/* The sides of the view that a ball lies wholly beyond. */
static unsigned sides_beyond(const SkitView *view, SkitVec3 centre, float radius_m)
{
    SkitVec3 ray = glms_vec3_sub(centre, view->eye);
    float depth_m = glms_vec3_dot(ray, view->forward) + radius_m;
    float half_height_m = depth_m * 0.5f / view->focal;
    float reach_x_m = half_height_m * view->aspect + radius_m, reach_y_m = half_height_m + radius_m;
    float x = glms_vec3_dot(ray, view->right), y = glms_vec3_dot(ray, view->up);
    return (depth_m < 0 ? BEHIND : 0u) | (x < -reach_x_m ? LEFT : 0u) |
           (x > reach_x_m ? RIGHT : 0u) | (y > reach_y_m ? ABOVE : 0u) |
           (y < -reach_y_m ? BELOW : 0u);
}

bool skit_ball_in_view(const SkitView *view, SkitVec3 centre, float radius_m)
{
    return sides_beyond(view, centre, radius_m) == 0;
}

static float depth_of(const SkitView *view, SkitVec3 point)
{
    return glms_vec3_dot(glms_vec3_sub(point, view->eye), view->forward);
}

float skit_pixels_per_m(const SkitBrush *brush, SkitVec3 place)
{
    return brush->view.focal * skit_draw_list_size(brush->list).y /
           fmaxf(depth_of(&brush->view, place), SKIT_NEAR_M);
}

SkitVec3 skit_pixel_of(const SkitBrush *brush, SkitVec3 point)
{
    SkitVec2 size_px = skit_draw_list_size(brush->list);
    return glms_vec3_mul(skit_view_project(&brush->view, point), skit_v3(size_px.x, size_px.y, 1));
}

/* Each plane of a mask can add a corner. */
typedef struct {
    size_t count;
    SkitVertex corners[2 * SKIT_MAX_RING];
} Polygon;

static float height_over(const SkitPlane *plane, SkitVec3 point)
{
    return glms_vec3_dot(glms_vec3_sub(point, plane->through), plane->normal);
}

static void cut(Polygon *polygon, const SkitPlane *plane)
{
    SkitVertex kept[SKIT_COUNT(polygon->corners)];
    size_t count = 0;
    for (size_t i = 0; i < polygon->count && count + 2 <= SKIT_COUNT(kept); i++) {
        const SkitVertex *a = &polygon->corners[i],
                         *b = &polygon->corners[(i + 1) % polygon->count];
        float from = height_over(plane, a->position), to = height_over(plane, b->position);
        if (from >= 0)
            kept[count++] = *a;
        if ((from >= 0) == (to >= 0))
            continue;
        float t = from / (from - to);
        kept[count++] = (SkitVertex){glms_vec3_lerp(a->position, b->position, t),
                                     skit_color_mix(a->color, b->color, t),
                                     glms_vec2_lerp(a->glow, b->glow, t)};
    }
    memcpy(polygon->corners, kept, count * sizeof *kept);
    polygon->count = count;
}

void skit_paint_polygon(const SkitBrush *brush, const SkitVertex *corners, size_t count)
{
    assert(count <= SKIT_MAX_RING);
    unsigned beyond = ~0u;
    for (size_t i = 0; i < count && beyond; i++)
        beyond &= sides_beyond(&brush->view, corners[i].position, 0);
    if (beyond)
        return;

    Polygon polygon;
    polygon.count = count;
    memcpy(polygon.corners, corners, count * sizeof *corners);
    for (size_t i = 0; brush->mask && i < brush->mask->count; i++)
        cut(&polygon, &brush->mask->planes[i]);
    for (size_t i = 2; i < polygon.count; i++)
        skit_draw_triangle(brush->list, brush->layer, polygon.corners[0], polygon.corners[i - 1],
                           polygon.corners[i]);
}

void skit_paint_quad(const SkitBrush *brush, const SkitVec3 corners[4], SkitColor color)
{
    SkitVertex quad[4];
    for (size_t i = 0; i < 4; i++)
        quad[i] = (SkitVertex){.position = corners[i], .color = color};
    skit_paint_polygon(brush, quad, 4);
}

/* Brings a corner of a line toward the eye, which does not move it on screen, until what the line
 * is drawn on no longer cuts it. Any farther, and it would show through a picture on that wall. */
static SkitVec3 lifted(const SkitBrush *brush, SkitVec3 corner, float spread)
{
    float share = line_lift * spread;
    if (brush->face) {
        float sunk_m = fmaxf(-height_over(brush->face, corner), 0);
        share = sunk_m / (sunk_m + fmaxf(height_over(brush->face, brush->view.eye), 1e-3f));
    }
    return glms_vec3_lerp(corner, brush->view.eye, fminf(share, 0.5f));
}

/* The ribbon lies square to the plane that holds the line and the eye, and widens with depth. That
 * stays true of an end that is behind the camera, so nothing needs cutting at the near plane. */
void skit_paint_line(const SkitBrush *brush, SkitVec3 from, SkitVec3 to, float width_m,
                     SkitColor color)
{
    const SkitView *view = &brush->view;
    SkitVec3 way = glms_vec3_normalize(glms_vec3_sub(to, from));
    SkitVec3 side = glms_vec3_normalize(glms_vec3_cross(glms_vec3_sub(from, view->eye), way));
    float middle_m = fmaxf(depth_of(view, glms_vec3_center(from, to)), SKIT_NEAR_M);
    float spread = fmaxf(brush->ink_spread, width_m / middle_m);

    SkitVec3 quad[4];
    for (size_t i = 0; i < 4; i++) {
        SkitVec3 end = i < 2 ? from : to;
        float half_m = spread * depth_of(view, end) / 2;
        /* A little past each end, to close the joins of a curve. */
        end = skit_along(end, way, fabsf(half_m) * (i < 2 ? -0.5f : 0.5f));
        end = skit_along(end, side, i == 0 || i == 3 ? half_m : -half_m);
        quad[i] = lifted(brush, end, spread);
    }
    skit_paint_quad(brush, quad, color);
}

void skit_paint_glow(const SkitBrush *brush, SkitVec3 centre, SkitVec3 radius_a, SkitVec3 radius_b,
                     SkitColor color)
{
    SkitVertex quad[4];
    for (size_t i = 0; i < 4; i++) {
        SkitVec2 out = skit_v2(i == 0 || i == 3 ? -1 : 1, i < 2 ? -1 : 1);
        SkitVec3 corner = skit_along(skit_along(centre, radius_a, out.x), radius_b, out.y);
        quad[i] = (SkitVertex){corner, color, out};
    }
    skit_paint_polygon(brush, quad, 4);
}

SkitForm skit_ellipse_in_view(const SkitBrush *brush, SkitVec3 centre, SkitVec3 radius_a,
                              SkitVec3 radius_b)
{
    SkitVec2 radii[2], middle = glms_vec2(skit_pixel_of(brush, centre)), shift = {0};
    for (size_t i = 0; i < 2; i++) {
        SkitVec3 radius = i ? radius_b : radius_a;
        SkitVec2 out = glms_vec2(skit_pixel_of(brush, skit_along(centre, radius, 1)));
        SkitVec2 back = glms_vec2(skit_pixel_of(brush, skit_along(centre, radius, -1)));
        radii[i] = glms_vec2_scale(glms_vec2_sub(out, back), 0.5f);
        /* The nearer half looks the larger. */
        shift = glms_vec2_add(shift, glms_vec2_sub(glms_vec2_add(back, radii[i]), middle));
    }
    /* The radii are no longer square to each other; the axes are their matrix's singular values. */
    SkitVec2 a = radii[0], b = radii[1];
    float xx = a.x * a.x + b.x * b.x, yy = a.y * a.y + b.y * b.y, xy = a.x * a.y + b.x * b.y;
    float mean = (xx + yy) / 2, spread = hypotf((xx - yy) / 2, xy);
    return skit_ellipse(glms_vec2_add(middle, shift), sqrtf(mean + spread),
                        sqrtf(fmaxf(mean - spread, 0.01f)), glm_deg(atan2f(2 * xy, xx - yy) / 2));
}

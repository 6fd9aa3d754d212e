#include "render/panel.h"

#include <cglm/struct/mat3.h>

/* The atlas's pixels to one of the plate's, along a side: enough that filtering does not blur. */
static const float density = 1.5f;
static const float longest_side_px = 8192;
/* The share of the room that is left in the atlas that one panel may take. */
static const float most_room = 0.6f;

enum { VIEW_SIDES = 5, MAX_CORNERS = 4 + VIEW_SIDES };

/* In the artwork, from 0 to 1. */
typedef struct {
    SkitVec2 corners[MAX_CORNERS];
    size_t count;
} Outline;

/* What a place in the artwork is multiplied by, with a 1 after it, to project it. */
static mat3s homography_of(const SkitPanel *panel, const SkitProjection *projection)
{
    const SkitVec3 rays[] = {panel->across, panel->down,
                             glms_vec3_sub(panel->corner, projection->eye)};
    mat3s homography;
    for (size_t i = 0; i < SKIT_COUNT(rays); i++)
        homography.col[i] = skit_v3(glms_vec3_dot(rays[i], projection->right),
                                    glms_vec3_dot(rays[i], projection->down),
                                    glms_vec3_dot(rays[i], projection->forward));
    return homography;
}

static SkitVec3 projected(mat3s homography, SkitVec2 place)
{
    return glms_mat3_mulv(homography, skit_v3(place.x, place.y, 1));
}

static Outline outline_in_view(mat3s homography)
{
    const SkitVec3 sides[VIEW_SIDES] = {
        {{0, 0, 1}}, {{1, 0, 1}}, {{-1, 0, 1}}, {{0, 1, 1}}, {{0, -1, 1}}};
    Outline outline = {{{{0, 0}}, {{1, 0}}, {{1, 1}}, {{0, 1}}}, 4};
    for (size_t side = 0; side < VIEW_SIDES; side++) {
        Outline kept = {.count = 0};
        float least = side ? 0 : SKIT_NEAR_M;
        for (size_t i = 0; i < outline.count; i++) {
            SkitVec2 a = outline.corners[i], b = outline.corners[(i + 1) % outline.count];
            float from = glms_vec3_dot(projected(homography, a), sides[side]) - least;
            float to = glms_vec3_dot(projected(homography, b), sides[side]) - least;
            if (from >= 0 && kept.count < MAX_CORNERS)
                kept.corners[kept.count++] = a;
            if ((from >= 0) != (to >= 0) && kept.count < MAX_CORNERS)
                kept.corners[kept.count++] = glms_vec2_lerp(a, b, from / (from - to));
        }
        outline = kept;
    }
    return outline;
}

/* How many pixels the artwork's whole width and height would cover, at its scale at one place. */
static SkitVec2 scale_at(mat3s homography, SkitVec2 place, SkitVec2 viewport_px)
{
    SkitVec3 at = projected(homography, place);
    SkitVec2 scale;
    for (int axis = 0; axis < 2; axis++) {
        SkitVec3 step = skit_along(homography.col[axis], at, -homography.col[axis].z / at.z);
        scale.raw[axis] = hypotf(step.x * viewport_px.x, step.y * viewport_px.y) / (2 * at.z);
    }
    return scale;
}

static SkitVec2 place_of(const SkitPanel *panel, SkitVec3 point)
{
    SkitVec3 offset = glms_vec3_sub(point, panel->corner);
    SkitVec3 normal = glms_vec3_cross(panel->across, panel->down);
    return glms_vec2_divs(skit_v2(glms_vec3_dot(glms_vec3_cross(offset, panel->down), normal),
                                  glms_vec3_dot(glms_vec3_cross(panel->across, offset), normal)),
                          glms_vec3_norm2(normal));
}

SkitPanelPaint skit_panel_paint(const SkitPanel *panel, const SkitProjection *projection,
                                SkitGallery *gallery, SkitAtlas *atlas, SkitVertex *vertices,
                                size_t count)
{
    mat3s homography = homography_of(panel, projection);
    Outline outline = outline_in_view(homography);
    SkitVec2 low = {{1, 1}}, high = {0}, scale = {0};
    for (size_t i = 0; i < outline.count; i++) {
        low = glms_vec2_minv(low, outline.corners[i]);
        high = glms_vec2_maxv(high, outline.corners[i]);
        scale =
            glms_vec2_maxv(scale, scale_at(homography, outline.corners[i], projection->size_px));
    }
    SkitVec2 seen = glms_vec2_sub(high, low);
    SkitVec2 size_px = glms_vec2_scale(glms_vec2_mul(seen, scale), density);
    if (!(seen.x > 0 && seen.y > 0 && size_px.x > 0 && size_px.y > 0))
        return (SkitPanelPaint){0};
    size_px = glms_vec2_clamp(size_px, 1, longest_side_px);
    float room = most_room * (float)(SKIT_ATLAS_PIXELS - atlas->pixels->len);
    size_px = glms_vec2_scale(size_px, fminf(sqrtf(room / (size_px.x * size_px.y)), 1));

    SkitPanelPaint paint = {(int32_t)size_px.x + 1, (int32_t)size_px.y + 1, 0, panel->black};
    scale = glms_vec2_div(skit_v2((float)paint.width, (float)paint.height), seen);
    cairo_matrix_t to_pixels = {
        .xx = scale.x, .yy = scale.y, .x0 = -low.x * scale.x, .y0 = -low.y * scale.y};
    g_autofree uint32_t *argb =
        skit_gallery_paint(gallery, panel->artwork, &to_pixels, paint.width, paint.height);
    if (!skit_atlas_add(atlas, argb, paint.width, paint.height, &paint.first))
        return (SkitPanelPaint){0};
    for (SkitVertex *vertex = vertices; vertex < vertices + count; vertex++)
        vertex->glow = glms_vec2_mul(glms_vec2_sub(place_of(panel, vertex->position), low), scale);
    return paint;
}

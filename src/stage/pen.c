#include "stage/pen.h"

#include <assert.h>
#include <string.h>

/* Upper right, 40 degrees above the horizontal. */
static const SkitVec2 toward_light = {{0.766f, -0.643f}};

/* As shares of the frame's height. */
static const float wide_ink = 1.0f / 300, close_ink = 1.0f / 200;
/* Frame heights that a metre covers in a wide shot and in a close-up. */
static const float wide_scale = 0.4f, close_scale = 1.2f;
/* Ink any wider than this would drown somebody far away. */
static const float widest_ink_m = 0.016f;

void skit_forms_add(SkitForms *forms, SkitForm form)
{
    assert(forms->count < SKIT_MAX_FORMS);
    forms->forms[forms->count++] = form;
}

void skit_forms_add_all(SkitForms *forms, SkitShape shape)
{
    for (size_t i = 0; i < shape.count; i++)
        skit_forms_add(forms, shape.forms[i]);
}

SkitVec2 skit_direction_or(SkitVec2 v, SkitVec2 otherwise)
{
    float length = glms_vec2_norm(v);
    return length > 1e-4f ? glms_vec2_scale(v, 1 / length) : otherwise;
}

SkitForm skit_disc(SkitVec2 centre, float radius)
{
    return skit_capsule(centre, radius, centre, radius);
}

SkitForm skit_ellipse_of_axes(SkitVec2 centre, const SkitVec2 *axes, size_t count)
{
    float xx = 0, xy = 0, yy = 0;
    for (size_t i = 0; i < count; i++) {
        xx += axes[i].x * axes[i].x;
        xy += axes[i].x * axes[i].y;
        yy += axes[i].y * axes[i].y;
    }
    float mean = (xx + yy) / 2, spread = hypotf((xx - yy) / 2, xy);
    return skit_ellipse(centre, sqrtf(mean + spread), sqrtf(fmaxf(mean - spread, 0)),
                        glm_deg(atan2f(2 * xy, xx - yy) / 2));
}

SkitForm skit_curve_through(SkitVec2 a, SkitVec2 middle, SkitVec2 b, float radius)
{
    SkitVec2 control = glms_vec2_sub(glms_vec2_scale(middle, 2), glms_vec2_lerp(a, b, 0.5f));
    return skit_curve(a, control, b, radius, radius, radius);
}

SkitPen skit_pen_at(SkitDrawList *list, const SkitView *view, SkitVec3 point)
{
    SkitPen pen = {.list = list, .view = view, .light = glms_vec3_one()};
    pen.colors[SKIT_PAINT_WHITE] = SKIT_WHITE;
    pen.colors[SKIT_PAINT_INK] = SKIT_INK;

    SkitSpot spot = skit_pen_spot(&pen, point);
    float height_px = skit_draw_list_size(list).y;
    float closeness = glm_smoothstep(wide_scale, close_scale, spot.px_per_m / height_px);
    pen.ink_px =
        fminf(glm_lerp(wide_ink, close_ink, closeness) * height_px, widest_ink_m * spot.px_per_m);
    pen.depth_m = pen.order_m = spot.depth_m;
    return pen;
}

SkitSpot skit_pen_spot(const SkitPen *pen, SkitVec3 point)
{
    SkitVec2 size = skit_draw_list_size(pen->list);
    SkitVec3 seen = skit_view_project(pen->view, point);
    return (SkitSpot){skit_v2(seen.x * size.x, seen.y * size.y), seen.z,
                      size.y * pen->view->focal / fmaxf(seen.z, SKIT_NEAR_M)};
}

bool skit_pen_sees(const SkitPen *pen, SkitVec3 centre, float radius_m)
{
    SkitVec2 size = skit_draw_list_size(pen->list);
    SkitSpot spot = skit_pen_spot(pen, centre);
    float radius_px = radius_m * spot.px_per_m;
    return spot.depth_m > SKIT_NEAR_M && fabsf(spot.at.x - size.x / 2) < size.x / 2 + radius_px &&
           fabsf(spot.at.y - size.y / 2) < size.y / 2 + radius_px;
}

SkitVec3 skit_pen_facing(const SkitPen *pen, SkitVec3 point, SkitVec3 direction)
{
    SkitVec3 back = glms_vec3_normalize(glms_vec3_sub(pen->view->eye, point));
    SkitVec3 right = glms_vec3_normalize(glms_vec3_cross(pen->view->up, back));
    SkitVec3 up = glms_vec3_cross(back, right);
    return skit_v3(glms_vec3_dot(direction, right), glms_vec3_dot(direction, up),
                   glms_vec3_dot(direction, back));
}

SkitColor skit_pen_color(const SkitPen *pen, SkitPaint paint)
{
    SkitColor color = paint.color.a ? paint.color : pen->colors[paint.slot];
    SkitColor toward = paint.tone > 0 ? SKIT_WHITE : SKIT_INK;
    toward.a = color.a;
    return skit_color_mix(color, toward, fabsf(paint.tone));
}

SkitColor skit_pen_lit(const SkitPen *pen, SkitColor color)
{
    return skit_color_times(color, pen->light.x, pen->light.y, pen->light.z);
}

SkitColor skit_skin_gleam(SkitColor skin)
{
    return skit_color_mix(skin, SKIT_RGB(0xF8CDB0), 0.45f);
}

SkitColor skit_skin_shade(SkitColor skin)
{
    return skit_color_times(skin, 0.90f, 0.78f, 0.78f);
}

static SkitColor shade_of(const SkitPen *pen, SkitColor fill)
{
    if (memcmp(&fill, &pen->colors[SKIT_PAINT_SKIN], sizeof fill) == 0)
        return skit_skin_shade(fill);
    SkitColor wash = SKIT_SHADE_WASH;
    float strength = (float)wash.a / 255;
    wash.a = fill.a;
    return skit_color_mix(fill, wash, strength);
}

SkitPart skit_pen_part(const SkitPen *pen, SkitShape shape, SkitColor fill, float ink,
                       float shade_px)
{
    SkitPart part = {.shape = shape, .fill = fill};
    if (ink > 0) {
        part.ink = SKIT_INK;
        part.ink_px = ink * pen->ink_px;
    }
    if (shade_px > 0) {
        part.shade = shade_of(pen, fill);
        part.light_px = glms_vec2_scale(toward_light, shade_px);
    }
    return part;
}

void skit_pen_draw(const SkitPen *pen, SkitPart part)
{
    if (!part.shape.count)
        return;
    part.depth_m = fmaxf(pen->depth_m, SKIT_NEAR_M);
    part.order_m = pen->order_m;
    part.fill = skit_pen_lit(pen, part.fill);
    part.shade = skit_pen_lit(pen, part.shade);
    skit_draw_part(pen->list, &part);
}

void skit_pen_fill(const SkitPen *pen, SkitShape shape, SkitColor fill, SkitShape within)
{
    skit_pen_draw(pen, (SkitPart){.shape = shape, .fill = fill, .within = within});
}

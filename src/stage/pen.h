/* What every card and prop is drawn with: the projection, the ink, the light and the colours. */
#pragma once

#include "draw/draw.h"
#include "show/art.h"

#define SKIT_INK SKIT_RGB(0x2B1B33)
#define SKIT_WHITE SKIT_RGB(0xFFF9EE)

typedef struct {
    SkitDrawList *list;
    const SkitView *view;
    float ink_px;
    float depth_m, order_m; /* Of the parts that it draws next. */
    float float_weight;
    SkitVec3 lag;   /* How far loose art trails, for each unit of its length, in its own axes. */
    SkitVec3 light; /* Multiplies the red, green and blue of all but the ink. */
    SkitColor colors[SKIT_PAINT_COUNT];
} SkitPen;

/* A point of the set, as the camera sees it. */
typedef struct {
    SkitVec2 at;
    float depth_m;
    float px_per_m;
} SkitSpot;

/* A shape in the making. */
typedef struct {
    SkitForm forms[SKIT_MAX_FORMS];
    size_t count;
} SkitForms;

#define SKIT_SHAPE(...)                                                                            \
    ((SkitShape){(const SkitForm[]){__VA_ARGS__},                                                  \
                 sizeof((const SkitForm[]){__VA_ARGS__}) / sizeof(SkitForm)})

static inline SkitShape skit_shape(const SkitForms *forms)
{
    return (SkitShape){forms->forms, forms->count};
}

void skit_forms_add(SkitForms *forms, SkitForm form);
void skit_forms_add_all(SkitForms *forms, SkitShape shape);

static inline SkitVec2 skit_step(SkitVec2 from, SkitVec2 direction, float amount)
{
    return glms_vec2_add(from, glms_vec2_scale(direction, amount));
}

/* A quarter turn clockwise on screen: from up to right. */
static inline SkitVec2 skit_across(SkitVec2 v)
{
    return skit_v2(-v.y, v.x);
}

/* A unit vector; `otherwise` where `v` has no length. */
SkitVec2 skit_direction_or(SkitVec2 v, SkitVec2 otherwise);

SkitForm skit_disc(SkitVec2 centre, float radius);
/* The outline of an ellipsoid, from its axes as they lie on screen. */
SkitForm skit_ellipse_of_axes(SkitVec2 centre, const SkitVec2 *axes, size_t count);
/* A curve that passes through its middle point. */
SkitForm skit_curve_through(SkitVec2 a, SkitVec2 middle, SkitVec2 b, float radius);

/* For something that stands at `point`. Its ink is heavier in a close-up. */
SkitPen skit_pen_at(SkitDrawList *list, const SkitView *view, SkitVec3 point);

SkitSpot skit_pen_spot(const SkitPen *pen, SkitVec3 point);

/* Whether any of a ball of this radius can be in frame. */
bool skit_pen_sees(const SkitPen *pen, SkitVec3 centre, float radius_m);

/* A direction at a point, with x to the right on screen, y up and z toward the eye. */
SkitVec3 skit_pen_facing(const SkitPen *pen, SkitVec3 point, SkitVec3 direction);

SkitColor skit_pen_color(const SkitPen *pen, SkitPaint paint);
/* By the pen's light. Drawing a part does this to its fill and shade. */
SkitColor skit_pen_lit(const SkitPen *pen, SkitColor color);
SkitColor skit_skin_shade(SkitColor skin);
SkitColor skit_skin_gleam(SkitColor skin);

/* Laid over any colour, it gives that colour's shade. */
#define SKIT_SHADE_WASH ((SkitColor){0x46, 0x0C, 0x4A, 0x3C})

/* A part in one colour. `ink` is a share of the pen's width, and either measure may be zero. */
SkitPart skit_pen_part(const SkitPen *pen, SkitShape shape, SkitColor fill, float ink,
                       float shade_px);

void skit_pen_draw(const SkitPen *pen, SkitPart part);

/* A flat colour, trimmed to `within` if that has any forms. */
void skit_pen_fill(const SkitPen *pen, SkitShape shape, SkitColor fill, SkitShape within);
#define SKIT_ANYWHERE ((SkitShape){0})

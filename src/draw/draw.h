/* A draw list is a picture as plain data. Its still half is the set, in three dimensions, drawn
 * once a shot as a plate. Its moving half is flat parts, in pixels from the top left, drawn over
 * the plate and hidden by whatever in the plate is solid and nearer. */
#pragma once

#include "base/camera.h"
#include "base/color.h"
#include "base/list.h"

typedef struct SkitDrawList SkitDrawList;

SkitDrawList *skit_draw_list_new(int width, int height);
void skit_draw_list_free(SkitDrawList *list);
SkitVec2 skit_draw_list_size(const SkitDrawList *list);

/* From here on, opaque parts are added without their cel shade. */
void skit_draw_list_flatten(SkitDrawList *list);

/* Empties the still half and points it at a camera. */
void skit_draw_begin_still(SkitDrawList *list, const SkitCamera *camera);
/* Empties the moving half. */
void skit_draw_begin_moving(SkitDrawList *list);

typedef struct {
    int x, y, width, height;
} SkitRect;

/* A PNG or SVG file. The strings are not copied, and one name always means the same file. */
typedef struct {
    const char *name, *base64;
} SkitArtwork;

/* The still half. */

/* The layers are drawn in this order, and each in the order given. Both sides of a triangle show.
 */
typedef enum {
    SKIT_LAYER_BACKDROP, /* Blended, without depth, so it hides nobody: sky, floor and rugs. */
    SKIT_LAYER_SOLID,    /* Opaque, with depth: walls and furniture. */
    SKIT_LAYER_DECAL,    /* Blended, and hidden by solids that are more than 5 mm nearer. */
} SkitLayer;

typedef struct {
    SkitVec3 position;
    SkitColor color;
    /* Opacity falls smoothly from whole, where this is zero, to none where its length is 1. */
    SkitVec2 glow;
} SkitVertex;

void skit_draw_triangle(SkitDrawList *list, SkitLayer layer, SkitVertex a, SkitVertex b,
                        SkitVertex c);

/* Artwork on a flat place in the set. As a solid, it is cut out where it is clear. */
typedef struct {
    SkitArtwork artwork;
    SkitVec3 corner, across, down; /* Its top left, and its whole sides from there. */
    SkitColor black;               /* What the scene's light makes of that. */
} SkitPanel;

/* The layer's triangles between these two lie on the panel, and show it. Their own colour is what
 * the scene's light makes of white. */
void skit_draw_begin_panel(SkitDrawList *list, SkitLayer layer, const SkitPanel *panel);
void skit_draw_end_panel(SkitDrawList *list);

/* Darkens the plate toward its corners, where it reaches the colour's own opacity. */
void skit_draw_vignette(SkitDrawList *list, SkitColor color);

/* The moving half. */

enum { SKIT_MAX_CORNERS = 8 };

typedef struct {
    enum { SKIT_FORM_CAPSULE, SKIT_FORM_ELLIPSE, SKIT_FORM_POLYGON, SKIT_FORM_CURVE } kind;
    int count;
    SkitVec2 points[SKIT_MAX_CORNERS];
    float radii[3];
    float angle_deg;
} SkitForm;

/* Two discs and all between them. */
SkitForm skit_capsule(SkitVec2 a, float radius_a, SkitVec2 b, float radius_b);
/* Turned clockwise. */
SkitForm skit_ellipse(SkitVec2 centre, float radius_x, float radius_y, float angle_deg);
/* The convex hull of some points, in any order, grown by `radius`. */
SkitForm skit_polygon(const SkitVec2 *points, int count, float radius);
/* A stroke with round ends along a quadratic Bezier; its radius is a quadratic Bezier too. */
SkitForm skit_curve(SkitVec2 a, SkitVec2 control, SkitVec2 b, float radius_a, float radius_control,
                    float radius_b);

/* The union of up to SKIT_MAX_FORMS forms. */
enum { SKIT_MAX_FORMS = 16 };
typedef struct {
    const SkitForm *forms;
    size_t count;
} SkitShape;

/* A shape, inked and cel-shaded as one, so that no line crosses its joins. Whatever is zero is left
 * out: a part with no fill is an outline. */
typedef struct {
    SkitShape shape;
    SkitColor fill;
    SkitColor shade;   /* On the shape, less the shape moved by `light_px`. */
    SkitVec2 light_px; /* Toward the light. */
    SkitColor ink;     /* Outside the shape. */
    float ink_px;
    SkitShape within;      /* It shows only inside this, ink and all... */
    SkitShape without;     /* ...and only outside this. */
    SkitShape ink_without; /* Its ink is dropped inside this. */
    float depth_m;         /* Along the view, against the plate's solids. */
    float order_m;         /* Parts are painted from the greatest; equals, in the order given. */
} SkitPart;

/* Copies the part and its forms. One that is out of frame is dropped. */
void skit_draw_part(SkitDrawList *list, const SkitPart *part);

/* Artwork that takes its place among the parts. */
typedef struct {
    SkitArtwork artwork;
    SkitVec2 corner, across, down; /* Its top left, and its whole sides from there. */
    float depth_m, order_m;
} SkitCutout;

void skit_draw_cutout(SkitDrawList *list, const SkitCutout *cutout);

typedef struct {
    const char *text; /* Plain text in any writing system, centred and wrapped. */
    SkitVec2 centre;
    SkitVec2 room_px; /* It shrinks to fit this. */
    float size_px;
    SkitColor color;
    SkitColor panel; /* A rounded panel behind it. */
    float sink;      /* From -1, at the top of its room, to 1, at the bottom. */
} SkitText;

/* Over every part. Copies the text. */
void skit_draw_text(SkitDrawList *list, const SkitText *text);

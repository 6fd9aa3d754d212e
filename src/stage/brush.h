/* What every part of a set is painted with: flat polygons, lines of one width on screen, and the
 * scene's light. A brush is small, so a change of layer or mask is made on a copy. */
#pragma once

#include "draw/draw.h"
#include "stage/light.h"
#include "timeline/sampler.h"

enum { SKIT_MAX_RING = 68 }; /* The corners of a polygon, and so the sides of a mask. */

typedef struct {
    SkitVec3 normal, through;
} SkitPlane;

/* Keeps what lies on the side of each plane that its normal points to. */
typedef struct {
    size_t count;
    SkitPlane planes[SKIT_MAX_RING];
} SkitMask;

typedef struct {
    SkitDrawList *list;
    SkitView view;
    const SkitSet *set;
    const SkitShow *library;
    bool night;
    const SkitLight *light;
    SkitDecor decor;  /* With the sky of the scene's time of day. */
    SkitColor veil;   /* Every colour is mixed toward this, by its opacity. */
    SkitColor shadow; /* Of somebody who stands on the floor. */
    float ink_spread; /* An outline's width over its depth. */
    SkitLayer layer;
    const SkitMask *mask;  /* Or NULL. */
    const SkitPlane *face; /* What lines are drawn on, or NULL where they stand free. */
} SkitBrush;

/* A set's outlines, in frame heights: half as wide as a character's. */
#define SKIT_SET_INK (1.0f / 600)

SkitBrush skit_brush_for(const SkitSample *sample, SkitDrawList *list);

/* What is seen through a convex polygon. */
void skit_mask_through(const SkitBrush *brush, const SkitVec3 *corners, size_t count,
                       SkitMask *mask);

/* A colour as it looks at a place, by the scene's light and through the veil and the haze. */
SkitColor skit_lit_color(const SkitBrush *brush, SkitColor color, SkitVec3 place);
/* For what has a light of its own, which the veil can only dim. */
SkitColor skit_shining_color(const SkitBrush *brush, SkitColor color);
/* The corners of the plate darken to this. */
SkitColor skit_vignette_color(const SkitBrush *brush);
/* For set that is drawn in the moving half: a colour as the plate's vignette would leave it. */
SkitColor skit_under_vignette(const SkitBrush *brush, SkitColor color, SkitVec3 place);

SkitColor skit_outline_color(SkitColor fill);
/* Lighter toward 1, and darker toward -1. */
SkitColor skit_toned_color(SkitColor color, float tone);

bool skit_ball_in_view(const SkitView *view, SkitVec3 centre, float radius_m);
/* How many pixels a metre covers at a place. */
float skit_pixels_per_m(const SkitBrush *brush, SkitVec3 place);
/* Where a point falls in the frame, in pixels; z is its depth. */
SkitVec3 skit_pixel_of(const SkitBrush *brush, SkitVec3 point);

/* It is convex, and has at most SKIT_MAX_RING corners. */
void skit_paint_polygon(const SkitBrush *brush, const SkitVertex *corners, size_t count);
void skit_paint_quad(const SkitBrush *brush, const SkitVec3 corners[4], SkitColor color);

/* It is `width_m` wide, or as wide as an outline where that is wider. */
void skit_paint_line(const SkitBrush *brush, SkitVec3 from, SkitVec3 to, float width_m,
                     SkitColor color);

/* A soft ellipse with these two radii. */
void skit_paint_glow(const SkitBrush *brush, SkitVec3 centre, SkitVec3 radius_a, SkitVec3 radius_b,
                     SkitColor color);

/* For the moving half: a flat ellipse in the set, as it falls in the frame. */
SkitForm skit_ellipse_in_view(const SkitBrush *brush, SkitVec3 centre, SkitVec3 radius_a,
                              SkitVec3 radius_b);

/* Draws a posed mesh as shaded clay with an inked edge, without perspective, so that what touches
 * the floor is seen to. It needs no GPU. */
#pragma once

#include "motion/skin.h"

typedef struct {
    const SkitSkin *skin;
    const SkitVec3 *points, *normals;
} SkitClayFigure;

typedef struct {
    int width, height;
    bool from_side;    /* From the figure's left; otherwise from in front. */
    SkitVec3 centre_m; /* What is in the middle of the picture. */
    float metres_a_pixel;
    bool wall;
} SkitClayView;

/* Writes the view's pixels, as RGBA with no gap between rows. */
void skit_clay_draw(const SkitClayFigure *figure, const SkitClayView *view, uint8_t *rgba);

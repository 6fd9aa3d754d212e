/* What a draw list holds, for whoever turns it into pixels. */
#pragma once

#include <glib.h>

#include "draw/draw.h"

enum { SKIT_LAYER_COUNT = SKIT_LAYER_DECAL + 1 };

/* An edge is smoothed this far to either side. */
#define SKIT_FRINGE_PX 0.5f

typedef struct {
    SkitVec2 low, high;
} SkitBounds;

typedef struct {
    SkitPart part;            /* Its forms are the list's own. */
    SkitBounds bounds;        /* In frame, and round every pixel that it can touch. */
    uint64_t hash;            /* Of everything that decides its pixels. */
    const SkitCutout *cutout; /* If it is one, the part has only a depth and an order. */
} SkitListedPart;

typedef struct {
    SkitPanel panel;
    SkitLayer layer;
    guint first, end; /* Of the layer's vertices. */
} SkitListedPanel;

/* Pixels that the processor has painted, to lay over the frame. */
typedef struct {
    uint64_t hash;
    SkitRect rect;  /* In the frame. It may be empty. */
    uint32_t *argb; /* Premultiplied, row by row. */
} SkitSprite;

struct SkitDrawList {
    int width, height;
    bool flat;

    SkitCamera camera;
    GArray *layers[SKIT_LAYER_COUNT]; /* SkitVertex, three to a triangle. */
    GArray *panels;                   /* SkitListedPanel. */
    SkitColor vignette;

    SkitArena *moving; /* Holds the forms and the texts. */
    GArray *parts;     /* SkitListedPart. */
    SKIT_LIST(SkitText) texts;
};

/* Puts the parts in the order that they are painted. */
void skit_draw_sort(SkitDrawList *list);

/* The pixels whose centres lie in some bounds. It may be empty. */
SkitRect skit_pixels_in(SkitBounds bounds);

SkitBounds skit_form_bounds(const SkitForm *form);

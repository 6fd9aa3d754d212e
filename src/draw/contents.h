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
    SkitPart part;     /* Its forms are the list's own. */
    SkitBounds bounds; /* In frame, and round every pixel that it can touch. */
    uint64_t hash;     /* Of everything that decides its pixels. */
} SkitListedPart;

struct SkitDrawList {
    int width, height;

    SkitCamera camera;
    GArray *layers[SKIT_LAYER_COUNT]; /* SkitVertex, three to a triangle. */
    SkitColor vignette;

    SkitArena *moving; /* Holds the forms and the texts. */
    GArray *parts;     /* SkitListedPart. */
    SKIT_LIST(SkitText) texts;
};

/* Puts the parts in the order that they are painted. */
void skit_draw_sort(SkitDrawList *list);

SkitBounds skit_form_bounds(const SkitForm *form);

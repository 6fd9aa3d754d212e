/* Which cells must be redrawn: those whose parts or lettering are not the last frame's. */
#pragma once

#include "draw/lettering.h"
#include "render/grid.h"
#include "render/render.h"
#include "render/tracker.h"

typedef struct {
    SkitGrid grid;
    uint64_t *hashes, *last_hashes; /* Of all that touches each cell, in painting order. */
    bool *dirty;
    GArray *rects; /* SkitRect: the dirty cells, cut to the frame. */

    /* A cell is not dirty until what is in it has moved this far. At zero, any change will do. */
    float slack_px;
    SkitTracker *tracker;
    float *moved_px, *behind_px; /* For each cell: in this drawing, and since it was last dirty. */
} SkitDamage;

void skit_damage_init(SkitDamage *damage, SkitGrid grid);
void skit_damage_clear(SkitDamage *damage);

/* The next frame will be dirty all over. */
void skit_damage_forget(SkitDamage *damage);

/* The list's parts are already sorted. */
void skit_damage_find(SkitDamage *damage, const SkitDrawList *list, const SkitSprite *lettering);

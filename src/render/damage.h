/* Which cells must be redrawn: those whose parts or lettering are not the last frame's. */
#pragma once

#include "draw/lettering.h"
#include "render/grid.h"
#include "render/render.h"
#include "render/tracker.h"

typedef struct {
    SkitGrid grid;
    uint64_t *hashes, *last_hashes; /* Of all that touches each cell, in painting order. */
    uint64_t *stamp_hashes;         /* Of what was last drawn in each. */
    bool *dirty;
    GArray *rects; /* SkitRect: the dirty cells, cut to the frame. */

    SkitSlack slack; /* With none, any change makes a cell dirty. */
    SkitTracker *tracker;
    float *moved_px, *behind_px; /* For each cell: in this drawing, and since it was last dirty. */
    float frame_behind_px;
    uint64_t last_cast; /* A hash of which parts and lettering there were. */
} SkitDamage;

void skit_damage_init(SkitDamage *damage, SkitGrid grid);
void skit_damage_clear(SkitDamage *damage);

/* The next frame will be dirty all over. */
void skit_damage_forget(SkitDamage *damage);

/* Marks the cells that may have changed, and says whether there are any. The list is sorted. */
bool skit_damage_find(SkitDamage *damage, const SkitDrawList *list, const SkitSprite *lettering);

/* A part's bounds take in cells that it misses, and cells that it only fills with one colour. So a
 * cell stays dirty only if its stamps have changed too. */
void skit_damage_confirm(SkitDamage *damage, size_t cell, uint64_t stamps_hash);

void skit_damage_gather_rects(SkitDamage *damage);

/* Stamps, sorted into as few draw calls as their order allows. They arrive from the front of the
 * picture to the back. The piles take the kinds in turn, and are drawn from the last to the first,
 * so a stamp can join any pile of its kind that is no earlier than those of the stamps over it. */
#pragma once

#include <glib.h>

#include "render/grid.h"
#include "render/stamp.h"

typedef struct {
    GArray *piles;
    size_t count; /* Of those in use. Some of them may be empty. */
} SkitPiles;

void skit_piles_init(SkitPiles *piles);
void skit_piles_clear(SkitPiles *piles);
void skit_piles_empty(SkitPiles *piles);

/* Adds it to `earliest` or a later pile, and returns which. */
uint32_t skit_piles_add(SkitPiles *piles, const SkitStamp *stamp, SkitStampKind kind,
                        uint32_t earliest);

typedef struct {
    SkitStampKind kind;
    const uint8_t *bytes;
    size_t size, count;
} SkitBatch;

/* The pile that is drawn in this turn, counting from 0. */
SkitBatch skit_piles_batch(const SkitPiles *piles, size_t turn);

/* Drops the stamps of every other cell. */
void skit_piles_keep(SkitPiles *piles, SkitGrid grid, const bool *cells);

/* Parts are cut into stamps: small squares, each crossed by so few of the part's edges that they
 * fit in one vertex. So no shader loops or reads a buffer, the inside of a shape is a plain fill,
 * and nothing is drawn where a later part will cover it.
 *
 * A cell's stamps depend only on the parts that touch it. That is why redrawing the dirty cells
 * gives the same bytes as redrawing them all. */
#pragma once

#include "render/damage.h"
#include "render/edges.h"

enum { SKIT_STAMP_EDGES = 6 };

/* One vertex. Each kind of stamp stops after the edges that it has room for. */
typedef struct {
    uint16_t x, y, size, unused;
    SkitColor fill, shade, ink; /* Premultiplied. */
    /* Three bits an edge from bit 0, for its role; from bit 24, the roles that cover the square. */
    uint32_t recipe;
    float ink_px;
    float nearness; /* As in SkitCellDepth. */
    SkitEdgeShape edges[SKIT_STAMP_EDGES];
} SkitStamp;

/* Each has a pipeline. */
typedef enum {
    SKIT_STAMP_PLAIN,
    SKIT_STAMP_ONE_EDGE,
    SKIT_STAMP_TWO_EDGES,
    SKIT_STAMP_FOUR_EDGES,
    SKIT_STAMP_SIX_EDGES,
    SKIT_STAMP_HALF_HIDDEN, /* The only kind that tests the plate's depth. */
    SKIT_STAMP_LETTERING,
    SKIT_STAMP_KIND_COUNT,
} SkitStampKind;

size_t skit_stamp_edge_count(SkitStampKind kind);
size_t skit_stamp_size(SkitStampKind kind);

/* Stamps of one kind that are drawn together. They lie in `bytes` up to its end, in order. */
typedef struct {
    SkitStampKind kind;
    const uint8_t *bytes;
    size_t count;
} SkitBatch;

typedef struct SkitCutter SkitCutter;

SkitCutter *skit_cutter_new(SkitGrid grid);
void skit_cutter_free(SkitCutter *cutter);

/* Cuts the sorted parts and the lettering, in the dirty cells. Returns how many batches there are;
 * some may be empty. */
size_t skit_cut(SkitCutter *cutter, const SkitDrawList *list, const SkitLettering *lettering,
                const SkitDamage *damage, const SkitCellDepth *depths);

/* They are drawn from 0 up, and last until the next cut. */
SkitBatch skit_cutter_batch(const SkitCutter *cutter, size_t index);

/* A stamp is one part's share of a small square. So few of the part's edges cross it that they fit
 * in one vertex, and no shader need loop or read a buffer: both are slow on lavapipe. */
#pragma once

#include "render/crossing.h"

enum { SKIT_STAMP_EDGES = 6 };

/* Each kind of stamp stops after the edges that it has room for. */
typedef struct {
    uint16_t x, y, size, unused;
    SkitColor fill, shade, ink; /* Premultiplied. */
    /* Three bits an edge from bit 0, for its role; from bit 24, the roles that cover the square. */
    uint32_t recipe;
    float ink_px;
    float nearness; /* As in SkitCellDepth. */
    SkitEdgeShape edges[SKIT_STAMP_EDGES];
} SkitStamp;

/* Each has a pipeline. They run from the cheapest to draw to the dearest. */
typedef enum {
    SKIT_STAMP_OPAQUE,
    SKIT_STAMP_ONE_CONE,
    SKIT_STAMP_TWO_CONES,
    SKIT_STAMP_TWO_ELLIPSES,
    SKIT_STAMP_FOUR_CONES,
    SKIT_STAMP_ANY_EDGES,
    SKIT_STAMP_HALF_HIDDEN,
    SKIT_STAMP_SPRITE,
    SKIT_STAMP_HALF_HIDDEN_SPRITE,
    SKIT_STAMP_KIND_COUNT,
} SkitStampKind;

/* What a kind's shader can do. The flags are as in shaders/stamp.glsl. */
enum {
    SKIT_DRAWS_CONES = 8,
    SKIT_DRAWS_ELLIPSES = 16,
    SKIT_TESTS_DEPTH = 32,
    SKIT_WARPED = 64,
    SKIT_DRAWS_SPRITE = 128
};
typedef struct {
    uint32_t edge_count, flags;
    float block_cost; /* The time that sixteen pixels take, in times to set up a stamp. */
} SkitStampTraits;

extern const SkitStampTraits skit_stamp_traits[SKIT_STAMP_KIND_COUNT];

static inline size_t skit_stamp_size(SkitStampKind kind)
{
    return offsetof(SkitStamp, edges) + skit_stamp_traits[kind].edge_count * sizeof(SkitEdgeShape);
}

/* What all the stamps of a part have in common. */
SkitStamp skit_stamp_for(const SkitPart *part);

/* The same for a sprite, whose pixels start at `first` in the atlas. That takes the place of the
 * recipe, and its rectangle that of the first edge. */
SkitStamp skit_stamp_for_sprite(SkitRect rect, uint32_t first, float depth_m);

/* The cheapest kind that can draw a crossing of at most SKIT_STAMP_EDGES. */
SkitStampKind skit_stamp_kind(const SkitStamp *common, const SkitCrossing *crossing,
                              bool half_hidden);

/* Of just what decides its pixels, apart from the plate and the atlas. */
uint64_t skit_stamp_hash(const SkitStamp *stamp, SkitStampKind kind, uint64_t seed);

/* Makes the stamp for one square, and is false if it would draw nothing. */
bool skit_stamp_make(SkitStamp *stamp, const SkitStamp *common, SkitStampKind kind,
                     SkitSquare square, const SkitCrossing *crossing);

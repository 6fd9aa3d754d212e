#include "render/stamp.h"

#include <glib.h>
#include <string.h>
#include <xxhash.h>

#include "render/grid.h"

/* In a recipe, as in shaders/stamp.frag. In place of a role, an edge may say that the next is
 * another corner of its polygon, or that it is not used. */
enum { ROLE_BITS = 3, MEETS_NEXT = 7, NO_ROLE = 6, COVERING_SHIFT = 24 };

enum { DRAWS_ANY = SKIT_DRAWS_CONES | SKIT_DRAWS_ELLIPSES };

const SkitStampTraits skit_stamp_traits[SKIT_STAMP_KIND_COUNT] = {
    [SKIT_STAMP_OPAQUE] = {0, 0, 0.04f},
    [SKIT_STAMP_ONE_CONE] = {1, SKIT_DRAWS_CONES, 0.2f},
    [SKIT_STAMP_TWO_CONES] = {2, SKIT_DRAWS_CONES, 0.26f},
    [SKIT_STAMP_TWO_ELLIPSES] = {2, SKIT_DRAWS_ELLIPSES, 0.28f},
    [SKIT_STAMP_FOUR_CONES] = {4, SKIT_DRAWS_CONES, 0.4f},
    [SKIT_STAMP_ANY_EDGES] = {SKIT_STAMP_EDGES, DRAWS_ANY, 0.8f},
    [SKIT_STAMP_HALF_HIDDEN] = {SKIT_STAMP_EDGES, DRAWS_ANY | SKIT_TESTS_DEPTH, 1.5f},
    [SKIT_STAMP_SPRITE] = {1, SKIT_DRAWS_SPRITE},
    [SKIT_STAMP_HALF_HIDDEN_SPRITE] = {1, SKIT_DRAWS_SPRITE | SKIT_TESTS_DEPTH},
};

static SkitColor premultiplied(SkitColor color)
{
    float opacity = (float)color.a / 255;
    return color.a == 255 ? color : skit_color_times(color, opacity, opacity, opacity);
}

/* A thin shade tints the fill. In a part that is fading, the two are equally thin. */
static SkitColor shaded_fill(const SkitPart *part)
{
    uint8_t opacity = MAX(part->fill.a, part->shade.a);
    SkitColor color =
        skit_color_mix(part->fill, part->shade, (float)part->shade.a / (float)MAX(opacity, 1));
    color.a = opacity;
    return color;
}

SkitStamp skit_stamp_for(const SkitPart *part)
{
    return (SkitStamp){
        .fill = premultiplied(part->fill),
        .shade = premultiplied(shaded_fill(part)),
        .ink = premultiplied(part->ink),
        .ink_px = part->ink_px,
        .nearness = SKIT_NEAR_M / fmaxf(part->depth_m, SKIT_NEAR_M),
    };
}

SkitStamp skit_stamp_for_sprite(SkitRect rect, uint32_t first, float depth_m)
{
    SkitStamp stamp = skit_stamp_for(&(SkitPart){.depth_m = depth_m});
    const float measures[] = {(float)rect.x, (float)rect.y, (float)rect.width, (float)rect.height};
    memcpy(stamp.edges, measures, sizeof measures);
    stamp.size = SKIT_CELL_PX;
    stamp.recipe = first;
    return stamp;
}

/* Of a square that no edge crosses. */
static SkitColor plain_color(const SkitStamp *common, const SkitCrossing *crossing)
{
    return crossing->covering >> SKIT_ROLE_LIT & 1 ? common->fill : common->shade;
}

SkitStampKind skit_stamp_kind(const SkitStamp *common, const SkitCrossing *crossing,
                              bool half_hidden)
{
    uint32_t needs = half_hidden ? SKIT_TESTS_DEPTH : 0;
    for (size_t i = 0; i < crossing->count; i++)
        needs |= skit_edge_is_ellipse(crossing->edges[i]) ? SKIT_DRAWS_ELLIPSES : SKIT_DRAWS_CONES;
    SkitStampKind kind =
        plain_color(common, crossing).a == 255 ? SKIT_STAMP_OPAQUE : SKIT_STAMP_ONE_CONE;
    while (needs & ~skit_stamp_traits[kind].flags ||
           crossing->count > skit_stamp_traits[kind].edge_count)
        kind++;
    return kind;
}

uint64_t skit_stamp_hash(const SkitStamp *stamp, SkitStampKind kind, uint64_t seed)
{
    if (kind == SKIT_STAMP_OPAQUE)
        return XXH3_64bits_withSeed(stamp, offsetof(SkitStamp, shade), seed);
    bool tests_depth = skit_stamp_traits[kind].flags & SKIT_TESTS_DEPTH;
    seed = XXH3_64bits_withSeed(
        stamp, tests_depth ? offsetof(SkitStamp, edges) : offsetof(SkitStamp, nearness), seed);
    return XXH3_64bits_withSeed(stamp->edges,
                                skit_stamp_traits[kind].edge_count * sizeof *stamp->edges, seed);
}

bool skit_stamp_make(SkitStamp *stamp, const SkitStamp *common, SkitStampKind kind,
                     SkitSquare square, const SkitCrossing *crossing)
{
    memcpy(stamp, common, offsetof(SkitStamp, edges));
    stamp->x = (uint16_t)square.x;
    stamp->y = (uint16_t)square.y;
    stamp->size = (uint16_t)square.size;
    stamp->recipe = crossing->covering << COVERING_SHIFT;
    for (size_t i = 0; i < crossing->count; i++) {
        const SkitEdge *edge = crossing->edges[i];
        bool meets = i + 1 < crossing->count && crossing->edges[i + 1]->form == edge->form;
        stamp->edges[i] = edge->shape;
        stamp->recipe |= (uint32_t)(meets ? MEETS_NEXT : edge->role) << ROLE_BITS * i;
    }
    for (size_t i = crossing->count; i < skit_stamp_traits[kind].edge_count; i++) {
        stamp->edges[i] = (SkitEdgeShape){0};
        stamp->recipe |= (uint32_t)NO_ROLE << ROLE_BITS * i;
    }
    if (!crossing->count)
        stamp->fill = plain_color(common, crossing);
    return crossing->count || stamp->fill.a;
}

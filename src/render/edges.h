/* A part as the shader sees it: a list of edges, each the boundary of a rounded cone or of an
 * ellipse. A capsule is one cone, a curve is a chain of them, and a polygon is what the cones at
 * its corners have in common. */
#pragma once

#include "draw/contents.h"

/* Which of a part's shapes an edge bounds. The lit shape is the part's own, moved to the light. */
typedef enum {
    SKIT_ROLE_WITHIN,
    SKIT_ROLE_WITHOUT,
    SKIT_ROLE_SHAPE,
    SKIT_ROLE_LIT,
    SKIT_ROLE_INK_WITHOUT,
    SKIT_ROLE_COUNT,
} SkitRole;

/* Eight numbers, as shaders/stamp.frag reads them. */
typedef struct {
    SkitVec2 origin, axis;
    union {
        /* A disc at the origin, swept `span` along the axis and growing by `sine` as it goes. */
        struct {
            float radius, sine, cosine, span;
        } cone;
        /* The radii squared, the first negated to mark the kind; and what turns a point into a
         * close guess at its normal. */
        struct {
            float minus_xx, yy, guess_x, guess_y;
        } ellipse;
    };
} SkitEdgeShape;

typedef struct {
    SkitEdgeShape shape;
    uint16_t form; /* Edges that share this are the corners of one polygon. */
    uint8_t role;
    bool is_corner;
    bool is_next_link; /* A cone that starts with the disc that ends the edge before. */
} SkitEdge;

enum {
    SKIT_MAX_EDGES_A_FORM = 24,
    SKIT_MAX_EDGES = SKIT_ROLE_COUNT * SKIT_MAX_FORMS * SKIT_MAX_EDGES_A_FORM,
};

/* Writes them in order of role, and returns how many. */
size_t skit_edges_of(const SkitPart *part, SkitEdge edges[SKIT_MAX_EDGES]);

static inline bool skit_edge_is_ellipse(const SkitEdge *edge)
{
    return edge->shape.ellipse.minus_xx < 0;
}

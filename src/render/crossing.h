/* Where a part's edges cross a square. The square is looked at as four rows of four blocks, all at
 * once; a block can then be looked at in the same way, down to single pixels. */
#pragma once

#include "render/edges.h"

typedef struct {
    int x, y, size;
} SkitSquare;

/* A bit for each block, row by row from bit 0. */
typedef unsigned SkitBlocks;
enum { SKIT_BLOCKS_A_SIDE = 4, SKIT_BLOCK_COUNT = 16, SKIT_ALL_BLOCKS = 0xffff };

/* All that matters of a part in some place: the edges that cross it, in their first order, and a
 * bit for each role whose shape covers it. */
typedef struct {
    const SkitEdge **edges;
    size_t count;
    unsigned covering;
} SkitCrossing;

/* One edge against the blocks. */
typedef struct {
    const SkitEdge *edge;
    SkitBlocks bounds;                   /* Where it helps to bound its form. */
    SkitBlocks form_near, form_covering; /* Near includes covering. */
    float distances[SKIT_BLOCK_COUNT];   /* From each block's centre. */
} SkitContact;

typedef struct {
    SkitContact contacts[SKIT_MAX_EDGES];
    size_t ends[SKIT_ROLE_COUNT]; /* Where each role's contacts stop. */
    SkitBlocks near[SKIT_ROLE_COUNT], covering[SKIT_ROLE_COUNT];
    SkitBlocks shown;  /* Some of the part may show. */
    SkitBlocks filled; /* Every pixel is fill or shade. */
    SkitBlocks plain;  /* Every pixel is fill, or every pixel is shade. */
} SkitSurvey;

void skit_survey(SkitSurvey *survey, const SkitCrossing *outer, SkitSquare square, float ink_px);

/* Fills in enough of the part to draw some of the surveyed blocks. */
void skit_survey_select(const SkitSurvey *survey, SkitBlocks blocks, SkitCrossing *crossing);

/* The same for a block that is one pixel, which needs at most one edge for each role. */
void skit_survey_select_pixel(const SkitSurvey *survey, int block, SkitCrossing *crossing);

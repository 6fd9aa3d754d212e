/* The closed outlines that pieces are cut to, anticlockwise about the origin. Each has as many
 * corners as it needs to look round at the size that it is seen. */
#pragma once

#include "stage/brush.h"

typedef struct {
    size_t count;
    SkitVec2 points[SKIT_MAX_RING];
} SkitRing;

/* How many straight steps a quarter circle needs: none, where it is too small to see. */
size_t skit_quarter_steps(float radius_px);

SkitRing skit_rounded_ring(SkitVec2 size_m, float round_m, size_t quarter_steps);
SkitRing skit_oval_ring(SkitVec2 size_m, size_t quarter_steps);
SkitRing skit_ring_through(const SkitVec2 *points, size_t count);

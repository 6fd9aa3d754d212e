/* A set's colours and finishes. Furniture is coloured with paints: a paint is "#RRGGBB",
 * "#RRGGBBAA", or the name of one of these colours, so that it suits whatever set it stands in. */
#pragma once

#include "base/fields.h"

typedef enum {
    SKIT_PATTERN_UNSET,
    SKIT_PATTERN_PLAIN,
    SKIT_PATTERN_BOARDS,
    SKIT_PATTERN_STRIPES,
    SKIT_PATTERN_PANELS,
    SKIT_PATTERN_TILES,
    SKIT_PATTERN_CHECKS,
    SKIT_PATTERN_BRICKS,
    SKIT_PATTERN_DOTS,
    SKIT_PATTERN_SPECKLE,
    SKIT_PATTERN_GRASS,
} SkitPattern;

typedef struct {
    SkitColor wall, dado, trim, ceiling, floor, wood, accent, sky, horizon;
    SkitPattern wall_pattern, dado_pattern, floor_pattern;
} SkitDecor;

extern const SkitRecord skit_decor_record;

/* The first field that the decor leaves out, or NULL. */
const char *skit_decor_missing(const SkitDecor *decor);

/* NULL is no paint, and passes. */
void skit_paint_check(const char *paint, SkitWhere where, SkitDiags *diags);

/* The colour of a paint that has been checked. */
SkitColor skit_paint_color(const SkitDecor *decor, const char *paint, SkitColor otherwise);

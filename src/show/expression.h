/* A mood on a face. Lengths are in R, the cranium's radius. */
#pragma once

#include "show/art.h"

/* The mouth of somebody who is not speaking. */
typedef enum {
    SKIT_REST_CLOSED,
    SKIT_REST_OPEN,
    SKIT_REST_ROUND,
    SKIT_REST_TEETH,
} SkitRestingMouth;

typedef struct {
    const char *id;
    float lid, lid_slope, lower_lid;
    float eye_scale, pupil_scale;
    float brow_lift, brow_tilt, brow_skew;
    float smile, smirk;
    SkitRestingMouth mouth;
    SkitArt art;
    SkitWhere where;
} SkitExpression;

extern const SkitRecord skit_expression_record;

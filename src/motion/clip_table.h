/* Every posture, gait and gesture is a row in a clip table. */
#pragma once

#include "base/fields.h"

/* `frames` in a row count steps of this rate, whatever the film's. */
#define SKIT_CLIP_FPS 24

typedef enum {
    SKIT_ROLE_NONE,
    SKIT_ROLE_POSTURE, /* Named as the posture is: stand, sit, sit_floor, ... */
    SKIT_ROLE_GAIT,
    SKIT_ROLE_GESTURE,
    SKIT_ROLE_SUPPORT, /* Played without being asked for, so every Timeline embeds it. */
} SkitClipRole;

typedef struct {
    const char *name;
    const char *base;
    SkitClipRole role;
    int32_t frames;  /* A gesture's own length; optional where the base gives it. */
    int32_t onset;   /* Of a gesture that can be held: the steps it takes to reach the held pose. */
    float speed_mps; /* A gait's pace, for a body of usual height. */
    SkitWhere where;
} SkitClipRow;

typedef SKIT_LIST(SkitClipRow) SkitClipRows;

extern const SkitRecord skit_clip_row_record;

/* What somebody looks like. Whatever a show leaves out is cast. */
#pragma once

#include "motion/skeleton.h"

/* A look takes one wardrobe row of each kind. They are cast in this order. */
typedef enum {
    SKIT_WEAR_BUILD,
    SKIT_WEAR_HEAD,
    SKIT_WEAR_EYES,
    SKIT_WEAR_OUTFIT,
    SKIT_WEAR_HAT,
    SKIT_WEAR_HAIR,
    SKIT_WEAR_FACIAL_HAIR,
    SKIT_WEAR_GLASSES,
    SKIT_WEAR_COUNT,
    /* Not worn: it only gives colours. */
    SKIT_WEAR_COLORING = SKIT_WEAR_COUNT
} SkitWearKind;

extern const char *const skit_wear_names[]; /* "build", ..., "coloring", NULL */

/* In place of a row's id, for a hat, hair, facial hair or glasses. */
#define SKIT_WEAR_NONE "none"

typedef struct {
    SkitColor main, second, accent, skin, hair, eyes, hat, shoes;
} SkitLookColors;

typedef struct {
    const char *wears[SKIT_WEAR_COUNT];
    SkitLookColors colors;
    SkitBody body;
} SkitLook;

extern const SkitRecord skit_look_record, skit_look_colors_record, skit_body_record;

/* What the time of day does to a scene's colours. */
#pragma once

#include "timeline/timeline.h"

/* Shadows on a pale floor are this colour, at some opacity. */
#define SKIT_SHADOW_COLOR SKIT_RGB(0x4A3555)
#define SKIT_PALE_SHADOW skit_color_faded(SKIT_SHADOW_COLOR, 0.35f)

typedef struct {
    /* These multiply red, green and blue. People get more than their set, and so come forward. */
    SkitVec3 set, people;
    SkitVec3 clouds;        /* For whatever shines by day alone, as clouds and window views do. */
    SkitColor wash;         /* The set is then mixed toward this, by its opacity. */
    SkitColor sky, horizon; /* In place of the decor's, where given. */
    SkitColor sun;          /* Where it is low enough to be seen. */
    float vignette;
} SkitLight;

const SkitLight *skit_light_of(const SkitTimedScene *scene);

/* A colour of the set, in that light. */
SkitColor skit_light_on_set(const SkitLight *light, SkitColor color);

/* The shadow of whoever stands on the scene's floor, with its opacity. */
SkitColor skit_ground_shadow(const SkitTimedScene *scene);

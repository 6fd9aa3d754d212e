/* What the time of day does to a scene's colours. */
#pragma once

#include "timeline/timeline.h"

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

/* What the files behind skit/figure.h share. */
#pragma once

#include "motion/clips.h"
#include "skit/figure.h"

/* All that is saved of a figure. The rest is worked out from this and the game's clock. */
typedef struct {
    const char *version;
    const char *name, *title, *doing;
    bool seated, wounded;
    SkitVec3 position;
    float facing_deg;
    const char *idle, *death;
    bool dead, searched;
    SkitStrings items;
} SkitFigureFacts;

/* In the figure's space. */
typedef struct {
    SkitVec3 low, high;
} SkitBounds;

struct SkitFigure {
    SkitArena *arena;
    SkitFigureFacts facts;
    const SkitClips *clips;
    const SkitRig *rig;
    const SkitClip *idle, *death, *blink;
    double phase_sec; /* Added to the clock, so that a room does not breathe in step. */
    SkitBounds living_bounds, dead_bounds;

    double died_sec;    /* Minus infinity for a death that nobody saw. */
    float dead_for_sec; /* At the last update. */
    SkitPose pose;
    SkitTransform *spare; /* Room for a second pose. */
    SkitTransform *models;
};

/* It takes over the arena that the facts are in. NULL after an error. */
SkitFigure *skit_figure_make(SkitArena *arena, SkitClips *clips, const SkitFigureFacts *facts,
                             SkitDiags *diags);

/* Works out both bounds, once the clips are known. */
void skit_figure_measure(SkitFigure *figure);

/* A point of the figure's space, in the world. */
static inline SkitVec3 skit_figure_to_world(const SkitFigure *figure, SkitVec3 point)
{
    return glms_vec3_add(figure->facts.position, skit_turn_y(point, figure->facts.facing_deg));
}

/* Composing a frame: the points that a shot has to hold, and a lens fitted round them. */
#pragma once

#include "compile/framing.h"

enum { SKIT_MAX_MOMENTS = 14 };

typedef struct {
    SkitVec3 centre;
    float radius_m;
    bool sideways_only; /* It must not be cut by the frame's sides, but may be by its foot. */
} SkitBall;

/* A shot's subjects, posed at its first frame and at some more all through it. */
typedef struct {
    const SkitCompiler *c;
    const SkitShotPlan *plan;
    SkitShotSize size;
    SkitMoment *moments;
    size_t moment_count;
    SKIT_LIST(SkitBall) balls;
    SkitVec3 middle;
    const SkitPosedActor *single;   /* Its one subject at its first frame, or NULL. */
    const SkitPosedActor *shoulder; /* In the foreground of an over-the-shoulder shot, or NULL. */
    float eye_level_m;
    bool empty; /* None of its subjects is there to be seen. */
} SkitComposition;

/* It lives in `scratch`. */
SkitComposition skit_compose(SkitArena *scratch, const SkitCompiler *c, const SkitShotPlan *plan);
void skit_compose_at_size(SkitArena *scratch, SkitComposition *k, SkitShotSize size);

/* Poses its moments afresh, under the scene's shots as they now are. */
void skit_compose_again(SkitArena *scratch, SkitComposition *k);

/* Aims and zooms a camera at `eye` until the subjects sit in the frame as their size wants. */
SkitCamera skit_fit_lens(const SkitComposition *k, SkitVec3 eye);

/* Whether every point is in frame. */
bool skit_holds_everything(const SkitComposition *k, const SkitView *view);

/* The closest size whose frame holds no more of the subjects than this view does. */
SkitShotSize skit_size_seen(const SkitComposition *k, const SkitView *view);

/* camera_moves.c */

void skit_add_push(SkitCompiler *c, const SkitComposition *k, SkitShot *shot);
/* Makes a still shot of a walk follow it, where that shows the walker much larger. */
void skit_try_pan(SkitArena *scratch, SkitCompiler *c, const SkitComposition *k, SkitShot *shot);

/* A game figure to test, on a rig that lasts until the test ends. */
#pragma once

#include "motion/figure.h"
#include "support/check.h"

enum { MOST_JOINTS = 128 };

extern SkitClips *carl_clips;

int carl_begin(void **state);
int carl_end(void **state);
#define FIGURE_TEST(name) cmocka_unit_test_setup_teardown(name, carl_begin, carl_end)

/* Puts a rig from the corpus in the stock rig's place. Call it before making any figure. */
void carl_use_rig(const char *file);

/* Seated by his name, wounded, pointing, and carrying a key, a letter and a coin. He is away from
 * the origin and turned, so that a point left in his own space shows. */
SkitFigureDesc carl_desc(void);

/* Each is freed when the test ends, and is NULL after an error. */
SkitFigure *figure_of(SkitFigureDesc desc);
SkitFigure *figure_loaded(const char *json);

/* Seen to die at this time. */
SkitFigure *carl_dying_at(double now_sec);

/* In the world. */
SkitVec3 joint_of(const SkitFigure *figure, const char *name);

/* How far apart the two figures' farthest joints are, with points near them for their turns. */
float figures_apart_mm(const SkitFigure *a, const SkitFigure *b);

const char *description_of(const SkitFigure *figure);
const char *save_of(const SkitFigure *figure);

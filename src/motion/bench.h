/* The bench poses a clip at each of its steps and measures it. Checks are limits on the measures.
 */
#pragma once

#include "motion/clips.h"

/* The largest that a measure got, with where and when. */
typedef struct {
    float value;
    int32_t joint, step;
} SkitPeak;

/* How far joints went in the figure's space, and how far they turned. */
typedef struct {
    SkitPeak m, deg;
} SkitPeaks;

typedef struct {
    bool finite; /* Otherwise the rest means nothing. */
    int32_t steps;
    float head_drop_deg; /* The gain in the face's downward pitch, by the last step. */
    SkitPeak head_drop_most;
    const float *travel_m; /* For each joint: the furthest that it gets from where it starts. */
    SkitPeak stray_m;      /* The most of those outside the head, the neck and the arms. */
    float slack_m[2];      /* How far each hand ends from where it starts. */
    SkitPeaks settling;    /* In one step, of the last SKIT_SETTLING_STEPS. */
    SkitPeaks seam;        /* From the last pose to the first. */
    SkitPeaks pop;         /* In one step, beyond what the steps round it do. */
    SkitPeak slide_m;      /* Of a hand or foot along the floor, while it stays on it. */
    SkitPeak sunk_m;       /* Under the floor. */

    /* For a person. */
    float back_m[2];  /* How far behind the origin the back is, at the first step and the last. */
    float wall_gap_m; /* From the wall to the back or the head, at the first step. */
    SkitPeak in_wall_m;
} SkitMeasures;

enum { SKIT_SETTLING_STEPS = 6 };

SkitMeasures skit_measure_clip(SkitArena *arena, const SkitClips *clips, const SkitClip *clip);

/* What a frame shows over its set. The painter and a segment's key both go by this, so that they
 * cannot differ. */
#pragma once

#include "draw/draw.h"
#include "media/mp4.h"
#include "pose/pose.h"

/* Two frames that agree on these are the same drawing. */
typedef struct {
    const SkitShot *shot;
    const SkitCaption *caption;
    const SkitSubtitle *subtitle;
    int32_t stepped_frame;
    SkitCamera camera;
    SkitMouth mouths[SKIT_MAX_ACTORS]; /* In a draft, they may change though the step does not. */
} SkitDrawing;

/* The subtitles that are burnt into the picture, from the episode's start. */
typedef struct {
    bool wanted;
    size_t scene_count; /* That they cover. */
    SkitSubtitles subtitles;
} SkitBurnIn;

/* Takes in any scenes that the Timeline has gained. */
void skit_burn_in(SkitBurnIn *burn_in, SkitArena *arena, const SkitTimeline *timeline);

SkitDrawing skit_drawing_of(const SkitSample *sample, const SkitBurnIn *burn_in);

/* For two drawings of one shot. */
bool skit_same_lens(const SkitDrawing *a, const SkitDrawing *b);
bool skit_same_mouths(const SkitDrawing *a, const SkitDrawing *b);
bool skit_same_action(const SkitDrawing *a, const SkitDrawing *b);

/* The list's moving half. */
void skit_stage_drawing(const SkitDrawing *drawing, const SkitPosedFrame *posed,
                        SkitDrawList *list);

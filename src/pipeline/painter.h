/* Frames of a Timeline into pixels, doing only the work that the frame before has not done. */
#pragma once

#include "pipeline/film.h"
#include "render/render.h"

/* One thread uses a painter at a time. */
typedef struct SkitPainter SkitPainter;

/* NULL, and an error, where there is no Vulkan driver. */
SkitPainter *skit_painter_new(const SkitPictureDesc *desc, SkitDiags *diags);
void skit_painter_free(SkitPainter *painter);

/* For a Timeline that is being compiled: goes on with it as it was at another time. */
void skit_painter_follow(SkitPainter *painter, const SkitTimeline *timeline);

/* Any frame of the episode, in any order. The pixels last until the next call, and say where they
 * differ from those of the call before. */
bool skit_paint(SkitPainter *painter, int32_t frame, SkitPixels *pixels, SkitDiags *diags);

/* Starts a run of a draft's frames, which are to be painted in order. Figures are not shaded, calm
 * ones move less often, the camera moves only when they do, and what has hardly moved is left where
 * it was. Nothing is carried over from before this call. */
void skit_painter_begin_draft(SkitPainter *painter);

/* What the last frame showed. */
const SkitSample *skit_painter_sample(const SkitPainter *painter);

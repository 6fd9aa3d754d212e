/* A Timeline into pictures and films. Each output appears under its name only when it is whole. */
#pragma once

#include "base/progress.h"
#include "pipeline/cache.h"
#include "pose/pose.h"
#include "voice/booth.h"

typedef struct {
    const SkitTimeline *timeline;
    const SkitPoser *poser;
    int width, height; /* Even, and within the limits. */
    const char *path;
    SkitProgress progress;
    bool subtitles; /* Burnt in. */
} SkitPictureDesc;

typedef struct {
    SkitPictureDesc picture;
    SkitBooth *booth; /* Any line that it lacks is recorded. */
    SkitSpan frames;  /* Of the episode, and inside it. */
    int jobs;
    bool draft;           /* Encodes faster, to a larger and rougher file. */
    SkitCache *cache;     /* Optional, but for a shard or a join. */
    size_t scenes_before; /* The episode's, that the Timeline leaves out. */
} SkitFilmDesc;

/* One frame of the episode, as a PNG. */
bool skit_write_still(const SkitPictureDesc *desc, int32_t frame, SkitDiags *diags);

/* Labelled frames, as a PNG: across the cue if one is given, else one for each shot. With no scene,
 * it is of the whole episode. */
bool skit_write_strip(const SkitPictureDesc *desc, const SkitTimedScene *scene,
                      const SkitTimedCue *cue, SkitDiags *diags);

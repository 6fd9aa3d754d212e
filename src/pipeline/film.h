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
    bool joins;           /* It draws nothing: every segment must be in the cache. */
    size_t scenes_before; /* The episode's, that the Timeline leaves out. */
} SkitFilmDesc;

/* Makes the output's folder and tries it, so that a fault shows before the work. The draft itself
 * is begun only for the join, so a render that is killed leaves none behind. */
bool skit_can_write_film(const char *path, SkitDiags *diags);

/* Each gives a report of its segments, as JSON for g_free, or NULL if it fails. */
bool skit_write_film(const SkitFilmDesc *desc, char **report, SkitDiags *diags);
/* One share of the segments, counted from 0, into the cache. */
bool skit_write_shard(const SkitFilmDesc *desc, size_t shard, size_t shard_count, char **report,
                      SkitDiags *diags);

/* One frame of the episode, as a PNG. */
bool skit_write_still(const SkitPictureDesc *desc, int32_t frame, SkitDiags *diags);

/* Labelled frames, as a PNG: across the cue if one is given, else one for each shot. With no scene,
 * it is of the whole episode. */
bool skit_write_strip(const SkitPictureDesc *desc, const SkitTimedScene *scene,
                      const SkitTimedCue *cue, SkitDiags *diags);

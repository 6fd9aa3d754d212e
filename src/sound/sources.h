/* Everything that sounds in a Timeline, each in its place in time and between the loudspeakers. */
#pragma once

#include "timeline/timeline.h"

typedef enum {
    SKIT_HEARD_LINE,
    SKIT_HEARD_EFFECT,
    SKIT_HEARD_MUSIC,
    SKIT_HEARD_ROOM_TONE,
} SkitSourceKind;

typedef struct {
    SkitSourceKind kind;
    int64_t first, end;        /* Samples of the episode. */
    int64_t fade_in, fade_out; /* In samples, inside that span. */
    float left, right;
    const SkitLine *line;
    const SkitEffect *effect; /* Of anything but a line. */
    int32_t seed;
    SkitWhere where;
} SkitSource;
typedef SKIT_LIST(SkitSource) SkitSources;

SkitSources skit_sources_of(SkitArena *arena, const SkitTimeline *timeline);

int64_t skit_sample_at(const SkitTimeline *timeline, int64_t episode_frame);

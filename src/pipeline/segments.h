/* Where a film is cut into segments, which are encoded apart. */
#pragma once

#include "timeline/timeline.h"

enum { SKIT_SEGMENT_FRAMES = 240 };

typedef SKIT_LIST(SkitSpan) SkitSegments;

/* Spans of the episode, end to end over `frames`: one for each shot, with a long shot split every
 * SKIT_SEGMENT_FRAMES from its start. They depend on the Timeline alone, so the film's bytes do. */
SkitSegments skit_plan_segments(SkitArena *arena, const SkitTimeline *timeline, SkitSpan frames);

/* Whether the last would take in the next, if the frames went on. The others would stay as they
 * are.
 */
bool skit_last_segment_may_grow(const SkitSegments *segments);

/* One of `shard_count` shares of about the same cost, counted from 0 and in order. They depend on
 * the Timeline alone, so machines agree on them without speaking. A share may be empty. */
SkitSegments skit_share_of_segments(SkitArena *arena, const SkitTimeline *timeline,
                                    SkitSegments all, size_t shard, size_t shard_count);
